//! An encounter from settings that a game writes itself.

use std::sync::Arc;

use super::Error;
use crate::behaviour::PlaytestSetup;
use crate::encounter::Encounter;
use crate::nav::Graph;
use crate::sim::Vec2;

impl Encounter {
    /// Starts guards, crowds and squads on any graphs of one level, such as those that a [`Drill`](crate::Drill) has made.
    ///
    /// `playtest` is JSON, with the keys of a level's `playtest`. Each marker's `profile` names one of `graphs`, and the
    /// player has the first, and starts at `start`.
    ///
    /// ```
    /// use hopgraph::{Encounter, Export};
    ///
    /// let graph = Export::load("examples/mill.graph.json")?.graph("runner")?;
    /// let playtest = r#"{"crowds": [{"at": [72, 432], "count": 5}]}"#;
    /// let encounter = Encounter::parse(playtest, &[graph], None, 7)?;
    /// assert_eq!(encounter.agents().len(), 6);
    /// # Ok::<(), hopgraph::Error>(())
    /// ```
    pub fn parse(playtest: &str, graphs: &[Graph], start: Option<Vec2>, seed: u64) -> Result<Self, Error> {
        let setup: PlaytestSetup = serde_json::from_str(playtest.trim_start_matches('\u{feff}'))
            .map_err(|cause| Error::new(format!("the playtest: {cause}")))?;
        setup.check().map_err(|(_, cause)| Error::new(cause))?;
        start.map_or(Ok(()), Vec2::check).map_err(|cause| Error::new(format!("the start: {cause}")))?;
        begin(&setup, graphs, start, seed)
    }
}

pub(super) fn begin(
    setup: &PlaytestSetup,
    graphs: &[Graph],
    start: Option<Vec2>,
    seed: u64,
) -> Result<Encounter, Error> {
    if graphs.is_empty() {
        return Err(Error::new("there is no graph"));
    }
    let graphs: Vec<_> = graphs.iter().cloned().map(Arc::new).collect();
    Encounter::new(setup, &graphs, start, seed)
        .map_err(|problems| Error::new(problems.first().map(ToString::to_string).unwrap_or_default()))
}

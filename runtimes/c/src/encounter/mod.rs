//! Guards, crowds and squads: starting them, and running them.

mod agents;
mod happenings;
mod level;

use std::ffi::c_char;

use hopgraph::{Encounter, Error, Export, Graph, Happening, Input};

use crate::arguments::{HgPoint, bad_input, point, slice};
use crate::status::{Failure, Status, given, guarded, text};
use crate::{HgGraph, Out, hand_over};

/// An encounter, with what a game may ask for after a step.
pub struct HgEncounter {
    encounter: Encounter,
    /// Any graph of the level, which names its gates and has its shapes.
    graph: Graph,
    /// What happened in the last step.
    happenings: Vec<Happening>,
}

impl HgEncounter {
    fn new(graphs: &[Graph], begin: impl FnOnce() -> Result<Encounter, Error>) -> Result<Self, Failure> {
        let graph = graphs.first().ok_or_else(|| bad_input("there is no graph".into()))?.clone();
        Ok(Self { encounter: begin()?, graph, happenings: Vec::new() })
    }

    fn from_export(export: &Export, seed: u64) -> Result<Self, Failure> {
        Self::new(export.graphs(), || export.encounter(seed))
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_load(
    path: *const c_char,
    seed: u64,
    encounter: Out<Option<Box<HgEncounter>>>,
) -> Status {
    hand_over(encounter, || HgEncounter::from_export(&Export::load(unsafe { text(path, "path") }?)?, seed))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_parse(
    export: *const c_char,
    seed: u64,
    encounter: Out<Option<Box<HgEncounter>>>,
) -> Status {
    hand_over(encounter, || HgEncounter::from_export(&Export::parse(unsafe { text(export, "text") }?)?, seed))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_new(
    playtest: *const c_char,
    graphs: *const Option<&HgGraph>,
    count: usize,
    start: Option<&HgPoint>,
    seed: u64,
    encounter: Out<Option<Box<HgEncounter>>>,
) -> Status {
    hand_over(encounter, || {
        let (playtest, graphs) = unsafe { (text(playtest, "playtest")?, slice(graphs, count, "graphs")?) };
        let copy = |(index, &graph): (usize, &Option<&HgGraph>)| {
            given(graph, &format!("graphs[{index}]")).map(|own| own.graph.clone())
        };
        let graphs = graphs.iter().enumerate().map(copy).collect::<Result<Vec<_>, _>>()?;
        let start = start.map(|&HgPoint { position: [x, y] }| point(x, y, "the start")).transpose()?;
        HgEncounter::new(&graphs, || Encounter::parse(playtest, &graphs, start, seed))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_free(_: Option<Box<HgEncounter>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_step(
    encounter: Option<&mut HgEncounter>,
    buttons: u32,
    attack: i32,
) -> Status {
    guarded(|| {
        let HgEncounter { encounter, happenings, .. } = given(encounter, "encounter")?;
        encounter.step(Input::from_bits(buttons as u8), attack != 0).clone_into(happenings);
        Ok(())
    })
}

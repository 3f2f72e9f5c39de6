//! An encounter, with a tally of what happens in it.

use std::collections::{BTreeMap, BTreeSet};

use crate::author::ProvenGraph;
use crate::behaviour::{AgentId, Happening, PlaytestSetup, Problem};
use crate::encounter::Encounter;
use crate::nav::EdgeId;
use crate::sim::{Input, Vec2};

#[derive(Debug)]
pub(crate) struct Playtest {
    pub encounter: Encounter,
    pub ticks: u64,
    /// How many times each edge was taken.
    pub uses: BTreeMap<EdgeId, u64>,
    /// How many times agents got stuck, and died, at each spot.
    pub stuck_at: BTreeMap<Spot, u64>,
    pub died_at: BTreeMap<Spot, u64>,
    pub stuck: BTreeSet<AgentId>,
    pub elections: u64,
    pub captures: u64,
}

/// A place, to the nearest 8 px.
pub(crate) type Spot = (i32, i32);

impl Playtest {
    pub fn new(
        setup: &PlaytestSetup,
        start: Option<Vec2>,
        proven_graphs: &[ProvenGraph],
        seed: u64,
    ) -> Result<Self, Vec<Problem>> {
        let encounter = Encounter::new(setup, &ProvenGraph::graphs(proven_graphs), start, seed)?;
        let (uses, stuck_at, died_at, stuck) = Default::default();
        Ok(Self { encounter, ticks: 0, uses, stuck_at, died_at, stuck, elections: 0, captures: 0 })
    }

    pub fn step(&mut self, input: Input, attack: bool) -> Vec<Happening> {
        let happenings = self.encounter.step(input, attack).to_vec();
        let spot = |id: AgentId| {
            let at = self.encounter.cast.play_state[id].position().rounded(1.0 / 8.0);
            (at.x as i32, at.y as i32)
        };
        for &happening in &happenings {
            match happening {
                Happening::TookEdge(_, edge) => *self.uses.entry(edge).or_default() += 1,
                Happening::Stuck(id) => {
                    self.stuck.insert(id);
                    *self.stuck_at.entry(spot(id)).or_default() += 1;
                }
                Happening::Died(id) => *self.died_at.entry(spot(id)).or_default() += 1,
                Happening::Elected(_) => self.elections += 1,
                Happening::Captured(_) => self.captures += 1,
                _ => {}
            }
        }
        self.ticks += 1;
        happenings
    }
}

//! Levers and pressure plates.

use serde::{Deserialize, Serialize};

use super::gates::{Gate, GateId, GateSet};
use super::period::MAX_PERIOD;
use crate::sim::{Bounds, Grid, MAX_COORDINATE, StableHash, Vec2};

pub(crate) const MAX_SWITCHES: usize = 1024;

/// A box that opens a gate when any body overlaps it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Switch {
    /// The centre of the box.
    pub at: Vec2,
    /// The width and the height of the box, in px.
    #[serde(default = "usual_size")]
    pub size: Vec2,
    /// The name of the gate that it opens.
    pub gate: String,
    /// For how long after the last touch the gate stays open. With none, it stays open for good.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub for_ticks: Option<u32>,
}

fn usual_size() -> Vec2 {
    Switch::SIZE
}

impl Switch {
    pub(crate) const SIZE: Vec2 = Vec2::new(8.0, 8.0);

    pub(crate) fn bounds(&self) -> Bounds {
        Bounds::at(self.at).grown(self.size.x / 2.0, self.size.y / 2.0)
    }

    /// Says what is wrong, starting with the key. Whether the gate exists is for the level to say.
    pub(crate) fn check(&self) -> Result<(), String> {
        Self::check_box(self.at, self.size)?;
        match self.for_ticks {
            Some(ticks) if !(1..=MAX_PERIOD).contains(&ticks) => Err(format!(
                "`for_ticks` is {ticks}, but must be from 1 to {MAX_PERIOD}; leave it out to open the gate for good"
            )),
            _ => Ok(()),
        }
    }

    /// The same of the box of a switch or an item.
    pub(crate) fn check_box(at: Vec2, Vec2 { x, y }: Vec2) -> Result<(), String> {
        at.check().map_err(|cause| format!("`at`: {cause}"))?;
        if ![x, y].iter().all(|&px| px > 0.0 && px <= MAX_COORDINATE) {
            return Err(format!(
                "`size` is ({x}, {y}), but each part must be above 0, and {MAX_COORDINATE} at most"
            ));
        }
        Ok(())
    }
}

/// A switch as a world has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Trigger {
    pub bounds: Bounds,
    pub gate: GateId,
    pub for_ticks: Option<u32>,
}

impl Trigger {
    /// Whether a body with the box `body` touches it.
    #[inline]
    pub fn is_touched_by(&self, body: Bounds) -> bool {
        self.bounds.is_entered_by(body)
    }
}

/// A level's switches.
#[derive(Clone, Debug)]
pub(crate) struct Switches {
    pub listed: Vec<Switch>,
    pub triggers: Vec<Trigger>,
    /// The gates that they open.
    pub gates: GateSet,
    grid: Grid,
}

impl Switches {
    /// A switch whose gate is not among `gates` does nothing.
    pub fn new(listed: &[Switch], gates: &[Gate]) -> Self {
        let trigger = |switch: &Switch| {
            let gate = GateId(gates.iter().position(|gate| gate.name == switch.gate)? as u8);
            Some(Trigger { bounds: switch.bounds(), gate, for_ticks: switch.for_ticks })
        };
        let triggers = Vec::from_iter(listed.iter().filter_map(trigger));
        let grid = Grid::new(&Vec::from_iter(triggers.iter().map(|trigger| trigger.bounds)), 64.0);
        Self {
            listed: listed.to_vec(),
            gates: triggers.iter().map(|trigger| trigger.gate).collect(),
            triggers,
            grid,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.triggers.is_empty()
    }

    /// Calls `visit` with each that a body with the box `body` touches. One may come more than once.
    #[inline]
    pub fn visit_touched(&self, body: Bounds, mut visit: impl FnMut(&Trigger)) {
        self.grid.visit(&body, |index| {
            if self.triggers[index].is_touched_by(body) {
                visit(&self.triggers[index]);
            }
        });
    }

    /// Adds nothing if there are none.
    pub fn hash(&self, hash: &mut StableHash) {
        for Trigger { bounds, gate, for_ticks } in &self.triggers {
            hash.point(bounds.min);
            hash.point(bounds.max);
            hash.word(u64::from(gate.0) << 32 | u64::from(for_ticks.unwrap_or(0)));
        }
    }
}

//! What a designer is told about gates.

use crate::sim::{Forcing, Gate, GateId, Needs, World};

impl Needs {
    /// As in "`red` is open and `hatch` is shut".
    pub fn describe(self, gates: &[Gate]) -> String {
        let clause = |gate: GateId| {
            let state = if self.open.has(gate) { "open" } else { "shut" };
            let Gate { name, force_ticks, .. } = &gates[usize::from(gate.0)];
            let or_forced = if force_ticks.is_some() && self.open.has(gate) { " or forced" } else { "" };
            format!("`{name}` is {state}{or_forced}")
        };
        Vec::from_iter(self.gates().iter().map(clause)).join(" and ")
    }
}

impl Forcing {
    /// The gate, and how far the work on it has got, from 0 to 1.
    pub fn progress(&self, world: &World) -> Option<(GateId, f64)> {
        self.0.map(|(gate, ticks)| (gate, f64::from(ticks) / f64::from(world.force_ticks(gate))))
    }
}

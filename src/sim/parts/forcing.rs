//! Forcing a gate by hand. It takes buttons, so that a trip that breaks a wall can be played again.

use crate::sim::{Body, Bounds, GateId, Input, LevelState, Vec2, World};

impl Input {
    /// Up and Down together, which cancel, and so move no body.
    pub(crate) const FORCE: Self = Self::from_bits(0b1100);
}

/// Counts how long a body has been at work on a gate.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Forcing(pub(in crate::sim) Option<(GateId, u32)>);

impl Forcing {
    /// Looks at a body that has just held `input`, and opens the gate beside it if that has gone on long enough.
    pub fn watch(
        &mut self,
        world: &World,
        body: &Body,
        input: Input,
        state: &mut LevelState,
    ) -> Option<GateId> {
        let works = input == Input::FORCE && (body.on_ground() || world.profile.flies());
        let gate = works.then(|| world.gate_to_force(body.position, state)).flatten();
        let ticks = self.0.filter(|&(last, _)| Some(last) == gate).map_or(0, |(_, ticks)| ticks) + 1;
        self.0 = gate.map(|gate| (gate, ticks));
        let gate = gate.filter(|&gate| ticks >= world.force_ticks(gate))?;
        state.set_open(gate, true);
        Some(gate)
    }
}

impl World {
    /// How many ticks it takes to force `gate`, which is at least 1.
    pub(crate) fn force_ticks(&self, gate: GateId) -> u32 {
        self.gates().get(usize::from(gate.0)).and_then(|gate| gate.force_ticks).unwrap_or(0).max(1)
    }

    /// How far from a shape a body can work on its gate, in px.
    pub(crate) fn arms_length(&self) -> f64 {
        self.profile.width.max(self.profile.height)
    }

    /// Each gate that may be forced and has a shape within `reach` px of a body at `feet`, with the distance.
    pub(crate) fn gates_beside(&self, feet: Vec2, reach: f64) -> impl Iterator<Item = (GateId, f64)> + '_ {
        let (body, forcible) = (self.body_bounds(feet), self.forcible());
        self.parts.iter().filter(|rules| rules.layer.motion.is_none()).filter_map(move |rules| {
            let (gate, _) = rules.layer.gate.filter(|&(gate, _)| forcible.has(gate))?;
            Some((gate, gap(body, rules.bounds))).filter(|&(_, gap)| gap <= reach)
        })
    }

    /// The nearest shut gate that a body at `feet` could force.
    pub(crate) fn gate_to_force(&self, feet: Vec2, state: &LevelState) -> Option<GateId> {
        let shut = self.gates_beside(feet, self.arms_length()).filter(|&(gate, _)| !state.is_open(gate));
        shut.min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0))).map(|(gate, _)| gate)
    }
}

fn gap(a: Bounds, b: Bounds) -> f64 {
    let (after, before) = (a.min - b.max, b.min - a.max);
    after.x.max(after.y).max(before.x).max(before.y).max(0.0)
}

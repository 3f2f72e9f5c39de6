//! The nodes that are a level's switches, and the bodies that touch them.

use std::collections::BTreeSet;

use godot::prelude::*;
use hopgraph::{GateId, Seen, Stance, Switch, Vec2};

use super::Level;
use crate::calls::Dynamic;
use crate::mark::mark_of;
use crate::spot::find;

#[derive(Default)]
pub struct Levers {
    /// Parallel to the kind's levers. One that is not in the scene is none.
    nodes: Vec<Option<Gd<Node>>>,
    /// The switches whose last touch did nothing, and those of which the game has been warned.
    distrusted: BTreeSet<usize>,
    warned: BTreeSet<usize>,
    /// Each agent's body with each switch that it touches, on this tick and on the last.
    touching: BTreeSet<(InstanceId, usize)>,
    touched: BTreeSet<(InstanceId, usize)>,
}

impl Levers {
    /// Whether the switch's own area has a character in it, which may be the player.
    pub fn is_occupied(&self, switch: usize) -> bool {
        let area = self.node(switch).filter(|node| node.is_a("Area2D") && node.property("monitoring"));
        let bodies = area.iter().flat_map(|area| {
            Vec::from_iter(area.ask::<Array<Gd<Node2D>>>("get_overlapping_bodies", &[]).iter_shared())
        });
        bodies.into_iter().any(|body| body.is_a("CharacterBody2D") || body.is_a("RigidBody2D"))
    }

    fn node(&self, switch: usize) -> Option<&Gd<Node>> {
        self.nodes.get(switch)?.as_ref().filter(|node| node.is_instance_valid())
    }
}

impl Level {
    /// Does to the level what an agent's `body` does, and tells the mark of each switch that it has come to.
    pub fn meet(&mut self, body: &Gd<Node2D>, seen: Seen) {
        let profile = self.graph.profile();
        let (middle, size) =
            (seen.position - Vec2::new(0.0, profile.height / 2.0), Vec2::new(profile.width, profile.height));
        let touches = |(_, switch): &(usize, &Switch)| {
            let (apart, reach) = (switch.at - middle, (switch.size + size) * 0.5);
            seen.stance != Stance::Dead && apart.x.abs() < reach.x && apart.y.abs() < reach.y
        };
        let switches = Vec::from_iter(self.switches().filter(touches).map(|(index, _)| index));
        for &switch in &switches {
            let touch = (body.instance_id(), switch);
            if !self.levers.touching.insert(touch) || self.levers.touched.contains(&touch) {
                continue;
            }
            if let Some(gate) = self.gate_of(switch).filter(|_| !self.levers.distrusted.contains(&switch)) {
                self.promise(gate, switch);
            }
            if let Some(mut mark) = self.levers.node(switch).and_then(mark_of) {
                // A handler may call the region, which needs this level.
                mark.call_deferred("emit_signal", vslice!["touched", body.clone()]);
            }
        }
        self.touch(seen.position, seen.stance);
    }

    /// Begins a tick.
    pub(super) fn find_levers(&mut self, root: &Gd<Node>) {
        let levers = &mut self.levers;
        levers.touched = std::mem::take(&mut levers.touching);
        levers.nodes.resize(self.kind.levers.len(), None);
        for (node, address) in levers.nodes.iter_mut().zip(&self.kind.levers) {
            *node = node.take().filter(Gd::is_instance_valid).or_else(|| find(root, address));
        }
    }

    pub(super) fn gate_of(&self, switch: usize) -> Option<GateId> {
        self.graph.world().gate(&self.graph.world().switches().get(switch)?.gate)
    }

    /// Starts a switch's countdown, as a body in its middle would.
    pub(super) fn throw(&mut self, switch: usize) {
        if let Some(switch) = self.graph.world().switches().get(switch) {
            self.touch(switch.at + Vec2::new(0.0, self.graph.profile().height / 2.0), Stance::Air);
        }
    }

    /// The scene has opened `gate`. If no switch is known to have done that, the one with the least time is taken to have.
    pub(super) fn note_opening(&mut self, gate: GateId) {
        let own = self.switches().filter(|&(index, _)| self.gate_of(index) == Some(gate));
        let own = Vec::from_iter(own.map(|(index, switch)| (switch.for_ticks.unwrap_or(u32::MAX), index)));
        own.iter().for_each(|(_, switch)| _ = self.levers.distrusted.remove(switch));
        match own.into_iter().min() {
            Some(_) if self.state.is_open(gate) => {}
            Some((_, switch)) => self.throw(switch),
            None => self.state.set_open(gate, true),
        }
    }

    /// A touch of `switch` has done nothing, so the next counts only once the scene has answered it.
    pub(super) fn distrust(&mut self, switch: usize) {
        self.levers.distrusted.insert(switch);
        if self.levers.warned.insert(switch) {
            godot_warn!(
                "hopgraph: {} touched {}, and its gate stayed shut. Have the lever notice that body, or connect its mark's \
                 signal touched.",
                self.kind.name,
                self.kind.levers[switch]
            );
        }
    }

    /// The switches that are nodes of the scene, with their indices.
    fn switches(&self) -> impl Iterator<Item = (usize, &Switch)> {
        self.graph.world().switches().iter().take(self.kind.levers.len()).enumerate()
    }
}

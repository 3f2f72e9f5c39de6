//! The nodes that are a level's switches, and the bodies that touch them.

use std::collections::BTreeSet;

use godot::prelude::*;
use hopgraph::{GateId, Seen, Stance, Switch, Vec2};

use super::Level;
use super::countdown::Countdown;
use crate::calls::Dynamic;
use crate::mark::mark_of;
use crate::spot::find;

#[derive(Default)]
pub(super) struct Levers {
    /// Parallel to the kind's levers. One that is not in the scene is none.
    nodes: Vec<Option<Gd<Node>>>,
    /// Parallel to the kind's levers too.
    pub countdowns: Vec<Countdown>,
    /// The switches whose last touch did nothing, and those of which the game has been warned.
    distrusted: BTreeSet<usize>,
    warned: BTreeSet<usize>,
    /// Each agent's body with each switch that it touches, on this tick and on the last.
    touching: BTreeSet<(InstanceId, usize)>,
    touched: BTreeSet<(InstanceId, usize)>,
}

impl Levers {
    /// The characters in the switch's own area, which may include the player, and the agents that touched it a tick ago.
    fn bodies_at(&self, switch: usize) -> BTreeSet<InstanceId> {
        let area = self.node(switch).filter(|node| node.is_a("Area2D") && node.property("monitoring"));
        let bodies = area.iter().flat_map(|area| {
            Vec::from_iter(area.ask::<Array<Gd<Node2D>>>("get_overlapping_bodies", &[]).iter_shared())
        });
        let characters = bodies.filter(|body| body.is_a("CharacterBody2D") || body.is_a("RigidBody2D"));
        let agents = self.touched.iter().filter(|touch| touch.1 == switch).map(|touch| touch.0);
        characters.map(|body| body.instance_id()).chain(agents).collect()
    }

    pub fn is_touching(&self, body: InstanceId, switch: usize) -> bool {
        self.touching.contains(&(body, switch))
    }

    fn node(&self, switch: usize) -> Option<&Gd<Node>> {
        self.nodes.get(switch)?.as_ref().filter(|node| node.is_instance_valid())
    }
}

impl Level {
    /// Does to the level what an agent's `body` does, and tells the mark of each switch that it has come to.
    pub fn meet(&mut self, body: &Gd<Node2D>, seen: Seen) {
        for switch in self.switches_at(seen.position, seen.stance) {
            let touch = (body.instance_id(), switch);
            if !self.levers.touching.insert(touch) || self.levers.touched.contains(&touch) {
                continue;
            }
            let is_open = self.gate_of(switch).is_some_and(|gate| self.may_be_open(gate));
            if let Some(countdown) = self.levers.countdowns.get_mut(switch) {
                countdown.touch(body.instance_id(), self.state.clock(), is_open);
            }
            // A promise that is not kept is held against the switch.
            let may_answer =
                !self.levers.distrusted.contains(&switch) && !self.has_shut_on(body.instance_id(), switch);
            if let Some(gate) = self.gate_of(switch).filter(|_| may_answer) {
                self.promise(gate, switch);
            }
            if let Some(mut mark) = self.levers.node(switch).and_then(mark_of) {
                // A handler may call the region, which needs this level.
                mark.call_deferred("emit_signal", vslice!["touched", body.clone()]);
            }
        }
        self.touch(seen.position, seen.stance);
    }

    /// Does to the level what a body at `feet` does, unless that would restart a countdown which the game lets run on.
    pub fn touch(&mut self, feet: Vec2, stance: Stance) {
        if !self.switches_at(feet, stance).into_iter().any(|switch| self.runs_on(switch)) {
            self.touch_unbarred(feet, stance);
        }
    }

    /// Begins a tick.
    pub(super) fn track_levers(&mut self, root: &Gd<Node>) {
        let levers = &mut self.levers;
        levers.touched = std::mem::take(&mut levers.touching);
        levers.nodes.resize(self.kind.levers.len(), None);
        levers.countdowns.resize_with(self.kind.levers.len(), Countdown::default);
        for (node, address) in levers.nodes.iter_mut().zip(&self.kind.levers) {
            *node = node.take().filter(Gd::is_instance_valid).or_else(|| find(root, address));
        }
        for switch in 0..self.kind.levers.len() {
            let is_open = self.gate_of(switch).is_some_and(|gate| self.is_seen_open(gate) == Some(true));
            let bodies = self.levers.bodies_at(switch);
            self.levers.countdowns[switch].watch(&bodies, self.state.clock(), is_open);
        }
    }

    /// Throws each switch whose gate the scene has open, and whose countdown the bodies there are starting afresh.
    pub(super) fn restart_countdowns(&mut self) {
        for switch in 0..self.kind.levers.len() {
            let is_shut = self.gate_of(switch).is_some_and(|gate| self.is_seen_open(gate) == Some(false));
            if !is_shut && self.levers.countdowns[switch].is_occupied() && !self.runs_on(switch) {
                self.throw(switch);
            }
        }
    }

    /// Whether the switch's countdown runs on although a body is there. A gate that the scene does not show has no countdown
    /// but ours, so any touch restarts that.
    pub(super) fn runs_on(&self, switch: usize) -> bool {
        let (clock, tick_rate) = (self.state.clock(), self.graph.world().tick_rate());
        self.gate_of(switch).is_some_and(|gate| self.is_seen_open(gate).is_some())
            && self.levers.countdowns.get(switch).is_some_and(|it| it.runs_on(clock, tick_rate))
    }

    /// Whether the switch's gate has shut although `body` entered while it was open. Such a switch may well answer the next pull.
    pub(super) fn has_shut_on(&self, body: InstanceId, switch: usize) -> bool {
        self.levers.countdowns.get(switch).is_some_and(|it| it.has_come_too_soon(body))
            && self.gate_of(switch).is_some_and(|gate| !self.may_be_open(gate))
    }

    /// Whether `gate` is open for agents or in the scene. A door may shut a little later than its countdown ends.
    fn may_be_open(&self, gate: GateId) -> bool {
        self.state.is_open(gate) || self.is_seen_open(gate) == Some(true)
    }

    pub(super) fn gate_of(&self, switch: usize) -> Option<GateId> {
        self.graph.world().gate(&self.graph.world().switches().get(switch)?.gate)
    }

    /// Starts a switch's countdown, as a body in its middle would.
    fn throw(&mut self, switch: usize) {
        if let Some(switch) = self.graph.world().switches().get(switch) {
            self.touch_unbarred(self.feet_amid(switch), Stance::Air);
        }
    }

    /// Where the feet of a body are whose middle is that of `switch`.
    pub(super) fn feet_amid(&self, switch: &Switch) -> Vec2 {
        switch.at + Vec2::new(0.0, self.graph.profile().height / 2.0)
    }

    /// The scene has opened `gate`. If nobody is at a switch, the one with the least time is taken to have done that.
    pub(super) fn note_opening(&mut self, gate: GateId) {
        let (own, switches) = (self.switches_of(gate), self.graph.world().switches());
        own.iter().for_each(|switch| _ = self.levers.distrusted.remove(switch));
        let is_empty = |switch: usize| !self.levers.countdowns[switch].is_occupied();
        match own.into_iter().min_by_key(|&it| (is_empty(it), switches[it].for_ticks.unwrap_or(u32::MAX))) {
            Some(_) if self.state.is_open(gate) => {}
            Some(switch) => self.throw(switch),
            None => self.state.set_open(gate, true),
        }
    }

    /// The scene keeps `gate` open beyond its time. Either a body on a pressure plate does that, or the game has it open for good.
    pub(super) fn note_outstaying(&mut self, gate: GateId) {
        match self.switches_of(gate).into_iter().find(|&it| self.levers.countdowns[it].is_occupied()) {
            Some(plate) => {
                self.levers.countdowns[plate].note_held_open();
                self.throw(plate);
            }
            None => self.state.set_open(gate, true),
        }
    }

    pub(super) fn note_shutting(&mut self, gate: GateId, is_early: bool) {
        for switch in self.switches_of(gate) {
            self.levers.countdowns[switch].note_shut(is_early);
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

    fn switches_of(&self, gate: GateId) -> Vec<usize> {
        self.switches().map(|(index, _)| index).filter(|&index| self.gate_of(index) == Some(gate)).collect()
    }

    /// The switches that a body at `feet` touches.
    fn switches_at(&self, feet: Vec2, stance: Stance) -> Vec<usize> {
        let size = Vec2::new(self.graph.profile().width, self.graph.profile().height);
        let touches = |(_, switch): &(usize, &Switch)| {
            let (apart, reach) = (self.feet_amid(switch) - feet, (switch.size + size) * 0.5);
            stance != Stance::Dead && apart.x.abs() < reach.x && apart.y.abs() < reach.y
        };
        self.switches().filter(touches).map(|(index, _)| index).collect()
    }

    /// The switches that are nodes of the scene, with their indices.
    fn switches(&self) -> impl Iterator<Item = (usize, &Switch)> {
        self.graph.world().switches().iter().take(self.kind.levers.len()).enumerate()
    }
}

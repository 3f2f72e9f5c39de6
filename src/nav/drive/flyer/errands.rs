//! The switches that a flyer has to throw on its way.
//!
//! A flyer can go back wherever it has been, so it needs no plan for the whole trip. When its path ends at a door, it
//! makes for that door's nearest switch, and when the path to that ends at another door, for that one's.

use serde::{Deserialize, Serialize};

use super::course::{Course, REPLAN_STRIDES};
use super::steering::FlightState;
use crate::nav::route::{Ending, Visits};
use crate::sim::{GateId, GateSet, Trigger, Vec2};

/// It thinks again once its target has moved this many times as far as calls for a new path.
const DRIFT: f64 = 4.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Errands {
    /// Each is for the sake of the one before. The last is under way.
    stack: Vec<Errand>,
    /// The target as it was when the first was taken up.
    target: Vec2,
    /// The switches that it has found no way to, and the gates that have no other, with the gates as they are.
    failed: Vec<u32>,
    barred: GateSet,
    visits: Visits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Errand {
    switch: u32,
    gate: GateId,
    /// Where a body touches the switch.
    feet: Vec2,
}

impl Errands {
    pub fn is_under_way(&self) -> bool {
        !self.stack.is_empty()
    }

    pub fn next_switch(&self) -> Option<u32> {
        Some(self.stack.last()?.switch)
    }

    /// Where the flyer goes for now, on its way to `target`. It begins `course` afresh whenever that changes.
    pub fn lead(&mut self, flight: &FlightState, here: Vec2, target: Vec2, course: &mut Course) -> Vec2 {
        let before = (self.stack.len(), self.barred);
        let has_moved = target.distance(self.target) > DRIFT * REPLAN_STRIDES * flight.wings.stride();
        if let Some(done) = self.stack.iter().position(|errand| flight.state.is_open(errand.gate)) {
            self.visits.note(flight.world, self.stack[done].switch, flight.state.clock);
            self.stack.truncate(done);
        } else if self.is_under_way() && (has_moved || flight.is_in_plain_sight(here, target)) {
            self.stack.clear();
        } else if let Some(plan) = course.plan.as_ref().filter(|_| !course.is_searching()) {
            match plan.ending {
                Ending::Switch(gate) if !self.shunned().has(gate) => self.take_up(flight, gate, target),
                Ending::Switch(_) | Ending::Short => self.give_up(),
                Ending::Goal | Ending::Gate(_) | Ending::Countdown => {}
            }
        }
        if before != (self.stack.len(), self.barred) || course.shunned_gates() != self.shunned() {
            *course = Course::shunning(self.shunned());
        }
        self.stack.last().map_or(target, |errand| errand.feet)
    }

    /// Gives up the switch that it was making for.
    pub fn give_up(&mut self) {
        self.failed.extend(self.stack.pop().map(|errand| errand.switch));
    }

    /// A gate has changed, so there may now be a way where there was none.
    pub fn take_heart(&mut self) {
        (self.failed, self.barred) = Default::default();
    }

    fn shunned(&self) -> GateSet {
        self.barred | self.stack.iter().map(|errand| errand.gate).collect()
    }

    fn take_up(&mut self, flight: &FlightState, gate: GateId, target: Vec2) {
        let FlightState { world, airspace, state, feet, .. } = *flight;
        let is_of_use = |&(switch, trigger): &(u32, &Trigger)| {
            trigger.gate == gate
                && !self.failed.contains(&switch)
                && !self.visits.is_spent(switch, state.clock)
        };
        let errand = |(switch, trigger): (u32, &Trigger)| {
            let centred = trigger.bounds.centre() - world.body_bounds(Vec2::ZERO).centre();
            let feet = airspace.nearest(centred, state)?;
            trigger.is_touched_by(world.body_bounds(feet)).then_some(Errand { switch, gate, feet })
        };
        let errands = (0..).zip(&world.switches.triggers).filter(is_of_use).filter_map(errand);
        match errands.min_by(|a, b| a.feet.distance(feet).total_cmp(&b.feet.distance(feet))) {
            Some(errand) => self.stack.push(errand),
            None => self.barred = self.barred.with(gate, true),
        }
        self.target = target;
    }
}

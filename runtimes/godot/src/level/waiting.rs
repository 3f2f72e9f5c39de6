//! When an agent waits for a game's door or lift that its pilot takes to be ready, and when it stops waiting.

use std::collections::BTreeSet;

use hopgraph::{Edge, EdgeId, FollowerState, LevelState, Pilot, Seen, Stance, Vec2, World};

use super::Level;

/// A body stops for a lift this many seconds' run before its take-off, which leaves it room for a run-up.
const NOTICE: f64 = 0.75;
/// A lift that is this near to its first key is there, in px.
const AT_START: f64 = 0.25;
/// A lift that did not start gets another try once nobody has stood on it for this many ticks.
const FORGIVING: u64 = 600;

/// What is known of a lift that starts when it is stood on.
#[derive(Default)]
pub(super) struct Lift {
    /// Its clock on the last tick.
    clock: u64,
    /// For how many ticks that has run while the lift stood still, and for how many it has not run.
    waited: u64,
    unused: u64,
    is_homing: bool,
    /// The edges off it that riders have waited for while it was out of use.
    pub missed: BTreeSet<EdgeId>,
}

impl Lift {
    /// Takes up a tick of the shape at `index`, whose clock was `due` before it was tracked. It returns how many setbacks that
    /// is worth, of which a mover that is held up has one in two ticks.
    pub fn watch(
        &mut self,
        world: &World,
        index: usize,
        (offsets, due): ([Option<Vec2>; 2], u64),
        state: &mut LevelState,
    ) -> u64 {
        let start = world.shape_offset(index, &world.start());
        let [before, now] =
            offsets.map(|offset| offset.zip(start).map_or(f64::INFINITY, |(a, b)| a.distance(b)));
        let (clock, is_still) = (world.shape_clock(index, state), offsets[0] == offsets[1]);
        let has_run = std::mem::replace(&mut self.clock, clock) != due;
        self.waited = if has_run && is_still { self.waited + 1 } else { 0 };
        self.unused = if has_run { 0 } else { self.unused + 1 };
        self.is_homing = now < before;
        if clock == due || !is_still || now > AT_START {
            return u64::from(clock != due);
        }
        // It has let its start go by, so it has not noticed the rider, and waits for the next.
        self.clock = 0;
        world.set_shape_clock(index, 0, state);
        1 + std::mem::take(&mut self.waited) / 2
    }

    pub fn is_due_another_try(&self) -> bool {
        self.unused > FORGIVING
    }
}

impl Level {
    /// Whether the body of `pilot` should stand for this tick, with no step of the pilot.
    pub fn holds_up(&self, seen: Seen, pilot: &Pilot) -> bool {
        let next = || pilot.route().next().and_then(|id| self.graph.edge(id));
        (seen.stance == Stance::Ground || (self.flies() && seen.stance != Stance::Dead))
            && !pilot.state().has_stopped()
            && !matches!(pilot.state(), FollowerState::OnEdge(_))
            && (self.is_at_late_door(seen.position)
                || next().is_some_and(|edge| self.is_too_early_for(edge, seen.position)))
    }

    /// Closes the edge that `pilot` waits for on a lift that has not started under it, until that lift moves.
    pub fn end_vain_wait(&mut self, pilot: &Pilot) {
        let FollowerState::Waiting(id) = pilot.state() else { return };
        let from = self.graph.edge(id).map(|edge| edge.from.node);
        for (mover, (_, lapse)) in self.kind.movers.iter().zip(&mut self.movers) {
            let mut onto = mover.shapes.iter().flat_map(|&shape| self.graph.edges_onto(shape));
            if mover.is_ridden && lapse.is_out_of_use && onto.any(|edge| Some(edge.to.node) == from) {
                self.is_closing_stale |= lapse.lift.missed.insert(id);
            }
        }
    }

    /// Whether a body at `feet` is about to take `edge` onto a ridden lift that is on its way home. Most games start one when
    /// a body enters its sensor, and so overlook a rider who has come during the run before.
    fn is_too_early_for(&self, edge: &Edge, feet: Vec2) -> bool {
        let movers = self.kind.movers.iter().zip(&self.movers);
        let homing = movers.filter(|(_, (_, lapse))| lapse.lift.is_homing);
        let mut onto =
            homing.flat_map(|(mover, _)| &mover.shapes).flat_map(|&shape| self.graph.edges_onto(shape));
        onto.any(|onto| onto.id == edge.id)
            && self.graph.position(edge.from, &self.state).distance(feet)
                <= NOTICE * self.graph.profile().run_speed
    }
}

//! What a pilot does while it is on an edge or adrift, and what it makes of anything that goes wrong.

use super::attempt::Progress;
use super::cache::PilotGraph;
use super::drift::Drift;
use super::ride::Carriage;
use super::seen::Observation;
use super::setbacks::{MOST_SETBACKS, Mishap};
use super::trouble::Trouble;
use super::walk::Walk;
use super::watchdog::{Objective, Task, Watchdog};
use super::{Phase, Pilot};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{EdgeId, Place};
use crate::nav::route::Planner;
use crate::sim::{Input, Side};

/// An edge has been made once the body has kept its footing for this many seconds.
const FOOTING_SECONDS: f64 = 0.4;

/// For how many seconds a body off the nodes may get no nearer to one.
const RECOVERY_SECONDS: f64 = 4.0;

/// Getting nowhere on the way to an edge counts as this many misses.
const OVERDUE_MISSES: u8 = 2;

impl Pilot {
    /// The buttons of the edge or the take-off that it is in; none if it is in none, or that has just ended.
    #[inline]
    pub(super) fn carry_on(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
    ) -> Option<Input> {
        match &mut self.phase {
            Phase::TakingEdge(attempt) => match attempt.advance(graph, observed) {
                Progress::Holding(input) => return Some(input),
                Progress::Landed(node) => {
                    let (id, position) =
                        (attempt.course.id, observed.on(graph, graph.terrain.node(node)).feet);
                    let place = Place { node, position };
                    let is_void = |edge| self.setbacks.note_landing(graph, &mut self.journey, edge, place);
                    self.landed = (!graph.edge(id).is_some_and(is_void)).then_some((id, 0));
                    (self.phase, self.watchdog) = (Phase::Walking(Walk::from(place)), Watchdog::default());
                }
                Progress::Missed => {
                    let (edge, air_jumps) = (attempt.course.id, attempt.spare_air_jumps(graph));
                    self.note_miss(graph, edge);
                    self.go_adrift(air_jumps);
                }
            },
            &mut Phase::Riding(ride) => match ride.carriage(graph, observed) {
                Carriage::Waiting => {}
                Carriage::UnderWay => return Some(Input::NONE),
                Carriage::Over => {
                    self.setbacks.note_success(&mut self.journey, ride.link);
                    self.go_adrift(graph.profile().air_jumps);
                    self.journey.lose_way();
                }
            },
            Phase::Adrift(drift) if drift.is_launching() => {
                return Some(self.drift(graph, planner, observed));
            }
            Phase::Walking(_) | Phase::Forcing(..) | Phase::Adrift(_) => {}
        }
        None
    }

    fn go_adrift(&mut self, air_jumps: u8) {
        self.phase = Phase::Adrift(Drift::new(air_jumps, None));
        (self.objective, self.last_place, self.slip) = (None, None, None);
        self.setbacks.lose_way();
    }

    pub(super) fn drift(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
    ) -> Input {
        let mut drift = match self.phase {
            Phase::Adrift(drift) => drift,
            _ => {
                self.slip();
                Drift::new(graph.profile().air_jumps, self.slip.map(|(side, _)| side))
            }
        };
        let (level, handling) = (observed.level, &graph.cache.handling);
        if self.objective.is_none()
            && let Some(place) = graph.terrain.nearest_safe(observed.feet, level)
        {
            self.pursue(Objective { task: Task::Recover, place, patience: handling.ticks(RECOVERY_SECONDS) });
        }
        if (drift.is_held(observed) || self.state == FollowerState::Stuck)
            && let Some(state) = self.rests_off_the_nodes(graph, planner, observed)
        {
            (self.phase, self.state) = (Phase::Adrift(drift), state);
            return Input::NONE;
        }
        let destinations = self.journey.destinations(graph, planner, level).clone();
        let input = drift.advance(graph, observed, |place| planner.rank(graph, place, &destinations, level));
        self.phase = Phase::Adrift(drift);
        self.state = if drift.is_hop { FollowerState::Walking } else { FollowerState::Recovering };
        if self.objective.is_none() || graph.world().is_lost(observed.feet) {
            self.be_stuck(Trouble::OffTheNodes(observed.feet));
        }
        input
    }

    /// The state of a body that is held up by something that the level lacks, if it stays there: on its target, or stuck.
    fn rests_off_the_nodes(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        observed: &Observation,
    ) -> Option<FollowerState> {
        let (level, handling) = (observed.level, &graph.cache.handling);
        let is_on_top = |end: Place| {
            let by = graph.position(end, level) - observed.feet;
            by.x.abs() <= handling.inset
                && (0.0..=2.0 * handling.size).contains(&(by.y * graph.world().down()))
        };
        if observed.stands
            && observed.moved.y == 0.0
            && self.journey.destinations(graph, planner, level).iter().any(|end| is_on_top(end.place))
        {
            return Some(FollowerState::Arrived);
        }
        let is_there = |trouble| matches!(trouble, Trouble::OffTheNodes(at) if at.distance(observed.feet) <= handling.size);
        self.trouble().is_some_and(is_there).then_some(FollowerState::Stuck)
    }

    /// Notes that a body on its way along a node has left it without meaning to.
    fn slip(&mut self) {
        let edge = if let FollowerState::LiningUp(edge) = self.state { Some(edge) } else { None };
        let side = self.pressed.iter().find_map(|input| input.side());
        self.slip = side
            .filter(|_| self.phase.walk().is_some() && !self.state.has_stopped())
            .map(|side| (side, edge));
    }

    /// Counts any slip as a fall, now that the body has not come back to its node.
    pub(super) fn note_fall(&mut self, graph: &PilotGraph) {
        let Some((place, (side, edge))) = self.last_place.zip(self.slip.take()) else { return };
        // A mover, or ground that does not last, drops a body by the clock and not by the place.
        if graph.terrain.node(place.node).is_plain() {
            self.setbacks.note_mishaps(graph, (place, side), Mishap::Fell, 1, self.age);
        }
        if let Some(edge) = edge {
            self.note_miss(graph, edge);
        }
    }

    fn note_miss(&mut self, graph: &PilotGraph, edge: EdgeId) {
        self.setbacks.note_misses(graph, &mut self.journey, edge, 1);
    }

    /// The game has killed the body or put it elsewhere. That is the doing of the edge or the place where it was.
    pub(super) fn be_displaced(&mut self, graph: &PilotGraph) {
        if self.journey.graph.layout == graph.layout {
            match (&self.phase, self.landed) {
                (Phase::TakingEdge(attempt), _) => self.note_miss(graph, attempt.course.id),
                (_, Some((edge, _))) => self.note_miss(graph, edge),
                (Phase::Walking(_), _) => self.slip(),
                _ => {}
            }
            self.note_fall(graph);
        }
        self.go_adrift(graph.profile().air_jumps);
        self.landed = None;
        self.setbacks.forget_laps();
        self.journey.lose_way();
    }

    #[inline]
    pub(super) fn judge_landing(&mut self, graph: &PilotGraph) {
        let Some((edge, ticks)) = self.landed.take() else { return };
        match self.phase {
            _ if self.phase.walk().is_some()
                && f64::from(ticks) < graph.cache.handling.ticks(FOOTING_SECONDS) =>
            {
                self.landed = Some((edge, ticks + 1))
            }
            Phase::Adrift(_) => self.note_miss(graph, edge),
            _ => self.setbacks.note_success(&mut self.journey, edge),
        }
    }

    /// Gives up whatever has got nowhere for too long. Each time closes something a little more, so a pilot ends up
    /// either at its target or stuck.
    #[inline]
    pub(super) fn watch_progress(&mut self, graph: &PilotGraph, observed: &Observation) {
        let rests = self.state.has_stopped()
            || matches!(self.state, FollowerState::Planning | FollowerState::Forcing(_));
        let Some(objective) = self.objective.filter(|_| !rests) else { return };
        let feet = observed.on(graph, graph.terrain.node(objective.place.node)).feet;
        let is_overdue = self.watchdog.is_overdue(&graph.cache.handling, &objective, feet);
        let falls = observed.moved.y * graph.world().down() > graph.cache.handling.hover;
        if !is_overdue || (falls && matches!(self.phase, Phase::Adrift(_))) {
            return;
        }
        match (objective.task, self.last_place) {
            (Task::TakeOff(edge), _) => {
                self.setbacks.note_misses(graph, &mut self.journey, edge, OVERDUE_MISSES)
            }
            (Task::Take(edge), _) => self.note_miss(graph, edge),
            (Task::Stand, Some(place)) => {
                let side = Side::of(objective.place.position.x - place.position.x).unwrap_or(Side::Right);
                self.setbacks.note_mishaps(graph, (place, side), Mishap::Blocked, MOST_SETBACKS, self.age);
            }
            (Task::Stand | Task::Recover, _) => self.be_stuck(Trouble::OffTheNodes(observed.feet)),
        }
        self.watchdog = Watchdog::default();
        match self.phase.walk() {
            Some(walk) => self.phase = Phase::Walking(Walk::from(walk.place)),
            None => self.go_adrift(graph.profile().air_jumps),
        }
    }
}

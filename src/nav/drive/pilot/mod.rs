//! A virtual gamepad: it sees a body that the game moves, and chooses its buttons.
//!
//! It needs nothing of the game's physics. It goes by nodes, edges and the profile's numbers, and expects the game to
//! differ from them. Only when it is off an edge's path, or among movers, does it try things out in our own physics.

mod adapting;
mod attempt;
mod cache;
mod clearance;
mod cling;
mod course;
mod drift;
mod flight;
mod forecast;
mod foresight;
mod ground_flag;
mod handling;
mod held_up;
mod hop;
mod leeway;
mod line_up;
mod moment;
mod off_foot;
mod on_foot;
mod playhead;
mod preview;
mod reading;
mod ride;
mod seen;
mod senses;
mod setbacks;
mod slide;
mod start;
mod steering;
mod tempo;
mod trouble;
mod waits;
mod walk;
mod watchdog;

pub(crate) use handling::Handling;

pub use preview::Preview;
pub use seen::Seen;
pub use trouble::Trouble;

use super::flyer::{Flyer, FlyingBody};
use super::status::FollowerState;
use crate::nav::graph::{Airspace, EdgeId, Graph, Node, Place};
use crate::nav::route::{Goal, Journey, Planner};
use crate::sim::{GateId, Input, LevelState, Side, Stance, Vec2};
use attempt::EdgeAttempt;
use cache::PilotGraph;
use clearance::Clearance;
use drift::Drift;
use forecast::Forecast;
use ground_flag::GroundFlag;
use ride::Ride;
use seen::{MOST_LATE, Observation};
use senses::Senses;
use setbacks::Setbacks;
use tempo::Tempo;
use waits::Waits;
use walk::Walk;
use watchdog::{Objective, Watchdog};

/// A game may hold a body still for this many seconds after a landing. That is no obstacle.
const DAZE: f64 = 1.0;

/// Takes a body that the game's own controller moves to a target, by choosing its buttons.
///
/// ```
/// use hopgraph::{Body, Export, FollowerState, Pilot, Planner, Seen};
///
/// let graph = Export::load("examples/mill.graph.json")?.graph("runner")?;
/// let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
/// pilot.set_target((620.0, 200.0));
/// // A game has its own body and physics in place of these.
/// let mut body = Body::new((72.0, 430.0));
/// for _ in 0..1000 {
///     let seen = Seen::new(body.position(), body.velocity(), body.stance());
///     let buttons = pilot.step(&graph, &mut planner, seen);
///     graph.world().step(&mut body, buttons);
/// }
/// assert_eq!(pilot.state(), FollowerState::Arrived);
/// # Ok::<(), hopgraph::Error>(())
/// ```
///
/// It needs no saving: a new one finds its way from wherever it sees the body.
#[derive(Clone, Debug)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub struct Pilot {
    state: FollowerState,
    /// The pilot's latest buttons, newest first.
    pressed: [Input; MOST_LATE],
    /// The side that it last pressed.
    faces: Option<Side>,
    forced: Option<GateId>,
    /// How many ticks it has been stepped for.
    age: u32,
    /// What it saw a tick ago, if it was at rest with nothing to do. The same sight needs no new decision.
    resting: Option<Seen>,
    /// Whether its state is out of date, so that the next call has to decide, however little time that stands for.
    is_due: bool,
    ground_flag: GroundFlag,
    tempo: Tempo,
    senses: Senses,
    phase: Phase,
    journey: Journey,
    objective: Option<Objective>,
    watchdog: Watchdog,
    /// The edge that it has landed from and may yet slide off, and how many ticks ago.
    landed: Option<(EdgeId, u32)>,
    /// The age until which a body that does not move may only be getting over its landing.
    dazed_until: u32,
    /// Where the body last stood, unless it has taken an edge or been put elsewhere since.
    last_place: Option<Place>,
    /// If it has left that place without meaning to: the way that it was going, and any edge that it was lining up for.
    slip: Option<(Side, Option<EdgeId>)>,
    setbacks: Setbacks,
    foresight: Clearance,
    waits: Waits,
    /// The stretch that it is playing through, if one step was too short for that.
    forecast: Option<Box<Forecast<Self>>>,
    /// Where it waits in place of a target that is on ground which does not last, if that is not beside it.
    short_of_target: Option<Place>,
    /// Why it was last stuck.
    trouble: Option<Trouble>,
    /// What steers a body that flies.
    flyer: Box<Flyer>,
}

#[derive(Clone, Debug)]
enum Phase {
    /// The body is on a node.
    Walking(Walk),
    /// The body is at a gate that is in the way of its next edge, with the ticks for which it has worked on that.
    Forcing(Walk, u32),
    /// Playing an edge's buttons.
    TakingEdge(EdgeAttempt),
    /// At a link that has no buttons, or being carried along it.
    Riding(Ride),
    /// Off the nodes, with no edge to follow.
    Adrift(Drift),
}

impl Phase {
    /// Returns none unless it is on a node.
    #[inline]
    fn walk(&self) -> Option<Walk> {
        match *self {
            Self::Walking(walk) | Self::Forcing(walk, _) => Some(walk),
            Self::TakingEdge(_) | Self::Riding(_) | Self::Adrift(_) => None,
        }
    }
}

impl Default for Pilot {
    fn default() -> Self {
        Self {
            state: FollowerState::Idle,
            phase: Phase::Adrift(Drift::default()),
            pressed: [Input::NONE; MOST_LATE],
            faces: None,
            senses: Senses::default(),
            is_due: true,
            ground_flag: GroundFlag::default(),
            tempo: Tempo::default(),
            age: 0,
            resting: None,
            journey: Journey::default(),
            short_of_target: None,
            objective: None,
            watchdog: Watchdog::default(),
            setbacks: Setbacks::default(),
            foresight: Clearance::default(),
            waits: Waits::default(),
            forecast: None,
            trouble: None,
            last_place: None,
            slip: None,
            landed: None,
            dazed_until: 0,
            forced: None,
            flyer: Box::default(),
        }
    }
}

impl Pilot {
    /// A pilot with no target, that has seen nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Heads for the standing position nearest to `target`, but keeps the body's centre off a brink. If that is
    /// neither beside `target` nor beneath it, the trip ends with no route.
    /// A flyer heads for the nearest place where it fits. It is cheap to call on every tick, and a target
    /// that then moves through the air means where it will come down.
    #[inline]
    pub fn set_target(&mut self, target: impl Into<Vec2>) {
        self.take_up(Goal::point(target));
    }

    /// Takes up `goal` in place of any target. It is cheap to call on every tick: a goal of the kind that it has carries
    /// on from where that has got to.
    #[inline]
    pub fn set_goal(&mut self, goal: Goal) {
        self.take_up(goal);
        if !self.journey.has_goal() {
            (self.setbacks, self.waits) = Default::default();
        }
    }

    #[inline]
    fn take_up(&mut self, goal: Goal) {
        self.is_due |= self.state.has_stopped() && !self.journey.is_for(&goal);
        self.journey.set_goal(goal);
    }

    /// Keeps at least `px` from the others with a spacing that are stepped with the same planner, where there is room. It
    /// comes to rest apart from them, queues behind them, and comes at its target from the side that fewer do. With 0,
    /// which is the default, it pays them no heed.
    #[inline]
    pub fn set_spacing(&mut self, px: f64) {
        self.journey.set_spacing(px);
    }

    /// Whether it stands behind others, which have left it no room within the range of its goal. Its trip ends there all the
    /// same, in [`FollowerState::Arrived`], and it moves up when there is room.
    pub fn stands_back(&self) -> bool {
        self.journey.stands_back()
    }

    /// Makes it one of a crowd, or not: with a spacing, it then rests on its way if there is no room further on.
    #[inline]
    pub(crate) fn set_crowded(&mut self, is_crowded: bool) {
        self.journey.set_crowded(is_crowded);
    }

    /// Gives it a reaction time, and a taste among routes that are nearly as quick, both drawn from `seed`. With none,
    /// which is the default, it sets off at once by the quickest route.
    pub fn set_temperament(&mut self, seed: Option<u64>) {
        self.journey.set_temperament(seed);
    }

    /// Sets how long it stays at each point of a patrol, and on average at each place that it wanders to. The default is
    /// 0.75 seconds.
    pub fn set_pause(&mut self, seconds: f64) {
        self.journey.set_pause(seconds);
    }

    /// The goal that it was last given.
    pub fn goal(&self) -> Goal {
        self.journey.goal()
    }

    /// Comes to rest, after finishing any edge that it is on, and forgets the edges and places that have given it trouble.
    pub fn clear_target(&mut self) {
        self.set_goal(Goal::rest());
    }

    /// Says how many seconds of the game's time each call to [`Self::step`] stands for, from now on. A game with a
    /// variable frame rate or slow motion calls it before each step. Anything but a number from 0 up means one tick.
    pub fn set_time_step(&mut self, seconds: f64) {
        self.tempo.told = Some(seconds).filter(|&seconds| seconds >= 0.0);
    }

    /// Why it is stuck, if it is.
    pub fn trouble(&self) -> Option<Trouble> {
        self.trouble.filter(|_| self.state == FollowerState::Stuck)
    }

    /// What it is doing or why it has stopped, as of the last tick.
    pub fn state(&self) -> FollowerState {
        self.state
    }

    /// The edge that it is lining up for, is on, or waits at.
    pub fn edge(&self) -> Option<EdgeId> {
        match self.state {
            FollowerState::LiningUp(id)
            | FollowerState::OnEdge(id)
            | FollowerState::AtLink(id)
            | FollowerState::Waiting(id) => Some(id),
            _ => None,
        }
    }

    /// The edges that it has yet to finish, in order.
    pub fn route(&self) -> impl Iterator<Item = EdgeId> + '_ {
        let taking =
            if let Phase::TakingEdge(attempt) = &self.phase { Some(attempt.course.id) } else { None };
        let rest = self.setbacks.detour().unwrap_or(&self.journey.route);
        taking.into_iter().chain(rest.iter().map(|(id, _)| id))
    }

    /// The switch that it is on its way to throw or is holding down, as an index into the world's switches.
    pub fn next_switch(&self) -> Option<usize> {
        self.journey.next_switch().or(self.flyer.next_switch()).map(|switch| switch as usize)
    }

    /// The gate that it has worked on for long enough as of the last tick. It is for the game to open; if that
    /// does not, the pilot starts again.
    pub fn forced(&self) -> Option<GateId> {
        self.forced
    }

    /// The buttons to hold in the game's next tick. Call it once for each of the level's ticks, or give it a time
    /// step.
    ///
    /// It takes a level that moves to be as it starts: [`Self::step_in`] gives it the clock.
    pub fn step(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen) -> Input {
        self.step_in(graph, planner, seen, &graph.world().start())
    }

    /// The same in a level that moves. The clock of `level` is the tick at which the game has its movers now.
    pub fn step_in(&mut self, graph: &Graph, planner: &mut Planner, seen: Seen, level: &LevelState) -> Input {
        if self.resting == Some(seen) && self.journey.is_unchanged(graph, level) {
            return Input::NONE;
        }
        let graph = &PilotGraph::new(graph);
        let (told, seen) = (seen, self.ground_flag.mend(graph, level, seen));
        self.forced = None;
        if !matches!(self.phase, Phase::TakingEdge(_)) {
            self.senses.doubts_velocity =
                self.tempo.watch_run(graph, seen).unwrap_or(self.senses.doubts_velocity);
        }
        self.tempo.watch_flight(graph, seen);
        self.tempo.held = match self.tempo.ticks(graph).max(u32::from(std::mem::take(&mut self.is_due))) {
            0 => self.tempo.held,
            1 => self.tick(graph, planner, seen, level),
            ticks => self.tick_ahead(graph, planner, seen, level, ticks),
        };
        let is_settled = self.state == FollowerState::Arrived
            && !graph.world().parts.has_timed()
            && self.landed.is_none()
            && self.pressed == [Input::NONE; MOST_LATE];
        self.resting = is_settled.then_some(told);
        let runs = graph.profile().run_button && !self.state.has_stopped();
        self.tempo.held | Input::NONE.with(Input::DASH, runs)
    }

    /// The buttons for several ticks at once. Our own physics stands in for what will not be seen of them.
    fn tick_ahead(
        &mut self,
        graph: &PilotGraph,
        planner: &mut Planner,
        seen: Seen,
        level: &LevelState,
        ticks: u32,
    ) -> Input {
        let (pressed, mut level) = (self.pressed, level.clone());
        let mut body = Observation::new(graph, &level, seen, seen.position, &pressed).body(graph);
        let mut inputs = vec![self.tick(graph, planner, seen, &level)];
        let mut forced = self.forced;
        for _ in 1..ticks {
            let acting = self.pressed[usize::from(graph.profile().late_ticks).min(MOST_LATE - 1)];
            graph.world().play(&mut body, acting, &mut level);
            let is_known = seen.is_alive() && !body.is_dead() && !seen.stance.is_climbing();
            inputs.push(self.tick(graph, planner, if is_known { Seen::of(&body) } else { seen }, &level));
            forced = forced.or(self.forced);
        }
        self.forced = forced;
        // No press is lost, and no release that a fresh press needs.
        let flips =
            |button: Input| inputs.iter().any(|input| input.has(button) != self.tempo.held.has(button));
        let merge = |input: Input, button| input.with(button, self.tempo.held.has(button) != flips(button));
        [Input::JUMP, Input::DASH].into_iter().fold(inputs[(inputs.len() - 1) / 2], merge)
    }

    #[inline]
    fn tick(&mut self, graph: &PilotGraph, planner: &mut Planner, seen: Seen, level: &LevelState) -> Input {
        self.age = self.age.wrapping_add(1);
        let input = match &graph.terrain.airspace {
            _ if !seen.is_alive() => {
                self.be_displaced(graph);
                self.senses.lose_sight();
                self.state = FollowerState::Dead;
                Input::NONE
            }
            Some(airspace) => self.fly(graph, airspace, planner, seen, level),
            None => self.choose(graph, planner, seen, level),
        };
        self.remember(input);
        input
    }

    #[inline]
    fn remember(&mut self, input: Input) {
        self.pressed.copy_within(..MOST_LATE - 1, 1);
        self.pressed[0] = input;
        self.faces = input.side().or(self.faces);
    }

    fn fly(
        &mut self,
        graph: &PilotGraph,
        airspace: &Airspace,
        planner: &mut Planner,
        seen: Seen,
        level: &LevelState,
    ) -> Input {
        let mut body =
            FlyingBody { feet: seen.position, velocity: seen.velocity, faces: self.faces, late: 0 };
        for &input in self.pressed[..usize::from(graph.profile().late_ticks)].iter().rev() {
            body = body.after(input, graph.world(), airspace);
        }
        let steered =
            self.flyer.fly((graph, airspace), planner, level, (&mut self.journey, self.state), body);
        self.state = steered.state;
        self.trouble = Some(Trouble::Blocked(seen.position));
        self.forced = steered.forced;
        steered.input
    }

    fn choose(&mut self, graph: &PilotGraph, planner: &mut Planner, seen: Seen, level: &LevelState) -> Input {
        if !self.journey.is_on(graph, level) {
            self.adapt_to(graph, level);
        }
        if let Phase::TakingEdge(attempt) = &mut self.phase
            && self.senses.flies_on(graph, seen)
            && attempt.hold_steady()
        {
            self.senses.note(seen);
            self.journey.watch_goal(graph, level, seen.position);
            return self.pressed[0];
        }
        let pressed = self.pressed;
        let (seen, before) = self.senses.mend(graph, level, seen, pressed[0]);
        let observed = Observation::new(graph, level, seen, before, &pressed);
        if observed.has_teleported(graph) && !matches!(self.phase, Phase::Riding(_)) {
            self.be_displaced(graph);
        }
        self.journey.watch_goal(graph, level, observed.feet);

        let input =
            self.carry_on(graph, planner, &observed).unwrap_or_else(|| match self.locate(graph, &observed) {
                Some(node) => self.walk(graph, planner, &observed, node),
                // A lift has begun to move.
                None if matches!(self.phase, Phase::Riding(_)) => Input::NONE,
                None => self.drift(graph, planner, &observed),
            });
        if matches!(self.state, FollowerState::OnEdge(_) | FollowerState::Recovering) {
            self.dazed_until = self.age.saturating_add(graph.cache.handling.ticks(DAZE) as u32);
        }
        self.judge_landing(graph);
        self.watch_progress(graph, &observed);
        input
    }

    fn be_stuck(&mut self, trouble: Trouble) {
        (self.state, self.trouble) = (FollowerState::Stuck, Some(trouble));
    }

    /// Begins on something new.
    fn pursue(&mut self, objective: Objective) {
        (self.objective, self.watchdog) = (Some(objective), Watchdog::default());
    }

    /// The node that the body is on. One that was on it stays so through a hover or a bounce.
    #[inline]
    fn locate<'a>(&self, graph: &'a PilotGraph, observed: &Observation) -> Option<&'a Node> {
        let (terrain, handling) = (&graph.terrain, &graph.cache.handling);
        let was_on = self.phase.walk().map(|walk| walk.node());
        if let Some(node) = was_on.map(|id| terrain.node(id))
            && node.distance_from(observed.on(graph, node).feet) <= handling.hover
            && terrain.is_there(node, observed.level)
        {
            return Some(node);
        }
        let node = terrain.node_near_now(observed.feet, handling.reach, observed.level)?;
        let is_held = observed.stands
            || was_on == Some(node.id())
            || (observed.stance == Stance::Ladder
                && node.distance_from(observed.on(graph, node).feet) <= handling.hover);
        is_held.then_some(node)
    }
}

//! One way of getting from where a body is into one edge, played a tick at a time.

use serde::{Deserialize, Serialize};

use super::dodge::{Hop, Trail};
use super::line_up;
use super::script::Script;
use crate::nav::graph::{Edge, EdgeId, EdgeKind, Graph, Node, NodeId, Place, Terrain, Timing, overtime};
use crate::nav::route::{Itinerary, arrival_radius};
use crate::sim::{Body, Input, LevelState, Pace, Time, common_period};

/// The longest wait for several edges' windows to fall right together, in seconds.
const LONGEST_WAIT: u64 = 300;
/// How long lining up may take once nothing is left to wait for, in seconds.
const LINE_UP: u64 = 8;
/// A take-off beside the proven one may work this many ticks outside the edge's windows.
const PHASE_SLACK: u64 = 4;
/// After a landing that led nowhere, the next take-off is this many ticks later at least.
pub(super) const RETRY: u64 = 4;
/// The same in a search for a way round, which has many more edges to try.
const DETOUR_RETRY: u64 = 16;
/// How many failures in an edge's window are answered with a shuffle, and about what working one out takes, in ticks.
const SHUFFLES: u8 = 2;
const SHUFFLE_TICKS: usize = 200;

pub(super) type Moment = (Body, LevelState);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Trial {
    pub start: Moment,
    pub rest: Rest,
    task: Task,
    /// The buttons since the start, and where they have led.
    script: Script,
    now: Moment,
    is_crushed: bool,
}

/// What has to be done after an edge.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Rest {
    /// These edges, and the walk to this place.
    Route(Itinerary, Place),
    /// Any way that passes none of the nodes of these places, to the safe node of that one or with none to any.
    Escape(Vec<Place>, Option<Place>),
    /// Nothing, wherever it lands.
    Nothing,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Manner {
    /// It goes straight on through a walk edge with no run-up, slowly enough to stop at a goal just past it.
    Stroll,
    /// It walks to the edge, waits, and takes it at one time after another.
    Take,
    /// It walks to a link.
    Board,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
enum Task {
    Edge(Manner, EdgeId, Option<Box<Wait>>),
    Walk(Place),
    Over,
}

/// How far a body has got with waiting for an edge.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Wait {
    /// The last clock to wait until, and the first for a take-off.
    deadline: u64,
    earliest: u64,
    shuffles: u8,
    /// The ways to shuffle that are still to be tried from here, the next one last.
    untried: Vec<Script>,
    trail: Trail,
    /// The search for a way over what would hit it.
    hop: Option<Hop>,
}

pub(super) enum Progress {
    Going,
    /// The body has come to where it waits for this edge, and is hit there at this clock. It goes on to try hops.
    Hit(EdgeId, u64),
    Failed,
    /// `key` is equal for landings that come to the same.
    Landed {
        script: Script,
        landing: Box<Moment>,
        node: NodeId,
        key: Option<(EdgeId, u64, bool)>,
    },
}

impl Rest {
    /// For how many ticks from `take_off` a body puts off `edge`, so that the lift that it starts suits the next edge.
    fn ticks_out_of_step(&self, graph: &Graph, edge: &Edge, take_off: Time) -> u64 {
        let Self::Route(route, _) = self else { return 0 };
        let next = route.first().and_then(|(id, _)| graph.edge(id));
        next.map_or(0, |next| edge.ticks_out_of_step(next, &graph.terrain, take_off))
    }
}

impl Trial {
    pub fn new(start: Moment, manner: Manner, edge: EdgeId, rest: Rest) -> Self {
        Self {
            task: Task::Edge(manner, edge, None),
            script: Script::default(),
            now: start.clone(),
            is_crushed: false,
            start,
            rest,
        }
    }

    /// A walk that comes to rest at `end`, which counts as its landing.
    pub fn walk(start: Moment, end: Place, rest: Rest) -> Self {
        Self {
            task: Task::Walk(end),
            script: Script::default(),
            now: start.clone(),
            is_crushed: false,
            start,
            rest,
        }
    }

    /// Finds its places on a graph whose nodes have other numbers; none if one of them is gone.
    pub fn move_to(&mut self, terrain: &Terrain) -> Option<()> {
        let mut places: Vec<&mut Place> = match &mut self.rest {
            Rest::Route(_, end) => vec![end],
            Rest::Escape(passed, goal) => passed.iter_mut().chain(goal).collect(),
            Rest::Nothing => Vec::new(),
        };
        if let Task::Walk(end) = &mut self.task {
            places.push(end);
        }
        places.into_iter().try_for_each(|place| terrain.place_again(*place).map(|found| *place = found))
    }

    /// Plays a tick, or one take-off to its end, and adds the ticks to `ticks`.
    pub fn step(&mut self, graph: &Graph, may_hurry: bool, ticks: &mut usize) -> Progress {
        let (terrain, mut task) = (&*graph.terrain, std::mem::replace(&mut self.task, Task::Over));
        let progress = match &mut task {
            Task::Over => None,
            Task::Walk(end) => self.walk_to(terrain, *end, None),
            Task::Edge(manner, id, wait) => graph.edge(*id).and_then(|edge| match manner {
                Manner::Stroll => self.stroll(graph, edge, ticks),
                Manner::Board => self.walk_to(terrain, edge.from, Some(edge)),
                Manner::Take => {
                    let wait = wait.get_or_insert_with(|| {
                        Box::new(Wait { deadline: self.deadline(graph, edge), ..Wait::default() })
                    });
                    self.take(graph, edge, (wait, may_hurry), ticks)
                }
            }),
        };
        if !matches!(progress, None | Some(Progress::Landed { key: None, .. })) {
            self.task = task;
        }
        progress.unwrap_or(Progress::Failed)
    }

    /// Plays a tick and adds it to the script. It returns none if that takes the body off `node`.
    fn play_on(&mut self, terrain: &Terrain, node: &Node, input: Input) -> Option<Progress> {
        let (body, state) = &mut self.now;
        self.is_crushed = terrain.world.play(body, input, state).crushed;
        self.script.inputs.push(input);
        (body.on_ground() && terrain.gap(node, body.position, state).is_some()).then_some(Progress::Going)
    }

    /// The end of a trial that has only one outcome.
    fn landed(&mut self, node: NodeId) -> Progress {
        Progress::Landed {
            script: std::mem::take(&mut self.script),
            landing: Box::new(self.now.clone()),
            node,
            key: None,
        }
    }

    /// Walks to `end`, and takes any `link` from there.
    fn walk_to(&mut self, terrain: &Terrain, end: Place, link: Option<&Edge>) -> Option<Progress> {
        let ((body, state), node) = (&self.now, terrain.node(end.node));
        let (pace, radius) = (terrain.pace_on(node, body, state.time()), arrival_radius(terrain.profile()));
        let held = line_up::steer_to(terrain.gait_on(node), node, pace, end.position, radius);
        if !(body.at_rest() && (held.is_none() || (pace.x - end.position.x).abs() <= radius)) {
            return self.play_on(terrain, node, Input::toward(held));
        }
        if let Some(link) = link {
            self.script.edge = Some((link.id, self.script.inputs.len()));
            self.script.inputs.extend(link.inputs.iter());
        }
        Some(self.landed(end.node))
    }

    fn stroll(&mut self, graph: &Graph, edge: &Edge, ticks: &mut usize) -> Option<Progress> {
        let terrain = &*graph.terrain;
        let is_steady =
            edge.kind == EdgeKind::Walk && edge.inputs.iter().all(|&input| input == edge.inputs[0]);
        let (way, aim) = (edge.inputs[0].side().filter(|_| is_steady)?, edge.take_off_window.aim);
        let [from, to] = [edge.from, edge.to].map(|end| terrain.node(end.node));
        let (gait, is_short_of) = (terrain.gait_on(from), |x: f64, mark: f64| (mark - x) * way.sign() > 0.0);
        let goal = match &self.rest {
            Rest::Route(route, end) if route.is_empty() => Some(end.position.x),
            _ => None,
        };
        let overshoots = |mut pace: Pace| {
            let Some(goal) = goal else { return false };
            while is_short_of(pace.x, aim) && pace.speed * way.sign() > 0.0 {
                pace = gait.next(pace, gait.brake(pace.speed));
            }
            let slide = terrain.gait_on(to).braking_point(Pace { x: edge.to.position.x, ..pace });
            pace.speed * way.sign() > 0.0 && is_short_of(goal, slide)
        };
        let (body, state) = &mut self.now;
        let pace = terrain.pace_on(from, body, state.time());
        let pushed = gait.next(pace, Some(way));
        if is_short_of(pushed.x, aim) {
            let held = if overshoots(pushed) { gait.brake(pace.speed) } else { Some(way) };
            return self.play_on(terrain, from, Input::toward(held));
        }
        if self.rest.ticks_out_of_step(graph, edge, state.time()) > 0 {
            return None;
        }
        self.script.edge = Some((edge.id, self.script.inputs.len()));
        for _ in 0..edge.inputs.len() + overtime(terrain) {
            let pace = terrain.pace_on(from, body, state.time());
            let coasts =
                pace.speed * way.sign() > gait.first_gain() && overshoots(gait.next(pace, Some(way)));
            let input = if coasts { Input::NONE } else { edge.inputs[0] };
            terrain.world.play(body, input, state);
            self.script.inputs.push(input);
            *ticks += 1;
            if !body.on_ground() || terrain.node_under(body, state) == Some(to.id()) {
                break;
            }
        }
        terrain.has_landed(body, to.id(), state).then(|| self.landed(to.id()))
    }

    /// Takes off from here if that is worth a try, and otherwise gets ready for a later time.
    fn take(
        &mut self,
        graph: &Graph,
        edge: &Edge,
        (wait, may_hurry): (&mut Wait, bool),
        ticks: &mut usize,
    ) -> Option<Progress> {
        let terrain = &*graph.terrain;
        let (node, take_off_window, run_up) =
            (terrain.node(edge.from.node), &edge.take_off_window, &edge.take_off_window.run_up);
        if let Some(hop) = &mut wait.hop {
            if let Some(landing) = hop.try_next(terrain, node, &mut self.script, ticks)? {
                (self.now, wait.hop) = (landing, None);
            }
            return Some(Progress::Going);
        }
        let ((body, state), gait) = (&self.now, terrain.gait_on(node));
        if state.clock > wait.deadline {
            return None;
        }
        // Where there is no time to spare, any part of the window will do.
        let (hurries, window) =
            (may_hurry && node.ground().layer.crumbles, line_up::comfortable(gait, take_off_window));
        let zone = if hurries { window } else { [take_off_window.aim; 2] }.map(|x| run_up.rest_for(x));
        let pace = terrain.pace_on(node, body, state.time());
        let held = line_up::steer(gait, node, pace, zone);
        let is_settled = held.is_none() && body.at_rest() && gait.belt == 0.0;
        let is_in_window = (take_off_window.ends[0]..=take_off_window.ends[1]).contains(&pace.x);
        let hold = line_up::ticks_to_window(gait, pace, take_off_window, window)
            .or(is_settled.then_some(run_up.hold as usize))
            .or((hurries && is_in_window).then_some(0));
        let mut idle = 0;
        if let Some(hold) = hold {
            let take_off = state.clock + hold as u64 + u64::from(run_up.coast);
            idle = wait.earliest.saturating_sub(take_off).max(ticks_shut(edge, state.time_at(take_off)));
            idle = idle.max(self.rest.ticks_out_of_step(graph, edge, state.time_at(take_off)));
            if idle == 0 {
                let may_shuffle = is_settled && is_well_open(edge, state.time_at(take_off));
                return Some(self.take_off(terrain, edge, (hold, take_off), (wait, may_shuffle), ticks));
            }
        }
        if node.ground().is_swept {
            wait.trail.note(&self.now, self.script.inputs.len());
        }
        let before = *body;
        if self.play_on(terrain, node, Input::toward(held)).is_none() {
            // No hop gets a body out from under what comes down on it.
            if self.is_crushed {
                return None;
            }
            wait.hop = Some(std::mem::take(&mut wait.trail).hop(terrain, node, self.now.1.clock)?);
            return Some(if is_settled { Progress::Hit(edge.id, self.now.1.clock) } else { Progress::Going });
        }
        if is_settled && self.now.0 == before && is_uneventful(terrain, node) {
            self.script.push(Input::NONE, idle.saturating_sub(1) as usize);
            self.now.1 = self.now.1.at(self.now.1.clock + idle.saturating_sub(1));
        }
        Some(Progress::Going)
    }

    /// Tries `edge` after `hold` ticks of run-up, which end at the clock `take_off`.
    fn take_off(
        &self,
        terrain: &Terrain,
        edge: &Edge,
        (hold, take_off): (usize, u64),
        (wait, may_shuffle): (&mut Wait, bool),
        ticks: &mut usize,
    ) -> Progress {
        let (start, shuffle) = ((self.now.0, &self.now.1), wait.untried.pop());
        let may_shuffle = may_shuffle && shuffle.is_none() && wait.shuffles < SHUFFLES;
        let hold = if shuffle.is_some() { edge.take_off_window.run_up.hold as usize } else { hold };
        let (before, mut attempt) = (shuffle.clone().unwrap_or_default(), shuffle.unwrap_or_default());
        let mut lands_in = |state: &LevelState, script: &mut Script| {
            let landing = line_up::commit(terrain, (start.0, state), edge, hold, script);
            *ticks += landing.as_ref().map_or_else(|&played| played, |_| script.inputs.len());
            landing.ok()
        };
        let landing = lands_in(start.1, &mut attempt).filter(|_| {
            let kept_going = edge.conditions.with_lifts_kept_going(start.1);
            kept_going.is_none_or(|state| lands_in(&state, &mut { before }).is_some())
        });
        let Some(landing) = landing else {
            if may_shuffle {
                (wait.shuffles, *ticks) = (wait.shuffles + 1, *ticks + SHUFFLE_TICKS);
                wait.untried = line_up::shuffles_to(terrain, start, edge).into_iter().rev().collect();
            }
            if wait.untried.is_empty() {
                // With no windows to go by, most tries fail.
                let is_sampled = edge.conditions.needs_trials(self.now.1.time());
                wait.earliest = take_off + if is_sampled { RETRY - 1 } else { 1 };
            }
            return Progress::Going;
        };
        wait.untried.clear();
        let retry = if matches!(self.rest, Rest::Escape(_, Some(_))) { DETOUR_RETRY } else { RETRY };
        wait.earliest = take_off + retry;
        let key = Some((edge.id, take_off / retry, matches!(self.rest, Rest::Escape(..))));
        Progress::Landed {
            script: self.script.clone().followed_by(attempt),
            landing: Box::new(landing),
            node: edge.to.node,
            key,
        }
    }

    /// The clock until which it is worth waiting for `edge`: then all that matters is as it was.
    fn deadline(&self, graph: &Graph, edge: &Edge) -> u64 {
        let (terrain, second, (body, state)) =
            (&*graph.terrain, u64::from(graph.world().tick_rate()), &self.start);
        let period = |edge: &Edge| u64::from(edge.conditions.patience().max(1));
        let (mut together, mut last) = (period(edge), edge);
        let route = if let Rest::Route(route, _) = &self.rest { Some(route) } else { None };
        let mut later = route.into_iter().flat_map(Itinerary::iter);
        while !terrain.node(last.to.node).is_safe() {
            together = common_period(
                together,
                terrain.world.parts.period(terrain.node(last.to.node).ground().layer),
            );
            let Some(next) = later.next().and_then(|(id, _)| graph.edge(id)) else {
                break;
            };
            (together, last) = (common_period(together, period(next)), next);
        }
        // What it stands on as it sets out will crumble, and has to be waited for too.
        let mut trodden = state.clone();
        terrain.world.tread(body.position, &mut trodden);
        let restored =
            trodden.crumbling.iter().filter_map(|crumbling| crumbling.back).fold(state.clock, u64::max);
        let (node, window) = (terrain.node(edge.from.node), &edge.take_off_window);
        let walk = terrain.walk_ticks(
            node.id(),
            terrain.pace_on(node, body, state.time()).x,
            window.run_up.rest_for(window.aim),
        );
        restored + 2 * walk as u64 + together.min(LONGEST_WAIT * second).max(period(edge)) + LINE_UP * second
    }
}

/// Whether nothing happens to a body at rest on `node`, or by it, so that a wait there need not be played.
pub(super) fn is_uneventful(terrain: &Terrain, node: &Node) -> bool {
    node.is_plain() && !terrain.world.reacts()
}

/// For how many ticks from `take_off` no take-off for `edge` is worth a try.
fn ticks_shut(edge: &Edge, take_off: Time) -> u64 {
    edge.windows(take_off).map_or(0, |timing| {
        let earlier = edge.clock(take_off) + u64::from(timing.period) * PHASE_SLACK - PHASE_SLACK;
        u64::from(timing.wait(earlier)).saturating_sub(2 * PHASE_SLACK)
    })
}

/// Whether the edge is open at `take_off` and has been for a while, so that a failure is not for want of time.
fn is_well_open(edge: &Edge, take_off: Time) -> bool {
    let has_time_left = |timing: &Timing| {
        u64::from(timing.time_left(edge.clock(take_off).saturating_sub(PHASE_SLACK))) > 2 * PHASE_SLACK
    };
    !edge.conditions.needs_trials(take_off) && edge.timing().is_none_or(has_time_left)
}

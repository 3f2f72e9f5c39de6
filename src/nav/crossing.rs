//! Taking an edge in a level that moves: when to go, and whether there is a way on from where it lands.
//!
//! All of it is played beforehand, from the body's actual state and time, and on past any ground that cannot be
//! waited on. So a follower leaves a safe place only with a proven way to the next.

use std::collections::BTreeSet;

use super::line_up::{self, ARRIVAL_RADIUS};
use super::script::Script;
use super::search::Surcharge;
use super::{Edge, EdgeId, EdgeKind, Graph, Node, NodeId, Place};
use crate::sim::{Body, Gait, Input, LevelState, Pace, Side, common_period};

/// The most ticks that are played for one answer.
const MOST_TICKS: usize = 400_000;
/// The longest wait for several edges' windows to fall right together, in seconds.
const LONGEST_WAIT: u64 = 300;
/// How long lining up may take once nothing is left to wait for, in seconds.
const LINE_UP: u64 = 8;
/// A take-off beside the proven one may work this many ticks outside the edge's windows.
const PHASE_SLACK: u64 = 4;
/// After a landing that led nowhere, the next take-off is this many ticks later at least.
const RETRY: u64 = 4;
/// The most edges that a way to safety may have.
const LONGEST_ESCAPE: usize = 6;
/// A walk is tried at any speed from this many strides before its start.
const NEAR_STRIDES: f64 = 4.0;
/// How many failures in an edge's window are answered with a shuffle.
const SHUFFLES: u8 = 2;

/// A search for buttons, through ground that cannot be waited on.
pub(super) struct Crossing<'a> {
    graph: &'a Graph,
    surcharges: &'a [Surcharge],
    ticks_left: usize,
    /// Each edge and take-off that has led nowhere, with whether that was in an escape.
    dead_ends: BTreeSet<(EdgeId, u64, bool)>,
    /// The fewest edges that were left of the route at a failure.
    least_left: usize,
}

/// What has to be done after an edge.
#[derive(Clone, Copy)]
enum Rest<'a> {
    /// These edges, last first, and the walk to this place.
    Route(&'a [(EdgeId, u32)], Place),
    /// Any way to a safe node that passes none of these.
    Escape(&'a [NodeId]),
}

impl<'a> Crossing<'a> {
    pub fn new(graph: &'a Graph, surcharges: &'a [Surcharge]) -> Self {
        Self { graph, surcharges, ticks_left: MOST_TICKS, dead_ends: BTreeSet::new(), least_left: usize::MAX }
    }

    /// The buttons of the next edge of `route`, or of another between the same nodes. The route has its last edge
    /// first, and ends at `end`. The error is the edge of it that could not be taken.
    pub fn follow(
        &mut self,
        body: Body,
        state: &LevelState,
        route: &[(EdgeId, u32)],
        end: Place,
    ) -> Result<Script, EdgeId> {
        self.next_of(body, state, route, end)
            .ok_or_else(|| route[self.least_left.clamp(1, route.len()) - 1].0)
    }

    /// The buttons of the first edge of a way from `node` to a safe one.
    pub fn escape(&mut self, body: Body, state: &LevelState, node: NodeId) -> Option<Script> {
        self.escape_past(body, state, node, &[])
    }

    fn next_of(
        &mut self,
        body: Body,
        state: &LevelState,
        route: &[(EdgeId, u32)],
        end: Place,
    ) -> Option<Script> {
        let (graph, (&(_, index), later)) = (self.graph, route.split_last()?);
        self.least_left = self.least_left.min(route.len());
        let planned = graph.edges().get(index as usize)?;
        if planned.kind == EdgeKind::Link {
            return self.take_link(body, state, planned);
        }
        let is_beside = |edge: &&Edge| edge.to.node == planned.to.node && edge.id != planned.id;
        let others = Vec::from_iter(self.usable(planned.from.node, state).filter(is_beside));
        [planned]
            .into_iter()
            .chain(others)
            .find_map(|edge| self.take(body, state, edge, Rest::Route(later, end)))
    }

    fn escape_past(
        &mut self,
        body: Body,
        state: &LevelState,
        node: NodeId,
        passed: &[NodeId],
    ) -> Option<Script> {
        let (terrain, passed) = (&*self.graph.terrain, [passed, &[node]].concat());
        let x = terrain.pace_on(terrain.node(node), &body, state.clock).x;
        let rank = |edge: &Edge| {
            let walk = terrain.walk_ticks(node, x, edge.from.position.x);
            let wait = edge.timing().map_or(0.0, |timing| timing.expected_wait(state.clock + walk as u64));
            (!terrain.node(edge.to.node).is_safe(), (walk + wait + edge.cost).to_bits())
        };
        let leads_on = |edge: &&Edge| !passed.contains(&edge.to.node) && passed.len() <= LONGEST_ESCAPE;
        let mut edges = Vec::from_iter(self.usable(node, state).filter(leads_on));
        edges.sort_by_key(|edge| rank(edge));
        edges.into_iter().find_map(|edge| self.take(body, state, edge, Rest::Escape(&passed)))
    }

    /// The edges from `node` that could be taken with the gates as they are.
    fn usable(&self, node: NodeId, state: &LevelState) -> impl Iterator<Item = &'a Edge> {
        let graph = self.graph;
        let is_usable = move |&(index, edge): &(usize, &Edge)| {
            edge.kind != EdgeKind::Link
                && graph.is_open(index, state)
                && edge.needs().are_met(state.open)
                && Surcharge::on(self.surcharges, edge.id).is_finite()
        };
        graph.leaving(node).filter(is_usable).map(|(_, edge)| edge)
    }

    /// Whether a body that has landed on `node` can go on to safety.
    fn can_go_on(&mut self, body: Body, state: &LevelState, node: &Node, rest: Rest) -> bool {
        match rest {
            _ if node.is_safe() => true,
            Rest::Escape(passed) => self.escape_past(body, state, node.id(), passed).is_some(),
            Rest::Route([], end) => self
                .walk(body, state, end)
                .is_some_and(|(body, state, _)| self.escape(body, &state, node.id()).is_some()),
            Rest::Route(route, end) => self.next_of(body, state, route, end).is_some(),
        }
    }

    /// Where a walk to `end` leaves a body and the level, and its buttons, unless the ground gives way first.
    fn walk(&mut self, mut body: Body, state: &LevelState, end: Place) -> Option<(Body, LevelState, Script)> {
        let (terrain, mut state, mut script) = (&*self.graph.terrain, state.clone(), Script::default());
        let (node, radius) = (terrain.node(end.node), ARRIVAL_RADIUS * terrain.profile().fineness());
        loop {
            let pace = terrain.pace_on(node, &body, state.clock);
            let held = line_up::steer_to(terrain.gait_on(node), node, pace, end.position, radius);
            if body.at_rest() && (held.is_none() || (pace.x - end.position.x).abs() <= radius) {
                return Some((body, state, script));
            }
            self.play_on(node, &mut body, &mut state, Input::toward(held), &mut script)?;
        }
    }

    /// A link leads to a safe node, so it is enough to get to it.
    fn take_link(&mut self, body: Body, state: &LevelState, link: &Edge) -> Option<Script> {
        let (.., mut script) = self.walk(body, state, link.from)?;
        script.edge = Some((link.id, script.inputs.len()));
        script.inputs.extend(link.inputs.iter());
        Some(script)
    }

    /// Plays a tick and adds it to `script`. None if that takes the body off `node`, or no more may be played.
    fn play_on(
        &mut self,
        node: &Node,
        body: &mut Body,
        state: &mut LevelState,
        input: Input,
        script: &mut Script,
    ) -> Option<()> {
        self.ticks_left = self.ticks_left.checked_sub(1)?;
        self.graph.world().play(body, input, state);
        script.inputs.push(input);
        (body.on_ground() && self.graph.terrain.gap(node, body.position, state).is_some()).then_some(())
    }

    /// The buttons that walk to `edge`, wait, and take it at the first time from which `rest` can be done.
    fn take(&mut self, mut body: Body, state: &LevelState, edge: &Edge, rest: Rest) -> Option<Script> {
        let (terrain, launch, run_up) = (&*self.graph.terrain, &edge.launch, &edge.launch.run_up);
        let node = terrain.node(edge.from.node);
        let gait = terrain.gait_on(node);
        let (window, start) = (line_up::comfortable(gait, launch), run_up.rest_for(launch.aim));
        let walk = terrain.walk_ticks(node.id(), terrain.pace_on(node, &body, state.clock).x, start);
        let deadline = state.clock + 2 * walk as u64 + self.patience(edge, state, rest);

        let (mut state, mut script, mut attempt) = (state.clone(), Script::default(), Script::default());
        let (mut earliest, mut shuffles) = (0, 0);
        while state.clock <= deadline {
            let pace = terrain.pace_on(node, &body, state.clock);
            let held = line_up::steer(gait, node, pace, [start; 2]);
            let is_settled = held.is_none() && body.at_rest() && gait.belt == 0.0;
            let hold = line_up::ticks_to_window(gait, pace, launch, window)
                .or(is_settled.then_some(run_up.hold as usize))
                .or(can_walk_on(gait, pace, edge).then_some(0));
            let take_off = hold.map(|hold| (hold, state.clock + hold as u64 + u64::from(run_up.coast)));
            if let Some((hold, take_off)) =
                take_off.filter(|&(_, clock)| clock >= earliest && may_be_open(edge, clock))
            {
                earliest = take_off + 1;
                attempt.clear();
                self.ticks_left = self.ticks_left.saturating_sub(hold + edge.inputs.len());
                let mut landing = line_up::commit(terrain, (body, &state), edge, hold, &mut attempt);
                if landing.is_none() && is_settled && shuffles < SHUFFLES && is_well_open(edge, take_off) {
                    shuffles += 1;
                    landing = line_up::shuffle_and_commit(terrain, (body, &state), edge, &mut attempt);
                }
                if let Some((body, state)) = landing {
                    let key = (edge.id, take_off / RETRY, matches!(rest, Rest::Escape(_)));
                    if !self.dead_ends.contains(&key)
                        && self.can_go_on(body, &state, terrain.node(edge.to.node), rest)
                    {
                        script.edge = attempt.edge.map(|(id, first)| (id, script.inputs.len() + first));
                        script.inputs.append(&mut attempt.inputs);
                        return Some(script);
                    }
                    self.dead_ends.insert(key);
                    earliest = take_off + RETRY;
                }
            }
            self.play_on(node, &mut body, &mut state, Input::toward(held), &mut script)?;
        }
        None
    }

    /// For how many ticks it is worth waiting at `edge`: until all that matters is as it was.
    fn patience(&self, edge: &Edge, state: &LevelState, rest: Rest) -> u64 {
        let (terrain, second) = (&*self.graph.terrain, u64::from(self.graph.world().tick_rate()));
        let period = |edge: &Edge| edge.timing().map_or(1, |timing| u64::from(timing.period));
        let mut together = period(edge);
        let mut last = edge;
        let mut later = if let Rest::Route(route, _) = rest { route } else { &[] }.iter().rev();
        while !terrain.node(last.to.node).is_safe() {
            together = common_period(
                together,
                terrain.world.parts.period(terrain.node(last.to.node).ground().layer),
            );
            let Some(next) = later.next().and_then(|&(_, index)| self.graph.edges().get(index as usize))
            else {
                break;
            };
            together = common_period(together, period(next));
            last = next;
        }
        let restored = state.trodden.iter().filter_map(|trodden| trodden.back).max().unwrap_or(0);
        together.min(LONGEST_WAIT * second).max(period(edge))
            + restored.saturating_sub(state.clock)
            + LINE_UP * second
    }
}

/// Whether `edge` is a walk that starts about where the body is, which may work with no run-up.
fn can_walk_on(gait: &Gait, pace: Pace, edge: &Edge) -> bool {
    let way = edge.inputs[0].side().map_or(0.0, Side::sign);
    edge.kind == EdgeKind::Walk
        && pace.speed * way >= 0.0
        && (edge.launch.aim - pace.x).abs() <= edge.launch.run_up.end.x.min(NEAR_STRIDES * gait.stride())
}

fn may_be_open(edge: &Edge, take_off: u64) -> bool {
    edge.timing().filter(|timing| !timing.is_sample).is_none_or(|timing| {
        u64::from(timing.wait(take_off + u64::from(timing.period) * PHASE_SLACK - PHASE_SLACK))
            <= 2 * PHASE_SLACK
    })
}

/// Whether the edge is open at `take_off` and has been for a while, so that a failure is not for want of time.
fn is_well_open(edge: &Edge, take_off: u64) -> bool {
    edge.timing().is_none_or(|timing| {
        u64::from(timing.time_left(take_off.saturating_sub(PHASE_SLACK))) > 2 * PHASE_SLACK
    })
}

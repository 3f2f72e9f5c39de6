//! Looks for a way over ground that hazards sweep, on which a body has to stop for them: through a wave of flames, or under
//! a row of crushers.
//!
//! It is a search through time, from every phase at once. Two bodies hold the same buttons, one early and ahead, the other
//! late and behind. What both live through has a window, of phases and of take-offs.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::FoundEdge;
use super::complexity::Complexity;
use super::footing::foot_room;
use super::proof::{prove, shortest_window};
use super::select::PROOF_TICKS;
use super::setup::Setup;
use super::take_offs::margin;
use crate::author::anchor::{self, drawn};
use crate::formats::Recording;
use crate::nav::{NodeId, Origin, Place};
use crate::sim::{Body, Bounds, GateSet, Input, LevelState, Side, Vec2, common_period};

/// Buttons are held for this many seconds at a time, and in the air for at most so many more.
const HOLD: f64 = 0.08;
const LONGEST_FLIGHT: f64 = 2.0;
/// The window of phases that is looked for first, in seconds. Failing that, the shortest will do.
const EASY_WINDOW: f64 = 0.35;
/// The parts that it goes by are within this many seconds' run.
const LONGEST_RUN: f64 = 8.0;
/// It starts from at most so many clocks, over at most so many laps of the slowest part.
const MOST_STARTS: u64 = 96;
const LAPS: u64 = 4;
/// It gives up after keeping this many steps, or failing this many proofs.
const MOST_STEPS: usize = 12_000;
const FAILURES: usize = 8;
/// What a change of buttons counts for, in holds.
const CHANGE_COST: u64 = 2;

#[derive(Debug)]
pub(super) struct PauseSearch {
    /// The bounds around every place that the feet were.
    pub seen: Bounds,
    start: Place,
    side: Side,
    open: GateSet,
    /// How far each of the two bodies is from `start`, in px.
    spread: f64,
    /// After how many ticks the parts ahead are as they were, and the clocks to start from.
    period: u64,
    starts: Vec<u64>,
    /// The ticks between the two bodies: now, and in the further searches, the next one last.
    spare: u64,
    spares: Vec<u64>,
    steps: Vec<Step>,
    /// The steps to go on from, each with its cost less its progress.
    frontier: BinaryHeap<Reverse<(i64, usize)>>,
    /// It is only looked up, so its order decides nothing.
    visited: FxHashSet<[i64; 4]>,
    failures: usize,
}

/// One set of buttons, and the bodies after it.
#[derive(Clone, Debug)]
struct Step {
    /// It is none for the start.
    parent: Option<usize>,
    input: Input,
    ticks: u64,
    bodies: [(Body, LevelState); 2],
    /// The ticks since the start, with what the changes of buttons count for.
    cost: u64,
}

impl PauseSearch {
    /// A search from `home` toward `side`; none if nothing there is timed, or one of `known` gets across already.
    pub fn new(setup: &Setup, home: NodeId, side: Side, known: &[FoundEdge]) -> Option<Self> {
        let (terrain, node) = (&*setup.terrain, setup.terrain.node(home));
        let (parts, profile, gait) = (&terrain.world.parts, terrain.profile(), terrain.gait_on(node));
        let spread = margin(terrain, node)
            + if profile.has_margin() { foot_room(terrain) + gait.stride() } else { 0.0 };
        let start = node.take_off(node.confine(node.limit(side) - side.sign() * 2.0 * spread));
        let gets_across = |FoundEdge { edge, .. }: &FoundEdge| {
            let (by, to) = (edge.to.position - start.position, terrain.node(edge.to.node));
            to.is_safe() && by.x * side.sign() > 0.0 && by.y.abs() <= profile.step_height
        };
        let run = Vec2::new(side.sign() * setup.seconds(LONGEST_RUN) * gait.stride(), 0.0);
        let ahead = Bounds::between(start.position, start.position + run).grown(0.0, profile.height);
        let near =
            parts.iter().filter(|rules| parts.swept(rules.layer.motion, rules.bounds).overlaps(&ahead));
        let open = node.ground().gates_with_rider(terrain.world.start().open);
        let periods = Vec::from_iter(
            near.filter(|rules| rules.drive().runs(&open)).map(|rules| parts.period(rules.layer)),
        );
        let (period, lap) = (periods.iter().copied().fold(1, common_period), periods.into_iter().max()?);
        if period == 1 || !node.is_safe() || node.motion().is_some() || known.iter().any(gets_across) {
            return None;
        }
        let (span, least) = (period.min(LAPS * lap), u64::from(shortest_window(setup)));
        Some(Self {
            seen: ahead,
            start,
            side,
            open,
            spread,
            period,
            starts: (0..span).step_by(span.div_ceil(MOST_STARTS).max(hold(setup)) as usize).collect(),
            spare: 0,
            spares: vec![least + 1, (setup.seconds(EASY_WINDOW) as u64).max(2 * least)],
            steps: Vec::new(),
            frontier: BinaryHeap::new(),
            visited: FxHashSet::default(),
            failures: 0,
        })
    }

    /// Plays about `ticks` ticks, and returns how many. Once the search is over, it returns what that came to as well. It
    /// looks for no node that one of `known` leads to.
    pub fn advance(
        &mut self,
        setup: &Setup,
        ticks: usize,
        known: &[FoundEdge],
    ) -> (usize, Option<Option<FoundEdge>>) {
        let mut played = 0;
        while played < ticks {
            let has_hope = self.steps.len() < MOST_STEPS && self.failures < FAILURES;
            let Some(Reverse((_, index))) = self.frontier.pop().filter(|_| has_hope) else {
                let Some(spare) = self.spares.pop() else { return (played, Some(None)) };
                self.begin(setup, spare);
                continue;
            };
            match self.arrival(setup, index) {
                None => played += self.go_on(setup, index),
                Some(node) if known.iter().any(|find| find.edge.to.node == node) => {}
                Some(node) => {
                    played += PROOF_TICKS;
                    if let Some(find) = self.proof(setup, index, node) {
                        return (played, Some(Some(find)));
                    }
                    self.failures += 1;
                }
            }
        }
        (played, None)
    }

    fn begin(&mut self, setup: &Setup, spare: u64) {
        let (terrain, node) = (&*setup.terrain, setup.terrain.node(self.start.node));
        let body = |ahead: f64, clock: u64| {
            let (x, state) =
                (self.start.position.x + self.side.sign() * ahead, LevelState::new(clock, self.open));
            (terrain.body_at(node.place_at(node.confine(x)), 0.0, &state), state)
        };
        let start = |&clock: &u64| Step {
            parent: None,
            input: Input::NONE,
            ticks: 0,
            bodies: [body(self.spread, clock), body(-self.spread, clock + spare)],
            cost: 0,
        };
        self.steps = self.starts.iter().map(start).collect();
        self.frontier = (0..self.steps.len()).map(|index| Reverse((0, index))).collect();
        (self.spare, self.failures) = (spare, 0);
        self.visited.clear();
    }

    /// The other safe node that both bodies have come to, if any.
    fn arrival(&self, setup: &Setup, index: usize) -> Option<NodeId> {
        let (terrain, bodies) = (&*setup.terrain, &self.steps[index].bodies);
        let node = terrain.node_under(&bodies[0].0, &bodies[0].1).filter(|&node| node != self.start.node)?;
        let have_landed = bodies.iter().all(|(body, state)| terrain.has_landed(body, node, state));
        (have_landed && terrain.node(node).is_safe()).then_some(node)
    }

    /// Adds the steps that may follow the one at `index`, and returns the ticks that this took.
    fn go_on(&mut self, setup: &Setup, index: usize) -> usize {
        let (terrain, from) = (&*setup.terrain, self.steps[index].clone());
        let [onward, back] = [self.side, self.side.opposite()].map(|side| Input::toward(Some(side)));
        // Waiting at home is the same as starting later.
        let is_home = terrain.node_under(&from.bodies[0].0, &from.bodies[0].1) == Some(self.start.node);
        let may_press = |input: &Input| {
            (!is_home || input.side() == Some(self.side))
                && !(input.has(Input::JUMP) && from.input.has(Input::JUMP))
        };
        let (mut played, stride) = (0, terrain.gait().stride());
        for input in [onward, Input::NONE, back, onward | Input::JUMP].into_iter().filter(may_press) {
            let (mut bodies, ticks) = (from.bodies.clone(), &mut 0);
            let lives = hold_buttons(setup, &mut bodies, input, ticks);
            played += 2 * *ticks as usize;
            let (Body { position, velocity, .. }, clock) = (bodies[0].0, bodies[0].1.clock);
            self.seen = self.seen.including(position);
            let coarse = [
                position.x / (stride * hold(setup) as f64 / 2.0),
                position.y / terrain.profile().height,
                2.0 * velocity.x / terrain.gait().top_speed,
                (clock % self.period / hold(setup)) as f64,
            ];
            if lives && self.visited.insert(coarse.map(|value| value.round() as i64)) {
                let cost = from.cost + *ticks + u64::from(input != from.input) * CHANGE_COST * hold(setup);
                let progress = (position.x - self.start.position.x) * self.side.sign() / stride;
                self.frontier.push(Reverse((cost as i64 - progress as i64, self.steps.len())));
                self.steps.push(Step { parent: Some(index), input, ticks: *ticks, bodies, cost });
            }
        }
        played
    }

    /// The edge that the steps up to the one at `index` make, if it is sound. It ends on `node`.
    fn proof(&self, setup: &Setup, index: usize, node: NodeId) -> Option<FoundEdge> {
        let (terrain, last) = (&*setup.terrain, &self.steps[index]);
        let backward = std::iter::successors(Some(last), |step| Some(&self.steps[step.parent?]));
        let mut inputs = Vec::from_iter(backward.flat_map(|step| (0..step.ticks).map(|_| step.input)));
        inputs.reverse();
        let (body, state) = &last.bodies[0];
        let (clock, ends) = (state.clock - inputs.len() as u64 + self.spare / 2, [self.start.node, node]);
        let draft = Recording {
            origin: Origin::Baked,
            when: anchor::when(terrain, ends, clock, self.open),
            ..Recording::draft(&terrain.profile().name, self.start.position, 0.0, inputs.into())
        };
        let end = drawn(terrain, node, body.position, state.time()).position;
        prove(
            setup,
            draft.ending(end, terrain.node(node).bounds()),
            ends,
            setup.price_of(Complexity::Combined),
        )
    }
}

fn hold(setup: &Setup) -> u64 {
    setup.seconds(HOLD).round().max(1.0) as u64
}

/// Has `bodies` hold `input` for a while, and on until both are on the ground. It counts the `ticks`, and returns whether
/// they got there.
fn hold_buttons(setup: &Setup, bodies: &mut [(Body, LevelState); 2], input: Input, ticks: &mut u64) -> bool {
    let world = &setup.terrain.world;
    while *ticks < hold(setup) || bodies.iter().any(|(body, _)| !body.on_ground()) {
        *ticks += 1;
        for (body, state) in bodies.iter_mut() {
            let before = body.position;
            world.play(body, input, state);
            if body.is_dead() || world.trespasses(before, body.position) {
                return false;
            }
        }
        if *ticks as f64 > setup.seconds(LONGEST_FLIGHT) {
            return false;
        }
    }
    true
}

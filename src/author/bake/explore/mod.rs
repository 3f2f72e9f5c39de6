//! A search over buttons from one node.
//!
//! A branch holds one set of buttons until it lands, and every few ticks forks into others. Branches
//! are taken in order of how many changes of buttons led to them, so simple motions come first. Two
//! things keep the search small. It forks only from a coarse state that it has not forked from before.
//! And it goes a storey at a time, giving up a branch that a node on the way can make as well.

mod across;
mod clinging;
mod playing;
mod purpose;

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::FoundEdge;
use super::branch::{BoxTouch, Branch, Cursor};
use super::complexity::{Complexity, Tally};
use super::covered::is_covered;
use super::setup::Setup;
use super::situations::{Clocks, Situations};
use super::take_offs::{
    TakeOff, close_take_offs, take_offs, take_offs_across, take_offs_to_spare, take_offs_to_touch,
    take_offs_to_wind,
};
use super::visits::Visits;
use crate::nav::{Node, NodeId, Place, Replay};
use crate::sim::{Body, Bounds, GateSet, Input, LevelState, Runs, Stance, Vec2};
use purpose::{BRIEF, CLOSE, Grain, Purpose, QUICK};

/// A storey is this many jumps high.
const STOREY: f64 = 1.5;

/// A simple move may pass nodes that cover it, since that saves stopping on each. These are the most changes
/// of buttons that it may have, and the storey at which it is given up too: falling, and on a ladder.
const PASSING_FALL: (u16, u32) = (1, 3);
const PASSING_CLIMB: (u16, u32) = (0, 2);

/// A search for a box ends once this many moves have entered it once, and come back.
const ENOUGH_RETURNS: usize = 48;

/// A search from one node ends after this many branches or ticks, whatever is left.
const MAX_BRANCHES: usize = 1_000_000;
const MAX_TICKS: usize = 30_000_000;

/// A search from one node, and what it has found so far.
#[derive(Debug)]
pub(super) struct Exploration {
    pub take_offs: Vec<TakeOff>,
    pub landings: Vec<Landing>,
    /// The bounds around every place that the feet were.
    pub seen: Bounds,
    /// The bounds of the nodes that it has landed on.
    pub landed_on: Bounds,
    /// For each side, whether a simple move has stood on ground that is no node, in the way of something that changes.
    pub has_met_swept_ground: [bool; 2],
    /// What has been kept of the landings in earlier situations.
    pub known: Vec<FoundEdge>,
    /// For each take-off, whether a simple move from it has come near anything that changes.
    has_met_change: Vec<bool>,
    /// The take-offs of earlier situations from which none has. They can find nothing new.
    spent: Vec<TakeOff>,
    /// It takes off from these columns alone.
    columns: RangeInclusive<f64>,
    home: NodeId,
    purpose: Purpose,
    /// It is none when there is no other to search in.
    situations: Option<Situations>,
    /// The level at the take-off, and then as branches have set it crumbling.
    states: Vec<LevelState>,
    /// How far the node is from where it is drawn, at the take-off.
    shift: Vec2,
    /// The only nodes that it is after, unless it is a quick search.
    targets: Vec<NodeId>,
    /// The nodes of `landings`, once each.
    reached: Vec<NodeId>,
    branches: Vec<Branch>,
    /// The branches that have yet to be followed in this storey: first the ones that have not turned round.
    waiting: [VecDeque<u32>; 2],
    /// The branches that have left the storey.
    beyond: Vec<u32>,
    storey: u32,
    /// The height of a storey, in px.
    storey_height: f64,
    visits: Visits,
    /// Whether a climb has ended anywhere but on a floor.
    has_met_dead_end: bool,
    grain: Grain,
    /// The number of ticks between forks.
    interval: u32,
    forking_ticks: u32,
    /// The ticks that it has played in this situation, and in the earlier ones.
    ticks: usize,
    ticks_before: usize,
    /// How many moves have landed on its own node.
    returns: usize,
}

/// An arrival on a node, slow enough to stop there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub end: Cursor,
    pub to: Place,
    /// The column where it can come to rest.
    pub rest: f64,
    /// How far it has come down from the top of its move, in px.
    pub drop: f64,
    pub take_off: usize,
    pub changes: u16,
    pub tally: Tally,
    pub touch: BoxTouch,
}

impl Exploration {
    /// With `targets` it is a close search for them, and with none a quick one for anything.
    pub fn new(setup: &Setup, node: &Node, targets: &[NodeId]) -> Self {
        Self::begin(setup, node, targets, if targets.is_empty() { Purpose::Quick } else { Purpose::Close })
    }

    /// The same search from `columns` alone. It must not have begun.
    pub fn within(mut self, columns: RangeInclusive<f64>) -> Self {
        let take_offs = &self.take_offs;
        self.waiting[0].retain(|&trunk| columns.contains(&take_offs[trunk as usize].position.x));
        Self { columns, ..self }
    }

    /// A search for `targets` that does not stop on ground that crumbles or blinks.
    pub fn across(setup: &Setup, node: &Node, targets: &[NodeId]) -> Self {
        Self::begin(setup, node, targets, Purpose::Across)
    }

    /// A search for moves that touch `mark`. They go on over ground that cannot be waited on.
    pub fn touching(setup: &Setup, node: &Node, mark: Bounds) -> Self {
        Self::begin(setup, node, &[], Purpose::Touch(mark))
    }

    /// A search for `targets` by moves that touch no switch of `gates`.
    pub fn sparing(setup: &Setup, node: &Node, targets: &[NodeId], gates: GateSet) -> Self {
        Self::begin(setup, node, targets, Purpose::Spare(gates))
    }

    /// A quick search that also makes the jumps which can only come back.
    #[cfg(feature = "tools")]
    pub fn with_hopeless_jumps(setup: &Setup, node: &Node) -> Self {
        Self::begin(setup, node, &[], Purpose::Attempts)
    }

    fn begin(setup: &Setup, node: &Node, targets: &[NodeId], purpose: Purpose) -> Self {
        let clocks = match purpose {
            Purpose::Close => Clocks::First,
            Purpose::Across | Purpose::Winding => Clocks::Even,
            _ => Clocks::Distinct,
        };
        let (situations, state) = Situations::new(&setup.terrain, node, clocks);
        Self {
            situations: Some(situations),
            ..Self::in_state(setup, node, (targets, &[]), purpose, (state, true))
        }
    }

    /// Starts again at another clock, or with other gates open. It returns false if nothing is left that is worth a search.
    pub fn next_situation(&mut self, setup: &Setup) -> bool {
        let node = setup.terrain.node(self.home);
        let Some(mut situations) = self.situations.take() else { return false };
        let Some(state) = situations.next(&setup.terrain, node).filter(|_| !self.has_wound_enough()) else {
            return self.start_winding(setup);
        };
        let is_thorough = situations.is_at_first_clock(&state);
        let mut spent = std::mem::take(&mut self.spent);
        if !self.purpose.crosses() {
            let take_offs = self.take_offs.iter().zip(&self.has_met_change);
            spent.extend(take_offs.filter(|(_, has_met)| !**has_met).map(|(take_off, _)| *take_off));
        }
        let next = Self::in_state(setup, node, (&self.targets, &spent), self.purpose, (state, is_thorough));
        *self = Self {
            spent,
            situations: Some(situations),
            ticks_before: self.ticks_before + self.ticks,
            seen: self.seen,
            landed_on: self.landed_on,
            has_met_swept_ground: self.has_met_swept_ground,
            known: std::mem::take(&mut self.known),
            ..next.within(self.columns.clone())
        };
        true
    }

    /// The level at the take-off.
    pub fn state(&self) -> &LevelState {
        &self.states[0]
    }

    fn in_state(
        setup: &Setup,
        node: &Node,
        (targets, spent): (&[NodeId], &[TakeOff]),
        purpose: Purpose,
        (state, is_thorough): (LevelState, bool),
    ) -> Self {
        let terrain = &*setup.terrain;
        let quick = if is_thorough { QUICK } else { BRIEF };
        let (mut take_offs, grain) = match purpose {
            Purpose::Quick => (take_offs(terrain, node, &state, false), quick),
            #[cfg(feature = "tools")]
            Purpose::Attempts => (take_offs(terrain, node, &state, true), quick),
            Purpose::Close => (close_take_offs(terrain, node, &state, targets), CLOSE),
            Purpose::Across => (take_offs_across(terrain, node, &state), QUICK),
            Purpose::Winding => (take_offs_to_wind(terrain, node, &state), QUICK),
            Purpose::Touch(mark) => (take_offs_to_touch(terrain, node, &state, mark), QUICK),
            Purpose::Spare(gates) => (take_offs_to_spare(terrain, node, &state, gates), quick),
        };
        take_offs.retain(|take_off| !spent.contains(take_off));
        let (profile, stride) = (terrain.profile(), terrain.gait().stride());
        let jump_ticks = (profile.jump_distance() / stride).max(setup.seconds(0.25));
        let trunk = |(index, take_off): (u32, &TakeOff)| {
            // Jump stays held for height. Dash, and Down + Jump, are taps.
            let is_drop = take_off.input == Input::DOWN | Input::JUMP;
            let then = if is_drop { Input::NONE } else { take_off.input.with(Input::DASH, false) };
            let body = terrain.body_at(node.place_at(take_off.position.x), take_off.speed, &state);
            Branch {
                state: 0,
                last_spring: None,
                touch: BoxTouch::default(),
                parent: None,
                body,
                buttons: [take_off.input, then],
                take_off: index,
                changes: 0,
                air_ticks: 0,
                tally: Tally::default(),
                last_hold: None,
                peak: terrain.world.flip(body.position).y,
            }
        };
        let height = profile.jump_height().max(profile.height);
        let mut exploration = Self {
            branches: (0..).zip(&take_offs).map(trunk).collect(),
            waiting: [(0..take_offs.len() as u32).collect(), VecDeque::new()],
            has_met_change: vec![false; take_offs.len()],
            spent: Vec::new(),
            columns: f64::MIN..=f64::MAX,
            take_offs,
            landings: Vec::new(),
            seen: Bounds::EMPTY,
            landed_on: Bounds::EMPTY,
            has_met_swept_ground: [false; 2],
            home: node.id(),
            known: Vec::new(),
            purpose,
            situations: None,
            shift: terrain.shift(node, state.time()),
            states: vec![state],
            targets: targets.to_vec(),
            reached: Vec::new(),
            beyond: Vec::new(),
            storey: 1,
            has_met_dead_end: false,
            storey_height: STOREY * height,
            visits: Visits::new((1.5 * grain.cells / (jump_ticks * stride), grain.cells / height).into()),
            grain,
            interval: (jump_ticks / grain.forks).round().max(1.0) as u32,
            forking_ticks: (jump_ticks * (grain.forking_jumps + f64::from(profile.air_jumps))) as u32,
            ticks: 0,
            ticks_before: 0,
            returns: 0,
        };
        if purpose.crosses() {
            exploration.tread_run_ups(terrain);
        }
        exploration
    }

    /// Plays about `ticks` more ticks, and returns how many it played; fewer only if the search is over.
    /// `watch` is shown the body after each.
    pub fn advance(&mut self, setup: &Setup, ticks: usize, mut watch: impl FnMut(&Body, Cursor)) -> usize {
        let start = self.ticks;
        while self.ticks - start < ticks
            && self.ticks < MAX_TICKS
            && !self.has_wound_enough()
            && self.returns < ENOUGH_RETURNS
        {
            match self.waiting.iter_mut().find_map(VecDeque::pop_front) {
                Some(index) => self.follow(setup, index, &mut watch),
                None if self.beyond.is_empty() => break,
                None => self.next_storey(setup),
            }
        }
        self.ticks - start
    }

    /// The buttons from the take-off to `end`.
    pub fn inputs(&self, end: Cursor) -> Runs {
        let mut inputs = vec![Input::NONE; end.ticks as usize];
        let mut cursor = Some(end);
        while let Some(Cursor { branch, ticks }) = cursor {
            let branch = &self.branches[branch as usize];
            let first = branch.parent.map_or(0, |parent| parent.ticks) as usize;
            inputs[first..ticks as usize].fill(branch.buttons[1]);
            inputs[first] = branch.buttons[0];
            cursor = branch.parent;
        }
        inputs.into()
    }

    #[cfg(feature = "tools")]
    pub fn take_off_of(&self, cursor: Cursor) -> &TakeOff {
        &self.take_offs[self.branches[cursor.branch as usize].take_off as usize]
    }

    /// Takes out the landings on one node, in the order in which they were found; none when all are taken.
    pub fn take_landings(&mut self) -> Option<Vec<Landing>> {
        let node = self.landings.iter().map(|landing| landing.to.node).min()?;
        Some(self.landings.extract_if(.., |landing| landing.to.node == node).collect())
    }

    /// Whether the same buttons land on the same node for the weaker body and the stronger.
    pub fn suits_other_bodies(&self, setup: &Setup, landing: &Landing) -> bool {
        let take_off = &self.take_offs[landing.take_off];
        setup.others.iter().all(|(terrain, share)| {
            let (from, inputs) =
                (terrain.node(self.home).place_at(take_off.position.x), self.inputs(landing.end));
            let reach = landing.to.position.x - from.position.x;
            let replay = Replay::new(&inputs, from.node, landing.to.node, reach);
            replay
                .trial(terrain, terrain.body_at(from, take_off.speed * share, self.state()), self.state())
                .is_some()
        })
    }

    pub fn home(&self) -> NodeId {
        self.home
    }

    /// Whether it is after its targets alone.
    pub fn is_close(&self) -> bool {
        !self.targets.is_empty()
    }

    fn next_storey(&mut self, setup: &Setup) {
        let terrain = &*setup.terrain;
        let mut beyond = std::mem::take(&mut self.beyond);
        beyond.sort_by_key(|&index| self.branches[index as usize].changes);
        for index in beyond {
            let branch = &self.branches[index as usize];
            let take_off = self.take_offs[branch.take_off as usize].position + self.shift;
            let (feet, reach) = (branch.body.position, 4.0 * self.storey_height);
            // Whatever it could fall back onto from out there, a fall that stays nearer gets to as well.
            let outside = (setup.columns.start() - feet.x).max(feet.x - setup.columns.end());
            if outside > terrain.profile().jump_distance() / 4.0 {
                let depth = f64::MAX * terrain.world.down();
                self.seen =
                    self.seen.union(Bounds::between((f64::MIN, feet.y).into(), (f64::MAX, depth).into()));
                continue;
            }
            let (changes, storey) =
                if branch.body.stance == Stance::Ladder { PASSING_CLIMB } else { PASSING_FALL };
            let may_pass = branch.touch.ticks > 0 || (branch.changes <= changes && self.storey < storey);
            let covers = |&node: &NodeId| {
                terrain.node(node).is_plain()
                    && is_covered(setup, terrain.node(node), take_off, &branch.body, reach)
            };
            let is_too_far =
                self.purpose == Purpose::Close && self.storey >= 2 + u32::from(terrain.profile().air_jumps);
            if !is_too_far && (may_pass || !self.reached.iter().any(covers)) {
                self.enqueue(index);
            }
        }
        self.storey += 1;
    }

    /// Forks `from` at `at` into `buttons`, unless it holds those already or has changed enough.
    fn add_branch(&mut self, from: &Branch, at: Cursor, buttons: [Input; 2]) {
        if buttons != [from.buttons[1]; 2]
            && (self.purpose != Purpose::Across || across::keeps_going(from, buttons[1]))
            && from.changes < self.grain.changes
            && self.branches.len() < MAX_BRANCHES
        {
            self.branches.push(Branch { parent: Some(at), buttons, changes: from.changes + 1, ..*from });
            self.enqueue(self.branches.len() as u32 - 1);
        }
    }

    fn enqueue(&mut self, index: u32) {
        let branch = &self.branches[index as usize];
        let is_elaborate = branch.tally.complexity(branch.buttons[1]) >= Complexity::Turning;
        self.waiting[usize::from(is_elaborate)].push_back(index);
    }
}

//! A search over buttons from one node.
//!
//! A branch holds one set of buttons until it lands, and every few ticks forks into others. Branches
//! are taken in order of how many changes of buttons led to them, so simple motions come first. Two
//! things keep the search small. It forks only from a coarse state that it has not forked from before.
//! And it goes a storey at a time, giving up a branch that a node on the way can make as well.

use std::collections::VecDeque;

use super::Find;
use super::branch::{Branch, Cursor, can_dash, can_jump, has_moves};
use super::covered::is_covered;
use super::flourish::{Flourish, Tally};
use super::setup::Setup;
use super::situations::Situations;
use super::take_offs::{TakeOff, close_take_offs, take_offs};
use super::visits::{Novelty, Visits};
use crate::author::anchor::drawn;
use crate::author::launch::longest_run_up;
use crate::nav::{MAX_EDGE_TICKS, Node, NodeId, Place, Replay, Terrain};
use crate::sim::{Body, Bounds, Input, Jump, LevelState, Runs, Side, Stance, Vec2};

/// How finely a search looks.
#[derive(Clone, Copy, Debug)]
struct Grain {
    /// How many cells a full jump spans, up; it spans half as many again along.
    cells: f64,
    /// How many forks a full jump passes.
    forks: f64,
    /// A branch with fewer changes of buttons than this is followed to its end, wherever others have been.
    spared: u16,
    /// For how many full jumps' time in the air a branch still forks.
    forking_jumps: f64,
    /// Whether a branch that has turned round still forks in mid-air.
    forks_after_turning: bool,
    /// The most changes of buttons in a move.
    changes: u16,
}

const QUICK: Grain = Grain {
    cells: 4.0,
    forks: 13.0,
    spared: 1,
    forking_jumps: 4.0,
    forks_after_turning: false,
    changes: u16::MAX,
};
const CLOSE: Grain = Grain {
    cells: 8.0,
    forks: 20.0,
    spared: 2,
    forking_jumps: 3.0,
    forks_after_turning: true,
    changes: u16::MAX,
};
/// For each further clock. Choosing the moment leaves little need for an elaborate move.
const BRIEF: Grain = Grain { cells: 3.0, forks: 8.0, forking_jumps: 2.0, changes: 2, ..QUICK };

/// A storey is this many jumps high.
const STOREY: f64 = 1.5;

/// This many storeys down, so many branches are side by side that each forks a third as often.
const DEEP: f64 = 2.0;

/// A simple move may pass nodes that cover it, since that saves stopping on each. These are the most changes
/// of buttons that it may have, and the storey at which it is given up too: falling, and on a ladder.
const PASSING_FALL: (u16, u32) = (1, 3);
const PASSING_CLIMB: (u16, u32) = (0, 2);

/// A search from one node ends after this many branches or ticks, whatever is left.
const MAX_BRANCHES: usize = 1_000_000;
const MAX_TICKS: usize = 30_000_000;

/// A branch that is still on its own node after this many forks' time is going nowhere.
const IDLE_FORKS: u32 = 12;
/// In a level that moves, a branch may stand still for this many seconds, for something to happen to it.
const WAIT: f64 = 3.0;

/// A search from one node, and what it has found so far.
#[derive(Debug)]
pub(super) struct Exploration {
    pub take_offs: Vec<TakeOff>,
    pub landings: Vec<Landing>,
    /// Around every place that the feet were.
    pub seen: Bounds,
    /// What has been kept of the landings in earlier situations.
    pub known: Vec<Find>,
    home: NodeId,
    /// Whether it makes the jumps which can only come back.
    is_hopeless: bool,
    /// None when there is no other to search in.
    situations: Option<Situations>,
    /// The level at the take-off, and then as branches have set it crumbling.
    states: Vec<LevelState>,
    /// How far the node is from where it is drawn, at the take-off.
    shift: Vec2,
    /// The only nodes that a close search is after.
    targets: Vec<NodeId>,
    /// The nodes of `landings`, once each.
    reached: Vec<NodeId>,
    branches: Vec<Branch>,
    /// Those that have yet to be followed in this storey: first the ones that have not turned round.
    waiting: [VecDeque<u32>; 2],
    /// Those that have left it.
    beyond: Vec<u32>,
    storey: u32,
    /// In px.
    storey_height: f64,
    visits: Visits,
    grain: Grain,
    /// Ticks between forks.
    interval: u32,
    forking_ticks: u32,
    ticks: usize,
}

/// An arrival on another node, slow enough to stop there.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub end: Cursor,
    pub to: Place,
    /// The column where it can come to rest.
    pub rest: f64,
    pub take_off: usize,
    pub changes: u16,
    pub tally: Tally,
}

impl Exploration {
    /// With `targets` it is a close search for them, and with none a quick one for anything.
    pub fn new(setup: &Setup, node: &Node, targets: &[NodeId]) -> Self {
        Self::begin(setup, node, targets, false)
    }

    /// A quick search that also makes the jumps which can only come back.
    pub fn with_hopeless_jumps(setup: &Setup, node: &Node) -> Self {
        Self::begin(setup, node, &[], true)
    }

    fn begin(setup: &Setup, node: &Node, targets: &[NodeId], is_hopeless: bool) -> Self {
        let (situations, state) = Situations::new(&setup.terrain, node);
        let situations = setup.terrain.world.changes().then_some(situations);
        Self { situations, ..Self::in_state(setup, node, targets, is_hopeless, (state, true)) }
    }

    /// Starts again at another clock, or with other gates open. False if there is no other worth a search.
    pub fn next_situation(&mut self, setup: &Setup) -> bool {
        let (node, is_brief) = (setup.terrain.node(self.home), self.is_close());
        let Some(mut situations) = self.situations.take() else { return false };
        let Some(state) = situations.next(&setup.terrain, node, is_brief) else { return false };
        let is_thorough = situations.is_at_first_clock(&state);
        let next = Self::in_state(setup, node, &self.targets, self.is_hopeless, (state, is_thorough));
        *self = Self {
            situations: Some(situations),
            seen: self.seen,
            known: std::mem::take(&mut self.known),
            ..next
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
        targets: &[NodeId],
        is_hopeless: bool,
        (state, is_thorough): (LevelState, bool),
    ) -> Self {
        let terrain = &*setup.terrain;
        let (take_offs, grain) = match targets {
            [] => (take_offs(terrain, node, &state, is_hopeless), if is_thorough { QUICK } else { BRIEF }),
            _ => (close_take_offs(terrain, node, &state, targets), CLOSE),
        };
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
                parent: None,
                body,
                buttons: [take_off.input, then],
                take_off: index,
                changes: 0,
                air_ticks: 0,
                tally: Tally::default(),
                last_rung: None,
                peak: terrain.world.flip(body.position).y,
            }
        };
        let height = profile.jump_height().max(profile.height);
        Self {
            branches: (0..).zip(&take_offs).map(trunk).collect(),
            waiting: [(0..take_offs.len() as u32).collect(), VecDeque::new()],
            take_offs,
            landings: Vec::new(),
            seen: Bounds::EMPTY,
            home: node.id(),
            known: Vec::new(),
            is_hopeless,
            situations: None,
            shift: terrain.shift(node, state.clock),
            states: vec![state],
            targets: targets.to_vec(),
            reached: Vec::new(),
            beyond: Vec::new(),
            storey: 1,
            storey_height: STOREY * height,
            visits: Visits::new((1.5 * grain.cells / (jump_ticks * stride), grain.cells / height).into()),
            grain,
            interval: (jump_ticks / grain.forks).round().max(1.0) as u32,
            forking_ticks: (jump_ticks * (grain.forking_jumps + f64::from(profile.air_jumps))) as u32,
            ticks: 0,
        }
    }

    /// Plays about `ticks` more ticks, and returns how many it played; fewer only if the search is over.
    /// `watch` is shown the body after each.
    pub fn advance(&mut self, setup: &Setup, ticks: usize, mut watch: impl FnMut(&Body, Cursor)) -> usize {
        let start = self.ticks;
        while self.ticks - start < ticks && self.ticks < MAX_TICKS {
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
            let replay = Replay { inputs: &inputs, from: from.node, to: landing.to.node, reach };
            replay
                .trial(terrain, terrain.body_at(from, take_off.speed * share, self.state()), self.state())
                .is_some()
        })
    }

    pub fn home(&self) -> NodeId {
        self.home
    }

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
            let may_pass = branch.changes <= changes && self.storey < storey;
            let covers = |&node: &NodeId| {
                terrain.node(node).is_plain()
                    && is_covered(setup, terrain.node(node), take_off, &branch.body, reach)
            };
            let is_too_far = self.is_close() && self.storey >= 2 + u32::from(terrain.profile().air_jumps);
            if !is_too_far && (may_pass || !self.reached.iter().any(covers)) {
                self.enqueue(index);
            }
        }
        self.storey += 1;
    }

    fn enqueue(&mut self, index: u32) {
        let branch = &self.branches[index as usize];
        let is_elaborate = branch.tally.flourish(branch.buttons[1]) >= Flourish::Turning;
        self.waiting[usize::from(is_elaborate)].push_back(index);
    }

    fn follow(&mut self, setup: &Setup, index: u32, watch: &mut impl FnMut(&Body, Cursor)) {
        let (terrain, mut branch) = (&*setup.terrain, self.branches[index as usize]);
        let (world, take_off) = (&terrain.world, self.take_offs[branch.take_off as usize]);
        let first = branch.parent.map_or(0, |parent| parent.ticks);
        let is_fine = take_off.is_extreme && branch.changes == 0;
        // A coyote jump from a brink goes further than any other, by less than a cell.
        let is_spared = branch.changes < self.grain.spared
            || (take_off.is_extreme && branch.changes == 1 && branch.body.timers.coyote > 0);
        let mut has_left = branch.parent.is_some();
        let mut seen = Bounds::at(branch.body.position);
        let mut state = self.states[branch.state as usize].at(self.state().clock + u64::from(first));
        // Only a branch that holds nothing waits.
        let waits = world.changes() && branch.buttons[1] == Input::NONE;
        let patience = if waits { setup.seconds(WAIT) as u32 } else { 0 };
        let mut last_under = world.changes().then(|| terrain.node_under(&branch.body, &state)).flatten();
        for ticks in first + 1..=MAX_EDGE_TICKS as u32 {
            let (before, cursor) = (branch.body, Cursor { branch: index, ticks });
            let input = branch.buttons[usize::from(ticks > first + 1)];
            let events = world.play(&mut branch.body, input, &mut state);
            self.ticks += 1;
            if !branch.note(setup, &before, input, &events) {
                break;
            }
            let body = branch.body;
            let descent = (body.position.y - take_off.position.y - self.shift.y) * world.down();
            if events.jumped == Some(Jump::Wall) && descent < -self.storey_height {
                // A shaft is climbed for as long as it lasts.
                branch.air_ticks = 0;
            }
            watch(&body, cursor);
            seen = seen.including(body.position);
            if let Some(situations) =
                self.situations.as_mut().filter(|_| branch.changes < BRIEF.changes && ticks % 2 == 0)
            {
                situations.pass(world, body.position);
            }
            has_left |= !body.on_ground();
            let is_still = body.stance != Stance::Air
                && body.position == before.position
                && ticks > first + 1 + patience;
            if body.is_dead() || is_still {
                if world.is_lost(body.position) {
                    // Anything built lower down would be met.
                    seen = seen.including((body.position.x, f64::MAX * world.down()).into());
                }
                break;
            }
            if body.on_ground() {
                let under = terrain.node_under(&body, &state);
                let is_new = events.landed || !has_left || (world.changes() && under != last_under);
                last_under = under;
                match under {
                    Some(node)
                        if node == self.home
                            && !has_left
                            && ticks < patience.max(IDLE_FORKS * self.interval) =>
                    {
                        continue;
                    }
                    Some(node) if node == self.home => break,
                    Some(node) if !self.arrive(setup, node, cursor, &branch, &state, is_new) => break,
                    _ => has_left = true,
                }
                // A body that is pushed to and fro never comes to rest.
                if world.changes() && ticks > first + setup.seconds(WAIT) as u32 {
                    break;
                }
            }

            // The last chance of a coyote jump, the top of a rise, the end of a dash and the first
            // touch of a wall or the ground are where the best moves start, whatever the interval.
            let is_falling = body.velocity.y * world.down() >= 0.0;
            let coyote = body.timers.coyote;
            let is_shortest_hop = ticks == 1 && self.is_close();
            let is_special = coyote == 1
                || is_shortest_hop
                || (is_falling && before.velocity.y * world.down() < 0.0)
                || events.landed
                || events.sprang
                || (before.is_dashing() && !body.is_dashing())
                || (events.hit_wall && before.velocity.x != 0.0);
            let is_plummeting = body.stance == Stance::Air && descent > DEEP * self.storey_height;
            let interval = if is_plummeting { 3 * self.interval } else { self.interval };
            let is_fine =
                is_fine && !(world.changes() && ticks > IDLE_FORKS * self.interval && body.on_ground());
            let is_due = (ticks - first) % interval == 0 || body.on_ground() || (coyote > 0 && is_fine);
            if (is_due || is_special) && !body.is_dashing() && branch.air_ticks <= self.forking_ticks {
                self.keep_state(&mut branch, &state);
                match self.visits.visit(terrain, &body, &state, index) {
                    Novelty::New => self.fork(terrain, &branch, &state, cursor),
                    _ if is_fine
                        || is_shortest_hop
                        || (is_special && branch.changes < 2 && has_moves(terrain, &body, &state)) =>
                    {
                        self.fork(terrain, &branch, &state, cursor)
                    }
                    Novelty::Beaten if !is_spared => break,
                    Novelty::Beaten | Novelty::Own => {}
                }
            }

            let is_held = body.stance == Stance::Ladder || events.jumped == Some(Jump::Wall);
            if descent.abs() > f64::from(self.storey) * self.storey_height
                && (is_held || (is_falling && descent > 0.0))
            {
                self.keep_state(&mut branch, &state);
                self.beyond.push(self.branches.len() as u32);
                self.branches.push(Branch {
                    parent: Some(cursor),
                    buttons: [branch.buttons[1]; 2],
                    ..branch
                });
                break;
            }
        }
        self.seen = self.seen.union(seen);
    }

    /// Lets what forks from `branch` know what it has set crumbling.
    #[inline]
    fn keep_state(&mut self, branch: &mut Branch, state: &LevelState) {
        if state.trodden != self.states[branch.state as usize].trodden {
            branch.state = self.states.len() as u32;
            self.states.push(state.clone());
        }
    }

    /// Notes a body on another node. True if it is worth going on from there without stopping,
    /// because it cannot stop or because it is faster than any run-up on that node.
    fn arrive(
        &mut self,
        setup: &Setup,
        node: NodeId,
        end: Cursor,
        branch: &Branch,
        state: &LevelState,
        is_new: bool,
    ) -> bool {
        let terrain = &*setup.terrain;
        let Branch { body, take_off, changes, tally, .. } = *branch;
        let (stops, gait) = (terrain.has_landed(&body, node, state), terrain.gait_on(terrain.node(node)));
        if stops && is_new {
            let to = drawn(terrain, node, body.position, state.clock);
            let landing = Landing {
                end,
                to,
                rest: gait.braking_point(terrain.pace_on(terrain.node(node), &body, state.clock)),
                take_off: take_off as usize,
                changes,
                tally,
            };
            if !self.reached.contains(&node) && self.suits_other_bodies(setup, &landing) {
                self.reached.push(node);
            }
            if !self.is_close() || self.targets.contains(&node) {
                self.landings.push(landing);
            }
        }
        let length = terrain.node(node).length();
        let speed = body.velocity.x.abs();
        !stops
            || (length < speed * speed / gait.first_gain() / gait.top_speed * gait.stride()
                && speed > longest_run_up(gait, Side::Right, length).end.speed + gait.first_gain())
    }

    fn fork(&mut self, terrain: &Terrain, from: &Branch, state: &LevelState, at: Cursor) {
        let has_turned = from.tally.flourish(Input::NONE) >= Flourish::Turning;
        let is_in_mid_air =
            from.body.stance == Stance::Air && !terrain.world.can_wall_jump(&from.body, state);
        if self.branches.len() >= MAX_BRANCHES
            || from.changes >= self.grain.changes
            || (has_turned && is_in_mid_air && !self.grain.forks_after_turning)
        {
            return;
        }
        let (world, body) = (&terrain.world, &from.body);
        // The last change that a search allows only steers.
        let acts = from.changes + 1 < self.grain.changes || body.on_ground();
        let (held, jump, dash) =
            (body.held, acts && can_jump(terrain, body, state), acts && can_dash(terrain, body));
        let is_rising = body.can_cut && body.velocity.y * world.down() < 0.0;
        let mut add = |first: Input, then: Input| {
            if [first, then] != [from.buttons[1]; 2] {
                let changes = from.changes + 1;
                self.branches.push(Branch { parent: Some(at), buttons: [first, then], changes, ..*from });
                self.enqueue(self.branches.len() as u32 - 1);
            }
        };
        let on_ladder = body.stance == Stance::Ladder;
        for side in [None, Some(Side::Left), Some(Side::Right)] {
            let way = Input::toward(side);
            // Once the rise is over, Jump is left as it is, which saves a change.
            let steady = way.with(
                Input::JUMP,
                held.has(Input::JUMP) && !on_ladder && (side.is_some() || !body.on_ground()),
            );
            if body.stance == Stance::Air || side.is_some() || (body.on_ground() && world.changes()) {
                add(steady, steady);
            }
            if is_rising && side == held.side() && terrain.profile().has_short_jump() {
                add(way, way);
            }
            if jump {
                add(way.with(Input::JUMP, !held.has(Input::JUMP)), way | Input::JUMP);
            }
            if dash && side.is_some() {
                add(way | Input::DASH, way);
            }
        }
        if body.timers.regrab == 0
            && world.touches_ladder(body.position, state)
            && !(on_ladder && held.vertical() != 0.0)
        {
            for input in [Input::UP, Input::DOWN] {
                add(input, input);
            }
        }
    }
}

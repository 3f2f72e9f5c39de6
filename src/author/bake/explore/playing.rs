//! Plays one branch of a search to its end, noting where it lands and forking it on the way.

use super::clinging::Climb;
use super::{BRIEF, Exploration, Landing, Purpose};
use crate::author::anchor::drawn;
use crate::author::bake::branch::{Branch, Cursor, can_dash, can_jump, has_moves};
use crate::author::bake::complexity::Complexity;
use crate::author::bake::risk::rides_barely;
use crate::author::bake::setup::Setup;
use crate::author::bake::tactics::Tactics;
use crate::author::bake::visits::Novelty;
use crate::author::take_off_window::longest_run_up;
use crate::nav::{MAX_EDGE_TICKS, NodeId, SNARE_CLEARANCE, Terrain};
use crate::sim::{Body, Bounds, GateSet, Input, Jump, LevelState, Side, Stance, Vec2, World};

/// This many storeys down, so many branches are side by side that each forks a third as often.
const DEEP: f64 = 2.0;

/// A branch that is still on its own node after this many forks' time is going nowhere.
const IDLE_FORKS: u32 = 12;
impl Exploration {
    pub(super) fn follow(&mut self, setup: &Setup, index: u32, watch: &mut impl FnMut(&Body, Cursor)) {
        let (terrain, mut branch) = (&*setup.terrain, self.branches[index as usize]);
        let (world, profile, take_off) =
            (&terrain.world, terrain.profile(), self.take_offs[branch.take_off as usize]);
        // The branch that is being played changes with each corner of a climb.
        let (mut leg, mut first) = (index, branch.parent.map_or(0, |parent| parent.ticks));
        let is_fine = take_off.is_extreme && branch.changes == 0;
        // A coyote jump from a brink goes further than any other, by less than a cell.
        let is_spared = branch.changes < self.grain.spared
            || (take_off.is_extreme && branch.changes == 1 && branch.body.timers.coyote > 0);
        // Across fleeting ground, the last jump that there is time for may be the only one that is long enough.
        let is_across = self.purpose.crosses();
        let mut is_first_flight =
            self.purpose == Purpose::Across && (branch.body.on_ground() || branch.body.timers.coyote > 0);
        let mut has_left = branch.parent.is_some();
        let mut seen = Bounds::at(branch.body.position);
        let (mut climb, mut is_beaten) = (Climb::default(), false);
        let mut state = self.states[branch.state as usize].at(self.state().clock + u64::from(first));
        // Only a branch that holds nothing waits.
        let Tactics { wait, longest_walk, goes_on_foot, .. } = setup.tactics;
        let patience = if branch.buttons[1] == Input::NONE { setup.seconds(wait) as u32 } else { 0 };
        let mut last_under = goes_on_foot.then(|| terrain.node_under(&branch.body, &state)).flatten();
        for ticks in first + 1..=MAX_EDGE_TICKS as u32 {
            let (before, cursor) = (branch.body, Cursor { branch: leg, ticks });
            let input = branch.buttons[usize::from(ticks > first + 1)];
            let events = world.play(&mut branch.body, input, &mut state);
            self.ticks += 1;
            if !branch.note(setup, &before, input, &events) {
                break;
            }
            let body = branch.body;
            match self.purpose {
                Purpose::Touch(mark) => {
                    branch.touch.note(mark.is_entered_by(world.body_bounds(body.position)))
                }
                Purpose::Spare(gates) if nears_a_switch(terrain, &body, gates) => break,
                _ => {}
            }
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
                let is_near = situations.pass(world, body.position);
                self.has_met_change[branch.take_off as usize] |= is_near;
                if is_near && body.on_ground() && terrain.node_under(&body, &state).is_none() {
                    let side = Side::of(body.position.x - take_off.position.x).unwrap_or(Side::Right);
                    self.has_met_swept_ground[side as usize] = true;
                }
            }
            has_left |= !body.on_ground();
            is_first_flight &= !events.landed;
            if events.clung {
                climb.start = Some(body.position);
            } else if before.stance.clings() && !body.stance.clings() {
                self.end_climb(&mut climb, !body.on_ground(), false);
            }
            if body.stance.clings()
                && (body.velocity == Vec2::ZERO || body.stance != before.stance)
                && let Some(buttons) = world.buttons_round(&body, body.goes_clockwise(), &state)
                && buttons != input
            {
                branch = Branch { parent: Some(cursor), buttons: [buttons; 2], ..branch };
                leg = self.branches.len() as u32;
                first = ticks;
                self.branches.push(branch);
            }
            let is_still = body.stance != Stance::Air
                && body.position == before.position
                && ticks > first + 1 + patience;
            if body.is_dead() || is_still || self.is_too_late(terrain, &body, &state) {
                if world.is_lost(body.position) {
                    // Anything built lower down would be met.
                    seen = seen.including((body.position.x, f64::MAX * world.down()).into());
                }
                break;
            }
            if body.on_ground() {
                let under = terrain.node_under(&body, &state);
                let is_new = events.landed || !has_left || (goes_on_foot && under != last_under);
                last_under = under;
                match under {
                    Some(node)
                        if node == self.home
                            && !has_left
                            && ticks < patience.max(IDLE_FORKS * self.interval) =>
                    {
                        continue;
                    }
                    Some(node) if node == self.home && !self.purpose.may_return(branch.touch) => break,
                    Some(node) if !self.arrive(setup, node, cursor, &branch, &state, is_new) => break,
                    _ => has_left = true,
                }
                if setup.tactics.goes_on_foot && rides_barely(terrain, terrain.node(self.home), &body, &state)
                {
                    break;
                }
                // A body that is pushed to and fro never comes to rest.
                let is_crossing = is_across && under.is_some_and(|node| terrain.node(node).is_fleeting());
                if !is_crossing && f64::from(ticks - first) > setup.seconds(longest_walk) {
                    break;
                }
            }

            // The last chance of a coyote jump, the top of a rise, the end of a dash and the first
            // touch of a wall or the ground are where the best moves start, whatever the interval.
            let is_falling = body.velocity.y * world.down() >= 0.0;
            let coyote = body.timers.coyote;
            let is_shortest_hop = ticks == 1 && self.purpose == Purpose::Close;
            let may_cling = body.stance == Stance::Air
                && body.timers.regrab == 0
                && ((events.hit_wall && profile.wall_climb_speed > 0.0)
                    || (events.hit_ceiling && profile.ceiling_climb_speed > 0.0));
            let is_special = coyote == 1
                || (may_cling && events.hit_ceiling)
                || events.clung
                || is_shortest_hop
                || (is_falling && before.velocity.y * world.down() < 0.0)
                || events.landed
                || events.sprang
                || (before.is_dashing() && !body.is_dashing())
                || (events.hit_wall && before.velocity.x != 0.0);
            let is_plummeting = body.stance == Stance::Air && descent > DEEP * self.storey_height;
            let interval = if is_plummeting { 3 * self.interval } else { self.interval };
            let is_fine =
                is_fine && !(goes_on_foot && ticks > IDLE_FORKS * self.interval && body.on_ground());
            let is_due = (ticks - first) % interval == 0 || body.on_ground() || (coyote > 0 && is_fine);
            if (is_due || is_special) && !body.is_dashing() && branch.air_ticks <= self.forking_ticks {
                self.keep_state(&mut branch, &state);
                let schedule = self.schedule(&branch, &state);
                let forks = match self.visits.visit(terrain, (&body, &state), may_cling, schedule, index) {
                    Novelty::New => true,
                    _ if is_fine || is_shortest_hop => true,
                    _ if is_special
                        && branch.changes < 2
                        && has_moves(terrain, &body, &state)
                        && !events.clung =>
                    {
                        true
                    }
                    Novelty::Beaten if !(is_spared || is_first_flight) => {
                        is_beaten = true;
                        break;
                    }
                    Novelty::Beaten | Novelty::Own => false,
                };
                if forks && body.stance.clings() {
                    self.consider_leaving(terrain, &mut climb, &branch, cursor);
                } else if forks && !(is_falling && self.adds_nothing_below(world, body.position)) {
                    self.fork(setup, &branch, &state, cursor);
                    if may_cling {
                        self.take_hold(terrain, &branch, &state, cursor);
                    }
                }
            }
            let is_held = body.stance == Stance::Ladder || events.jumped == Some(Jump::Wall);
            if descent.abs() > f64::from(self.storey) * self.storey_height
                && (is_held || (is_falling && descent > 0.0 && !body.stance.clings()))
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
        if climb.start.is_some() {
            self.end_climb(&mut climb, !is_beaten, is_beaten);
        }
        self.seen = self.seen.union(seen);
    }

    /// Whether it is at a further clock, and `feet` are below all that the clock changes. Such a search is for the way past
    /// that, and has steered by then.
    #[inline]
    fn adds_nothing_below(&self, world: &World, feet: Vec2) -> bool {
        self.grain.changes == BRIEF.changes
            && self.situations.as_ref().is_some_and(|situations| situations.is_past(world, feet))
    }

    /// Lets what forks from `branch` know what it has set crumbling.
    #[inline]
    fn keep_state(&mut self, branch: &mut Branch, state: &LevelState) {
        let kept = &self.states[branch.state as usize];
        if state.crumbling != kept.crumbling || state.gate_clocks != kept.gate_clocks {
            branch.state = self.states.len() as u32;
            self.states.push(state.clone());
        }
    }

    /// Notes a body that has come to a node. It returns true if it is worth going on from there without stopping, because it
    /// cannot stop, is faster than any run-up on that node, or is on its way across.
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
        let Branch { body, take_off, changes, tally, touch, .. } = *branch;
        let (stops, gait) = (terrain.has_landed(&body, node, state), terrain.gait_on(terrain.node(node)));
        if stops && is_new {
            let to = drawn(terrain, node, body.position, state.time());
            self.landed_on = self.landed_on.union(terrain.node(node).bounds());
            let landing = Landing {
                end,
                to,
                rest: gait.braking_point(terrain.pace_on(terrain.node(node), &body, state.time())),
                drop: terrain.world.flip(body.position).y - branch.peak,
                take_off: take_off as usize,
                changes,
                tally,
                touch,
            };
            if !self.reached.contains(&node) && self.suits_other_bodies(setup, &landing) {
                self.reached.push(node);
            }
            let is_wanted = match self.purpose {
                Purpose::Touch(_) => touch.ticks > 0 && terrain.node(node).is_safe(),
                _ => !self.is_close() || self.targets.contains(&node),
            };
            if is_wanted {
                self.returns += usize::from(node == self.home && touch.entries == 1);
                self.landings.push(landing);
            }
        }
        let length = terrain.node(node).length();
        let speed = body.velocity.x.abs();
        !stops
            || self.purpose.goes_over(terrain.node(node))
            || (length < speed * speed / gait.first_gain() / gait.top_speed * gait.stride()
                && speed > longest_run_up(gait, Side::Right, length).end.speed + gait.first_gain())
    }

    fn fork(&mut self, setup: &Setup, from: &Branch, state: &LevelState, at: Cursor) {
        let terrain = &*setup.terrain;
        let has_turned = from.tally.complexity(Input::NONE) >= Complexity::Turning;
        let is_in_mid_air =
            from.body.stance == Stance::Air && !terrain.world.can_wall_jump(&from.body, state);
        // Where it lets go of a wall stands in for how it steers after.
        let has_had_its_choice = (has_turned && !self.purpose.crosses()) || from.tally.clings > 0;
        if from.changes >= self.grain.changes
            || (has_had_its_choice && is_in_mid_air && !self.grain.forks_after_turning)
        {
            return;
        }
        let (world, body) = (&terrain.world, &from.body);
        // The last change that a search allows only steers.
        let acts = from.changes + 1 < self.grain.changes || body.on_ground();
        let (held, jump, dash) =
            (body.held, acts && can_jump(terrain, body, state), acts && can_dash(terrain, body));
        let is_rising = body.can_cut && body.velocity.y * world.down() < 0.0;
        let mut add = |first: Input, then: Input| self.add_branch(from, at, [first, then]);
        let on_ladder = body.stance == Stance::Ladder;
        for side in [None, Some(Side::Left), Some(Side::Right)] {
            let way = Input::toward(side);
            // Once the rise is over, Jump is left as it is, which saves a change.
            let steady = way.with(
                Input::JUMP,
                held.has(Input::JUMP) && !on_ladder && (side.is_some() || !body.on_ground()),
            );
            if body.stance == Stance::Air
                || side.is_some()
                || (body.on_ground() && setup.tactics.goes_on_foot)
            {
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
            if dash && terrain.profile().aimed_dash {
                add(way | Input::UP | Input::DASH, way);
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

/// Whether `body` is too near to a switch of one of `gates` to count as clear of it.
fn nears_a_switch(terrain: &Terrain, body: &Body, gates: GateSet) -> bool {
    let (world, mut is_near) = (&terrain.world, false);
    let around = world.body_bounds(body.position).grown(SNARE_CLEARANCE * terrain.gait().stride(), 0.0);
    world.switches.visit_touched(around, |trigger| is_near |= gates.has(trigger.gate));
    is_near
}

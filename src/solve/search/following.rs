//! Plays one branch of a search to its end, noting where it arrives and forking it on the way.

use std::cmp::Reverse;

use super::cells::Novelty;
use super::forks::{Buttons, forks};
use super::grain::Effort;
use super::log::Cursor;
use super::{Branch, Fork, Search, Tally};
use crate::author::longest_run_up;
use crate::nav::MAX_EDGE_TICKS;
use crate::sim::{Body, Events, Input, Jump, Side, Stance, Vec2};
use crate::solve::holding::End;
use crate::solve::layout::{Floor, FloorId};
use crate::solve::player::Player;
use crate::solve::script::Script;

/// A move goes on over this many more floors if it is too fast to stop on them, and no other has.
const SKIDS: u8 = 3;
/// A body may cover this many times the ground of a run, by dashes, belts and springs.
const FASTEST: f64 = 2.0;
/// A branch that waits does so for this many periods of the slowest part near by.
const WAITED_LAPS: u32 = 3;

/// Where a branch stands after a tick.
#[derive(Clone, Copy, PartialEq)]
enum Progress {
    /// It has yet to leave its own floor.
    AtHome,
    UnderWay,
    /// It is on a floor, and the search from there can do all that it could.
    Arrived,
    Over,
}

impl Search<'_> {
    /// Plays `run_up`, which may be a whole move, and follows `buttons` from its end.
    pub(super) fn follow_trunk(
        &mut self,
        mut tally: Tally,
        mut player: Player,
        run_up: Script,
        buttons: Buttons,
    ) {
        let (index, trunk) = (self.branches.len() as u32, self.trunks.len() as u32);
        self.branches.push(Branch { parent: None, trunk, ticks: run_up.inputs.len() as u32, buttons });
        let body = self.site.terrain().world.body_bounds(player.body.position);
        self.site.game.visit_marks(body, |mark| self.log.touch(mark));
        self.log.has_met_part = false;
        tally.changes = run_up.inputs.chunk_by(PartialEq::eq).count().saturating_sub(1) as u16;
        let is_over = (1..).zip(&run_up.inputs).any(|(ticks, &input)| {
            let cursor = Cursor { branch: index, ticks };
            self.log.play(self.site, &self.cells, &mut player, input, cursor);
            self.progress(&mut tally, &player, cursor) == Progress::Over
        });
        self.trunks.push((run_up, self.log.has_met_part));
        if !is_over {
            self.follow(index, tally, player);
        }
    }

    /// Follows each set of buttons that is worth pressing at `fork`.
    pub(super) fn follow_fork(&mut self, Fork { at, clock, body, tally }: Fork) {
        let Some(snapshot) = tally.snapshot.map(|index| &self.snapshots[index as usize]) else { return };
        let mut player = Player { body, ..snapshot.clone() };
        player.level.move_to(clock);
        let stem = self.branches[at.branch as usize];
        forks(&player, self.effort > Effort::Plain, |buttons| {
            if buttons != [stem.buttons[1]; 2] {
                self.branches.push(Branch { parent: Some(at.branch), ticks: at.ticks, buttons, ..stem });
                self.follow(self.branches.len() as u32 - 1, tally, player.clone());
            }
        });
    }

    fn follow(&mut self, index: u32, mut tally: Tally, mut player: Player) {
        let Branch { trunk, ticks: first, buttons, .. } = self.branches[index as usize];
        // A coyote jump from a brink goes further than any other, by less than a cell.
        let is_spared =
            tally.changes == 0 || (tally.is_extreme && tally.changes == 1 && player.body.timers.coyote > 0);
        self.log.has_met_part = false;
        for ticks in first + 1..=first + MAX_EDGE_TICKS as u32 {
            let (before, cursor) = (player.body, Cursor { branch: index, ticks });
            let events = self.log.play(
                self.site,
                &self.cells,
                &mut player,
                buttons[usize::from(ticks > first + 1)],
                cursor,
            );
            let progress = self.progress(&mut tally, &player, cursor);
            if matches!(progress, Progress::Arrived | Progress::Over)
                || (ticks > first + 2 && is_idle(&player, &before, progress, ticks - first))
            {
                break;
            } else if progress == Progress::AtHome {
                continue;
            }
            let body = &player.body;
            tally.air_ticks += 1;
            if body.stance != Stance::Air
                || events.sprang
                || events.jumped == Some(Jump::Wall)
                || player.terrain().profile().flies()
            {
                (tally.turns, tally.air_ticks, tally.beat) = (0, 0, self.cells.beat(&player));
            }
            let is_long = tally.air_ticks > self.long_flight;
            let is_at_corner = body.stance.clings() && is_at_corner(&player, &before);
            let is_turning_point = is_at_corner || is_turning_point(&player, &before, &events);
            let is_due =
                body.on_ground() || (ticks - first) % (self.interval * if is_long { 3 } else { 1 }) == 0;
            let is_fine = tally.is_extreme && tally.changes == 0 && body.timers.coyote > 0;
            if !(is_due || is_turning_point || is_fine) || body.is_dashing() {
                continue;
            }
            let can_act = self.can_act(&player, &events);
            let has_moves = || can_act || (self.effort > Effort::Plain && has_air_move(&player));
            let is_special =
                is_fine || (is_turning_point && tally.changes <= self.grain.spared && has_moves());
            let crowding = match self.cells.visit(&player, can_act, tally.beat, index) {
                Novelty::New(crowding) => crowding,
                _ if is_special => 1,
                Novelty::Beaten if !(is_spared && tally.air_ticks > 0) => break,
                _ if is_turning_point && (is_at_corner || is_at_brink(&player)) => 1,
                Novelty::Beaten | Novelty::Own => continue,
            };
            if can_act && self.is_covered(&player) {
                break;
            } else if tally.turns < self.grain.turns && !(is_long && self.effort == Effort::Plain) {
                self.fork(&mut tally, &player, cursor, crowding);
            }
        }
        self.trunks[trunk as usize].1 |= self.log.has_met_part;
    }

    /// Notes what `player` has come to.
    #[inline]
    fn progress(&mut self, tally: &mut Tally, player: &Player, cursor: Cursor) -> Progress {
        if player.is_over() {
            let end = if player.body.is_dead() { End::Death } else { End::Exit };
            self.log.arrive(self.site, player, end, cursor, tally.changes);
            return Progress::Over;
        }
        let Some(floor) = player.floor() else {
            if player.terrain().profile().flies() {
                self.hover(tally, player, cursor);
            }
            (tally.has_left, tally.on) = (true, None);
            return Progress::UnderWay;
        };
        tally.has_left |= floor.id != self.site.floor_id;
        let (here, is_racing) = ((floor.id, self.cells.situation(player)), self.is_racing(player));
        if tally.on.replace(here) != Some(here) {
            tally.has_arrived = false;
            tally.passes = tally.passes.saturating_add(u8::from(tally.has_left && !is_racing));
        }
        if !tally.has_arrived && player.can_stop_on(floor) {
            tally.has_arrived = true;
            self.log.arrive(self.site, player, End::Floor(floor.id), cursor, tally.changes);
            self.reached.extend((!self.reached.contains(&here)).then_some(here));
        }
        let goes_on = is_racing
            || (tally.passes <= self.grain.passes && outruns(player, floor))
            || (tally.passes <= self.grain.passes + SKIDS && !self.reached.contains(&here));
        match (tally.has_left, goes_on) {
            (false, _) => Progress::AtHome,
            (true, true) => Progress::UnderWay,
            (true, false) => Progress::Arrived,
        }
    }

    /// Notes a flyer that has changed the level, or may get shut in.
    fn hover(&mut self, tally: &Tally, player: &Player, cursor: Cursor) {
        let here = (FloorId::START, self.cells.situation(player));
        if !self.reached.contains(&here) {
            self.reached.push(here);
            self.log.arrive(self.site, player, End::Hover(None), cursor, tally.changes);
        }
        if let Some(doorstep) = player.doorstep() {
            self.log.arrive(self.site, player, End::Hover(Some(doorstep)), cursor, tally.changes);
        }
    }

    /// Whether `player` is at a wall or a ceiling that is a plain jump from a floor that has been reached, and not from its
    /// own. The search from that floor can go on in its place.
    fn is_covered(&self, player: &Player) -> bool {
        let (terrain, feet) = (player.terrain(), player.body.position);
        let is_on_wall = player.body.stance.clings()
            || (player.body.stance == Stance::Air
                && terrain.world.can_wall_jump(&player.body, &player.level));
        let covers = |id| {
            let Some(Floor { node, .. }) = player.inventory.kit.layout().floor(id) else { return false };
            let start = node.point_at(node.confine(feet.x)) - Vec2::new(0.0, 0.5 * terrain.world.down());
            node.is_plain()
                && (0.0..=0.8 * terrain.profile().jump_height())
                    .contains(&((start.y - feet.y) * terrain.world.down()))
                && (start.x - feet.x).abs() <= terrain.profile().jump_distance() / 2.0
                && terrain.world.is_clear(start, feet)
        };
        is_on_wall && !self.is_racing(player) && !covers(self.site.floor_id) && {
            let situation = self.cells.situation(player);
            self.reached.iter().any(|&(id, other)| other == situation && covers(id))
        }
    }

    /// Whether a countdown is running, with time enough to get to something that its gate works.
    #[inline]
    fn is_racing(&self, player: &Player) -> bool {
        let (layout, x) = (player.inventory.kit.layout(), player.body.position.x);
        !player.level.gate_clocks.is_empty()
            && layout.countdowns.iter().any(|&(gate, worked)| {
                let ticks = player
                    .level
                    .shuts_in(gate)
                    .filter(|_| layout.timed_gates.has(gate) || self.effort == Effort::Fine);
                let distance = (worked.min.x - x).max(x - worked.max.x) - player.terrain().profile().width;
                ticks.is_some_and(|ticks| {
                    distance <= FASTEST * ticks as f64 * player.terrain().gait().stride()
                })
            })
    }

    /// Whether a press could make `player` push off anything or take hold.
    #[inline]
    fn can_act(&self, player: &Player, events: &Events) -> bool {
        let (terrain, body) = (player.terrain(), &player.body);
        let may_cling = (events.hit_wall || events.hit_ceiling) && terrain.profile().clings();
        let has_ability =
            self.effort > Effort::Plain && (may_cling || terrain.world.can_wall_jump(body, &player.level));
        body.stance != Stance::Air
            || body.timers.coyote > 0
            || has_ability
            || terrain.world.touches_ladder(body.position, &player.level)
    }

    /// `crowding` is how often the search has forked at this place.
    fn fork(&mut self, tally: &mut Tally, player: &Player, at: Cursor, crowding: u32) {
        let is_alike = |kept: &Player| {
            let [then, now] = [kept, player]
                .map(|it| (it.inventory.held.len(), &it.level.gate_clocks, &it.level.crumbling));
            then == now
        };
        if !tally.snapshot.is_some_and(|index| is_alike(&self.snapshots[index as usize])) {
            tally.snapshot = Some(self.snapshots.len() as u32);
            self.snapshots.push(player.clone());
        }
        if crowding == 0 {
            self.log.last_news = self.log.ticks;
        }
        let crowding = if tally.changes == 0 && tally.beat == 0 { 0 } else { crowding.min(u16::MAX.into()) };
        let (changes, turns) =
            (tally.changes.saturating_add(1), tally.turns.saturating_add(u16::from(tally.air_ticks > 0)));
        self.waiting.push(Reverse((crowding << 16 | u32::from(changes), self.forks.len() as u32)));
        self.forks.push(Fork {
            at,
            clock: player.level.clock,
            body: player.body,
            tally: Tally { changes, turns, ..*tally },
        });
    }
}

/// Whether `player` has stood or hung still for a tick, after `ticks` of the same buttons, with nothing to wait for.
#[inline]
fn is_idle(player: &Player, before: &Body, progress: Progress, ticks: u32) -> bool {
    let body = &player.body;
    let is_still = body.velocity == Vec2::ZERO
        && (body.on_ground() || (body.position, body.stance) == (before.position, before.stance));
    let is_still = is_still && before.velocity == Vec2::ZERO;
    is_still
        && !(body.held == Input::NONE && progress == Progress::UnderWay && is_worth_waiting(player, ticks))
}

/// Whether a climb has come to a face that takes other buttons.
fn is_at_corner(player: &Player, before: &Body) -> bool {
    let body = &player.body;
    (body.velocity == Vec2::ZERO || body.stance != before.stance)
        && player
            .terrain()
            .world
            .buttons_round(body, body.goes_clockwise(), &player.level)
            .is_some_and(|input| input != body.held)
}

/// Whether `player` is faster than any run-up on `floor` could make it.
#[inline]
fn outruns(player: &Player, floor: &Floor) -> bool {
    let (gait, speed) = (player.terrain().gait_on(&floor.node), player.body.velocity.x.abs());
    speed > gait.first_gain()
        && speed
            > longest_run_up(gait, Side::Right, floor.node.length() - 2.0 * gait.stride()).end.speed
                + gait.first_gain().min(gait.top_speed / 8.0)
}

/// Whether anything may yet change round a player that has stood for `ticks`.
fn is_worth_waiting(player: &Player, ticks: u32) -> bool {
    let level = &player.level;
    player
        .inventory
        .kit
        .layout()
        .timed_near(player.body.position)
        .any(|part| ticks / WAITED_LAPS < part.period)
        || level.crumbling.iter().any(|it| it.gone >= level.clock || it.back.is_some())
        || (player.floor().is_none() && level.lasting_gates() != level.open)
}

#[inline]
fn has_air_move(player: &Player) -> bool {
    let (profile, body) = (player.terrain().profile(), &player.body);
    body.air_jumps_used < profile.air_jumps
        || (profile.dash_speed > 0.0 && body.air_dashes_used < profile.air_dashes)
}

/// Whether the next tick takes `player` off its node, or is the last on which it can jump.
#[inline]
fn is_at_brink(player: &Player) -> bool {
    let (terrain, body) = (player.terrain(), &player.body);
    let runs_off = |node| {
        let node = terrain.node(node);
        node.overrun(
            terrain.gait_on(node).next(terrain.pace_on(node, body, player.level.time()), body.held.side()).x,
        ) > 0.0
    };
    body.timers.coyote == 1
        || (terrain.profile().coyote_ticks == 0
            && body.velocity.x != 0.0
            && player.node().is_some_and(runs_off))
}

/// Whether this is one of the ticks on which the best moves start: a brink, the top of a rise, the end of a dash, and the
/// first touch of anything.
#[inline]
fn is_turning_point(player: &Player, before: &Body, events: &Events) -> bool {
    let (body, down) = (&player.body, player.terrain().world.down());
    (body.velocity.y * down >= 0.0 && before.velocity.y * down < 0.0)
        || (before.is_dashing() && !body.is_dashing())
        || (events.hit_wall && before.velocity.x != 0.0)
        || events.landed
        || events.sprang
        || events.took_hold()
        || is_at_brink(player)
}

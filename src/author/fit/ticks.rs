//! What happened in each tick of a trace, as far as its positions and the level show.

use crate::author::trace::{Takes, median};
use crate::formats::Row;
use crate::nav::{Handling, Terrain};
use crate::sim::{BlockKind, Input, Side, Vec2};

/// The most ticks by which a jump may follow its press.
const LATEST: usize = 12;

/// A jump in the air changes the speed by this share of a take-off's, at least.
const KICK: f64 = 0.3;

/// At most this many ticks are fitted to: five minutes at 60 a second.
const MOST_TICKS: usize = 18_000;

#[derive(Debug)]
pub(super) struct Ticks {
    /// The takes, end to end.
    pub all: Vec<Tick>,
    /// The length of a tick, in seconds.
    pub dt: f64,
    /// The scale of what a body's hover and rounding can hide, in px.
    pub hover: f64,
    /// For each time that the body hit its head, how far below the ceiling its box was, in px.
    pub head_bumps: Vec<f64>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Tick {
    /// The line of its row in the trace.
    pub line: usize,
    /// Whether it starts a take, and so has no move.
    pub is_first: bool,
    /// The buttons as they acted, and those of them that were not held in the tick before.
    pub input: Input,
    pub fresh: Input,
    pub feet: Vec2,
    pub moved: Vec2,
    /// Whether the body was on the ground before the tick, and after it.
    pub stood: bool,
    pub stands: bool,
    /// For how many ticks it has been in the air, this one included.
    pub aloft: u16,
    pub climbs: bool,
    /// Whether what it climbs is a solid, and no ladder.
    pub clings: bool,
    /// What it is about to touch after the tick. A slope counts as a wall.
    pub wall: Option<Side>,
    pub ceiling: bool,
    pub floor: bool,
    pub jump: Option<Impulse>,
}

/// Where a tick's sudden rise came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Impulse {
    Ground,
    /// This many ticks after walking off a ledge, with no jump since.
    Late(u16),
    /// A jump beside a wall, with the side that the wall is on.
    BesideWall(Side),
    Air,
    Ladder,
}

/// By how many ticks most take-offs follow their press; none if there is no jump.
pub(super) fn jump_lateness(takes: &Takes) -> Option<u8> {
    let mut votes = [0; LATEST + 1];
    for take in &takes.0 {
        for index in (2..take.len()).filter(|&index| takes_off(take, index)) {
            let is_press =
                |&row: &usize| take[row].input.has(Input::JUMP) && !take[row - 1].input.has(Input::JUMP);
            let press = (index.saturating_sub(LATEST).max(1)..=index).rev().find(is_press);
            // A press in the air was buffered, and waited for the landing.
            if let Some(press) = press.filter(|&press| take[press - 1..index].iter().all(|row| row.on_ground))
            {
                votes[index - press] += 1;
            }
        }
    }
    let most = votes.iter().max().filter(|&&most| most > 0)?;
    votes.iter().position(|count| count == most).map(|late| late as u8)
}

fn takes_off(take: &[Row], index: usize) -> bool {
    let (before, row) = (&take[index - 1], &take[index]);
    before.on_ground && !row.on_ground && !row.climbing && row.feet.y < before.feet.y
}

impl Ticks {
    /// `takes` have the buttons as they acted.
    pub fn new(takes: &[Vec<Row>], terrain: &Terrain) -> Self {
        let says_climbing = takes.iter().flatten().any(|row| row.climbing);
        let mut all: Vec<Tick> =
            takes.iter().flat_map(|take| label(take, terrain, says_climbing)).take(MOST_TICKS).collect();
        let take_offs = all.iter().filter(|tick| tick.jump == Some(Impulse::Ground));
        let kick = KICK * median(take_offs.map(|tick| -tick.moved.y)).unwrap_or(f64::MAX);
        let mut since_walking_off = None;
        for index in 1..all.len().saturating_sub(1) {
            let [before, tick, after] = [all[index - 1], all[index], all[index + 1]];
            since_walking_off = match tick.stood {
                true if tick.jump.is_none() && !tick.input.has(Input::DOWN) => Some(0),
                false if !tick.is_first && !tick.climbs => {
                    since_walking_off.map(|ticks: u16| ticks.saturating_add(1))
                }
                _ => None,
            };
            let rise = -(tick.moved.y + after.moved.y) / 2.0;
            let is_sudden = tick.moved.y < 0.0
                && rise > kick
                && rise + before.moved.y > kick
                && before.moved.y - tick.moved.y >= tick.moved.y - after.moved.y;
            // Some games jump from the ground at once, and in the air after the tick's move.
            let is_pressed =
                tick.fresh.has(Input::JUMP) || (before.fresh.has(Input::JUMP) && before.jump.is_none());
            if is_sudden && is_pressed && !tick.stood && !tick.is_first && !after.is_first {
                all[index].jump = Some(
                    match (since_walking_off.take(), before.wall.or(all[index.saturating_sub(2)].wall)) {
                        _ if before.climbs || before.floor => Impulse::Ladder,
                        (Some(ticks), _) if usize::from(ticks) <= LATEST => Impulse::Late(ticks),
                        (_, Some(side)) => Impulse::BesideWall(side),
                        (_, None) => Impulse::Air,
                    },
                );
            }
        }
        let (dt, hover) = (1.0 / f64::from(terrain.world.tick_rate()), Handling::new(terrain).hover);
        let mut ticks = Self { all, dt, hover, head_bumps: Vec::new() };
        ticks.find_head_bumps(terrain, kick);
        ticks
    }

    /// Notes where a rise of over `kick` px a tick ended at once under a ceiling, even if the body's height is wrong.
    fn find_head_bumps(&mut self, terrain: &Terrain, kick: f64) {
        let (reach, mut floor) = (terrain.profile().height / 2.0, f64::MAX);
        for index in 1..self.all.len().saturating_sub(1) {
            let three = [self.all[index - 1], self.all[index], self.all[index + 1]];
            let [before, tick, after] = three;
            floor = if tick.stands || tick.is_first { tick.feet.y } else { floor };
            let is_free = three.iter().all(|it| {
                it.input.has(Input::JUMP)
                    && !(it.input.has(Input::DASH) || it.stands || it.climbs || it.is_first)
            });
            if is_free
                && before.moved.y < -kick
                && tick.moved.y > before.moved.y + kick / 4.0
                && after.moved.y >= 0.0
            {
                let top = Vec2::new(tick.feet.x, tick.feet.y.min(before.feet.y));
                let below = Vec2::new(top.x, (top.y + reach).min(floor.max(top.y)));
                let ceiling = terrain.world.first_hit(below, top - Vec2::new(0.0, reach));
                if let Some((at, _)) = ceiling.filter(|&(at, _)| at != below) {
                    self.head_bumps.push(top.y - at.y);
                    self.all[index].ceiling = true;
                }
            }
        }
    }

    /// The indices of the ticks whose jump is `wanted`.
    pub fn jumps(&self, wanted: impl Fn(Impulse) -> bool) -> impl Iterator<Item = usize> {
        (0..self.all.len()).filter(move |&index| self.all[index].jump.is_some_and(&wanted))
    }

    /// The ticks from `index` to the end of its take.
    pub fn from(&self, index: usize) -> impl Iterator<Item = &Tick> {
        self.all[index..]
            .iter()
            .enumerate()
            .take_while(|(count, tick)| *count == 0 || !tick.is_first)
            .map(|(_, tick)| tick)
    }
}

/// Unless the trace `says_climbing`, a body climbs when it holds Up or Down at a ladder.
fn label(take: &[Row], terrain: &Terrain, says_climbing: bool) -> Vec<Tick> {
    let (world, hover) = (&terrain.world, Handling::new(terrain).hover);
    let is_solid =
        |feet: Vec2, x: f64, y: f64| world.still().is_in(BlockKind::Solid, feet + Vec2::new(x, y) * hover);
    let (mut climbs, mut aloft) = (false, u16::MAX);
    let tick = |(index, row): (usize, &Row)| {
        let before = &take[index.saturating_sub(1)];
        let (feet, fresh) = (row.feet, row.input.with(before.input, false));
        let at_ladder = !row.on_ground && world.still().touches_ladder(feet) && !fresh.has(Input::JUMP);
        climbs =
            if says_climbing { row.climbing } else { at_ladder && (climbs || row.input.vertical() != 0.0) };
        aloft = if before.on_ground { 0 } else { aloft.saturating_add(1) };
        let was_pressed =
            take[index.saturating_sub(LATEST)..=index].iter().any(|row| row.input.has(Input::JUMP));
        let wall = Side::BOTH.into_iter().find(|side| {
            is_solid(feet, 1.5 * side.sign(), -0.25) && !is_solid(feet, -1.5 * side.sign(), -0.25)
        });
        let ceiling = is_solid(feet, -0.25, -1.5) && is_solid(feet, 0.25, -1.5);
        Tick {
            line: row.line,
            is_first: index == 0,
            input: row.input,
            fresh,
            feet,
            moved: feet - before.feet,
            stood: before.on_ground,
            stands: row.on_ground,
            aloft,
            climbs,
            clings: climbs && (wall.is_some() || ceiling) && !world.still().touches_ladder(feet),
            wall,
            ceiling,
            floor: terrain.node_near(feet, hover).is_some(),
            jump: (index > 0 && takes_off(take, index) && !climbs && was_pressed).then_some(Impulse::Ground),
        }
    };
    take.iter().enumerate().map(tick).collect()
}

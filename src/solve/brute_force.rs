//! A slow search over every state of the body and every holding, to measure the solver against. It shares nothing with the
//! solver but the step function: it has no nodes, and takes items by rules of its own.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rustc_hash::FxHashMap;

use super::scenery::small_room;
use super::{Game, Solution, solve};
use crate::formats::Level;
use crate::nav::Terrain;
use crate::sim::{Body, Input, ItemKind, LevelState, Side, Stance, World};

/// Countdowns that are this many ticks apart count as equal.
const SAME_TIME: u64 = 12;
/// A body that is this many px further on has the lead.
const LEAST_LEAD: f64 = 0.1;

/// How finely it looks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resolution {
    /// The buttons may change this often.
    pub hold: usize,
    /// States this near each other are one: in px, and in px/s.
    pub px: f64,
    pub speed: f64,
    /// Whether it also goes on from a state that is further on its way than the others that it is one with. Without that,
    /// a long run can lose a little ground at each step.
    pub keeps_the_lead: bool,
}

impl Resolution {
    pub const COARSE: Self = Self { hold: 4, px: 4.0, speed: 70.0, keeps_the_lead: false };
    pub const FINE: Self = Self { hold: 2, px: 2.0, speed: 40.0, keeps_the_lead: false };
    pub const FINEST: Self = Self { hold: 1, keeps_the_lead: true, ..Self::FINE };
}

/// Each question about a level, with its answer.
pub(crate) type Verdicts = Vec<(String, bool)>;

/// For the room of `seed`: how many verdicts there are, and each on which the solver differs from the brute force. That looks
/// coarsely, and where the two differ again finely. If the solver still finds something that it does not, it looks at every tick.
pub(crate) fn disagreements(seed: u64) -> (usize, Vec<String>) {
    let level = Arc::new(small_room(seed));
    let game = Game::new(level.clone(), &level.profiles[0].profile).ok();
    let own =
        verdicts_of(&level, &game.and_then(|game| solve(&game, &AtomicBool::new(false))).unwrap_or_default());
    let mut other = brute_force(&level, Resolution::COARSE);
    if other != own {
        other = brute_force(&level, Resolution::FINE);
    }
    if own.iter().zip(&other).any(|(own, other)| own.1 && !other.1) {
        other = brute_force(&level, Resolution::FINEST);
    }
    let differing = own.iter().zip(other).filter(|(own, other)| *own != other);
    (
        own.len(),
        differing
            .map(|((question, answer), _)| format!("room {seed}: the solver says {answer} to \"{question}\""))
            .collect(),
    )
}

pub(crate) fn verdicts_of(level: &Level, solution: &Solution) -> Verdicts {
    verdicts(
        level,
        solution.way.is_some(),
        solution.soft_locks.iter().any(|lock| !lock.can_die),
        |item| solution.out_of_reach.iter().all(|it| it.item != item),
        |item| solution.skips.iter().any(|it| it.item == item),
    )
}

fn verdicts(
    level: &Level,
    finishes: bool,
    locks: bool,
    reaches: impl Fn(usize) -> bool,
    skips: impl Fn(usize) -> bool,
) -> Verdicts {
    let mut all = vec![("can be finished".into(), finishes), ("has a soft lock".into(), locks)];
    for (index, item) in level.items.iter().enumerate().filter(|(_, item)| !item.exit) {
        all.push((format!("reaches {}", item.name), reaches(index)));
        all.extend((item.kind() != ItemKind::Coin).then(|| (format!("skips {}", item.name), skips(index))));
    }
    all
}

#[derive(Clone)]
struct Moment {
    body: Body,
    level: LevelState,
    /// A bit for each key and ability that is taken.
    held: u64,
}

/// The level has no mover, up to 64 items, and no two abilities with a key in common.
pub(crate) fn brute_force(level: &Level, resolution: Resolution) -> Verdicts {
    let mut worlds = FxHashMap::<u64, World>::default();
    let world_for = |held: u64| {
        let items = level.items.iter().enumerate().filter(|(index, _)| held >> index & 1 == 1);
        level.world(
            &items
                .fold(level.profiles[0].profile.clone(), |profile, (_, item)| profile.granted(&item.grants)),
        )
    };
    let terrain = Terrain::of(world_for(0));
    let start = terrain.start(level.start).map(|place| terrain.body_at(place, 0.0, &terrain.world.start()));
    let mut waiting =
        VecDeque::from_iter(start.map(|body| (0, Moment { body, level: terrain.world.start(), held: 0 })));
    let (mut numbers, mut sources) = (FxHashMap::default(), vec![Vec::<u32>::new()]);
    let (mut resting, mut ends, mut finishing, mut touched) = (Vec::new(), Vec::new(), Vec::new(), 0_u64);
    while let Some((number, before)) = waiting.pop_front() {
        for input in choices(worlds.entry(before.held).or_insert_with(|| world_for(before.held)), &before) {
            let (mut now, mut has_finished) = (before.clone(), false);
            for _ in 0..resolution.hold {
                let world = worlds.entry(now.held).or_insert_with(|| world_for(now.held));
                world.step_in(&mut now.body, input, &mut now.level);
                let body = world.body_bounds(now.body.position);
                for (index, item) in level
                    .items
                    .iter()
                    .enumerate()
                    .filter(|(_, it)| it.bounds().is_entered_by(body) && !now.body.is_dead())
                {
                    touched |= 1 << index;
                    has_finished |= item.exit;
                    now.held |= u64::from(matches!(item.kind(), ItemKind::Key | ItemKind::Ability)) << index;
                    if let Some(gate) = item.opens.as_ref().and_then(|name| world.gate(name)) {
                        now.level.set_open(gate, true);
                    }
                }
                now.level.advance();
                if has_finished {
                    break;
                }
            }
            if has_finished || now.body.is_dead() {
                ends.push(number);
                finishing.extend(has_finished.then_some(now.held));
                continue;
            }
            let lead = lead(&now.body, level.profiles[0].profile.gravity);
            let (next, best) = numbers.entry(coarse(&now, resolution)).or_insert_with(|| {
                let next = sources.len() as u32;
                sources.push(Vec::new());
                resting.extend(now.body.at_rest().then_some(next));
                (next, f64::MIN)
            });
            let next = *next;
            if *best == f64::MIN || (resolution.keeps_the_lead && lead > *best + LEAST_LEAD) {
                *best = lead;
                waiting.push_back((next, now));
            }
            sources[next as usize].push(number);
        }
    }
    let mut can_end = vec![false; sources.len()];
    while let Some(number) = ends.pop() {
        if !std::mem::replace(&mut can_end[number as usize], true) {
            ends.extend(&sources[number as usize]);
        }
    }
    let is_stuck = !finishing.is_empty() && resting.iter().any(|&number| !can_end[number as usize]);
    let skips = |item: usize| finishing.iter().any(|held| held >> item & 1 == 0);
    verdicts(level, !finishing.is_empty(), is_stuck, |item| touched >> item & 1 == 1, skips)
}

/// How far `body` is on its way: along, and up.
fn lead(body: &Body, gravity: f64) -> f64 {
    let along = if body.velocity.x == 0.0 {
        0.0
    } else {
        (body.position.x + body.velocity.x / 10.0) * body.velocity.x.signum()
    };
    along + body.velocity.y.min(0.0).powi(2) / (2.0 * gravity) - body.position.y
}

fn choices(world: &World, Moment { body, level, .. }: &Moment) -> Vec<Input> {
    let mut extras = vec![Input::NONE, Input::JUMP];
    extras.extend((body.stance != Stance::Air).then_some(Input::DOWN | Input::JUMP));
    if body.stance != Stance::Air || world.touches_ladder(body.position, level) {
        extras.extend([Input::UP, Input::DOWN]);
    }
    extras.extend((world.profile().dash_speed > 0.0).then_some(Input::DASH));
    let ways = [None, Some(Side::Left), Some(Side::Right)].map(Input::toward);
    extras.into_iter().flat_map(|extra| ways.map(|way| way | extra)).collect()
}

fn coarse(
    Moment { body, level, held }: &Moment,
    resolution: Resolution,
) -> impl std::hash::Hash + Eq + use<> {
    let [place, pace] = [body.position * (1.0 / resolution.px), body.velocity * (1.0 / resolution.speed)]
        .map(|it| (it.x.round() as i16, it.y.round() as i16));
    let timers =
        [body.timers.coyote, body.timers.wall_jump, body.timers.dash_cooldown].map(|ticks| ticks > 0);
    let timers = (timers, resolution.keeps_the_lead.then_some(body.timers.coyote));
    let spent = (
        body.air_jumps_used,
        body.air_dashes_used,
        body.timers.dash,
        body.can_cut,
        body.held.has(Input::JUMP),
        body.at_rest(),
    );
    let countdown: u64 = level.open.iter().filter_map(|gate| level.shuts_in(gate)).sum();
    let crumbled = level.crumbling.iter().map(|it| {
        (1 + it.gone.saturating_sub(level.clock).div_ceil(resolution.hold as u64)) << (it.shape % 8 * 8)
    });
    (
        place,
        pace,
        body.stance as u8,
        timers,
        spent,
        *held,
        level.open,
        countdown.div_ceil(SAME_TIME),
        crumbled.sum::<u64>(),
    )
}

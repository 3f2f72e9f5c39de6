//! What is measured and not fitted. An ability that the trace never shows is left off, so that no edge needs it.

use super::dashes;
use super::ticks::{Impulse, Tick, Ticks};
use crate::author::trace::{median, quantile};
use crate::formats::Error;
use crate::nav::Terrain;
use crate::sim::{BlockKind, Input, Profile, Side, Vec2};

/// Speeds are measured over this many ticks, which evens out whole pixels.
const SPAN: usize = 5;

/// How many times the fastest fall that was seen is allowed, when none reached a top speed.
const UNSEEN_FALL: f64 = 2.0;

/// A body that pulls itself onto a ledge rises by at most this many times its height.
const LEDGE_RISE: f64 = 1.5;

/// `body`, with a first guess at its speed and all that is rare.
pub(super) fn measure(body: Profile, ticks: &Ticks, terrain: &Terrain) -> Result<Profile, Error> {
    let along = |tick: &Tick| tick.input.side().map_or(0.0, |side| side.sign() * tick.moved.x);
    if ticks.all.iter().map(along).sum::<f64>() < 0.0 {
        return Err(Error::new(
            "shows the body run against its buttons: Left and Right are swapped, or `x` grows leftward",
        ));
    }
    let runs = spans(ticks, |tick| tick.input.side().is_some_and(|side| tick.moved.x * side.sign() > 0.0));
    let run_speed = quantile(runs.map(|speed| speed.x.abs()), 0.6).ok_or_else(|| {
        Error::new("never shows the body run the way that is held: `buttons` needs L while Left is held, and R while Right is")
    })?;
    let fastest_fall = spans(ticks, |tick| !tick.stands).map(|speed| speed.y).fold(run_speed, f64::max);
    let drops = drops(ticks, terrain);
    let mut profile = Profile {
        run_speed,
        max_fall_speed: top_fall_speed(ticks).unwrap_or(UNSEEN_FALL * fastest_fall),
        climb_speed: climb_speed(ticks).unwrap_or(if has_failed_to_climb(ticks, terrain) {
            0.0
        } else {
            run_speed / 2.0
        }),
        drop_through: !drops.is_empty(),
        drops_on_down: drops.iter().any(|buttons| !buttons.has(Input::JUMP)),
        lip_height: tallest_lip(ticks, terrain),
        max_slope: steepest_slope(ticks, terrain).max(1.0),
        step_height: tallest_step(ticks, terrain).max(ticks.hover / 2.0).min(body.height / 2.0),
        ledge_inset: ledge_inset(ticks, terrain),
        jump_buffer_ticks: 0,
        ..body
    };
    measure_later_jumps(&mut profile, ticks);
    dashes::measure(&mut profile, ticks);
    measure_clinging(&mut profile, ticks);
    let slides = spans(ticks, |tick| {
        !tick.stands
            && !tick.climbs
            && tick.moved.y > 0.0
            && tick.wall.is_some()
            && tick.wall == tick.input.side()
    });
    profile.wall_slide_speed = steady_speed(slides.map(|speed| speed.y).collect())
        .filter(|&speed| speed < 0.7 * fastest_fall)
        .unwrap_or(0.0);
    Ok(profile)
}

/// The velocity over each [`SPAN`] ticks that are all `wanted`, in px/s.
fn spans(ticks: &Ticks, wanted: impl Fn(&Tick) -> bool) -> impl Iterator<Item = Vec2> {
    let whole =
        ticks.all.windows(SPAN).filter(move |span| span.iter().all(|tick| !tick.is_first && wanted(tick)));
    whole.map(|span| {
        span.iter().fold(Vec2::ZERO, |sum, tick| sum + tick.moved) * (1.0 / (SPAN as f64 * ticks.dt))
    })
}

/// The speed that most of `speeds` are at, if they are.
fn steady_speed(speeds: Vec<f64>) -> Option<f64> {
    let middle = median(speeds.iter().copied())?;
    let near: Vec<f64> =
        speeds.iter().copied().filter(|speed| (speed - middle).abs() <= middle / 4.0).collect();
    (near.len() >= 2 * SPAN && 2 * near.len() > speeds.len())
        .then(|| near.iter().sum::<f64>() / near.len() as f64)
}

/// The top falling speed, in px/s; none if no fall stopped gaining speed.
pub(super) fn top_fall_speed(ticks: &Ticks) -> Option<f64> {
    let falls = |tick: &Tick| {
        !tick.is_first
            && !tick.stands
            && !tick.climbs
            && !tick.floor
            && tick.wall.is_none()
            && tick.moved.y > 0.0
    };
    let sum = |span: &[Tick]| span.iter().map(|tick| tick.moved.y).sum::<f64>();
    let halves: Vec<[f64; 2]> = ticks
        .all
        .windows(2 * SPAN)
        .filter(|span| span.iter().all(falls))
        .map(|span| [sum(&span[..SPAN]), sum(&span[SPAN..])])
        .collect();
    let fastest = quantile(halves.iter().map(|half| half[1]), 0.98)?;
    let gain = quantile(halves.iter().map(|[first, second]| second - first), 0.9)?;
    let level: Vec<f64> = halves
        .iter()
        .filter(|[first, second]| {
            *first > 0.85 * fastest
                && (second - first).abs() <= (0.12 * gain).max(0.02 * fastest).min(0.3 * gain.max(0.0)) + 1e-6
        })
        .map(|half| half[1])
        .collect();
    let middle = median(level.iter().copied())?;
    let near: Vec<f64> = level.into_iter().filter(|speed| (speed - middle).abs() < 0.1 * middle).collect();
    Some(near.iter().sum::<f64>() / near.len() as f64 / (SPAN as f64 * ticks.dt))
}

pub(super) fn climb_speed(ticks: &Ticks) -> Option<f64> {
    let climbs = spans(ticks, |tick| {
        tick.climbs
            && !tick.clings
            && tick.input.vertical() != 0.0
            && tick.moved.y * tick.input.vertical() >= 0.0
    });
    steady_speed(climbs.map(|speed| speed.y.abs()).filter(|&speed| speed > 0.0).collect())
}

/// Walls, ceilings and ledges, in a trace that has the column `climbing`.
fn measure_clinging(profile: &mut Profile, ticks: &Ticks) {
    let mut on_walls = Vec::new();
    for hold in ticks.all.chunk_by(|a, b| a.climbs == b.climbs && !b.is_first).filter(|hold| hold[0].clings) {
        // A ledge is caught with neither Up nor Down, and is left before the body has climbed far.
        let rise = hold[0].feet.y - hold[hold.len() - 1].feet.y;
        if hold[0].input.vertical() == 0.0
            && hold[0].wall.is_some()
            && (0.0..=LEDGE_RISE * profile.height).contains(&rise)
        {
            profile.ledge_grab = true;
        } else {
            let climbs =
                hold.iter().skip(1).filter(|tick| tick.clings && tick.moved.y * tick.input.vertical() > 0.0);
            on_walls.extend(climbs.filter(|tick| !tick.ceiling).map(|tick| tick.moved.length() / ticks.dt));
        }
    }
    let speeds = on_walls.windows(SPAN).map(|span| span.iter().sum::<f64>() / SPAN as f64);
    profile.wall_climb_speed = steady_speed(speeds.collect()).unwrap_or(0.0);
    let crawls = spans(ticks, |tick| tick.clings && tick.ceiling && tick.moved.x != 0.0);
    profile.ceiling_climb_speed = steady_speed(crawls.map(Vec2::length).collect()).unwrap_or(0.0);
}

/// Whether Up was held at the foot of a ladder for long enough, and to no avail.
fn has_failed_to_climb(ticks: &Ticks, terrain: &Terrain) -> bool {
    let aside = Vec2::new(terrain.profile().width / 2.0, 0.0);
    let is_at_ladder = |feet: Vec2| {
        [feet - aside, feet + aside]
            .map(|feet| feet - Vec2::new(0.0, 2.0 * ticks.hover))
            .into_iter()
            .all(|feet| terrain.world.still().touches_ladder(feet))
    };
    let tries = |tick: &Tick| tick.stands && tick.input.vertical() < 0.0 && is_at_ladder(tick.feet);
    spans(ticks, tries).count() >= 3 * SPAN
}

/// The buttons of each time that the body sank through a platform that it stood on, well away from its ends, with Down
/// held.
fn drops(ticks: &Ticks, terrain: &Terrain) -> Vec<Input> {
    let (world, profile) = (&terrain.world, terrain.profile());
    let sinks = |index: usize| {
        let start = &ticks.all[index];
        let from = start.feet - start.moved;
        let beneath = ticks
            .from(index)
            .take_while(|tick| !tick.climbs && tick.moved.y >= 0.0)
            .take(4 * SPAN)
            .find(|tick| tick.feet.y > from.y + 2.0 * ticks.hover)?;
        let node = terrain.node_near(from, ticks.hover)?;
        let is_inside =
            node.left() + profile.width <= beneath.feet.x && beneath.feet.x <= node.right() - profile.width;
        let is_below = beneath.feet.y > node.point_at(beneath.feet.x).y + ticks.hover;
        let until_then = ticks.from(index).take_while(|tick| tick.line <= beneath.line);
        (is_inside && is_below && !world.still().is_in(BlockKind::Solid, beneath.feet))
            .then(|| until_then.fold(Input::NONE, |buttons, tick| buttons | tick.input))
    };
    let presses =
        |tick: &Tick| tick.stood && tick.input.has(Input::DOWN) && tick.fresh.has(Input::DOWN | Input::JUMP);
    (0..ticks.all.len()).filter(|&index| presses(&ticks.all[index])).filter_map(sinks).collect()
}

/// The steepest slope that the body walked up, as rise over run.
pub(super) fn steepest_slope(ticks: &Ticks, terrain: &Terrain) -> f64 {
    let reach = ticks.hover + terrain.profile().width;
    let slope = |span: &[Tick]| {
        let (from, to) = (span[0].feet, span[span.len() - 1].feet);
        let node = terrain.node_near(from, reach).filter(|node| node.distance_from(to) <= reach)?;
        let is_far = (to.x - from.x).abs() > terrain.profile().width / 2.0 && to.y < from.y;
        is_far.then(|| 1.01 * (node.point_at(from.x).y - node.point_at(to.x).y) / (to.x - from.x).abs())
    };
    let walks =
        ticks.all.windows(3 * SPAN).filter(|span| span.iter().all(|tick| tick.stands && !tick.is_first));
    let steepest = walks.filter_map(slope).fold(0.0, f64::max);
    // A slope of 1 is the default, and needs no allowance for rounding.
    if (1.0..1.02).contains(&steepest) { 1.0 } else { steepest }
}

/// The tallest step that the body walked up, in px.
fn tallest_step(ticks: &Ticks, terrain: &Terrain) -> f64 {
    let (mut tallest, mut last) = (0.0_f64, None);
    for tick in &ticks.all {
        if !tick.stands || tick.is_first || tick.climbs {
            last = None;
        } else if let Some(node) = terrain.node_near(tick.feet, ticks.hover / 2.0) {
            let was = last.replace(node).filter(|was| was.id() != node.id());
            let rise = was.map_or(0.0, |was| was.point_at(tick.feet.x).y - node.point_at(tick.feet.x).y);
            tallest = tallest.max(rise * 1.01);
        }
    }
    tallest
}

/// The furthest below the top of a wall that the body has been in the air, and slid onto it all the same, in px.
fn tallest_lip(ticks: &Ticks, terrain: &Terrain) -> f64 {
    let depth = |pair: &[Tick]| {
        let (before, tick) = (&pair[0], &pair[1]);
        let side = Side::of(tick.moved.x)?;
        let is_free = !(tick.is_first || tick.stood || tick.climbs || before.climbs || tick.jump.is_some());
        let node = terrain.node_near(tick.feet, ticks.hover).filter(|_| is_free)?;
        let (brink, top) = (node.limit(side.opposite()), node.height_at(tick.feet.x));
        let has_crossed =
            (before.feet.x - brink) * side.sign() <= 0.0 && (tick.feet.x - brink) * side.sign() > 0.0;
        // Most games move a body across before they move it down, so only what is beyond its own rise counts.
        let depth = before.feet.y + before.moved.y.min(0.0) - top;
        let is_wall = terrain.world.still().is_in(BlockKind::Solid, Vec2::new(tick.feet.x, top + depth));
        (has_crossed && is_wall && depth > ticks.hover / 2.0).then_some(depth)
    };
    ticks.all.windows(2).filter_map(depth).fold(0.0, f64::max).min(terrain.profile().height / 2.0)
}

/// How far short of a box's brink the body last stood squarely when it walked off, in px. With no such fall to
/// go by, it keeps its centre over the ground.
fn ledge_inset(ticks: &Ticks, terrain: &Terrain) -> f64 {
    let width = terrain.profile().width;
    let depth = |index: usize| {
        let side = Side::of(ticks.all[index].moved.x)?;
        let before = ticks.all[..index].iter().rev().take_while(|tick| tick.stands && !tick.is_first);
        // A round foot rolls down the corner before it lets go.
        let (tick, node) = before
            .take(2 * SPAN)
            .find_map(|tick| Some((tick, terrain.node_near(tick.feet, ticks.hover / 3.0)?)))?;
        Some((node.limit(side) - tick.feet.x) * side.sign())
            .filter(|&depth| depth < width + tick.moved.x.abs() && !node.has_wall(side))
    };
    let walks_off = |tick: &Tick| {
        tick.stood && !tick.stands && tick.jump.is_none() && !tick.climbs && !tick.input.has(Input::DOWN)
    };
    let falls = (0..ticks.all.len()).filter(|&index| walks_off(&ticks.all[index]));
    let (depths, strides): (Vec<f64>, Vec<f64>) =
        falls.filter_map(|index| Some((depth(index)?, ticks.all[index].moved.x.abs()))).unzip();
    // The last tick falls anywhere within a stride of the true end.
    let beyond = quantile(strides, 0.0).unwrap_or(0.0) / (depths.len() + 1) as f64;
    (quantile(depths, 0.1).unwrap_or(width) - beyond).clamp(0.0, width / 2.0)
}

/// How many jumps in the air work: up to the first that was pressed in vain more often than not.
fn air_jumps(ticks: &Ticks) -> u8 {
    const MOST: usize = 8;
    let (mut balance, mut used) = ([0; MOST], 0);
    for tick in &ticks.all {
        if tick.stands || tick.climbs {
            used = 0;
        } else if tick.is_first || matches!(tick.jump, Some(Impulse::BesideWall(_))) {
            // There is no telling how many it has left.
            used = MOST;
        } else if used < MOST && tick.jump == Some(Impulse::Air) {
            balance[used] += 1;
            used += 1;
        } else if used < MOST
            && tick.jump.is_none()
            && tick.fresh.has(Input::JUMP)
            && tick.moved.y > 0.0
            && !tick.stood
        {
            balance[used] -= 1;
        }
    }
    balance.iter().take_while(|&&worked| worked > 0).count() as u8
}

/// Coyote time, air jumps and wall jumps.
fn measure_later_jumps(profile: &mut Profile, ticks: &Ticks) {
    let up = |index: usize| -ticks.all[index].moved.y / ticks.dt;
    profile.air_jumps = air_jumps(ticks);
    let has_air_jumps = profile.air_jumps > 0;
    let wall_of = |index: usize| {
        if let Some(Impulse::BesideWall(side)) = ticks.all[index].jump { Some(side) } else { None }
    };
    let away = |index: usize, side: Side| {
        -side.sign() * ticks.from(index).take(2).map(|tick| tick.moved.x).sum::<f64>() / 2.0 / ticks.dt
    };
    let beside_walls: Vec<(usize, Side)> =
        (0..ticks.all.len()).filter_map(|index| Some((index, wall_of(index)?))).collect();
    let is_pushed = |&(index, side): &(usize, Side)| away(index, side) > profile.run_speed / 3.0;
    // An air jump beside a wall leaves it too, but only if that way is held.
    let is_thrown = |jump: &(usize, Side)| {
        is_pushed(jump)
            && ticks.all[jump.0].input.side() != Some(jump.1.opposite())
            && away(jump.0.saturating_sub(2), jump.1) < profile.run_speed / 6.0
    };
    let has_wall_jumps =
        beside_walls.iter().any(is_thrown) || (!has_air_jumps && beside_walls.iter().any(is_pushed));
    if has_wall_jumps {
        let pushed: Vec<(usize, Side)> = beside_walls.iter().copied().filter(is_pushed).collect();
        profile.wall_jump_speed = median(pushed.iter().map(|&(index, _)| up(index))).unwrap_or(0.0);
        profile.wall_jump_push = median(pushed.iter().map(|&(index, side)| away(index, side))).unwrap_or(0.0);
    }
    profile.air_jump_speed = median(ticks.jumps(|impulse| impulse == Impulse::Air).map(up))
        .filter(|_| has_air_jumps)
        .unwrap_or(0.0);
    // With air jumps, a late one cannot be told from one of those.
    profile.coyote_ticks = if has_air_jumps { 0 } else { coyote_ticks(ticks) };
    // A round foot has used some of that time before a box would leave.
    let early = profile.ledge_inset / (profile.run_speed * ticks.dt);
    profile.coyote_ticks = profile.coyote_ticks.saturating_sub(early.round() as u16);
}

/// How late a jump has worked, short of any press that did nothing. The last tick is left out, since the game's ledge may
/// end sooner.
fn coyote_ticks(ticks: &Ticks) -> u16 {
    let (mut latest, mut in_vain, mut has_walked_off) = (0, u16::MAX, false);
    for [tick, next] in ticks.all.array_windows() {
        has_walked_off =
            (has_walked_off || tick.stood) && !(tick.is_first || tick.climbs || tick.input.has(Input::DOWN));
        match tick.jump {
            Some(Impulse::Late(ticks)) => latest = latest.max(ticks),
            None if has_walked_off
                && !tick.stood
                && tick.fresh.has(Input::JUMP)
                && next.moved.y > tick.moved.y =>
            {
                in_vain = in_vain.min(tick.aloft);
            }
            _ => {}
        }
        has_walked_off &= tick.jump.is_none();
    }
    latest.min(in_vain.saturating_sub(1)).saturating_sub(1)
}

//! When a pilot sets off for an edge of a level that moves. It goes by the windows of phases.

use super::cache::PilotGraph;
use super::course::Course;
use super::seen::Observation;
use super::start::starts_on_foot;
use crate::nav::graph::{Edge, Replay, Timing};
use crate::sim::{LevelState, Side};

/// It means to take off this many seconds inside a window, or a third of a short one.
const MARGIN: f64 = 0.12;
/// A third of the shortest window that a bake with a margin keeps, in seconds.
const SURE_MARGIN: f64 = 0.08;
/// Of the time that a crumbling node lasts, a pilot may spend this share waiting on it.
const LINGER: f64 = 0.25;
/// In a game of whole pixels a walk often takes whole ticks. Rounding must not take one off, in any runtime.
const NOISE: f64 = 0.001;

/// The column to wait at for `edge`: where its run-up starts, but clear of any crumbling ground that it leads to.
pub(super) fn waiting_place(graph: &PilotGraph, edge: &Edge) -> f64 {
    let (terrain, radius) = (&graph.terrain, graph.cache.handling_on(edge.from.node).radius);
    let back = Side::of(edge.start_speed).map_or(0.0, |side| side.sign() * radius);
    let start = edge.take_off_window.run_up.rest_for(edge.take_off_window.aim) - back;
    if edge.crumbling_ahead(terrain).next().is_none() {
        return start;
    }
    let [left, right] = terrain.node(edge.from.node).safe_span(graph.profile().width + 2.0 * radius);
    start.clamp(left, right)
}

/// Whether a body that makes for the first of `edges` now gets there in a window, and from there on to a safe
/// node. Once it is under way, it asks for that first window alone, with no margin.
pub(super) fn is_right<'a>(
    graph: &PilotGraph,
    observed: &Observation,
    edges: impl Iterator<Item = &'a Edge>,
    is_lining_up: bool,
) -> bool {
    let (terrain, level) = (&graph.terrain, observed.level);
    let (mut clock, mut x, mut speed) = (level.clock, observed.pace.x, observed.pace.speed);
    let mut edges = edges.enumerate().peekable();
    while let Some((index, edge)) = edges.next() {
        let (from, to) = (terrain.node(edge.from.node), terrain.node(edge.to.node));
        let is_under_way = index == 0 && is_lining_up && (edge.take_off_window.aim - x) * speed >= 0.0;
        let margin = if is_under_way { 0 } else { graph.cache.handling.ticks(MARGIN) as u32 };
        let ready = clock + ticks_to_take_off(graph, edge, x, speed);
        let wait = edge
            .windows(level.time())
            .map_or(0, |timing| wait_with_margin(timing, edge.clock(level.time_at(ready)), margin));
        let leaves = ready + u64::from(wait);
        let lasts = (from.is_safe() || (clock..=leaves).all(|clock| from.is_on(level.time_at(clock))))
            && !terrain.wraps(from, level.time_at(clock), leaves - clock);
        let crumbles =
            from.ground().crumbles.iter().filter_map(|&shape| terrain.world.parts.crumble_of(shape));
        let holds =
            crumbles.map(|crumble| f64::from(crumble.after)).all(|after| f64::from(wait) <= LINGER * after);
        // Where the ground would not last, any chance is better than waiting.
        if !(lasts && holds) {
            return index == 0;
        }
        let is_out_of_step =
            |&(_, next): &(usize, &Edge)| edge.ticks_out_of_step(next, terrain, level.time_at(ready)) > 0;
        if index == 0 && (wait > 0 || (!is_under_way && edges.peek().is_some_and(is_out_of_step))) {
            return false;
        }
        // With no safe place to wait in, it goes as soon as it can.
        if is_under_way || (index == 0 && !from.is_safe()) {
            break;
        }
        // Near the take-off, it may have set the next node crumbling itself. An edge's supports leave no time for that.
        let is_crumbling = |&shape: &u32| level.crumbling(shape).is_some();
        if edge.conditions.supports().any(|shape| is_crumbling(&shape))
            || (!(index == 0 && is_lining_up) && to.ground().crumbles.iter().any(is_crumbling))
        {
            return false;
        }
        if to.is_safe() {
            break;
        }
        clock = leaves + edge.inputs.len() as u64;
        x = edge.to.position.x;
        speed = edge.start_speed;
    }
    true
}

fn ticks_to_take_off(graph: &PilotGraph, edge: &Edge, x: f64, speed: f64) -> u64 {
    let (handling, at) = (graph.cache.handling_on(edge.from.node), Course::of(graph, edge).take_off.column);
    // From rest, it goes as soon as it is near enough.
    let slack = if edge.start_speed == 0.0 && !starts_on_foot(edge) { 2.0 * handling.radius } else { 0.0 };
    let (gait, aim) = (&handling.gait, x.clamp(at - slack, at + slack));
    let walk = graph.terrain.walk_ticks(edge.from.node, x, aim);
    // Speeding up loses half of the time that it takes.
    let shortfall = (gait.top_speed - speed * Side::of(aim - x).map_or(0.0, Side::sign)).max(0.0);
    let speeding_up = shortfall * shortfall / (2.0 * gait.top_speed * gait.first_gain());
    (walk + speeding_up.min(2.0 * walk) + NOISE) as u64
}

/// Whether a body that makes for `edge` now takes off a little inside a window, or in the middle of a narrower one. It is
/// for an edge whose windows cannot be trusted, and tries the edge's own buttons. A body that `is_under_way` needs no margin.
pub(super) fn is_inside_window(
    graph: &PilotGraph,
    observed: &Observation,
    edge: &Edge,
    is_under_way: bool,
) -> bool {
    let clock = observed.level.clock + ticks_to_take_off(graph, edge, observed.pace.x, observed.pace.speed);
    let margin =
        if graph.profile().has_margin() { graph.cache.handling.ticks(SURE_MARGIN) as u64 } else { 1 };
    let kept_going = edge.conditions.with_lifts_kept_going(observed.level);
    let lands = |clock| {
        [observed.level].into_iter().chain(&kept_going).all(|level| {
            let level = LevelState { clock, ..level.clone() };
            let body = graph.terrain.body_at(edge.from, edge.start_speed, &level);
            graph.played.set(graph.played.get() + edge.inputs.len() as u32);
            Replay::of(edge).trial(&graph.terrain, body, &level).is_some()
        })
    };
    let offsets = || [margin / 2, margin].into_iter().filter(|&by| by > 0 && !is_under_way);
    lands(clock) && {
        let before = offsets().take_while(|&by| lands(clock.saturating_sub(by))).count();
        let after = offsets().take_while(|&by| lands(clock + by)).count();
        (before..=before + 1).contains(&after)
    }
}

/// The ticks from `clock` until a take-off is `margin` ticks inside a window at both ends.
fn wait_with_margin(timing: &Timing, clock: u64, margin: u32) -> u32 {
    let margin = margin.min(timing.longest_window() / 3);
    let earliest = clock + u64::from(timing.period - margin);
    let mut wait = 0;
    loop {
        match timing.time_left(earliest + u64::from(wait)) {
            0 => wait += timing.wait(earliest + u64::from(wait)),
            left if left <= 2 * margin => wait += left,
            _ => return wait,
        }
    }
}

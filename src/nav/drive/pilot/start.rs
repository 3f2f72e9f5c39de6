//! Works out where and how fast a pilot means to start an edge.

use std::sync::OnceLock;

use super::cache::PilotGraph;
use super::course::Start;
use super::leeway::least_speed;
use crate::nav::graph::{Edge, EdgeKind};
use crate::sim::{Input, Pace, Side};

/// A body that walks off a ledge goes at this share of its top speed at least.
const CREEP: f64 = 0.15;

/// Where the tries at an edge take off, from the first place toward an end of the window. None is the very
/// place that was proven.
const TRIES: [Option<f64>; 5] = [Some(0.0), None, Some(0.6), Some(-0.6), None];

impl Start {
    pub fn new(graph: &PilotGraph, edge: &Edge) -> Self {
        let (handling, take_off_window) = (graph.cache.handling_on(edge.from.node), &edge.take_off_window);
        let footing =
            if edge.is_tight { graph.profile().ledge_inset + handling.hover / 4.0 } else { handling.footing };
        let [firm_left, firm_right] = graph.terrain.node(edge.from.node).safe_span(footing);
        let (aim, stride) = (take_off_window.aim, handling.gait.stride());
        // A press past the footing does nothing, however well it would land. A link was made in the game itself.
        let is_link = edge.kind == EdgeKind::Link;
        let [left, right] =
            take_off_window.ends.map(|end| if is_link { end } else { end.clamp(firm_left, firm_right) });
        let spare =
            (stride / 2.0 + if edge.is_tight { 0.0 } else { handling.inset / 2.0 }).min((right - left) / 2.0);
        let column = match Side::of(edge.start_speed) {
            // Half a stride later than a link from the very brink would be too late.
            Some(Side::Left) if is_link && aim >= firm_left - handling.hover => {
                aim.max(firm_left + stride / 2.0)
            }
            Some(Side::Right) if is_link && aim <= firm_right + handling.hover => {
                aim.min(firm_right - stride / 2.0)
            }
            _ if is_link => aim,
            // A tight jump from a brink needs all the length that there is.
            Some(Side::Left) if edge.is_tight && left <= firm_left + stride => left + spare,
            Some(Side::Right) if edge.is_tight && right >= firm_right - stride => right - spare,
            _ if edge.is_tight => aim.clamp(
                (left + handling.inset).min((left + right) / 2.0),
                (right - handling.inset).max((left + right) / 2.0),
            ),
            _ => aim.max(left + spare).min(right - spare),
        };
        // A fall from rest is made on the move, which saves stopping on the very brink.
        let creeps = edge.inputs[0].side().filter(|_| starts_on_foot(edge));
        Self {
            column,
            ends: [left, right],
            inset: spare / 3.0,
            side: Side::of(edge.start_speed).or(creeps),
            speed: take_off_speed(graph, edge),
            wind_up: if edge.inputs[0].has(Input::JUMP) { graph.profile().late_jump_ticks } else { 0 },
            least_speed: OnceLock::new(),
        }
    }

    /// The column of the try that follows so many `misses` of `edge`, and the leftmost and rightmost that will do.
    #[inline]
    pub fn place(&self, graph: &PilotGraph, edge: &Edge, misses: u8) -> (f64, [f64; 2]) {
        let (first, [left, right], size) = (self.column, self.ends, graph.cache.handling.size);
        let at = match TRIES[usize::from(misses) % TRIES.len()] {
            Some(shift) if shift > 0.0 => first + (right - first).min(size) * shift,
            Some(shift) => first + (first - left).min(size) * shift,
            None => edge.take_off_window.aim.clamp(left, right),
        };
        (at, [(left + self.inset).min(at), (right - self.inset).max(at)])
    }

    /// The least speed with which the first try at `edge` lands well, in px/s.
    #[inline]
    pub fn least_speed(&self, graph: &PilotGraph, edge: &Edge) -> f64 {
        *self.least_speed.get_or_init(|| least_speed(graph, edge, self.column))
    }
}

/// Two columns, mirrored if need be so that `side` is to the right.
#[inline]
pub(super) fn mirrored([left, right]: [f64; 2], side: Side) -> [f64; 2] {
    if side == Side::Right { [left, right] } else { [-right, -left] }
}

/// Whether the first tick of `edge` holds nothing but a direction.
pub(super) fn starts_on_foot(edge: &Edge) -> bool {
    !edge.inputs[0].has(Input::UP | Input::DOWN | Input::JUMP | Input::DASH)
}

/// How fast to go into `edge`, in px/s. The window of a slow fall shows from how far back it still lands, so if
/// it holds one direction throughout, the speed from half as far is safe.
fn take_off_speed(graph: &PilotGraph, edge: &Edge) -> f64 {
    let (gait, take_off_window, first) = (graph.terrain.gait(), &edge.take_off_window, edge.inputs[0]);
    let mut pace = Pace { x: 0.0, speed: edge.start_speed.abs() };
    if !starts_on_foot(edge) || pace.speed >= gait.top_speed {
        return pace.speed;
    }
    let Some(side) = first.side() else { return pace.speed.max(CREEP * gait.top_speed) };
    let behind = take_off_window.aim * side.sign() - mirrored(take_off_window.ends, side)[0];
    let room = if edge.inputs.iter().all(|&input| input == first) { behind / 2.0 } else { 0.0 };
    // The path goes on gaining speed as far as the brink.
    let ahead = (graph.terrain.node(edge.from.node).limit(side) - take_off_window.aim) * side.sign();
    let way = room.max(if edge.start_speed == 0.0 && ahead < gait.stride() { ahead } else { 0.0 });
    while pace.x < way && pace.speed < gait.top_speed {
        pace = gait.next(pace, Some(Side::Right));
    }
    pace.speed.max(CREEP * gait.top_speed)
}

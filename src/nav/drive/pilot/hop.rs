//! Hopping on a node: over something that the level lacks, or over something that comes across a mover.

use super::cache::PilotGraph;
use super::flight::{Ending, Flight};
use super::handling::Handling;
use super::seen::Observation;
use crate::nav::graph::Node;
use crate::sim::{Body, Input, LevelState, Side};

/// For how many seconds a rider looks ahead, and has to be safe after a hop.
const FORESIGHT: f64 = 0.8;
const AFTERMATH: f64 = 0.3;

/// A body that has moved less than this is where it was, in px.
const STILL: f64 = 0.01;

/// The moments for a hop that are compared are this many ticks apart.
const PITCH: u32 = 2;

/// A run at something that a standing hop did not clear.
#[derive(Clone, Copy, Debug)]
pub(super) struct RunAt {
    pub side: Side,
    /// The columns where the run starts, and where the body jumps.
    start: f64,
    jump: f64,
    /// Where the body is going.
    pub goal: f64,
    is_under_way: bool,
}

impl RunAt {
    /// It jumps so as to be at the top over `obstacle`.
    pub fn new(graph: &PilotGraph, node: &Node, (obstacle, side): (f64, Side), goal: f64) -> Self {
        let (handling, profile) = (graph.cache.handling_on(node.id()), graph.profile());
        let [left, right] = node.safe_span(handling.inset + handling.radius);
        let (rise, run_up) = (
            profile.run_speed * profile.time_to_apex(),
            handling.gait.ticks_to_restart() * handling.gait.stride() / 2.0,
        );
        let start = (obstacle - side.sign() * (0.8 * rise + run_up)).clamp(left, right);
        let jump = obstacle - side.sign() * (0.8 * rise).min(0.7 * (obstacle - start).abs());
        Self { side, start, jump, goal, is_under_way: false }
    }

    /// The direction to hold; none when it is time to jump.
    pub fn advance(&mut self, handling: &Handling, observed: &Observation) -> Option<Side> {
        let ahead = |column: f64, x: f64| (column - x) * self.side.sign();
        self.is_under_way |= ahead(self.start, handling.braking_point(observed.pace)) >= -handling.radius;
        if !self.is_under_way {
            return Some(self.side.opposite());
        }
        (ahead(self.jump, observed.pace.x) > 0.0 || observed.pace.speed * self.side.sign() <= 0.0)
            .then_some(self.side)
    }
}

/// A hop toward the column `goal` of `node`, unless it would kill the body. `observed` is as that is drawn.
pub(super) fn over(graph: &PilotGraph, observed: &Observation, node: &Node, goal: f64) -> Option<Flight> {
    let (flight, (body, level)) =
        (Flight::hop(graph, node.id(), goal, graph.profile().air_jumps), observed.body_ahead(graph));
    matches!(flight.try_out(graph, body, level), Ending::Lands(..)).then_some(flight)
}

/// Watches for what would hit a rider, and picks the middle of the moments at which a hop clears it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Lookout {
    ticks: u32,
    /// For how many looks in a row a hop has been possible.
    looks: u32,
    /// Where the body was found safe at rest, with the level's access hash then, and for how many more looks that holds.
    safe: Option<(f64, u64, u32)>,
}

impl Lookout {
    /// The hop to make now, if any. `observed` is as `node` is drawn.
    pub fn watch(&mut self, graph: &PilotGraph, observed: &Observation, node: &Node) -> Option<Flight> {
        self.ticks += 1;
        if !self.ticks.is_multiple_of(PITCH) || !observed.stands || observed.is_pressing {
            return None;
        }
        let (handling, mut now) = (&graph.cache.handling, observed.body_ahead(graph));
        // For how many of `ticks` a body stays on its feet.
        let lasts = |(mut body, mut level): (Body, LevelState), ticks: u32| {
            let stays = |_: &u32| {
                graph.play(&mut body, Input::NONE, &mut level);
                graph.terrain.node_under(&body, &level).is_some()
            };
            (0..ticks).take_while(stays).count() as u32
        };
        let (foresight, x, access) =
            (handling.ticks(FORESIGHT) as u32, observed.pace.x, observed.level.access_hash());
        let is_at_rest = now.0.velocity.x == 0.0
            && node.ground().surface.belt == 0.0
            && observed.level.crumbling.is_empty();
        let holds = |&(column, hash, looks): &(f64, u64, u32)| {
            is_at_rest && (column - x).abs() < STILL && hash == access && looks > 0
        };
        self.safe = self.safe.filter(holds).map(|(column, hash, looks)| (column, hash, looks - 1));
        if self.safe.is_some() {
            return None;
        }
        // A body at rest looks twice as far, and then need not look for a while.
        let ticks = lasts(now.clone(), if is_at_rest { 2 * foresight } else { foresight });
        if ticks >= foresight {
            (self.looks, self.safe) = (0, Some((x, access, (ticks - foresight) / PITCH)));
            return None;
        }
        let flight = Flight::hop(graph, node.id(), observed.pace.x, 0);
        let aftermath = handling.ticks(AFTERMATH + FORESIGHT / 2.0) as u32;
        let clears = |(body, level): (Body, LevelState)| match flight.try_out(graph, body, level) {
            Ending::Lands(place, _, body, level) => {
                place.node == node.id() && lasts((body, level), aftermath) == aftermath
            }
            Ending::Fails(_) => false,
        };
        let later = || {
            let moment = now.clone();
            (0..PITCH).for_each(|_| graph.play(&mut now.0, Input::NONE, &mut now.1));
            moment
        };
        let wind_up = u32::from(graph.profile().late_jump_ticks) / PITCH;
        let moments = std::iter::repeat_with(later).skip(wind_up as usize).take(self.looks as usize + 2);
        // The last look has tried all but the last two.
        let is_clear = |(index, moment): &(u32, (Body, LevelState))| {
            (1..self.looks).contains(index) || clears(moment.clone())
        };
        let left = (0..).zip(moments).take_while(is_clear).count() as u32;
        self.looks = if left > 0 { self.looks + 1 } else { 0 };
        (left > 0 && left <= self.looks).then_some(flight)
    }
}

//! The best attempt to get from one node to another in one edge, and what it lacked.

use std::fmt;

use crate::author::bake::branch::Cursor;
use crate::author::bake::edges_between;
use crate::author::bake::explore::Exploration;
use crate::author::bake::setup::Setup;
use crate::author::fault::Cause;
use crate::author::tools::obstacle::{Obstacle, What, against, blocked_ladders, narrow_shaft};
use crate::author::{Fault, ProvenGraph, Verdict, verify};
use crate::formats::Recording;
use crate::nav::{BakeSettings, EdgeKind, NodeId, Terrain};
use crate::sim::{Body, Profile, Shape, Stance, Time, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WhyNot {
    pub lack: Lack,
    /// The feet, from the take-off to the nearest approach.
    pub path: Vec<Vec2>,
    /// The place on the other node that it was nearest to.
    pub target: Vec2,
}

impl WhyNot {
    /// The same, with any node that it names called what `number` calls it.
    pub fn renumbered(self, number: impl Fn(NodeId) -> NodeId) -> Self {
        match self.lack {
            Lack::Blocked(obstacle) => Self { lack: Lack::Blocked(obstacle.renumbered(number)), ..self },
            _ => self,
        }
    }
}

/// Distances are in px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lack {
    /// An edge is possible.
    Nothing,
    Height(f64),
    Distance(f64),
    Both {
        height: f64,
        distance: f64,
    },
    /// It gets there, but not slowly enough to stop.
    Brakes,
    /// It gets right above, but something is in between.
    Opening,
    Blocked(Obstacle),
    /// The body would fall this far, which is more than the profile's `max_drop`.
    Drop(f64),
    /// It lands there, but only by a move that the bake would not keep.
    Proof,
    /// Only a kind of move that the level's settings leave out gets there.
    Permission(EdgeKind),
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.lack.fmt(f)
    }
}

impl fmt::Display for Lack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Lack::Nothing => write!(f, "one edge can get there"),
            Lack::Height(height) => write!(f, "{:.0} px too high", height.ceil()),
            Lack::Distance(distance) => write!(f, "{:.0} px too far", distance.ceil()),
            Lack::Both { height, distance } => {
                write!(f, "{:.0} px too high and {:.0} px too far", height.ceil(), distance.ceil())
            }
            Lack::Brakes => write!(f, "every landing there is too fast to stop"),
            Lack::Blocked(obstacle) => obstacle.fmt(f),
            Lack::Drop(by) => {
                write!(f, "it would fall {:.0} px, further than the profile's `max_drop`", by.ceil())
            }
            Lack::Proof => write!(f, "it can be landed on, but only with no room for error"),
            Lack::Permission(kind) => {
                write!(f, "it takes a {}, which the bake's settings rule out", kind.label())
            }
            Lack::Opening => write!(f, "something is in the way"),
        }
    }
}

#[cfg(test)]
pub(crate) fn why_not(proven_graph: &ProvenGraph, from: NodeId, to: NodeId) -> Option<WhyNot> {
    why_not_in(&unlimited(proven_graph), proven_graph, from, to)
}

/// `free` is [`unlimited`]. It returns none if the body cannot leave `from` at all.
pub(super) fn why_not_in(
    free: &Setup,
    proven_graph: &ProvenGraph,
    from: NodeId,
    to: NodeId,
) -> Option<WhyNot> {
    let terrain = &*free.terrain;
    if let Some(edge) = edges_between(free, from, to).first() {
        let Verdict { path, .. } = verify(terrain, edge);
        return Some(WhyNot { lack: limit(proven_graph, from, to, edge), target: *path.last()?, path });
    }
    let mut found = Exploration::with_hopeless_jumps(free, terrain.node(from));
    let mut attempts = Vec::from_iter(nearest_miss(free, proven_graph, &mut found, to));
    while found.next_situation(free) {
        attempts.extend(nearest_miss(free, proven_graph, &mut found, to));
    }
    attempts.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, why_not)| why_not)
}

/// The same in far less time, for nodes that a bake has not joined. It makes one quick search, with movers as they start.
pub(crate) fn why_not_quickly(proven_graph: &ProvenGraph, from: NodeId, to: NodeId) -> Option<WhyNot> {
    quick_attempt(&unlimited(proven_graph), proven_graph, from, to)
}

pub(super) fn quick_attempt(
    free: &Setup,
    proven_graph: &ProvenGraph,
    from: NodeId,
    to: NodeId,
) -> Option<WhyNot> {
    let mut found = Exploration::with_hopeless_jumps(free, free.terrain.node(from));
    nearest_miss(free, proven_graph, &mut found, to).map(|(_, why_not)| why_not)
}

/// An attempt is free of the limits, so that it can tell when they are the reason.
pub(super) fn unlimited(proven_graph: &ProvenGraph) -> Setup {
    let profile =
        Profile { max_drop: 0.0, margin: 0.0, jump_margin: 0.0, ..proven_graph.graph.profile().clone() };
    let terrain = proven_graph.terrain().for_profile(proven_graph.shapes(), &profile);
    Setup::new(terrain.into(), proven_graph.shapes(), BakeSettings::default())
}

/// The best attempt at `to` of a search in one situation, and by how much it misses.
fn nearest_miss(
    free: &Setup,
    proven_graph: &ProvenGraph,
    found: &mut Exploration,
    to: NodeId,
) -> Option<(f64, WhyNot)> {
    let (terrain, mut state) = (&*free.terrain, found.state().clone());
    let (target, down, profile, start) =
        (terrain.node(to), terrain.world.down(), terrain.profile(), state.clock);
    let above = |feet: Vec2, cursor: Cursor| {
        let shift = terrain.shift(target, Time::in_step(start + u64::from(cursor.ticks)));
        target.point_at(target.confine(feet.x - shift.x)) + shift
    };
    let mut caps = blocked_ladders(terrain, proven_graph.shapes());
    caps.retain(|cap| cap.what == What::CappedLadder(to));

    let (mut best, mut capped): (Option<(f64, Cursor, Body)>, _) = (None, None);
    found.advance(free, usize::MAX, |body, cursor| {
        // Height is the harder thing to make up, and passing far overhead is no near miss.
        let by = above(body.position, cursor) - body.position;
        let miss = by.x.abs() + if by.y * down < 0.0 { 8.0 * by.y.abs() } else { by.y.abs() / 8.0 };
        if best.is_none_or(|best| miss < best.0) {
            best = Some((miss, cursor, *body));
        }
        if body.stance() == Stance::Ladder {
            let is_under = |cap: &&Obstacle| {
                terrain.world.body_bounds(body.position).grown(0.0, 2.0 * profile.height).contains(cap.at)
            };
            capped = caps.iter().find(is_under).copied().or(capped);
        }
    });
    let (miss, nearest, body) = best?;

    let near = above(body.position, nearest);
    let is_on_it = terrain.node_under(&body, &state.at(start + u64::from(nearest.ticks))) == Some(to);
    let landing = found.landings.iter().find(|landing| landing.to.node == to);
    let lack = match (landing, capped) {
        (Some(_), _) => Lack::Proof,
        (None, Some(cap)) => Lack::Blocked(cap),
        (None, None) if is_on_it => Lack::Brakes,
        (None, None) => {
            let (shapes, nodes) = (proven_graph.shapes(), [terrain.node(found.home()), target]);
            let lack = shortfall(terrain, shapes, body.position, near);
            let shaft = narrow_shaft(terrain, shapes, nodes, body.position);
            shaft.filter(|shaft| is_to_blame(shaft, lack)).map_or(lack, Lack::Blocked)
        }
    };
    let end = landing.map_or(nearest, |landing| landing.end);
    let take_off = found.take_off_of(end);
    let mut body =
        terrain.body_at(terrain.node(found.home()).place_at(take_off.position.x), take_off.speed, &state);
    let mut path = vec![body.position];
    for &input in found.inputs(end).iter() {
        terrain.world.play(&mut body, input, &mut state);
        path.push(body.position);
    }
    Some((miss, WhyNot { lack, path, target: landing.map_or(near, |_| body.position) }))
}

/// Whether a narrow `shaft` says more than the `lack` of the nearest attempt, which may be anywhere along a floor.
/// One with no ladder is not to blame for what a body could not reach in any case.
fn is_to_blame(shaft: &Obstacle, lack: Lack) -> bool {
    matches!(shaft.what, What::NarrowShaft { .. })
        || matches!(
            lack,
            Lack::Opening
                | Lack::Blocked(Obstacle {
                    what: What::Floor | What::Ceiling | What::NarrowOpening { .. },
                    ..
                })
        )
}

/// Which of the designer's limits, if any, rules out `edge` and every other between its nodes.
fn limit(proven_graph: &ProvenGraph, from: NodeId, to: NodeId, edge: &Recording) -> Lack {
    let is_possible = |settings| {
        !edges_between(
            &Setup::new(proven_graph.graph.terrain.clone(), proven_graph.shapes(), settings),
            from,
            to,
        )
        .is_empty()
    };
    let Verdict { outcome, kind, .. } = verify(proven_graph.terrain(), edge);
    match outcome {
        _ if is_possible(proven_graph.settings().clone()) => Lack::Nothing,
        _ if is_possible(BakeSettings::default()) => Lack::Permission(kind),
        Err(Fault { cause: Cause::LongDrop(by), .. }) => Lack::Drop(by),
        _ => Lack::Proof,
    }
}

/// What kept `feet`, which came nearest of all, from `target`.
pub(crate) fn shortfall(terrain: &Terrain, shapes: &[Shape], feet: Vec2, target: Vec2) -> Lack {
    let (by, tolerance) = (target - feet, terrain.gait().stride());
    let (distance, height) = (by.x.abs(), -by.y * terrain.world.down());
    let legs = [Vec2::new(by.x, 0.0), Vec2::new(0.0, by.y)]
        .into_iter()
        .filter(|leg| leg.distance(Vec2::ZERO) > tolerance);
    if let Some(obstacle) = legs.into_iter().find_map(|leg| against(terrain, shapes, feet, leg)) {
        return Lack::Blocked(obstacle);
    }
    match (distance > tolerance || (distance > 0.1 && height <= 0.0), height > 0.01) {
        (true, true) if height > tolerance => Lack::Both { height, distance },
        (true, _) => Lack::Distance(distance),
        (false, true) => Lack::Height(height),
        (false, false) => Lack::Opening,
    }
}

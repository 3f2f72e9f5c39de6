//! The best attempt to get from one node to another in one edge, and what it lacked.

use std::fmt;

use super::explore::{Cursor, explore};
use super::take_offs::take_offs;
use crate::nav::{NodeId, Terrain};
use crate::sim::{Body, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct WhyNot {
    pub lack: Lack,
    /// The feet, from the take-off to the nearest approach.
    pub path: Vec<Vec2>,
    /// The place on the other node that it was nearest to.
    pub target: Vec2,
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
}

impl fmt::Display for WhyNot {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.lack {
            Lack::Nothing => write!(f, "one edge can get there"),
            Lack::Height(height) => write!(f, "{:.0} px too high", height.ceil()),
            Lack::Distance(distance) => write!(f, "{:.0} px too far", distance.ceil()),
            Lack::Both { height, distance } => {
                write!(f, "{:.0} px too high and {:.0} px too far", height.ceil(), distance.ceil())
            }
            Lack::Brakes => write!(f, "every landing there is too fast to stop"),
            Lack::Opening => write!(f, "something is in the way"),
        }
    }
}

/// None if the body cannot leave `from` at all.
pub(crate) fn why_not(terrain: &Terrain, from: NodeId, to: NodeId) -> Option<WhyNot> {
    let (target, down) = (terrain.node(to), terrain.world.down());
    // How far feet are to the side of the target, and how far below it.
    let shortfall = |feet: Vec2| {
        let near = target.point_at(target.confine(feet.x));
        (near, Vec2::new((near.x - feet.x).abs(), (feet.y - near.y) * down))
    };
    let mut best: Option<(f64, Cursor, Body)> = None;
    let found =
        explore(terrain, terrain.node(from), take_offs(terrain, terrain.node(from), true), |body, cursor| {
            // Height is the harder thing to make up, and passing far overhead is no near miss.
            let short = shortfall(body.position).1;
            let miss = short.x + if short.y > 0.0 { 8.0 * short.y } else { -short.y / 8.0 };
            if best.is_none_or(|best| miss < best.0) {
                best = Some((miss, cursor, *body));
            }
        });
    let (_, nearest, body) = best?;
    let landing = found.landings.iter().find(|landing| landing.to.node == to);
    let (near, short) = shortfall(body.position);
    let tolerance = terrain.gait().stride();
    let lack = match (short.x > tolerance || (short.x > 0.1 && short.y <= 0.0), short.y > 0.01) {
        _ if landing.is_some() => Lack::Nothing,
        (true, true) if short.y > tolerance => Lack::Both { height: short.y, distance: short.x },
        (true, _) => Lack::Distance(short.x),
        (false, true) => Lack::Height(short.y),
        (false, false) if terrain.node_under(&body) == Some(to) => Lack::Brakes,
        (false, false) => Lack::Opening,
    };
    let end = landing.map_or(nearest, |landing| landing.end);
    let take_off = found.take_off_of(end);
    let mut body = terrain.body_at(terrain.node(from).place_at(take_off.position.x), take_off.speed);
    let mut path = vec![body.position];
    for &input in found.inputs(end).iter() {
        terrain.world.step(&mut body, input);
        path.push(body.position);
    }
    Some(WhyNot { lack, path, target: landing.map_or(near, |landing| landing.to.position) })
}

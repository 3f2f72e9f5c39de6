//! A follower as games save it, in whichever format they chose.
//!
//! Some formats go by position and not by name, so these fields and their types keep their order for
//! good, whatever becomes of [`Follower`]'s. The followers in `tests/v1` hold them to that.

use serde::{Deserialize, Serialize};

use super::script::Script;
use super::{DEFAULT_SNAP, Follower, Phase};
use crate::nav::drive::flyer::{FlightPlan, Flyer};
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{EdgeId, NodeId, Place};
use crate::nav::route::{Ending, Itinerary, Journey, Plan, Surcharge, Target, Waypoint};
use crate::sim::{Body, GateId, Side, Vec2};

/// What the bits of `recoveries` above the count say.
const GOES_ANYWHERE: u8 = 0x80;
const FLIES: u8 = 0x40;

/// Only the body, the state and the target are needed. With no `graph` the follower plans again.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Follower")]
pub(super) struct Saved {
    body: Body,
    state: FollowerState,
    #[serde(default)]
    steady: u32,
    #[serde(default)]
    graph: (u64, u64),
    #[serde(default)]
    script: Script,
    target: Option<Target>,
    goal: Option<Place>,
    plan: Option<Plan>,
    /// The last edge comes first. A flyer has no edges, and keeps the numbers of its plan here.
    #[serde(default)]
    route: Vec<(EdgeId, u32)>,
    #[serde(default)]
    manner: Manner,
    node: Option<NodeId>,
    #[serde(default)]
    avoided: Vec<EdgeId>,
    #[serde(default)]
    careful: bool,
    #[serde(default)]
    recoveries: u8,
    #[serde(default = "default_snap")]
    snap_limit: f64,
    #[serde(default)]
    snaps: u32,
}

#[derive(Default, Serialize, Deserialize)]
struct Manner {
    aside: f64,
    on_foot: bool,
    look: Option<Side>,
}

fn default_snap() -> f64 {
    DEFAULT_SNAP
}

impl From<Follower> for Saved {
    fn from(follower: Follower) -> Self {
        let journey = follower.journey;
        let mut route = Vec::from_iter(journey.route.iter());
        route.reverse();
        let (steady, recoveries) = match follower.phase {
            Phase::Walking { steady } | Phase::TakingEdge { steady } => (steady, 0),
            Phase::Careful => (0, 0),
            Phase::Recovering { attempts, steady } => (steady, attempts),
        };
        Self {
            body: follower.body,
            state: follower.state,
            steady: follower.flyer.as_ref().map_or(steady, |flyer| flyer.worked),
            // With another stamp, it looks for a quicker route when it is loaded.
            graph: (journey.graph.0, journey.graph.1 ^ u64::from(journey.is_outdated)),
            script: follower.script,
            target: journey.target,
            goal: journey.goal,
            plan: journey.plan,
            route: follower.flyer.as_ref().and_then(|flyer| flyer.plan.as_ref()).map_or(route, pack),
            manner: Manner { aside: follower.aside, on_foot: journey.on_foot, look: follower.look },
            node: follower.node,
            avoided: journey.surcharges.iter().map(|surcharge| surcharge.edge).collect(),
            careful: follower.phase == Phase::Careful,
            recoveries: recoveries
                | (u8::from(follower.goes_anywhere) * GOES_ANYWHERE)
                | (u8::from(follower.flyer.is_some()) * FLIES),
            snap_limit: follower.snap_limit,
            snaps: follower.snaps,
        }
    }
}

impl From<Saved> for Follower {
    fn from(mut saved: Saved) -> Self {
        let flags = saved.recoveries;
        saved.recoveries &= !(GOES_ANYWHERE | FLIES);
        let flyer = (flags & FLIES != 0).then(|| {
            Box::new(Flyer {
                plan: unpack(&std::mem::take(&mut saved.route)),
                worked: std::mem::take(&mut saved.steady),
            })
        });
        let steady = saved.steady;
        let phase = if saved.script.edge.is_some() {
            Phase::TakingEdge { steady }
        } else if saved.script.is_running() || saved.recoveries > 0 {
            Phase::Recovering { attempts: saved.recoveries, steady }
        } else if saved.careful {
            Phase::Careful
        } else {
            Phase::Walking { steady }
        };
        let close = |edge| Surcharge { edge, ticks: f64::INFINITY };
        Self {
            body: saved.body,
            state: saved.state,
            phase,
            script: saved.script,
            journey: Journey {
                graph: saved.graph,
                target: saved.target,
                goal: saved.goal,
                plan: saved.plan,
                route: Itinerary::from_last(saved.route),
                surcharges: saved.avoided.into_iter().map(close).collect(),
                on_foot: saved.manner.on_foot,
                is_outdated: false,
                asked: None,
            },
            node: saved.node,
            aside: saved.manner.aside,
            look: saved.manner.look,
            snap_limit: saved.snap_limit,
            snaps: saved.snaps,
            expected: None,
            own_level: None,
            flyer,
            goes_anywhere: flags & GOES_ANYWHERE != 0,
            perch: None,
        }
    }
}

/// A plan as points that each have a note: its targets, the first with its ending, and then its waypoints. A number
/// is the two halves of its bits.
fn pack(plan: &FlightPlan) -> Vec<(EdgeId, u32)> {
    let ending = match plan.ending {
        Ending::Goal => -1.0,
        Ending::Short => -2.0,
        Ending::Gate(gate) => f64::from(gate.0),
    };
    let waypoints = plan.waypoints.iter().map(|waypoint| (waypoint.at, f64::from(waypoint.is_tight)));
    let points = [(plan.searched_for, ending), (plan.target, 0.0)].into_iter().chain(waypoints);
    let numbers = points.flat_map(|(point, note)| [point.x, point.y, note]);
    numbers.map(f64::to_bits).map(|bits| (EdgeId((bits >> 32) as u32), bits as u32)).collect()
}

fn unpack(packed: &[(EdgeId, u32)]) -> Option<FlightPlan> {
    let numbers = Vec::from_iter(
        packed.iter().map(|&(high, low)| f64::from_bits(u64::from(high.0) << 32 | u64::from(low))),
    );
    let mut points = numbers.chunks_exact(3).map(|entry| (Vec2::new(entry[0], entry[1]), entry[2]));
    let ((searched_for, ending), (target, _)) = (points.next()?, points.next()?);
    let ending = match ending {
        -1.0 => Ending::Goal,
        -2.0 => Ending::Short,
        gate => Ending::Gate(GateId(gate as u8)),
    };
    let waypoints = Vec::from_iter(points.map(|(at, note)| Waypoint { at, is_tight: note != 0.0 }));
    let is_whole = !waypoints.is_empty() && numbers.iter().all(|number| number.is_finite());
    is_whole.then_some(FlightPlan { searched_for, target, waypoints, ending })
}

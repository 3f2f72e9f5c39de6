//! A follower as games save it, in whichever format they chose.
//!
//! Some formats go by position and not by name, so these fields and their types keep their order for
//! good, whatever becomes of [`Follower`]'s. The followers in `tests/v1` hold them to that.

use serde::{Deserialize, Serialize};

use super::{DEFAULT_SNAP, Follower, Phase};
use crate::nav::journey::{Journey, Plan};
use crate::nav::script::Script;
use crate::nav::search::Surcharge;
use crate::nav::target::Target;
use crate::nav::{EdgeId, FollowerState, NodeId, Place};
use crate::sim::{Body, Side};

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
        let (steady, recoveries) = match follower.phase {
            Phase::Walking { steady } | Phase::TakingEdge { steady } => (steady, 0),
            Phase::Careful => (0, 0),
            Phase::Recovering { attempts, steady } => (steady, attempts),
        };
        Self {
            body: follower.body,
            state: follower.state,
            steady,
            // With another stamp, it looks for a quicker route when it is loaded.
            graph: (journey.graph.0, journey.graph.1 ^ u64::from(journey.is_outdated)),
            script: follower.script,
            target: journey.target,
            goal: journey.goal,
            plan: journey.plan,
            route: journey.route,
            manner: Manner { aside: follower.aside, on_foot: journey.on_foot, look: follower.look },
            node: follower.node,
            avoided: journey.surcharges.iter().map(|surcharge| surcharge.edge).collect(),
            careful: follower.phase == Phase::Careful,
            recoveries,
            snap_limit: follower.snap_limit,
            snaps: follower.snaps,
        }
    }
}

impl From<Saved> for Follower {
    fn from(saved: Saved) -> Self {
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
                route: saved.route,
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
        }
    }
}

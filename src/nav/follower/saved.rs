//! A follower as games save it, in whichever format they chose.
//!
//! Some formats go by position and not by name, so these fields and their types keep their order for
//! good, whatever becomes of [`Follower`]'s. The followers in `tests/v1` hold them to that.

use serde::{Deserialize, Serialize};

use super::{DEFAULT_SNAP, Follower, Manner, Plan};
use crate::nav::script::Script;
use crate::nav::target::Target;
use crate::nav::{EdgeId, FollowerState, NodeId, Place};
use crate::sim::Body;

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

fn default_snap() -> f64 {
    DEFAULT_SNAP
}

impl From<Follower> for Saved {
    fn from(follower: Follower) -> Self {
        Self {
            body: follower.body,
            state: follower.state,
            steady: follower.steady,
            graph: follower.graph,
            script: follower.script,
            target: follower.target,
            goal: follower.goal,
            plan: follower.plan,
            route: follower.route,
            manner: follower.manner,
            node: follower.node,
            avoided: follower.avoided,
            careful: follower.careful,
            recoveries: follower.recoveries,
            snap_limit: follower.snap_limit,
            snaps: follower.snaps,
        }
    }
}

impl From<Saved> for Follower {
    fn from(saved: Saved) -> Self {
        Self {
            body: saved.body,
            state: saved.state,
            steady: saved.steady,
            graph: saved.graph,
            script: saved.script,
            target: saved.target,
            goal: saved.goal,
            plan: saved.plan,
            route: saved.route,
            manner: saved.manner,
            node: saved.node,
            avoided: saved.avoided,
            careful: saved.careful,
            recoveries: saved.recoveries,
            snap_limit: saved.snap_limit,
            snaps: saved.snaps,
        }
    }
}

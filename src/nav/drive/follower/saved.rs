//! A follower as games save it. The tag is its body's: a follower is a snapshot if its body is one.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::lookahead::Lookahead;
use super::phase::Phase;
use super::script::Script;
use super::{DEFAULT_SNAP, Follower};
use crate::nav::drive::flyer::Flyer;
use crate::nav::drive::status::FollowerState;
use crate::nav::graph::{EdgeId, NodeId, Place};
use crate::nav::route::Journey;
use crate::sim::{Body, LevelState, SavedBody, Side, StableHash, Vec2, required, saved_layouts};

#[derive(Serialize, Deserialize)]
enum Snapshot {
    V3 {
        checksum: u32,
        #[serde(with = "Fields")]
        follower: Follower,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Follower")]
struct Fields {
    /// The body is saved before the snapshot.
    #[serde(skip, default = "stand_in")]
    body: Body,
    state: FollowerState,
    phase: Phase,
    steady: u32,
    script: Script,
    journey: Journey,
    node: Option<NodeId>,
    lookahead: Lookahead,
    snap_limit: f64,
    snaps: u32,
    expected: u64,
    own_level: Option<Box<LevelState>>,
    flyer: Option<Box<Flyer>>,
}

fn stand_in() -> Body {
    Body::new(Vec2::ZERO)
}

impl Serialize for Follower {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut fields = writer.serialize_struct("Follower", 2)?;
        fields.serialize_field("body", &self.body)?;
        fields.serialize_field(
            "snapshot",
            &Snapshot::V3 { checksum: self.checksum(), follower: self.clone() },
        )?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Follower {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let mut saved = <Layouts as Deserialize>::deserialize(reader)?;
        let Some(Snapshot::V3 { checksum, follower }) = saved.snapshot.take() else {
            return from_plain_struct(saved);
        };
        let follower = Self { body: saved.body.body, ..follower };
        Ok(if follower.checksum() == checksum { follower } else { follower.without_plans() })
    }
}

impl Follower {
    /// A plan is full of indices into a graph, which is not at hand when it is loaded. So it is trusted only if the
    /// follower is just as it was saved, which it is not after damage, an edit or a change to these types.
    fn checksum(&self) -> u32 {
        let mut hash = StableHash::default();
        hash.bytes(format!("{self:?}").as_bytes());
        hash.finish() as u32
    }

    /// The follower with its body, its goal and the edge that it is on. It plans the rest again.
    fn without_plans(self) -> Self {
        let mut fresh = Self {
            state: self.state,
            snaps: self.snaps,
            own_level: self.own_level,
            journey: self.journey.afresh(),
            ..Self::at_rest(self.body, self.snap_limit)
        };
        if let Some((_, first)) = self.script.edge.filter(|_| self.script.is_running()) {
            fresh.phase = if self.script.next > first { Phase::TakingEdge } else { Phase::Waiting };
            fresh.script = self.script;
        }
        fresh
    }
}

saved_layouts! {
    Layouts for "Follower": Snapshot, if |body| body.was_snapshot;
    else {
        body: SavedBody,
        state: FollowerState,
        steady: u32,
        graph: (u64, u64),
        script: Script,
        target: Option<PlainTarget>,
        goal: Option<Place>,
        plan: Option<PlainPlan>,
        route: Vec<(EdgeId, u32)>,
        manner: PlainManner,
        node: Option<NodeId>,
        avoided: Vec<EdgeId>,
        careful: bool,
        recoveries: u8,
        snap_limit: f64,
        snaps: u32,
    }
}

#[derive(Deserialize)]
#[serde(rename = "Target")]
#[expect(dead_code, reason = "a format that goes by position has to be read in full")]
struct PlainTarget {
    latest: Vec2,
    before: Vec2,
    aim: Vec2,
    still: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Plan")]
#[expect(dead_code, reason = "a format that goes by position has to be read in full")]
struct PlainPlan {
    goal: Place,
    start: NodeId,
    substitute: Option<Place>,
}

#[derive(Deserialize)]
#[serde(rename = "Manner")]
#[expect(dead_code, reason = "a format that goes by position has to be read in full")]
struct PlainManner {
    aside: f64,
    on_foot: bool,
    look: Option<Side>,
}

/// Reads a follower of version 1 or 2.
fn from_plain_struct<E: serde::de::Error>(saved: Layouts) -> Result<Follower, E> {
    /// This bit of `recoveries` says that the target was set with `set_target_anywhere`.
    const GOES_ANYWHERE: u8 = 0x80;
    let mut follower = Follower::at_rest(saved.body.body, saved.snap_limit.unwrap_or(DEFAULT_SNAP));
    follower.state = required(saved.state, "state")?;
    follower.snaps = saved.snaps.unwrap_or(0);
    follower.journey.graph.layout = saved.graph.map_or(0, |(layout, _)| layout);
    follower.script = saved.script.unwrap_or_default();
    match saved.target.flatten() {
        Some(target) if saved.recoveries.unwrap_or(0) & GOES_ANYWHERE != 0 => {
            follower.set_target_anywhere(target.latest)
        }
        Some(target) => follower.set_target(target.latest),
        None => {}
    }
    Ok(follower.without_plans())
}

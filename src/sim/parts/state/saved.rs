//! A level's state as games save it.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Crumbling, GateClock, LAST_TICK, Lead, LevelState};
use crate::sim::{GateSet, required, saved_layouts};

/// No state of version 2 was saved with this clock. Any reader of JSON can hold it exactly.
const TAG: u64 = 2 * LAST_TICK;

#[derive(Serialize, Deserialize)]
enum Snapshot {
    V3(#[serde(with = "Fields")] LevelState),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "LevelState")]
struct Fields {
    clock: u64,
    epoch: u64,
    leads: Vec<Lead>,
    open: GateSet,
    gate_clocks: Vec<GateClock>,
    crumbling: Vec<Crumbling>,
}

saved_layouts! {
    Layouts for "LevelState": Snapshot, if |clock| *clock == TAG;
    else {
        clock: u64,
        open: GateSet,
        trodden: Vec<Crumbling>,
    }
}

impl Serialize for LevelState {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut fields = writer.serialize_struct("LevelState", 2)?;
        fields.serialize_field("tag", &TAG)?;
        fields.serialize_field("snapshot", &Snapshot::V3(self.clone()))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for LevelState {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let saved = <Layouts as Deserialize>::deserialize(reader)?;
        let state = match saved.snapshot {
            Some(Snapshot::V3(state)) => state,
            None => Self {
                crumbling: required(saved.trodden, "trodden")?,
                ..Self::new(saved.clock, required(saved.open, "open")?)
            },
        };
        Ok(Self { clock: state.clock.min(LAST_TICK), ..state })
    }
}

//! A body as games save it.

use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Timers;
use crate::sim::{Body, Input, Side, Stance, Vec2, required, saved_layouts};

/// No body of version 1 or 2 was saved at this position.
const TAG: Vec2 = Vec2 { x: -1e30, y: 1e30 };

#[derive(Serialize, Deserialize)]
enum Snapshot {
    V3(#[serde(with = "Fields")] Body),
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Body")]
struct Fields {
    position: Vec2,
    velocity: Vec2,
    stance: Stance,
    facing: Side,
    held: Input,
    can_cut: bool,
    air_jumps_used: u8,
    air_dashes_used: u8,
    timers: Timers,
}

saved_layouts! {
    Layouts for "Body": Snapshot, if |position| *position == TAG;
    else {
        position: Vec2,
        velocity: Vec2,
        stance: Stance,
        facing: Side,
        held: Input,
        can_cut: bool,
        air_jumps_used: u8,
        air_dashes_used: u8,
        timers: PlainTimers,
    }
}

#[derive(Deserialize)]
#[serde(rename = "Timers")]
struct PlainTimers {
    /// With `can_cut`, this is the jump's hold.
    coyote: u16,
    jump_buffer: u16,
    dash: u16,
    dash_cooldown: u16,
    wall_jump: u16,
    regrab: u16,
}

/// A body that has been read, with the layout that it was in.
pub(crate) struct SavedBody {
    pub body: Body,
    pub was_snapshot: bool,
}

impl Serialize for Body {
    fn serialize<S: Serializer>(&self, writer: S) -> Result<S::Ok, S::Error> {
        let mut fields = writer.serialize_struct("Body", 2)?;
        fields.serialize_field("tag", &TAG)?;
        fields.serialize_field("snapshot", &Snapshot::V3(*self))?;
        fields.end()
    }
}

impl<'de> Deserialize<'de> for Body {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        SavedBody::deserialize(reader).map(|saved| saved.body)
    }
}

impl<'de> Deserialize<'de> for SavedBody {
    fn deserialize<D: Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
        let saved = <Layouts as Deserialize>::deserialize(reader)?;
        if let Some(Snapshot::V3(body)) = saved.snapshot {
            return Ok(Self { body, was_snapshot: true });
        }
        let PlainTimers { coyote, jump_buffer, dash, dash_cooldown, wall_jump, regrab } =
            required(saved.timers, "timers")?;
        let can_cut = required(saved.can_cut, "can_cut")?;
        let (coyote, jump_hold) = if can_cut { (0, coyote) } else { (coyote, 0) };
        let body = Body {
            position: saved.position,
            velocity: required(saved.velocity, "velocity")?,
            stance: required(saved.stance, "stance")?,
            facing: required(saved.facing, "facing")?,
            held: required(saved.held, "held")?,
            can_cut,
            air_jumps_used: required(saved.air_jumps_used, "air_jumps_used")?,
            air_dashes_used: required(saved.air_dashes_used, "air_dashes_used")?,
            timers: Timers {
                coyote,
                jump_hold,
                jump_buffer,
                dash,
                dash_cooldown,
                wall_jump,
                regrab,
                grip: 0,
            },
        };
        Ok(Self { body, was_snapshot: false })
    }
}

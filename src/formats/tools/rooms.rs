//! The `bounds` key of a level.

use serde::Deserialize;

use crate::sim::Room;

/// A room that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "Room")]
pub(super) struct CheckedRoom(pub Room);

impl TryFrom<Room> for CheckedRoom {
    type Error = String;

    fn try_from(room: Room) -> Result<Self, String> {
        room.check().map(|()| Self(room))
    }
}

/// The key with its list; nothing if there are none.
pub(super) fn write(rooms: &[Room]) -> String {
    let line = |Room { x, y, w, h }: &Room| format!("        (x: {x}, y: {y}, w: {w}, h: {h}),\n");
    match rooms {
        [] => String::new(),
        _ => format!("    bounds: [\n{}    ],\n", rooms.iter().map(line).collect::<String>()),
    }
}

//! The ways in which an imported level may be easier on the player than its map.

/// Something that an import skipped or approximated, and that a sign-off so says nothing of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Leniency {
    /// A door that is locked, or has a switch, is not in the level.
    SkippedDoor,
    /// A door that needs all of its switches or keys opens with any one.
    AnySwitch,
    /// A switch that toggles, shuts a door or stops a lift does not.
    OneWaySwitch,
    /// A lift runs without something that it waits for.
    EagerLift,
    /// A time or a speed could not be read.
    UnreadTime,
}

impl Leniency {
    pub const ALL: [Self; 5] =
        [Self::SkippedDoor, Self::AnySwitch, Self::OneWaySwitch, Self::EagerLift, Self::UnreadTime];

    /// Its word in `last_import`.
    pub fn key(self) -> &'static str {
        ["skipped_door", "any_switch", "one_way_switch", "eager_lift", "unread_time"][self as usize]
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::SkippedDoor => "the import left out a locked door, so the player walks through it",
            Self::AnySwitch => {
                "a door of the map needs all of its switches or keys, but here any one opens it"
            }
            Self::OneWaySwitch => {
                "a switch of the map toggles, shuts a door or stops a lift, which it cannot do here"
            }
            Self::EagerLift => "a lift of the map waits for something that it does not wait for here",
            Self::UnreadTime => {
                "a time or a speed of the map could not be read, so the level does not keep to it"
            }
        }
    }
}

//! The `nodes` key of a level: what a designer says about nodes.

use serde::Deserialize;

use super::writing::{list, pair};
use crate::formats::text::quoted;
use crate::sim::Vec2;

const LONGEST_NAME: usize = 64;

/// Nodes are derived, so a note is anchored in the world. It is about each profile's node there.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct NodeNote {
    pub at: Vec2,
    #[serde(default)]
    pub name: String,
    /// Whether it is no problem if the node cannot be reached, or is a trap.
    #[serde(default)]
    pub ignored: bool,
}

/// A note that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "NodeNote")]
pub(super) struct CheckedNote(pub NodeNote);

impl TryFrom<NodeNote> for CheckedNote {
    type Error = String;
    fn try_from(note: NodeNote) -> Result<Self, String> {
        note.check().map(|()| Self(note))
    }
}

impl NodeNote {
    pub fn check(&self) -> Result<(), String> {
        if self.name.chars().count() > LONGEST_NAME || self.name.chars().any(char::is_control) {
            return Err(format!("a node's `name` must be one line of {LONGEST_NAME} characters at most"));
        }
        self.at.check()
    }

    pub fn is_blank(&self) -> bool {
        self.name.is_empty() && !self.ignored
    }
}

pub(super) fn write(notes: &[NodeNote]) -> String {
    let entry = |note: &NodeNote| {
        let name =
            if note.name.is_empty() { String::new() } else { format!(", name: {}", quoted(&note.name)) };
        format!("(at: {}{name}{})", pair(note.at), if note.ignored { ", ignored: true" } else { "" })
    };
    list("nodes", notes.iter().map(entry))
}

//! A level's list of switches.

use serde::Deserialize;

use super::writing::pair;
use crate::formats::text::quoted;
use crate::sim::Switch;

/// A switch that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "Switch")]
pub(super) struct CheckedSwitch(pub Switch);

impl TryFrom<Switch> for CheckedSwitch {
    type Error = String;

    fn try_from(switch: Switch) -> Result<Self, String> {
        switch.check().map(|()| Self(switch))
    }
}

/// The key with its list; nothing if there are none.
pub(super) fn write(switches: &[Switch]) -> String {
    let line = |Switch { at, size, gate, for_ticks }: &Switch| {
        let size = if *size == Switch::SIZE { String::new() } else { format!(", size: {}", pair(*size)) };
        let ticks = for_ticks.map_or(String::new(), |ticks| format!(", for_ticks: {ticks}"));
        format!("        (at: {}{size}, gate: {}{ticks}),\n", pair(*at), quoted(gate))
    };
    match switches {
        [] => String::new(),
        _ => format!("    switches: [\n{}    ],\n", switches.iter().map(line).collect::<String>()),
    }
}

//! A level's list of gates.

use serde::Deserialize;

use crate::formats::text::quoted;
use crate::sim::Gate;

/// A gate that is checked as it is read, so that an error has a place.
#[derive(Deserialize)]
#[serde(try_from = "Gate")]
pub(super) struct CheckedGate(pub Gate);

#[cfg(feature = "tools")]
impl TryFrom<Gate> for CheckedGate {
    type Error = String;

    fn try_from(gate: Gate) -> Result<Self, String> {
        gate.check().map(|()| Self(gate))
    }
}

/// The key with its list; nothing if there are none.
pub(super) fn write(gates: &[Gate]) -> String {
    let line = |Gate { name, open, force_ticks }: &Gate| {
        let force = force_ticks.map_or(String::new(), |ticks| format!(", force_ticks: {ticks}"));
        format!("        (name: {}{}{force}),\n", quoted(name), if *open { ", open: true" } else { "" })
    };
    match gates {
        [] => String::new(),
        _ => format!("    gates: [\n{}    ],\n", gates.iter().map(line).collect::<String>()),
    }
}

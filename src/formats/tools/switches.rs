//! A level's list of switches.

use serde::Deserialize;

use super::writing::{list, pair};
use crate::formats::Error;
use crate::formats::text::{from_ron, quoted};
use crate::formats::version::Format;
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

pub(super) fn write(switches: &[Switch]) -> String {
    list("switches", switches.iter().map(write_switch))
}

/// An entry of the list, which is also what the clipboard holds.
pub(crate) fn write_switch(Switch { at, size, gate, for_ticks }: &Switch) -> String {
    let size = if *size == Switch::SIZE { String::new() } else { format!(", size: {}", pair(*size)) };
    let ticks = for_ticks.map_or(String::new(), |ticks| format!(", for_ticks: {ticks}"));
    format!("(at: {}{size}, gate: {}{ticks})", pair(*at), quoted(gate))
}

/// Reads entries that [`write_switch`] wrote, with commas between them.
pub(crate) fn read_switches(text: &str) -> Result<Vec<Switch>, Error> {
    let switches: Vec<CheckedSwitch> = from_ron(&format!("[{text}\n]"), Format::LEVEL)?;
    Ok(switches.into_iter().map(|switch| switch.0).collect())
}

//! Gates, switches and lifts that wait, as an export has them. The editor's bake and a game's share this.

use hopgraph::Vec2;
use serde_json::{Value, json};

use super::sheet::Sheet;
use crate::mark::{Mark, Meaning};

/// A body cannot overlap a solid switch, so it touches one from this far off, in px.
const SKIN: f64 = 1.0;

/// The gate of a door with this `mark`.
pub fn gate_of(mark: &Mark, starts_open: bool, tick_rate: u32) -> Value {
    json!({"name": mark.label, "open": starts_open, "force_ticks": ticks(mark.force_time, tick_rate)})
}

/// The switch that a node is marked as.
pub fn switch_of(sheet: &Sheet, tick_rate: u32) -> Option<Value> {
    let mark = sheet.subject.mark.as_ref().filter(|mark| mark.meaning == Meaning::Switch)?;
    let [min, max] = Some(sheet.bounds()).filter(|[min, max]| min.x < max.x && min.y < max.y)?;
    // An agent turns back at the first touch of two boxes. Round shapes have not met by then, so it has to go further in.
    let size = match sheet.subject.is_area {
        true => Vec2::new((max.x - min.x) / 2.0, max.y - min.y),
        false => max - min + Vec2::new(SKIN, SKIN) * 2.0,
    };
    let ticks = ticks(mark.open_time, tick_rate);
    Some(json!({"at": (min + max) * 0.5, "size": size, "gate": mark.gate.as_ref()?, "for_ticks": ticks}))
}

/// When the motion of a lift with this `gate` starts.
pub fn starts_of(gate: Option<&String>) -> Value {
    gate.map_or(json!("ridden"), |gate| json!({"gate": gate}))
}

/// Gives `level` the `switches`, and lists their gates and those of its `lifts`, which need have no door.
pub fn wire<'a>(level: &mut Value, switches: Vec<Value>, lifts: impl Iterator<Item = &'a String>) {
    if let Some(gates) = level["gates"].as_array_mut() {
        for name in switches.iter().map(|switch| switch["gate"].clone()).chain(lifts.map(|gate| json!(gate)))
        {
            if gates.iter().all(|gate| gate["name"] != name) {
                gates.push(json!({"name": name}));
            }
        }
    }
    level["switches"] = switches.into();
}

/// A time of 0 is none.
fn ticks(seconds: f64, tick_rate: u32) -> Option<u32> {
    Some((seconds * f64::from(tick_rate)).ceil() as u32).filter(|&ticks| ticks > 0)
}

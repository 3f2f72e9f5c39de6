//! Describes switches, what each opens, and for how much longer.

use std::collections::BTreeMap;

use super::scene::SPECK;
use super::{Ink, Scene, gate_named};
use crate::formats::Level;
use crate::sim::{Bounds, Geometry, Vec2};

/// A switch has a wire to this many of the things that its gate works, the nearest first.
const MOST_WIRES: usize = 4;
/// The length of a lever's handle, in screen points.
const HANDLE: f64 = 13.0;

impl Scene {
    /// Each switch in its gate's colour, with wires to what the gate works. One that runs out has a countdown.
    pub fn switches(&mut self, level: &Level) {
        if level.switches.is_empty() {
            return;
        }
        let worked = worked_places(level);
        for switch in &level.switches {
            let mut ends = worked.get(&switch.gate).cloned().unwrap_or_default();
            ends.sort_by(|a, b| a.distance(switch.at).total_cmp(&b.distance(switch.at)));
            ends.truncate(MOST_WIRES);
            if !Bounds::around(ends.iter().copied()).union(switch.bounds()).overlaps(&self.view) {
                continue;
            }
            let Some(gate) = gate_named(&switch.gate, &level.gates) else { continue };
            let (ink, is_open) = (Ink::of_gate(gate, &level.gates), self.level.is_open(gate));
            let shuts_in = self.level.shuts_in(gate);
            for end in ends {
                self.dashes(vec![switch.at, end], 1.0, ink, if is_open { 0.8 } else { 0.45 });
                self.dot(end, 2.5 * self.weight, ink, 1.0);
                if let Some(ticks) = shuts_in {
                    // A door's name is at its middle.
                    self.label_if_clear(end, -20.0, ticks.to_string(), ink);
                }
            }
            self.lever(switch.bounds(), ink, is_open);
            let words = match (shuts_in, switch.for_ticks) {
                (Some(ticks), _) => format!("{} shuts in {ticks}", switch.gate),
                (None, Some(ticks)) => format!("opens {} for {ticks} ticks", switch.gate),
                (None, None) => format!("opens {}", switch.gate),
            };
            if switch.size.distance(Vec2::ZERO) > SPECK / 2.0 * self.unit {
                let top = Vec2::new(switch.at.x, switch.bounds().min.y);
                self.label_if_clear(top, HANDLE + 13.0, words, ink);
            }
        }
    }

    /// The box of a switch, with a handle that leans to the right once it `is_thrown`.
    pub fn lever(&mut self, bounds: Bounds, ink: Ink, is_thrown: bool) {
        self.fill(bounds.corners(), ink, if is_thrown { 0.85 } else { 0.3 });
        self.line(Geometry::rect(bounds).outline(), 1.5 * self.weight, ink, 1.0);
        let pivot = Vec2::new(bounds.centre().x, bounds.min.y);
        let lean = Vec2::new(if is_thrown { 0.6 } else { -0.6 }, -0.8);
        let knob = pivot + lean * (HANDLE * f64::from(self.weight) * self.unit);
        self.line(vec![pivot, knob], 2.0 * self.weight, ink, 1.0);
        self.dot(knob, 3.0 * self.weight, ink, 1.0);
    }
}

/// For each gate's name, the middles of its doors and lifts as they are drawn, and the starts of its links.
fn worked_places(level: &Level) -> BTreeMap<&String, Vec<Vec2>> {
    let mut all: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for shape in &level.shapes {
        for name in shape.properties.gate_names() {
            all.entry(name).or_default().push(shape.bounds().centre());
        }
    }
    for link in &level.links {
        if let Some(used) = &link.gate {
            all.entry(&used.name).or_default().push(link.from);
        }
    }
    all
}

//! Describes what shapes do: where movers go, what comes and goes, springs, ice and belts.

use std::f64::consts::TAU;

use super::scene::SPECK;
use super::{Ink, Scene, Setting};
use crate::formats::Level;
use crate::nav::Timing;
use crate::sim::{Bounds, Gate, GateId, LevelState, Motion, Parts, Shape, Starts, Surface, Vec2};

/// These are in screen points: from one chevron of a belt to the next, the length of a spring's arrow, and the radius
/// of a dial.
const CHEVRON_PITCH: f64 = 14.0;
const ARROW: f64 = 20.0;
const DIAL: f64 = 13.0;

pub(crate) fn gate_of(shape: &Shape, gates: &[Gate]) -> Option<GateId> {
    gate_named(&shape.properties.gate.as_ref()?.name, gates)
}

pub(crate) fn gate_named(name: &str, gates: &[Gate]) -> Option<GateId> {
    gates.iter().position(|gate| gate.name == name).map(|index| GateId(index as u8))
}

/// A mover has the colour of the gate that runs it, if one does.
fn ink_of_motion(motion: &Motion, gates: &[Gate]) -> Ink {
    let gate = motion.starts.gate().and_then(|name| gate_named(name, gates));
    gate.map_or(Ink::Mover, |gate| Ink::of_gate(gate, gates))
}

fn moved(shape: &Shape, by: Vec2) -> Shape {
    shape.reshaped(shape.geometry.mapped(|point| point + by))
}

impl Scene {
    /// Those of the level's shapes that move, or come and go, and are `wanted`. One that is gone is dashed.
    pub fn changing_shapes(
        &mut self,
        level: &Level,
        parts: &Parts,
        setting: Setting,
        is_wanted: impl Fn(&Shape) -> bool,
    ) {
        for rules in parts.iter() {
            let (shape, state) = (&level.shapes[rules.shape as usize], &self.level);
            let (properties, offset, gate) =
                (&shape.properties, parts.shift(rules, state.time()), gate_of(shape, &level.gates));
            if !(properties.is_dynamic()
                && is_wanted(shape)
                && shape.bounds().shifted(offset).overlaps(&self.view))
            {
                continue;
            }
            let is_there = parts.is_there(rules, state, state.clock);
            let is_giving_way = state.crumbling(rules.shape).is_some();
            let is_waiting = state.time().runs_for(rules.part) == 0;
            let of_motion = properties.moving().map_or(Ink::Mover, |it| ink_of_motion(it, &level.gates));
            let ink = match gate {
                Some(gate) => Ink::of_gate(gate, &level.gates),
                None if properties.crumble.is_some() => Ink::Crumbling,
                None if shape.kind == crate::sim::Kind::Solid => of_motion,
                None => Ink::Shape(shape.kind),
            };
            let shape = moved(shape, offset);
            self.gate_name(&shape, ink);
            if !is_there {
                self.dashes(shape.geometry.outline(), 1.2, ink, 0.6);
                continue;
            }
            let alpha = if is_giving_way || (setting.has_art && shape.imported) { 0.45 } else { 1.0 };
            self.shape(&shape, alpha);
            for piece in shape.geometry.trapezoids().into_iter().filter(|_| gate.is_some()) {
                self.fill(piece.corners(), ink, 0.35);
            }
            self.line(shape.geometry.outline(), 1.5 * self.weight, ink, alpha);
            self.surface(&shape);
            if is_waiting {
                self.pause_sign(shape.bounds(), of_motion);
            }
        }
    }

    /// A door has the name of its gate on itself, since a lintel or a floor is often just above it. A bridge has it above,
    /// clear of its node's number.
    fn gate_name(&mut self, shape: &Shape, ink: Ink) {
        let (bounds, size) = (shape.bounds(), shape.bounds().size());
        if let Some(used) = &shape.properties.gate
            && size.distance(Vec2::ZERO) > SPECK * self.unit
        {
            let top = Vec2::new(bounds.centre().x, bounds.min.y);
            let (at, lift) = if size.y > size.x { (bounds.centre(), 0.0) } else { (top, 11.0) };
            self.label_if_clear(at, lift, used.to_string(), ink);
        }
    }

    /// Two bars on a lift that waits. They are at its left end, since its node's number covers its middle.
    pub fn pause_sign(&mut self, lift: Bounds, ink: Ink) {
        if lift.size().x >= 2.0 * SPECK * self.unit {
            let at = Vec2::new(lift.min.x + SPECK * self.unit, lift.centre().y);
            self.dot(at, 7.0, Ink::Background, 0.9);
            for left in [-3.0, 1.0] {
                let bar = [(left, -3.5), (left + 2.0, -3.5), (left + 2.0, 3.5), (left, 3.5)];
                self.emblem(at, &bar, ink, 1.0);
            }
        }
    }

    /// The way that each mover goes, and what a lift waits for.
    pub fn rules(&mut self, level: &Level, is_wanted: impl Fn(&Shape) -> bool) {
        let view = self.view;
        let ruled = level.shapes.iter().filter(|shape| shape.properties.is_dynamic());
        for shape in ruled.filter(|shape| is_wanted(shape) && shape.swept().overlaps(&view)) {
            let bounds = shape.bounds();
            if let Some(motion) = shape.properties.moving() {
                let path = Vec::from_iter(motion.keys.iter().map(|key| bounds.centre() + key.1));
                let ink = ink_of_motion(motion, &level.gates);
                for &key in &path {
                    self.dot(key, 2.2 * self.weight, ink, 0.8);
                }
                self.line(path, 1.0, ink, 0.45);
                let words = match &motion.starts {
                    Starts::Always => None,
                    Starts::Ridden => Some("starts when ridden".into()),
                    Starts::Gate(name) => Some(format!("runs while {name} is open")),
                };
                // A node's number is just under its floor.
                if let Some(words) = words.filter(|_| bounds.size().x > 2.0 * SPECK * self.unit) {
                    let foot = Vec2::new(bounds.centre().x, bounds.max.y) + motion.offset(0);
                    self.label_if_clear(foot, -26.0, words, ink);
                }
            }
        }
    }

    /// An outline of `shape` at each of its keys, and a few between them.
    pub fn ghosts_along(&mut self, shape: &Shape, motion: &Motion) {
        const BETWEEN: u32 = 4;
        for pair in motion.keys.windows(2).filter(|pair| pair[0].1 != pair[1].1) {
            for step in 1..BETWEEN {
                let by = pair[0].1 + (pair[1].1 - pair[0].1) * (f64::from(step) / f64::from(BETWEEN));
                self.line(moved(shape, by).geometry.outline(), 1.0, Ink::Mover, 0.18);
            }
        }
        for key in &motion.keys {
            self.dashes(moved(shape, key.1).geometry.outline(), 1.2, Ink::Mover, 0.8);
        }
    }

    /// The movers near `region`, in outline, where they are in `state`.
    pub fn ghosts_at(&mut self, level: &Level, parts: &Parts, region: Bounds, state: &LevelState) {
        for rules in parts.iter().filter(|rules| rules.layer.motion.is_some()) {
            let shape = &level.shapes[rules.shape as usize];
            if shape.swept().overlaps(&region) {
                let ghost = moved(shape, parts.shift(rules, state.time()));
                self.line(ghost.geometry.outline(), 1.5, Ink::Player, 0.5);
            }
        }
    }

    /// `shape` as it is drawn, with the signs of its surface.
    pub fn sample(&mut self, shape: &Shape) {
        self.shape(shape, 1.0);
        self.surface(shape);
    }

    /// The signs of a spring, ice, a belt and crumbling.
    pub(super) fn surface(&mut self, shape: &Shape) {
        let (properties, bounds, unit) = (&shape.properties, shape.bounds(), self.unit);
        if properties.first_rule().is_none() || bounds.size().x < SPECK * unit {
            return;
        }
        let Surface { grip, belt } = properties.surface;
        let depth = (7.0 * unit).min(bounds.size().y.max(3.0 * unit));
        for piece in shape.geometry.trapezoids().into_iter().filter(|piece| piece.left < piece.right) {
            let [left, right, ..] = piece.corners();
            let along = |x: f64, down: f64| {
                left + (right - left) * ((x - left.x) / (right.x - left.x)) + Vec2::new(0.0, down)
            };
            let band = [left, right, along(right.x, 1.6 * depth), along(left.x, 1.6 * depth)]
                .map(|point| Vec2::new(point.x, point.y.min(bounds.max.y)));
            if grip != Surface::PLAIN.grip {
                self.fill(band, if grip < Surface::PLAIN.grip { Ink::Ice } else { Ink::Crumbling }, 0.45);
            }
            let (from, to, arm) = (left.x.max(self.view.min.x), right.x.min(self.view.max.x), 3.0 * unit);
            for x in Self::steps(from + arm, to - arm, CHEVRON_PITCH * unit).filter(|_| belt != 0.0) {
                let (back, tip) = (x - arm.copysign(belt), x + arm.copysign(belt));
                self.line(
                    vec![along(back, 0.5 * depth), along(tip, depth), along(back, 1.5 * depth)],
                    1.6,
                    Ink::Belt,
                    1.0,
                );
            }
        }
        if properties.crumble.is_some() {
            let at = |x: f64, y: f64| bounds.min + Vec2::new(bounds.size().x * x, bounds.size().y * y);
            self.line(
                vec![at(0.45, 0.0), at(0.6, 0.35), at(0.4, 0.6), at(0.55, 1.0)],
                1.2,
                Ink::Crumbling,
                0.9,
            );
        }
        if let Some(velocity) = properties.spring {
            let foot =
                Vec2::new(bounds.centre().x, if velocity.y > 0.0 { bounds.max.y } else { bounds.min.y });
            let path = [
                foot,
                foot + velocity * (ARROW * unit * f64::from(self.weight) / velocity.distance(Vec2::ZERO)),
            ];
            self.line(shape.geometry.outline(), 2.0, Ink::Spring, 1.0);
            self.line(path.to_vec(), 2.0, Ink::Spring, 1.0);
            self.arrow(&path, 8.0, Ink::Spring, 1.0);
        }
    }

    /// A window of phases as a dial round `centre`: lit where a take-off works, with a hand at `clock`.
    pub fn dial(&mut self, centre: Vec2, timing: &Timing, clock: u64) {
        const SEGMENTS: f64 = 48.0;
        let (period, radius) = (f64::from(timing.period), DIAL * self.unit);
        let on_rim = |phase: f64| {
            let (sine, cosine) = (phase / period * TAU).sin_cos();
            centre + Vec2::new(sine, -cosine) * radius
        };
        let arc = |from: f64, to: f64| {
            let pieces = ((to - from) / period * SEGMENTS).ceil();
            Vec::from_iter(
                (0..=pieces as u32).map(|piece| on_rim(from + (to - from) * f64::from(piece) / pieces)),
            )
        };
        self.dot(centre, DIAL as f32 + 4.0, Ink::Background, 0.9);
        self.line(arc(0.0, period), 2.0, Ink::Disabled, 1.0);
        for &(from, to) in &timing.windows {
            self.line(arc(from.into(), to.into()), 4.5, Ink::Good, 1.0);
        }
        let hand = on_rim((clock % u64::from(timing.period)) as f64);
        self.line(vec![centre, hand], 1.6, Ink::Selected, 1.0);
    }
}

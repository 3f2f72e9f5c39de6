//! Where each node is at any time: by its transform, its animations, its path and what drives it from afar.

mod animation;
mod control;

use std::collections::{BTreeMap, BTreeSet, btree_map};
use std::rc::Rc;

use super::classes::{is_control, is_placed};
use super::curve::Curve;
use super::entry::Entry;
use super::touches::{Reach, Touches};
use super::track::Track;
use super::tree::{NodeId, Tree};
use crate::formats::Error;
use crate::import::frame::Frame;
use crate::import::vocabulary::mentions;
use crate::sim::Vec2;

/// The speed along a path that nothing states one for, in px/s.
const USUAL_SPEED: f64 = 60.0;
/// How many nodes one node's place may depend on.
const MOST_STEPS: usize = 256;

/// The numbers that place a node. `Along` is in px on its path.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Dial {
    X,
    Y,
    Angle,
    Width,
    Height,
    Along,
}

#[derive(Default)]
struct Joint {
    /// None if its place is not relative to another's.
    parent: Option<NodeId>,
    /// By [`Dial`].
    values: [f64; 6],
    skew: f64,
    /// Each with what its values are multiplied by.
    tracks: BTreeMap<Dial, (Track, f64)>,
    follows: Option<Following>,
    driver: Option<Driver>,
    /// The AnimationPlayer of each track that plays on it. A track may set several dials.
    players: Vec<NodeId>,
    assumption: Option<String>,
    /// Whether its animated x, and its y, are in the level's space.
    is_global: [bool; 2],
}

/// A RemoteTransform2D.
#[derive(Clone, Copy)]
struct Driver {
    id: NodeId,
    /// Whether it sets the position, the rotation and the scale.
    sets: [bool; 3],
    /// Whether it hands on its place in the level, and not that in its parent.
    is_global: bool,
}

struct Following {
    curve: Rc<Curve>,
    loops: bool,
    turns: bool,
    offset: Vec2,
}

pub(super) struct Rig(Vec<Joint>);

/// How a node moves.
#[derive(Default)]
pub(super) struct Movement {
    /// Of all that moves it, in seconds.
    pub periods: Vec<f64>,
    pub assumption: Option<String>,
}

impl Rig {
    /// Adds to `touches` what it does not model, and a warning for each animation that cannot be read.
    pub fn new(tree: &Tree, touches: &mut Touches, warnings: &mut Vec<String>) -> Result<Self, Error> {
        let (mut rig, mut curves) = (Self(Vec::new()), BTreeMap::new());
        for node in &tree.nodes {
            let entry = &node.entry;
            let mut joint = Joint { values: [0.0, 0.0, 0.0, 1.0, 1.0, 0.0], ..Joint::default() };
            if is_placed(node.class()) {
                let (at, scale) = (entry.vector("position", Vec2::ZERO)?, entry.vector("scale", (1.0, 1.0))?);
                let angle = entry.number("rotation", entry.number("rotation_degrees", 0.0)?.to_radians())?;
                joint.values = [at.x, at.y, angle, scale.x, scale.y, 0.0];
                joint.skew = entry.number("skew", 0.0)?;
                if let Some(&[a, b, c, d, x, y]) = entry.get("transform").and_then(|own| own.value.numbers())
                {
                    joint.place(Frame { origin: Vec2::new(x, y), x: Vec2::new(a, b), y: Vec2::new(c, d) });
                }
                if let Some(cell) = node.cell {
                    joint.place(joint.frame(0.0).then(cell));
                }
            } else if is_control(node.class()) {
                joint.place(control::frame(entry)?.then(node.cell.unwrap_or(Frame::at(Vec2::ZERO))));
            }
            let is_top = entry.flag("top_level", false).unwrap_or(true);
            joint.parent =
                node.parent.filter(|_| !is_top && (is_placed(node.class()) || is_control(node.class())));
            if let Some(parent) = node.parent.filter(|_| node.class() == "PathFollow2D")
                && let Some(curve) = tree.nodes[parent].entry.resource("curve")?
            {
                if let btree_map::Entry::Vacant(unread) = curves.entry(curve.identity()) {
                    unread.insert(Curve::read(&curve)?.map(Rc::new));
                }
                curves[&curve.identity()].iter().try_for_each(|curve| joint.follow(entry, curve.clone()))?;
            }
            rig.0.push(joint);
        }
        let mut bytes = 0;
        for (id, node) in tree.nodes.iter().enumerate() {
            let entry = &node.entry;
            if matches!(node.class(), "AnimationPlayer" | "AnimationTree") {
                rig.animate(tree, id, &mut bytes, touches, warnings)?;
            } else if is_control(node.class()) && control::is_laid_out(tree, id) {
                touches.add(id, Reach::Onward, format!("anchors or a container place {}", tree.title(id)));
            } else if node.class() == "RemoteTransform2D"
                && let Some(target) = entry
                    .text("remote_path")
                    .and_then(|path| tree.find(id, path))
                    .filter(|&target| target != id)
            {
                let [position, rotation, scale] =
                    ["position", "rotation", "scale"].map(|key| entry.flag(&format!("update_{key}"), true));
                let is_global = entry.flag("use_global_coordinates", true)?;
                rig.0[target].driver = Some(Driver { id, sets: [position?, rotation?, scale?], is_global });
            }
        }
        for id in 0..tree.nodes.len() {
            rig.set_going(tree, id);
        }
        for id in 0..tree.nodes.len() {
            if let Some(cause) = rig.sync_fault(tree, id)? {
                touches.add(id, Reach::Onward, cause);
            }
        }
        Ok(rig)
    }

    /// Why a body with `sync_to_physics` does not go where it is sent. Godot tells the physics only of changes to the
    /// body's own transform, and undoes each until the next tick, so that the last of them wins.
    fn sync_fault(&self, tree: &Tree, id: NodeId) -> Result<Option<String>, Error> {
        let (node, joint) = (&tree.nodes[id], &self.0[id]);
        if node.class() != "AnimatableBody2D" || !node.entry.flag("sync_to_physics", true)? {
            return Ok(None);
        }
        let is_moved = |&id: &NodeId| !self.0[id].tracks.is_empty() || self.0[id].driver.is_some();
        let carrier = joint.parent.filter(|_| !joint.driver.is_some_and(|driver| driver.is_global));
        let fault = match carrier.and_then(|parent| self.sources(parent).into_iter().find(is_moved)) {
            Some(mover) => format!("does not follow {}", tree.title(mover)),
            None if joint.players.len() + joint.driver.iter().len() > 1 => {
                "obeys only the last track that moves it".into()
            }
            None => return Ok(None),
        };
        Ok(Some(format!("with `sync_to_physics` on, {} {fault}", tree.title(id))))
    }

    /// Sends a PathFollow2D that no animation plays along its path, as a script would.
    fn set_going(&mut self, tree: &Tree, id: NodeId) {
        let joint = &mut self.0[id];
        let Some(Following { curve, .. }) =
            joint.follows.as_ref().filter(|_| !joint.tracks.contains_key(&Dial::Along))
        else {
            return;
        };
        let variables =
            tree.upward(id).take(3).flat_map(|id| tree.nodes[id].entry.starting("").into_iter().rev());
        let mut speeds = variables
            .filter(|own| mentions(own.key, "speed") && !mentions(own.key, "scale"))
            .filter_map(|own| own.value.number());
        let speed = speeds.find(|&speed| speed >= 8.0).unwrap_or(USUAL_SPEED);
        let (length, from) = (curve.length(), joint.values[Dial::Along as usize]);
        let (track, way) = match curve.is_closed() {
            true => (Track::steady(from, from + length, length / speed, false), "round"),
            false => (Track::steady(0.0, length, length / speed, true), "there and back"),
        };
        joint.assumption =
            Some(format!("a path that a script drives, and are taken to go {way} at {speed} px/s"));
        joint.tracks.insert(Dial::Along, (track, 1.0));
    }

    /// From the node's own space to the level's.
    pub fn frame(&self, id: NodeId, seconds: f64) -> Frame {
        let mut steps = MOST_STEPS;
        self.frame_within(id, seconds, &mut steps)
    }

    fn frame_within(&self, id: NodeId, seconds: f64, steps: &mut usize) -> Frame {
        let Some(left) = steps.checked_sub(1) else { return Frame::at(Vec2::ZERO) };
        *steps = left;
        let joint = &self.0[id];
        let mut local = joint.frame(seconds);
        if let Some(driver) = joint.driver.filter(|driver| !driver.is_global) {
            local = driver.drive(local, self.0[driver.id].frame(seconds));
        }
        let mut own =
            joint.parent.map_or(local, |parent| local.then(self.frame_within(parent, seconds, steps)));
        let [x, y] = joint.is_global.map(|is_global| if is_global { local.origin } else { own.origin });
        own.origin = Vec2::new(x.x, y.y);
        let driver = joint.driver.filter(|driver| driver.is_global);
        driver.map_or(own, |driver| driver.drive(own, self.frame_within(driver.id, seconds, steps)))
    }

    /// `id` and the nodes that its place depends on: its parents, what drives them, and what animates them.
    pub fn sources(&self, id: NodeId) -> Vec<NodeId> {
        let (mut found, mut pending, mut seen) = (Vec::new(), vec![id], BTreeSet::new());
        while let Some(id) = pending.pop().filter(|_| found.len() < MOST_STEPS) {
            if seen.insert(id) {
                let joint = &self.0[id];
                found.push(id);
                pending.extend(joint.parent.into_iter().chain(joint.driver.map(|driver| driver.id)));
                pending.extend(joint.players.last());
            }
        }
        found
    }

    pub fn movement(&self, id: NodeId) -> Movement {
        let joints = Vec::from_iter(self.sources(id).into_iter().map(|id| &self.0[id]));
        let tracks = joints.iter().flat_map(|joint| joint.tracks.values());
        Movement {
            periods: tracks.filter_map(|(track, _)| track.period()).collect(),
            assumption: joints.iter().find_map(|joint| joint.assumption.clone()),
        }
    }
}

impl Driver {
    /// The frame `own`, with the parts of `driven` that it sets.
    fn drive(self, own: Frame, driven: Frame) -> Frame {
        let [place, way, size] = self.sets.map(|sets| if sets { driven } else { own });
        let axis =
            |way: Vec2, size: Vec2| way * (size.distance(Vec2::ZERO) / way.distance(Vec2::ZERO).max(1e-9));
        Frame { origin: place.origin, x: axis(way.x, size.x), y: axis(way.y, size.y) }
    }
}

impl Joint {
    /// Sets its dials to those of `frame`. As in Godot, a mirrored one has a negative height.
    fn place(&mut self, Frame { origin, x, y }: Frame) {
        let (angle, sign) = (x.y.atan2(x.x), if x.cross(y) < 0.0 { -1.0 } else { 1.0 });
        self.values = [origin.x, origin.y, angle, x.x.hypot(x.y), y.x.hypot(y.y) * sign, 0.0];
        self.skew = (-y.x * sign).atan2(y.y * sign) - angle;
    }

    fn follow(&mut self, entry: &Entry, curve: Rc<Curve>) -> Result<(), Error> {
        let by_share = entry.number(entry.key("unit_offset", "progress_ratio"), 0.0)? * curve.length();
        self.values[Dial::Along as usize] = entry.number(entry.key("offset", "progress"), by_share)?;
        self.follows = Some(Following {
            curve,
            loops: entry.flag("loop", true)?,
            turns: entry.flag(entry.key("rotate", "rotates"), true)?,
            offset: Vec2::new(entry.number("h_offset", 0.0)?, entry.number("v_offset", 0.0)?),
        });
        Ok(())
    }

    fn frame(&self, seconds: f64) -> Frame {
        let mut values = self.values;
        for (&dial, (track, factor)) in &self.tracks {
            values[dial as usize] = track.at(seconds) * factor;
        }
        let [x, y, mut angle, width, height, along] = values;
        let mut origin = Vec2::new(x, y);
        if let Some(Following { curve, loops, turns, offset }) = &self.follows {
            let is_within = (0.0..=curve.length() + 1e-6).contains(&along);
            let (point, way) =
                curve.at(if *loops && !is_within { along.rem_euclid(curve.length()) } else { along });
            origin =
                point + if *turns { way * offset.x + Vec2::new(-way.y, way.x) * offset.y } else { *offset };
            angle = if *turns { way.y.atan2(way.x) } else { angle };
        }
        // A file has few digits of a quarter turn.
        let turning = |radians: f64| Frame::turning((radians.to_degrees() * 1000.0).round() / 1000.0);
        Frame { origin, x: turning(angle).x * width, y: turning(angle + self.skew).y * height }
    }
}

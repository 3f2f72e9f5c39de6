//! A stretch of walkable surface.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::sim::{
    Bounds, Drive, Gait, GateSet, Layer, MotionId, Needs, PROBE, Pace, PartId, QUANTA, Side, Surface, Time,
    Vec2,
};

/// How far short of a brink a node's points stop, in px, so that its ends are safe to stand on.
const MARGIN: f64 = 0.1;

/// How far from a node's line feet may be and still be on it, in px.
const ON_LINE: f64 = 1.0 / 512.0;

/// A node's number in its graph. Nodes are numbered from left to right, so a level edit may
/// renumber them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct NodeId(pub u32);

impl NodeId {
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for NodeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Somewhere to stand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Place {
    /// The node that it is on.
    pub node: NodeId,
    /// Where the centre of the feet is. On a mover, it is as the level is drawn:
    /// [`Graph::position`](crate::Graph::position) says where that is now.
    pub position: Vec2,
}

/// A longest stretch of surface that a profile can walk end to end, both ways.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    pub(crate) id: NodeId,
    /// The path of the feet to the very brink, with `x` strictly increasing.
    pub(super) line: Vec<Vec2>,
    /// Whether a wall stops the body at the left and the right end.
    pub(super) walls: [bool; 2],
    /// The bounds of `line`.
    bounds: Bounds,
    /// It is none for plain ground that is always there.
    pub(super) ground: Option<Box<Ground>>,
}

/// What sets a node apart in a level that moves.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Ground {
    /// The layer of the shapes that it is on.
    pub layer: Layer,
    /// The part whose clock it moves or blinks by.
    pub part: Option<PartId>,
    /// How the gates have to be for it to be there, and clear.
    pub needs: Needs,
    pub surface: Surface,
    /// What an area multiplies the time on it by, when a route is chosen.
    pub cost: f64,
    /// Whether it is on a mover, and something may hit a rider anywhere on it, or take it off.
    pub is_swept: bool,
    /// The crumbling shapes that it is on, by their indices in the level.
    pub crumbles: Vec<u32>,
    /// Whether there is more ground past the left and the right end.
    pub is_cut: [bool; 2],
}

pub(crate) static PLAIN: Ground = Ground {
    layer: Layer::FIXED,
    part: None,
    needs: Needs::NONE,
    surface: Surface::PLAIN,
    cost: 1.0,
    is_swept: false,
    crumbles: Vec::new(),
    is_cut: [false; 2],
};

impl Ground {
    pub fn drive(&self) -> Drive {
        self.part.map_or(Drive::Always, |part| part.drive)
    }

    /// `open` as it is while a body is on this ground: with the gates that put it there, and running if a rider starts it.
    pub fn gates_with_rider(&self, open: GateSet) -> GateSet {
        let open = self.needs.met_from(open);
        if let Drive::Rider(gate) = self.drive() { open.with(gate, true) } else { open }
    }
}

impl Node {
    /// Returns none if there is no room to stand.
    pub(crate) fn new(line: Vec<Vec2>, walls: [bool; 2]) -> Option<Self> {
        let node =
            Self { id: NodeId(0), bounds: Bounds::around(line.iter().copied()), line, walls, ground: None };
        (node.line.len() > 1 && node.length() > 1.0 / 32.0).then_some(node)
    }

    /// The stretch from the column `left` to `right`, as a node of its own.
    pub(crate) fn piece(&self, left: f64, right: f64, ground: Ground) -> Option<Self> {
        let is_cut = [left > self.bounds.min.x, right < self.bounds.max.x];
        let walls = [self.walls[0] && !is_cut[0], self.walls[1] && !is_cut[1]];
        let line = if is_cut == [false; 2] { self.line.clone() } else { self.points_between(left, right) };
        let ground = Some(Ground { is_cut, ..ground }).filter(|ground| *ground != PLAIN).map(Box::new);
        Some(Self { ground, ..Self::new(line, walls)? })
    }

    /// The same stretch where what is cut off is no ground to go on to.
    pub(crate) fn trimmed(&self, left: f64, right: f64) -> Option<Self> {
        let is_whole = [left <= self.bounds.min.x, right >= self.bounds.max.x];
        let kept = |ends: [bool; 2]| [ends[0] && is_whole[0], ends[1] && is_whole[1]];
        let ground = Ground { is_cut: kept(self.ground().is_cut), ..self.ground().clone() };
        let node = Self::new(self.points_between(left, right), kept(self.walls))?;
        Some(Self { ground: (ground != PLAIN).then(|| Box::new(ground)), ..node })
    }

    /// The same node, as one that may lose its rider.
    pub(crate) fn swept(self) -> Self {
        Self { ground: Some(Box::new(Ground { is_swept: true, ..self.ground().clone() })), ..self }
    }

    /// The path of the feet from brink to brink.
    pub(crate) fn line(&self) -> &[Vec2] {
        &self.line
    }

    #[inline]
    pub(crate) fn ground(&self) -> &Ground {
        self.ground.as_deref().unwrap_or(&PLAIN)
    }

    #[inline]
    pub(crate) fn motion(&self) -> Option<MotionId> {
        self.ground.as_ref()?.layer.motion
    }

    /// Whether its cycle, if it has one, has it there at `time`.
    #[inline]
    pub(crate) fn is_on(&self, time: Time) -> bool {
        self.ground().layer.cycle.is_none_or(|cycle| cycle.is_on(time.clock_of(self.ground().part)))
    }

    /// Whether it is as a node of a still level is.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.ground.as_ref().is_none_or(|it| {
            (it.layer, it.needs, it.surface, it.cost) == (PLAIN.layer, PLAIN.needs, PLAIN.surface, PLAIN.cost)
        })
    }

    /// Whether a body can wait on it for as long as the gates stay as they are.
    #[inline]
    pub(crate) fn is_safe(&self) -> bool {
        !self.ground().is_swept && !self.is_fleeting()
    }

    /// Whether it crumbles or blinks, so that a body has only so long on it.
    #[inline]
    pub(crate) fn is_fleeting(&self) -> bool {
        self.ground.as_ref().is_some_and(|it| it.layer.crumbles || it.layer.cycle.is_some())
    }

    /// The node's number in its graph.
    pub fn id(&self) -> NodeId {
        self.id
    }

    /// The line that the centre of the feet follows, from left to right.
    pub fn points(&self) -> Vec<Vec2> {
        self.points_between(self.left(), self.right())
    }

    /// The horizontal distance from end to end, in px.
    pub fn length(&self) -> f64 {
        self.right() - self.left()
    }

    /// The place `offset` px to the right of the left end, or the nearer end.
    pub fn place(&self, offset: f64) -> Place {
        self.place_at((self.left() + offset).max(self.left()).min(self.right()))
    }

    pub(crate) fn points_between(&self, left: f64, right: f64) -> Vec<Vec2> {
        let inner = self.line.iter().copied().filter(|p| left < p.x && p.x < right);
        [self.point_at(left)].into_iter().chain(inner).chain([self.point_at(right)]).collect()
    }

    pub(crate) fn bounds(&self) -> Bounds {
        self.bounds
    }

    pub(crate) fn left(&self) -> f64 {
        self.bounds.min.x + if self.walls[0] { 0.0 } else { MARGIN }
    }

    pub(crate) fn right(&self) -> f64 {
        self.bounds.max.x - if self.walls[1] { 0.0 } else { MARGIN }
    }

    #[cfg(test)]
    pub(crate) fn end(&self, side: Side) -> f64 {
        if side == Side::Left { self.left() } else { self.right() }
    }

    pub(crate) fn has_wall(&self, side: Side) -> bool {
        self.walls[usize::from(side == Side::Right)]
    }

    /// The furthest that a body can rest toward `side`: past the node's end, but short of the brink.
    #[inline]
    pub(crate) fn limit(&self, side: Side) -> f64 {
        let brink = if side == Side::Left { self.bounds.min.x } else { self.bounds.max.x };
        if self.has_wall(side) { brink } else { brink - side.sign() * PROBE }
    }

    /// `x`, or the nearest column where a body can rest.
    #[inline]
    pub(crate) fn confine(&self, x: f64) -> f64 {
        x.max(self.limit(Side::Left)).min(self.limit(Side::Right))
    }

    /// The leftmost and rightmost column that is `inset` px from any brink, or its middle.
    #[inline]
    pub(crate) fn safe_span(&self, inset: f64) -> [f64; 2] {
        let [left, right] = Side::BOTH.map(|side| if self.has_wall(side) { 0.0 } else { inset });
        let share = if left + right > self.length() { self.length() / (left + right) } else { 1.0 };
        let first = self.left() + left * share;
        [first, (self.right() - right * share).max(first)]
    }

    /// How far past the brink a body heading for `x` would go. A wall stops it first.
    #[inline]
    pub(crate) fn overrun(&self, x: f64) -> f64 {
        let excess = x - self.confine(x);
        Side::of(excess).filter(|&side| !self.has_wall(side)).map_or(0.0, |_| excess.abs())
    }

    #[inline]
    pub(crate) fn can_stop(&self, gait: &Gait, pace: Pace) -> bool {
        self.overrun(gait.braking_point(pace)) == 0.0
    }

    /// The segment of the line that spans `x`, or the nearest one.
    #[inline]
    fn segment_at(&self, x: f64) -> (Vec2, Vec2) {
        let next = self.line.partition_point(|p| p.x < x).clamp(1, self.line.len() - 1);
        (self.line[next - 1], self.line[next])
    }

    pub(crate) fn point_at(&self, x: f64) -> Vec2 {
        let (a, b) = self.segment_at(x);
        Vec2::new(x, a.y + (b.y - a.y) * ((x - a.x) / (b.x - a.x)).clamp(0.0, 1.0))
    }

    pub(crate) fn place_at(&self, x: f64) -> Place {
        Place { node: self.id, position: self.point_at(x) }
    }

    /// The place nearest to the column `x` that an edge can start from: a multiple of 1/256 px, so
    /// that files hold it exactly, or the very end of the node.
    pub(crate) fn take_off(&self, x: f64) -> Place {
        let rounded = (x * QUANTA).round() / QUANTA;
        let end = Side::BOTH
            .map(|side| self.limit(side))
            .into_iter()
            .find(|end| (end - rounded).abs() < 1.0 / QUANTA);
        self.place_at(end.unwrap_or(self.confine(rounded)))
    }

    /// How far `feet` are above or below the line; none if they are not on it.
    #[inline]
    pub(crate) fn gap(&self, feet: Vec2) -> Option<f64> {
        if !self.bounds.grown(PROBE, ON_LINE).contains(feet) {
            return None;
        }
        let (a, b) = self.segment_at(feet.x);
        // A step is a segment one probe wide, and feet in it may be at either level.
        let on_step = b.x - a.x < 2.0 * PROBE && Bounds::between(a, b).grown(PROBE, ON_LINE).contains(feet);
        let gap = if on_step { 0.0 } else { (self.point_at(feet.x).y - feet.y).abs() };
        (gap <= ON_LINE).then_some(gap)
    }

    /// The `y` of the node in the column `x`, or of its nearer end.
    #[inline]
    pub(crate) fn height_at(&self, x: f64) -> f64 {
        let is_level = self.bounds.min.y == self.bounds.max.y;
        if is_level { self.bounds.min.y } else { self.point_at(x.max(self.left()).min(self.right())).y }
    }

    /// How far `feet` are from the node in their own column, or past an end of it: the greater of the two.
    #[inline]
    pub(crate) fn distance_from(&self, feet: Vec2) -> f64 {
        let x = feet.x.max(self.left()).min(self.right());
        (feet.x - x).abs().max((feet.y - self.height_at(x)).abs())
    }

    /// The place on the node that is nearest to `point`.
    pub(crate) fn nearest(&self, point: Vec2) -> Place {
        let (left, right) = (self.left(), self.right());
        let mut best = (f64::INFINITY, left);
        for segment in self.line.windows(2) {
            let near = point.nearest_on_segment(segment[0], segment[1]);
            // No body stands halfway up a step.
            let near = if segment[1].x - segment[0].x >= 2.0 * PROBE {
                near
            } else {
                segment[usize::from(point.distance(segment[1]) < point.distance(segment[0]))]
            };
            if point.distance(near) < best.0 {
                best = (point.distance(near), near.x);
            }
        }
        self.place_at(best.1.clamp(left, right))
    }
}

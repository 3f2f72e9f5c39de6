//! Moving through the air, in the profile's frame.

use super::block::{Face, Passage};
use super::{Arrangement, BlockKind, Body, Bounds, Events, SKIN, Side, Space, Vec2, World};

/// How many surfaces a body may slide along in one tick.
const SLIDES: usize = 4;

/// A ceiling steeper than this, as rise over run, turns a body aside instead of stopping its rise.
pub(super) const STEEP_CEILING: f64 = 1.0;

/// The first thing that a moving body meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Contact {
    Floor,
    Wall,
    /// A ceiling, with the `y` that it gains for each px of `x`.
    Ceiling(f64),
    /// Too steep to stand on or to stop a rise, with its slope and the side that is free.
    Steep(f64, Side),
    Hazard,
    /// The body was inside a wall before it moved.
    Buried,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Hit {
    pub contact: Contact,
    pub at: Vec2,
    /// How much of the move was made, from 0 to 1.
    pub share: f64,
}

/// How a flight ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum AirMove {
    Airborne,
    /// With this much of the sideways move left.
    Landed(f64),
    Killed,
}

impl<A: Arrangement> Space<'_, A> {
    /// Moves `body` by `motion`, sliding along what it meets.
    #[inline]
    pub(super) fn fly(self, body: &mut Body, mut motion: Vec2, events: &mut Events) -> AirMove {
        // Sliding down a slope may not carry a body sideways faster than it runs.
        let mut sideways = motion.x.abs().max(self.gait.stride());
        for _ in 0..SLIDES {
            let Some(hit) = self.sweep(body.position, motion, f64::NEG_INFINITY) else {
                body.position = body.position + motion;
                return AirMove::Airborne;
            };
            sideways = (sideways - (hit.at.x - body.position.x).abs()).max(0.0);
            body.position = hit.at;
            motion = motion * (1.0 - hit.share);
            let velocity = &mut body.velocity;
            match hit.contact {
                Contact::Floor => return AirMove::Landed(motion.x),
                Contact::Hazard => return AirMove::Killed,
                Contact::Buried => body.position = self.way_out(body.position),
                Contact::Wall => {
                    if let Some(top) = self.lip_ahead(hit.at, motion.x) {
                        body.position = top;
                        if motion.y >= 0.0 {
                            return AirMove::Landed(motion.x);
                        }
                        continue;
                    }
                    events.hit_wall |= velocity.x * motion.x > 0.0;
                    motion.x = 0.0;
                    velocity.x = 0.0;
                }
                Contact::Ceiling(slope) => {
                    events.hit_ceiling = true;
                    motion.y = motion.x * slope;
                    velocity.y = velocity.y.max(velocity.x * slope);
                }
                Contact::Steep(slope, free) => {
                    if velocity.x * free.sign() < 0.0 {
                        events.hit_wall = true;
                        velocity.x = 0.0;
                    }
                    if motion.y > 0.0
                        && self.support(hit.at).is_some_and(|t| (t.at.y - hit.at.y).abs() <= SKIN)
                    {
                        return AirMove::Landed(0.0);
                    }
                    motion.x = 0.0;
                    if motion.y / slope * free.sign() > 0.0 {
                        motion.x = (motion.y / slope).clamp(-sideways, sideways);
                        motion.y = motion.x * slope;
                        let fastest = slope.abs() * self.gait.top_speed;
                        velocity.y = velocity.y.clamp(-fastest, fastest);
                    }
                }
            }
        }
        // Caught in a corner overhead.
        body.velocity.y = body.velocity.y.max(0.0);
        AirMove::Airborne
    }

    /// The first thing met on the way from `from` by `motion`. Ledges above `ledges_from` are passed.
    #[inline]
    pub(super) fn sweep(self, from: Vec2, motion: Vec2, ledges_from: f64) -> Option<Hit> {
        let mut first: Option<(Passage, usize)> = None;
        self.visit(Bounds::between(from, from + motion), |index, block| {
            if block.kind == BlockKind::Ladder {
                return;
            }
            let Some(passage) = block.passage(from, motion, 1.0) else { return };
            let from_above = passage.enter >= 0.0 && matches!(passage.face, Face::Top | Face::TopSlope);
            if block.kind == BlockKind::Ledge
                && !(from_above && from.y + motion.y * passage.touch >= ledges_from)
            {
                return;
            }
            let rank = |p: &Passage, index: usize| {
                let block = self.block(index);
                (
                    p.enter.max(-1.0),
                    block.kind != BlockKind::Hazard,
                    p.face,
                    block.top.slope,
                    block.bottom.slope,
                )
            };
            if first.is_none_or(|(best, other)| rank(&passage, index) < rank(&best, other)) {
                first = Some((passage, index));
            }
        });
        let (passage, index) = first?;
        let block = self.block(index);
        let share = passage.touch.clamp(0.0, 1.0);
        let mut at = from + motion * share;
        if passage.touch > 0.0 {
            // Land exactly on the face, so that rounding does not build up.
            match passage.face {
                Face::Left => at.x = block.bounds.min.x,
                Face::Right => at.x = block.bounds.max.x,
                Face::Top => at.y = block.bounds.min.y,
                Face::Bottom => at.y = block.bounds.max.y,
                Face::TopSlope | Face::BottomSlope => {}
            }
        }
        let downhill = |slope: f64| if slope > 0.0 { Side::Right } else { Side::Left };
        let (top, bottom) = (block.top.slope, block.bottom.slope);
        let contact = match passage.face {
            _ if block.kind == BlockKind::Hazard => Contact::Hazard,
            _ if passage.enter < 0.0 => Contact::Buried,
            Face::Left | Face::Right => Contact::Wall,
            Face::TopSlope if !block.walkable => Contact::Steep(top, downhill(top)),
            Face::Top if block.is_steep_knee(at.x) => Contact::Steep(top, downhill(top)),
            Face::Top | Face::TopSlope => Contact::Floor,
            Face::Bottom => Contact::Ceiling(0.0),
            Face::BottomSlope if bottom.abs() > STEEP_CEILING => Contact::Steep(bottom, downhill(-bottom)),
            Face::BottomSlope => Contact::Ceiling(bottom),
        };
        Some(Hit { contact, at, share })
    }

    /// The nearest free point straight up, left, right or down from a point inside a wall, where a game's teleport or
    /// a change to the level has put a body. It does not lead through a floor that stands still.
    /// An edge may start on a mover that is inside a wall, and has to replay as it was stored.
    #[cold]
    pub(super) fn way_out(self, from: Vec2) -> Vec2 {
        let keeps_above_floors = |exit: &Vec2| {
            let mut passes_floor = false;
            self.visit(Bounds::between(from, *exit), |_, block| {
                let is_from_above =
                    |it: Passage| it.enter >= 0.0 && matches!(it.face, Face::Top | Face::TopSlope);
                passes_floor |= matches!(block.kind, BlockKind::Solid | BlockKind::Ledge)
                    && self.parts[block.rules].layer.motion.is_none()
                    && block.passage(from, *exit - from, 1.0).is_some_and(is_from_above);
            });
            !passes_floor
        };
        nearest(from, self.exits(from).into_iter().filter(keeps_above_floors))
    }

    /// The same through anything, for a shape of the level that appears. Stored edges replay by this rule.
    #[cold]
    pub(super) fn shortest_way_out(self, from: Vec2) -> Vec2 {
        nearest(from, self.exits(from).into_iter())
    }

    /// The first free point above `from`, to its left, to its right and below it.
    fn exits(self, from: Vec2) -> [Vec2; 4] {
        let exit = |direction: Vec2| {
            let mut point = from;
            loop {
                let mut depth: f64 = 0.0;
                self.visit(Bounds::at(point), |_, block| {
                    if block.kind == BlockKind::Solid
                        && let Some(passage) = block.passage(point, direction, 0.0)
                    {
                        depth = depth.max(passage.leave + super::EPSILON);
                    }
                });
                if depth == 0.0 {
                    return point;
                }
                point = point + direction * depth;
            }
        };
        [(0.0, -1.0), (-1.0, 0.0), (1.0, 0.0), (0.0, 1.0)].map(|direction| exit(direction.into()))
    }
}

fn nearest(from: Vec2, points: impl Iterator<Item = Vec2>) -> Vec2 {
    points.min_by(|a, b| a.distance(from).total_cmp(&b.distance(from))).unwrap_or(from)
}

impl World {
    /// Where a body that goes straight from one place to the other is stopped, and whether that is by a
    /// hazard and not a solid.
    pub(crate) fn first_hit(&self, from: Vec2, to: Vec2) -> Option<(Vec2, bool)> {
        let hit = self.still().sweep(self.flip(from), self.flip(to - from), f64::INFINITY)?;
        Some((self.flip(hit.at), hit.contact == Contact::Hazard))
    }

    pub(crate) fn is_clear(&self, from: Vec2, to: Vec2) -> bool {
        self.first_hit(from, to).is_none()
    }
}

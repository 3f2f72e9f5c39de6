//! Walking, in the profile's frame.
//!
//! A walk glides along a straight top until something changes, then probes a hair further to see
//! what carries on. Where it goes therefore does not depend on speed, and nodes are found with
//! the same two functions.

use super::block::Cut;
use super::{Arrangement, Block, BlockKind, Bounds, EPSILON, PROBE, SKIN, Side, Space, Vec2};

/// What a probe finds.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Footing {
    Ground(GroundPoint),
    Wall,
    Air,
}

/// A point on a straight part of a block's top.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GroundPoint {
    pub at: Vec2,
    pub block: usize,
    /// `y` gained for each px of `x`.
    pub slope: f64,
    /// Whether a hazard touches a body here.
    pub deadly: bool,
    steep: bool,
}

/// How a walk ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Walk {
    Done,
    Blocked,
    /// Off a ledge, with this much of the move left.
    Off(f64),
    Killed,
}

impl<A: Arrangement> Space<'_, A> {
    /// Moves `feet` along the ground by `distance`, which is not zero.
    pub(super) fn walk(self, feet: &mut Vec2, distance: f64) -> Walk {
        let side = if distance < 0.0 { Side::Left } else { Side::Right };
        let goal = feet.x + distance;
        loop {
            let probe = if (goal - feet.x).abs() <= PROBE { goal } else { feet.x + side.sign() * PROBE };
            let point = match self.footing(*feet, probe) {
                Footing::Ground(point) => point,
                Footing::Wall => return Walk::Blocked,
                Footing::Air => return Walk::Off(goal - feet.x),
            };
            if point.deadly {
                *feet = point.at;
                return Walk::Killed;
            }
            *feet = self.glide(&point, side, goal);
            if feet.x == goal {
                return Walk::Done;
            }
        }
    }

    /// What a body standing at `feet` finds in the column `x`, no more than [`PROBE`] away.
    #[inline]
    pub fn footing(self, feet: Vec2, x: f64) -> Footing {
        match self.column(feet, x, self.profile.step_height) {
            Footing::Ground(point) if point.steep && !self.is_bevel(point.at) => {
                let uphill = (x - feet.x) * point.slope < 0.0 && point.at.y <= feet.y + EPSILON;
                if uphill || point.at.y < feet.y - EPSILON { Footing::Wall } else { Footing::Air }
            }
            footing => footing,
        }
    }

    /// The highest top in the column `x` within `step` of the feet, steep or not.
    #[inline]
    fn column(self, feet: Vec2, x: f64, step: f64) -> Footing {
        let reach = step + self.profile.max_slope * (x - feet.x).abs() + EPSILON;
        let region = Bounds::between(feet, Vec2::new(x, feet.y)).grown(0.0, reach);
        // The underside of whatever is too tall to step onto.
        let mut ceiling = f64::NEG_INFINITY;
        let (mut best, mut ledge_step): (Option<GroundPoint>, Option<GroundPoint>) = (None, None);
        let mut hazard_near = false;
        self.visit(region, |index, block| match block.kind {
            BlockKind::Solid => {
                let at = if block.covers(x) { x } else { feet.x };
                if !block.covers(at) {
                    return;
                }
                let top = block.top_at(at);
                if top < feet.y - reach - block.top.tolerance() {
                    let underside = block.bottom_at(at) - block.bottom.tolerance();
                    ceiling = ceiling.max(underside);
                } else if at == x && top <= feet.y + reach {
                    keep_higher(&mut best, GroundPoint::on(block, index, x));
                }
            }
            BlockKind::Ledge if block.covers(x) => {
                let point = GroundPoint::on(block, index, x);
                let entering = !block.covers(feet.x);
                let slack = if entering { 2.0 * SKIN } else { block.top.tolerance() };
                if block.top_at(feet.x) >= feet.y - slack {
                    if point.at.y <= feet.y + reach {
                        keep_higher(&mut best, point);
                    }
                } else if entering
                    && !block.joined[usize::from(x < feet.x)]
                    && !point.steep
                    && point.at.y >= feet.y - reach
                {
                    keep_higher(&mut ledge_step, point);
                }
            }
            BlockKind::Hazard => hazard_near = true,
            BlockKind::Ledge | BlockKind::Ladder => {}
        });
        if let Some(point) = ledge_step.filter(|point| point.at.y >= ceiling) {
            keep_higher(&mut best, point);
        }
        // A step down is taken across and then down, but a slope is followed as it goes.
        let is_slope =
            |point: &GroundPoint| point.at.y - feet.y <= (x - feet.x) * point.slope + 4.0 * EPSILON;
        match best {
            _ if ceiling > feet.y && !best.as_ref().is_some_and(is_slope) => Footing::Wall,
            Some(point) if ceiling > point.at.y => Footing::Wall,
            Some(point) => Footing::Ground(GroundPoint {
                deadly: hazard_near && self.is_in(BlockKind::Hazard, point.at),
                ..point
            }),
            None => Footing::Air,
        }
    }

    /// Where a body in the air that has met a wall on its way `across` slides onto the top of that, if it does.
    #[inline]
    pub(super) fn lip_ahead(self, feet: Vec2, across: f64) -> Option<Vec2> {
        let side = Side::of(across).filter(|_| self.profile.lip_height > 0.0)?;
        match self.column(feet, feet.x + side.sign() * PROBE, self.profile.lip_height) {
            Footing::Ground(top) if top.at.y < feet.y && !(top.steep || top.deadly) => Some(top.at),
            _ => None,
        }
    }

    /// Whether the steep slope at `at` is only the face of a step: there is walkable ground on both
    /// sides, and the whole of it is no taller than `step_height`.
    #[cold]
    fn is_bevel(self, at: Vec2) -> bool {
        let limit = self.profile.step_height + 4.0 * PROBE * self.profile.max_slope + EPSILON;
        let mut span = Bounds::at(at);
        self.profile.step_height > 0.0
            && Side::BOTH.into_iter().all(|side| {
                let mut feet = at;
                for _ in 0..16 {
                    let Footing::Ground(point) = self.column(feet, feet.x + side.sign() * PROBE, limit)
                    else {
                        break;
                    };
                    feet = match point.steep {
                        true => self.glide(
                            &point,
                            side,
                            feet.x + side.sign() * (2.0 * limit / point.slope.abs() + PROBE),
                        ),
                        false => point.at,
                    };
                    span = span.including(point.at).including(feet);
                    if span.size().y > limit || !point.steep {
                        return span.size().y <= limit;
                    }
                }
                false
            })
    }

    /// Follows `point` toward `goal`, and stops early wherever the footing might change.
    #[inline]
    pub fn glide(self, point: &GroundPoint, side: Side, goal: f64) -> Vec2 {
        let (own, from, sign) = (self.block(point.block), point.at, side.sign());
        let to_knee = own.top.slope != 0.0 && (point.slope != 0.0) == (sign * own.top.slope < 0.0);
        let end = if to_knee { own.top.knee } else { own.end(side) };
        let mut stop = if (end - goal) * sign < 0.0 { end } else { goal };
        let far = Vec2::new(stop, own.top_at(stop));
        let (along, length) = (Vec2::new(sign, sign * point.slope), (stop - from.x) * sign);
        let step = self.profile.step_height + 2.0 * SKIN;
        let mut stop_at = |x: f64| {
            if (x - from.x) * sign >= 0.0 && (x - stop) * sign < 0.0 {
                stop = x;
            }
        };
        self.visit(Bounds::between(from, far).grown(0.0, step), |index, block| match block.kind {
            _ if index == point.block => {}
            BlockKind::Solid | BlockKind::Hazard => {
                if let Some(passage) = block.passage(from, along, length) {
                    stop_at(from.x + sign * passage.touch.max(0.0));
                }
            }
            // A ledge matters at its ends and where it crosses, whichever way it is met.
            BlockKind::Ledge => {
                let above = |p: Vec2| from.y + (p.x - from.x) * point.slope - p.y;
                for [a, b] in block.top_segments() {
                    for p in [a, b].into_iter().filter(|&p| (-EPSILON..=step).contains(&above(p))) {
                        stop_at(p.x);
                    }
                    if above(a).min(above(b)) < -EPSILON && above(a).max(above(b)) > EPSILON {
                        stop_at(a.x + (b.x - a.x) * above(a) / (above(a) - above(b)));
                    }
                }
            }
            BlockKind::Ladder => {}
        });
        Vec2::new(stop, own.top_at(stop))
    }

    /// What carries a body that stays at `feet`: walkable ground, or a wedge between steep slopes.
    pub fn support(self, feet: Vec2) -> Option<GroundPoint> {
        let Footing::Ground(point) = self.column(feet, feet.x, self.profile.step_height) else { return None };
        if !point.steep {
            return Some(point);
        }
        match Side::BOTH.map(|side| self.footing(point.at, feet.x + side.sign() * PROBE)) {
            [Footing::Wall, Footing::Wall] => Some(point),
            // A bevel, or the very top of the slope.
            beside => beside
                .iter()
                .any(|f| matches!(f, Footing::Ground(t) if (t.at.y - point.at.y).abs() <= SKIN))
                .then_some(point),
        }
    }

    /// The `y` of safe ground in the column of `near`: the nearest within a step, or within a pixel.
    pub(super) fn seat(self, near: Vec2) -> Option<f64> {
        let reach = self.profile.step_height.max(1.0) + 2.0 * SKIN;
        let mut best: Option<f64> = None;
        self.visit(Bounds::at(near).grown(0.0, reach), |_, block| {
            let y = block.top_at(near.x);
            let rank = |y: f64| ((y - near.y).abs(), y);
            if matches!(block.kind, BlockKind::Solid | BlockKind::Ledge)
                && block.covers(near.x)
                && rank(y).0 <= reach
                && best.is_none_or(|best| rank(y) < rank(best))
                && self
                    .support(Vec2::new(near.x, y))
                    .is_some_and(|t| !t.deadly && (t.at.y - y).abs() <= EPSILON)
            {
                best = Some(y);
            }
        });
        best
    }
}

impl GroundPoint {
    #[inline]
    fn on(block: &Block, index: usize, x: f64) -> Self {
        let Cut { knee, slope } = block.top;
        let on_slope = (x - knee) * slope > 0.0 || block.is_steep_knee(x);
        Self {
            at: Vec2::new(x, block.top_at(x)),
            block: index,
            slope: if on_slope { slope } else { 0.0 },
            deadly: false,
            steep: on_slope && !block.walkable,
        }
    }
}

/// Where a steep slope meets walkable ground, the ground wins.
#[inline]
fn keep_higher(best: &mut Option<GroundPoint>, point: GroundPoint) {
    let rank =
        |t: &GroundPoint| (if t.steep { t.at.y + EPSILON * (1.0 + t.slope.abs()) } else { t.at.y }, t.slope);
    if best.is_none_or(|best| rank(&point) < rank(&best)) {
        *best = Some(point);
    }
}

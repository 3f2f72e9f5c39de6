//! Stopping a body that starts at once and brakes slowly. Any tap sends it on a long slide, so to rest at a place it has
//! to let go that far before it, and may first have to back away.

use super::handling::Handling;
use crate::nav::graph::Node;
use crate::sim::{Pace, Side};

/// The slides that one node has room for.
pub(super) struct Slides<'a> {
    handling: &'a Handling,
    node: &'a Node,
    /// How far a tap takes the body, in px.
    length: f64,
    /// The leftmost and rightmost column to turn round at.
    span: [f64; 2],
}

impl<'a> Slides<'a> {
    /// It returns none for a body that a tap moves only a little.
    #[inline]
    pub fn on(handling: &'a Handling, node: &'a Node) -> Option<Self> {
        let length = handling.slide?;
        let span = node.safe_span(handling.footing + handling.gait.stride());
        Some(Self { handling, node, length, span })
    }

    /// The column nearest to `goal` that a slide can end at; none if there is no room for any.
    pub fn nearest_end(&self, goal: f64) -> Option<f64> {
        let [left, right] = self.span;
        let end = |side: Side| {
            // The first column that a slide toward `side` ends at, and the last.
            let [back, front] = if side == Side::Right { [left, right] } else { [right, left] };
            let first = back + side.sign() * self.length;
            let fits = (front - first) * side.sign() >= 0.0;
            fits.then(|| goal.clamp(first.min(front), first.max(front)))
                .or(self.node.has_wall(side).then_some(front))
        };
        let miss = |end: &f64| (end - goal).abs();
        Side::BOTH.into_iter().filter_map(end).min_by(|a, b| miss(a).total_cmp(&miss(b)))
    }

    /// Where the body comes to rest with no button held.
    pub fn end(&self, pace: Pace) -> f64 {
        let end = self.handling.coasting_point(pace);
        if Side::of(pace.speed).is_some_and(|side| self.node.has_wall(side)) {
            self.node.confine(end)
        } else {
            end
        }
    }

    /// The direction to hold in order to come to rest within `radius` px of `goal`.
    pub fn steer(&self, pace: Pace, goal: f64, radius: f64) -> Option<Side> {
        let miss = |held: Option<Side>| {
            let speed = self.handling.gait.next_speed_in_game(pace.speed, held);
            self.end(Pace { x: pace.x + speed * self.handling.dt, speed }) - goal
        };
        let choices = [None, Some(Side::Left), Some(Side::Right)];
        let best = choices.into_iter().min_by(|&a, &b| miss(a).abs().total_cmp(&miss(b).abs())).flatten();
        let toward = Side::of(goal - pace.x).unwrap_or(Side::Right);
        if miss(best).abs() <= radius {
            return best;
        }
        let [left, right] = self.span;
        let has_room_behind =
            (left - radius..=right + radius).contains(&(goal - toward.sign() * self.length));
        let overshoots = miss(Some(toward)) * toward.sign() > 0.0;
        let may_back_away = (pace.x - if toward == Side::Right { left } else { right }) * toward.sign() > 0.0;
        Some(if overshoots && has_room_behind && may_back_away { toward.opposite() } else { toward })
    }
}

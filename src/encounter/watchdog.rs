//! Tells when a follower has overrun its route's expected time.

use crate::nav::{Follower, FollowerState, Graph};
use crate::sim::{LevelState, Vec2};

/// A route may take this many times what it costs.
const FACTOR: f64 = 2.0;
/// It may take this many seconds more than that.
const MARGIN: f64 = 3.0;
/// What getting back onto a node is expected to take, in seconds.
const RECOVERY: f64 = 6.0;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watchdog(Option<Deadline>);

#[derive(Clone, Copy, Debug)]
struct Deadline {
    ticks_left: f64,
    /// Where the follower was, and where it was going, when this was set.
    from: Vec2,
    to: Option<Vec2>,
}

impl Watchdog {
    /// Looks at `follower` after a tick. It returns true when its time runs out, and then not again until it moves on.
    pub fn has_overrun(&mut self, follower: &Follower, graph: &Graph, level: &LevelState) -> bool {
        if follower.state().has_stopped() && follower.state() != FollowerState::Stuck {
            self.0 = None;
            return false;
        }
        // It has a time to go at, a gate to open or its turn to come, so it is getting somewhere.
        if matches!(follower.state(), FollowerState::Waiting(_) | FollowerState::Forcing(_))
            || follower.is_queueing()
        {
            self.0 = None;
            return false;
        }
        let (from, to) = (
            follower.body().position(),
            follower.destination().map(|(place, _)| place.position).or(follower.waypoints().last()),
        );
        // A new goal buys more time only for a follower that has been getting somewhere.
        self.0.take_if(|deadline| deadline.to != to && deadline.from.distance(from) > graph.profile().width);
        let deadline = self.0.get_or_insert_with(|| {
            let second = f64::from(graph.world().tick_rate());
            Deadline {
                ticks_left: FACTOR * follower.ticks_to_go(graph, level).unwrap_or(RECOVERY * second)
                    + MARGIN * second,
                from,
                to,
            }
        });
        deadline.ticks_left -= 1.0;
        (-1.0..0.0).contains(&deadline.ticks_left)
    }
}

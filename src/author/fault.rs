//! Why an edge is not sound, in a designer's words.

use std::fmt;

use crate::nav::NodeId;
use crate::sim::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fault {
    pub cause: Cause,
    /// Where the feet are when it goes wrong.
    pub at: Vec2,
    /// Whether it was tried at other clocks, or with other gates open, too.
    pub is_at_any_time: bool,
}

/// Ticks count from 1, and distances are in px.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cause {
    NoGround,
    NoDestination,
    NeverLeaves,
    NeverLands,
    FallsOut,
    LeavesBounds(usize),
    /// It goes where an area does not let it.
    Trespasses(usize),
    Hazard(usize),
    Crushed(usize),
    /// The ground under it crumbles, or blinks out.
    GivesWay(usize),
    /// It works only if its run-up sets nothing crumbling.
    CrumblesInRunUp,
    /// It starts on fleeting ground, further from the landings there than a body has time for.
    #[cfg(feature = "tools")]
    OutOfTime,
    Wall(usize),
    Ceiling(usize),
    Short(f64),
    Long(f64),
    Low(f64),
    /// It lands elsewhere: on this node, if that is one.
    Elsewhere(Option<NodeId>),
    /// With how far it slides past the end of the node.
    CannotStop(f64),
    /// It falls this far, which is more than the profile's `max_drop`.
    LongDrop(f64),
    RunUp {
        needs: f64,
        has: f64,
    },
    /// It starts at this speed, which no run-up gives.
    Speed(f64),
}

impl Fault {
    pub fn new(cause: Cause, at: Vec2) -> Self {
        Self { cause, at, is_at_any_time: false }
    }

    /// The same, with any node that it names called what `number` calls it.
    #[cfg(feature = "tools")]
    pub fn renumbered(self, number: impl Fn(NodeId) -> NodeId) -> Self {
        match self.cause {
            Cause::Elsewhere(node) => Self { cause: Cause::Elsewhere(node.map(number)), ..self },
            _ => self,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let px = |distance: f64| distance.round().max(1.0);
        match self.cause {
            Cause::NoGround => write!(f, "has no ground to take off from"),
            Cause::NoDestination => write!(f, "the surface that it landed on has moved or is gone"),
            Cause::NeverLeaves => write!(f, "never leaves its node"),
            Cause::NeverLands => write!(f, "has not landed when its buttons run out"),
            Cause::FallsOut => write!(f, "falls out of the level"),
            Cause::LeavesBounds(tick) => write!(f, "leaves the level's bounds at tick {tick}"),
            Cause::Trespasses(tick) => {
                write!(f, "goes where the profile's areas do not let it, at tick {tick}")
            }
            Cause::Hazard(tick) => write!(f, "touches a hazard at tick {tick}"),
            Cause::Crushed(tick) => write!(f, "is crushed by a mover at tick {tick}"),
            Cause::GivesWay(tick) => write!(f, "the ground gives way under it at tick {tick}"),
            Cause::CrumblesInRunUp => write!(f, "its run-up sets the ground crumbling too soon"),
            #[cfg(feature = "tools")]
            Cause::OutOfTime => {
                write!(f, "the ground gives way before a body can get across it to the take-off; bake again")
            }
            Cause::Wall(tick) => write!(f, "hits a wall at tick {tick}"),
            Cause::Ceiling(tick) => write!(f, "hits a ceiling at tick {tick}"),
            Cause::Short(by) => write!(f, "lands {} px short", px(by)),
            Cause::Long(by) => write!(f, "overshoots by {} px", px(by)),
            Cause::Low(by) => write!(f, "peaks {} px too low", px(by)),
            Cause::Elsewhere(Some(node)) => write!(f, "lands on node {node} instead"),
            Cause::Elsewhere(None) => write!(f, "lands where there is no node"),
            Cause::CannotStop(by) => write!(f, "lands too fast to stop, by {} px", px(by)),
            Cause::LongDrop(by) => write!(f, "falls {} px, further than the profile's `max_drop`", by.ceil()),
            Cause::RunUp { needs, has } => {
                write!(f, "needs {} px of run-up, has {}", needs.ceil(), has.floor())
            }
            Cause::Speed(speed) => {
                write!(f, "needs a start speed of {:.0} px/s, which no run-up gives", speed.abs())
            }
        }?;
        if self.is_at_any_time {
            write!(f, ", and it works at no other clock or state of the gates")
        } else {
            Ok(())
        }
    }
}

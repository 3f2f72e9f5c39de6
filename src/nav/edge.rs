//! A proven way from one node to another.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Place, Terrain};
use crate::sim::{Body, Events, Gait, Jump, Pace, Runs, Side, Vec2};

/// The longest edge: five minutes at 60 ticks a second.
pub(crate) const MAX_EDGE_TICKS: usize = 18_000;

/// An edge's number in its level. It stays the same through edits and is never given to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EdgeId(pub u32);

impl fmt::Display for EdgeId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What an edge does. One that does several things takes the last kind in this list that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum EdgeKind {
    /// Crosses a fork on foot, such as from under a one-way ramp onto the floor before it.
    Walk,
    /// Runs off a ledge.
    Fall,
    /// Drops through a one-way platform.
    Drop,
    /// Jumps, once or more.
    Jump,
    /// Jumps off a wall.
    WallJump,
    /// Dashes.
    Dash,
    /// Uses a ladder.
    Climb,
    /// Is not simulated: a teleporter, a lift, or a move that was traced in the game.
    Link,
}

impl EdgeKind {
    /// Those that the physics makes.
    pub(crate) const ALL: [Self; 7] =
        [Self::Jump, Self::Fall, Self::Drop, Self::Climb, Self::WallJump, Self::Dash, Self::Walk];

    /// The kind that one tick shows.
    pub(crate) fn of(events: &Events, body: &Body) -> Self {
        match events.jumped {
            _ if events.grabbed_ladder => Self::Climb,
            _ if events.dashed => Self::Dash,
            Some(Jump::Wall) => Self::WallJump,
            Some(_) => Self::Jump,
            None if events.dropped => Self::Drop,
            None if events.landed || !body.on_ground() => Self::Fall,
            None => Self::Walk,
        }
    }

    pub(crate) fn label(self) -> &'static str {
        match self {
            Self::Walk => "walk",
            Self::Fall => "fall",
            Self::Drop => "drop",
            Self::Jump => "jump",
            Self::WallJump => "wall jump",
            Self::Dash => "dash",
            Self::Climb => "climb",
            Self::Link => "link",
        }
    }
}

/// Who made an edge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub enum Origin {
    /// A designer played or edited it.
    #[default]
    Recorded,
    /// The bake found it.
    Baked,
}

/// A jump, fall or climb: a start state, and the buttons held on each tick until the landing.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Edge {
    /// Its number.
    pub id: EdgeId,
    /// What it does.
    pub kind: EdgeKind,
    /// Who made it.
    pub origin: Origin,
    /// What the designer calls it; often empty.
    pub name: String,
    /// The last place on the ground.
    pub from: Place,
    /// The landing.
    pub to: Place,
    /// The speed along the ground at `from`, in px/s; negative is leftward.
    pub start_speed: f64,
    /// The buttons of each tick.
    pub inputs: Runs,
    /// In ticks: its length, the time that its run-up loses, and any extra from the designer.
    pub cost: f64,
    pub(crate) launch: Launch,
    /// For a link, the feet after each tick.
    pub(crate) link_path: Option<Arc<[Vec2]>>,
}

impl Edge {
    /// The body after each tick.
    pub(crate) fn bodies<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = Body> + 'a {
        self.inputs.iter().enumerate().scan(
            terrain.body_at(self.from, self.start_speed),
            |body, (tick, &input)| {
                match self.carried(terrain, tick) {
                    Some(carried) => *body = carried,
                    None => _ = terrain.world.step(body, input),
                }
                Some(*body)
            },
        )
    }

    /// The position after each tick.
    pub(crate) fn path(&self, terrain: &Terrain) -> Vec<Vec2> {
        self.bodies(terrain).map(|body| body.position).collect()
    }
}

/// How a body at rest gets up to an edge's start speed: it holds a direction, then lets go.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RunUp {
    pub side: Side,
    pub hold: u32,
    pub coast: u32,
    /// The distance and speed after holding, counted toward `side`.
    pub held: Pace,
    /// The same after letting go.
    pub end: Pace,
}

impl RunUp {
    pub fn new(gait: &Gait, side: Side, hold: u32, coast: u32) -> Self {
        let held = (0..hold).fold(Pace::REST, |pace, _| gait.next(pace, Some(Side::Right)));
        Self { side, hold, coast, held, end: (0..coast).fold(held, |pace, _| gait.next(pace, None)) }
    }

    /// Where to rest in order to take off at `x`.
    pub fn rest_for(&self, x: f64) -> f64 {
        x - self.side.sign() * self.end.x
    }

    /// The ticks that it takes beyond covering the same ground at top speed, rounded up.
    pub fn ticks_lost(&self, gait: &Gait) -> f64 {
        (f64::from(self.hold + self.coast) - self.end.x / gait.stride() - 1e-9).ceil().max(0.0)
    }
}

/// How to take an edge from rest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Launch {
    pub run_up: RunUp,
    /// The `x` of a take-off that is proven to work after that run-up.
    pub aim: f64,
    /// The leftmost and rightmost take-off that sampling found to work.
    pub window: [f64; 2],
}

impl Launch {
    pub fn width(&self) -> f64 {
        self.window[1] - self.window[0]
    }

    /// Whether a follower can be sure to stop somewhere that leads into the window.
    pub fn is_hittable(&self, gait: &Gait) -> bool {
        self.width() >= 1.02 * gait.nudge()
    }
}

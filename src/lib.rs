//! Routes for platformer enemies.
//!
//! A level's walkable surfaces are [`Node`]s. A jump, fall or climb between them is an [`Edge`]: a
//! start state and the buttons held on each tick. A [`Follower`] walks to an edge and replays it
//! through the same physics that recorded it. A [`Pilot`] presses the buttons of a body that the game's own
//! controller moves, by a profile that a [`Drill`] has measured, or that was fitted to a [`TraceLog`] of play.
//!
//! Levels and edges are made with the `hopgraph` program, and reach a game as an [`Export`]; one that
//! makes its own levels calls [`Graph::bake`]. A game depends on this crate with `default-features = false`,
//! which leaves out the window and the tools.
//!
//! ```
//! use hopgraph::{Export, Follower, FollowerState, Planner};
//!
//! let graph = Export::load("examples/mill.graph.json")?.graph("runner")?;
//! let mut planner = Planner::new();
//! let mut enemy = Follower::new(&graph, (72.0, 432.0));
//! enemy.set_target((620.0, 200.0));
//! for _ in 0..1000 {
//!     let tick = enemy.step(&graph, &mut planner);
//!     if tick.events.landed {
//!         println!("dust at {:?}", enemy.body().position());
//!     }
//! }
//! assert_eq!(enemy.state(), FollowerState::Arrived);
//! # Ok::<(), hopgraph::Error>(())
//! ```

#![cfg_attr(test, allow(clippy::unwrap_used))]
#![cfg_attr(
    all(feature = "tools", not(feature = "editor")),
    allow(
        dead_code,
        unused_imports,
        reason = "some of the tools serve only the window, and the full build checks them"
    )
)]

mod author;
mod behaviour;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod bench;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "tools")]
mod document;
#[cfg(feature = "tools")]
mod draw;
#[cfg(feature = "editor")]
#[doc(hidden)]
pub mod editor;
mod encounter;
#[cfg(feature = "tools")]
#[doc(hidden)]
pub mod engine;
mod formats;
#[cfg(feature = "tools")]
mod import;
mod nav;
mod sim;
#[cfg(feature = "tools")]
mod solve;

pub use author::{Baking, Drill, LiveGraph};
pub use behaviour::{Activity, AgentId, Happening, Role, hug_target, hug_target_in};
pub use encounter::{Agent, Encounter};
pub use formats::{Error, Export, TraceLog};
pub use nav::{
    Edge, EdgeId, EdgeKind, Follower, FollowerState, Goal, Graph, Node, NodeId, Order, Origin, Pilot, Place,
    Planner, Preview, Reached, Route, Seen, Tick, Trouble, UnknownEdge,
};
pub use sim::{
    Body, Events, Gate, GateId, Geometry, Input, Jump, Kind, LevelState, PHYSICS_VERSION, Profile, Runs,
    RunsError, Shape, Stance, Switch, Vec2, World,
};

//! hopgraph's nodes for Godot 4. They show the engine to the runtime, and have no rules of routing or piloting.

mod actions;
mod agent;
#[cfg(feature = "bake")]
mod baker;
mod body;
mod calls;
mod climbing;
mod drawing;
mod encounter;
mod gamepad;
mod identity;
mod item;
mod level;
mod link;
mod manifest;
mod mark;
mod motor;
mod region;
mod scenery;
mod spot;

use godot::prelude::*;

struct Hopgraph;

// SAFETY: Godot calls the nodes on its main thread, and they keep no pointer into the engine but through `Gd`.
#[gdextension]
unsafe impl ExtensionLibrary for Hopgraph {}

//! The hopgraph runtime as a C library. `include/hopgraph.h` documents every function.
//!
//! A pointer arrives as an `Option` of a reference, which has the same layout and makes null a case to handle.

#![expect(clippy::missing_safety_doc, reason = "the header says what callers owe")]

mod arguments;
mod bake;
mod changes;
mod drill;
mod encounter;
mod goal;
mod level;
mod pilot;
mod questions;
mod status;
mod switches;
#[cfg(target_arch = "wasm32")]
mod wasm;

use std::ffi::c_char;
use std::mem::MaybeUninit;

use hopgraph::{
    Body, EdgeId, Events, Export, Follower, FollowerState, Graph, Input, LevelState, LiveGraph, Planner,
    Stance,
};
use status::{Failure, Status, copy_text, given, guarded, text};

/// A graph with all that its followers share.
pub struct HgGraph {
    graph: LiveGraph,
    planner: Planner,
    level: LevelState,
}

impl HgGraph {
    fn new(graph: Graph) -> Self {
        Self { level: graph.world().start(), planner: Planner::new(), graph: LiveGraph::new(graph) }
    }
}

#[repr(C)]
pub struct HgTick {
    position: [f64; 2],
    velocity: [f64; 2],
    state: u32,
    edge: u32,
    buttons: u32,
    events: u32,
}

#[repr(C)]
pub struct HgProfile {
    size: [f64; 2],
    tick_rate: u32,
}

/// Some of the bits of `HgTick::events`.
const ARRIVED: u32 = 4;
const DIED: u32 = 8;
const FORCED: u32 = 32;
const SPRANG: u32 = 64;
const CLIMBING: u32 = 256;
const ON_GROUND: u32 = 512;

/// Where a result goes.
type Out<'a, T> = Option<&'a mut MaybeUninit<T>>;

/// Gives the caller a handle to what `make` returns, or null.
fn hand_over<T>(out: Out<Option<Box<T>>>, make: impl FnOnce() -> Result<T, Failure>) -> Status {
    guarded(|| {
        let out = given(out, "the handle to fill")?.write(None);
        *out = Some(Box::new(make()?));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_load(
    path: *const c_char,
    profile: *const c_char,
    graph: Out<Option<Box<HgGraph>>>,
) -> Status {
    hand_over(graph, || unsafe {
        Ok(HgGraph::new(Export::load(text(path, "path")?)?.graph(text(profile, "profile")?)?))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_parse(
    export: *const c_char,
    profile: *const c_char,
    graph: Out<Option<Box<HgGraph>>>,
) -> Status {
    hand_over(graph, || unsafe {
        Ok(HgGraph::new(Export::parse(text(export, "text")?)?.graph(text(profile, "profile")?)?))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_free(_: Option<Box<HgGraph>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_profile(graph: Option<&HgGraph>, profile: Out<HgProfile>) -> Status {
    guarded(|| {
        let world = given(graph, "graph")?.graph.world();
        given(profile, "profile")?.write(HgProfile {
            size: [world.profile().width, world.profile().height],
            tick_rate: world.tick_rate(),
        });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_set_enabled(graph: Option<&mut HgGraph>, edge: u32, enabled: i32) -> Status {
    guarded(|| Ok(given(graph, "graph")?.graph.set_enabled(EdgeId(edge), enabled != 0)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_set_extra_cost(graph: Option<&mut HgGraph>, edge: u32, ticks: f64) -> Status {
    guarded(|| Ok(given(graph, "graph")?.graph.set_extra_cost(EdgeId(edge), ticks)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_set_budget(graph: Option<&mut HgGraph>, steps: usize) -> Status {
    guarded(|| given(graph, "graph").map(|graph| graph.planner.set_budget(steps)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_route_cost(
    graph: Option<&mut HgGraph>,
    from_x: f64,
    from_y: f64,
    to_x: f64,
    to_y: f64,
    cost: Out<f64>,
) -> Status {
    guarded(|| {
        let (HgGraph { graph, planner, level }, cost) = (given(graph, "graph")?, given(cost, "cost")?);
        let route = planner.route_in(graph, (from_x, from_y), (to_x, to_y), level);
        cost.write(route.ok_or_else(|| Failure(Status::NoRoute, "no route joins those places".into()))?.cost);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_new(
    graph: Option<&HgGraph>,
    x: f64,
    y: f64,
    follower: Out<Option<Box<Follower>>>,
) -> Status {
    hand_over(follower, || {
        let HgGraph { graph, level, .. } = given(graph, "graph")?;
        Ok(Follower::new_in(graph, (x, y), level))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_clone(follower: Option<&Follower>, copy: Out<Option<Box<Follower>>>) -> Status {
    hand_over(copy, || given(follower, "follower").cloned())
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_free(_: Option<Box<Follower>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_target(follower: Option<&mut Follower>, x: f64, y: f64) -> Status {
    guarded(|| given(follower, "follower").map(|follower| follower.set_target((x, y))))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_target_anywhere(follower: Option<&mut Follower>, x: f64, y: f64) -> Status {
    guarded(|| given(follower, "follower").map(|follower| follower.set_target_anywhere((x, y))))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_clear_target(follower: Option<&mut Follower>) -> Status {
    guarded(|| given(follower, "follower").map(Follower::clear_target))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_snap_limit(follower: Option<&mut Follower>, px: f64) -> Status {
    guarded(|| given(follower, "follower").map(|follower| follower.set_snap_limit(px)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_place(
    follower: Option<&mut Follower>,
    x: f64,
    y: f64,
    velocity_x: f64,
    velocity_y: f64,
) -> Status {
    let mut body = Body::new((x, y));
    body.knock((velocity_x, velocity_y));
    guarded(|| given(follower, "follower").map(|follower| follower.set_body(body)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_step(
    follower: Option<&mut Follower>,
    graph: Option<&mut HgGraph>,
    tick: Out<HgTick>,
) -> Status {
    guarded(|| {
        let (follower, HgGraph { graph, planner, level }, out) =
            (given(follower, "follower")?, given(graph, "graph")?, given(tick, "tick")?);
        let tick = follower.step_in(graph, planner, level);
        let out = out.write(report(follower, tick.input, tick.events, tick.arrived));
        if tick.forced.is_some() {
            out.events |= FORCED;
        }
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_drive(
    follower: Option<&mut Follower>,
    graph: Option<&mut HgGraph>,
    buttons: u32,
    tick: Out<HgTick>,
) -> Status {
    guarded(|| {
        let (follower, graph, out) =
            (given(follower, "follower")?, given(graph, "graph")?, given(tick, "tick")?);
        let (mut body, input) = (*follower.body(), Input::from_bits(buttons as u8));
        let events = graph.graph.world().step_in(&mut body, input, &mut graph.level);
        follower.set_body(body);
        out.write(report(follower, input, events, false));
        Ok(())
    })
}

/// The header's number for `state`, and the edge that it names or 0.
fn state_code(state: FollowerState) -> (u32, u32) {
    match state {
        FollowerState::Planning => (1, 0),
        FollowerState::Walking => (2, 0),
        FollowerState::LiningUp(edge) => (3, edge.0),
        FollowerState::OnEdge(edge) => (4, edge.0),
        FollowerState::Recovering => (5, 0),
        FollowerState::Arrived => (6, 0),
        FollowerState::NoRoute => (7, 0),
        FollowerState::Stuck => (8, 0),
        FollowerState::Dead => (9, 0),
        FollowerState::AtLink(edge) => (10, edge.0),
        FollowerState::Waiting(edge) => (11, edge.0),
        FollowerState::Forcing(_) => (12, 0),
        FollowerState::Climbing => (13, 0),
        FollowerState::Flying => (14, 0),
        _ => (0, 0),
    }
}

/// The first of `flags` is the lowest bit.
fn bits(flags: &[bool]) -> u32 {
    flags.iter().rev().fold(0, |bits, &flag| bits << 1 | u32::from(flag))
}

/// The bits of `HgTick::events` that say how a body is.
fn body_flags(body: &Body) -> u32 {
    bits(&[body.stance().is_climbing(), body.stance() == Stance::Ground, body.faces_left()]) << 8
}

fn report(follower: &Follower, input: Input, events: Events, arrived: bool) -> HgTick {
    let body = follower.body();
    let (state, edge) =
        state_code(if body.stance() == Stance::Dead { FollowerState::Dead } else { follower.state() });
    let happened = bits(&[events.jumped.is_some(), events.landed, arrived, events.died, events.dashed])
        | if events.sprang { SPRANG } else { 0 };
    let [position, velocity] = [body.position(), body.velocity()].map(|v| [v.x, v.y]);
    HgTick {
        position,
        velocity,
        state,
        edge,
        buttons: input.bits().into(),
        events: happened | body_flags(body),
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_follower_save(
    follower: Option<&Follower>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let saved = serde_json::to_string(given(follower, "follower")?)?;
        unsafe { copy_text(&saved, "the follower", buffer, capacity, size) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_follower_load(
    saved: *const c_char,
    follower: Out<Option<Box<Follower>>>,
) -> Status {
    hand_over(follower, || Ok(serde_json::from_str(unsafe { text(saved, "text") }?)?))
}

//! The clock, the gates and the shapes of a level that moves.

use std::ffi::c_char;

use hopgraph::{Follower, FollowerState, GateId, Pilot, Vec2, World};

use crate::status::{Failure, Status, copy_text, given, guarded, text};
use crate::{HgGraph, Out};

#[repr(C)]
pub struct HgOffset {
    offset: [f64; 2],
    present: u32,
}

impl From<Option<Vec2>> for HgOffset {
    fn from(found: Option<Vec2>) -> Self {
        let by = found.unwrap_or_default();
        Self { offset: [by.x, by.y], present: found.is_some().into() }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_set_clock(graph: Option<&mut HgGraph>, clock: u64) -> Status {
    guarded(|| given(graph, "graph").map(|graph| graph.level.set_clock(clock)))
}

pub fn gate_called(world: &World, name: &str) -> Result<GateId, Failure> {
    world.gate(name).ok_or_else(|| {
        let names = Vec::from_iter(world.gates().iter().map(|gate| format!("`{}`", gate.name)));
        let known = if names.is_empty() { "none".into() } else { names.join(", ") };
        Failure(Status::BadInput, format!("the level has no gate `{name}`; it has {known}"))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_set_gate(
    graph: Option<&mut HgGraph>,
    gate: *const c_char,
    open: i32,
) -> Status {
    guarded(|| {
        let graph = given(graph, "graph")?;
        let gate = gate_called(graph.graph.world(), unsafe { text(gate, "gate") }?)?;
        graph.level.set_open(gate, open != 0);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_is_open(
    graph: Option<&HgGraph>,
    gate: *const c_char,
    open: Out<i32>,
) -> Status {
    guarded(|| {
        let graph = given(graph, "graph")?;
        let gate = gate_called(graph.graph.world(), unsafe { text(gate, "gate") }?)?;
        given(open, "open")?.write(graph.level.is_open(gate).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_tread(graph: Option<&mut HgGraph>, x: f64, y: f64) -> Status {
    guarded(|| {
        let HgGraph { graph, level, .. } = given(graph, "graph")?;
        graph.world().tread((x, y), level);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_shape_offset(
    graph: Option<&HgGraph>,
    shape: u32,
    offset: Out<HgOffset>,
) -> Status {
    guarded(|| {
        let HgGraph { graph, level, .. } = given(graph, "graph")?;
        given(offset, "offset")?.write(graph.world().shape_offset(shape as usize, level).into());
        Ok(())
    })
}

/// The name of the gate that is being forced in `state`, or an empty one.
fn gate_at_work(graph: &HgGraph, state: FollowerState) -> &str {
    let FollowerState::Forcing(gate) = state else { return "" };
    graph.graph.world().gates().get(usize::from(gate.0)).map_or("", |gate| &gate.name)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_pilot_gate(
    pilot: Option<&Pilot>,
    graph: Option<&HgGraph>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let name = gate_at_work(given(graph, "graph")?, given(pilot, "pilot")?.state());
        unsafe { copy_text(name, "the name", buffer, capacity, size) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_follower_gate(
    follower: Option<&Follower>,
    graph: Option<&HgGraph>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let name = gate_at_work(given(graph, "graph")?, given(follower, "follower")?.state());
        unsafe { copy_text(name, "the name", buffer, capacity, size) }
    })
}

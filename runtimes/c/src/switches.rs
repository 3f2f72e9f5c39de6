//! A level's switches, and the gates that they open for a while.

use std::ffi::c_char;

use hopgraph::{LevelState, Switch, World};

use crate::arguments::{bad_input, copy_list};
use crate::level::gate_called;
use crate::status::{Failure, Status, copy_text, given, guarded, text};
use crate::{HgGraph, Out};

#[repr(C)]
pub struct HgSwitch {
    at: [f64; 2],
    size: [f64; 2],
    gate: u32,
    for_ticks: u32,
}

pub fn switches_of(world: &World) -> Result<Vec<HgSwitch>, Failure> {
    let entry = |switch: &Switch| {
        Ok(HgSwitch {
            at: [switch.at.x, switch.at.y],
            size: [switch.size.x, switch.size.y],
            gate: gate_called(world, &switch.gate)?.0.into(),
            for_ticks: switch.for_ticks.unwrap_or(0),
        })
    };
    world.switches().iter().map(entry).collect()
}

/// It is 0 for a gate that is shut, or open for good.
pub fn shuts_in(world: &World, level: &LevelState, gate: &str) -> Result<u32, Failure> {
    let ticks = level.shuts_in(gate_called(world, gate)?).unwrap_or(0);
    Ok(ticks.try_into().unwrap_or(u32::MAX))
}

pub fn name_of_gate(world: &World, gate: u32) -> Result<&str, Failure> {
    let gates = world.gates();
    let unknown = || bad_input(format!("there is no gate {gate}; the level has {}", gates.len()));
    Ok(&gates.get(gate as usize).ok_or_else(unknown)?.name)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_switches(
    graph: Option<&HgGraph>,
    switches: *mut HgSwitch,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let all = switches_of(given(graph, "graph")?.graph.world())?;
        unsafe { copy_list(all.into_iter(), "switches", switches, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_shuts_in(
    graph: Option<&HgGraph>,
    gate: *const c_char,
    ticks: Out<u32>,
) -> Status {
    guarded(|| {
        let HgGraph { graph, level, .. } = given(graph, "graph")?;
        given(ticks, "ticks")?.write(shuts_in(graph.world(), level, unsafe { text(gate, "gate") }?)?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_gate_name(
    graph: Option<&HgGraph>,
    gate: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let name = name_of_gate(given(graph, "graph")?.graph.world(), gate)?;
        unsafe { copy_text(name, "the name", buffer, capacity, size) }
    })
}

//! Pilots, and what a game needs to know of the edges that they name.

use std::ffi::c_char;

use hopgraph::{Edge, EdgeId, EdgeKind, FollowerState, Input, Pilot, Seen, Stance, UnknownEdge};

use crate::status::{Failure, Status, copy_text, given, guarded};
use crate::{ARRIVED, CLIMBING, DIED, FORCED, HgGraph, HgTick, ON_GROUND, Out, hand_over, state_code};

#[repr(C)]
pub struct HgSeen {
    position: [f64; 2],
    velocity: [f64; 2],
    flags: u32,
}

impl HgSeen {
    pub fn read(&self) -> Result<Seen, Failure> {
        let Self { position: [x, y], velocity: [across, down], flags } = *self;
        let stances = [(DIED, Stance::Dead), (CLIMBING, Stance::Ladder), (ON_GROUND, Stance::Ground)];
        let stance =
            stances.into_iter().find(|(flag, _)| flags & flag != 0).map_or(Stance::Air, |(_, it)| it);
        if stance != Stance::Dead && ![x, y, across, down].iter().all(|number| number.is_finite()) {
            return Err(Failure(
                Status::BadInput,
                "`seen` has a position or a velocity that is no number".into(),
            ));
        }
        Ok(Seen::new((x, y), (across, down), stance))
    }
}

#[repr(C)]
pub struct HgEdge {
    from: [f64; 2],
    to: [f64; 2],
    kind: u32,
    ticks: u32,
}

/// The kinds of edge, in the order of the header's numbers.
const KINDS: [EdgeKind; 8] = [
    EdgeKind::Walk,
    EdgeKind::Fall,
    EdgeKind::Drop,
    EdgeKind::Jump,
    EdgeKind::WallJump,
    EdgeKind::Dash,
    EdgeKind::Climb,
    EdgeKind::Link,
];

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_new(graph: Option<&HgGraph>, pilot: Out<Option<Box<Pilot>>>) -> Status {
    hand_over(pilot, || given(graph, "graph").map(|_| Pilot::new()))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_free(_: Option<Box<Pilot>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_set_target(pilot: Option<&mut Pilot>, x: f64, y: f64) -> Status {
    guarded(|| given(pilot, "pilot").map(|pilot| pilot.set_target((x, y))))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_clear_target(pilot: Option<&mut Pilot>) -> Status {
    guarded(|| given(pilot, "pilot").map(Pilot::clear_target))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_step(
    pilot: Option<&mut Pilot>,
    graph: Option<&mut HgGraph>,
    seen: Option<&HgSeen>,
    tick: Out<HgTick>,
) -> Status {
    guarded(|| {
        let (pilot, HgGraph { graph, planner, level }) = (given(pilot, "pilot")?, given(graph, "graph")?);
        let (told @ &HgSeen { position, velocity, flags }, out) =
            (given(seen, "seen")?, given(tick, "tick")?);
        let (seen, before) = (told.read()?, pilot.state());
        graph.world().touch(seen.position, seen.stance, level);
        let buttons: Input = pilot.step_in(graph, planner, seen, level);
        let has_arrived = pilot.state() == FollowerState::Arrived && before != pilot.state();
        let (state, edge) = state_code(pilot.state());
        let events = flags & (CLIMBING | ON_GROUND)
            | if has_arrived { ARRIVED } else { 0 }
            | if pilot.forced().is_some() { FORCED } else { 0 };
        out.write(HgTick { position, velocity, state, edge, buttons: buttons.bits().into(), events });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_set_time_step(pilot: Option<&mut Pilot>, seconds: f64) -> Status {
    guarded(|| {
        if !(0.0..f64::INFINITY).contains(&seconds) {
            return Err(Failure(
                Status::BadInput,
                format!("the time step is {seconds}, but must be 0 or more seconds"),
            ));
        }
        given(pilot, "pilot").map(|pilot| pilot.set_time_step(seconds))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_pilot_trouble(
    pilot: Option<&Pilot>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let trouble = given(pilot, "pilot")?.trouble().map(|trouble| trouble.to_string());
        unsafe { copy_text(&trouble.unwrap_or_default(), "the trouble", buffer, capacity, size) }
    })
}

fn find(graph: &HgGraph, id: u32) -> Result<&Edge, Failure> {
    Ok(graph.graph.edge(EdgeId(id)).ok_or(UnknownEdge(EdgeId(id)))?)
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_edge(graph: Option<&HgGraph>, edge: u32, info: Out<HgEdge>) -> Status {
    guarded(|| {
        let graph = given(graph, "graph")?;
        let edge = find(graph, edge)?;
        let ends = [edge.from, edge.to].map(|place| graph.graph.position(place, &graph.level));
        let [from, to] = ends.map(|end| [end.x, end.y]);
        let kind = KINDS.iter().position(|&kind| kind == edge.kind).unwrap_or(KINDS.len()) as u32;
        given(info, "info")?.write(HgEdge { from, to, kind, ticks: edge.inputs.len() as u32 });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_edge_name(
    graph: Option<&HgGraph>,
    edge: u32,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| unsafe {
        copy_text(&find(given(graph, "graph")?, edge)?.name, "the name", buffer, capacity, size)
    })
}

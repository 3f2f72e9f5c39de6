//! Drills.

use std::ffi::c_char;

use hopgraph::{Drill, Order};

use crate::pilot::HgSeen;
use crate::status::{Status, copy_text, given, guarded, text};
use crate::{HgGraph, Out, hand_over};

#[repr(C)]
pub struct HgOrder {
    position: [f64; 2],
    kind: u32,
    buttons: u32,
}

impl From<Order> for HgOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Press(buttons) => Self { position: [0.0; 2], kind: 0, buttons: buttons.bits().into() },
            Order::Place(feet) => Self { position: [feet.x, feet.y], kind: 1, buttons: 0 },
            Order::Done => Self { position: [0.0; 2], kind: 2, buttons: 0 },
        }
    }
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_drill_new(
    graph: Option<&HgGraph>,
    width: f64,
    height: f64,
    drill: Out<Option<Box<Drill>>>,
) -> Status {
    hand_over(drill, || Ok(Drill::new(&given(graph, "graph")?.graph, width, height)?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_drill_new_measured(
    graph: Option<&HgGraph>,
    profile: *const c_char,
    drill: Out<Option<Box<Drill>>>,
) -> Status {
    hand_over(drill, || {
        Ok(Drill::measured(&given(graph, "graph")?.graph, &unsafe { text(profile, "profile") }?.parse()?)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_drill_free(_: Option<Box<Drill>>) {}

#[unsafe(no_mangle)]
pub extern "C" fn hg_drill_step(
    drill: Option<&mut Drill>,
    graph: Option<&mut HgGraph>,
    seen: Option<&HgSeen>,
    order: Out<HgOrder>,
) -> Status {
    guarded(|| {
        let (drill, HgGraph { graph, level, .. }) = (given(drill, "drill")?, given(graph, "graph")?);
        let (seen, out) = (given(seen, "seen")?.read()?, given(order, "order")?);
        graph.world().touch(seen.position, seen.stance, level);
        out.write(drill.step_in(seen, level).into());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_drill_progress(drill: Option<&Drill>, share: Out<f64>) -> Status {
    guarded(|| {
        given(share, "share")?.write(given(drill, "drill")?.progress());
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_drill_graph(drill: Option<&Drill>, graph: Out<Option<Box<HgGraph>>>) -> Status {
    hand_over(graph, || Ok(HgGraph::new(given(drill, "drill")?.graph()?)))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_drill_trace(
    drill: Option<&Drill>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| unsafe { copy_text(&given(drill, "drill")?.trace(), "the trace", buffer, capacity, size) })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_drill_profile(
    drill: Option<&Drill>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| {
        let profile = given(drill, "drill")?.graph()?.profile().to_string();
        unsafe { copy_text(&profile, "the profile", buffer, capacity, size) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_drill_report(
    drill: Option<&Drill>,
    buffer: *mut c_char,
    capacity: usize,
    size: Out<usize>,
) -> Status {
    guarded(|| unsafe { copy_text(&given(drill, "drill")?.report()?, "the report", buffer, capacity, size) })
}

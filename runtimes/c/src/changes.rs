//! Changing a level in play.

use std::ffi::c_char;

use hopgraph::EdgeId;

use crate::bake::HgShape;
use crate::status::{Status, given, guarded, text};
use crate::{HgGraph, Out};

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_add_shape(graph: Option<&mut HgGraph>, shape: Option<&HgShape>) -> Status {
    guarded(|| {
        let (graph, shape) = (given(graph, "graph")?, unsafe { given(shape, "shape")?.read("the shape") }?);
        Ok(graph.graph.add_shape(shape).map(drop)?)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_add_json_shape(
    graph: Option<&mut HgGraph>,
    json: *const c_char,
    shape: Out<u32>,
) -> Status {
    guarded(|| {
        let (graph, index) = (given(graph, "graph")?, given(shape, "shape")?);
        index.write(graph.graph.add_shape(unsafe { text(json, "json") }?.parse()?)? as u32);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_remove_shape(graph: Option<&mut HgGraph>, shape: u32) -> Status {
    guarded(|| Ok(given(graph, "graph")?.graph.remove_shape(shape as usize)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_erase(graph: Option<&mut HgGraph>, x: f64, y: f64, w: f64, h: f64) -> Status {
    guarded(|| Ok(given(graph, "graph")?.graph.erase(x, y, w, h)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_add_link(
    graph: Option<&mut HgGraph>,
    from_x: f64,
    from_y: f64,
    to_x: f64,
    to_y: f64,
    ticks: u32,
    edge: Out<u32>,
) -> Status {
    guarded(|| {
        let (graph, edge) = (given(graph, "graph")?, given(edge, "edge")?);
        edge.write(graph.graph.add_link((from_x, from_y), (to_x, to_y), ticks)?.0);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_remove_link(graph: Option<&mut HgGraph>, edge: u32) -> Status {
    guarded(|| Ok(given(graph, "graph")?.graph.remove_link(EdgeId(edge))?))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_graph_rebake(graph: Option<&mut HgGraph>, ticks: usize, done: Out<i32>) -> Status {
    guarded(|| {
        let (graph, done) = (given(graph, "graph")?, given(done, "done")?);
        done.write(graph.graph.rebake(ticks).into());
        Ok(())
    })
}

//! Baking a level that a game has made.

use std::ffi::c_char;

use hopgraph::{Baking, Geometry, Graph, Kind, Profile, Shape, Vec2};

use crate::arguments::slice;
use crate::status::{Failure, Status, given, guarded, text};
use crate::{HgGraph, Out, hand_over};

#[repr(C)]
pub struct HgShape {
    kind: u32,
    closed: u32,
    points: *const [f64; 2],
    count: usize,
}

unsafe fn level(
    shapes: *const HgShape,
    count: usize,
    profile: *const c_char,
) -> Result<(Vec<Shape>, Profile), Failure> {
    let shape = |(index, shape): (usize, &HgShape)| {
        let kinds = [Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Hazard];
        let unknown = || Failure(Status::BadInput, format!("shape {index}: there is no kind {}", shape.kind));
        let kind = *kinds.get(shape.kind as usize).ok_or_else(unknown)?;
        let points = unsafe { slice(shape.points, shape.count, "points") }?;
        let points = points.iter().map(|&[x, y]| Vec2::new(x, y)).collect();
        Ok(Shape::new(
            if shape.closed == 0 { Geometry::Line(points) } else { Geometry::Polygon(points) },
            kind,
        ))
    };
    let shapes = unsafe { slice(shapes, count, "shapes") }?
        .iter()
        .enumerate()
        .map(shape)
        .collect::<Result<_, Failure>>()?;
    Ok((shapes, unsafe { text(profile, "profile") }?.parse()?))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_graph_bake(
    shapes: *const HgShape,
    count: usize,
    profile: *const c_char,
    tick_rate: u32,
    graph: Out<Option<Box<HgGraph>>>,
) -> Status {
    hand_over(graph, || {
        let (shapes, profile) = unsafe { level(shapes, count, profile) }?;
        Ok(HgGraph::new(Graph::bake(&shapes, &profile, tick_rate)?))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_baking_new(
    shapes: *const HgShape,
    count: usize,
    profile: *const c_char,
    tick_rate: u32,
    baking: Out<Option<Box<Baking>>>,
) -> Status {
    hand_over(baking, || {
        let (shapes, profile) = unsafe { level(shapes, count, profile) }?;
        Ok(Baking::new(&shapes, &profile, tick_rate)?)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_baking_advance(
    baking: Option<&mut Baking>,
    ticks: usize,
    graph: Out<Option<Box<HgGraph>>>,
) -> Status {
    guarded(|| {
        let out = given(graph, "the handle to fill")?.write(None);
        *out = given(baking, "baking")?.advance(ticks).map(|graph| Box::new(HgGraph::new(graph)));
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_baking_free(_: Option<Box<Baking>>) {}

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

impl HgShape {
    /// `name` is what an error calls it.
    pub(crate) unsafe fn read(&self, name: &str) -> Result<Shape, Failure> {
        let kinds = [Kind::Solid, Kind::OneWay, Kind::Ladder, Kind::Hazard];
        let unknown = || Failure(Status::BadInput, format!("{name}: there is no kind {}", self.kind));
        let kind = *kinds.get(self.kind as usize).ok_or_else(unknown)?;
        let points = unsafe { slice(self.points, self.count, "points") }?;
        let points = points.iter().map(|&[x, y]| Vec2::new(x, y)).collect();
        Ok(Shape::new(
            if self.closed == 0 { Geometry::Line(points) } else { Geometry::Polygon(points) },
            kind,
        ))
    }
}

unsafe fn level(
    shapes: *const HgShape,
    count: usize,
    profile: *const c_char,
) -> Result<(Vec<Shape>, Profile), Failure> {
    let shapes = unsafe { slice(shapes, count, "shapes") }?.iter().enumerate();
    let shapes = shapes.map(|(index, shape)| unsafe { shape.read(&format!("shape {index}")) });
    Ok((shapes.collect::<Result<_, _>>()?, unsafe { text(profile, "profile") }?.parse()?))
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
pub unsafe extern "C" fn hg_baking_parse(
    level: *const c_char,
    profile: *const c_char,
    baking: Out<Option<Box<Baking>>>,
) -> Status {
    hand_over(baking, || unsafe {
        Ok(Baking::parse(text(level, "level")?, &text(profile, "profile")?.parse()?)?)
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

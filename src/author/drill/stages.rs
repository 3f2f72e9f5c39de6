//! The first and last stages of a drill, for a caller that makes the bake between them.

use super::controls::Controls;
use super::{Session, Verdicts, measuring, rehearsing};
use crate::author::fit::unmeasured;
use crate::formats::Error;
use crate::nav::Graph;
use crate::sim::{Profile, Shape, Vec2, World};

impl Session<Result<(Profile, Vec<String>), Error>> {
    /// Measures a body of this `size`, and ends with its profile and a report.
    pub fn measuring(shapes: Vec<Shape>, size: Vec2, tick_rate: u32) -> Self {
        let body = unmeasured(size);
        Self::new(&World::new([], &[], &body, tick_rate), |mut controls: Controls| async move {
            controls.home = controls.seen().position;
            let fit = measuring::measure(&mut controls, &shapes, &body).await?;
            Ok((fit.profile.clone(), fit.report()))
        })
    }
}

impl Session<Verdicts> {
    /// Rehearses the edges of `graph`, and first those that can be reached from `home`.
    pub fn rehearsing(graph: Graph, home: Vec2) -> Self {
        Self::new(&graph.world().clone(), |mut controls: Controls| async move {
            controls.home = home;
            rehearsing::rehearse(&mut controls, &graph).await
        })
    }
}

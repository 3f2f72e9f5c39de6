//! Fitting a profile to a trace from a file.

use super::error::TraceError;
use super::frame::{Frame, Hints};
use super::frame_rate::AssumedRate;
use super::laid::LaidTrace;
use crate::author::drill::measured_takes;
use crate::author::fit::{Fit, unmeasured};
use crate::author::slices::run_to_end;
use crate::formats::{Error, Level, Trace};
use crate::nav::Terrain;
use crate::sim::Vec2;

/// A fit, with how its trace was read.
#[derive(Clone, Debug)]
pub(crate) struct FittedTrace {
    pub fit: Fit,
    pub ticks: usize,
    pub frame: Frame,
    pub assumed_rate: Option<AssumedRate>,
}

/// `size` is the body's width and height.
pub(crate) fn fit(level: &Level, trace: &Trace, size: Vec2, hints: Hints) -> Result<FittedTrace, TraceError> {
    let terrain = Terrain::new(&level.shapes, &unmeasured(size), level.tick_rate);
    let LaidTrace { takes, frame, assumed_rate, .. } = LaidTrace::new(trace, &terrain, hints)?;
    let takes = if trace.is_a_drills() { measured_takes(&trace.rows, &terrain) } else { takes };
    if takes.0.is_empty() {
        let cause =
            "is of a drill that skipped the measuring. Fit the trace of the first drill with this body";
        return Err(Error::new(cause).into());
    }
    let fit = run_to_end(Fit::new(&level.shapes, &terrain, &takes))?;
    Ok(FittedTrace { fit, ticks: trace.rows.len(), frame, assumed_rate })
}

impl std::ops::Deref for FittedTrace {
    type Target = Fit;

    fn deref(&self) -> &Fit {
        &self.fit
    }
}

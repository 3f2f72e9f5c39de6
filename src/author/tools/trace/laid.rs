//! Laying a trace on a level, whatever its unit and origin.

use super::error::TraceError;
use super::frame::{Frame, Hints};
use super::frame_rate::{self, AssumedRate};
use crate::author::trace::Takes;
use crate::formats::{Error, Row, Trace};
use crate::nav::Terrain;
use crate::sim::{Input, Vec2};

/// A trace in the level's pixels, with how it was read.
#[derive(Clone, Debug)]
pub(crate) struct LaidTrace {
    pub takes: Takes,
    pub frame: Frame,
    pub assumed_rate: Option<AssumedRate>,
    pub names_edges: bool,
    pub is_a_drills: bool,
}

impl LaidTrace {
    /// It fails, and names the cause, if the trace is not of this level or not of even ticks.
    pub fn new(trace: &Trace, terrain: &Terrain, hints: Hints) -> Result<Self, TraceError> {
        if trace.rows.iter().all(|row| row.input == Input::NONE) {
            return Err(
                Error::new("has no button held in any row, so its moves cannot be told from rides").into()
            );
        }
        let assumed_rate = frame_rate::check_ticks(trace, terrain.world.tick_rate())?;
        let own = Hints { scale: Some(1.0), offset: Some(Vec2::ZERO) };
        let hints = if trace.is_a_drills() && hints == Hints::default() { own } else { hints };
        let frame = Frame::find(trace, terrain, hints)?;
        let takes =
            Takes::new(trace.rows.iter().map(|row| Row { feet: frame.apply(row.feet), ..*row }), terrain);
        frame_rate::check_steps(&takes.0, frame.scale * frame_rate::grain(trace))?;
        Ok(Self {
            takes,
            frame,
            assumed_rate,
            names_edges: trace.names_edges,
            is_a_drills: trace.is_a_drills(),
        })
    }
}

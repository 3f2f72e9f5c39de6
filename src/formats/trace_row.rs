//! One tick of a trace.

use std::fmt;

use crate::nav::EdgeId;
use crate::sim::{Input, Vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Row {
    /// The row's line in the file, from 1.
    pub line: usize,
    pub tick: i64,
    /// Held during the tick.
    pub input: Input,
    /// Where the feet are after the tick.
    pub feet: Vec2,
    pub on_ground: bool,
    pub climbing: bool,
    /// The one that a pilot named.
    pub edge: Option<EdgeId>,
    /// The game's clock, in seconds or milliseconds.
    pub time: Option<f64>,
    /// Why a drill played the tick; none if no drill did.
    pub purpose: Option<Purpose>,
}

/// What a drill was after. A trace has it in the column `drill`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Measuring,
    /// It tried a move that the graph lacks.
    Scouting,
    /// A pilot took the edge that has this fingerprint.
    Rehearsing(u32),
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Measuring => f.write_str("measure"),
            Self::Scouting => f.write_str("scout"),
            Self::Rehearsing(fingerprint) => fingerprint.fmt(f),
        }
    }
}

/// The trace of a drill's `rows`.
pub(crate) fn write_drill_trace(rows: &[Row]) -> String {
    let line = |Row { tick, input, feet, on_ground, climbing, time, purpose, .. }: &Row| {
        let ([on_ground, climbing], time) = ([*on_ground, *climbing].map(u8::from), time.unwrap_or(0.0));
        let purpose = purpose.unwrap_or(Purpose::Measuring);
        format!("{tick},{input},{},{},{on_ground},{climbing},{time:.5},{purpose}\n", feet.x, feet.y)
    };
    format!("tick,buttons,x,y,on_ground,climbing,time,drill\n{}", String::from_iter(rows.iter().map(line)))
}

//! One tick of a trace.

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
}

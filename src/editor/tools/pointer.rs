//! The pointer as a tool sees it.

use crate::sim::Vec2;

/// The pointer this frame, in level px.
pub struct Pointer {
    pub at: Vec2,
    /// Where its button went down.
    pub origin: Vec2,
    pub clicked: bool,
    pub double_clicked: bool,
    pub right_clicked: bool,
    pub drag_started: bool,
    pub drag_stopped: bool,
    pub shift: bool,
    pub ctrl: bool,
}

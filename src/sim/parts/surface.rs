//! Ice and belts.

/// What ground does to a body that runs on it.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Surface {
    /// Multiplies acceleration and braking.
    pub grip: f64,
    /// Adds to the speed over the ground, in px/s.
    pub belt: f64,
}

impl Surface {
    pub const PLAIN: Self = Self { grip: 1.0, belt: 0.0 };

    /// As plain ground, but for what is given.
    pub fn new(grip: Option<f64>, belt: Option<f64>) -> Self {
        Self { grip: grip.unwrap_or(Self::PLAIN.grip), belt: belt.unwrap_or(Self::PLAIN.belt) + 0.0 }
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self::PLAIN
    }
}

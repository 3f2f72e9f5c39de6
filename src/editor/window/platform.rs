//! How the systems differ in what they report. It is a value, so that each can be tested on any.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    X11,
    /// With no X11 beside it.
    Wayland,
    Windows,
    MacOs,
}

impl Platform {
    /// None if there is no display.
    pub fn detect() -> Option<Self> {
        let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if cfg!(windows) {
            Some(Self::Windows)
        } else if cfg!(target_os = "macos") {
            Some(Self::MacOs)
        } else if has("DISPLAY") {
            Some(Self::X11)
        } else {
            has("WAYLAND_DISPLAY").then_some(Self::Wayland)
        }
    }

    /// What one notch of the wheel is reported as.
    pub fn notch(self) -> f32 {
        match self {
            Self::X11 => 1.0,
            Self::Wayland => 12.5,
            Self::Windows => 120.0,
            Self::MacOs => 10.0,
        }
    }

    /// Whether a key's code says where it is on the keyboard. If not, it says what the key types.
    pub fn codes_are_positions(self) -> bool {
        matches!(self, Self::Windows | Self::MacOs)
    }
}

/// The zoom that gives a screen's `scale`. egui is told of a `native` scale only once the screen has
/// changed, and multiplies the two.
pub fn zoom_factor(scale: f32, native: Option<f32>) -> f32 {
    scale / native.unwrap_or(1.0)
}

//! Which panel is shown.

use super::mode::Mode;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Edges,
    Problems,
    Profile,
    Level,
    Followers,
    Playtest,
    Map,
}

impl Tab {
    /// The tab that goes with the other mode gives way; one chosen on purpose stays.
    pub fn follow_mode(&mut self, mode: Mode) {
        *self = match (mode, *self) {
            (Mode::Edit, Tab::Edges | Tab::Followers) => Tab::Level,
            (Mode::Play, Tab::Level) => Tab::Edges,
            (_, tab) => tab,
        };
    }
}

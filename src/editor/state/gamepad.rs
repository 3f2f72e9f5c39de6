//! What a gamepad holds. Several count as one.

use std::collections::BTreeSet;

use super::controls::Control;
use crate::sim::Input;

/// How far a stick is pushed to hold a direction, and how far it has to come back to let go, of 1.
const PUSHED: f32 = 0.5;
const RELEASED: f32 = 0.35;

/// Buttons are named by where they are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum PadButton {
    South,
    East,
    West,
    North,
    RightShoulder,
    Start,
    Select,
    Left,
    Right,
    Up,
    Down,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PadEvent {
    Connected,
    Lost,
    Button(PadButton, bool),
    /// The left stick, from -1 to 1, rightward and downward.
    StickX(f32),
    StickY(f32),
}

#[derive(Debug, Default)]
pub struct Gamepad {
    buttons: BTreeSet<PadButton>,
    stick: Input,
}

impl Gamepad {
    pub fn note(&mut self, event: PadEvent) {
        match event {
            PadEvent::Connected => {}
            PadEvent::Lost => *self = Self::default(),
            PadEvent::Button(button, true) => _ = self.buttons.insert(button),
            PadEvent::Button(button, false) => _ = self.buttons.remove(&button),
            PadEvent::StickX(value) => self.push([(Input::LEFT, -value), (Input::RIGHT, value)]),
            PadEvent::StickY(value) => self.push([(Input::UP, -value), (Input::DOWN, value)]),
        }
    }

    pub fn controls(&self) -> impl Iterator<Item = Control> {
        let control = |button: &PadButton| {
            Some(Control::Button(match button {
                PadButton::South => Input::JUMP,
                PadButton::East | PadButton::RightShoulder => Input::DASH,
                PadButton::Left => Input::LEFT,
                PadButton::Right => Input::RIGHT,
                PadButton::Up => Input::UP,
                PadButton::Down => Input::DOWN,
                PadButton::West | PadButton::North => return Some(Control::Attack),
                PadButton::Start | PadButton::Select => return None,
            }))
        };
        self.buttons.iter().filter_map(control).chain([Control::Button(self.stick)])
    }

    fn push(&mut self, ways: [(Input, f32); 2]) {
        for (way, amount) in ways {
            self.stick = self.stick.with(way, amount >= if self.stick.has(way) { RELEASED } else { PUSHED });
        }
    }
}

#[test]
fn a_stick_that_trembles_at_the_threshold_holds_steady() {
    let mut pad = Gamepad::default();
    let held = [0.3, 0.51, 0.49, 0.52, 0.3, -0.9].map(|value| {
        pad.note(PadEvent::StickX(value));
        pad.stick
    });
    assert_eq!(held, [Input::NONE, Input::RIGHT, Input::RIGHT, Input::RIGHT, Input::NONE, Input::LEFT]);
}

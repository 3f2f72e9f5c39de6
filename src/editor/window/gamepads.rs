//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};

use crate::editor::state::gamepad::{PadButton, PadEvent};

pub struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub fn start() -> Self {
        Self(Gilrs::new().ok())
    }

    /// Since the last call.
    pub fn events(&mut self) -> Vec<PadEvent> {
        std::iter::from_fn(|| self.0.as_mut()?.next_event())
            .filter_map(|event| translate(event.event))
            .collect()
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    Some(match event {
        EventType::Connected => PadEvent::Connected,
        EventType::Disconnected => PadEvent::Lost,
        EventType::ButtonPressed(button, _) => PadEvent::Button(named(button)?, true),
        EventType::ButtonReleased(button, _) => PadEvent::Button(named(button)?, false),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => PadEvent::StickX(value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => PadEvent::StickY(-value),
        _ => return None,
    })
}

fn named(button: Button) -> Option<PadButton> {
    Some(match button {
        Button::South => PadButton::South,
        Button::East => PadButton::East,
        Button::West => PadButton::West,
        Button::North => PadButton::North,
        Button::Start => PadButton::Start,
        Button::Select => PadButton::Select,
        Button::RightTrigger => PadButton::RightShoulder,
        Button::DPadLeft => PadButton::Left,
        Button::DPadRight => PadButton::Right,
        Button::DPadUp => PadButton::Up,
        Button::DPadDown => PadButton::Down,
        _ => return None,
    })
}

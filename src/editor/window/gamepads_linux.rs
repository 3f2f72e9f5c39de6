//! Gamepads, from the kernel's event devices. gilrs would need libudev's headers to build.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, SystemTime};

use evdev::{AbsoluteAxisCode, Device, EventSummary, InputEvent, KeyCode};

use crate::editor::state::gamepad::{PadButton, PadEvent};

const FOLDER: &str = "/dev/input";

/// How often it is looked in for a gamepad that has been plugged in.
const LOOKING: Duration = Duration::from_secs(2);

/// The least and the greatest value of the stick, across and down.
type Travel = [(i32, i32); 2];

pub struct Gamepads(Receiver<PadEvent>);

impl Gamepads {
    /// Opening a device may take many frames, so each has a thread.
    pub fn start() -> Self {
        let (sender, events) = channel();
        std::thread::spawn(move || watch(&sender));
        Self(events)
    }

    /// Since the last call.
    pub fn events(&mut self) -> Vec<PadEvent> {
        self.0.try_iter().collect()
    }
}

fn watch(sender: &Sender<PadEvent>) {
    // A device that is plugged in again has the same path and a new time.
    let mut opened: BTreeMap<PathBuf, Option<SystemTime>> = BTreeMap::new();
    while let Ok(entries) = std::fs::read_dir(FOLDER) {
        for entry in
            entries.flatten().filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
        {
            let (path, made) = (entry.path(), entry.metadata().and_then(|file| file.modified()).ok());
            if opened.get(&path) == Some(&made) {
                continue;
            }
            // The right to read it may come a moment after the device.
            let Ok(device) = Device::open(&path) else { continue };
            opened.insert(path, made);
            let is_pad = |keys: &evdev::AttributeSetRef<KeyCode>| {
                keys.contains(KeyCode::BTN_SOUTH) || keys.contains(KeyCode::BTN_TRIGGER)
            };
            if device.supported_keys().is_some_and(is_pad) {
                let sender = sender.clone();
                std::thread::spawn(move || read(device, &sender));
            }
        }
        std::thread::sleep(LOOKING);
    }
}

/// Until the device or the window is gone.
fn read(mut device: Device, sender: &Sender<PadEvent>) -> Option<()> {
    let travel = [AbsoluteAxisCode::ABS_X, AbsoluteAxisCode::ABS_Y].map(|axis| {
        let info = device.get_absinfo().into_iter().flatten().find(|(own, _)| *own == axis);
        info.map_or((-1, 1), |(_, info)| (info.minimum(), info.maximum()))
    });
    sender.send(PadEvent::Connected).ok()?;
    while let Ok(events) = device.fetch_events() {
        for event in events.flat_map(|event| translate(event, travel)) {
            sender.send(event).ok()?;
        }
    }
    sender.send(PadEvent::Lost).ok()
}

fn translate(event: InputEvent, [across, down]: Travel) -> Vec<PadEvent> {
    let share = |value: i32, (least, most): (i32, i32)| {
        2.0 * (value as f32 - least as f32) / (most as f32 - least as f32).max(1.0) - 1.0
    };
    let hat =
        |value: i32, less, more| vec![PadEvent::Button(less, value < 0), PadEvent::Button(more, value > 0)];
    match event.destructure() {
        EventSummary::Key(_, code, value) => {
            Vec::from_iter(named(code).map(|button| PadEvent::Button(button, value != 0)))
        }
        EventSummary::AbsoluteAxis(_, axis, value) => match axis {
            AbsoluteAxisCode::ABS_X => vec![PadEvent::StickX(share(value, across))],
            AbsoluteAxisCode::ABS_Y => vec![PadEvent::StickY(share(value, down))],
            AbsoluteAxisCode::ABS_HAT0X => hat(value, PadButton::Left, PadButton::Right),
            AbsoluteAxisCode::ABS_HAT0Y => hat(value, PadButton::Up, PadButton::Down),
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}

/// Simple pads call their buttons those of a joystick.
fn named(code: KeyCode) -> Option<PadButton> {
    Some(match code {
        KeyCode::BTN_SOUTH | KeyCode::BTN_THUMB2 => PadButton::South,
        KeyCode::BTN_EAST | KeyCode::BTN_THUMB => PadButton::East,
        KeyCode::BTN_WEST | KeyCode::BTN_TOP => PadButton::West,
        KeyCode::BTN_NORTH | KeyCode::BTN_TRIGGER => PadButton::North,
        KeyCode::BTN_TR | KeyCode::BTN_PINKIE => PadButton::RightShoulder,
        KeyCode::BTN_START | KeyCode::BTN_BASE4 => PadButton::Start,
        KeyCode::BTN_SELECT | KeyCode::BTN_BASE3 => PadButton::Select,
        KeyCode::BTN_DPAD_LEFT => PadButton::Left,
        KeyCode::BTN_DPAD_RIGHT => PadButton::Right,
        KeyCode::BTN_DPAD_UP => PadButton::Up,
        KeyCode::BTN_DPAD_DOWN => PadButton::Down,
        _ => return None,
    })
}

#[test]
fn the_kernels_events_become_buttons_and_a_stick() {
    let (key, axis) = (1, 3);
    let events =
        [(key, 0x130, 1), (axis, 0, 255), (axis, 1, -32768), (axis, 0x10, -1), (key, 30, 1), (0, 0, 0)];
    let translated = events.map(|(kind, code, value)| {
        translate(InputEvent::new(kind, code, value), [(0, 255), (-32768, 32767)])
    });
    let expected = [
        PadEvent::Button(PadButton::South, true),
        PadEvent::StickX(1.0),
        PadEvent::StickY(-1.0),
        PadEvent::Button(PadButton::Left, true),
        PadEvent::Button(PadButton::Right, false),
    ];
    assert_eq!(translated.concat(), expected);
}

//! Each system's reports, as miniquad gives them, and the events that they become.

use egui::{Event, InputState, Key};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use super::input::Input;
use super::keys::{Layout, key_of};
use super::platform::{Platform, zoom_factor};

const NONE: KeyMods = KeyMods { shift: false, ctrl: false, alt: false, logo: false };
const CTRL: KeyMods = KeyMods { ctrl: true, ..NONE };
const CMD: KeyMods = KeyMods { logo: true, ..NONE };

/// A keyboard with a US and a Russian layout. It has the positions that are down, if it can tell.
struct Keyboard(Option<Vec<Key>>);

impl Layout for Keyboard {
    fn position(&self, letter: char) -> Option<Key> {
        let russian = [('ы', Key::S), ('в', Key::D), ('ц', Key::W), ('м', Key::V)];
        russian.into_iter().find(|&(own, _)| own == letter).map(|(_, position)| position).or(key_of(letter))
    }

    fn is_down(&self, position: Key) -> Option<bool> {
        Some(self.0.as_ref()?.contains(&position))
    }
}

fn press(input: &mut Input, platform: Platform, code: KeyCode, typed: char, mods: KeyMods) {
    if platform == Platform::X11 {
        input.char_event(typed, mods, false);
    }
    input.key_down_event(code, mods, false);
    if platform != Platform::X11 {
        input.char_event(typed, mods, false);
    }
}

/// As in "+^Z@Y": pressed, with the command key, meaning Z, at the position of Y.
fn described(events: Vec<Event>) -> String {
    let describe = |event| match event {
        Event::Key { key, physical_key, pressed, modifiers, .. } => {
            let (way, command) = (if pressed { "+" } else { "-" }, if modifiers.command { "^" } else { "" });
            format!("{way}{command}{}@{}", key.name(), physical_key.unwrap().name())
        }
        Event::Text(text) => text,
        other => format!("{other:?}"),
    };
    Vec::from_iter(events.into_iter().map(describe)).join(" ")
}

#[test]
fn a_key_has_its_letter_and_its_position_on_every_system() {
    let alt_gr = KeyMods { alt: true, ..CTRL };
    for (what, platform, code, typed, mods, expected) in [
        ("QWERTZ undo", Platform::Windows, KeyCode::Y, '\u{1a}', CTRL, "+^Z@Y"),
        ("QWERTZ undo", Platform::MacOs, KeyCode::Y, 'z', CMD, "+^Z@Y"),
        ("AZERTY select all", Platform::Windows, KeyCode::Q, '\u{1}', CTRL, "+^A@Q"),
        ("AZERTY up", Platform::MacOs, KeyCode::W, 'z', NONE, "+Z@W z"),
        ("AZERTY digit", Platform::Windows, KeyCode::Key2, 'é', NONE, "+2@2 é"),
        ("an unknown letter types", Platform::Wayland, KeyCode::Unknown, 'é', NONE, "é"),
        ("Russian save", Platform::Windows, KeyCode::S, '\u{13}', CTRL, "+^S@S"),
        ("Russian save", Platform::X11, KeyCode::Unknown, 'ы', CTRL, "+^S@S"),
        ("Russian paste", Platform::X11, KeyCode::Unknown, 'м', CTRL, "Paste(\"\")"),
        ("Russian left", Platform::MacOs, KeyCode::A, 'ф', NONE, "+A@A ф"),
        ("AltGr types", Platform::Windows, KeyCode::V, '@', alt_gr, "+V@V @"),
        ("slash", Platform::X11, KeyCode::Slash, '/', CTRL, "+^Slash@Slash"),
        ("an arrow", Platform::MacOs, KeyCode::Left, '\u{f702}', NONE, "+Left@Left"),
        ("Enter is no M", Platform::Windows, KeyCode::Enter, '\r', NONE, "+Enter@Enter"),
    ] {
        let mut input = Input::new(platform);
        press(&mut input, platform, code, typed, mods);
        assert_eq!(described(input.translate(&Keyboard(None))), expected, "{what} on {platform:?}");
    }
}

#[test]
fn of_two_keys_with_one_code_the_one_that_is_up_is_let_go() {
    let mut input = Input::new(Platform::X11);
    for letter in ['в', 'ц'] {
        press(&mut input, Platform::X11, KeyCode::Unknown, letter, NONE);
    }
    input.key_up_event(KeyCode::Unknown, NONE);
    assert_eq!(described(input.translate(&Keyboard(Some(vec![Key::D])))), "в +D@D ц +W@W -W@W");
    input.window_minimized_event();
    assert_eq!(described(input.translate(&Keyboard(None))), "-D@D");
}

#[test]
fn letting_go_of_cmd_lets_go_of_what_was_pressed_with_it() {
    let mut input = Input::new(Platform::MacOs);
    press(&mut input, Platform::MacOs, KeyCode::S, 's', CMD);
    input.key_up_event(KeyCode::LeftSuper, NONE);
    assert_eq!(described(input.translate(&Keyboard(None))), "+^S@S -S@S");
}

#[test]
fn a_notch_scrolls_alike_on_every_system_and_ctrl_does_not_stick() {
    for (platform, notch) in [
        (Platform::X11, 1.0),
        (Platform::Wayland, 10.0),
        (Platform::Wayland, 15.0),
        (Platform::Windows, 120.0),
        (Platform::MacOs, 10.0),
    ] {
        let (mut input, mut state) = (Input::new(platform), InputState::default());
        input.key_down_event(KeyCode::LeftControl, NONE, false);
        input.key_up_event(KeyCode::LeftControl, CTRL);
        input.mouse_wheel_event(0.0, notch);
        input.translate(&Keyboard(None));
        let mut scrolled = 0.0;
        for _ in 0..60 {
            input.mend(&mut state, Vec::new(), 1.0 / 60.0);
            scrolled += state.smooth_scroll_delta.y;
        }
        assert!((39.9..=60.1).contains(&scrolled) && state.modifiers.is_none(), "{platform:?}: {scrolled}");
    }
}

#[test]
fn the_scale_is_applied_once_after_a_change_of_screen() {
    let ctx = egui::Context::default();
    for (scale, native) in [(2.0, None), (1.5, Some(1.5)), (1.0, Some(1.0))] {
        let mut input = egui::RawInput::default();
        input.viewports.entry(input.viewport_id).or_default().native_pixels_per_point = native;
        let frame = || {
            ctx.run(input.clone(), |ctx| {
                ctx.set_zoom_factor(zoom_factor(scale, ctx.native_pixels_per_point()))
            })
        };
        assert_eq!([frame(), frame()][1].pixels_per_point, scale);
    }
}

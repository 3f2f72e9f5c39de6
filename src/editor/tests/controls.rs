use egui::{Event, Key, Modifiers};

use super::{Window, gap};
use crate::document::Edit;
use crate::editor::action::Action;
use crate::editor::state::gamepad::{PadButton, PadEvent};
use crate::editor::state::mode::Mode;
use crate::nav::EdgeId;

#[test]
fn a_gamepad_records_a_jump_and_lets_go_when_it_is_unplugged() {
    let mut window = Window::new(gap());
    window.apply(Edit::DeleteEdges([EdgeId(1)].into()));
    window.act(Action::Respawn((160.0, 320.0).into()));
    for event in [
        PadEvent::Connected,
        PadEvent::Button(PadButton::Start, true),
        PadEvent::StickX(0.8),
        PadEvent::Button(PadButton::South, true),
    ] {
        window.act(Action::Pad(event));
    }
    window.frames(50);
    let id = window.view().document.recordings().edges[1].id;
    assert!(window.shows(&format!("Recorded edge {id}: jump from node 0 to node 1")));
    window.act(Action::Pad(PadEvent::Lost));
    window.frames(30);
    assert!(window.view().play.body.at_rest());
}

#[test]
fn a_key_is_bound_anew_taken_from_its_old_use_and_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Window::watchful(gap(), Some(folder.path().to_owned()));
    let mut window = open();
    window.tap(&[Key::K]);
    window.click("Key 1 of Jump");
    window.tap(&[Key::H]);
    assert!(window.shows("no longer for “Hug mode”") && !window.view().play.hug);
    window.click("Key 2 of Hug mode");
    window.ctrl(Key::U);
    window.quit();

    let mut window = open();
    window.key(Key::H, true);
    assert!(!window.view().play.body.on_ground() && !window.view().play.hug);
    window.ctrl(Key::U);
    assert!(window.view().play.hug);
    window.tap(&[Key::K]);
    window.click("Reset all");
    assert!(window.view().settings.keys.is_empty());
}

#[test]
fn on_azerty_the_key_left_of_s_runs_left() {
    let mut window = Window::new(gap());
    let modifiers = Modifiers::NONE;
    window.send(Event::Key {
        key: Key::Q,
        physical_key: Some(Key::A),
        pressed: true,
        repeat: false,
        modifiers,
    });
    window.frames(5);
    assert!(window.view().play.body.velocity().x < 0.0);
    let keymap = window.view().keymap;
    assert_eq!(keymap.key_in(&keymap.bindings[0], 1).unwrap(), "Q");
}

#[test]
fn the_playtests_key_works_while_editing() {
    let mut window = Window::new(gap());
    window.tap(&[Key::G, Key::Tab, Key::G]);
    assert!(window.view().mode == Mode::Play && window.view().play.playtest_run.is_some());
}

//! Which button an action of the input map stands for.

use godot::global::Key;
use godot::prelude::*;
use hopgraph::Input;

use crate::calls::{Dynamic, singleton};

/// In the order of their bits.
pub const BUTTONS: [Input; 6] = [Input::LEFT, Input::RIGHT, Input::UP, Input::DOWN, Input::JUMP, Input::DASH];

/// The first entry that has a word of an action's name decides. The first of all is for what is no movement.
const WORDS: [(Input, &str); 7] = [
    (
        Input::NONE,
        "aim attack shoot fire look camera cam click mouse menu page scroll zoom text focus interact use pick",
    ),
    (Input::JUMP, "jump hop accept select"),
    (Input::DASH, "dash run sprint roll dodge"),
    (Input::LEFT, "left west"),
    (Input::RIGHT, "right east"),
    (Input::DOWN, "down south drop"),
    (Input::UP, "up north climb"),
];

/// The keys of an action whose name says nothing.
const KEYS: [(Input, [Key; 2]); 6] = [
    (Input::LEFT, [Key::LEFT, Key::A]),
    (Input::RIGHT, [Key::RIGHT, Key::D]),
    (Input::JUMP, [Key::SPACE, Key::SPACE]),
    (Input::UP, [Key::UP, Key::W]),
    (Input::DOWN, [Key::DOWN, Key::S]),
    (Input::DASH, [Key::SHIFT, Key::SHIFT]),
];

/// The button that `action` most likely is, by its name or else by its keys.
pub fn guess(action: &StringName) -> Input {
    by_name(&action.to_snake_case().to_string()).unwrap_or_else(|| {
        let map = Some(singleton("InputMap")).filter(|map| map.ask("has_action", vslice![*action]));
        let events =
            map.and_then(|mut map| map.call("action_get_events", vslice![*action]).try_to::<AnyArray>().ok());
        let events = events
            .iter()
            .flat_map(AnyArray::iter_shared)
            .filter_map(|event| event.try_to::<Gd<Resource>>().ok());
        let keys = events.flat_map(|event| ["physical_keycode", "keycode"].map(|it| event.property(it)));
        keys.filter_map(Key::try_from_ord)
            .map(of_key)
            .find(|&button| button != Input::NONE)
            .unwrap_or(Input::NONE)
    })
}

pub fn of_key(key: Key) -> Input {
    KEYS.into_iter().find(|(_, keys)| keys.contains(&key)).map_or(Input::NONE, |(button, _)| button)
}

/// The actions of the input map, with the project's own before the built-in ones.
pub fn all() -> Vec<StringName> {
    let actions: Array<StringName> = singleton("InputMap").ask("get_actions", &[]);
    let mut actions = Vec::from_iter(actions.iter_shared());
    actions.sort_by_key(|action| action.begins_with("ui_"));
    actions
}

/// `name` is in lower case.
fn by_name(name: &str) -> Option<Input> {
    let words = Vec::from_iter(name.split(|letter: char| !letter.is_alphabetic()));
    let has = |word: &str| words.iter().any(|own| own.strip_prefix("move").unwrap_or(own) == word);
    WORDS.into_iter().find(|(_, list)| list.split(' ').any(has)).map(|(button, _)| button)
}

#[test]
fn names_say_which_button_they_are() {
    for (names, button) in [
        ("left ui_left move_left_p2 player_1_left moveleft p1-left", Some(Input::LEFT)),
        ("jump ui_accept jump_up player_both_jump", Some(Input::JUMP)),
        ("run sprint dash_left", Some(Input::DASH)),
        ("climb_down drop ui_down", Some(Input::DOWN)),
        ("aim_left right_click ui_page_up pick_up ui_text_caret_left", Some(Input::NONE)),
        ("saltar pause bright cleft", None),
    ] {
        for name in names.split(' ') {
            assert_eq!(by_name(name), button, "{name}");
        }
    }
}

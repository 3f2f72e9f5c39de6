//! What the properties of a door, a lift or a switch say of how it works.

use super::traits::{Traits, is_false, is_true, same};
use super::vocabulary::{mentions, words};

/// What a switch does to a door. To start a lift is to open it, and to stop one is to close it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    Opens,
    Closes,
    Toggles,
    /// It stops a lift. Of a door, that could mean either.
    Deactivates,
}

impl Action {
    /// The one that `text` speaks of, such as a key or a method.
    pub fn named(text: &str) -> Option<Self> {
        let opens = mentions(text, "open opened start started unlock");
        let closes = mentions(text, "close closed shut stop stopped");
        match (opens, closes) {
            _ if mentions(text, "toggle") => Some(Self::Toggles),
            (true, true) => Some(Self::Toggles),
            (true, false) => Some(Self::Opens),
            (false, true) => Some(Self::Closes),
            (false, false) => mentions(text, "deactivate disable").then_some(Self::Deactivates),
        }
    }

    /// What a switch says that it does to all that it works, as in `action = close` or `closes = true`.
    pub fn of(traits: &Traits) -> Option<Self> {
        let stated = traits.properties().find_map(|(key, value)| {
            if mentions(key, "action mode effect command operation function type kind behaviour behavior") {
                return Self::named(value);
            }
            let is_verb = says_only(key, "opens close closes shut shuts stop stops toggle toggles");
            Self::named(key).filter(|_| is_verb && flag(value) == Some(true))
        });
        stated.or_else(|| traits.labels().find_map(|(name, _)| Self::named(name)))
    }
}

/// Whether a door is open when the level begins, if it says.
pub(super) fn starts_open(traits: &Traits) -> Option<bool> {
    first_state(traits, "open opened inverted", "closed shut").map(|(_, is_open)| is_open)
}

/// Whether a door opens only once all of its switches are thrown.
pub(super) fn needs_every_switch(traits: &Traits) -> bool {
    traits.properties().any(|(key, value)| {
        (mentions(key, "all both") && flag(value) == Some(true))
            || ["all", "and", "both"].iter().any(|it| same(value, it))
    })
}

/// Whether a switch works only while it is touched.
pub(super) fn is_momentary(traits: &Traits) -> bool {
    let says = |text: &str| mentions(text, "momentary hold held");
    traits
        .properties()
        .any(|(key, value)| flag(value).map_or(says(value), |is_set| is_set && value != "1" && says(key)))
}

/// Whether a lift runs when the level begins, if it says, with the key that does.
pub(super) fn starts_running(traits: &Traits) -> Option<(&str, bool)> {
    let waits = |&(key, value): &(&str, &str)| match flag(value) {
        Some(false) => says_only(key, "moving enabled"),
        // A `wait` of 1 is a second's rest.
        Some(true) => value != "1" && mentions(key, "waitfor waitsfor await needs requires manual triggered"),
        None => says_only(key, "waitfor waitsfor"),
    };
    first_state(
        traits,
        "auto autostart autoplay automove active activated running",
        "paused stopped idle inactive",
    )
    .or_else(|| traits.properties().find(waits).map(|(key, _)| (key, false)))
}

/// Whether a rider starts a lift, if it says either way.
pub(super) fn is_ridden(traits: &Traits) -> Option<bool> {
    let of_properties = traits.properties().filter_map(|(key, value)| match flag(value) {
        Some(is_set) => says_ridden(key).then_some(is_set),
        None => (value.parse::<f64>().is_err() && says_ridden(&format!("{key} {value}"))).then_some(true),
    });
    of_properties.chain(traits.labels().any(|(name, _)| says_ridden(name)).then_some(true)).max()
}

/// Whether `text` says that a rider starts a lift, as "ridden", "on touch" and "wait for player" do.
pub(super) fn says_ridden(text: &str) -> bool {
    let is_said = mentions(text, "ridden rider onride ontouch oncontact onstand onstep onplayer whenstood")
        || (mentions(text, "wait await start activate activated activation trigger triggered need require")
            && mentions(
                text,
                "player hero passenger touch touched contact stand standing stood stepped weight",
            ));
    let other_effects =
        "kill damage hurt harm fall crumble break destroy vanish disappear bounce stop reverse sound sfx";
    is_said && !mentions(text, other_effects)
}

/// The key of the property that gives a first state, as a flag or as its value, and whether that is one of the words `on`.
fn first_state<'a>(traits: &'a Traits, on: &str, off: &str) -> Option<(&'a str, bool)> {
    traits.properties().find_map(|(key, value)| {
        let (word, holds) = if says_only(key, "state status") { (value, true) } else { (key, flag(value)?) };
        let is_on = says_only(word, on);
        (is_on || says_only(word, off)).then_some((key, is_on == holds))
    })
}

/// Whether `text` is one of the words in `list`, with nothing but "is", "starts" and the like. So `can_open` is not `open`.
fn says_only(text: &str, list: &str) -> bool {
    const FILLERS: [&str; 11] =
        ["is", "start", "starts", "begins", "initial", "initially", "default", "by", "at", "door", "gate"];
    let rest = String::from_iter(words(text).into_iter().filter(|word| !FILLERS.contains(&word.as_str())));
    list.split(' ').any(|word| word == rest)
}

fn flag(value: &str) -> Option<bool> {
    let is_set = is_true(value) && !value.is_empty();
    (is_set || is_false(value)).then_some(is_set)
}

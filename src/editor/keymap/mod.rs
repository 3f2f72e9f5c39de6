//! Which key does what. Menus, tooltips, hints and the list of keys all read this.

mod table;

use std::collections::BTreeMap;

use egui::{Event, Key, KeyboardShortcut, ModifierNames, Modifiers};
pub use table::Does;

use super::command::Command;
use super::state::controls::Control;
use super::state::mode::Mode;
use super::state::settings::ChosenKeys;

pub struct Keymap {
    pub bindings: Vec<Binding>,
    /// What positions are known to type, which is how the designer knows them.
    pub letters: BTreeMap<Key, Key>,
}

pub struct Binding {
    pub name: &'static str,
    pub does: Does,
    pub label: &'static str,
    /// None for both.
    pub mode: Option<Mode>,
    /// The first is the one that is shown.
    pub keys: Vec<KeyboardShortcut>,
}

/// These are the system's, and cannot be bound.
const CLIPBOARD: [(Command, &str, Key); 3] = [
    (Command::Cut, "Cut", Key::X),
    (Command::Copy, "Copy", Key::C),
    (Command::Paste(String::new()), "Paste", Key::V),
];

const NUDGES: [(Key, i8, i8); 4] =
    [(Key::ArrowLeft, -1, 0), (Key::ArrowRight, 1, 0), (Key::ArrowUp, 0, -1), (Key::ArrowDown, 0, 1)];

impl Keymap {
    pub fn new(chosen: &ChosenKeys) -> Self {
        let mut keymap = Self { bindings: Vec::new(), letters: BTreeMap::new() };
        keymap.choose(chosen);
        keymap
    }

    /// Keys that cannot be read leave the usual ones in force.
    pub fn choose(&mut self, chosen: &ChosenKeys) {
        let read = |keys: &str| keys.split_whitespace().map(parse).collect::<Option<Vec<_>>>();
        let bind = |(name, does, label, mode, usual): table::Row| {
            let keys = chosen.get(name).and_then(|keys| read(keys)).or(read(usual)).unwrap_or_default();
            Binding { name, does, label, mode, keys }
        };
        self.bindings = table::rows().into_iter().map(bind).collect();
    }

    /// Puts `key` in `slot` of the binding at `index`, or with none empties the slot. Returns the labels
    /// of the bindings that lose the key.
    pub fn rebind(
        &self,
        chosen: &mut ChosenKeys,
        index: usize,
        slot: usize,
        key: Option<KeyboardShortcut>,
    ) -> Vec<&'static str> {
        let (own, mut losers) = (&self.bindings[index], Vec::new());
        let mut keep = |binding: &Binding, keys: Vec<KeyboardShortcut>| {
            chosen.insert(binding.name.into(), Vec::from_iter(keys.iter().map(write)).join(" "));
        };
        let taken = key.map(|key| self.as_typed(own, key));
        for other in self.bindings.iter().filter(|other| other.name != own.name) {
            let shares_mode = other.mode.zip(own.mode).is_none_or(|(a, b)| a == b);
            let left = Vec::from_iter(
                other.keys.iter().copied().filter(|&key| Some(self.as_typed(other, key)) != taken),
            );
            if shares_mode && left.len() < other.keys.len() {
                losers.push(other.label);
                keep(other, left);
            }
        }
        let mut keys = own.keys.clone();
        keys.splice(slot.min(keys.len())..(slot + 1).min(keys.len()), key);
        keys.dedup();
        keep(own, keys);
        losers
    }

    /// Notes what the key of `event` types.
    pub fn learn(&mut self, event: &Event) {
        if let Event::Key { key, physical_key: Some(position), modifiers, .. } = *event
            && modifiers.is_none()
        {
            self.letters.insert(position, key);
        }
    }

    /// What holding the key at `position` does in play.
    pub fn control(&self, position: Key) -> Option<Control> {
        self.bindings.iter().find_map(|binding| match binding.does {
            Does::Hold(control) if binding.keys.iter().any(|key| key.logical_key == position) => {
                Some(control)
            }
            _ => None,
        })
    }

    /// The command that `event` asks for.
    pub fn command(&self, event: &Event, mode: Mode) -> Option<Command> {
        let is_editing = mode == Mode::Edit;
        let (key, position, modifiers, repeat) = match *event {
            Event::Copy if is_editing => return Some(Command::Copy),
            Event::Cut if is_editing => return Some(Command::Cut),
            Event::Paste(ref text) if is_editing => return Some(Command::Paste(text.clone())),
            Event::Key { key, physical_key, pressed: true, modifiers, repeat } => {
                (key, physical_key.unwrap_or(key), modifiers, repeat)
            }
            _ => return None,
        };
        // In some layouts a key for moving types a command's letter.
        if !is_editing && !modifiers.command && self.control(position).is_some() {
            return None;
        }
        // A sign may need Shift in this layout, or be missing from it. Then its position stands for it.
        let mut readings = vec![(key, modifiers)];
        if is_sign(key) {
            readings.push((key, Modifiers { shift: false, ..modifiers }));
            readings.extend(is_sign(position).then_some((position, modifiers)));
        }
        let bound = readings.into_iter().find_map(|(key, modifiers)| self.bound_to(key, modifiers, mode));
        let nudge = NUDGES.into_iter().find(|nudge| is_editing && nudge.0 == key);
        match bound {
            Some(command) => (!repeat || command.repeats()).then(|| command.clone()),
            None => nudge.map(|(_, x, y)| Command::Nudge(x, y, modifiers.shift)),
        }
    }

    /// A binding of the mode's own comes before one for both.
    fn bound_to(&self, key: Key, modifiers: Modifiers, mode: Mode) -> Option<&Command> {
        let fits = |own: &KeyboardShortcut| own.logical_key == key && modifiers.matches_exact(own.modifiers);
        [Some(mode), None].into_iter().find_map(|mode| {
            self.bindings.iter().find_map(|binding| match &binding.does {
                Does::Do(command) if binding.mode == mode && binding.keys.iter().any(fits) => Some(command),
                _ => None,
            })
        })
    }

    pub fn label(&self, command: &Command) -> &'static str {
        let fixed = CLIPBOARD.into_iter().find(|(own, ..)| own == command).map(|(_, label, _)| label);
        self.binding(&Does::Do(command.clone())).map(|binding| binding.label).or(fixed).unwrap_or_default()
    }

    /// As this system writes it; empty if it has none.
    pub fn key(&self, command: &Command) -> String {
        match CLIPBOARD.into_iter().find(|(own, ..)| own == command) {
            Some((.., key)) => show(KeyboardShortcut::new(Modifiers::COMMAND, key)),
            None => self.first_key(&Does::Do(command.clone())),
        }
    }

    pub fn first_key(&self, does: &Does) -> String {
        self.binding(does).and_then(|binding| self.key_in(binding, 0)).unwrap_or_default()
    }

    pub fn key_in(&self, binding: &Binding, slot: usize) -> Option<String> {
        Some(show(self.as_typed(binding, *binding.keys.get(slot)?)))
    }

    fn binding(&self, does: &Does) -> Option<&Binding> {
        self.bindings.iter().find(|binding| binding.does == *does)
    }

    fn as_typed(&self, binding: &Binding, key: KeyboardShortcut) -> KeyboardShortcut {
        match (&binding.does, self.letters.get(&key.logical_key)) {
            (Does::Hold(_), Some(&logical_key)) => KeyboardShortcut { logical_key, ..key },
            _ => key,
        }
    }
}

/// Whether it types a digit or a mark.
fn is_sign(key: Key) -> bool {
    key == Key::Minus
        || matches!(key.symbol_or_name().as_bytes(), [byte] if !byte.is_ascii_alphabetic())
        || key == Key::Quote
}

fn show(key: KeyboardShortcut) -> String {
    // A full stop or a comma alone is too small to see.
    let name = if is_sign(key.logical_key) && !matches!(key.logical_key, Key::Period | Key::Comma) {
        key.logical_key.symbol_or_name()
    } else {
        key.logical_key.name()
    };
    let modifiers = ModifierNames::NAMES.format(&key.modifiers, cfg!(target_os = "macos"));
    if modifiers.is_empty() { name.into() } else { format!("{modifiers}+{name}") }
}

/// "Ctrl" is Cmd on macOS.
const MODIFIERS: [(&str, Modifiers); 3] =
    [("Ctrl", Modifiers::COMMAND), ("Alt", Modifiers::ALT), ("Shift", Modifiers::SHIFT)];

fn parse(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+');
    let mut key = KeyboardShortcut::new(Modifiers::NONE, Key::from_name(parts.next()?)?);
    for part in parts {
        key.modifiers |= MODIFIERS.into_iter().find(|(name, _)| *name == part)?.1;
    }
    Some(key)
}

fn write(key: &KeyboardShortcut) -> String {
    let held = MODIFIERS.into_iter().filter(|&(_, modifier)| key.modifiers.contains(modifier));
    Vec::from_iter(held.map(|(name, _)| name).chain([key.logical_key.name()])).join("+")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::Kind;

    #[test]
    fn every_usual_key_is_read_and_asks_for_its_own_command() {
        let keymap = Keymap::new(&ChosenKeys::new());
        for (binding, (.., usual)) in keymap.bindings.iter().zip(table::rows()) {
            assert_eq!(Vec::from_iter(binding.keys.iter().map(write)).join(" "), usual);
            let Does::Do(command) = &binding.does else { continue };
            for &KeyboardShortcut { modifiers, logical_key: key } in &binding.keys {
                let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
                assert_eq!(
                    keymap.command(&event, binding.mode.unwrap_or(Mode::Edit)).as_ref(),
                    Some(command)
                );
            }
        }
    }

    #[test]
    fn shortcuts_follow_letters_and_moves_follow_positions() {
        let (keymap, ctrl, none) = (Keymap::new(&ChosenKeys::new()), Modifiers::COMMAND, Modifiers::NONE);
        for (what, key, position, modifiers, mode, expected) in [
            ("QWERTZ", Key::Z, Key::Y, ctrl, Mode::Edit, Some(Command::Undo)),
            ("QWERTZ", Key::Slash, Key::Num7, ctrl | Modifiers::SHIFT, Mode::Edit, Some(Command::Fit)),
            ("AZERTY", Key::A, Key::Q, ctrl, Mode::Play, Some(Command::SelectAll)),
            ("AZERTY", Key::Quote, Key::Num4, none, Mode::Edit, Some(Command::Kind(Kind::Hazard))),
            ("AZERTY", Key::Period, Key::Comma, Modifiers::SHIFT, Mode::Play, Some(Command::Step)),
            ("Dvorak", Key::Period, Key::E, none, Mode::Play, None),
        ] {
            let event =
                Event::Key { key, physical_key: Some(position), pressed: true, repeat: false, modifiers };
            assert_eq!(keymap.command(&event, mode), expected, "{what}");
        }
    }
}

//! Keys as buttons, tick by tick.

use std::collections::VecDeque;

use egui::Key;

use crate::sim::Input;

const KEYS: [(Input, &[Key]); 6] = [
    (Input::LEFT, &[Key::ArrowLeft, Key::A]),
    (Input::RIGHT, &[Key::ArrowRight, Key::D]),
    (Input::UP, &[Key::ArrowUp, Key::W]),
    (Input::DOWN, &[Key::ArrowDown, Key::S]),
    (Input::JUMP, &[Key::Space]),
    (Input::DASH, &[Key::X, Key::E]),
];

const ATTACK: [Key; 2] = [Key::Z, Key::Q];

/// Changes of keys wait in line for ticks, so that a tap is never lost between two, however slow
/// the frames or the game.
#[derive(Debug, Default)]
pub struct Keyboard {
    down: Vec<Key>,
    /// What was held after each change that no tick has taken yet.
    waiting: VecDeque<Input>,
    held: Input,
    /// Whether Attack has been pressed since a tick last asked.
    attacked: bool,
}

impl Keyboard {
    /// While not `listening`, every key counts as let go.
    pub fn read(&mut self, ctx: &egui::Context, listening: bool) {
        if !listening {
            return *self = Self::default();
        }
        ctx.input(|input| {
            for event in &input.events {
                if let egui::Event::Key { key, pressed, modifiers, repeat: false, .. } = *event {
                    self.change(key, pressed && !modifiers.command);
                }
            }
        });
    }

    pub fn change(&mut self, key: Key, down: bool) {
        self.down.retain(|&other| other != key);
        self.down.extend(down.then_some(key));
        self.attacked |= down && ATTACK.contains(&key);
        let buttons = KEYS.iter().filter(|(_, keys)| keys.iter().any(|key| self.down.contains(key)));
        let now = buttons.fold(Input::NONE, |all, (button, _)| all | *button);
        if now != self.waiting.back().copied().unwrap_or(self.held) {
            self.waiting.push_back(now);
        }
    }

    /// While paused, only what is held when a tick is asked for counts.
    pub fn skip_to_latest(&mut self) {
        self.held = self.waiting.drain(..).next_back().unwrap_or(self.held);
    }

    pub fn take_attack(&mut self) -> bool {
        std::mem::take(&mut self.attacked) || ATTACK.iter().any(|key| self.down.contains(key))
    }

    pub fn is_touched(&self) -> bool {
        self.held != Input::NONE || !self.waiting.is_empty()
    }

    /// The buttons for one tick: every waiting change up to the first that would undo another.
    pub fn next(&mut self) -> Input {
        let before = self.held.bits();
        while let Some(next) = self
            .waiting
            .pop_front_if(|next| (next.bits() ^ self.held.bits()) & (self.held.bits() ^ before) == 0)
        {
            self.held = next;
        }
        self.held
    }
}

#[test]
fn taps_between_two_ticks_each_get_a_tick() {
    let mut keyboard = Keyboard::default();
    for (key, down) in
        [(Key::D, true), (Key::Space, true), (Key::Space, false), (Key::Space, true), (Key::D, false)]
    {
        keyboard.change(key, down);
    }
    assert_eq!((0..4).map(|_| keyboard.next()).collect::<crate::sim::Runs>().to_string(), "1 RJ, 1 R, 2 J");
}

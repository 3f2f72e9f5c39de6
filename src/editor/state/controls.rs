//! Keys and gamepads as buttons, tick by tick.

use std::collections::VecDeque;

use egui::Key;

use crate::sim::Input;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Control {
    Button(Input),
    /// In a playtest.
    Attack,
}

/// What holds a control down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// By its position.
    Key(Key),
    Gamepad,
}

/// Changes wait in line for ticks, so that a tap is never lost between two, however slow the frames or the game.
#[derive(Debug, Default)]
pub struct Controls {
    down: Vec<(Source, Control)>,
    /// What was held after each change that no tick has taken yet.
    waiting: VecDeque<Input>,
    held: Input,
    /// Whether Attack has been pressed since a tick last asked.
    attacked: bool,
}

impl Controls {
    /// From now on, `source` holds `controls` and no others.
    pub fn change(&mut self, source: Source, controls: impl IntoIterator<Item = Control>) {
        let was_attacking = self.is_attacking();
        self.down.retain(|&(other, _)| other != source);
        self.down.extend(controls.into_iter().map(|control| (source, control)));
        self.attacked |= self.is_attacking() && !was_attacking;
        let mut now = Input::NONE;
        for &(_, control) in &self.down {
            if let Control::Button(button) = control {
                now = now | button;
            }
        }
        if now != self.waiting.back().copied().unwrap_or(self.held) {
            self.waiting.push_back(now);
        }
    }

    /// While paused, only what is held when a tick is asked for counts.
    pub fn skip_to_latest(&mut self) {
        self.held = self.waiting.drain(..).next_back().unwrap_or(self.held);
    }

    pub fn take_attack(&mut self) -> bool {
        std::mem::take(&mut self.attacked) || self.is_attacking()
    }

    fn is_attacking(&self) -> bool {
        self.down.iter().any(|&(_, control)| control == Control::Attack)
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
    let mut controls = Controls::default();
    let (run, jump) = ((Source::Key(Key::D), Input::RIGHT), (Source::Gamepad, Input::JUMP));
    for ((source, button), down) in [(run, true), (jump, true), (jump, false), (jump, true), (run, false)] {
        controls.change(source, down.then_some(Control::Button(button)));
    }
    assert_eq!((0..4).map(|_| controls.next()).collect::<crate::sim::Runs>().to_string(), "1 RJ, 1 R, 2 J");
}

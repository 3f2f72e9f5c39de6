//! The buttons that an agent holds, as a controller asks for them.

use std::collections::BTreeMap;

use godot::classes::{Engine, InputEventAction};
use godot::prelude::*;
use hopgraph::Input;

use crate::actions::{self, BUTTONS};

#[derive(Default)]
pub struct Gamepad {
    pub held: Input,
    /// What was held a physics tick ago.
    before: Input,
    /// The last drawn frame before which the buttons changed, and what was held in the frame before it.
    drawn: (u64, Input),
    owes_event: bool,
    /// The actions that the designer has named, in the order of the buttons.
    named: Vec<StringName>,
    /// What a bake has found.
    found: BTreeMap<String, u8>,
    /// Each action that has been asked for, with its button.
    pub asked: Vec<(StringName, Input)>,
    /// Once an event is needed, the same for those that were found and then for all of the input map.
    offered: Vec<(StringName, Input)>,
}

impl Gamepad {
    pub fn name_actions(&mut self, names: &PackedStringArray) {
        self.named = names.as_slice().iter().map(StringName::from).collect();
        self.asked.clear();
        self.offered.clear();
    }

    pub fn correct(&mut self, found: BTreeMap<String, u8>) {
        self.found = found;
        self.asked.clear();
        self.offered.clear();
    }

    /// Ends a physics tick.
    pub fn advance(&mut self) {
        self.before = self.held;
    }

    pub fn hold(&mut self, buttons: Input) {
        if buttons != self.held {
            let frame = Engine::singleton().get_process_frames();
            self.drawn = if self.drawn.0 == frame { self.drawn } else { (frame, self.held) };
            self.held = buttons;
        }
    }

    /// Whether `button` has just been pressed, or with `false` let go: since the last tick, or in `_process` the last frame.
    pub fn has_changed(&self, button: Input, is_held: bool) -> bool {
        let before = || match Engine::singleton() {
            engine if engine.is_in_physics_frame() => self.before,
            engine if engine.get_process_frames() == self.drawn.0 => self.drawn.1,
            _ => self.held,
        };
        button != Input::NONE && self.held.has(button) == is_held && before().has(button) != is_held
    }

    pub fn button(&mut self, action: &StringName) -> Input {
        if let Some(&(_, button)) = self.asked.iter().find(|(known, _)| known == action) {
            return button;
        }
        self.asked.push((action.clone(), self.meaning(action)));
        self.meaning(action)
    }

    fn meaning(&self, action: &StringName) -> Input {
        if self.named.is_empty() {
            return self
                .found
                .get(&action.to_string())
                .map_or_else(|| actions::guess(action), |&it| Input::from_bits(it));
        }
        let own = BUTTONS.into_iter().zip(&self.named).filter(|(_, name)| *name == action);
        own.fold(Input::NONE, |all, (button, _)| all | button)
    }

    /// An event for each button that is not as in `before`. A blank one follows a tick later, as some other event does
    /// for a player, since a script that polls in `_input` would otherwise see a press go on being new.
    pub fn events(&mut self, before: Input) -> Vec<Gd<InputEventAction>> {
        let (mut events, held) = (Vec::new(), self.held);
        if std::mem::replace(&mut self.owes_event, held != before) && held == before {
            events.push(InputEventAction::new_gd());
        }
        for button in BUTTONS.into_iter().filter(|&button| held.has(button) != before.has(button)) {
            let Some(action) = self.action_of(button) else { continue };
            let mut event = InputEventAction::new_gd();
            event.set_action(&action);
            event.set_pressed(held.has(button));
            events.push(event);
        }
        events
    }

    /// The action that events give for `button`: the one that a bake has found, or else the likeliest.
    fn action_of(&mut self, button: Input) -> Option<StringName> {
        let first = |actions: &[(StringName, Input)]| {
            actions.iter().find(|(_, own)| own.has(button)).map(|it| it.0.clone())
        };
        if self.offered.is_empty() {
            let actions = self.found.keys().map(StringName::from).chain(actions::all());
            self.offered = actions.map(|action| (action.clone(), self.meaning(&action))).collect();
        }
        first(&self.offered[..self.found.len()])
            .or_else(|| first(&self.asked))
            .or_else(|| first(&self.offered))
    }
}

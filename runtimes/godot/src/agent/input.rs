//! What a controller asks an agent: the methods of `Input`, and the same by buttons.

use godot::global::Key;
use godot::prelude::*;
use hopgraph::Input;

use super::HopgraphAgent2D;
use crate::actions;
use crate::calls::subtree;

fn bits(buttons: i64) -> Input {
    Input::from_bits(buttons as u8)
}

#[godot_api(secondary)]
impl HopgraphAgent2D {
    /// Whether the agent holds the button of `action`, as `Input.is_action_pressed` says for the player.
    #[func]
    fn is_action_pressed(&mut self, action: StringName, #[opt(default = false)] _exact_match: bool) -> bool {
        self.gamepad.held.has(self.gamepad.button(&action))
    }

    /// Whether it has just pressed the button of `action`.
    #[func]
    fn is_action_just_pressed(
        &mut self,
        action: StringName,
        #[opt(default = false)] _exact_match: bool,
    ) -> bool {
        let button = self.gamepad.button(&action);
        self.gamepad.has_changed(button, true)
    }

    /// Whether it has just let go of the button of `action`.
    #[func]
    fn is_action_just_released(
        &mut self,
        action: StringName,
        #[opt(default = false)] _exact_match: bool,
    ) -> bool {
        let button = self.gamepad.button(&action);
        self.gamepad.has_changed(button, false)
    }

    /// 1 while it holds the button of `action`, and otherwise 0.
    #[func]
    fn get_action_strength(&mut self, action: StringName, #[opt(default = false)] _exact_match: bool) -> f64 {
        self.is_action_pressed(action, false).into()
    }

    /// The same as `get_action_strength`.
    #[func]
    fn get_action_raw_strength(
        &mut self,
        action: StringName,
        #[opt(default = false)] _exact_match: bool,
    ) -> f64 {
        self.is_action_pressed(action, false).into()
    }

    /// -1, 0 or 1, as `Input.get_axis` gives.
    #[func]
    fn get_axis(&mut self, negative_action: StringName, positive_action: StringName) -> f64 {
        self.get_action_strength(positive_action, false) - self.get_action_strength(negative_action, false)
    }

    /// A vector of length 1 or 0, as `Input.get_vector` gives.
    #[func]
    fn get_vector(
        &mut self,
        negative_x: StringName,
        positive_x: StringName,
        negative_y: StringName,
        positive_y: StringName,
        #[opt(default = -1.0)] _deadzone: f64,
    ) -> Vector2 {
        let [x, y] = [self.get_axis(negative_x, positive_x), self.get_axis(negative_y, positive_y)];
        Vector2::new(x as real, y as real).normalized_or_zero()
    }

    /// Whether it holds the button that this key usually is: an arrow, W, A, S, D, Space or Shift.
    #[func]
    fn is_key_pressed(&self, keycode: i32) -> bool {
        Key::try_from_ord(keycode).is_some_and(|key| self.gamepad.held.has(actions::of_key(key)))
    }

    /// The same as `is_key_pressed`.
    #[func]
    fn is_physical_key_pressed(&self, keycode: i32) -> bool {
        self.is_key_pressed(keycode)
    }

    /// Whether it holds any button.
    #[func]
    fn is_anything_pressed(&self) -> bool {
        self.gamepad.held != Input::NONE
    }

    /// The buttons that it holds in this tick: `LEFT`, `JUMP` and so on, as bits.
    #[func]
    fn buttons(&self) -> i64 {
        self.gamepad.held.bits().into()
    }

    /// -1 for left, 1 for right, or 0.
    #[func]
    fn axis(&self) -> f64 {
        f64::from(self.gamepad.held.has(Input::RIGHT)) - f64::from(self.gamepad.held.has(Input::LEFT))
    }

    /// Whether it holds `button`, such as `JUMP`.
    #[func]
    fn is_pressed(&self, button: i64) -> bool {
        self.gamepad.held.has(bits(button))
    }

    /// Whether it has just pressed `button`.
    #[func]
    fn is_just_pressed(&self, button: i64) -> bool {
        self.gamepad.has_changed(bits(button), true)
    }

    /// Whether it has just let go of `button`.
    #[func]
    fn is_just_released(&self, button: i64) -> bool {
        self.gamepad.has_changed(bits(button), false)
    }

    /// Holds these `buttons` until the next call, or until the agent has a target.
    #[func]
    fn hold(&mut self, buttons: i64) {
        self.press(bits(buttons));
    }
}

impl HopgraphAgent2D {
    /// Holds `buttons`, and tells the scripts that wait for events. From the first call on, those no longer get the player's.
    pub(crate) fn press(&mut self, buttons: Input) {
        let before = self.gamepad.held;
        self.gamepad.hold(buttons);
        let Some(body) = &self.body else { return };
        let listeners = self.listeners.get_or_insert_with(|| take_over_events(&body.outline.node));
        if listeners.is_empty() {
            return;
        }
        let (mut listeners, events) = (listeners.clone(), self.gamepad.events(before));
        let _open_to_calls = self.base_mut();
        for event in events {
            for (node, method) in listeners.iter_mut().filter(|(node, _)| node.is_instance_valid()) {
                node.call(*method, vslice![event]);
            }
        }
    }
}

fn take_over_events(body: &Gd<Node2D>) -> Vec<(Gd<Node>, &'static str)> {
    let mut listeners = Vec::new();
    for mut node in subtree(&body.clone().upcast()).into_iter().filter(|node| node.get_script().is_some()) {
        let methods = [
            ("_input", node.is_processing_input()),
            ("_unhandled_input", node.is_processing_unhandled_input()),
        ];
        let own = methods.into_iter().filter(|&(method, is_on)| is_on && node.has_method(method));
        listeners.extend(own.map(|(method, _)| (node.clone(), method)));
        node.set_process_input(false);
        node.set_process_unhandled_input(false);
    }
    listeners
}

//! The numbers that a game's own files give for how its player moves.

use crate::sim::{FirstTick, Profile};

#[derive(Clone, Debug, Default)]
pub(super) struct Movement {
    /// In px/s.
    pub run_speed: Option<Sourced>,
    pub jump: Option<Jump>,
    /// Downward, in px/s².
    pub gravity: Option<Sourced>,
    /// On the way down, if the game has another there.
    pub fall_gravity: Option<Sourced>,
}

#[derive(Clone, Debug)]
pub(super) struct Jump {
    /// Upward, in px/s, as the engine has it.
    pub speed: Sourced,
    pub first_tick: FirstTick,
    /// The engine's, in ticks a second.
    pub tick_rate: u32,
}

/// A number, with where it is written.
#[derive(Clone, Debug)]
pub(super) struct Sourced {
    pub value: f64,
    pub source: String,
}

impl Movement {
    /// Sets the numbers that are known. Under another gravity, a jump that is not known keeps its height.
    pub fn apply(&self, profile: &mut Profile) {
        if let Some(gravity) = &self.gravity {
            profile.jump_speed =
                (profile.jump_speed * (gravity.value.abs() / profile.gravity).sqrt()).round();
            profile.gravity = gravity.value;
            if let Some(fall) = &self.fall_gravity {
                profile.fall_gravity = (1e4 * fall.value / gravity.value).round() / 1e4;
            }
        }
        if let Some(jump) = &self.jump {
            profile.set_engine_jump(jump.speed.value, jump.first_tick, jump.tick_rate);
        }
        if let Some(speed) = &self.run_speed {
            profile.run_speed = speed.value;
        }
    }

    /// Says which numbers of `profile` are the game's, and from where. It says nothing once they have been changed.
    pub fn remark(&self, profile: &Profile) -> Option<String> {
        let mut applied = profile.clone();
        self.apply(&mut applied);
        let is_same = |number: fn(&Profile) -> f64| (number(&applied) - number(profile)).abs() < 1.0;
        if !(is_same(|it| it.gravity) && is_same(|it| it.jump_speed) && is_same(|it| it.run_speed)) {
            return None;
        }
        let (mut taken, mut missing) = (Vec::new(), Vec::new());
        let jump_speed = self.jump.as_ref().map(|jump| &jump.speed);
        for (what, number) in [
            ("run speed", self.run_speed.as_ref()),
            ("jump speed", jump_speed),
            ("gravity", self.gravity.as_ref()),
        ] {
            match number {
                Some(Sourced { value, source }) => taken.push(format!("{what} {value} from {source}")),
                None => missing.push(what),
            }
        }
        taken.extend(
            self.fall_gravity
                .iter()
                .map(|it| format!("gravity {} on the way down from {}", it.value, it.source)),
        );
        let mut parts = vec![format!("the profile takes {}", taken.join(", "))];
        parts.extend(self.jump.as_ref().map(|jump| {
            format!(
                "its jump_speed of {} rises as far as Godot's at {} ticks a second",
                profile.jump_speed, jump.tick_rate
            )
        }));
        parts.extend((!missing.is_empty()).then(|| {
            format!(
                "no script of the player plainly gives the {}{}, so check the profile",
                missing.join(" or the "),
                if missing == ["jump speed"] { " and the gravity that goes with it" } else { "" }
            )
        }));
        (!taken.is_empty()).then(|| parts.join("; "))
    }
}

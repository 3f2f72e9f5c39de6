//! Godot has no notion of climbing, so it is told from how a body moves under its buttons.

use hopgraph::Input;

/// A body whose speed changes by less than this in a tick does not feel gravity, in px/s.
const STEADY: f64 = 0.5;
/// A body that has gathered speed downward for more ticks than this is falling, even once its speed is steady.
const FALLING: u32 = 4;
/// A climber that gathers speed downward for this many ticks has let go.
const LETTING_GO: u32 = 2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Climbing {
    is_climbing: bool,
    /// Its speed downward a tick ago, in px/s.
    speed: f64,
    /// For how many ticks in a row that has grown. A steady fall keeps the count.
    gathering: u32,
}

impl Climbing {
    /// Whether a body climbs that has moved down at `speed` in this tick, with the buttons `held`.
    pub fn watch(&mut self, is_on_floor: bool, speed: f64, held: Input) -> bool {
        let gain = speed - std::mem::replace(&mut self.speed, speed);
        let is_steady = gain.abs() < STEADY;
        self.gathering = match gain {
            _ if is_steady && speed > 0.0 && !self.is_climbing => self.gathering,
            STEADY.. => self.gathering + 1,
            _ => 0,
        };
        let takes_hold = is_steady
            && self.gathering <= FALLING
            && (held.has(Input::UP) && speed <= 0.0 || held.has(Input::DOWN) && speed > 0.0);
        let keeps_hold = self.is_climbing && self.gathering < LETTING_GO;
        self.is_climbing = !is_on_floor && !held.has(Input::JUMP) && (takes_hold || keeps_hold);
        self.is_climbing
    }
}

#[test]
fn a_steady_speed_under_up_or_down_is_a_climb_unless_it_ends_a_fall() {
    let verdicts = |ticks: &[(f64, Input)]| {
        let mut climbing = Climbing::default();
        String::from_iter(
            ticks.iter().map(|&(speed, held)| if climbing.watch(false, speed, held) { 'c' } else { '-' }),
        )
    };
    let (up, down, none) = (Input::UP, Input::DOWN, Input::NONE);
    let hangs = [
        (-80.0, up),
        (-80.0, up),
        (0.0, none),
        (0.0, none),
        (80.0, down),
        (80.0, down),
        (96.0, none),
        (112.0, none),
    ];
    assert_eq!(verdicts(&hangs), "-cccccc-");
    let falls = Vec::from_iter((1..12).map(|tick| (f64::min(16.0 * f64::from(tick), 100.0), down)));
    assert_eq!(verdicts(&falls), "-".repeat(11));
    assert_eq!(verdicts(&[(0.0, Input::DASH); 4]), "----");
}

//! The traits of a seeded character controller, each of which some real game has.

use super::player::Dice;

/// How a speed moves toward the wanted one in a tick.
#[derive(Clone, Copy, Debug)]
pub enum Rate {
    /// By this share of the top speed.
    Step(f64),
    /// By this share of the difference.
    Lerp(f64),
}

#[derive(Clone, Copy, Debug)]
pub enum Release {
    Ignored,
    Multiplies(f64),
    /// To this share of the jump's speed.
    Caps(f64),
    MultipliesGravity(f64),
    /// The speed is kept for this many ticks while Jump is held.
    EndsHold(u32),
}

/// In px and ticks.
#[derive(Clone, Debug)]
pub struct Toy {
    pub size: (f64, f64),
    pub speed: f64,
    /// Speeding up, stopping, steering in the air, and drifting there.
    pub rates: [Rate; 4],
    pub jump: f64,
    pub gravity: f64,
    pub fall_gravity: f64,
    pub max_fall: f64,
    pub release: Release,
    /// Gravity is halved below this share of the jump's speed.
    pub apex: f64,
    pub push: f64,
    pub coyote: u32,
    pub buffer: u32,
    pub jumps_while_held: bool,
    pub air_jump: Option<f64>,
    pub wall_jump: bool,
    /// Its speed as a multiple of the run's, and its ticks.
    pub dash: Option<(f64, u32)>,
    pub drops: bool,
    pub late: usize,
    /// Ticks of crouching before a jump.
    pub crouch: usize,
    pub hover: f64,
    pub whole_pixels: bool,
    /// The share of the body's width that can stand on a ledge.
    pub foot: f64,
    /// Its ground flag is up on only one tick in so many.
    pub flicker: usize,
    /// For how many ticks of a jump that flag stays up.
    pub flag_lag: u32,
    /// It moves before it reads the buttons, so its ground flag drops before it has risen.
    pub moves_first: bool,
    /// How many times as fast its speed changes in a turn.
    pub turn: f64,
    /// For how many ticks after leaving the ground it still steers as it does there.
    pub grip: u32,
    /// Its feet slide onto a top that is this far above them.
    pub lip: f64,
    /// The share of its speed that it has without Dash held.
    pub walk: f64,
    /// Whether a dash goes in any of eight directions.
    pub aims: bool,
}

impl Toy {
    /// 180 px/s, 1440 px/s² of gravity, and 64 px of jump.
    pub fn plain() -> Self {
        Self {
            size: (12.0, 24.0),
            speed: 3.0,
            rates: [Rate::Step(0.125), Rate::Step(0.25), Rate::Step(0.1), Rate::Step(0.1)],
            jump: 7.4,
            gravity: 0.4,
            fall_gravity: 1.5,
            max_fall: 9.0,
            release: Release::Multiplies(0.5),
            apex: 0.0,
            push: 0.0,
            coyote: 0,
            buffer: 0,
            jumps_while_held: false,
            air_jump: None,
            wall_jump: false,
            dash: None,
            drops: true,
            late: 1,
            crouch: 0,
            hover: 0.0,
            whole_pixels: false,
            foot: 1.0,
            flicker: 1,
            flag_lag: 0,
            moves_first: false,
            turn: 1.0,
            grip: 0,
            lip: 0.0,
            walk: 1.0,
            aims: false,
        }
    }

    pub fn random(seed: u64) -> Self {
        let mut dice = Dice(seed ^ 0x70f);
        let dice = &mut dice;
        let scale = dice.pick(&[0.6, 1.0, 1.0, 1.5, 3.0]);
        let rates = match dice.below(4) {
            0 => [Rate::Step(9.0); 4],
            1 => [(0.1, 0.35), (0.1, 0.4), (0.06, 0.2), (0.01, 0.1)]
                .map(|(low, high)| Rate::Lerp(dice.between(low, high))),
            _ => [(0.06, 0.3), (0.06, 0.4), (0.05, 0.25), (0.0, 0.15)]
                .map(|(low, high)| Rate::Step(dice.between(low, high))),
        };
        let releases = [
            Release::Ignored,
            Release::Multiplies(0.45),
            Release::Caps(0.35),
            Release::MultipliesGravity(2.5),
            Release::EndsHold(11),
        ];
        let release = dice.pick(&releases);
        let (height, rise) = (scale * dice.between(48.0, 84.0), dice.between(17.0, 26.0));
        let hold = if let Release::EndsHold(ticks) = release { f64::from(ticks) } else { 0.0 };
        let jump = 2.0 * height / (rise + hold);
        let speed = scale * dice.between(1.8, 3.6);
        let toy = Self {
            size: (
                (scale * dice.between(10.0, 18.0) / 2.0).round() * 2.0,
                (scale * dice.between(18.0, 30.0)).round(),
            ),
            speed,
            rates,
            jump,
            gravity: jump / (rise - hold),
            fall_gravity: dice.pick(&[1.0, 1.0, 1.4, 2.0]),
            max_fall: jump * dice.pick(&[1.1, 1.6, 9.0]),
            release,
            apex: dice.pick(&[0.0, 0.0, 0.25]),
            push: speed * dice.pick(&[0.0, 0.0, 0.0, 0.35]),
            coyote: dice.pick(&[0, 0, 4, 6]),
            buffer: dice.pick(&[0, 4]),
            jumps_while_held: dice.chance(0.15),
            air_jump: dice.chance(0.3).then(|| dice.pick(&[0.8, 1.0])),
            wall_jump: dice.chance(0.2),
            dash: dice.chance(0.2).then(|| (dice.between(2.2, 3.0), 8 + dice.below(4) as u32)),
            drops: dice.chance(0.7),
            late: dice.pick(&[0, 0, 1, 1, 2]),
            crouch: dice.pick(&[0, 0, 0, 0, 0, 3]),
            hover: dice.pick(&[0.0, 0.0, 0.08, 1.0]),
            whole_pixels: dice.chance(0.3),
            foot: dice.pick(&[1.0, 1.0, 0.5, 0.3]),
            flicker: dice.pick(&[1, 1, 1, 2, 4]),
            flag_lag: 0,
            moves_first: dice.chance(0.25),
            turn: dice.pick(&[1.0, 1.0, 2.5]),
            grip: dice.pick(&[0, 0, 0, 7]),
            lip: scale * dice.pick(&[0.0, 0.0, 0.0, 3.0]),
            walk: dice.pick(&[1.0, 1.0, 1.0, 1.0, 0.6]),
            aims: dice.chance(0.6),
        };
        Self { dash: toy.dash.filter(|_| toy.walk == 1.0), ..toy }
    }
}

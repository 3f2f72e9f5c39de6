//! A seeded stand-in for someone at the keys, who knows nothing of the level or of its edges.

use hopgraph::Input;

pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * (mixed >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.between(0.0, count as f64) as usize
    }

    pub fn chance(&mut self, probability: f64) -> bool {
        self.between(0.0, 1.0) < probability
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())]
    }
}

/// Runs, stops, jumps of every length, and now and then a drop, a climb or a dash.
pub fn buttons(dice: &mut Dice, ticks: usize) -> Vec<Input> {
    let (mut ways, mut actions) = (Vec::new(), Vec::new());
    while ways.len() < ticks {
        let way = dice.pick(&[Input::LEFT, Input::LEFT, Input::RIGHT, Input::RIGHT, Input::NONE]);
        let longest = dice.pick(&[15, 50, 90]);
        ways.extend(vec![way; 4 + dice.below(longest)]);
    }
    while actions.len() < ticks {
        let pause = dice.pick(&[5, 30, 50]);
        actions.extend(vec![Input::NONE; 2 + dice.below(pause)]);
        let (action, length) = match dice.below(16) {
            0..=8 => (Input::JUMP, 14 + dice.below(22)),
            9..=11 => (Input::JUMP, 2 + dice.below(8)),
            12 => (Input::DOWN | Input::JUMP, 4 + dice.below(6)),
            13 => (dice.pick(&[Input::UP, Input::UP, Input::DOWN]), 30 + dice.below(120)),
            _ => (Input::DASH, 3),
        };
        actions.extend(vec![action; length]);
    }
    let is_climbing = |action: Input| action == Input::UP || action == Input::DOWN;
    ways.into_iter()
        .zip(actions)
        .take(ticks)
        .map(|(way, action)| if is_climbing(action) { action } else { way | action })
        .collect()
}

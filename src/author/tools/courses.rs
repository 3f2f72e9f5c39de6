//! Seeded levels that move: islands in a row, with one random obstacle between each two.

use crate::formats::{Level, built_in_profiles};
use crate::sim::{Profile, Rng};

/// How many kinds of obstacle there are.
pub(crate) const OBSTACLES: usize = 13;
const GATES: &str =
    r#"gates: [(name: "red"), (name: "rubble", force_ticks: 40), (name: "hatch", open: true)],"#;

/// `keys` are further keys of the level.
pub(crate) fn level_with_gates(keys: &str, shapes: &str) -> Level {
    Level::read_alone(&format!("(version: 2, {GATES} {keys} shapes: [{shapes}])"))
        .expect("the level is well formed")
}

/// The obstacles take turns from the kind `seed` on, so that a few seeds cover them all.
pub(crate) fn course(seed: u64, obstacles: usize) -> Level {
    let mut builder = Builder::new(seed);
    for index in 0..obstacles {
        builder.island();
        builder.obstacle((seed as usize * obstacles + index) * 5 % OBSTACLES);
    }
    builder.island();
    Level { profiles: vec![profile(seed).into()], ..level_with_gates("", &builder.shapes) }
}

pub(super) fn profile(seed: u64) -> Profile {
    match seed % 5 {
        3 => built_in_profiles().remove(1),
        4 => Profile { ground_accel: 500.0, ground_decel: 500.0, run_speed: 130.0, ..Profile::default() },
        _ => Profile::default(),
    }
}

/// A lift to a shelf, with a crusher that comes down beside it and on its riders. Few times to ride it lead anywhere.
pub(crate) fn crushed_lift(seed: u64) -> Level {
    let mut builder = Builder::new(seed);
    let (rise, aside) = (builder.between(130, 170), builder.between(36, 56));
    let [lift, crusher] = [rise - 46, rise - 60].map(|way| builder.shuttle((0, way)));
    builder.rect((70, -rise), (64, 8), &lift);
    builder.rect((70 + aside, 30 - rise), (48, 30), &crusher);
    builder.rect((142, -rise), (150, 16), "");
    builder.floor(300, "");
    level_with_gates("", &builder.shapes)
}

pub(super) struct Builder {
    pub rng: Rng,
    /// Where the ground so far ends.
    pub x: i32,
    pub y: i32,
    pub shapes: String,
}

impl Builder {
    pub fn new(seed: u64) -> Self {
        Self { rng: Rng::new(seed), x: 0, y: 320, shapes: String::new() }
    }

    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        low + self.rng.below((high - low + 1) as usize) as i32
    }

    /// `aside` and `below` are from where the ground ends.
    pub fn rect(&mut self, (aside, below): (i32, i32), (w, h): (i32, i32), keys: &str) {
        self.shapes +=
            &format!("Rect(x: {}, y: {}, w: {w}, h: {h}, {keys}),\n", self.x + aside, self.y + below);
    }

    pub fn floor(&mut self, width: i32, keys: &str) {
        self.rect((0, 0), (width, 24), keys);
        self.x += width;
    }

    pub fn island(&mut self) {
        let width = self.between(64, 120);
        self.floor(width, "");
    }

    /// There and back, with or without pauses.
    fn shuttle(&mut self, (x, y): (i32, i32)) -> String {
        let ticks = (x.abs() + y.abs()) * self.between(5, 10) / 10;
        let (pause, phase) = (self.between(0, 2) * 20 + 1, self.between(0, 300));
        let [there, leaves, back] = [pause + ticks, 2 * pause + ticks, 2 * (pause + ticks)];
        format!(
            "motion: (keys: [(0, (0, 0)), ({pause}, (0, 0)), ({there}, ({x}, {y})), ({leaves}, ({x}, {y})), ({back}, (0, 0))], phase: {phase})"
        )
    }

    fn platform(&mut self, aside: i32, width: i32, way: (i32, i32)) {
        let keys = format!("{}, kind: {}", self.shuttle(way), ["Solid", "OneWay"][self.rng.below(2)]);
        self.rect((aside, 0), (width, 8), &keys);
    }

    fn obstacle(&mut self, kind: usize) {
        let (width, span, gap) = (self.between(44, 72), self.between(140, 220), self.between(0, 2) * 8);
        let rise = self.between(90, 160) * [-1, 1][self.rng.below(2)];
        let phase = self.between(0, 200);
        match kind {
            // A ferry, a lift, one that does both, and two that meet.
            0..=2 => {
                let way = [(span, 0), (0, rise), (span, rise)][kind];
                self.platform(gap, width, way);
                self.x += way.0 + width + 2 * gap;
                self.y += way.1;
            }
            3 => {
                self.platform(gap, width, (span, 0));
                self.platform(span + width + 2 * gap, width, (0, rise));
                self.x += span + 2 * width + 3 * gap;
                self.y += rise;
            }
            4 | 5 => {
                self.rect((16, -200), (width / 2, 200), ["gate: \"red\"", "gate: \"rubble\""][kind - 4]);
                self.floor(width, "");
            }
            6 => {
                let gate = ["gate: \"!red\"", "gate: \"hatch\""][self.rng.below(2)];
                self.floor(span, gate);
            }
            7 => {
                let cycle = format!(
                    "cycle: (on: {}, off: {}, phase: {phase})",
                    self.between(30, 90),
                    self.between(70, 110)
                );
                let kind = ["Hazard", "Solid"][self.rng.below(2)];
                self.rect((8, -200), (width / 2, 200), &format!("kind: {kind}, {cycle}"));
                self.floor(width, "");
            }
            8 => {
                let keys = format!("kind: Hazard, {}", self.shuttle((span / 2, 0)));
                self.rect((0, -12), (12, 12), &keys);
                self.floor(span / 2 + 12, "");
            }
            9 => {
                let (on, off) = (self.between(90, 130), self.between(30, 70));
                for index in 0..3 {
                    self.x += 32;
                    self.floor(
                        width,
                        &format!("cycle: (on: {on}, off: {off}, phase: {})", phase + index * (on + off) / 2),
                    );
                }
                self.x += 32;
            }
            10 => {
                let keys =
                    format!("crumble: (after: {}, back: {})", self.between(25, 50), self.between(0, 2) * 90);
                for _ in 0..span / 24 {
                    self.floor(24, &keys);
                }
            }
            11 => {
                self.rect((0, -4), (20, 4), &format!("spring: (0, {})", -560 - rise.abs()));
                self.floor(40, "");
                self.y -= rise.abs();
            }
            _ => {
                let (grip, belt) =
                    (f64::from(self.between(1, 5)) / 10.0, self.between(30, 70) * rise.signum());
                self.floor(span, &format!("grip: {grip}"));
                self.x += 4 * gap;
                self.floor(span, &format!("belt: {belt}"));
            }
        }
    }
}

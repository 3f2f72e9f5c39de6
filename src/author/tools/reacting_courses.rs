//! Seeded levels with switches and lifts that wait: islands in a row, which can be crossed from the first to the last.

use super::courses::{Builder, profile};
use crate::formats::Level;
use crate::sim::Vec2;

/// How many kinds of obstacle there are.
pub(crate) const REACTING_OBSTACLES: usize = 11;

/// A level, with a place on its first island and one on its last.
pub(crate) fn reacting_course(seed: u64, obstacles: usize) -> (Level, [Vec2; 2]) {
    let (builder, stride) = (Builder::new(seed), profile(seed).run_speed / 60.0);
    let mut wiring = Wiring { builder, stride, gates: String::new(), switches: String::new() };
    for index in 0..obstacles {
        wiring.builder.floor(80, "");
        wiring.builder.island();
        wiring
            .obstacle((seed as usize * obstacles + index) * 4 % REACTING_OBSTACLES, &format!("\"g{index}\""));
    }
    let Wiring { mut builder, gates, switches, .. } = wiring;
    builder.floor(120, "");
    let text =
        format!("(version: 3, gates: [{gates}], switches: [{switches}], shapes: [{}])", builder.shapes);
    let level = Level::read_alone(&text).expect("the level is well formed");
    let ends = [(70, 320), (builder.x - 30, builder.y)].map(|(x, y)| Vec2::new(x.into(), y.into()));
    (Level { profiles: vec![profile(seed).into()], ..level }, ends)
}

struct Wiring {
    builder: Builder,
    /// How far the body runs in a tick, in px.
    stride: f64,
    gates: String,
    switches: String,
}

impl Wiring {
    /// A switch for `gate`, so far back from where the ground ends and so high above that.
    fn switch(&mut self, gate: &str, (back, height): (i32, i32), for_ticks: Option<i32>) {
        let ticks = for_ticks.map_or(String::new(), |ticks| format!("for_ticks: {ticks}"));
        self.gates += &format!("(name: {gate}),");
        self.switches += &format!(
            "(at: ({}, {}), gate: {gate}, {ticks}),",
            self.builder.x - back,
            self.builder.y - height
        );
    }

    /// A lift that goes by `way` and back. The ground goes on from its far stop.
    fn lift(&mut self, (x, y): (i32, i32), starts: &str) {
        let builder = &mut self.builder;
        let (width, gap) = (builder.between(48, 72), builder.between(0, 2) * 8);
        let (ticks, pause) =
            ((x.abs() + y.abs()) * builder.between(6, 10) / 10, builder.between(0, 2) * 20 + 1);
        let keys = format!(
            "(0, (0, 0)), ({ticks}, ({x}, {y})), ({}, ({x}, {y})), ({}, (0, 0))",
            ticks + pause,
            2 * ticks + pause
        );
        let kind = ["Solid", "OneWay"][builder.rng.below(2)];
        builder.rect(
            (gap, 0),
            (width, 8),
            &format!("kind: {kind}, motion: (keys: [{keys}], starts: {starts})"),
        );
        (builder.x, builder.y) = (builder.x + x + width + 2 * gap, builder.y + y);
    }

    fn ticks_for(&self, px: i32) -> i32 {
        (f64::from(px) / self.stride) as i32
    }

    fn door(&mut self, keys: &str) {
        self.builder.rect((16, -300), (16, 300), keys);
        self.builder.floor(48, "");
    }

    fn obstacle(&mut self, kind: usize, gate: &str) {
        let builder = &mut self.builder;
        let (span, rise, back) =
            (builder.between(260, 320), builder.between(150, 200), builder.between(100, 135));
        let (door, powered) = (format!("gate: {gate}"), format!("Gate({gate})"));
        match kind {
            0 => self.lift((span, 0), "Ridden"),
            1 => self.lift((0, -rise), "Ridden"),
            2 => self.lift((span, rise), "Ridden"),
            3 => {
                self.lift((span, 0), "Ridden");
                self.lift((0, -rise), "Ridden");
            }
            4 => {
                self.switch(gate, (back, 8), None);
                self.lift((0, -rise), &powered);
            }
            5 => {
                self.switch(gate, (back, 8), Some(1500));
                self.lift((span, 0), &powered);
            }
            // A lever on a shelf, one in mid-air, and one that gives little time.
            6 => {
                builder.rect((-back - 20, -40), (40, 6), "kind: OneWay");
                self.switch(gate, (back, 60), None);
                self.door(&door);
            }
            7 => {
                self.switch(gate, (back, 62), Some(300));
                self.door(&door);
            }
            8 => {
                self.switch(gate, (back, 8), Some(self.ticks_for(back + 48) + 30));
                self.door(&door);
            }
            // A bridge, and a door that slides up and down while its gate is open.
            9 => {
                self.switch(gate, (back, 8), Some(self.ticks_for(back + span) + 110));
                self.builder.floor(span, &format!("gate: \"!{}", &gate[1..]));
            }
            _ => {
                self.switch(gate, (back, 8), None);
                self.door(&format!(
                    "motion: (keys: [(0, (0, 0)), (40, (0, -80)), (140, (0, -80)), (180, (0, 0))], starts: {powered})"
                ));
            }
        }
    }
}

//! Writing a trace from a game.

use std::io::{self, Write};

use crate::nav::{EdgeId, Seen};
use crate::sim::{Input, Stance};

/// Writes what a body did in the game, for `hopgraph fit`, `record --trace` and `check --trace`.
///
/// The column `time` tells the game's tick rate. It is worked out from how far the body flies at the velocities that
/// it is seen with, so it is empty until the first jump.
///
/// ```
/// use hopgraph::{Input, Seen, Stance, TraceLog};
///
/// let mut text = Vec::new();
/// let mut log = TraceLog::new(&mut text);
/// log.log(Input::RIGHT, Seen::new((156.5, 320.0), (150.0, 0.0), Stance::Ground), None)?;
/// assert_eq!(text, b"tick,buttons,x,y,on_ground,climbing,edge,time\n0,R,156.500,320.000,1,0,,\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct TraceLog<W> {
    writer: W,
    tick: u64,
    /// The body in the row before, unless a take has begun since.
    last: Option<Seen>,
    flight: Flight,
    /// The time of the row, in seconds.
    time: f64,
}

/// Sums over the ticks in which the body flew sideways, where no slope, belt or mover adds to its velocity.
#[derive(Debug, Default)]
struct Flight {
    distance: f64,
    speed: f64,
}

impl Flight {
    fn add(&mut self, last: Seen, seen: Seen) {
        let step = seen.position.x - last.position.x;
        if [last.stance, seen.stance] == [Stance::Air; 2] && step * seen.velocity.x > 0.0 {
            self.distance += step.abs();
            self.speed += seen.velocity.x.abs();
        }
    }

    fn seconds_a_tick(&self) -> Option<f64> {
        (self.speed > 0.0).then(|| self.distance / self.speed)
    }
}

impl<W: Write> TraceLog<W> {
    /// It writes a line at a time, so give it a buffered writer.
    pub fn new(writer: W) -> Self {
        Self { writer, tick: 0, last: None, flight: Flight::default(), time: 0.0 }
    }

    /// Call it once a tick, after the body has moved with `buttons` held. `edge` is a pilot's, if one
    /// chose them.
    pub fn log(&mut self, buttons: Input, seen: Seen, edge: Option<EdgeId>) -> io::Result<()> {
        if self.tick == 0 {
            writeln!(self.writer, "tick,buttons,x,y,on_ground,climbing,edge,time")?;
        }
        if let Some(last) = self.last.replace(seen) {
            self.flight.add(last, seen);
        }
        let length = self.flight.seconds_a_tick();
        self.time += length.unwrap_or(0.0);
        let time = length.map(|_| format!("{:.4}", self.time)).unwrap_or_default();
        let [on_ground, climbing] = [seen.stance == Stance::Ground, seen.stance.is_climbing()].map(u8::from);
        let (tick, feet, edge) =
            (self.tick, seen.position, edge.map(|id| id.to_string()).unwrap_or_default());
        self.tick += 1;
        writeln!(
            self.writer,
            "{tick},{buttons},{:.3},{:.3},{on_ground},{climbing},{edge},{time}",
            feet.x, feet.y
        )
    }

    /// Call it when the body dies, or is moved by anything but its buttons.
    pub fn new_take(&mut self) {
        self.tick += u64::from(self.tick > 0);
        self.last = None;
    }

    /// Flushes the writer, which tells of a full disk where dropping it would not.
    pub fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

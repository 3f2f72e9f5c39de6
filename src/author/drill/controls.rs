//! A drill's hold on the game: it gives an order, waits a tick, and logs what it sees.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::author::slices::pause;
use crate::formats::{Purpose, Row};
use crate::nav::{Order, Seen};
use crate::sim::{Input, LevelState, Side, Stance, Vec2, World};

/// A drill begins nothing new after this many seconds of the game's time, so that it ends within three minutes.
pub(super) const LAST_SECOND: f64 = 165.0;

/// Positions are logged in this many parts of a pixel.
const PARTS: f64 = 1000.0;

/// A body that is put on the ground has at least this many ticks to find its feet, and at most this many seconds.
const SETTLING: (usize, f64) = (4, 0.3);

/// What passes between a drill's work and its caller.
#[derive(Clone, Default)]
pub(super) struct Line(Arc<Mutex<Exchange>>);

#[derive(Default)]
struct Exchange {
    seen: Option<Seen>,
    level: LevelState,
    order: Option<Order>,
    /// How many ticks the drill has lasted.
    ticks: usize,
    progress: f64,
    /// Where the body is kept while the drill thinks.
    refuge: Option<Vec2>,
    rows: Vec<Row>,
}

impl Line {
    fn lock(&self) -> MutexGuard<'_, Exchange> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn tell(&self, seen: Seen, level: &LevelState) {
        let mut exchange = self.lock();
        exchange.seen = Some(seen);
        exchange.level.clone_from(level);
        exchange.ticks += 1;
    }

    pub fn take_order(&self) -> Option<Order> {
        self.lock().order.take()
    }

    pub fn refuge(&self) -> Option<Vec2> {
        self.lock().refuge
    }

    pub fn progress(&self) -> f64 {
        self.lock().progress
    }

    pub fn with_rows<T>(&self, read: impl FnOnce(&[Row]) -> T) -> T {
        read(&self.lock().rows)
    }
}

/// Plays takes, each of which begins with the body being put somewhere. Once the body is dead, the rest of a take is
/// passed over.
pub(super) struct Controls {
    pub line: Line,
    tick_rate: f64,
    /// The rows of this take, of which there is one at least once it has begun.
    take: Vec<Row>,
    is_over: bool,
    /// These are held besides whatever is pressed.
    pub always: Input,
    /// Where the body was first seen, which is likely to be in the part of the level that is played.
    pub home: Vec2,
    /// How far the body has run and risen, and how far it would have by the velocities that the game gave.
    travel: [Vec2; 2],
}

impl Controls {
    pub fn new(line: Line, world: &World) -> Self {
        Self {
            line,
            tick_rate: f64::from(world.tick_rate()),
            take: Vec::new(),
            is_over: true,
            always: Input::NONE,
            home: Vec2::ZERO,
            travel: [Vec2::ZERO; 2],
        }
    }

    pub fn tick_rate(&self) -> u32 {
        self.tick_rate as u32
    }

    pub fn ticks(&self, seconds: f64) -> usize {
        (seconds * self.tick_rate).ceil() as usize
    }

    /// How long the drill has lasted, in the game's time.
    pub fn seconds(&self) -> f64 {
        self.line.lock().ticks as f64 / self.tick_rate
    }

    pub fn seen(&self) -> Seen {
        self.line.lock().seen.unwrap_or(Seen::new(Vec2::ZERO, Vec2::ZERO, Stance::Dead))
    }

    pub fn level(&self) -> LevelState {
        self.line.lock().level.clone()
    }

    /// Progress never goes back.
    pub fn show_progress(&self, share: f64) {
        let mut exchange = self.line.lock();
        exchange.progress = exchange.progress.max(share.min(0.99));
    }

    pub fn take(&self) -> &[Row] {
        &self.take
    }

    pub fn is_over(&self) -> bool {
        self.is_over
    }

    /// Where the feet are.
    pub fn feet(&self) -> Vec2 {
        self.take.last().map_or(Vec2::ZERO, |row| row.feet)
    }

    /// How far the feet have moved in a tick, as the mean over the last `ticks`.
    pub fn pace(&self, ticks: usize) -> Vec2 {
        let earlier = self.take.iter().rev().take(ticks + 1).next_back();
        (self.feet() - earlier.map_or(Vec2::ZERO, |row| row.feet)) * (1.0 / ticks as f64)
    }

    /// How many times the true velocity the game has given so far: on the run, and on the way up.
    pub fn velocity_factors(&self) -> [f64; 2] {
        let [moved, told] = self.travel;
        [told.x / moved.x, told.y / moved.y]
    }

    pub fn stands(&self) -> bool {
        self.take.last().is_some_and(|row| row.on_ground)
    }

    pub fn climbs(&self) -> bool {
        self.take.last().is_some_and(|row| row.climbing)
    }

    /// Puts the body at `feet`, outside any take.
    pub async fn put(&mut self, feet: Vec2) {
        self.is_over = true;
        self.give(Order::Place(feet)).await;
    }

    /// Keeps the body at `feet` while the drill thinks.
    pub async fn rest_at(&mut self, feet: Vec2) {
        self.line.lock().refuge = Some(feet);
        self.put(feet).await;
    }

    /// Begins a take with the body in the air at `feet`.
    pub async fn begin_aloft(&mut self, feet: Vec2, purpose: Purpose) {
        self.put(feet).await;
        let (line, tick) =
            self.line.with_rows(|rows| (rows.len() + 2, rows.last().map_or(0, |row| row.tick + 2)));
        let (input, purpose, time) = (Input::NONE, Some(purpose), None);
        // What a game says of a body that has not moved yet may be left over from before, but it may also have rounded it.
        let feet = Some(self.seen().position)
            .filter(|seen| seen.distance(feet) < 1.5)
            .unwrap_or(feet)
            .rounded(PARTS);
        self.take.clear();
        self.log(Row {
            line,
            tick,
            input,
            feet,
            on_ground: false,
            climbing: false,
            edge: None,
            time,
            purpose,
        });
        self.is_over = false;
        self.press(Input::NONE).await;
    }

    /// Begins a take with the body standing at `feet`.
    pub async fn begin(&mut self, feet: Vec2, purpose: Purpose) {
        self.begin_aloft(feet, purpose).await;
        self.hold(Input::NONE, SETTLING.0 - 1).await;
        self.hold_until(Input::NONE, self.ticks(SETTLING.1), Self::stands).await;
    }

    pub async fn press(&mut self, input: Input) {
        let Some(&last) = self.take.last().filter(|_| !self.is_over) else { return };
        let input = input | self.always;
        self.give(Order::Press(input)).await;
        let seen = self.seen();
        self.is_over = !seen.is_alive();
        if !self.is_over {
            let (on_ground, climbing) = (seen.stance == Stance::Ground, seen.stance.is_climbing());
            let feet = seen.position.rounded(PARTS);
            let (moved, told) = (feet - last.feet, seen.velocity * (1.0 / self.tick_rate));
            let runs = input.side().map_or(0.0, Side::sign) * f64::from(moved.x != 0.0);
            let rises = -f64::from(moved.y < 0.0 && input.has(Input::JUMP));
            for (sum, step) in self.travel.iter_mut().zip([moved, told]) {
                *sum = *sum + Vec2::new(step.x * runs, step.y * rises);
            }
            self.log(Row {
                line: last.line + 1,
                tick: last.tick + 1,
                input,
                feet,
                on_ground,
                climbing,
                ..last
            });
        }
    }

    pub async fn hold(&mut self, input: Input, ticks: usize) {
        self.hold_until(input, ticks, |_| false).await;
    }

    /// Holds `input` until `is_done`, but for `most` ticks at most. Returns whether it came to that.
    pub async fn hold_until(&mut self, input: Input, most: usize, is_done: impl Fn(&Self) -> bool) -> bool {
        for _ in 0..most {
            if self.is_over || is_done(self) {
                break;
            }
            self.press(input).await;
        }
        !self.is_over && is_done(self)
    }

    async fn give(&mut self, order: Order) {
        self.line.lock().order = Some(order);
        pause().await;
    }

    fn log(&mut self, row: Row) {
        let row = Row { time: Some(row.tick as f64 / self.tick_rate), ..row };
        self.take.push(row);
        self.line.lock().rows.push(row);
    }
}

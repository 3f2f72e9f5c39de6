//! Work that plays a game's body, done a tick at a time.

use std::pin::Pin;

use super::controls::{Controls, Line};
use crate::author::slices::run_slice;
use crate::nav::Order;
use crate::nav::Seen;
use crate::sim::{Input, LevelState, World};

/// How many slices of fitting or baking are done in a tick.
const SLICES: usize = 8;

/// All or a part of a drill, which ends with a `T`.
pub(crate) struct Session<T> {
    pub(super) line: Line,
    work: Pin<Box<dyn Future<Output = T> + Send>>,
    pub result: Option<T>,
}

impl<T> Session<T> {
    pub(super) fn new<F>(world: &World, work: impl FnOnce(Controls) -> F) -> Self
    where
        F: Future<Output = T> + Send + 'static,
    {
        let line = Line::default();
        Self { work: Box::pin(work(Controls::new(line.clone(), world))), line, result: None }
    }

    /// What the game has to do in its next tick.
    pub fn step(&mut self, seen: Seen, level: &LevelState) -> Order {
        self.line.tell(seen, level);
        for _ in 0..SLICES {
            if self.result.is_none() {
                self.result = run_slice(self.work.as_mut());
            }
            if let Some(order) = self.result.as_ref().map(|_| Order::Done).or_else(|| self.line.take_order())
            {
                return order;
            }
        }
        self.line.refuge().filter(|_| !seen.is_alive()).map_or(Order::Press(Input::NONE), Order::Place)
    }

    /// How much of a whole drill is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        self.line.progress()
    }
}

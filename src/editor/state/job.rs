//! Work on another thread, which the window looks in on at each frame.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::JoinHandle;

use super::process::give_way;
use crate::document::Content;

/// With more shapes and edges than this, work on a level may take longer than a frame.
pub const LARGE: usize = 3000;

pub fn is_large(content: &Content) -> bool {
    content.level.shapes.len() + content.recordings.edges.len() > LARGE
}

/// Dropping it leaves the work to finish unseen.
pub struct Job<T>(JoinHandle<T>);

impl<T: Send + 'static> Job<T> {
    /// One core is left to the window.
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self::on_cores((rayon::current_num_threads() - 1).max(1), work)
    }

    /// It has a pool of its own, so that no job waits behind another.
    pub fn on_cores(cores: usize, work: impl FnOnce() -> T + Send + 'static) -> Self {
        Self(std::thread::spawn(move || {
            give_way();
            match rayon::ThreadPoolBuilder::new().num_threads(cores).build() {
                Ok(pool) => pool.install(work),
                Err(_) => work(),
            }
        }))
    }

    pub fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    /// A panic in the work carries on here.
    pub fn wait(self) -> T {
        self.0.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// None if the work panicked.
    pub fn outcome(self) -> Option<T> {
        self.0.join().ok()
    }
}

/// Frees `value` on another thread, since a large level takes more than a frame to free.
pub fn discard(value: impl Send + 'static) {
    std::thread::spawn(move || {
        give_way();
        drop(value);
    });
}

/// The result of the last work that was started and has finished. New work cancels the old.
pub struct Latest<T> {
    pub result: Option<T>,
    job: Option<Job<Option<T>>>,
    cancelled: Arc<AtomicBool>,
}

impl<T> Default for Latest<T> {
    fn default() -> Self {
        Self { result: None, job: None, cancelled: Arc::default() }
    }
}

impl<T> Drop for Latest<T> {
    fn drop(&mut self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }
}

impl<T: Send + 'static> Latest<T> {
    /// `work` is given a flag that is set once it is no longer wanted.
    pub fn start(&mut self, work: impl FnOnce(&AtomicBool) -> Option<T> + Send + 'static) {
        *self = Self { result: self.result.take(), job: None, cancelled: Arc::default() };
        let cancelled = self.cancelled.clone();
        self.job = Some(Job::start(move || work(&cancelled)));
    }

    /// Takes in the result if the work has finished, and returns whether it has.
    pub fn poll(&mut self) -> bool {
        self.job.take_if(|job| job.is_finished()).map(|job| self.result = job.outcome().flatten()).is_some()
    }

    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }
}

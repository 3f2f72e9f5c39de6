//! Long work that a game does a slice at a time. The work is an `async fn` that awaits [`pause`] between slices, so
//! it reads from top to bottom and needs no thread. A slice takes about a millisecond.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::task::{Context, Poll, Waker};

/// How many ticks of physics make a slice.
pub(super) const SLICE_TICKS: usize = 6000;

/// The ticks that are left of a slice whose size a game chooses. The work and its driver each hold a clone.
#[derive(Clone, Debug, Default)]
pub(super) struct Meter(Arc<AtomicUsize>);

impl Meter {
    pub fn left(&self) -> usize {
        self.0.load(Ordering::Relaxed)
    }

    pub fn set(&self, ticks: usize) {
        self.0.store(ticks, Ordering::Relaxed);
    }

    /// Takes `ticks` off, and ends the slice if that leaves none.
    pub async fn spend(&self, ticks: usize) {
        self.set(self.left().saturating_sub(ticks));
        if self.left() == 0 {
            pause().await;
        }
    }
}

/// Ends this slice.
pub(super) async fn pause() {
    let mut has_paused = false;
    let once = |_: &mut Context| {
        if std::mem::replace(&mut has_paused, true) { Poll::Ready(()) } else { Poll::Pending }
    };
    std::future::poll_fn(once).await;
}

/// Does one slice of `work`, and returns its result if that was the last.
pub(super) fn run_slice<F: Future + ?Sized>(work: Pin<&mut F>) -> Option<F::Output> {
    match work.poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => Some(result),
        Poll::Pending => None,
    }
}

#[cfg(feature = "tools")]
pub(super) fn run_to_end<T>(work: impl Future<Output = T>) -> T {
    let mut work = std::pin::pin!(work);
    loop {
        if let Some(result) = run_slice(work.as_mut()) {
            return result;
        }
    }
}

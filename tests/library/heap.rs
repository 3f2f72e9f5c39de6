//! An allocator that keeps count.

#![allow(dead_code, unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize};

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;
/// Threads that share counters slow each other down, so these are kept only within [`peak`].
static WATCHING: AtomicBool = AtomicBool::new(false);
static HELD: AtomicIsize = AtomicIsize::new(0);
static PEAK: AtomicIsize = AtomicIsize::new(0);

thread_local! {
    static CALLS: Cell<usize> = const { Cell::new(0) };
}

fn note(bytes: isize) {
    CALLS.set(CALLS.get() + 1);
    if WATCHING.load(Relaxed) {
        PEAK.fetch_max(HELD.fetch_add(bytes, Relaxed) + bytes, Relaxed);
    }
}

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        note(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        note(-(layout.size() as isize));
        unsafe { System.dealloc(pointer, layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        note(size as isize - layout.size() as isize);
        unsafe { System.realloc(pointer, layout, size) }
    }
}

/// How many times this thread has called the allocator.
pub fn calls() -> usize {
    CALLS.get()
}

/// The most bytes that `work` holds beyond what was held before it.
pub fn peak(work: impl FnOnce()) -> isize {
    for counter in [&HELD, &PEAK].iter() {
        counter.store(0, Relaxed);
    }
    WATCHING.store(true, Relaxed);
    work();
    WATCHING.store(false, Relaxed);
    PEAK.load(Relaxed)
}

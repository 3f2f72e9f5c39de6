//! The frontier of a search that can be saved half way.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use serde::{Deserialize, Serialize};

/// A priority queue that gives the least first, and of equals the newest.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Queue<T> {
    heap: BinaryHeap<Entry<T>>,
    pushed: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Entry<T> {
    /// The bits of a positive number, which are in its order.
    priority: u64,
    serial: u32,
    item: T,
}

impl<T> Queue<T> {
    pub fn new() -> Self {
        Self { heap: BinaryHeap::new(), pushed: 0 }
    }

    #[inline]
    pub fn push(&mut self, priority: f64, item: T) {
        self.pushed = self.pushed.wrapping_add(1);
        let priority = if priority > 0.0 { priority.to_bits() } else { 0 };
        self.heap.push(Entry { priority, serial: self.pushed, item });
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.heap.pop().map(|entry| entry.item)
    }

    /// The priority of the next item.
    #[inline]
    pub fn least(&self) -> Option<f64> {
        self.heap.peek().map(|entry| f64::from_bits(entry.priority))
    }
}

impl<T: PartialEq> PartialEq for Queue<T> {
    fn eq(&self, other: &Self) -> bool {
        self.heap.len() == other.heap.len()
            && self.heap.iter().zip(&other.heap).all(|(a, b)| a == b && a.item == b.item)
    }
}

impl<T> Ord for Entry<T> {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        other.priority.cmp(&self.priority).then(self.serial.cmp(&other.serial))
    }
}

impl<T> PartialOrd for Entry<T> {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T> PartialEq for Entry<T> {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl<T> Eq for Entry<T> {}

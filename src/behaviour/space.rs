//! A tuple space: a bag of facts through which those who do not know each other can talk.

use std::collections::BTreeMap;
use std::fmt::Debug;

/// What can be put in a space. It is looked up by its topic.
pub(super) trait Fact: Clone + PartialEq {
    type Topic: Ord + Debug;

    fn topic(&self) -> Self::Topic;
}

#[derive(Debug)]
pub(super) struct Space<T: Fact> {
    /// The tuples on each topic, the oldest first.
    tuples: BTreeMap<T::Topic, Vec<T>>,
    subscribers: Vec<Subscriber<T>>,
}

#[derive(Debug)]
struct Subscriber<T> {
    pattern: fn(&T) -> bool,
    news: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Subscription(usize);

impl<T: Fact> Space<T> {
    pub fn new() -> Self {
        Self { tuples: BTreeMap::new(), subscribers: Vec::new() }
    }

    /// Adds a tuple. It returns false, and notifies nobody, if the same one is there already.
    pub fn write(&mut self, tuple: T) -> bool {
        let on_topic = self.tuples.entry(tuple.topic()).or_default();
        if on_topic.contains(&tuple) {
            return false;
        }
        for subscriber in self.subscribers.iter_mut().filter(|subscriber| (subscriber.pattern)(&tuple)) {
            subscriber.news.push(tuple.clone());
        }
        on_topic.push(tuple);
        true
    }

    /// The oldest tuple on `topic`.
    pub fn read(&self, topic: T::Topic) -> Option<&T> {
        self.tuples.get(&topic)?.first()
    }

    pub fn take_all(&mut self, topic: T::Topic) {
        if let Some(on_topic) = self.tuples.get_mut(&topic) {
            on_topic.clear();
        }
    }

    /// From now on, a copy of each new tuple that fits `pattern` is kept for [`Self::news`].
    pub fn notify(&mut self, pattern: fn(&T) -> bool) -> Subscription {
        self.subscribers.push(Subscriber { pattern, news: Vec::new() });
        Subscription(self.subscribers.len() - 1)
    }

    pub fn news(&mut self, subscription: Subscription) -> Vec<T> {
        std::mem::take(&mut self.subscribers[subscription.0].news)
    }
}

#[cfg(test)]
mod tests {
    use super::{Fact, Space};

    impl Fact for u8 {
        type Topic = bool;

        fn topic(&self) -> bool {
            *self > 1
        }
    }

    #[test]
    fn tuples_are_written_once_read_taken_and_notified() {
        let mut space = Space::new();
        let odd = space.notify(|n: &u8| n % 2 == 1);
        assert_eq!([1, 2, 1, 3].map(|n| space.write(n)), [true, true, false, true]);
        assert_eq!(space.read(true), Some(&2));
        space.take_all(true);
        assert_eq!([space.read(true), space.read(false)], [None, Some(&1)]);
        assert_eq!([space.news(odd), space.news(odd)], [vec![1, 3], vec![]]);
    }
}

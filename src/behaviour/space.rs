//! A tuple space: a bag of facts through which those who do not know each other can talk.

#[derive(Debug)]
pub(super) struct Space<T> {
    /// Oldest first.
    tuples: Vec<T>,
    subscribers: Vec<Subscriber<T>>,
}

#[derive(Debug)]
struct Subscriber<T> {
    pattern: fn(&T) -> bool,
    news: Vec<T>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Subscription(usize);

impl<T: Clone + PartialEq> Space<T> {
    pub fn new() -> Self {
        Self { tuples: Vec::new(), subscribers: Vec::new() }
    }

    /// False, with nobody notified, if the same tuple is there already.
    pub fn write(&mut self, tuple: T) -> bool {
        let is_new = !self.tuples.contains(&tuple);
        if is_new {
            self.subscribers
                .iter_mut()
                .filter(|s| (s.pattern)(&tuple))
                .for_each(|subscriber| subscriber.news.push(tuple.clone()));
            self.tuples.push(tuple);
        }
        is_new
    }

    /// What `pattern` gets out of the oldest tuple that fits it.
    pub fn read<R>(&self, pattern: impl Fn(&T) -> Option<R>) -> Option<R> {
        self.tuples.iter().find_map(pattern)
    }

    /// The same, but the tuple is removed.
    pub fn take<R>(&mut self, pattern: impl Fn(&T) -> Option<R>) -> Option<R> {
        let (index, found) =
            self.tuples.iter().enumerate().find_map(|(index, tuple)| Some((index, pattern(tuple)?)))?;
        self.tuples.remove(index);
        Some(found)
    }

    /// Takes every tuple that `fits`.
    pub fn take_all(&mut self, fits: impl Fn(&T) -> bool) {
        self.tuples.retain(|tuple| !fits(tuple));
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

#[test]
fn tuples_are_written_once_read_taken_and_notified() {
    let mut space = Space::new();
    let odd = space.notify(|n: &u8| n % 2 == 1);
    assert_eq!([1, 2, 1, 3].map(|n| space.write(n)), [true, true, false, true]);
    let large = |n: &u8| (*n > 1).then_some(*n);
    assert_eq!(
        [space.read(large), space.take(large), space.take(large), space.read(large)],
        [Some(2), Some(2), Some(3), None]
    );
    assert_eq!([space.news(odd), space.news(odd)], [vec![1, 3], vec![]]);
}

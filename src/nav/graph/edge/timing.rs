//! When an edge can be taken.

use serde::{Deserialize, Serialize};

/// For at least how many ticks it is worth waiting for an edge whose timing is a sample.
const SAMPLE_PATIENCE: u32 = 7200;

/// An edge's window of phases.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Timing {
    /// The period, in ticks. A phase is the clock at the take-off, less whole periods.
    pub period: u32,
    /// The windows, in order, each from a phase that works up to the first after it that does not. There is at least
    /// one.
    pub windows: Vec<(u32, u32)>,
    /// Whether what the edge depends on takes longer than `period` to repeat, so that this is only a sample.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_sample: bool,
}

impl Timing {
    /// The ticks from `clock` until a take-off works.
    pub fn wait(&self, clock: u64) -> u32 {
        let phase = (clock % u64::from(self.period)) as u32;
        match self.window_by(phase) {
            Some(window) => window.0.saturating_sub(phase),
            None => self.period - phase + self.windows[0].0,
        }
    }

    /// The first window that does not end by `phase`.
    fn window_by(&self, phase: u32) -> Option<&(u32, u32)> {
        self.windows.get(self.windows.partition_point(|window| window.1 <= phase))
    }

    /// For how many ticks from `clock` every take-off works.
    pub fn time_left(&self, clock: u64) -> u32 {
        let phase = (clock % u64::from(self.period)) as u32;
        let window = self.window_by(phase).filter(|window| window.0 <= phase);
        let carries_over =
            |end: u32| if end == self.period && self.windows[0].0 == 0 { self.windows[0].1 } else { 0 };
        window.map_or(0, |&(_, end)| end - phase + carries_over(end))
    }

    /// What a body that is ready at `clock` can count on waiting, in ticks.
    pub fn expected_wait(&self, clock: u64) -> f64 {
        if self.is_sample { self.mean_wait() } else { f64::from(self.wait(clock)) }
    }

    /// The ticks after which a body that waits has seen all the chances that it is likely to get.
    pub fn patience(&self) -> u32 {
        if self.is_sample { self.period.max(SAMPLE_PATIENCE) } else { self.period }
    }

    /// The mean wait over all clocks, in ticks.
    pub fn mean_wait(&self) -> f64 {
        let total: f64 = self.gaps().map(f64::from).map(|gap| gap * (gap + 1.0) / 2.0).sum();
        total / f64::from(self.period)
    }

    pub fn longest_wait(&self) -> u32 {
        self.gaps().max().unwrap_or(0)
    }

    pub fn longest_window(&self) -> u32 {
        self.windows.iter().map(|window| self.time_left(window.0.into())).max().unwrap_or(0)
    }

    fn gaps(&self) -> impl Iterator<Item = u32> + '_ {
        let starts =
            self.windows.iter().skip(1).map(|window| window.0).chain([self.windows[0].0 + self.period]);
        self.windows.iter().zip(starts).map(|(window, next)| next - window.1)
    }

    /// Whether it is as its fields say.
    pub fn is_valid(&self) -> bool {
        let ends = Vec::from_iter(self.windows.iter().flat_map(|window| [window.0, window.1]));
        ends.is_sorted_by(|a, b| a < b)
            && ends.last().is_some_and(|&last| last <= self.period)
            && self.period < 1 << 30
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_are_what_counting_gives() {
        let timing = Timing { period: 20, windows: vec![(0, 2), (7, 9), (17, 20)], is_sample: false };
        let is_open = |clock: u64| timing.windows.iter().any(|w| (w.0..w.1).contains(&((clock % 20) as u32)));
        let until =
            |clock: u64, open: bool| (clock..).take_while(|&later| is_open(later) != open).count() as u32;
        for clock in 0..45 {
            assert_eq!(
                (timing.wait(clock), timing.time_left(clock)),
                (until(clock, true), until(clock, false))
            );
        }
        let waits = || (0..20).map(|clock| until(clock, true));
        assert_eq!(timing.mean_wait(), f64::from(waits().sum::<u32>()) / 20.0);
        assert_eq!(Some(timing.longest_wait()), waits().max());
    }
}

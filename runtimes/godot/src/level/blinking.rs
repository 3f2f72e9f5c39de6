//! Tells when a blinker goes on and off at another pace than it was baked at.

/// A spell may differ from its bake by this share, or by this many ticks if that is more. A timer that runs on drawn frames
/// wavers by a few.
const SLACK: (f64, f64) = (0.05, 4.0);
/// A blinker has stopped once a spell has lasted for this many of its baked periods.
const LONGEST_SPELL: u64 = 3;

/// Times the spells for which a blinker is on and off, by the level's clock.
#[derive(Default)]
pub(super) struct Stopwatch {
    /// Whether the blinker is on, and the clock at which it was first seen so.
    spell: Option<(bool, u64)>,
    /// Whether that spell was seen from its start.
    is_whole: bool,
    /// Whether its last spell on, and its last spell off, differed from the bake.
    were_odd: [bool; 2],
}

impl Stopwatch {
    /// Takes up a tick of a blinker whose `cycle` has its baked ticks on and off. It returns true if the blinker has stopped,
    /// or if the same spell was of another length twice in a row, as it is not after a mere jump in its timing.
    pub fn watch(&mut self, cycle: [u32; 2], is_on: bool, clock: u64) -> bool {
        let (was_on, since) = *self.spell.get_or_insert((is_on, clock));
        let ticks = clock.saturating_sub(since);
        if was_on == is_on {
            return ticks > LONGEST_SPELL * u64::from(cycle[0] + cycle[1]);
        }
        self.spell = Some((is_on, clock));
        let which = usize::from(!was_on);
        let baked = f64::from(cycle[which]);
        let is_odd = std::mem::replace(&mut self.is_whole, true)
            && (ticks as f64 - baked).abs() > (SLACK.0 * baked).max(SLACK.1);
        std::mem::replace(&mut self.were_odd[which], is_odd) && is_odd
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether a blinker that was baked as 60 ticks on and 120 off is told of, with these spells from an on.
    fn is_told_of(spells: &[usize]) -> bool {
        let mut stopwatch = Stopwatch::default();
        let ticks = spells.iter().enumerate().flat_map(|(index, &ticks)| vec![index % 2 == 0; ticks]);
        (0..).zip(ticks).any(|(clock, is_on)| stopwatch.watch([60, 120], is_on, clock))
    }

    #[test]
    fn another_pace_and_a_stop_are_told_of_but_no_waver_or_jump() {
        assert!(!is_told_of(&[7, 120, 63, 117, 57, 123, 60, 120, 1]));
        assert!(!is_told_of(&[7, 120, 200, 20, 60, 120, 60, 120, 1]));
        assert!(is_told_of(&[60, 120, 50, 100, 50, 1]));
        assert!(is_told_of(&[60, 120, 90, 90, 90, 1]));
        assert!(is_told_of(&[60, 120, 600]));
    }
}

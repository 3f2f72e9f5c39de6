//! Telling a part's clock from where a game has the part.

use crate::sim::{LevelState, Vec2, World};

/// A shape that is this near to where a clock has it is there, in px.
const NEAR: f64 = 0.25;

/// A part may be this many ticks off its clock. Animations that run on drawn frames waver by that much, and each change of
/// a clock has its users route again.
const WAVER: u64 = 1;

impl World {
    /// Sets the clock of the level's shape at `index` by where the game has it, as [`Self::set_shape_clock`] does. Call it
    /// on each tick with the shape's `[before, now]`: how far it was from where it is drawn a tick ago, and how far it is now,
    /// or none while it is gone.
    ///
    /// A shape that keeps to its clock is left alone. One that rests looks the same at many clocks, and gets the nearest.
    pub fn track_shape(&self, index: usize, [before, now]: [Option<Vec2>; 2], state: &mut LevelState) {
        let rules = self.parts.of_shape(index);
        let Some(part) = rules.part else { return };
        let period = u64::from(part.period);
        // A period is added so that there are clocks before it.
        let clock = state.time().clock_of(Some(part)) % period + 2 * period;
        let offset = |clock: u64| {
            let is_on = rules.layer.cycle.is_none_or(|cycle| cycle.is_on(clock));
            is_on.then(|| self.parts.offset(rules.layer.motion, clock))
        };
        // The game's ticks may fall between ours.
        let miss = |seen: Option<Vec2>, clock: u64| match (seen, offset(clock)) {
            (Some(seen), Some(own)) => {
                let steps =
                    [clock - 1, clock + 1].map(|other| offset(other).map_or(0.0, |it| it.distance(own)));
                (seen.distance(own) - steps[0].min(steps[1]) / 2.0 - NEAR).max(0.0)
            }
            (None, None) => 0.0,
            _ => f64::INFINITY,
        };
        if (clock - WAVER..=clock + WAVER).any(|near| miss(now, near) == 0.0) {
            return;
        }
        // A place is passed both ways, which the tick before tells apart. A shape that is held up goes on as it went.
        let is_held = before == now;
        let misfit = |clock: u64| miss(now, clock) + if is_held { 0.0 } else { miss(before, clock - 1) };
        let mut best = (f64::INFINITY, clock);
        for other in (0..=period / 2).flat_map(|apart| [clock - apart, clock + apart]) {
            best = if misfit(other) < best.0 { (misfit(other), other) } else { best };
            if best.0 == 0.0 {
                break;
            }
        }
        self.set_shape_clock(index, best.1, state);
    }
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use crate::sim::scenes::typed;
    use crate::sim::{LevelState, Profile, Rng, World};

    const PERIOD: u64 = 300;
    const FERRY: &str = "motion: (keys: [(0, (0, 0)), (120, (200, 0)), (180, (200, 0)), (300, (0, 0))])";
    const FLAME: &str = "cycle: (on: 100, off: 200)";

    fn world(rule: &str) -> World {
        World::new(&typed(&format!("Rect(x: 0, y: 0, w: 48, h: 8, {rule})")), &[], &Profile::default(), 60)
    }

    /// The clock that is found after each tick of a shape that the game has at `clocks`.
    fn tracked(world: &World, clocks: impl Iterator<Item = u64>) -> Vec<(u64, u64)> {
        let (mut state, mut before) = (world.start(), None);
        let track = |clock| {
            let now = world.shape_offset(0, &LevelState::default().at(clock));
            state.advance();
            world.track_shape(0, [before.replace(now).unwrap_or(now), now], &mut state);
            (clock % PERIOD, world.shape_clock(0, &state) % PERIOD)
        };
        clocks.map(track).collect()
    }

    fn apart((a, b): (u64, u64)) -> u64 {
        a.abs_diff(b).min(PERIOD - a.abs_diff(b))
    }

    #[test]
    fn a_part_that_starts_at_any_phase_is_found_by_its_next_change() {
        for (rule, longest_rest) in [(FERRY, 65), (FLAME, 205)] {
            for start in (0..PERIOD).step_by(7) {
                let found = tracked(&world(rule), start..start + 2 * PERIOD);
                assert!(found[longest_rest..].iter().all(|&pair| apart(pair) <= 2), "{rule} from {start}");
            }
        }
    }

    #[test]
    fn a_paused_part_keeps_its_phase_and_its_way() {
        for stop in [40, 250] {
            let clocks = (1..stop).chain([stop; 200]).chain(stop..stop + 30);
            assert!(tracked(&world(FERRY), clocks).into_iter().all(|pair| apart(pair) <= 2), "at {stop}");
        }
    }

    #[test]
    fn a_part_that_wavers_by_a_tick_keeps_the_levels_clock() {
        let mut rng = Rng::new(1);
        let found = tracked(&world(FERRY), (1..900).map(|clock| clock + rng.below(3) as u64 - 1));
        assert!((1..).zip(found).all(|(tick, (_, clock))| clock == tick % PERIOD));
    }
}

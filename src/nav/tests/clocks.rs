//! Clocks of any size. The same trip at a small clock with the same phases is the judge.

use super::courses::{baked, level};
use super::moving_pilots::piloted;
use crate::author::Trip;
use crate::nav::{FollowerState, Planner};
use crate::sim::{LevelState, Vec2};

/// A ferry of 280 ticks under a flame of 140, and then a bridge that crumbles.
const SHAPES: &str = "Rect(x: 0, y: 320, w: 160, h: 24), Rect(x: 460, y: 320, w: 160, h: 24), \
    Rect(x: 160, y: 320, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (140, (240, 0)), (280, (0, 0))], phase: -33)), \
    Rect(x: 470, y: 200, w: 20, h: 120, kind: Hazard, cycle: (on: 50, off: 90, phase: 7)), \
    Rect(x: 620, y: 320, w: 150, h: 8, crumble: (after: 90, back: 100)), Rect(x: 770, y: 320, w: 100, h: 24),";
const PERIOD: u64 = 280;

#[test]
fn a_trip_at_any_clock_is_the_one_at_the_same_phase() {
    let graph = baked(&level("", SHAPES));
    let trip = |state: &LevelState| {
        let ends = [40.0, 830.0].map(|x| graph.nearest(Vec2::new(x, 320.0)).unwrap());
        Trip::run(&graph, &mut Planner::new(), ends.into(), state, None)
    };
    for clock in
        [(1 << 52) - 90, (1 << 53) - 90, (1 << 53) + 1, (1 << 63) - 90, 1 << 63, u64::MAX - 90, u64::MAX]
    {
        let (mut late, early) = (graph.world().start(), graph.world().start().at(PERIOD + clock % PERIOD));
        late.set_clock(clock);
        let saved: LevelState = serde_json::from_str(&serde_json::to_string(&late).unwrap()).unwrap();
        assert_eq!((late.clock(), &saved), (clock, &late));
        assert_eq!(graph.world().shape_offset(2, &late), graph.world().shape_offset(2, &early), "{clock}");
        let made = trip(&late);
        assert!(made.arrived() && made.inputs == trip(&early).inputs, "{clock}");
        assert_eq!(piloted(&graph, &made), FollowerState::Arrived, "{clock}");
    }
}

#[test]
fn a_flight_at_any_clock_is_the_one_at_the_same_phase() {
    let walls = "Rect(x: 470, y: 0, w: 20, h: 200), Rect(x: 0, y: 344, w: 900, h: 16),";
    let keys = "profiles: [BuiltIn(\"bat\")], bounds: [(x: 0, y: 0, w: 900, h: 344)],";
    let graph = baked(&level(keys, &format!("{walls} {SHAPES}")));
    let ends = [(400.0, 280.0), (600.0, 280.0)].map(Vec2::from);
    let trip = |state: &LevelState| Trip::between(&graph, &mut Planner::new(), ends, state, None).unwrap();
    for clock in [(1 << 53) + 1, (1 << 63) - 20, u64::MAX - 20, u64::MAX] {
        let mut late = graph.world().start();
        late.set_clock(clock);
        let made = trip(&late);
        assert!(
            made.arrived() && made.inputs == trip(&graph.world().start().at(PERIOD + clock % PERIOD)).inputs,
            "{clock}"
        );
    }
}

#[test]
fn a_clock_that_is_set_on_every_tick_keeps_its_parts_phases_and_what_is_lost() {
    let graph = baked(&level("", &SHAPES.replace("back: 100", "back: 0")));
    let world = graph.world();
    for first in [(1_u64 << 52) - 150, (1 << 63) - 150, u64::MAX - 300] {
        let mut state = world.start();
        state.set_clock(first);
        world.set_shape_clock(2, 40, &mut state);
        world.tread((700.0, 320.0), &mut state);
        for ticks in 0..=300 {
            state.set_clock(first + ticks);
            assert_eq!(world.shape_offset(2, &state), world.shape_offset(2, &world.start().at(40 + ticks)));
            assert_eq!(world.shape_offset(4, &state).is_some(), ticks < 90, "{first} and {ticks}");
        }
        state.set_clock(0);
        assert_eq!(state, world.start());
    }
}

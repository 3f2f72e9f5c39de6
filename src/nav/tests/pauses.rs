//! Crossings on which a body has to stop and wait, and parts that hardly ever repeat together.

use super::courses::{baked, level};
use super::moving_pilots::piloted;
use crate::author::Trip;
use crate::formats::Level;
use crate::nav::{FollowerState, Graph, Planner};
use crate::sim::scenery::lifts;
use crate::sim::{Input, Vec2};

/// A low corridor with `count` shapes in a row from the column 200, each `width` px wide, with the keys that `keys` gives it.
fn corridor(margin: f64, count: i32, width: i32, keys: impl Fn(i32) -> String) -> Level {
    let end = 400 + count * width;
    let row = (0..count).map(|index| {
        format!("Rect(x: {}, y: 270, w: {width}, h: 50, {}),", 200 + index * width, keys(index))
    });
    let walls = format!("Rect(x: 0, y: 320, w: {end}, h: 16), Rect(x: 100, y: 0, w: {}, h: 270),", end - 200);
    level(&format!("profiles: [Own((name: \"m\", margin: {margin}))],"), &(walls + &String::from_iter(row)))
}

/// A follower and a pilot get from one end of `graph` to the other, from clocks all over `period` ticks.
#[track_caller]
fn assert_crosses(graph: &Graph, ends: [f64; 2], period: u64) {
    for clock in (0..period).step_by(period as usize / 11) {
        let ends = ends.map(|x| graph.nearest(Vec2::new(x, 320.0)).unwrap());
        let trip = Trip::run(graph, &mut Planner::new(), ends.into(), &graph.world().start().at(clock), None);
        assert!(trip.arrived(), "from the clock {clock}: {:?}", trip.end);
        assert_eq!(piloted(graph, &trip), FollowerState::Arrived, "from the clock {clock}");
    }
}

/// How often the edge from the left shore that stops most does so.
fn most_stops(graph: &Graph) -> usize {
    let stops = |inputs: &[Input]| {
        inputs.windows(2).filter(|pair| pair[0].has(Input::RIGHT) && !pair[1].has(Input::RIGHT)).count()
    };
    let leaving =
        graph.edges().iter().filter(|edge| edge.from.position.x < 200.0 && edge.to.position.x > 200.0);
    leaving.map(|edge| stops(&edge.inputs)).max().unwrap_or(0)
}

#[test]
fn a_wave_of_flames_is_crossed_with_pauses() {
    for (margin, width, lag) in [(0.0, 30, 28), (0.0, 44, 40), (0.03, 36, 30)] {
        let keys = |index| format!("kind: Hazard, cycle: (on: 55, off: 105, phase: {})", -lag * index);
        let graph = baked(&corridor(margin, 10, width, keys));
        assert!(most_stops(&graph) >= 1, "{width} px");
        assert_crosses(&graph, [50.0, f64::from(350 + 10 * width)], 160);
    }
}

#[test]
fn a_row_of_crushers_is_crossed_with_pauses() {
    let keys = |index| {
        let stroke = "(0, (0, -50)), (110, (0, -50)), (125, (0, 0)), (150, (0, 0)), (180, (0, -50))";
        format!("motion: (keys: [{stroke}], phase: {})", -45 * index)
    };
    let graph = baked(&corridor(0.0, 7, 48, keys));
    assert!(most_stops(&graph) >= 1);
    assert_crosses(&graph, [50.0, 690.0], 180);
}

#[test]
fn flames_that_leave_no_way_through_give_no_edge() {
    let keys = |index| format!("kind: Hazard, cycle: (on: 90, off: 60, phase: {})", 75 * index);
    let graph = baked(&corridor(0.0, 4, 40, keys));
    assert!(!graph.edges().iter().any(|edge| (edge.from.position.x < 280.0) != (edge.to.position.x < 280.0)));
}

#[test]
fn a_ferry_through_a_beam_of_an_unlike_period_is_ridden() {
    let shapes = "Rect(x: 0, y: 320, w: 200, h: 16), Rect(x: 560, y: 320, w: 200, h: 16), \
        Rect(x: 370, y: 0, w: 8, h: 320, kind: Hazard, cycle: (on: 30, off: 91)), \
        Rect(x: 200, y: 320, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (200, (300, 0)), (400, (0, 0))]))";
    let graph = baked(&level("", shapes));
    assert!(graph.nodes().iter().any(|node| !node.is_safe()));
    assert_crosses(&graph, [50.0, 700.0], 2000);
}

#[test]
fn lifts_of_unlike_periods_have_sampled_timings_and_are_crossed_both_ways() {
    let graph = baked(&Level { shapes: lifts(5, 14), ..Level::default() });
    assert!(graph.edges().iter().filter_map(|edge| edge.timing()).any(|timing| timing.is_sample));
    assert!(graph.edges().iter().filter_map(|edge| edge.timing()).all(|timing| timing.period <= 7 * 176));
    assert_crosses(&graph, [40.0, 720.0], 3000);
    assert_crosses(&graph, [720.0, 40.0], 3000);
}

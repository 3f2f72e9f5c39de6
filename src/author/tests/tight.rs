//! A margin never cuts a level apart. A jump of the default profile is 66.7 px high.

use super::{level_of, proven_graph};
use crate::author::bake_all;
use crate::formats::{Export, ExportFile, Syntax};
use crate::nav::Planner;
use crate::sim::scenes::solid;
use crate::sim::{Profile, Shape};

/// For each edge of the route up onto a step of this height, whether it is tight. It goes through an export.
fn way_up(profile: Profile, step: i32, others: &[Shape]) -> Option<Vec<bool>> {
    let level =
        level_of(profile, [&[solid(0, 320, 500, 32), solid(250, 320 - step, 250, step)], others].concat());
    let graph = proven_graph(&level, &bake_all(&level)).graph;
    let text = ExportFile::new(&level, [&*graph], false).write(Syntax::Json).unwrap();
    let graph = Export::parse(&text).unwrap().graph("runner").unwrap();
    let route = Planner::new().route(&graph, (20.0, 320.0), (400.0, f64::from(320 - step)))?;
    Some(route.edges.iter().map(|&id| graph.edge(id).unwrap().is_tight).collect())
}

fn doubtful() -> Profile {
    Profile { margin: 0.05, ..Profile::default() }
}

#[test]
fn the_only_way_up_is_kept_as_tight() {
    assert_eq!(way_up(doubtful(), 50, &[]), Some(vec![false]));
    assert_eq!(way_up(doubtful(), 66, &[]), Some(vec![true]));
    assert_eq!(way_up(Profile::default(), 66, &[]), Some(vec![false]));
    assert_eq!(way_up(doubtful(), 68, &[]), None);
}

#[test]
fn a_safe_way_round_is_taken_instead() {
    assert_eq!(way_up(doubtful(), 66, &[solid(210, 287, 40, 33)]), Some(vec![false, false]));
}

#[test]
fn doubt_about_the_speed_takes_nothing_off_the_height() {
    let sideways = Profile { margin: 0.15, jump_margin: 0.01, ..Profile::default() };
    assert_eq!(way_up(sideways.clone(), 60, &[]), Some(vec![false]));
    assert_eq!(way_up(Profile { jump_margin: 0.15, ..sideways }, 60, &[]), Some(vec![true]));
}

#[test]
fn a_pit_that_is_narrower_than_a_tap_has_a_way_out() {
    let instant = Profile { ground_accel: 1e4, ground_decel: 1e4, ..Profile::default() };
    let level =
        level_of(instant, vec![solid(0, 320, 100, 60), solid(100, 340, 14, 40), solid(114, 320, 100, 60)]);
    let graph = proven_graph(&level, &bake_all(&level)).graph;
    assert!(
        Planner::new()
            .route(&graph, (107.0, 340.0), (180.0, 320.0))
            .is_some_and(|route| route.edges.len() == 1)
    );
}

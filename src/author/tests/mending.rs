//! Edges after a level edit: what breaks, what it says, and what repair makes of it.

use super::recording::{gap, record};
use super::{level_of, proven_graph};
use crate::author::tools::repair::repair;
use crate::author::{ProvenGraph, bake_all, verify};
use crate::formats::{Recording, Recordings};
use crate::nav::Terrain;
use crate::sim::scenes::{profiles, random_level, rect, solid};
use crate::sim::{Kind, Profile, Rng, Shape, Vec2};

/// Takes off at x = 156.8 and lands at 259.3.
fn jump_as(profile: &Profile, from: f64, runs: &str) -> Recording {
    let mut recordings = Recordings::default();
    record(&level_of(profile.clone(), gap()), &mut recordings, (from, 320.0), runs);
    (*recordings.edges[0]).clone()
}

fn jump() -> Recording {
    jump_as(&Profile::default(), 100.0, "26 R, 60 RJ")
}

fn edited(landing: Option<Shape>, extra: Option<Shape>) -> Terrain {
    let shapes: Vec<Shape> = [solid(0, 320, 160, 32)].into_iter().chain(landing).chain(extra).collect();
    Terrain::new(&shapes, &Profile::default(), 60)
}

fn verdict(terrain: &Terrain, recording: &Recording) -> String {
    verify(terrain, recording).outcome.map_or_else(|fault| fault.to_string(), |_| "sound".into())
}

#[test]
fn a_broken_edge_says_why_in_a_designers_words() {
    let landing = || Some(solid(248, 320, 160, 32));
    for (terrain, expected) in [
        (edited(Some(solid(277, 320, 160, 32)), None), "lands 12 px short"),
        (edited(Some(solid(220, 320, 30, 32)), None), "overshoots by 3 px"),
        (edited(landing(), Some(solid(196, 200, 8, 100))), "hits a wall at tick 14"),
        (edited(landing(), Some(solid(100, 240, 100, 20))), "hits a ceiling at tick 7"),
        (edited(landing(), Some(rect(196, 200, 8, 100, Kind::Hazard))), "touches a hazard at tick 14"),
        (edited(landing(), Some(solid(200, 300, 60, 8))), "lands on node 1 instead"),
        (edited(None, Some(solid(0, 420, 600, 32))), "the surface that it landed on has moved or is gone"),
        (edited(Some(solid(230, 320, 25, 32)), None), "lands too fast to stop, by 4 px"),
        (Terrain::new(&gap()[1..], &Profile::default(), 60), "has no ground to take off from"),
    ] {
        assert_eq!(verdict(&terrain, &jump()), expected);
    }
    let sluggish = Profile { ground_accel: 150.0, air_accel: 30.0, ..Profile::default() };
    let cramped = Terrain::new(&[solid(150, 320, 10, 32), solid(248, 320, 160, 32)], &sluggish, 60);
    assert_eq!(verdict(&cramped, &jump_as(&sluggish, 0.0, "92 R, 60 RJ")), "needs 77 px of run-up, has 12");
}

#[test]
fn an_edge_survives_edits_that_leave_its_flight_alone() {
    for terrain in [
        edited(Some(solid(248, 320, 60, 32)), Some(solid(-300, 100, 60, 32))),
        edited(Some(solid(240, 328, 900, 32)), None),
        edited(Some(solid(248, 317, 160, 32)), None),
        edited(Some(solid(100, 320, 300, 32)), None),
    ] {
        assert_eq!(verdict(&terrain, &jump()), "sound");
    }
}

#[test]
fn repair_makes_the_smallest_change_and_leaves_the_hopeless_alone() {
    let wider = edited(Some(solid(269, 320, 160, 32)), None);
    let mended = repair(&wider, &jump()).unwrap();
    assert_eq!(verdict(&wider, &mended), "sound");
    // It lands 3.7 px short, which a tick and a half makes up.
    assert!(
        (mended.start.x - jump().start.x).abs() / 2.5 + mended.inputs.len().abs_diff(41) as f64 <= 2.5,
        "{mended:?}"
    );

    for terrain in [
        edited(Some(solid(280, 320, 160, 32)), None),
        edited(Some(solid(256, 296, 160, 32)), None),
        edited(Some(solid(220, 320, 30, 32)), None),
    ] {
        assert_ne!(verdict(&terrain, &jump()), "sound");
        assert_eq!(verdict(&terrain, &repair(&terrain, &jump()).unwrap()), "sound");
    }
    let shortened =
        Terrain::new(&[solid(0, 320, 145, 32), solid(248, 320, 160, 32)], &Profile::default(), 60);
    assert_eq!(verdict(&shortened, &repair(&shortened, &jump()).unwrap()), "sound");
    assert_eq!(repair(&edited(Some(solid(330, 320, 160, 32)), None), &jump()), None);
    assert_eq!(repair(&edited(None, None), &jump()), None);
}

#[test]
#[ignore = "a long sweep"]
fn replaying_only_what_an_edit_may_affect_gives_the_same_verdicts() {
    let (mut replayed, mut total) = (0, 0);
    for seed in 0..14 {
        let mut rng = Rng::new(seed);
        let mut shapes = random_level(&mut rng);
        shapes
            .extend(crate::sim::scenes::transformed(&random_level(&mut rng), |p| p + Vec2::new(900.0, 0.0)));
        let mut level = level_of(profiles()[seed as usize % 7].clone(), shapes);
        let recordings = bake_all(&level);
        let mut earlier = proven_graph(&level, &recordings);
        for _ in 0..4 {
            let (index, by) = (
                rng.below(level.shapes.len()),
                Vec2::new(rng.between(-30.0, 30.0), rng.between(-30.0, 30.0)),
            );
            level.shapes[index].geometry = level.shapes[index].geometry.mapped(|p| p + by);
            earlier = ProvenGraph::new(&level, &level.profiles[0].profile, &recordings, Some(&earlier));
            assert!(earlier.edges == proven_graph(&level, &recordings).edges, "seed {seed}");
            replayed += earlier.replayed;
            total += recordings.edges.len();
        }
    }
    assert!(replayed * 3 < total * 2, "{replayed} of {total}");
}

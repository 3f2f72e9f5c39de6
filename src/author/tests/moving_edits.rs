//! Baking a level that moves again after an edit. A bake from nothing is the judge.

use super::proven_graph;
use crate::author::{Bake, Progress, ProvenGraph, bake_all};
use crate::formats::{Level, Recordings};
use crate::sim::scenery::{gates_of, storeys};
use crate::sim::{Crumble, Kind, Rng, Shape};

/// Puts a tile near a part, or takes a shape away.
fn edit(level: &mut Level, rng: &mut Rng) {
    if rng.chance(0.3) {
        level.shapes.remove(3 + rng.below(level.shapes.len() - 3));
        return;
    }
    let corner = level.shapes[level.shapes.len() - 1 - rng.below(3)].bounds().min;
    let [aside, above] = [rng.below(30) as f64 - 15.0, rng.below(8) as f64 - 2.0].map(|tiles| 16.0 * tiles);
    level.shapes.insert(3, Shape::rect(corner.x + aside, corner.y - above, 16.0, 16.0, Kind::Solid));
}

fn assert_edits_bake_as_from_nothing(seeds: std::ops::Range<u64>, edits: usize) {
    for seed in seeds {
        let (mut rng, mut shapes) = (Rng::new(seed), storeys(185, 20, [1, 1, 1], seed).concat());
        shapes[8].properties.crumble =
            Some(Crumble { after: 40, back: 90 }).filter(|_| shapes[8].kind == Kind::Solid);
        let mut level = Level { gates: gates_of(&shapes), shapes, ..Level::default() };
        let (mut recordings, mut searched, mut replayed) = (Recordings::default(), 0, 0);
        let mut graph = proven_graph(&level, &recordings);
        let mut bake = Bake::new(&graph, None, &Progress::default()).unwrap();
        for round in 0..edits {
            bake.merge_into(&mut recordings);
            graph = bake.proven(&level, &recordings, &graph);
            assert!(graph.edges == proven_graph(&level, &recordings).edges, "seed {seed}, round {round}");
            edit(&mut level, &mut rng);
            graph = ProvenGraph::new(&level, graph.graph.profile(), &recordings, Some(&graph));
            assert!(graph.edges == proven_graph(&level, &recordings).edges, "seed {seed}, round {round}");
            replayed += graph.replayed;
            bake = Bake::new(&graph, Some(&bake), &Progress::default()).unwrap();
            let mut alone = Recordings::default();
            bake.merge_into(&mut alone);
            assert_eq!(alone.write(), bake_all(&level).write(), "seed {seed}, round {round}");
            searched += bake.searched;
        }
        assert!(10 * replayed < 7 * edits * graph.edges.len(), "seed {seed}: {replayed} replays");
        assert!(10 * searched < 7 * edits * graph.graph.nodes().len(), "seed {seed}: {searched} searches");
    }
}

#[test]
fn an_edit_among_movers_bakes_and_proves_as_from_nothing_with_fewer_searches() {
    assert_edits_bake_as_from_nothing(0..1, 2);
}

#[test]
#[ignore = "a long sweep"]
fn many_edits_among_movers_bake_as_from_nothing() {
    assert_edits_bake_as_from_nothing(1..4, 4);
}

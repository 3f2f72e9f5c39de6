//! Scenes that our own physics plays, in place of an engine.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::{Baked, SceneBake, Step, Watch};
use crate::document::{Document, Edit, Scope};
use crate::formats::{Export, Recording};
use crate::import::{UNSTEADY, survey};
use crate::nav::{Edge, Graph, Origin, Seen};
use crate::sim::scenes::solid;
use crate::sim::{Body, Geometry, Kind, Profile, Vec2, World};

/// Two floors a jump apart, and a shelf that is out of reach.
const BOXES: [[i32; 4]; 3] = [[0, 320, 400, 32], [460, 320, 300, 32], [100, 200, 100, 16]];

fn piece([x, y, w, h]: [i32; 4], more: Value) -> Value {
    let mut piece = json!({"name": "Block", "points": [[0, 0], [w, 0], [w, h], [0, h]], "places": [[x, y]]});
    piece.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    piece
}

fn bake(folder: &Path, boxes: &[[i32; 4]], links: Value) -> (Baked, Graph) {
    let scene = json!({
        "name": "imp", "tick_rate": 60, "start": [40, 320], "size": [12, 24], "mover_shares": [1, 0], "gates": [], "areas": {},
        "pieces": Vec::from_iter(boxes.iter().map(|&it| piece(it, json!({})))), "links": links,
    });
    let shapes = Vec::from_iter(boxes.iter().map(|&[x, y, w, h]| solid(x, y, w, h)));
    let (game, mut body) = (World::new(&shapes, &[], &Profile::default(), 60), Body::new((40.0, 320.0)));
    let mut bake = SceneBake::new(&level(folder), serde_json::from_value(scene).unwrap(), &[]).unwrap();
    let mut shares = vec![0.0];
    loop {
        let seen = Seen::new(body.position, body.velocity, body.stance);
        match bake.step(seen, &mut |share| shares.push(share)).unwrap() {
            Step::Press(buttons) => _ = game.step(&mut body, buttons),
            Step::Place(feet) | Step::Revive(feet) => body = Body::new(feet),
            Step::Done => break,
        }
    }
    assert!(shares.is_sorted() && (0.7..=1.0).contains(&shares[shares.len() - 1]));
    let export = folder.join("imp.graph.json");
    (bake.save(&export).unwrap(), Export::load(export).unwrap().graph("imp").unwrap())
}

fn level(folder: &Path) -> PathBuf {
    folder.join("level.hopgraph/imp.ron")
}

#[test]
fn a_bake_measures_the_body_and_says_what_is_out_of_reach() {
    let folder = tempfile::tempdir().unwrap();
    let (baked, graph) = bake(folder.path(), &BOXES, json!([]));
    assert_eq!((graph.profile().run_speed.round(), graph.profile().mover_push), (150.0, 1.0));
    let [(node, Some(reason))] = &baked.unreachable[..] else { panic!("{baked:?}") };
    // A jump is 66.7 px high.
    assert_eq!((graph.nodes()[node.index()].points()[0].y.round(), &**reason), (200.0, "54 px too high"));
    assert!(baked.warnings.is_empty(), "{baked:?}");
}

#[test]
fn what_a_designer_does_in_the_window_outlasts_the_next_bake() {
    let folder = tempfile::tempdir().unwrap();
    let link = |name| json!([{"name": name, "from": [20, 320], "to": [150, 200], "ticks": 30}]);
    let (_, graph) = bake(folder.path(), &BOXES, link("Portal"));
    let across = |graph: &Graph, way: f64| {
        let is_across = |from: Vec2, to: Vec2| from.y > 300.0 && to.y > 300.0 && (to.x - from.x) * way > 0.0;
        Vec::from_iter(
            graph
                .edges()
                .iter()
                .filter(|it| is_across(it.from.position, it.to.position))
                .map(|it| (it.id, it.name.clone())),
        )
    };
    let mut document = Document::open(&level(folder.path())).unwrap();
    let edge = |way| Recording::clone(document.recordings().get(across(&graph, way)[0].0).unwrap());
    let (named, disabled) =
        (Recording { name: "leap".into(), ..edge(1.0) }, Recording { enabled: false, ..edge(-1.0) });
    let drawn = crate::sim::Shape::area(solid(600, 300, 20, 20).geometry, "mud");
    document.apply(&Edit::SetEdges("Change", vec![named.clone(), disabled.clone()])).unwrap();
    document.apply(&Edit::AddShapes(vec![drawn])).unwrap();
    document.save(Scope::Whole).unwrap();

    let (_, graph) = bake(folder.path(), &[BOXES[0], [460, 320, 400, 32], BOXES[2]], link("Warp"));
    assert_eq!((across(&graph, 1.0), across(&graph, -1.0)), (vec![(named.id, "leap".into())], vec![]));
    let document = Document::open(&level(folder.path())).unwrap();
    assert!(
        document.recordings().get(disabled.id).is_some_and(|it| !it.enabled && it.origin == Origin::Recorded)
    );
    let level = document.level();
    assert_eq!(
        (level.shapes.len(), level.extent().max.x, &*level.shapes[3].properties.name),
        (4, 860.0, "mud")
    );
    assert_eq!(Vec::from_iter(level.links.iter().map(|link| &*link.name)), ["./Warp"]);
}

#[test]
fn pieces_are_joined_moved_or_made_an_area_by_what_was_seen_of_them() {
    let watch = |has_turned, x: fn(f64) -> f64| Watch {
        began: 0,
        sights: (0..600).map(|tick| (Vec2::new(x(tick.into()), 0.0), true)).collect(),
        has_turned,
    };
    let watches =
        [watch(false, |tick| (tick % 100.0 - 50.0).abs()), watch(false, |tick| tick), watch(true, |_| 0.0)];
    let pieces = json!([
        piece([0, 0, 16, 16], json!({"places": [[0, 0], [16, 0], [32, 0]]})),
        piece([0, 50, 30, 40], json!({"watch": 0, "name": "Ferry"})),
        piece([0, 100, 30, 40], json!({"watch": 1, "name": "Drifter"})),
        piece([0, 200, 30, 40], json!({"watch": 2, "name": "Mill"})),
    ]);
    let found = survey(&serde_json::from_value::<Vec<_>>(pieces).unwrap(), &watches, 60).unwrap();
    let rect = |x, y, w, h| Geometry::Rect { x, y, w, h };
    let expected = [
        (Kind::Solid, "", rect(0.0, 0.0, 48.0, 16.0)),
        (Kind::Solid, "Ferry", rect(0.0, 50.0, 30.0, 40.0)),
        (Kind::Area, UNSTEADY, rect(-10.0, 195.0, 50.0, 50.0)),
        (Kind::Area, UNSTEADY, rect(0.0, 100.0, 629.0, 40.0)),
    ];
    assert_eq!(
        Vec::from_iter(found.shapes.iter().map(|it| (it.kind, &*it.properties.name, it.geometry.clone()))),
        expected
    );
    assert_eq!((Vec::from_iter(found.timed), found.warnings.len()), (vec![(0, vec![1])], 2));
}

#[test]
fn a_bake_tries_again_only_the_edges_that_a_drill_has_disabled() {
    for (typed, is_tried) in [("name: \"leap\"", false), ("name: \"leap (failed in the game)\"", true)] {
        let folder = tempfile::tempdir().unwrap();
        let (_, graph) = bake(folder.path(), &BOXES, json!([]));
        let ends = |edge: &Edge| (edge.from.node, edge.to.node);
        let edge = graph
            .edges()
            .iter()
            .find(|it| it.origin == Origin::Baked && it.from.position.y > 300.0 && it.to.position.y > 300.0)
            .unwrap();
        let path = Document::open(&level(folder.path())).unwrap().recordings_path().unwrap().to_owned();
        let (text, id) = (std::fs::read_to_string(&path).unwrap(), format!("id: {},", edge.id));
        std::fs::write(&path, text.replace(&id, &format!("{id} disabled: true, {typed},"))).unwrap();

        let (_, after) = bake(folder.path(), &BOXES, json!([]));
        assert_eq!(after.edges().iter().any(|it| !it.is_ride() && ends(it) == ends(edge)), is_tried);
        let document = Document::open(&level(folder.path())).unwrap();
        assert_eq!(
            document.recordings().get(edge.id).map(|it| (&*it.name, it.enabled)),
            Some(("leap", is_tried))
        );
    }
}

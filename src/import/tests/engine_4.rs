//! Godot 4 scenes, against what the engine makes of them.

use std::collections::BTreeMap;

use super::stage::{self, warned};
use super::*;

/// How near an outline a point may be before either answer will do, in px.
const MARGIN: f64 = 0.75;
const TICKS: usize = 500;
/// The engine's first animated frame, and a synced body's first move, come a tick or two into play.
const MOST_LAG: usize = 3;

/// What the probe saw in a scene.
#[derive(serde::Deserialize)]
struct Seen {
    /// By a body's path, a colon and a shape's number: the ticks on which that collides, each with its middle.
    places: BTreeMap<String, Vec<(usize, Vec2)>>,
    /// For each point, the paths of the bodies and tile maps that are there at the end.
    hits: Vec<Vec<String>>,
}

/// Returns what it prints.
fn godot(project: &Path, arguments: &[&str]) -> String {
    let (home, mut godot) = (tempfile::tempdir().unwrap(), Command::new("timeout"));
    godot.args(["120", "godot4", "--headless"]).args(arguments).current_dir(project);
    godot.envs(["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"].map(|key| (key, home.path())));
    let output = godot.output().unwrap();
    let [out, errors] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    // A script's error does not change the exit status.
    let has_erred = out.contains("SCRIPT ERROR") || errors.contains("SCRIPT ERROR");
    assert!(output.status.success() && !has_erred, "{}\n{errors}", output.status);
    out.into()
}

/// Points all over the level and close around each shape, but none at an edge, in an outline, or where a shape travels.
fn points(found: &Imported) -> Vec<Vec2> {
    let boxes = Vec::from_iter(found.shapes.iter().map(|shape| shape.swept().grown(12.0, 12.0)));
    let (all, mut rng) = (boxes.iter().copied().fold(Bounds::EMPTY, Bounds::union), Rng::new(1));
    let regions = boxes.iter().flat_map(|&own| [own; 200]).chain([all; 10_000]);
    let scattered =
        regions.map(|it| Vec2::new(rng.between(it.min.x, it.max.x), rng.between(it.min.y, it.max.y)));
    let is_clear = |&point: &Vec2| {
        let is_clear_of = |shape: &Shape| match shape.properties.motion {
            Some(_) => !shape.swept().grown(MARGIN, MARGIN).contains(point),
            None => point.distance_to_path(&shape.geometry.outline()) > MARGIN,
        };
        found.shapes.iter().all(is_clear_of) && found.left_out.iter().all(|it| !it.bounds.contains(point))
    };
    scattered.filter(is_clear).collect()
}

/// How far a shape strays from the engine's `places`, in px.
fn error(shape: &Shape, places: &[(usize, Vec2)]) -> f64 {
    let offset =
        |tick: usize| shape.properties.motion.as_ref().map_or(Vec2::ZERO, |own| own.offset(tick as u64));
    let with_lag = |lag: usize| {
        let off =
            |&(tick, place): &(usize, Vec2)| place.distance(shape.bounds().centre() + offset(tick - lag));
        let mut errors = Vec::from_iter(places.iter().filter(|(tick, _)| *tick >= MOST_LAG).map(off));
        errors.sort_by(f64::total_cmp);
        // Rounding decides on which tick a motion leaps.
        errors.get(TICKS - MOST_LAG - 10).copied().unwrap_or(f64::INFINITY)
    };
    (0..=MOST_LAG).map(with_lag).fold(f64::INFINITY, f64::min)
}

fn assert_agrees(scene: &str, found: &Imported, points: &[Vec2], seen: &Seen) {
    let warned = warned(found);
    assert_eq!(seen.hits.len(), points.len());
    for (&point, hits) in points.iter().zip(&seen.hits) {
        let is_solid = found.shapes.iter().any(|shape| shape.geometry.contains(point));
        let is_hit = hits.iter().any(|path| !warned.contains_key(path.as_str()));
        assert_eq!(is_solid, is_hit, "{scene} at {point:?}: {hits:?}");
    }
    let least = |errors: &mut dyn Iterator<Item = f64>| errors.fold(f64::INFINITY, f64::min);
    for (key, places) in &seen.places {
        let (path, _) = key.rsplit_once(':').unwrap();
        let off = least(&mut found.shapes.iter().map(|shape| error(shape, places)));
        assert!(off < 0.5 || warned.contains_key(path), "{path} in {scene} is {off} px off, with no warning");
    }
    for shape in found.shapes.iter().filter(|shape| shape.properties.motion.is_some()) {
        let off = least(&mut seen.places.values().map(|places| error(shape, places)));
        let is_outlined = found.left_out.iter().any(|it| it.bounds.contains(shape.bounds().centre()));
        assert!(off < 0.5 || is_outlined, "{} in {scene} moves as no body does", shape.properties.name);
    }
}

/// Plays `scenes`, which are files in `project`.
fn assert_engine_agrees(project: &Path, scenes: &[&str]) -> Vec<Seen> {
    let read =
        |scene: &&str| imported(&Map::load(&project.join(scene), None).unwrap(), "--solid prop:collides");
    let found = Vec::from_iter(scenes.iter().map(read));
    let points = Vec::from_iter(found.iter().map(points));
    let job = |(scene, points)| json!({"scene": format!("res://{scene}"), "points": points, "ticks": TICKS});
    fs::write(project.join("probe.json"), Value::from_iter(scenes.iter().zip(&points).map(job)).to_string())
        .unwrap();
    // Only a scan of the project tells the engine of its uids.
    godot(project, &["--import"]);
    let out = godot(project, &["--fixed-fps", "60", "-s", "probe.gd"]);
    let seen: Vec<Seen> =
        serde_json::from_str(out.lines().find_map(|line| line.strip_prefix("probed ")).unwrap()).unwrap();
    for (index, scene) in scenes.iter().enumerate() {
        assert_agrees(scene, &found[index], &points[index], &seen[index]);
    }
    seen
}

#[test]
#[ignore = "needs godot4"]
fn godot_4_has_the_same_solids_and_motions_unless_the_reader_warns() {
    let (project, scenes) =
        (stage::project(), ["motions.tscn", "places.tscn", "unmodelled.tscn", "random.tscn"]);
    for (scene, stage) in
        scenes.iter().zip([stage::motions(), stage::places(), stage::unmodelled(), stage::random_motions()])
    {
        fs::write(project.path().join(scene), stage.text()).unwrap();
    }
    let seen = assert_engine_agrees(project.path(), &scenes);
    assert_eq!(Vec::from_iter(seen.iter().map(|seen| seen.places.len())), [16, 16, 17, 48]);
    assert!(seen[1].hits.iter().filter(|hits| !hits.is_empty()).count() > 500);
}

//! Godot 3 scenes, against what the engine makes of them.

use super::*;

/// How near an outline a point may be before either answer will do, in px.
const MARGIN: f64 = 0.75;
const TICKS: usize = 500;

/// Copies a project, with a blank for each picture, sound and script, which the engine could not load here.
fn copy_project(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    let blank =
        regex_lite::Regex::new(r#"path="[^"]*" type="(Texture|Audio\w*|Material|DynamicFont\w*)""#).unwrap();
    let script = regex_lite::Regex::new(r#"path="[^"]*" type="Script""#).unwrap();
    for path in fs::read_dir(from).unwrap().map(|entry| entry.unwrap().path()) {
        let copy = to.join(path.file_name().unwrap());
        if path.is_dir() {
            copy_project(&path, &copy);
        } else if let Ok(text) = fs::read_to_string(&path) {
            let text = blank.replace_all(&text, r#"path="res://blank.tres" type="Texture""#);
            fs::write(copy, &*script.replace_all(&text, r#"path="res://blank.gd" type="Script""#)).unwrap();
        }
    }
    fs::write(to.join("blank.tres"), "[gd_resource type=\"ImageTexture\" format=2]\n[resource]\n").unwrap();
    fs::write(to.join("blank.gd"), "extends Node\n").unwrap();
}

/// `mask` has the physics layers that count.
fn probe(project: &Path, scene: &str, points: &[Vec2], mask: u32) -> Value {
    let folder = tempfile::tempdir().unwrap();
    copy_project(project, folder.path());
    fs::write(folder.path().join("project.godot"), "config_version=4\n").unwrap();
    fs::copy(fixture("godot3/probe.gd"), folder.path().join("probe.gd")).unwrap();
    let job = json!({"scene": format!("res://{scene}"), "points": points, "ticks": TICKS, "mask": mask});
    fs::write(folder.path().join("probe.json"), job.to_string()).unwrap();
    let mut godot = Command::new("timeout");
    godot.args(["120", "godot3-server", "--fixed-fps", "60", "-s", "probe.gd"]);
    let output = godot.env("HOME", folder.path()).current_dir(folder.path()).output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let out = String::from_utf8_lossy(&output.stdout);
    out.lines()
        .find_map(|line| line.strip_prefix("probed "))
        .unwrap_or_else(|| panic!("{output:?}"))
        .parse()
        .unwrap()
}

/// Returns how many shapes move.
fn assert_engine_agrees(project: &Path, scene: &str, mask: u32) -> usize {
    let found = imported(&Map::load(&project.join(scene), None).unwrap(), "--solid prop:collides");
    let (movers, still): (Vec<_>, Vec<_>) =
        found.shapes.iter().partition(|shape| shape.properties.motion.is_some());
    let (around, mut rng) =
        (still.iter().map(|shape| shape.bounds()).fold(Bounds::EMPTY, Bounds::union), Rng::new(1));
    let is_clear = |point: &Vec2| {
        still.iter().all(|shape| point.distance_to_path(&shape.geometry.outline()) > MARGIN)
            && found.left_out.iter().all(|thing| !thing.bounds.contains(*point))
    };
    let scattered = (0..20_000)
        .map(|_| Vec2::new(rng.between(around.min.x, around.max.x), rng.between(around.min.y, around.max.y)));
    let points = Vec::from_iter(scattered.filter(is_clear));
    let seen = probe(project, scene, &points, mask);
    let solid: Vec<bool> = serde_json::from_value(seen["solid"].clone()).unwrap();
    assert!(solid.len() == points.len() && solid.iter().filter(|&&it| it).count() > 500);
    for (point, is_solid) in points.into_iter().zip(solid) {
        assert_eq!(
            still.iter().any(|shape| shape.geometry.contains(point)),
            is_solid,
            "{scene} at {point:?}"
        );
    }
    // The engine's first animated frame comes a tick or two into play.
    let places: Vec<Vec<Vec2>> = serde_json::from_value(seen["places"].clone()).unwrap();
    for shape in &movers {
        let place = |tick: usize| {
            shape.bounds().centre() + shape.properties.motion.as_ref().unwrap().offset(tick as u64)
        };
        let error = |body: usize, lag: usize| {
            let mut errors =
                Vec::from_iter((3..TICKS).map(|tick| places[tick][body].distance(place(tick - lag))));
            errors.sort_by(f64::total_cmp);
            // Rounding decides on which tick a motion starts again.
            errors[TICKS - 10]
        };
        let least = (0..places[0].len())
            .flat_map(|body| (0..3).map(move |lag| (body, lag)))
            .map(|(body, lag)| error(body, lag));
        let least = least.fold(f64::INFINITY, f64::min);
        assert!(least < 0.5, "{} in {scene} is {least} px off", shape.properties.name);
    }
    movers.len()
}

#[test]
#[ignore = "needs godot3-server"]
fn godot_3_has_the_same_solids_and_motions() {
    assert_eq!(assert_engine_agrees(&fixture("godot3"), "level.tscn", 1), 4);
}

#[test]
#[ignore = "needs godot3-server and ../shared"]
fn so_it_has_in_the_scenes_of_other_projects() {
    let shared = std::env::var_os("HOPGRAPH_SHARED")
        .map_or(Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared"), Into::into);
    for (project, scene) in [("platformer", "src/Level/Level.tscn"), ("kinematic_character", "world.tscn")] {
        assert_eq!(
            assert_engine_agrees(&shared.join("maps/godot-demos-3.2/2d").join(project), scene, u32::MAX),
            2
        );
    }
}

//! Godot 4 scenes that are built in a few lines each, for the reader and for the engine.

use std::collections::BTreeMap;

use super::*;

const HEADING: &str = r#"[gd_scene format=3]
[ext_resource type="Shape2D" path="res://box.tres" id="box"]
[ext_resource type="TileSet" path="res://tiles.tres" id="tiles"]
[ext_resource type="PackedScene" path="res://boss_arena.tscn" id="arena"]
[ext_resource type="PackedScene" uid="uid://deg3lrrnkp7t0" path="res://boss_arena.tscn" id="ledge"]
"#;
const STATIC: &str = "StaticBody2D";
pub const MOVING: &str = "AnimatableBody2D";
const ONCE: &str = "length = 1.0";
const LOOP: &str = "length = 4.0; loop_mode = 1";
const BOUNCE: &str = "length = 3.2; loop_mode = 2";
const ZIGZAG: &str = "Vector2(100, 200), Vector2(220, 160), Vector2(260, 60), Vector2(120, 90)";
const SWING: &str = "Vector2(100, 200), Vector2(300, 200)";

/// A scene for the project in `godot4-stage`. In lists of properties, a semicolon and a space part the lines.
#[derive(Default)]
pub struct Stage {
    resources: String,
    nodes: String,
}

/// A track's properties, with `#` for its own prefix.
fn track(path: &str, times: &str, values: &str, interp: u8, update: u8) -> String {
    let keys = format!(r#""times": PackedFloat32Array({times}), "update": {update}, "values": [{values}]"#);
    format!(r##"#type = "value"; #path = NodePath("{path}"); #interp = {interp}; #keys = {{{keys}}}"##)
}

fn linear(path: &str, values: &str) -> String {
    track(path, "0, 1", values, 1, 0)
}

fn at(x: i32, y: i32) -> String {
    format!("position = Vector2({x}, {y})")
}

impl Stage {
    /// Returns how a property names it.
    fn resource(&mut self, class: &str, properties: &str) -> String {
        let id = self.resources.len();
        self.resources += &format!("[sub_resource type=\"{class}\" id=\"{id}\"]\n{properties}\n");
        format!("SubResource(\"{id}\")")
    }

    /// `attributes` are those of its heading, after its name and its parent.
    fn section(&mut self, path: &str, attributes: &str, properties: &str) {
        let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
        self.nodes += &format!("[node name=\"{name}\" parent=\"{parent}\" {attributes}]\n{properties}\n");
    }

    pub fn node(&mut self, path: &str, class: &str, properties: &str) {
        self.section(path, &format!("type=\"{class}\""), properties);
    }

    /// With a box of 48 by 8 px for its `Shape`.
    pub fn body(&mut self, path: &str, class: &str, properties: &str) {
        self.node(path, class, properties);
        self.node(&format!("{path}/Shape"), "CollisionShape2D", "shape = ExtResource(\"box\")");
    }

    /// Each cell is a column, a source, and its alternative with its flips.
    fn tiles(&mut self, path: &str, cells: &[[u16; 3]], properties: &str) {
        let words = cells.iter().flat_map(|&[column, source, last]| [column, 0, source, 0, 0, last]);
        let bytes =
            Vec::from_iter([0].into_iter().chain(words).flat_map(u16::to_le_bytes).map(|it| it.to_string()));
        let data = format!(
            "tile_set = ExtResource(\"tiles\"); tile_map_data = PackedByteArray({})",
            bytes.join(", ")
        );
        self.node(path, "TileMapLayer", &format!("{data}; {properties}"));
    }

    /// The property that gives a player one animation, called `go`.
    fn library(&mut self, timing: &str, tracks: &[String]) -> String {
        let numbered = (0..).zip(tracks).map(|(index, own)| own.replace('#', &format!("tracks/{index}/")));
        let animation =
            self.resource("Animation", &format!("{timing}; {}", Vec::from_iter(numbered).join("; ")));
        format!(
            "libraries/ = {}",
            self.resource("AnimationLibrary", &format!("_data = {{&\"go\": {animation}}}"))
        )
    }

    /// Gives the node at `path` a player that autoplays `tracks`.
    fn animate(&mut self, path: &str, timing: &str, tracks: &[String], more: &str) {
        let properties = format!(
            "callback_mode_process = 0; {}; autoplay = &\"go\"; {more}",
            self.library(timing, tracks)
        );
        self.node(&format!("{path}/Animator"), "AnimationPlayer", &properties);
    }

    /// A moving body with a player of its own.
    fn slab(&mut self, name: &str, timing: &str, tracks: &[String], more: &str) {
        self.body(name, MOVING, &at(100, 200));
        self.animate(name, timing, tracks, more);
    }

    /// A path with a PathFollow2D called `Car`, which goes there and back.
    fn rail(&mut self, name: &str) {
        let points = "0, 0, 60, -80, 0, 0, -20, 70, 0, 0, 200, 0";
        let curve =
            self.resource("Curve2D", &format!("_data = {{\"points\": PackedVector2Array({points})}}"));
        self.node(name, "Path2D", &format!("{}; curve = {curve}", at(40, 200)));
        self.node(&format!("{name}/Car"), "PathFollow2D", "rotates = false");
        self.animate(name, BOUNCE, &[track("Car:progress_ratio", "0, 3", "0.0, 1.0", 1, 0)], "");
    }

    /// The property that gives a node a built-in script.
    pub fn script(&mut self, code: &str) -> String {
        let source = code.replace('\\', "\\\\").replace('"', "\\\"");
        format!("script = {}", self.resource("GDScript", &format!("script/source = \"{source}\"")))
    }

    pub fn text(&self) -> String {
        let root = "[node name=\"Level\" type=\"Node2D\"]\n";
        [HEADING, &self.resources, root, &self.nodes].concat().replace("; ", "\n")
    }

    pub fn read(&self) -> Map {
        let folder = project();
        fs::write(folder.path().join("level.tscn"), self.text()).unwrap();
        Map::load(&folder.path().join("level.tscn"), None).unwrap()
    }
}

/// A copy of the project, with no level yet.
pub fn project() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for entry in fs::read_dir(fixture("godot4-stage")).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), folder.path().join(entry.file_name())).unwrap();
    }
    folder
}

/// The path of each node that is outlined as unmodelled, with the cause.
pub fn warned(found: &Imported) -> BTreeMap<&str, &str> {
    let parts =
        found.warnings.iter().filter_map(|it| it.split_once(" is outlined, as it may differ in the game: "));
    parts.collect()
}

/// Motions that are all modelled.
pub fn motions() -> Stage {
    let mut stage = Stage::default();
    let zigzag = |times, interp, update| track(".:position", times, ZIGZAG, interp, update);
    stage.slab("Uneven", LOOP, &[zigzag("0, 0.4, 2.5, 3", 2, 0)], "");
    stage.slab("Late", LOOP, &[zigzag("0.7, 1, 2.5, 4", 2, 0)], "speed_scale = 1.25");
    stage.slab("Clamped", LOOP, &[zigzag("0.3, 1, 2.5, 3", 2, 0) + "; #loop_wrap = false"], "");
    stage.slab("Mirrored", BOUNCE, &[zigzag("0.3, 1, 2.5, 3", 2, 0)], "");
    stage.slab("Eased", "length = 2.0; loop_mode = 2", &[track(".:position", "0, 2", SWING, 2, 0)], "");
    stage.slab("Straight", BOUNCE, &[zigzag("0.3, 1, 2.5, 3", 1, 0)], "");
    stage.slab("Stepped", BOUNCE, &[zigzag("0, 0.4, 2.5, 3", 1, 1)], "");
    stage.slab("Nearest", BOUNCE, &[zigzag("0, 0.5, 2, 3", 0, 0)], "");
    stage.slab("Backward", LOOP, &[zigzag("0, 0.4, 2.5, 3", 1, 1)], "speed_scale = -1.0");
    stage.slab("Posed", ONCE, &[track(".:position", "0", "Vector2(420, 120)", 1, 0)], "");
    stage.node("Far", "Node2D", &at(500, 300));
    stage.body("Far/Global", MOVING, &at(0, 30));
    stage.animate("Far/Global", LOOP, &[linear(".:global_position:x", "0.0, 90.0")], "");
    stage.body("Fading", MOVING, &at(420, 20));
    stage.animate("Fading", LOOP, &[linear("Shape:modulate:a", "0.0, 1.0")], "");
    stage.rail("Rail");
    stage.node("Rail/Car/Remote", "RemoteTransform2D", "remote_path = NodePath(\"%Pulled\")");
    stage.node(
        "Rail/Car/Local",
        "RemoteTransform2D",
        "remote_path = NodePath(\"%Parked\"); use_global_coordinates = false",
    );
    stage.body("Rail/Car/Unsynced", MOVING, &format!("{}; sync_to_physics = false", at(0, 40)));
    let slides = "remote_path = NodePath(\"%Slid\"); update_rotation = false; update_scale = false";
    stage.node("Rail/Car/Slide", "RemoteTransform2D", slides);
    stage.body("Far/Slid", MOVING, "unique_name_in_owner = true");
    stage.body("Pulled", MOVING, "unique_name_in_owner = true");
    stage.body("Far/Parked", MOVING, &format!("{}; unique_name_in_owner = true", at(70, 70)));
    stage
}

/// Seeded tracks with each blend, loop, wrap and easing.
pub fn random_motions() -> Stage {
    let (mut stage, mut rng) = (Stage::default(), Rng::new(7));
    for index in 0..48 {
        let (mut time, mut keys) = (0.0, [const { Vec::new() }; 3]);
        for _ in 0..2 + index % 5 {
            time += rng.between(0.0, 0.3) + if keys[0].is_empty() { 0.0 } else { 0.25 };
            keys[0].push(format!("{time:.3}"));
            keys[1].push(format!("Vector2({:.0}, {:.0})", rng.between(0.0, 90.0), rng.between(0.0, 90.0)));
            keys[2].push(["1", "1", "0.5", "2", "-2"][rng.between(0.0, 4.99) as usize].into());
        }
        let [times, values, easings] = keys.map(|parts| parts.join(", "));
        let eased = format!("{{\"transitions\": PackedFloat32Array({easings}), ");
        let own = track(".:position", &times, &values, [2, 2, 1][index % 3], 0).replace('{', &eased);
        let timing = format!("length = 3.5; loop_mode = {}", 1 + index % 2);
        stage.slab(&format!("Slab{index}"), &timing, &[format!("{own}; #loop_wrap = {}", index % 8 < 6)], "");
    }
    stage
}

/// Bodies that stand still, and are all modelled.
pub fn places() -> Stage {
    let mut stage = Stage::default();
    let flipped = |source, alternative: u16| {
        Vec::from_iter((0..8).map(|flips| [6 * flips, source, flips << 12 | alternative]))
    };
    stage.tiles("Ledges", &flipped(1, 1), &at(0, 100));
    stage.tiles("Wedges", &flipped(0, 0), &format!("{}; process_mode = 4", at(0, 160)));
    stage.section("ByUid", "instance=ExtResource(\"ledge\")", &at(0, 200));
    stage.section("Arena", "unique_id=9 instance=ExtResource(\"arena\")", &at(100, 200));
    stage.section("Arena/OldShelf", "unique_id=2", &at(20, -10));
    stage.section("Arena/OldStep/Shape", "parent_id_path=PackedInt32Array(9, 4) unique_id=5", &at(-20, 0));
    stage.node(
        "Paint",
        "ColorRect",
        "offset_left = 200.0; offset_top = 180.0; scale = Vector2(2, 2); pivot_offset = Vector2(4, 0)",
    );
    stage.body("Paint/Body", STATIC, &at(32, 6));
    stage.section("Arena/OldShelf/Orphan", "instance=ExtResource(\"ledge\")", &at(0, 240));
    stage.node("Inset", "SubViewport", "");
    stage.body("Inset/Body", STATIC, &at(300, 230));
    stage.node("Off", "Node2D", &format!("{}; process_mode = 4", at(400, 200)));
    stage.body("Off/Removed", STATIC, "");
    stage.body("Off/Kept", STATIC, &format!("{}; disable_mode = 2", at(60, 0)));
    stage.body("Off/Always", STATIC, &format!("{}; process_mode = 3", at(120, 0)));
    stage.body("EnemyDoor", "CharacterBody2D", &at(600, 200));
    stage
}

/// Each body is touched by something that is not modelled, but for `Floor`.
pub fn unmodelled() -> Stage {
    let mut stage = Stage::default();
    let swing = [linear(".:position", SWING)];
    stage.body("Floor", STATIC, &at(0, 400));
    stage.slab("Once", ONCE, &swing, "");
    stage.slab("Manual", LOOP, &swing, "callback_mode_process = 2");
    stage.slab("Stopped", LOOP, &swing, "process_mode = 4");
    stage.slab(
        "Whole",
        LOOP,
        &[linear(".:transform", "Transform2D(1, 0, 0, 1, 0, 0), Transform2D(1, 0, 0, 1, 90, 0)")],
        "",
    );
    stage.slab("Wider", LOOP, &[linear("Shape:scale:x", "1.0, 3.0")], "");
    stage.slab("Turning", LOOP, &[linear(".:rotation", "0.0, 3.0")], "");
    stage.slab("Blinking", LOOP, &[track(".:collision_layer", "0, 1", "0, 1", 1, 1)], "");
    stage.slab(
        "TwoAxes",
        LOOP,
        &[linear(".:position:x", "100.0, 200.0"), linear(".:position:y", "200.0, 120.0")],
        "",
    );
    let keys = r#"{"times": PackedFloat32Array(0.5), "values": [{"args": [], "method": &"queue_free"}]}"#;
    stage.slab("Freed", ONCE, &[format!(r##"#type = "method"; #path = NodePath("."); #keys = {keys}"##)], "");
    stage.node("Shut", STATIC, &at(300, 300));
    stage.node("Shut/Shape", "CollisionShape2D", "shape = ExtResource(\"box\"); disabled = true");
    stage.animate("Shut", ONCE, &[track("Shape:disabled", "0", "false", 1, 1)], "");
    stage.tiles("Bridge", &[[0, 0, 0], [3, 0, 0]], &format!("{}; enabled = false", at(400, 300)));
    stage.animate("Bridge", LOOP, &[track(".:enabled", "0, 1", "true, false", 1, 1)], "");
    stage.rail("Rail");
    stage.body("Rail/Car/Synced", MOVING, "");

    stage.body("Blended", MOVING, "");
    let (library, root) =
        (stage.library(LOOP, &swing), stage.resource("AnimationNodeAnimation", "animation = &\"go\""));
    stage.node("Blended/Tree", "AnimationTree", &format!("{library}; tree_root = {root}"));
    let script = stage.script("extends Node2D\nfunc _ready() -> void:\n\tcreate_tween().tween_property($Deck, \"position:x\", 90.0, 1)");
    stage.node("Barge", "Node2D", &script);
    stage.tiles("Barge/Deck", &[[0, 0, 0]], "");
    stage.node("Near", "Parallax2D", "");
    stage.body("Near/Body", STATIC, &at(500, 100));
    stage.node("Row", "CenterContainer", "offset_right = 900.0; offset_bottom = 100.0");
    stage.node("Row/Item", "Control", "");
    stage.body("Row/Item/Body", STATIC, "");
    stage.node("Valve", STATIC, &at(600, 300));
    let one_way = "shape = ExtResource(\"box\"); one_way_collision = true; one_way_collision_direction = Vector2(0, -1)";
    stage.node("Valve/Shape", "CollisionShape2D", one_way);
    stage.body("Timed", STATIC, &at(700, 300));
    stage.node("Timed/Timer", "Timer", "autostart = true");
    stage.nodes +=
        "[connection signal=\"timeout\" from=\"Timed/Timer\" to=\"Timed\" method=\"queue_free\"]\n";
    stage
}

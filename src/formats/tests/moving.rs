//! The keys of levels that move.

use super::read;
use crate::author::{ProvenGraph, bake_all};
use crate::formats::{Export, ExportFile, Syntax};

const CONTRACT: &str = r#"(
    version: 2,
    gates: [(name: "red"), (name: "rubble", force_ticks: 40), (name: "hatch", open: true)],
    links: [(name: "portal", from: (40, 320), to: (600, 96), ticks: 30, both_ways: true, gate: "hatch")],
    shapes: [
        Rect(x: 160, y: 320, w: 48, h: 8, kind: OneWay, name: "ferry",
             motion: (keys: [(0, (0, 0)), (120, (200, 0)), (150, (200, 0)), (270, (0, 0))], phase: 0)),
        Rect(x: 300, y: 256, w: 16, h: 64, gate: "red"),
        Rect(x: 420, y: 320, w: 96, h: 8, gate: "!red"),
        Rect(x: 500, y: 304, w: 32, h: 16, kind: Hazard, cycle: (on: 60, off: 90, phase: 0)),
        Rect(x: 540, y: 320, w: 16, h: 16, crumble: (after: 30, back: 180)),
        Rect(x: 80, y: 316, w: 16, h: 4, spring: (0, -700)),
        Rect(x: 0, y: 320, w: 80, h: 16, grip: 0.2, belt: -60),
    ],
)"#;

#[test]
fn every_key_reads_back_and_counts_in_a_shapes_hash() {
    let level = read(CONTRACT).unwrap();
    assert_eq!(read(&level.write()).unwrap(), level);
    assert!(level.write().contains("version: 2"));
    for shape in &level.shapes {
        let plain = crate::sim::Shape::new(shape.geometry.clone(), shape.kind);
        assert_ne!(shape.fingerprint(), plain.fingerprint(), "{shape:?}");
    }
}

#[test]
fn nonsense_is_refused_with_its_place() {
    for (from, to, place, cause) in [
        (
            "(150, (200, 0))",
            "(110, (200, 0))",
            "line 7, column 23",
            "key 3 is at tick 110, which is not after tick 120",
        ),
        ("(150, (200, 0))", "(120, (200, 0))", "line 7, column 23", "out of order"),
        (", (120, (200, 0)), (150, (200, 0)), (270, (0, 0))", "", "line 7, column 23", "a period of 0"),
        (
            "(0, (0, 0)), (120, (200, 0)), (150, (200, 0)), (270, (0, 0))",
            "",
            "line 7, column 23",
            "has 0 keys",
        ),
        ("(270, (0, 0))", "(270, (NaN, 0))", "line 7, column 23", "NaN is not a number"),
        ("(270, (0, 0))", "(270, (1999999, 0))", "line 7, column 14", "goes too far"),
        ("\"!red\"", "\"!rde\"", "line 9, column 43", "unknown gate `rde`"),
        ("gate: \"hatch\"", "gate: \"hatsh\"", "line 4, column 90", "did you mean `hatch`?"),
        ("on: 60, off: 90", "on: 0, off: 0", "line 10, column 58", "a period of 0"),
        ("on: 60", "on: 4294967295", "line 10, column 58", "must add up to"),
        ("after: 30", "after: 99999", "line 11, column 44", "36000 ticks at most"),
        ("after: 30", "afetr: 30", "line 11,", "did you mean `after`?"),
        ("(0, -700)", "(0, 0)", "line 12, column 42", "give it a speed"),
        ("(0, -700)", "(0, -inf)", "line 12, column 42", "must be within"),
        ("grip: 0.2", "grip: 0", "line 13, column 42", "`grip` is 0"),
        ("belt: -60", "belt: NaN", "line 13, column 53", "`belt` is NaN"),
        ("\"rubble\"", "\"red\"", "line 3, column 5", "two gates are called \"red\""),
        ("\"rubble\"", "\"!rubble\"", "line 3, column 29", "cannot start with `!`"),
        ("version: 2", "version: 1", "line 2, column 5", "a shape's `motion` needs `version: 2`"),
    ] {
        let error = read(&CONTRACT.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.starts_with(place) && error.contains(cause), "{to}: {error}");
    }
}

const REACTING: &str = r#"(
    version: 3,
    gates: [(name: "hatch"), (name: "power")],
    switches: [(at: (40, 312), gate: "hatch", for_ticks: 240), (at: (90, 300), size: (4, 40), gate: "power")],
    shapes: [
        Rect(x: 0, y: 320, w: 160, h: 16),
        Rect(x: 160, y: 320, w: 48, h: 8, motion: (keys: [(0, (0, 0)), (120, (0, -200)), (240, (0, 0))], starts: Ridden)),
        Rect(x: 260, y: 320, w: 48, h: 8, motion: (keys: [(0, (0, 0)), (120, (200, 0)), (240, (0, 0))], starts: Gate("power"))),
    ],
)"#;

#[test]
fn switches_and_lifts_that_wait_come_through_a_level_and_an_export() {
    let level = read(REACTING).unwrap();
    assert_eq!(read(&level.write()).unwrap(), level);
    let graph = ProvenGraph::all(&level, &bake_all(&level)).remove(0).graph;
    let file = ExportFile::new(&level, [&*graph], true);
    assert_eq!((file.version, file.physics), (3, 3));
    for syntax in [Syntax::Json, Syntax::Ron] {
        let export = Export::parse(&file.write(syntax).unwrap()).unwrap();
        let loaded = &export.graphs()[0];
        assert_eq!(loaded.world().switches(), level.switches);
        assert_eq!(loaded.terrain.fingerprint, graph.terrain.fingerprint);
        assert!(graph.edges().len() > 4);
        assert!(
            loaded
                .edges()
                .iter()
                .map(|edge| &edge.conditions)
                .eq(graph.edges().iter().map(|edge| &edge.conditions))
        );
    }
}

#[test]
fn a_wrong_switch_or_start_is_refused_with_its_place() {
    for (from, to, line, cause) in [
        ("version: 3", "version: 2", 2, "a shape's `starts` needs `version: 3`"),
        ("gate: \"hatch\"", "gate: \"hutch\"", 4, "unknown gate `hutch`"),
        ("for_ticks: 240", "for_ticks: 0", 4, "`for_ticks` is 0"),
        ("(4, 40)", "(4, -40)", 4, "`size` is (4, -40)"),
        ("for_ticks", "for_tick", 4, "for_tick"),
        ("starts: Ridden", "starts: Riden", 7, "Riden"),
        ("starts: Ridden", "phase: 9, starts: Ridden", 7, "rests at its first key"),
        ("Gate(\"power\")", "Gate(\"powder\")", 8, "unknown gate `powder`"),
    ] {
        let error = read(&REACTING.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(&format!("line {line},")) && error.contains(cause), "{to}: {error}");
    }
    let lift = |x| {
        format!("Rect(x: {x}, y: 0, w: 9, h: 8, motion: (keys: [(0, (0, 0)), (9, (0, 9))], starts: Ridden)),")
    };
    let lifts = String::from_iter((0..254).map(|index| lift(index * 20)));
    let error = read(&REACTING.replace("shapes: [", &format!("shapes: [{lifts}"))).unwrap_err().to_string();
    assert!(error.contains("255 lifts with `starts: Ridden` and 2 gates"), "{error}");
}

#[test]
fn what_is_no_whole_number_is_refused_with_its_key_and_place() {
    for (from, to, expected) in [
        ("for_ticks: 240", "for_ticks: 2.5", "line 4, column 58: `for_ticks` needs a whole number, not 2.5"),
        ("for_ticks: 240", "for_ticks: Some(2.0)", "`for_ticks` needs a whole number, not 2.0"),
        ("for_ticks: 240", "for_ticks: \"4\"", "`for_ticks` needs a whole number, not \"4\""),
        ("for_ticks: 240", "for_ticks: -3", "`for_ticks` needs a larger whole number, not -3"),
        ("for_ticks: 240", "for_ticks: 9876543210", "needs a smaller whole number, not 9876543210"),
        ("for_ticks: 240", "for_ticks: 1e3", "`for_ticks` needs a whole number in plain digits, not 1e3"),
        ("(120, (0, -200))", "(120.5, (0, -200))", "`keys` needs a whole number, not 120.5"),
        ("starts: Ridden", "phase: -0.5", "`phase` needs a whole number, not -0.5"),
        ("version: 3", "version: 3, tick_rate: 59.94", "`tick_rate` needs a whole number, not 59.94"),
        ("x: 0, y", "x: 0.5 y", "expected comma"),
    ] {
        let error = read(&REACTING.replace(from, to)).unwrap_err().to_string();
        assert!(error.ends_with(expected), "{to}: {error}");
    }
}

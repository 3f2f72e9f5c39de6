//! The keys of levels that move.

use super::read;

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

//! Bad files are refused with their place and cause, odd ones read as clean ones, and a kill loses nothing.

use crate::common::{Folder, GAP};

#[test]
fn every_command_refuses_a_bad_level_and_leaves_the_files_alone() {
    let with = |keys: &str| format!("(version: 1,\n{keys},\nshapes: [])");
    let shape = |shape: &str| format!("(version: 1, shapes: [\n{shape}])");
    let teeth: String =
        (0..4000).map(|k| format!("({}, {}), ({}, {}), ", 1 + k, 4 * k, 9000 + k, 4 * k + 2)).collect();
    for (text, expected) in [
        (shape(&format!("Polygon(points: [{teeth}(0, 16000), (0, 0)])")), "too many sides above each other"),
        (shape("Rect(x: NaN, y: 0, w: 9, h: 9)"), "NaN is not a number"),
        (shape("Rect(x: 0, y: 0, w: inf, h: 9)"), "inf is not a number"),
        (shape("Rect(x: 1e300, y: 0, w: 9, h: 9)"), "within ±2000000"),
        (shape("Polygon(points: [(0, 0), (9, 9), (9, 0), (0, 9)])"), "crosses itself"),
        (shape("Rect(x: 0, y: 0, w: 9, h: 9, knid: Ladder)"), "did you mean `kind`"),
        (
            format!("(version: 1,\nshapes: [{}])", "Rect(x: 0, y: 0, w: 9, h: 9),".repeat(15_000)),
            "piled too densely",
        ),
        (with("nodes: [(at: (0, 0), ignore: true)]"), "did you mean `ignored`"),
        (with("nodes: [(at: (0, NaN), name: \"a\")]"), "NaN is not a number"),
        (with("nodes: [(at: (0, 0), name: \"a\\nb\")]"), "must be one line"),
        (with("tickrate: 60"), "did you mean `tick_rate`"),
        (with("profiles: [Own((run_speed: 0))]"), "`run_speed` is 0"),
        (with("playtest: (crowds: [(count: 99999)])"), "`count` is 99999"),
        (with("playtest: (crowds: [(count: 9999), (count: 9999)])"), "the limit is 10000"),
        (with("source: (path: \"a\", solid: [\"lyer:a\"])"), "did you mean `layer`"),
        ("(\nversion: 4, novelty: 1)".into(), "later hopgraph"),
        (shape("<<<<<<< HEAD\nRect(x: 0, y: 0, w: 9, h: 9),\n=======\n>>>>>>> other\n"), "conflict marker"),
        ("(version: 1,\nshapes: [Rect(x: 0,".into(), "cut off"),
        (with(&format!("start: {}", "(".repeat(100_000))), "expected a number"),
    ] {
        let folder = Folder::new();
        folder.write("a.ron", &text);
        folder.copy("levels/meadow.tmx", "map.tmx");
        let before = folder.contents();
        for command in [
            "a.ron",
            "check a.ron --repair",
            "bake a.ron",
            "record a.ron --at 0,0 --inputs 9J",
            "route a.ron --from 0,0 --to 0,0",
            "playtest a.ron",
            "export a.ron -o b.json",
            "render a.ron -o b.png",
            "import map.tmx -o a.ron",
        ]
        .into_iter()
        .skip(usize::from(!cfg!(feature = "editor")))
        {
            let ran = folder.run(command).expect(2);
            assert!(
                ran.err.contains("a.ron:2:") && ran.err.contains(expected) && ran.out.is_empty(),
                "{command}: {ran:?}"
            );
        }
        assert_eq!(folder.contents(), before);
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let folder = Folder::new();
    std::fs::File::create(folder.join("a.ron")).unwrap().set_len(300 << 20).unwrap();
    assert!(folder.run("check a.ron").expect(2).err.contains("a.ron: is larger than the limit"));
}

#[test]
fn files_as_people_save_them_read_as_clean_ones() {
    let clean = Folder::new();
    clean.write("a.ron", &GAP.replace(", ", ",\n"));
    clean.run("bake a.ron").expect(0);
    clean.run("export a.ron -o out.json").expect(0);
    let savers: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| {
            format!("\u{feff}{text}")
                .replace("RJ", "rj")
                .replace("LJ", "j l")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];
    for save in savers {
        let folder = Folder::new();
        for end in ["ron", "edges.ron"].iter() {
            folder.write_bytes(&format!("mes niveaux/été 1.{end}"), &save(&clean.read(&format!("a.{end}"))));
        }
        folder.run("export 'mes niveaux/été 1.ron' -o out.json").expect(0);
        assert_eq!(folder.read("out.json"), clean.read("out.json"));
    }
}

#[test]
fn a_conflict_marker_is_named_in_every_kind_of_file() {
    let folder = Folder::with_levels();
    folder.write("hero.ron", "(\nname: \"hero\",\nwidth: 9,\n)");
    folder.copy("tests/maps/features.tmj", "map.tmj");
    folder.run("export levels/mill.ron -o out.ron").expect(0);
    for (file, command) in [
        ("out.ron", "check levels/mill.ron --export out.ron"),
        ("hero.ron", "check levels/mill.ron --profile hero.ron"),
        ("recordings/mill.edges.ron", "check levels/mill.ron --repair"),
        ("levels/meadow.tmx", "import levels/meadow.tmx -o a.ron"),
        ("map.tmj", "import map.tmj -o a.ron"),
    ] {
        folder.write(file, &folder.read(file).replacen('\n', "\n<<<<<<< HEAD\n", 1));
        let message = folder.run(command).expect(2).err;
        assert!(message.contains(&format!("{file}:2:1: this is a conflict marker")), "{message}");
    }
}

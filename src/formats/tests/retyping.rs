//! Saving over a file that was typed.

use super::read;
use crate::behaviour::MarkerKind;
use crate::formats::tools::retype::comments;
use crate::formats::{Clash, Level, RecordingsFile, read_profile, write_profile_over};
use crate::nav::EdgeId;
use crate::sim::scenes::{named, profiles, random_level, solid};
use crate::sim::{Kind, Profile, Rng, ShapeId, Vec2};

/// `typed` after `change`, with its shapes numbered as an open level's are.
fn retyped(typed: &str, change: impl FnOnce(&mut Level)) -> (Level, String) {
    let mut old = read(typed).unwrap();
    for (id, shape) in (1..).zip(&mut old.shapes) {
        shape.id = ShapeId(id);
    }
    let mut new = old.clone();
    change(&mut new);
    let text = new.write_over(typed, &old);
    (new, text)
}

#[test]
fn only_what_changed_is_retyped_and_comments_stay_with_their_shapes() {
    let typed = r##"// My level.
Level(
  version: 1, /* a /* nested */ one */
  profiles: [Own((name: r#"a "// b"#, width: 12.0))], // who plays
  shapes: [ // the floors
    // The first.
    Rect(x: 0.0, y: 0, w: 9, h: 9, kind: Solid), // gone soon

    Rect(y: 1e2, x: 20, /* wide */ w: 50.0, h: 9), // the second
    Line(points: [(0, 0), (9, 0)], kind: OneWay) // the last
  ],
)
// The end."##;
    let (_, text) = retyped(typed, |level| {
        level.shapes.remove(0);
        level.shapes[0] = named("ferry", level.shapes[0].reshaped(solid(21, 100, 50, 9).geometry));
        level.shapes[1].kind = Kind::Solid;
        level.shapes.push(solid(1, 2, 3, 4));
        level.start = Some(Vec2::new(5.0, 6.0));
        level.profiles[0].profile.gravity = 900.0;
    });
    let expected = r##"// My level.
Level(
  version: 2, /* a /* nested */ one */
  start: (5, 6),
  profiles: [Own((name: r#"a "// b"#, gravity: 900, width: 12.0))], // who plays
  shapes: [ // the floors
    // The first.
    // gone soon

    Rect(y: 1e2, x: 21, /* wide */ w: 50.0, h: 9, name: "ferry"), // the second
    Line(points: [(0, 0), (9, 0)]), // the last
    Rect(x: 1, y: 2, w: 3, h: 4)
  ],
)
// The end."##;
    assert_eq!(text, expected);
}

/// `text` with numbered comments strewn between its tokens, and some of its line breaks gone.
fn scribbled(text: &str, rng: &mut Rng) -> String {
    let (mut out, mut in_string) = (String::new(), false);
    for (at, c) in text.char_indices() {
        in_string ^= c == '"';
        let is_break = !in_string && "()[],:\n".contains(c);
        for side in 0..2 {
            if is_break && rng.chance(0.04) {
                let forms = [
                    format!("/*{at}.{side}*/"),
                    format!(" // {at}.{side}, \")\n"),
                    format!("\n//{at}.{side}\n"),
                ];
                out += &forms[rng.below(3)];
            }
            if side == 0 && !(c == '\n' && rng.chance(0.3)) {
                out.push(c);
            }
        }
    }
    out
}

fn change_at_random(level: &mut Level, rng: &mut Rng) {
    let (index, at) = (rng.below(level.shapes.len()), Vec2::new(rng.between(0.0, 99.0), 7.0));
    match rng.below(9) {
        0 => _ = level.shapes.remove(index),
        1 => level.shapes.extend(random_level(rng).split_off(4)),
        2 => level.shapes[index].geometry = level.shapes[index].geometry.mapped(|point| point + at),
        3 => level.shapes[index].geometry = random_level(rng).remove(6).geometry,
        4 => level.shapes[index..].reverse(),
        5 => level.start = level.start.xor(Some(at)),
        6 => _ = level.playtest.add(*rng.pick(&MarkerKind::ALL).unwrap(), at),
        7 => level.playtest = Default::default(),
        _ => {
            level.profiles =
                profiles()[rng.below(4)..][..1 + rng.below(3)].iter().cloned().map(Into::into).collect()
        }
    }
}

#[test]
fn any_change_to_any_scribbled_level_reads_back_with_every_comment() {
    let mut total = 0;
    for seed in 0..400 {
        let mut rng = Rng::new(seed);
        let mut level = Level { shapes: random_level(&mut rng), ..Level::default() };
        for _ in 0..4 {
            change_at_random(&mut level, &mut rng);
        }
        let typed = format!("Level{}", scribbled(&level.write(), &mut rng));
        let (new, text) = retyped(&typed, |level| (0..3).for_each(|_| change_at_random(level, &mut rng)));
        assert_eq!(read(&text).unwrap(), new, "seed {seed}");
        assert!(text.starts_with("Level"), "seed {seed}: it was written afresh\n{typed}");
        let [mut before, mut after] = [comments(&typed), comments(&text)];
        before.sort();
        after.sort();
        assert_eq!(before, after, "seed {seed}");
        total += before.len();
    }
    assert!(total > 10_000, "{total}");
}

#[test]
fn a_profile_keeps_its_comments_and_its_lack_of_a_name() {
    let typed = "// The ogre.\n(\n  version: 1,\n  width: 30, // wide\n  jump_speed: 200, // weak\n)\n";
    let profile = Profile { width: 31.0, jump_speed: 400.0, ..read_profile(typed).unwrap() };
    assert_eq!(
        write_profile_over(&profile, typed),
        "// The ogre.\n(\n  version: 1,\n  width: 31, // wide\n  // weak\n)\n"
    );
}

#[test]
fn edges_of_a_git_merge_load_and_keep_their_comments_under_new_ids() {
    let line = |id: u32, x: u32| {
        format!(
            "(id: {id}, profile: \"a\", start: ({x}, 0), speed: 0, inputs: \"3 J\", end: (0, 0), span: ((0, 0), (0, 0)))"
        )
    };
    let file = |next: &str, lines: &[String]| {
        format!("(\n    version: 1,\n    physics: 1,\n{next}    edges: [\n{}\n    ],\n)\n", lines.join("\n"))
    };
    let typed = file(
        "    next_id: 3,\n    next_id: 7,\n",
        &[line(2, 20) + ", // mine", line(2, 21) + ", // theirs", line(1, 10) + ", // old"],
    );
    let (RecordingsFile { recordings, .. }, clashes) = RecordingsFile::read(&typed).unwrap();
    let [Clash { written: EdgeId(2), given }] = clashes[..] else { panic!("{clashes:?}") };
    assert_eq!(recordings.get(given).unwrap().start.x, 21.0);
    let lines = [line(1, 10) + ", // old", line(2, 20) + ", // mine", line(given.0, 21) + ", // theirs"];
    assert_eq!(RecordingsFile::new(&recordings, Vec::new()).write_over(&typed), file("", &lines));
}

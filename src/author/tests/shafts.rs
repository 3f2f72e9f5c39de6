//! Telling a designer that a shaft is too narrow.

use super::{level_of, proven_graph};
use crate::author::Reach;
use crate::formats::{Level, Recordings};
use crate::sim::scenes::{line, rect, solid};
use crate::sim::{Kind, Profile, Shape};

/// Of the upper floor, in px. One of 0 is a line.
const THICKNESSES: [i32; 5] = [0, 2, 16, 40, 120];

/// A closed room for a body 24 px wide, with an upper floor at y = 100 that has a gap from x = 200. There are
/// `headroom` px under that floor, and the height of the lower one is returned too.
fn room(gap: i32, thickness: i32, headroom: i32, has_ladder: bool) -> (Level, f64) {
    let bottom = 100 + thickness + headroom;
    let floor = |left: i32, right: i32| -> Shape {
        match thickness {
            0 => line(&[(left, 100), (right, 100)], Kind::Solid),
            _ => solid(left, 100, right - left, thickness),
        }
    };
    let mut shapes = vec![solid(0, bottom, 400, 16), floor(0, 200), floor(200 + gap, 400)];
    shapes.extend([-16, 400].map(|x| solid(x, -200, 16, bottom + 216)));
    shapes.extend(has_ladder.then(|| rect(200, 100, 16, bottom - 100, Kind::Ladder)));
    (level_of(Profile { width: 24.0, ..Profile::default() }, shapes), f64::from(bottom))
}

fn listed(level: &Level) -> Vec<String> {
    let reach = Reach::new(level, &proven_graph(level, &Recordings::default()));
    reach.capped_ladders.iter().map(ToString::to_string).collect()
}

#[track_caller]
fn assert_too_narrow(words: &str, case: &str) {
    let sizes = "is too narrow: it is 16 px wide, and the body is 24 px wide";
    assert!(words.contains("opening at (208, ") && words.ends_with(sizes), "{case}: {words}");
}

#[test]
fn a_ladder_in_a_narrow_shaft_is_told_from_one_with_a_lid() {
    for thickness in THICKNESSES {
        let narrow = listed(&room(16, thickness, 100, true).0);
        assert_eq!(narrow.len(), 1, "{thickness}: {narrow:?}");
        assert_too_narrow(&narrow[0], &format!("{thickness} thick"));
        assert_eq!(listed(&room(48, thickness, 100, true).0), [""; 0], "{thickness}");
    }
    let (mut lidded, _) = room(16, 16, 100, true);
    lidded.shapes.push(solid(200, 100, 16, 4));
    assert_eq!(listed(&lidded), ["the ladder at (208, 100) is capped by the solid floor of node 1"]);
}

#[test]
fn why_not_blames_a_narrow_shaft_both_ways_with_or_without_a_ladder() {
    for (thickness, has_ladder) in THICKNESSES.into_iter().flat_map(|px| [(px, true), (px, false)]) {
        let (level, bottom) = room(16, thickness, if has_ladder { 100 } else { 40 }, has_ladder);
        let proven_graph = proven_graph(&level, &Recordings::default());
        let [upper, lower] = [100.0, bottom].map(|y| proven_graph.graph.nearest((50.0, y)).unwrap().node);
        for (from, to) in [(upper, lower), (lower, upper)] {
            let words = crate::author::why_not(&proven_graph, from, to).unwrap().to_string();
            assert_too_narrow(&words, &format!("{thickness} thick, ladder {has_ladder}, from {from}"));
        }
    }
}

#[test]
fn why_not_blames_no_shaft_for_a_whole_floor_or_for_one_that_is_out_of_reach() {
    let answer = |(level, bottom): (Level, f64), is_upward: bool| {
        let proven_graph = proven_graph(&level, &Recordings::default());
        let [upper, lower] = [100.0, bottom].map(|y| proven_graph.graph.nearest((50.0, y)).unwrap().node);
        let (from, to) = if is_upward { (lower, upper) } else { (upper, lower) };
        crate::author::why_not(&proven_graph, from, to).unwrap().to_string()
    };
    let whole = answer(room(0, 16, 100, false), false);
    assert!(whole.starts_with("a floor at"), "{whole}");
    let high = answer(room(16, 16, 200, false), true);
    assert!(high.ends_with("px too high"), "{high}");
}

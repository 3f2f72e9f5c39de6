//! Levels whose answers are known by their making, by closed forms, or from a brute-force search.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use rayon::prelude::*;

use super::*;
use crate::author::{Lack, ProvenGraph, bake_all};
use crate::formats::{Level, Meant, Recordings};
use crate::sim::{GateId, Input, Profile, Vec2};

/// The rise of a jump, added up tick by tick, in px.
const RISE: f64 = 66.0 + 2.0 / 3.0;
const EXIT: &str = r#"(name: "exit", at: (580, 312), exit: true)"#;
const FLOOR: &str = "Rect(x: 0, y: 320, w: 600, h: 16)";

/// A room 600 px wide with no floor, for `runner` unless `keys` say otherwise.
fn room(keys: &str, items: &str, shapes: &str) -> Arc<Level> {
    let walls = "Rect(x: -16, y: -16, w: 632, h: 16), Rect(x: -16, y: 0, w: 16, h: 700), Rect(x: 600, y: 0, w: 16, h: 700)";
    let text =
        format!("(version: 3, start: (32, 320), {keys} items: [{items}], shapes: [{shapes}, {walls}])");
    Level::read_alone(&text).unwrap().into()
}

fn game(level: &Arc<Level>) -> Game {
    Game::new(level.clone(), &level.profiles[0].profile).unwrap()
}

fn solved(level: &Arc<Level>) -> Solution {
    solve(&game(level), &AtomicBool::new(false)).unwrap()
}

fn order<'a>(level: &'a Level, run: &Run) -> Vec<&'a str> {
    run.taken.order.iter().map(|&item| level.items[item].name.as_str()).collect()
}

/// What keeps the player from the first item that is out of reach.
fn barrier(level: &Arc<Level>) -> Barrier {
    solved(level).out_of_reach[0].miss.as_ref().unwrap().barrier
}

fn locks(solution: &Solution) -> Vec<&SoftLock> {
    solution.soft_locks.iter().filter(|lock| !lock.can_die).collect()
}

#[test]
fn keys_and_abilities_are_fetched_in_the_one_order_that_works() {
    let items = r#"(name: "exit", at: (580, 312), exit: true), (name: "key", at: (20, 212), opens: "red"),
        (name: "boots", at: (400, 312), grants: {"air_jumps": 1}), (name: "spare", at: (200, 270), opens: "blue")"#;
    let shapes = format!(
        r#"{FLOOR}, Rect(x: 0, y: 220, w: 60, h: 8), Rect(x: 500, y: 0, w: 16, h: 320, gate: "red")"#
    );
    let level = room(r#"gates: [(name: "red"), (name: "blue")],"#, items, &shapes);
    let solution = solved(&level);
    let way = solution.way.as_ref().unwrap();
    assert_eq!(order(&level, &way.run), ["boots", "key", "exit"]);
    assert_eq!(Run::new(&game(&level), way.run.inputs.to_vec()).as_ref(), Some(&way.run));
    assert_eq!(
        Vec::from_iter(solution.skips.iter().map(|skip| (
            skip.item,
            skip.run.has_finished,
            skip.run.taken.has(3)
        ))),
        [(3, true, false)]
    );
    assert!(solution.out_of_reach.is_empty() && solution.soft_locks.is_empty());
}

#[test]
fn a_ledge_is_too_high_by_what_it_lacks_wherever_it_is() {
    for (x, thickness, height) in [
        (60, 0, 66),
        (60, 0, 70),
        (450, 0, 70),
        (450, 0, 130),
        (300, 8, 70),
        (300, 8, 100),
        (300, 16, 120),
        (300, 8, 130),
        (300, 20, 200),
    ] {
        let (y, h) = (320 - height, if thickness == 0 { height } else { thickness });
        let exit = format!(r#"(name: "exit", at: ({}, {}), exit: true)"#, x + 70, y - 40);
        let level = room("", &exit, &format!("{FLOOR}, Rect(x: {x}, y: {y}, w: 140, h: {h})"));
        let (solution, lack) = (solved(&level), f64::from(height) - RISE);
        match solution.nearest_miss(&level).map(|miss| miss.barrier) {
            None => assert!(lack < 0.0 && solution.way.is_some(), "{x} {height}"),
            Some(Barrier::Lack(Lack::Height(by))) => assert!((by - lack).abs() < 0.1, "{x} {height}: {by}"),
            other => panic!("{x} {thickness} {height}: {other:?}"),
        }
    }
}

#[test]
fn a_gap_or_a_coin_in_the_air_comes_within_reach_by_just_what_is_missing() {
    let gap = |width: f64| {
        room(
            "",
            EXIT,
            &format!("Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: {}, y: 320, w: 400, h: 16)", 150.0 + width),
        )
    };
    for width in [128.0, 180.0] {
        let Barrier::Lack(Lack::Distance(by)) = barrier(&gap(width)) else { panic!("{width}") };
        assert!(
            solved(&gap(width - by.ceil())).way.is_some()
                && solved(&gap(width - by.ceil() + 2.0)).way.is_none(),
            "{width}"
        );
    }
    let coin = |y: f64| room("", &format!(r#"{EXIT}, (name: "coin", at: (300, {y}))"#), FLOOR);
    let touched = 320.0 - RISE - Profile::default().height - 4.0;
    assert!(solved(&coin(touched + 0.5)).out_of_reach.is_empty());
    assert!(
        matches!(barrier(&coin(touched - 9.0)), Barrier::Lack(Lack::Height(by)) if (by - 9.0).abs() < 0.1)
    );
    // The top of the wall would lead to it too, and is further off.
    let tower = format!("{FLOOR}, Rect(x: 200, y: 40, w: 16, h: 20)");
    let high = room("", &format!(r#"{EXIT}, (name: "coin", at: (300, {}))"#, touched - 126.0), &tower);
    assert!(matches!(barrier(&high), Barrier::Lack(Lack::Height(by)) if (by - 126.0).abs() < 0.1));
}

#[test]
fn a_door_is_blamed_if_it_stays_shut_or_shuts_too_soon() {
    let shapes = format!(r#"{FLOOR}, Rect(x: 500, y: 0, w: 16, h: 320, gate: "red")"#);
    let timed = |ticks| {
        room(
            &format!(
                r#"gates: [(name: "red")], switches: [(at: (200, 316), gate: "red", for_ticks: {ticks})],"#
            ),
            EXIT,
            &shapes,
        )
    };
    // The 300 px take 120 ticks at a run.
    assert!(solved(&timed(130)).way.is_some());
    assert_eq!(barrier(&timed(90)), Barrier::Gate { gate: GateId(0), is_open: false, is_timed: true });
    let behind = room(
        r#"gates: [(name: "red")],"#,
        &format!(r#"{EXIT}, (name: "key", at: (550, 312), opens: "red")"#),
        &shapes,
    );
    assert_eq!(barrier(&behind), Barrier::Gate { gate: GateId(0), is_open: false, is_timed: false });
}

#[test]
fn a_pit_is_a_soft_lock_unless_it_kills_or_the_boots_lead_out() {
    let pit = "Rect(x: 0, y: 320, w: 200, h: 200), Rect(x: 260, y: 320, w: 340, h: 200), Rect(x: 200, y: 420, w: 60, h: 16)";
    let level =
        room("", &format!(r#"{EXIT}, (name: "boots", at: (400, 270), grants: {{"air_jumps": 1}})"#), pit);
    let solution = solved(&level);
    let [lock] = locks(&solution)[..] else { panic!("{:?}", solution.soft_locks) };
    assert_eq!((&lock.holding[..], lock.run.end().y.round()), (&[][..], 420.0));
    let spiked = solved(&room("", EXIT, &format!("{pit}, Rect(x: 250, y: 412, w: 10, h: 8, kind: Hazard)")));
    assert!(locks(&spiked).is_empty() && spiked.soft_locks.len() == 1);
}

#[test]
fn a_lever_or_a_block_that_is_gone_for_good_locks_the_player_out() {
    let wall = format!(r#"{FLOOR}, Rect(x: 500, y: 0, w: 16, h: 320, gate: "!trap")"#);
    for profile in ["runner", "bat"] {
        let keys = format!(
            r#"profiles: [BuiltIn("{profile}")], gates: [(name: "trap")], switches: [(at: (200, 250), gate: "trap")],"#
        );
        let solution = solved(&room(&keys, EXIT, &wall));
        assert!(solution.way.is_some() && !locks(&solution).is_empty(), "{profile}");
        assert!(
            locks(&solution).iter().all(|lock| lock.opened == [GateId(0)] && lock.run.end().x < 500.0),
            "{profile}"
        );
    }
    let step = |back| {
        let shapes = format!(
            "{FLOOR}, Rect(x: 440, y: 270, w: 30, h: 8, crumble: (after: 30, back: {back})), Rect(x: 500, y: 220, w: 100, h: 100)"
        );
        solved(&room("", r#"(name: "exit", at: (580, 212), exit: true)"#, &shapes))
    };
    assert_eq!(Vec::from_iter(locks(&step(0)).iter().map(|lock| &lock.crumbled[..])), [[1]]);
    assert!(step(60).way.is_some() && step(60).soft_locks.is_empty());
}

#[test]
fn among_many_keys_abilities_are_still_tried_in_each_order() {
    let gates = String::from_iter((0..5).map(|key| format!(r#"(name: "{key}"), "#)));
    let keys = String::from_iter(
        (0..5).map(|key| format!(r#"(name: "key {key}", at: ({}, 312), opens: "{key}"), "#, 160 + 20 * key)),
    );
    let items = format!(
        r#"{keys} (name: "boots", at: (100, 312), grants: {{"jump_speed": 520}}), (name: "exit", at: (580, 212), exit: true),
        (name: "lead", at: (400, 312), opens: "last", grants: {{"jump_speed": 380}})"#
    );
    let shapes = format!(
        r#"{FLOOR}, Rect(x: 480, y: 0, w: 8, h: 320, gate: "last"), Rect(x: 530, y: 220, w: 70, h: 100)"#
    );
    let level = room(&format!(r#"gates: [{gates} (name: "last")],"#), &items, &shapes);
    let mut taken = order(&level, &solved(&level).way.unwrap().run);
    taken.retain(|name| !name.starts_with("key"));
    assert_eq!(taken, ["lead", "boots", "exit"]);
}

#[test]
fn a_start_is_not_moved_past_a_wall_or_up_a_storey() {
    let level = room("", EXIT, "Rect(x: 60, y: 0, w: 16, h: 700), Rect(x: 76, y: 320, w: 524, h: 16)");
    assert!(solved(&level).way.is_none());
    for (kind, y, lands_on) in [
        ("Solid", 250, 420.0),
        ("Solid", 222, 420.0),
        ("OneWay", 250, 420.0),
        ("OneWay", 220, 420.0),
        ("Solid", 205, 200.0),
        ("OneWay", 205, 200.0),
        ("Solid", 200, 200.0),
        ("Solid", 150, 200.0),
    ] {
        let storeys =
            format!("Rect(x: 0, y: 200, w: 600, h: 16, kind: {kind}), Rect(x: 0, y: 420, w: 600, h: 16)");
        let level =
            Level { start: Some(Vec2::new(100.0, y.into())), ..Level::clone(&room("", EXIT, &storeys)) };
        let run = Run::new(&game(&level.into()), vec![Input::NONE; 90]).unwrap();
        assert_eq!(run.end().rounded(1.0), Vec2::new(100.0, lands_on), "{kind} {y}");
    }
}

#[test]
fn a_start_in_a_wall_or_a_corner_comes_out_on_the_near_side() {
    let cliff = room("", EXIT, &format!("{FLOOR}, Rect(x: 110, y: 120, w: 100, h: 200)"));
    for start in [
        (98.0, 135.0),
        (104.0, 135.0),
        (108.0, 200.0),
        (112.0, 200.0),
        (105.0, 321.0),
        (112.0, 320.0),
        (5.0, 321.0),
        (0.0, 320.0),
    ] {
        let level = Level { start: Some(start.into()), ..Level::clone(&cliff) };
        let end = Run::new(&game(&level.into()), vec![Input::NONE; 90]).unwrap().end();
        assert!((0.0..110.0).contains(&end.x) && end.y.round() == 320.0, "{start:?}: {end:?}");
    }
}

#[test]
fn a_start_stays_on_a_thin_floor_and_in_a_tight_corridor_or_has_no_room() {
    let end = |shapes: &str, y: f64| {
        let cellar = room("", EXIT, &format!("{shapes}, Rect(x: 0, y: 400, w: 600, h: 16)"));
        let level = Level { start: Some(Vec2::new(100.0, y)), ..Level::clone(&cellar) };
        Run::new(&game(&level.into()), vec![Input::NONE; 90]).map(|run| run.end().y.round())
    };
    let corridor = |height: u32| format!("{FLOOR}, Rect(x: 0, y: {}, w: 600, h: 8)", 312 - height);
    assert_eq!(end("Line(points: [(0, 320), (600, 320)])", 322.0), Some(320.0));
    assert_eq!([end(&corridor(25), 323.0), end(&corridor(16), 320.0)], [Some(320.0), None]);
    assert_eq!(end(&corridor(16), 322.0), None);
}

#[test]
fn a_basement_with_two_ways_in_is_a_lock_apart_from_the_shelf_above_it() {
    let shapes = "Rect(x: 20, y: 320, w: 280, h: 8), Rect(x: 360, y: 320, w: 240, h: 8), Rect(x: 0, y: 420, w: 60, h: 8),
        Rect(x: 0, y: 560, w: 600, h: 16)";
    let solution = solved(&room("", EXIT, shapes));
    let mut depths = Vec::from_iter(locks(&solution).iter().map(|lock| lock.run.end().y.round() as i32));
    depths.sort_unstable();
    assert_eq!(depths, [420, 560]);
}

#[test]
fn a_trap_among_spare_keys_is_one_lock_and_a_lock_on_a_lift_can_be_marked() {
    let gates = String::from_iter((0..8).map(|key| format!(r#"(name: "{key}"), "#)));
    let keys = String::from_iter(
        (0..8).map(|key| format!(r#"(name: "key {key}", at: ({}, 260), opens: "{key}"), "#, 100 + 16 * key)),
    );
    let door = format!(r#"{FLOOR}, Rect(x: 500, y: 0, w: 16, h: 320, gate: "!4")"#);
    assert_eq!(locks(&solved(&room(&format!("gates: [{gates}],"), &(keys + EXIT), &door))).len(), 1);

    let lift = "Rect(x: 0, y: 320, w: 100, h: 380), Rect(x: 100, y: 500, w: 500, h: 8, motion: (keys: [(0, (0, 0)), (30, (0, 60)), (570, (0, 60)), (600, (0, 0))]))";
    let solution = solved(&room("", r#"(name: "exit", at: (10, 312), exit: true)"#, lift));
    let [lock] = locks(&solution)[..] else { panic!("{:?}", solution.soft_locks) };
    assert!(lock.is_marked_by(&lock.mark()));
}

#[test]
fn the_mark_of_a_lift_does_not_excuse_the_pit_in_which_it_is_drawn() {
    let shapes = "Rect(x: 0, y: 200, w: 200, h: 500), Rect(x: 200, y: 480, w: 400, h: 16),
        Rect(x: 260, y: 480, w: 48, h: 8, motion: (keys: [(0, (0, -140)), (120, (40, -140)), (240, (0, -140))]))";
    let level = Level {
        start: Some(Vec2::new(100.0, 200.0)),
        ..Level::clone(&room("", r#"(name: "exit", at: (10, 192), exit: true)"#, shapes))
    };
    let solution = solved(&level.into());
    let [one, other] = locks(&solution)[..] else { panic!("{:?}", solution.soft_locks) };
    assert!(!one.is_marked_by(&other.mark()) && !other.is_marked_by(&one.mark()));
}

#[test]
fn a_corridor_of_keys_and_doors_is_a_walk() {
    for count in [2, 6, 9] {
        let each = |text: fn(i32) -> String| String::from_iter((0..count).map(text));
        let gates = each(|key| format!(r#"(name: "{key}"), "#));
        let keys =
            each(|key| format!(r#"(name: "key {key}", at: ({}, 310), opens: "{key}"), "#, 200 + 40 * key));
        let doors =
            each(|key| format!(r#"Rect(x: {}, y: 0, w: 8, h: 320, gate: "{key}"), "#, 220 + 40 * key));
        let level = room(&format!("gates: [{gates}],"), &(keys + EXIT), &(doors + FLOOR));
        let way = solved(&level).way.unwrap();
        assert!(
            way.odds() == 1.0 && way.run.inputs.iter().all(|it| !it.has(Input::JUMP)),
            "{count}: {}",
            way.run.inputs
        );
    }
}

#[test]
fn many_keys_in_a_row_are_walked_through_in_any_order_of_their_doors() {
    for doors in [[9, 8, 7, 6, 5, 4, 3, 2, 1, 0], [3, 9, 0, 5, 7, 1, 8, 2, 6, 4]] {
        let each = |text: &dyn Fn(usize) -> String| String::from_iter((0..10).map(text));
        let gates = each(&|key| format!(r#"(name: "{key}"), "#));
        let keys =
            each(&|key| format!(r#"(name: "key {key}", at: ({}, 310), opens: "{key}"), "#, 70 + 25 * key));
        let doors = each(&|key| {
            format!(r#"Rect(x: {}, y: 0, w: 8, h: 320, gate: "{key}"), "#, 350 + 20 * doors[key])
        });
        let way = solved(&room(&format!("gates: [{gates}],"), &(keys + EXIT), &(doors + FLOOR))).way.unwrap();
        assert!(
            way.odds() == 1.0 && way.run.inputs.iter().all(|it| !it.has(Input::JUMP)),
            "{}",
            way.run.inputs
        );
    }
}

#[test]
fn a_timed_door_shuts_any_body_in_unless_a_switch_is_behind_it_too() {
    let door = format!(r#"{FLOOR}, Rect(x: 200, y: 0, w: 16, h: 320, gate: "door")"#);
    let switch = |x| format!(r#"(at: ({x}, 300), gate: "door", for_ticks: 120)"#);
    for profile in ["runner", "bat"] {
        for (switches, count) in [(switch(150), 1), (format!("{}, {}", switch(150), switch(260)), 0)] {
            let keys = format!(
                r#"profiles: [BuiltIn("{profile}")], gates: [(name: "door")], switches: [{switches}],"#
            );
            let solution = solved(&room(&keys, r#"(name: "exit", at: (10, 312), exit: true)"#, &door));
            let are_behind = Vec::from_iter(locks(&solution).iter().map(|lock| lock.run.end().x > 216.0));
            assert_eq!(are_behind, vec![true; count], "{profile} {switches}");
        }
    }
}

#[test]
fn a_pit_is_one_soft_lock_whichever_keys_are_taken_on_the_way() {
    let gates = String::from_iter((0..4).map(|key| format!(r#"(name: "{key}"), "#)));
    let keys = String::from_iter((0..4).map(|key| {
        format!(r#"(name: "key {key}", at: (100, {}), size: (8, 80), opens: "{key}"), "#, 280 - 20 * key)
    }));
    let pit = "Rect(x: 0, y: 320, w: 200, h: 200), Rect(x: 260, y: 320, w: 340, h: 200), Rect(x: 200, y: 420, w: 60, h: 16)";
    let row = String::from_iter((0..4).map(|key| {
        format!(r#"(name: "key {key}", at: ({}, 310), size: (20, 20), opens: "{key}"), "#, 60 + 30 * key)
    }));
    for items in [keys, row] {
        assert_eq!(locks(&solved(&room(&format!("gates: [{gates}],"), &(items + EXIT), pit))).len(), 1);
    }
}

#[test]
fn a_miss_is_measured_from_the_floor_beneath_and_not_through_a_ledge() {
    let lack = |coin: &str, shapes: &str| match barrier(&room(
        "",
        &format!(r#"{EXIT}, (name: "coin", at: {coin})"#),
        shapes,
    )) {
        Barrier::Lack(Lack::Height(by)) => by,
        other => panic!("{other:?}"),
    };
    let over_ledge = lack("(300, 190)", &format!("{FLOOR}, Rect(x: 270, y: 200, w: 60, h: 8)"));
    assert!((over_ledge - (120.0 - RISE)).abs() < 0.1, "{over_ledge}");
    let beyond_gap =
        lack("(500, 100)", "Rect(x: 0, y: 320, w: 300, h: 16), Rect(x: 320, y: 320, w: 280, h: 16)");
    assert!((beyond_gap - (216.0 - Profile::default().height - RISE)).abs() < 0.1, "{beyond_gap}");
}

#[test]
fn the_mark_of_a_pit_does_not_excuse_a_trap_beside_it() {
    let shapes = r#"Rect(x: 0, y: 320, w: 200, h: 200), Rect(x: 260, y: 320, w: 340, h: 200), Rect(x: 200, y: 420, w: 60, h: 16),
        Rect(x: 500, y: 0, w: 16, h: 320, gate: "!trap")"#;
    let items = format!(r#"{EXIT}, (name: "trap", at: (100, 260), opens: "trap")"#);
    let solution = solved(&room(r#"gates: [(name: "trap")],"#, &items, shapes));
    let mut found = locks(&solution);
    found.sort_by_key(|lock| lock.holding.len());
    let [pit, trap] = found[..] else { panic!("{:?}", solution.soft_locks) };
    let excused = |at| [pit, trap].map(|lock| lock.is_marked_by(&Meant::SoftLock(at)));
    assert_eq!(
        [excused(Vec2::new(230.0, 420.0)), excused(Vec2::new(50.0, 320.0))],
        [[true, false], [false, true]]
    );

    let terrace = "Rect(x: 0, y: 320, w: 200, h: 300), Rect(x: 200, y: 420, w: 60, h: 200), Rect(x: 260, y: 560, w: 40, h: 60),
        Rect(x: 300, y: 0, w: 300, h: 620)";
    let solution = solved(&room("", r#"(name: "exit", at: (10, 312), exit: true)"#, terrace));
    assert!(locks(&solution).iter().any(
        |lock| lock.run.end().y < 421.0 && !lock.is_marked_by(&Meant::SoftLock(Vec2::new(280.0, 560.0)))
    ));
}

#[test]
fn a_lift_is_ridden_and_no_margin_holds_the_player_back() {
    let lift =
        "Rect(x: 400, y: 312, w: 60, h: 8, motion: (keys: [(0, (0, 0)), (100, (0, -180)), (200, (0, 0))]))";
    let exit = r#"(name: "exit", at: (580, 122), exit: true)"#;
    assert!(
        solved(&room("", exit, &format!("{FLOOR}, {lift}, Rect(x: 500, y: 130, w: 100, h: 8)")))
            .way
            .is_some()
    );
    let timid = r#"profiles: [Own((margin: 0.3, max_drop: 10))],"#;
    assert!(
        solved(&room(timid, EXIT, "Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: 272, y: 320, w: 328, h: 16)"))
            .way
            .is_some()
    );
}

#[test]
fn a_wider_gap_has_worse_odds_on_the_way_and_as_an_edge() {
    let odds = [40, 112, 122].map(|width| {
        let level = room("", EXIT, &format!("Rect(x: 0, y: 320, w: 150, h: 16), Rect(x: {}, y: 320, w: 300, h: 16), Rect(x: 450, y: 320, w: 150, h: 16)", 150 + width));
        let graph = ProvenGraph::all(&level, &bake_all(&level)).remove(0).graph;
        let of_edges = edge_odds(&level, &graph).into_values().fold(0.0, f64::max);
        (solved(&level).way.unwrap().odds(), of_edges)
    });
    assert!(
        odds[0].0 == 1.0 && odds[0].0 > odds[1].0 && odds[1].0 > odds[2].0 && odds[2].0 > 0.0,
        "{odds:?}"
    );
    assert!(odds[0].1 > odds[2].1, "{odds:?}");
}

#[test]
fn a_ledge_is_safe_from_what_cannot_jump_and_hidden_away_from_its_brink() {
    let level = room(
        "",
        r#"(name: "exit", at: (10, 312), exit: true)"#,
        &format!("{FLOOR}, Rect(x: 400, y: 260, w: 200, h: 60)"),
    );
    let (player, ground) = (Profile::default(), solved(&level).ground);
    let spots = |enemy: Profile| {
        safe_spots(
            (&level, &Recordings::default()),
            (&player, &ground),
            (&enemy, Some(Vec2::new(100.0, 320.0))),
        )
    };
    assert_eq!(spots(Profile::default()), []);
    assert_eq!(spots(crate::formats::built_in_profile("bat").unwrap()), []);
    let [seen, hidden] = &spots(Profile { jump_speed: 0.0, ..Profile::default() })[..] else { panic!() };
    assert!(
        !seen.is_hidden && hidden.is_hidden && [seen, hidden].iter().all(|it| it.line[0].y.round() == 260.0)
    );
    // The line from the far end of the floor over the brink meets the player's middle here.
    let middle = player.height / 2.0;
    let last_seen = 400.0 + middle * (400.0 - player.width / 2.0) / (60.0 - middle);
    assert!((hidden.line[0].x - last_seen).abs() < 6.0, "{:?} {last_seen}", hidden.line[0]);
}

#[test]
#[ignore = "a long sweep"]
fn it_agrees_with_a_brute_force_search() {
    let differences: Vec<String> =
        (1..13).into_par_iter().flat_map_iter(|seed| brute_force::disagreements(seed).1).collect();
    assert_eq!(differences, [""; 0]);
}

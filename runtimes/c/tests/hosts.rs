//! The library as C and LÖVE call it, against the same trip made in Rust.

mod expected;

use std::path::PathBuf;
use std::process::Command;

use hopgraph::{Body, Export, Follower, Geometry, Graph, Kind, Pilot, Planner, Profile, Seen, Shape};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const EXPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/mill.graph.json");
const FERRY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/ferry.graph.json");

fn library() -> PathBuf {
    let name = format!("{}hopgraph_c{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
    std::env::current_exe().unwrap().with_file_name(name)
}

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn rust_trace() -> String {
    let (graph, mut planner) = (Export::load(EXPORT).unwrap().graph("runner").unwrap(), Planner::new());
    let mut follower = Follower::new(&graph, (72.0, 432.0));
    follower.set_target((740.0, 160.0));
    let line = |tick| {
        if tick == 200 {
            let mut body = Body::new((520.0, 400.0));
            body.knock((120.0, -300.0));
            follower.set_body(body);
        }
        let (input, feet) = (follower.step(&graph, &mut planner).input, follower.body().position());
        format!("{:016x} {:016x} {}\n", feet.x.to_bits(), feet.y.to_bits(), input.bits())
    };
    (0..1200).map(line).collect()
}

/// What the C program in `source` prints, if it is clean under valgrind.
fn run_c(source: &str, export: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("program");
    let flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", source];
    output(Command::new("cc").current_dir(HERE).args(flags).arg(library()).arg("-o").arg(&program));
    let flags = ["--quiet", "--leak-check=full", "--error-exitcode=9"];
    output(Command::new("valgrind").args(flags).arg(program).arg(export))
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_gives_the_same_trace_and_is_clean_under_valgrind() {
    assert_eq!(run_c("tests/trace.c", EXPORT), rust_trace());
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_bakes_the_same_graph_at_once_and_in_slices() {
    let shapes = [
        Shape::new(Geometry::Rect { x: 0.0, y: 320.0, w: 160.0, h: 32.0 }, Kind::Solid),
        Shape::new(Geometry::Line(vec![(220.0, 272.0).into(), (380.0, 272.0).into()]), Kind::OneWay),
    ];
    let graph = Graph::bake(&shapes, &Profile::default(), 60).unwrap();
    let cost = Planner::new().route(&graph, (20.0, 320.0), (300.0, 272.0)).unwrap().cost;
    assert_eq!(run_c("tests/bake.c", EXPORT), format!("{cost:.6}\n").repeat(2));
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_crosses_a_level_that_moves_as_rust_does() {
    let (graph, mut planner) = (Export::load(FERRY).unwrap().graph("runner").unwrap(), Planner::new());
    let mut expected = String::new();
    for is_piloted in [false, true] {
        let (mut follower, mut pilot) = (Follower::new(&graph, (40.0, 320.0)), Pilot::new());
        let (mut body, mut level) = (*follower.body(), graph.world().start());
        follower.set_target((920.0, 320.0));
        pilot.set_target((920.0, 320.0));
        for clock in 100..1200 {
            level.set_clock(clock);
            let forced = if is_piloted {
                let seen = Seen::new(body.position(), body.velocity(), body.stance());
                let input = pilot.step_in(&graph, &mut planner, seen, &level);
                graph.world().step_in(&mut body, input, &mut level);
                pilot.forced()
            } else {
                let tick = follower.step_in(&graph, &mut planner, &mut level);
                body = *follower.body();
                tick.forced
            };
            if let Some(gate) = forced {
                level.set_open(gate, true);
            }
            expected += &format!("{:.6} {:.6}\n", body.position().x, body.position().y);
        }
    }
    assert_eq!(run_c("tests/moving.c", FERRY), expected);
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_pursues_goals_and_asks_questions_as_rust_does() {
    assert_eq!(run_c("tests/goals.c", EXPORT), expected::goals());
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_steers_an_encounter_as_rust_does() {
    assert_eq!(run_c("tests/encounter.c", expected::PLAYTEST), expected::encounter());
}

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_lists_and_throws_switches() {
    let place = |x: f64, y: f64| format!("{:016x} {:016x}", x.to_bits(), y.to_bits());
    let expected = format!("{} 8 8 hatch 240\n{} 16 4 power 0\n", place(100.0, 316.0), place(40.0, 200.0));
    assert_eq!(run_c("tests/switches.c", EXPORT), expected);
}

#[test]
#[ignore = "needs LÖVE"]
fn love_gives_the_same_trace() {
    let mut love = Command::new("love");
    love.current_dir(HERE).arg("tests/love").arg(library()).args(["include/hopgraph.h", EXPORT]);
    assert_eq!(output(&mut love), rust_trace());
}

//! The library as C and LÖVE call it, against the same trip made in Rust.

use std::path::PathBuf;
use std::process::Command;

use hopgraph::{Body, Export, Follower, Planner};

const HERE: &str = env!("CARGO_MANIFEST_DIR");
const EXPORT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/demo.graph.json");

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

#[test]
#[ignore = "needs a C compiler and valgrind"]
fn c_gives_the_same_trace_and_is_clean_under_valgrind() {
    let folder = tempfile::tempdir().unwrap();
    let program = folder.path().join("trace");
    let flags = ["-std=c99", "-Wall", "-Wextra", "-Werror", "-Iinclude", "tests/trace.c"];
    output(Command::new("cc").current_dir(HERE).args(flags).arg(library()).arg("-o").arg(&program));
    let flags = ["--quiet", "--leak-check=full", "--error-exitcode=9"];
    assert_eq!(output(Command::new("valgrind").args(flags).arg(program).arg(EXPORT)), rust_trace());
}

#[test]
#[ignore = "needs LÖVE"]
fn love_gives_the_same_trace() {
    let mut love = Command::new("love");
    love.current_dir(HERE).arg("../love").arg(library()).args(["include/hopgraph.h", EXPORT, "--trace"]);
    assert_eq!(output(&mut love), rust_trace());
}

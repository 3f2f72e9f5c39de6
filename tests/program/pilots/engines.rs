//! The example games that take a job, each in its own engine.

use std::path::PathBuf;
use std::process::Command;

use serde_json::json;

use super::job::{Game, Job, Moment, Run, Take, takes};
use super::trial::Trial;
use crate::common::{Folder, project};

/// A command that runs the job whose path follows it.
struct Engine(fn() -> Command);

impl Game for Engine {
    fn work(&self, folder: &Folder, Job { runs, moments, drills }: Job) -> Vec<Take> {
        let run = |(run, Moment { tick, open }): (&Run, &Moment)| match run {
            Run::Buttons(from, buttons) => {
                let buttons = Vec::from_iter(buttons.iter().map(|input| input.bits()));
                json!({"from": from, "buttons": buttons, "tick": tick, "open": open})
            }
            Run::Trip(from, to, ticks) => {
                json!({"from": from, "to": to, "ticks": ticks, "tick": tick, "open": open})
            }
        };
        let job = json!({
            "export": folder.join("level.json"), "profile": "enemy", "runs": Vec::from_iter(runs.iter().zip(moments).map(run)),
            "trace": folder.join("out.csv"), "states": folder.join("out.json"),
            "drill": drills.then(|| folder.join("drill.csv")),
        });
        folder.write("job.json", &job.to_string());
        let output =
            self.0().arg(folder.join("job.json")).env("XDG_DATA_HOME", folder.join("")).output().unwrap();
        assert!(output.status.success(), "{output:?}");
        takes(&folder.read("out.csv"), serde_json::from_str(&folder.read("out.json")).unwrap())
    }
}

/// A file that `cargo test --workspace` builds, by its path from the folder of this test.
fn built(path: &str) -> PathBuf {
    let file = std::env::current_exe().unwrap().with_file_name("").join(path);
    assert!(file.exists(), "run `cargo test --workspace` first, which builds {}", file.display());
    file
}

fn trial<'a>(engine: &'a Engine, example: &str, size: (f64, f64)) -> Trial<'a> {
    println!("{example}");
    Trial::new(engine, &std::fs::read_to_string(project(example).join("level.ron")).unwrap(), size, 1)
}

fn assert_pilots_arrive(engine: Engine, example: &str, size: (f64, f64)) {
    let mut trial = trial(&engine, example, size);
    let mut faults = trial.faults_after_play(100);
    faults.extend(trial.fault_after_a_drill(300));
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    for (feature, score) in trial.trips_over_features(100) {
        println!("  over the {feature}: {score}");
        score.assert_arrivals(0.98);
    }
}

#[test]
fn the_examples_come_with_exports_that_are_up_to_date() {
    for example in ["runtimes/js/example", "runtimes/love/example", "examples/pilot"] {
        let folder = Folder::new();
        for name in ["level.ron", "level.edges.ron", "enemy.ron", "level.json"] {
            folder.copy(&format!("{example}/{name}"), name);
        }
        assert_eq!(folder.json("check level.ron --export level.json", 0)["bake_stale"], false, "{example}");
    }
}

#[test]
#[ignore = "needs Chromium, and `npm ci && npm run build` in runtimes/js"]
fn pilots_arrive_in_phaser() {
    let node = || {
        let mut command = Command::new("node");
        command.arg(project("runtimes/js/example/tools/run-job.js"));
        command
    };
    assert_pilots_arrive(Engine(node), "runtimes/js/example", (16.0, 28.0));
}

#[test]
#[ignore = "needs LÖVE"]
fn pilots_arrive_in_love() {
    let love = || {
        let library = format!("{}hopgraph_c{}", std::env::consts::DLL_PREFIX, std::env::consts::DLL_SUFFIX);
        let mut command = Command::new("love");
        command.arg(project("runtimes/love/example")).arg("--library").arg(built(&library)).arg("--job");
        command
    };
    assert_pilots_arrive(Engine(love), "runtimes/love/example", (16.0, 32.0));
}

#[test]
#[ignore = "needs the example `pilot` to be built"]
fn pilots_arrive_in_macroquad_platformer() {
    let example = || {
        let mut command = Command::new(built(&format!("../examples/pilot{}", std::env::consts::EXE_SUFFIX)));
        command.arg("--job");
        command
    };
    assert_pilots_arrive(Engine(example), "examples/pilot", (14.0, 22.0));
}

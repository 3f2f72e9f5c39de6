//! Plays the runs of a job with no window, for tests. It writes their trace, and how each one ended.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use hopgraph::{EdgeId, Export, Graph, Input, Pilot, Planner, TraceLog};
use macroquad_platformer::World;
use serde::Deserialize;

use crate::character::Character;
use crate::game::state_name;
use crate::level::Level;
use crate::training::Training;
use crate::{Outcome, in_file};

const SETTLING_TICKS: u32 = 10;

#[derive(Deserialize)]
struct Job {
    export: PathBuf,
    profile: String,
    /// If the job begins with a drill, whose graph its trips then use, where the trace of that goes.
    drill: Option<PathBuf>,
    trace: PathBuf,
    states: PathBuf,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a run needs `from`, and either `buttons` or `to` and `ticks`")]
enum Run {
    Trip { from: (f32, f32), to: (f64, f64), ticks: u32 },
    Buttons { from: (f32, f32), buttons: Vec<u8> },
}

pub fn run(path: &Path) -> Outcome {
    let text = fs::read_to_string(path).map_err(in_file(path))?;
    let job: Job = serde_json::from_str(&text).map_err(in_file(path))?;
    let export = Export::load(&job.export)?;
    let level = Level::new(export.shapes()).map_err(in_file(&job.export))?;
    let mut file = BufWriter::new(File::create(&job.trace).map_err(in_file(&job.trace))?);
    let mut trace = TraceLog::new(&mut file);
    let mut graph = export.graph(&job.profile)?;
    if let (Some(path), Some(&(Run::Trip { from, .. } | Run::Buttons { from, .. }))) =
        (&job.drill, job.runs.first())
    {
        let mut training = Training::new(&level, &graph, from.into())?;
        while training.tick(&level) {}
        graph = training.finish(path)?;
    }
    let mut states = Vec::new();
    for run in &job.runs {
        let state = match *run {
            Run::Trip { from, to, ticks } => Take::new(&level, from, &mut trace).travel(&graph, to, ticks),
            Run::Buttons { from, ref buttons } => Take::new(&level, from, &mut trace).play(buttons),
        };
        states.push(state.map_err(in_file(&job.trace))?);
    }
    file.flush().map_err(in_file(&job.trace))?;
    fs::write(&job.states, serde_json::to_string(&states)?).map_err(in_file(&job.states))?;
    Ok(())
}

/// A fresh character, whose ticks are logged. It lasts at least one, so that each run is in the trace.
struct Take<'a, W: Write> {
    level: &'a Level,
    world: World,
    character: Character,
    trace: &'a mut TraceLog<W>,
}

impl<'a, W: Write> Take<'a, W> {
    fn new(level: &'a Level, feet: (f32, f32), trace: &'a mut TraceLog<W>) -> Self {
        let mut world = level.world();
        let mut character = Character::new(&mut world, feet.into());
        for _ in 0..SETTLING_TICKS {
            character.step(&mut world, Input::NONE);
        }
        trace.new_take();
        Self { level, world, character, trace }
    }

    fn play(mut self, buttons: &[u8]) -> io::Result<&'static str> {
        let buttons = if buttons.is_empty() { &[0] } else { buttons };
        for &bits in buttons {
            self.tick(Input::from_bits(bits), None)?;
            if self.is_dead() {
                return Ok("dead");
            }
        }
        Ok("played")
    }

    fn travel(mut self, graph: &Graph, target: (f64, f64), ticks: u32) -> io::Result<&'static str> {
        let mut planner = Planner::new();
        let mut pilot = Pilot::new();
        pilot.set_target(target);
        for _ in 0..ticks.max(1) {
            let buttons = pilot.step(graph, &mut planner, self.character.seen(&self.world));
            self.tick(buttons, pilot.edge())?;
            if self.is_dead() {
                return Ok("dead");
            }
            if pilot.state().has_stopped() {
                break;
            }
        }
        Ok(state_name(pilot.state()))
    }

    fn tick(&mut self, buttons: Input, edge: Option<EdgeId>) -> io::Result<()> {
        self.character.step(&mut self.world, buttons);
        self.trace.log(buttons, self.character.seen(&self.world), edge)
    }

    fn is_dead(&self) -> bool {
        self.level.kills(self.character.area(&self.world))
    }
}

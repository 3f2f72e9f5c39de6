//! Plays the runs of a job with no window, for tests. It writes their trace, and how each one ended.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use hopgraph::{Export, Input};
use macroquad_platformer::World;
use serde::Deserialize;

use crate::character::Character;
use crate::level::Level;
use crate::{Outcome, in_file};

const SETTLING_TICKS: u32 = 10;

#[derive(Deserialize)]
struct Job {
    export: PathBuf,
    trace: PathBuf,
    states: PathBuf,
    runs: Vec<Run>,
}

#[derive(Deserialize)]
struct Run {
    from: (f32, f32),
    buttons: Vec<u8>,
}

pub fn run(path: &Path) -> Outcome {
    let text = fs::read_to_string(path).map_err(in_file(path))?;
    let job: Job = serde_json::from_str(&text).map_err(in_file(path))?;
    let export = Export::load(&job.export)?;
    let level = Level::new(export.shapes()).map_err(in_file(&job.export))?;
    let mut trace = BufWriter::new(File::create(&job.trace).map_err(in_file(&job.trace))?);
    writeln!(trace, "tick,buttons,x,y,on_ground,climbing,edge")?;
    let mut tick = 0;
    let mut states = Vec::new();
    for run in &job.runs {
        let (mut world, mut character) = spawn(&level, run.from);
        let mut state = "played";
        for index in 0..run.buttons.len().max(1) {
            let buttons = Input::from_bits(run.buttons.get(index).copied().unwrap_or(0));
            character.step(&mut world, buttons);
            let feet = character.feet(&world);
            tick += 1;
            writeln!(
                trace,
                "{tick},{buttons},{:.3},{:.3},{},0,",
                feet.x,
                feet.y,
                u8::from(character.on_ground)
            )?;
            if level.kills(character.area(&world)) {
                state = "dead";
                break;
            }
        }
        tick += 1;
        states.push(state);
    }
    trace.flush().map_err(in_file(&job.trace))?;
    fs::write(&job.states, serde_json::to_string(&states)?).map_err(in_file(&job.states))?;
    Ok(())
}

fn spawn(level: &Level, feet: (f32, f32)) -> (World, Character) {
    let mut world = level.world();
    let mut character = Character::new(&mut world, feet.into());
    for _ in 0..SETTLING_TICKS {
        character.step(&mut world, Input::NONE);
    }
    (world, character)
}

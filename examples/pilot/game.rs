//! The chase: keys press the player's buttons, and a pilot presses the enemy's.

use std::fs::File;
use std::io::LineWriter;
use std::path::{Path, PathBuf};

use hopgraph::{Export, FollowerState, Graph, Input, Pilot, Planner, TraceLog};
use macroquad::math::{Vec2, vec2};
use macroquad_platformer::World;

use crate::character::Character;
use crate::level::Level;
use crate::training::Training;
use crate::{Outcome, in_file};

/// Where the enemy starts.
const DEN: Vec2 = vec2(780.0, 480.0);

/// A drill runs at this many times the game's speed.
const DRILL_SPEED: usize = 20;

pub struct Game {
    pub level: Level,
    pub world: World,
    pub player: Character,
    pub enemy: Character,
    pub pilot: Pilot,
    /// The chase waits while there is one.
    pub training: Option<Training>,
    pub catches: u32,
    pub trace_path: PathBuf,
    /// Written row by row, so that it is whole however the window is closed.
    trace: TraceLog<LineWriter<File>>,
    graph: Graph,
    planner: Planner,
    start: Vec2,
    is_touching: bool,
}

impl Game {
    pub fn new(trace_path: &Path) -> Outcome<Self> {
        let export = Export::parse(include_str!("level.json"))?;
        let level = Level::new(export.shapes())?;
        let start = export.start().ok_or("the level has no `start`")?;
        let start = vec2(start.x as f32, start.y as f32);
        let mut world = level.world();
        let trace = File::create(trace_path).map_err(in_file(trace_path))?;
        Ok(Self {
            player: Character::new(&mut world, start),
            enemy: Character::new(&mut world, DEN),
            level,
            world,
            pilot: Pilot::new(),
            training: None,
            catches: 0,
            trace_path: trace_path.to_owned(),
            trace: TraceLog::new(LineWriter::new(trace)),
            graph: export.graph("enemy")?,
            planner: Planner::new(),
            start,
            is_touching: false,
        })
    }

    pub fn start_drill(&mut self) -> Outcome {
        self.training = Some(Training::new(&self.level, &self.graph, DEN)?);
        Ok(())
    }

    pub fn tick(&mut self, buttons: Input) -> Outcome {
        let Some(training) = &mut self.training else { return self.chase(buttons) };
        if !(0..DRILL_SPEED).all(|_| training.tick(&self.level)) {
            self.graph = training.finish(Path::new("drill.csv"))?;
            println!("{}", training.drill.report()?);
            self.training = None;
        }
        Ok(())
    }

    fn chase(&mut self, buttons: Input) -> Outcome {
        let world = &mut self.world;
        self.player.step(world, buttons);
        let player = self.player.seen(world);
        self.trace.log(buttons, player, None).map_err(in_file(&self.trace_path))?;

        self.pilot.set_target(player.position);
        let enemy_buttons = self.pilot.step(&self.graph, &mut self.planner, self.enemy.seen(world));
        self.enemy.step(world, enemy_buttons);

        let is_touching = self.player.area(world).overlaps(&self.enemy.area(world));
        if is_touching && !self.is_touching {
            self.catches += 1;
        }
        self.is_touching = is_touching;
        if self.level.kills(self.player.area(world)) {
            self.player.respawn(world, self.start);
            self.trace.new_take();
        }
        if self.level.kills(self.enemy.area(world)) {
            self.enemy.respawn(world, DEN);
            self.pilot = Pilot::new();
        }
        Ok(())
    }
}

pub fn state_name(state: FollowerState) -> &'static str {
    match state {
        FollowerState::Idle => "idle",
        FollowerState::Planning => "planning",
        FollowerState::Walking => "walking",
        FollowerState::LiningUp(_) => "lining up",
        FollowerState::OnEdge(_) => "on an edge",
        FollowerState::Recovering => "recovering",
        FollowerState::Arrived => "arrived",
        FollowerState::NoRoute => "no route",
        FollowerState::Stuck => "stuck",
        FollowerState::Dead => "dead",
        FollowerState::AtLink(_) => "at a link",
        _ => "unknown",
    }
}

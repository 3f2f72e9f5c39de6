//! Test vectors for the frozen port of the pilot: what a flyer's pilot saw and chose in Rust on each tick of many runs.

use std::collections::{BTreeSet, VecDeque};

use hopgraph::{
    Body, Export, FollowerState, Gate, Graph, Input, LevelState, Pilot, Planner, Seen, Stance, Vec2, World,
};
use serde_json::{Value, json};

use crate::common::Folder;

/// The states that the vectors have to show.
pub const TO_SEE: [&str; 4] = ["idle", "flying", "arrived", "dead"];

/// They join the profiles that a level has.
const VISITORS: &str = r#"profiles: [
    BuiltIn("bat"),
    Own((name: "moth", width: 6, height: 5, fly_speed: 95, air_accel: 410, late_ticks: 2, margin: 0.1)),"#;

const RUNS_PER_FLYER: usize = 5;
const TICKS_PER_RUN: u32 = 900;

/// Long enough for a pilot to run out of patience, wherever it is.
const STUN_TICKS: u32 = 560;

/// By how much a run's body may be faster than its profile says.
const STRENGTHS: [f64; RUNS_PER_FLYER] = [1.0, 0.97, 1.03, 0.93, 1.06];

pub struct Run {
    pub name: String,
    /// Some of [`TO_SEE`].
    pub seen: BTreeSet<String>,
}

/// Writes vectors.json, and returns its runs in order.
pub fn write(folder: &Folder) -> Vec<Run> {
    folder.replace("levels/cavern.ron", "version: 1", "version: 3");
    for level in ["cavern", "demo", "clocktower"] {
        folder.replace(&format!("levels/{level}.ron"), "profiles: [", VISITORS);
    }
    let (mut batches, mut runs) = (Vec::new(), Vec::new());
    for level in ["cavern", "demo", "clocktower", "grotto"] {
        folder.run(&format!("export levels/{level}.ron -o export.json")).expect(0);
        let whole: Value = folder.read("export.json").parse().unwrap();
        for entry in whole["graphs"].as_array().unwrap().iter().filter(|entry| entry["airspace"].is_object())
        {
            let mut export = whole.clone();
            export["graphs"] = json!([entry]);
            let graph = only_graph(&export);
            let profile = &graph.profile().name;
            let mut batch = Vec::new();
            for (number, strength) in STRENGTHS.into_iter().enumerate() {
                let other = with_strength(&export, strength);
                let mut game = Game::new(graph.clone(), other.world(), runs.len() as u64);
                batch.push(Value::from_iter((0..TICKS_PER_RUN).map(|_| game.tick())));
                runs.push(Run { name: format!("run {number} of {profile} in {level}"), seen: game.seen });
            }
            batches.push(json!({"export": export, "profile": profile, "runs": batch}));
        }
    }
    folder.write("vectors.json", &Value::from(batches).to_string());
    runs
}

fn only_graph(export: &Value) -> Graph {
    Export::parse(&export.to_string()).unwrap().graphs()[0].clone()
}

/// A graph whose world has the game's physics.
fn with_strength(export: &Value, strength: f64) -> Graph {
    let mut export = export.clone();
    let speed = &mut export["graphs"][0]["profile"]["fly_speed"];
    *speed = (speed.as_f64().unwrap() * strength).into();
    only_graph(&export)
}

/// A game that does to a pilot all that games do.
struct Game<'a> {
    graph: Graph,
    world: &'a World,
    random: Random,
    planner: Planner,
    pilot: Pilot,
    body: Body,
    /// As the game's physics has it, and as the game has told of it.
    level: LevelState,
    told: LevelState,
    target: Option<Vec2>,
    /// In px a tick.
    target_speed: f64,
    /// The buttons that have yet to act, oldest first.
    late: VecDeque<Input>,
    /// Whether the pilot sees whole pixels only.
    rounds: bool,
    /// For how many more ticks the body does not move at all.
    stunned: u32,
    seen: BTreeSet<String>,
}

impl<'a> Game<'a> {
    fn new(graph: Graph, world: &'a World, seed: u64) -> Self {
        let mut random = Random(seed);
        let late = usize::from(graph.profile().late_ticks) + usize::from(random.one_in(4));
        let mut level = graph.world().start();
        if !graph.world().gates().is_empty() {
            level.set_clock(random.below(10_000) as u64);
        }
        let mut game = Self {
            body: Body::new(random.place()),
            told: level.clone(),
            level,
            target: None,
            target_speed: 0.0,
            late: vec![Input::NONE; late].into(),
            rounds: random.one_in(4),
            stunned: 0,
            planner: Planner::new(),
            pilot: Pilot::new(),
            seen: BTreeSet::new(),
            graph,
            world,
            random,
        };
        game.choose_target();
        game
    }

    fn tick(&mut self) -> Value {
        self.move_target();
        let target = self.target.map(as_in_godot);
        match target {
            Some(target) => self.pilot.set_target(target),
            None => self.pilot.clear_target(),
        }
        let exact = self.body.position();
        let feet = as_in_godot(if self.rounds { Vec2::new(exact.x.round(), exact.y.round()) } else { exact });
        let (velocity, stance) = (as_in_godot(self.body.velocity()), self.body.stance());
        let (clock, open) = self.tell_of_the_level();
        let seen = Seen::new(feet, velocity, stance);
        let buttons = self.pilot.step_in(&self.graph, &mut self.planner, seen, &self.told);
        let forced = self.pilot.forced().map_or("", |gate| &self.world.gates()[usize::from(gate.0)].name);
        if let Some(gate) = self.pilot.forced() {
            self.level.set_open(gate, true);
        }
        let state = self.pilot.state();
        self.seen.insert(name(state).into());
        self.move_body(buttons);
        self.level.advance();
        json!({
            "target": target, "feet": feet, "velocity": velocity, "stance": format!("{stance:?}"),
            "clock": clock, "open": open, "forced": forced, "buttons": buttons.bits(), "state": name(state),
        })
    }

    /// Now and then it switches a gate. Returns the clock, and whether each gate is open.
    fn tell_of_the_level(&mut self) -> (u64, Value) {
        let mut open = json!({});
        for Gate { name, .. } in self.world.gates() {
            let gate = self.world.gate(name).unwrap();
            let is_open = self.level.is_open(gate) != self.random.one_in(400);
            self.level.set_open(gate, is_open);
            self.told.set_open(gate, is_open);
            open[name] = is_open.into();
        }
        self.told.set_clock(self.level.clock());
        (self.level.clock(), open)
    }

    fn choose_target(&mut self) {
        self.target = (!self.random.one_in(12)).then(|| self.random.place());
        self.target_speed = [0.0, 0.0, 0.0, 0.7, -1.3][self.random.below(5)];
    }

    fn move_target(&mut self) {
        if self.random.one_in(if self.pilot.state().has_stopped() { 15 } else { 900 }) {
            self.choose_target();
        }
        if let Some(target) = &mut self.target {
            target.x += self.target_speed;
        }
    }

    fn move_body(&mut self, buttons: Input) {
        self.late.push_back(buttons);
        let acting = self.late.pop_front().unwrap();
        if self.stunned > 0 {
            self.stunned -= 1;
            return;
        }
        if self.random.one_in(3000) {
            self.stunned = STUN_TICKS;
        }
        if self.body.stance() == Stance::Dead || self.random.one_in(2000) {
            self.body = Body::new(self.random.place());
        } else if self.random.one_in(400) {
            let [across, up] = [(); 2].map(|()| self.random.below(700) as f64 - 350.0);
            self.body.knock((across, up - 150.0));
        }
        self.world.step_in(&mut self.body, acting, &mut self.level);
    }
}

/// A Vector2 has 32 bits for each part.
fn as_in_godot(vector: Vec2) -> Vec2 {
    Vec2::new(f64::from(vector.x as f32), f64::from(vector.y as f32))
}

fn name(state: FollowerState) -> &'static str {
    match state {
        FollowerState::Idle => "idle",
        FollowerState::Flying => "flying",
        FollowerState::Recovering => "recovering",
        FollowerState::Arrived => "arrived",
        FollowerState::NoRoute => "no route",
        FollowerState::Stuck => "stuck",
        FollowerState::Dead => "dead",
        FollowerState::Waiting(_) => "waiting",
        FollowerState::Forcing(_) => "forcing a gate",
        _ => panic!("the GDScript pilot has no state for {state:?}"),
    }
}

/// A linear congruential generator, with Knuth's constants.
struct Random(u64);

impl Random {
    fn below(&mut self, limit: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % limit
    }

    fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Anywhere on the first screen.
    fn place(&mut self) -> Vec2 {
        Vec2::new(self.below(80_000) as f64 / 100.0, self.below(48_000) as f64 / 100.0)
    }
}

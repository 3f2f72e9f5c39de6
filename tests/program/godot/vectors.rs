//! Test vectors for a port of the pilot: what the Rust one saw and chose on each tick of many runs.

use std::collections::{BTreeSet, VecDeque};

use hopgraph::{
    Body, EdgeId, Export, FollowerState, Gate, Graph, Input, LevelState, Pilot, Planner, Seen, Stance, Vec2,
    World,
};
use serde_json::{Value, json};

use crate::common::Folder;

/// The states, the kinds of edge and the stances that the vectors have to show.
pub const TO_SEE: [&str; 24] = [
    "idle",
    "walking",
    "waiting",
    "forcing a gate",
    "lining up",
    "on an edge",
    "at a link",
    "flying",
    "recovering",
    "arrived",
    "no route",
    "stuck",
    "dead",
    "Walk",
    "Fall",
    "Drop",
    "Jump",
    "WallJump",
    "Dash",
    "Climb",
    "Link",
    "Wall",
    "Ceiling",
    "Ledge",
];

/// They have the keys that the built-in profiles leave alone.
const MORE_PROFILES: &str = r#"BuiltIn("acrobat"),
    Own((name: "eased", ground_accel: 30, ground_decel: 30, air_accel: 20, ground_ease: 12, stop_ease: 18,
        air_ease: 6, air_speed: 1.1, air_drag: 0.5, jump_speed: 330, jump_hold: 0.1, run_lift: 0.1,
        margin: 0.04, ledge_inset: 2.5)),
    Own((name: "sudden", ground_accel: 20000, ground_decel: 20000, air_accel: 20000)),
    Own((name: "late", late_ticks: 2, turn_accel: 2400, apex_speed: 40, apex_gravity: 0.6, fall_gravity: 1.4,
        air_jumps: 1, wall_jump_speed: 380, wall_jump_push: 180, jump_push: 40, air_overspeed: 0.4)),
    Own((name: "crouching", late_ticks: 1, late_jump_ticks: 3, width: 7, height: 11, ground_decel: 500)),
    Own((name: "upside down", gravity: -1200))],
    links: [
        (name: "portal", from: (60, 432), to: (740, 160), ticks: 20),
        (name: "lift", from: (640, 432), to: (620, 200), ticks: 60, both_ways: true),
        (name: "belt", from: (530, 432), to: (730, 432), ticks: 25),
    ],"#;

/// Two ramps that fork from the floor, a step, and a long way to a far target.
const FORKS: &str = "(version: 2, profiles: [Own((name: \"runner\", max_drop: 5000))], shapes: [
    Rect(x: 0, y: 320, w: 2400, h: 32),
    Line(points: [(100, 320), (220, 260), (300, 260)], kind: OneWay),
    Line(points: [(2000, 250), (2100, 250), (2240, 320)], kind: OneWay),
    Rect(x: 600, y: 317, w: 90, h: 3),
    Rect(x: 1200, y: 280, w: 40, h: 40),
])";

/// A shaft that only wall jumps get up, and a gap that needs a dash.
const SHAFT: &str = r#"(version: 2, profiles: [
    BuiltIn("acrobat"),
    Own((name: "late", late_ticks: 1, wall_jump_speed: 400)),
], shapes: [
    Rect(x: 0, y: 400, w: 400, h: 32),
    Rect(x: 100, y: 140, w: 60, h: 220),
    Rect(x: 220, y: 180, w: 60, h: 220),
    Rect(x: 420, y: 180, w: 80, h: 16),
])"#;

/// For the moving levels and the cavern, beside the profiles that they have.
const VISITORS: &str = r#"profiles: [
    BuiltIn("bat"),
    Own((name: "moth", width: 6, height: 5, fly_speed: 95, air_accel: 410, late_ticks: 2, margin: 0.1)),
    Own((name: "gecko", wall_climb_speed: 90, ceiling_climb_speed: 70, late_ticks: 1, margin: 0.02)),"#;

const RUNS_PER_PROFILE: u64 = 14;
/// A flyer has fewer rules, and GDScript takes longer over them.
const RUNS_PER_FLYER: u64 = 5;
const TICKS_PER_RUN: u32 = 900;

/// Long enough for a pilot to run out of patience, wherever it is.
const STUN_TICKS: u32 = 560;

/// By how much a run's body may be faster and jump harder than its profile says.
const STRENGTHS: [f64; 6] = [1.0, 0.97, 1.03, 0.93, 1.06, 0.7];

/// Each level, and every how many edges one is made a link with buttons, as if traced in the game.
const LEVELS: [(&str, usize); 7] =
    [("mill", 7), ("cavern", 7), ("rooftops", 7), ("keep", 3), ("forks", 7), ("shaft", 7), ("shaft", 1)];
/// These are baked already.
const MOVING_LEVELS: [&str; 4] = ["demo", "clocktower", "ferry", "grotto"];

/// The port is frozen, so it is not held to the runs that show a rule which Rust has since changed.
pub const DROPPED: [&str; 9] = [
    // An air jump after a fall is timed by the body's height.
    "run 1 of acrobat in demo",
    "run 13 of acrobat in demo",
    "run 3 of acrobat in clocktower",
    "run 6 of acrobat in clocktower",
    "run 8 of acrobat in clocktower",
    // Work on a gate starts afresh after a wait or a knock.
    "run 0 of runner in ferry",
    "run 3 of runner in ferry",
    // A target means the place that was nearest to it when it was given.
    "run 9 of runner in demo",
    "run 5 of runner in clocktower",
];

pub struct Run {
    pub name: String,
    /// Some of [`TO_SEE`].
    pub seen: BTreeSet<String>,
}

/// Writes vectors.json, and returns its runs in order.
pub fn write(folder: &Folder) -> Vec<Run> {
    folder.replace("levels/mill.ron", "version: 1", "version: 2");
    folder.replace("levels/mill.ron", "BuiltIn(\"acrobat\")],", MORE_PROFILES);
    for (level, version) in [("levels/cavern.ron", 1), ("levels/rooftops.ron", 1), ("levels/keep.ron", 3)] {
        folder.replace(level, &format!("version: {version}"), "version: 3");
        folder.replace(level, "BuiltIn(\"runner\")", "Own((name: \"runner\", max_drop: 5000))");
    }
    for level in ["levels/cavern.ron", "levels/demo.ron", "levels/clocktower.ron"] {
        folder.replace(level, "profiles: [", VISITORS);
    }
    folder.run("bake levels/clocktower.ron --profile gecko").expect(0);
    folder.write("levels/forks.ron", FORKS);
    folder.write("levels/shaft.ron", SHAFT);
    let (mut batches, mut runs) = (Vec::new(), Vec::new());
    folder.copy("examples/ferry.ron", "levels/ferry.ron");
    folder.copy("examples/ferry.edges.ron", "recordings/ferry.edges.ron");
    for (level, _) in LEVELS {
        folder.run(&format!("bake levels/{level}.ron")).expect(0);
    }
    for (level, traced_every) in LEVELS.into_iter().chain(MOVING_LEVELS.map(|level| (level, usize::MAX))) {
        folder.run(&format!("export levels/{level}.ron -o export.json")).expect(0);
        let whole: Value = folder.read("export.json").parse().unwrap();
        let can_move = |entry: &&Value| entry["edges"] != json!([]) || entry["airspace"].is_object();
        for entry in whole["graphs"].as_array().unwrap().iter().filter(can_move) {
            let mut export = whole.clone();
            export["version"] = 2.into();
            export["graphs"] = json!([entry]);
            vary_edges(&mut export, traced_every);
            let graph = only_graph(&export);
            let profile = &graph.profile().name;
            let mut batch = Vec::new();
            for number in 0..if entry["airspace"].is_object() { RUNS_PER_FLYER } else { RUNS_PER_PROFILE } {
                // The weakest body could not stand on a belt, and so would have other nodes.
                let strengths = STRENGTHS.len() - usize::from(MOVING_LEVELS.contains(&level));
                let other = with_strength(&export, STRENGTHS[number as usize % strengths]);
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

/// Gives no two edges the same cost, since the two searches may settle a tie differently.
fn vary_edges(export: &mut Value, traced_every: usize) {
    let number = |value: &Value| value.as_f64().unwrap();
    let run_speed = number(&export["graphs"][0]["profile"]["run_speed"]);
    let stride = run_speed / number(&export["tick_rate"]);
    let mut random = Random(1);
    for (index, edge) in export["graphs"][0]["edges"].as_array_mut().unwrap().iter_mut().enumerate() {
        edge["cost"] = (number(&edge["cost"]) + random.below(1000) as f64 / 1000.0).into();
        // Rust works out a link's window and run-up afresh, so these have to be what it would export.
        if (index + 1) % traced_every == 0 && number(&edge["start_velocity"][0]) == 0.0 {
            let offset = number(&edge["from"]["offset"]);
            edge["kind"] = "link".into();
            edge["window"] = json!([offset - stride, offset, offset + stride]);
            edge["run_up"] = json!([0, 0]);
            edge["holds"] = json!([]);
        }
    }
}

/// A graph with no edges, whose world has the game's physics.
fn with_strength(export: &Value, strength: f64) -> Graph {
    let mut export = export.clone();
    export["graphs"][0]["edges"] = json!([]);
    let speeds =
        ["run_speed", "jump_speed", "climb_speed", "wall_climb_speed", "ceiling_climb_speed", "fly_speed"];
    for key in speeds.into_iter().chain(["ground_accel"]) {
        if let Some(value) = export["graphs"][0]["profile"].get_mut(key) {
            *value = (value.as_f64().unwrap() * strength).into();
        }
    }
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
    /// For how many ticks it has waited at a link, or none if this game's links are out of order.
    ticks_at_link: Option<u32>,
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
            body: Body::new(random.place(&graph)),
            told: level.clone(),
            level,
            target: None,
            target_speed: 0.0,
            late: vec![Input::NONE; late].into(),
            rounds: random.one_in(4),
            ticks_at_link: (!random.one_in(4)).then_some(0),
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
        let disabled = self.pilot.edge().filter(|_| self.random.one_in(600));
        if let Some(edge) = disabled {
            self.graph.set_enabled(edge, false).unwrap();
        }
        self.move_target();
        let target = self.target.map(as_in_godot);
        match target {
            Some(target) => self.pilot.set_target(target),
            None => self.pilot.clear_target(),
        }
        let exact = self.body.position();
        let feet = as_in_godot(if self.rounds { Vec2::new(exact.x.round(), exact.y.round()) } else { exact });
        let (velocity, stance) = (as_in_godot(self.body.velocity()), self.body.stance());
        let (clock, open) = self.tell_of_the_level(feet, stance);
        let seen = Seen::new(feet, velocity, stance);
        let buttons = self.pilot.step_in(&self.graph, &mut self.planner, seen, &self.told);
        let forced = self.pilot.forced().map_or("", |gate| &self.world.gates()[usize::from(gate.0)].name);
        if let Some(gate) = self.pilot.forced() {
            self.level.set_open(gate, true);
        }
        let state = self.pilot.state();
        self.seen.extend([name(state).into(), format!("{stance:?}")]);
        if let FollowerState::OnEdge(edge) = state {
            self.seen.insert(format!("{:?}", self.graph.edge(edge).unwrap().kind));
        }
        self.move_body(buttons);
        self.level.advance();
        let mut row = json!({
            "target": target, "feet": feet, "velocity": velocity, "stance": format!("{stance:?}"),
            "clock": clock, "open": open, "forced": forced,
            "buttons": buttons.bits(), "state": name(state), "edge": self.pilot.edge().unwrap_or(EdgeId(0)),
        });
        if let Some(edge) = disabled {
            row["disable"] = json!(edge);
        }
        row
    }

    /// Now and then it switches a gate. Returns the clock, and whether each gate is open.
    fn tell_of_the_level(&mut self, feet: Vec2, stance: Stance) -> (u64, Value) {
        let mut open = json!({});
        for Gate { name, .. } in self.world.gates() {
            let gate = self.world.gate(name).unwrap();
            let is_open = self.level.is_open(gate) != self.random.one_in(400);
            self.level.set_open(gate, is_open);
            self.told.set_open(gate, is_open);
            open[name] = is_open.into();
        }
        self.told.set_clock(self.level.clock());
        if stance == Stance::Ground {
            self.world.tread(feet, &mut self.told);
        }
        (self.level.clock(), open)
    }

    fn choose_target(&mut self) {
        self.target = (!self.random.one_in(12)).then(|| self.random.place(&self.graph));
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
            self.body = Body::new(self.random.place(&self.graph));
        } else if self.random.one_in(400) {
            let [across, up] = [(); 2].map(|()| self.random.below(700) as f64 - 350.0);
            self.body.knock((across, up - 150.0));
        }
        self.world.step_in(&mut self.body, acting, &mut self.level);
        self.carry();
    }

    /// Along a link's straight line after a short wait, and off the ground until the end.
    fn carry(&mut self) {
        const WAIT_TICKS: u32 = 5;
        let Some(ticks) = &mut self.ticks_at_link else { return };
        let FollowerState::AtLink(id) = self.pilot.state() else {
            *ticks = 0;
            return;
        };
        *ticks += 1;
        let link = self.graph.edge(id).unwrap();
        let share = f64::from(ticks.saturating_sub(WAIT_TICKS)) / link.inputs.len() as f64;
        if share > 0.0 && share <= 1.0 {
            self.body = Body::new(link.from.position + (link.to.position - link.from.position) * share);
        }
    }
}

/// A Vector2 has 32 bits for each part.
fn as_in_godot(vector: Vec2) -> Vec2 {
    Vec2::new(f64::from(vector.x as f32), f64::from(vector.y as f32))
}

fn name(state: FollowerState) -> &'static str {
    match state {
        FollowerState::Idle => "idle",
        FollowerState::Walking => "walking",
        FollowerState::LiningUp(_) => "lining up",
        FollowerState::OnEdge(_) => "on an edge",
        FollowerState::AtLink(_) => "at a link",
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

    /// Somewhere on a node, or for a flyer, anywhere on the first screen.
    fn place(&mut self, graph: &Graph) -> Vec2 {
        if graph.nodes().is_empty() {
            return Vec2::new(self.below(80_000) as f64 / 100.0, self.below(48_000) as f64 / 100.0);
        }
        let node = &graph.nodes()[self.below(graph.nodes().len())];
        node.place(node.length() * self.below(1000) as f64 / 1000.0).position
    }
}

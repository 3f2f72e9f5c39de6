//! The whole way for one game, with no number given but the size of its body.

use hopgraph::{EdgeId, Export, Graph, LevelState, Planner, Vec2};
use serde_json::Value;

use super::job::{Game, Job, Moment, Run, Take, csv};
use super::player::Dice;
use super::survey::{PLAYERS, Survey, place_on};
use crate::common::Folder;

const TRIP_TICKS: usize = 7200;
/// A game lets a body settle for this many ticks before a run.
const SETTLING_TICKS: u64 = 10;
const LATEST_START: usize = 10_000;

#[derive(Debug, Default)]
pub struct Score {
    pub trips: usize,
    pub failures: Vec<String>,
    /// Over the trips that arrived, the sum of their ticks divided by their ideal ticks.
    paces: f64,
}

impl Score {
    pub fn pace(&self) -> f64 {
        self.paces / (self.trips - self.failures.len()) as f64
    }

    #[track_caller]
    pub fn assert_arrivals(&self, share: f64) {
        assert!(self.has_arrivals(share), "{self}\n{:#?}", self.failures);
    }

    fn has_arrivals(&self, share: f64) -> bool {
        (self.trips - self.failures.len()) as f64 >= share * self.trips as f64
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            f,
            "{} of {} trips arrived, at {:.2} times the ideal",
            self.trips - self.failures.len(),
            self.trips,
            self.pace()
        )
    }
}

struct Trip {
    from: Vec2,
    to: Vec2,
    moment: Moment,
}

impl Trip {
    /// As the pilot sets out.
    fn level(&self, graph: &Graph) -> LevelState {
        let mut level = graph.world().start();
        level.set_clock(self.moment.tick + SETTLING_TICKS);
        for gate in &self.moment.open {
            level.set_open(graph.world().gate(gate).unwrap(), true);
        }
        level
    }
}

/// A game, and the last graph that was made for it.
pub struct Trial<'a> {
    pub folder: Folder,
    pub graph: Graph,
    game: &'a dyn Game,
    survey: Survey,
    dice: Dice,
}

impl<'a> Trial<'a> {
    /// `level` is the text of a level, and `size` is the body's.
    pub fn new(game: &'a dyn Game, level: &str, size: (f64, f64), seed: u64) -> Self {
        let (folder, mut dice) = (Folder::new(), Dice(seed));
        folder.write("level.ron", level);
        folder.write(
            "enemy.ron",
            &format!("(name: \"enemy\", width: {}, height: {}, step_height: 0)", size.0, size.1),
        );
        let graph = export(&folder);
        Self { survey: Survey::new(game, &folder, graph.clone(), &mut dice), graph, folder, game, dice }
    }

    /// Has the game drill itself and make `count` trips. It returns what is wrong unless 99% of them arrive, in at most 1.3
    /// times the ideal. The commands then make their graph from the drill's trace.
    pub fn fault_after_a_drill(&mut self, count: usize) -> Option<String> {
        let trips = self.joined_trips(count);
        let takes = self.travel(&trips, true);
        let error = self.fit("drill.csv");
        self.folder.run("check level.ron --profile enemy.ron --trace drill.csv --repair").expect(0);
        self.graph = export(&self.folder);
        let score = self.score(&trips, &takes);
        let tight = self.graph.edges().iter().filter(|edge| edge.is_tight).count();
        println!("  a drill: error {error:.2} px, {tight} tight edges; {score}");
        (!score.has_arrivals(0.99) || score.pace() > 1.3)
            .then(|| format!("a drill: {score}\n{}", score.failures.join("\n")))
    }

    /// What is wrong after each player's minute, unless 95% of `count` trips arrive.
    pub fn faults_after_play(&mut self, count: usize) -> Vec<String> {
        (0..PLAYERS).filter_map(|player| self.fault_after_play(player, count)).collect()
    }

    pub fn fault_after_play(&mut self, player: usize, count: usize) -> Option<String> {
        self.folder.write("trace.csv", &csv(&self.survey.minute_of(player)));
        let error = self.fit("trace.csv");
        self.graph = export(&self.folder);
        let trips = self.joined_trips(count);
        let score = self.score(&trips, &self.travel(&trips, false));
        println!("  player {player}: error {error:.2} px; {score}");
        (!score.has_arrivals(0.95))
            .then(|| format!("player {player}: {score}\n{}", score.failures.join("\n")))
    }

    /// Fits and bakes afresh, and returns the error.
    fn fit(&self, trace: &str) -> f64 {
        for name in ["enemy.ron", "level.edges.ron"] {
            _ = std::fs::remove_file(self.folder.join(name));
        }
        let (width, height) = (self.survey.bare.profile().width, self.survey.bare.profile().height);
        let fit = self.folder.json(&format!("fit level.ron {trace} --size {width},{height} -o enemy.ron"), 0);
        self.folder.run("bake level.ron --profile enemy.ron").expect(0);
        fit["error"].as_f64().unwrap()
    }

    /// Between places that play in the game has joined, whatever edges there are.
    fn joined_trips(&mut self, count: usize) -> Vec<Trip> {
        let trip = |_| {
            let (from, to) = self.dice.pick(&self.survey.joined);
            self.trip(from, to)
        };
        (0..count).map(trip).collect()
    }

    /// For each thing that moves in the level, `count` trips whose quickest route is over it.
    pub fn trips_over_features(&mut self, count: usize) -> Vec<(&'static str, Score)> {
        let export: Value = self.folder.read("level.json").parse().unwrap();
        let entry = &export["graphs"][0];
        let is_over = |feature: &str, edge: &Value| match feature {
            "platform" => {
                entry["nodes"][edge["to"]["node"].as_u64().unwrap() as usize]["moves_with"].is_u64()
            }
            "door" => edge["terms"]["open"].is_array(),
            _ => edge["terms"]["springs"].is_array(),
        };
        let mut scores = Vec::new();
        let features: &[&str] =
            if self.graph.world().gates().is_empty() { &[] } else { &["platform", "door", "spring"] };
        for &feature in features {
            let over = entry["edges"].as_array().unwrap().iter().filter(|edge| is_over(feature, edge));
            let over = Vec::from_iter(over.map(|edge| EdgeId(edge["id"].as_u64().unwrap() as u32)));
            let mut trips = Vec::new();
            for _ in 0..200 * count {
                let (from, to) = (self.dice.pick(&self.survey.fixed), self.dice.pick(&self.survey.fixed));
                let trip = self.trip(from, to);
                let route =
                    Planner::new().route_in(&self.graph, trip.from, trip.to, &trip.level(&self.graph));
                if route.is_some_and(|route| route.edges.iter().any(|id| over.contains(id))) {
                    trips.push(trip);
                }
                if trips.len() == count {
                    break;
                }
            }
            assert_eq!(trips.len(), count, "few routes lead over the {feature}");
            scores.push((feature, self.score(&trips, &self.travel(&trips, false))));
        }
        scores
    }

    /// From a random clock, with any gate open or shut.
    fn trip(&mut self, from: usize, to: usize) -> Trip {
        let (from, to) = (
            place_on(&self.survey.bare, from, &mut self.dice),
            place_on(&self.survey.bare, to, &mut self.dice),
        );
        let mut moment = Moment::default();
        for gate in self.graph.world().gates() {
            moment.tick = self.dice.below(LATEST_START) as u64;
            moment.open.extend(self.dice.chance(0.5).then(|| gate.name.clone()));
        }
        Trip { from, to, moment }
    }

    fn travel(&self, trips: &[Trip], drills: bool) -> Vec<Take> {
        let runs = Vec::from_iter(trips.iter().map(|trip| Run::Trip(trip.from, trip.to, TRIP_TICKS)));
        let moments = Vec::from_iter(trips.iter().map(|trip| trip.moment.clone()));
        let takes = self.game.work(&self.folder, Job { runs: &runs, moments: &moments, drills });
        self.assert_buttons_alone(trips, &takes);
        takes
    }

    fn score(&self, trips: &[Trip], takes: &[Take]) -> Score {
        let mut score = Score { trips: trips.len(), ..Score::default() };
        for (trip @ &Trip { from, to, .. }, take) in trips.iter().zip(takes) {
            let (end, profile) = (take.rows.last().unwrap().feet, self.graph.profile());
            let is_there =
                (end.x - to.x).abs() <= profile.width / 2.0 && (end.y - to.y).abs() <= profile.height / 3.0;
            match ideal(&self.graph, trip).filter(|_| take.state == "arrived" && is_there) {
                Some(ideal) => score.paces += take.rows.len() as f64 / ideal,
                None => {
                    let edge = take.rows.iter().rev().find_map(|row| row.edge);
                    score.failures.push(format!(
                        "{:.0},{:.0} to {:.0},{:.0}: {} at {:.0},{:.0} after edge {edge:?}, {:?}",
                        from.x, from.y, to.x, to.y, take.state, end.x, end.y, trip.moment
                    ));
                }
            }
        }
        score
    }

    /// With no pilot, the same buttons must take the body the same way. No door then waits to be forced.
    fn assert_buttons_alone(&self, trips: &[Trip], takes: &[Take]) {
        let replay = |(trip, take): (&Trip, &Take)| {
            Run::Buttons(trip.from, take.rows.iter().map(|row| row.input).collect())
        };
        let open = Vec::from_iter(self.graph.world().gates().iter().map(|gate| gate.name.clone()));
        let moments =
            Vec::from_iter(trips.iter().map(|trip| Moment { tick: trip.moment.tick, open: open.clone() }));
        let runs = Vec::from_iter(trips.iter().zip(takes).map(replay));
        let replays = self.game.work(&self.folder, Job { runs: &runs, moments: &moments, drills: false });
        let path = |take: &Take| Vec::from_iter(take.rows.iter().map(|row| row.feet));
        for (index, (take, replay)) in takes.iter().zip(&replays).enumerate() {
            assert!(path(take) == path(replay), "something but buttons moved the body in trip {index}");
        }
    }
}

fn export(folder: &Folder) -> Graph {
    folder.run("export level.ron --profile enemy.ron -o level.json").expect(0);
    Export::load(folder.join("level.json")).unwrap().graph("enemy").unwrap()
}

/// The ticks of the quickest route's edges, plus the walks between them at top speed, and its waits.
fn ideal(graph: &Graph, trip: &Trip) -> Option<f64> {
    let route = Planner::new().route_in(graph, trip.from, trip.to, &trip.level(graph))?;
    let edges = route.edges.iter().filter_map(|&id| graph.edge(id));
    let run_ups: f64 = edges.map(|edge| edge.cost - edge.inputs.len() as f64).sum();
    Some(route.cost - run_ups)
}

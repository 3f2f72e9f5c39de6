//! The whole way for one game, with no number given but the size of its body.

use std::collections::BTreeSet;

use hopgraph::{EdgeId, Export, Graph, LevelState, Planner, Vec2};
use serde_json::Value;

use super::job::{Game, Moment, Run, Take, csv};
use super::player::{Dice, buttons};
use crate::common::Folder;

const MINUTE: usize = 3600;

/// Random play that finds out which places the game's controller can join.
const EXPLORATIONS: usize = 2500;
const EXPLORATION_TICKS: usize = 160;

/// A body that stands on a node for this many ticks has got there.
const FOOTHOLD: usize = 4;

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
        let arrived = (self.trips - self.failures.len()) as f64;
        assert!(arrived >= share * self.trips as f64, "{self}\n{:#?}", self.failures);
    }

    /// Whether 99% of the trips arrived, in at most 1.4 times the ideal.
    pub fn is_good(&self) -> bool {
        100 * self.failures.len() <= self.trips && self.pace() <= 1.4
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

/// A game with a fitted profile and a baked export.
pub struct Trial<'a> {
    pub folder: Folder,
    pub fit: serde_json::Value,
    pub graph: Graph,
    /// The nodes that are always there, in one place.
    fixed: Vec<usize>,
    game: &'a dyn Game,
    explored: Vec<Take>,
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
        let bare = export(&folder);
        std::fs::remove_file(folder.join("enemy.ron")).unwrap();
        let fixed = fixed_nodes(&folder);
        let explore = |index: usize| {
            Run::Buttons(
                place_on(&bare, fixed[index % fixed.len()], &mut dice),
                buttons(&mut dice, EXPLORATION_TICKS),
            )
        };
        let explored = game.play(&folder, &Vec::from_iter((0..EXPLORATIONS).map(explore)));
        folder.write("trace.csv", &csv(&minute_of_play(&bare, &explored)));
        let fit =
            folder.json(&format!("fit level.ron trace.csv --size {},{} -o enemy.ron", size.0, size.1), 0);
        folder.run("bake level.ron --profile enemy.ron").expect(0);
        Self { graph: export(&folder), fixed: fixed_nodes(&folder), folder, fit, game, explored, dice }
    }

    /// Between places that random play in the game has joined, whatever edges there are.
    pub fn trips(&mut self, count: usize) -> Score {
        let mut pairs = joined(&self.graph, &self.explored);
        pairs.retain(|(from, to)| self.fixed.contains(from) && self.fixed.contains(to));
        assert!(pairs.len() > self.graph.nodes().len(), "random play got nowhere");
        let mut trip = |_| {
            let (from, to) = self.dice.pick(&pairs);
            self.trip(from, to)
        };
        let trips: Vec<Trip> = (0..count).map(&mut trip).collect();
        self.score(&trips)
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
                let (from, to) = (self.dice.pick(&self.fixed), self.dice.pick(&self.fixed));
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
            scores.push((feature, self.score(&trips)));
        }
        scores
    }

    /// From a random clock, with any gate open or shut.
    fn trip(&mut self, from: usize, to: usize) -> Trip {
        let (from, to) =
            (place_on(&self.graph, from, &mut self.dice), place_on(&self.graph, to, &mut self.dice));
        let mut moment = Moment::default();
        for gate in self.graph.world().gates() {
            moment.tick = self.dice.below(LATEST_START) as u64;
            moment.open.extend(self.dice.chance(0.5).then(|| gate.name.clone()));
        }
        Trip { from, to, moment }
    }

    fn score(&self, trips: &[Trip]) -> Score {
        let runs = Vec::from_iter(trips.iter().map(|trip| Run::Trip(trip.from, trip.to, TRIP_TICKS)));
        let takes = self.game.play_at(
            &self.folder,
            &runs,
            &Vec::from_iter(trips.iter().map(|trip| trip.moment.clone())),
        );
        self.folder.write("trips.csv", &csv(&takes));
        self.assert_buttons_alone(trips, &takes);

        let mut score = Score { trips: trips.len(), ..Score::default() };
        for (trip @ &Trip { from, to, .. }, take) in trips.iter().zip(&takes) {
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
        let replays =
            self.game.play_at(&self.folder, &Vec::from_iter(trips.iter().zip(takes).map(replay)), &moments);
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

/// Of the last export.
fn fixed_nodes(folder: &Folder) -> Vec<usize> {
    let export: Value = folder.read("level.json").parse().unwrap();
    let nodes = export["graphs"][0]["nodes"].as_array().unwrap();
    (0..nodes.len())
        .filter(|&index| ["moves_with", "open", "shut"].iter().all(|key| nodes[index][key].is_null()))
        .collect()
}

/// With the body's centre over the ground.
fn place_on(graph: &Graph, node: usize, dice: &mut Dice) -> Vec2 {
    let node = &graph.nodes()[node];
    let inset = (0.75 * graph.profile().width).min(node.length() / 2.0);
    node.place(dice.between(inset, node.length() - inset)).position
}

/// The nodes that the body gets to, in order.
fn visits(graph: &Graph, take: &Take) -> Vec<usize> {
    let node = |row: &super::job::Row| {
        let place = graph.nearest(row.feet).filter(|_| row.on_ground)?;
        (place.position.distance(row.feet) <= graph.profile().width / 2.0).then_some(place.node.0 as usize)
    };
    let nodes: Vec<Option<usize>> = take.rows.iter().map(node).collect();
    let mut visits: Vec<usize> = nodes
        .chunk_by(|a, b| a == b)
        .filter(|stay| stay.len() >= FOOTHOLD)
        .filter_map(|stay| stay[0])
        .collect();
    visits.dedup();
    visits
}

/// A player gets round the level. So of the random takes, those come first that cross where no earlier one has,
/// and the rarest crossings first of all.
fn minute_of_play(graph: &Graph, explored: &[Take]) -> Vec<Take> {
    let crossings: Vec<Vec<(usize, usize)>> = explored
        .iter()
        .map(|take| visits(graph, take).windows(2).map(|pair| (pair[0], pair[1])).collect())
        .collect();
    let times =
        |crossing: &(usize, usize)| crossings.iter().flatten().filter(|other| *other == crossing).count();
    let mut order: Vec<usize> = (0..explored.len()).collect();
    order.sort_by_cached_key(|&index| crossings[index].iter().map(times).min().unwrap_or(usize::MAX));
    let mut seen = BTreeSet::new();
    let (new, rest): (Vec<usize>, Vec<usize>) = order.into_iter().partition(|&index| {
        let before = seen.len();
        seen.extend(crossings[index].iter().copied());
        seen.len() > before
    });
    let (mut minute, mut left) = (Vec::new(), MINUTE);
    for take in new.into_iter().chain(rest).map(|index| &explored[index]) {
        let ticks = take.rows.len().min(left);
        minute.push(Take { rows: take.rows[..ticks].to_vec(), state: take.state.clone() });
        left -= ticks;
        if left == 0 {
            break;
        }
    }
    minute
}

/// Each pair of nodes that some chain of crossings leads between.
fn joined(graph: &Graph, explored: &[Take]) -> Vec<(usize, usize)> {
    let count = graph.nodes().len();
    let mut leads = vec![vec![false; count]; count];
    for take in explored {
        for pair in visits(graph, take).windows(2) {
            leads[pair[0]][pair[1]] = true;
        }
    }
    let pairs = || (0..count).flat_map(|from| (0..count).map(move |to| (from, to)));
    for between in 0..count {
        for (from, to) in pairs() {
            leads[from][to] |= leads[from][between] && leads[between][to];
        }
    }
    pairs().filter(|&(from, to)| from != to && leads[from][to]).collect()
}

/// The ticks of the quickest route's edges, plus the walks between them at top speed, and its waits.
fn ideal(graph: &Graph, trip: &Trip) -> Option<f64> {
    let route = Planner::new().route_in(graph, trip.from, trip.to, &trip.level(graph))?;
    let edges = route.edges.iter().filter_map(|&id| graph.edge(id));
    let run_ups: f64 = edges.map(|edge| edge.cost - edge.inputs.len() as f64).sum();
    Some(route.cost - run_ups)
}

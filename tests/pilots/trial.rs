//! The whole way for one game, with no number given but the size of its body.

use std::collections::BTreeSet;

use hopgraph::{Export, Graph, Planner, Vec2};

use crate::common::Folder;
use crate::job::{Game, Run, Take, csv};
use crate::player::{Dice, buttons};

const MINUTE: usize = 3600;

/// Random play that finds out which places the game's controller can join.
const EXPLORATIONS: usize = 2500;
const EXPLORATION_TICKS: usize = 160;

/// A body that stands on a node for this many ticks has got there.
const FOOTHOLD: usize = 4;

const TRIP_TICKS: usize = 7200;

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

    pub fn add(&mut self, other: Self) {
        self.trips += other.trips;
        self.paces += other.paces;
        self.failures.extend(other.failures);
    }

    #[track_caller]
    pub fn assert_good(&self) {
        assert!(
            100 * self.failures.len() <= self.trips && self.pace() <= 1.4,
            "{self}\n{:#?}",
            &self.failures[..self.failures.len().min(12)]
        );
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

/// A game with a fitted profile and a baked export.
pub struct Trial<'a> {
    pub folder: Folder,
    pub fit: serde_json::Value,
    pub graph: Graph,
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
        let explore = |index: usize| {
            Run::Buttons(
                place_on(&bare, index % bare.nodes().len(), &mut dice),
                buttons(&mut dice, EXPLORATION_TICKS),
            )
        };
        let explored = game.play(&folder, &Vec::from_iter((0..EXPLORATIONS).map(explore)));
        folder.write("trace.csv", &csv(&minute_of_play(&bare, &explored)));
        let fit =
            folder.json(&format!("fit level.ron trace.csv --size {},{} -o enemy.ron", size.0, size.1), 0);
        folder.run("bake level.ron --profile enemy.ron").expect(0);
        Self { graph: export(&folder), folder, fit, game, explored, dice }
    }

    /// Between places that random play in the game has joined, whatever edges there are.
    pub fn trips(&mut self, count: usize) -> Score {
        let pairs = joined(&self.graph, &self.explored);
        assert!(pairs.len() > self.graph.nodes().len(), "random play got nowhere");
        let mut trip = |_| {
            let (from, to) = self.dice.pick(&pairs);
            (place_on(&self.graph, from, &mut self.dice), place_on(&self.graph, to, &mut self.dice))
        };
        let trips: Vec<(Vec2, Vec2)> = (0..count).map(&mut trip).collect();
        let takes = self.game.play(
            &self.folder,
            &Vec::from_iter(trips.iter().map(|&(from, to)| Run::Trip(from, to, TRIP_TICKS))),
        );
        self.folder.write("trips.csv", &csv(&takes));
        self.assert_buttons_alone(&trips, &takes);

        let mut score = Score { trips: count, ..Score::default() };
        for (&(from, to), take) in trips.iter().zip(&takes) {
            let (end, profile) = (take.rows.last().unwrap().feet, self.graph.profile());
            let is_there =
                (end.x - to.x).abs() <= profile.width / 2.0 && (end.y - to.y).abs() <= profile.height / 3.0;
            match ideal(&self.graph, from, to).filter(|_| take.state == "arrived" && is_there) {
                Some(ideal) => score.paces += take.rows.len() as f64 / ideal,
                None => {
                    let edge = take.rows.iter().rev().find_map(|row| row.edge);
                    score.failures.push(format!(
                        "{:.0},{:.0} to {:.0},{:.0}: {} at {:.0},{:.0} after edge {edge:?}",
                        from.x, from.y, to.x, to.y, take.state, end.x, end.y
                    ));
                }
            }
        }
        score
    }

    /// With no pilot, the same buttons must take the body the same way.
    fn assert_buttons_alone(&self, trips: &[(Vec2, Vec2)], takes: &[Take]) {
        let replay = |(&(from, _), take): (&(Vec2, Vec2), &Take)| {
            Run::Buttons(from, take.rows.iter().map(|row| row.input).collect())
        };
        let replays = self.game.play(&self.folder, &Vec::from_iter(trips.iter().zip(takes).map(replay)));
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

/// With the body's centre over the ground.
fn place_on(graph: &Graph, node: usize, dice: &mut Dice) -> Vec2 {
    let node = &graph.nodes()[node];
    let inset = (0.75 * graph.profile().width).min(node.length() / 2.0);
    node.place(dice.between(inset, node.length() - inset)).position
}

/// The nodes that the body gets to, in order.
fn visits(graph: &Graph, take: &Take) -> Vec<usize> {
    let node = |row: &crate::job::Row| {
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

/// The ticks of the quickest route's edges, plus the walks between them at top speed.
fn ideal(graph: &Graph, from: Vec2, to: Vec2) -> Option<f64> {
    let stride = graph.profile().run_speed / f64::from(graph.world().tick_rate());
    let (mut x, mut ticks) = (from.x, 0.0);
    for id in Planner::new().route(graph, from, to)?.edges {
        let edge = graph.edge(id)?;
        ticks += (edge.from.position.x - x).abs() / stride + edge.inputs.len() as f64;
        x = edge.to.position.x;
    }
    Some(ticks + (to.x - x).abs() / stride)
}

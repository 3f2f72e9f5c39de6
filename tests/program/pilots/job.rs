//! What a game is asked to play, and what it logs.

use hopgraph::{Input, Vec2};

use crate::common::Folder;

/// A fresh body at rest with its feet at the first place.
#[derive(Clone, Debug)]
pub enum Run {
    Buttons(Vec2, Vec<Input>),
    /// A pilot takes it to the second place, in at most this many ticks.
    Trip(Vec2, Vec2, usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub input: Input,
    pub feet: Vec2,
    pub on_ground: bool,
    pub climbing: bool,
    pub edge: Option<u32>,
}

/// How one run went.
#[derive(Clone, Debug)]
pub struct Take {
    pub rows: Vec<Row>,
    /// "dead", "played", or the pilot's last state.
    pub state: String,
}

/// How a level that moves is when a run's body appears.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    pub tick: u64,
    pub open: Vec<String>,
}

pub struct Job<'a> {
    pub runs: &'a [Run],
    /// One for each run. They are all one to a game that stands still.
    pub moments: &'a [Moment],
    /// Whether it begins with a drill, whose trace goes to `drill.csv` and whose graph the trips use.
    pub drills: bool,
}

pub trait Game {
    /// Does `job` on `level.json` in `folder`, with the graph of the profile `enemy`.
    fn work(&self, folder: &Folder, job: Job) -> Vec<Take>;

    fn play(&self, folder: &Folder, runs: &[Run]) -> Vec<Take> {
        self.work(folder, Job { runs, moments: &vec![Moment::default(); runs.len()], drills: false })
    }

    /// Whether the body runs faster with Dash held, which a player knows.
    fn has_run_button(&self) -> bool {
        false
    }
}

/// `takes` as a logger writes them.
pub fn csv(takes: &[Take]) -> String {
    let (mut text, mut tick) = ("tick,buttons,x,y,on_ground,climbing,edge\n".to_owned(), 0);
    for take in takes {
        for Row { input, feet, on_ground, climbing, edge } in &take.rows {
            let (on_ground, climbing) = (u8::from(*on_ground), u8::from(*climbing));
            let edge = edge.map(|id| id.to_string()).unwrap_or_default();
            text += &format!("{tick},{input},{:.3},{:.3},{on_ground},{climbing},{edge}\n", feet.x, feet.y);
            tick += 1;
        }
        tick += 1;
    }
    text
}

/// The takes of a logger's `text`, which ended in `states`.
pub fn takes(text: &str, states: Vec<String>) -> Vec<Take> {
    let mut lines = text.lines();
    assert_eq!(lines.next(), Some("tick,buttons,x,y,on_ground,climbing,edge,time"));
    let mut times: Vec<(f64, f64)> = Vec::new();
    let (mut takes, mut last): (Vec<Vec<Row>>, i64) = (Vec::new(), -9);
    for line in lines {
        let [tick, buttons, x, y, on_ground, climbing, edge, time] = Vec::from_iter(line.split(','))[..]
        else {
            panic!("{line}")
        };
        if std::mem::replace(&mut last, tick.parse().unwrap()) + 1 != last {
            takes.push(Vec::new());
        }
        times.extend(time.parse().ok().map(|time| (last as f64, time)));
        takes.last_mut().unwrap().push(Row {
            input: format!("1 {buttons}").parse::<hopgraph::Runs>().unwrap()[0],
            feet: Vec2::new(x.parse().unwrap(), y.parse().unwrap()),
            on_ground: on_ground == "1",
            climbing: climbing == "1",
            edge: edge.parse().ok(),
        });
    }
    assert_eq!(takes.len(), states.len());
    if let [first, .., last] = times[..] {
        let rate = (last.0 - first.0) / (last.1 - first.1);
        assert!((rate / 60.0 - 1.0).abs() < 0.03, "the logger's time gives {rate} ticks a second");
    }
    takes.into_iter().zip(states).map(|(rows, state)| Take { rows, state }).collect()
}

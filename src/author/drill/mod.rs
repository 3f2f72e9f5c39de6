//! A drill plays a game's controller by itself: it measures it, fits a profile, bakes, and rehearses the edges.

mod controls;
mod level;
mod measuring;
mod piloting;
mod pinches;
mod rehearsing;
mod scouting;
mod session;
mod sites;
#[cfg(feature = "tools")]
mod stages;
mod verdicts;

use std::fmt;

use super::fit::unmeasured;
use crate::formats::{Error, write_drill_trace};
use crate::nav::{Graph, Seen};
use crate::sim::{LevelState, Profile, Vec2};
use controls::Controls;
use level::Level;
pub(crate) use session::Session;

use crate::nav::Order;
#[cfg(feature = "tools")]
pub(crate) use {
    measuring::measured_takes,
    verdicts::{Attempts, Verdicts},
};

/// Learns a game's controller, and makes the graph for its pilots. Call [`Self::step`] once a tick, and do as it says.
///
/// ```
/// use hopgraph::{Body, Drill, Geometry, Graph, Kind, Order, Profile, Seen, Shape};
///
/// let floor = |x| Shape::new(Geometry::Rect { x, y: 320.0, w: 300.0, h: 32.0 }, Kind::Solid);
/// let level = Graph::bake(&[floor(0.0), floor(360.0)], &Profile::default(), 60)?;
/// let mut drill = Drill::new(&level, 12.0, 24.0)?;
/// // A game has its own body and physics in place of these.
/// let mut body = Body::new((40.0, 320.0));
/// loop {
///     match drill.step(Seen::new(body.position(), body.velocity(), body.stance())) {
///         Order::Press(buttons) => _ = level.world().step(&mut body, buttons),
///         Order::Place(feet) => body = Body::new(feet),
///         Order::Done => break,
///     }
/// }
/// let graph = drill.graph()?;
/// assert_eq!((graph.profile().run_speed.round(), graph.edges().len()), (150.0, 2));
/// # Ok::<(), hopgraph::Error>(())
/// ```
///
/// The same game gives the same orders and the same graph every time.
pub struct Drill {
    session: Session<Result<Drilled, Error>>,
    start: LevelState,
}

struct Drilled {
    graph: Graph,
    report: Vec<String>,
}

/// What a drill knows of the body as it starts.
enum Subject {
    /// Only its size.
    Unmeasured(Profile),
    Measured(Profile),
}

impl Drill {
    /// A drill for a body whose collision shape has this size. `level` is any graph of the level.
    pub fn new(level: &Graph, width: f64, height: f64) -> Result<Self, Error> {
        Self::start(level, Subject::Unmeasured(unmeasured(Vec2::new(width, height))))
    }

    /// A drill that skips the measuring, for a body that has the `profile` of an earlier drill's graph.
    pub fn measured(level: &Graph, profile: &Profile) -> Result<Self, Error> {
        Self::start(level, Subject::Measured(profile.clone()))
    }

    fn start(graph: &Graph, subject: Subject) -> Result<Self, Error> {
        let (Subject::Unmeasured(body) | Subject::Measured(body)) = &subject;
        let level = Level::new(graph, body)?;
        let session = Session::new(graph.world(), |controls| work(controls, level, subject));
        Ok(Self { session, start: graph.world().start() })
    }

    /// What the game has to do in its next tick. `seen` is the body after the last, with [`Stance::Dead`](crate::Stance)
    /// if the game has killed it.
    pub fn step(&mut self, seen: Seen) -> Order {
        self.session.step(seen, &self.start)
    }

    /// The same in a level that moves, as [`Pilot::step_in`](crate::Pilot::step_in).
    pub fn step_in(&mut self, seen: Seen, level: &LevelState) -> Order {
        self.session.step(seen, level)
    }

    /// How much of it is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        if self.session.result.is_some() { 1.0 } else { self.session.progress() }
    }

    /// The graph for pilots, once the drill is done. It fails with the cause if the controller could not be measured.
    pub fn graph(&self) -> Result<Graph, Error> {
        self.drilled().map(|drilled| drilled.graph.clone())
    }

    /// What it has found, and what it doubts, in a few lines for a person to read.
    pub fn report(&self) -> Result<String, Error> {
        self.drilled().map(|drilled| drilled.report.join("\n"))
    }

    /// All that it has played so far, as a trace for `hopgraph fit` and `hopgraph check --trace`.
    pub fn trace(&self) -> String {
        self.session.line.with_rows(write_drill_trace)
    }

    fn drilled(&self) -> Result<&Drilled, Error> {
        let result = self.session.result.as_ref().ok_or_else(|| Error::new("the drill is not done yet"))?;
        result.as_ref().map_err(Clone::clone)
    }
}

impl fmt::Debug for Drill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Drill").field("progress", &self.progress()).finish_non_exhaustive()
    }
}

async fn work(mut controls: Controls, level: Level, subject: Subject) -> Result<Drilled, Error> {
    let first_seen = controls.seen();
    if first_seen.is_alive() {
        controls.home = first_seen.position;
    }
    let drilled = drill(&mut controls, &level, subject).await;
    if first_seen.is_alive() {
        controls.put(first_seen.position).await;
    }
    drilled
}

async fn drill(controls: &mut Controls, level: &Level, subject: Subject) -> Result<Drilled, Error> {
    let (profile, mut report) = match subject {
        Subject::Measured(profile) => (profile, Vec::new()),
        Subject::Unmeasured(body) => {
            let fit = measuring::measure(controls, level.shapes(), &body).await?;
            (level.with_choices(&fit.profile), fit.report())
        }
    };
    let baked = level.bake(controls, &profile).await;
    let verdicts = rehearsing::rehearse(controls, &baked).await;
    report.extend(verdicts.summary(&baked).into_iter().chain(level.remark()));
    Ok(Drilled { graph: verdicts.applied_to(&baked), report })
}

//! The stages of a scene's bake: measure the body, bake the level, rehearse the edges, and save.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::scene::{FAILED, Scene};
use super::sign_off::{SignOff, sign_off};
use super::unreachable::unreachable;
use crate::author::{Bake, Progress, ProvenGraph, Session, Verdicts, repair_all};
use crate::document::{Content, Document, Edit, Scope, export};
use crate::formats::{Error, LevelProfile, Recording};
use crate::import::{Piece, Watch, survey};
use crate::nav::Order;
use crate::nav::{Graph, NodeId, Origin, Seen};
use crate::sim::{Input, Profile, Stance, Starts, Vec2, World};

/// The shares of the whole that are done when the bake begins and when it ends.
const BAKE: [f64; 2] = [0.3, 0.7];
/// The share of a drill that is over when it has measured.
const MEASURED: f64 = 0.4;

/// How often a bake tells its progress.
const TELLING: Duration = Duration::from_millis(50);

/// The bake of one level for one kind of body. Nothing is written before [`Self::save`].
pub struct SceneBake {
    scene: Scene,
    document: Document,
    /// The level for a body of the right size, which tells when that has been killed.
    world: World,
    stage: Stage,
    baked: Baked,
}

enum Stage {
    Measuring(Session<Result<(Profile, Vec<String>), Error>>),
    Measured(Profile),
    Rehearsing(Session<Verdicts>, ProvenGraph),
    Done,
}

/// What the game has to do next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Hold these buttons for one tick.
    Press(Input),
    /// Put the centre of the feet here, at rest, and step again.
    Place(Vec2),
    /// Start the level afresh, since the game may have killed the body, and then put it here.
    Revive(Vec2),
    /// The bake can be saved.
    Done,
}

/// What an add-on needs to know besides the export.
#[derive(Clone, Debug, Default)]
pub struct Baked {
    /// For each watch of something that repeats, the indices of its shapes.
    pub timed: BTreeMap<usize, Vec<usize>>,
    /// For each node that the scene keeps apart, the indices of its shapes.
    pub apart: BTreeMap<String, Range<usize>>,
    /// The nodes that cannot be reached from the start, each with the reason if one was looked for.
    pub unreachable: Vec<(NodeId, Option<String>)>,
    /// What was found, in a few lines.
    pub report: Vec<String>,
    /// What was left out, or no longer works.
    pub warnings: Vec<String>,
}

impl SceneBake {
    /// `path` is the level's file, which need not be there yet.
    pub fn new(path: &Path, scene: Scene, watches: &[Watch]) -> Result<Self, Error> {
        let Vec2 { x: width, y: height } = scene.size;
        let body = Profile { width, height, step_height: 0.0, ..Profile::default() };
        body.check().map_err(|cause| Error::new(format!("the body: {cause}")))?;
        let mut found = survey(&scene.pieces, watches, scene.tick_rate).map_err(Error::new)?;
        for (watch, starts) in &scene.starts {
            for &index in found.timed.get(watch).into_iter().flatten() {
                if let Some(motion) = &mut found.shapes[index].properties.motion {
                    motion.phase = if *starts == Starts::Ridden { 0 } else { motion.phase };
                    motion.starts = starts.clone();
                }
            }
        }
        let mut apart = BTreeMap::new();
        for (name, pieces) in &scene.apart {
            // These never change while they are watched, so one sight tells whether they are switched on.
            let sight = |piece: &Piece| watches.get(piece.watch?)?.sights.last();
            let pieces =
                Vec::from_iter(pieces.iter().filter(|it| sight(it).is_none_or(|sight| sight.1)).cloned());
            let first = found.shapes.len();
            found.shapes.extend(survey(&pieces, &[], scene.tick_rate).map_err(Error::new)?.shapes);
            apart.insert(name.clone(), first..found.shapes.len());
        }
        found.shapes.iter().try_for_each(|shape| shape.check()).map_err(Error::new)?;
        let document = scene.document(path, found.shapes)?;
        let measuring = || Session::measuring(document.level().shapes.clone(), scene.size, scene.tick_rate);
        Ok(Self {
            stage: scene.flyer().map_or_else(|| Stage::Measuring(measuring()), Stage::Measured),
            baked: Baked { timed: found.timed, apart, warnings: found.warnings, ..Baked::default() },
            world: document.level().world(&body),
            document,
            scene,
        })
    }

    /// Call it once a tick, and do as it says. The step that bakes takes seconds. `tell` is given the share that is done.
    pub fn step(&mut self, mut seen: Seen, tell: &mut dyn FnMut(f64)) -> Result<Step, Error> {
        if self.world.is_lost(seen.position) || self.world.touches_still_hazard(seen.position) {
            seen.stance = Stance::Dead;
        }
        let state = self.world.start();
        let order = match &mut self.stage {
            Stage::Measuring(session) => {
                tell(BAKE[0] * session.progress() / MEASURED);
                session.step(seen, &state)
            }
            Stage::Rehearsing(session, _) => {
                tell(BAKE[1] + (1.0 - BAKE[1]) * (session.progress() - MEASURED).max(0.0) / (1.0 - MEASURED));
                session.step(seen, &state)
            }
            Stage::Measured(_) => Order::Done,
            Stage::Done => return Ok(Step::Done),
        };
        Ok(match order {
            Order::Press(buttons) => Step::Press(buttons),
            Order::Place(feet) if seen.is_alive() => Step::Place(feet),
            Order::Place(feet) => Step::Revive(feet),
            Order::Done => {
                self.stage = self.next_stage(tell)?;
                Step::Press(Input::NONE)
            }
        })
    }

    fn next_stage(&mut self, tell: &mut dyn FnMut(f64)) -> Result<Stage, Error> {
        match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Measuring(Session { result: Some(result), .. }) => {
                let (profile, report) = result?;
                self.baked.report = report;
                Ok(Stage::Measured(profile))
            }
            Stage::Measured(measured) => {
                let old = self.document.level().profiles[0].clone();
                let profile = self.scene.profile(self.document.level(), &measured);
                self.apply(&Edit::SetProfile(0, LevelProfile { profile, ..old }))?;
                if self.scene.items.is_some() {
                    return Ok(Stage::Done);
                }
                let proven = self.bake(tell)?;
                let graph = Graph::clone(&proven.graph).among(proven.shapes().clone());
                Ok(Stage::Rehearsing(Session::rehearsing(graph, self.scene.start), proven))
            }
            Stage::Rehearsing(Session { result: Some(verdicts), .. }, proven) => {
                self.heed(verdicts, &proven.graph).map(|()| Stage::Done)
            }
            _ => Ok(Stage::Done),
        }
    }

    fn apply(&mut self, edit: &Edit) -> Result<(), Error> {
        self.document.apply(edit).map_err(Error::new)
    }

    /// The graph of the level's first profile, which is the body's.
    fn proven(&self, earlier: Option<&ProvenGraph>) -> ProvenGraph {
        let level = self.document.level();
        ProvenGraph::new(level, &level.profiles[0].profile, self.document.recordings(), earlier)
    }

    fn bake(&mut self, tell: &mut dyn FnMut(f64)) -> Result<ProvenGraph, Error> {
        let is_recorded = |edge: &Arc<Recording>| edge.origin == Origin::Recorded;
        let (level, mut recorded) = (self.document.level(), self.document.recordings().clone());
        recorded.edges.retain(is_recorded);
        let before = ProvenGraph::new(level, &level.profiles[0].profile, &recorded, None);
        self.apply(&Edit::RepairEdges(repair_all(&before, |_| true)))?;

        let (progress, waiting) = (Progress::default(), std::thread::current());
        let bake = std::thread::scope(|scope| {
            let worker = scope.spawn(|| Bake::new(&before, None, &progress).inspect(|_| waiting.unpark()));
            while !worker.is_finished() {
                let done =
                    progress.done.load(Ordering::Relaxed) as f64 / before.graph.nodes().len().max(1) as f64;
                tell(BAKE[0] + (BAKE[1] - BAKE[0]) * done);
                std::thread::park_timeout(TELLING);
            }
            worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        });
        self.apply(&Edit::Bake(Vec::from_iter(bake)))?;
        Ok(self.proven(Some(&before)))
    }

    /// Disables the baked edges that failed, and adds the moves that were found. A designer's edges stay as they are.
    fn heed(&mut self, verdicts: Verdicts, graph: &Graph) -> Result<(), Error> {
        let flight = || vec![format!("it flies at {:.0} px/s", graph.profile().fly_speed)];
        self.baked.report.extend(if graph.profile().flies() { flight() } else { verdicts.summary(graph) });
        let mut recordings = self.document.recordings().clone();
        let (baked, recorded): (Vec<_>, Vec<_>) = recordings
            .edges
            .iter_mut()
            .filter(|edge| verdicts.failed.contains(&edge.id))
            .partition(|edge| edge.origin == Origin::Baked);
        for edge in baked.into_iter().map(Arc::make_mut) {
            (edge.name, edge.enabled) = (format!("{} {FAILED}", edge.name).trim_start().into(), false);
        }
        let failure =
            |id| format!("edge {id} failed in the game, and is kept because it was made in hopgraph");
        self.baked.warnings.extend(recorded.into_iter().map(|edge| edge.id).map(failure));
        let content = Content { recordings: recordings.into(), ..self.document.content().clone() };
        self.apply(&Edit::Replace("Bake", content))?;
        let found = verdicts.found.into_iter().map(|(edge, _)| Recording { origin: Origin::Baked, ..edge });
        self.apply(&Edit::AddEdges(found.collect()))
    }

    /// Saves the player's level, and solves it. The report of what was measured comes with the answer.
    pub fn sign_off(mut self) -> Result<(SignOff, Baked), Error> {
        self.document.save_or_keep_both(Scope::Whole)?;
        Ok((sign_off(&self.document)?, self.baked))
    }

    /// Saves the level and its edges, and writes the export to `path`.
    pub fn save(mut self, path: &Path) -> Result<Baked, Error> {
        self.document.save_or_keep_both(Scope::Whole)?;
        let (level, proven) = (self.document.level(), self.proven(None));
        export(level, std::slice::from_ref(&proven), path, false)?;
        let broken = proven.broken().filter(|(edge, _)| edge.enabled);
        self.baked
            .warnings
            .extend(broken.map(|(edge, fault)| format!("edge {} is broken: {fault}", edge.id)));
        let loose = proven.loose_links.iter().map(ToString::to_string);
        self.baked.warnings.extend(loose.filter(|_| !proven.graph.profile().flies()));
        Ok(Baked { unreachable: unreachable(level, &proven), ..self.baked })
    }
}

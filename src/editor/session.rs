//! The open document, with all that is worked out from it kept in step.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::thread::JoinHandle;

use crate::author::{Judged, Reach, Survey, verify};
use crate::behaviour::{Problem, Slot};
use crate::document::{Content, Document};
use crate::draw::Atlas;
use crate::formats::{Level, Recording};
use crate::nav::{EdgeId, Terrain};
use crate::sim::{Bounds, Index, Shape, ShapeId};

/// With more shapes and edges than this, nodes and verdicts may take longer than a frame, and so catch
/// up in the background.
const LARGE: usize = 3000;

pub struct Session {
    pub document: Document,
    /// The index of the profile that is shown and played.
    pub profile: usize,
    /// What is selected.
    pub shapes: BTreeSet<ShapeId>,
    pub edges: BTreeSet<EdgeId>,
    pub marker: Option<Slot>,
    /// Of all the shapes.
    pub bounds: Bounds,
    /// Of the shapes of this level.
    index: (Arc<Level>, Index<usize>),
    findings: Findings,
    /// What the findings are for, or will be when `job` is done.
    asked: (Content, usize),
    job: Option<JoinHandle<Findings>>,
}

/// In a large level, these may be a few frames behind the document.
#[derive(Clone, Default)]
pub struct Findings {
    /// One for each profile.
    pub surveys: Vec<Survey>,
    pub atlas: Arc<Atlas>,
    pub reach: Reach,
    /// With the playtest's settings.
    pub problems: Vec<Problem>,
}

impl Findings {
    /// Of every profile.
    pub fn broken_count(&self) -> usize {
        self.surveys.iter().map(Survey::broken_count).sum()
    }

    fn updated(&self, Content { level, recordings }: &Content, profile: usize) -> Self {
        let earlier = |name: &str| self.surveys.iter().find(|survey| survey.name() == name);
        let surveys: Vec<Survey> = level
            .profiles()
            .map(|profile| Survey::new(level, profile, recordings, earlier(&profile.name)))
            .collect();
        let (terrain, atlas) = (surveys[profile].terrain(), self.atlas.clone());
        Self {
            atlas: if atlas.fingerprint == terrain.fingerprint {
                atlas
            } else {
                Arc::new(Atlas::new(
                    terrain,
                    self.surveys
                        .iter()
                        .map(Survey::terrain)
                        .find(|old| old.fingerprint == atlas.fingerprint)
                        .map(|old| (old, &*atlas)),
                ))
            },
            reach: Reach::new(level, &surveys[profile].graph),
            problems: level.playtest.problems(&Survey::graphs(&surveys)),
            surveys,
        }
    }
}

impl std::ops::Deref for Session {
    type Target = Findings;

    fn deref(&self) -> &Findings {
        &self.findings
    }
}

impl Session {
    pub fn new(document: Document) -> Self {
        // Nodes come at once, and the edges follow as after any edit.
        let bare = Content { level: document.content().level.clone(), ..Content::default() };
        let (shapes, edges, marker, job) = Default::default();
        let (findings, index) =
            (Findings::default().updated(&bare, 0), (Arc::default(), Index::new(Vec::new())));
        let mut session = Self {
            document,
            profile: 0,
            shapes,
            edges,
            marker,
            bounds: Bounds::EMPTY,
            index,
            findings,
            asked: (bare, 0),
            job,
        };
        session.refresh();
        session
    }

    pub fn survey(&self) -> &Survey {
        &self.surveys[self.profile]
    }

    pub fn terrain(&self) -> &Terrain {
        self.survey().terrain()
    }

    /// The shapes whose boxes overlap `region`, in order.
    pub fn shapes_in(&self, region: Bounds) -> impl Iterator<Item = &Shape> {
        let (level, index) = &self.index;
        index.within(region, usize::MAX).into_iter().flatten().map(|&index| &level.shapes[index])
    }

    /// The selected edge as the document has it now, if there is exactly one.
    pub fn edge(&self) -> Option<Judged> {
        let recording =
            self.document.recordings().get(*self.edges.first().filter(|_| self.edges.len() == 1)?)?;
        let judged =
            self.survey().edges.get(&recording.id).filter(|judged| Arc::ptr_eq(&judged.0, recording));
        Some(
            judged
                .cloned()
                .unwrap_or_else(|| (recording.clone(), Arc::new(verify(self.terrain(), recording)))),
        )
    }

    pub fn selected_shapes(&self) -> impl Iterator<Item = &Shape> {
        self.document.level().shapes_among(&self.shapes)
    }

    /// Selects the last `count` shapes of the level, which is where new ones go.
    pub fn select_last(&mut self, count: usize) {
        self.shapes = self.document.level().shapes.iter().rev().take(count).map(|shape| shape.id).collect();
    }

    pub fn selected_edges(&self) -> impl Iterator<Item = &Recording> {
        self.edges.iter().filter_map(|&id| self.document.recordings().get(id)).map(|edge| &**edge)
    }

    pub fn is_behind(&self) -> bool {
        self.job.is_some()
    }

    /// Catches up with the document and the chosen profile, or starts to. It is cheap when neither has changed.
    pub fn refresh(&mut self) {
        let Content { level, recordings } = self.document.content();
        let same_profiles =
            level.profiles().map(|profile| &profile.name).eq(self.surveys.iter().map(Survey::name));
        self.catch_up(
            level.shapes.len() + recordings.edges.len() > LARGE
                && same_profiles
                && self.asked.1 == self.profile,
        );
    }

    /// The same, but it waits, for what must not act on old findings.
    pub fn finish(&mut self) {
        self.catch_up(false);
    }

    fn catch_up(&mut self, may_lag: bool) {
        let content = self.document.content().clone();
        let level = &content.level;
        if !Arc::ptr_eq(&self.index.0, level) {
            self.index =
                (level.clone(), Index::new(level.shapes.iter().map(Shape::bounds).zip(0..).collect()));
            self.bounds = level.bounds();
            self.shapes = level.shapes_among(&self.shapes).map(|shape| shape.id).collect();
            self.marker.take_if(|marker| level.playtest.slots().all(|slot| slot != *marker));
            self.profile = self.profile.min(level.profiles.len() - 1);
        }
        if let Some(job) = self.job.take_if(|job| job.is_finished() || !may_lag) {
            let old = std::mem::replace(
                &mut self.findings,
                job.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
            );
            // Freeing them takes more than a frame too.
            std::thread::spawn(move || drop(old));
        }
        if self.job.is_some() || (self.asked.0.is(&content) && self.asked.1 == self.profile) {
            return;
        }
        let (name, profile) = (&level.profiles[self.profile].profile.name, self.profile);
        self.edges.retain(|&id| content.recordings.get(id).is_some_and(|edge| edge.profile == *name));
        self.asked = (content.clone(), profile);
        if may_lag {
            let earlier = self.findings.clone();
            self.job = Some(std::thread::spawn(move || {
                let update = || earlier.updated(&content, profile);
                // One core is left to the window.
                let pool = rayon::ThreadPoolBuilder::new()
                    .num_threads((rayon::current_num_threads() - 1).max(1))
                    .build();
                pool.map_or_else(|_| update(), |pool| pool.install(update))
            }));
        } else {
            self.findings = self.findings.updated(&content, profile);
        }
    }
}

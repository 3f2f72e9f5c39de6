//! Baking in the background.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use super::app::App;
use super::state::analysis::Findings;
use super::state::job::Job;
use crate::author::{Bake, Progress, Survey};
use crate::document::{Edit, counted};
use crate::draw::Ink;
use crate::formats::BakeSettings;
use crate::nav::Origin;

#[derive(Default)]
pub struct Baker {
    /// Whether every edit is followed by a bake.
    pub live: bool,
    job: Option<Run>,
    /// The last that finished, whose untouched nodes the next one reuses, and what it was for.
    latest: (Vec<Bake>, Subject),
}

struct Run {
    thread: Option<Job<Option<Vec<Bake>>>>,
    progress: Arc<Progress>,
    nodes: usize,
    subject: Subject,
    /// Whether it was asked for, and so is a step of its own in the history.
    asked: bool,
}

impl Drop for Run {
    fn drop(&mut self) {
        self.progress.cancelled.store(true, Ordering::Relaxed);
    }
}

/// All that decides a bake: each profile's name and terrain, and the settings.
type Subject = Vec<(String, u64, BakeSettings)>;

fn subject(findings: &Findings) -> Subject {
    let facts =
        |survey: &Survey| (survey.name().into(), survey.terrain().fingerprint, survey.settings.clone());
    findings.surveys.iter().map(facts).collect()
}

impl Baker {
    pub fn start(&mut self, findings: &Findings, asked: bool) {
        let (surveys, earlier, progress) =
            (findings.surveys.clone(), self.latest.0.clone(), Arc::new(Progress::default()));
        let (nodes, shared) =
            (surveys.iter().map(|survey| survey.graph.nodes().len()).sum(), progress.clone());
        let thread = Job::on_cores(rayon::current_num_threads(), move || {
            let bake = |survey: &Survey| {
                Bake::new(survey, earlier.iter().find(|bake| bake.profile() == survey.name()), &shared)
            };
            surveys.iter().map(bake).collect()
        });
        self.job = Some(Run { thread: Some(thread), progress, nodes, subject: subject(findings), asked });
    }

    pub fn cancel(&mut self) {
        (self.job, self.live) = (None, false);
    }

    /// From 0 to 1, while a bake runs.
    pub fn progress(&self) -> Option<f32> {
        self.job
            .as_ref()
            .map(|job| job.progress.done.load(Ordering::Relaxed) as f32 / job.nodes.max(1) as f32)
    }
}

impl App {
    /// Starts a bake that is due, and takes the result of one that has finished.
    pub fn tend_bake(&mut self) {
        let (baker, now) = (&mut self.baker, subject(self.analysis.shown()));
        if self.document.in_gesture() || self.analysis.current(self.document.content()).is_none() {
            return;
        }
        match &baker.job {
            Some(job) if job.subject != now => baker.start(self.analysis.shown(), job.asked),
            None if baker.live && baker.latest.1 != now => baker.start(self.analysis.shown(), false),
            _ => {}
        }
        let Some(mut job) = baker.job.take_if(|job| job.thread.as_ref().is_some_and(Job::is_finished)) else {
            return;
        };
        let Some(bakes) = job.thread.take().and_then(|thread| thread.outcome()?) else {
            baker.live = false;
            return self.say("The bake failed, and nothing was changed", Ink::Broken);
        };
        let searched: usize = bakes.iter().map(|bake| bake.searched).sum();
        baker.latest = (bakes.clone(), now);
        if job.asked {
            self.apply(&Edit::Bake(bakes));
            let baked =
                self.document.recordings().edges.iter().filter(|edge| edge.origin == Origin::Baked).count();
            self.say(
                format!(
                    "Baked {}, searching {searched} of {}",
                    counted(baked, "edge"),
                    counted(job.nodes, "node")
                ),
                Ink::Good,
            );
        } else if self.document.amend(&Edit::Bake(bakes)).is_ok() {
            self.catch_up();
        }
    }
}

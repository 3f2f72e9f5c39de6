//! Baking in the background.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use crate::author::{Bake, Progress, ProvenGraph};
use crate::draw::Ink;
use crate::editor::action::Actions;
use crate::editor::state::analysis::Findings;
use crate::editor::state::job::{Job, discard};
use crate::editor::task::Task;
use crate::nav::BakeSettings;

#[derive(Default)]
pub struct Baker {
    /// Whether every edit is followed by a bake.
    pub live: bool,
    job: Option<Run>,
    /// The last that finished, whose untouched nodes the next one reuses, and what it was for.
    latest: (Arc<[Bake]>, Subject),
}

struct Run {
    thread: Option<Job<Option<Arc<[Bake]>>>>,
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
    let facts = |proven_graph: &ProvenGraph| {
        (proven_graph.name().into(), proven_graph.terrain().fingerprint, proven_graph.settings().clone())
    };
    findings.proven_graphs.iter().map(facts).collect()
}

impl Baker {
    pub fn start(&mut self, findings: &Findings, asked: bool) {
        let (proven_graphs, earlier, progress) =
            (findings.proven_graphs.clone(), self.latest.0.clone(), Arc::new(Progress::default()));
        let (nodes, shared) = (
            proven_graphs.iter().map(|proven_graph| proven_graph.graph.nodes().len()).sum(),
            progress.clone(),
        );
        let thread = Job::on_cores(rayon::current_num_threads(), move || {
            let bake = |proven_graph: &ProvenGraph| {
                Bake::new(
                    proven_graph,
                    earlier.iter().find(|bake| bake.profile() == proven_graph.name()),
                    &shared,
                )
            };
            proven_graphs.iter().map(bake).collect()
        });
        self.job = Some(Run { thread: Some(thread), progress, nodes, subject: subject(findings), asked });
    }

    /// Starts a bake that is due, and hands over the result of one that has finished. `findings` are current.
    pub fn tend(&mut self, findings: &Findings, out: &mut Actions) {
        let now = subject(findings);
        match &self.job {
            Some(job) if job.subject != now => self.start(findings, job.asked),
            None if self.live && self.latest.1 != now => self.start(findings, false),
            _ => {}
        }
        let Some(mut job) = self.job.take_if(|job| job.thread.as_ref().is_some_and(Job::is_finished)) else {
            return;
        };
        let Some(bakes) = job.thread.take().and_then(|thread| thread.outcome()?) else {
            self.live = false;
            return out.say("The bake failed, and nothing was changed", Ink::Broken);
        };
        discard(std::mem::replace(&mut self.latest, (bakes.clone(), now)));
        out.run(Task::TakeBake { bakes, asked: job.asked });
    }

    pub fn cancel(&mut self) {
        self.job = None;
        self.live = false;
    }

    /// From 0 to 1, while a bake runs.
    pub fn progress(&self) -> Option<f32> {
        self.job
            .as_ref()
            .map(|job| job.progress.done.load(Ordering::Relaxed) as f32 / job.nodes.max(1) as f32)
    }
}

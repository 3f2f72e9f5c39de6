//! Runs tasks one after another. In a large level each works on a copy of the document, on another thread.

use std::collections::VecDeque;

use super::run::run;
use super::workbench::Materials;
use crate::document::{Content, Document};
use crate::editor::action::Actions;
use crate::editor::state::job::{Job, discard, is_large};
use crate::editor::task::{Effect, Task};

#[derive(Default)]
pub struct Queue {
    waiting: VecDeque<Task>,
    running: Option<Running>,
}

struct Running {
    task: Task,
    /// What the document held when it was copied.
    start: Content,
    job: Job<(Document, Actions)>,
}

impl Queue {
    pub fn push(&mut self, task: Task) {
        self.waiting.push_back(task);
    }

    pub fn current(&self) -> Option<&Task> {
        self.running.as_ref().map(|running| &running.task).or(self.waiting.front())
    }

    /// The one after that.
    pub fn following(&self) -> Option<&Task> {
        self.waiting.get(usize::from(self.running.is_none()))
    }

    /// Gives up the task that is running, if nothing comes of it but its result.
    pub fn cancel(&mut self) {
        self.running.take_if(|running| running.task.may_be_cancelled());
    }

    /// Whether there is a task to start or to finish.
    pub fn is_ready(&self) -> bool {
        self.running.as_ref().map_or(!self.waiting.is_empty(), |running| running.job.is_finished())
    }

    /// Finishes the task that is running, or else starts the next.
    pub fn advance(&mut self, document: &mut Document, materials: Materials) -> Actions {
        if let Some(running) = self.running.take() {
            return self.finish(running, document);
        }
        let Some(task) = self.waiting.pop_front() else { return Actions::default() };
        let is_slow = match task.effect().0 {
            Effect::Quick => false,
            Effect::Opens | Effect::Reads => true,
            Effect::Edits | Effect::Saves => is_large(document.content()) || task.is_large(),
        };
        if !is_slow {
            return run(task, document, materials);
        }
        let (mut copy, own_task) = (document.clone(), task.clone());
        let job = Job::start(move || {
            let out = run(own_task, &mut copy, materials);
            (copy, out)
        });
        self.running = Some(Running { task, start: document.content().clone(), job });
        Actions::default()
    }

    fn finish(&mut self, Running { task, start, job }: Running, document: &mut Document) -> Actions {
        let (copy, out) = job.wait();
        match task.effect().0 {
            Effect::Edits | Effect::Saves if document.content().is(&start) => {
                discard(std::mem::replace(document, copy))
            }
            Effect::Saves => document.follow_saved_copy(&start, copy),
            Effect::Edits => {
                self.waiting.push_front(task);
                discard((copy, out));
                return Actions::default();
            }
            Effect::Quick | Effect::Opens | Effect::Reads => discard(copy),
        }
        out
    }
}

//! The window's own files: autosaves and settings.

use std::path::PathBuf;

use crate::document::{Autosave, Document, Rescue};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::job::Job;
use crate::editor::state::prompt::Prompt;
use crate::editor::state::settings::Settings;
use crate::formats::Error;

/// How often the disk is looked at and unsaved work is copied, in seconds.
const TENDING: f64 = 1.0;

pub struct Files {
    data_folder: Option<PathBuf>,
    autosave: Option<Autosave>,
    /// The settings as last written.
    written: Option<Settings>,
    writer: Option<Job<Result<(), Error>>>,
    next_tending: f64,
}

impl Files {
    /// With no `data_folder`, nothing is kept.
    pub fn new(data_folder: Option<PathBuf>, out: &mut Actions) -> Self {
        let folder = data_folder.as_ref().map(|folder| folder.join("recovery"));
        let mut prompt = folder.as_deref().and_then(Rescue::find).map(Prompt::Rescue);
        let autosave = folder.map(|folder| Autosave::new(&folder)).transpose().unwrap_or_else(|error| {
            prompt.get_or_insert(Prompt::Failure(format!("Autosave is off. {error}")));
            None
        });
        out.0.extend(prompt.map(Action::Ask));
        Self { data_folder, autosave, written: None, writer: None, next_tending: 0.0 }
    }

    /// True now and then. `now` is in seconds.
    pub fn is_due(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_tending;
        if is_due {
            self.next_tending = now + TENDING;
        }
        is_due
    }

    /// Starts to write the settings and a copy of any unsaved work. Each waits for the disk, so neither is done here.
    pub fn keep(&mut self, document: &Document, settings: &Settings) -> Actions {
        let mut out = Actions::default();
        if let Some(Err(error)) = self.autosave.as_mut().map(|autosave| autosave.update(document)) {
            out.say(format!("Autosave failed. {error}"), Ink::Warning);
        }
        if let Some(Err(error)) = self.writer.take_if(|writer| writer.is_finished()).map(Job::wait) {
            out.say(format!("Settings are not kept. {error}"), Ink::Warning);
        }
        if let Some(folder) = self
            .data_folder
            .clone()
            .filter(|_| self.writer.is_none() && self.written.as_ref() != Some(settings))
        {
            let settings = self.written.insert(settings.clone()).clone();
            self.writer = Some(Job::start(move || settings.save(&folder)));
        }
        out
    }

    /// Waits for the copy that is being written.
    pub fn is_autosaved(&mut self) -> bool {
        self.autosave.as_mut().is_some_and(|autosave| autosave.wait().is_ok())
    }

    /// Keeps the settings, and gives up any unsaved work.
    pub fn close(&mut self, settings: &Settings) {
        if let Some(folder) = &self.data_folder {
            // There is no window left to say so in.
            let _ = (self.writer.take().map(Job::wait), settings.save(folder));
        }
        if let Some(autosave) = &mut self.autosave {
            autosave.clear();
        }
    }
}

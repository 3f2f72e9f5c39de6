//! The window's own files: autosaves and settings.

use std::path::PathBuf;

use crate::document::{Autosave, Document, Rescue};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::prompt::Prompt;
use crate::editor::state::settings::Settings;

/// How often the disk is looked at and unsaved work is copied, in seconds.
const TENDING: f64 = 1.0;

pub struct Files {
    data_folder: Option<PathBuf>,
    autosave: Option<Autosave>,
    /// The settings as last written.
    written: Option<Settings>,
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
        Self { data_folder, autosave, written: None, next_tending: 0.0 }
    }

    /// True now and then. `now` is in seconds.
    pub fn is_due(&mut self, now: f64) -> bool {
        let is_due = now >= self.next_tending;
        if is_due {
            self.next_tending = now + TENDING;
        }
        is_due
    }

    /// Starts to copy any unsaved work, and keeps the settings.
    pub fn keep(&mut self, document: &Document, settings: &Settings) -> Actions {
        let mut out = Actions::default();
        if let Some(Err(error)) = self.autosave.as_mut().map(|autosave| autosave.update(document)) {
            out.say(format!("Autosave failed. {error}"), Ink::Warning);
        }
        if self.written.replace(settings.clone()).as_ref() != Some(settings)
            && let Some(Err(error)) = self.data_folder.as_ref().map(|folder| settings.save(folder))
        {
            out.say(format!("Settings are not kept. {error}"), Ink::Warning);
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
            let _ = settings.save(folder);
        }
        if let Some(autosave) = &mut self.autosave {
            autosave.clear();
        }
    }
}

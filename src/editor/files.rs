//! Opening, saving and leaving, and the questions on the way that keep work from being lost.

use std::path::{Path, PathBuf};
use std::sync::mpsc::channel;

use super::app::App;
use super::state::prompt::{AfterConflict, Next, PathPrompt, Prompt, Purpose};
use super::state::settings::Settings;
use crate::author::Trip;
use crate::document::{
    Autosave, Content, Document, Edit, Joined, Keep, Link, NotSaved, Rescue, Scope, counted, export,
    relative_to, sentence, write_atomically,
};
use crate::draw::{Ink, Subject, render};
use crate::formats::{Background, Error};
use crate::nav::Planner;

/// How often the disk is looked at and unsaved work is copied, in seconds.
const TENDING: f64 = 1.0;

pub struct Files {
    pub prompt: Option<Prompt>,
    pub may_quit: bool,
    data_folder: Option<PathBuf>,
    autosave: Option<Autosave>,
    /// The settings as last written.
    written: Option<Settings>,
    last_export: Option<PathBuf>,
    next_tending: f64,
}

impl Files {
    pub fn is_autosaved(&mut self) -> bool {
        self.autosave.as_mut().is_some_and(|autosave| autosave.wait().is_ok())
    }

    pub fn new(data_folder: Option<PathBuf>) -> Self {
        let folder = data_folder.as_ref().map(|folder| folder.join("recovery"));
        let mut prompt = folder.as_deref().and_then(Rescue::find).map(Prompt::Rescue);
        let autosave = folder.map(|folder| Autosave::new(&folder)).transpose().unwrap_or_else(|error| {
            prompt.get_or_insert(Prompt::Failure(format!("Autosave is off. {error}")));
            None
        });
        Self {
            prompt,
            may_quit: false,
            data_folder,
            autosave,
            written: None,
            last_export: None,
            next_tending: 0.0,
        }
    }
}

impl App {
    /// Goes on to `next`, asking first if work would be lost.
    pub fn leave_for(&mut self, next: Next) {
        if self.document.is_modified() {
            self.files.prompt = Some(Prompt::Unsaved(next))
        } else {
            self.go_to(next)
        }
    }

    pub fn go_to(&mut self, next: Next) {
        let document = match next {
            Next::New => Ok(Document::new(Content::default())),
            Next::Demo => super::demo(),
            Next::OpenPath(path) => super::source::open(&path),
            Next::Open => return self.ask_path(Purpose::Open),
            Next::Quit => {
                self.save_settings();
                self.files.autosave.iter_mut().for_each(Autosave::clear);
                return self.files.may_quit = true;
            }
        };
        self.open(document);
    }

    /// A document that failed to load leaves the open one as it is.
    pub fn open(&mut self, document: Result<Document, Error>) {
        match document {
            Ok(document) => {
                self.replace_document(document);
                self.files.last_export = None;
                self.autosave();
            }
            Err(error) => self.files.prompt = Some(Prompt::Failure(format!("Not opened. {error}"))),
        }
    }

    pub fn save_then(&mut self, next: Option<Next>) {
        if self.document.path().is_none() {
            return self.ask_path(Purpose::SaveAs(next));
        }
        let result = self.document.save(Scope::Whole);
        if let Err(error) = self.after_saving(result, next) {
            self.files.prompt =
                Some(Prompt::Failure(format!("Not saved: {error}\nYour work is still open.")));
        }
    }

    fn after_saving(&mut self, result: Result<Joined, NotSaved>, next: Option<Next>) -> Result<(), Error> {
        match result {
            Ok(joined) => {
                self.tell_of(joined);
                self.say(format!("Saved {}", self.document.file_name()), Ink::Good);
                self.autosave();
                if let Some(next) = next {
                    self.go_to(next);
                }
            }
            Err(NotSaved::Conflict(parts)) => {
                self.files.prompt = Some(Prompt::Conflict(parts, AfterConflict::Save(next)))
            }
            Err(NotSaved::Failed(error)) => return Err(error),
        }
        Ok(())
    }

    /// Joins the changes on disk with the unsaved ones. False, with a message, if that fails.
    pub fn take_in(&mut self, keep: Keep) -> bool {
        self.cancel_tool();
        match self.document.take_in(keep) {
            Ok(joined) => self.tell_of(joined),
            Err(error) => {
                self.say(format!("Changed on disk, but not taken in. {error}"), Ink::Broken);
                return false;
            }
        }
        true
    }

    fn tell_of(&mut self, Joined { took_in, renumbered, copy }: Joined) {
        self.catch_up();
        self.notices.look_again();
        if took_in {
            self.say("Took in the changes on disk", Ink::Text);
        }
        match renumbered[..] {
            [] => {}
            [(old, new)] => {
                self.say(format!("Your edge {old} is now edge {new}: that id was taken"), Ink::Text)
            }
            _ => self.say(
                format!("{} of your new edges have other ids: theirs were taken", renumbered.len()),
                Ink::Text,
            ),
        }
        if let Some(name) = copy.as_deref().and_then(Path::file_name) {
            self.say(format!("The other version is kept in {}", name.display()), Ink::Text);
        }
    }

    pub fn ask_path(&mut self, purpose: Purpose) {
        let (title, extensions, writes) = purpose.describe();
        let map = self.upstream.link.as_ref().map(|link| &*link.path);
        let level = self.document.path().or(map).unwrap_or(Path::new("level.ron"));
        let suggestion = match &purpose {
            Purpose::Export => self.files.last_export.clone().unwrap_or(level.with_extension("graph.json")),
            Purpose::ShareProfile => {
                level.with_file_name(format!("{}.profile.ron", self.analysis.shown().survey().name()))
            }
            _ => level.with_extension(extensions[0]),
        };
        let suggestion = std::path::absolute(&suggestion).unwrap_or(suggestion);
        let folder = suggestion.parent().unwrap_or(Path::new("")).join("");
        let dialog = rfd::FileDialog::new()
            .set_title(title)
            .add_filter(extensions.join(", "), extensions)
            .set_directory(&folder);
        let dialog = if writes {
            dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
        } else {
            dialog
        };
        let (sender, answer) = channel();
        let show = move || _ = sender.send(if writes { dialog.save_file() } else { dialog.pick_file() });
        // A dialog blocks its thread, and macOS allows it on no other.
        if cfg!(target_os = "macos") {
            show();
        } else if !cfg!(test) {
            std::thread::spawn(show);
        }
        let text = if writes { suggestion } else { folder }.to_string_lossy().into_owned();
        self.files.prompt =
            Some(Prompt::Path(PathPrompt { purpose, text, error: None, dialog: Some((answer, self.now)) }));
    }

    /// `path` is complete, and whatever it replaces has been asked about.
    pub fn use_path(&mut self, purpose: &Purpose, path: &Path) -> Result<(), Error> {
        self.finish();
        if matches!(purpose, Purpose::Export | Purpose::Picture) {
            self.document.check_output(path)?;
        }
        let (level, relative) = (self.document.level(), relative_to(self.document.folder(), path));
        match purpose {
            Purpose::Open => self.open(Ok(super::source::open(path)?)),
            Purpose::SaveAs(next) => {
                let result = self.document.save_as(path);
                if result.is_ok() {
                    self.settings.note_recent(path);
                }
                self.after_saving(result, next.clone())?;
            }
            Purpose::Export => {
                export(level, &self.analysis.shown().surveys, path, true)?;
                let edges = counted(
                    self.analysis.shown().surveys.iter().map(|survey| survey.graph.edges().len()).sum(),
                    "edge",
                );
                let broken = self.analysis.shown().broken_count();
                let stale_bake = self
                    .document
                    .stale_bakes(&self.analysis.shown().surveys)
                    .first()
                    .map(ToString::to_string);
                let warnings = Link::change_since_import(&self.document).into_iter().chain(stale_bake);
                self.files.last_export = Some(path.to_owned());
                self.say(format!("Exported {edges} to {}", path.display()), Ink::Good);
                (broken > 0)
                    .then(|| self.say(format!("Left out {}", counted(broken, "broken edge")), Ink::Warning));
                for warning in warnings {
                    self.say(sentence(&warning), Ink::Warning);
                }
            }
            Purpose::Picture => {
                let mut surveys = self.analysis.shown().surveys.clone();
                surveys.swap(0, self.analysis.shown().profile);
                let graph = &surveys[0].graph;
                let ends = self
                    .play
                    .errand
                    .and_then(|to| graph.nearest(self.play.errand_start).zip(graph.nearest(to)));
                let subject = match (self.view().edge(), ends) {
                    (Some((edge, _)), _) => Subject::Edge(edge.id),
                    (None, Some((from, to))) => {
                        Subject::Trip(Box::new(Trip::run(graph, &mut Planner::new(), from, to, None)))
                    }
                    (None, None) => Subject::Level,
                };
                write_atomically(
                    path,
                    &render(level, self.upstream.art.as_ref().map(|art| &art.0), &surveys, &subject, path)?,
                )?;
                self.say(format!("Saved {}", path.display()), Ink::Good);
            }
            Purpose::Background => {
                image::image_dimensions(path).map_err(|error| Error::new(error.to_string()).in_file(path))?;

                self.apply(&Edit::SetBackground(Some(Background {
                    path: relative,
                    at: Default::default(),
                    scale: 1.0,
                })));
            }
            Purpose::LoadProfile => {
                let entry = self.document.load_shared(path)?;
                let level = self.document.level();
                let (known, count) = (
                    level.profiles().position(|other| other.name == entry.profile.name),
                    level.profiles.len(),
                );
                self.apply(
                    &known.map_or(Edit::AddProfile(entry.clone()), |index| Edit::SetProfile(index, entry)),
                );
                self.choose_profile(known.unwrap_or(count));
            }
            Purpose::ShareProfile => {
                let (index, entry) = (
                    self.analysis.shown().profile,
                    self.document.share(self.analysis.shown().profile, path)?,
                );
                self.apply(&Edit::SetProfile(index, entry));
            }
        }
        Ok(())
    }

    fn reload(&mut self) {
        self.cancel_tool();
        match self.document.reload() {
            Ok(()) => self.say("Reloaded: the files changed on disk", Ink::Text),
            Err(error) => self.say(format!("Changed on disk, but not reloaded. {error}"), Ink::Broken),
        }
        self.notices.look_again();
        self.catch_up();
    }

    /// Now and then: copies unsaved work, keeps the settings, and looks for changes on disk.
    pub fn tend_files(&mut self) {
        if self.now < self.files.next_tending || self.document.in_gesture() {
            return;
        }
        self.files.next_tending = self.now + TENDING;
        self.autosave();
        self.save_settings();
        if self.files.prompt.is_none() && self.document.changed_on_disk() {
            if self.document.is_modified() {
                match self.document.conflicts() {
                    Ok(parts) if !parts.is_empty() => {
                        self.files.prompt = Some(Prompt::Conflict(parts, AfterConflict::Nothing))
                    }
                    _ => _ = self.take_in(Keep::Ours),
                }
            } else {
                self.reload()
            }
        }
        if self.files.prompt.is_none() {
            self.tend_source();
        }
    }

    fn autosave(&mut self) {
        if let Some(Err(error)) = self.files.autosave.as_mut().map(|autosave| autosave.update(&self.document))
        {
            self.say(format!("Autosave failed. {error}"), Ink::Warning);
        }
    }

    fn save_settings(&mut self) {
        if self.files.written.replace(self.settings.clone()).as_ref() != Some(&self.settings)
            && let Some(Err(error)) = self.files.data_folder.as_ref().map(|folder| self.settings.save(folder))
        {
            self.say(format!("Settings are not kept. {error}"), Ink::Warning);
        }
    }
}

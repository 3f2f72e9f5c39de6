//! Opening, saving and leaving, and the questions on the way that keep work from being lost.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};

use super::app::App;
use super::settings::Settings;
use crate::author::Trip;
use crate::document::{
    Autosave, Content, Document, Edit, Rescue, counted, export, load_profile, relative_to, write_atomically,
};
use crate::draw::{Ink, Subject, render};
use crate::formats::{Background, Error, LevelProfile, write_profile};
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

/// A question that has to be answered before anything else.
pub enum Prompt {
    Unsaved(Next),
    Path(PathPrompt),
    Changed,
    Rescue(Rescue),
    Failure(String),
}

/// What the open document is being left for.
#[derive(Clone, Debug, PartialEq)]
pub enum Next {
    New,
    Open,
    OpenPath(PathBuf),
    Demo,
    Quit,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Purpose {
    Open,
    SaveAs(Option<Next>),
    Export,
    Picture,
    Background,
    LoadProfile,
    ShareProfile,
}

/// A path can be typed while the system's dialog is open, since some systems have none.
pub struct PathPrompt {
    pub purpose: Purpose,
    pub text: String,
    pub error: Option<String>,
    /// The dialog's answer, and when it was opened.
    pub dialog: Option<(Receiver<Option<PathBuf>>, f64)>,
}

impl Purpose {
    /// The title, the extensions, and whether the file is written.
    pub fn describe(&self) -> (&'static str, &'static [&'static str], bool) {
        match self {
            Self::Open => ("Open a level or a map", &["ron", "tmx", "tmj", "json", "ldtk"], false),
            Self::SaveAs(_) => ("Save the level as", &["ron"], true),
            Self::Export => ("Export for a game", &["json", "ron"], true),
            Self::Picture => ("Save a picture", &["png", "gif"], true),
            Self::Background => ("Choose a background picture", &["png", "jpg", "jpeg"], false),
            Self::LoadProfile => ("Use a shared profile", &["ron"], false),
            Self::ShareProfile => ("Share the profile as", &["ron"], true),
        }
    }

    /// `path`, with the usual extension if it is to be written and has none.
    pub fn complete(&self, path: &Path) -> PathBuf {
        let (_, extensions, writes) = self.describe();
        if writes && path.extension().is_none() {
            path.with_extension(extensions[0])
        } else {
            path.to_owned()
        }
    }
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
        if self.session.document.is_modified() {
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
        if self.session.document.path().is_none() {
            return self.ask_path(Purpose::SaveAs(next));
        }
        match self.session.document.save() {
            Ok(()) => self.saved(next),
            Err(error) => {
                self.files.prompt = Some(Prompt::Failure(format!(
                    "Not saved. {error}\nThe files are as they were, and your work is still open."
                )))
            }
        }
    }

    fn saved(&mut self, next: Option<Next>) {
        self.say(format!("Saved {}", self.file_name()), Ink::Good);
        self.autosave();
        next.into_iter().for_each(|next| self.go_to(next));
    }

    pub fn file_name(&self) -> String {
        self.session
            .document
            .path()
            .and_then(Path::file_name)
            .map_or("untitled".into(), |name| name.to_string_lossy().into_owned())
    }

    pub fn ask_path(&mut self, purpose: Purpose) {
        let (title, extensions, writes) = purpose.describe();
        let map = self.upstream.link.as_ref().map(|link| &*link.path);
        let level = self.session.document.path().or(map).unwrap_or(Path::new("level.ron"));
        let suggestion = match &purpose {
            Purpose::Export => self.files.last_export.clone().unwrap_or(level.with_extension("graph.json")),
            Purpose::ShareProfile => {
                level.with_file_name(format!("{}.profile.ron", self.session.survey().name()))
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

    pub fn use_path(&mut self, purpose: &Purpose, path: &Path) -> Result<(), Error> {
        self.session.finish();
        let (session, path) = (&mut self.session, &purpose.complete(path));
        let (level, relative) = (session.document.level(), relative_to(session.document.folder(), path));
        match purpose {
            Purpose::Open => self.open(Ok(super::source::open(path)?)),
            Purpose::SaveAs(next) => {
                session.document.save_as(path)?;
                session.refresh();
                self.settings.note_recent(path);
                self.saved(next.clone());
            }
            Purpose::Export => {
                export(level, &session.surveys, path, true)?;
                let edges =
                    counted(session.surveys.iter().map(|survey| survey.graph.edges().len()).sum(), "edge");
                let broken = session.broken_count();
                self.files.last_export = Some(path.clone());
                self.say(format!("Exported {edges} to {}", path.display()), Ink::Good);
                (broken > 0)
                    .then(|| self.say(format!("Left out {}", counted(broken, "broken edge")), Ink::Warning));
            }
            Purpose::Picture => {
                let mut surveys = session.surveys.clone();
                surveys.swap(0, session.profile);
                let graph = &surveys[0].graph;
                let ends = self
                    .play
                    .errand
                    .and_then(|to| graph.nearest(self.play.errand_start).zip(graph.nearest(to)));
                let subject = match (session.edge(), ends) {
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
                let entry = LevelProfile { profile: load_profile(path)?, file: Some(relative) };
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
                if path.exists() {
                    load_profile(path).map_err(|error| {
                        Error::new(format!("only a profile is overwritten with a profile. {error}"))
                    })?;
                }
                let (index, profile) = (session.profile, session.terrain().profile().clone());
                write_atomically(path, write_profile(&profile).as_bytes())?;
                self.apply(&Edit::SetProfile(index, LevelProfile { profile, file: Some(relative) }));
            }
        }
        Ok(())
    }

    pub fn reload(&mut self) {
        self.tools.cancel(&mut self.session);
        match self.session.document.reload() {
            Ok(()) => self.say("Reloaded: the files changed on disk", Ink::Text),
            Err(error) => self.say(format!("Changed on disk, but not reloaded. {error}"), Ink::Broken),
        }
        self.session.refresh();
    }

    /// Now and then: copies unsaved work, keeps the settings, and looks for changes on disk.
    pub fn tend_files(&mut self) {
        if self.now < self.files.next_tending || self.session.document.in_gesture() {
            return;
        }
        self.files.next_tending = self.now + TENDING;
        self.autosave();
        self.save_settings();
        if self.files.prompt.is_none() && self.session.document.changed_on_disk() {
            if self.session.document.is_modified() {
                self.files.prompt = Some(Prompt::Changed)
            } else {
                self.reload()
            }
        }
        if self.files.prompt.is_none() {
            self.tend_source();
        }
    }

    fn autosave(&mut self) {
        if let Some(Err(error)) =
            self.files.autosave.as_mut().map(|autosave| autosave.update(&self.session.document))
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

//! The window. It turns gestures into edits of a document, and paints what `draw` describes.
//! This module is public for `main.rs` alone, and is no part of the API.

mod act;
mod action;
mod app;
mod baker;
mod canvas;
mod command;
mod files;
mod panels;
mod perform;
mod source;
mod state;
mod theme;
mod tools;
mod view;
mod window;

#[cfg(test)]
mod tests;

use std::path::PathBuf;
use std::sync::Arc;

use crate::document::{ChosenProfile, Content, Document, Edit};
use crate::formats::{Error, Level, Recordings};
pub(crate) use app::App;
pub(crate) use state::mode::Mode;
pub(crate) use theme::install as install_theme;

/// Opens `level`, or the demo, in a window, and returns when that is closed.
pub fn run(level: Option<PathBuf>, profile: Option<String>) -> Result<(), Error> {
    let mut document = match &level {
        Some(path) => source::open(path)?,
        None => demo()?,
    };
    let chosen = profile.map(|choice| ChosenProfile::new(document.level(), &choice)).transpose()?;
    let mut index = 0;
    if let Some(chosen) = chosen {
        let mut profile = chosen.profile.clone();
        if chosen.usurps(document.level()) {
            profile.name = chosen.suggested_name();
        }
        let known = document.level().profiles().position(|other| other.name == profile.name);
        index = known.unwrap_or(document.level().profiles.len());
        if !document.level().profiles().any(|other| *other == profile) {
            let edit = if known.is_some() {
                Edit::SetProfile(index, profile.into())
            } else {
                Edit::AddProfile(profile.into())
            };
            document.apply(&edit).map_err(Error::new)?;
        }
    }
    window::open(move || {
        let mut app = App::new(document, state::settings::data_folder());
        app.choose_profile(index);
        app
    })
}

/// The level that is built in, with no file of its own.
fn demo() -> Result<Document, Error> {
    let level = Level::read(include_str!("../../levels/demo.ron"), |_| {
        Err(Error::new("the demo shares no profile"))
    })?;
    let recordings = Recordings::read(include_str!("../../recordings/demo.edges.ron"))?;
    Ok(Document::new(Content { level: Arc::new(level), recordings: Arc::new(recordings) }))
}

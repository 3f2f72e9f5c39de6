//! The window. It turns gestures into edits of a document, and paints what `draw` describes.
//! This module is public for `main.rs` alone, and is no part of the API.

pub(crate) mod action;
pub(crate) mod app;
mod canvas;
pub(crate) mod command;
mod panels;
pub(crate) mod state;
pub(crate) mod task;
pub(crate) mod theme;
mod tools;
mod view;
mod window;
mod work;

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use crate::document::{ChosenProfile, Edit};
use crate::formats::Error;
use action::Action;

/// Opens `level`, or the demo, in a window, and returns when that is closed.
pub fn run(level: Option<PathBuf>, profile: Option<String>) -> Result<(), Error> {
    let mut document = match &level {
        Some(path) => work::open(path)?,
        None => work::demo()?,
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
    window::open(document, Action::ChooseProfile(index))
}

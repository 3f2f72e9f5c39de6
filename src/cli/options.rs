//! Arguments that several commands share.

use std::path::{Path, PathBuf};

use crate::author::Survey;
use crate::behaviour::Problem;
use crate::document::{Document, choose_profile};
use crate::formats::{Error, Level, error_at_marker, read_text};
use crate::nav::Place;
use crate::sim::{Profile, Vec2};

#[derive(Debug, clap::Args)]
pub(super) struct Source {
    /// The level file
    pub level: PathBuf,
    /// Use this profile in place of the level's list: one of the level's, a built-in one, or a file
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
}

/// A level, and the profiles that this run covers.
pub(super) struct Opened {
    pub document: Document,
    profiles: Vec<Profile>,
    /// Whether `--profile` chose them.
    is_recast: bool,
}

impl Source {
    pub fn open(&self) -> Result<Opened, Error> {
        let document = Document::open(&self.level)?;
        let profiles = match &self.profile {
            Some(choice) => vec![choose_profile(document.level(), choice)?],
            None => document.level().profiles().cloned().collect(),
        };
        Ok(Opened { document, profiles, is_recast: self.profile.is_some() })
    }
}

impl Opened {
    fn survey(&self, profile: &Profile) -> Survey {
        Survey::new(self.document.level(), profile, self.document.recordings(), None)
    }

    /// The level as this run has it: with `--profile`, every agent has that profile.
    pub fn level(&self) -> Level {
        let mut level = self.document.level().clone();
        level.playtest.recast(|_| self.is_recast, &self.profiles[0].name);
        level
    }

    /// Each problem, with its file and line.
    pub fn locate(&self, problems: &[Problem]) -> Vec<String> {
        let path = self.document.path().unwrap_or(Path::new(""));
        let text = problems.first().and_then(|_| read_text(path).ok()).unwrap_or_default();
        problems
            .iter()
            .map(|problem| {
                error_at_marker(&text, Some(problem.slot), problem.to_string()).in_file(path).to_string()
            })
            .collect()
    }

    pub fn first(&self) -> Survey {
        self.survey(&self.profiles[0])
    }

    pub fn all(&self) -> Vec<Survey> {
        self.profiles.iter().map(|profile| self.survey(profile)).collect()
    }

    /// The standing position nearest to `point`.
    pub fn place(&self, survey: &Survey, point: Vec2) -> Result<Place, Error> {
        let nowhere = || Error::new(format!("has nowhere for the profile \"{}\" to stand", survey.name()));
        survey
            .graph
            .nearest(point)
            .ok_or_else(|| nowhere().in_file(self.document.path().unwrap_or(Path::new(""))))
    }
}

pub(super) fn point(text: &str) -> Result<Vec2, String> {
    let numbers = text
        .split_once(',')
        .and_then(|(x, y)| Some(Vec2::new(x.trim().parse().ok()?, y.trim().parse().ok()?)));
    let point = numbers.ok_or("expected two numbers, as in 32,-320")?;
    point.check().map(|()| point)
}

pub(super) fn distance(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|px: &f64| px.is_finite() && *px >= 0.0)
        .ok_or("expected a number of pixels, 0 or more".into())
}

//! Profiles in files of their own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::paths::{is_same_file, real, relative_to};
use super::store::Found;
use super::{Document, resolve, write_atomically};
use crate::formats::{
    Error, Level, LevelProfile, built_in_profiles, has_name, read_profile, read_text, unknown, write_profile,
    write_profile_over,
};
use crate::sim::Profile;

/// What `--profile` means.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChosenProfile {
    pub profile: Profile,
    pub file: Option<PathBuf>,
    /// Whether it is called `runner` only because its file gives no name.
    pub is_unnamed: bool,
}

impl ChosenProfile {
    /// A file, one of the level's, or a built-in one, in that order.
    pub fn new(level: &Level, choice: &str) -> Result<Self, Error> {
        let known: Vec<Profile> = level.profiles().cloned().chain(built_in_profiles()).collect();
        let named = known.iter().find(|profile| profile.name == choice);
        if Path::new(choice).is_file() || (named.is_none() && choice.contains(['.', '/', '\\'])) {
            return Self::load(Path::new(choice));
        }
        let names: BTreeSet<&str> = known.iter().map(|profile| profile.name.as_str()).collect();
        let profile = named.ok_or_else(|| Error::new(unknown("profile", choice, &Vec::from_iter(names))))?;
        Ok(Self { profile: profile.clone(), file: None, is_unnamed: false })
    }

    fn load(path: &Path) -> Result<Self, Error> {
        let text = read_text(path)?;
        let profile = read_profile(&text).map_err(|error| error.in_file(path))?;
        Ok(Self { profile, file: Some(path.to_owned()), is_unnamed: !has_name(&text) })
    }

    /// Whether it takes the name of one of `level`'s profiles without having asked for it.
    pub fn usurps(&self, level: &Level) -> bool {
        self.is_unnamed && level.profiles().any(|own| own.name == self.profile.name && *own != self.profile)
    }

    /// Its file's name up to the first full stop.
    pub fn suggested_name(&self) -> String {
        let name = self.file.as_deref().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        name.split('.').find(|part| !part.is_empty()).unwrap_or("other").into()
    }

    /// Says that, having no name, it `would` do something to `runner`'s edges.
    pub fn name_error(&self, would: &str) -> Error {
        let cause = format!(
            "it has no `name`, so it counts as \"runner\" and {would}. Add `name: \"{}\"` to give it edges of its \
             own, or `name: \"runner\"` if that is meant",
            self.suggested_name()
        );
        Error::new(cause).in_file(self.file.as_deref().unwrap_or(Path::new("")))
    }
}

impl Document {
    /// The profile in the file at `path`, as an entry for this level.
    pub fn load_shared(&mut self, path: &Path) -> Result<LevelProfile, Error> {
        let chosen = ChosenProfile::load(path)?;
        if chosen.usurps(self.level()) && !self.level().profiles.iter().any(|entry| self.is_in(entry, path)) {
            return Err(chosen.name_error("would take that profile's place"));
        }
        Ok(self.shared(path, chosen.profile))
    }

    /// Writes the profile at `index` to `path`, and returns it as an entry that is shared from there.
    pub fn share(&mut self, index: usize, path: &Path) -> Result<LevelProfile, Error> {
        let entry = &self.level().profiles[index];
        if !self.is_in(entry, path) {
            self.check_output(path)?;
        }
        let text = match Found::profile(path) {
            Found::Read(typed, _) => write_profile_over(&entry.profile, &typed),
            Found::Missing(_) | Found::Empty(_) => write_profile(&entry.profile),
            Found::Damaged(error) => {
                return Err(Error::new(format!("only a profile is overwritten with a profile. {error}")));
            }
        };
        write_atomically(path, text.as_bytes())?;
        Ok(self.shared(path, entry.profile.clone()))
    }

    /// The level's own profile that is called `runner` only because its file gives no name.
    pub fn unnamed_profile(&self) -> Option<ChosenProfile> {
        let entry =
            self.level().profiles.iter().find(|entry| entry.profile.name == Profile::default().name)?;
        ChosenProfile::load(&resolve(self.folder(), entry.file.as_ref()?))
            .ok()
            .filter(|chosen| chosen.is_unnamed)
    }

    fn is_in(&self, entry: &LevelProfile, path: &Path) -> bool {
        entry.file.as_ref().is_some_and(|file| is_same_file(&resolve(self.folder(), file), path))
    }

    fn shared(&mut self, path: &Path, profile: Profile) -> LevelProfile {
        self.profiles.insert(real(path), profile.clone());
        LevelProfile { profile, file: Some(relative_to(self.folder(), path)) }
    }
}

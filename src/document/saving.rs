//! Writing a document's files: only those that it changed, and never over what it has not seen.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::atomic::Batch;
use super::copies::{Reason, free_place};
use super::layout::Layout;
use super::lock::Lock;
use super::merge::{Keep, Merge};
use super::paths::{is_same_file, real, relative_to};
use super::renaming::shared_names;
use super::store::{Found, Store, file_version};
use super::syncing::{Joined, MergeWithDisk, TAKE_IN};
use super::{Content, Document, listed, resolve};
use crate::formats::{
    Error, Level, LevelProfile, Recordings, RecordingsFile, read_text, write_profile, write_profile_over,
};
use crate::nav::Origin;

/// How many times a save starts again because a program that takes no lock changed a file under it.
const TRIES: usize = 8;

/// Which files a save writes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    Changed,
    /// It also writes the files that have gone missing, and recordings in which two edges have one id.
    Whole,
}

#[derive(Debug)]
pub(crate) enum NotSaved {
    /// What both the document and its files have changed. Nothing was written.
    Conflict(Vec<String>),
    Failed(Error),
}

impl From<Error> for NotSaved {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// What saving under another name would replace.
#[derive(Clone, Debug, Default)]
pub(crate) struct Replaced {
    pub files: Vec<PathBuf>,
    /// How many edges that a designer made or noted would go with them.
    pub recorded: usize,
}

/// A file to replace.
struct Write {
    path: PathBuf,
    /// What it held when `text` was worked out.
    expected: Option<Arc<str>>,
    text: String,
}

impl Document {
    /// Saves, and takes in what something else has saved meanwhile.
    pub fn save(&mut self, scope: Scope) -> Result<Joined, NotSaved> {
        self.end_gesture();
        let mut plan = self.plan(scope)?;
        let _locks = Lock::folders_of(plan.1.iter().map(|write| &*write.path))?;
        for _ in 0..TRIES {
            if !replace(&plan.1)? {
                plan = self.plan(scope)?;
                continue;
            }
            let (MergeWithDisk { mut disk, theirs, merged, merge }, writes) = plan;
            let before = self.content.clone();
            self.adopt(TAKE_IN, merged, &theirs)?;
            self.saved = self.content.clone();
            note_written(&mut disk, &self.content, writes);
            self.remember(disk);
            return Ok(Joined {
                took_in: !self.content.is(&before),
                renumbered: merge.renumbered,
                ..Joined::default()
            });
        }
        Err(self.error("something else keeps changing its files, so nothing was saved").into())
    }

    /// Saves where there is nobody to ask. After a conflict the files are left alone, and the document goes in a copy.
    pub fn save_or_keep_both(&mut self, scope: Scope) -> Result<Joined, Error> {
        let parts = match self.save(scope) {
            Ok(joined) => return Ok(joined),
            Err(NotSaved::Failed(error)) => return Err(error),
            Err(NotSaved::Conflict(parts)) => listed(&parts),
        };
        let copy = self.save_copy(&self.content.clone(), &self.store()?.clone())?;
        Err(self.error(format!(
            "something else changed {parts} while this run did too, so its files are left as they are. \
             This run's version is in {}; run it again, or put that in their place",
            copy.display()
        )))
    }

    /// Takes note that `copy`, which was cloned from this when it held `start`, has since been saved. Edits
    /// that were made meanwhile stay, unsaved.
    pub fn follow_saved_copy(&mut self, start: &Content, copy: Self) {
        if copy.is_modified() {
            return;
        }
        let (from, to, mut start) = (self.folder().to_owned(), copy.folder().to_owned(), start.clone());
        if from != to {
            self.history.map(|old| rebased(old, &from, &to));
            self.content = rebased(&self.content, &from, &to);
            start = rebased(&start, &from, &to);
        }
        self.last_shape = self.last_shape.max(copy.last_shape);
        self.store = copy.store;
        if copy.saved.is(&start) || copy.saved == start {
            self.profiles = copy.profiles;
        } else if let Some(store) = &mut self.store {
            // The save took in something else's work, which is now a change on disk like any other.
            store.forget_stamps();
        }
        self.saved = start;
    }

    /// What [`Self::save_as`] would replace.
    pub fn replaced_by_saving_as(&self, path: &Path) -> Replaced {
        let Ok(layout) = Layout::for_new(path) else { return Replaced::default() };
        let is_own = self.path().is_some_and(|own| is_same_file(own, path));
        let theirs =
            read_text(&layout.recordings).and_then(|text| Recordings::read(&text)).ok().filter(|_| !is_own);
        Replaced {
            files: layout.existing(),
            recorded: theirs.map_or(0, |theirs| self.recorded_only_in(&theirs)),
        }
    }

    /// How many edges that a designer made or noted are in `other` and not here.
    fn recorded_only_in(&self, other: &Recordings) -> usize {
        let lacking = self.recordings().lacking(other);
        lacking.iter().filter(|edge| edge.origin == Origin::Recorded || edge.has_notes()).count()
    }

    /// Any level that it replaces is first kept in a copy, if that has recorded edges that this one lacks.
    pub fn save_as(&mut self, path: &Path) -> Result<Joined, NotSaved> {
        if self.path().is_some_and(|own| is_same_file(own, path)) {
            return self.save(Scope::Whole);
        }
        self.end_gesture();
        let layout = Layout::for_new(path)?;
        self.check_output(path)?;
        let (from, to) = (self.folder().to_owned(), layout.folder.clone());
        let mut content = rebased(&self.content, &from, &to);
        content.level.check_size().map_err(|cause| Error::new(cause).in_file(path))?;
        let mut disk = Store::read(layout, &self.profiles, None);
        disk.read_profiles_of(&content.level);
        let mut merge = Merge::new(Keep::Ours);
        self.merge_profiles(&mut content.level, &disk, &mut merge);
        if !merge.conflicts.is_empty() {
            let parts = merge.conflicts.join(", ");
            return Err(Error::new(format!(
                "something else has changed {parts} too; stop sharing it, and save again"
            ))
            .into());
        }
        let mut writes = self.profile_writes(&content.level, &disk, Scope::Whole)?;
        writes.extend(self.copy_writes(&content, self.store.clone().as_ref(), &disk)?);
        let replaced = disk.recordings.value().map_or(0, |theirs| self.recorded_only_in(theirs));
        let copy = (replaced > 0).then(|| free_place(&disk.layout, Reason::Replaced)).transpose()?;
        let kept = copy
            .iter()
            .flat_map(|copy| [(&copy.level, disk.level.text()), (&copy.recordings, disk.recordings.text())]);
        let kept = kept.filter_map(|(path, text)| {
            Some(Write { path: path.clone(), expected: None, text: text?.to_string() })
        });
        let kept = Vec::from_iter(kept);
        let _locks = Lock::folders_of(kept.iter().chain(&writes).map(|write| &*write.path))?;
        if !replace(&kept)? || !replace(&writes)? {
            return Err(Error::new("something else is writing there; try again").in_file(path).into());
        }
        self.history.map(|old| rebased(old, &from, &to));
        note_written(&mut disk, &content, writes);
        self.saved = content.clone();
        self.content = content;
        self.remember(disk);
        Ok(Joined { replaced, copy: kept.into_iter().next().map(|write| write.path), ..Joined::default() })
    }

    /// Saves `content` beside the level under a name that is free, with the comments that `source` has.
    pub(super) fn save_copy(&mut self, content: &Content, source: &Store) -> Result<PathBuf, Error> {
        // The copy stands on its own, and touches no shared profile.
        let mut content = content.clone();
        for entry in &mut Arc::make_mut(&mut content.level).profiles {
            entry.file = None;
        }
        let _lock = Lock::folders_of([&*source.layout.level])?;
        let target = Store::read(free_place(&source.layout, Reason::Conflict)?, &self.profiles, None);
        let writes = self.copy_writes(&content, Some(source), &target)?;
        replace(&writes)?
            .then_some(target.layout.level)
            .ok_or_else(|| self.error("its copy could not be written; try again"))
    }

    /// Puts `content` in place of whatever `target` holds, with the comments that `source` has.
    fn copy_writes(
        &mut self,
        content: &Content,
        source: Option<&Store>,
        target: &Store,
    ) -> Result<[Write; 2], Error> {
        let level = match source.map(|source| &source.level) {
            Some(Found::Read(typed, old)) => content.level.write_over(typed, &self.recognised(old)),
            _ => content.level.write(),
        };
        let edges = edges_text(content, source.and_then(|source| source.recordings.text()));
        let Layout { level: level_path, recordings: edges_path, .. } = target.layout.clone();
        Ok([
            Write { path: edges_path, expected: target.recordings.replaceable()?, text: edges },
            Write { path: level_path, expected: target.level.replaceable()?, text: level },
        ])
    }

    fn plan(&mut self, scope: Scope) -> Result<(MergeWithDisk, Vec<Write>), NotSaved> {
        let meeting = self.meet(Keep::Ours)?;
        let MergeWithDisk { disk, theirs, merged, merge } = &meeting;
        if !merge.conflicts.is_empty() {
            return Err(NotSaved::Conflict(merge.conflicts.clone()));
        }
        // A file that has gone missing comes back with the comments that it had.
        let last = self.store()?.clone();
        let mut writes = self.profile_writes(&merged.level, disk, scope)?;

        let has_edges = *merged.recordings != Recordings::default();
        let needs_mending = !disk.clashes.is_empty() || (disk.recordings.is_nothing() && has_edges);
        let has_other_names = has_edges
            && disk.recordings.value().is_some()
            && disk.shared_names != shared_names(&merged.level);
        if merged.recordings != theirs.recordings
            || has_other_names
            || (scope == Scope::Whole && needs_mending)
        {
            let expected = disk.recordings.replaceable()?;
            let text = edges_text(merged, expected.as_ref().or(last.recordings.text()));
            writes.push(Write { path: disk.layout.recordings.clone(), expected, text });
        }

        let is_changed =
            !Arc::ptr_eq(&merged.level, &theirs.level) && merged.level.write() != theirs.level.write();
        // The level's markers are written with their profiles' new names when its edges are, or they would be left behind.
        let has_followed = !disk.renames.is_empty() && merged.level.playtest != Default::default();
        if is_changed || has_followed || (scope == Scope::Whole && disk.level.is_nothing()) {
            // A drag is not checked for size, and no file is written that would not load.
            merged.level.check_size().map_err(|cause| self.error(cause))?;
            let expected = disk.level.replaceable()?;
            let text = match (&expected, &last.level) {
                (Some(typed), _) => merged.level.write_over(typed, &theirs.level),
                (None, Found::Read(typed, old)) => merged.level.write_over(typed, &self.recognised(old)),
                (None, _) => merged.level.write(),
            };
            writes.push(Write { path: disk.layout.level.clone(), expected, text });
        }
        Ok((meeting, writes))
    }

    fn profile_writes(&self, level: &Level, disk: &Store, scope: Scope) -> Result<Vec<Write>, Error> {
        let mut writes = Vec::new();
        for LevelProfile { profile, file } in &level.profiles {
            let Some(path) = file.as_ref().map(|relative| resolve(&disk.layout.folder, relative)) else {
                continue;
            };
            let Some(found) = disk.profiles.get(&real(&path)) else { continue };
            let last = found.value().map(Arc::as_ref).or(self.profiles.get(&real(&path)));
            if last != Some(profile) || (scope == Scope::Whole && found.is_nothing()) {
                let expected = found.replaceable()?;
                let text = expected
                    .as_ref()
                    .map_or_else(|| write_profile(profile), |typed| write_profile_over(profile, typed));
                writes.push(Write { path, expected, text });
            }
        }
        Ok(writes)
    }

    fn error(&self, cause: impl Into<String>) -> Error {
        Error::new(cause).in_file(self.path().unwrap_or(Path::new("")))
    }
}

fn edges_text(content: &Content, typed: Option<&Arc<str>>) -> String {
    let file = RecordingsFile::new(&content.recordings, shared_names(&content.level));
    typed.map_or_else(|| file.write(), |typed| file.write_over(typed))
}

/// Replaces the files, unless one of them is no longer as expected.
fn replace(writes: &[Write]) -> Result<bool, Error> {
    let mut batch = Batch::default();
    for write in writes {
        batch.add(&write.path, write.text.as_bytes())?;
    }
    let is_as_expected = |write: &Write| {
        read_text(&write.path).unwrap_or_default() == write.expected.as_deref().unwrap_or_default()
    };
    if !writes.iter().all(is_as_expected) {
        return Ok(false);
    }
    batch.commit().map(|()| true)
}

/// Brings `disk` up to date with `writes`, which saved `content`.
fn note_written(disk: &mut Store, content: &Content, writes: Vec<Write>) {
    for Write { path, text, .. } in writes {
        if path == disk.layout.level {
            disk.level = Found::Read(text.into(), content.level.clone());
        } else if path == disk.layout.recordings {
            disk.recordings = Found::Read(text.into(), content.recordings.clone());
            disk.clashes.clear();
            disk.shared_names = shared_names(&content.level);
            disk.renames.clear();
        } else {
            disk.profiles.insert(real(&path), Found::profile(&path));
        }
        disk.seen.insert(path.clone(), file_version(&path));
    }
}

/// `content` with its paths changed from starting at the folder `from` to starting at `to`.
pub(super) fn rebased(content: &Content, from: &Path, to: &Path) -> Content {
    let mut level = Level::clone(&content.level);
    for path in level.paths_mut() {
        *path = relative_to(to, &resolve(from, path));
    }
    if level == *content.level { content.clone() } else { Content { level: level.into(), ..content.clone() } }
}

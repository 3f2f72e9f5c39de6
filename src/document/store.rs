//! The files behind a document: the level, its recordings, and any shared profiles.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use super::{Batch, Content, resolve};
use crate::formats::{
    Error, Level, Recordings, built_in_profiles, read_profile, read_text, unknown, write_profile,
};
use crate::sim::Profile;

#[derive(Debug)]
pub(super) struct Store {
    path: PathBuf,
    files: BTreeMap<PathBuf, Stamps>,
}

/// When a file was last changed and how long it is; none if it is not there.
pub(crate) type Stamp = Option<(SystemTime, u64)>;

#[derive(Clone, Copy, Debug)]
struct Stamps {
    /// As read or written here.
    ours: Stamp,
    /// As last looked at.
    seen: Stamp,
}

pub(crate) fn stamp(path: &Path) -> Stamp {
    std::fs::metadata(path).and_then(|file| Ok((file.modified()?, file.len()))).ok()
}

impl Store {
    pub fn new(path: &Path) -> Self {
        Self { path: path.to_owned(), files: BTreeMap::new() }
    }

    pub fn load(path: &Path) -> Result<(Self, Content), Error> {
        let mut store = Self::new(path);
        store.note(path);
        let shared = |relative: &str| {
            let file = resolve(folder_of(path), relative);
            store.note(&file);
            load_profile(&file)
        };
        let level = Level::read(&read_text(path)?, shared).map_err(|error| error.in_file(path))?;
        let recordings = store.load_recordings()?;
        Ok((store, Content { level: Arc::new(level), recordings: Arc::new(recordings) }))
    }

    pub fn load_recordings(&mut self) -> Result<Recordings, Error> {
        let edges = recordings_path(&self.path);
        self.note(&edges);
        if edges.exists() { load_recordings(&edges) } else { Ok(Recordings::default()) }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn note(&mut self, file: &Path) {
        self.files.insert(file.to_owned(), Stamps { ours: stamp(file), seen: stamp(file) });
    }

    pub fn poll(&mut self) -> bool {
        let mut changed = false;
        for (file, stamps) in &mut self.files {
            let now = stamp(file);
            changed |= std::mem::replace(&mut stamps.seen, now) != now;
        }
        changed
    }

    /// Writes each file that differs from `saved`, or that something else has changed since.
    pub fn save(&mut self, content: &Content, saved: Option<&Content>) -> Result<(), Error> {
        // A drag is not checked for size, and no file is written that would not load.
        content.level.check_size().map_err(|cause| Error::new(cause).in_file(&self.path))?;
        let (mut batch, mut written) = (Batch::default(), Vec::new());
        let mut offer = |file: PathBuf,
                         is_same: bool,
                         text: &dyn Fn() -> String,
                         load: &dyn Fn(&Path) -> Option<Error>| {
            let is_ours = self.files.get(&file).is_some_and(|stamps| stamps.ours == stamp(&file));
            if is_same && is_ours {
                return Ok(());
            }
            if let Some(error) = (!is_ours && stamp(&file).is_some_and(|(_, length)| length > 0))
                .then(|| load(&file))
                .flatten()
            {
                return Err(Error::new(format!(
                    "a file that does not load is not overwritten; mend it, or save elsewhere. {error}"
                )));
            }
            batch.add(&file, text().as_bytes()).map(|()| written.push(file))
        };

        let Content { level, recordings } = content;
        for (entry, relative) in level.profiles.iter().filter_map(|entry| Some((entry, entry.file.as_ref()?)))
        {
            let file = resolve(folder_of(&self.path), relative);
            if load_profile(&file).ok().as_ref() != Some(&entry.profile) {
                offer(file, false, &|| write_profile(&entry.profile), &|file| load_profile(file).err())?;
            }
        }
        let same_edges = saved.is_some_and(|saved| saved.recordings == *recordings);
        offer(recordings_path(&self.path), same_edges, &|| recordings.write(), &|file| {
            load_recordings(file).err()
        })?;
        let same_level = saved
            .is_some_and(|saved| Arc::ptr_eq(&saved.level, level) || saved.level.write() == level.write());
        let load_level = |file: &Path| {
            let stand_in = |name: &str| Ok(Profile { name: name.into(), ..Profile::default() });
            read_text(file)
                .and_then(|text| Level::read(&text, stand_in))
                .map_err(|error| error.in_file(file))
                .err()
        };
        offer(self.path.clone(), same_level, &|| level.write(), &load_level)?;

        batch.commit()?;
        let shared = level
            .profiles
            .iter()
            .filter_map(|entry| Some(resolve(folder_of(&self.path), entry.file.as_ref()?)));
        written.extend(shared);
        written.iter().for_each(|file| self.note(file));
        Ok(())
    }
}

pub(crate) fn load_profile(path: &Path) -> Result<Profile, Error> {
    read_profile(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// The profile that `--profile` means: a file, one of the level's, or a built-in one, in that order.
pub(crate) fn choose_profile(level: &Level, choice: &str) -> Result<Profile, Error> {
    let known: Vec<Profile> = level.profiles().cloned().chain(built_in_profiles()).collect();
    let named = known.iter().find(|profile| profile.name == choice);
    if Path::new(choice).is_file() || (named.is_none() && choice.contains(['.', '/', '\\'])) {
        return load_profile(Path::new(choice));
    }
    let names: std::collections::BTreeSet<&str> = known.iter().map(|profile| profile.name.as_str()).collect();
    named.cloned().ok_or_else(|| Error::new(unknown("profile", choice, &Vec::from_iter(names))))
}

fn load_recordings(path: &Path) -> Result<Recordings, Error> {
    Recordings::read(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// `recordings/NAME.edges.ron` for a level in a folder called `levels`, and otherwise
/// `NAME.edges.ron` beside it.
pub(crate) fn recordings_path(level: &Path) -> PathBuf {
    let mut name = level.file_stem().unwrap_or_default().to_owned();
    name.push(".edges.ron");
    let folder = folder_of(level);
    match folder.parent() {
        Some(parent) if folder.ends_with("levels") => parent.join("recordings").join(name),
        _ if absolute(folder).ends_with("levels") => folder.join("../recordings").join(name),
        _ => level.with_file_name(name),
    }
}

pub(super) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// With no `.` or `..` in it. The file need not exist.
fn absolute(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir { _ = clean.pop() } else { clean.push(part) }
    }
    clean
}

/// `file` as a level in `folder` refers to it: relative, with forward slashes.
pub(crate) fn relative_to(folder: &Path, file: &Path) -> String {
    let (folder, file) = (absolute(folder), absolute(file));
    let shared = folder.components().zip(file.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return file.to_string_lossy().replace('\\', "/");
    }
    let up = folder.components().skip(shared).map(|_| "..".into());
    up.chain(file.components().skip(shared).map(|part| part.as_os_str().to_string_lossy()))
        .collect::<Vec<_>>()
        .join("/")
}

/// `content` with its paths changed from starting at the folder `from` to starting at `to`.
pub(super) fn rebased(content: &Content, from: &Path, to: &Path) -> Content {
    let mut content = content.clone();
    let mut level = Level::clone(&content.level);
    let shared = level.profiles.iter_mut().filter_map(|entry| entry.file.as_mut());
    let paths = shared
        .chain(level.background.as_mut().map(|b| &mut b.path))
        .chain(level.source.as_mut().map(|s| &mut s.path));
    if paths.map(|path| *path = relative_to(to, &resolve(from, path))).count() > 0 {
        content.level = Arc::new(level);
    }
    content
}

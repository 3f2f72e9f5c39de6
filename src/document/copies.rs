//! The copies that are kept beside a level, of what a save would otherwise lose.

use std::path::{Path, PathBuf};

use super::layout::Layout;
use crate::formats::Error;

/// Why a copy is kept, which its name says, as in `cave.conflict-1.ron`.
#[derive(Clone, Copy)]
pub(super) enum Reason {
    /// It is the side that lost a conflict.
    Conflict,
    /// Another level was saved in its place.
    Replaced,
}

impl Reason {
    fn word(self) -> &'static str {
        match self {
            Self::Conflict => "conflict",
            Self::Replaced => "replaced",
        }
    }
}

/// Where a copy of `level` can go without replacing any file.
pub(super) fn free_place(level: &Layout, reason: Reason) -> Result<Layout, Error> {
    let stem = level.level.file_stem().unwrap_or_default().display();
    let mut number = 1;
    loop {
        let place = Layout::for_new(&level.folder.join(format!("{stem}.{}-{number}.ron", reason.word())))?;
        if place.existing().is_empty() {
            return Ok(place);
        }
        number += 1;
    }
}

pub(super) fn is_copy(level: &Path) -> bool {
    let inner =
        level.file_stem().map(PathBuf::from).and_then(|stem| Some(stem.extension()?.to_str()?.to_owned()));
    inner.as_deref().and_then(|inner| inner.split_once('-')).is_some_and(|(word, number)| {
        [Reason::Conflict, Reason::Replaced].map(Reason::word).contains(&word)
            && number.parse::<u32>().is_ok()
    })
}

//! Refusing a run that would succeed while it drops work, since an editor's hook sees only the exit status.

use std::path::Path;

use super::report::with_remedy;
use crate::author::ProvenGraph;
use crate::document::{Document, Notice, profiles_lost};
use crate::formats::Error;

/// Refuses to start a recordings file while the level's recorded edges are in another. `check` would pass from then on.
pub(super) fn check_bake(document: &Document) -> Result<(), Error> {
    refuse(document, |notice| !has_recordings(document) && notice.strands_work())
}

/// Refuses to go on from an import while edges that were left behind are missing from the level.
pub(super) fn check_edges(document: &Document) -> Result<(), Error> {
    refuse(document, |notice| match notice {
        Notice::UnusedFile { edges, .. } if !has_recordings(document) => {
            edges.as_ref().is_none_or(|edges| !edges.is_empty())
        }
        _ => notice.strands_work(),
    })
}

/// Refuses to replace the export at `path` by one that lacks any of its profiles.
pub(super) fn check_profiles(proven_graphs: &[ProvenGraph], path: &Path) -> Result<(), Error> {
    let Some(lost) = profiles_lost(proven_graphs, path) else { return Ok(()) };
    let cause = format!(
        "would lose its graph for {lost}, so nothing was written. To keep that, give the --profile that it was exported \
         with, or add the profile to the level. To do without it, delete this file"
    );
    Err(Error::new(cause).in_file(path))
}

fn has_recordings(document: &Document) -> bool {
    document.recordings_path().is_some_and(Path::exists)
}

fn refuse(document: &Document, is_loss: impl Fn(&Notice) -> bool) -> Result<(), Error> {
    let Some(notice) = document.hidden_work(&[]).into_iter().find(is_loss) else { return Ok(()) };
    let remedy = with_remedy(&notice, document);
    Err(Error::new(format!(
        "{remedy}. To do without it, delete that file. Until then, this command is refused"
    )))
}

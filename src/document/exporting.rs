//! Writing an export, and telling whether one is up to date.

use std::path::{Path, PathBuf};

use super::{check_replaceable, listed, write_atomically};
use crate::author::ProvenGraph;
use crate::formats::{Error, Export, ExportFile, Level, Syntax, decode, read_text};

/// Writes the sound, enabled edges of `proven_graphs` to `path`, as JSON or RON by its extension.
pub(crate) fn export(
    level: &Level,
    proven_graphs: &[ProvenGraph],
    path: &Path,
    with_paths: bool,
) -> Result<(), Error> {
    write_atomically(path, export_text(level, proven_graphs, path, with_paths)?.as_bytes())
}

/// What [`export`] writes. It refuses a `path` that holds anything but an export.
pub(crate) fn export_text(
    level: &Level,
    proven_graphs: &[ProvenGraph],
    path: &Path,
    with_paths: bool,
) -> Result<String, Error> {
    let syntax = match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "json" => Syntax::Json,
        Some(extension) if extension == "ron" => Syntax::Ron,
        _ => return Err(Error::new("an export's name must end in .json or .ron").in_file(path)),
    };
    check_replaceable(path, "an export", |bytes| {
        decode(bytes).is_ok_and(|text| ExportFile::is_meant(&text))
    })?;
    ExportFile::new(level, proven_graphs.iter().map(|proven_graph| &*proven_graph.graph), with_paths)
        .write(syntax)
}

/// A list of the profiles that the export at `path` has a graph for, and `proven_graphs` do not. A file that does not load has none.
pub(crate) fn profiles_lost(proven_graphs: &[ProvenGraph], path: &Path) -> Option<String> {
    let graphs = read_text(path).and_then(|text| ExportFile::read(&text)).map(|file| file.graphs);
    let names = graphs.into_iter().flatten().map(|graph| graph.profile.name);
    let lost = Vec::from_iter(names.filter(|name| proven_graphs.iter().all(|it| it.name() != name)));
    (!lost.is_empty()).then(|| listed(&lost))
}

/// The first thing in which the export at `path` is not what `level` and `proven_graphs` give now.
pub(crate) fn stale_part(
    level: &Level,
    proven_graphs: &[ProvenGraph],
    path: &Path,
) -> Result<Option<String>, Error> {
    let text = read_text(path)?;
    let file = ExportFile::read(&text).map_err(|error| error.in_file(path))?;
    let part = file.difference(&ExportFile::new(
        level,
        proven_graphs.iter().map(|proven_graph| &*proven_graph.graph),
        true,
    ));
    // One that a game would refuse is damaged, and not merely stale.
    Export::from_file(file, &text).map_err(|error| error.in_file(path))?;
    Ok(part)
}

/// Where the export of a level in `folder` goes in the folder `exports`.
pub(crate) fn export_of(level: &Path, folder: &Path, exports: &Path) -> PathBuf {
    exports.join(level.strip_prefix(folder).unwrap_or(level)).with_extension("graph.json")
}

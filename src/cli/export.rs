//! `hopgraph export`

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use super::folder;
use super::options::Source;
use super::report::{Report, stale_bakes, warn, warn_of_broken};
use crate::author::ProvenGraph;
use crate::document::{Link, counted, export_of, export_text, profiles_lost, write_atomically};
use crate::formats::{Error, read_text};

#[derive(Debug, clap::Args)]
#[command(mut_arg("level", |level| level.help("The level file, or a folder for all the levels in it")))]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// Where to write it: FILE.json or FILE.ron; for a folder, the folder for each NAME.graph.json
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out each edge's positions, which followers do not need
    #[arg(long)]
    no_paths: bool,
}

pub(super) fn run(options: &Options) -> Result<ExitCode, Error> {
    let Options { source, output, no_paths } = options;
    if !source.level.is_dir() {
        return export_level(source, output, !no_paths, false)
            .map(|report| report.unwrap_or_default().print());
    }
    if !output.is_dir()
        && (output.exists() || output.extension().is_some_and(|own| own == "json" || own == "ron"))
    {
        return Err(
            Error::new("is a file's name; a folder of levels is exported to a folder").in_file(output)
        );
    }
    folder::run(&source.level, "exported", false, |level| {
        export_level(&source.at(level), &export_of(level, &source.level, output), !no_paths, true)
    })
}

/// None if it `may_skip` an export that is up to date, and does.
pub(super) fn export_level(
    source: &Source,
    output: &Path,
    with_paths: bool,
    may_skip: bool,
) -> Result<Option<Report>, Error> {
    let opened = source.open()?;
    opened.check_output(output)?;
    let (proven_graphs, level) = (opened.all(), opened.level());
    let without_edges = opened.document.without_their_edges(&proven_graphs);
    if !without_edges.is_empty() {
        let mut lines = Vec::from_iter(without_edges.iter().map(ToString::to_string));
        lines.push(format!("{} was not written", output.display()));
        return Ok(Some(Report { lines, json: None, failed: true }));
    }
    let text = export_text(&level, &proven_graphs, output, with_paths)?;
    let is_skipped = may_skip && read_text(output).is_ok_and(|written| written == text);
    if !is_skipped {
        let lost = profiles_lost(&proven_graphs, output);
        write_atomically(output, text.as_bytes())?;
        lost.inspect(|lost| warn(&format!("{} no longer has a graph for {lost}", output.display())));
    }
    warn_of_broken(&proven_graphs);
    let problems = opened.locate(&level.playtest.problems(&ProvenGraph::graphs(&proven_graphs)));
    let changed_map = Link::change_since_import(&opened.document);
    for warning in changed_map.iter().chain(&stale_bakes(&opened.document, &proven_graphs)).chain(&problems) {
        warn(warning);
    }
    let edges =
        counted(proven_graphs.iter().map(|proven_graph| proven_graph.graph.edges().len()).sum(), "edge");
    let line = format!("wrote {}: {edges} for {}", output.display(), counted(proven_graphs.len(), "profile"));
    Ok((!is_skipped).then(|| Report { lines: vec![line], ..Report::default() }))
}

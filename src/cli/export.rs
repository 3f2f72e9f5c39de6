//! `hopgraph export`

use std::path::PathBuf;

use super::options::Source;
use super::report::{Report, warn, warn_of_broken};
use crate::author::Survey;
use crate::document::{Link, counted, export};
use crate::formats::Error;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// Where to write it: FILE.json or FILE.ron
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Leave out each edge's positions, which followers do not need
    #[arg(long)]
    no_paths: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let opened = options.source.open()?;
    opened.check_output(&options.output)?;
    let surveys = opened.all();
    let level = opened.level();
    export(&level, &surveys, &options.output, !options.no_paths)?;
    warn_of_broken(&surveys);
    let problems = opened.locate(&level.playtest.problems(&Survey::graphs(&surveys)));
    let changed_map = Link::change_since_import(&opened.document);
    for warning in changed_map.iter().chain(&opened.stale_bakes(&surveys)).chain(&problems) {
        warn(warning);
    }
    let edges = counted(surveys.iter().map(|survey| survey.graph.edges().len()).sum(), "edge");
    let line =
        format!("wrote {}: {edges} for {}", options.output.display(), counted(surveys.len(), "profile"));
    Ok(Report { lines: vec![line], ..Report::default() })
}

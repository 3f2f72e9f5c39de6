//! `hopgraph bake`

use std::sync::atomic::Ordering;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::options::Source;
use super::report::Report;
use crate::author::{Bake, Progress, Survey};
use crate::document::{Edit, counted};
use crate::formats::Error;
use crate::nav::Origin;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let mut opened = options.source.open()?;
    let surveys = opened.all();
    opened.document.apply(&Edit::Bake(bake(&surveys))).map_err(Error::new)?;
    opened.document.save()?;

    let (mut lines, mut edges, mut baked) = (Vec::new(), 0, 0);
    for survey in &surveys {
        let of_profile = || opened.document.recordings().of(survey.name());
        let (all, own) =
            (of_profile().count(), of_profile().filter(|edge| edge.origin == Origin::Baked).count());
        let nodes = counted(survey.graph.nodes().len(), "node");
        lines.push(format!(
            "{}: {nodes}, {}, {} recorded",
            survey.name(),
            counted(own, "baked edge"),
            all - own
        ));
        (edges, baked) = (edges + all, baked + own);
    }
    Ok(Report { lines, json: options.json.then(|| json!({"edges": edges, "baked": baked})), failed: false })
}

/// The bar shows only on a terminal.
fn bake(surveys: &[Survey]) -> Vec<Bake> {
    let bar = ProgressBar::new(surveys.iter().map(|survey| survey.graph.nodes().len() as u64).sum());
    bar.set_style(
        ProgressStyle::with_template("baking {wide_bar} {pos}/{len} nodes, {eta} left")
            .unwrap_or_else(|_| bar.style()),
    );
    let (progress, waiting) = (Progress::default(), std::thread::current());
    let bakes = std::thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let bakes: Vec<Bake> =
                surveys.iter().filter_map(|survey| Bake::new(survey, None, &progress)).collect();
            waiting.unpark();
            bakes
        });
        while !bar.is_hidden() && !worker.is_finished() {
            bar.set_position(progress.done.load(Ordering::Relaxed) as u64);
            std::thread::park_timeout(Duration::from_millis(40));
        }
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    });
    bar.finish_and_clear();
    bakes
}

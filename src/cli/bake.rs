//! `hopgraph bake`

use std::process::ExitCode;
use std::sync::atomic::Ordering;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::options::{Opened, Source};
use super::report::{Report, is_held_back, say, tight_edges, warn};
use super::{folder, losses};
use crate::author::{Bake, Progress, ProvenGraph, ReachChange};
use crate::document::{Edit, Link, Retyped, counted, reach_changes};
use crate::formats::{Error, Recording};
use crate::nav::Origin;

#[derive(Debug, clap::Args)]
#[command(mut_arg("level", |level| level.help("The level file, or a folder for all the levels in it")))]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// How many times a level that changes during its bake is baked.
const ROUNDS: usize = 4;

pub(super) fn run(options: &Options) -> Result<ExitCode, Error> {
    let Options { source, json } = options;
    if !source.level.is_dir() {
        return bake_level(source, *json).map(Report::print);
    }
    folder::run(&source.level, "baked", *json, |level| bake_if_stale(&source.at(level), *json))
}

/// None if the bake is up to date.
pub(super) fn bake_if_stale(source: &Source, as_json: bool) -> Result<Option<Report>, Error> {
    let opened = source.open_quietly()?;
    let is_baked = opened.all().iter().all(|proven_graph| opened.document.is_baked(proven_graph));
    for change in Link::change_since_import(&opened.document).iter() {
        warn(change);
    }
    (!is_baked).then(|| bake_level(source, as_json)).transpose()
}

fn bake_level(source: &Source, as_json: bool) -> Result<Report, Error> {
    let (mut opened, proven_graphs, bakes) = bake_latest(source)?;
    opened.warn_if_unnamed();
    let before = opened.document.content().recordings.clone();
    opened.document.apply(&Edit::Bake(bakes.clone())).map_err(Error::new)?;
    opened.save()?;
    for warning in opened.hidden_work() {
        warn(&warning);
    }

    let (mut lines, mut edges, mut baked) = (Vec::new(), 0, 0);
    let (level, mut changes, mut tight) = (opened.document.level(), Vec::new(), Vec::new());
    for (earlier, bake) in proven_graphs.iter().zip(&bakes) {
        let proven_graph = bake.proven(level, opened.document.recordings(), earlier);
        let of_profile = || opened.document.recordings().of(proven_graph.name());
        let (all, own) =
            (of_profile().count(), of_profile().filter(|edge| edge.origin == Origin::Baked).count());
        let nodes = counted(proven_graph.graph.nodes().len(), "node");
        lines.push(if proven_graph.graph.profile().flies() {
            format!("{}: flies, and needs no edges", proven_graph.name())
        } else {
            format!(
                "{}: {nodes}, {}, {} recorded",
                proven_graph.name(),
                counted(own, "baked edge"),
                all - own
            )
        });
        proven_graph.graph.profile().capped_push().iter().for_each(|remark| warn(remark));
        let tags = opened.tags(&proven_graph);
        let (ids, said) = tight_edges(&proven_graph, &tags);
        tight.extend(ids);
        lines.extend(said);
        for (edge, fault) in
            proven_graph.broken().filter(|(edge, _)| edge.origin == Origin::Baked && edge.has_notes())
        {
            let fault = fault.renumbered(|node| tags.number(node));
            warn(&format!(
                "edge {} is broken ({fault}), and is kept for its name, cost or `disabled`; delete it if the move is gone",
                edge.id
            ));
        }
        Retyped::new(earlier, &before, opened.document.recordings())
            .remarks()
            .for_each(|remark| warn(&remark));
        let change = ReachChange::new(level, &before, &proven_graph);
        for line in reach_changes(&change, |node| tags.number(node)) {
            say(&format!("{}: {line}", proven_graph.name()));
        }
        let further =
            change.further.iter().map(|it| json!({"node": it.node, "before": it.before, "after": it.after}));
        changes.push(json!({
            "name": proven_graph.name(), "lost": change.lost, "gained": change.gained, "further": Vec::from_iter(further),
        }));
        edges += all;
        baked += own;
    }
    Ok(Report {
        lines,
        json: as_json.then(|| json!({"edges": edges, "baked": baked, "tight": tight, "profiles": changes})),
        failed: false,
    })
}

/// The files as they are when the bake is over, with a bake that is for them.
fn bake_latest(source: &Source) -> Result<(Opened, Vec<ProvenGraph>, Vec<Bake>), Error> {
    let is_baked = |edge: &Recording| edge.origin == Origin::Baked;
    let mut opened = source.open_quietly()?;
    losses::check_bake(&opened.document)?;
    opened.check_replacing(is_baked)?;
    let (mut proven_graphs, mut bakes) = (opened.all(), Vec::new());
    for _ in 0..ROUNDS {
        bakes = bake(&proven_graphs, &bakes);
        let latest = source.open_quietly()?;
        if latest.document.level() != opened.document.level() || latest.chosen != opened.chosen {
            proven_graphs = latest.all();
        }
        opened = latest;
        if proven_graphs.len() == bakes.len()
            && bakes.iter().zip(&proven_graphs).all(|(bake, proven_graph)| bake.is_for(proven_graph))
        {
            opened.check_replacing(is_baked)?;
            return Ok((opened, proven_graphs, bakes));
        }
        say("the level changed during the bake: baking what changed again");
    }
    Err(Error::new("it keeps changing during the bake, so nothing was saved").in_file(&source.level))
}

/// The bar shows only on a terminal, and for a level on its own.
fn bake(proven_graphs: &[ProvenGraph], earlier: &[Bake]) -> Vec<Bake> {
    let nodes = proven_graphs.iter().map(|proven_graph| proven_graph.graph.nodes().len() as u64).sum();
    let bar = if is_held_back() { ProgressBar::hidden() } else { ProgressBar::new(nodes) };
    bar.set_style(
        ProgressStyle::with_template("baking {wide_bar} {pos}/{len} nodes, {eta} left")
            .unwrap_or_else(|_| bar.style()),
    );
    let (progress, waiting) = (Progress::default(), std::thread::current());
    let bakes = std::thread::scope(|scope| {
        let worker = scope.spawn(|| {
            let earlier = |proven_graph: &ProvenGraph| {
                earlier.iter().find(|bake| bake.profile() == proven_graph.name())
            };
            let bakes: Vec<Bake> = proven_graphs
                .iter()
                .filter_map(|proven_graph| Bake::new(proven_graph, earlier(proven_graph), &progress))
                .collect();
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

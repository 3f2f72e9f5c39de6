//! What `fit`, `record --trace` and `check --trace` share, and the work of the last two.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};

use super::options::{self, Opened};
use super::report::{Report, warn};
use crate::author::{ControlNames, Hints, LaidTrace, ProvenGraph, Traced, Verdicts, record_trace, verdicts};
use crate::document::{Edit, counted, listed};
use crate::formats::{Error, Recording, Row, Trace, read_text};
use crate::nav::{EdgeId, EdgeKind};
use crate::sim::Vec2;

pub(super) const FLAGS: ControlNames = ControlNames { scale: "--scale", offset: "--offset", size: "--size" };

/// The profile is in doubt if more edges than this fail, and more than one in this many.
const MANY: usize = 5;

/// The flags for a trace whose unit or origin cannot be told from the level.
#[derive(Debug, clap::Args)]
pub(super) struct Reading {
    /// The level's pixels for each unit of the trace [default: found from the level]
    #[arg(long, value_name = "PX", value_parser = scale, requires = "trace")]
    scale: Option<f64>,
    /// What to add to the trace's scaled positions to get the centre of the feet [default: found from the level]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point, requires = "trace")]
    offset: Option<Vec2>,
}

fn scale(text: &str) -> Result<f64, String> {
    text.parse().ok().filter(|scale| (1e-6..=1e6).contains(scale)).ok_or("expected a number above 0".into())
}

impl Reading {
    pub fn hints(&self) -> Hints {
        Hints { scale: self.scale, offset: self.offset }
    }

    /// `trace`, which came from `path`, on `proven_graph`'s level, and lines to say how it was read if that is not plain.
    fn takes(
        &self,
        trace: &Trace,
        path: &Path,
        proven_graph: &ProvenGraph,
    ) -> Result<(LaidTrace, Vec<String>), Error> {
        let takes = LaidTrace::new(trace, proven_graph.terrain(), self.hints())
            .map_err(|error| error.worded(FLAGS).in_file(path))?;
        let profile = proven_graph.graph.profile();
        let mut lines = Vec::from_iter(takes.frame.describe(Vec2::new(profile.width, profile.height)));
        lines.extend(takes.assumed_rate.map(|rate| rate.to_string()));
        Ok((takes, lines))
    }
}

pub(super) fn read_trace(path: &Path) -> Result<Trace, Error> {
    Trace::read(&read_text(path)?).map_err(|error| error.in_file(path))
}

/// Keeps the moves of the trace at `path` as edges of the first profile.
pub(super) fn record(
    opened: &mut Opened,
    path: &Path,
    reading: &Reading,
    dry_run: bool,
) -> Result<Report, Error> {
    let proven_graph = opened.first();
    let (takes, mut lines) = reading.takes(&read_trace(path)?, path, &proven_graph)?;
    let (outcomes, tags) = (record_trace(&proven_graph, &takes.takes), opened.tags(&proven_graph));
    let made = outcomes
        .iter()
        .filter_map(|(_, outcome)| if let Traced::New(made) = outcome { Some(made.0.clone()) } else { None });
    let made = Vec::from_iter(made);
    let ids = opened.document.recordings().ids_for(&made);
    opened.document.apply(&Edit::AddEdges(made)).map_err(Error::new)?;
    let mut renumbered = BTreeMap::new();
    if opened.document.is_modified() && !dry_run {
        opened.warn_if_unnamed();
        renumbered.extend(opened.save()?.renumbered);
    }
    let (mut recorded, mut links, mut known) = (Vec::new(), Vec::new(), 0);
    for (line, outcome) in &outcomes {
        match outcome {
            Traced::New(made) => {
                let (given, edge) = (ids[recorded.len()], &made.1);
                let id = renumbered.get(&given).copied().unwrap_or(given);
                recorded.push(id);
                links.extend((edge.kind == EdgeKind::Link).then_some(id));
                let (kind, ticks) = (edge.kind.label(), counted(edge.inputs.len(), "tick"));
                lines.push(format!(
                    "line {line}: Recorded edge {id}: {kind} from node {} to node {}, {ticks}",
                    tags.number(edge.from.node),
                    tags.number(edge.to.node)
                ));
            }
            Traced::Known => known += 1,
            Traced::Unsound(fault) => {
                lines.push(format!("line {line}: Not added: {}", fault.renumbered(|node| tags.number(node))))
            }
        }
    }
    lines.push(format!(
        "{} between nodes: {} recorded for {}, {known} known already",
        counted(outcomes.len(), "move"),
        recorded.len(),
        proven_graph.name()
    ));
    if !links.is_empty() {
        lines.push(format!(
            "{} kept with buttons and path, since the profile cannot make the same move",
            counted(links.len(), "link")
        ));
    }
    if dry_run && !recorded.is_empty() {
        lines.push("dry run: nothing was saved".into());
    }
    Ok(Report {
        lines,
        json: Some(json!({"recorded": recorded, "links": links, "known": known})),
        failed: false,
    })
}

/// What a trace of pilots says about one profile's edges.
#[derive(Debug, Default)]
pub(super) struct Failures {
    pub lines: Vec<String>,
    pub failed: Vec<EdgeId>,
    /// The lines at which moves start that match no edge, and whether any of those lands nowhere.
    pub unmatched: Vec<usize>,
    pub has_unmatched_fall: bool,
    /// The moves that a drill found, until a repair gives them the ids `added`.
    lacking: Vec<Recording>,
    pub added: Vec<EdgeId>,
    /// The report has one for each edge that was tried.
    pub attempts: Vec<Value>,
}

impl Failures {
    /// Finds the failures for the profile whose edges the trace at `path` names, or else the first.
    pub fn find(
        opened: &Opened,
        proven_graphs: &[ProvenGraph],
        path: &Path,
        reading: &Reading,
    ) -> Result<Self, Error> {
        let trace = read_trace(path)?;
        let is_named = |proven_graph: &&ProvenGraph| {
            let is_its = |row: &Row| row.edge.is_some_and(|id| proven_graph.edges.contains_key(&id));
            trace.rows.iter().any(is_its) || Verdicts::concern(&proven_graph.graph, &trace.rows)
        };
        let named = proven_graphs.iter().find(is_named);
        let proven_graph = named.unwrap_or(&proven_graphs[0]);
        let (takes, lines) = reading.takes(&trace, path, proven_graph)?;
        let (verdicts, unexplained) = verdicts(&proven_graph.graph, &takes);
        let mut unknown = unexplained.edges;
        let tried = &verdicts.attempts;
        unknown.retain(|id| proven_graph.edges.get(id).is_none_or(|(edge, _)| edge.enabled));
        if !unknown.is_empty() {
            let some = listed(&unknown[..unknown.len().min(5)]);
            warn(&format!(
                "{} names {} that {} does not have, such as {some}: the game may have an old export",
                path.display(),
                counted(unknown.len(), "edge"),
                proven_graph.name()
            ));
        }
        let (mut found, tags) = (Self { lines, ..Self::default() }, opened.tags(proven_graph));
        let (tries, misses) = tried
            .values()
            .fold((0, 0), |(tries, misses), each| (tries + each.count, misses + each.failures.len()));
        found.lines.push(format!(
            "{}: {} tried in {}, {misses} of {tries} times in vain",
            proven_graph.name(),
            counted(tried.len(), "edge"),
            path.display()
        ));
        (found.unmatched, found.has_unmatched_fall) = (unexplained.moves, !unexplained.falls.is_empty());
        if let Some(line) = unexplained.falls.first().or(found.unmatched.first()) {
            found.lines.push(format!(
                "  {} could not be matched to an edge, as at line {line}, and {} of those ended in a fall: log the `edge` column",
                counted(found.unmatched.len(), "move"),
                unexplained.falls.len()
            ));
        }
        if tried.is_empty() {
            warn(&format!("{} shows no edge being tried, so it says nothing of them", path.display()));
        }
        let excuse = if takes.is_a_drills {
            "; nothing surer connects, so it is kept"
        } else {
            "; that is rare, so it is kept"
        };
        for (&id, each) in tried {
            found.attempts.push(json!({"id": id, "tries": each.count, "failures": each.failures.len()}));
            let Some(((line, at), edge)) = each.failures.first().zip(proven_graph.graph.edge(id)) else {
                continue;
            };
            let has_failed = verdicts.failed.contains(&id);
            found.failed.extend(has_failed.then_some(id));
            let (start, kept) = (edge.from.position, if has_failed { "" } else { excuse });
            found.lines.push(format!(
                "  edge {id}, a {} from ({:.0}, {:.0}), failed {} of {}, first at line {line}, ending at ({:.0}, {:.0}){kept}",
                edge.kind.label(), start.x, start.y, each.failures.len(), counted(each.count, "time"), at.x, at.y
            ));
        }
        if found.failed.len() > MANY && found.failed.len() * MANY > tried.len() {
            warn(
                "so many edges fail that the profile is likely not the game's. Fit it again, and bake, before disabling any",
            );
        }
        for (recording, edge) in verdicts.found {
            let (Vec2 { x, y }, from, to) =
                (edge.from.position, tags.number(edge.from.node), tags.number(edge.to.node));
            found.lines.push(format!("  the drill made a move at ({x:.0}, {y:.0}) from node {from} to node {to} that the graph lacks"));
            found.lacking.push(recording);
        }
        Ok(found)
    }

    /// Disables what failed, and adds what a drill found. A baked edge stays baked, so that a new bake keeps it disabled.
    pub fn repair(&mut self, opened: &mut Opened, before: &[ProvenGraph]) -> Result<(), Error> {
        self.added = opened.document.recordings().ids_for(&self.lacking);
        opened.document.apply(&Edit::AddEdges(std::mem::take(&mut self.lacking))).map_err(Error::new)?;
        self.lines.extend(self.added.iter().map(|id| format!("added edge {id}")));
        opened
            .document
            .apply(&Edit::DisableEdges(self.failed.iter().copied().collect()))
            .map_err(Error::new)?;
        self.lines.extend(self.failed.iter().map(|id| format!("disabled edge {id}")));
        for (before, after) in before.iter().zip(opened.all()) {
            let tags = opened.tags(before);
            let failed = self.failed.iter().filter_map(|&id| before.graph.edge(id));
            for edge in
                failed.filter(|edge| !after.graph.connected(edge.from.node, false)[edge.to.node.index()])
            {
                warn(&format!(
                    "without edge {}, no route leads from node {} to node {}. Play that move in the game, and `record --trace` it",
                    edge.id,
                    tags.number(edge.from.node),
                    tags.number(edge.to.node)
                ));
            }
        }
        Ok(())
    }
}

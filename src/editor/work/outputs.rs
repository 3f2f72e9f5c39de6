//! Exports and pictures.

use std::path::Path;

use super::workbench::Workbench;
use crate::author::Trip;
use crate::document::{Link, counted, export, profiles_lost, sentence, write_atomically};
use crate::draw::{Ink, Subject, render};
use crate::editor::action::Action;
use crate::formats::Error;
use crate::nav::Planner;

pub(super) fn export_to(bench: &mut Workbench, path: &Path) -> Result<(), Error> {
    bench.document.check_output(path)?;
    let findings = bench.findings();
    let (document, out, proven_graphs) = (&*bench.document, &mut bench.out, &findings.proven_graphs);
    if let Some(lack) = document.without_their_edges(proven_graphs).first() {
        return Err(Error::new(format!("Not exported: {lack}. See Problems.")));
    }
    let lost = profiles_lost(proven_graphs, path);
    export(document.level(), proven_graphs, path, true)?;
    out.push(Action::Exported(path.to_owned()));
    let edges =
        counted(proven_graphs.iter().map(|proven_graph| proven_graph.graph.edges().len()).sum(), "edge");
    out.say(format!("Exported {edges} to {}", path.display()), Ink::Good);
    if let Some(lost) = lost {
        out.say(format!("The export no longer has a graph for {lost}"), Ink::Warning);
    }
    if findings.broken_count() > 0 {
        out.say(format!("Left out {}", counted(findings.broken_count(), "broken edge")), Ink::Warning);
    }
    let stale_bake = document.stale_bakes(proven_graphs).first().map(ToString::to_string);
    for warning in Link::change_since_import(document).into_iter().chain(stale_bake) {
        out.say(sentence(&warning), Ink::Warning);
    }
    Ok(())
}

pub(super) fn save_picture(bench: &mut Workbench, path: &Path) -> Result<(), Error> {
    let (findings, materials) = (bench.findings(), &bench.materials);
    let (graph, state) = (&findings.proven_graph().graph, &materials.level);
    let trip = |ends| Trip::between(graph, &mut Planner::new(), ends, state, None);
    let subject = match (materials.edge, materials.errand.and_then(trip)) {
        (Some(edge), _) => Subject::Edge(edge),
        (None, Some(trip)) => Subject::Trip(Box::new(trip)),
        (None, None) => Subject::Level(state.clone()),
    };
    save(bench, findings.profile, subject, path)
}

pub(super) fn save_finding(bench: &mut Workbench, path: &Path) -> Result<(), Error> {
    let (game, finding) = bench
        .materials
        .finding
        .take()
        .ok_or_else(|| Error::new("The level has changed, and no longer has that run."))?;
    save(bench, 0, Subject::Finding(game, finding.into(), Vec::new()), path)
}

/// The picture has the nodes of the profile at this index.
fn save(bench: &mut Workbench, profile: usize, subject: Subject, path: &Path) -> Result<(), Error> {
    bench.document.check_output(path)?;
    let (mut findings, materials) = (bench.findings(), &bench.materials);
    findings.proven_graphs.swap(0, profile);
    let backdrop = (materials.art.as_deref(), &materials.upstream.remarks.left_out[..]);
    write_atomically(
        path,
        &render(
            bench.document.level(),
            backdrop,
            &findings.proven_graphs,
            &findings.atlases[profile],
            subject,
            path,
        )?,
    )?;
    bench.out.say(format!("Saved {}", path.display()), Ink::Good);
    Ok(())
}

//! Putting mended and baked edges in the document.

use std::collections::BTreeSet;

use super::workbench::Workbench;
use crate::author::{Bake, ProvenGraph, change_of_platform, repair_all};
use crate::document::{Edit, Retyped, counted, listed};
use crate::draw::Ink;
use crate::editor::action::Action;
use crate::editor::state::analysis::Findings;
use crate::editor::state::job::is_large;
use crate::editor::state::rebake::Rebake;
use crate::editor::state::selection::Selection;
use crate::nav::{EdgeId, Origin};

/// With no `chosen`, every broken edge.
pub(super) fn repair(bench: &mut Workbench, chosen: Option<&BTreeSet<EdgeId>>) {
    let (findings, is_chosen) = (bench.findings(), |id| chosen.is_none_or(|chosen| chosen.contains(&id)));
    let (mut broken, mut mended, mut moves) = (0, Vec::new(), Vec::new());
    for (proven_graph, atlas) in findings.proven_graphs.iter().zip(&findings.atlases) {
        broken += proven_graph.broken().filter(|(edge, _)| is_chosen(edge.id)).count();
        for edge in repair_all(proven_graph, is_chosen) {
            let change =
                change_of_platform(proven_graph.terrain(), &proven_graph.edges[&edge.id].0, &edge, |node| {
                    atlas.number(node)
                });
            moves.extend(change.map(|change| (edge.id, change)));
            mended.push(edge);
        }
    }
    let count = mended.len();
    if !bench.apply(&Edit::RepairEdges(mended)) {
        return;
    }
    let (text, ink) = match (count, broken - count) {
        (0, 0) => ("No edge is broken".into(), Ink::Text),
        (_, 0) => (format!("Repaired {}", counted(count, "edge")), Ink::Good),
        (0, left) => {
            (format!("Nothing mends {}: no move joins those nodes now", counted(left, "edge")), Ink::Warning)
        }
        (_, left) => {
            (format!("Repaired {}; nothing mends the other {left}", counted(count, "edge")), Ink::Warning)
        }
    };
    bench.out.say(text, ink);
    let what = match &moves[..] {
        [] => return,
        [(id, change)] => format!("Edge {id} {change}"),
        _ => {
            let ids = Vec::from_iter(moves.iter().map(|(id, _)| id));
            format!("Edges {} now start or land on other ground", listed(&ids))
        }
    };
    // After a long repair, the designer has something else in hand.
    if !is_large(bench.document.content()) {
        bench.out.select(Selection::of_edges(moves.iter().map(|(id, _)| *id)));
    }
    bench.out.say(format!("{what}. Undo takes that back."), Ink::Warning);
}

/// One that was not `asked` for joins the step that called for it.
pub(super) fn take_bake(bench: &mut Workbench, bakes: Vec<Bake>, asked: bool) {
    let (before, earlier) = (bench.document.content().recordings.clone(), bench.findings());
    if !asked {
        // If it is refused, Problems says that the bake is out of date.
        let _ = bench.document.amend(&Edit::Bake(bakes));
    } else if bench.apply(&Edit::Bake(bakes)) {
        let text = summary(&bench.findings());
        bench.out.say(text, Ink::Good);
    }
    if let Some(loss) = Retyped::loss(&earlier.proven_graphs, &before, bench.document.recordings()) {
        bench.out.say(loss, Ink::Warning);
    }
    let findings = bench.findings();
    let rebake = Rebake::new(&before, &findings);
    for (proven_graph, (lines, ink)) in findings.proven_graphs.iter().zip(&rebake.news) {
        for line in lines {
            bench.out.say(format!("For {}, {line}", proven_graph.name()), *ink);
        }
    }
    bench.out.push(Action::Rebaked(rebake));
}

fn summary(findings: &Findings) -> String {
    let tell = |proven_graph: &ProvenGraph| {
        let baked = proven_graph.edges.values().filter(|(edge, _)| edge.origin == Origin::Baked);
        let (edges, nodes) =
            (counted(baked.count(), "edge"), counted(proven_graph.graph.nodes().len(), "node"));
        format!("{edges} on {nodes} for {}", proven_graph.name())
    };
    format!("Baked {}", listed(&Vec::from_iter(findings.proven_graphs.iter().map(tell))))
}

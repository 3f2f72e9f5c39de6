//! The map behind the open level: its art, and importing it again when it is saved.

use std::sync::Arc;

use super::workbench::Workbench;
use crate::document::{Link, counted, stamp};
use crate::draw::Ink;
use crate::editor::action::Action;
use crate::editor::state::layout::Panel;
use crate::editor::state::upstream::Upstream;
use crate::formats::Rule;
use crate::import::convert;

pub(super) fn follow_map(bench: &mut Workbench) {
    read_map(bench);
    bench.out.push(Action::SetUpstream(bench.materials.upstream.clone()));
}

fn read_map(bench: &mut Workbench) {
    let upstream = &mut bench.materials.upstream;
    upstream.named = Upstream::named_by(bench.document);
    let Some((source, (path, level))) = bench.document.level().source.clone().zip(upstream.named.clone())
    else {
        *upstream = Upstream::default();
        return;
    };
    // Stamps come first, so that a save during the reading is noticed next time.
    let known = upstream.watched.drain(..).map(|(file, _)| file).filter(|file| *file != path);
    upstream.watched = known.chain([path.clone()]).map(|file| (file.clone(), stamp(&file))).collect();
    let link = match Link::load(&path, level.as_deref()) {
        Ok(link) => Arc::new(link),
        Err(error) => {
            upstream.error = Some(error.to_string());
            return bench.out.say(format!("The map was not imported. {error}"), Ink::Broken);
        }
    };
    for file in &link.map.files {
        if upstream.watched.iter().all(|(known, _)| known != file) {
            upstream.watched.push((file.clone(), stamp(file)));
        }
    }
    upstream.catalogue = link.map.catalogue();
    upstream.error = None;
    upstream.link = Some(link.clone());
    if link.map.hash == source.hash {
        upstream.warnings =
            convert(&link.map, &source.rules).map(|imported| imported.warnings).unwrap_or_default();
    } else if import(bench, source.rules) {
        match bench.findings().broken_count() {
            0 => bench.out.say("Imported the map again; no edge is broken", Ink::Good),
            broken => {
                bench
                    .out
                    .say(format!("Imported the map again: {}", counted(broken, "broken edge")), Ink::Warning);
                bench.out.push(Action::Show(Panel::Problems));
            }
        }
    }
}

/// Imports the map by `rules`. False, with a message, if that fails.
pub(super) fn import(bench: &mut Workbench, rules: Vec<Rule>) -> bool {
    let Some(link) = bench.materials.upstream.link.clone() else { return false };
    bench.out.push(Action::CancelTool);
    let (edit, warnings) = match link.import(bench.document, rules) {
        Ok(imported) => imported,
        Err(error) => {
            bench.out.say(format!("The map was not imported. {error}"), Ink::Broken);
            return false;
        }
    };
    bench.materials.upstream.warnings = warnings;
    bench.out.push(Action::SetUpstream(bench.materials.upstream.clone()));
    let is_done = bench.apply(&edit);
    let findings = bench.findings();
    bench.out.push(Action::Imported(findings));
    is_done
}

//! Describes a trace from the game: its path, the edges that failed in it, and the jumps of a fit.

use crate::draw::{Ink, Scene};
use crate::editor::state::tracing::Tracing;
use crate::editor::view::View;
use crate::sim::Bounds;

/// The most stretches of the path, and the most jumps, that are drawn at once.
const MOST: usize = 1500;

/// With more stretches than this in view, each is fainter, so that together they hide nothing.
const FEW: f32 = 40.0;

pub fn describe(view: &View, tracing: &Tracing, scene: &mut Scene) {
    let (settings, in_view) = (view.settings, view.camera.view());
    let fit = tracing.fitted().filter(|_| settings.show_fit);
    if let (Ok(reading), true) = (&tracing.reading, settings.show_trace) {
        let stretches = reading.stretches.iter().filter(|(bounds, _)| bounds.overlaps(&in_view));
        let stretches = Vec::from_iter(stretches.take(MOST));
        let strongest = if fit.is_some() { 0.2 } else { 0.45 };
        let alpha = strongest * (FEW / stretches.len() as f32).sqrt().min(1.0);
        for (_, path) in stretches {
            scene.line(scene.thinned(path), 1.0, Ink::Trace, alpha);
        }
    }
    let is_in_view = |[traced, _]: &&[Vec<_>; 2]| Bounds::around(traced.iter().copied()).overlaps(&in_view);
    for [traced, fitted] in fit.iter().flat_map(|fit| &fit.arcs).filter(is_in_view).take(MOST) {
        scene.line(scene.thinned(traced), 3.0 * scene.weight, Ink::Trace, 0.55);
        scene.dashes(scene.thinned(fitted), 1.5, Ink::Route, 1.0);
    }
    for (id, attempts) in tracing.missed().filter(|_| settings.show_failed && fit.is_none()) {
        let Some((_, verdict)) =
            view.shown.proven_graph().edges.get(&id).filter(|(_, verdict)| verdict.bounds.overlaps(&in_view))
        else {
            continue;
        };
        let alpha = if tracing.has_failed(id) { 1.0 } else { 0.5 };
        scene.line(scene.thinned(&verdict.path), 3.0 * scene.weight, Ink::Warning, alpha);
        scene.arrow(&verdict.path, 11.0, Ink::Warning, alpha);
        for &(_, end) in attempts.failures.iter().take(8) {
            scene.cross(end, Ink::Warning);
        }
        let text = format!("missed {} of {}", attempts.failures.len(), attempts.count);
        scene.label_if_clear(verdict.path[verdict.path.len() / 2], 12.0, text, Ink::Warning);
    }
}

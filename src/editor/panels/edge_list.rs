//! The list of edges, and the filter that it shares with the canvas.

use std::sync::{Arc, Weak};

use egui::{RichText, Ui};

use super::widgets::{muted, row};
use crate::author::{Survey, Verdict};
use crate::draw::Ink;
use crate::editor::app::App;
use crate::editor::state::selection::click_select;
use crate::editor::theme::colour;
use crate::formats::Recording;
use crate::nav::{EdgeId, EdgeKind, Graph, Origin};

#[derive(Default)]
pub struct Filter {
    text: String,
    kind: Option<EdgeKind>,
    /// The edges that pass, and the filter and the graph for which they were listed.
    listed: Arc<[EdgeId]>,
    listed_for: ((String, Option<EdgeKind>), Weak<Graph>),
}

impl Filter {
    pub fn is_on(&self) -> bool {
        self.kind.is_some() || !self.text.trim().is_empty()
    }

    /// Every word typed has to begin a word of the edge's row; a number has to be one.
    fn passes(&self, edge: &Recording, verdict: &Verdict) -> bool {
        let fits = |word: &str, own: &str| {
            if word.parse::<u32>().is_ok() { own == word } else { own.starts_with(word) }
        };
        let has =
            |word: &str| summary(edge, verdict).to_lowercase().split([' ', ',']).any(|own| fits(word, own));
        self.kind.is_none_or(|kind| kind == verdict.kind)
            && self.text.to_lowercase().split_whitespace().all(has)
    }
}

impl App {
    pub fn shows_edge(&self, edge: &Recording, verdict: &Verdict) -> bool {
        self.settings.show_edges && self.panels.filter.passes(edge, verdict)
    }

    /// Selects the edge alone, and brings it into view.
    pub fn go_to_edge(&mut self, id: EdgeId) {
        self.selection = crate::editor::state::selection::Selection::of_edges([id]);
        self.edge().into_iter().for_each(|(_, verdict)| self.camera.reveal(verdict.bounds));
    }
}

fn summary(edge: &Recording, verdict: &Verdict) -> String {
    let course = verdict
        .outcome
        .as_ref()
        .map_or(format!("at {:.0} {:.0}, broken", edge.start.x, edge.start.y), |edge| {
            format!("{} to {}", edge.from.node, edge.to.node)
        });
    let origin = if edge.origin == Origin::Baked { "baked" } else { "recorded" };
    let notes = [origin, if edge.enabled { "" } else { "disabled" }, &edge.name]
        .into_iter()
        .filter(|note| !note.is_empty());
    format!("#{}   {} {course}, {}", edge.id, verdict.kind.label(), notes.collect::<Vec<_>>().join(", "))
}

pub fn show(ui: &mut Ui, app: &mut App) {
    if !app.selection.edges.is_empty() {
        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 4));
        egui::TopBottomPanel::bottom("inspector")
            .frame(frame)
            .show_inside(ui, |ui| super::inspector::show(ui, app));
    }
    let filter = &mut app.panels.filter;
    ui.horizontal(|ui| {
        let label = ui.label(muted("Filter"));
        ui.add(
            egui::TextEdit::singleline(&mut filter.text)
                .hint_text("node, #id, name, broken…")
                .desired_width(160.0),
        )
        .labelled_by(label.id);
        egui::ComboBox::from_id_salt("kind")
            .width(84.0)
            .selected_text(filter.kind.map_or("any kind", EdgeKind::label))
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut filter.kind, None, "any kind");
                EdgeKind::ALL
                    .into_iter()
                    .chain([EdgeKind::Link])
                    .for_each(|kind| _ = ui.selectable_value(&mut filter.kind, Some(kind), kind.label()));
            });
    });
    let Survey { edges: all, graph, .. } = app.analysis.shown().survey().clone();
    let (wanted, graph) = ((filter.text.clone(), filter.kind), Arc::downgrade(&graph));
    if filter.listed_for.0 != wanted || !filter.listed_for.1.ptr_eq(&graph) {
        let passing = all.iter().filter(|(_, (edge, verdict))| filter.passes(edge, verdict));
        (filter.listed, filter.listed_for) = (passing.map(|(&id, _)| id).collect(), (wanted, graph));
    }
    let (listed, total) = (filter.listed.clone(), all.len());
    ui.horizontal(|ui| {
        ui.label(muted(format!("{} of {total} edges", listed.len())));
        if !listed.is_empty() && ui.small_button("Select these").clicked() {
            app.selection.edges = listed.iter().copied().collect();
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 20.0, listed.len(), |ui, rows| {
        for (edge, verdict) in listed[rows].iter().map(|id| &all[id]) {
            let ink = if verdict.outcome.is_err() {
                Ink::Broken
            } else if edge.enabled {
                Ink::Edge(verdict.kind)
            } else {
                Ink::Disabled
            };
            let selected = app.selection.edges.contains(&edge.id);
            let response = row(ui, selected, RichText::new(summary(edge, verdict)).color(colour(ink)));
            app.hovered = response.hovered().then_some(edge.id).or(app.hovered);
            if response.clicked() && ui.input(|input| input.modifiers.any()) {
                click_select(&mut app.selection.edges, Some(edge.id), true);
            } else if response.clicked() {
                app.go_to_edge(edge.id);
            }
        }
    });
}

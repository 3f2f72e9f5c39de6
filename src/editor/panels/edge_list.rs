//! The list of edges.

use std::sync::{Arc, Weak};

use egui::{RichText, Ui};

use super::widgets::{muted, row};
use crate::author::Survey;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::filter::{Filter, summary};
use crate::editor::state::selection::Hovered;
use crate::editor::state::selection::{Selection, click_select};
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::nav::{EdgeId, EdgeKind, Graph};

#[derive(Default)]
pub struct EdgeList {
    /// The edges that pass, and the filter and the graph for which they were listed.
    listed: Vec<EdgeId>,
    listed_for: (Filter, Weak<Graph>),
}

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, list: &mut EdgeList) {
    if !view.selection.edges.is_empty() {
        let frame = egui::Frame::NONE.inner_margin(egui::Margin::symmetric(0, 4));
        egui::TopBottomPanel::bottom("inspector")
            .frame(frame)
            .show_inside(ui, |ui| super::inspector::show(ui, view, out));
    }
    let mut filter = view.filter.clone();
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
                for kind in EdgeKind::ALL.into_iter().chain([EdgeKind::Link]) {
                    ui.selectable_value(&mut filter.kind, Some(kind), kind.label());
                }
            });
    });
    if filter != *view.filter {
        out.push(Action::SetFilter(filter.clone()));
    }
    let Survey { edges: all, graph, .. } = view.shown.survey();
    let graph = Arc::downgrade(graph);
    if list.listed_for.0 != filter || !list.listed_for.1.ptr_eq(&graph) {
        let passing = all.iter().filter(|(_, (edge, verdict))| filter.passes(view.shown, edge, verdict));
        list.listed = passing.map(|(&id, _)| id).collect();
        list.listed_for = (filter, graph);
    }
    let listed = &list.listed;
    ui.horizontal(|ui| {
        ui.label(muted(format!("{} of {} edges", listed.len(), all.len())));
        if !listed.is_empty() && ui.small_button("Select these").clicked() {
            out.select(Selection::of_edges(listed.iter().copied()));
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
            let selected = view.selection.edges.contains(&edge.id);
            let response =
                row(ui, selected, RichText::new(summary(view.shown, edge, verdict)).color(colour(ink)));
            if response.hovered() {
                out.push(Action::Hover(Hovered::Edge(edge.id)));
            }
            if response.clicked() && ui.input(|input| input.modifiers.any()) {
                let mut selection = view.selection.clone();
                click_select(&mut selection.edges, Some(edge.id), true);
                out.select(selection);
            } else if response.clicked() {
                out.select(Selection::of_edges([edge.id]));
                out.push(Action::Reveal(verdict.bounds));
            }
        }
    });
}

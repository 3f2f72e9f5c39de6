//! The list of edges.

use std::collections::BTreeMap;
use std::sync::{Arc, Weak};

use egui::{RichText, Ui};

use super::widgets::{muted, row, switch};
use super::{context_menu, list, tips};
use crate::author::{Judged, ProvenGraph};
use crate::document::sign_off::percent;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::filter::{Filter, summary};
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::nav::{EdgeId, EdgeKind, Graph};

#[derive(Default)]
pub struct EdgeList {
    /// The edges that pass, and the filter, the graph and the odds for which they were listed.
    listed: Vec<EdgeId>,
    listed_for: (Filter, Weak<Graph>, Weak<BTreeMap<EdgeId, f64>>),
    selected: Option<EdgeId>,
}

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, state: &mut EdgeList) {
    let mut filter = view.filter.clone();
    ui.horizontal(|ui| {
        let label = ui.label(muted("Filter"));
        ui.add(
            egui::TextEdit::singleline(&mut filter.text)
                .hint_text("node, #id, name…")
                .desired_width(ui.available_width() - 96.0),
        )
        .labelled_by(label.id);
        egui::ComboBox::from_id_salt("kind")
            .width(78.0)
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
    let ProvenGraph { edges: all, graph, .. } = view.shown.proven_graph();
    let graph = Arc::downgrade(graph);
    let odds = view.sign_off.odds().map_or_else(Weak::new, Arc::downgrade);
    if state.listed_for.0 != filter || !state.listed_for.1.ptr_eq(&graph) || !state.listed_for.2.ptr_eq(&odds)
    {
        let passing = all.iter().filter(|(_, (edge, verdict))| filter.passes(view.shown, edge, verdict));
        state.listed = passing.map(|(&id, _)| id).collect();
        if let Some(odds) = view.sign_off.odds() {
            let of = |id: &EdgeId| odds.get(id).copied().unwrap_or(1.0);
            state.listed.sort_by(|a, b| of(a).total_cmp(&of(b)));
        }
        state.listed_for = (filter, graph, odds);
    }
    let listed = &state.listed;
    ui.horizontal_wrapped(|ui| {
        ui.label(muted(format!("{} of {} edges", listed.len(), all.len())));
        if !listed.is_empty() && ui.small_button("Select these").clicked() {
            out.select(Selection::of_edges(listed.iter().copied()));
        }
        switch(ui, view, out, "Odds", |settings| &mut settings.show_odds).on_hover_text(tips::ODDS);
    });
    let reveal = list::newly_selected(&view.selection.edges, &mut state.selected)
        .and_then(|id| listed.iter().position(|&other| other == id));
    list::show(ui, listed.len(), reveal, |ui, index| edge_row(ui, view, out, &all[&listed[index]]));
}

/// A click selects the edge, and a double click brings it into view.
pub fn edge_row(ui: &mut Ui, view: &View, out: &mut Actions, (edge, verdict): &Judged) {
    let odds = view.sign_off.odds().and_then(|odds| odds.get(&edge.id).copied());
    let ink = if verdict.outcome.is_err() {
        Ink::Broken
    } else if edge.enabled {
        odds.map_or(Ink::Edge(verdict.kind), Ink::Odds)
    } else {
        Ink::Disabled
    };
    let (selected, own) = (&view.selection.edges, Selection::of_edges([edge.id]));
    let response = row(
        ui,
        selected.contains(&edge.id),
        RichText::new(
            odds.map_or(String::new(), |odds| percent(odds) + "   ") + &summary(view.shown, edge, verdict),
        )
        .color(colour(ink)),
    );
    if response.hovered() {
        out.push(Action::Hover(Hovered::Edge(edge.id)));
    }
    response.context_menu(|ui| {
        context_menu::items(ui, view, out, if selected.contains(&edge.id) { view.selection } else { &own })
    });
    if response.double_clicked() {
        out.push(Action::Reveal(verdict.bounds));
    }
    if response.clicked() {
        let adds = ui.input(|input| input.modifiers.any());
        out.select(if adds { Selection::of_edges(selected ^ &own.edges) } else { own });
    }
}

//! All that wants the designer's attention, each a click from its place and from a way to be rid of it.

mod notices;

use egui::{Response, RichText, Ui};
use egui_phosphor::regular as icon;

use super::tips;
use super::widgets::{ICON, explained, heading, icon_button, muted, row, switch};
use crate::author::middle_of;
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::fixture::Fixture;
use crate::editor::state::layout::Panel;
use crate::editor::state::mode::Mode;
use crate::editor::state::selection::{Hovered, Selection};
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::nav::{EdgeId, NodeId};
use crate::sim::{Bounds, Vec2};

/// How many rows of each sort are listed.
const MOST: usize = 100;

/// Broken edges are counted for every profile, and nodes and switches for the one that is shown.
pub fn count(view: &View) -> usize {
    let (shown, reach) = (view.shown, view.shown.reach());
    let nodes = reach.unreachable.len() + reach.traps.len() + shown.stray_notes.len();
    shown.broken_count()
        + shown.problems.len()
        + shown.proven_graph().loose_links.len()
        + view.notices.hidden.len()
        + reach.far_switches.len()
        + nodes
}

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    ui.horizontal(|ui| {
        let repair = ui.add_enabled(view.shown.broken_count() > 0, egui::Button::new("Repair all"));
        if explained(repair, view, &Command::Repair).clicked() {
            out.command(Command::Repair);
        }
        let why_not = ui.add(egui::Button::new("Why not?").selected(view.why_not_query.is_some()));
        if why_not
            .on_hover_text(
                "Pick two nodes, to see the best attempt to get from one to the other, and what it lacks",
            )
            .clicked()
        {
            out.push(Action::AskWhyNot(view.why_not_query.is_none()));
        }
        switch(ui, view, out, "Mark", |settings| &mut settings.show_reachability)
            .on_hover_text("Marks unreachable nodes and traps on the canvas");
    });
    if let Some(why_not_query) = view.why_not_query {
        ui.colored_label(colour(Ink::Route), why_not_query.text());
    }
    if count(view) == 0 && view.shown.terrain().profile().flies() {
        ui.label(muted("None. A flyer goes wherever it fits."));
    } else if count(view) == 0 {
        ui.label(muted("None. Every node of interest can be reached from the start, and has a way back."));
    }
    if view.rebake.lines(view.shown).next().is_some() {
        heading(ui, "Changed by the last bake");
    }
    for (line, ink) in view.rebake.lines(view.shown) {
        ui.colored_label(colour(ink), sentence(line));
    }
    notices::show(ui, view, out);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding = egui::vec2(4.0, 1.0);
    broken(ui, view, out);
    placed(ui, view, out);
    for remark in view.shown.proven_graph().area_remarks() {
        ui.colored_label(colour(Ink::Warning), sentence(&remark));
    }
    far_switches(ui, view, out);
    reachability(ui, view, out);
    tight(ui, view, out);
    let rejected = view.document.recordings().rejected.len();
    if rejected > 0 {
        ui.add_space(6.0);
        let button = ui.button(format!("Let the bake restore {}", counted(rejected, "edge")));
        if button.on_hover_text("Baked edges that you deleted or changed").clicked() {
            out.apply(Edit::ForgetRejected);
        }
    }
}

/// A row with a button at its end for each of `buttons`, which are icons and labels. Returns the row, and which was clicked.
fn entry(
    ui: &mut Ui,
    selected: bool,
    text: String,
    ink: Ink,
    buttons: &[(&str, &str)],
) -> (Response, Option<usize>) {
    let line = ui.horizontal_top(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let size = egui::vec2(ui.available_width() - (ICON + 1.0) * buttons.len() as f32, ICON);
        let response =
            ui.allocate_ui(size, |ui| row(ui, selected, RichText::new(text).color(colour(ink)))).inner;
        let clicks =
            Vec::from_iter(buttons.iter().map(|&(icon, label)| icon_button(ui, icon, label).clicked()));
        (response, clicks.into_iter().position(|clicked| clicked))
    });
    line.inner
}

/// A row that selects the edge `id`, and goes to `place`.
fn edge_entry(
    ui: &mut Ui,
    view: &View,
    out: &mut Actions,
    (id, place): (EdgeId, Vec2),
    text: String,
    ink: Ink,
) {
    let (response, button) =
        entry(ui, view.selection.edges.contains(&id), text, ink, &[(icon::CROSSHAIR, "Go there")]);
    if response.hovered() {
        out.push(Action::Hover(Hovered::Edge(id)));
    }
    if response.clicked() || button.is_some() {
        out.select(Selection::of_edges([id]));
    }
    if response.double_clicked() || button.is_some() {
        out.push(Action::LookAt(place));
    }
}

fn tight(ui: &mut Ui, view: &View, out: &mut Actions) {
    let mut edges = view.shown.proven_graph().tight().take(MOST).peekable();
    if edges.peek().is_some() {
        heading(ui, "Tight edges");
        ui.label(muted(
            "They work with less than the margin to spare, and nothing safer connects. Try them in the game.",
        ));
    }
    for edge in edges {
        let [from, to] = [edge.from, edge.to].map(|end| view.shown.title(end.node));
        let text = format!("Edge {}: a {} from node {from} to node {to}", edge.id, edge.kind.label());
        edge_entry(ui, view, out, (edge.id, edge.from.position), text, Ink::Warning);
    }
}

fn broken(ui: &mut Ui, view: &View, out: &mut Actions) {
    if view.shown.broken_count() > 0 {
        heading(ui, "Broken edges");
    }
    for (edge, fault) in view.shown.proven_graph().broken().take(MOST) {
        let text = format!("Edge {}: {}", edge.id, view.shown.explain(fault));
        edge_entry(ui, view, out, (edge.id, fault.at), text, Ink::Broken);
    }
    for (index, proven_graph) in view.shown.proven_graphs.iter().enumerate() {
        let text = format!(
            "{} has {}: show them",
            proven_graph.name(),
            counted(proven_graph.broken_count(), "broken edge")
        );
        if index != view.shown.profile
            && proven_graph.broken_count() > 0
            && entry(ui, false, text, Ink::Broken, &[]).0.clicked()
        {
            out.push(Action::ChooseProfile(index));
        }
    }
}

/// Markers, links and notes that are not where they can work.
fn placed(ui: &mut Ui, view: &View, out: &mut Actions) {
    let (shown, notes) = (view.shown, &view.shown.content.level.nodes);
    if shown.problems.len() + shown.proven_graph().loose_links.len() + shown.stray_notes.len() > 0 {
        heading(ui, "Out of place");
    }
    let markers = shown.problems.iter().map(|problem| {
        (
            problem.to_string(),
            problem.at,
            Selection { marker: Some(problem.marker_id), ..Selection::default() },
        )
    });
    let links = shown
        .proven_graph()
        .loose_links
        .iter()
        .map(|link| (sentence(link), link.at, Selection::of_link(link.index)));
    for (text, at, selection) in markers.take(MOST).chain(links.take(MOST)) {
        if entry(ui, *view.selection == selection, text, Ink::Warning, &[]).0.clicked() {
            out.push(Action::SetMode(Mode::Edit));
            out.select(selection);
            out.push(Action::Show(Panel::Inspector));
            reveal(view, out, at);
        }
    }
    for &index in shown.stray_notes.iter().take(MOST) {
        let (note, buttons) = (
            &notes[index],
            [(icon::MAGNET, "Give it to the nearest node"), (icon::TRASH, "Delete the note")],
        );
        let what = if note.name.is_empty() {
            "A mark of no interest".into()
        } else {
            format!("The name “{}”", note.name)
        };
        let (response, button) = entry(ui, false, format!("{what} is on no node"), Ink::Warning, &buttons);
        if response.clicked() {
            reveal(view, out, note.at);
        }
        // The index is the document's only while the findings are.
        let Some(button) = button.filter(|_| !view.is_behind()) else { continue };
        let mut notes = notes.clone();
        match shown.terrain().nearest(note.at).filter(|_| button == 0) {
            Some(place) => notes[index].at = middle_of(shown.terrain().node(place.node)),
            None => _ = notes.remove(index),
        }
        out.apply(Edit::SetNotes(if button == 0 { "Move note" } else { "Delete note" }, notes));
    }
}

fn far_switches(ui: &mut Ui, view: &View, out: &mut Actions) {
    let places = &view.shown.reach().far_switches;
    if !places.is_empty() {
        heading(ui, "Switches out of reach");
    }
    for &at in places.iter().take(MOST) {
        let index =
            view.document.level().switches.iter().position(|switch| switch.at == at).map(Fixture::Switch);
        let text = format!("No way is known to the switch at ({}, {})", at.x, at.y);
        let is_selected = index.is_some() && view.selection.fixture == index;
        if entry(ui, is_selected, text, Ink::Warning, &[]).0.clicked() {
            out.push(Action::SetMode(Mode::Edit));
            out.select(index.map(Selection::of_fixture).unwrap_or_default());
            reveal(view, out, at);
        }
    }
}

fn reachability(ui: &mut Ui, view: &View, out: &mut Actions) {
    let (shown, reach) = (view.shown, view.shown.reach());
    let ignore = |out: &mut Actions, nodes: &[NodeId]| {
        out.apply(view.note_edit("Mark as of no interest", nodes, |note| note.ignored = true))
    };
    let node_entry = |ui: &mut Ui, out: &mut Actions, id: NodeId, text: String, ink: Ink| {
        let (node, is_selected) =
            (shown.terrain().node(id), view.selected_node().is_some_and(|node| node.id() == id));
        let (response, button) =
            entry(ui, is_selected, text, ink, &[(icon::BELL_SLASH, "Mark the node as of no interest")]);
        if response.hovered() {
            out.push(Action::Hover(Hovered::Node(id)));
        }
        if response.clicked() {
            out.select(Selection::of_node(node));
            reveal(view, out, middle_of(node));
        }
        if button.is_some() {
            ignore(out, &[id]);
        }
    };
    for (nodes, title, what) in
        [(&reach.unreachable, "Unreachable", "cannot be reached"), (&reach.traps, "Traps", "has no way back")]
    {
        if nodes.is_empty() {
            continue;
        }
        ui.add_space(6.0);
        ui.horizontal(|ui| {
            heading(ui, &format!("{title}: {}", nodes.len()));
            if ui
                .small_button("Of no interest")
                .on_hover_text(format!("Marks them all. {}", tips::OF_NO_INTEREST))
                .clicked()
            {
                ignore(out, nodes);
            }
        });
        if shown.proven_graph().edges.is_empty() {
            ui.label(muted("There are no edges yet. Bake, or record some."));
        }
        for &node in nodes.iter().take(MOST) {
            let freed = reach.gated_traps.iter().find(|(_, nodes)| nodes.contains(&node));
            let what = freed.map_or(what.into(), |(words, _)| format!("has a way back {words}"));
            node_entry(ui, out, node, format!("Node {} {what}", shown.title(node)), Ink::Warning);
        }
    }
    if !reach.gated.is_empty() {
        heading(ui, "Behind gates");
    }
    let gated = reach.gated.iter().flat_map(|(words, nodes)| nodes.iter().map(move |&node| (words, node)));
    for (words, node) in gated.take(MOST) {
        node_entry(ui, out, node, format!("Node {}: {words}", shown.title(node)), Ink::Text);
    }
    // A ladder that leads nowhere matters only as a cause of those.
    if reach.capped_ladders.is_empty() || reach.unreachable.len() + reach.traps.len() == 0 {
        return;
    }
    heading(ui, "It may be a ladder");
    for ladder in reach.capped_ladders.iter().take(MOST) {
        let (response, _) =
            entry(ui, false, sentence(&ladder.renumbered(|node| shown.number(node))), Ink::Text, &[]);
        if response.on_hover_text("Cut a gap that the body fits, or make the floor one-way").clicked() {
            reveal(view, out, ladder.at);
        }
    }
}

fn reveal(view: &View, out: &mut Actions, at: Vec2) {
    let margin = 6.0 * view.camera.reach();
    out.push(Action::Reveal(Bounds::at(at).grown(margin, margin)));
}

//! How many followers there are, their goals, and what they are doing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use egui::{RichText, Ui};

use super::widgets::{command_button, heading, muted};
use crate::document::counted;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::goal_choice::GoalKind;
use crate::editor::theme;
use crate::editor::view::View;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    command_button(
        ui,
        view,
        out,
        if view.play.hug { "Stop chasing" } else { "Chase me" },
        view.play.hug,
        Command::Hug,
    );
    let key = view.keymap.key(&Command::SendFollowers);
    ui.label(muted(format!(
        "{key} sends them to the cursor. A goal is about that place, or else about you."
    )));
    for profile in 0..view.shown.proven_graphs.len() {
        let proven_graph = &view.shown.proven_graphs[profile];
        heading(ui, proven_graph.name());
        let mut count = view.play.count(profile);
        let text = format!("{} followers", proven_graph.name());
        if ui
            .add(egui::Slider::new(&mut count, 0..=20).clamping(egui::SliderClamping::Never).text(text))
            .changed()
        {
            out.push(Action::SetFollowers(profile, count.min(100_000)));
        }
        let (mut states, mut snaps) = (BTreeMap::new(), 0);
        for (_, follower) in view.play.followers.iter().filter(|follower| follower.0 == profile) {
            *states.entry(follower.state().label()).or_insert(0) += 1;
            snaps += follower.snaps() as usize;
        }
        let mut notes: Vec<String> = states.iter().map(|(state, count)| format!("{count} {state}")).collect();
        notes.extend((snaps > 0).then(|| counted(snaps, "snap")));
        let lacks_edges = proven_graph.graph.edges().is_empty() && !proven_graph.graph.profile().flies();
        notes.extend(lacks_edges.then(|| "this profile has no edges yet".into()));
        ui.label(muted(notes.join(", ")));
        if view.play.has_few_followers() {
            let own = view.play.followers.iter().enumerate().filter(|(_, follower)| follower.0 == profile);
            for (index, _) in own {
                goal(ui, view, out, index, &format!("Goal of {}", view.play.name_of(view.shown, index)));
            }
        } else if count > 0 {
            goal(ui, view, out, profile, "Their goal");
        }
    }
}

/// The goal of the followers that have this `colour`, with its numbers.
fn goal(ui: &mut Ui, view: &View, out: &mut Actions, colour: usize, label: &str) {
    let before = view.play.choice(view.shown, colour);
    let mut choice = before;
    ui.horizontal(|ui| {
        let label = ui.label(RichText::new(label).color(theme::colour(Ink::Follower(colour))));
        let list = egui::ComboBox::from_id_salt(("goal", colour))
            .selected_text(choice.kind.words()[0])
            .show_ui(ui, |ui| {
                for kind in GoalKind::ALL {
                    let [name, meaning] = kind.words();
                    ui.selectable_value(&mut choice.kind, kind, name).on_hover_text(meaning);
                }
            });
        list.response.labelled_by(label.id).on_hover_text(before.kind.words()[1]);
    });
    match before.kind {
        GoalKind::GoTo => {}
        GoalKind::Reach => {
            let [min, max] = &mut choice.range;
            ui.horizontal_wrapped(|ui| {
                distance(ui, "from", min, 0.0..=before.range[1]);
                distance(ui, "to", max, before.range[0]..=f64::MAX);
                ui.checkbox(&mut choice.in_sight, "In sight");
            });
        }
        GoalKind::Flee => {
            _ = ui.horizontal(|ui| distance(ui, "at least", &mut choice.flee_distance, 0.0..=f64::MAX))
        }
        GoalKind::Patrol => _ = ui.label(muted("Each place that you send it to joins its round.")),
        GoalKind::Wander => {
            _ = ui.horizontal(|ui| distance(ui, "within", &mut choice.wander_radius, 0.0..=f64::MAX))
        }
    }
    if choice != before {
        out.push(Action::SetGoal(colour, choice));
    }
}

fn distance(ui: &mut Ui, label: &str, px: &mut f64, range: RangeInclusive<f64>) {
    let label = ui.label(muted(label));
    ui.add(egui::DragValue::new(px).range(range).max_decimals(1).suffix(" px").update_while_editing(false))
        .labelled_by(label.id);
}

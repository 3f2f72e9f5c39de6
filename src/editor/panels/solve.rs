//! Whether the level can be signed off, with each finding a click from its place and from its run.

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::tips;
use super::widgets::{heading, muted, row, switch};
use crate::document::sign_off::{Finding, NOT_FOUND, Topic, verdict};
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::mode::{Mode, Tool};
use crate::editor::state::prompt::Purpose;
use crate::editor::theme::{MUTED, colour};
use crate::editor::view::View;
use crate::sim::Bounds;

/// How many findings are listed.
const MOST: usize = 200;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let sign_off = view.sign_off;
    if view.document.level().items.is_empty() {
        ui.label(muted("Place an item and make it the exit. This then says whether the player, who has the first profile, can finish the level."));
        if ui.button("Place an item").clicked() {
            out.push(Action::SetMode(Mode::Edit));
            out.command(Command::Tool(Tool::Item));
        }
        return;
    }
    let (words, ink) = match sign_off.error() {
        _ if sign_off.is_behind() => ("Solving…".into(), Ink::Text),
        Some(error) => (sentence(error), Ink::Broken),
        None if sign_off.findings.is_empty() => ("Not solved.".into(), Ink::Text),
        None => (
            sentence(&verdict(&sign_off.findings)),
            if sign_off.fault_count() > 0 { Ink::Broken } else { Ink::Good },
        ),
    };
    ui.horizontal_wrapped(|ui| {
        if sign_off.is_behind() {
            ui.spinner();
        }
        ui.label(RichText::new(words).color(colour(ink)).size(13.5));
        ui.label(muted(format!("As {}", view.document.level().profiles[0].profile.name)))
            .on_hover_text("The player has the first profile, and needs no edges.");
    });
    ui.add_enabled_ui(!sign_off.is_behind(), |ui| {
        let mut topic = Topic::Exit;
        for (index, finding) in sign_off.findings.iter().enumerate().take(MOST) {
            if std::mem::replace(&mut topic, finding.topic) != topic {
                heading(ui, topic.heading());
            }
            finding_row(ui, view, out, index, finding);
        }
    });
    if sign_off.fault_count() > 0 {
        ui.label(muted("A way may have been missed.")).on_hover_text(format!("{NOT_FOUND}."));
    }
    switch(ui, view, out, "Colour edges by their odds", |settings| &mut settings.show_odds)
        .on_hover_text(tips::ODDS);
    safe_spots(ui, view, out);
}

fn finding_row(ui: &mut Ui, view: &View, out: &mut Actions, index: usize, finding: &Finding) {
    let is_selected = view.sign_off.selected == Some(index);
    let is_idle = finding.topic == Topic::IdleMark;
    let ink = if finding.is_fault() {
        colour(Ink::Broken)
    } else if finding.is_meant {
        MUTED
    } else {
        colour(Ink::Text)
    };
    if row(
        ui,
        is_selected,
        RichText::new(sentence(&finding.words) + if finding.is_meant && !is_idle { " Meant." } else { "" })
            .color(ink),
    )
    .clicked()
    {
        out.push(Action::ShowFinding(Some(index).filter(|_| !is_selected)));
        let place = Bounds::around(finding.path.iter().copied().chain(finding.at));
        out.0.extend((!place.is_empty()).then_some(Action::Reveal(place)));
    }
    if !(is_selected || is_idle || finding.is_fault() || finding.topic == Topic::Exit) {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        if let Some(run) = &finding.run {
            let button = ui.button(format!("{} Watch", icon::PLAY));
            if button.on_hover_text("Plays the run. Any key takes over.").clicked() {
                out.push(Action::WatchRun(run.inputs.clone(), finding.skipped));
            }
        }
        if (finding.run.is_some() || !finding.path.is_empty()) && ui.button("Save a GIF…").clicked() {
            out.push(Action::ShowFinding(Some(index)));
            out.push(Action::AskPath(Purpose::Finding));
        }
        let mut is_meant = finding.is_meant;
        if !finding.marks.is_empty()
            && ui.checkbox(&mut is_meant, "Meant").on_hover_text("It then does not fail the level.").changed()
        {
            out.apply(Edit::SetMeant(finding.toggled(view.document.level())));
        }
    });
}

fn safe_spots(ui: &mut Ui, view: &View, out: &mut Actions) {
    let mut enemy = view.sign_off.enemy.clone();
    ui.horizontal(|ui| {
        let label = ui.label(muted("Safe spots from"));
        let list = egui::ComboBox::from_id_salt("enemy")
            .selected_text(enemy.clone().unwrap_or("nobody".into()))
            .truncate();
        let choices = |ui: &mut Ui| {
            ui.selectable_value(&mut enemy, None, "nobody");
            for profile in view.document.level().profiles() {
                ui.selectable_value(&mut enemy, Some(profile.name.clone()), &profile.name);
            }
        };
        list.show_ui(ui, choices).response.labelled_by(label.id);
    });
    if enemy != view.sign_off.enemy {
        out.push(Action::SetEnemy(enemy));
    } else if enemy.is_some() {
        ui.label(muted(match view.sign_off.spots() {
            None => "Looking…".into(),
            Some([]) => "None. The enemy can come wherever the player can stand.".into(),
            Some(spots) => format!(
                "{}. The enemy can see the blue ones but cannot come. It cannot even see the green.",
                counted(spots.len(), "spot")
            ),
        }));
    }
}

//! The settings of a playtest's marker.

use egui::Ui;

use crate::behaviour::{Number, Setting, Slot};
use crate::document::Edit;
use crate::editor::action::Actions;
use crate::editor::panels::widgets::{capitalised, heading, muted, number};
use crate::editor::view::View;

/// With no `slot`, the player.
pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, slot: Option<Slot>) {
    let mut cast = view.document.level().playtest.clone();
    let mut touched = None;
    let name = slot.map_or("player".into(), |(sort, index)| format!("{} {}", sort.label(), index + 1));
    heading(ui, &capitalised(&name));
    let settings = match slot.and_then(|slot| cast.marker(slot)) {
        Some(marker) => {
            ui.horizontal(|ui| {
                touched = [number(ui, "x", &mut marker.at.x), number(ui, "y", &mut marker.at.y)]
                    .iter()
                    .find(|field| field.changed())
                    .map(|field| field.id);
                let Some(profile) = marker.profile else { return };
                let shown = if profile.is_empty() { view.shown.surveys[0].name() } else { profile.as_str() }
                    .to_owned();
                egui::ComboBox::from_id_salt("cast").selected_text(shown).show_ui(ui, |ui| {
                    for survey in &view.shown.surveys {
                        let choice = ui.selectable_value(profile, survey.name().into(), survey.name());
                        touched = choice.changed().then_some(choice.id).or(touched);
                    }
                });
            });
            marker.settings
        }
        None => cast.player_settings(),
    };
    egui::Grid::new("marker").num_columns(2).show(ui, |ui| {
        for Setting { key, unit, range, value } in settings {
            let (label, step) = (ui.label(muted(capitalised(key))), (range.end() / 100.0).min(0.5));
            let field = match value {
                Number::Whole(value) => egui::DragValue::new(value),
                Number::Real(value) => egui::DragValue::new(value),
            };
            let field = ui
                .add(field.range(range).speed(step).update_while_editing(false).suffix(format!(" {unit}")))
                .labelled_by(label.id);
            touched = field.changed().then_some(field.id).or(touched);
            ui.end_row();
        }
    });
    if let Some(widget) = touched {
        out.preview(widget, Edit::SetPlaytest(format!("Change {name}"), Box::new(cast)));
    }
}

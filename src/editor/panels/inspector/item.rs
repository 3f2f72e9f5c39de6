//! The settings of the selected item.

use egui::Ui;
use egui_phosphor::regular as icon;

use crate::document::Edit;
use crate::draw::Ink;
use crate::editor::action::Actions;
use crate::editor::command::Command;
use crate::editor::panels::gates;
use crate::editor::panels::widgets::{capitalised, icon_button, muted, numbers, text_field};
use crate::editor::state::fixture::{changed, unused_item_name};
use crate::editor::theme::colour;
use crate::editor::tools::likeliest_gate;
use crate::editor::view::View;
use crate::sim::{Item, ItemKind, PARAMETERS, Parameter, Profile};

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, index: usize) {
    let (level, before) = (view.document.level(), &view.document.level().items[index]);
    let mut item = before.clone();
    ui.horizontal(|ui| {
        for kind in ItemKind::ALL {
            if ui.selectable_label(kind == before.kind(), capitalised(kind.label())).clicked()
                && kind != before.kind()
            {
                item = of_kind(view, before, kind);
            }
        }
        if ui.button("Delete").clicked() {
            out.command(Command::Delete);
        }
    });
    if let Some(name) = ui.horizontal(|ui| text_field(ui, "Item's name", index, &before.name)).inner {
        item.name = name;
    }
    let mut touched = None;
    if let Some(gate) = &mut item.opens {
        ui.horizontal(|ui| {
            ui.label(muted("Opens")).on_hover_text("The gate stays open for good.");
            gates::pick(ui, view, "item", gate);
        });
        if level.worked_gates().all(|name| name != gate) {
            ui.colored_label(
                colour(Ink::Warning),
                "Nothing has this gate yet. Select a door, and tick Gate.",
            );
        }
    }
    if !item.grants.is_empty() {
        touched = grants(ui, &mut item, &level.profiles[0].profile);
    }
    touched = touched.or(numbers(ui, [("Centre x", &mut item.at.x), ("y", &mut item.at.y)]));
    touched = touched.or(numbers(ui, [("w", &mut item.size.x), ("h", &mut item.size.y)]));
    if item != *before {
        let edit = Edit::SetItems("Change item", changed(&level.items, index, |own| *own = item));
        match touched {
            Some(widget) => out.preview(widget, edit),
            None => out.apply(edit),
        }
    }
}

/// `item` as another kind. A name that only said what it was follows suit.
fn of_kind(view: &View, item: &Item, kind: ItemKind) -> Item {
    let level = view.document.level();
    let opens = (kind == ItemKind::Key).then(|| likeliest_gate(view, item.at));
    let grants = (kind == ItemKind::Ability)
        .then(|| ("air_jumps", f64::from(level.profiles[0].profile.air_jumps) + 1.0));
    let is_unnamed =
        item.name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end() == item.kind().label();
    let name = if is_unnamed { unused_item_name(&level.items, kind.label()) } else { item.name.clone() };
    Item { name, opens, grants: grants.into_iter().collect(), exit: kind == ItemKind::Exit, ..item.clone() }
}

/// A row for each number that it sets in the `player`'s profile. Returns the field that was dragged or typed in, if one was.
fn grants(ui: &mut Ui, item: &mut Item, player: &Profile) -> Option<egui::Id> {
    let (mut touched, mut removed) = (None, None);
    let can_remove = item.grants.len() > 1;
    for (parameter, value) in
        item.grants.iter_mut().filter_map(|(key, value)| Some((Parameter::named(key)?, value)))
    {
        ui.horizontal(|ui| {
            if parameter.is_switch() {
                let mut is_on = *value != 0.0;
                ui.checkbox(&mut is_on, parameter.label);
                *value = is_on.into();
            } else if let Some(field) = numbers(ui, [(parameter.label, value)]) {
                // A count takes whole numbers only.
                *value = (parameter.get)(&player.granted(&[(parameter.key, *value)].into()));
                touched = Some(field);
            }
            if can_remove && icon_button(ui, icon::X, "Grant this no longer").clicked() {
                removed = Some(parameter.key);
            }
        });
    }
    item.grants.retain(|key, _| Some(*key) != removed);
    egui::ComboBox::from_id_salt("grants").selected_text("Also grant…").show_ui(ui, |ui| {
        for parameter in PARAMETERS.iter() {
            if !item.grants.contains_key(parameter.key)
                && ui.selectable_label(false, parameter.label).clicked()
            {
                item.grants.insert(parameter.key, (parameter.get)(player));
            }
        }
    });
    touched
}

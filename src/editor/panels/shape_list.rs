//! The list of switches, items, links and shapes, where shapes are hidden and locked.

use std::collections::BTreeSet;

use egui::{RichText, Ui};
use egui_phosphor::regular as icon;

use super::widgets::{icon_button, muted, row};
use super::{context_menu, list};
use crate::document::counted;
use crate::draw::{Ink, gate_named, ink_of_item};
use crate::editor::action::{Action, Actions};
use crate::editor::state::fixture::Fixture;
use crate::editor::state::mode::Mode;
use crate::editor::state::selection::{Hovered, Selection, ShapeLocks};
use crate::editor::theme::{MUTED, colour};
use crate::editor::view::View;
use crate::nav::EdgeKind;
use crate::sim::{Bounds, Kind, Shape, ShapeId};

type LockSet = fn(&mut ShapeLocks) -> &mut BTreeSet<ShapeId>;

#[derive(Default)]
pub struct ShapeList {
    selected: Option<ShapeId>,
}

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, state: &mut ShapeList) {
    let (level, locks) = (view.document.level(), view.locks);
    ui.horizontal(|ui| {
        ui.label(muted(counted(level.shapes.len(), "shape")));
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let mut offer =
                |enabled, label| ui.add_enabled(enabled, egui::Button::new(label).small()).clicked();
            if offer(!locks.locked.is_empty(), "Unlock all") {
                out.push(Action::SetShapeLocks(ShapeLocks { locked: BTreeSet::new(), ..locks.clone() }));
            }
            if offer(!locks.hidden.is_empty(), "Show all") {
                out.push(Action::SetShapeLocks(ShapeLocks { hidden: BTreeSet::new(), ..locks.clone() }));
            }
        });
    });
    if level.source.is_some() && ui.small_button("Lock the imported ones").clicked() {
        let mut locks = locks.clone();
        locks.locked.extend(level.shapes.iter().filter(|shape| shape.imported).map(|shape| shape.id));
        out.push(Action::SetShapeLocks(locks));
    }
    let newly = list::newly_selected(&view.selection.shapes, &mut state.selected);
    let reveal = newly.and_then(|id| level.shapes.iter().position(|shape| shape.id == id));
    let fixtures = level.switches.len() + level.items.len();
    let others = fixtures + level.links.len();
    list::show(ui, others + level.shapes.len(), reveal.map(|index| others + index), |ui, index| {
        match (index.checked_sub(others), index.checked_sub(fixtures)) {
            (Some(index), _) => _ = ui.horizontal(|ui| shape_row(ui, view, out, &level.shapes[index])),
            (None, Some(index)) => link_row(ui, view, out, index),
            (None, None) => fixture_row(
                ui,
                view,
                out,
                index.checked_sub(level.switches.len()).map_or(Fixture::Switch(index), Fixture::Item),
            ),
        }
    });
}

fn fixture_row(ui: &mut Ui, view: &View, out: &mut Actions, fixture: Fixture) {
    let level = view.document.level();
    let (icon, ink) = match fixture {
        Fixture::Switch(index) => {
            let gate = gate_named(&level.switches[index].gate, &level.gates);
            (icon::TOGGLE_RIGHT, gate.map_or(Ink::Text, |gate| Ink::of_gate(gate, &level.gates)))
        }
        Fixture::Item(index) => {
            let item = &level.items[index];
            (
                [icon::COIN, icon::KEY, icon::DIAMOND, icon::DOOR][item.kind() as usize],
                ink_of_item(item, level),
            )
        }
    };
    let text = RichText::new(format!("{icon}  {}", fixture.title(level)));
    let response = row(ui, view.selection.fixture == Some(fixture), text.color(colour(ink)));
    if response.clicked() {
        out.select(Selection::of_fixture(fixture));
    }
    out.0.extend(fixture.bounds(level).filter(|_| response.double_clicked()).map(Action::Reveal));
}

fn link_row(ui: &mut Ui, view: &View, out: &mut Actions, index: usize) {
    let link = &view.document.level().links[index];
    let text = format!("{}  {}", icon::LINK, if link.name.is_empty() { "A link" } else { &link.name });
    let response = row(
        ui,
        view.selection.link == Some(index),
        RichText::new(text).color(colour(Ink::Edge(EdgeKind::Link))),
    );
    if response.clicked() {
        out.select(Selection::of_link(index));
    }
    if response.double_clicked() {
        out.push(Action::Reveal(Bounds::between(link.from, link.to)));
    }
}

fn shape_row(ui: &mut Ui, view: &View, out: &mut Actions, shape: &Shape) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let (id, name, size) = (shape.id, &shape.properties.name, shape.bounds().size());
    let noun = match shape.properties.first_rule() {
        Some("motion") if shape.properties.starts().is_some() => "lift".into(),
        Some("motion") => "mover".into(),
        Some("gate") => "gate".into(),
        Some("cycle") => "blinker".into(),
        Some("crumble") => "crumbler".into(),
        Some("grip") => "ice".into(),
        Some(rule) => rule.into(),
        None => shape.geometry.label().to_lowercase(),
    };
    let what = format!("{} {noun}", shape.kind.label());
    let title = match name.is_empty() {
        true if size.y == 0.0 => format!("{what}, {:.0} long", size.x),
        true => format!("{what}, {:.0} × {:.0}", size.x, size.y),
        false => name.clone(),
    };
    let switches: [(LockSet, _, _); 2] = [
        (
            |locks| &mut locks.hidden,
            view.locks.hidden.contains(&id),
            [(icon::EYE, "Hide"), (icon::EYE_SLASH, "Show")],
        ),
        (
            |locks| &mut locks.locked,
            view.locks.locked.contains(&id),
            [(icon::LOCK_SIMPLE_OPEN, "Lock"), (icon::LOCK_SIMPLE, "Unlock")],
        ),
    ];
    for (set, is_on, looks) in switches {
        let (icon, verb) = looks[usize::from(is_on)];
        let icon = RichText::new(icon).color(if is_on { colour(Ink::Warning) } else { MUTED });
        if icon_button(ui, icon, &format!("{verb} {title}")).clicked() {
            let mut locks = view.locks.clone();
            *set(&mut locks) = &*set(&mut locks) ^ &[id].into();
            out.push(Action::SetShapeLocks(locks));
        }
    }
    let ink = match shape.kind {
        _ if view.locks.covers(id) => Ink::Disabled,
        Kind::Solid => Ink::Text,
        kind => Ink::Shape(kind),
    };
    let is_added = view.document.level().source.is_some() && !shape.imported;
    let text = RichText::new(if is_added { format!("{title}, drawn") } else { title }).color(colour(ink));
    let (selected, own) = (&view.selection.shapes, Selection::of_shapes([id]));
    let response = row(ui, selected.contains(&id), text);
    if response.hovered() {
        out.push(Action::Hover(Hovered::Shape(id)));
    }
    if response.double_clicked() {
        out.push(Action::Reveal(shape.bounds()));
    }
    if view.locks.covers(id) {
        return;
    }
    if response.clicked() || response.secondary_clicked() {
        out.push(Action::SetMode(Mode::Edit));
    }
    response.context_menu(|ui| {
        context_menu::items(ui, view, out, if selected.contains(&id) { view.selection } else { &own })
    });
    if response.clicked() {
        let adds = ui.input(|input| input.modifiers.any());
        out.select(if adds { Selection::of_shapes(selected ^ &own.shapes) } else { own });
    }
}

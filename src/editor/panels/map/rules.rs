//! What counts as what in the map.

use egui::{RichText, Ui};

use crate::document::Request;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::panels::widgets::{heading, muted, text_field};
use crate::editor::state::mode::{Mode, Tool};
use crate::editor::task::Task;
use crate::editor::view::View;
use crate::formats::{Effect, Rule, Selector, Source, Term};
use crate::sim::Kind;

/// How many rows of each kind are listed.
pub(super) const MOST: usize = 60;

pub(super) fn show(ui: &mut Ui, view: &View, source: &Source, out: &mut Actions) {
    let (rules, catalogue) = (&source.rules, &view.upstream.catalogue);
    let mut unlisted: Vec<&Selector> = Vec::new();
    for Rule { selector, .. } in rules {
        if !unlisted.contains(&selector) && catalogue.iter().all(|entry| entry.0 != *selector) {
            unlisted.push(selector);
        }
    }
    if !unlisted.is_empty() {
        heading(ui, "Rules");
    }
    for selector in unlisted {
        row(ui, rules, selector, &selector.to_string(), out);
    }
    for title in ["Layers", "Values", "Classes", "Properties", "Tags", "Entities", "Object names"] {
        let rows = Vec::from_iter(catalogue.iter().filter(|(selector, _)| section(selector) == title));
        if !rows.is_empty() {
            heading(ui, title);
        }
        let has_rule = |selector: &Selector| rules.iter().any(|rule| rule.selector == *selector);
        for (_, (selector, note)) in
            rows.into_iter().enumerate().filter(|(index, entry)| *index < MOST || has_rule(&entry.0))
        {
            row(ui, rules, selector, &format!("{} {note}", short_name(selector)), out);
        }
        if title == "Layers" {
            tile_picker(ui, view, out);
        }
    }
    ui.add_space(6.0);
    let typed = ui.horizontal(|ui| text_field(ui, "Add a rule", 0, "")).inner;
    ui.label(muted("As in layer:Ground,prop:collides"));
    match typed.map(|text| text.parse()) {
        Some(Ok(selector)) => replace(rules, &selector, Some(Effect::Make(Kind::Solid)), out),
        Some(Err(cause)) => out.say(cause, Ink::Warning),
        None => {}
    }
}

/// Its terms without their prefixes, where those go without saying.
pub(super) fn short_name(selector: &Selector) -> String {
    let name = |term: &Term| match term {
        Term::HasShapes => "has collision shapes".into(),
        Term::Tile(..) => term.to_string(),
        _ => term.to_string().split_once(':').unwrap_or_default().1.into(),
    };
    Vec::from_iter(selector.0.iter().map(name)).join(" ")
}

fn section(selector: &Selector) -> &'static str {
    match selector.0.last() {
        Some(Term::Value(_)) => "Values",
        Some(Term::Class(_)) => "Classes",
        Some(Term::Prop(..) | Term::HasShapes) => "Properties",
        Some(Term::Tag(_)) => "Tags",
        Some(Term::Entity(_)) => "Entities",
        Some(Term::Name(_)) => "Object names",
        Some(Term::Layer(_) | Term::Tile(..)) | None => "Layers",
    }
}

fn tile_picker(ui: &mut Ui, view: &View, out: &mut Actions) {
    if view
        .upstream
        .link
        .as_ref()
        .is_none_or(|link| link.map.things.iter().all(|thing| thing.traits.tile().is_none()))
    {
        return;
    }
    let active = if let (Tool::Tiles(rank), Mode::Edit) = (view.tool, view.mode) { Some(rank) } else { None };
    let mut chosen = active;
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        let label = ui.label(muted("Click tiles to make them"));
        let text = active.map_or("Choose", |rank| Effect::ALL[rank].label());
        let list = egui::ComboBox::from_id_salt("tile picker")
            .width(70.0)
            .height(400.0)
            .selected_text(text)
            .show_ui(ui, |ui| {
                for effect in
                    Effect::ALL.iter().filter(|effect| !matches!(effect, Effect::Link(_) | Effect::Starts(_)))
                {
                    ui.selectable_value(&mut chosen, Some(effect.rank()), effect.label());
                }
            });
        list.response.labelled_by(label.id);
    });
    if let Some(rank) = chosen.filter(|_| chosen != active) {
        out.push(Action::SetMode(Mode::Edit));
        out.command(Command::Tool(Tool::Tiles(rank)));
    }
}

pub(super) fn import(out: &mut Actions, rules: Vec<Rule>) {
    out.run(Task::Import(Request::again(rules)));
}

/// Makes `effect` the only one for `selector`.
fn replace(rules: &[Rule], selector: &Selector, effect: Option<Effect>, out: &mut Actions) {
    let others = rules.iter().filter(|rule| rule.selector != *selector).cloned();
    import(out, others.chain(effect.map(|effect| Rule { effect, selector: selector.clone() })).collect());
}

fn row(ui: &mut Ui, rules: &[Rule], selector: &Selector, label: &str, out: &mut Actions) {
    let own = Vec::from_iter(rules.iter().enumerate().filter(|(_, rule)| rule.selector == *selector));
    let before = own.last().map(|(_, rule)| rule.effect.rank());
    let name = |rank: Option<usize>| {
        rank.map_or(muted("No rule"), |rank| RichText::new(Effect::ALL[rank].label()).strong())
    };
    let mut rank = before;
    ui.horizontal(|ui| {
        let list = egui::ComboBox::from_id_salt(selector.to_string())
            .width(84.0)
            .height(400.0)
            .selected_text(name(before))
            .show_ui(ui, |ui| {
                // So that it needs no scrolling.
                ui.spacing_mut().item_spacing.y = 0.0;
                for option in (0..Effect::ALL.len()).map(Some).chain([None]) {
                    ui.selectable_value(&mut rank, option, name(option));
                }
            });
        let text = if before.is_some() { label.into() } else { muted(label) };
        let response =
            list.response.on_hover_text("Where several rules match, the lowest kind in this menu wins");
        response.labelled_by(ui.add(egui::Label::new(text).truncate()).id);
    });
    if rank != before {
        replace(rules, selector, rank.map(|rank| Effect::ALL[rank].clone()), out);
    }
    for (index, Rule { effect, .. }) in own.into_iter().filter(|(_, rule)| rule.effect.takes_value()) {
        let field = |ui: &mut Ui| {
            ui.add_space(12.0);
            text_field(ui, value_label(effect), selector.to_string(), &effect.value().unwrap_or_default())
        };
        let typed = ui.horizontal(field);
        typed.response.on_hover_text("Empty takes it from the map, or else a usual one");
        match typed.inner.map(|text| effect.with_value(&text)) {
            Some(Ok(effect)) => {
                let mut rules = rules.to_vec();
                rules[index].effect = effect;
                import(out, rules);
            }
            Some(Err(cause)) => out.refuse(&cause),
            None => {}
        }
    }
}

fn value_label(effect: &Effect) -> &'static str {
    match effect {
        Effect::Spring(_) | Effect::Belt(_) => "Speed, px/s",
        Effect::Gate(_) => "Gate's name",
        Effect::Area(_) => "Area's name",
        Effect::Crumble(_) => "Ticks: gone, back",
        Effect::Ice(_) => "Grip",
        Effect::Shape(_) => "up, down, top…",
        Effect::Link(_) => "Ticks",
        Effect::Starts(_) => "ridden, gate:NAME",
        Effect::Switch(..) => "Gate:ticks",
        Effect::Item(_) => "coin, exit, key:GATE…",
        Effect::Marker(_) | Effect::Make(_) | Effect::Ignore => "Sort",
    }
}

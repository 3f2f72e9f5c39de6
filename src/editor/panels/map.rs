//! What counts as what in the map that the level is imported from.

use egui::Ui;

use super::widgets::{heading, muted, text_field};
use crate::draw::Ink;
use crate::editor::action::Actions;
use crate::editor::task::Task;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::formats::{Effect, Rule, Selector, Term};
use crate::sim::Kind;

/// How many rows of each sort are listed.
const MOST: usize = 60;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let Some(source) = view.document.level().source.clone() else { return };
    let name = source.path.rsplit('/').next().unwrap_or_default();
    match &view.upstream.error {
Some(error) => ui.add(egui::Label::new(egui::RichText::new(error).color(colour(Ink::Broken))).truncate()),
None => ui.add(egui::Label::new(muted(format!("Follows {name}"))).truncate()).on_hover_text("Save it in its editor, and it is imported again. Where several rules match, the lowest in the menu wins."),
};
    let mut choice = None;
    let listed = |selector: &Selector| view.upstream.catalogue.iter().any(|entry| entry.0 == *selector);
    let compound: Vec<&Selector> =
        source.rules.iter().map(|rule| &rule.selector).filter(|selector| !listed(selector)).collect();
    if !compound.is_empty() {
        heading(ui, "Rules");
    }
    for selector in compound {
        choice = row(ui, &source.rules, selector, &selector.to_string()).or(choice);
    }
    for title in ["Layers", "Values", "Classes", "Properties", "Tags", "Entities", "Object names"] {
        let rows: Vec<_> = view
            .upstream
            .catalogue
            .iter()
            .filter(|(selector, _)| section(selector) == title)
            .take(MOST)
            .collect();
        if !rows.is_empty() {
            heading(ui, title);
        }
        for (selector, note) in rows {
            let names: Vec<String> = selector
                .0
                .iter()
                .map(|term| term.to_string().split_once(':').unwrap_or_default().1.into())
                .collect();
            let name =
                if selector.0 == [Term::HasShapes] { "has collision shapes".into() } else { names.join(" ") };
            choice = row(ui, &source.rules, selector, &format!("{name} {note}")).or(choice);
        }
    }
    ui.add_space(6.0);
    let typed = ui.horizontal(|ui| text_field(ui, "Add a rule", 0, "")).inner;
    ui.label(muted("As in layer:Ground,prop:collides"));
    match typed.map(|text| text.parse()) {
        Some(Ok(selector)) => choice = Some((selector, Some(Effect::Make(Kind::Solid)))),
        Some(Err(cause)) => out.say(cause, Ink::Warning),
        None => {}
    }
    if !view.upstream.warnings.is_empty() {
        heading(ui, "Skipped or approximated");
        view.upstream.warnings.iter().for_each(|warning| _ = ui.colored_label(colour(Ink::Warning), warning));
    }
    if let Some((selector, effect)) = choice {
        let others = source.rules.iter().filter(|rule| rule.selector != selector).cloned();
        out.run(Task::Import(
            others.chain(effect.map(|effect| Rule { effect, selector: selector.clone() })).collect(),
        ));
    }
}

fn section(selector: &Selector) -> &'static str {
    match selector.0.last() {
        Some(Term::Value(_)) => "Values",
        Some(Term::Class(_)) => "Classes",
        Some(Term::Prop(..) | Term::HasShapes) => "Properties",
        Some(Term::Tag(_)) => "Tags",
        Some(Term::Entity(_)) => "Entities",
        Some(Term::Name(_)) => "Object names",
        Some(Term::Layer(_)) | None => "Layers",
    }
}

/// Returns the new effect, if another is chosen.
fn row(ui: &mut Ui, rules: &[Rule], selector: &Selector, label: &str) -> Option<(Selector, Option<Effect>)> {
    let before = rules.iter().filter(|rule| rule.selector == *selector).map(|rule| rule.effect).max();
    let name = |effect: Option<Effect>| match effect {
        Some(Effect::Make(kind)) => egui::RichText::new(kind.label()).strong(),
        Some(Effect::Ignore) => "Ignored".into(),
        None => muted("No rule"),
    };
    let mut effect = before;
    ui.horizontal(|ui| {
        let list = egui::ComboBox::from_id_salt(selector.to_string())
            .width(84.0)
            .selected_text(name(before))
            .show_ui(ui, |ui| {
                Effect::ALL
                    .map(Some)
                    .into_iter()
                    .chain([None])
                    .for_each(|option| _ = ui.selectable_value(&mut effect, option, name(option)));
            });
        let text = if before.is_some() { label.into() } else { muted(label) };
        list.response.labelled_by(ui.add(egui::Label::new(text).truncate()).id);
    });
    (effect != before).then(|| (selector.clone(), effect))
}

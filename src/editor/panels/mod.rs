//! Everything around the canvas.

mod bake;
mod edge_list;
mod followers;
mod heads_up;
mod inspector;
mod keys;
mod legend;
mod level;
mod map;
mod menu;
mod notices;
mod playtest;
mod problems;
mod profile;
mod prompts;
mod status;
mod timeline;
mod toolbar;
mod widgets;

pub use heads_up::show as show_heads_up;
pub use prompts::{show as show_prompt, show_opening};

use super::action::{Action, Actions};
use super::state::layout::Tab;
use super::theme::colour;
use super::view::View;
use crate::draw::Ink;

/// What the panels remember from frame to frame.
#[derive(Default)]
pub struct Panels {
    edge_list: edge_list::EdgeList,
    pub keys: keys::Keys,
    pub is_menu_open: bool,
}

pub fn show(ctx: &egui::Context, view: &View, out: &mut Actions, panels: &mut Panels) {
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(egui::Margin::symmetric(10, 6));
    panels.is_menu_open = egui::TopBottomPanel::top("menu").show(ctx, |ui| menu::show(ui, view, out)).inner;
    egui::TopBottomPanel::top("toolbar").frame(frame).show(ctx, |ui| toolbar::show(ui, view, out));
    egui::TopBottomPanel::bottom("status").show(ctx, |ui| status::show(ui, view));
    if view.settings.show_legend {
        egui::TopBottomPanel::bottom("legend")
            .exact_height(22.0)
            .show(ctx, |ui| ui.horizontal_centered(|ui| legend::show(ui, view)));
    }
    egui::SidePanel::right("side")
        .frame(frame)
        .default_width(372.0)
        .width_range(372.0..=560.0)
        .show(ctx, |ui| side(ui, view, out, panels));
    if view.edge().is_some() {
        egui::TopBottomPanel::bottom("timeline").frame(frame).show(ctx, |ui| timeline::show(ui, view, out));
    }
    keys::show(ctx, view, out, &mut panels.keys);
}

fn side(ui: &mut egui::Ui, view: &View, out: &mut Actions, panels: &mut Panels) {
    let broken = view.shown.broken_count() + view.shown.problems.len() + view.notices.hidden.len();
    let problems = if broken == 0 {
        egui::RichText::new("Problems")
    } else {
        egui::RichText::new(format!("Problems {broken}")).color(colour(if view.tab == Tab::Problems {
            Ink::Selected
        } else {
            Ink::Broken
        }))
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let tabs = [
            (Tab::Edges, "Edges".into()),
            (Tab::Problems, problems),
            (Tab::Profile, "Profile".into()),
            (Tab::Level, "Level".into()),
            (Tab::Followers, "Followers".into()),
            (Tab::Playtest, "Playtest".into()),
        ];
        let map = view.document.level().source.as_ref().map(|_| (Tab::Map, "Map".into()));
        if map.is_none() && view.tab == Tab::Map {
            out.push(Action::Show(Tab::Edges));
        }
        ui.spacing_mut().button_padding.x = if map.is_some() { 3.0 } else { 5.0 };
        for (tab, label) in tabs.into_iter().chain(map) {
            if ui.selectable_label(view.tab == tab, label).clicked() {
                out.push(Action::Show(tab));
            }
        }
    });
    ui.separator();
    let page = match view.tab {
        Tab::Edges => return edge_list::show(ui, view, out, &mut panels.edge_list),
        Tab::Problems => problems::show,
        Tab::Profile => profile::show,
        Tab::Level => level::show,
        Tab::Map => map::show,
        Tab::Playtest => playtest::show,
        Tab::Followers => followers::show,
    };
    egui::ScrollArea::vertical()
        .id_salt(view.tab as u8)
        .auto_shrink(false)
        .show(ui, |ui| page(ui, view, out));
}

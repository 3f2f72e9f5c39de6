//! Everything around the canvas.

mod bake;
mod edge_list;
mod followers;
mod heads_up;
mod inspector;
mod keys;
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

use super::state::question::Question;
pub use heads_up::show as show_heads_up;

use super::app::{App, Mode};
use super::theme::colour;
use crate::draw::Ink;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tab {
    #[default]
    Edges,
    Problems,
    Profile,
    Level,
    Followers,
    Playtest,
    Map,
}

#[derive(Default)]
pub struct Panels {
    pub tab: Tab,
    pub filter: edge_list::Filter,
    pub question: Option<Question>,
    pub show_keys: bool,
    pub is_menu_open: bool,
}

impl Panels {
    /// The tab that goes with the other mode gives way; one chosen on purpose stays.
    pub fn follow_mode(&mut self, mode: Mode) {
        self.tab = match (mode, self.tab) {
            (Mode::Edit, Tab::Edges | Tab::Followers) => Tab::Level,
            (Mode::Play, Tab::Level) => Tab::Edges,
            (_, tab) => tab,
        };
    }
}

pub fn show(ctx: &egui::Context, app: &mut App) {
    app.hovered = app.hovered.filter(|_| app.cursor.is_some());
    let frame = egui::Frame::side_top_panel(&ctx.style()).inner_margin(egui::Margin::symmetric(10, 6));
    egui::TopBottomPanel::top("menu").show(ctx, |ui| menu::show(ui, app));
    egui::TopBottomPanel::top("toolbar").frame(frame).show(ctx, |ui| toolbar::show(ui, app));
    egui::TopBottomPanel::bottom("status").show(ctx, |ui| status::show(ui, app));
    egui::SidePanel::right("side")
        .frame(frame)
        .default_width(372.0)
        .width_range(372.0..=560.0)
        .show(ctx, |ui| side(ui, app));
    if app.edge().is_some() {
        egui::TopBottomPanel::bottom("timeline").frame(frame).show(ctx, |ui| timeline::show(ui, app));
    }
}

pub fn show_floating(ctx: &egui::Context, app: &mut App) {
    keys::show(ctx, app);
    prompts::show(ctx, app);
}

fn side(ui: &mut egui::Ui, app: &mut App) {
    let broken =
        app.analysis.shown().broken_count() + app.analysis.shown().problems.len() + app.notices.hidden.len();
    let problems =
        if broken == 0 {
            egui::RichText::new("Problems")
        } else {
            egui::RichText::new(format!("Problems {broken}"))
                .color(colour(if app.panels.tab == Tab::Problems { Ink::Selected } else { Ink::Broken }))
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
        let map = app.document.level().source.as_ref().map(|_| (Tab::Map, "Map".into()));
        if map.is_none() && app.panels.tab == Tab::Map {
            app.panels.tab = Tab::Edges;
        }
        ui.spacing_mut().button_padding.x = if map.is_some() { 3.0 } else { 5.0 };
        for (tab, label) in tabs.into_iter().chain(map) {
            ui.selectable_value(&mut app.panels.tab, tab, label);
        }
    });
    ui.separator();
    let page = match app.panels.tab {
        Tab::Edges => return edge_list::show(ui, app),
        Tab::Problems => problems::show,
        Tab::Profile => profile::show,
        Tab::Level => level::show,
        Tab::Map => map::show,
        Tab::Playtest => playtest::show,
        Tab::Followers => followers::show,
    };
    egui::ScrollArea::vertical()
        .id_salt(app.panels.tab as u8)
        .auto_shrink(false)
        .show(ui, |ui| page(ui, app));
}

//! What the bake may do, for all of the level's profiles.

use egui::Ui;

use crate::document::Edit;
use crate::editor::action::Actions;
use crate::editor::panels::widgets::muted;
use crate::editor::view::View;
use crate::nav::{BakeStyle, EdgeKind};

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let mut settings = view.document.level().bake.clone();
    ui.horizontal(|ui| {
        ui.label(muted("For every profile"));
        ui.selectable_value(&mut settings.style, BakeStyle::Plain, "Plain")
            .on_hover_text("An elaborate move only where nothing plainer connects");
        ui.selectable_value(&mut settings.style, BakeStyle::Fastest, "Fastest")
            .on_hover_text("Whatever saves time");
    });
    ui.label(muted("Allowed moves"));
    ui.horizontal_wrapped(|ui| {
        for kind in EdgeKind::ALL {
            let mut is_allowed = settings.allows(kind);
            ui.checkbox(&mut is_allowed, kind.label());
            if is_allowed {
                settings.without.remove(&kind);
            } else {
                settings.without.insert(kind);
            }
        }
    });
    if settings != view.document.level().bake {
        out.apply(Edit::SetBakeSettings(settings));
    }
}

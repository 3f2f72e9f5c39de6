//! The panels at each side of the canvas: lists on the left, and what is tuned on the right. A click on a
//! title opens or closes one, and those that are open share the height.

use egui::{Align2, FontId, Rect, Sense, Ui, vec2};
use egui_phosphor::regular as icon;

use super::edge_list::{self, EdgeList};
use super::shape_list::{self, ShapeList};
use super::{followers, history, inspector, level, map, playtest, problems, profile, solve, tips, trace};
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::state::layout::Panel;
use crate::editor::state::selection::Selection;
use crate::editor::theme::{BORDER, HEADER, MUTED, PANEL, colour};
use crate::editor::view::View;

const LEFT: [Panel; 6] =
    [Panel::Edges, Panel::Shapes, Panel::Problems, Panel::Solve, Panel::Map, Panel::History];
const RIGHT: [Panel; 6] =
    [Panel::Inspector, Panel::Profile, Panel::Trace, Panel::Followers, Panel::Playtest, Panel::Level];

/// Heights, in points: of a title, the least for an open panel, and of the inspector beside others.
const TITLE: f32 = 23.0;
const LEAST: f32 = 150.0;
const INSPECTOR: f32 = 200.0;
const SHAPE_INSPECTOR: f32 = 440.0;
const EMPTY_INSPECTOR: f32 = 30.0;

#[derive(Default)]
pub struct Sides {
    edges: EdgeList,
    shapes: ShapeList,
}

pub fn show(ctx: &egui::Context, view: &View, out: &mut Actions, sides: &mut Sides) {
    let (left, right) = (egui::SidePanel::left("lists"), egui::SidePanel::right("settings"));
    for (side, panels, width) in [(left, &LEFT[..], 250.0), (right, &RIGHT[..], 304.0)] {
        let has_use = |panel: &Panel| *panel != Panel::Map || view.document.level().source.is_some();
        let panels = Vec::from_iter(panels.iter().copied().filter(has_use));
        side.frame(egui::Frame::NONE.fill(PANEL))
            .default_width(width)
            .width_range(width..=560.0)
            .show(ctx, |ui| stack(ui, view, out, sides, &panels));
    }
}

/// Each panel is given its place, so that nothing in one moves another.
fn stack(ui: &mut Ui, view: &View, out: &mut Actions, sides: &mut Sides, panels: &[Panel]) {
    let (mut rest, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
    let height = (rest.height() - TITLE * panels.len() as f32).max(0.0);
    let room = (height / LEAST) as usize;
    let open = view.settings.layout.shown(panels, room);
    let inspector = match *view.selection == Selection::default() {
        _ if !open.contains(&Panel::Inspector) => 0.0,
        _ if open.len() == 1 => height,
        true => EMPTY_INSPECTOR,
        // A shape has its rules there too.
        false if !view.selection.shapes.is_empty() => {
            (height - LEAST).clamp(height / 2.0, SHAPE_INSPECTOR.max(height / 2.0))
        }
        false => INSPECTOR.min(height / 2.0),
    };
    let share = (height - inspector) / open.iter().map(|&panel| weight(panel)).sum::<f32>().max(1.0);
    let mut take = |height: f32| {
        let top;
        (top, rest) = rest.split_top_bottom_at_y(rest.top() + height.floor());
        top
    };
    for &panel in panels {
        if title(ui, view, take(TITLE), panel, open.contains(&panel)) {
            let mut settings = view.settings.clone();
            settings.layout.toggle(panel, panels, room);
            out.push(Action::SetSettings(settings));
        }
        if open.contains(&panel) {
            let rect = take(if panel == Panel::Inspector { inspector } else { share * weight(panel) });
            let mut ui =
                ui.new_child(egui::UiBuilder::new().id_salt(panel).max_rect(rect.shrink2(vec2(8.0, 5.0))));
            ui.set_clip_rect(rect);
            contents(&mut ui, view, out, sides, panel);
        }
    }
}

/// Its part of the height that the inspector leaves.
fn weight(panel: Panel) -> f32 {
    match panel {
        Panel::Inspector => 0.0,
        Panel::Map | Panel::Solve | Panel::Trace => 2.0,
        _ => 1.0,
    }
}

/// True if it is clicked.
fn title(ui: &Ui, view: &View, rect: Rect, panel: Panel, is_open: bool) -> bool {
    let (response, painter) = (ui.interact(rect, ui.id().with(("title", panel)), Sense::CLICK), ui.painter());
    let badge = Some(match panel {
        Panel::Problems => problems::count(view),
        Panel::Solve => view.sign_off.fault_count(),
        _ => 0,
    })
    .filter(|&count| count > 0);
    let name = format!("{panel:?}");
    let label = badge.map_or(name.clone(), |count| format!("{name} {count}"));
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::WidgetType::CollapsingHeader, true, is_open, &label)
    });
    painter.rect_filled(rect.shrink2(vec2(0.0, 0.5)), 0.0, if response.hovered() { BORDER } else { HEADER });
    let (caret, ink) =
        if is_open { (icon::CARET_DOWN, egui::Color32::WHITE) } else { (icon::CARET_RIGHT, MUTED) };
    let text = painter.text(
        rect.left_center() + vec2(7.0, 0.0),
        Align2::LEFT_CENTER,
        format!("{caret}  {name}"),
        FontId::proportional(13.0),
        ink,
    );
    if let Some(count) = badge {
        let number =
            painter.layout_no_wrap(count.to_string(), FontId::proportional(11.5), colour(Ink::Background));
        let place = Align2::LEFT_CENTER.anchor_size(text.right_center() + vec2(12.0, 0.0), number.size());
        let ink =
            if panel == Panel::Solve || view.shown.broken_count() > 0 { Ink::Broken } else { Ink::Warning };
        painter.rect_filled(place.expand2(vec2(5.0, 0.5)), 7.0, colour(ink));
        painter.galley(place.min, number, colour(Ink::Background));
    }
    response.on_hover_text(tips::of_panel(panel)).clicked()
}

fn contents(ui: &mut Ui, view: &View, out: &mut Actions, sides: &mut Sides, panel: Panel) {
    let page = match panel {
        Panel::Edges => return edge_list::show(ui, view, out, &mut sides.edges),
        Panel::Shapes => return shape_list::show(ui, view, out, &mut sides.shapes),
        Panel::Problems => problems::show,
        Panel::Solve => solve::show,
        Panel::Map => map::show,
        Panel::History => history::show,
        Panel::Inspector => inspector::show,
        Panel::Profile => profile::show,
        Panel::Trace => trace::show,
        Panel::Followers => followers::show,
        Panel::Playtest => playtest::show,
        Panel::Level => level::show,
    };
    egui::ScrollArea::vertical()
        .min_scrolled_height(0.0)
        .auto_shrink(false)
        .show(ui, |ui| page(ui, view, out));
}

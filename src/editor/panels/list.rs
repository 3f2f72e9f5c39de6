//! A list that may be very long.

use std::collections::BTreeSet;

use egui::Ui;

/// The height of a row, in points.
const ROW: f32 = 20.0;

/// Shows the rows that are in view. If `reveal` is not among them, it is scrolled to.
pub fn show(ui: &mut Ui, count: usize, reveal: Option<usize>, mut row: impl FnMut(&mut Ui, usize)) {
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = ROW;
    ui.spacing_mut().button_padding = egui::vec2(4.0, 1.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    let mut area = egui::ScrollArea::vertical().id_salt("rows").min_scrolled_height(0.0).auto_shrink(false);
    let (id, height) = (ui.id().with("offset"), ui.available_height());
    let offset: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    if let Some(top) =
        reveal.map(|index| index as f32 * ROW).filter(|&top| top < offset || top + ROW > offset + height)
    {
        area = area
            .vertical_scroll_offset((top - (height - ROW) / 2.0).min(count as f32 * ROW - height).max(0.0));
    }
    let shown = area.show_rows(ui, ROW, count, |ui, rows| {
        for index in rows {
            row(ui, index);
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shown.state.offset.y));
}

/// The one that is selected, if it was not when `last` was noted.
pub fn newly_selected<T: Ord + Copy>(selected: &BTreeSet<T>, last: &mut Option<T>) -> Option<T> {
    let only = selected.first().copied().filter(|_| selected.len() == 1);
    if std::mem::replace(last, only) == only { None } else { only }
}

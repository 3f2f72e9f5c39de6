//! Where a Control is, since a body may be the child of one.

use crate::formats::Error;
use crate::import::frame::Frame;
use crate::import::godot::entry::Entry;
use crate::import::godot::tree::{NodeId, Tree};
use crate::sim::Vec2;

/// From its own space to its parent's, if nothing lays it out.
pub(super) fn frame(control: &Entry) -> Result<Frame, Error> {
    let number = |in_3, in_4| control.number(control.key(in_3, in_4), 0.0);
    let corner = Vec2::new(number("margin_left", "offset_left")?, number("margin_top", "offset_top")?);
    let pivot = control.vector(control.key("rect_pivot_offset", "pivot_offset"), Vec2::ZERO)?;
    let scale = control.vector(control.key("rect_scale", "scale"), (1.0, 1.0))?;
    let degrees = control.number("rect_rotation", control.number("rotation", 0.0)?.to_degrees())?;
    let about_pivot =
        Frame::at(pivot * -1.0).then(Frame::scaling(scale.x, scale.y)).then(Frame::turning(degrees));
    Ok(about_pivot.then(Frame::at(corner + pivot)))
}

/// Whether its corner depends on sizes that only the running game knows.
pub(super) fn is_laid_out(tree: &Tree, id: NodeId) -> bool {
    let node = &tree.nodes[id];
    let is_set = |key| node.entry.get(key).is_some_and(|own| own.value.number() != Some(0.0));
    let is_contained = node.parent.is_some_and(|parent| tree.nodes[parent].class().ends_with("Container"));
    is_contained || ["anchor_left", "anchor_top", "pivot_offset_ratio"].into_iter().any(is_set)
}

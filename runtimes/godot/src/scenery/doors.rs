//! What a door or a bridge is to a graph. It has a place of its own, and is solid wherever else it comes to rest too.

use godot::prelude::*;

use super::roles::{Senses, Subject};
use super::sheet::Sheet;
use super::source::Source;
use crate::manifest::{Anchor, Door};
use crate::mark::Meaning;

/// A door that has moved this share of its length has left its place.
const AJAR: f64 = 0.5;

/// The door that has its place where `sheet` is, unless that is no door or stops nothing of this kind.
pub fn door_of(sheet: &Sheet, anchor: Anchor, senses: &Senses) -> Option<Door> {
    let mark = sheet.subject.mark.as_ref().filter(|mark| mark.meaning.is_door())?;
    let [min, max] = sheet.bounds();
    Some(Door {
        gate: mark.label.clone(),
        anchor,
        travel: AJAR * (max.x - min.x).max(max.y - min.y),
        is_bridge: mark.meaning == Meaning::Bridge,
        stamps: Some(sheet.seen_by(senses).stamp_count()).filter(|&count| count > 0)?,
        ..Door::default()
    })
}

/// What is solid of a door now, as plain ground.
pub fn as_it_stands(root: &Gd<Node>, node: Gd<Node2D>) -> Sheet {
    let subject = Subject::of(root, &node.clone().upcast()).taken_as(Meaning::Ground);
    Source::read_as(root, node, subject).sheet
}

/// `sheet` as what is there while its gate is open, or else while that is shut.
pub fn solid_while(is_open: bool, mut sheet: Sheet) -> Sheet {
    sheet.subject = sheet.subject.taken_as(if is_open { Meaning::Bridge } else { Meaning::Gate });
    sheet
}

//! What an imported shape keeps from one import to the next.

use std::collections::{BTreeMap, BTreeSet};

use super::Merged;
use super::gate_names::GateChange;
use crate::document::identity::counterparts;
use crate::formats::ShapeMark;
use crate::sim::{Properties, Shape};

impl Merged {
    /// Gives `shapes` their ids and names from before, and unless it `resets`, the properties that the designer set. It
    /// warns of each shape that had such, and is gone. Returns the gates that the map has otherwise than the level had.
    pub(super) fn carry_properties(
        &mut self,
        before: &[(&Shape, ShapeMark)],
        shapes: &mut [Shape],
        resets: bool,
    ) -> Vec<GateChange> {
        let is_tuned = |(shape, mark): &&(&Shape, ShapeMark)| ShapeMark::new(shape).rules != mark.rules;
        let tuned = BTreeSet::from_iter(before.iter().filter(is_tuned).map(|(shape, _)| shape.id));
        let (mut found, mut changes) = (BTreeSet::new(), Vec::new());
        for (old, shape) in forerunners(before, shapes).into_iter().zip(shapes) {
            let Some(old) = old else { continue };
            let is_kept = tuned.contains(&old.id) && !resets;
            changes.extend(GateChange::between(&old.properties, &shape.properties, is_kept));
            shape.id = old.id;
            if is_kept {
                shape.properties =
                    Properties { name: shape.properties.name.clone(), ..old.properties.clone() };
            }
            if !old.properties.name.is_empty() {
                shape.properties.name.clone_from(&old.properties.name);
            }
            found.insert(old.id);
        }
        let title = |old: &Shape| match old.properties.first_rule() {
            _ if !old.properties.name.is_empty() => {
                Some(format!("the shape called \"{}\"", old.properties.name))
            }
            Some(key) if tuned.contains(&old.id) => Some(format!(
                "the shape with a `{key}` at ({:.0}, {:.0})",
                old.bounds().min.x,
                old.bounds().min.y
            )),
            _ => None,
        };
        let gone = before.iter().map(|(old, _)| *old).filter(|old| !found.contains(&old.id));
        self.warnings.extend(gone.filter_map(title).map(|title| format!("{title} is no longer in the map")));
        changes
    }
}

/// For each of `shapes`, the one that it was `before`. However far a door has moved, it is known by its gate in the map.
fn forerunners<'a>(before: &[(&'a Shape, ShapeMark)], shapes: &[Shape]) -> Vec<Option<&'a Shape>> {
    let mut found = counterparts(&Vec::from_iter(before.iter().map(|(shape, _)| *shape)), shapes);
    let taken = BTreeSet::from_iter(found.iter().flatten().map(|shape| shape.id));
    let mut by_rules: BTreeMap<u32, Vec<&Shape>> = BTreeMap::new();
    for &(shape, mark) in before.iter().filter(|(shape, _)| !taken.contains(&shape.id)) {
        by_rules.entry(mark.rules).or_default().push(shape);
    }
    for (old, shape) in found.iter_mut().zip(shapes) {
        if old.is_none() && shape.properties.gate_names().next().is_some() {
            *old = by_rules.get_mut(&ShapeMark::new(shape).rules).and_then(Vec::pop);
        }
    }
    found
}

//! Two writers that change the shapes, gates and links of one level.

use super::sharing::Disk;
use super::*;
use crate::formats::PlacedLink;
use crate::sim::GateUse;

/// Each of twelve boxes belongs to one writer, so the model is each box as its writer left it.
#[test]
fn edits_to_different_shapes_all_stand() {
    for seed in 0..40 {
        let (disk, mut rng) = (Disk::new(), Rng::new(seed));
        let boxes = Vec::from_iter((0..12).map(|k| solid(100 * k, 1000, 50, 8)));
        disk.edit(&Edit::AddShapes(boxes.clone()));
        let (mut writers, mut expected) = ([disk.open(), disk.open()], gap().level().shapes.clone());
        for (k, shape) in (0..).zip(boxes) {
            let writer = &mut writers[rng.below(2)];
            let id = writer.level().shapes.iter().find(|own| **own == shape).unwrap().id;
            let left = match rng.below(6) {
                0 => vec![],
                1 => vec![solid(100 * k + 4, 1000, 60, 8)],
                2 => vec![solid(100 * k, 2000, 50, 8)],
                3 => vec![Shape { kind: Kind::OneWay, ..shape }],
                4 => vec![shape, solid(100 * k, 3000, 9, 9)],
                _ => vec![shape],
            };
            let edit = left.first().map(|first| Edit::SetShapes(vec![Shape { id, ..first.clone() }]));
            writer.apply(&edit.unwrap_or(Edit::DeleteShapes([id].into()))).unwrap();
            writer.apply(&Edit::AddShapes(left.iter().skip(1).cloned().collect())).unwrap();
            expected.extend(left);
        }
        expected.push(solid(-50, -50, 9, 9));
        for writer in &mut writers {
            writer.apply(&Edit::AddShapes(vec![solid(-50, -50, 9, 9)])).unwrap();
            writer.save(Scope::Changed).unwrap();
        }
        let saved = disk.open().level().shapes.clone();
        assert!(
            saved.len() == expected.len() && expected.iter().all(|shape| saved.contains(shape)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_shape_that_one_changed_and_the_other_deleted_or_moved_away_is_a_conflict() {
    let (nudge, delete) = (Edit::MoveShapes(ids(&[2]), Vec2::new(1.0, 0.0)), Edit::DeleteShapes(ids(&[2])));
    let throw = Edit::MoveShapes(ids(&[2]), Vec2::new(500.0, 0.0));
    for (mine, theirs) in [(&nudge, &delete), (&delete, &nudge), (&nudge, &throw), (&throw, &nudge)] {
        let disk = Disk::new();
        let mut ours = disk.open();
        ours.apply(mine).unwrap();
        disk.edit(theirs);
        assert!(
            matches!(ours.save(Scope::Changed), Err(NotSaved::Conflict(parts)) if parts == ["the shape at (900, 0)"])
        );
    }
}

#[test]
fn doors_and_links_that_each_added_all_stand() {
    let disk = Disk::new();
    for (mut writer, (x, name)) in [disk.open(), disk.open()].into_iter().zip([(10, "red"), (50, "blue")]) {
        let (mut door, gate) = (solid(x, 280, 8, 40), Some(GateUse { name: name.into(), is_negated: false }));
        door.properties.gate.clone_from(&gate);
        writer.apply(&Edit::AddShapes(vec![door])).unwrap();
        let (from, to) = (Vec2::new(x.into(), 320.0), Vec2::new(300.0, 300.0));
        let link = PlacedLink { name: String::new(), from, to, ticks: 9, both_ways: false, gate };
        writer.apply(&Edit::SetLinks("Link", vec![link])).unwrap();
        writer.save(Scope::Changed).unwrap();
    }
    let level = disk.open().level().clone();
    assert_eq!((level.shapes.len(), level.gates.len(), level.links.len()), (5, 2, 2));
}

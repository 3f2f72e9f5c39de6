//! Opens the floors that ladders pass through.

use std::collections::BTreeMap;

use super::merge;
use crate::sim::{Bounds, Geometry, Index, Kind, Shape, Vec2};

/// The widest ladder, in tiles. Anything wider is a wall to climb, behind the floors.
const WIDEST: f64 = 4.0;
/// How far short of a floor's top a ladder may end, in tiles.
const SLACK: f64 = 0.25;
/// A ladder that passes more pieces than this opens none.
const MOST_PIECES: usize = 1000;

/// Cuts a hole, at least a tile wide, in each solid floor that has a ladder from its top to below its underside. A
/// one-way lid keeps the floor whole for those who walk on it.
pub(super) fn open_floors(shapes: &mut Vec<Shape>, tile: f64) {
    let still = |kind| {
        shapes
            .iter()
            .enumerate()
            .filter(move |(_, shape)| shape.kind == kind && shape.properties.moving().is_none())
    };
    let ladders = Vec::from_iter(
        still(Kind::Ladder).flat_map(|(_, shape)| shape.geometry.trapezoids()).map(|piece| piece.bounds()),
    );
    if ladders.is_empty() {
        return;
    }
    let solids = still(Kind::Solid).filter(|(_, shape)| !shape.properties.is_dynamic());
    let pieces = solids.flat_map(|(index, shape)| {
        shape.geometry.trapezoids().into_iter().map(move |piece| (piece.bounds(), (index, piece)))
    });
    let pieces = Index::new(pieces.collect());

    let mut holes: BTreeMap<usize, Vec<Bounds>> = BTreeMap::new();
    let mut lids = Vec::new();
    for ladder in ladders.into_iter().filter(|ladder| ladder.size().x <= WIDEST * tile) {
        let (x, shaft) = (ladder.centre().x, ladder.grown((tile - ladder.size().x).max(0.0) / 2.0, 0.0));
        let Some(near) = pieces.within(shaft.grown(0.0, tile), MOST_PIECES).map(Vec::from_iter) else {
            continue;
        };
        let crossed = near.iter().map(|(_, piece)| piece).filter(|piece| piece.left <= x && x < piece.right);
        let mut floors = Vec::from_iter(crossed.map(|piece| {
            let at = |ends: [f64; 2]| {
                ends[0] + (ends[1] - ends[0]) * (x - piece.left) / (piece.right - piece.left)
            };
            (at(piece.top), at(piece.bottom))
        }));
        floors.sort_by(|a, b| a.0.total_cmp(&b.0));
        floors.dedup_by(|next, floor| {
            let joins = next.0 <= floor.1;
            floor.1 = if joins { floor.1.max(next.1) } else { floor.1 };
            joins
        });
        for (top, bottom) in floors
            .into_iter()
            .filter(|&(top, bottom)| top >= ladder.min.y - SLACK * tile && bottom < ladder.max.y)
        {
            let (left, right) =
                (Vec2::new(shaft.min.x, top).quantised(), Vec2::new(shaft.max.x, top).quantised());
            let hole = Bounds::between(left, Vec2::new(right.x, bottom).quantised());
            for (index, _) in near.iter().filter(|(_, piece)| piece.bounds().overlaps(&hole)) {
                holes.entry(*index).or_default().push(hole);
            }
            if top != ladder.min.y || shaft != ladder {
                lids.push(Shape {
                    imported: true,
                    ..Shape::new(Geometry::Line(vec![left, right]), Kind::OneWay)
                });
            }
        }
    }
    let opened = |(index, shape): (usize, Shape)| match holes.get(&index) {
        None => vec![shape],
        Some(holes) => {
            let rest = merge::difference(&shape.geometry, holes)
                .into_iter()
                .filter(|geometry| geometry.check().is_ok());
            rest.map(|geometry| Shape { geometry, ..shape.clone() }).collect()
        }
    };
    *shapes = std::mem::take(shapes).into_iter().enumerate().flat_map(opened).chain(lids).collect();
}

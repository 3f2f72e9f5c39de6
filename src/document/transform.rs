//! Moving, flipping and copying shapes, with all that is on them.

use std::sync::Arc;

use super::Content;
use crate::formats::{Level, Meant, Recording, Rejected};
use crate::sim::{Bounds, Index, Kind, Profile, Shape, Vec2};

/// `shape` as `f` maps it.
pub(super) fn mapped(shape: &Shape, f: impl Fn(Vec2) -> Vec2) -> Shape {
    let flips = (f(Vec2::new(1.0, 1.0)) - f(Vec2::ZERO)).map(f64::signum);
    Shape { properties: shape.properties.clone().scaled(flips), ..shape.reshaped(shape.geometry.mapped(&f)) }
}

/// Maps by `f` the edges between `shapes`, which are those of the level `before`, or adds mapped copies. Shapes that
/// are not copied also take along the switches, the items, the notes and the ends of links that are on them.
pub(super) fn carry_along(
    content: &mut Content,
    (before, shapes): (&Level, &[&Shape]),
    copy: bool,
    f: impl Fn(Vec2) -> Vec2,
) -> Result<(), String> {
    // Turned over, a floor is a ceiling, and its edges mean nothing.
    if f(Vec2::new(0.0, 1.0)).y < f(Vec2::ZERO).y {
        return Ok(());
    }

    let around = shapes.iter().fold(Bounds::EMPTY, |all, shape| all.union(shape.bounds()));
    let index = Index::new(shapes.iter().map(|&shape| (shape.bounds(), shape)).collect());
    let stands_on = |profile: &Profile, feet: Vec2| {
        let sole = Bounds::at(feet).grown(profile.width / 2.0 + 0.1, 0.2);
        index.within(sole, usize::MAX).into_iter().flatten().any(|shape| {
            !matches!(shape.kind, Kind::Hazard | Kind::Area) && shape.geometry.outline_touches(sole)
        })
    };
    let widest = before.profiles().map(|profile| profile.width).fold(0.0, f64::max);
    let near = around.grown(widest, 1.0);
    let is_on = |name: &str, feet| {
        near.contains(feet) && before.profiles().any(|p| p.name == name && stands_on(p, feet))
    };
    let is_carried = |name: &str, start, end| is_on(name, start) && is_on(name, end);
    if !copy {
        let Level { links, nodes, switches, items, meant, .. } = Arc::make_mut(&mut content.level);
        // A switch or an item is on the shapes if it overlaps one, or if a body that stands on one below it touches it.
        let tallest = before.profiles().map(|profile| profile.height).fold(0.0, f64::max);
        let is_everything = shapes.len() == before.shapes.len();
        let switches = switches.iter_mut().map(|switch| (switch.bounds(), &mut switch.at));
        for (bounds, at) in switches.chain(items.iter_mut().map(|item| (item.bounds(), &mut item.at))) {
            let own = bounds.grown(-0.1, 0.1);
            let reach = own.union(own.shifted(Vec2::new(0.0, tallest)));
            let mut near = index.within(reach, usize::MAX).into_iter().flatten();
            if is_everything || near.any(|it| it.kind != Kind::Area && it.geometry.outline_touches(reach)) {
                *at = f(*at).rounded(1000.0);
            }
        }
        let ends = links.iter_mut().flat_map(|link| [&mut link.from, &mut link.to]);
        let locks =
            meant.iter_mut().filter_map(|mark| if let Meant::SoftLock(at) = mark { Some(at) } else { None });
        for point in ends.chain(nodes.iter_mut().map(|note| &mut note.at)).chain(locks) {
            if before.profiles().any(|profile| is_on(&profile.name, *point)) {
                *point = f(*point).rounded(1000.0);
            }
        }
    }
    let is_slide = !copy && f(Vec2::new(1.0, 0.0)).x > f(Vec2::ZERO).x;
    // The list of edges is copied only if one of them changes.
    let (old, mut copies) = (content.recordings.clone(), Vec::new());
    for (index, edge) in old.edges.iter().enumerate() {
        let carried = match [edge.start, edge.end].map(|feet| is_on(&edge.profile, feet)) {
            [true, true] => edge.carried(&f),
            // One end goes along, so that a repair knows which platforms the edge is between.
            [true, false] if is_slide => {
                Recording { start: edge.carried(&f).start, ..Recording::clone(edge) }
            }
            [false, true] if is_slide && around.grown(widest, 1.0).encloses(&edge.span) => {
                Recording { start: edge.start, ..edge.carried(&f) }
            }
            _ => continue,
        };
        carried.check()?;
        if copy {
            copies.push(carried);
        } else {
            Arc::make_mut(&mut content.recordings).edges[index] = Arc::new(carried);
        }
    }
    if !copies.is_empty() {
        Arc::make_mut(&mut content.recordings).add(copies);
    }
    for (index, entry) in old
        .rejected
        .iter()
        .enumerate()
        .filter(|(_, entry)| !copy && is_carried(&entry.profile, entry.start, entry.end))
    {
        let moved = Rejected { start: f(entry.start), end: f(entry.end), ..entry.clone() };
        Arc::make_mut(&mut content.recordings).rejected[index] = moved;
    }
    Ok(())
}

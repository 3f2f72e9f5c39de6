//! Finds the places from which one move may get to a region. It errs on the side of too many.
//!
//! It follows moves backward. Besides what is within a jump, a body may fall to the region from any height, or come by a
//! ladder, a spring or a wall. All of it is in the profile's frame.

use std::collections::BTreeSet;

use crate::author::bake::{Sources, flight_range};
use crate::nav::{Terrain, gaps};
use crate::sim::{BlockKind, Bounds, Vec2};

/// A stretch of a row, from a column to a column.
type Span = (f64, f64);

pub(super) fn sources(terrain: &Terrain, region: Bounds) -> Sources {
    let (world, profile) = (&terrain.world, terrain.profile());
    let reach = Vec2::new(flight_range(terrain), world.greatest_rise());
    let (mut sources, mut passed) = (Sources::new(), BTreeSet::new());
    if terrain.nodes.is_empty() {
        return sources;
    }
    let mut waiting = vec![world.flip_bounds(region).grown(profile.width, profile.height)];
    while let Some(region) = waiting.pop() {
        let shafts = [-1.0, 1.0]
            .into_iter()
            .filter(|&way| way < 0.0 || profile.wall_jump_speed > 0.0 || profile.clings());
        let rows = shafts.flat_map(|way| shaft(terrain, region, way));
        // A body leaves a node up to a jump beneath the row that it gets to, and not far above it.
        let starts = rows.map(|row| row.grown(reach.x, 0.0).including(row.max + Vec2::new(0.0, reach.y)));
        for start in [region.grown(reach.x, reach.y)].into_iter().chain(starts) {
            let drawn = world.flip_bounds(start);
            for node in terrain
                .nodes_ever_in(drawn)
                .filter(|node| world.parts.swept(node.motion(), node.bounds()).overlaps(&drawn))
            {
                let (left, right) =
                    if node.motion().is_some() { (f64::MIN, f64::MAX) } else { (start.min.x, start.max.x) };
                let known = sources.entry(node.id()).or_insert(left..=right);
                *known = known.start().min(left)..=known.end().max(right);
            }
        }
        waiting.extend(
            carriers(terrain, region.grown(reach.x, reach.y))
                .filter(|&(index, _)| passed.insert(index))
                .map(|(_, way)| way),
        );
    }
    sources
}

/// The ladders and springs that may bring a body into `region` within a move, each with its block's index and
/// its bounds.
fn carriers(terrain: &Terrain, region: Bounds) -> impl Iterator<Item = (usize, Bounds)> {
    let (world, parts) = (&terrain.world, &terrain.world.parts);
    world.blocks().iter().enumerate().filter_map(move |(index, block)| {
        let (rules, profile) = (&parts[block.rules], terrain.profile());
        let way = world.flip_bounds(parts.swept(rules.layer.motion, world.flip_bounds(block.bounds)));
        let throw = rules.spring.map(|speed| {
            let seconds = 2.0 * speed.y.abs() / profile.gravity.abs();
            way.grown((speed.x.abs() + profile.run_speed) * seconds, speed.y.abs() * seconds / 4.0)
        });
        let is_ladder = block.kind == BlockKind::Ladder;
        throw.or(is_ladder.then_some(way)).filter(|reach| reach.overlaps(&region)).map(|_| (index, way))
    })
}

/// The free stretches of the rows from `region` on, upward if `way` is -1, for as long as each opens onto the one before.
fn shaft(terrain: &Terrain, region: Bounds, way: f64) -> Vec<Bounds> {
    let (world, profile) = (&terrain.world, terrain.profile());
    // No floor is thinner than this to the feet, and a body that has fallen for a while drifts this far meanwhile.
    let pitch = profile.height;
    let fall_speed = profile.jump_speed.min(profile.max_fall_speed).max(profile.run_speed / 4.0);
    let drift =
        if profile.ceiling_climb_speed > 0.0 { f64::MAX } else { pitch * profile.run_speed / fall_speed };
    let extent = world.flip_bounds(terrain.extent()).grown(flight_range(terrain), world.greatest_rise());
    let mut y = if way < 0.0 { region.max.y } else { region.min.y }
        .clamp(extent.min.y, extent.max.y.max(extent.min.y));
    let (mut rows, mut spans) = (Vec::new(), Vec::<Span>::new());
    while (extent.min.y..=extent.max.y).contains(&y) {
        spans.extend((region.min.y..=region.max.y).contains(&y).then_some((region.min.x, region.max.x)));
        let opens = |free: &Span| {
            spans
                .iter()
                .any(|span| span.0 - drift.min(pitch) <= free.1 && free.0 <= span.1 + drift.min(pitch))
        };
        let whole =
            spans.iter().fold((f64::MAX, f64::MIN), |all, span| (all.0.min(span.0), all.1.max(span.1)));
        let whole = ((whole.0 - drift).max(extent.min.x), (whole.1 + drift).min(extent.max.x));
        spans = if whole.0 < whole.1 {
            free_spans(terrain, y, whole).into_iter().filter(opens).collect()
        } else {
            Vec::new()
        };
        rows.extend(
            spans.iter().map(|span| Bounds::between(Vec2::new(span.0, y), Vec2::new(span.1, y + pitch))),
        );
        y += way * pitch;
        if spans.is_empty() && !(region.min.y..=region.max.y).contains(&y) {
            break;
        }
    }
    rows
}

/// The stretches of `whole` in the row `y` at which the feet are in no solid that is always there.
fn free_spans(terrain: &Terrain, y: f64, whole: Span) -> Vec<Span> {
    let (from, along, mut solid) = (Vec2::new(whole.0, y), Vec2::new(whole.1 - whole.0, 0.0), Vec::new());
    terrain.world.visit(Bounds::between(from, from + along), |_, block| {
        let passage = block.passage(from, along, 1.0).filter(|_| block.kind == BlockKind::Solid);
        solid.extend(passage.map(|it| (from.x + along.x * it.enter, from.x + along.x * it.leave)));
    });
    gaps(whole, &mut solid)
}

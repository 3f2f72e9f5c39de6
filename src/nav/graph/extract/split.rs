//! Cuts a walk into nodes where a gate stands on it or its surface or cost changes, and leaves out what is no place
//! to stand: a spring, a belt that is too fast, and ground that something sweeps.

use super::gaps::gaps;
use super::threats;
use crate::nav::graph::node::{Ground, Node, PLAIN};
use crate::sim::{Bounds, Layer, Needs, QUANTA, SKIN, Vec2, World};

/// A belt that runs at more than this share of a body's top speed is crossed, and not stood on.
const FASTEST_BELT: f64 = 0.75;
/// A piece that is shorter than this share of the body's width is no node.
const SHORTEST: f64 = 0.25;
/// A cut that is within this many px of a whole number of [`QUANTA`] is meant to be there.
const NOISE: f64 = 1e-5;

/// The nodes of `whole`, which was walked with `layer` there.
pub(super) fn pieces(world: &World, whole: &Node, layer: Layer) -> Vec<Node> {
    let line = Vec::from_iter(whole.line().iter().map(|&point| world.flip(point)));
    let (left, right) = (whole.bounds().min.x, whole.bounds().max.x);
    let shortest = SHORTEST * world.profile().width;

    let mut threats = threats::along(world, &line, layer);
    let has_refuge = gaps((left, right), &mut threats.swept).iter().any(|gap| gap.1 - gap.0 >= shortest);
    // A mover may be the only way across, so it stays a node even if it has to be ridden with care.
    let is_overrun = layer.motion.is_some() && !has_refuge;
    if is_overrun {
        threats.swept.clear();
    }
    let is_swept = is_overrun || layer.motion.is_some_and(|mover| world.parts.motion(mover).wraps());

    let mut columns = vec![left, right];
    columns
        .extend(threats.swept.iter().chain(threats.gated.iter().map(|it| &it.0)).flat_map(|it| [it.0, it.1]));
    for segment in line.windows(2) {
        world.layer(layer).visit(Bounds::between(segment[0], segment[1]).grown(0.0, SKIN), |_, block| {
            columns.extend([block.bounds.min.x, block.bounds.max.x, block.sides[0], block.sides[1]]);
        });
        world.areas.visit_along(segment[0], segment[1], |_, (enter, leave)| {
            columns.extend([enter, leave].map(|share| segment[0].x + (segment[1].x - segment[0].x) * share));
        });
    }
    // Without the noise of rounding, a runtime that reads the nodes from an export finds the very same ends.
    for x in &mut columns[2..] {
        let exact = (*x * QUANTA).round() / QUANTA;
        if (exact - *x).abs() < NOISE {
            *x = exact;
        }
    }
    columns.retain(|x| (left..=right).contains(x));
    columns.sort_by(f64::total_cmp);
    columns.dedup();

    let mut stretches: Vec<(f64, f64, Ground)> = Vec::new();
    for pair in columns.windows(2) {
        let x = (pair[0] + pair[1]) / 2.0;
        let covers = |span: (f64, f64)| span.0 < x && x < span.1;
        let gated = threats.gated.iter().filter(|it| covers(it.0));
        let needs = gated.fold(layer.needs(), |needs, it| needs.and(it.1));
        let is_clear = needs.is_possible() && !threats.swept.iter().copied().any(covers);
        let feet = world.flip(whole.point_at(x));
        let Some(ground) = ground_at(world, feet, layer, needs).filter(|_| is_clear) else { continue };
        match stretches.last_mut() {
            Some((_, end, last))
                if *end == pair[0]
                    && (last.needs, last.surface, last.cost) == (needs, ground.surface, ground.cost) =>
            {
                *end = pair[1];
                last.crumbles.extend(ground.crumbles);
            }
            _ => stretches.push((pair[0], pair[1], Ground { is_swept, ..ground })),
        }
    }
    stretches.retain(|&(from, to, _)| to - from >= shortest.min(right - left));
    let piece = |(from, to, mut ground): (f64, f64, Ground)| {
        ground.crumbles.sort_unstable();
        ground.crumbles.dedup();
        whole.piece(from, to, ground)
    };
    stretches.into_iter().filter_map(piece).collect()
}

/// The ground under `feet`; none if that is no place to stand, or is there without `layer`.
fn ground_at(world: &World, feet: Vec2, layer: Layer, needs: Needs) -> Option<Ground> {
    let (space, mut crumbles) = (world.layer(layer), Vec::new());
    let (mut is_on_layer, mut is_on_base, mut part) = (false, false, None);
    space.visit_under(feet, |_, rules| {
        is_on_layer |= rules.layer == layer;
        is_on_base |= rules.layer != layer;
        part = part.max(rules.part);
        crumbles.extend(rules.layer.crumbles.then_some(rules.shape));
    });
    let surface = space.surface_under(feet);
    let is_own = layer == layer.base() || (is_on_layer && !is_on_base);
    let can_stand =
        space.spring_under(feet).is_none() && surface.belt.abs() <= FASTEST_BELT * world.profile().run_speed;
    // What is closed is cut off later, and a mover goes in and out of areas.
    let cost =
        Some(world.areas.dearest(feet, feet)).filter(|cost| cost.is_finite() && layer.motion.is_none());
    (is_own && can_stand).then(|| Ground {
        layer,
        part,
        needs,
        surface,
        crumbles,
        cost: cost.unwrap_or(PLAIN.cost),
        ..PLAIN.clone()
    })
}

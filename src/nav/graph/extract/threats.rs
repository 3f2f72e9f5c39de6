//! Where on a line a body at rest could be killed, pushed or carried off. It is all in the profile's frame.

use std::collections::{BTreeMap, BTreeSet};

use crate::sim::{
    Block, BlockKind, Bounds, Layer, MotionId, Needs, SKIN, Starts, Vec2, World, common_period,
};

/// A mover is looked at wherever it has gone this far, in px, and what it sweeps is widened by as much.
const PITCH: f64 = 1.0;
/// The most looks at a mover in one tick, and the most ticks for which two movers are watched together.
const LOOKS: f64 = 64.0;
const LONGEST_WATCH: u64 = 100_000;

/// Stretches of a line, each from a column to a column.
#[derive(Default)]
pub(super) struct Threats {
    /// The stretches that are threatened by something that moves, blinks or crumbles.
    pub swept: Vec<(f64, f64)>,
    /// The stretches that are threatened by a shape that a gate takes away, with what that needs.
    pub gated: Vec<((f64, f64), Needs)>,
}

/// `line` is on the shapes of `layer`, as they are drawn.
pub(super) fn along(world: &World, line: &[Vec2], layer: Layer) -> Threats {
    let around = Bounds::around(line.iter().copied()).grown(PITCH, PITCH);
    let region = world.flip_bounds(world.parts.swept(layer.motion, world.flip_bounds(around))).union(around);
    let mut others: BTreeMap<Option<MotionId>, BTreeMap<usize, Block>> = BTreeMap::new();
    let mut note = |index, block: &Block| {
        let other = world.parts[block.rules].layer;
        if block.kind != BlockKind::Ladder && other != layer && other != layer.base() {
            others.entry(other.motion).or_default().insert(index, *block);
        }
    };
    world.visit_changing(region, &mut note);
    if layer.motion.is_some() {
        world.visit(region, note);
    }

    let mut threats = Threats::default();
    for (mover, blocks) in others {
        if mover == layer.motion {
            for block in blocks.values() {
                let spans = covered(world, line, block, 0.0);
                match clearing(world.parts[block.rules].layer) {
                    Some(needs) => threats.gated.extend(spans.map(|span| (span, needs))),
                    None => threats.swept.extend(spans),
                }
            }
            continue;
        }
        // Ground that only touches a mover's can take a rider off it.
        let sunk = Vec2::new(0.0, if layer.motion.is_some() { 2.0 * SKIN } else { 0.0 });
        let offsets = relative_offsets(world, mover, layer.motion);
        for block in blocks.values() {
            let near = offsets.iter().filter(|&&by| block.bounds.shifted(by).overlaps(&around));
            let mut spans = Vec::new();
            for block in near.map(|&by| block.shifted(by - sunk)) {
                for (left, right) in covered(world, line, &block, 2.0 * PITCH) {
                    add(&mut spans, (left - PITCH, right + PITCH));
                }
            }
            // A door across a mover's way is no threat while it is open.
            let is_door = mover.is_none() && block.kind != BlockKind::Ledge;
            match clearing(world.parts[block.rules].layer).filter(|_| is_door) {
                Some(needs) => threats.gated.extend(spans.into_iter().map(|span| (span, needs))),
                None => threats.swept.extend(spans),
            }
        }
    }
    threats
}

/// What takes the shapes of `layer` away, if a gate alone decides whether they are there.
fn clearing(layer: Layer) -> Option<Needs> {
    let (gate, is_open) = layer.gate.filter(|_| layer.cycle.is_none() && !layer.crumbles)?;
    Some(Needs::of(gate, !is_open))
}

/// Joins `span` to the last of `spans` if they overlap, since a mover gives a great many.
fn add(spans: &mut Vec<(f64, f64)>, span: (f64, f64)) {
    match spans.last_mut() {
        Some(last) if last.0 <= span.1 && span.0 <= last.1 => {
            *last = (last.0.min(span.0), last.1.max(span.1))
        }
        _ => spans.push(span),
    }
}

/// The stretches of `line` that are inside `block`, or within a step and `slack` px below it if it is one-way.
fn covered<'a>(
    world: &World,
    line: &'a [Vec2],
    block: &'a Block,
    slack: f64,
) -> impl Iterator<Item = (f64, f64)> + 'a {
    let thickness = world.profile().step_height + slack;
    line.windows(2).filter_map(move |segment| {
        let (from, along) = (segment[0], segment[1] - segment[0]);
        let passage = block.passage(from, along, 1.0)?;
        let ends = [passage.enter.max(0.0), passage.leave.min(1.0)].map(|share| from + along * share);
        let is_near_top = ends.iter().any(|end| end.y - block.top_at(end.x) <= thickness);
        (block.kind != BlockKind::Ledge || is_near_top).then_some((ends[0].x, ends[1].x))
    })
}

/// Every offset that `mover` has as seen from `own`, no more than [`PITCH`] apart.
fn relative_offsets(world: &World, mover: Option<MotionId>, own: Option<MotionId>) -> Vec<Vec2> {
    let (parts, motions) =
        (&world.parts, [mover, own].into_iter().flatten().map(|id| world.parts.motion(id)));
    if let [a, b] = Vec::from_iter(motions.clone())[..]
        && (a.starts != b.starts || a.starts == Starts::Ridden)
    {
        // They do not keep in step, so either may be anywhere on its way.
        let [theirs, ours] = [mover, own].map(|motion| along_its_way(world, motion));
        return ours.iter().flat_map(|&own| theirs.iter().map(move |&other| other - own)).collect();
    }
    let period = motions.clone().map(|motion| u64::from(motion.period())).fold(1, common_period);
    let at = |clock| world.flip(parts.offset(mover, clock) - parts.offset(own, clock));
    let mut offsets = vec![at(0)];
    for clock in 1..=period.min(LONGEST_WATCH) {
        let (from, to) = (at(clock - 1), at(clock));
        let jumps = motions.clone().any(|motion| motion.jumps_at(clock));
        let looks = if jumps { 1.0 } else { (from.distance(to) / PITCH).ceil().min(LOOKS) };
        offsets.extend((1..=looks as u32).map(|look| from + (to - from) * (f64::from(look) / looks)));
    }
    offsets
}

/// The offsets of `motion`, each place once.
fn along_its_way(world: &World, motion: Option<MotionId>) -> Vec<Vec2> {
    let (mut offsets, mut seen) = (relative_offsets(world, motion, None), BTreeSet::new());
    offsets.retain(|offset| seen.insert([offset.x, offset.y].map(|px| (px / PITCH).floor() as i64)));
    offsets
}

//! Turns one-way platforms and ladder tops into blocks that act the same however they were cut up.
//!
//! A box can rest on the very end of a segment. Where another segment rises from that end, such
//! a resting place would lie beneath the platform, so it is trimmed away.

use super::trapezoid::Trapezoid;
use super::{Block, BlockKind, Bounds, Grid, PROBE, SKIN, Side, Vec2};

/// How many joined segments are followed from one end. They all lie within a body's width.
const MAX_FOLLOWED: usize = 64;

/// A piece of a shape, with the index of its rules.
pub(super) type Piece = (Trapezoid, u32);

fn grid_of(pieces: &[Piece]) -> Grid {
    Grid::new(&Vec::from_iter(pieces.iter().map(|piece| piece.0.bounds())), 64.0)
}

/// The tops of `ladders` that no other ladder carries on from.
pub(super) fn ladder_tops(ladders: &[Piece]) -> Vec<Piece> {
    let grid = grid_of(ladders);
    let mut tops = Vec::new();
    for &(ladder, rules) in ladders {
        let lid = if ladder.left < ladder.right {
            ladder.lid()
        } else {
            Trapezoid::rect(Bounds::at(ladder.bounds().min))
        };
        let [from, to, ..] = lid.corners().map(|corner| corner - Vec2::new(0.0, 4.0 * SKIN));
        let mut covered: Vec<(f64, f64)> = (grid.near(&lid.bounds().grown(SKIN, 4.0 * SKIN)).into_iter())
            .filter_map(|other| {
                Block::new(ladders[other].0, BlockKind::Ladder, 0.0, 0.0, SKIN, 0.0).passage(
                    from,
                    to - from,
                    1.0,
                )
            })
            .map(|passage| (passage.enter, passage.leave))
            .collect();
        if covered.is_empty() {
            tops.push((lid, rules));
            continue;
        }
        covered.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut free_from, x_at) = (0.0, |t: f64| from.x + (to.x - from.x) * t);
        for (enter, leave) in covered.into_iter().chain([(1.0, 1.0)]) {
            if enter > free_from && to.x > from.x {
                tops.push((lid.slice(x_at(free_from), x_at(enter)), rules));
            }
            free_from = leave.max(free_from);
        }
    }
    tops
}

/// A block for each of `lids`, made by `grow` and then trimmed where it is joined to others.
pub(super) fn blocks(lids: &[Piece], width: f64, grow: impl Fn(Trapezoid) -> Block) -> Vec<Block> {
    let grid = grid_of(lids);
    let end_of = |lid: &Trapezoid, side| lid.corners()[usize::from(side == Side::Right)];
    let trimmed = |(lid, rules): &Piece| {
        let mut block = Block { rules: *rules, ..grow(*lid) };
        for (index, side) in Side::BOTH.into_iter().enumerate() {
            let first = end_of(lid, side);
            let mut joints = vec![first];
            for _ in 0..MAX_FOLLOWED {
                let Some(joint) = joints.pop() else { break };
                for other in grid.near(&Bounds::at(joint).grown(SKIN, SKIN)) {
                    let Some(rest) = beyond(&lids[other].0, joint, side) else { continue };
                    block.joined[index] = true;
                    trim(&mut block, &grow(rest), side);
                    joints.extend(Some(end_of(&rest, side)).filter(|end| (end.x - first.x).abs() < width));
                }
            }
        }
        block
    };
    lids.iter().map(trimmed).filter(|block| !block.bounds.is_empty()).collect()
}

/// The part of `lid` that carries on from `joint` toward `side`, if it passes through there.
fn beyond(lid: &Trapezoid, joint: Vec2, side: Side) -> Option<Trapezoid> {
    let [left, right, ..] = lid.corners();
    let x = joint.x.clamp(left.x, right.x);
    let (from, to) = if side == Side::Right { (x, right.x) } else { (left.x, x) };
    (to - from > SKIN && joint.distance_to_path(&[left, right]) <= SKIN).then(|| lid.slice(from, to))
}

/// Ends `block`, toward `side`, where `next` first rises above it.
fn trim(block: &mut Block, next: &Block, side: Side) {
    let sign = side.sign();
    let (start, end) = (next.end(side.opposite()), block.end(side));
    let mut bends =
        [start, block.top.knee, next.top.knee, end].map(|x| (x * sign).min(end * sign).max(start * sign));
    bends.sort_by(f64::total_cmp);
    let lead = |x: f64| block.top_at(x * sign) - next.top_at(x * sign);
    let Some(span) = bends.windows(2).find(|span| lead(span[1]) > 2.0 * SKIN) else { return };
    let (before, after) = (lead(span[0]).min(0.0), lead(span[1]));
    // The two overlap by a little, so that no probe falls between them.
    let cut = span[0] + (span[1] - span[0]) * before / (before - after) + 4.0 * PROBE;
    match side {
        Side::Left => block.bounds.min.x = block.bounds.min.x.max(-cut),
        Side::Right => block.bounds.max.x = block.bounds.max.x.min(cut),
    }
}

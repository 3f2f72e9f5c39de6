//! The surface under a node, which is what gets coloured.

use crate::nav::graph::extract::{SAME_LINE, straightened, tops_along};
use crate::nav::graph::node::Node;
use crate::sim::{Side, Vec2, World};

/// The surface that a body touches as it walks `node`, as lines from left to right.
pub(crate) fn surface_under(world: &World, node: &Node) -> Vec<Vec<Vec2>> {
    let half = world.profile().width / 2.0;
    let [is_cut_left, is_cut_right] = node.ground().is_cut;
    let first = if is_cut_left { node.left() } else { f64::NEG_INFINITY };
    let last = if is_cut_right { node.right() } else { f64::INFINITY };
    let mut pieces: Vec<[Vec2; 2]> = Vec::new();
    for segment in node.points().windows(2) {
        let (a, b) = (world.flip(segment[0]), world.flip(segment[1]));
        tops_along(world.layer(node.ground().layer), a, b, |_, block, (left, right)| {
            // On a slope the body stands on its uphill corner, and on the flat on its whole width.
            let corner = Side::of(-block.top.slope).map(|side| side.sign() * half);
            let ends = [
                (left + corner.unwrap_or(-half)).max(block.sides[0]).max(first),
                (right + corner.unwrap_or(half)).min(block.sides[1]).min(last),
            ];
            if ends[0] < ends[1] && (corner.is_none() || (a.y - b.y).abs() > SAME_LINE) {
                pieces.push(ends.map(|x| world.flip(Vec2::new(x, block.top_at(x - corner.unwrap_or(0.0))))));
            }
        });
    }
    pieces.sort_by(|a, b| a[0].x.total_cmp(&b[0].x));
    let mut lines: Vec<Vec<Vec2>> = Vec::new();
    for [a, b] in pieces {
        match lines.last_mut().and_then(|line| Some((*line.last()?, line))) {
            Some((end, _)) if b.x <= end.x => {}
            Some((end, line)) if end.distance_to_path(&[a, b]) < 0.2 => line.push(b),
            _ => lines.push(vec![a, b]),
        }
    }
    lines.into_iter().map(straightened).collect()
}

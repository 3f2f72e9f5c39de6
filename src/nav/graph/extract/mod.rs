//! Finds nodes by walking: from every exposed top, as far as the physics goes both ways.

mod confine;
mod gaps;
mod split;
mod threats;

use std::collections::BTreeMap;

use super::node::Node;
use crate::sim::{
    Arrangement, Block, BlockKind, Bounds, EPSILON, Footing, Layer, PROBE, SKIN, Side, Space, Vec2, World,
};
use gaps::SLIVER;
pub(crate) use gaps::gaps;

/// The longest glide between probes, in px. It keeps each query to the blocks nearby.
const LEG: f64 = 512.0;

/// Two lines closer than this are one, in px.
pub(super) const SAME_LINE: f64 = 16.0 * EPSILON;

/// Every node of `world`, from left to right.
pub(super) fn nodes(world: &World) -> Vec<Node> {
    let mut walked = vec![Vec::new(); world.blocks().len()];
    let mut layers: BTreeMap<Layer, Vec<usize>> = BTreeMap::new();
    for (index, block) in world.blocks().iter().enumerate().filter(|(_, block)| block.carries()) {
        layers.entry(world.parts[block.rules].layer).or_default().push(index);
    }
    let mut nodes = Vec::new();
    for (layer, blocks) in layers {
        let whole = Walker { world: world.layer(layer), walked: &mut walked }.nodes_on(&blocks);
        nodes.extend(whole.iter().flat_map(|node| split::pieces(world, node, layer)));
    }
    if !world.rooms.is_empty() {
        nodes = nodes.into_iter().flat_map(|node| confine::parts_within(world, node)).collect();
    }
    if !world.areas.is_empty() {
        nodes = nodes.into_iter().flat_map(|node| confine::open_parts(world, node)).collect();
    }
    nodes.sort_by(|a, b| {
        a.left().total_cmp(&b.left()).then(a.place(0.0).position.y.total_cmp(&b.place(0.0).position.y))
    });
    for (index, node) in nodes.iter_mut().enumerate() {
        node.id.0 = index as u32;
    }
    nodes
}

/// The stretches of the top from `a` to `b` that are in no wall and no hazard.
fn exposed(world: Space<impl Arrangement>, a: Vec2, b: Vec2) -> Vec<(f64, f64)> {
    let mut hidden = Vec::new();
    world.visit(Bounds::between(a, b), |_, block| {
        if matches!(block.kind, BlockKind::Solid | BlockKind::Hazard)
            && let Some(passage) = block.passage(a, b - a, 1.0)
        {
            hidden.push((a.x + (b.x - a.x) * passage.enter, a.x + (b.x - a.x) * passage.leave));
        }
    });
    gaps((a.x, b.x), &mut hidden)
}

struct Walker<'a, A> {
    world: Space<'a, A>,
    /// For each block, the stretches of its top that some walk has covered.
    walked: &'a mut [Vec<(f64, f64)>],
}

/// What ends a walk.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Wall,
    /// A brink or a hazard.
    Danger,
    /// The ground carries on, but walking back would go another way.
    Fork,
}

impl<A: Arrangement> Walker<'_, A> {
    /// The nodes that run along the tops of `blocks`.
    fn nodes_on(&mut self, blocks: &[usize]) -> Vec<Node> {
        let mut nodes = Vec::new();
        for &index in blocks {
            let block = self.world.block(index);
            for [a, b] in
                block.top_segments().filter(|[a, b]| block.walkable || (a.y - b.y).abs() <= SAME_LINE)
            {
                let mut pending = exposed(self.world, a, b);
                while let Some(stretch) = pending.pop() {
                    let Some((left, right)) = gaps(stretch, &mut self.walked[index]).first().copied() else {
                        continue;
                    };
                    let x = (left + right) / 2.0;
                    self.walked[index].push((x - SLIVER, x + SLIVER));
                    nodes.extend(self.node_through(Vec2::new(x, block.top_at(x))));
                    pending.push((left, stretch.1));
                }
            }
        }
        nodes
    }

    fn node_through(&mut self, seed: Vec2) -> Option<Node> {
        let (mut line, left) = self.walk(seed, Side::Left);
        line.reverse();
        line.pop();
        let (rest, right) = self.walk(seed, Side::Right);
        line.extend(rest);
        let line = straightened(line);

        // Every segment has to be marked, so this does not stop at the first true one.
        let on_surface = line.windows(2).fold(false, |any, segment| self.mark(segment[0], segment[1]) | any);
        // Over one point, or over the corner where a ramp leaves the floor, a box has only its own
        // width to move in, and no surface to call its own.
        let perched = line[line.len() - 1].x - line[0].x <= self.world.profile().width + 4.0 * SKIN;
        let stub = matches!((left, right), (End::Fork, End::Danger) | (End::Danger, End::Fork));
        if perched && (stub || !on_surface) {
            return None;
        }
        Node::new(
            line.into_iter().map(|p| self.world.flip(p)).collect(),
            [left == End::Wall, right == End::Wall],
        )
    }

    /// The points that feet pass from `seed` toward `side`, starting with `seed`.
    fn walk(&self, seed: Vec2, side: Side) -> (Vec<Vec2>, End) {
        let (world, ahead) = (self.world, side.sign() * PROBE);
        let mut points = vec![seed];
        // `behind` is a little short of `feet`, on the line that led there.
        let (mut feet, mut behind) = (seed, seed);
        loop {
            let point = match world.footing(feet, feet.x + ahead) {
                Footing::Ground(point) if !point.deadly => point,
                Footing::Wall => return (points, End::Wall),
                Footing::Ground(_) | Footing::Air => return (points, End::Danger),
            };
            match world.footing(point.at, behind.x) {
                Footing::Ground(back) if (back.at.y - behind.y).abs() <= SAME_LINE => {}
                _ => return (points, End::Fork),
            }
            if (point.at.y - ahead * point.slope - feet.y).abs() > SAME_LINE {
                points.push(point.at);
            }
            feet = world.glide(&point, side, point.at.x + side.sign() * LEG);
            let near = (feet.x - point.at.x).abs() <= PROBE;
            behind = if near { point.at } else { feet - Vec2::new(ahead, ahead * point.slope) };
            if points.last() != Some(&feet) {
                points.push(feet);
            }
        }
    }

    /// Notes the segment from `a` to `b` on every top that it runs along. It returns true if one of those is walkable
    /// surface, and not just a peak.
    fn mark(&mut self, a: Vec2, b: Vec2) -> bool {
        let mut on_surface = false;
        tops_along(self.world, a, b, |index, block, (left, right)| {
            on_surface |= block.walkable && block.has_width() && right - left > 2.0 * PROBE;
            if self.walked[index].last() != Some(&(left, right)) {
                self.walked[index].push((left, right));
            }
        });
        on_surface
    }
}

/// Calls `visit` with each stretch of a block's top that the segment from `a` to `b` runs along.
pub(super) fn tops_along(
    world: Space<impl Arrangement>,
    a: Vec2,
    b: Vec2,
    mut visit: impl FnMut(usize, &Block, (f64, f64)),
) {
    let y_at = |x: f64| a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x);
    world.visit(Bounds::between(a, b).grown(0.0, SKIN), |index, block| {
        for [from, to] in block.top_segments().filter(|_| block.carries()) {
            let (left, right) = (from.x.max(a.x), to.x.min(b.x));
            if left < right
                && [left, right].iter().all(|&x| (block.top_at(x) - y_at(x)).abs() <= 4.0 * SAME_LINE)
            {
                visit(index, block, (left, right));
            }
        }
    });
}

/// `line` without the points at which it does not bend.
pub(super) fn straightened(line: Vec<Vec2>) -> Vec<Vec2> {
    let mut kept: Vec<Vec2> = Vec::with_capacity(4);
    for point in line {
        while let [.., a, b] = kept[..]
            && (a.y + (point.y - a.y) * (b.x - a.x) / (point.x - a.x) - b.y).abs() <= EPSILON
        {
            kept.pop();
        }
        kept.push(point);
    }
    kept
}

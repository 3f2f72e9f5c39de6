//! The ways in which a body on the nodes can throw a level's switches.

use super::edge::{Edge, TakeOffWindow};
use super::node::{Node, NodeId, Place};
use super::terrain::Terrain;
use crate::sim::{Bounds, Drive, Time, Trigger, Vec2};

/// A node is looked at in this many columns round a switch.
const LOOKS: u32 = 128;

/// One way to throw one switch. It ends on ground that a body can wait on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Throw {
    /// The switch's index in the level.
    pub switch: u32,
    /// Where the body is then.
    pub place: Place,
    pub touch: Touch,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Touch {
    /// The body touches the switch while it stands within this many px of the place.
    Standing(f64),
    /// It touches the switch on the edge at this index, for the last time so many ticks before it lands.
    InPassing { edge: u32, ticks: u32 },
}

/// The throws of a graph, in order of the node that they end on.
pub(super) fn find(terrain: &Terrain, edges: &[Edge]) -> Vec<Throw> {
    let mut throws = Vec::new();
    for (switch, trigger) in (0..).zip(&terrain.world.switches.triggers) {
        let known = throws.len();
        throws.extend(stands(terrain, trigger).map(|(place, reach)| Throw {
            switch,
            place,
            touch: Touch::Standing(reach),
        }));
        let on_foot = Vec::from_iter(throws[known..].iter().map(|throw| throw.place.node));
        let is_of_use = |edge: &Edge| {
            terrain.node(edge.to.node).is_safe()
                && ![edge.from, edge.to].iter().any(|end| on_foot.contains(&end.node))
        };
        let is_near = |edge: &Edge| range_of(terrain, edge).overlaps(&trigger.bounds);
        for (index, edge) in (0..).zip(edges).filter(|(_, edge)| is_near(edge) && is_of_use(edge)) {
            let touch = ticks_after_touching(terrain, edge, trigger.bounds)
                .map(|ticks| Touch::InPassing { edge: index, ticks });
            throws.extend(touch.map(|touch| Throw { switch, place: edge.to, touch }));
        }
    }
    throws.sort_by_key(|throw| throw.place.node);
    throws
}

/// Those of `throws` that end on `node`.
pub(super) fn ending_on(throws: &[Throw], node: NodeId) -> &[Throw] {
    let first = throws.partition_point(|throw| throw.place.node < node);
    &throws[first..first + throws[first..].partition_point(|throw| throw.place.node == node)]
}

/// The box of a switch that feet on `path` touch, and that cannot be walked to on either of the nodes `ends`. A move may be
/// there for its sake.
pub(crate) fn switch_along(terrain: &Terrain, path: &[Vec2], ends: [NodeId; 2]) -> Option<Bounds> {
    let (world, mut found) = (&terrain.world, None);
    let mut last = None;
    for &feet in path.iter().filter(|_| !world.switches.is_empty()) {
        world.switches.visit_touched(world.body_bounds(feet), |trigger| {
            let is_new = found.is_none() && last.replace(trigger.bounds) != Some(trigger.bounds);
            if is_new && !stands(terrain, trigger).any(|(place, _)| ends.contains(&place.node)) {
                found = Some(trigger.bounds);
            }
        });
    }
    found
}

/// For each still node, or lift that its gate has yet to start, on which a body can stand and touch the switch: the
/// middle of that stretch, and half its length in px.
pub(crate) fn stands<'a>(
    terrain: &'a Terrain,
    trigger: &'a Trigger,
) -> impl Iterator<Item = (Place, f64)> + 'a {
    let around = trigger.bounds.grown(terrain.profile().width / 2.0, terrain.profile().height);
    let may_rest = |node: &&Node| {
        node.is_safe() && (node.motion().is_none() || matches!(node.ground().drive(), Drive::Gate(_)))
    };
    terrain.nodes_ever_in(around).filter(may_rest).filter_map(move |node| {
        let [first, last] = stretch_on(terrain, node, trigger)?;
        Some((node.place_at(first.midpoint(last)), (last - first) / 2.0))
    })
}

/// The first and the last column in which a body on `node` touches the switch as the level starts.
pub(super) fn stretch_on(terrain: &Terrain, node: &Node, trigger: &Trigger) -> Option<[f64; 2]> {
    let around = trigger.bounds.grown(terrain.profile().width / 2.0, 0.0);
    let shift = terrain.shift(node, Time::in_step(0));
    let (left, right) =
        ((around.min.x - shift.x).max(node.left()), (around.max.x - shift.x).min(node.right()));
    let touches = |x: &f64| {
        left <= right && trigger.is_touched_by(terrain.world.body_bounds(node.point_at(*x) + shift))
    };
    let columns = (0..=LOOKS).map(|look| left + (right - left) * f64::from(look) / f64::from(LOOKS));
    let mut stretch = columns.skip_while(|x| !touches(x)).take_while(touches);
    let first = stretch.next()?;
    Some([first, stretch.last().unwrap_or(first)])
}

/// How many ticks of `edge` are left when it last touches the switch, if it does so from anywhere in its window.
pub(crate) fn ticks_after_touching(terrain: &Terrain, edge: &Edge, switch: Bounds) -> Option<u32> {
    let world = &terrain.world;
    let ticks_from = |x: f64| {
        let (mut state, from) = (edge.proven_in(), terrain.node(edge.from.node).place_at(x));
        let (mut body, mut last) = (terrain.body_at(from, edge.start_speed, &state), None);
        for (left, &input) in (0..edge.inputs.len() as u32).rev().zip(edge.inputs.iter()) {
            world.play(&mut body, input, &mut state);
            last = switch.is_entered_by(world.body_bounds(body.position)).then_some(left).or(last);
        }
        last
    };
    let TakeOffWindow { aim, ends: [left, right], .. } = edge.take_off_window;
    let pieces = ((right - left) / terrain.gait().stride()).ceil().max(1.0);
    let mut columns = (0..=pieces as u32).map(|piece| left + (right - left) * f64::from(piece) / pieces);
    let ticks = edge.link_path.is_none().then(|| ticks_from(aim)).flatten();
    ticks.filter(|_| columns.all(|x| ticks_from(x).is_some()))
}

/// Bounds that the body stays within on `edge`, since it has no time to go further and come back.
pub(super) fn range_of(terrain: &Terrain, edge: &Edge) -> Bounds {
    let profile = terrain.profile();
    let speeds = [profile.run_speed, profile.jump_speed, profile.dash_speed, profile.wall_jump_speed];
    let seconds = edge.inputs.len() as f64 / f64::from(terrain.world.tick_rate());
    let px = speeds.into_iter().fold(0.0, f64::max) * seconds / 2.0;
    let [from, to] = [edge.from, edge.to]
        .map(|end| terrain.world.parts.swept(terrain.node(end.node).motion(), Bounds::at(end.position)));
    from.union(to).grown(px + profile.width, px + profile.height)
}

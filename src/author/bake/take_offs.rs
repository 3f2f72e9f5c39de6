//! Where on a node, and how, it is worth leaving it.

use crate::author::launch::longest_run_up;
use crate::nav::{Node, Terrain};
use crate::sim::{Bounds, Input, Role, Side, Vec2};

/// However long a node is, it is sampled in no more pieces than this.
const MAX_PIECES: f64 = 10_000.0;

/// A start state, and the buttons that it leaves with.
#[derive(Clone, Copy, Debug)]
pub(super) struct TakeOff {
    pub position: Vec2,
    pub speed: f64,
    pub input: Input,
    /// The ticks that its run-up loses.
    pub run_up: f64,
    /// Whether it reaches as far as any can, and so deserves a finer search.
    pub is_extreme: bool,
}

/// The furthest that a body gets sideways in the air before it is back at its own height, in px.
fn flight_range(terrain: &Terrain) -> f64 {
    let profile = terrain.profile();
    let dashes = profile.dash_speed * f64::from(profile.dash_ticks) * f64::from(profile.air_dashes)
        / f64::from(terrain.world.tick_rate());
    profile.jump_distance() * f64::from(1 + profile.air_jumps) + dashes
}

/// All that decides a node's take-offs.
pub(super) fn surroundings(terrain: &Terrain, node: &Node) -> Bounds {
    node.bounds().grown(flight_range(terrain), terrain.profile().greatest_rise() + terrain.profile().height)
}

/// The take-offs of `node`, the most promising first. Unless `hopeless` ones are wanted too, it
/// leaves out jumps that can only come back.
pub(super) fn take_offs(terrain: &Terrain, node: &Node, hopeless: bool) -> Vec<TakeOff> {
    let (gait, profile, world) = (terrain.gait(), terrain.profile(), &terrain.world);
    // Far enough from any limit that the window can be hit.
    let margin = (1.1 * gait.nudge()).max(gait.stride() / 8.0).min(node.length() / 2.0);
    let inside = |x: f64| x.max(node.limit(Side::Left) + margin).min(node.limit(Side::Right) - margin);
    let mut all = Vec::new();
    let mut add = |x: f64, running: Option<Side>, input: Input, is_extreme: bool| {
        let position = node.take_off(x).position;
        let run_up = running.map(|side| {
            longest_run_up(gait, side, (position.x - node.limit(side.opposite())).abs() - margin)
        });
        let speed = run_up.map_or(0.0, |run_up| gait.start_speed(run_up.side.sign() * run_up.end.speed));
        all.push(TakeOff {
            position,
            speed,
            input,
            run_up: run_up.map_or(0.0, |run_up| run_up.ticks_lost(gait)),
            is_extreme,
        });
    };
    let toward = |side| Input::toward(Some(side));

    for side in Side::BOTH.into_iter().filter(|&side| !node.has_wall(side)) {
        let brink = inside(node.limit(side));
        add(brink, Some(side), toward(side), true);
        add(brink, Some(side), toward(side) | Input::JUMP, true);
        add(brink, None, toward(side), true);
        add(brink, None, toward(side) | Input::JUMP, true);
        if profile.dash_speed > 0.0 {
            add(brink, Some(side), toward(side) | Input::DASH, false);
        }
    }

    let spacing = (profile.jump_distance() / 4.0).max(4.0 * gait.stride());
    let pieces = (node.length() / spacing).ceil().clamp(1.0, MAX_PIECES);
    let evenly = (0..=pieces as usize).map(|piece| node.left() + node.length() * piece as f64 / pieces);
    let landmarks = landmarks(terrain, node, margin);
    let mut taken: Vec<f64> = Vec::new();
    for (index, x) in landmarks.iter().copied().chain(evenly).map(inside).enumerate() {
        let is_landmark = index < landmarks.len();
        let position = node.point_at(x);
        if is_landmark && taken.iter().any(|other| (other - x).abs() < margin) {
            continue;
        }
        taken.extend(is_landmark.then_some(x));
        let probe = |input| world.step(&mut crate::sim::Body::grounded(position, 0.0), input);
        for input in [Input::UP, Input::DOWN].into_iter().filter(|&input| probe(input).grabbed_ladder) {
            add(x, None, input, false);
        }
        if probe(Input::DOWN | Input::JUMP).dropped {
            add(x, None, Input::DOWN | Input::JUMP, false);
        }
        if is_landmark || hopeless || has_prospects(terrain, node, position) {
            add(x, None, Input::JUMP, false);
            for side in Side::BOTH.into_iter().filter(|&side| (node.limit(side) - x).abs() > 2.0 * margin) {
                add(x, Some(side), toward(side) | Input::JUMP, false);
            }
        }
    }
    all
}

/// Columns with a reason of their own: under the middle of a ladder or a short node, or just
/// beside the corner of something overhead.
fn landmarks(terrain: &Terrain, node: &Node, margin: f64) -> Vec<f64> {
    let (world, rise) = (&terrain.world, terrain.profile().greatest_rise());
    let mut columns = Vec::new();
    let in_frame = Bounds::between(world.flip(node.bounds().min), world.flip(node.bounds().max));
    let region = Bounds { min: in_frame.min - Vec2::new(0.0, rise), max: in_frame.max + Vec2::new(0.0, 1.0) };
    world.visit(region, |_, block| match block.role {
        Role::Ladder | Role::Ledge => columns.push(block.bounds.centre().x),
        Role::Solid | Role::Hazard => {
            for x in Side::BOTH.map(|side| block.end(side) + side.sign() * margin) {
                let corner = Vec2::new(x, block.bottom_at(x) - 0.1);
                let height = world.flip(node.point_at(x)).y - corner.y;
                if (0.2..rise).contains(&height) && !world.is_in(Role::Solid, corner) {
                    columns.push(x);
                }
            }
        }
    });
    // Something narrow may lie beneath a one-way platform.
    let below = node.bounds().grown(0.0, 4.0 * rise);
    let short = terrain
        .nodes_in(below)
        .filter(|other| other.id() != node.id() && other.length() < terrain.profile().jump_distance() / 4.0);
    columns.extend(short.map(|other| other.bounds().centre().x));
    columns.retain(|&x| (node.confine(x) - x).abs() <= terrain.profile().width / 2.0);
    columns.sort_by(f64::total_cmp);
    columns
}

/// Whether a jump from `position` could end anywhere but back on `node`.
fn has_prospects(terrain: &Terrain, node: &Node, position: Vec2) -> bool {
    let (world, range) = (&terrain.world, flight_range(terrain));
    let top = position - Vec2::new(0.0, terrain.profile().greatest_rise() * world.down());
    let overhead = Bounds::between(position, top).grown(range, 0.0);
    let mut has_holds = false;
    world.visit(
        Bounds::between(world.flip(overhead.min), world.flip(overhead.max)).grown(0.0, -0.5),
        |_, block| {
            has_holds |= block.role == Role::Ladder
                || (block.role == Role::Solid && terrain.profile().wall_jump_speed > 0.0);
        },
    );
    let near_brink = Side::BOTH
        .into_iter()
        .any(|side| !node.has_wall(side) && (node.limit(side) - position.x).abs() < range);
    near_brink || has_holds || terrain.nodes_in(overhead).any(|other| other.id() != node.id())
}

//! Where on a node, and how, it is worth leaving it.

use super::footing::foot_room;
use crate::author::take_off_window::longest_run_up;
use crate::nav::{Node, NodeId, RunUp, SNARE_CLEARANCE, Terrain, stretches};
use crate::sim::{BlockKind, Bounds, GateSet, Input, LevelState, Pace, Side, Vec2};

/// However long a node is, it is sampled in no more pieces than this.
const MAX_PIECES: f64 = 10_000.0;

/// How far apart a close search takes off, in strides, or in thirds of the body's width if those are less.
const CLOSE_SPACING: f64 = 3.0;

/// How far short of touching the ground beyond a brink a search across it jumps, in strides.
const CLEAR_STRIDES: [f64; 2] = [0.5, 3.0];
/// How many jumps' height further down it looks for such ground.
const FALLS: f64 = 4.0;

/// How far short of a switch a jump over it starts, as shares of what a full jump has to spare.
const SHORT_OF_SWITCH: [f64; 3] = [0.5, 0.25, 0.1];

/// A start state, and the buttons that it leaves with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TakeOff {
    pub position: Vec2,
    pub speed: f64,
    pub input: Input,
    pub run_up: RunUp,
    /// Whether it reaches as far as any can, and so deserves a finer search.
    pub is_extreme: bool,
}

impl TakeOff {
    /// `running` gives the way of its run-up, and the most px that it may take.
    fn new(terrain: &Terrain, node: &Node, x: f64, running: Option<(Side, f64)>, input: Input) -> Self {
        let (gait, position) = (terrain.gait_on(node), node.take_off(x).position);
        let run_up = running.map(|(side, most)| {
            let behind = if node.has_wall(side.opposite()) { 0.0 } else { foot_room(terrain) };
            let room = (position.x - node.limit(side.opposite())).abs() - margin(terrain, node) - behind;
            longest_run_up(gait, side, room.min(most))
        });
        let run_up = run_up.unwrap_or_else(|| RunUp::new(gait, Side::Right, 0, 0));
        Self {
            position,
            speed: gait.start_speed(run_up.side.sign() * run_up.end.speed),
            input,
            run_up,
            is_extreme: false,
        }
    }
}

/// How far from a node's limits a take-off has to be for its window to be hit, in px.
pub(super) fn margin(terrain: &Terrain, node: &Node) -> f64 {
    let gait = terrain.gait_on(node);
    // A body on a belt needs room to hold its place in.
    let sway = gait.braking_point(Pace::REST).abs() + 2.0 * gait.drift();
    (1.1 * gait.nudge() + sway).max(gait.stride() / 8.0).min(node.length() / 2.0)
}

/// The furthest that a body gets sideways in the air before it is back at its own height, in px.
pub(crate) fn flight_range(terrain: &Terrain) -> f64 {
    let profile = terrain.profile();
    let dashes = profile.dash_speed * f64::from(profile.dash_ticks) * f64::from(profile.air_dashes)
        / f64::from(terrain.world.tick_rate());
    profile.jump_distance() * f64::from(1 + profile.air_jumps) + dashes
}

/// The bounds of all that decides a node's take-offs.
pub(super) fn surroundings(terrain: &Terrain, node: &Node) -> Bounds {
    node.bounds().grown(flight_range(terrain), terrain.world.greatest_rise() + terrain.profile().height)
}

/// The take-offs of `node`, the most promising first. Unless `hopeless` ones are wanted too, it
/// leaves out jumps that can only come back.
pub(crate) fn take_offs(terrain: &Terrain, node: &Node, state: &LevelState, hopeless: bool) -> Vec<TakeOff> {
    let (gait, profile, world) = (terrain.gait(), terrain.profile(), &terrain.world);
    let margin = margin(terrain, node);
    let inside = |x: f64| x.max(node.limit(Side::Left) + margin).min(node.limit(Side::Right) - margin);
    let mut all = Vec::new();
    let mut add = |x: f64, running: Option<Side>, input: Input, is_extreme: bool| {
        all.push(TakeOff {
            is_extreme,
            ..TakeOff::new(terrain, node, x, running.map(|side| (side, f64::MAX)), input)
        });
    };
    let toward = |side| Input::toward(Some(side));

    for side in Side::BOTH.into_iter().filter(|&side| !node.has_wall(side)) {
        let brink = inside(node.limit(side));
        add(brink, Some(side), toward(side), true);
        add(brink, Some(side), toward(side) | Input::JUMP, true);
        add(brink, None, toward(side), true);
        add(brink, None, toward(side) | Input::JUMP, true);
        if profile.has_margin() {
            let safe = inside(brink - side.sign() * (foot_room(terrain) + gait.stride()));
            add(safe, Some(side), toward(side) | Input::JUMP, true);
            add(safe, None, toward(side) | Input::JUMP, true);
        }
        if profile.dash_speed > 0.0 {
            add(brink, Some(side), toward(side) | Input::DASH, false);
        }
    }
    for side in Side::BOTH.into_iter().filter(|_| profile.wall_climb_speed > 0.0) {
        let (vertical, room) =
            if node.has_wall(side) { (Input::UP, 0.0) } else { (Input::DOWN, foot_room(terrain)) };
        add(inside(node.limit(side) - side.sign() * room), None, toward(side) | vertical, false);
    }

    let spacing = (profile.jump_distance() / 4.0).max(4.0 * gait.stride());
    let pieces = (node.length() / spacing).ceil().clamp(1.0, MAX_PIECES);
    let evenly = (0..=pieces as usize).map(|piece| node.left() + node.length() * piece as f64 / pieces);
    let landmarks = landmarks(terrain, node, state, margin);
    let mut taken: Vec<f64> = Vec::new();
    for (index, x) in landmarks.iter().copied().chain(evenly).map(inside).enumerate() {
        let is_landmark = index < landmarks.len();
        let position = terrain.position(node.place_at(x), state.time());
        if is_landmark && taken.iter().any(|other| (other - x).abs() < margin) {
            continue;
        }
        taken.extend(is_landmark.then_some(x));
        let probe =
            |input| world.step_in(&mut crate::sim::Body::grounded(position, 0.0), input, &mut state.clone());
        for input in [Input::UP, Input::DOWN].into_iter().filter(|&input| probe(input).grabbed_ladder) {
            add(x, None, input, false);
        }
        if probe(Input::DOWN | Input::JUMP).dropped {
            add(x, None, Input::DOWN | Input::JUMP, false);
        }
        if is_landmark || hopeless || has_prospects(terrain, node, position, state) {
            add(x, None, Input::JUMP, false);
            if node.ground().layer.crumbles || node.ground().is_swept {
                // It waits for the ground to give way, or to be taken off it.
                add(x, None, Input::NONE, false);
            }
            for side in Side::BOTH.into_iter().filter(|&side| (node.limit(side) - x).abs() > 2.0 * margin) {
                add(x, Some(side), toward(side) | Input::JUMP, false);
            }
        }
    }
    all
}

/// Take-offs a few strides apart and at several speeds, wherever on `node` one of `targets` is in range.
pub(crate) fn close_take_offs(
    terrain: &Terrain,
    node: &Node,
    state: &LevelState,
    targets: &[NodeId],
) -> Vec<TakeOff> {
    let (gait, range, margin) = (terrain.gait_on(node), 1.5 * flight_range(terrain), margin(terrain, node));
    let offsets = |x: f64| {
        targets
            .iter()
            .map(move |&target| terrain.node(target).confine(x) - x)
            .filter(move |by| by.abs() <= range)
    };
    let (left, length) =
        (node.limit(Side::Left) + margin, node.limit(Side::Right) - node.limit(Side::Left) - 2.0 * margin);
    let spacing = CLOSE_SPACING * gait.stride().min(terrain.profile().width / 3.0).max(range / 200.0);
    let pieces = (length / spacing).ceil().clamp(1.0, MAX_PIECES);
    // A third of the way to top speed gives over half of it.
    let short_run_up = longest_run_up(gait, Side::Right, f64::MAX).end.x / 3.0;
    let mut all = take_offs(terrain, node, state, false);
    all.retain(|take_off| offsets(take_off.position.x).next().is_some());
    for x in (0..=pieces as usize).map(|piece| left + length * piece as f64 / pieces) {
        let mut add = |running, input| all.push(TakeOff::new(terrain, node, x, running, input));
        if offsets(x).next().is_some() {
            add(None, Input::JUMP);
        }
        for side in Side::BOTH.into_iter().filter(|side| offsets(x).any(|by| by * side.sign() >= 0.0)) {
            let jump = Input::toward(Some(side)) | Input::JUMP;
            add(Some((side, f64::MAX)), jump);
            add(Some((side, short_run_up)), jump);
            add(None, jump);
        }
    }
    all
}

/// The take-offs of `node`, with jumps at `mark` from near it.
pub(super) fn take_offs_to_touch(
    terrain: &Terrain,
    node: &Node,
    state: &LevelState,
    mark: Bounds,
) -> Vec<TakeOff> {
    let mark = mark.shifted(terrain.shift(node, state.time()) * -1.0);
    let [left, right] = node.safe_span(margin(terrain, node) + foot_room(terrain));
    let beneath = TakeOff::new(terrain, node, mark.centre().x.clamp(left, right), None, Input::JUMP);
    let near = mark.grown(flight_range(terrain) + terrain.profile().width, f64::MAX);
    let mut jumps = take_offs(terrain, node, state, true);
    jumps.retain(|take_off| near.contains(take_off.position));
    let others = take_offs(terrain, node, state, false).into_iter().filter(|it| !near.contains(it.position));
    [beneath].into_iter().chain(jumps).chain(others).collect()
}

/// The take-offs of `node` near the switches of `gates`, with jumps over those that lie on it. No run-up touches one.
pub(super) fn take_offs_to_spare(
    terrain: &Terrain,
    node: &Node,
    state: &LevelState,
    gates: GateSet,
) -> Vec<TakeOff> {
    let triggers = Vec::from_iter(terrain.world.switches.triggers.iter().filter(|it| gates.has(it.gate)));
    let under = triggers.iter().flat_map(|it| stretches(terrain, it)).filter(|it| it.node == node.id());
    let clearance = 2.0 * SNARE_CLEARANCE * terrain.gait().stride();
    let barred = Vec::from_iter(under.map(|it| [it.columns[0] - clearance, it.columns[1] + clearance]));
    let [left, right] = node.safe_span(margin(terrain, node));
    let mut all = Vec::new();
    for (columns, side) in barred.iter().flat_map(|columns| Side::BOTH.map(|side| (columns, side))) {
        let spare = (terrain.profile().jump_distance() - (columns[1] - columns[0])).max(clearance);
        for share in SHORT_OF_SWITCH {
            let x =
                (columns[usize::from(side == Side::Left)] - side.sign() * share * spare).clamp(left, right);
            let jump = Input::toward(Some(side)) | Input::JUMP;
            all.extend([Some((side, f64::MAX)), None].map(|run| TakeOff::new(terrain, node, x, run, jump)));
        }
    }
    let (range, shift) = (flight_range(terrain) + terrain.profile().width, terrain.shift(node, state.time()));
    let is_near = |take_off: &TakeOff| {
        triggers.iter().any(|it| it.bounds.grown(range, f64::MAX).contains(take_off.position + shift))
    };
    all.extend(take_offs(terrain, node, state, false).into_iter().filter(is_near));
    all.retain(|it| !barred.iter().any(|columns| (columns[0]..=columns[1]).contains(&it.position.x)));
    for take_off in &mut all {
        let (x, side) = (take_off.position.x, take_off.run_up.side);
        let behind = barred.iter().flatten().map(|column| (x - column) * side.sign()).filter(|&px| px > 0.0);
        let room = behind.fold(f64::MAX, f64::min);
        if room < take_off.run_up.end.x {
            *take_off = TakeOff::new(terrain, node, x, Some((side, room)), take_off.input);
        }
    }
    all
}

/// Running take-offs from `node` toward the fleeting ground around it.
pub(super) fn take_offs_across(terrain: &Terrain, node: &Node, state: &LevelState) -> Vec<TakeOff> {
    let (range, stride) = (flight_range(terrain), terrain.gait().stride());
    let mut all = take_offs(terrain, node, state, false);
    // A body at a brink already stands on what lies beyond, so these jump before they set that crumbling.
    let clear = terrain.profile().width + foot_room(terrain);
    for side in Side::BOTH.into_iter().filter(|&side| !node.has_wall(side)) {
        for strides in CLEAR_STRIDES {
            let x = node.confine(node.limit(side) - side.sign() * (clear + strides * stride));
            let jump = Input::toward(Some(side)) | Input::JUMP;
            all.push(TakeOff::new(terrain, node, x, Some((side, f64::MAX)), jump));
        }
    }
    let around = surroundings(terrain, node).grown(0.0, FALLS * terrain.world.greatest_rise());
    let fleeting = Vec::from_iter(terrain.nodes_ever_in(around).filter(|other| other.is_fleeting()));
    let leads_to_some = |take_off: &TakeOff, side: Side| {
        let feet = take_off.position + terrain.shift(node, state.time());
        let reach = Bounds::between(feet, feet + Vec2::new(side.sign() * range, 0.0)).grown(0.0, f64::MAX);
        fleeting
            .iter()
            .any(|other| terrain.world.parts.swept(other.motion(), other.bounds()).overlaps(&reach))
    };
    // From rest it would be slower, unless there is no room for a run-up.
    let is_running =
        |take_off: &TakeOff| take_off.speed != 0.0 || node.length() < terrain.profile().width + stride;
    all.retain(|take_off| {
        is_running(take_off) && take_off.input.side().is_some_and(|side| leads_to_some(take_off, side))
    });
    all
}

/// The same, and after them the others near fleeting ground, if a body can line up for them without setting any crumbling.
pub(super) fn take_offs_to_wind(terrain: &Terrain, node: &Node, state: &LevelState) -> Vec<TakeOff> {
    let (running, rise) = (take_offs_across(terrain, node, state), FALLS * terrain.world.greatest_rise());
    let is_wanted = |take_off: &TakeOff| {
        let feet = take_off.position + terrain.shift(node, state.time());
        let around = Bounds::at(feet).grown(flight_range(terrain), rise);
        let (rest, mut rested) =
            (node.place_at(take_off.run_up.rest_for(take_off.position.x)), state.clone());
        terrain.world.tread(terrain.position(rest, state.time()), &mut rested);
        rested.crumbling.len() == state.crumbling.len()
            && !running.contains(take_off)
            && terrain.nodes_ever_in(around).any(Node::is_fleeting)
    };
    let others = Vec::from_iter(take_offs(terrain, node, state, false).into_iter().filter(is_wanted));
    [running, others].concat()
}

/// Columns with a reason of their own: under the middle of a ladder or a short node, or just
/// beside the corner of something overhead.
fn landmarks(terrain: &Terrain, node: &Node, state: &LevelState, margin: f64) -> Vec<f64> {
    let (world, rise) = (&terrain.world, terrain.world.greatest_rise());
    let mut columns = Vec::new();
    let shift = terrain.shift(node, state.time());
    let in_frame = world.flip_bounds(node.bounds().shifted(shift));
    let region = Bounds { min: in_frame.min - Vec2::new(0.0, rise), max: in_frame.max + Vec2::new(0.0, 1.0) };
    world.now(state).visit(region, |_, block| match block.kind {
        BlockKind::Ladder | BlockKind::Ledge => columns.push(block.bounds.centre().x - shift.x),
        BlockKind::Solid | BlockKind::Hazard => {
            for x in Side::BOTH.map(|side| block.end(side) + side.sign() * margin) {
                let corner = Vec2::new(x, block.bottom_at(x) - 0.1);
                let height = world.flip(node.point_at(x - shift.x) + shift).y - corner.y;
                if (0.2..rise).contains(&height) && !world.now(state).is_in(BlockKind::Solid, corner) {
                    columns.push(x - shift.x);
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
fn has_prospects(terrain: &Terrain, node: &Node, position: Vec2, state: &LevelState) -> bool {
    let (world, range) = (&terrain.world, flight_range(terrain));
    let top = position - Vec2::new(0.0, terrain.world.greatest_rise() * world.down());
    let overhead = Bounds::between(position, top).grown(range, 0.0);
    let mut has_holds = false;
    world.now(state).visit(world.flip_bounds(overhead).grown(0.0, -0.5), |_, block| {
        has_holds |= block.kind == BlockKind::Ladder
            || block.rules != 0
            || (block.kind == BlockKind::Solid
                && (terrain.profile().wall_jump_speed > 0.0 || terrain.profile().clings()));
    });
    // What a gate has yet to bring may be of use.
    let open = world.parts.gates_where(|gate| gate.open);
    world.visit_changing(world.flip_bounds(overhead), |_, block| {
        has_holds |= !world.parts[block.rules].layer.needs().are_met(open);
    });
    let near_brink = Side::BOTH.into_iter().any(|side| {
        !node.has_wall(side)
            && (node.limit(side) + terrain.shift(node, state.time()).x - position.x).abs() < range
    });
    near_brink || has_holds || terrain.nodes_in(overhead).any(|other| other.id() != node.id())
}

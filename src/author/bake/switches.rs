//! Looks for a jump or a climb that touches a switch which no body on foot does.

use super::FoundEdge;
use super::proof::prove;
use super::select::PROOF_TICKS;
use super::setup::Setup;
use super::take_offs::{TakeOff, take_offs};
use crate::author::anchor;
use crate::formats::Recording;
use crate::nav::{EdgeId, Node, NodeId, Origin, is_firm, stands, ticks_after_touching, within_a_jump};
use crate::sim::{Body, Input, LevelState, Side, Stance, Trigger};

/// The price of an edge that no chain of others stands in for.
const INDISPENSABLE: f64 = f64::MIN;
/// A try is followed for this many seconds.
const LONGEST: f64 = 10.0;
/// How many of the tries that touch the switch are proven, at most.
const PROOFS: usize = 12;

/// The indices of the switches that a jump from `home` may be needed for, beside the edges that are `known` from there.
pub(super) fn in_question(setup: &Setup, home: NodeId, known: &[FoundEdge]) -> Vec<usize> {
    let (terrain, node) = (&*setup.terrain, setup.terrain.node(home));
    let is_in_question = |trigger: &Trigger| {
        let leads_there = |to: NodeId| to == home || known.iter().any(|find| find.edge.to.node == to);
        // An edge with no id may yet be dropped.
        let throws = |find: &FoundEdge| {
            find.edge.id != EdgeId(0) && ticks_after_touching(terrain, &find.edge, trigger).is_some()
        };
        within_a_jump(terrain, trigger).overlaps(&node.bounds())
            && !stands(terrain, trigger).any(|(place, _)| leads_there(place.node))
            && !known.iter().any(throws)
    };
    let triggers = &terrain.world.switches.triggers;
    (0..triggers.len()).filter(|&index| is_firm(node) && is_in_question(&triggers[index])).collect()
}

/// A jump from `home` that touches the switch at `index`, if there is one, and the ticks that were played.
pub(super) fn jump_to(setup: &Setup, home: NodeId, index: usize) -> (Option<FoundEdge>, usize) {
    let (terrain, node) = (&*setup.terrain, setup.terrain.node(home));
    let trigger = &terrain.world.switches.triggers[index];
    let open = node.ground().gates_with_rider(terrain.world.start().open.with(trigger.gate, false));
    let (state, column) = (LevelState::new(0, open), trigger.bounds.centre().x);
    let mut starts = take_offs(terrain, node, &state, true);
    let near = within_a_jump(terrain, trigger);
    starts.retain(|start| near.contains(start.position));
    starts.sort_by(|a, b| (a.position.x - column).abs().total_cmp(&(b.position.x - column).abs()));
    starts.insert(0, TakeOff::standing_jump(terrain, node, column));
    let (mut played, mut proofs) = (0, 0);
    for (start, turns_back) in starts.iter().flat_map(|start| [(start, true), (start, false)]) {
        let (found, ticks) = fly(setup, (node, start, &state), trigger, turns_back);
        played += ticks;
        let Some((recording, to)) = found else { continue };
        (played, proofs) = (played + PROOF_TICKS, proofs + 1);
        let find = prove(setup, recording, [home, to], 0.0);
        let find = find.filter(|find| ticks_after_touching(terrain, &find.edge, trigger).is_some());
        if find.is_some() || proofs == PROOFS {
            return (find.map(|find| FoundEdge { price: INDISPENSABLE, ..find }), played);
        }
    }
    (None, played)
}

/// Steers a body from `start` to the switch, and from there back or on. It returns the move and its last node if the body
/// touches the switch and lands where it can wait, and how many ticks were played.
fn fly(
    setup: &Setup,
    (node, start, first): (&Node, &TakeOff, &LevelState),
    trigger: &Trigger,
    turns_back: bool,
) -> (Option<(Recording, NodeId)>, usize) {
    let (terrain, world, mut state) = (&*setup.terrain, &setup.terrain.world, first.clone());
    let mut body = terrain.body_at(node.place_at(start.position.x), start.speed, &state);
    let (mut inputs, mut has_touched, mut has_left) = (vec![], false, false);
    let onward = Side::of(trigger.bounds.centre().x - start.position.x);
    let is_back = |body: &Body, state: &LevelState| {
        terrain.node_under(body, state).is_some_and(|to| is_firm(terrain.node(to)))
    };
    while !body.is_dead()
        && (inputs.len() as f64) < setup.seconds(LONGEST)
        && !(has_left && is_back(&body, &state))
    {
        let toward = |x: f64| {
            Side::of(x - body.position.x)
                .filter(|_| (x - body.position.x).abs() > world.profile().width / 2.0)
        };
        let side = match has_touched {
            false => toward(trigger.bounds.centre().x),
            true if turns_back => toward(start.position.x),
            true => onward,
        };
        let input = match inputs.is_empty() {
            true => start.input,
            false if body.stance == Stance::Ladder => {
                let is_above = (trigger.bounds.centre().y - body.position.y) * world.down() < 0.0;
                if is_above && !has_touched { Input::UP } else { Input::DOWN }
            }
            false => Input::toward(side).with(Input::JUMP, holds_jump(setup, &body, has_touched)),
        };
        world.play(&mut body, input, &mut state);
        inputs.push(input);
        has_left |= !body.on_ground();
        has_touched |= has_left && trigger.is_touched_by(world.body_bounds(body.position));
    }
    let (ticks, is_good) = (inputs.len(), |&to: &NodeId| has_touched && is_firm(terrain.node(to)));
    let recording = |to: NodeId| {
        let draft = Recording::draft(&terrain.profile().name, start.position, start.speed, inputs.into());
        let when = anchor::when(terrain, [node.id(), to], first.clock, first.open);
        (
            Recording { origin: Origin::Baked, when, ..draft }
                .ending(body.position, terrain.node(to).bounds()),
            to,
        )
    };
    (terrain.node_under(&body, &state).filter(is_good).map(recording), ticks)
}

/// Jump is held through a rise, and pressed again at the top while the switch is still to be touched.
fn holds_jump(setup: &Setup, body: &Body, has_touched: bool) -> bool {
    let (is_held, is_rising) =
        (body.held.has(Input::JUMP), body.velocity.y * setup.terrain.world.down() < 0.0);
    if is_rising || has_touched || body.air_jumps_used >= setup.terrain.profile().air_jumps {
        is_held
    } else {
        !is_held
    }
}

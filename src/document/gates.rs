//! Keeping a level's list of gates in step with what uses them.

use std::sync::Arc;

use super::Content;
use crate::formats::{BakeMark, Level};
use crate::sim::{Gate, GateUse, Starts, Switch};

/// Puts `gate` in place of the one at `index`, or with none removes that. None if there is no such gate.
pub(super) fn replace(content: &mut Content, index: usize, gate: Option<&Gate>) -> Option<()> {
    let old = content.level.gates.get(index)?.name.clone();
    Arc::make_mut(&mut content.level).gates.splice(index..=index, gate.cloned());
    match gate {
        Some(gate) if gate.name == old => {}
        Some(gate) => rename_uses(content, &old, &gate.name),
        None => {
            redirect(Arc::make_mut(&mut content.level), &old, None);
            redirect_edges(content, &old, None);
        }
    }
    Some(())
}

/// Has all that names the gate `old` name `new`. A bake that was up to date stays so, since no body notices a name.
pub(super) fn rename_uses(content: &mut Content, old: &str, new: &str) {
    let hash = |level: &Level| BakeMark::hash_shapes(&level.shapes, &level.rooms);
    let before = hash(&content.level);
    redirect(Arc::make_mut(&mut content.level), old, Some(new));
    redirect_edges(content, old, Some(new));
    let after = hash(&content.level);
    for mark in Arc::make_mut(&mut content.recordings).bakes.values_mut().filter(|mark| mark.shapes == before)
    {
        mark.shapes = after;
    }
}

/// Has the shapes, links, switches and keys of the gate `old` use the gate `name`, or with none do without.
pub(super) fn redirect(
    Level { shapes, links, switches, items, .. }: &mut Level,
    old: &str,
    name: Option<&str>,
) {
    let name = name.map(String::from);
    for motion in shapes.iter_mut().filter_map(|shape| shape.properties.motion.as_mut()) {
        if motion.starts.gate().is_some_and(|gate| gate == old) {
            motion.starts = name.clone().map_or(Starts::Always, Starts::Gate);
        }
    }
    let follow = |switch: Switch| {
        if switch.gate == old { Some(Switch { gate: name.clone()?, ..switch }) } else { Some(switch) }
    };
    *switches = switches.drain(..).filter_map(follow).collect();
    for item in items.iter_mut().filter(|item| item.opens.as_deref() == Some(old)) {
        item.opens.clone_from(&name);
    }
    let uses = shapes
        .iter_mut()
        .map(|shape| &mut shape.properties.gate)
        .chain(links.iter_mut().map(|link| &mut link.gate));
    for used in uses {
        if let Some(GateUse { is_negated, .. }) = used.take_if(|used| used.name == old) {
            *used = name.clone().map(|name| GateUse { name, is_negated });
        }
    }
}

fn redirect_edges(content: &mut Content, old: &str, name: Option<&str>) {
    let edges = Arc::make_mut(&mut content.recordings).edges.iter_mut();
    for edge in edges.filter(|edge| edge.when.open.iter().any(|gate| gate == old)) {
        let open = &mut Arc::make_mut(edge).when.open;
        open.retain(|other| other != old);
        open.extend(name.map(String::from));
    }
}

/// Adds, shut, each gate that something names and the level lacks, as after pasting from another.
pub(super) fn add_missing(content: &mut Content) {
    let level = content.level.clone();
    for name in uses(&level) {
        if content.level.gates.iter().all(|gate| gate.name != *name) {
            Arc::make_mut(&mut content.level).gates.push(Gate { name: name.clone(), ..Gate::default() });
        }
    }
}

/// The names of the gates of its shapes, its links, its switches and its keys, in that order.
pub(super) fn uses(level: &Level) -> impl Iterator<Item = &String> {
    level.worked_gates().chain(level.opened_gates())
}

/// A name for a new gate. The first few are colours, which the gate then gets.
pub(crate) fn unused_gate_name(level: &Level) -> String {
    let colours = ["red", "blue", "green", "yellow"].map(String::from).into_iter();
    let mut names = colours.chain((1..).map(|number| format!("gate {number}")));
    names.find(|name| level.gates.iter().all(|gate| gate.name != *name)).unwrap_or_default()
}

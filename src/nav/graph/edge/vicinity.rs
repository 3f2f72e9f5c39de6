//! The shapes with rules that an edge goes near, and the conditions that come of them. No file holds those conditions.

use std::collections::BTreeSet;

use super::{Condition, Edge, EdgeKind};
use crate::nav::graph::node::Node;
use crate::nav::graph::terrain::Terrain;
use crate::nav::graph::throws::{switch_along, ticks_after_touching};
use crate::sim::{Bounds, Drive, LevelState, PartId, ShapeRules, Time, Vec2};

/// The rules of the shapes that could have a say in a move at some clock. `path` has the feet of a body that took off
/// from `from` at `time`.
pub(crate) fn rules_near<'a>(
    terrain: &'a Terrain,
    from: &Node,
    path: &[Vec2],
    time: Time,
) -> Vec<&'a ShapeRules> {
    let (world, parts) = (&terrain.world, &terrain.world.parts);
    let (shift, slack) = (terrain.shift(from, time), world.profile().width / 2.0);
    let way = parts.swept(from.motion(), Bounds::at(Vec2::ZERO));
    let reach = |&feet: &Vec2| world.body_bounds(feet - shift).grown(slack, slack).swept(way);
    let around = path.iter().map(reach).fold(Bounds::EMPTY, Bounds::union);
    let is_near = |rules: &&ShapeRules| {
        let swept = parts.swept(rules.layer.motion, rules.bounds);
        swept.overlaps(&around) && path.iter().any(|feet| reach(feet).overlaps(&swept))
    };
    parts.iter().filter(is_near).collect()
}

impl Edge {
    /// Adds a condition for each part that it starts on, ends on or goes near, unless it has those from an earlier graph.
    pub(crate) fn note_parts(&mut self, terrain: &Terrain) {
        let has_them = self.conditions.parts().next().is_some();
        if self.conditions.is_empty() || has_them || !terrain.world.parts.has_timed() {
            return;
        }
        let ends = [self.from, self.to].map(|end| terrain.node(end.node));
        let mut parts = BTreeSet::from_iter(ends.iter().filter_map(|node| node.ground().part));
        let proven = self.proven_in();
        if self.kind != EdgeKind::Link {
            let near = rules_near(terrain, ends[0], &self.path(terrain), proven.time());
            let is_there = |rules: &&&ShapeRules| rules.layer.needs().are_met(proven.open);
            parts.extend(near.iter().filter(is_there).filter_map(|rules| rules.part));
        }
        let drives =
            BTreeSet::from_iter(parts.iter().map(|part| part.drive).filter(|it| it.runs(&proven.open)));
        // Where several run, the timing goes by the level's clock if any does.
        let condition = |part: PartId| match drives.first() == Some(&part.drive) {
            true => Condition::InStep(part),
            false => Condition::Untimed(part),
        };
        self.conditions = self.conditions.with(parts.iter().copied().map(condition));
        let is_idle = |part: &PartId| matches!(part.drive, Drive::Gate(gate) if !proven.is_open(gate));
        let motion = |part| terrain.world.parts.iter().find(|rules| rules.part == Some(part))?.layer.motion;
        let boarded = parts.into_iter().filter(is_idle).filter(|&part| self.boards(part, terrain));
        self.conditions =
            self.conditions.with(boarded.filter_map(|part| Some(Condition::Boards(part, motion(part)?))));
    }

    /// Adds a condition for a switch that it has to touch, if what it touches may depend on the clock or a gate.
    pub(crate) fn note_switch(&mut self, terrain: &Terrain) {
        let may_vary = !self.conditions.is_empty() && self.kind != EdgeKind::Link;
        if may_vary && !terrain.world.switches.is_empty() && self.conditions.switch().is_none() {
            let switch = switch_along(terrain, &self.path(terrain), [self.from.node, self.to.node]);
            let switch = switch.filter(|&switch| ticks_after_touching(terrain, self, switch).is_some());
            self.conditions = self.conditions.with(switch.map(Condition::Touches));
        }
    }

    /// Whether it leads where `other` does, and throws what that is sure to.
    pub(crate) fn stands_in_for(&self, other: &Self) -> bool {
        self.to.node == other.to.node
            && other.conditions.switch().is_none_or(|switch| self.conditions.switch() == Some(switch))
    }

    /// Whether it starts off `part`, and stands on that at some tick.
    pub(crate) fn boards(&self, part: PartId, terrain: &Terrain) -> bool {
        let is_on = |node| terrain.node(node).ground().part == Some(part);
        let is_near = self.conditions.parts().any(|near| near == part);
        let mut state = self.proven_in();
        let mut body = terrain.body_at(self.from, self.start_speed, &state);
        let stands = |&input: &_| {
            terrain.world.play(&mut body, input, &mut state);
            terrain.world.carrier_of(&body, &state).is_some_and(|rules| rules.part == Some(part))
        };
        !is_on(self.from.node) && (is_on(self.to.node) || (is_near && self.inputs.iter().any(stands)))
    }

    /// Adds a condition for each crumbling shape that it stands on, if it would go another way with those gone.
    pub(crate) fn note_supports(&mut self, terrain: &Terrain) {
        let has_them = self.conditions.supports().next().is_some();
        if self.conditions.is_empty()
            || has_them
            || self.kind == EdgeKind::Link
            || !terrain.world.parts.has_crumbling
        {
            return;
        }
        let play = |mut state: LevelState| {
            let mut body = terrain.body_at(self.from, self.start_speed, &state);
            let (mut path, mut stood_on) = (Vec::new(), BTreeSet::new());
            for &input in self.inputs.iter() {
                terrain.world.play(&mut body, input, &mut state);
                path.push(body.position);
                stood_on.extend(state.crumbling.iter().map(|crumbling| crumbling.shape));
            }
            (path, stood_on)
        };
        let (path, mut stood_on) = play(self.proven_in());
        let ends = [self.from, self.to].map(|end| &terrain.node(end.node).ground().crumbles);
        stood_on.retain(|shape| !ends.iter().any(|shapes| shapes.contains(shape)));
        if !stood_on.is_empty() && play(self.proven_in().without(stood_on.iter().copied())).0 != path {
            self.conditions = self.conditions.with(stood_on.into_iter().map(Condition::Support));
        }
    }
}

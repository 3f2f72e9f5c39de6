//! Where on a floor, and how, a search sets out.

use super::forks::{Buttons, forks};
use super::grain::Effort;
use crate::author::{TakeOff, close_take_offs, flight_range, longest_run_up, take_offs};
use crate::sim::{Bounds, Input, Side, Vec2};
use crate::solve::holding::Site;
use crate::solve::layout::feet_touching;
use crate::solve::player::Player;
use crate::solve::script::Script;
use crate::solve::target::Aim;

/// A run-up, and what is pressed at its end.
#[derive(Clone, Debug)]
pub(super) struct Start {
    pub run_up: Script,
    pub buttons: Buttons,
    /// Whether it reaches as far as any can, and so deserves a finer search.
    pub is_extreme: bool,
}

impl Start {
    /// One that plays `script`, and goes on with its last buttons.
    pub fn playing(script: Script) -> Self {
        Self {
            buttons: [script.inputs.last().copied().unwrap_or_default(); 2],
            run_up: script,
            is_extreme: false,
        }
    }

    fn standing(x: f64, buttons: Buttons) -> Self {
        Self { run_up: Script::new(x, Vec::new()), buttons, is_extreme: false }
    }

    fn at(take_off: &TakeOff) -> Self {
        let TakeOff { input, run_up, .. } = *take_off;
        let then =
            if input == Input::DOWN | Input::JUMP { Input::NONE } else { input.with(Input::DASH, false) };
        let inputs = vec![Input::toward(Some(run_up.side)); run_up.hold as usize];
        Self {
            run_up: Script::new(run_up.rest_for(take_off.position.x), inputs),
            buttons: [input, then],
            is_extreme: take_off.is_extreme,
        }
    }
}

/// With no floor, they are those of the `real` player, or else of the level's start.
pub(super) fn starts(site: Site, real: Option<&Player>, effort: Effort) -> Vec<Start> {
    let Some(node) = site.floor().map(|floor| &floor.node) else {
        let mut all = Vec::new();
        if let Some(player) = real.cloned().or_else(|| site.game.start()) {
            forks(&player, true, |buttons| all.push(Start::standing(0.0, buttons)));
        }
        return all;
    };
    let (terrain, level) = (site.terrain(), site.holding.level());
    let world = &terrain.world;
    let line = world.parts.swept(node.motion(), node.bounds());
    let around = line.grown(flight_range(terrain), world.greatest_rise() + world.profile().height);
    let marks =
        site.game.grid.near(&around).into_iter().map(|mark| feet_touching(terrain, site.game.marks[mark]));
    let marks = Vec::from_iter(marks.filter(|mark| mark.overlaps(&around)));
    let take_offs = match effort {
        Effort::Borrowed => return Vec::new(),
        Effort::Plain | Effort::Quick => {
            take_offs(terrain, node, &level, effort == Effort::Quick && !marks.is_empty())
        }
        Effort::Fine => close_take_offs(terrain, node, &level, &[node.id()]),
    };
    let mut all = Vec::from_iter(take_offs.iter().map(Start::at));

    let top = line.shifted(Vec2::new(0.0, -world.greatest_rise() * world.down()));
    let overhead = marks.iter().filter(|mark| mark.overlaps(&line.union(top)));
    let beneath = |mark: &Bounds| Start::standing(node.confine(mark.centre().x), [Input::JUMP; 2]);
    all.extend(overhead.map(beneath));

    let links = site.holding.kit.links.iter().filter(|link| link.from.node == node.id());
    let work = |x: f64, ticks: u32| Start {
        run_up: Script::new(x, vec![Input::FORCE; ticks as usize]),
        ..Start::standing(x, [Input::NONE; 2])
    };
    all.extend(links.map(|link| work(node.confine(link.from.position.x), 1)));
    let is_forcible = |gate| world.forcible().has(gate) && !level.is_open(gate);
    for rules in
        world.parts.iter().filter(|rules| rules.layer.gate.is_some_and(|(gate, _)| is_forcible(gate)))
    {
        let beside = node.nearest(rules.bounds.centre()).position;
        all.extend(world.gate_to_force(beside, &level).map(|gate| work(beside.x, world.force_ticks(gate))));
    }
    all
}

/// Jumps straight at a target from the floor of `site`. The other starts leave out what is plainly too high or too far.
pub(super) fn starts_at(site: Site, aim: &Aim) -> Vec<Start> {
    let Some(node) = site.floor().map(|floor| &floor.node) else { return Vec::new() };
    let (gait, profile) = (site.terrain().gait_on(node), site.terrain().profile());
    let nearest = aim.nearest(node.nearest(aim.nearest(node.bounds().centre())).position);
    let mut all = vec![Start::standing(node.confine(nearest.x), [Input::JUMP; 2])];
    for side in Side::BOTH {
        let (toward, end) = (Input::toward(Some(side)), aim.end(side.opposite()));
        let jump = [toward | Input::JUMP; 2];
        all.push(Start::standing(node.confine(end - side.sign() * gait.stride()), [Input::JUMP; 2]));
        let x = node.confine(end - side.sign() * profile.jump_distance() / 2.0);
        let run_up = longest_run_up(gait, side, (x - node.limit(side.opposite())).abs() - gait.stride());
        let run_up = Script::new(run_up.rest_for(x), vec![toward; run_up.hold as usize]);
        all.extend([jump, [toward; 2]].map(|buttons| Start {
            run_up: run_up.clone(),
            buttons,
            is_extreme: true,
        }));
    }
    all
}

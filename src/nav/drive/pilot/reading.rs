//! Reads an edge's buttons and path as a [`Course`].

use std::sync::Arc;

use super::cache::PilotGraph;
use super::course::{Course, Foothold, STILL, Step};
use crate::nav::graph::{Edge, EdgeKind, PATH_PARTS};
use crate::sim::{Input, Side, Stance, Time};

impl Course {
    pub fn of(graph: &PilotGraph, edge: &Edge) -> Arc<Self> {
        let read = || Arc::new(Self::new(graph, edge));
        match graph.index_of(edge.id) {
            Ok(index) => graph.cache.courses[index].get_or_init(read).clone(),
            Err(_) => read(),
        }
    }

    fn new(graph: &PilotGraph, edge: &Edge) -> Self {
        let (steps, dt) = (steps(graph, edge), graph.cache.handling.dt);
        let clock = edge.proven_in().clock();
        let acts = |step: &Step| step.presses || step.input.vertical() != 0.0;
        let turns = |tick: usize| {
            let side = steps[tick].input.side();
            tick > 0 && side.is_some() && side != steps[tick - 1].input.side()
        };
        let meets = |step: &Step| {
            let is_at_wall = step.input.side().is_some()
                && step.moved.x.abs() < STILL
                && step.feet.x != edge.from.position.rounded(PATH_PARTS).x;
            is_at_wall || step.climbs || step.hold.is_some() || step.springs || step.needs.is_some()
        };
        let leaves = steps.iter().position(|step| !step.stands).unwrap_or(steps.len() - 1);
        let is_air_jump = |&tick: &usize| {
            let step = &steps[tick];
            let is_late_jump =
                tick <= leaves + usize::from(graph.profile().coyote_ticks) && !steps[..tick].iter().any(acts);
            step.presses
                && step.input.has(Input::JUMP)
                && step.needs.is_none()
                && !steps[tick - 1].climbs
                && steps[tick - 1].hold.is_none()
                && !is_late_jump
        };
        let gait = &graph.cache.handling_on(edge.from.node).gait;
        let run = |speed, step: &Step| gait.next_speed(speed, step.input.side());
        Self {
            id: edge.id,
            from: edge.from.node,
            to: edge.to.node,
            start: graph.terrain.position(edge.from, Time::in_step(clock)),
            end: steps[steps.len() - 1].feet
                - graph
                    .terrain
                    .shift(graph.terrain.node(edge.to.node), Time::in_step(clock + steps.len() as u64)),
            clock,
            start_step: edge.start_speed * dt,
            walk_off: Some(leaves + 1).filter(|_| !steps[..=leaves].iter().any(acts)),
            leaving_speed: if !edge.conditions.is_empty() {
                steps[..=leaves].iter().fold(edge.start_speed, run).abs()
            } else {
                0.0
            },
            last_press: steps.iter().rposition(|step| acts(step) || step.springs).unwrap_or(0) as isize,
            last_change: (0..steps.len())
                .rfind(|&tick| acts(&steps[tick]) || steps[tick].springs || turns(tick))
                .unwrap_or(0) as isize,
            first_contact: steps.iter().position(meets).unwrap_or(steps.len()) as isize,
            air_jumps: (1..steps.len()).filter(is_air_jump).collect(),
            steps,
        }
    }
}

fn steps(graph: &PilotGraph, edge: &Edge) -> Vec<Step> {
    let (terrain, profile, handling) = (&*graph.terrain, graph.profile(), &graph.cache.handling);
    // A simulated path is exact, but a traced one only as good as the fit.
    let is_traced = edge.kind == EdgeKind::Link;
    let is_about = |found: f64, wanted: f64| {
        (found - wanted).abs() <= if is_traced { 0.4 * wanted.abs() } else { 2.0 * STILL }
    };
    let footing = if is_traced { handling.hover } else { 2.0 * STILL };
    let push = profile.push_off_wall() * handling.dt;
    let path = edge.link_path.as_ref().map_or_else(|| edge.path(terrain), |path| path.to_vec());
    let start = terrain.position(edge.from, edge.proven_in().time());
    // Where the level moves, the nodes cannot tell when the body stands, so an export says it.
    let told = Vec::from_iter(edge.ticks(terrain).take_while(|_| !edge.conditions.is_empty() && !is_traced));
    let holds = Vec::from_iter(edge.holds(terrain));
    let mut steps: Vec<Step> = Vec::with_capacity(path.len());
    for (&input, feet) in edge.inputs.iter().zip(path) {
        let (feet, last) = (feet.rounded(PATH_PARTS), steps.last());
        let moved = feet - last.map_or(start, |last| last.feet);
        let fresh = input.with(last.map_or(Input::NONE, |last| last.input), false);
        let sinks = moved.y * terrain.world.down();
        let is_off_wall = |last: &Step| {
            profile.wall_jump_speed > 0.0
                && !last.climbs
                && (is_about(moved.x.abs(), push) || (is_traced && moved.x.abs() > push))
                && moved.x * last.moved.x <= 0.0
        };
        let needs = match last.filter(|_| fresh.has(Input::JUMP)) {
            Some(last) if last.hold.is_some() => None,
            Some(last) if last.stands => Some(Foothold::Ground),
            Some(last) if is_off_wall(last) => Side::of(-moved.x).map(Foothold::Wall),
            _ => None,
        };
        let hold = holds.get(steps.len()).copied().flatten();
        let climb = input.vertical() * profile.climb_speed * handling.dt;
        let comes_to_a_floor = last.is_some_and(|last| last.hold.is_some())
            || (climb == 0.0 && (last.is_none_or(|last| last.stands) || sinks >= 0.0));
        let may_stand = comes_to_a_floor && !fresh.has(Input::JUMP) && hold.is_none();
        let mounts = |last: &Step| {
            matches!(last.hold, Some(Stance::Wall | Stance::Ledge)) && input.vertical() < 0.0 && sinks <= 0.0
        };
        // It may touch down on something that is too small for a node.
        let has_stopped_falling = |last: &Step| {
            last.moved.y * terrain.world.down() > STILL && !last.climbs && !fresh.has(Input::DASH)
        };
        let is_caught = !is_traced && sinks.abs() < STILL && last.is_some_and(has_stopped_falling);
        steps.push(Step {
            input,
            feet,
            moved,
            presses: fresh.has(Input::JUMP | Input::DASH),
            stands: told.get(steps.len()).map_or_else(
                || {
                    may_stand
                        && (is_caught
                            || last.is_some_and(mounts)
                            || terrain.node_near(feet, footing).is_some())
                },
                |(body, _)| body.on_ground(),
            ),
            springs: told.get(steps.len()).is_some_and(|(_, events)| events.sprang),
            hold,
            climbs: climb != 0.0 && hold.is_none() && !input.has(Input::JUMP) && is_about(sinks, climb),
            needs,
        });
    }
    steps
}

//! Reads an edge's buttons and path as a [`Course`].

use std::sync::Arc;

use super::cache::PilotGraph;
use super::course::{Course, Foothold, STILL, Segment, SegmentKind, Start, Step};
use super::handling::DASH;
use crate::nav::graph::{Edge, PATH_PARTS};
use crate::sim::{Body, Input, Jump, Side, Stance, Vec2};

/// A speed in a traced path is taken for the profile's if it is within this share of it.
const LIKENESS: f64 = 0.4;

/// What is known of one tick of an edge.
#[derive(Clone, Copy)]
struct Tick {
    feet: Vec2,
    stands: bool,
    hold: Option<Stance>,
    kind: SegmentKind,
    /// Whether it starts a segment even after one of the same kind, as a second air jump does.
    is_new: bool,
}

impl Course {
    /// `edge` has to be one of those in `graph`, and not a copy.
    #[inline]
    pub fn of<'a>(graph: &PilotGraph<'a>, edge: &Edge) -> &'a Arc<Self> {
        let index = graph.edges().element_offset(edge).expect("a pilot takes only the edges of its graph");
        graph.cache.courses[index].get_or_init(|| Arc::new(Self::new(graph, edge)))
    }

    fn new(graph: &PilotGraph, edge: &Edge) -> Self {
        let (terrain, level) = (&*graph.terrain, edge.proven_in());
        let start = terrain.position(edge.from, level.time());
        let ticks = match &edge.link_path {
            Some(path) => traced(graph, edge, path),
            None => simulated(graph, edge),
        };
        let (steps, segments) = cut_up(edge, start, &ticks);
        let kind = |tick: usize| segments[usize::from(steps[tick].segment)].kind;
        let begins = |tick: usize| segments[usize::from(steps[tick].segment)].first == tick as isize;
        let acts = |&tick: &usize| {
            steps[tick].presses
                || steps[tick].input.vertical() != 0.0
                || (begins(tick) && kind(tick) == SegmentKind::Spring)
        };
        let turns = |&tick: &usize| {
            let side = steps[tick].input.side();
            tick > 0 && side.is_some() && side != steps[tick - 1].input.side()
        };
        let meets = |&tick: &usize| {
            let step = &steps[tick];
            let is_at_wall = step.input.side().is_some()
                && step.moved.x.abs() < STILL
                && step.feet.x != edge.from.position.rounded(PATH_PARTS).x;
            is_at_wall
                || match kind(tick) {
                    SegmentKind::Ladder | SegmentKind::Cling | SegmentKind::Spring => true,
                    SegmentKind::Jump(Foothold::Ground | Foothold::Wall(_)) => step.segment > 0,
                    _ => false,
                }
        };
        let gait = &graph.cache.handling_on(edge.from.node).gait;
        let run = |speed, step: &Step| gait.next_speed(speed, step.input.side());
        let leaves = steps.iter().position(|step| !step.stands).unwrap_or(steps.len() - 1);
        let landing = level.time().after(steps.len() as u64);
        Self {
            id: edge.id,
            from: edge.from.node,
            to: edge.to.node,
            start,
            end: steps[steps.len() - 1].feet - terrain.shift(terrain.node(edge.to.node), landing),
            level,
            start_step: edge.start_speed * graph.cache.handling.dt,
            leaving_speed: if edge.conditions.is_empty() {
                0.0
            } else {
                steps[..=leaves].iter().fold(edge.start_speed, run).abs()
            },
            last_press: (0..steps.len()).rfind(acts).unwrap_or(0) as isize,
            last_change: (0..steps.len()).rfind(|tick| acts(tick) || turns(tick)).unwrap_or(0) as isize,
            first_contact: (0..steps.len()).find(meets).unwrap_or(steps.len()) as isize,
            take_off: Start::new(graph, edge),
            is_forgiving: !edge.is_tight
                && [edge.from, edge.to].iter().all(|end| terrain.node(end.node).motion().is_none()),
            first_kind: segments[0].kind,
            walk_off: walk_off(&steps, &segments),
            landing: graph.cache.handling_on(edge.to.node).landing_zone(terrain.node(edge.to.node)),
            last_column: steps[steps.len() - 1].feet.x,
            steps,
            segments,
        }
    }
}

fn walk_off(steps: &[Step], segments: &[Segment]) -> Option<isize> {
    let [first, rest @ ..] = segments else { return None };
    let has_left = !steps[first.end as usize - 1].stands
        || rest.first().is_none_or(|next| next.kind == SegmentKind::Spring);
    (first.kind == SegmentKind::Run && has_left).then_some(first.end)
}

fn cut_up(edge: &Edge, start: Vec2, ticks: &[Tick]) -> (Vec<Step>, Vec<Segment>) {
    let (mut steps, mut segments): (Vec<Step>, Vec<Segment>) = (Vec::with_capacity(ticks.len()), Vec::new());
    for ((tick, &input), index) in ticks.iter().zip(edge.inputs.iter()).zip(0..) {
        match segments.last_mut().filter(|last| last.kind == tick.kind && !tick.is_new) {
            Some(last) => last.end += 1,
            None => segments.push(Segment { kind: tick.kind, first: index, end: index + 1 }),
        }
        let (feet, last) = (tick.feet.rounded(PATH_PARTS), steps.last());
        steps.push(Step {
            input,
            feet,
            moved: feet - last.map_or(start, |last| last.feet),
            presses: input
                .with(last.map_or(Input::NONE, |last| last.input), false)
                .has(Input::JUMP | Input::DASH),
            stands: tick.stands,
            hold: tick.hold,
            segment: (segments.len() - 1) as u16,
        });
    }
    (steps, segments)
}

/// The kind of a tick in the air in which nothing new happens, after a tick of the kind `last`.
fn carried_on(last: SegmentKind) -> SegmentKind {
    if last.is_airborne() { last } else { SegmentKind::Fall }
}

/// The physics says what happens in each tick of an edge that it proved.
fn simulated(graph: &PilotGraph, edge: &Edge) -> Vec<Tick> {
    let mut before = (Body::grounded(edge.from.position, 0.0), false, SegmentKind::Run);
    let ticks = edge.ticks(&graph.terrain).map(|(body, events)| {
        let (last, has_sprung, last_kind) = before;
        let jump = events.jumped.map(|jump| match jump {
            _ if last.stance.is_climbing() => Foothold::Hold,
            Jump::Ground if last.on_ground() => Foothold::Ground,
            Jump::Ground => Foothold::Coyote,
            Jump::Wall => Foothold::Wall(body.facing.opposite()),
            Jump::Ladder | Jump::Ceiling => Foothold::Hold,
            Jump::Air => Foothold::Air,
        });
        let kind = match jump {
            _ if body.stance.clings() => SegmentKind::Cling,
            Some(foothold) => SegmentKind::Jump(foothold),
            None if events.dropped => SegmentKind::Drop,
            None if events.dashed || last.is_dashing() => SegmentKind::Dash,
            None if body.stance == Stance::Ladder || last.stance == Stance::Ladder => SegmentKind::Ladder,
            None if has_sprung => SegmentKind::Spring,
            None if last.on_ground() => SegmentKind::Run,
            None => carried_on(last_kind),
        };
        before = (body, events.sprang, kind);
        Tick {
            feet: body.position,
            stands: body.on_ground() || events.sprang,
            hold: Some(body.stance).filter(|stance| stance.clings()),
            kind,
            is_new: jump.is_some() || events.dashed || has_sprung,
        }
    });
    ticks.collect()
}

/// Of a move that was traced in the game, only the buttons and the `path` are known.
fn traced(graph: &PilotGraph, edge: &Edge, path: &[Vec2]) -> Vec<Tick> {
    let (terrain, profile, handling) = (&*graph.terrain, graph.profile(), &graph.cache.handling);
    let is_about = |found: f64, wanted: f64| (found - wanted).abs() <= LIKENESS * wanted.abs();
    let mut last =
        Tick { feet: edge.from.position, stands: true, hold: None, kind: SegmentKind::Run, is_new: false };
    let (mut last_move, mut held, mut since_ground) = (Vec2::ZERO, Input::NONE, 0);
    let mut ticks = Vec::with_capacity(path.len());
    for (&input, &feet) in edge.inputs.iter().zip(path) {
        let (moved, fresh) = (feet - last.feet, input.with(held, false));
        let (sinks, climb) =
            (moved.y * terrain.world.down(), input.vertical() * profile.climb_speed * handling.dt);
        let wall = Side::of(-moved.x).filter(|_| {
            profile.wall_jump_speed > 0.0
                && moved.x.abs() >= (1.0 - LIKENESS) * profile.push_off_wall() * handling.dt
                && moved.x * last_move.x <= 0.0
        });
        let is_late =
            ticks.iter().all(|tick: &Tick| matches!(tick.kind, SegmentKind::Run | SegmentKind::Fall))
                && (since_ground <= profile.coyote_ticks || profile.air_jumps == 0);
        let kind = if fresh.has(Input::JUMP) {
            match wall {
                _ if input.has(Input::DOWN) => SegmentKind::Drop,
                _ if last.kind == SegmentKind::Ladder => SegmentKind::Jump(Foothold::Hold),
                _ if last.stands => SegmentKind::Jump(Foothold::Ground),
                Some(side) => SegmentKind::Jump(Foothold::Wall(side)),
                None => SegmentKind::Jump(if is_late { Foothold::Coyote } else { Foothold::Air }),
            }
        } else if fresh.has(Input::DASH)
            || (last.kind == SegmentKind::Dash && moved.x.abs() > DASH * handling.gait.stride())
        {
            SegmentKind::Dash
        } else if climb != 0.0 && !input.has(Input::JUMP) && is_about(sinks, climb) {
            SegmentKind::Ladder
        } else if last.stands {
            SegmentKind::Run
        } else {
            carried_on(last.kind)
        };
        // A path that passes a node on its way up or down does not stand on it.
        let is_level =
            |next: &Vec2| (next.y - feet.y).abs() <= (next.x - feet.x).abs() * profile.max_slope + STILL;
        let next_is_press =
            edge.inputs.get(ticks.len() + 1).is_some_and(|next| next.with(input, false).has(Input::JUMP));
        let stands = !fresh.has(Input::JUMP)
            && (last.stands || sinks >= 0.0)
            && (last.stands || next_is_press || path.get(ticks.len() + 1).is_none_or(is_level))
            && terrain.node_near(feet, handling.hover).is_some_and(|node| node.confine(feet.x) == feet.x);
        last = Tick { feet, stands, hold: None, kind, is_new: fresh.has(Input::JUMP | Input::DASH) };
        (last_move, held, since_ground) =
            (moved, input, if stands { 0 } else { since_ground.saturating_add(1) });
        ticks.push(last);
    }
    ticks
}

//! Making an edge from a move in the real game.

use super::{Move, moving};
use crate::author::anchor::{self, as_proven};
use crate::author::fault::{Cause, Fault};
use crate::author::verify::verify;
use crate::formats::{Recording, Row, When};
use crate::nav::{Edge, Handling, MAX_EDGE_TICKS, NodeId, PATH_PARTS, Terrain};
use crate::sim::{Input, Runs, Time};

/// The take-offs that are tried for a traced move, in strides from its own: a fit is never exact.
const SHIFTS: [f64; 7] = [0.0, 0.5, -0.5, 1.0, -1.0, 2.0, -2.0];

/// A speed within this share of rest or of the top speed is taken for that.
const SPEED_NOISE: f64 = 0.1;

/// Over how many ticks a start speed is measured, where they are all on the ground.
const SPEED_TICKS: usize = 3;

/// How many hops that land too fast to stop may be joined, and how soon each has to follow, in seconds.
const MOST_JOINED: usize = 4;
const JOIN_SECONDS: f64 = 0.5;

/// The first of `moves`, joined to those after it for as long as it lands too fast to stop.
pub(in crate::author) fn first_safe(
    terrain: &Terrain,
    take: &[Row],
    moves: &[Move],
) -> Option<Result<(Recording, Edge), Fault>> {
    let (first, soon) = (moves.first()?, JOIN_SECONDS * f64::from(terrain.world.tick_rate()));
    let mut outcome = None;
    for (index, last) in moves.iter().enumerate().take(MOST_JOINED) {
        let follows = index == 0 || (last.rows.start - moves[index - 1].rows.end) as f64 <= soon;
        let Some(to) = last.to.filter(|_| follows && last.rows.end - first.rows.start <= MAX_EDGE_TICKS)
        else {
            break;
        };
        let made = make(terrain, &take[..last.rows.end], first.rows.start, [first.from, to]);
        if !matches!(made, Err(Fault { cause: Cause::CannotStop(_), .. })) {
            return Some(made);
        }
        outcome = outcome.or(Some(made));
    }
    outcome
}

/// The edge of the rows of `take` from `first` on, or the link if the physics does not do the same.
fn make(
    terrain: &Terrain,
    take: &[Row],
    first: usize,
    [from, to]: [NodeId; 2],
) -> Result<(Recording, Edge), Fault> {
    let (rows, gait, handling) = (&take[first..], terrain.gait(), Handling::new(terrain));
    let (from, to, last) = (terrain.node(from), terrain.node(to), rows[rows.len() - 1].feet);
    let (start, inputs) = (take[first - 1].feet, self_contained(terrain, take, first));
    let open = from.ground().needs.and(to.ground().needs).met_from(terrain.world.start().open);
    let draft = |clock: u64, shift: f64| {
        let (carried, rate) =
            (terrain.shift(from, Time::in_step(clock)), f64::from(terrain.world.tick_rate()));
        let ground =
            (terrain.shift(from, Time::in_step(clock + 1)) - carried).x * rate + from.ground().surface.belt;
        let start = from.take_off(start.x - carried.x + shift * gait.stride()).position;
        let end =
            to.point_at(to.confine(last.x - terrain.shift(to, Time::in_step(clock + rows.len() as u64)).x));
        let draft = Recording::draft(
            &terrain.profile().name,
            start,
            start_speed(terrain, &take[..first], ground),
            inputs.clone(),
        );
        Recording { when: anchor::when(terrain, [from.id(), to.id()], clock, open), ..draft }
            .ending(end, to.bounds())
    };
    let clocks = moving::clocks_for(terrain, [(from, start), (to, last)], rows.len() as u64);
    let is_timed = rows.iter().any(|row| moving::is_near(terrain, row.feet, |part| part.layer.is_timed()));
    let (mut too_fast, mut first_fault) = (None, None);
    for recording in SHIFTS
        .iter()
        .flat_map(|&shift| clocks.iter().map(move |&clock| (clock, shift)))
        .map(|(clock, shift)| draft(clock, shift))
    {
        let is_near = |edge: &Edge| is_timed || (edge.to.position.x - recording.end.x).abs() <= handling.size;
        match verify(terrain, &recording).outcome {
            Ok(edge) if edge.to.node == to.id() && is_near(&edge) => {
                return Ok((as_proven(terrain, recording, &edge), edge));
            }
            Err(fault @ Fault { cause: Cause::CannotStop(_) | Cause::LongDrop(_), .. }) => {
                too_fast = too_fast.or(Some(fault))
            }
            outcome => first_fault = first_fault.or(outcome.err()),
        }
    }
    // A link has no window of phases.
    if is_timed {
        return Err(too_fast.or(first_fault).unwrap_or(Fault::new(Cause::NoDestination, last)));
    }
    if let Some(fault) = too_fast {
        return Err(fault);
    }
    let link = Recording {
        path: rows.iter().map(|row| row.feet.rounded(PATH_PARTS)).collect(),
        when: When::default(),
        ..draft(0, 0.0)
    };
    link.check().map_err(|_| Fault::new(Cause::FallsOut, last))?;
    verify(terrain, &link).outcome.map(|edge| (link, edge))
}

/// The speed along ground that moves at `ground`, at the last of `rows`, in px/s.
fn start_speed(terrain: &Terrain, rows: &[Row], ground: f64) -> f64 {
    let (top, rate) = (terrain.gait().top_speed, f64::from(terrain.world.tick_rate()));
    let last = rows.len() - 1;
    let over =
        |ticks: usize| (rows[last].feet.x - rows[last.saturating_sub(ticks)].feet.x) * rate / ticks as f64;
    // Whole pixels need several ticks to show a speed.
    let speed = over(if rows[last].feet.x.fract() == 0.0 { SPEED_TICKS } else { 1 }) - ground;
    match speed.abs() / top {
        share if share < SPEED_NOISE => 0.0,
        share if share > 1.0 - SPEED_NOISE => top.copysign(speed),
        _ => speed,
    }
}

/// The buttons from the row `first` on, changed so that they do the same to a body with no history.
fn self_contained(terrain: &Terrain, take: &[Row], first: usize) -> Runs {
    let mut inputs: Vec<Input> = take[first..].iter().map(|row| row.input).collect();
    let rise = (take[first - 1].feet.y - take[first].feet.y) * terrain.world.down();
    let was_pressed = take[first.saturating_sub(usize::from(terrain.profile().jump_buffer_ticks))..first]
        .iter()
        .any(|row| row.input.has(Input::JUMP));
    if rise > terrain.profile().jump_speed / 4.0 / f64::from(terrain.world.tick_rate()) {
        inputs[0] = inputs[0].with(Input::JUMP, inputs[0].has(Input::JUMP) || was_pressed);
    } else if take[first - 1].input.has(Input::JUMP) && !inputs[0].has(Input::DOWN) {
        for input in inputs.iter_mut().take_while(|input| input.has(Input::JUMP)) {
            *input = input.with(Input::JUMP, false);
        }
    }
    // A press just before the landing belongs to the next hop.
    let sinks = |pair: &&[Row]| (pair[1].feet.y - pair[0].feet.y) * terrain.world.down() >= 0.0;
    let falling = take[first..].windows(2).rev().take_while(sinks).count();
    let buffered = usize::from(terrain.profile().jump_buffer_ticks).min(falling);
    for input in inputs.iter_mut().rev().take(buffered) {
        *input = input.with(Input::JUMP, false);
    }
    inputs.into()
}

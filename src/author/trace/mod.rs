//! A trace laid on a level, and the moves in it.

mod making;
pub(super) mod moving;

use std::ops::Range;

use crate::formats::Row;
use crate::nav::{Handling, NodeId, Terrain};
use crate::sim::{Input, Profile};

pub(super) use making::first_safe;

/// A body that moves this many times its size further than in the tick before was put there.
const TELEPORT_SIZES: f64 = 1.5;

/// A trace in the level's pixels, cut into stretches of unbroken play.
#[derive(Clone, Debug)]
pub(crate) struct Takes(pub Vec<Vec<Row>>);

/// A body's way from one node to the next that it stands on.
#[derive(Clone, Debug)]
pub(super) struct Move {
    /// Its ticks, as rows of its take. The row before them is the last on `from`.
    pub rows: Range<usize>,
    pub from: NodeId,
    /// The node that the move ends on; none if the take ends first.
    pub to: Option<NodeId>,
}

impl Takes {
    /// `rows` have the centre of the feet, in the level's pixels.
    pub fn new(rows: impl IntoIterator<Item = Row>, terrain: &Terrain) -> Self {
        let size = Handling::new(terrain).size;
        let (mut takes, mut last_step): (Vec<Vec<Row>>, f64) = (Vec::new(), 0.0);
        for row in rows {
            let last = takes.last().and_then(|take| take.last()).filter(|last| last.tick + 1 == row.tick);
            let step = last
                .map(|last| last.feet.distance(row.feet))
                .filter(|&step| step <= TELEPORT_SIZES * (size + last_step));
            match takes.last_mut().filter(|_| step.is_some()) {
                Some(take) => take.push(row),
                None => takes.push(vec![row]),
            }
            last_step = step.unwrap_or(size);
        }
        for take in &mut takes {
            mend_stale_flags(take, terrain);
        }
        Self(takes)
    }

    /// The takes with each row's buttons replaced by those that acted in its tick.
    pub fn as_acted(&self, profile: &Profile) -> Vec<Vec<Row>> {
        let late = usize::from(profile.late_ticks);
        let jump_late = late + usize::from(profile.late_jump_ticks);
        let shift = |take: &Vec<Row>| {
            let earlier = |index: usize, by: usize| {
                index.checked_sub(by).map_or(Input::NONE, |index| take[index].input)
            };
            let acted =
                |index| earlier(index, late).with(Input::JUMP, earlier(index, jump_late).has(Input::JUMP));
            (0..take.len()).map(|index| Row { input: acted(index), ..take[index] }).collect()
        };
        self.0.iter().map(shift).collect()
    }
}

/// Many engines find out a tick late that a body has left the ground or come to it.
fn mend_stale_flags(take: &mut [Row], terrain: &Terrain) {
    let (down, reach) = (terrain.world.down(), Handling::new(terrain).reach);
    for index in 1..take.len().saturating_sub(1) {
        let [before, row, after] = [take[index - 1], take[index], take[index + 1]];
        let (sunk, sinks) = ((row.feet.y - before.feet.y) * down, (after.feet.y - row.feet.y) * down);
        if row.on_ground && sunk < 0.0 && sinks < 0.0 && !row.climbing {
            let node = terrain.node_near(before.feet, reach);
            let ground_sunk = node
                .map_or(0.0, |node| (node.point_at(row.feet.x).y - node.point_at(before.feet.x).y) * down);
            let leaves = take[index + 1..].iter().take(3).any(|next| !next.on_ground);
            take[index].on_ground = !(leaves && sunk - ground_sunk < sinks / 2.0);
        } else if !row.on_ground && after.on_ground && sunk > 0.0 && sinks.abs() < sunk / 100.0 {
            take[index].on_ground = true;
        }
    }
}

/// Every move of `take` that leaves the ground, or crosses to another node on it.
pub(super) fn moves(take: &[Row], terrain: &Terrain) -> Vec<Move> {
    let handling = Handling::new(terrain);
    let (mut moves, mut last): (Vec<Move>, Option<(usize, NodeId)>) = (Vec::new(), None);
    for (index, row) in take.iter().enumerate() {
        let Some(node) = (row.on_ground && !row.climbing)
            .then(|| moving::node_under(terrain, row.feet, &handling))
            .flatten()
        else {
            continue;
        };
        if let Some((start, from)) = last.filter(|&(start, from)| start + 1 < index || from != node.id()) {
            moves.push(Move { rows: start + 1..index + 1, from, to: Some(node.id()) });
        }
        last = Some((index, node.id()));
    }
    if let Some((start, from)) = last.filter(|(start, _)| start + 1 < take.len()) {
        moves.push(Move { rows: start + 1..take.len(), from, to: None });
    }
    moves
}

/// The value that `share` of `values` are no more than; none if there are none.
pub(super) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len().checked_sub(1)? as f64 * share).round() as usize).copied()
}

pub(super) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

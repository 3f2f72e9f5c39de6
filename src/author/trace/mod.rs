//! A trace laid on a level, and the moves in it.

mod ground_flags;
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
        ground_flags::mend(&mut takes, terrain);
        Self(takes)
    }

    /// The same takes, cut where a row is `unwanted`.
    pub fn without(&self, unwanted: impl Fn(&Row) -> bool) -> Self {
        let stretches = self.0.iter().flat_map(|take| take.split(&unwanted));
        Self(stretches.filter(|rows| !rows.is_empty()).map(<[Row]>::to_vec).collect())
    }

    /// The takes with each row's buttons replaced by those that acted in its tick.
    pub fn as_acted(&self, profile: &Profile) -> Vec<Vec<Row>> {
        let late = usize::from(profile.late_ticks);
        let jump_late = late + usize::from(profile.late_jump_ticks);
        let shift = |take: &Vec<Row>| {
            let earlier = |index: usize, by: usize| {
                index.checked_sub(by).map_or(Input::NONE, |index| take[index].input)
            };
            let acted = |index| {
                let input =
                    earlier(index, late).with(Input::JUMP, earlier(index, jump_late).has(Input::JUMP));
                input.with(Input::DASH, input.has(Input::DASH) && !profile.run_button)
            };
            (0..take.len()).map(|index| Row { input: acted(index), ..take[index] }).collect()
        };
        self.0.iter().map(shift).collect()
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

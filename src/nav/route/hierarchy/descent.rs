//! Finds every passage on a best route, from the highest rank down.
//!
//! On such a route, the next passage that outranks one is on it too, and so is the last. So a district's own are
//! found from the lines of those that cross its border.

use std::ops::Range;

use super::scratch::Scratch;
use super::sums::relax;
use super::tables::Hierarchy;

/// Fetching a district from memory takes as long as this many additions.
const VISIT: usize = 1000;
/// How many costs the processor fetches at once.
const CACHE_LINE: usize = 8;

/// A passage on a best route.
#[derive(Clone, Copy)]
struct Found {
    rank: usize,
    to_go: f64,
    leaves: [u32; 2],
}

/// A district, and the part of what is found that crosses its border.
type Visit = (usize, Range<usize>);

struct Descent<'a> {
    hierarchy: &'a Hierarchy,
    scratch: &'a mut Scratch,
    best: f64,
    found: Vec<Found>,
    /// For each of one district's own passages: the cost before it, and from its start on.
    before: Vec<f64>,
    after: Vec<f64>,
}

/// Gives a cost to go to each passage on a route that costs `best`, once `scratch` has climbed from both ends.
pub(super) fn descend(hierarchy: &Hierarchy, scratch: &mut Scratch, best: f64) {
    let mut descent =
        Descent { hierarchy, scratch, best, found: Vec::new(), before: Vec::new(), after: Vec::new() };
    let mut visits = vec![(hierarchy.districts.all.len() - 1, 0..0)];
    let (mut next, mut lines) = (Vec::new(), Vec::new());
    while !visits.is_empty() {
        for (index, border) in &visits {
            lines.extend(descent.found[border.clone()].iter().map(|found| line_of(hierarchy, *index, found)));
        }
        // Most of the time goes in waiting for memory. This asks for a whole level's at once.
        std::hint::black_box(
            lines
                .iter()
                .flat_map(|(line, _)| line.iter().step_by(CACHE_LINE))
                .fold(0, |all, cost| all ^ cost.to_bits()),
        );
        let mut lines = lines.drain(..);
        for (index, border) in visits.drain(..) {
            let first_own = descent.found.len();
            descent.find_within(index, border.clone(), &mut lines);
            descent.visit_halves(index, [border, first_own..descent.found.len()], &mut next);
        }
        std::mem::swap(&mut visits, &mut next);
    }
}

/// The row or the column of a passage across the border of a district, and whether it leads in.
#[inline]
fn line_of<'a>(hierarchy: &'a Hierarchy, index: usize, found: &Found) -> (&'a [f64], bool) {
    let (district, table) = hierarchy.table(index);
    if (district.first..=index as u32).contains(&found.leaves[1]) {
        (table.row(district.line(&district.entries, found.rank)), true)
    } else {
        (table.column(district.line(&district.exits, found.rank)), false)
    }
}

impl<'a> Descent<'a> {
    /// Adds the district's own to what is found. `lines` goes on with one for each of `border`.
    fn find_within(
        &mut self,
        index: usize,
        border: Range<usize>,
        lines: impl Iterator<Item = (&'a [f64], bool)>,
    ) {
        let Self { hierarchy, scratch, best, found, before, after } = self;
        let (district, table) = hierarchy.table(index);
        let inner = district.inner.clone();
        for (line, climbed) in [(&mut *before, &scratch.from_start), (&mut *after, &scratch.to_goal)] {
            line.clear();
            if scratch.is_touched(index) {
                line.extend_from_slice(&climbed[inner.clone()]);
            } else {
                line.resize(inner.len(), f64::INFINITY);
            }
        }
        scratch.work += VISIT + inner.len() * border.len();
        for (crossing, (line, leads_in)) in found[border].iter().zip(lines) {
            if leads_in {
                relax(before, *best - crossing.to_go, line);
            } else {
                relax(after, crossing.to_go, line);
            }
        }
        for (own, rank) in inner.enumerate().rev() {
            let (there, to_go) = (before[own], after[own]);
            if there + to_go == *best {
                scratch.to_go[rank] = to_go;
                scratch.known.push(rank);
                found.push(Found { rank, to_go, leaves: hierarchy.districts.passages[rank].leaves });
                relax(before, there, table.row(own));
                relax(after, to_go, table.column(own));
            }
        }
    }

    /// Adds to `visits` each half that any of `candidates` leads into or out of, or that has an end of the route.
    fn visit_halves(&mut self, index: usize, candidates: [Range<usize>; 2], visits: &mut Vec<Visit>) {
        let district = &self.hierarchy.districts.all[index];
        let Some([first, second]) = district.halves else { return };
        for (half, within) in [(first, district.first..=first), (second, first + 1..=second)] {
            let start = self.found.len();
            for candidate in candidates.clone().into_iter().flatten() {
                let candidate = self.found[candidate];
                if within.contains(&candidate.leaves[0]) != within.contains(&candidate.leaves[1]) {
                    self.found.push(candidate);
                }
            }
            if start < self.found.len() || self.scratch.is_touched(half as usize) {
                visits.push((half as usize, start..self.found.len()));
            }
        }
    }
}

//! All the states that can be got to from one, less those that another stands in for.
//!
//! Holding more seldom harms, so on the way to the exit a state stands in for one on the same floor that holds less. A flood
//! that takes the richest states first then meets each floor about once for each key, and not once for each set of keys.
//! On the way into a trap it is the other way round.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use rustc_hash::{FxHashMap, FxHashSet};

use super::holding::{End, Fact, Holding};
use super::layout::FloorId;
use super::states::{HoldingId, State, States, Step};

/// A floor keeps this many states that differ only in what has crumbled, and this many in all.
const MOST_LOSSES: usize = 8;
const MOST_STATES: usize = 256;
/// How many states are surveyed at once.
const BATCH: usize = 16;

/// Which of two holdings stands in for the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Luck {
    /// The one that has taken and opened more, and lost less.
    Best,
    Worst,
}

/// What ends a flood early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Until {
    Done,
    Exit,
    ExitOrDeath,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Query<'a> {
    pub from: State,
    pub luck: Luck,
    pub until: Until,
    /// No move brings one of these about.
    pub without: &'a [Fact],
    /// Holdings that differ in one of these never stand in for each other.
    pub two_edged: &'a BTreeSet<Fact>,
    /// It also ends at one of these states.
    pub known_good: Option<&'a FxHashSet<State>>,
}

#[derive(Debug)]
pub(super) struct Visit {
    pub state: State,
    /// The index of the visit before, and the move from there.
    by: Option<(usize, Step)>,
    /// Whether another state stands in for it.
    pub is_beaten: bool,
}

#[derive(Debug, Default)]
pub(super) struct Flood {
    pub visits: Vec<Visit>,
    /// The index of a visit from which the exit is taken, and that move.
    pub exit: Option<(usize, Step)>,
    pub can_die: bool,
    /// The index of the visit at which it ended early.
    pub ended_at: Option<usize>,
    seen: FxHashSet<State>,
    /// The indices of each floor's visits that are not beaten.
    unbeaten: FxHashMap<FloorId, Vec<usize>>,
    /// Each floor that a move has led to, with the holding that the move set out with.
    entered: FxHashSet<State>,
    /// For each item and switch, the holdings with which it is touched.
    touched: FxHashMap<usize, Vec<HoldingId>>,
}

impl Query<'_> {
    pub fn stands_in(&self, for_other: &Holding, one: &Holding) -> bool {
        let (better, worse) = if self.luck == Luck::Best { (one, for_other) } else { (for_other, one) };
        let only = |of: &Holding, not: &Holding, is_loss: bool| {
            of.facts
                .iter()
                .all(|&fact| (fact.is_loss() == is_loss && !self.two_edged.contains(&fact)) || not.has(fact))
        };
        // Abilities that set one number leave another body in another order.
        let is_other_kit = one
            .kit
            .grants
            .iter()
            .any(|(key, own)| for_other.kit.grants.get(key).is_some_and(|other| other != own));
        only(worse, better, true) && only(better, worse, false) && !is_other_kit
    }
}

impl Flood {
    pub fn new(states: &mut States, query: &Query) -> Self {
        let (mut flood, mut waiting) = (Self::default(), BinaryHeap::new());
        flood.add(states, query, query.from, None, &mut waiting);
        while let Some((_, Reverse(index))) =
            waiting.pop().filter(|_| flood.ended_at.is_none() && !states.is_cancelled())
        {
            let Visit { state, is_beaten: false, .. } = flood.visits[index] else { continue };
            let next = waiting.iter().take(BATCH).map(|(_, Reverse(index))| &flood.visits[*index]);
            let survey = states.survey(
                state,
                next.filter(|it| !it.is_beaten && it.state.holding == state.holding).map(|it| it.state),
            );
            for &mark in &survey.marks {
                let holdings = flood.touched.entry(mark).or_default();
                holdings.extend((holdings.last() != Some(&state.holding)).then_some(state.holding));
            }
            for (number, found) in survey.moves.iter().enumerate() {
                let outcome = &found.outcome;
                if outcome.changes.iter().any(|fact| query.without.contains(fact))
                    || states.is_given_up(state, outcome)
                {
                    continue;
                }
                let step = || (index, Step { from: state, survey: survey.clone(), index: number });
                if let Some(next) = states.successor(state, outcome) {
                    flood.entered.extend(
                        (next.holding != state.holding).then_some(State { holding: state.holding, ..next }),
                    );
                    if !flood.seen.contains(&next) {
                        flood.add(states, query, next, Some(step()), &mut waiting);
                    }
                    continue;
                }
                if matches!(outcome.end, End::Hover(_)) {
                    continue;
                }
                flood.can_die |= outcome.end == End::Death;
                if outcome.end == End::Exit {
                    flood.exit.get_or_insert_with(step);
                }
                if query.until == Until::ExitOrDeath || (query.until, outcome.end) == (Until::Exit, End::Exit)
                {
                    flood.ended_at = Some(index);
                }
            }
        }
        flood
    }

    fn add(
        &mut self,
        states: &States,
        query: &Query,
        state: State,
        by: Option<(usize, Step)>,
        waiting: &mut BinaryHeap<((isize, isize), Reverse<usize>)>,
    ) {
        let (index, holding) = (self.visits.len(), states.holding(state.holding));
        self.seen.insert(state);
        if query.known_good.is_some_and(|good| good.contains(&state)) {
            self.ended_at = Some(index);
        }
        let mut is_beaten = self.covers(states, query, state);
        if !is_beaten {
            let (rivals, visits) = (self.unbeaten.entry(state.floor).or_default(), &mut self.visits);
            rivals.retain(|&rival| {
                visits[rival].is_beaten =
                    query.stands_in(states.holding(visits[rival].state.holding), holding);
                !visits[rival].is_beaten
            });
            let alike = rivals
                .iter()
                .filter(|&&rival| states.holding(visits[rival].state.holding).gains() == holding.gains());
            let is_exact = holding.facts.iter().all(|fact| query.two_edged.contains(fact));
            is_beaten = rivals.len() >= MOST_STATES || (!is_exact && alike.count() >= MOST_LOSSES);
            rivals.extend((!is_beaten).then_some(index));
        }
        let (gains, losses) = (holding.gains().len() as isize, holding.lost().count() as isize);
        let rank = if query.luck == Luck::Best { (gains, -losses) } else { (-gains, losses) };
        waiting.extend((!is_beaten).then_some((rank, Reverse(index))));
        self.visits.push(Visit { state, by, is_beaten });
    }

    /// Whether it has `state`, or one that stands in for it.
    pub fn covers(&self, states: &States, query: &Query, state: State) -> bool {
        let rivals = self
            .unbeaten
            .get(&state.floor)
            .into_iter()
            .flatten()
            .map(|&rival| self.visits[rival].state.holding);
        rivals.into_iter().any(|rival| {
            rival == state.holding || query.stands_in(states.holding(state.holding), states.holding(rival))
        })
    }

    /// Whether a move that set out with the holding of `state` has ended on its floor.
    pub fn has_entered(&self, state: State) -> bool {
        self.seen.contains(&state) || self.entered.contains(&state)
    }

    /// The holdings with which `mark` is touched.
    pub fn touches(&self, mark: usize) -> &[HoldingId] {
        self.touched.get(&mark).map_or(&[], Vec::as_slice)
    }

    /// The states that no other stands in for.
    pub fn states(&self) -> impl Iterator<Item = State> {
        self.visits.iter().filter(|visit| !visit.is_beaten).map(|visit| visit.state)
    }

    /// The moves from its first state to the visit at `index`.
    pub fn steps_to(&self, index: usize) -> Vec<Step> {
        let earlier = std::iter::successors(self.visits[index].by.as_ref(), |(before, _)| {
            self.visits[*before].by.as_ref()
        });
        let mut steps = Vec::from_iter(earlier.map(|(_, step)| step.clone()));
        steps.reverse();
        steps
    }

    pub fn steps_to_exit(&self) -> Option<Vec<Step>> {
        self.exit.as_ref().map(|(index, last)| [self.steps_to(*index), vec![last.clone()]].concat())
    }
}

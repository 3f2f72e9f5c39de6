//! The states that the player can get into, and not out of.

use rustc_hash::FxHashSet;

use super::easiest::Ratings;
use super::flood::{Flood, Luck, Until};
use super::holding::Fact;
use super::layout::FloorId;
use super::run::perform;
use super::solution::SoftLock;
use super::solver::{Question, Solver, Stakes};
use super::states::State;

/// No more than this many soft locks are listed, and this many that a death ends.
const MOST_LOCKS: usize = 100;
const MOST_DEAD_ENDS: usize = 8;

/// A soft lock, with what tells whether a later state belongs to it.
struct Found {
    lock: SoftLock,
    gains: Vec<Fact>,
    floors: FxHashSet<FloorId>,
}

/// `best` is the flood of the whole level, which has an exit. It returns none if a move had to be given up.
pub(super) fn soft_locks(solver: &mut Solver, best: &Flood) -> Option<Vec<SoftLock>> {
    let worst = solver.glance(State::START, &Question { luck: Luck::Worst, ..Question::REACH });
    // The states that can finish, and those that can finish or die.
    let mut good = [FxHashSet::default(), FxHashSet::default()];
    let mut found = Vec::<Found>::new();
    for (flood, index) in
        [&worst, best].into_iter().flat_map(|flood| (0..flood.visits.len()).map(move |index| (flood, index)))
    {
        let state = flood.visits[index].state;
        let holding = solver.states.holding(state.holding);
        let covers =
            |it: &&Found| it.floors.contains(&state.floor) && it.gains.iter().all(|&fact| holding.has(fact));
        let dead_ends = found.iter().filter(|it| it.lock.can_die).count();
        if good[0].contains(&state)
            || found.iter().filter(covers).any(|it| !it.lock.can_die)
            || found.len() - dead_ends == MOST_LOCKS
        {
            continue;
        }
        let may_die = dead_ends == MOST_DEAD_ENDS || found.iter().any(|it| covers(&it));
        let until = if may_die { Until::ExitOrDeath } else { Until::Exit };
        let known_good = Some(&good[usize::from(may_die)]);
        let onward =
            solver.flood(state, &Question { until, known_good, stakes: Stakes::High, ..Question::REACH });
        if let Some(end) = onward.ended_at {
            let way = Vec::from_iter(
                onward.steps_to(end).iter().map(|step| step.from).chain([onward.visits[end].state]),
            );
            for good in &mut good[usize::from(may_die)..] {
                good.extend(&way);
            }
            continue;
        }
        let (run, _) = perform(&mut solver.states, &Ratings::default(), &flood.steps_to(index))
            .filter(|_| !solver.states.is_cancelled())?;
        let holding = solver.states.holding(state.holding);
        let mut floors = FxHashSet::default();
        let sites = onward
            .visits
            .iter()
            .filter(|it| floors.insert(it.state.floor))
            .map(|it| solver.states.site(it.state));
        let opened = holding
            .facts
            .iter()
            .filter_map(|fact| if let Fact::Gate(gate) = fact { Some(*gate) } else { None });
        let lock = SoftLock {
            holding: run.taken.order.iter().copied().filter(|&item| holding.has(Fact::Item(item))).collect(),
            opened: opened.collect(),
            crumbled: holding.lost().collect(),
            can_die: onward.can_die,
            ground: sites.filter_map(|site| Some(site.floor()?.node.points())).collect(),
            run,
        };
        found.push(Found { lock, gains: holding.gains().to_vec(), floors });
    }
    Some(found.into_iter().map(|it| it.lock).collect())
}

//! The states that the player can get into, and not out of.

use rustc_hash::{FxHashMap, FxHashSet};

use super::easiest::Ratings;
use super::flood::{Flood, Luck, Until, Visit};
use super::holding::{End, Fact, Holding, Site};
use super::layout::{Doorstep, FloorId};
use super::run::{Run, perform};
use super::search::{Effort, Search};
use super::solution::SoftLock;
use super::solver::{Question, Solver, Stakes};
use super::states::{State, States, Step};

/// No more than this many soft locks are listed, and this many that a death ends.
const MOST_LOCKS: usize = 100;
const MOST_DEAD_ENDS: usize = 8;
/// A flyer is searched on from with this many holdings, and from as many doorsteps.
const MOST_HOVERS: usize = 32;

/// A soft lock, with what tells whether a later state belongs to it.
struct Found {
    lock: SoftLock,
    /// Those without which it would be no lock.
    gains: Vec<Fact>,
    /// The floors that the player is left with, and those of them from which it can come back.
    floors: FxHashSet<FloorId>,
    home: FxHashSet<FloorId>,
}

#[derive(Default)]
struct Locks {
    found: Vec<Found>,
    /// The states that can finish, and those that can finish or die.
    good: [FxHashSet<State>; 2],
    /// The states that are one move from one that can finish.
    entrances: FxHashSet<State>,
}

/// `best` is the flood of the whole level, which has an exit. It returns none if a move had to be given up.
pub(super) fn soft_locks(solver: &mut Solver, best: &Flood) -> Option<Vec<SoftLock>> {
    let worst = solver.glance(State::START, &Question { luck: Luck::Worst, ..Question::REACH });
    let visits = || {
        [&worst, best].into_iter().flat_map(|flood| (0..flood.visits.len()).map(move |index| (flood, index)))
    };
    let mut locks = Locks::default();
    visits().try_for_each(|(flood, index)| locks.try_state(solver, flood, index))?;
    if locks.found.iter().any(|it| it.home != it.floors) {
        // What lies beneath a lock is another if it has a way in of its own.
        for state in
            visits().map(|(flood, index)| flood.visits[index].state).filter(|it| locks.good[0].contains(it))
        {
            let survey = solver.states.known(state);
            let moves = survey.iter().flat_map(|survey| &survey.moves);
            locks.entrances.extend(moves.filter_map(|found| solver.states.successor(state, &found.outcome)));
        }
        visits().try_for_each(|(flood, index)| locks.try_state(solver, flood, index))?;
    }
    Some(locks.found.into_iter().map(|it| it.lock).chain(flyers_locks(solver, best)).collect())
}

impl Locks {
    /// Finds whether the visit at `index` of `flood` is good, or is in a lock that is new.
    fn try_state(&mut self, solver: &mut Solver, flood: &Flood, index: usize) -> Option<()> {
        let (Self { found, good, entrances }, state) = (self, flood.visits[index].state);
        let holding = solver.states.holding(state.holding);
        let covers = |it: &&Found| {
            let floors = if entrances.contains(&state) { &it.home } else { &it.floors };
            floors.contains(&state.floor) && it.gains.iter().all(|&fact| holding.has(fact))
        };
        let dead_ends = found.iter().filter(|it| it.lock.can_die).count();
        if good[0].contains(&state)
            || found.iter().filter(covers).any(|it| !it.lock.can_die)
            || found.len() - dead_ends == MOST_LOCKS
        {
            return Some(());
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
            return Some(());
        }
        let (run, _) = perform(&mut solver.states, &Ratings::default(), &flood.steps_to(index))
            .filter(|_| !solver.states.is_cancelled())?;
        let new = Found::new(solver, state, &onward, run);
        // One that was found with more than it takes is this one.
        found.retain(|it| {
            let is_alike = it.lock.can_die == new.lock.can_die
                && it.home.contains(&state.floor)
                && new.home.is_subset(&it.home);
            !(is_alike && new.gains.iter().all(|fact| it.gains.contains(fact)))
        });
        found.push(new);
        Some(())
    }
}

impl Found {
    /// `run` leads to `state`, and `onward` is the flood from there.
    fn new(solver: &mut Solver, state: State, onward: &Flood, run: Run) -> Self {
        let home = floors_leading_back(&mut solver.states, onward, state.floor);
        let mut unlisted = home.clone();
        let visits = onward.visits.iter().filter(|it| unlisted.remove(&it.state.floor));
        let line = |site: Site| {
            let node = &site.floor()?.node;
            let shift = site.terrain().shift(node, site.holding.level().time());
            Some(Vec::from_iter(node.points().into_iter().map(|point| point + shift)))
        };
        let ground = visits.filter_map(|it| line(solver.states.site(it.state))).collect();
        let lock = SoftLock { ground, ..lock(solver.states.holding(state.holding), run, onward.can_die) };
        let floors = onward.visits.iter().map(|it| it.state.floor).collect();
        Self { lock, gains: gains_to_blame(solver, state), floors, home }
    }
}

/// The gains of `state`, which is stuck, less each that it is as stuck without.
fn gains_to_blame(solver: &mut Solver, state: State) -> Vec<Fact> {
    let mut facts = solver.states.holding(state.holding).facts.clone();
    for fact in solver.states.holding(state.holding).gains().to_vec() {
        let others = Vec::from_iter(facts.iter().copied().filter(|&other| other != fact));
        let from = State { holding: solver.states.after(State::START.holding, &others), ..state };
        if solver.glance(from, &Question { until: Until::Exit, ..Question::REACH }).exit.is_none() {
            facts = others;
        }
    }
    facts.retain(|fact| !fact.is_loss());
    facts
}

/// The floors of `flood` from which moves lead back to `home`.
fn floors_leading_back(states: &mut States, flood: &Flood, home: FloorId) -> FxHashSet<FloorId> {
    let mut sources = FxHashMap::<End, Vec<FloorId>>::default();
    for state in flood.states() {
        for found in states.known(state).iter().flat_map(|survey| &survey.moves) {
            sources.entry(found.outcome.end).or_default().push(state.floor);
        }
    }
    let (mut floors, mut waiting) = (FxHashSet::default(), vec![home]);
    while let Some(floor) = waiting.pop() {
        floors.insert(floor);
        waiting.extend(sources.remove(&End::Floor(floor)).into_iter().flatten());
    }
    floors
}

fn lock(holding: &Holding, run: Run, can_die: bool) -> SoftLock {
    let opened =
        holding.facts.iter().filter_map(|fact| if let Fact::Gate(gate) = fact { Some(*gate) } else { None });
    SoftLock {
        holding: run.taken.order.iter().copied().filter(|&item| holding.has(Fact::Item(item))).collect(),
        opened: opened.collect(),
        crumbled: holding.lost().collect(),
        can_die,
        ground: vec![vec![run.end()]],
        run,
    }
}

/// A flyer waits on no floor, so the way on is searched for from wherever it has changed the level, the least changes first,
/// and from each side of each timed door.
fn flyers_locks(solver: &mut Solver, flood: &Flood) -> Vec<SoftLock> {
    let mut hovers = Vec::new();
    for (visit, Visit { state, .. }) in flood.visits.iter().enumerate().filter(|(_, it)| !it.is_beaten) {
        let Some(survey) = solver.states.known(*state) else { continue };
        for (index, found) in survey.moves.iter().enumerate() {
            let End::Hover(doorstep) = found.outcome.end else { continue };
            let holding = solver.states.after(state.holding, &found.outcome.changes);
            hovers.push((holding, doorstep, visit, Step { from: *state, survey: survey.clone(), index }));
        }
    }
    hovers.sort_by_key(|&(holding, doorstep, ..)| {
        (doorstep.is_some(), solver.states.holding(holding).facts.len(), holding, doorstep)
    });
    hovers.dedup_by_key(|&mut (holding, doorstep, ..)| (holding, doorstep));
    let (changed, at_doors) = hovers.split_at(hovers.partition_point(|it| it.1.is_none()));
    let mut found = Vec::<(Vec<Fact>, Option<Doorstep>, SoftLock)>::new();
    for (holding, doorstep, visit, step) in
        changed.iter().take(MOST_HOVERS).chain(at_doors.iter().take(MOST_HOVERS)).cloned()
    {
        let has_all = |facts: &[Fact]| facts.iter().all(|&fact| solver.states.holding(holding).has(fact));
        if found.iter().any(|(facts, at, _)| has_all(facts) && (at.is_none() || *at == doorstep)) {
            continue;
        }
        let steps = [flood.steps_to(visit), vec![step]].concat();
        let Some((run, _)) = perform(&mut solver.states, &Ratings::default(), &steps) else { continue };
        let site = solver.states.site(State { holding, ..State::START });
        let Some(mut player) = site.game.start() else { continue };
        run.inputs.iter().for_each(|&input| _ = player.step(site.game, input, |_| {}));
        let ends = |effort| {
            let mut search = Search::new(site, Some(&player), effort, solver.states.cancelled);
            search.is_enough = &|outcome| outcome.end == End::Exit;
            search.run([]);
            [End::Exit, End::Death].map(|end| search.log.has_hit(end))
        };
        if let Some([false, can_die]) = (!ends(Effort::Quick)[0]).then(|| ends(Effort::Fine)) {
            found.push((site.holding.facts.clone(), doorstep, lock(site.holding, run, can_die)));
        }
    }
    found.into_iter().map(|(.., lock)| lock).collect()
}

//! The graph whose nodes are a floor with a holding. It is searched out as it is asked about.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::holding::{End, Fact, Holding, Outcome, Site};
use super::layout::FloorId;
use super::player::Game;
use super::search::{Effort, Move};
use super::survey::Survey;
use super::target::Target;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct HoldingId(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct State {
    pub floor: FloorId,
    pub holding: HoldingId,
}

impl State {
    pub const START: Self = Self { floor: FloorId::START, holding: HoldingId(0) };
}

/// A move from a state.
#[derive(Clone, Debug)]
pub(super) struct Step {
    pub from: State,
    pub survey: Arc<Survey>,
    pub index: usize,
}

impl Step {
    pub fn taken(&self) -> &Move {
        &self.survey.moves[self.index]
    }
}

/// A search to make.
#[derive(Clone, Debug)]
pub(super) struct Job {
    pub state: State,
    /// It is the least that is made.
    pub effort: Effort,
    /// What it is hoped to reach.
    pub aims: Vec<Target>,
}

impl Job {
    pub fn new(state: State, effort: Effort) -> Self {
        Self { state, effort, aims: Vec::new() }
    }
}

/// None of the maps is iterated, so their order decides nothing.
pub(super) struct States<'a> {
    pub game: &'a Game,
    pub cancelled: &'a AtomicBool,
    holdings: Vec<Holding>,
    by_facts: FxHashMap<Vec<Fact>, Vec<HoldingId>>,
    floors: FxHashMap<FloorId, Surveys>,
    /// The moves that no player could be brought to make, each with the fingerprint of its kit.
    unplayable: FxHashSet<(FloorId, u64, Outcome)>,
    /// How many ticks all the searches have played.
    pub ticks: usize,
}

/// The surveys of one floor.
#[derive(Default)]
struct Surveys {
    all: Vec<Arc<Survey>>,
    best: FxHashMap<HoldingId, Arc<Survey>>,
}

impl<'a> States<'a> {
    pub fn new(game: &'a Game, cancelled: &'a AtomicBool) -> Self {
        Self {
            game,
            cancelled,
            holdings: vec![Holding::at_start(game)],
            by_facts: FxHashMap::default(),
            floors: FxHashMap::default(),
            unplayable: FxHashSet::default(),
            ticks: 0,
        }
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    #[inline]
    pub fn holding(&self, id: HoldingId) -> &Holding {
        &self.holdings[id.0 as usize]
    }

    pub fn site(&self, state: State) -> Site<'_> {
        Site { game: self.game, floor_id: state.floor, holding: self.holding(state.holding) }
    }

    /// The holding `id` after `changes`.
    pub fn after(&mut self, id: HoldingId, changes: &[Fact]) -> HoldingId {
        if changes.is_empty() {
            return id;
        }
        let next = self.holding(id).after(self.game, changes);
        let alike = self.by_facts.entry(next.facts.clone()).or_default();
        let known = alike.iter().find(|other| Arc::ptr_eq(&self.holdings[other.0 as usize].kit, &next.kit));
        known.copied().unwrap_or_else(|| {
            let id = HoldingId(self.holdings.len() as u32);
            alike.push(id);
            self.holdings.push(next);
            id
        })
    }

    /// The state that `outcome` leads to from `from`, if it ends on a floor.
    #[inline]
    pub fn successor(&mut self, from: State, outcome: &Outcome) -> Option<State> {
        let End::Floor(floor) = outcome.end else { return None };
        Some(State { floor, holding: self.after(from.holding, &outcome.changes) })
    }

    /// The best survey that has been made which holds for `state`.
    pub fn known(&mut self, state: State) -> Option<Arc<Survey>> {
        let (surveys, holding) =
            (self.floors.get_mut(&state.floor)?, &self.holdings[state.holding.0 as usize]);
        if let Some(best) = surveys.best.get(&state.holding) {
            return Some(best.clone());
        }
        let serving = surveys.all.iter().filter(|survey| survey.serves(self.game, holding));
        let mut best = serving.max_by_key(|survey| (survey.effort, survey.holds_for(holding)))?.clone();
        if !best.holds_for(holding) {
            best = Arc::new(best.adapted(holding));
            surveys.all.push(best.clone());
        }
        surveys.best.insert(state.holding, best.clone());
        Some(best)
    }

    /// The same, or else a first one. Those of the `next` states are made beside it, on the other cores.
    pub fn survey(&mut self, state: State, next: impl IntoIterator<Item = State>) -> Arc<Survey> {
        if let Some(known) = self.known(state) {
            return known;
        }
        let mut jobs = vec![Job::new(state, Effort::Borrowed)];
        for other in next {
            if jobs.iter().all(|job| job.state.floor != other.floor) && self.known(other).is_none() {
                jobs.push(Job::new(other, Effort::Borrowed));
            }
        }
        self.search(&jobs).swap_remove(0)
    }

    pub fn search(&mut self, jobs: &[Job]) -> Vec<Arc<Survey>> {
        let survey = |&Job { state, effort, ref aims }: &Job| {
            let site = self.site(state);
            let all = self.floors.get(&state.floor).map_or(&[][..], |surveys| &surveys.all);
            let likeness =
                |it: &&Arc<Survey>| (it.holds_for(site.holding), it.has_level_of(site.holding), it.effort);
            let earlier = all.iter().max_by_key(likeness).map(Arc::as_ref);
            let can_borrow = earlier.is_some_and(|it| it.has_level_of(site.holding));
            let effort = if can_borrow { effort } else { effort.max(Effort::Plain) };
            Arc::new(Survey::new(site, effort, aims, earlier, self.cancelled))
        };
        let made: Vec<_> = jobs.par_iter().with_max_len(1).map(survey).collect();
        for (Job { state, .. }, survey) in jobs.iter().zip(&made) {
            let surveys = self.floors.entry(state.floor).or_default();
            surveys.all.push(survey.clone());
            surveys.best.clear();
            self.ticks += survey.ticks;
        }
        made
    }

    /// Leaves the move of `step` out from now on.
    pub fn give_up(&mut self, step: &Step) {
        let kit = self.holding(step.from.holding).kit.terrain.fingerprint;
        self.unplayable.insert((step.from.floor, kit, step.taken().outcome.clone()));
    }

    #[inline]
    pub fn is_given_up(&self, from: State, outcome: &Outcome) -> bool {
        !self.unplayable.is_empty()
            && self.unplayable.contains(&(
                from.floor,
                self.holding(from.holding).kit.terrain.fingerprint,
                outcome.clone(),
            ))
    }
}

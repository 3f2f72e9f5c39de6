//! Floods, and searches harder wherever a flood's "no" is in doubt.
//!
//! A move that is found is a fact, so effort goes only to the edge of what has been reached.

use std::collections::BTreeSet;
use std::sync::atomic::AtomicBool;

use rustc_hash::{FxHashMap, FxHashSet};

use super::flood::{Flood, Luck, Query, Until};
use super::holding::Fact;
use super::layout::Floor;
use super::player::Game;
use super::search::{Effort, jump_height};
use super::states::{Job, State, States};
use super::target::{Nearness, Target};
use crate::sim::{Grants, ItemKind};

/// Up to this many things that cannot be undone are tried in every combination.
const FEW_FACTS: usize = 6;
/// Unless it would fail the level, a miss is searched for again from this many of the floors that came nearest.
const NEAREST: usize = 4;
/// A quick search is made again finely if it has missed something in sight by up to this share of a jump's height.
const CLOSE_MISS: f64 = 0.4;
/// The same before a level is failed: for what is in sight, and for what is not.
const WIDE_MISS: (f64, f64) = (1.5, 0.8);
/// How many ticks of fine searches a level gets for close misses.
const CLOSE_TICKS: usize = 3_000_000;
/// How many more a verdict gets before it fails the level: with no way to an exit, and with an item out of reach.
const WIDE_TICKS: (usize, usize) = (20_000_000, 6_000_000);
/// Those are shared by all the verdicts on a level, but each gets this many.
const LEAST_WIDE_TICKS: usize = 1_000_000;
/// How many searches are made between two floods. That doubles while they find nothing.
const BATCH: usize = 2;

/// How much rests on a "no".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stakes {
    Low,
    /// It would fail the level.
    High,
}

/// What is asked of a flood, beyond where it starts.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question<'a> {
    pub luck: Luck,
    pub until: Until,
    pub without: &'a [Fact],
    pub known_good: Option<&'a FxHashSet<State>>,
    /// Whether it is to touch every item, as well as finish.
    pub wants_items: bool,
    pub stakes: Stakes,
}

impl Question<'_> {
    /// Where can the player get to?
    pub const REACH: Self = Self {
        luck: Luck::Best,
        until: Until::Done,
        without: &[],
        known_good: None,
        wants_items: false,
        stakes: Stakes::Low,
    };
}

/// A target that the survey of a state did not reach.
#[derive(Clone, Copy, Debug)]
pub(super) struct NearMiss {
    pub from: State,
    pub target: Target,
    effort: Effort,
    is_timed: bool,
    /// It is in jumps' heights.
    pub nearness: Nearness,
}

impl NearMiss {
    /// The lower it is, the likelier that more effort makes a hit.
    fn rank(&self) -> f64 {
        self.nearness.in_sight.min(2.0 * self.nearness.least + WIDE_MISS.0)
    }
}

pub(super) struct Solver<'a> {
    pub states: States<'a>,
    /// The facts that may harm as well as help.
    two_edged: BTreeSet<Fact>,
    /// Whether those are all there are.
    pub is_exact: bool,
    /// How many of [`CLOSE_TICKS`] and of [`WIDE_TICKS`] are spent.
    close_ticks: usize,
    wide_ticks: usize,
}

impl<'a> Solver<'a> {
    pub fn new(game: &'a Game, cancelled: &'a AtomicBool) -> Self {
        let facts = facts_of(game);
        let is_exact = facts.len() <= FEW_FACTS;
        Self {
            states: States::new(game, cancelled),
            two_edged: if is_exact { facts } else { rival_abilities(game).collect() },
            is_exact,
            close_ticks: 0,
            wide_ticks: 0,
        }
    }

    /// A flood with the moves that are known, or plain to see.
    pub fn glance(&mut self, from: State, question: &Question) -> Flood {
        Flood::new(&mut self.states, &query(from, question, &self.two_edged))
    }

    /// A flood that has answered `question` with yes, or has no doubt left that it can afford to settle.
    pub fn flood(&mut self, from: State, question: &Question) -> Flood {
        let (mut batch, mut size, least) = (BATCH, 0, self.wide_ticks + LEAST_WIDE_TICKS);
        loop {
            let flood = self.glance(from, question);
            if flood.ended_at.is_some() || self.states.is_cancelled() {
                return flood;
            }
            let has_grown = std::mem::replace(&mut size, flood.visits.len()) != flood.visits.len();
            batch = if has_grown { BATCH } else { (2 * batch).min(16 * BATCH) };
            let mut jobs = self.doubts(&flood, from, question, Stakes::Low);
            jobs.retain(|job| job.effort < Effort::Fine || self.close_ticks < CLOSE_TICKS);
            let is_wide =
                jobs.is_empty() && question.stakes == Stakes::High && self.is_failure(&flood, question);
            if is_wide && self.finds_harm(&flood, from, question) {
                continue;
            } else if is_wide {
                let (is_lost, most) =
                    if flood.exit.is_none() { (true, WIDE_TICKS.0) } else { (false, WIDE_TICKS.1) };
                jobs = self.doubts(&flood, from, question, Stakes::High);
                jobs.retain(|job| {
                    self.wide_ticks < most.max(least) || (is_lost && job.effort < Effort::Fine)
                });
            }
            let Some(effort) = jobs.first().map(|job| job.effort) else { return flood };
            let mut floors = FxHashSet::default();
            jobs.retain(|job| job.effort == effort && floors.insert(job.state.floor));
            jobs.truncate(if effort == Effort::Fine { BATCH } else { batch });
            let ticks: usize = self.states.search(&jobs).iter().map(|survey| survey.ticks).sum();
            match (is_wide, effort) {
                (true, _) if effort == Effort::Fine || flood.exit.is_some() => self.wide_ticks += ticks,
                (false, Effort::Fine) => self.close_ticks += ticks,
                _ => {}
            }
        }
    }

    fn is_failure(&self, flood: &Flood, question: &Question) -> bool {
        let items = &self.states.game.level.items;
        let misses_item = question.wants_items && (0..items.len()).any(|item| flood.touches(item).is_empty());
        misses_item || (flood.exit.is_none() && items.iter().any(|item| item.exit))
    }

    /// The searches that might add to `flood`, the cheapest and likeliest first.
    fn doubts(&mut self, flood: &Flood, from: State, question: &Question, stakes: Stakes) -> Vec<Job> {
        let mut misses = self.frontier(flood, from, &Question { stakes, ..*question });
        misses.sort_by(|a, b| a.rank().total_cmp(&b.rank()));
        let (mut jobs, mut tries) = (Vec::<Job>::new(), FxHashMap::<_, usize>::default());
        let mut by_state = FxHashMap::default();
        for NearMiss { from: state, target, effort, is_timed, nearness: Nearness { least, in_sight } } in
            misses
        {
            let tries = tries.entry((target, state.holding)).or_default();
            *tries += 1;
            let (is_in_doubt, effort) = match (effort, stakes) {
                (Effort::Fine, _) => continue,
                (Effort::Quick, Stakes::Low) => (in_sight <= CLOSE_MISS && *tries <= NEAREST, Effort::Fine),
                (Effort::Quick, Stakes::High) => {
                    (in_sight <= WIDE_MISS.0 || least <= WIDE_MISS.1 || is_timed, Effort::Fine)
                }
                (_, Stakes::Low) => (in_sight.is_finite() && *tries <= NEAREST, Effort::Quick),
                (_, Stakes::High) => (true, Effort::Quick),
            };
            if is_in_doubt {
                let index = *by_state.entry(state).or_insert(jobs.len());
                jobs.extend((index == jobs.len()).then(|| Job::new(state, effort)));
                jobs[index].aims.push(target);
            }
        }
        if stakes == Stakes::High && flood.exit.is_none() {
            let is_slight =
                |&state: &State| self.states.known(state).is_some_and(|it| it.effort < Effort::Quick);
            let rest = flood.states().filter(|state| !by_state.contains_key(state)).filter(is_slight);
            jobs.extend(rest.map(|state| Job::new(state, Effort::Quick)));
        }
        jobs.sort_by_key(|job| job.effort);
        jobs
    }

    /// All that `flood`, which began at `from`, has missed and would gain by.
    pub fn frontier(&mut self, flood: &Flood, from: State, question: &Question) -> Vec<NearMiss> {
        let (query, mut all) = (query(from, question, &self.two_edged), Vec::new());
        for state in flood.states() {
            let Some(survey) = self.states.known(state) else { continue };
            let site = self.states.site(state);
            for (index, &(target, _)) in survey.missed.iter().enumerate() {
                if self.lacks(flood, &query, question, state, target) {
                    let (px, height) = (survey.nearness(site, index), jump_height(site.terrain()));
                    let nearness = Nearness { least: px.least / height, in_sight: px.in_sight / height };
                    all.push(NearMiss {
                        from: state,
                        target,
                        effort: survey.effort,
                        is_timed: survey.cycle > 1,
                        nearness,
                    });
                }
            }
        }
        all
    }

    /// Whether getting to `target` from `state` would add to `flood`.
    fn lacks(&self, flood: &Flood, query: &Query, question: &Question, state: State, target: Target) -> bool {
        let (holding, level) = (self.states.holding(state.holding), &self.states.game.level);
        let mark = match target {
            Target::Floor(floor) => {
                let has = |floor| {
                    let there = State { floor, ..state };
                    flood.has_entered(there) || flood.covers(&self.states, query, there)
                };
                let layout = holding.kit.layout();
                return !has(floor)
                    && layout.floor(floor).is_some_and(|Floor { node, .. }| {
                        let has_beside = || layout.floors_of(node.id()).iter().any(|beside| has(beside.id));
                        node.ground().needs.are_met(holding.open)
                            && (question.stakes == Stakes::High || !has_beside())
                    });
            }
            Target::Mark(mark) => mark,
        };
        let is_spent = match level.items.get(mark).map(|item| item.kind()) {
            Some(ItemKind::Coin) => return question.wants_items && flood.touches(mark).is_empty(),
            Some(ItemKind::Exit) => return query.luck == Luck::Best && flood.touches(mark).is_empty(),
            Some(_) => holding.has(Fact::Item(mark)) || query.without.contains(&Fact::Item(mark)),
            None => holding
                .kit
                .terrain
                .world
                .switches
                .triggers
                .get(mark - level.items.len())
                .is_none_or(|it| holding.open.has(it.gate)),
        };
        let is_as_good =
            |&other: &_| other == state.holding || query.stands_in(holding, self.states.holding(other));
        !is_spent && !flood.touches(mark).iter().any(is_as_good)
    }

    /// Marks each gain as two-edged without which the player gets somewhere new, and returns whether there was one.
    fn finds_harm(&mut self, flood: &Flood, from: State, question: &Question) -> bool {
        let gains = BTreeSet::from_iter(
            flood.states().flat_map(|state| self.states.holding(state.holding).gains().iter().copied()),
        );
        let held = self.states.holding(from.holding).clone();
        let suspects = Vec::from_iter(
            gains.into_iter().filter(|&fact| !self.two_edged.contains(&fact) && !held.has(fact)),
        );
        let mut harmful = Vec::new();
        for fact in suspects {
            let without = [question.without, &[fact]].concat();
            let other = self.glance(from, &Question { without: &without, ..*question });
            let query = query(from, question, &self.two_edged);
            let is_new = |state| !flood.covers(&self.states, &query, state);
            let touches_more = (0..self.states.game.marks.len())
                .any(|mark| flood.touches(mark).is_empty() && !other.touches(mark).is_empty());
            if other.ended_at.is_some() || touches_more || other.states().any(is_new) {
                harmful.push(fact);
            }
        }
        self.two_edged.extend(&harmful);
        !harmful.is_empty()
    }
}

fn query<'a>(from: State, question: &Question<'a>, two_edged: &'a BTreeSet<Fact>) -> Query<'a> {
    let Question { luck, until, without, known_good, .. } = *question;
    Query { from, luck, until, without, two_edged, known_good }
}

/// All that cannot be undone in `game`.
fn facts_of(game: &Game) -> BTreeSet<Fact> {
    let world = &game.first_kit.terrain.world;
    let crumbling = world
        .parts
        .iter()
        .filter(|it| it.crumble.is_some_and(|it| it.back == 0))
        .map(|it| Fact::Lost(it.shape));
    let marks = (0..game.marks.len()).filter_map(|mark| Fact::of_mark(game, mark));
    marks.chain(world.forcible().iter().map(Fact::Gate)).chain(crumbling).collect()
}

/// The abilities that give a number another value than some other does, so that their order matters.
fn rival_abilities(game: &Game) -> impl Iterator<Item = Fact> {
    let abilities =
        Vec::from_iter(game.level.items.iter().enumerate().filter(|(_, item)| !item.grants.is_empty()));
    let differs =
        |a: &Grants, b: &Grants| a.iter().any(|(key, own)| b.get(key).is_some_and(|other| other != own));
    let rivals = abilities
        .iter()
        .filter(|(_, item)| abilities.iter().any(|(_, other)| differs(&item.grants, &other.grants)));
    Vec::from_iter(rivals.take(FEW_FACTS).map(|&(index, _)| Fact::Item(index))).into_iter()
}

//! The way to the exit on which a person is likeliest to make every move.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use super::holding::{End, Outcome, Site};
use super::odds::{TRIES, lead_ticks, odds};
use super::script::Script;
use super::search::Effort;
use super::states::{HoldingId, Job, State, States, Step};
use super::survey::Survey;
use crate::sim::Input;

/// Costs are in thousandths of the logarithm of the odds. A second costs this much, so that of easy ways the short one wins.
const SECOND: f64 = 4.0;
/// What a move that is no walk is taken to cost until it is rated, and what it costs however easy it is.
const UNRATED: f64 = 4.0;
const LEAP: f64 = 1.0;
/// Costs are added up in parts of this size.
const GRAIN: f64 = 0.01;
/// After this many rounds, a way is kept whatever its last moves turn out to cost.
const ROUNDS: usize = 10;
/// How many more holdings a way may have, for the keys that a walk picks up in passing.
const WALKED_INTO: usize = 24;
/// A floor is searched with every ability if its move is harder than this.
const HARD: f64 = 0.8;
/// No easier script is sought for a move that is as easy as this.
const EASY: f64 = 0.97;
/// How many ticks to either side the timing of a move is moved, at most.
const WINDOW: i32 = 8;

/// The easiest script of a move that was found.
#[derive(Clone, Debug)]
pub(super) struct Rating {
    pub script: Script,
    pub odds: f64,
}

/// It is only looked up, so its order decides nothing.
#[derive(Default)]
pub(super) struct Ratings(FxHashMap<(*const Survey, usize), Rating>);

impl Ratings {
    pub fn of(&self, step: &Step) -> Option<&Rating> {
        self.0.get(&(Arc::as_ptr(&step.survey), step.index))
    }

    /// Rates those of `steps` that are new, and returns how much more they cost than was thought.
    fn add(&mut self, states: &States, steps: &[Step]) -> f64 {
        let new = Vec::from_iter(steps.iter().filter(|step| self.of(step).is_none()));
        let rated: Vec<_> = new.par_iter().map(|step| rate(states.site(step.from), step)).collect();
        let surprise =
            rated.iter().map(|rating| cost(rating.odds) - UNRATED).filter(|&more| more > 0.0).sum();
        self.0.extend(new.iter().map(|step| (Arc::as_ptr(&step.survey), step.index)).zip(rated));
        surprise
    }
}

/// The easiest way with the holdings that are `allowed`, which have to allow one, or with a few more that come of walking.
pub(super) fn easiest_way(
    states: &mut States,
    ratings: &mut Ratings,
    mut allowed: FxHashSet<HoldingId>,
) -> Option<Vec<Step>> {
    let most = allowed.len() + WALKED_INTO;
    let mut best: Option<(f64, Vec<Step>)> = None;
    for _ in 0..ROUNDS {
        let Some(steps) = cheapest(states, ratings, &mut allowed, most) else { break };
        let surprise = ratings.add(states, &steps);
        let odds = |step: &Step| ratings.of(step).map_or(1.0, |rating| rating.odds);
        let hard = steps.iter().filter(|step| step.survey.effort < Effort::Quick && odds(step) < HARD);
        let jobs = Vec::from_iter(hard.map(|step| Job::new(step.from, Effort::Quick)));
        let total = steps.iter().map(|step| cost(odds(step))).sum::<f64>();
        best = best.filter(|best| best.0 < total).or(Some((total, steps)));
        if surprise == 0.0 && jobs.is_empty() {
            break;
        }
        states.search(&jobs);
    }
    best.map(|(_, steps)| steps)
}

fn cost(odds: f64) -> f64 {
    -1000.0 * odds.max(0.5 / f64::from(TRIES)).ln()
}

/// A state that the search for the cheapest way has come to.
struct Label {
    /// It is none at the exit.
    state: Option<State>,
    /// The index of the label before, and the move from there.
    by: Option<(usize, Step)>,
}

/// Holdings that come of walking are `allowed` too, until there are `most`.
fn cheapest(
    states: &mut States,
    ratings: &Ratings,
    allowed: &mut FxHashSet<HoldingId>,
    most: usize,
) -> Option<Vec<Step>> {
    let mut labels = vec![Label { state: Some(State::START), by: None }];
    let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
    let mut least = FxHashMap::from_iter([(Some(State::START), 0)]);
    while let Some(Reverse((so_far, label))) = waiting.pop().filter(|_| !states.is_cancelled()) {
        let Some(state) = labels[label].state else {
            let earlier =
                std::iter::successors(labels[label].by.as_ref(), |(before, _)| labels[*before].by.as_ref());
            return Some(Vec::from_iter(earlier.map(|(_, step)| step.clone())).into_iter().rev().collect());
        };
        if least.get(&Some(state)) != Some(&so_far) {
            continue;
        }
        let survey = states
            .survey(state, waiting.iter().take(8).filter_map(|Reverse((_, label))| labels[*label].state));
        let column = labels[label].by.as_ref().map(|(_, step)| step.taken().feet.x);
        for (index, found) in survey.moves.iter().enumerate() {
            let next = states.successor(state, &found.outcome);
            allowed.extend(
                next.filter(|_| found.scripts[0].is_walk() && allowed.len() < most).map(|next| next.holding),
            );
            let is_allowed =
                next.map_or(found.outcome.end == End::Exit, |next| allowed.contains(&next.holding));
            if !is_allowed || states.is_given_up(state, &found.outcome) {
                continue;
            }
            let step = Step { from: state, survey: survey.clone(), index };
            let total = so_far + price(states.site(state), &step, ratings.of(&step), column);
            if least.get(&next).is_none_or(|&known| total < known) {
                least.insert(next, total);
                waiting.push(Reverse((total, labels.len())));
                labels.push(Label { state: next, by: Some((label, step)) });
            }
        }
    }
    None
}

/// What `step` costs in risk and in time, with the walk to it from `column`, in grains.
fn price(site: Site, step: &Step, rating: Option<&Rating>, column: Option<f64>) -> u64 {
    let script = &step.taken().scripts[0];
    let approach = column.map_or(0.0, |x| (x - script.from).abs() / site.terrain().gait().stride());
    let ticks = script.inputs.len() as f64 + f64::from(step.survey.cycle) / 2.0 + approach;
    let (guess, least) = if script.is_walk() { (0.0, 0.0) } else { (UNRATED, LEAP) };
    let risk = rating.map_or(guess, |it| cost(it.odds).max(least));
    ((risk + SECOND / f64::from(site.game.level.tick_rate) * ticks) / GRAIN).ceil() as u64
}

fn rate(site: Site, step: &Step) -> Rating {
    let (found, cycle) = (step.taken(), step.survey.cycle);
    let rated = |script: Script| Rating { odds: odds_of(site, &script, &found.outcome, cycle), script };
    let mut best = rated(found.scripts[0].clone());
    for script in &found.scripts {
        if best.odds < EASY {
            best = Some(rated(centred(site, script, &found.outcome, cycle > 1)))
                .filter(|it| it.odds > best.odds)
                .unwrap_or(best);
        }
    }
    best
}

/// A script is tried with a rest before it, so that its first button can be early too.
fn odds_of(site: Site, script: &Script, outcome: &Outcome, cycle: u32) -> f64 {
    let lead = lead_ticks(site.game);
    let wait = script.wait + lead.saturating_sub(script.wait).div_ceil(cycle) * cycle - lead;
    let early = Script {
        from: script.from,
        wait,
        inputs: [&vec![Input::NONE; lead as usize][..], &script.inputs].concat(),
    };
    let try_out = |script: &Script| {
        Some(odds(site.game, site.player(script.from, script.wait)?, &script.tried(site, outcome)?))
    };
    try_out(&early).or_else(|| try_out(script)).unwrap_or(0.0)
}

/// `script` with each of its numbers in the middle of the range in which it works.
fn centred(site: Site, script: &Script, outcome: &Outcome, is_timed: bool) -> Script {
    let mut script = script.clone();
    for knob in script.knobs(is_timed) {
        let works =
            |by: i32| script.tuned(site, knob, by.into()).is_some_and(|it| it.tried(site, outcome).is_some());
        let [early, late] = [-1, 1].map(|sign| {
            (1..=WINDOW / 2).map(|ticks| 2 * sign * ticks).take_while(|&by| works(by)).last().unwrap_or(0)
        });
        let middle = script.tuned(site, knob, f64::from((early + late) / 2));
        if let Some((middle, inputs)) = middle.and_then(|it| Some((it.clone(), it.tried(site, outcome)?))) {
            script = Script { inputs, ..middle };
        }
    }
    script
}

//! The least that is missing, for each item that is out of reach.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;

use super::flood::Flood;
use super::holding::{Fact, Site};
use super::layout::feet_touching;
use super::search::{Effort, Search};
use super::solution::{Barrier, Miss, Missed};
use super::solver::{Question, Solver, Stakes};
use super::states::State;
use super::target::{Aim, Nearness, Target};
use crate::author::shortfall;
use crate::sim::{Bounds, ItemKind, Kind, ShapeRules, Vec2};

/// How many of the nearest floors that were missed are looked beyond.
const LEADS: usize = 24;
/// A miss with something in between counts as this many jumps more.
const HIDDEN: f64 = 1e6;

/// A miss, and by how much.
#[derive(Clone, Copy)]
struct Lead {
    from: State,
    target: Target,
    size: f64,
}

/// For each of `items`, which `flood` does not touch, the nearest miss on the way to it.
pub(super) fn nearest_misses(solver: &mut Solver, flood: &Flood, items: &[usize]) -> Vec<Option<Miss>> {
    if items.is_empty() {
        return Vec::new();
    }
    let size = |nearness: Nearness| nearness.in_sight.min(HIDDEN + nearness.least);
    let frontier = solver.frontier(
        flood,
        State::START,
        &Question { wants_items: true, stakes: Stakes::High, ..Question::REACH },
    );
    let mut leads = Vec::from_iter(frontier.into_iter().map(|it| Lead {
        from: it.from,
        target: it.target,
        size: size(it.nearness),
    }));
    leads.sort_by(|a, b| a.size.total_cmp(&b.size));
    let mut seen = BTreeSet::new();
    leads.retain(|lead| seen.insert(lead.target));

    let beyond =
        Vec::from_iter(leads.iter().filter_map(|lead| Some((*lead, beyond(solver, lead)?))).take(LEADS));
    let chosen = items.iter().map(|&item| {
        let direct = leads.iter().copied().find(|lead| lead.target == Target::Mark(item));
        let indirect =
            beyond.iter().find(|(_, flood)| !flood.touches(item).is_empty()).map(|(lead, _)| *lead);
        // With no single miss to blame for the exit, the first key or switch that is lacking is.
        let opens_something = |(_, further): &&(Lead, Flood)| new_mark(solver, flood, further).is_some();
        let is_exit = solver.states.game.level.items[item].exit;
        let first_lack = beyond
            .iter()
            .find(opens_something)
            .map(|(lead, _)| *lead)
            .filter(|_| is_exit && indirect.is_none_or(|it| it.size >= HIDDEN));
        let nearest =
            [direct, indirect, first_lack].into_iter().flatten().min_by(|a, b| a.size.total_cmp(&b.size));
        nearest.or_else(|| far_lead(solver, flood, item))
    });
    let chosen = Vec::from_iter(chosen);

    let mut by_state: BTreeMap<State, Vec<Target>> = BTreeMap::new();
    for lead in chosen.iter().flatten() {
        let targets = by_state.entry(lead.from).or_default();
        targets.extend((!targets.contains(&lead.target)).then_some(lead.target));
    }
    let states = &solver.states;
    let measured =
        by_state.par_iter().flat_map_iter(|(&from, targets)| {
            let mut search = Search::new(states.site(from), None, Effort::Quick, states.cancelled);
            search.run([]);
            Vec::from_iter(targets.iter().filter_map(|&target| {
                Some(((from, target), measure(states.site(from), &mut search, target)?))
            }))
        });
    let measured: BTreeMap<_, _> = measured.collect();
    let miss = |(lead, &item): (&Option<Lead>, &usize)| {
        let lead = lead.as_ref()?;
        let further =
            beyond.iter().find(|(other, _)| other.target == lead.target).map(|(_, further)| further);
        let next = further
            .and_then(|further| new_mark(solver, flood, further))
            .filter(|_| solver.states.game.level.items[item].exit);
        let mut miss = measured.get(&(lead.from, lead.target))?.clone();
        if let (Missed::Floor { leads_to, has_it }, Target::Floor(floor)) = (&mut miss.missed, lead.target) {
            *leads_to = next.unwrap_or(item);
            *has_it = is_over(states.site(State { floor, ..lead.from }), *leads_to);
        }
        Some(miss)
    };
    chosen.iter().zip(items).map(miss).collect()
}

/// Where the player could get to if `lead` were no miss; none if it is at a coin or an exit.
fn beyond(solver: &mut Solver, lead: &Lead) -> Option<Flood> {
    let from = match lead.target {
        Target::Floor(floor) => State { floor, ..lead.from },
        Target::Mark(mark) => State {
            holding: solver.states.after(lead.from.holding, &[Fact::of_mark(solver.states.game, mark)?]),
            ..lead.from
        },
    };
    Some(solver.glance(from, &Question::REACH))
}

/// The first key, ability, switch or exit that `further` touches and `flood` does not.
fn new_mark(solver: &Solver, flood: &Flood, further: &Flood) -> Option<usize> {
    let game = solver.states.game;
    let matters = |mark: &usize| game.level.items.get(*mark).is_none_or(|item| item.kind() != ItemKind::Coin);
    let new = (0..game.marks.len()).filter(matters).filter(|&mark| flood.touches(mark).is_empty());
    new.filter_map(|mark| {
        Some((
            solver.states.holding(*further.touches(mark).first()?).facts.len(),
            game.level.items.get(mark).is_some_and(|it| it.exit),
            mark,
        ))
    })
    .min()
    .map(|(.., mark)| mark)
}

/// A miss at an item that no search came within a move of.
fn far_lead(solver: &Solver, flood: &Flood, item: usize) -> Option<Lead> {
    let target = Target::Mark(item);
    let lead = |from: State| {
        let site = solver.states.site(from);
        let feet = site.floor()?.node.nearest(site.game.marks[item].centre()).position;
        Some(((Aim::new(site, target)?.miss(feet), Reverse(site.holding.gains().len())), from))
    };
    let nearest =
        flood.states().filter_map(lead).min_by(|a, b| a.0.0.total_cmp(&b.0.0).then(a.0.1.cmp(&b.0.1)));
    Some(Lead { from: nearest.map_or(State::START, |it| it.1), target, size: HIDDEN })
}

/// Whether `mark` is on the node of `site`, or within a jump above it.
fn is_over(site: Site, mark: usize) -> bool {
    let (terrain, mark) = (site.terrain(), site.game.marks[mark]);
    site.floor().is_some_and(|floor| {
        let line = terrain.node(floor.node.id()).bounds();
        let rise = Vec2::new(0.0, -terrain.world.greatest_rise() * terrain.world.down());
        feet_touching(terrain, mark).overlaps(&line.union(line.shifted(rise)))
    })
}

fn measure(site: Site, search: &mut Search, target: Target) -> Option<Miss> {
    let (attempt, aim) = (search.best_attempt(target)?, Aim::new(site, target)?);
    let start = site.player(attempt.script.from, attempt.script.wait)?.body.position;
    let feet = attempt.path.last().copied().unwrap_or(start);
    let (world, at) = (&site.terrain().world, aim.nearest(feet));
    let between = Bounds::between(world.body_bounds(feet).centre(), aim.seen_from(feet));
    let level = site.holding.level();
    let is_door = |rules: &&ShapeRules| {
        let is_in_the_way =
            matches!(site.game.level.shapes[rules.shape as usize].kind, Kind::Solid | Kind::Hazard);
        let beside = world.body_bounds(feet).grown(world.profile().width, 0.0);
        is_in_the_way
            && world.parts.is_there(rules, &level, 0)
            && rules.bounds.overlaps(&between)
            && rules.bounds.overlaps(&beside.grown(0.0, world.profile().height))
    };
    let door = world.parts.iter().filter(is_door).find_map(|rules| rules.layer.gate);
    let barrier = match door {
        Some((gate, is_open)) => {
            Barrier::Gate { gate, is_open, is_timed: site.holding.kit.layout().timed_gates.has(gate) }
        }
        None => Barrier::Lack(shortfall(site.terrain(), &site.game.level.shapes, feet, at)),
    };
    let missed = match target {
        Target::Mark(mark) => Missed::Mark(mark),
        Target::Floor(_) => Missed::Floor { leads_to: 0, has_it: false },
    };
    Some(Miss { missed, barrier, at, path: [vec![start], attempt.path].concat() })
}

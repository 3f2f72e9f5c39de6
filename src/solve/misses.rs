//! The least that is missing, for each item that is out of reach.
//!
//! Each floor and mark at the edge of what was reached is a lead. The leads that would get the player to an item are tried in
//! earnest, and the least miss among them is the item's.

use std::collections::{BTreeMap, BTreeSet};

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::barrier::measure;
use super::flood::Flood;
use super::holding::{Fact, Site};
use super::layout::{FloorId, feet_touching};
use super::search::{Effort, Search, jump_height};
use super::solution::{Miss, Missed};
use super::solver::{Question, Solver, Stakes};
use super::states::State;
use super::target::{Aim, Target};
use crate::author::flight_range;
use crate::sim::{ItemKind, Side, Vec2};

/// How many of the nearest leads are looked beyond, and how many of those are tried for one item.
const LEADS: usize = 32;
const TRIED: usize = 5;
/// Floors within this many moves of one that was reached are leads.
const SURROUNDINGS: f64 = 4.0;
/// A lead with something in between counts as this many jumps' height further.
const HIDDEN: f64 = 2.0;

/// Something to try for, and about how far off it is, in jumps' heights.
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
    let (game, reached) = (solver.states.game, richest_states(solver, flood));
    let leads = leads(solver, flood, &reached);
    let beyond =
        Vec::from_iter(leads.iter().filter_map(|lead| Some((*lead, beyond(solver, lead)?))).take(LEADS));
    // Each lead of an item comes with the mark that it leads to.
    let leads_of = |&item: &usize| {
        let (is_exit, centre) = (game.level.items[item].exit, game.marks[item].centre());
        let mut own = Vec::from_iter(
            beyond.iter().filter(|(_, it)| !it.touches(item).is_empty()).map(|it| (it.0, item)),
        );
        if is_exit && own.iter().all(|(lead, _)| lead.size >= 1.0) {
            // With no single miss to blame for the exit, the first key or switch that is lacking is.
            own.splice(
                ..0,
                beyond.iter().find_map(|(lead, further)| Some((*lead, new_mark(solver, flood, further)?))),
            );
        }
        let distance = |state: State| {
            solver
                .states
                .site(state)
                .floor()
                .map_or(f64::MAX, |it| it.node.nearest(centre).position.distance(centre))
        };
        let least = |states: &mut dyn Iterator<Item = State>| states.map(distance).fold(f64::MAX, f64::min);
        if own.is_empty() {
            // It takes several moves that are missing, of which this is the first.
            let known = least(&mut reached.iter().copied());
            own.extend(
                beyond
                    .iter()
                    .find(|(lead, further)| lead.size < HIDDEN && least(&mut further.states()) < known)
                    .map(|it| (it.0, item)),
            );
        }
        own.truncate(TRIED);
        let near = leads.iter().find(|lead| lead.target == Target::Mark(item)).map(|lead| lead.from);
        let nearest = || reached.iter().copied().min_by(|&a, &b| distance(a).total_cmp(&distance(b)));
        let is_far = own.iter().all(|(lead, _)| lead.size >= 1.0);
        // Among many coins, one that is beyond a near miss needs no try of its own, and any other gets one.
        let tries = if items.len() <= LEADS { 2 } else { usize::from(is_far) };
        let floors = is_far.then(|| nearest().unwrap_or(State::START)).into_iter().chain(near).take(tries);
        own.extend(floors.map(|from| (Lead { from, target: Target::Mark(item), size: 0.0 }, item)));
        own
    };
    let chosen = Vec::from_iter(items.iter().map(leads_of));
    let measured = measured(solver, chosen.iter().flatten().map(|(lead, _)| lead));
    let least = |(leads, &item): (&Vec<(Lead, usize)>, &usize)| {
        let tried = leads
            .iter()
            .filter_map(|(lead, leads_to)| Some((lead, *leads_to, measured.get(&(lead.from, lead.target))?)));
        let (lead, leads_to, (_, miss)) = tried.min_by(|a, b| a.2.0.total_cmp(&b.2.0))?;
        let further = beyond
            .iter()
            .find(|(other, _)| other.target == lead.target)
            .filter(|_| game.level.items[item].exit);
        let leads_to = further.and_then(|(_, further)| new_mark(solver, flood, further)).unwrap_or(leads_to);
        let missed = match lead.target {
            Target::Mark(mark) => Missed::Mark(mark),
            Target::Floor(floor) => Missed::Floor {
                leads_to,
                has_it: is_over(solver.states.site(State { floor, ..lead.from }), leads_to),
            },
        };
        Some(Miss { missed, ..miss.clone() })
    };
    chosen.iter().zip(items).map(least).collect()
}

/// For each floor that `flood` has, the state that holds the most.
fn richest_states(solver: &Solver, flood: &Flood) -> Vec<State> {
    let mut states = Vec::from_iter(flood.states().filter(|state| state.floor != FloorId::START));
    states.sort_by_key(|state| {
        (state.floor, std::cmp::Reverse(solver.states.holding(state.holding).gains().len()))
    });
    states.dedup_by_key(|state| state.floor);
    states
}

/// One for each target, the nearest first: those that a search has missed, and the floors that were too far for it to try.
fn leads(solver: &mut Solver, flood: &Flood, reached: &[State]) -> Vec<Lead> {
    let question = Question { wants_items: true, stakes: Stakes::High, ..Question::REACH };
    let frontier = solver.frontier(flood, State::START, &question).into_iter();
    let mut leads = Vec::from_iter(frontier.map(|it| Lead {
        from: it.from,
        target: it.target,
        size: it.nearness.in_sight.min(HIDDEN + it.nearness.least),
    }));
    let floors = BTreeSet::from_iter(reached.iter().map(|state| state.floor));
    for &from in reached {
        let site = solver.states.site(from);
        let (terrain, Some(own)) = (site.terrain(), site.floor()) else { continue };
        let reach = Vec2::new(flight_range(terrain), terrain.world.greatest_rise()) * SURROUNDINGS;
        let nodes = terrain.nodes_ever_in(own.node.bounds().grown(reach.x, reach.y));
        let there = nodes.filter(|node| node.ground().needs.are_met(site.holding.open));
        for floor in there
            .flat_map(|node| site.holding.kit.layout().floors_of(node.id()))
            .filter(|it| !floors.contains(&it.id))
        {
            let target = Target::Floor(floor.id);
            leads.extend(Aim::new(site, target).map(|aim| Lead { from, target, size: guess(site, &aim) }));
        }
    }
    leads.sort_by(|a, b| a.size.total_cmp(&b.size));
    let mut seen = BTreeSet::new();
    leads.retain(|lead| seen.insert(lead.target));
    leads
}

/// About how near a jump from the floor of `site` would get, with no jump played.
fn guess(site: Site, aim: &Aim) -> f64 {
    let (terrain, Some(own)) = (site.terrain(), site.floor()) else { return f64::MAX };
    let (world, feet) = (&terrain.world, own.node.nearest(aim.nearest(own.node.bounds().centre())).position);
    let rise = ((feet.y - aim.nearest(feet).y) * world.down()).clamp(0.0, world.greatest_rise());
    let columns =
        [feet.x, aim.end(Side::Left) - 1.0, aim.end(Side::Right) + 1.0].map(|x| own.node.confine(x));
    let tops = columns.map(|x| own.node.point_at(x) - Vec2::new(0.0, rise * world.down()));
    let nearness = aim.nearness(&tops);
    let [in_sight, least] = [nearness.in_sight, nearness.least]
        .map(|px| (px - flight_range(terrain) / 2.0).max(px / 2.0) / jump_height(terrain));
    in_sight.min(HIDDEN + least)
}

/// Each of `leads` as it turns out when it is tried, with the size of the miss.
fn measured<'a>(
    solver: &Solver,
    leads: impl Iterator<Item = &'a Lead>,
) -> FxHashMap<(State, Target), (f64, Miss)> {
    let mut by_state: BTreeMap<State, BTreeSet<Target>> = BTreeMap::new();
    for lead in leads {
        by_state.entry(lead.from).or_default().insert(lead.target);
    }
    let states = &solver.states;
    let of_state =
        |(&from, targets): (&State, &BTreeSet<Target>)| {
            let mut search = Search::new(states.site(from), None, Effort::Quick, states.cancelled);
            search.run([]);
            Vec::from_iter(targets.iter().filter_map(|&target| {
                Some(((from, target), measure(states.site(from), &mut search, target)?))
            }))
        };
    by_state.par_iter().flat_map_iter(of_state).collect()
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

/// Whether `mark` is on the node of `site`, or within a jump above it.
fn is_over(site: Site, mark: usize) -> bool {
    let (terrain, mark) = (site.terrain(), site.game.marks[mark]);
    site.floor().is_some_and(|floor| {
        let line = terrain.node(floor.node.id()).bounds();
        let rise = Vec2::new(0.0, -terrain.world.greatest_rise() * terrain.world.down());
        feet_touching(terrain, mark).overlaps(&line.union(line.shifted(rise)))
    })
}

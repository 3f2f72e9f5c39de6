//! Keeps few of the many landings that a search finds: fast, forgiving, and well spread.

use super::FoundEdge;
use super::explore::{Exploration, Landing};
use super::proof::{RISK, audition, prove, timed};
use super::risk::{
    firm_width, is_at_brink, lands_barely, length_to_spare, starts_barely, stays_on_the_floor,
};
use super::setup::Setup;
use crate::author::anchor;
use crate::author::take_off_window::WINDOW_STRIDES;
use crate::formats::Recording;
use crate::nav::{
    BakeStyle, Edge, EdgeConditions, EdgeKind, NodeId, Origin, Place, RunUp, TakeOffWindow, Terrain,
};
use crate::sim::{Input, Runs, Side, Time};

/// A second edge between two nodes has to save this much on the first, in seconds.
pub(super) const WORTHWHILE: f64 = 1.0;

/// What a change of buttons counts for against an edge, in seconds: in a plain bake, and in the fastest.
const BUTTON_CHANGE_COST: [f64; 2] = [0.2, 0.07];

/// What a jump, drop, dash or climb counts for in a plain bake, in seconds.
const ACTION_COST: f64 = 0.3;

/// With a margin, what landing on the very lip counts for, in seconds.
const LIP: f64 = 1.0;

/// With a margin, how many seconds each jump, dash or climb after the first has to save, since errors add up. A dash or a
/// wall jump has to save that besides.
const FURTHER_ACTION: f64 = 3.0;

/// A window this many strides wide is as forgiving as need be.
const WIDE: f64 = 3.0;

/// What having no window counts for against an edge, in seconds.
const FRAGILITY: f64 = 0.4;

/// How many similar landings are proven, at most, in search of a wide window.
const AUDITIONS: usize = 4;

/// How many are proven in search of the best tight edge.
const TIGHT_AUDITIONS: usize = 8;

/// How many seconds a tight edge has to save beyond a risky one: with the most to spare, and with nothing.
const TIGHTNESS: [f64; 2] = [2.0, 12.0];

/// How many landings on one node may fail their proof before the rest are given up.
const FAILURES: usize = 40;

/// About what proving one edge takes, in ticks of physics.
pub(in crate::author) const PROOF_TICKS: usize = 2000;

struct Candidate<'a> {
    landing: &'a Landing,
    from: f64,
    cost: f64,
    /// What its complexity and its risk count for, in ticks.
    price: f64,
    lands_barely: bool,
    score: f64,
}

/// Adds to what `exploration` knows the edges to keep of those that land on one more node. It returns how many those are;
/// none when there is no other node.
pub(super) fn next_node(setup: &Setup, exploration: &mut Exploration) -> Option<usize> {
    let landings = exploration.take_landings()?;
    let candidates = ranked(setup, exploration, landings.iter());
    let mut finds = spread(setup, exploration, &candidates);
    let is_known = |landing: &Landing| {
        exploration.known.iter().any(|find| find.serves_now(exploration, landing.to.node))
    };
    if finds.iter().all(|find| find.edge.is_tight)
        && !setup.others.is_empty()
        && !landings.iter().take(1).any(is_known)
        && let Some(best) = tight(setup, exploration, &candidates).into_iter().next()
    {
        finds = vec![best];
    }
    let count = finds.len();
    exploration.known.append(&mut finds);
    Some(count)
}

/// The edges that land on `target` with no regard to the margin, no two alike, the most forgiving first.
pub(super) fn tight_edges(setup: &Setup, exploration: &Exploration, target: NodeId) -> Vec<FoundEdge> {
    let landings = exploration.landings.iter().filter(|landing| landing.to.node == target);
    let kind = |candidate: &Candidate| {
        let (Landing { tally, take_off, .. }, width) = (candidate.landing, setup.terrain.profile().width);
        let speed = exploration.take_offs[*take_off].speed / setup.terrain.gait().top_speed;
        (
            tally.actions,
            tally.has_stunt,
            tally.has_rubbed,
            speed.round() as i8,
            (candidate.from / width).floor() as i64,
        )
    };
    let mut kinds: Vec<(_, Vec<Candidate>)> = Vec::new();
    for candidate in ranked(setup, exploration, landings) {
        match kinds.iter_mut().find(|(own, _)| *own == kind(&candidate)) {
            Some((_, alike)) => alike.push(candidate),
            None => kinds.push((kind(&candidate), vec![candidate])),
        }
    }
    let best = |(_, alike): &(_, Vec<Candidate>)| {
        let find = tight(setup, exploration, &alike[..alike.len().min(AUDITIONS)]).into_iter().next()?;
        let rubbing = setup.seconds(TIGHTNESS[1] * f64::from(alike[0].landing.tally.has_rubbed));
        Some(FoundEdge { price: find.price + rubbing, ..find })
    };
    let mut finds = Vec::from_iter(kinds.iter().take(FAILURES).filter_map(best).take(2 * TIGHT_AUDITIONS));
    finds.sort_by(|a, b| a.price.total_cmp(&b.price));
    finds
}

/// `landings`, the quickest and plainest first.
pub(super) fn best_first<'a>(
    setup: &Setup,
    exploration: &Exploration,
    landings: &'a [Landing],
) -> Vec<&'a Landing> {
    ranked(setup, exploration, landings.iter()).into_iter().map(|candidate| candidate.landing).collect()
}

fn ranked<'a>(
    setup: &Setup,
    exploration: &Exploration,
    landings: impl Iterator<Item = &'a Landing>,
) -> Vec<Candidate<'a>> {
    let mut candidates = Vec::from_iter(landings.map(|landing| Candidate::new(setup, exploration, landing)));
    candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
    candidates
}

/// The best few of `candidates` as tight edges. The wider a window is, the more of a slower run it forgives.
fn tight(setup: &Setup, exploration: &Exploration, candidates: &[Candidate]) -> Vec<FoundEdge> {
    let (terrain, from) = (&*setup.terrain, setup.terrain.node(exploration.home()));
    let spare = |landing: &Landing| {
        let length = length_to_spare(terrain, from, &exploration.take_offs[landing.take_off], landing);
        [length, landing.drop].map(|px| px.min(terrain.profile().width))
    };
    let rank = |Candidate { landing, .. }: &&Candidate| {
        let px: f64 = spare(landing).iter().sum();
        (
            landing.tally.complexity(Input::NONE),
            landing.tally.has_stunt,
            (-px / terrain.profile().fineness()) as i64,
        )
    };
    let mut candidates = Vec::from_iter(candidates);
    candidates.sort_by_cached_key(rank);
    let priced = |candidate: &Candidate| {
        let recording = Recording { is_tight: true, ..draft(setup, exploration, candidate.landing) };
        let find = prove(setup, recording, [exploration.home(), candidate.landing.to.node], candidate.price)?;
        let window = firm_width(terrain, &find.edge) / terrain.gait().stride() / WINDOW_STRIDES;
        let [length, height] = spare(candidate.landing).map(|px| px / terrain.profile().width);
        let ease = (window.min(length).min(1.0) + height) / 2.0;
        let tightness = TIGHTNESS[1] + (TIGHTNESS[0] - TIGHTNESS[1]) * ease;
        let tally = candidate.landing.tally;
        let seconds = RISK + tightness + FURTHER_ACTION * f64::from(tally.has_stunt);
        let price = setup.price_of(tally.complexity(Input::NONE)) + setup.seconds(seconds);
        Some(FoundEdge { price, ..find })
    };
    let mut finds =
        Vec::from_iter(candidates.into_iter().take(FAILURES).filter_map(priced).take(TIGHT_AUDITIONS));
    finds.sort_by(|a, b| a.price.total_cmp(&b.price));
    finds
}

impl FoundEdge {
    /// Whether it leads to `target` with the gates as `exploration` has them.
    fn serves_now(&self, exploration: &Exploration, target: NodeId) -> bool {
        self.edge.to.node == target && self.edge.needs().are_met(exploration.state().open)
    }
}

impl<'a> Candidate<'a> {
    fn new(setup: &Setup, exploration: &Exploration, landing: &'a Landing) -> Self {
        let (terrain, take_off) = (&setup.terrain, &exploration.take_offs[landing.take_off]);
        let cost = f64::from(landing.end.ticks)
            + take_off.run_up.ticks_lost(terrain.gait_on(terrain.node(exploration.home())));
        // Ground covered in the air need not be walked, so it counts for the edge, in part.
        let clock = exploration.state().clock;
        let start = take_off.position + terrain.shift(terrain.node(exploration.home()), Time::in_step(clock));
        let covered =
            (terrain.position(landing.to, Time::in_step(clock)).x - start.x).abs() / terrain.gait().stride();
        let mut seconds = match setup.settings.style {
            BakeStyle::Plain => {
                BUTTON_CHANGE_COST[0] * f64::from(landing.changes)
                    + ACTION_COST * f64::from(landing.tally.actions)
            }
            BakeStyle::Fastest => BUTTON_CHANGE_COST[1] * f64::from(landing.changes),
        };
        if landing.tally.actions == 0 && take_off.speed == 0.0 {
            seconds += setup.tactics.stop_penalty;
        }
        let mut price = setup.price_of(landing.tally.complexity(Input::NONE));
        let from = terrain.node(exploration.home());
        let is_exposed =
            terrain.profile().has_margin() && !stays_on_the_floor(terrain, from, take_off, landing);
        let lands_barely = is_exposed && lands_barely(terrain, from, take_off, landing);
        if is_exposed {
            seconds +=
                LIP * (exposure(terrain, landing.to) + f64::from(is_at_brink(terrain, from, take_off)) / 2.0);
            let further = landing.tally.actions.saturating_sub(1) + u8::from(landing.tally.has_stunt);
            price += setup.seconds(FURTHER_ACTION * f64::from(further));
            // A pilot has to stop for a standing start, and mostly comes from behind it.
            let stops = take_off.speed == 0.0 && landing.tally.actions > 0;
            seconds += f64::from(stops) * terrain.gait().ticks_to_restart().min(covered) / setup.seconds(2.0);
            price += setup.seconds(RISK * f64::from(lands_barely));
        }
        Self {
            landing,
            from: take_off.position.x,
            cost,
            price,
            lands_barely,
            score: cost - 0.5 * covered + setup.seconds(seconds) + price,
        }
    }
}

/// From 1 at a brink to 0 where the whole body is well on the node.
fn exposure(terrain: &Terrain, place: Place) -> f64 {
    let (node, profile) = (terrain.node(place.node), terrain.profile());
    let safe = (profile.width + profile.margin * profile.jump_distance()).min(node.length() / 2.0);
    let brinks = Side::BOTH.into_iter().filter(|&side| !node.has_wall(side));
    brinks.map(|side| 1.0 - (node.limit(side) - place.position.x).abs() / safe).fold(0.0, f64::max)
}

/// The edges to keep of `candidates`, which all land on one node and are in order of score.
fn spread(setup: &Setup, exploration: &Exploration, candidates: &[Candidate]) -> Vec<FoundEdge> {
    let stride = setup.terrain.gait().stride();
    let detour = |c: &Candidate, from: f64, to: f64| {
        ((c.from - from).abs() + (c.landing.to.position.x - to).abs()) / stride
    };
    let mut kept: Vec<FoundEdge> = Vec::new();
    let (mut tried, mut failures) = (vec![false; candidates.len()], 0);
    let (state, target) = (exploration.state(), candidates.first().map(|first| first.landing.to.node));
    let is_usable = |find: &&FoundEdge| {
        !find.edge.is_tight && target.is_some_and(|node| find.serves_now(exploration, node))
    };
    let known = Vec::from_iter(exploration.known.iter().filter(is_usable));
    let patience = if exploration.is_close() { 5 * FAILURES } else { FAILURES };
    for (index, lead) in candidates.iter().enumerate() {
        let is_put_off =
            |candidate: &Candidate| candidate.landing.tally.clings > 0 && setup.tactics.defers_climbs;
        let serves = |FoundEdge { edge, price, drafts, .. }: &FoundEdge| {
            // One that proved to be risky stands in for none that may be safe, until patience runs out.
            let is_riskier = drafts.is_empty()
                && starts_barely(&setup.terrain, edge)
                && *price > lead.price
                && kept.len() < AUDITIONS;
            !is_riskier
                && (drafts.is_empty() || is_put_off(lead))
                && detour(lead, edge.from.position.x, edge.to.position.x)
                    + edge.cost
                    + f64::from(edge.timing().map_or(0, |timing| timing.wait(state.clock)))
                    <= lead.cost + (lead.price - price).max(0.0) + setup.seconds(WORTHWHILE)
        };
        if tried[index] || failures >= patience || kept.iter().chain(known.iter().copied()).any(serves) {
            continue;
        }
        let similar = |other: &Candidate| {
            other.price <= lead.price
                && detour(other, lead.from, lead.landing.to.position.x) <= setup.seconds(WORTHWHILE) / 2.0
        };
        if is_put_off(lead) {
            if !exploration.suits_other_bodies(setup, lead.landing) {
                continue;
            }
            let alike = candidates[index..].iter().filter(|other| similar(other) && is_put_off(other));
            let drafts = alike.take(AUDITIONS).map(|other| draft(setup, exploration, other.landing));
            kept.push(unproven(setup, exploration, lead, drafts.collect()));
            continue;
        }
        let mut best: Option<(f64, FoundEdge, &Candidate)> = None;
        let mut auditions = 0;
        for (other, candidate) in
            candidates.iter().enumerate().skip(index).filter(|(_, c)| similar(c) && !is_put_off(c))
        {
            if auditions == AUDITIONS || best.as_ref().is_some_and(|(score, ..)| *score <= candidate.score) {
                break;
            }
            if std::mem::replace(&mut tried[other], true)
                || !exploration.suits_other_bodies(setup, candidate.landing)
            {
                continue;
            }
            auditions += 1;
            let (landing, price) = (candidate.landing, candidate.price);
            let Some(find) = audition(
                setup,
                draft(setup, exploration, landing),
                [exploration.home(), landing.to.node],
                price,
            ) else {
                failures += 1;
                continue;
            };
            let narrowness = (1.0 - find.edge.take_off_window.width() / (WIDE * stride)).max(0.0);
            let score =
                candidate.score + setup.seconds(FRAGILITY) * narrowness + (find.price - candidate.price);
            if best.as_ref().is_none_or(|(best, ..)| score < *best) {
                best = Some((score, find, candidate));
            }
        }
        if let Some((_, find, candidate)) = best {
            let find = timed(setup, find);
            failures += usize::from(find.is_none());
            kept.extend(find.map(|find| tight_if_risky(setup, find, candidate)));
        }
    }
    kept.sort_by(|a, b| a.recording.start.x.total_cmp(&b.recording.start.x));
    kept
}

/// An edge that a game's body might miss needs the same care as one that fails the margin.
fn tight_if_risky(setup: &Setup, find: FoundEdge, candidate: &Candidate) -> FoundEdge {
    let FoundEdge { edge, recording, price, .. } = &find;
    if !(edge.conditions.is_empty() && (candidate.lands_barely || starts_barely(&setup.terrain, edge))) {
        return find;
    }
    let recording = Recording { is_tight: true, ..Recording::clone(recording) };
    let tight = prove(setup, recording, [edge.from.node, edge.to.node], 0.0)
        .map(|it| FoundEdge { price: *price, ..it });
    tight.unwrap_or(find)
}

pub(super) fn draft(setup: &Setup, exploration: &Exploration, landing: &Landing) -> Recording {
    let (terrain, take_off) = (&*setup.terrain, &exploration.take_offs[landing.take_off]);
    let draft = Recording::draft(
        &terrain.profile().name,
        take_off.position,
        take_off.speed,
        exploration.inputs(landing.end),
    );
    let state = exploration.state();
    let when = anchor::when(terrain, [exploration.home(), landing.to.node], state.clock, state.open);
    Recording { origin: Origin::Baked, when, ..draft }
        .ending(landing.to.position, terrain.node(landing.to.node).bounds())
}

/// A climb is long to prove, and most are dropped for a chain of plainer edges, so its proof waits until it is kept.
fn unproven(setup: &Setup, exploration: &Exploration, lead: &Candidate, drafts: Vec<Recording>) -> FoundEdge {
    let (terrain, recording) = (&*setup.terrain, drafts[0].clone());
    let edge = Edge {
        id: recording.id,
        kind: EdgeKind::Climb,
        origin: recording.origin,
        name: String::new(),
        from: terrain.node(exploration.home()).place_at(lead.from),
        to: lead.landing.to,
        start_speed: recording.speed,
        inputs: Runs::default(),
        cost: lead.cost,
        is_tight: false,
        take_off_window: TakeOffWindow {
            run_up: RunUp::new(terrain.gait(), Side::Right, 0, 0),
            aim: lead.from,
            ends: [lead.from; 2],
        },
        link_path: None,
        conditions: EdgeConditions::default(),
    };
    FoundEdge { recording: recording.into(), edge, price: lead.price, drafts }
}

/// `find` with its proof; none if it has been put off, and fails.
pub(super) fn proven(setup: &Setup, find: FoundEdge) -> Option<FoundEdge> {
    if find.drafts.is_empty() {
        return Some(find);
    }
    let nodes = [find.edge.from.node, find.edge.to.node];
    find.drafts.into_iter().find_map(|draft| prove(setup, draft, nodes, find.price))
}

//! Crowds: a leader weighs goals, the rest follow, and a dead leader is replaced by election.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::actor::{Activity, AgentId, Role};
use super::play_state::{Happening, PlayState};
use super::range::Range;
use super::setup;
use crate::nav::{Goal, Graph};
use crate::sim::{LevelState, Rng, Vec2};

/// How often a leader that has stopped weighs its goals, in seconds.
const WEIGHING: f64 = 1.0;
/// How long it keeps to a goal that it has not reached, in seconds.
const RESOLVE: f64 = 20.0;
/// The player is of interest within this many body heights.
const INTEREST: f64 = 12.0;
/// A member goes for a rival that is within this many body widths of its range, and keeps at it within this many.
const NOTICE: f64 = 2.0;
const BRAWL: f64 = 10.0;
/// A crowd of this many members counts as big.
const BIG_CROWD: usize = 128;

#[derive(Debug)]
pub(super) struct Crowd {
    pub settings: setup::Crowd,
    /// Each with how far to the right of the crowd's marker it appears, in px.
    members: Vec<(AgentId, f64)>,
    /// For each member, the rival that it is after.
    rivals: Vec<Option<AgentId>>,
    range: Range,
    pub(super) rule: Rule,
    /// Where everyone is going.
    heading: Vec2,
    pub(super) motive: Motive,
    /// The latest score of each of [`Motive::ALL`].
    pub(super) scores: [f64; 3],
    /// From 0 to 1: how much each goal is wanted for not having been done lately.
    appetites: [f64; 3],
    /// For how many ticks the leader has stood at its goal, and how many are left until it gives that up.
    waited: u32,
    resolve: u32,
}

#[derive(Debug)]
pub(super) enum Rule {
    Leader(AgentId),
    /// An election is under way, with the ticks left and each voter's choice.
    Election(u32, BTreeMap<AgentId, Option<AgentId>>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motive {
    Explore,
    Idle,
    Watch,
}

impl Motive {
    pub(super) const ALL: [Self; 3] = [Self::Explore, Self::Idle, Self::Watch];
}

impl Crowd {
    pub fn new(
        index: usize,
        settings: &setup::Crowd,
        graph: &Arc<Graph>,
        play_state: &mut PlayState,
    ) -> Self {
        let mut enlist = |_| {
            (
                play_state.enlist(Role::Crowd(index), graph, 1, &settings.attack),
                play_state.rng.between(-1.0, 1.0) * settings.spread,
            )
        };
        let members: Vec<_> = (0..settings.count).map(&mut enlist).collect();
        let crowd = Self {
            settings: settings.clone(),
            rule: Rule::Leader(members[0].0),
            rivals: vec![None; members.len()],
            members,
            range: Range::around(graph, settings.at),
            heading: settings.at,
            motive: Motive::Idle,
            scores: [0.0; 3],
            appetites: [0.6, 0.0, 0.5],
            waited: 0,
            resolve: play_state.ticks(WEIGHING),
        };
        for &member in &crowd.members {
            crowd.appear(play_state, member);
        }
        crowd
    }

    /// Finds its range again, in a level that has changed.
    pub fn survey(&mut self, graph: &Graph) {
        self.range = Range::around(graph, self.settings.at);
    }

    fn appear(&self, play_state: &mut PlayState, (id, aside): (AgentId, f64)) {
        let at = beside(
            &play_state[id].graph,
            self.settings.at,
            aside,
            [&play_state[id].graph.world().start(), &play_state.level],
        );
        play_state.appear(id, at, Activity::Following);
    }

    pub fn think(&mut self, play_state: &mut PlayState, player: Option<AgentId>) {
        match self.rule {
            Rule::Leader(leader) if play_state[leader].is_alive() => self.lead(play_state, leader, player),
            Rule::Leader(_) => self.rule = Rule::Election(self.settings.election, BTreeMap::new()),
            Rule::Election(..) => self.hold_election(play_state),
        }
        for (index, &(id, aside)) in self.members.iter().enumerate() {
            if play_state.is_due(id, self.settings.respawn) {
                self.appear(play_state, (id, aside));
            }
            let rival = &mut self.rivals[index];
            if !play_state[id].is_alive() || play_state[id].swing.is_some() {
                continue;
            }
            *rival = choose_rival(play_state, id, *rival);
            let rival = rival.map(|rival| (play_state[rival].position(), play_state[rival].bounds()));
            let actor = &mut play_state.actors[id.0];
            match (rival.filter(|_| actor.is_steady()), &self.rule) {
                (Some((point, rival)), _) => {
                    actor.enter(Activity::Attacking);
                    if actor.is_placed() && actor.is_in_range(rival) {
                        actor.engage(rival);
                    } else {
                        actor.close_in(point, rival, &play_state.level);
                    }
                }
                (None, Rule::Election(..)) => {
                    actor.enter(Activity::Voting);
                    actor.set_goal(Goal::rest());
                }
                // All have the leader's target, so its one search gives each of them their way onto its route.
                (None, &Rule::Leader(leader)) => {
                    actor.enter(if id == leader { Activity::Leading } else { Activity::Following });
                    actor.set_goal(Goal::point(self.heading));
                    actor.spacing = actor.spacing.max(2.0 * self.settings.spread / self.members.len() as f64);
                }
            }
        }
    }

    fn lead(&mut self, play_state: &mut PlayState, leader: AgentId, player: Option<AgentId>) {
        let actor = &play_state[leader];
        self.waited = if actor.activity == Activity::Leading && actor.progress.has_stopped() {
            self.waited + 1
        } else {
            0
        };
        self.resolve = self.resolve.saturating_sub(1);
        if self.waited < play_state.ticks(WEIGHING) && self.resolve > 0 {
            return;
        }
        let (graph, here) = (actor.graph.clone(), actor.position());
        let sight = player
            .map(|player| &play_state[player])
            .filter(|player| player.is_alive())
            .map(|player| player.chase_target(&play_state.level));
        let sight =
            sight.filter(|&chase_target| self.range.has_nearest(&graph, chase_target, &play_state.level));
        let spot = sight.and_then(|chase_target| graph.terrain.spot_near(chase_target, &play_state.level));
        let nearness = spot
            .map_or(0.0, |spot| (1.0 - spot.distance(here) / (INTEREST * graph.profile().height)).max(0.0));
        let [restless, tired, curious] = self.appetites;
        self.scores = [restless, 0.8 * tired, 2.0 * nearness * curious]
            .map(|score| score * play_state.rng.between(0.85, 1.0));
        self.motive = Motive::ALL
            .into_iter()
            .max_by(|&a, &b| self.scores[a as usize].total_cmp(&self.scores[b as usize]))
            .unwrap_or(Motive::Idle);
        for (motive, appetite) in Motive::ALL.into_iter().zip(&mut self.appetites) {
            *appetite = if motive == self.motive { *appetite * 0.5 } else { (*appetite + 0.2).min(1.0) };
        }
        self.heading = match (self.motive, sight.zip(spot)) {
            (Motive::Explore, _) => play_state.spot(&graph, &self.range, self.settings.at),
            (Motive::Watch, Some((chase_target, spot))) => {
                let distance = (self.settings.spread + graph.profile().width).copysign(here.x - spot.x);
                beside(&graph, chase_target, distance, [&play_state.level; 2])
            }
            _ => self.heading,
        };
        self.waited = 0;
        self.resolve = play_state.ticks(RESOLVE);
    }

    fn hold_election(&mut self, play_state: &mut PlayState) {
        let Rule::Election(ticks_left, ballots) = &mut self.rule else { return };
        let living: Vec<AgentId> =
            self.members.iter().map(|member| member.0).filter(|&id| play_state[id].is_alive()).collect();
        // Each votes at some time, and by the last tick for certain.
        for &voter in &living {
            if !ballots.contains_key(&voter) && play_state.rng.below(*ticks_left as usize) == 0 {
                let choice = choose(play_state, voter, &living, self.settings.earshot);
                ballots.insert(voter, choice);
                play_state.happenings.extend(choice.map(|choice| Happening::Voted(voter, choice)));
            }
        }
        *ticks_left = ticks_left.saturating_sub(1);
        if let Some(winner) = (*ticks_left == 0)
            .then(|| count(ballots.values().flatten().copied(), &living, &mut play_state.rng))
            .flatten()
        {
            // A new leader wants to be somewhere else, at once.
            (self.rule, self.resolve, self.appetites[Motive::Explore as usize]) =
                (Rule::Leader(winner), 0, 1.0);
            play_state.happenings.push(Happening::Elected(winner));
        }
    }
}

/// The rival that a member goes for: one that it can strike as it stands, else the `last`, else the nearest.
fn choose_rival(play_state: &PlayState, id: AgentId, last: Option<AgentId>) -> Option<AgentId> {
    let actor = &play_state[id];
    let within =
        |widths: f64| actor.bounds().grown(actor.attack.range + widths * actor.graph.profile().width, 0.0);
    // Those at the back of a fight wait for their turn.
    let region = within(if actor.activity == Activity::Attacking { BRAWL } else { NOTICE });
    let at_hand = actor.is_placed().then(|| play_state.foe_in(id, within(0.0))).flatten();
    let is_there =
        |&rival: &AgentId| play_state[rival].is_alive() && play_state[rival].bounds().overlaps(&region);
    at_hand.or(last.filter(is_there)).or_else(|| play_state.foe_in(id, region))
}

/// Where the place is `now` that is `aside` px from the one which was nearest to `point` `then`, as far as its node or
/// the air allows.
fn beside(graph: &Graph, point: Vec2, aside: f64, [then, now]: [&LevelState; 2]) -> Vec2 {
    let terrain = &graph.terrain;
    match (graph.nearest_in(point, then), &terrain.airspace) {
        (Some(place), _) => {
            graph.position(terrain.node(place.node).place(terrain.offset(place) + aside), now)
        }
        (None, Some(airspace)) => {
            let spot = airspace.nearest(point, now).unwrap_or(point);
            Some(spot + Vec2::new(aside, 0.0))
                .filter(|&other| airspace.is_free(spot, other, now))
                .unwrap_or(point)
        }
        (None, None) => point,
    }
}

/// Any other of the `living` that is within `earshot` px of `voter`, each as likely as the next.
fn choose(play_state: &mut PlayState, voter: AgentId, living: &[AgentId], earshot: f64) -> Option<AgentId> {
    let PlayState { actors, rng, .. } = play_state;
    let here = actors[voter.0].position();
    let is_near = |other: &AgentId| *other != voter && actors[other.0].position().distance(here) <= earshot;
    // In a big crowd, a few draws are quicker than a look at everyone.
    if living.len() > BIG_CROWD
        && let Some(drawn) = living.iter().map(|_| living[rng.below(living.len())]).find(is_near)
    {
        return Some(drawn);
    }
    rng.pick(&Vec::from_iter(living.iter().copied().filter(is_near))).copied()
}

/// The one of the `living` with the most `votes`. A tie is drawn by lot, and with no votes all are tied.
pub(super) fn count(
    votes: impl Iterator<Item = AgentId>,
    living: &[AgentId],
    rng: &mut Rng,
) -> Option<AgentId> {
    let mut tally: BTreeMap<AgentId, usize> = living.iter().map(|&id| (id, 0)).collect();
    for vote in votes {
        tally.entry(vote).and_modify(|count| *count += 1);
    }
    let most = *tally.values().max()?;
    tally.retain(|_, count| *count == most);
    rng.pick(&Vec::from_iter(tally.into_keys())).copied()
}

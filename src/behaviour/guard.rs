//! Guards: a state machine for each, and the spawners that put them on islands.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::actor::{Activity, AgentId, Role};
use super::island::{IslandRange, Objective};
use super::play_state::{Happening, PlayState};
use super::problems::graph_of;
use super::setup::{self, PlaytestSetup};
use crate::nav::{Goal, Graph};
use crate::sim::{Bounds, Vec2};

/// How long a guard takes to appear, in seconds.
const EMERGING: f64 = 0.75;
/// A guard walks the same round again after this many stops.
const STOPS: usize = 24;

#[derive(Debug)]
pub(super) struct Garrison {
    spawners: Vec<Spawner>,
    guards: Vec<Guard>,
    /// For each island, whether no spawner can put a guard on it.
    is_out_of_reach: Vec<bool>,
}

#[derive(Debug)]
struct Spawner {
    settings: setup::Spawner,
    /// The islands within reach, by index.
    island_ranges: Vec<(usize, Arc<IslandRange>)>,
    /// The indices of the spawner's own guards.
    guards: Range<usize>,
    /// Ticks since it last ran out.
    timer: u32,
}

#[derive(Debug)]
pub(super) struct Guard {
    id: AgentId,
    /// None while it is in the pool.
    pub(super) post: Option<(usize, Arc<IslandRange>)>,
    pub(super) quarry: Option<Quarry>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Quarry {
    Player,
    Objective(usize),
}

impl Garrison {
    /// `graphs` has one for each profile.
    pub fn new(
        setup: &PlaytestSetup,
        objectives: &[Objective],
        graphs: &[Arc<Graph>],
        play_state: &mut PlayState,
    ) -> Self {
        let (mut spawners, mut guards) = (Vec::new(), Vec::new());
        for (index, settings) in setup.spawners.iter().enumerate() {
            let (first, graph) = (guards.len(), graph_of(graphs, &settings.profile));
            for _ in 0..settings.cap {
                let id = play_state.enlist(Role::Guard(index), graph, settings.health, &settings.attack);
                guards.push(Guard { id, post: None, quarry: None });
            }
            spawners.push(Spawner {
                settings: settings.clone(),
                island_ranges: Vec::new(),
                guards: first..guards.len(),
                timer: 0,
            });
        }
        let mut garrison = Self { spawners, guards, is_out_of_reach: Vec::new() };
        garrison.survey(setup, objectives, graphs, play_state);
        garrison
    }

    /// Finds the islands as `graphs` have them, for the spawners and for the guards that are out.
    pub fn survey(
        &mut self,
        setup: &PlaytestSetup,
        objectives: &[Objective],
        graphs: &[Arc<Graph>],
        play_state: &mut PlayState,
    ) {
        self.is_out_of_reach = vec![true; setup.islands.len()];
        // For each profile and island, once it has been asked for.
        let mut known = BTreeMap::new();
        for Spawner { settings, island_ranges, guards, .. } in &mut self.spawners {
            let graph = graph_of(graphs, &settings.profile);
            let mut post = |island: usize| {
                let new = || Arc::new(IslandRange::new(setup, objectives, graph, island));
                (island, known.entry((&graph.profile().name, island)).or_insert_with(new).clone())
            };
            let is_near = |&island: &usize| {
                setup.islands[island].bounds().centre().distance(settings.at) <= settings.reach
            };
            let posts = (0..setup.islands.len()).filter(is_near).map(&mut post);
            *island_ranges = posts.filter(|(_, it)| !it.range.is_empty()).collect();
            island_ranges.iter().for_each(|&(island, _)| self.is_out_of_reach[island] = false);
            for guard in &mut self.guards[guards.clone()] {
                if let Some((island, before)) = guard.post.take() {
                    guard.resume(play_state, post(island), &before);
                }
            }
        }
    }

    pub fn think(&mut self, play_state: &mut PlayState, player: AgentId, objectives: &[Objective]) {
        let is_anyone_out = self.guards.iter().any(|guard| guard.post.is_some());
        let player = Some(&play_state[player]).filter(|player| player.is_alive() && is_anyone_out);
        let player = player.map(|player| (player.chase_target(&play_state.level), player.bounds()));
        for guard in &mut self.guards {
            guard.think(play_state, player, objectives);
        }
        for spawner in &mut self.spawners {
            spawner.timer = (spawner.timer + 1) % spawner.settings.timer;
        }
        if self.spawners.iter().any(|spawner| spawner.timer == 0) {
            self.spawn(play_state, objectives);
        }
    }

    /// Lets each spawner whose timer has run out put a guard on a free island.
    fn spawn(&mut self, play_state: &mut PlayState, objectives: &[Objective]) {
        let mut is_taken = self.is_out_of_reach.clone();
        let guarded = self.guards.iter().filter_map(|guard| Some(guard.post.as_ref()?.0));
        let captured = objectives.iter().filter(|objective| objective.has_captured());
        for island in guarded.chain(captured.filter_map(|objective| objective.island)) {
            is_taken[island] = true;
        }
        let mut free_count = is_taken.iter().filter(|&&is_taken| !is_taken).count();
        for spawner in self.spawners.iter().filter(|spawner| spawner.timer == 0) {
            let pooled = self.guards[spawner.guards.clone()].iter_mut().find(|guard| guard.post.is_none());
            let mut free = Vec::new();
            if pooled.is_some() && free_count > 0 {
                free.extend(spawner.island_ranges.iter().filter(|island_range| !is_taken[island_range.0]));
            }
            if let Some((guard, &post)) = pooled.zip(play_state.rng.pick(&free)) {
                is_taken[post.0] = true;
                free_count -= 1;
                guard.emerge(play_state, post.clone());
            }
        }
    }

    /// Lets this tick's blows drain the objectives that they were aimed at.
    pub fn settle(&self, play_state: &mut PlayState, objectives: &mut [Objective]) {
        for happening in 0..play_state.happenings.len() {
            if let Happening::Struck(id) = play_state.happenings[happening]
                && let Some(Quarry::Objective(index)) = self.guard(id).and_then(|guard| guard.quarry)
                && play_state[id].reach().overlaps(&objectives[index].bounds())
            {
                objectives[index].drain();
                play_state.happenings.push(Happening::Drained(index));
            }
        }
    }

    /// Finds a guard by its id. Guards' ids run on from the first one's.
    pub(super) fn guard(&self, id: AgentId) -> Option<&Guard> {
        self.guards.get(id.0.checked_sub(self.guards.first()?.id.0)?)
    }
}

impl Guard {
    fn emerge(&mut self, play_state: &mut PlayState, post: (usize, Arc<IslandRange>)) {
        let at = self.round(play_state, &post.1)[0];
        play_state[self.id].graph = post.1.graph.clone();
        play_state.appear(self.id, at, Activity::Emerging);
        self.post = Some(post);
    }

    /// Goes on at its post, which was as `before` until the level changed.
    fn resume(&mut self, play_state: &mut PlayState, post: (usize, Arc<IslandRange>), before: &IslandRange) {
        play_state[self.id].graph = post.1.graph.clone();
        if play_state[self.id].activity == Activity::Patrolling && !post.1.has_floors_of(before) {
            self.patrol(play_state, &post.1);
        }
        self.post = Some(post);
    }

    /// `player` has where to chase them to and their box, if they are alive.
    fn think(
        &mut self,
        play_state: &mut PlayState,
        player: Option<(Vec2, Bounds)>,
        objectives: &[Objective],
    ) {
        let Some((_, island_range)) = self.post.clone() else { return };
        let (actor, aim) = (&play_state[self.id], choose(&island_range, player, objectives));
        let next = match (actor.activity, aim) {
            (Activity::Absent, _) => {
                self.post = None;
                self.quarry = None;
                return;
            }
            (Activity::Dying, _) => return,
            (Activity::Emerging, _) if actor.since < play_state.ticks(EMERGING) => return,
            // A blow that has begun is seen through.
            (Activity::Attacking, _) if actor.swing.is_some() => return,
            (_, Some((_, _, target))) if actor.is_in_range(target) => Activity::Attacking,
            (_, Some(_)) => Activity::Chasing,
            (_, None) => Activity::Patrolling,
        };
        self.quarry = aim.map(|(quarry, ..)| quarry);
        let has_turned = actor.activity != next;
        play_state[self.id].enter(next);
        match aim {
            Some((_, _, target)) if next == Activity::Attacking => play_state[self.id].engage(target),
            Some((_, place, target)) => play_state.close_in(self.id, place, target),
            None if has_turned => self.patrol(play_state, &island_range),
            None => {}
        }
    }

    fn patrol(&self, play_state: &mut PlayState, island_range: &IslandRange) {
        let goal = Goal::patrol(self.round(play_state, island_range));
        play_state[self.id].set_goal(goal);
    }

    /// A random walk between the island's patrol points, or between any spots on one that has fewer than two.
    fn round(&self, play_state: &mut PlayState, island_range: &IslandRange) -> Vec<Vec2> {
        let IslandRange { graph, range, patrol_points, .. } = island_range;
        let (here, mut stops) = (play_state[self.id].position(), Vec::new());
        for _ in 0..STOPS {
            let others = Vec::from_iter(patrol_points.iter().filter(|&point| Some(point) != stops.last()));
            let point = play_state.rng.pick(&others).map(|&&point| point);
            stops.push(point.unwrap_or_else(|| play_state.spot(graph, range, here)));
        }
        stops
    }
}

/// The player if they are on the island, else a charged objective there; with where to go and what to hit.
fn choose(
    island_range: &IslandRange,
    player: Option<(Vec2, Bounds)>,
    objectives: &[Objective],
) -> Option<(Quarry, Vec2, Bounds)> {
    if let Some((chase_target, bounds)) = player
        && let Some(place) = island_range.holds(chase_target)
    {
        return Some((Quarry::Player, place, bounds));
    }
    let &(index, place) =
        island_range.objectives.iter().find(|&&(index, _)| objectives[index].is_charged())?;
    Some((Quarry::Objective(index), place, objectives[index].bounds()))
}

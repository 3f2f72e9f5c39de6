//! All the behaviours of one level, in the order in which they act.

use std::sync::Arc;

use super::actor::AgentId;
use super::ball::Ball;
use super::crowd::Crowd;
use super::director::Director;
use super::guard::Garrison;
use super::island::Objective;
use super::play_state::PlayState;
use super::player::Player;
use super::problems::{Problem, graph_of};
use super::setup::PlaytestSetup;
use crate::nav::Graph;
use crate::sim::{LevelState, Vec2};

/// The player's stand-in, the guards, the crowds and the squads, with the state that they share.
#[derive(Debug)]
pub(crate) struct Cast {
    setup: PlaytestSetup,
    /// There is one for each of the level's profiles.
    graphs: Vec<Arc<Graph>>,
    pub play_state: PlayState,
    player: Option<Player>,
    pub objectives: Vec<Objective>,
    pub(super) garrison: Garrison,
    pub(super) crowds: Vec<Crowd>,
    pub(super) director: Option<Director>,
}

impl Cast {
    /// `graphs` has one for each of the level's profiles, and the player starts at `start` with the first.
    pub fn new(
        setup: &PlaytestSetup,
        graphs: &[Arc<Graph>],
        start: Option<Vec2>,
        seed: u64,
    ) -> Result<Self, Vec<Problem>> {
        let problems = setup.problems(graphs);
        let Some(first) = graphs.first().filter(|_| problems.is_empty()) else { return Err(problems) };
        let of = |name: &String| graph_of(graphs, name).clone();
        let mut play_state = PlayState::new(seed, first.world());
        // A match between squads alone has no part for the player.
        let has_player = setup.teams.is_empty() || !setup.spawners.is_empty() || !setup.crowds.is_empty();
        let start = first.terrain.start_spot(start).filter(|_| has_player);
        let player = start.map(|start| Player::new(&setup.player, first, start, &mut play_state));
        let objectives = Objective::all(setup, first);
        let garrison = Garrison::new(setup, &objectives, graphs, &mut play_state);
        let crowds = setup
            .crowds
            .iter()
            .enumerate()
            .map(|(index, crowd)| Crowd::new(index, crowd, &of(&crowd.profile), &mut play_state))
            .collect();
        let director = Director::new(
            setup,
            &Vec::from_iter(setup.teams.iter().map(|team| of(&team.profile))),
            &mut play_state,
        );
        play_state.note_places();
        let (setup, graphs) = (setup.clone(), graphs.to_vec());
        Ok(Self { setup, graphs, play_state, player, objectives, garrison, crowds, director })
    }

    /// Puts `graph` in place of the one that its profile had, and returns whether it differs from that.
    pub fn set_graph(&mut self, graph: &Graph) -> bool {
        let Self { setup, graphs, play_state, objectives, .. } = self;
        let (name, state) = (&graph.profile().name, LevelState::default());
        let own = graphs.iter_mut().find(|it| it.profile().name == *name);
        let Some(own) = own.filter(|it| it.version(&state) != graph.version(&state)) else { return false };
        *own = Arc::new(graph.clone());
        for actor in play_state.actors.iter_mut().filter(|actor| actor.graph.profile().name == *name) {
            actor.set_graph(own.clone(), &play_state.level);
        }
        objectives.iter_mut().for_each(|objective| objective.place(setup, &graphs[0]));
        self.player.iter_mut().for_each(|player| player.survey(&graphs[0]));
        self.garrison.survey(setup, objectives, graphs, play_state);
        self.crowds.iter_mut().for_each(|crowd| crowd.survey(graph_of(graphs, &crowd.settings.profile)));
        self.director.iter_mut().for_each(|director| director.survey(setup, graphs));
        true
    }

    /// Begins a tick, in which each behaviour gives its actors their goals. With `attack`, the actor that a person
    /// controls strikes.
    pub fn think(&mut self, attack: bool) {
        let (player, play_state) = (self.player(), &mut self.play_state);
        play_state.happenings.clear();
        if play_state.is_disturbed {
            play_state.note_places();
        }
        if let Some(player) = &mut self.player {
            player.think(play_state, &self.objectives);
            self.garrison.think(play_state, player.id, &self.objectives);
        }
        for crowd in &mut self.crowds {
            crowd.think(play_state, player);
        }
        if let Some(director) = &mut self.director {
            director.think(play_state);
        }
        if let Some(id) = play_state.controlled.filter(|&id| attack && play_state[id].is_alive()) {
            play_state[id].strike();
        }
        play_state.age();
    }

    /// Ends a tick, once the actors have moved: blows land, objectives charge, and the ball changes hands.
    pub fn settle(&mut self) {
        let (player, play_state) = (self.player(), &mut self.play_state);
        play_state.advance();
        play_state.fight(|crowd| self.crowds[crowd].settings.kill_chance);
        self.garrison.settle(play_state, &mut self.objectives);
        for ((index, objective), player) in
            self.objectives.iter_mut().enumerate().zip(player.into_iter().cycle())
        {
            objective.tend(index, play_state, player);
        }
        if let Some(director) = &mut self.director {
            director.referee(play_state);
        }
    }

    pub fn player(&self) -> Option<AgentId> {
        self.player.as_ref().map(|player| player.id)
    }

    pub fn ball(&self) -> Option<Vec2> {
        Some(match self.director.as_ref()?.ball {
            Ball::Loose(at) => at,
            Ball::Carried(by) => self.play_state[by].position(),
        })
    }

    pub fn scores(&self) -> impl Iterator<Item = u32> + '_ {
        self.director.iter().flat_map(|director| &director.squads).map(|squad| squad.score)
    }
}

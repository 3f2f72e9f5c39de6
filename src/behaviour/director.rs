//! Runs a match between squads: gives each a coordinator, places the ball and keeps the score.

use std::sync::Arc;

use super::actor::{Activity, AgentId, Role};
use super::ball::Ball;
use super::coordinator::{Coordinator, Topic, Tuple};
use super::member::Member;
use super::play_state::{Happening, PlayState};
use super::problems::graph_of;
use super::range::grounded;
use super::setup::{PlaytestSetup, Team};
use super::space::Space;
use crate::nav::Graph;
use crate::sim::{Bounds, Vec2};

/// A ball that nobody picks up for this long is placed again, in seconds.
const FORLORN: f64 = 40.0;

#[derive(Debug)]
pub(super) struct Director {
    pub squads: Vec<Squad>,
    pub ball: Ball,
    spots: Vec<Vec2>,
    loose_for: u32,
}

#[derive(Debug)]
pub(super) struct Squad {
    /// The team's settings, with its goal on the ground.
    settings: Team,
    space: Space<Tuple>,
    coordinator: Coordinator,
    pub members: Vec<Member>,
    pub score: u32,
}

impl Director {
    /// `graphs` has one for each team. None with no team or no ball.
    pub fn new(setup: &PlaytestSetup, graphs: &[Arc<Graph>], play_state: &mut PlayState) -> Option<Self> {
        let first = graphs.first()?;
        let spots: Vec<Vec2> = setup.balls.iter().map(|&at| grounded(first, at)).collect();
        let ball = Ball::Loose(*play_state.rng.pick(&spots)?);
        let squad = |(index, (team, graph)): (usize, (&Team, &Arc<Graph>))| {
            let (mut space, enemy_goal) = (Space::new(), setup.teams[(index + 1) % setup.teams.len()].at);
            let coordinator = Coordinator::new(&mut space, spots.clone(), enemy_goal, play_state.rng.bits());
            let member = |_| {
                let id = play_state.enlist(Role::Squad(index), graph, team.health, &team.attack);
                play_state.appear(id, team.at, Activity::Patrolling);
                Member::new(id)
            };
            let members = (0..team.count).map(member).collect();
            Squad {
                settings: Team { at: grounded(graph, team.at), ..team.clone() },
                space,
                coordinator,
                members,
                score: 0,
            }
        };
        let squads = setup.teams.iter().zip(graphs).enumerate().map(squad).collect();
        Some(Self { squads, ball, spots, loose_for: 0 })
    }

    /// Puts the goals and the ball's spots on the ground again, in a level that has changed. `graphs` has one for each profile.
    pub fn survey(&mut self, setup: &PlaytestSetup, graphs: &[Arc<Graph>]) {
        let first = graph_of(graphs, &setup.teams[0].profile);
        self.spots = setup.balls.iter().map(|&at| grounded(first, at)).collect();
        for (squad, team) in self.squads.iter_mut().zip(&setup.teams) {
            squad.settings.at = grounded(graph_of(graphs, &team.profile), team.at);
        }
    }

    pub fn think(&mut self, play_state: &mut PlayState) {
        for Squad { settings, space, coordinator, members, .. } in &mut self.squads {
            coordinator.think(space);
            for member in members.iter_mut() {
                member.think(play_state, space, settings, self.ball);
            }
        }
    }

    /// Picks up, drops and scores the ball, after the tick's moves and blows.
    pub fn referee(&mut self, play_state: &mut PlayState) {
        let touches = |play_state: &PlayState, id: AgentId, at: Vec2| {
            play_state[id].is_alive() && play_state[id].bounds().overlaps(&Bounds::at(at).grown(4.0, 4.0))
        };
        self.loose_for = if matches!(self.ball, Ball::Loose(_)) { self.loose_for + 1 } else { 0 };
        match self.ball {
            Ball::Loose(_) if self.loose_for > play_state.ticks(FORLORN) => self.place_ball(play_state),
            Ball::Loose(at) => {
                let members = self.squads.iter().flat_map(|squad| &squad.members).map(|member| member.id);
                let near: Vec<AgentId> = members.filter(|&id| touches(play_state, id, at)).collect();
                if let Some(&taker) = (!near.is_empty()).then(|| play_state.rng.pick(&near)).flatten() {
                    self.ball = Ball::Carried(taker);
                    play_state.happenings.push(Happening::TookBall(taker));
                }
            }
            Ball::Carried(by) if !play_state[by].is_alive() => {
                self.ball = Ball::Loose(
                    play_state[by]
                        .graph
                        .nearest_in(play_state[by].chase_target(&play_state.level), &play_state.level)
                        .map_or(play_state[by].position(), |place| place.position),
                );
            }
            Ball::Carried(by) => {
                let Role::Squad(team) = play_state[by].role else { return };
                if touches(play_state, by, self.squads[team].settings.at) {
                    self.squads[team].score += 1;
                    play_state.happenings.push(Happening::Scored(by));
                    self.place_ball(play_state);
                }
            }
        }
    }

    /// Everyone hears the whistle, so what was known of the ball is void.
    fn place_ball(&mut self, play_state: &mut PlayState) {
        self.ball = Ball::Loose(self.spots[play_state.rng.below(self.spots.len())]);
        self.loose_for = 0;
        for squad in &mut self.squads {
            squad.space.take_all(Topic::Ball);
        }
    }
}

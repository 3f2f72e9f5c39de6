//! What a game tells a pilot, and what the pilot makes of it.

use super::cache::PilotGraph;
use crate::nav::graph::Node;
use crate::sim::{Body, Input, LevelState, Pace, Stance, Vec2};

/// The most `late_ticks` that a profile may have.
pub(super) const MOST_LATE: usize = 8;

/// A body that has moved this many times its size further than its speed explains was put there.
const TELEPORT_SIZES: f64 = 1.5;

/// A body as the game has it after a tick, in the level's pixels, with y down.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Seen {
    /// The centre of the feet.
    pub position: Vec2,
    /// The body's velocity, in px/s.
    pub velocity: Vec2,
    /// What holds the body up.
    pub stance: Stance,
}

impl Seen {
    /// `position` is the centre of the feet, and `velocity` is in px/s.
    pub fn new(position: impl Into<Vec2>, velocity: impl Into<Vec2>, stance: Stance) -> Self {
        Self { position: position.into(), velocity: velocity.into(), stance }
    }

    pub(crate) fn of(body: &Body) -> Self {
        Self::new(body.position, body.velocity, body.stance)
    }

    /// With only the body's own velocity, where it stands on a mover or a belt and has `moved` since the last
    /// tick. Some games report the ground's velocity too, and some do not.
    #[inline]
    pub(super) fn less_the_ground(self, graph: &PilotGraph, level: &LevelState, moved: Vec2) -> Self {
        let (terrain, handling, clock) = (&graph.terrain, &graph.cache.handling, level.clock);
        let stands = self.stance == Stance::Ground && graph.cache.has_moving_ground;
        let Some(node) =
            stands.then(|| terrain.node_near_now(self.position, handling.reach, level)).flatten()
        else {
            return self;
        };
        let carried =
            terrain.shift(node, level.time()) - terrain.shift(node, level.time_at(clock.saturating_sub(1)));
        let ground = carried * (1.0 / handling.dt) + Vec2::new(node.ground().surface.belt, 0.0);
        let own = |told: f64, ground: f64, moved: f64| {
            let seen = moved / handling.dt;
            if (told - seen).abs() < (told + ground - seen).abs() { told - ground } else { told }
        };
        let velocity =
            Vec2::new(own(self.velocity.x, ground.x, moved.x), own(self.velocity.y, ground.y, moved.y));
        Self { velocity, ..self }
    }

    pub(crate) fn is_alive(&self) -> bool {
        let is_real = |v: Vec2| v.x.abs() < 1e9 && v.y.abs() < 1e9;
        self.stance != Stance::Dead && is_real(self.position) && is_real(self.velocity)
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Observation<'a> {
    pub level: &'a LevelState,
    /// Where in the level its own (0, 0) is.
    pub origin: Vec2,
    pub feet: Vec2,
    /// The body's velocity, in px/s.
    pub velocity: Vec2,
    /// Since the last tick, in px.
    pub moved: Vec2,
    /// `Ladder` stands for anything that is held, since few games tell them apart.
    pub stance: Stance,
    /// On the ground, and not just passing up through it.
    pub stands: bool,
    /// In px/s; negative while it rises.
    pub fall_speed: f64,
    /// Where it will be when the buttons that are chosen now take effect.
    pub pace: Pace,
    /// Whether Jump or Dash was held a tick ago, so that a press now would not be a fresh one.
    pub is_pressing: bool,
    /// Every button that it has held lately.
    pub lately: Input,
    /// The latest buttons, newest first.
    pub pressed: &'a [Input; MOST_LATE],
}

impl<'a> Observation<'a> {
    /// `pressed` has the latest buttons, newest first.
    #[inline]
    pub fn new(
        graph: &PilotGraph,
        level: &'a LevelState,
        seen: Seen,
        before: Vec2,
        pressed: &'a [Input; MOST_LATE],
    ) -> Self {
        let (gait, profile) = (graph.terrain.gait(), graph.profile());
        let mut pace = Pace { x: seen.position.x, speed: seen.velocity.x };
        for input in pressed[..usize::from(profile.late_ticks)].iter().rev() {
            pace = match seen.stance {
                Stance::Ground => {
                    let speed = gait.next_speed_in_game(pace.speed, input.side());
                    Pace { x: pace.x + speed * graph.cache.handling.dt, speed }
                }
                _ => gait.next_in_air(pace, input.side()),
            };
        }
        let fall_speed = seen.velocity.y * graph.world().down();
        let uphill_speed = seen.velocity.x.abs() * profile.max_slope + profile.jump_speed / 4.0;
        Self {
            level,
            origin: Vec2::ZERO,
            feet: seen.position,
            velocity: seen.velocity,
            moved: seen.position - before,
            stance: if seen.stance.clings() { Stance::Ladder } else { seen.stance },
            stands: seen.stance == Stance::Ground && -fall_speed <= uphill_speed,
            fall_speed,
            pace,
            is_pressing: pressed[0].has(Input::JUMP | Input::DASH),
            lately: pressed.iter().fold(Input::NONE, |all, &input| all | input),
            pressed,
        }
    }

    /// Whether it has lately been steered to and fro, as a body is that turns more sharply than its profile.
    #[inline]
    pub fn dithers(&self) -> bool {
        let sides = self.pressed.iter().filter_map(|input| input.side());
        self.lately.has(Input::LEFT) && sides.clone().zip(sides.skip(1)).filter(|(a, b)| a != b).count() >= 3
    }

    /// A body of our own physics that is where the game's is.
    pub fn body(&self, graph: &PilotGraph) -> Body {
        let feet = self.feet + self.origin;
        let (terrain, speed) = (&graph.terrain, self.velocity.x);
        // A game's body may be a hair inside a wall, or hover.
        let on_node = || {
            let node = terrain.node_near_now(feet, graph.cache.handling.reach, self.level)?;
            Some(terrain.body_at(
                node.nearest(feet - terrain.shift(node, self.level.time())),
                speed,
                self.level,
            ))
        };
        let standing =
            self.stands.then(|| terrain.world.stand(feet, speed, self.level).or_else(on_node)).flatten();
        let mut body = standing.unwrap_or(Body { velocity: self.velocity, ..Body::new(feet) });
        if self.stance == Stance::Ladder && graph.world().touches_ladder(feet, self.level) {
            (body.stance, body.velocity) = (Stance::Ladder, Vec2::ZERO);
        }
        body.held = self.pressed[usize::from(graph.profile().late_ticks).min(MOST_LATE - 1)];
        body.can_cut = body.held.has(Input::JUMP) && self.fall_speed < 0.0;
        body
    }

    /// That body, and the level, when the buttons that are chosen now take effect.
    pub fn body_ahead(&self, graph: &PilotGraph) -> (Body, LevelState) {
        let (mut body, mut level) = (self.body(graph), self.level.clone());
        for &input in self.pressed[..usize::from(graph.profile().late_ticks)].iter().rev() {
            graph.world().play(&mut body, input, &mut level);
        }
        (body, level)
    }

    /// The same observation as seen from `origin`.
    #[inline]
    pub fn from(&self, origin: Vec2) -> Self {
        let by = self.origin - origin;
        Self { origin, feet: self.feet + by, pace: Pace { x: self.pace.x + by.x, ..self.pace }, ..*self }
    }

    /// The same observation as seen from `node`, as that is drawn.
    #[inline]
    pub fn on(&self, graph: &PilotGraph, node: &Node) -> Self {
        self.from(graph.shift(node, self.level.time()))
    }

    /// The `y` of the feet when the buttons that are chosen now take effect.
    #[inline]
    pub fn height_ahead(&self, graph: &PilotGraph) -> f64 {
        self.feet.y + f64::from(graph.profile().late_ticks) * self.moved.y
    }

    #[inline]
    pub fn has_teleported(&self, graph: &PilotGraph) -> bool {
        let (handling, profile) = (&graph.cache.handling, graph.profile());
        let is_beyond = |moved: f64, speed: f64, fastest: f64| {
            let excess = moved.abs() - TELEPORT_SIZES * handling.size;
            excess > 0.0 && excess > speed.abs().max(fastest) * handling.dt
        };
        // A landing leaves no speed to explain the last of the fall.
        is_beyond(self.moved.x, self.velocity.x, profile.dash_speed)
            || is_beyond(self.moved.y, self.velocity.y, profile.max_fall_speed)
    }
}

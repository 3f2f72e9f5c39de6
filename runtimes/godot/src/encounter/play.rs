//! An encounter's tick: it shows hopgraph the game's bodies, and does with them as it is told.

use std::cell::RefCell;
use std::rc::Rc;

use godot::prelude::*;
use hopgraph::{AgentId, Encounter, FollowerState, Happening, Input, Order, Pilot, Seen, Stance, Vec2};

use super::HopgraphEncounter2D;
use super::marker::MarkerKind;
use super::setup::{Setup, agent_of};
use crate::agent::{HopgraphAgent2D, Steered};
use crate::body::{Body, flies};
use crate::calls::ours;
use crate::level::Level;

/// An encounter under way.
pub struct Play {
    pub setup: Setup,
    pub encounter: Encounter,
    /// There is one for each of the encounter's agents.
    pub members: Vec<Member>,
    player: Option<Body>,
    /// How many ticks of the game's time the behaviours are behind.
    lag: f64,
    /// Whether the player's blow waits for their next step.
    is_attacking: bool,
}

#[derive(Default)]
pub struct Member {
    /// The root of its scene, while it is in play.
    root: Option<Gd<Node2D>>,
    agent: Option<Gd<HopgraphAgent2D>>,
    /// Whether the game has killed it since it last appeared.
    pub is_killed: bool,
}

/// What has to be done to the scene after a tick. Any of it may run the game's scripts, which may call the encounter back.
pub enum Deed {
    Add(AgentId, Gd<PackedScene>, Rc<RefCell<Level>>, Vec2),
    Steer(Gd<HopgraphAgent2D>, Rc<RefCell<Level>>, Steered),
    Emit(&'static str, Vec<Variant>),
}

impl Member {
    /// The game may have freed it.
    pub fn root(&self) -> Option<Gd<Node2D>> {
        self.root.as_ref().filter(|root| root.is_instance_valid()).cloned()
    }

    fn agent(&self) -> Option<Gd<HopgraphAgent2D>> {
        self.agent.as_ref().filter(|agent| agent.is_instance_valid() && agent.is_inside_tree()).cloned()
    }

    /// Takes its body out of the scene. The player's is the game's own, and stays.
    pub fn leave(&mut self) {
        if self.agent.is_some() {
            self.root().into_iter().for_each(|mut root| root.queue_free());
            *self = Self::default();
        }
    }
}

impl Play {
    pub fn new((setup, mut encounter): (Setup, Encounter)) -> Self {
        encounter.take_over(encounter.player());
        let members = encounter.agents().iter().map(|_| Member::default()).collect();
        Self { setup, encounter, members, player: None, lag: 0.0, is_attacking: false }
    }

    pub fn id_of(&self, body: &Gd<Node>) -> Option<AgentId> {
        let is_it = |member: &Member| {
            member.root().is_some_and(|root| root.is_ancestor_of(body) || root.upcast() == *body)
        };
        self.members.iter().position(is_it).map(AgentId)
    }

    /// Plays a tick of `delta` seconds. With `attack`, the player strikes.
    pub fn tick(&mut self, player: Option<Gd<Node2D>>, attack: bool, delta: f64) -> Vec<Deed> {
        if self.setup.level.borrow().is_distorted {
            let halt = || Steered { buttons: Some(Input::NONE), state: FollowerState::NoRoute, forced: None };
            let agents = self.members.iter().filter_map(Member::agent);
            return agents.map(|agent| Deed::Steer(agent, self.setup.level.clone(), halt())).collect();
        }
        self.setup.levels().for_each(|level| self.encounter.set_graph(&level.borrow().graph));
        self.encounter.set_time_step(delta);
        let mut deeds = Vec::from_iter(self.watch_player(player, delta));
        for id in (0..self.members.len()).map(AgentId) {
            deeds.extend(self.steer(id, delta));
        }
        self.is_attacking |= attack;
        self.lag += delta * f64::from(self.setup.level.borrow().graph.world().tick_rate());
        // Rounding to the nearest step keeps it at exactly one for each tick at the usual speed.
        while self.lag >= 0.5 {
            self.lag -= 1.0;
            self.encounter.level_mut().clone_from(&self.setup.level.borrow().state);
            let happenings =
                self.encounter.step(Input::NONE, std::mem::take(&mut self.is_attacking)).to_vec();
            deeds.extend(happenings.into_iter().filter_map(|happening| self.signal_of(happening)));
        }
        deeds
    }

    /// A player who is not in the scene counts as dead, so that nobody goes for the place where they were.
    fn watch_player(&mut self, node: Option<Gd<Node2D>>, delta: f64) -> Option<Deed> {
        let id = self.encounter.player()?;
        let ids = |node: &Gd<Node2D>| node.instance_id_unchecked();
        if self.player.as_ref().map(|body| ids(&body.outline.node)) != node.as_ref().map(ids) {
            self.player = node.clone().map(Body::new);
            if let Some(body) = &self.player
                && self.setup.baked_player.take() != Some(ids(&body.outline.node))
            {
                self.encounter.set_player_body(ours(body.size), flies(&body.outline.node));
            }
        }
        self.player.iter_mut().for_each(|body| body.watch(delta, Input::NONE, false));
        let member = &mut self.members[id.0];
        member.root = node;
        let level = self.setup.level.borrow();
        let seen = self.player.as_ref().map(|body| body.seen).filter(|_| !member.is_killed);
        self.encounter.level_mut().clone_from(&level.state);
        let Order::Place(_) = self.encounter.steer(id, inward(seen, &level)) else { return None };
        member.is_killed = false;
        Some(Deed::Emit("appeared", vec![member.root()?.to_variant()]))
    }

    fn steer(&mut self, id: AgentId, delta: f64) -> Option<Deed> {
        let (scene, shared) = self.setup.post_of(self.encounter.agents()[id.0].role())?.bodies.as_ref()?;
        let (member, mut level) = (&mut self.members[id.0], shared.borrow_mut());
        let agent = member.agent();
        let seen = agent.as_ref().and_then(|agent| Some(agent.bind().body.as_ref()?.seen));
        let seen = inward(seen.filter(|_| !member.is_killed), &level);
        let body = agent.as_ref().and_then(|agent| Some(agent.bind().body.as_ref()?.outline.node.clone()));
        body.iter().for_each(|body| level.meet(body, seen));
        if let Some(pilot) = self.encounter.agents()[id.0].pilot() {
            level.end_vain_wait(pilot);
            let pull = body.and_then(|body| level.pull_again(&body, seen, pilot, delta));
            if let Some(buttons) = pull.or_else(|| level.holds_up(seen, pilot).then_some(Input::NONE)) {
                let steered = Steered { buttons: Some(buttons), state: pilot.state(), forced: None };
                return Some(Deed::Steer(agent?, shared.clone(), steered));
            }
        }
        // The scene says where movers are and which gates are open, and each kind numbers those in its own way.
        self.encounter.level_mut().clone_from(&level.state);
        match self.encounter.steer(id, seen) {
            Order::Press(buttons) => {
                let pilot = self.encounter.agents()[id.0].pilot();
                let state = pilot.map_or(FollowerState::Idle, Pilot::state);
                let steered =
                    Steered { buttons: Some(buttons), state, forced: pilot.and_then(Pilot::forced) };
                Some(Deed::Steer(agent?, shared.clone(), steered))
            }
            Order::Place(at) => {
                member.leave();
                Some(Deed::Add(id, scene.clone(), shared.clone(), at))
            }
            Order::Done => {
                member.leave();
                None
            }
        }
    }

    /// Edges, gates and being stuck are left to the signals of each body's agent.
    fn signal_of(&self, happening: Happening) -> Option<Deed> {
        let body = |id: AgentId| self.members[id.0].root().to_variant();
        let marker = |kind, index| {
            let node = self.setup.posts(kind).nth(index).map(|post| &post.node);
            node.filter(|node| node.is_instance_valid()).cloned().to_variant()
        };
        let (signal, arguments) = match happening {
            Happening::Struck(id) => ("struck", vec![body(id)]),
            Happening::Hit(by, victim) => ("hit", vec![body(by), body(victim)]),
            Happening::Died(id) => ("died", vec![body(id)]),
            Happening::Charged(index) => ("charged", vec![marker(MarkerKind::Objective, index)]),
            Happening::Drained(index) => ("drained", vec![marker(MarkerKind::Objective, index)]),
            Happening::Captured(index) => ("captured", vec![marker(MarkerKind::Island, index)]),
            Happening::Voted(id, choice) => ("voted", vec![body(id), body(choice)]),
            Happening::Elected(id) => ("elected", vec![body(id)]),
            Happening::TookBall(id) => ("took_ball", vec![body(id)]),
            Happening::Scored(id) => ("scored", vec![body(id)]),
            _ => return None,
        };
        Some(Deed::Emit(signal, arguments))
    }
}

impl HopgraphEncounter2D {
    pub(super) fn carry_out(&mut self, deed: Deed) {
        match deed {
            Deed::Add(id, scene, level, at) => {
                self.add_body(id, &scene, level, at);
            }
            Deed::Steer(mut agent, level, steered) if agent.is_instance_valid() => {
                let _open_to_calls = self.base_mut();
                agent.bind_mut().obey(&level, steered);
            }
            // No script wants to hear of a node that it has freed.
            Deed::Emit(signal, arguments) if arguments.iter().all(Variant::booleanize) => {
                self.base_mut().emit_signal(signal, &arguments);
            }
            Deed::Steer(..) | Deed::Emit(..) => {}
        }
    }

    /// Each life has a new instance, so that nothing of a death is left in its scripts.
    fn add_body(
        &mut self,
        id: AgentId,
        scene: &Gd<PackedScene>,
        level: Rc<RefCell<Level>>,
        at: Vec2,
    ) -> Option<()> {
        let mut root = scene.try_instantiate_as::<Node2D>()?;
        let Some(mut agent) = agent_of(&root.clone().upcast()) else {
            root.free();
            return None;
        };
        agent.bind_mut().join(self.to_gd(), id);
        // It is in its place before its scripts are ready, since they may note where it starts.
        let shift = self.base().to_local(level.borrow().outward(at)) - agent.bind().get_feet_position();
        root.translate(shift);
        self.play.as_mut()?.members[id.0] =
            Member { root: Some(root.clone()), agent: Some(agent.clone()), is_killed: false };
        self.base_mut().add_child_ex(&root).force_readable_name(true).done();
        agent.is_instance_valid().then(|| agent.bind_mut().take_level(level))?;
        self.base_mut().emit_signal("appeared", vslice![root]);
        Some(())
    }
}

/// A body in the level's coordinates. With none, it is dead.
fn inward(seen: Option<Seen>, level: &Level) -> Seen {
    let dead = Seen::new(Vec2::ZERO, Vec2::ZERO, Stance::Dead);
    seen.map_or(dead, |seen| Seen::new(seen.position - level.origin, seen.velocity, seen.stance))
}

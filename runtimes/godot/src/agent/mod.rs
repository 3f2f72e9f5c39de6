//! `HopgraphAgent2D`: its properties, its signals and its tick.

mod input;
mod routes;
mod warnings;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{Engine, INode2D, Node2D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use hopgraph::{EdgeId, FollowerState, Input, Pilot, Seen, Stance};

use crate::body::{Body, Outline, body_of};
use crate::calls::{is_in_editor, subtree};
use crate::gamepad::Gamepad;
use crate::identity::Identity;
use crate::level::Level;
use crate::manifest::Controls;
use crate::motor::Motor;
use crate::region::{self, HopgraphRegion2D};

pub const GROUP: &str = "hopgraph_agents";

/// An agent with no graph looks for one again after this many ticks.
const RETRY_TICKS: u32 = 20;
/// Setting out takes an agent ten times as long as a tick under way, so a crowd does it this many at a time.
const MOST_LOOKS: u32 = 12;

thread_local! {
    /// A physics tick, and how many agents have wanted to look for their graph in it.
    static LOOKS: Cell<(u64, u32)> = const { Cell::new((0, 0)) };
}

/// A gamepad that takes its body to a target.
///
/// Put it anywhere under a `CharacterBody2D` or a `RigidBody2D`, bake the level's `HopgraphRegion2D`, and set `target`.
/// The body's script asks it what it would ask `Input`. If no script moves the body, the agent does.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct HopgraphAgent2D {
    /// Where it goes: a `Node2D`, which it follows, a global `Vector2`, or `null` for nowhere.
    #[var(get, set)]
    target: PhantomVar<Variant>,

    /// The input actions for left, right, up, down, jump and dash; an empty name skips one. If there are none, each action
    /// that the controller asks for is guessed from its name and its keys.
    #[export]
    #[var(set)]
    actions: PackedStringArray,

    /// For a body that has no controller: how fast the agent runs or flies it.
    #[export_group(name = "Without a Controller")]
    #[export(range = (1.0, 1000.0, or_greater, suffix = "px/s"))]
    #[init(val = 160.0)]
    speed: f32,

    /// For a body that has no controller: how high the agent jumps it.
    #[export(range = (4.0, 500.0, or_greater, suffix = "px"))]
    #[init(val = 80.0)]
    jump_height: f32,

    /// The names of the marked areas that it keeps out of.
    #[export_group(name = "Areas")]
    #[export]
    closed_areas: PackedStringArray,

    /// Set it while the body holds a ladder, a wall, a ceiling or a ledge, if the agent does not notice that by itself.
    #[var]
    climbing: bool,

    /// What it is doing, such as `"walking"`, `"on an edge"`, `"arrived"`, `"no route"` or `"stuck"`.
    #[var(get, no_set)]
    state: PhantomVar<GString>,

    goal: Target,
    /// Whether the pilot has yet to see a target that is well away from the last.
    is_target_new: bool,
    pub(crate) gamepad: Gamepad,
    pub(crate) body: Option<Body>,
    pilot: Pilot,
    level: Option<Rc<RefCell<Level>>>,
    is_moved: bool,
    /// The nodes of the body whose scripts take input events, each with the method that does.
    listeners: Option<Vec<(Gd<Node>, &'static str)>>,
    ticks_to_retry: u32,
    /// Why it has no graph, though it has had a target.
    failure: Option<String>,
    ticks_in_state: usize,
    base: Base<Node2D>,
}

#[derive(Default)]
enum Target {
    #[default]
    Nowhere,
    Point(Vector2),
    /// The node's outline is measured when it is first in the tree.
    Node(Gd<Node2D>, Option<Outline>),
}

#[godot_api]
impl INode2D for HopgraphAgent2D {
    fn enter_tree(&mut self) {
        (self.body, self.level, self.ticks_to_retry) = (None, None, 0);
    }

    fn ready(&mut self) {
        let mut base = self.base_mut();
        base.set_physics_process(!is_in_editor());
        if !is_in_editor() {
            // It sees where the body and the movers have got to, and has the buttons ready for the next tick.
            base.set_physics_process_priority(region::PRIORITY + 1);
            base.add_to_group(GROUP);
        }
    }

    fn physics_process(&mut self, delta: f64) {
        if self.level.take_if(|level| !level.borrow().is_in_play).is_some() {
            (self.pilot, self.ticks_to_retry) = (Pilot::default(), 0);
            self.is_target_new = !matches!(self.goal, Target::Nowhere);
            self.press(Input::NONE);
        }
        if self.level.is_none() && self.is_due_to_look() {
            self.find_level();
            if self.failure.is_some() && std::mem::take(&mut self.is_target_new) {
                self.emit("gave_up", vslice![FollowerState::NoRoute.label()]);
            }
        }
        if self.is_moved {
            self.move_body(delta);
        }
        let Some(body) = &mut self.body else { return };
        let (before, held) = (body.seen.stance, self.gamepad.held);
        body.watch(delta, held, self.climbing);
        let seen = body.seen;
        self.gamepad.advance();
        self.steer(seen, delta);
        match (before, seen.stance) {
            (Stance::Air, Stance::Ground) => self.emit("landed", &[]),
            (Stance::Ground, Stance::Air) if seen.velocity.y < 0.0 && held.has(Input::JUMP) => {
                self.emit("jumped", &[])
            }
            _ => {}
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_problems()
    }

    /// The Inspector picks a node for `target`, while a script may give it a point too.
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        if property.property_name == "target" && is_in_editor() {
            property.variant_type = VariantType::OBJECT;
            (property.hint_info.hint, property.hint_info.hint_string) =
                (PropertyHint::NODE_TYPE, "Node2D".into());
            property.usage = PropertyUsageFlags::DEFAULT;
        }
    }
}

#[godot_api]
impl HopgraphAgent2D {
    /// The Left button, as a bit of `buttons()`.
    #[constant]
    const LEFT: i32 = 1;
    /// The Right button.
    #[constant]
    const RIGHT: i32 = 2;
    /// The Up button.
    #[constant]
    const UP: i32 = 4;
    /// The Down button.
    #[constant]
    const DOWN: i32 = 8;
    /// The Jump button.
    #[constant]
    const JUMP: i32 = 16;
    /// The Dash button, or a run button.
    #[constant]
    const DASH: i32 = 32;

    /// It has come to rest at its target.
    #[signal]
    fn arrived();

    /// It has stopped short. `state` is `"no route"`, `"stuck"`, or `"idle"` if the node that it followed has gone.
    #[signal]
    fn gave_up(state: GString);

    /// It stands at a link, and waits for the game to carry the body to `link.to`. The keys are those of `get_route()`.
    /// If nothing is connected to this, the agent puts the body there itself, after the link's time.
    #[signal]
    fn link_reached(link: VarDictionary);

    /// It has worked on this gate for long enough, and the game should open it.
    #[signal]
    fn gate_forced(gate: GString);

    /// The body has jumped off the ground.
    #[signal]
    fn jumped();

    /// The body has come down on the ground.
    #[signal]
    fn landed();

    #[func]
    fn get_target(&self) -> Variant {
        match &self.goal {
            Target::Point(point) => point.to_variant(),
            Target::Node(node, _) if node.is_instance_valid() => node.to_variant(),
            _ => Variant::nil(),
        }
    }

    #[func]
    fn set_target(&mut self, target: Variant) {
        let goal = match (target.try_to::<Gd<Node2D>>(), target.try_to_relaxed::<Vector2>()) {
            (Ok(node), _) if matches!(&self.goal, Target::Node(own, _) if *own == node) => return,
            (Ok(node), _) => Target::Node(node, None),
            (_, Ok(point)) if point.is_finite() => Target::Point(point),
            _ => {
                if target.booleanize() {
                    godot_error!(
                        "hopgraph: the target of {} must be a Node2D, a Vector2 or null, not {target}.",
                        self.title()
                    );
                }
                Target::Nowhere
            }
        };
        self.is_target_new |= match (&self.goal, &goal, &self.body) {
            (Target::Point(old), Target::Point(new), Some(body)) => old.distance_to(*new) > body.size.x,
            (_, goal, _) => !matches!(goal, Target::Nowhere),
        };
        self.goal = goal;
    }

    #[func]
    fn set_actions(&mut self, actions: PackedStringArray) {
        self.gamepad.name_actions(&actions);
        self.actions = actions;
        self.base_mut().update_configuration_warnings();
    }

    #[func]
    pub(crate) fn get_state(&self) -> GString {
        self.doing().label().into()
    }

    /// Why it is stuck or has no graph, in a sentence; otherwise empty.
    #[func]
    fn get_trouble(&self) -> GString {
        let trouble = self.failure.clone().or_else(|| self.pilot.trouble().map(|it| it.to_string()));
        GString::from(&trouble.unwrap_or_default())
    }

    /// What is wrong with its set-up, as the editor shows it.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        warnings::of(self).iter().map(GString::from).collect()
    }

    /// The centre of the body's feet, in global coordinates.
    #[func]
    pub(crate) fn get_feet_position(&self) -> Vector2 {
        let found = || Some(Outline::of(body_of(&self.to_gd().upcast())?).feet());
        self.body.as_ref().map(|body| body.outline.feet()).or_else(found).unwrap_or_default()
    }

    /// Tells it that the game has put the body somewhere else. It notices a move of over twice the body's size by itself.
    #[func]
    pub(crate) fn teleported(&mut self) {
        self.body.iter_mut().for_each(Body::lose_sight);
    }
}

impl HopgraphAgent2D {
    /// What messages call it.
    fn title(&self) -> String {
        self.base()
            .get_parent()
            .map_or_else(|| self.base().get_name(), |parent| parent.get_name())
            .to_string()
    }

    /// A script that waits for a trip's end, or that moves the body only during one, needs no special case for a new
    /// target or for a drill.
    fn doing(&self) -> FollowerState {
        match self.pilot.state() {
            state if state.has_stopped() && self.is_target_new => FollowerState::Planning,
            _ if self.level.is_none() && region::is_baking() => FollowerState::Walking,
            _ if self.failure.is_some() && !matches!(self.goal, Target::Nowhere) => FollowerState::NoRoute,
            state => state,
        }
    }

    /// A handler may call the agent back.
    fn emit(&mut self, signal: &str, arguments: &[Variant]) {
        self.base_mut().emit_signal(signal, arguments);
    }

    pub(crate) fn has_graph(&self) -> bool {
        self.level.is_some()
    }

    pub(crate) fn identity(&self) -> Option<Identity> {
        let body = self.body.as_ref()?;
        let own = [
            ("size", body.size.round().to_string()),
            ("agent", format!("{} px/s, {} px, {}", self.speed, self.jump_height, self.closed_areas)),
        ];
        Some(Identity::of(&body.outline.node, own))
    }

    pub(crate) fn take_controls(&mut self, controls: &Controls) {
        self.is_moved = controls.is_moved;
        self.gamepad.correct(controls.buttons.clone());
        self.body.iter_mut().for_each(|body| body.feels_for_floor = controls.feels_for_floor);
    }

    pub(crate) fn find_body(&mut self) {
        self.body = self.body.take().or_else(|| body_of(&self.to_gd().upcast()).map(Body::new));
    }

    fn is_due_to_look(&mut self) -> bool {
        self.ticks_to_retry = self.ticks_to_retry.saturating_sub(1);
        self.ticks_to_retry == 0 && {
            let tick = Engine::singleton().get_physics_frames();
            let count = Some(LOOKS.get()).filter(|&(last, _)| last == tick).map_or(0, |(_, count)| count);
            LOOKS.set((tick, count + 1));
            count < MOST_LOOKS
        }
    }

    fn find_level(&mut self) {
        self.ticks_to_retry = RETRY_TICKS;
        self.find_body();
        let found = match (&self.body, HopgraphRegion2D::around(&self.to_gd().upcast())) {
            _ if region::is_baking() => return,
            (None, _) => Err("it is not under a CharacterBody2D or a RigidBody2D".to_owned()),
            (_, None) => Err("its level has no HopgraphRegion2D".to_owned()),
            (Some(body), Some(region)) => region.bind().level_for(&body.outline.node, || self.identity()),
        };
        match found {
            Ok(level) => {
                self.take_controls(&level.borrow().kind.controls);
                (self.level, self.failure) = (Some(level), None);
            }
            Err(cause) if self.failure.is_none() && !matches!(self.goal, Target::Nowhere) => {
                godot_error!("hopgraph: the agent of {} cannot go anywhere, since {cause}.", self.title());
                self.failure = Some(cause);
            }
            Err(_) => {}
        }
    }

    fn move_body(&mut self, delta: f64) {
        let Some(body) = &self.body else { return };
        Motor { speed: self.speed, jump_height: self.jump_height }.drive(body, &self.gamepad, delta as f32);
        if !body.is_rigid {
            let mut node = body.outline.node.clone();
            let _open_to_calls = self.base_mut();
            node.call("move_and_slide", &[]);
        }
    }

    /// In global coordinates. A body means its feet.
    fn target_position(&mut self) -> Option<Vector2> {
        match &mut self.goal {
            Target::Nowhere => None,
            Target::Point(point) => Some(*point),
            Target::Node(node, outline) => (node.is_instance_valid() && node.is_inside_tree())
                .then(|| outline.get_or_insert_with(|| Outline::of(node.clone())).feet()),
        }
    }

    fn steer(&mut self, mut seen: Seen, delta: f64) {
        let Some(shared) = self.level.clone() else { return };
        let (before, target, mut level) = (self.pilot.state(), self.target_position(), shared.borrow_mut());
        match target {
            Some(target) => self.pilot.set_target(level.inward(target)),
            None if before != FollowerState::Idle => self.pilot.clear_target(),
            None => {}
        }
        let Level { graph, planner, state, origin, .. } = &mut *level;
        seen.position = seen.position - *origin;
        if seen.stance == Stance::Ground {
            graph.world().tread(seen.position, state);
        }
        self.pilot.set_time_step(delta);
        let buttons = self.pilot.step_in(graph, planner, seen, state);
        let forced =
            self.pilot.forced().map(|gate| graph.world().gates()[usize::from(gate.0)].name.to_variant());
        let now = self.pilot.state();
        let news = match now {
            _ if !std::mem::take(&mut self.is_target_new) && now == before => None,
            FollowerState::Arrived => Some(("arrived", None)),
            FollowerState::NoRoute | FollowerState::Stuck => {
                Some(("gave_up", Some(now.label().to_variant())))
            }
            FollowerState::Idle if !before.has_stopped() && !matches!(self.goal, Target::Nowhere) => {
                Some(("gave_up", Some(now.label().to_variant())))
            }
            FollowerState::AtLink(id) => {
                Some(("link_reached", routes::describe(&level, id).map(|it| it.to_variant())))
            }
            _ => None,
        };
        self.ticks_in_state = if now == before { self.ticks_in_state + 1 } else { 0 };
        if let FollowerState::AtLink(id) = now {
            self.cross_link(&level, id);
        }
        drop(level);
        if target.is_some() || now != FollowerState::Idle || before != now {
            self.press(buttons);
        }
        if let Some(gate) = forced {
            self.emit("gate_forced", &[gate]);
        }
        if let Some((signal, argument)) = news {
            self.emit(signal, argument.as_slice());
        }
    }

    /// Puts the body at the link's far end once that is due, unless the game sees to it.
    fn cross_link(&mut self, level: &Level, id: EdgeId) {
        let is_heard = || !self.base().get_signal_connection_list("link_reached").is_empty();
        let due = level.graph.edge(id).filter(|edge| edge.inputs.len() == self.ticks_in_state && !is_heard());
        let (Some(edge), Some(body)) = (due, &mut self.body) else { return };
        let [from, to] =
            [edge.from, edge.to].map(|place| level.outward(level.graph.position(place, &level.state)));
        let (feet, mut node) = (body.outline.feet(), body.outline.node.clone());
        if feet.distance_to(from) <= body.size.x {
            let place = node.get_global_position() + to - feet;
            node.set_deferred("global_position", &place.to_variant());
        }
    }

    /// Holds `buttons`, and tells the scripts that wait for events. From the first call on, those no longer get the player's.
    pub(crate) fn press(&mut self, buttons: Input) {
        let before = self.gamepad.held;
        self.gamepad.hold(buttons);
        let Some(body) = &self.body else { return };
        let listeners = self.listeners.get_or_insert_with(|| take_over_events(&body.outline.node));
        if listeners.is_empty() {
            return;
        }
        let (mut listeners, events) = (listeners.clone(), self.gamepad.events(before));
        let _open_to_calls = self.base_mut();
        for event in events {
            for (node, method) in listeners.iter_mut().filter(|(node, _)| node.is_instance_valid()) {
                node.call(*method, vslice![event]);
            }
        }
    }
}

fn take_over_events(body: &Gd<Node2D>) -> Vec<(Gd<Node>, &'static str)> {
    let mut listeners = Vec::new();
    for mut node in subtree(&body.clone().upcast()).into_iter().filter(|node| node.get_script().is_some()) {
        let methods = [
            ("_input", node.is_processing_input()),
            ("_unhandled_input", node.is_processing_unhandled_input()),
        ];
        let own = methods.into_iter().filter(|&(method, is_on)| is_on && node.has_method(method));
        listeners.extend(own.map(|(method, _)| (node.clone(), method)));
        node.set_process_input(false);
        node.set_process_unhandled_input(false);
    }
    listeners
}

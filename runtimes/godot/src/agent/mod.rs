//! `HopgraphAgent2D`: its properties, its signals and its tick.

mod input;
mod kind;
mod routes;
mod steering;
mod target;
mod warnings;

use std::cell::RefCell;
use std::rc::Rc;

use godot::classes::{INode2D, Node2D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo, PropertyUsageFlags};
use hopgraph::{FollowerState, Input, Pilot, Stance};

use crate::body::{Body, Outline, body_of};
use crate::calls::is_in_editor;
use crate::gamepad::Gamepad;
use crate::level::Level;
use crate::motor::Motor;
use crate::region;
use target::Target;

pub const GROUP: &str = "hopgraph_agents";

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

    aim: Target,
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
            self.is_target_new = !matches!(self.aim, Target::Nowhere);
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
        match &self.aim {
            Target::Point(point) => point.to_variant(),
            Target::Node(node, _) if node.is_instance_valid() => node.to_variant(),
            _ => Variant::nil(),
        }
    }

    #[func]
    fn set_target(&mut self, target: Variant) {
        self.aim_at(&target);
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
            _ if self.failure.is_some() && !matches!(self.aim, Target::Nowhere) => FollowerState::NoRoute,
            state => state,
        }
    }

    /// A handler may call the agent back.
    fn emit(&mut self, signal: &str, arguments: &[Variant]) {
        self.base_mut().emit_signal(signal, arguments);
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
}

//! `HopgraphEncounterMarker2D`, and what it is in the playtest's JSON.

use godot::classes::notify::CanvasItemNotification;
use godot::classes::{INode2D, Node2D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use hopgraph::Vec2;
use serde_json::{Value, json};

use super::HopgraphEncounter2D;
use super::setup::{Units, agent_of};
use crate::calls::{ancestors, is_in_editor, ours, review_later};
use crate::drawing;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MarkerKind {
    Spawner,
    Island,
    PatrolPoint,
    Objective,
    Crowd,
    Team,
    Ball,
}

impl MarkerKind {
    /// Each with its name in the Inspector, and the key of its list in the JSON.
    const ALL: [(Self, &str, &str); 7] = [
        (Self::Spawner, "Spawner", "spawners"),
        (Self::Island, "Island", "islands"),
        (Self::PatrolPoint, "Patrol Point", "patrol_points"),
        (Self::Objective, "Objective", "objectives"),
        (Self::Crowd, "Crowd", "crowds"),
        (Self::Team, "Team", "teams"),
        (Self::Ball, "Ball", "balls"),
    ];

    fn of(number: i32) -> Option<Self> {
        Some(Self::ALL.get(usize::try_from(number).ok()?)?.0)
    }

    pub fn key(self) -> &'static str {
        Self::ALL[self as usize].2
    }

    pub fn has_bodies(self) -> bool {
        matches!(self, Self::Spawner | Self::Crowd | Self::Team)
    }
}

/// A place that matters to the `HopgraphEncounter2D` above it.
///
/// Put an island over some floors, and a spawner anywhere near it. The other kinds go on the ground.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct HopgraphEncounterMarker2D {
    /// A **Spawner** puts a guard on each **Island**, which walks between the **Patrol Points** there and defends an
    /// **Objective**. A **Crowd** follows a leader that it elects. A **Team** starts here, and scores by bringing back the ball
    /// from a **Ball** marker.
    #[export(enum = (Spawner, Island, PatrolPoint, Objective, Crowd, Team, Ball))]
    #[var(set)]
    kind: i32,

    /// The scene of each of its bodies, which has a `HopgraphAgent2D`.
    #[export]
    pub(super) enemy_scene: Option<Gd<PackedScene>>,

    /// The island is the floors that this box touches. The marker is at its centre.
    #[export]
    #[init(val = Vector2::new(192.0, 96.0))]
    size: Vector2,

    /// How often the spawner puts a guard on an island that has none.
    #[export(range = (0.1, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 3.0)]
    interval: f64,

    /// How many members the crowd or the team has, or how many guards the spawner has in play at most.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = 4)]
    count: i32,

    /// How far the centre of an island may be from the spawner.
    #[export(range = (0.0, 5000.0, or_greater, suffix = "px"))]
    #[init(val = 2000.0)]
    reach: f64,

    /// The damage that each of its bodies can take.
    #[export(range = (1.0, 100.0, or_greater))]
    #[init(val = 3)]
    health: i32,

    /// How long the player has to stand at the objective to charge it.
    #[export(range = (0.1, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 1.5)]
    charge_time: f64,

    /// How long it then has to stay charged for its island to be captured.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 10.0)]
    hold_time: f64,

    /// How far from their leader the crowd's members stand.
    #[export(range = (0.0, 500.0, or_greater, suffix = "px"))]
    #[init(val = 48.0)]
    spread: f64,

    /// How likely a member's blow is to kill one of another crowd.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.25)]
    kill_chance: f64,

    /// How long the crowd takes to elect a new leader.
    #[export(range = (0.1, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    election_time: f64,

    /// How near a member has to be to get another's vote.
    #[export(range = (0.0, 1000.0, or_greater, suffix = "px"))]
    #[init(val = 96.0)]
    earshot: f64,

    /// How far the team's members see.
    #[export(range = (1.0, 1000.0, or_greater, suffix = "px"))]
    #[init(val = 160.0)]
    sight: f64,

    /// How long a dead member stays out of play.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 4.0)]
    respawn_time: f64,

    /// How far in front of the body a blow lands.
    #[export_group(name = "Attack", prefix = "attack_")]
    #[export(range = (0.0, 200.0, or_greater, suffix = "px"))]
    #[init(val = 14.0)]
    attack_range: f64,

    /// How long after its start a blow lands.
    #[export(range = (0.02, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.3)]
    attack_wind_up: f64,

    /// How long after that the next can start.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.4)]
    attack_recovery: f64,

    /// How much health a blow takes.
    #[export(range = (0.0, 100.0, or_greater))]
    #[init(val = 1)]
    attack_damage: i32,

    /// Where it was when it was last drawn, and how the editor showed the level then.
    placement: Transform2D,
    view: Transform2D,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for HopgraphEncounterMarker2D {
    fn ready(&mut self) {
        let is_drawn = is_in_editor() || self.base().get_tree().is_debugging_navigation_hint();
        self.base_mut().set_process(is_drawn);
    }

    fn process(&mut self, _delta: f64) {
        let (placement, view) = (self.base().get_global_transform(), self.base().get_viewport_transform());
        let has_moved = std::mem::replace(&mut self.placement, placement) != placement;
        if std::mem::replace(&mut self.view, view) != view || has_moved {
            self.base_mut().queue_redraw();
        }
        if has_moved {
            self.review();
        }
    }

    fn draw(&mut self) {
        if self.base().is_processing() {
            let area = (self.marker_kind() == MarkerKind::Island).then(|| self.area());
            let (place, name) = (self.base().get_global_position(), self.base().get_name().to_string());
            drawing::marker(&mut self.to_gd().upcast(), place, &name, area);
        }
    }

    fn on_notification(&mut self, what: CanvasItemNotification) {
        if matches!(what, CanvasItemNotification::ENTER_TREE | CanvasItemNotification::EXIT_TREE) {
            self.review();
        }
    }

    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        self.review();
        false
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_problems()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        use MarkerKind::{Crowd, Island, Objective, Spawner, Team};
        let kind = self.marker_kind();
        let is_used = match property.property_name.to_string().as_str() {
            "kind" => {
                property.hint_info.hint_string = GString::from(&MarkerKind::ALL.map(|it| it.1).join(","));
                true
            }
            "enemy_scene" | "count" | "attack_range" | "attack_wind_up" | "attack_recovery" => {
                kind.has_bodies()
            }
            "health" | "attack_damage" => matches!(kind, Spawner | Team),
            "respawn_time" => matches!(kind, Crowd | Team),
            "interval" | "reach" => kind == Spawner,
            "size" => kind == Island,
            "charge_time" | "hold_time" => kind == Objective,
            "spread" | "kill_chance" | "election_time" | "earshot" => kind == Crowd,
            "sight" => kind == Team,
            _ => true,
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

#[godot_api]
impl HopgraphEncounterMarker2D {
    /// The `kind` that puts guards on islands.
    #[constant]
    const SPAWNER: i32 = MarkerKind::Spawner as i32;
    /// The `kind` whose floors one guard keeps to.
    #[constant]
    const ISLAND: i32 = MarkerKind::Island as i32;
    /// The `kind` that a guard walks to.
    #[constant]
    const PATROL_POINT: i32 = MarkerKind::PatrolPoint as i32;
    /// The `kind` that the player charges, to capture its island.
    #[constant]
    const OBJECTIVE: i32 = MarkerKind::Objective as i32;
    /// The `kind` where a crowd starts.
    #[constant]
    const CROWD: i32 = MarkerKind::Crowd as i32;
    /// The `kind` where a squad starts and scores.
    #[constant]
    const TEAM: i32 = MarkerKind::Team as i32;
    /// The `kind` where the squads' ball may appear.
    #[constant]
    const BALL: i32 = MarkerKind::Ball as i32;

    #[func]
    fn set_kind(&mut self, kind: i32) {
        if MarkerKind::of(kind).is_none() {
            return godot_error!(
                "hopgraph: {} has no kind {kind}. Use one of its constants.",
                self.base().get_name()
            );
        }
        self.kind = kind;
        self.base_mut().notify_property_list_changed();
    }

    /// What is wrong with its set-up, as the editor shows it. Its encounter says whether its place makes sense.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        let lacks_agent = |scene: &Gd<PackedScene>| {
            let root = scene.instantiate();
            let lacks = root.as_ref().and_then(agent_of).is_none();
            root.into_iter().for_each(Gd::free);
            lacks
        };
        let problem = match &self.enemy_scene {
            _ if self.encounter().is_none() => Some("It needs a HopgraphEncounter2D above it."),
            _ if !self.marker_kind().has_bodies() => None,
            None => Some("It has no bodies to put into play. Set Enemy Scene."),
            Some(scene) => lacks_agent(scene)
                .then_some("Enemy Scene needs a Node2D as its root, and a HopgraphAgent2D under a body."),
        };
        problem.into_iter().map(GString::from).collect()
    }
}

impl HopgraphEncounterMarker2D {
    pub(super) fn marker_kind(&self) -> MarkerKind {
        MarkerKind::of(self.kind).unwrap_or(MarkerKind::Spawner)
    }

    pub(super) fn encounter(&self) -> Option<Gd<HopgraphEncounter2D>> {
        ancestors(&self.to_gd().upcast()).find_map(|node| node.try_cast().ok())
    }

    /// Its entry in the JSON. `profile` is the name of its bodies' graph.
    pub(super) fn entry(&self, units: Units, profile: &str) -> Value {
        let pair = |global: Vector2| {
            let Vec2 { x, y } = ours(global) - units.origin;
            json!([x, y])
        };
        let at = pair(self.base().get_global_position());
        let attack =
            units.attack(self.attack_range, [self.attack_wind_up, self.attack_recovery], self.attack_damage);
        // hopgraph names the marker that has too few, but takes a negative number for a fault of the JSON.
        let (count, health) = (self.count.max(0), self.health.max(0));
        match self.marker_kind() {
            MarkerKind::PatrolPoint | MarkerKind::Ball => at,
            MarkerKind::Island => {
                let area = self.area();
                json!({ "at": pair(area.position), "width": area.size.x, "height": area.size.y })
            }
            MarkerKind::Objective => {
                json!({ "at": at, "charge": units.ticks(self.charge_time).max(1), "hold": units.ticks(self.hold_time) })
            }
            MarkerKind::Spawner => json!({
                "at": at, "profile": profile, "attack": attack, "timer": units.ticks(self.interval).max(1),
                "cap": count, "reach": self.reach, "health": health,
            }),
            MarkerKind::Crowd => json!({
                "at": at, "profile": profile, "attack": attack, "count": count, "spread": self.spread,
                "kill_chance": self.kill_chance, "election": units.ticks(self.election_time).max(1),
                "earshot": self.earshot, "respawn": units.ticks(self.respawn_time),
            }),
            MarkerKind::Team => json!({
                "at": at, "profile": profile, "attack": attack, "count": count, "health": health,
                "sight": self.sight, "respawn": units.ticks(self.respawn_time),
            }),
        }
    }

    /// An island's box, in global coordinates.
    fn area(&self) -> Rect2 {
        self.base().get_global_transform() * Rect2::new(-self.size / 2.0, self.size)
    }

    /// In the editor, a change to it may make or mend a mistake of its encounter.
    fn review(&mut self) {
        if is_in_editor() && self.base().is_inside_tree() {
            self.encounter()
                .into_iter()
                .for_each(|encounter| review_later(&mut encounter.upcast::<Node2D>()));
            let mut base = self.base_mut();
            review_later(&mut base);
            base.queue_redraw();
        }
    }
}

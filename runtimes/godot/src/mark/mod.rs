//! `HopgraphMark2D`, which tells the bake what a node is.

mod warnings;

use godot::classes::{INode, Node};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::calls::{Dynamic, review_later};

#[derive(Clone, Copy, Debug, Default, PartialEq, GodotConvert, Var, Export)]
#[godot(via = GString)]
pub enum Meaning {
    #[default]
    Hazard,
    Ladder,
    Area,
    Gate,
    Ground,
    Ignored,
    Switch,
    Lift,
    Bridge,
}

impl Meaning {
    /// Whether it is solid or not by a gate.
    pub fn is_door(self) -> bool {
        matches!(self, Self::Gate | Self::Bridge)
    }
}

/// Tells the bake what its parent is, where the bake cannot find that out.
///
/// Make it a child of a body, an `Area2D` or a tile layer. A marked node may be added and freed in play, and agents then
/// take it into account.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct HopgraphMark2D {
    /// Agents keep clear of a **Hazard**, climb a **Ladder**, and go round an **Area** if that is cheaper. A **Gate** is solid
    /// until its shapes are switched off, moved away or freed. **Ground** is for a platform that would be taken for a
    /// character. What is **Ignored** is left out with all that is under it. A **Switch** is a lever or a pressure plate, which
    /// agents go to when they need its gate open. A **Lift** waits for a rider, or runs only while its gate is open.
    /// A **Bridge** is the opposite of a Gate: it is solid while the gate of its label is open.
    #[export]
    #[var(set)]
    meaning: Meaning,

    /// The name of the gate or the area, which several marks may share. If it is empty, it is the parent's name.
    #[export]
    label: GString,

    /// How many times the time that an agent spends in the area counts. It may be changed in play.
    #[export(range = (1.0, 1000.0))]
    #[init(val = 4.0)]
    pub(crate) cost: f64,

    /// How long an agent takes to force the gate, after which it emits `gate_forced`. With 0, agents do not try.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    force_time: f64,

    /// The gate that the switch opens, or that has to be open for the lift to run. A lift with none starts when it is stood on.
    #[export]
    gate: GString,

    /// How long after a body has pulled the lever, or has left the pressure plate, the game begins to shut the gate. With 0,
    /// the gate stays open.
    #[export(range = (0.0, 60.0, 0.01, or_greater, suffix = "s"))]
    open_time: f64,

    base: Base<Node>,
}

#[godot_api]
impl INode for HopgraphMark2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.get_problems()
    }

    fn on_set(&mut self, _property: StringName, _value: Variant) -> bool {
        review_later(&mut self.base_mut());
        false
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_used = match property.property_name.to_string().as_str() {
            "label" => matches!(self.meaning, Meaning::Area | Meaning::Gate | Meaning::Bridge),
            "cost" => self.meaning == Meaning::Area,
            "force_time" => self.meaning == Meaning::Gate,
            "gate" => matches!(self.meaning, Meaning::Switch | Meaning::Lift),
            "open_time" => self.meaning == Meaning::Switch,
            _ => true,
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

#[godot_api]
impl HopgraphMark2D {
    /// An agent's body has come to this switch. If the game's lever does not notice enemies by itself, pull it from here.
    #[signal]
    fn touched(body: Gd<Node2D>);

    /// The bake wants to see this lift run. If neither a rider nor a switch starts it, start it from here.
    #[signal]
    fn run_requested();

    /// What is wrong with its set-up, as the editor shows it.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        warnings::of(self).iter().map(GString::from).collect()
    }

    #[func]
    fn set_meaning(&mut self, meaning: Meaning) {
        self.meaning = meaning;
        let mut base = self.base_mut();
        base.notify_property_list_changed();
        base.update_configuration_warnings();
    }
}

/// What a mark says, as plain data.
#[derive(Clone, Debug)]
pub struct Mark {
    pub meaning: Meaning,
    /// Its own label, or else its parent's name.
    pub label: String,
    pub cost: f64,
    pub force_time: f64,
    pub gate: Option<String>,
    pub open_time: f64,
}

impl Mark {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let own = mark_of(node)?;
        let HopgraphMark2D { meaning, ref label, cost, force_time, ref gate, open_time, .. } = *own.bind();
        let label =
            if label.is_empty() { own.get_parent()?.get_name().to_string() } else { label.to_string() };
        let gate = Some(gate.to_string()).filter(|gate| !gate.is_empty());
        Some(Self { meaning, label, cost, force_time, gate, open_time })
    }
}

/// The first mark under `node`. The layers of a `TileMap` have that node's.
pub fn mark_of(node: &Gd<Node>) -> Option<Gd<HopgraphMark2D>> {
    mark_under(node).or_else(|| mark_under(&node.get_parent().filter(|parent| parent.is_a("TileMap"))?))
}

fn mark_under(node: &Gd<Node>) -> Option<Gd<HopgraphMark2D>> {
    node.get_children().iter_shared().find_map(|child| child.try_cast().ok())
}

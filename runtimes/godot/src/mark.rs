//! `HopgraphMark2D`, which tells the bake what a node is.

use godot::classes::{INode, Node};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use crate::calls::Dynamic;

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
    /// character. What is **Ignored** is left out with all that is under it.
    #[export]
    #[var(set)]
    meaning: Meaning,

    /// The name of the gate or the area, which several marks may share. If it is empty, it is the parent's name.
    #[export]
    label: GString,

    /// How many times the time that an agent spends in the area counts.
    #[export(range = (1.0, 1000.0))]
    #[init(val = 4.0)]
    cost: f64,

    /// How long an agent takes to force the gate, after which it emits `gate_forced`. With 0, agents do not try.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    force_time: f64,

    base: Base<Node>,
}

#[godot_api]
impl INode for HopgraphMark2D {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let is = |class: &str| self.base().get_parent().is_some_and(|parent| parent.is_a(class));
        let warning = match self.meaning {
            Meaning::Ignored => None,
            _ if !["CollisionObject2D", "TileMapLayer", "TileMap"].into_iter().any(is) => {
                Some("Its parent has no shapes to mark. Put it under a body, an Area2D or a tile layer.")
            }
            Meaning::Gate | Meaning::Ground if is("Area2D") => {
                Some("An Area2D stops nothing. Put the mark under the body.")
            }
            _ => None,
        };
        warning.into_iter().map(GString::from).collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        let is_used = match property.property_name.to_string().as_str() {
            "label" => matches!(self.meaning, Meaning::Area | Meaning::Gate),
            "cost" => self.meaning == Meaning::Area,
            "force_time" => self.meaning == Meaning::Gate,
            _ => true,
        };
        if !is_used {
            property.usage = PropertyUsageFlags::NO_EDITOR;
        }
    }
}

#[godot_api]
impl HopgraphMark2D {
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
    pub has_own_label: bool,
    pub cost: f64,
    pub force_time: f64,
}

impl Mark {
    /// That of the first mark under `node`. The layers of a `TileMap` have that node's.
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        let own = node.get_children().iter_shared().find_map(|child| child.try_cast::<HopgraphMark2D>().ok());
        let Some(own) = own else {
            return Self::of(&node.get_parent().filter(|parent| parent.is_a("TileMap"))?);
        };
        let HopgraphMark2D { meaning, ref label, cost, force_time, .. } = *own.bind();
        let has_own_label = !label.is_empty();
        let label = if has_own_label { label.to_string() } else { node.get_name().to_string() };
        Some(Self { meaning, label, has_own_label, cost, force_time })
    }
}

//! What tells one kind of agent from another.

use std::collections::BTreeMap;

use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;
use serde::{Deserialize, Serialize};

use crate::calls::Dynamic;

/// An exported variable with one of these in its name may change how a body moves.
const MOVEMENT_WORDS: [&str; 16] = [
    "speed", "jump", "gravity", "accel", "decel", "friction", "drag", "veloc", "force", "dash", "climb",
    "coyote", "move", "fall", "fly", "stats",
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Identity {
    /// The path of the body's script, or nothing.
    pub script: String,
    /// Its scene, its size, its mask and the like, as text.
    pub traits: BTreeMap<String, String>,
}

impl Identity {
    /// `own` has the traits that its agent knows of.
    pub fn of(body: &Gd<Node2D>, own: impl IntoIterator<Item = (&'static str, String)>) -> Self {
        let mut traits = BTreeMap::from_iter(own.into_iter().map(|(key, value)| (key.to_owned(), value)));
        traits.insert("scene".into(), body.get_scene_file_path().into());
        let of_engine = ["collision_mask", "motion_mode", "gravity_scale", "mass"].map(String::from);
        let is_movement =
            |name: &String| MOVEMENT_WORDS.iter().any(|word| name.to_lowercase().contains(word));
        for name in exported(body.upcast_ref()).into_iter().filter(is_movement).chain(of_engine) {
            traits.extend(text_of(&body.get(&name)).map(|text| (name, text)));
        }
        Self { script: script_of(body), traits }
    }

    /// In how many traits they differ.
    pub fn distance(&self, other: &Self) -> usize {
        self.traits.iter().filter(|(key, value)| other.traits.get(*key) != Some(value)).count()
    }
}

pub fn script_of(body: &Gd<Node2D>) -> String {
    body.get_script().map(|script| script.get_path().into()).unwrap_or_default()
}

/// The names of the variables that an object's script exports.
fn exported(object: &Object) -> Vec<String> {
    let properties = object.get_script().map(|script| script.get_script_property_list()).unwrap_or_default();
    let is_exported = |property: &VarDictionary| {
        property
            .get_or_nil("usage")
            .try_to::<PropertyUsageFlags>()
            .is_ok_and(|it| it.is_set(PropertyUsageFlags::EDITOR))
    };
    properties
        .iter_shared()
        .filter(is_exported)
        .map(|property| property.get_or_nil("name").to_string())
        .collect()
}

/// A number, a flag or a vector, or a resource that is made of such.
fn text_of(value: &Variant) -> Option<String> {
    let plain = |value: &Variant| {
        let types = [VariantType::BOOL, VariantType::INT, VariantType::FLOAT, VariantType::VECTOR2];
        types.contains(&value.get_type()).then(|| value.to_string())
    };
    let Ok(resource) = value.try_to::<Gd<Resource>>() else { return plain(value) };
    let names = exported(resource.upcast_ref());
    Some(Vec::from_iter(names.iter().filter_map(|name| plain(&resource.property(name)))).join(", "))
}

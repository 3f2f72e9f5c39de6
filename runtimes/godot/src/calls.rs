//! Calls by name, for the classes that have no bindings, and the two kinds of vector.

use godot::classes::Engine;
use godot::obj::Inherits;
use godot::prelude::*;
use hopgraph::Vec2;

/// Stands in for an object of any class. An answer of another type than was expected counts as that type's default.
pub trait Dynamic {
    fn ask<T: FromGodot + Default>(&self, method: &str, arguments: &[Variant]) -> T;
    fn property<T: FromGodot + Default>(&self, name: &str) -> T;
    /// Whether it is of this class, or of one that inherits it.
    fn is_a(&self, class: &str) -> bool;
}

impl<C: Inherits<Object>> Dynamic for Gd<C> {
    fn ask<T: FromGodot + Default>(&self, method: &str, arguments: &[Variant]) -> T {
        self.clone().upcast().call(method, arguments).try_to_relaxed().unwrap_or_default()
    }

    fn property<T: FromGodot + Default>(&self, name: &str) -> T {
        self.upcast_ref().get(name).try_to_relaxed().unwrap_or_default()
    }

    fn is_a(&self, class: &str) -> bool {
        self.upcast_ref().is_class(class)
    }
}

/// A singleton that has no bindings.
pub fn singleton(name: &str) -> Gd<Object> {
    Engine::singleton().get_singleton(name).unwrap_or_else(|| panic!("every Godot has {name}"))
}

pub fn is_in_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// Has the editor ask for a node's warnings again, once the property that is being set has its value.
pub fn review_later(node: &mut Node) {
    if is_in_editor() && node.is_inside_tree() {
        node.call_deferred("update_configuration_warnings", &[]);
    }
}

/// `node`'s parent, that one's parent, and so on.
pub fn ancestors(node: &Gd<Node>) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}

/// `node` and all that is under it.
pub fn subtree(node: &Gd<Node>) -> Vec<Gd<Node>> {
    let children = node.get_children();
    [node.clone()].into_iter().chain(children.iter_shared().flat_map(|child| subtree(&child))).collect()
}

pub fn ours(v: Vector2) -> Vec2 {
    Vec2::new(v.x.into(), v.y.into())
}

pub fn godots(v: Vec2) -> Vector2 {
    Vector2::new(v.x as real, v.y as real)
}

//! What acts on a scene's nodes in the game and is not modelled. A body that any of it reaches is warned of and outlined.

use std::collections::BTreeMap;

use super::classes::{has_shapes, is_control, is_placed, is_tile_map};
use super::shapes::is_shape;
use super::tree::{Node, NodeId, Tree};

/// For each node and reach, the first cause that was found, as a clause.
#[derive(Default)]
pub(super) struct Touches(BTreeMap<(NodeId, Reach), String>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// The node's own shapes.
    Own,
    /// Also all whose place depends on it.
    Onward,
    /// Also all that is in it, even beyond a viewport or a node that has no place.
    Within,
}

/// Whether a node is of the classes that have some members.
type Has = fn(&Node) -> bool;

/// The properties and methods that bear on collision, in both Godots, without any `set_` or `global_`.
const MEMBERS: [(Has, Reach, &str); 9] = [
    // When the root goes or stops, the level is over.
    (|node| node.parent.is_some(), Reach::Within, "queue_free free remove_child reparent process_mode"),
    (
        |node| is_placed(node.class()),
        Reach::Onward,
        "position rotation rotation_degrees scale skew transform top_level as_top_level as_toplevel translate rotate \
         apply_scale look_at move_local_x move_local_y move_and_collide move_and_slide move_and_slide_with_snap",
    ),
    (
        |node| is_control(node.class()),
        Reach::Onward,
        "position rotation rotation_degrees scale pivot_offset offset_left offset_top anchor_left anchor_top \
         rect_position rect_global_position rect_rotation rect_scale margin_left margin_top",
    ),
    (
        |node| matches!(node.class(), "Path2D" | "PathFollow2D" | "RemoteTransform2D"),
        Reach::Onward,
        "curve progress progress_ratio offset unit_offset h_offset v_offset rotates remote_path remote_node \
         update_position update_rotation update_scale",
    ),
    (
        |node| node.class() == "AnimationPlayer",
        Reach::Onward,
        "play play_backwards play_section pause stop seek advance queue speed_scale playback_speed active \
         playback_active current_animation",
    ),
    (is_shape, Reach::Own, "disabled shape polygon build_mode one_way_collision one_way_collision_direction"),
    (
        |node| has_shapes(node) || is_tile_map(node),
        Reach::Own,
        "collision_layer collision_layer_value collision_layer_bit constant_linear_velocity shape_owner_set_disabled",
    ),
    (|node| node.class() == "RigidBody2D", Reach::Onward, "freeze freeze_enabled mode"),
    (
        is_tile_map,
        Reach::Own,
        "enabled layer_enabled collision_enabled tile_set tile_data tile_map_data cell cellv erase_cell clear \
         clear_layer pattern cells_terrain_connect cells_terrain_path notify_runtime_tile_data_update",
    ),
];

/// The rows that have `member`. That of a TileMap's layer comes after the layer and a slash.
fn rows(member: &str) -> impl Iterator<Item = (Has, Reach)> {
    let plain =
        member.rsplit('/').next().unwrap_or(member).trim_start_matches("set_").trim_start_matches("global_");
    let found = MEMBERS.iter().filter(move |row| row.2.split(' ').any(|known| known == plain));
    found.map(|&(has, reach, _)| (has, reach))
}

/// Whether a property or a method of this name bears on collision in any class.
pub(super) fn bears_on_collision(member: &str) -> bool {
    rows(member).next().is_some()
}

impl Touches {
    pub fn add(&mut self, id: NodeId, reach: Reach, cause: impl Into<String>) {
        self.0.entry((id, reach)).or_insert_with(|| cause.into());
    }

    /// Notes that `who` sets or calls a `member` of the node `id`, if that bears on collision. A part of the member may
    /// follow a colon.
    pub fn change(&mut self, tree: &Tree, id: NodeId, member: &str, who: &str) {
        let member = member.split(':').next().unwrap_or(member);
        if let Some((_, reach)) = rows(member).find(|(has, _)| has(&tree.nodes[id])) {
            self.0
                .entry((id, reach))
                .or_insert_with(|| format!("{who} acts on {} with `{member}`", tree.title(id)));
        }
    }

    /// What touches the node alone.
    pub fn own(&self, id: NodeId) -> Option<&str> {
        self.0.get(&(id, Reach::Own)).map(String::as_str)
    }

    /// What touches the node, any that it is in, or any of the `sources` that move it.
    pub fn reaching(
        &self,
        tree: &Tree,
        id: NodeId,
        sources: impl IntoIterator<Item = NodeId>,
    ) -> Option<&str> {
        let outer = tree.upward(id).map(|outer| (outer, Reach::Within));
        let sources = sources.into_iter().map(|source| (source, Reach::Onward));
        let mut keys = [(id, Reach::Own)].into_iter().chain(sources).chain(outer);
        keys.find_map(|key| self.0.get(&key)).map(String::as_str)
    }
}

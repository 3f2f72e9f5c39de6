//! What a node's class says of it.

use super::tree::Node;

pub(super) fn is_tile_map(node: &Node) -> bool {
    matches!(node.class(), "TileMap" | "TileMapLayer")
}

/// Whether it is a body or a tile map of a class that only a level's ground has.
pub(super) fn is_ground(node: &Node) -> bool {
    is_tile_map(node) || matches!(node.class(), "StaticBody2D" | "AnimatableBody2D")
}

/// Whether it is a body or an area, whose children are its shapes.
pub(super) fn has_shapes(node: &Node) -> bool {
    node.class() == "Area2D" || node.class().ends_with("Body2D")
}

/// Whether nodes of this class have a place in 2D.
pub(super) fn is_placed(class: &str) -> bool {
    class.ends_with("2D")
        || ["TileMap", "TileMapLayer", "Sprite", "AnimatedSprite", "YSort", "CanvasGroup", "ParallaxLayer"]
            .contains(&class)
}

/// The ends of the names of the classes that are Controls.
const CONTROLS: [&str; 12] = [
    "Control",
    "Container",
    "Rect",
    "Panel",
    "Label",
    "Button",
    "Bar",
    "Edit",
    "Slider",
    "Separator",
    "Box",
    "List",
];

pub(super) fn is_control(class: &str) -> bool {
    CONTROLS.iter().any(|end| class.ends_with(end)) && class != "TouchScreenButton"
}

//! `HopgraphLink2D`, a way that the game carries a body along.

use godot::classes::{INode2D, Node2D};
use godot::prelude::*;

use crate::calls::is_in_editor;

const COLOUR: Color = Color::from_rgb(0.85, 0.55, 1.0);

/// A way between two places that the game itself takes a body along, such as a teleporter.
///
/// Put it on the ground where the way starts. An agent that takes it stands there and emits `link_reached`. It may be
/// added and freed in play.
#[derive(GodotClass)]
#[class(tool, init, base = Node2D)]
pub struct HopgraphLink2D {
    /// A node on the ground where the way ends.
    #[export]
    #[var(set)]
    end: Option<Gd<Node2D>>,

    /// Whether it leads back too.
    #[export]
    pub(crate) both_ways: bool,

    /// How long the way takes.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    pub(crate) time: f64,

    /// If this names a gate, the link works only while that is open; with `!` before the name, while it is shut.
    #[export]
    pub(crate) gate: GString,

    /// Where its end was when it was last drawn, in its own coordinates.
    drawn: Option<Vector2>,
    base: Base<Node2D>,
}

#[godot_api]
impl INode2D for HopgraphLink2D {
    fn ready(&mut self) {
        self.base_mut().set_process(is_in_editor());
    }

    fn process(&mut self, _delta: f64) {
        let end = self.end().map(|end| self.base().to_local(end));
        if std::mem::replace(&mut self.drawn, end) != end {
            self.base_mut().queue_redraw();
        }
    }

    fn draw(&mut self) {
        if let Some(end) = self.drawn {
            self.base_mut().draw_dashed_line(Vector2::ZERO, end, COLOUR);
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        self.end
            .is_none()
            .then(|| GString::from("It leads nowhere. Set End to a node at the far end."))
            .into_iter()
            .collect()
    }
}

#[godot_api]
impl HopgraphLink2D {
    #[func]
    fn set_end(&mut self, end: Option<Gd<Node2D>>) {
        self.end = end;
        self.base_mut().update_configuration_warnings();
    }
}

impl HopgraphLink2D {
    /// The global place of its far end.
    pub fn end(&self) -> Option<Vector2> {
        let end = self.end.as_ref().filter(|end| end.is_instance_valid() && end.is_inside_tree())?;
        Some(end.get_global_position())
    }
}

//! What the pointer does on the canvas.

mod brush;
mod edges;
mod markers;
mod outline;
mod select;
mod vertices;

use std::collections::BTreeSet;

use super::app::{App, Mode};
use super::state::selection::click_select;
use crate::behaviour::Sort;
use crate::document::{Document, Edit};
use crate::draw::{Ink, Scene};
use crate::sim::{Bounds, Kind, Shape, ShapeId, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Select,
    Rectangle,
    Polygon,
    Line,
    Brush,
    Eraser,
    Start,
    Marker(Sort),
}

impl Tool {
    pub fn hint(self) -> &'static str {
        match self {
            Self::Select => {
                "Click, Shift-click or drag a box to select. Double-click a side to add a vertex. Hold Ctrl to drag without snapping."
            }
            Self::Rectangle => "Drag from corner to corner.",
            Self::Polygon => "Click each corner. Enter or right-click finishes; Escape gives up.",
            Self::Line => "Drag one segment, or click each point and finish with Enter or right-click.",
            Self::Brush => "Drag to fill grid cells.",
            Self::Eraser => "Drag to empty grid cells.",
            Self::Start => "Click where play starts.",
            Self::Marker(Sort::Island) => "Drag an area. The nodes that it touches are an island.",
            Self::Marker(_) => "Click to place one. With Select, drag it or press Delete.",
        }
    }
}

/// The pointer this frame, in level px.
pub struct Pointer {
    pub at: Vec2,
    /// Where its button went down.
    pub origin: Vec2,
    pub clicked: bool,
    pub double_clicked: bool,
    pub right_clicked: bool,
    pub drag_started: bool,
    pub drag_stopped: bool,
    pub shift: bool,
    pub ctrl: bool,
}

#[derive(Default)]
pub struct Toolbox {
    pub tool: Tool,
    /// Of the shapes to be drawn.
    pub kind: Kind,
    /// Of the polygon or line being drawn.
    points: Vec<Vec2>,
    /// The chosen vertex, by shape and place in it.
    vertex: Option<(ShapeId, usize)>,
    drag: Option<Drag>,
    /// Where the next point would go.
    aim: Vec2,
}

enum Drag {
    /// A selection box, a new rectangle or a new segment, from this point.
    From(Vec2),
    /// From where, and the vertex that snaps.
    Shapes(Vec2, Vec2),
    /// The shape as it was, with the vertex that `Toolbox::vertex` names.
    Vertex(Shape),
    /// The cells so far, and where the pointer last was.
    Stroke(Vec<Bounds>, Vec2),
    TakeOff,
    /// The selected marker, or the far corner of an island.
    Marker {
        resizes: bool,
    },
}

impl Toolbox {
    /// Gives up whatever is half done. False if nothing was.
    pub fn cancel(&mut self, document: &mut Document) -> bool {
        self.vertex = None;
        let was_dragging = self.drag.take().is_some();
        if was_dragging {
            document.cancel_gesture();
        }
        was_dragging | !std::mem::take(&mut self.points).is_empty()
    }

    /// False if no outline is being drawn.
    pub fn take_back_point(&mut self) -> bool {
        self.points.pop().is_some()
    }
}

impl App {
    pub fn use_tool(&mut self, pointer: &Pointer) {
        self.tools.aim = self.snapped(pointer.at, pointer.ctrl, &BTreeSet::new());
        if pointer.drag_started {
            self.document.end_gesture();
        }
        if self.panels.question.as_ref().is_some_and(|question| question.is_picking()) {
            if let Some((place, question)) = self
                .analysis
                .shown()
                .terrain()
                .nearest(pointer.at)
                .filter(|_| pointer.clicked)
                .zip(self.panels.question.as_mut())
            {
                question.pick(self.analysis.shown(), place);
            }
        } else if self.mode == Mode::Play {
            edges::use_tool(self, pointer);
        } else {
            match self.tools.tool {
                Tool::Select => select::use_tool(self, pointer),
                Tool::Rectangle | Tool::Polygon | Tool::Line => outline::use_tool(self, pointer),
                Tool::Brush | Tool::Eraser => brush::use_tool(self, pointer),
                Tool::Start if pointer.clicked || pointer.drag_stopped => {
                    self.apply(&Edit::SetStart(self.tools.aim));
                    self.play.respawn_at_start(self.analysis.shown());
                }
                Tool::Start => {}
                Tool::Marker(sort) => markers::place(self, pointer, sort),
            }
        }
        if pointer.drag_stopped {
            self.tools.drag = None;
        }
    }

    /// Shows what the tool has hold of and what it would do.
    pub fn describe_tool(&self, scene: &mut Scene) {
        select::describe(self, scene);
        match self.tools.tool {
            _ if self.mode == Mode::Play || self.cursor.is_none() => {}
            Tool::Select => {}
            Tool::Rectangle | Tool::Polygon | Tool::Line | Tool::Marker(_) => outline::describe(self, scene),
            Tool::Brush | Tool::Eraser => brush::describe(self, scene),
            Tool::Start => scene.flag(self.tools.aim, Ink::Selected),
        }
    }

    /// `point` on a nearby vertex of any shape but the `moving` ones, or else on the grid. With
    /// `free`, it is only rounded to a pixel.
    fn snapped(&self, point: Vec2, free: bool, moving: &BTreeSet<ShapeId>) -> Vec2 {
        let (settings, reach) = (&self.settings, self.camera.reach());
        let near = self.shapes.within(Bounds::at(point).grown(reach, reach));
        let near = near.filter(|shape| settings.snap_to_vertices && !free && !moving.contains(&shape.id));
        let vertex = near
            .flat_map(|shape| shape.geometry.vertices())
            .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)));
        let step = if settings.snap_to_grid && !free { settings.cell() } else { 1.0 };
        vertex
            .filter(|vertex| vertex.distance(point) <= reach)
            .unwrap_or(point.map(|v| (v / step).round() * step + 0.0))
    }

    fn preview_drag(&mut self, edit: &Edit) {
        self.preview(egui::Id::new("canvas"), edit);
    }
}

fn outline_of(bounds: Bounds) -> Vec<Vec2> {
    crate::sim::Geometry::rect(bounds).outline()
}

//! What is selected.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::analysis::Findings;
use super::fixture::Fixture;
use crate::author::{Judged, middle_of, verify};
use crate::behaviour::MarkerId;
use crate::document::{Content, Document};
use crate::formats::Level;
use crate::nav::{EdgeId, Node, NodeId};
use crate::sim::{ShapeId, Vec2};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Selection {
    pub shapes: BTreeSet<ShapeId>,
    pub edges: BTreeSet<EdgeId>,
    pub marker: Option<MarkerId>,
    /// The selected link, by its index in the level.
    pub link: Option<usize>,
    pub fixture: Option<Fixture>,
    /// By a point on it, since an edit may give it another id.
    pub node: Option<Vec2>,
}

/// What is under the pointer, on the canvas or in a list.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hovered {
    Edge(EdgeId),
    Node(NodeId),
    Shape(ShapeId),
}

/// The shapes that are kept from being changed. It lasts while the level is open.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ShapeLocks {
    pub hidden: BTreeSet<ShapeId>,
    pub locked: BTreeSet<ShapeId>,
}

impl ShapeLocks {
    pub fn covers(&self, shape: ShapeId) -> bool {
        self.hidden.contains(&shape) || self.locked.contains(&shape)
    }

    pub fn all(&self) -> BTreeSet<ShapeId> {
        &self.hidden | &self.locked
    }
}

impl Selection {
    pub fn of_edges(edges: impl IntoIterator<Item = EdgeId>) -> Self {
        Self { edges: edges.into_iter().collect(), ..Self::default() }
    }

    pub fn of_node(node: &Node) -> Self {
        Self { node: Some(middle_of(node)), ..Self::default() }
    }

    pub fn of_link(index: usize) -> Self {
        Self { link: Some(index), ..Self::default() }
    }

    pub fn of_fixture(fixture: Fixture) -> Self {
        Self { fixture: Some(fixture), ..Self::default() }
    }

    pub fn of_shapes(shapes: impl IntoIterator<Item = ShapeId>) -> Self {
        Self { shapes: shapes.into_iter().collect(), ..Self::default() }
    }

    /// The last `count` shapes of `level`, which is where new ones go.
    pub fn of_last_shapes(level: &Level, count: usize) -> Self {
        Self::of_shapes(level.shapes.iter().rev().take(count).map(|shape| shape.id))
    }

    /// Whether it is shapes, a switch or an item, which can be copied and nudged.
    pub fn can_be_copied(&self) -> bool {
        !self.shapes.is_empty() || self.fixture.is_some()
    }

    /// The selected edge as the document has it now, if there is exactly one.
    pub fn edge(&self, document: &Document, shown: &Findings) -> Option<Judged> {
        let recording = document.recordings().get(*self.edges.first().filter(|_| self.edges.len() == 1)?)?;
        match shown.proven_graph().edges.get(&recording.id) {
            Some(judged) if Arc::ptr_eq(&judged.0, recording) => Some(judged.clone()),
            _ => Some((recording.clone(), Arc::new(verify(shown.terrain(), recording)))),
        }
    }

    /// Lets go of what `content` no longer has, of guarded shapes, and of the edges of any profile but `profile`.
    pub fn prune(&mut self, Content { level, recordings }: &Content, profile: &str, locks: &ShapeLocks) {
        self.shapes =
            level.shapes_among(&self.shapes).map(|shape| shape.id).filter(|&id| !locks.covers(id)).collect();
        self.link.take_if(|index| *index >= level.links.len());
        self.fixture.take_if(|fixture| fixture.bounds(level).is_none());
        self.marker.take_if(|marker| level.playtest.marker_ids().all(|marker_id| marker_id != *marker));
        self.edges.retain(|&id| recordings.get(id).is_some_and(|edge| edge.profile == profile));
    }
}

//! An edge that a change may have broken.

use crate::author::anchor::recording_of;
use crate::author::bake::{Setup, reproven};
use crate::author::conditions::at_any_clock;
use crate::formats::Recording;
use crate::nav::{Edge, Terrain};
use crate::sim::{Bounds, Pace, Vec2};

#[derive(Debug)]
pub(super) struct ClosedEdge {
    /// The edge as it was, with the node numbers of its time.
    pub edge: Edge,
    pub stake: Bounds,
    recording: Recording,
}

impl ClosedEdge {
    /// `edge` is sound on `terrain`.
    pub fn new(terrain: &Terrain, edge: Edge) -> Self {
        let (recording, path) = (recording_of(terrain, &edge), edge.path_from_take_off(terrain));
        let in_areas: f64 = path.windows(2).map(|step| terrain.world.area_cost(step[0], step[1]) - 1.0).sum();
        let run_up = edge.take_off_window.run_up.ticks_lost(terrain.gait_on(terrain.node(edge.from.node)));
        let own =
            edge.inputs.len() as f64 + run_up + in_areas + recording.surcharge(terrain.world.tick_rate());
        let recording = Recording { extra_cost: (edge.cost - own).max(0.0), ..recording };
        Self { stake: stake(terrain, &edge), edge, recording }
    }

    /// The edge on the terrain of `setup`, if it works there. A link needs ground at its ends, and no solid on a path that
    /// was traced.
    pub fn reopened(&self, setup: &Setup) -> Option<Edge> {
        let (terrain, edge) = (&*setup.terrain, &self.edge);
        let Some(path) = &edge.link_path else { return reproven(setup, &self.recording) };
        let [from, to] = [edge.from, edge.to].map(|end| terrain.place_again(end));
        let link = Edge::link(terrain, [from?, to?], edge.start_speed, edge.inputs.clone(), path);
        let is_blocked = !edge.is_ride() && path.iter().any(|&feet| terrain.world.is_buried(feet));
        let Edge { from, to, take_off_window, .. } = link;
        (!is_blocked).then(|| Edge { from, to, take_off_window, ..edge.clone() })
    }
}

/// The bounds of all the shapes that have a say in `edge`: on its run-up, from anywhere in its window, and until it stops.
pub(super) fn stake(terrain: &Terrain, edge: &Edge) -> Bounds {
    let (profile, window, path) =
        (terrain.profile(), &edge.take_off_window, edge.path_from_take_off(terrain));
    let gait = terrain.gait_on(terrain.node(edge.to.node));
    let slide = gait.braking_point(Pace { x: 0.0, speed: gait.top_speed }).abs();
    let run_up = path[0] + Vec2::new(window.run_up.rest_for(window.aim) - edge.from.position.x, 0.0);
    let around = Bounds::around(path).including(run_up);
    let around = if edge.conditions.is_empty() { around } else { at_any_clock(terrain, around) };
    around.grown(profile.width + window.width() + slide, profile.height + profile.step_height)
}

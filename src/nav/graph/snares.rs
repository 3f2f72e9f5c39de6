//! The switches that can shut a way, and where a body touches them without meaning to.
//!
//! A snare is a switch whose gate some edge needs to be shut, as where it takes a bridge away or lets a door down.

use super::edge::{Edge, TakeOffWindow, overtime};
use super::node::NodeId;
use super::terrain::Terrain;
use super::throws::{range_of, stretch_on};
use crate::sim::{Body, GateSet, Input, Trigger};

/// A move has to pass a switch with this many strides to spare on each side, since a pilot is never exact.
pub(crate) const SNARE_CLEARANCE: f64 = 1.0;
/// A take-off window is sampled this many strides apart.
const PITCH: f64 = 0.5;
/// A window is not cut down to fewer strides than this.
const LEAST_WINDOW: f64 = 1.5;
/// A body that has landed is followed for this many times an edge's overtime at most, until it has stopped.
const BRAKING: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Snares {
    pub gates: GateSet,
    /// In order of node.
    stretches: Vec<Stretch>,
    /// The index of each edge that may touch a snare, with that snare, in order of edge.
    touches: Vec<(usize, Trigger)>,
}

/// The columns of a node between which a body that stands there touches a switch.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stretch {
    pub node: NodeId,
    pub columns: [f64; 2],
    pub trigger: Trigger,
}

impl Stretch {
    /// Whether a body that goes to each of `columns` in turn sets foot on it.
    pub fn is_met(&self, columns: &[f64]) -> bool {
        columns.iter().any(|&x| x <= self.columns[1]) && columns.iter().any(|&x| x >= self.columns[0])
    }
}

impl Snares {
    /// It also cuts the window of each edge that clears a snare down to the take-offs from which it does.
    pub fn find(terrain: &Terrain, edges: &mut [Edge]) -> Self {
        let switches = &terrain.world.switches;
        if switches.is_empty() {
            return Self::default();
        }
        let gates =
            edges.iter().fold(GateSet::NONE, |gates, edge| gates | edge.needs().shut) & switches.gates;
        let mut snares = Self { gates, ..Self::default() };
        for trigger in switches.triggers.iter().filter(|trigger| gates.has(trigger.gate)) {
            snares.stretches.extend(stretches(terrain, trigger));
            for (index, edge) in edges.iter_mut().enumerate() {
                match window_clear_of(terrain, edge, trigger) {
                    Some(ends) => edge.take_off_window.ends = ends,
                    None if touches(terrain, edge, edge.take_off_window.aim, trigger)
                        || !runs_up_over(terrain, edge, edge.take_off_window.aim, trigger) =>
                    {
                        snares.touches.push((index, *trigger));
                    }
                    // A run-up is part of the walk to the edge.
                    None => {}
                }
            }
        }
        snares.stretches.sort_by_key(|stretch| stretch.node);
        snares.touches.sort_by_key(|(edge, _)| *edge);
        snares
    }

    pub fn on_node(&self, node: NodeId) -> impl Iterator<Item = &Stretch> {
        let first = self.stretches.partition_point(|stretch| stretch.node < node);
        self.stretches[first..].iter().take_while(move |stretch| stretch.node == node)
    }

    /// Those that a body may touch on the edge at `index`, or before it can stop afterwards.
    pub fn on_edge(&self, index: usize) -> impl Iterator<Item = &Trigger> {
        let first = self.touches.partition_point(|(edge, _)| *edge < index);
        self.touches[first..].iter().take_while(move |(edge, _)| *edge == index).map(|(_, trigger)| trigger)
    }
}

/// Where a body that stands on ground that stays in its place touches the switch.
pub(crate) fn stretches<'a>(
    terrain: &'a Terrain,
    trigger: &'a Trigger,
) -> impl Iterator<Item = Stretch> + 'a {
    let around = trigger.bounds.grown(terrain.profile().width / 2.0, terrain.profile().height);
    terrain.nodes_ever_in(around).filter(|node| node.motion().is_none()).filter_map(move |node| {
        Some(Stretch { node: node.id(), columns: stretch_on(terrain, node, trigger)?, trigger: *trigger })
    })
}

/// The ends of the part of the window of `edge` from which neither it nor its run-up touches the switch. It returns none
/// if too little is left.
pub(crate) fn window_clear_of(terrain: &Terrain, edge: &Edge, trigger: &Trigger) -> Option<[f64; 2]> {
    let (window, gait) = (edge.take_off_window, terrain.gait_on(terrain.node(edge.from.node)));
    let beyond = window.width() + window.run_up.end.x + (BRAKING * overtime(terrain)) as f64 * gait.stride();
    if edge.link_path.is_none() && !range_of(terrain, edge).grown(beyond, 0.0).overlaps(&trigger.bounds) {
        return Some(window.ends);
    }
    let is_clear =
        |x: &f64| !runs_up_over(terrain, edge, *x, trigger) && !touches(terrain, edge, *x, trigger);
    let aim = Some(window.aim).filter(is_clear)?;
    // The samples are counted from the aim, so a window that an export has stored is not cut a second time.
    let last_clear = |end: f64| {
        let pitch = (PITCH * gait.stride()).copysign(end - aim);
        let inside =
            (1..).map(|count| aim + pitch * f64::from(count)).take_while(|x| (end - x) * pitch > 0.0);
        inside.chain([end]).take_while(is_clear).last().unwrap_or(aim)
    };
    let cut = TakeOffWindow { ends: window.ends.map(last_clear), ..window };
    (cut == window || (cut.is_hittable(gait) && cut.width() >= LEAST_WINDOW * gait.stride()))
        .then_some(cut.ends)
}

fn runs_up_over(terrain: &Terrain, edge: &Edge, take_off: f64, trigger: &Trigger) -> bool {
    let columns = [edge.take_off_window.run_up.rest_for(take_off), take_off];
    stretches(terrain, trigger).any(|stretch| stretch.node == edge.from.node && stretch.is_met(&columns))
}

/// Whether a body that takes `edge` from the column `take_off`, and then brakes, touches the switch or all but does.
fn touches(terrain: &Terrain, edge: &Edge, take_off: f64, trigger: &Trigger) -> bool {
    let (world, mut state) = (&terrain.world, edge.proven_in());
    let near = trigger.bounds.grown(SNARE_CLEARANCE * terrain.gait().stride(), 0.0);
    let is_near = |body: Body| near.is_entered_by(world.body_bounds(body.position));
    if edge.link_path.is_some() {
        return edge.bodies(terrain).any(is_near);
    }
    let mut body = terrain.body_at(terrain.node(edge.from.node).place_at(take_off), edge.start_speed, &state);
    let gait = terrain.gait_on(terrain.node(edge.to.node));
    for tick in 0..edge.inputs.len() + BRAKING * overtime(terrain) {
        let input = match edge.inputs.get(tick) {
            Some(&input) => input,
            None if body.at_rest() || body.is_dead() => break,
            None if body.on_ground() => Input::toward(gait.brake(body.velocity.x)),
            None => edge.inputs.last().copied().unwrap_or_default(),
        };
        world.play(&mut body, input, &mut state);
        if is_near(body) {
            return true;
        }
    }
    false
}

//! Turns play into edges.

use std::fmt;

use crate::author::ProvenGraph;
use crate::author::anchor::{self, as_proven, drawn};
use crate::author::fault::{Cause, Fault};
use crate::author::verify::verify;
use crate::formats::Recording;
use crate::nav::{Edge, EdgeId, MAX_EDGE_TICKS, NodeId, Terrain};
use crate::sim::{Body, Drive, Events, Input, LevelState, Runs, Trigger, Vec2};

/// How many hops in a row may be joined into one edge.
const MAX_JOINED: usize = 12;

/// Watches a body tick by tick. Leaving a node starts a take, and reaching one ends it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Recorder {
    /// An edge that the next take is to replace, and so may be like.
    pub replaces: Option<EdgeId>,
    /// Every tick since the start of the oldest hop that a later one may be joined to.
    trail: Vec<Moment>,
    /// Where in the trail each such hop starts.
    hops: Vec<usize>,
    /// The first of `hops` that landed too fast to stop, and has led nowhere safe since.
    unfinished: Option<usize>,
    /// Where in the trail the take under way starts.
    take: Option<usize>,
    /// Whether that take has left its node. A dash starts one before then.
    has_left: bool,
}

#[derive(Clone, Debug)]
struct Moment {
    /// The level and the node before the tick.
    level: LevelState,
    node: Option<NodeId>,
    before: Body,
    input: Input,
    events: Events,
    after: Body,
}

/// How a take ended.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outcome {
    /// A new sound edge, which has no id yet, and how many hops it joins.
    Recorded(Box<(Recording, Edge)>, usize),
    Duplicate(EdgeId),
    /// It lands where it took off, and throws no switch.
    OnTheSpot,
    /// It landed too fast to stop. The next hop may be joined to it.
    Unfinished,
    Unsound(Fault),
    Died,
    TooLong,
}

impl Outcome {
    /// For telling of it, with each node called what `number` calls it.
    pub fn renumbered(&self, number: impl Fn(NodeId) -> NodeId) -> Self {
        let mut outcome = self.clone();
        match &mut outcome {
            Self::Recorded(made, _) => {
                made.1.from.node = number(made.1.from.node);
                made.1.to.node = number(made.1.to.node);
            }
            Self::Unsound(fault) => *fault = fault.renumbered(number),
            _ => {}
        }
        outcome
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Recorded(made, hops) => {
                let edge = &made.1;
                write!(
                    f,
                    "{} from node {} to node {}, {} tick{}",
                    edge.kind.label(),
                    edge.from.node,
                    edge.to.node,
                    edge.inputs.len(),
                    if edge.inputs.len() == 1 { "" } else { "s" }
                )?;
                if *hops > 1 { write!(f, " ({hops} hops joined)") } else { Ok(()) }
            }
            Self::Duplicate(id) => write!(f, "Not added: nearly the same as edge {id}"),
            Self::OnTheSpot => write!(f, "Not added: it lands where it took off"),
            Self::Unfinished => write!(f, "Too fast to stop here: carry on, and the hops are joined"),
            Self::Unsound(fault) => write!(f, "Not added: {fault}"),
            Self::Died => write!(f, "Died: the take is discarded"),
            Self::TooLong => write!(f, "Not added: an edge lasts {MAX_EDGE_TICKS} ticks at most"),
        }
    }
}

impl Recorder {
    /// Steps `body` with `input`, and says how any take that this ends came out. It leaves the clock as it is.
    pub fn step(
        &mut self,
        proven_graph: &ProvenGraph,
        body: &mut Body,
        input: Input,
        state: &mut LevelState,
    ) -> Vec<Outcome> {
        let (terrain, before) = (proven_graph.terrain(), *body);
        let (level, was_on) = (state.clone(), terrain.node_under(&before, state));
        let events = terrain.world.step_in(body, input, state);
        let is_on = terrain.node_under(body, &state.at(state.clock + 1));
        let leaves = was_on.is_some() && (is_on != was_on || events.landed);
        if self.take.is_none() && was_on.is_some() && !before.is_dashing() && (leaves || events.dashed) {
            self.take = Some(self.trail.len());
        }
        self.has_left |= leaves && self.take.is_some();
        self.trail.push(Moment { level, node: was_on, before, input, events, after: *body });

        if events.died || self.trail.len() > MAX_EDGE_TICKS {
            let had_take = std::mem::take(self).has_left;
            return Vec::from_iter(had_take.then_some(if events.died {
                Outcome::Died
            } else {
                Outcome::TooLong
            }));
        }
        let mut outcomes = Vec::new();
        if let Some(node) = is_on.filter(|_| !body.is_dashing()) {
            if let Some(start) = self.take.take().filter(|_| std::mem::take(&mut self.has_left)) {
                self.hops.push(start);
                outcomes = self.land(proven_graph, node);
            }
            // With no speed to carry, nothing that follows depends on what came before.
            if self.hops.is_empty() || self.hops.len() >= MAX_JOINED || body.at_rest() {
                self.forget();
            }
        }
        outcomes
    }

    fn forget(&mut self) {
        self.trail.clear();
        self.hops.clear();
        self.unfinished = None;
    }

    /// The feet's path in the take under way.
    pub fn path(&self) -> Vec<Vec2> {
        let moments = self.take.map_or(&[][..], |start| &self.trail[start..]);
        moments
            .first()
            .map(|first| first.before.position)
            .into_iter()
            .chain(moments.iter().map(|m| m.after.position))
            .collect()
    }

    pub fn has_take(&self) -> bool {
        self.has_left
    }

    fn land(&mut self, proven_graph: &ProvenGraph, node: NodeId) -> Vec<Outcome> {
        let last = self.hops.len() - 1;
        // The shortest run of hops, ending with this one and starting no later than `hop`, that is sound.
        let shortest = |hop: usize| {
            let mut attempts = (0..=hop).rev().map(|first| {
                (
                    self.hops.len() - first,
                    prove(proven_graph.terrain(), &self.trail[self.hops[first]..], node),
                )
            });
            let first = attempts.next()?;
            Some(if first.1.is_ok() {
                first
            } else {
                attempts.find(|(_, proof)| proof.is_ok()).unwrap_or(first)
            })
        };
        let mut proofs = Vec::from_iter(shortest(last));
        if let Some((_, Err(Fault { cause: Cause::CannotStop(_), .. }))) = proofs.first() {
            self.unfinished.get_or_insert(last);
            return vec![Outcome::Unfinished];
        }
        let joined = proofs.first().map_or(0, |(hops, proof)| if proof.is_ok() { *hops } else { 0 });
        proofs.extend(
            self.unfinished
                .filter(|first| self.hops.len() - first > joined)
                .and_then(shortest)
                .filter(|(_, proof)| proof.is_ok()),
        );
        self.unfinished = None;
        let outcome = |(hops, proof): (usize, Result<(Recording, Edge), Fault>)| match proof {
            Ok(made) if is_on_the_spot(proven_graph.terrain(), &made.1) => Outcome::OnTheSpot,
            Ok(made) => match proven_graph.sound().find(|edge| {
                Some(edge.id) != self.replaces && are_alike(proven_graph.terrain(), edge, &made.1)
            }) {
                Some(twin) => Outcome::Duplicate(twin.id),
                None => Outcome::Recorded(Box::new(made), hops),
            },
            Err(fault) => Outcome::Unsound(fault),
        };
        proofs.into_iter().map(outcome).collect()
    }
}

/// The edge that `moments` make, if it is sound. They start on a node and end on `node`.
fn prove(terrain: &Terrain, moments: &[Moment], node: NodeId) -> Result<(Recording, Edge), Fault> {
    let (first, last) = (&moments[0], &moments[moments.len() - 1]);
    let from = drawn(terrain, first.node.unwrap_or(node), first.before.position, first.level.time());
    let end = drawn(terrain, node, last.after.position, last.level.time().after(1)).position;
    // A proof has a lift that runs in step with the level.
    let (time, ends) = (first.level.time(), [from.node, node].map(|id| terrain.node(id).ground().part));
    let lift =
        ends.into_iter().flatten().find(|&part| part.drive != Drive::Always && time.runs_for(Some(part)) > 0);
    let clock = time.clock_of(lift);
    let attempt = |wait: u64| {
        let inputs = [vec![Input::NONE; wait as usize], self_contained(moments).to_vec()].concat();
        let draft =
            Recording::draft(&terrain.profile().name, from.position, first.before.velocity.x, inputs.into());
        let when = anchor::when(terrain, [from.node, node], clock.saturating_sub(wait), first.level.open);
        let recording = Recording { when, ..draft }.ending(end, terrain.node(node).bounds());
        verify(terrain, &recording).outcome.map(|edge| (recording, edge))
    };
    // A fall through a crumbling block began when the body first stood on it.
    let crumbles = terrain.node(from.node).ground().crumbles.iter().filter(|_| first.before.at_rest());
    let wait = crumbles.filter_map(|&shape| terrain.world.parts.crumble_of(shape));
    let wait = wait.map(|crumble| u64::from(crumble.after)).max();
    let (recording, edge) =
        attempt(0).or_else(|fault| wait.and_then(|wait| attempt(wait).ok()).ok_or(fault))?;
    Ok((as_proven(terrain, recording, &edge), edge))
}

/// The buttons of `moments`, changed so that they do the same to a body with no history: no
/// button held, no timer running, and facing either way.
fn self_contained(moments: &[Moment]) -> Runs {
    let mut inputs: Vec<Input> = (moments.iter())
        .map(|moment| match moment.events.dashed {
            true => {
                moment.input.with(Input::LEFT | Input::RIGHT, false)
                    | Input::toward(Some(moment.after.facing))
            }
            false => moment.input.with(Input::DASH, false),
        })
        .collect();
    let first = &moments[0];
    if first.events.jumped.is_some() || first.events.dropped {
        inputs[0] = inputs[0] | Input::JUMP;
    } else if first.before.held.has(Input::JUMP) {
        for input in inputs.iter_mut().take_while(|input| input.has(Input::JUMP)) {
            *input = input.with(Input::JUMP, false);
        }
    }
    // A press that is still buffered at the landing belongs to the next hop.
    let buffered = moments.iter().rev().take_while(|moment| moment.after.timers.jump_buffer > 0).count();
    for input in inputs.iter_mut().rev().take(buffered) {
        *input = input.with(Input::JUMP, false);
    }
    inputs.into()
}

/// One that stays on its node is of use if it clears something, or touches a switch.
fn is_on_the_spot(terrain: &Terrain, edge: &Edge) -> bool {
    let touches = |trigger: &Trigger| {
        edge.path(terrain).iter().any(|&feet| trigger.bounds.is_entered_by(terrain.world.body_bounds(feet)))
    };
    edge.from.node == edge.to.node
        && (edge.to.position.x - edge.from.position.x).abs() <= 2.0 * terrain.profile().width
        && !terrain.world.switches.triggers.iter().any(touches)
}

/// Whether having `b` would add nothing to having `a`.
pub(in crate::author) fn are_alike(terrain: &Terrain, a: &Edge, b: &Edge) -> bool {
    let near = terrain.profile().width.max(4.0 * terrain.gait().stride());
    let ticks = (a.inputs.len().max(b.inputs.len()) / 5).max(4);
    (a.from.node, a.to.node, a.kind) == (b.from.node, b.to.node, b.kind)
        && (a.from.position.x - b.from.position.x).abs() <= near
        && (a.to.position.x - b.to.position.x).abs() <= near
        && b.needs().includes(a.needs())
        && a.timing().is_none_or(|timing| timing.wait(b.proven_in().clock) == 0)
        && a.inputs.len().abs_diff(b.inputs.len()) <= ticks
}

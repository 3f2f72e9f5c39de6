//! Spreads a follower's search for a crossing over ticks, so that no step is slow.
//!
//! A search starts from the body as it is. If the answer comes too late for that, it is made again from where the body will
//! be once it has stood by for long enough. On ground that cannot be waited on, the way that was proven before it set out
//! stands in for an answer that is not ready.

use serde::{Deserialize, Serialize};

use super::crossing::{Crossing, ProvenLeg, Ways};
use super::on_node::OnNode;
use super::script::Script;
use super::trial::{Moment, is_uneventful};
use crate::nav::graph::{EdgeId, Graph, Place};
use crate::nav::route::{Itinerary, Surcharge};
use crate::sim::{Body, Input};

/// The ticks that a follower may play in one step.
const ALLOWANCE: usize = 600;
/// The longest that it stands by for one answer, in ticks.
const LONGEST_LEAD: usize = ALLOWANCE;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Lookahead {
    /// The ticks that it has played in this step.
    played: usize,
    /// The rest of the latest way that it has proven to safe ground.
    way: Vec<ProvenLeg>,
    pending: Option<Box<Pending>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Pending {
    /// The edge that it is for, unless it is for an escape.
    purpose: Option<EdgeId>,
    crossing: Crossing,
    /// After how many steps the way is to start, and how many have passed.
    lead: usize,
    age: usize,
    /// Whether it has been asked after in this step.
    is_wanted: bool,
}

/// A route with the place where it ends; none for any way to safe ground.
pub(super) type Purpose<'a> = Option<(&'a Itinerary, Place)>;

pub(super) enum Answer {
    /// The buttons up to the landing of the next edge.
    Go(Script),
    /// The body has to brake, and ask again on the next tick.
    StandBy,
    /// With the edge of the route that could not be taken.
    NoWay(Option<EdgeId>),
}

impl Lookahead {
    /// Ends a step in which it may have been asked.
    #[inline]
    pub fn end_step(&mut self) {
        self.played = 0;
        self.pending.take_if(|pending| !std::mem::take(&mut pending.is_wanted));
    }

    /// Goes on with any search on a graph of another layout, unless that `is_upset` by it.
    pub fn move_to(&mut self, graph: &Graph, is_upset: bool) {
        self.pending.take_if(|_| is_upset);
        self.pending.iter_mut().for_each(|pending| pending.crossing.move_to(graph));
    }

    /// Whether it has told the body to stand by in this step.
    pub fn stands_by(&self) -> bool {
        self.pending.as_ref().is_some_and(|pending| pending.is_wanted)
    }

    /// Whether a search is under way.
    pub fn is_busy(&self) -> bool {
        self.pending.is_some()
    }

    /// What `body` should do about `purpose`. A search for an escape goes on, whatever is asked.
    pub fn ask(&mut self, here: &OnNode, body: Body, surcharges: &[Surcharge], purpose: Purpose) -> Answer {
        let (node, ways) = (here.node.id(), Ways { graph: here.graph, surcharges });
        let edge = purpose.and_then(|(route, _)| route.first()).map(|(id, _)| id);
        let begin = |start: Moment, lead: usize, edge: Option<EdgeId>| {
            let crossing = match purpose.filter(|_| edge.is_some()) {
                Some((route, end)) => Crossing::following(ways, start, route, end),
                None => Crossing::escaping(ways, start, node),
            };
            Box::new(Pending { purpose: edge, crossing, lead, age: 0, is_wanted: true })
        };
        let known = self.pending.take().filter(|it| it.purpose == edge || it.purpose.is_none());
        let mut pending = known.unwrap_or_else(|| begin((body, here.state.clone()), 0, edge));
        match self.advance(&mut pending.crossing, ways) {
            Some(Err(failed)) => {
                let held = purpose.is_none().then(|| self.next_leg(here, body)).flatten();
                return held.map_or(Answer::NoWay(failed), Answer::Go);
            }
            Some(Ok(())) if pending.age >= pending.lead => {
                let Pending { purpose, crossing, lead, age, .. } = *pending;
                let held = std::mem::replace(&mut self.way, crossing.into_legs());
                if let Some(script) = (age == lead).then(|| self.next_leg(here, body)).flatten() {
                    return Answer::Go(script);
                }
                self.way = held;
                let lead = age + age / 4 + 2;
                let Some(start) = after_standing_by(here, body, lead) else { return Answer::NoWay(None) };
                pending = begin(start, lead, purpose);
            }
            Some(Ok(())) | None => {}
        }
        if let Some(script) = self.next_leg(here, body) {
            return Answer::Go(script);
        }
        (pending.age, pending.is_wanted) = (pending.age + 1, true);
        self.pending = Some(pending);
        Answer::StandBy
    }

    /// Whether it can tell at once that there is a way to safe ground from `start`. It then keeps that way.
    pub fn proves_escape(&mut self, here: &OnNode, start: Moment) -> bool {
        let ways = Ways { graph: here.graph, surcharges: &[] };
        let mut crossing = Crossing::escaping(ways, start, here.node.id());
        let is_proven = self.advance(&mut crossing, ways) == Some(Ok(()));
        if is_proven {
            self.way = crossing.into_legs();
        }
        is_proven
    }

    fn advance(&mut self, crossing: &mut Crossing, ways: Ways) -> Option<Result<(), Option<EdgeId>>> {
        let mut left = ALLOWANCE - self.played;
        let outcome = crossing.advance(ways, &mut left);
        self.played = ALLOWANCE - left;
        outcome
    }

    /// Takes out the next leg of its way, if that was proven from `body` and still works.
    fn next_leg(&mut self, here: &OnNode, body: Body) -> Option<Script> {
        let (OnNode { graph, state, .. }, ProvenLeg { start, script }) = (*here, self.way.first()?);
        let edge = graph.index_of(script.edge?.0).ok().filter(|&index| graph.is_open(index, state))?;
        let holds = start.0 == body
            && graph.edges()[edge].needs().are_met(state.open)
            && (start.1 == *state || script.lands(graph, body, state));
        holds.then(|| self.way.remove(0).script)
    }
}

/// The body and the level after braking for `ticks`; none if that is too long, or the body cannot stay on its node.
fn after_standing_by(here: &OnNode, mut body: Body, ticks: usize) -> Option<Moment> {
    let (OnNode { graph, node, .. }, mut state) = (*here, here.state.clone());
    let end = state.clock + ticks as u64;
    while state.clock < end && ticks <= LONGEST_LEAD {
        let (before, input) = (body, Input::toward(OnNode::new(graph, &state, node, &body).brake()));
        graph.world().play(&mut body, input, &mut state);
        if !graph.terrain.has_landed(&body, node.id(), &state) {
            return None;
        } else if body == before && is_uneventful(&graph.terrain, node) {
            state.move_to(end);
        }
    }
    (ticks <= LONGEST_LEAD).then_some((body, state))
}

//! Takes a plan over to a graph whose nodes and edges have other indices, as after a change in play.

use super::{Journey, Plan, TimedQuery};
use crate::nav::graph::Graph;
use crate::nav::route::goal::{Destination, Destinations};
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::timetable::Departure;

impl Journey {
    /// Returns none if `graph` lacks any of the plan. A plan that ends short of the goal is not worth keeping either.
    pub(super) fn renumber(&mut self, graph: &Graph) -> Option<()> {
        let end = graph.terrain.place_again(self.plan.filter(|plan| plan.substitute.is_none())?.end)?;
        self.route = renumbered(graph, &self.route)?;
        let edge = |(_, index): (_, u32)| &graph.edges()[index as usize];
        let start = self.route.first().map_or(end.node, |first| edge(first).from.node);
        let last = self
            .route
            .iter()
            .map(edge)
            .try_fold(start, |node, edge| (edge.from.node == node).then_some(edge.to.node))?;
        self.plan = Some(Plan { end, start, substitute: None, errand: None });
        self.timed_query = self.timed_query.take().and_then(|query| query.renumbered(graph)).map(Box::new);
        (last == end.node).then_some(())
    }
}

impl TimedQuery {
    fn renumbered(&self, graph: &Graph) -> Option<Self> {
        let [only] = *self.to else { return None };
        let [from, place] = [self.from, only.place].map(|place| graph.terrain.place_again(place));
        let answer = renumbered(graph, &self.answer)?;
        let proven = match self.departure.proven {
            Some((index, ticks)) if index == self.answer.first()?.1 => Some((answer.first()?.1, ticks)),
            Some(_) => return None,
            None => None,
        };
        let to = Destinations::One(Destination { place: place?, ..only });
        Some(Self { from: from?, to, departure: Departure { proven, ..self.departure }, answer })
    }
}

fn renumbered(graph: &Graph, route: &Itinerary) -> Option<Itinerary> {
    let hops = route.iter().map(|(id, _)| Some((id, graph.index_of(id).ok()? as u32)));
    Some(Itinerary::from_last(hops.collect::<Option<Vec<_>>>()?.into_iter().rev()))
}

//! Routes by way of switches: to a lever, and on through its door while that is open.
//!
//! The search goes forward, over the landings of edges and the states of the gates. At first it takes each door that has a
//! switch to be open. It then searches again with the doors that the answer went through as they really are, until an
//! answer takes nothing on trust. So a lever that is of no use to the trip costs nothing.
//!
//! Snares are dealt with in the same way. It pays no heed to them at first, and searches again for a way that spares those
//! with which the answer would have shut its own way.

mod search;
mod tripped;

use std::borrow::Cow;

use super::errand::Way;
use super::query::RouteQuery;
use super::timetable::LANDING_STEPS;
use super::visits::Visits;
use crate::sim::{GateSet, LevelState};
use search::{Assumptions, Search};

/// It gives up after looking at this many stops, and this many more for each edge of the graph.
const MOST_STOPS: (usize, usize) = (10_000, 8);

/// The gates that have a switch, and are not open for good.
pub(super) fn switchable(query: RouteQuery) -> GateSet {
    query.graph.world().switches.gates & !query.state.lasting_gates()
}

/// The level for a route that throws no switch and is in no hurry. The gates that are open for a while only are shut, but
/// for those that the body's own ground needs.
pub(super) fn settled<'a>(query: RouteQuery<'a>) -> Cow<'a, LevelState> {
    let ground = query.graph.terrain.node(query.from.node).ground();
    let needed = ground.needs.open | ground.drive().gate().into_iter().collect();
    let mut state = Cow::Borrowed(query.state);
    for gate in (switchable(query) & query.state.open & !needed).iter() {
        state.to_mut().set_open(gate, false);
    }
    state
}

/// The quickest way that throws no switch that `visits` have used up. The work is added to `steps`.
pub(super) fn quickest(query: RouteQuery, visits: &Visits, steps: &mut usize) -> Option<Way> {
    let gates = switchable(query);
    let mut assumed = Assumptions {
        heeded: gates & query.state.open,
        unheeded: gates & !query.state.open,
        feared: GateSet::NONE,
        may_hold: false,
    };
    let mut stops_left = MOST_STOPS.0 + MOST_STOPS.1 * query.graph.edges().len();
    // A body may yet miss a snare that it cannot be sure to, so a way over one is better than none.
    let mut way = None;
    loop {
        let mut search = Search::new(query, assumed, visits);
        let (before, found) = (stops_left, search.run(&mut stops_left));
        *steps += LANDING_STEPS * (before - stops_left);
        match found {
            None if assumed.may_hold || (assumed.heeded & query.graph.world().parts.driving).is_empty() => {
                return way;
            }
            None => assumed.may_hold = true,
            Some(last) if !last.trusted.is_empty() => {
                assumed.heeded = assumed.heeded | last.trusted;
                assumed.unheeded = assumed.unheeded & !last.trusted;
            }
            Some(last) if last.snared.is_empty() => return search.way_to(last),
            Some(last) => (way, assumed.feared) = (search.way_to(last), assumed.feared | last.snared),
        }
    }
}

//! The shortest path for a flyer: A* over the corners that see each other.
//!
//! What a corner sees is found a few cells at a time, and the views that are left wait in the frontier with the corners.
//! So no piece of work is large, a view that leads away from the goal is seldom followed, and a search can stop anywhere.

use std::collections::BTreeMap;
use std::task::Poll;

use serde::{Deserialize, Serialize};

use super::allowance::Allowance;
use super::path::{Air, FlightPath, Shunned, Tracing};
use super::queue::Queue;
use crate::nav::graph::{SLACK, View};
use crate::sim::{Bounds, Vec2};

/// A view that does not split is followed through this many cells before it waits its turn again.
const CELLS_AT_ONCE: usize = 6;
/// What it counts for to find the ends of a search and the straight way between them, in steps.
const SETTING_OUT: usize = 20;
/// A search of more than so many visits no longer fits a processor's cache, so each lead counts a step more, and
/// another for each time that it grows fourfold.
const SMALL: usize = 2048;

/// A search that is under way. It holds indices into one airspace.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FlightSearch {
    from: Vec2,
    /// Any of these will do. There is at least one.
    goals: Vec<Vec2>,
    /// Whether they are what was asked for, and not just the nearest that the flyer's region has.
    is_exact: bool,
    /// The centre and the radius of a circle round the goals.
    circle: (Vec2, f64),
    shunned: Shunned,
    visits: Vec<Visit>,
    /// For each corner that has been seen, the least cost of getting there, in px.
    costs: BTreeMap<u32, f64>,
    frontier: Queue<Lead>,
    best: Option<Finish>,
    /// It is none until the best way is known.
    tracing: Option<Tracing>,
    steps: usize,
}

/// One way of getting to a corner, or with no corner the start.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Visit {
    corner: Option<u32>,
    at: Vec2,
    cost: f64,
    /// The index of the visit before it.
    before: u32,
}

/// What is still to be looked at from the visit with this index: a view, or with none all that is round it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Lead {
    visit: u32,
    view: Option<View>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Finish {
    visit: u32,
    goal: Vec2,
    cost: f64,
}

impl FlightSearch {
    /// From a place where a flyer fits to the nearest such place to `target`.
    pub fn new(air: Air, from: Vec2, target: Vec2) -> Self {
        let Air { airspace, state, .. } = air;
        let region = airspace.mesh.region_at(from);
        let goal = airspace.nearest(target, state).filter(|&goal| airspace.mesh.region_at(goal) == region);
        let to = goal.or_else(|| airspace.nearest_in(target, region, state)).unwrap_or(from);
        Self { is_exact: goal.is_some(), ..Self::between(from, vec![to]) }
    }

    /// To whichever of `goals` is cheapest. They have to be in the region of `from`. It returns none if there are none.
    pub fn to_any(from: Vec2, goals: Vec<Vec2>) -> Option<Self> {
        (!goals.is_empty()).then(|| Self::between(from, goals))
    }

    fn between(from: Vec2, goals: Vec<Vec2>) -> Self {
        let bounds = Bounds::around(goals.iter().copied());
        let centre = (bounds.min + bounds.max) * 0.5;
        let radius = goals.iter().fold(0.0, |most, goal| goal.distance(centre).max(most));
        Self {
            from,
            goals,
            is_exact: true,
            circle: (centre, radius),
            shunned: Shunned::default(),
            visits: Vec::new(),
            costs: BTreeMap::new(),
            frontier: Queue::new(),
            best: None,
            tracing: None,
            steps: 0,
        }
    }

    /// The same search for a path that does not count on what is `shunned`.
    pub fn shunning(self, shunned: &Shunned) -> Self {
        Self { shunned: shunned.clone(), ..self }
    }

    /// A whole search at once, for a question that has to be answered now.
    pub fn path(air: Air, from: Vec2, target: Vec2) -> FlightPath {
        let mut search = Self::new(air, from, target);
        loop {
            if let Poll::Ready(path) = search.resume(air, &mut { Allowance::ENDLESS }) {
                return path;
            }
        }
    }

    pub fn start(&self) -> Vec2 {
        self.from
    }

    /// The goal that the best way so far leads to.
    pub fn goal(&self) -> Option<Vec2> {
        self.best.map(|best| best.goal)
    }

    /// How many steps it has taken.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The least that the path can still turn out to count for, in px.
    pub fn least_cost(&self) -> f64 {
        self.frontier.least().unwrap_or(f64::INFINITY).min(self.best_cost())
    }

    /// Carries on until it is done or `allowance` is spent.
    pub fn resume(&mut self, air: Air, allowance: &mut Allowance) -> Poll<FlightPath> {
        let (before, mut path) = (allowance.taken(), None);
        while path.is_none() && !allowance.is_spent() {
            if let Some(tracing) = &mut self.tracing {
                path = tracing.advance(air, allowance);
            } else if self.visits.is_empty() {
                self.set_out(air, allowance);
            } else if let Some(lead) = self.next_lead() {
                self.follow(air, lead, allowance);
            } else if let Some(finish) = self.best {
                self.tracing = Some(self.way_to(finish, allowance));
            } else {
                path = Some(FlightPath::nowhere(self.from));
            }
        }
        self.steps += allowance.taken() - before;
        path.map_or(Poll::Pending, Poll::Ready)
    }

    fn set_out(&mut self, air: Air, allowance: &mut Allowance) {
        self.visits.push(Visit { corner: None, at: self.from, cost: 0.0, before: 0 });
        let mut shortest = f64::INFINITY;
        for index in 0..self.goals.len() {
            let goal = self.goals[index];
            allowance.take(SETTING_OUT);
            shortest = shortest.min(self.from.distance(goal));
            if air.airspace.mesh.sees(self.from, goal) {
                self.finish(air, 0, goal, allowance);
            }
        }
        self.frontier.push(shortest, Lead { visit: 0, view: None });
    }

    fn next_lead(&mut self) -> Option<Lead> {
        self.frontier.least().filter(|&least| least < self.best_cost())?;
        self.frontier.pop()
    }

    fn best_cost(&self) -> f64 {
        self.best.map_or(f64::INFINITY, |best| best.cost)
    }

    fn follow(&mut self, air: Air, Lead { visit, view }: Lead, allowance: &mut Allowance) {
        let (mesh, Visit { corner, at, cost, before }) = (&air.airspace.mesh, self.visits[visit as usize]);
        allowance.take(1 + (4 * self.visits.len() / SMALL).max(1).ilog2() as usize / 2);
        if let Some(view) = view {
            return self.look(air, visit, view, allowance);
        } else if corner.is_some_and(|corner| self.costs[&corner] < cost) {
            return;
        }
        // Where only length counts, a shortest path turns toward each corner that it rounds.
        let is_taut = !air.airspace.has_extra_costs && self.shunned.zones.is_empty();
        let heading = at - self.visits[before as usize].at;
        let rounded = corner.filter(|_| is_taut).map(|corner| mesh.corners[corner as usize]);
        for cell in mesh.cells_at(at) {
            allowance.take(1);
            self.note_sights(air, visit, cell, |_| true, allowance);
            let views = View::all_round(cell).into_iter();
            for view in views.filter_map(|view| rounded.map_or(Some(view), |it| view.round(&it, heading))) {
                for next in view.beyond(mesh, at) {
                    self.put_off(air, visit, next);
                }
            }
        }
    }

    fn look(&mut self, air: Air, visit: u32, mut view: View, allowance: &mut Allowance) {
        let (mesh, eye) = (&air.airspace.mesh, self.visits[visit as usize].at);
        for _ in 0..CELLS_AT_ONCE {
            allowance.take(1);
            self.note_sights(air, visit, view.cell(), |point| view.holds(eye, point), allowance);
            let mut beyond = view.beyond(mesh, eye);
            let Some(first) = beyond.next() else { return };
            view = first;
            if let Some(second) = beyond.next() {
                for other in [second].into_iter().chain(beyond) {
                    allowance.take(1);
                    self.put_off(air, visit, other);
                }
                break;
            }
        }
        self.put_off(air, visit, view);
    }

    fn put_off(&mut self, air: Air, visit: u32, view: View) {
        let (Visit { at, cost, .. }, (centre, radius)) = (self.visits[visit as usize], self.circle);
        let least = cost + view.shortest_way(&air.airspace.mesh, at, centre) - radius - SLACK;
        if least < self.best_cost() {
            self.frontier.push(least, Lead { visit, view: Some(view) });
        }
    }

    /// Goes on from a visit to the goals and the corners of `cell` that are in sight.
    fn note_sights(
        &mut self,
        air: Air,
        visit: u32,
        cell: usize,
        is_in_sight: impl Fn(Vec2) -> bool,
        allowance: &mut Allowance,
    ) {
        let (mesh, Visit { corner, at, cost, .. }) = (&air.airspace.mesh, self.visits[visit as usize]);
        let (cell, own) = (&mesh.cells[cell], corner.map(|corner| &mesh.corners[corner as usize]));
        let leads_to = |point: Vec2| is_in_sight(point) && own.is_none_or(|own| own.is_tangent_toward(point));
        allowance.take((self.goals.len() + cell.corners.len()) / 8);
        for index in 0..self.goals.len() {
            let goal = self.goals[index];
            let is_in_column = cell.shape.left - SLACK <= goal.x && goal.x <= cell.shape.right + SLACK;
            if is_in_column && cell.shape.contains(goal, SLACK) && leads_to(goal) {
                self.finish(air, visit, goal, allowance);
            }
        }
        for &index in &cell.corners {
            let next = &mesh.corners[index as usize];
            if !(leads_to(next.at) && next.is_tangent_toward(at)) {
                continue;
            }
            allowance.take(1);
            let known = self.costs.get(&index).copied().unwrap_or(self.best_cost()) - SLACK;
            if cost + at.distance(next.at) >= known {
                continue;
            }
            let cost = cost + air.price([at, next.at], &self.shunned, allowance);
            if cost < known {
                let rest = (next.at.distance(self.circle.0) - self.circle.1).max(0.0);
                allowance.take(1);
                self.costs.insert(index, cost);
                self.frontier.push(cost + rest, Lead { visit: self.visits.len() as u32, view: None });
                self.visits.push(Visit { corner: Some(index), at: next.at, cost, before: visit });
            }
        }
    }

    fn finish(&mut self, air: Air, visit: u32, goal: Vec2, allowance: &mut Allowance) {
        let last = self.visits[visit as usize];
        let cost = last.cost + air.price([last.at, goal], &self.shunned, allowance);
        if cost < self.best_cost() - SLACK {
            self.best = Some(Finish { visit, goal, cost });
        }
    }

    fn way_to(&self, finish: Finish, allowance: &mut Allowance) -> Tracing {
        let visit = |index: u32| self.visits[index as usize];
        let visits = std::iter::successors(Some(visit(finish.visit)), |last| Some(visit(last.before)));
        let corners = Vec::from_iter(visits.map_while(|visit| visit.corner));
        allowance.take(1 + corners.len() / 8);
        Tracing::new([self.from, finish.goal], corners, finish.cost, self.is_exact)
    }
}

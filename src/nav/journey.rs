//! Where a follower or a pilot is going, and by which edges. It knows nothing of buttons.

use serde::{Deserialize, Serialize};

use super::search::{Pending, Surcharge};
use super::target::Target;
use super::{Edge, EdgeId, Graph, NodeId, Place, Planner};
use crate::sim::Vec2;

/// A target that moves along its node gets a new route every this many strides.
const REPLAN_STRIDES: f64 = 16.0;

#[derive(Clone, Debug, Default, PartialEq)]
// What every tick reads comes first, in as few cache lines as can be.
#[repr(C)]
pub(super) struct Journey {
    /// The layout and the stamp of the graph that all of this refers to.
    pub graph: (u64, u64),
    pub target: Option<Target>,
    /// The standing position nearest to the target, once it has been looked up.
    pub goal: Option<Place>,
    pub plan: Option<Plan>,
    /// The edges still to take, last first, each with its index in the graph.
    pub route: Vec<(EdgeId, u32)>,
    /// For edges that have given trouble.
    pub surcharges: Vec<Surcharge>,
    /// Whether a goal on the same node is walked to, with no search for a shortcut.
    pub on_foot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    /// The goal as it was.
    goal: Place,
    /// The node on which the rest of the route begins.
    start: NodeId,
    /// Where the route ends instead, if the goal cannot be reached.
    substitute: Option<Place>,
}

/// What a body on a node has to do next.
#[derive(Clone, Copy, Debug)]
pub(super) enum Leg<'a> {
    /// It has no target.
    Rest,
    /// The planner has used up its budget.
    Wait,
    Take(&'a Edge),
    /// With whether that is the goal, and not just the nearest that it can get.
    WalkTo(Place, bool),
}

impl Journey {
    /// A target that is no point clears it.
    #[inline]
    pub fn set_target(&mut self, to: Vec2) {
        if !(to.x.is_finite() && to.y.is_finite()) {
            self.clear_target();
            return;
        }
        self.on_foot = false;
        self.target = Some(self.target.map_or(Target::new(to), |target| target.moved(to)));
    }

    pub fn clear_target(&mut self) {
        self.target = None;
        self.goal = None;
        self.lose_way();
    }

    /// Drops the route, since the body is not where it leads from.
    pub fn lose_way(&mut self) {
        self.plan = None;
        self.route.clear();
    }

    #[inline]
    pub fn is_on(&self, graph: &Graph) -> bool {
        self.graph == (graph.layout, graph.stamp)
    }

    /// Whether its plan was made on `graph` as it is, for the target where it is.
    #[inline]
    pub fn is_unchanged(&self, graph: &Graph) -> bool {
        self.is_on(graph) && self.plan.is_some() && self.target.is_some_and(|target| target.is_still())
    }

    /// Forgets what it had worked out on another graph, or on this one before it changed.
    pub fn move_to(&mut self, graph: &Graph) {
        self.graph = (graph.layout, graph.stamp);
        self.goal = None;
        self.lose_way();
    }

    /// Once a tick, for a body at `feet`.
    #[inline]
    pub fn watch_target(&mut self, graph: &Graph, feet: Vec2) {
        if self.target.as_mut().is_some_and(|target| target.tick(graph.world(), feet)) {
            self.goal = None;
        }
    }

    #[inline]
    pub fn look_up_goal(&mut self, graph: &Graph, planner: &mut Planner) {
        if let (Some(target), None) = (self.target, self.goal) {
            self.goal = planner.goal(graph, target.aim);
        }
    }

    /// The goal must have been looked up.
    #[inline]
    pub fn next_leg<'a>(&mut self, graph: &'a Graph, planner: &mut Planner, here: Place) -> Leg<'a> {
        let Some(goal) = self.goal else { return Leg::Rest };
        let planned = self.keep_planned(graph, planner, here, goal);
        let next = self.route.last().and_then(|&(_, index)| graph.edges().get(index as usize));
        match (next.filter(|edge| edge.from.node == here.node), planned) {
            (Some(edge), _) => Leg::Take(edge),
            (None, Ok(plan)) => Leg::WalkTo(plan.substitute.unwrap_or(goal), plan.substitute.is_none()),
            (None, Err(Pending)) => Leg::Wait,
        }
    }

    /// The plan, made afresh if the goal has moved far or the body is not where it should be.
    #[inline]
    fn keep_planned(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        here: Place,
        goal: Place,
    ) -> Result<Plan, Pending> {
        if self.on_foot && here.node == goal.node {
            self.route.clear();
            return Ok(*self.plan.insert(Plan { goal, start: here.node, substitute: None }));
        }
        let drift = REPLAN_STRIDES * graph.terrain.gait().stride();
        match self.plan {
            Some(plan) if plan.goal.node != goal.node => {
                self.surcharges.retain(|surcharge| !surcharge.closes())
            }
            Some(plan)
                if plan.start == here.node && (plan.goal.position.x - goal.position.x).abs() <= drift =>
            {
                return Ok(plan);
            }
            Some(_) => {}
            None => self.route.clear(),
        }
        let mut substitute = None;
        if !planner.plan(graph, here, goal, &self.surcharges, &mut self.route)? {
            let end = *substitute.insert(planner.substitute(graph, here, goal.position, &self.surcharges));
            planner.plan(graph, here, end, &self.surcharges, &mut self.route)?;
        }
        Ok(*self.plan.insert(Plan { goal, start: here.node, substitute }))
    }

    /// Moves the plan past `edge`, which the body now takes.
    pub fn set_off(&mut self, edge: &Edge) {
        self.route.pop();
        self.plan = self.plan.map(|plan| Plan { start: edge.to.node, ..plan });
    }

    /// Makes `edge` cost `ticks` more from now on, and plans again. An endless cost closes it until the
    /// goal moves to another node.
    pub fn charge(&mut self, edge: EdgeId, ticks: f64) {
        self.surcharges.retain(|surcharge| surcharge.edge != edge);
        self.surcharges.push(Surcharge { edge, ticks });
        self.plan = None;
    }

    pub fn has_closed_an_edge(&self) -> bool {
        self.surcharges.iter().any(Surcharge::closes)
    }

    /// In order.
    pub fn edges_to_take(&self) -> impl Iterator<Item = EdgeId> + '_ {
        self.route.iter().rev().map(|&(id, _)| id)
    }

    /// Where its route ends, and whether that is its goal and not just the nearest that it can get.
    pub fn destination(&self) -> Option<(Place, bool)> {
        let plan = self.plan?;
        Some((plan.substitute.or(self.goal).unwrap_or(plan.goal), plan.substitute.is_none()))
    }
}

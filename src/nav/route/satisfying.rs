//! The places that would satisfy a goal, for drawing.

use super::goal::{Aim, Band, Fit, Goal, Rule};
use super::planner::Planner;
use crate::nav::graph::{Columns, Graph, Node, NodeId};
use crate::sim::{Bounds, LevelState, Vec2};

/// A flyer's places are shown by no more lines than this, each tried at as many places.
const MOST_LINES: f64 = 64.0;

impl Planner {
    /// Lines through the places where a body at `feet` would satisfy `goal`, for a game to draw. A single place is a line
    /// of one point, and a flyer's air is hatched.
    pub fn places_for(
        &mut self,
        graph: &Graph,
        goal: &Goal,
        feet: Vec2,
        state: &LevelState,
    ) -> Vec<Vec<Vec2>> {
        let spots = |points: &[Vec2]| {
            points.iter().filter_map(|&point| Some(vec![graph.nearest_spot(point, state)?])).collect()
        };
        let band = match goal.rule {
            Rule::Plain(target) => return spots(target.point().as_slice()),
            Rule::Patrol => return spots(goal.points()),
            Rule::Reach(band) if band.max == 0.0 => return spots(goal.points()),
            _ if graph.profile().flies() => return hatching(graph, goal, state),
            Rule::Flee { distance } => return far_from(graph, goal.points(), distance, state),
            Rule::Reach(band) => band,
            Rule::Wander { radius } => Band { min: 0.0, max: radius, needs_sight: false },
        };
        let centre = |&point: &Vec2| self.centre_of(graph, &Aim::new(point, state.clock), state);
        let (centres, fit) = (
            Vec::from_iter(goal.points().iter().map(centre)),
            Fit { inset: graph.profile().width / 2.0, depth: 0.0 },
        );
        let field = self.memos.field(graph, state, &centres, band, fit);
        let home = graph.nearest_in(feet, state).filter(|_| matches!(goal.rule, Rule::Wander { .. }));
        let home = home.map(|place| (place.node, self.memos.components(graph, state)));
        let has_way_back =
            |node: NodeId| home.as_ref().is_none_or(|(home, components)| components.are_joined(*home, node));
        let patches = field.patches().iter().filter(|patch| field.is_met && has_way_back(patch.node));
        patches
            .flat_map(|patch| lines(graph, graph.terrain.node(patch.node), &patch.columns, state))
            .collect()
    }
}

fn lines(graph: &Graph, node: &Node, columns: &Columns, state: &LevelState) -> Vec<Vec<Vec2>> {
    let shift = graph.terrain.shift(node, state.time());
    let line = |[left, right]: [f64; 2]| {
        node.points_between(left, right).into_iter().map(|point| point + shift).collect()
    };
    columns.spans().map(line).collect()
}

fn far_from(graph: &Graph, threats: &[Vec2], distance: f64, state: &LevelState) -> Vec<Vec<Vec2>> {
    let on_node = |node: &Node| {
        let shift = graph.terrain.shift(node, state.time());
        let without = |columns: Columns, &threat: &Vec2| {
            columns.without(&Columns::within(node, threat - shift, distance))
        };
        lines(
            graph,
            node,
            &threats.iter().fold(Columns::of([node.safe_span(graph.profile().width / 2.0)]), without),
            state,
        )
    };
    graph
        .nodes()
        .iter()
        .filter(|node| node.is_safe() && graph.terrain.is_there(node, state))
        .flat_map(on_node)
        .collect()
}

fn hatching(graph: &Graph, goal: &Goal, state: &LevelState) -> Vec<Vec<Vec2>> {
    let Some(airspace) = &graph.terrain.airspace else { return Vec::new() };
    let around = Bounds::around(goal.points().iter().copied());
    let region = match goal.rule {
        Rule::Reach(Band { max: far, .. }) | Rule::Wander { radius: far } => {
            around.grown(far, far).overlap(airspace.mesh.extent.union(around))
        }
        _ => airspace.mesh.extent,
    };
    let pitch = (graph.profile().width / 2.0).max(region.size().x.max(region.size().y) / MOST_LINES);
    let steps = |from: f64, length: f64| {
        (0..=(length / pitch) as usize).map(move |index| from + index as f64 * pitch)
    };
    let row = |y: f64| {
        let holds =
            |spot: Vec2| airspace.mesh.region_at(spot).is_some() && goal.is_met_at(graph, spot, state);
        let spots = Vec::from_iter(
            steps(region.min.x, region.size().x).map(|x| Some(Vec2::new(x, y)).filter(|&spot| holds(spot))),
        );
        let runs =
            spots.split(Option::is_none).filter_map(|run| Some(vec![(*run.first()?)?, (*run.last()?)?]));
        Vec::from_iter(runs)
    };
    steps(region.min.y, region.size().y).flat_map(row).collect()
}

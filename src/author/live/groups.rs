//! Shapes that are replaced together, such as those of a layer of tiles. An engine's add-on numbers the groups from 1, and so
//! needs no record of which indices their pieces have.

use std::collections::BTreeMap;
use std::ops::Range;

use super::LiveGraph;
use super::shapes::reach_of;
use crate::formats::Error;
use crate::sim::{Bounds, Shape, Vec2};

impl LiveGraph {
    /// Puts the shapes at these indices in a group. It is for engines' add-ons.
    #[doc(hidden)]
    pub fn set_group(&mut self, group: u32, shapes: Range<usize>) -> Result<(), Error> {
        let missing = || Error::new(format!("the level has no shapes {} to {}", shapes.start, shapes.end));
        self.groups.get_mut(shapes.clone()).ok_or_else(missing)?.fill(group);
        Ok(())
    }

    /// Gives each group these shapes in place of its own, all as one change. It is for engines' add-ons.
    ///
    /// A long wall becomes other shapes when one tile is taken out of it. So the caller may give the corners of boxes
    /// outside which the new shapes cover just what the old did, and then only the edges near those boxes are closed.
    #[doc(hidden)]
    pub fn replace_groups(
        &mut self,
        groups: BTreeMap<u32, Vec<Shape>>,
        within: Option<&[[Vec2; 2]]>,
    ) -> Result<(), Error> {
        self.check_new(groups.values().flatten())?;
        let mut old: BTreeMap<(u32, u64), Vec<usize>> = BTreeMap::new();
        for (index, group) in self.groups.iter().enumerate().filter(|(_, group)| groups.contains_key(group)) {
            old.entry((*group, self.shapes()[index].fingerprint())).or_default().push(index);
        }
        let mut new = Vec::new();
        for (group, shapes) in groups {
            // A shape that stays as it is keeps its index, and with that its clock.
            let is_new =
                |shape: &Shape| old.get_mut(&(group, shape.fingerprint())).and_then(Vec::pop).is_none();
            new.extend(shapes.into_iter().filter(is_new).map(|shape| (shape, group)));
        }
        let mut shapes = self.draft();
        let mut regions =
            Vec::from_iter(old.into_values().flatten().filter_map(|index| shapes.remove(index)));
        for (shape, group) in new {
            regions.push(reach_of(&shape));
            shapes.add(shape, group);
        }
        if regions.is_empty() {
            return Ok(());
        }
        let told =
            within.map(|boxes| boxes.iter().map(|&[one, other]| Bounds::between(one, other)).collect());
        self.change(shapes, &told.unwrap_or(regions))
    }
}

#[cfg(all(test, feature = "tools"))]
mod tests {
    use super::*;
    use crate::nav::{Graph, Planner};
    use crate::sim::scenes::solid;
    use crate::sim::{Kind, Profile};

    fn cost(graph: &mut LiveGraph, from: f64, to: f64) -> Option<f64> {
        assert!((0..100_000).any(|_| graph.rebake(5000)));
        Planner::new().route(graph, (from, 320.0), (to, 320.0)).map(|route| route.cost)
    }

    /// A floor in group 1 with a wall on it, and far from those a gap that takes a jump.
    fn walled() -> LiveGraph {
        let shapes = [solid(0, 320, 2000, 32), solid(200, 0, 32, 320), solid(2060, 320, 200, 32)];
        let mut graph = LiveGraph::new(Graph::bake(&shapes, &Profile::default(), 60).unwrap());
        graph.set_group(1, 0..2).unwrap();
        graph
    }

    #[test]
    fn shapes_that_are_cut_up_anew_close_only_the_edges_near_the_boxes() {
        let mut graph = walled();
        let ids = |graph: &Graph| {
            Vec::from_iter(graph.edges().iter().filter(|it| it.from.position.x > 1000.0).map(|it| it.id))
        };
        let before = ids(&graph);
        assert_eq!((before.len(), cost(&mut graph, 40.0, 2100.0)), (2, None));
        let shapes = vec![solid(0, 320, 900, 32), solid(900, 320, 1100, 32), solid(200, 0, 32, 288)];
        let tunnel = [Vec2::new(200.0, 288.0), Vec2::new(232.0, 320.0)];
        graph.replace_groups([(1, shapes)].into(), Some(&[tunnel])).unwrap();
        assert_eq!(ids(&graph), before);
        assert!(cost(&mut graph, 40.0, 2100.0).is_some());
    }

    #[test]
    fn the_pieces_of_an_erased_shape_go_with_its_group_and_a_spared_group_stays_whole() {
        let mut graph = walled();
        graph.replace_groups([(2, vec![solid(600, 0, 32, 320)])].into(), None).unwrap();
        graph.erase_sparing([0.0, 100.0, 900.0, 20.0], |group| group == 1).unwrap();
        let solids = |graph: &LiveGraph| graph.shapes().iter().filter(|it| it.kind == Kind::Solid).count();
        assert_eq!((solids(&graph), cost(&mut graph, 400.0, 800.0)), (5, None));
        graph.replace_groups([(2, Vec::new())].into(), None).unwrap();
        assert_eq!((solids(&graph), cost(&mut graph, 400.0, 800.0).is_some()), (3, true));
        assert!(graph.set_group(3, 0..99).is_err());
    }

    #[test]
    fn an_area_costs_what_it_is_given_in_play() {
        let mut graph = walled();
        let free = cost(&mut graph, 400.0, 1000.0).unwrap();
        graph.add_shape(Shape::area(solid(500, 0, 300, 330).geometry, "mud")).unwrap();
        graph.set_area_cost("mud", 3.0).unwrap();
        assert!(cost(&mut graph, 400.0, 1000.0).unwrap() > 1.8 * free);
        graph.set_area_cost("mud", f64::INFINITY).unwrap();
        assert_eq!(cost(&mut graph, 400.0, 1000.0), None);
        graph.set_area_cost("mud", 1.0).unwrap();
        assert_eq!(cost(&mut graph, 400.0, 1000.0), Some(free));
        assert!(graph.set_area_cost("mud", f64::NAN).unwrap_err().to_string().contains("must be from 1"));
    }
}

//! How a terrain's nodes look: the surface beneath each, and a colour unlike its neighbours'.

use super::Ink;
use crate::nav::{NodeId, Terrain, surface_under};
use crate::sim::Vec2;

#[derive(Debug, Default)]
pub(crate) struct Atlas {
    /// For each node.
    surfaces: Vec<Vec<Vec<Vec2>>>,
    colours: Vec<usize>,
}

impl Atlas {
    /// A node that an `earlier` terrain had keeps the colour that it had.
    pub fn new(terrain: &Terrain, earlier: Option<(&Terrain, &Self)>) -> Self {
        let reach = 2.0 * terrain.profile().jump_distance().max(4.0 * terrain.profile().height);
        let kept =
            |node| earlier.and_then(|(terrain, atlas)| Some(atlas.colours[terrain.twin_of(node)?.index()]));
        let mut colours: Vec<Option<usize>> = terrain.nodes.iter().map(kept).collect();
        for (index, node) in terrain.nodes.iter().enumerate() {
            if colours[index].is_some() {
                continue;
            }
            // The colour whose nearest use so far is furthest away.
            let (mut nearest, own) = ([f64::INFINITY; Ink::NODE_COLOURS], node.bounds());
            for (other, colour) in terrain
                .nodes_in(own.grown(reach, reach))
                .filter_map(|other| Some((other, colours[other.id().index()]?)))
            {
                let both = own.union(other.bounds()).size() - own.size() - other.bounds().size();
                nearest[colour] = nearest[colour].min(both.map(|gap| gap.max(0.0)).distance(Vec2::ZERO));
            }
            let in_turn = (0..Ink::NODE_COLOURS).rev().map(|k| (k + index) % Ink::NODE_COLOURS);
            colours[index] = in_turn.max_by(|&a, &b| nearest[a].total_cmp(&nearest[b]));
        }
        let colours = colours.into_iter().flatten().collect();
        let surface = |node| {
            Some(surface_under(&terrain.world, node))
                .filter(|lines| !lines.is_empty())
                .unwrap_or_else(|| vec![node.points()])
        };
        Self { surfaces: terrain.nodes.iter().map(surface).collect(), colours }
    }

    pub fn ink(&self, node: NodeId) -> Ink {
        Ink::Node(self.colours[node.index()])
    }

    pub fn surface(&self, node: NodeId) -> &[Vec<Vec2>] {
        &self.surfaces[node.index()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::scenes::solid;
    use crate::sim::{Profile, Shape};

    #[test]
    fn neighbours_differ_in_colour_and_keep_it_through_an_edit() {
        let shapes: Vec<Shape> = (0..100).map(|k| solid(k % 10 * 80, k / 10 * 60, 50, 8)).collect();
        let terrain = Terrain::new(&shapes, &Profile::default(), 60);
        let atlas = Atlas::new(&terrain, None);
        let fewer = Terrain::new(&shapes[1..], &Profile::default(), 60);
        assert_eq!(Atlas::new(&fewer, Some((&terrain, &atlas))).colours, atlas.colours[1..]);
        for node in &terrain.nodes {
            let mut neighbours =
                terrain.nodes_in(node.bounds().grown(40.0, 61.0)).filter(|other| other.id() != node.id());
            assert!(neighbours.all(|other| atlas.ink(other.id()) != atlas.ink(node.id())));
        }
    }
}

//! How a terrain's nodes look: the surface beneath each, and a colour unlike its neighbours'.

use super::Ink;
use crate::nav::{NodeId, Terrain, surface_under};
use crate::sim::Vec2;

#[derive(Debug, Default)]
pub(crate) struct Atlas {
    /// Of the terrain that this is for.
    pub fingerprint: u64,
    /// For each node.
    surfaces: Vec<Vec<Vec<Vec2>>>,
    colours: Vec<usize>,
}

impl Atlas {
    pub fn new(terrain: &Terrain) -> Self {
        let reach = 2.0 * terrain.profile().jump_distance().max(4.0 * terrain.profile().height);
        let mut colours: Vec<usize> = Vec::with_capacity(terrain.nodes.len());
        for node in &terrain.nodes {
            // The colour whose nearest use so far is furthest away.
            let (mut nearest, own) = ([f64::INFINITY; Ink::NODE_COLOURS], node.bounds());
            for other in terrain.nodes_in(own.grown(reach, reach)).take_while(|other| other.id() < node.id())
            {
                let both = own.union(other.bounds()).size() - own.size() - other.bounds().size();
                let slot = &mut nearest[colours[other.id().index()]];
                *slot = slot.min(both.map(|gap| gap.max(0.0)).distance(Vec2::ZERO));
            }
            let in_turn = (0..Ink::NODE_COLOURS).rev().map(|k| (k + colours.len()) % Ink::NODE_COLOURS);
            colours.push(in_turn.max_by(|&a, &b| nearest[a].total_cmp(&nearest[b])).unwrap_or(0));
        }
        let surface = |node| {
            Some(surface_under(&terrain.world, node))
                .filter(|lines| !lines.is_empty())
                .unwrap_or_else(|| vec![node.points()])
        };
        Self {
            fingerprint: terrain.fingerprint,
            surfaces: terrain.nodes.iter().map(surface).collect(),
            colours,
        }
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
    fn neighbours_differ_in_colour() {
        let shapes: Vec<Shape> = (0..100).map(|k| solid(k % 10 * 80, k / 10 * 60, 50, 8)).collect();
        let terrain = Terrain::new(&shapes, &Profile::default(), 60);
        let atlas = Atlas::new(&terrain);
        for node in &terrain.nodes {
            let mut neighbours =
                terrain.nodes_in(node.bounds().grown(40.0, 61.0)).filter(|other| other.id() != node.id());
            assert!(neighbours.all(|other| atlas.ink(other.id()) != atlas.ink(node.id())));
        }
    }
}

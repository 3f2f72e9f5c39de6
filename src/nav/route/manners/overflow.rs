//! A crowd that is too big for the node that it is sent to backs up along its route.

use serde::{Deserialize, Serialize};

use crate::nav::graph::{Graph, Node};
use crate::nav::route::company::Company;
use crate::nav::route::itinerary::Itinerary;

/// It backs up by no more edges than this.
const MOST_EDGES: usize = 6;
/// A body looks at the nodes ahead this often while it goes on, and this often while it stays, in seconds.
const LOOKS: [f64; 2] = [0.1, 0.6];
/// A node is full once this share of its room is taken, since others may be on their way onto it. It has room again
/// below the second share.
const FULL: [f64; 2] = [0.7, 0.5];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Overflow {
    stays: bool,
    /// In how many ticks it looks again.
    due: u32,
}

impl Overflow {
    /// Whether a body stays on its node, because all the nodes of `route` are full of bodies that are `gap` px apart.
    pub fn stays(&mut self, company: &mut Company, graph: &Graph, route: &Itinerary, gap: f64) -> bool {
        if self.due == 0 {
            let share = FULL[usize::from(self.stays)];
            let mut is_full = |node: &Node| {
                let [left, right] = node.safe_span(graph.profile().width / 2.0);
                let claims = company.claims_in(node.bounds().grown(0.0, 1.0));
                let count = claims.iter().filter(|claim| node.distance_from(claim.at) <= 1.0).count();
                count as f64 >= share * ((right - left) / gap + 1.0)
            };
            let mut nodes =
                route.iter().map(|(_, index)| graph.terrain.node(graph.edges()[index as usize].to.node));
            self.stays = route.len() <= MOST_EDGES && nodes.all(&mut is_full);
            self.due = (LOOKS[usize::from(self.stays)] * f64::from(graph.world().tick_rate())) as u32 + 1;
        }
        self.due -= 1;
        self.stays
    }
}

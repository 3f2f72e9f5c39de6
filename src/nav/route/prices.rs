//! What edges cost one search.

use serde::{Deserialize, Serialize};

use crate::nav::graph::{ChangedCosts, Cost, EdgeId, ExtraCosts, Graph, cost_from_ticks};
use crate::sim::LevelState;

/// All that changes what edges cost one search.
#[derive(Clone, Debug, Default)]
pub(crate) struct Prices {
    extra_costs: ExtraCosts,
    state: LevelState,
    pub surcharges: Vec<Surcharge>,
}

impl Prices {
    pub fn new(graph: &Graph, state: &LevelState, surcharges: &[Surcharge]) -> Self {
        Self { extra_costs: graph.extra_costs.clone(), state: state.clone(), surcharges: surcharges.to_vec() }
    }

    /// What the edge that ends at the edge end `landing` costs.
    #[inline]
    pub fn edge_cost(&self, graph: &Graph, landing: usize) -> Cost {
        let end = &graph.ends[landing];
        if !end.is_conditional && self.extra_costs.is_empty() && self.surcharges.is_empty() {
            return end.edge_cost;
        }
        let index = end.edge as usize;
        let mut extra = self.extra_costs.ticks(index) + Surcharge::on(&self.surcharges, graph.ids[index]);
        if end.is_conditional {
            extra += graph.edges()[index].delay(&graph.terrain, &self.state);
        }
        end.edge_cost.saturating_add(cost_from_ticks(extra))
    }

    pub fn changed_costs(&self, graph: &Graph) -> ChangedCosts {
        let changed = self.extra_costs.edges();
        let surcharged = self.surcharges.iter().filter_map(|surcharge| graph.index_of(surcharge.edge).ok());
        let landings = changed.chain(surcharged).filter_map(|index| graph.landing(index));
        let mut costs = ChangedCosts::new();
        for landing in landings.chain(graph.conditional.iter().map(|&landing| landing as usize)) {
            let edge_cost = self.edge_cost(graph, landing);
            if edge_cost != graph.ends[landing].edge_cost {
                costs.insert(landing as u32, edge_cost);
            }
        }
        costs
    }
}

/// What an edge costs one body beyond what it costs all.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Surcharge {
    pub edge: EdgeId,
    /// The extra cost in ticks, which is infinite if the edge is closed to the body.
    #[serde(with = "none_if_infinite")]
    pub ticks: f64,
}

/// JSON has no infinity.
mod none_if_infinite {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    pub fn serialize<S: Serializer>(ticks: &f64, writer: S) -> Result<S::Ok, S::Error> {
        ticks.is_finite().then_some(ticks).serialize(writer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(reader: D) -> Result<f64, D::Error> {
        Ok(Option::deserialize(reader)?.unwrap_or(f64::INFINITY))
    }
}

impl Surcharge {
    /// What `surcharges` add to the cost of `edge`, in ticks.
    #[inline]
    pub fn on(surcharges: &[Self], edge: EdgeId) -> f64 {
        surcharges.iter().find(|surcharge| surcharge.edge == edge).map_or(0.0, |surcharge| surcharge.ticks)
    }

    pub fn closes(&self) -> bool {
        self.ticks == f64::INFINITY
    }
}

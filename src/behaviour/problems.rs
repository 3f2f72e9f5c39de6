//! Settings of a playtest that make no sense in their level.

use std::fmt;
use std::sync::Arc;

use super::island::island_at;
use super::range::{Range, footing};
use super::setup::{MarkerId, MarkerKind, PlaytestSetup};
use crate::nav::Graph;
use crate::sim::Vec2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Problem {
    pub marker_id: MarkerId,
    pub at: Vec2,
    cause: String,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} {} at ({}, {}) {}",
            self.marker_id.0.label(),
            self.marker_id.1 + 1,
            self.at.x,
            self.at.y,
            self.cause
        )
    }
}

/// The graph of the profile called `name`, or the first for no name.
pub(super) fn graph_named<'a>(graphs: &'a [Arc<Graph>], name: &str) -> Option<&'a Arc<Graph>> {
    graphs.iter().find(|graph| name.is_empty() || graph.profile().name == name)
}

/// The same for a setup that has no problems, and so names only profiles that there are.
pub(super) fn graph_of<'a>(graphs: &'a [Arc<Graph>], name: &str) -> &'a Arc<Graph> {
    graph_named(graphs, name).unwrap_or(&graphs[0])
}

impl PlaytestSetup {
    /// `graphs` has one for each of the level's profiles.
    pub fn problems(&self, graphs: &[Arc<Graph>]) -> Vec<Problem> {
        self.marker_ids()
            .filter_map(|marker_id| {
                Some(Problem {
                    marker_id,
                    at: self.at(marker_id),
                    cause: self.judge(graphs, marker_id).err()?,
                })
            })
            .collect()
    }

    fn judge(&self, graphs: &[Arc<Graph>], marker_id @ (marker_kind, index): MarkerId) -> Result<(), String> {
        let (at, require) = (
            self.at(marker_id),
            |holds: bool, cause: &str| if holds { Ok(()) } else { Err(cause.to_owned()) },
        );
        let known = |name: &str| {
            let names: Vec<&str> = graphs.iter().map(|graph| graph.profile().name.as_str()).collect();
            graph_named(graphs, name)
                .ok_or(format!("has the unknown profile \"{name}\"; the level has {}", names.join(", ")))
        };
        let stand = |graph: &Graph| {
            let lack = if graph.profile().flies() { "is nowhere that fits" } else { "is on no node of" };
            footing(graph, at).ok_or(format!("{lack} the profile \"{}\"", graph.profile().name))
        };
        // With no spawner, the player's nodes are the ones to go by.
        let mut guards: Vec<_> =
            self.spawners.iter().filter_map(|spawner| graph_named(graphs, &spawner.profile)).collect();
        guards.dedup_by(|a, b| Arc::ptr_eq(a, b));
        guards.extend(graphs.first().filter(|_| guards.is_empty()));
        match marker_kind {
            MarkerKind::Spawner => {
                let spawner = &self.spawners[index];
                known(&spawner.profile)?;
                require(
                    self.islands.iter().any(|island| island.bounds().centre().distance(at) <= spawner.reach),
                    "has no island within its reach",
                )
            }
            MarkerKind::Island => require(
                guards.iter().any(|graph| !Range::of_island(graph, self.islands[index].bounds()).is_empty()),
                "touches no node",
            ),
            MarkerKind::PatrolPoint => {
                require(guards.iter().any(|graph| footing(graph, at).is_some()), "is on no node")?;
                require(guards.iter().any(|graph| island_at(self, graph, at).is_some()), "is on no island")
            }
            MarkerKind::Objective => require(
                island_at(self, known("").and_then(|graph| stand(graph).map(|_| graph))?, at).is_some(),
                "is on no island",
            ),
            MarkerKind::Crowd => stand(known(&self.crowds[index].profile)?).map(drop),
            MarkerKind::Team => {
                stand(known(&self.teams[index].profile)?)?;
                require(!self.balls.is_empty(), "has no ball to look for")
            }
            MarkerKind::Ball => self.teams.iter().enumerate().try_for_each(|(number, team)| {
                let Some(graph) =
                    graph_named(graphs, &team.profile).filter(|graph| footing(graph, team.at).is_some())
                else {
                    return Ok(());
                };
                stand(graph)?;
                require(
                    Range::around(graph, team.at).holds(graph, at).is_some(),
                    &format!("has no route there and back from team {}", number + 1),
                )
            }),
        }
    }
}

//! What squads play for.

use super::actor::AgentId;
use crate::sim::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ball {
    Loose(Vec2),
    Carried(AgentId),
}

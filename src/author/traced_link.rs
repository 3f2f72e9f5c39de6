//! Setting a move that was traced in the game down on one profile's nodes.

use super::fault::{Cause, Fault};
use crate::formats::Recording;
use crate::nav::{Edge, Terrain};
use crate::sim::Needs;

/// The edge of a move that was traced in the game, unless the level has changed under it.
pub(super) fn traced_link(terrain: &Terrain, recording: &Recording) -> Result<Edge, Fault> {
    let from = terrain.place_by(recording.start).ok_or(Fault::new(Cause::NoGround, recording.start))?;
    let to = terrain.place_by(recording.end).ok_or(Fault::new(Cause::NoDestination, recording.end))?;
    // One end may have been moved with its platform, and left the path behind.
    let size = terrain.profile().width.max(terrain.profile().height) + terrain.gait().stride();
    if recording.path.first().is_some_and(|first| first.distance(recording.start) > size) {
        return Err(Fault::new(Cause::NoGround, recording.path[0]));
    }
    if let Some(tick) = recording.path.iter().position(|&feet| terrain.world.is_buried(feet)) {
        return Err(Fault::new(Cause::Wall(tick + 1), recording.path[tick]));
    }
    let link = Edge::link(terrain, [from, to], recording.speed, recording.inputs.clone(), &recording.path)
        .needing(terrain, Needs::NONE);
    Ok(Edge {
        id: recording.id,
        name: recording.name.clone(),
        cost: link.cost + recording.surcharge(terrain.world.tick_rate()),
        is_tight: recording.is_tight,
        ..link
    })
}

//! How near a brink a game's body can be trusted to stand.

use crate::nav::Terrain;

/// What is kept between a foot and its brink, as a share of the body's width.
const SPARE: f64 = 0.25;

/// How far inside a brink a game's body is sure of its footing, in px. It is 0 with no margin.
pub(super) fn foot_room(terrain: &Terrain) -> f64 {
    let profile = terrain.profile();
    if profile.has_margin() { profile.ledge_inset + SPARE * profile.width } else { 0.0 }
}

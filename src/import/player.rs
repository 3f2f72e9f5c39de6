//! What a map says of its player: where it starts, how large it is, and where it may go.

use super::map::{Map, Object};
use super::start::Start;
use crate::nav::{Node, Terrain};
use crate::sim::{Body, Bounds, Input, Kind, MAX_ROOMS, Profile, Room, Shape, Vec2};

/// The tile size that `runner` is made for, in px.
const RUNNER_TILE: f64 = 16.0;
/// The share of a player's box that its body fills, where the box is that of a picture.
const BODY_SHARE: Vec2 = Vec2::new(0.75, 0.9375);
/// Around the shapes of a map that states no size, in tiles.
const MARGIN: f64 = 4.0;
/// Solids along this share of a level's top are its roof.
const ROOF_SHARE: f64 = 0.8;

impl Map {
    /// Notes the first of the objects that are likeliest to be where the player starts.
    pub(super) fn find_player(&mut self) {
        let placed = self.objects.iter().enumerate().filter(|(_, object)| object.feet().check().is_ok());
        let ranked = placed.filter_map(|(index, object)| Some((Start::of(&object.traits)?, index)));
        self.player = ranked.rev().max_by_key(|(rank, _)| *rank);
    }

    pub(super) fn player(&self) -> Option<(Start, &Object)> {
        self.player.map(|(rank, index)| (rank, &self.objects[index]))
    }

    /// `runner`, as large beside this map's tiles as it is beside 16 px ones.
    pub(super) fn tile_profile(&self) -> Profile {
        Profile::default().scaled((self.tile_size / RUNNER_TILE).clamp(1.0 / 16.0, 64.0))
    }

    /// The player's body, if the map has it.
    pub(super) fn body(&self) -> Option<Vec2> {
        if let Some(game) = self.game {
            return game.body;
        }
        let (_, object) = self.player().filter(|(rank, _)| *rank >= Start::Hero)?;
        let (size, tiles) = (object.bounds.size(), object.bounds.size() * (1.0 / self.tile_size));
        let is_picture = object.traits.tile().is_some() || tiles.x.fract() == 0.0;
        let share = if is_picture { BODY_SHARE } else { Vec2::new(1.0, 1.0) };
        ((0.5..=8.0).contains(&tiles.y) && (0.25..=1.5).contains(&(size.x / size.y)))
            .then(|| Vec2::new(size.x * share.x, size.y * share.y))
    }

    /// `runner`, scaled to the tiles or to a player that is large beside them, with the player's body and the game's numbers.
    pub fn profile(&self) -> Profile {
        let plain = self.tile_profile();
        let mut profile = plain.clone();
        if let Some(body) = self.body() {
            profile = profile.scaled((body.y / (2.0 * self.tile_size)).clamp(1.0, 64.0));
            Vec2 { x: profile.width, y: profile.height } = body.quantised();
            profile.step_height = profile.step_height.min(profile.height / 4.0);
        }
        self.movement.apply(&mut profile);
        if profile.check().is_ok() { profile } else { plain }
    }

    /// Says which numbers of `profile` are the game's own, while it still has them.
    pub fn movement_remark(&self, profile: &Profile) -> Option<String> {
        self.movement.remark(profile)
    }

    /// Where the size of `profile` comes from, as a clause.
    pub(super) fn body_source(&self, profile: &Profile) -> String {
        let own = self.profile();
        match self.body().and(self.player()) {
            _ if (own.width, own.height) != (profile.width, profile.height) => {
                format!("which the profile \"{}\" has", profile.name)
            }
            _ if self.game.is_some_and(|game| game.body.is_some()) => {
                "taken from the player's collision shapes".into()
            }
            Some((_, object)) => format!("taken from the player's object in {}", object.traits.title()),
            None => format!("which is runner's for {} px tiles", self.tile_size),
        }
    }

    /// The player's feet, if the map has them.
    pub(super) fn spawn(&self) -> Option<Vec2> {
        let in_scene = self.game.and_then(|game| game.feet).filter(|feet| feet.check().is_ok());
        in_scene.or(self.player().map(|(_, object)| object.feet()))
    }

    /// Where a body that is let go at the player's spawn comes to stand, or else the middle of a large node.
    pub fn start(&self, terrain: &Terrain) -> Option<Vec2> {
        let Some(feet) = self.spawn() else {
            // The top of an outer wall is long, but no place to start.
            let extent = terrain.nodes.iter().fold(Bounds::EMPTY, |all, node| all.union(node.bounds()));
            let rank =
                |node: &Node| node.length() * if node.bounds().min.y > extent.min.y { 1.0 } else { 1e-6 };
            let node = terrain.nodes.iter().max_by(|a, b| rank(a).total_cmp(&rank(b)))?;
            return Some(node.place(node.length() / 2.0).position.rounded(1.0));
        };
        let mut body = Body::new(feet - Vec2::new(0.0, terrain.world.down()));
        let lands =
            (0..10 * terrain.world.tick_rate()).any(|_| terrain.world.step(&mut body, Input::NONE).landed);
        Some(terrain.nearest(if lands { body.position() } else { feet })?.position.rounded(1.0))
    }

    /// The bounds for a level of these `shapes`: the sizes that the map states, or else a box around them.
    pub fn bounds(&self, shapes: &[Shape]) -> Vec<Room> {
        let stated = Vec::from_iter(self.rooms.iter().copied().map(Room::from));
        if (1..=MAX_ROOMS).contains(&stated.len()) && Room::check_all(&stated).is_ok() {
            return stated;
        }
        let extent = shapes.iter().fold(Bounds::EMPTY, |all, shape| all.union(shape.swept()));
        let margin = (MARGIN * self.tile_size).max(2.0 * self.profile().height);
        let room = Room::from(if is_roofed(shapes, extent) { extent } else { extent.grown(margin, margin) });
        Vec::from_iter(room.check().ok().map(|()| room))
    }
}

/// Whether solids line the top of `extent`, with enough to stand on under them. With less, they are its floor.
fn is_roofed(shapes: &[Shape], extent: Bounds) -> bool {
    let pieces =
        shapes.iter().filter(|shape| shape.kind == Kind::Solid).flat_map(|shape| shape.geometry.trapezoids());
    let (roof, others): (Vec<_>, Vec<_>) = pieces.partition(|piece| piece.top == [extent.min.y; 2]);
    let width: f64 = roof.iter().map(|piece| piece.right - piece.left).sum();
    let thinnest = roof.iter().map(|piece| piece.bottom[0]).fold(f64::INFINITY, f64::min);
    let floors: f64 =
        others.iter().filter(|piece| piece.top[0] > thinnest).map(|piece| piece.right - piece.left).sum();
    width >= ROOF_SHARE * extent.size().x && 2.0 * floors >= width
}

//! Finds the ladder shafts and gaps of a level that a body is too big for.

mod gaps;

use super::map::Map;
use crate::sim::{Bounds, Index, Kind, Profile, Shape, Vec2};

/// An opening that is less than a tile, and less than this share of the body, is a crack that nothing is meant to pass.
const CRACK: f64 = 2.0 / 3.0;
/// A place with more solid pieces than this around it is not measured.
const MOST_PIECES: usize = 1000;
/// The most places that are looked at along all ladders together.
const MOST_RUNGS: usize = 20_000;

/// A place that is too tight for a body.
struct Opening {
    /// Midway between its two sides.
    at: Vec2,
    /// The size of the opening, in px.
    size: f64,
    axis: Axis,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Axis {
    Width,
    Height,
}

impl Axis {
    fn of(self, vector: Vec2) -> f64 {
        if self == Self::Width { vector.x } else { vector.y }
    }
}

/// The still solids of a level, and the size of the body that is to pass among them.
struct Clearance {
    solids: Index<Bounds>,
    body: Vec2,
    /// The smallest opening that is meant to be passed.
    least: Vec2,
}

impl Clearance {
    /// The opening at the point `at`, if the solids on both sides of it along `axis` are too close for the body.
    fn opening(&self, at: Vec2, axis: Axis) -> Option<Opening> {
        let line = match axis {
            Axis::Width => Bounds::at(at).grown(self.body.x, 0.0),
            Axis::Height => Bounds::at(at).grown(0.0, self.body.y),
        };
        let (mut low, mut high) = (f64::NEG_INFINITY, f64::INFINITY);
        for solid in self.solids.within(line, MOST_PIECES)? {
            if solid.contains(at) {
                return None;
            } else if axis.of(solid.centre()) < axis.of(at) {
                low = low.max(axis.of(solid.max));
            } else {
                high = high.min(axis.of(solid.min));
            }
        }
        let (size, middle) = (high - low, (low + high) / 2.0);
        let at = if axis == Axis::Width { Vec2::new(middle, at.y) } else { Vec2::new(at.x, middle) };
        (axis.of(self.least)..axis.of(self.body)).contains(&size).then_some(Opening { at, size, axis })
    }

    /// For each ladder that passes between solids which are too close, the highest such place.
    fn shafts(&self, shapes: &[Shape], tile: f64) -> Vec<Opening> {
        let ladders =
            shapes.iter().filter(|shape| shape.kind == Kind::Ladder && !shape.properties.is_dynamic());
        let (mut found, mut left) = (Vec::new(), MOST_RUNGS);
        for ladder in ladders.flat_map(|shape| shape.geometry.trapezoids()).map(|piece| piece.bounds()) {
            let rungs = ((2.0 * ladder.size().y / tile) as usize).min(left);
            let rung =
                |index: usize| Vec2::new(ladder.centre().x, ladder.min.y + (index as f64 + 0.5) * tile / 2.0);
            found.extend((0..rungs).find_map(|index| self.opening(rung(index), Axis::Width)));
            left -= rungs;
        }
        found
    }
}

impl Map {
    /// A warning if `profile` is too wide for a ladder's shaft, and one if a gap keeps it out of much of the level.
    /// `start` is where the level starts.
    pub fn tight_openings(&self, shapes: &[Shape], profile: &Profile, start: Option<Vec2>) -> Vec<String> {
        let body = Vec2::new(profile.width, profile.height);
        let solids =
            shapes.iter().filter(|shape| shape.kind == Kind::Solid && !shape.properties.is_dynamic());
        let pieces = Vec::from_iter(solids.flat_map(|shape| shape.geometry.trapezoids()));
        let clearance = Clearance {
            solids: Index::new(pieces.iter().map(|piece| (piece.bounds(), piece.bounds())).collect()),
            body,
            least: body.map(|side| (CRACK * side).min(self.tile_size)),
        };
        let warning = |what: &str, Opening { at, size, axis }: &Opening, effect: String| {
            let (too, key, long) =
                if *axis == Axis::Width { ("wide", "width", "wide") } else { ("tall", "height", "high") };
            format!(
                "the body of {} by {} px, {}, is too {too} for the {what} at ({:.0}, {:.0}), which is {} px {long}{effect}; \
                 if it should pass, set the profile's {key} to less than that",
                body.x,
                body.y,
                self.body_source(profile),
                at.x,
                at.y,
                (size * 100.0).round() / 100.0
            )
        };
        let shafts = clearance.shafts(shapes, self.tile_size);
        let others =
            if shafts.len() > 1 { format!(", and for {} more", shafts.len() - 1) } else { String::new() };
        let narrowest = shafts.iter().min_by(|a, b| a.size.total_cmp(&b.size));
        let rooms = Vec::from_iter(self.bounds(shapes).iter().map(|room| room.bounds()));
        let gap = self
            .spawn()
            .or(start)
            .and_then(|start| gaps::find(&clearance, &pieces, &rooms, start, self.tile_size));
        // A shaft is a gap too, and is told of once.
        let gap = gap.filter(|(gap, _)| {
            gap.axis == Axis::Height || narrowest.is_none_or(|shaft| gap.size < shaft.size)
        });
        let of_gap = gap.map(|(gap, lost)| {
            warning("gap", &gap, format!(" and leads to {:.0} % of the floor", 100.0 * lost))
        });
        narrowest.map(|shaft| warning("ladder shaft", shaft, others)).into_iter().chain(of_gap).collect()
    }
}

//! Shapes from the outlines that a running engine reports.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::convert::{Group, fingerprint, outlines};
use super::map::Thing;
use super::merge;
use super::notes::Notes;
use super::traits::{ThingKind, Traits};
use super::vocabulary::{Meaning, meaning};
use super::watch::{Rhythm, Watch};
use crate::sim::{Bounds, Crumble, Geometry, Kind, Properties, Shape, Surface, Vec2};

/// The name of the areas that stand for things which a level cannot hold.
pub(crate) const UNSTEADY: &str = "unsteady";

/// One outline of an engine's, and every place where it stands.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Piece {
    /// The node that it belongs to, or the name of an area.
    pub name: String,
    pub kind: Kind,
    pub points: Vec<Vec2>,
    /// Whether the points are a line, and not round an area.
    pub is_line: bool,
    /// Whether turning leaves it the same.
    pub is_round: bool,
    pub places: Vec<Vec2>,
    /// Its place in the list of watches.
    pub watch: Option<usize>,
    pub gate: Option<String>,
    pub spring: Option<Vec2>,
    pub crumble: Option<Crumble>,
    pub belt: Option<f64>,
}

#[derive(Debug, Default)]
pub(crate) struct Surveyed {
    pub shapes: Vec<Shape>,
    /// For each watch of something that repeats, the indices of its shapes.
    pub timed: BTreeMap<usize, Vec<usize>>,
    /// About all that a level cannot hold.
    pub warnings: Vec<String>,
}

/// What a thing with this name is, if it is a hazard or a ladder.
pub fn kind_by_name(name: &str) -> Option<Kind> {
    match meaning(name)? {
        Meaning::Special(kind @ (Kind::Hazard | Kind::Ladder)) => Some(kind),
        _ => None,
    }
}

/// Fails if the shapes would pass a level's limits.
pub(crate) fn survey(pieces: &[Piece], watches: &[Watch], tick_rate: u32) -> Result<Surveyed, String> {
    let (mut surveyed, mut things) = (Surveyed::default(), Vec::new());
    let rhythms = Vec::from_iter(watches.iter().map(|watch| (watch.rhythm(tick_rate), watch)));
    let unwatched = (Rhythm::Still(Vec2::ZERO), &Watch::default());
    for piece in pieces {
        let (rhythm, watch) = piece.watch.and_then(|index| rhythms.get(index)).unwrap_or(&unwatched);
        let turns = watch.has_turned && !piece.is_round;
        let cause = match rhythm {
            Rhythm::Gone => continue,
            Rhythm::Irregular => "does not repeat its moves",
            _ if turns && matches!(piece.kind, Kind::Solid | Kind::OneWay) => "turns or stretches",
            Rhythm::Still(shift) => {
                things.push(part(piece, turns, *shift, Properties::default()));
                continue;
            }
            Rhythm::Repeats(shift, motion, cycle) => {
                let timing = Properties { motion: motion.clone(), cycle: *cycle, ..Properties::default() };
                things.push(part(piece, turns, *shift, timing));
                continue;
            }
        };
        surveyed
            .warnings
            .push(format!("{} {cause}, so agents keep out of its way where they can", piece.name));
        things.push(part(&unsteady(piece, watch), false, Vec2::ZERO, Properties::default()));
    }
    surveyed.warnings.dedup();
    let mut groups: BTreeMap<_, (Option<&Properties>, Group)> = BTreeMap::new();
    for Part { kind, watch, thing, properties } in &things {
        let (own, group) = groups.entry((*kind, *watch, fingerprint(*kind, properties))).or_default();
        // The pieces of one node crumble together.
        group.properties = Properties { crumble: None, ..properties.clone() };
        *own = Some(properties);
        group.things.push((thing, thing.geometry.clone()));
    }
    let mut corners = 0;
    for ((kind, watch, _), (properties, group)) in groups {
        let properties = properties.cloned().unwrap_or_default();
        let shape =
            |geometry| Shape { imported: true, properties: properties.clone(), ..Shape::new(geometry, kind) };
        let first = surveyed.shapes.len();
        let outlines = outlines(kind, &group, &mut corners, &mut Notes::default())?;
        // Rounding can leave nothing of a sliver.
        surveyed
            .shapes
            .extend(outlines.into_iter().map(shape).filter(|shape| shape.geometry.check().is_ok()));
        if let Some(watch) = watch.filter(|_| properties.motion.is_some() || properties.cycle.is_some()) {
            surveyed.timed.entry(watch).or_default().extend(first..surveyed.shapes.len());
        }
    }
    Ok(surveyed)
}

/// A piece as a level can hold it.
struct Part {
    kind: Kind,
    /// It is none unless the piece repeats or crumbles, which keeps it apart from those of other nodes.
    watch: Option<usize>,
    thing: Thing,
    properties: Properties,
}

/// The area in which a body may meet a piece that no shape can stand for.
fn unsteady(piece: &Piece, watch: &Watch) -> Piece {
    let own = if watch.has_turned {
        turning_box(&piece.points)
    } else {
        Bounds::around(piece.points.iter().copied())
    };
    let swept = own.swept(Bounds::around(watch.sights.iter().map(|sight| sight.0)));
    let (points, places) = (swept.corners().into(), piece.places.clone());
    Piece { name: UNSTEADY.into(), kind: Kind::Area, points, places, ..Piece::default() }
}

/// `piece` moved by `shift`, with the motion and the cycle of `timing`.
fn part(piece: &Piece, turns: bool, shift: Vec2, timing: Properties) -> Part {
    let watch = piece.watch.filter(|_| timing.first_rule().is_some() || piece.crumble.is_some());
    let geometry = match piece.kind {
        Kind::Hazard if turns => Geometry::rect(turning_box(&piece.points)),
        _ if piece.is_line => Geometry::Line(piece.points.clone()),
        _ => merge::boxed(Geometry::Polygon(piece.points.iter().copied().map(Vec2::quantised).collect())),
    };
    let mut properties = Properties {
        name: piece.name.clone(),
        gate: piece.gate.clone().map(Into::into),
        crumble: piece.crumble,
        spring: piece.spring,
        surface: Surface::new(None, piece.belt),
        ..timing
    };
    if piece.kind != Kind::Area && properties.first_rule().is_none() {
        properties.name.clear();
    }
    // An engine cuts polygons up, so all pieces are joined as tiles are.
    let traits =
        Traits { thing_kind: ThingKind::Tile, layers: vec![piece.name.clone()], ..Traits::default() };
    let places = piece.places.iter().map(|&place| place + shift).collect();
    Part { kind: piece.kind, watch, thing: Thing::new(traits, geometry, places), properties }
}

/// A box that holds `points` however they turn about their centre.
fn turning_box(points: &[Vec2]) -> Bounds {
    let centre = Bounds::around(points.iter().copied()).centre();
    let radius = points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max);
    Bounds::at(centre).grown(radius, radius)
}

//! Applies rules to a map.

use std::collections::BTreeMap;

use super::map::{Map, Sort, Thing};
use super::merge;
use super::vocabulary::{Meaning, meaning, mentions, start_rank};
use crate::formats::{Effect, MAX_SEGMENTS, Rule, Term};
use crate::nav::{Node, Terrain};
use crate::sim::{Body, Bounds, Geometry, Input, Kind, Profile, Shape, Vec2};

/// The tile size that `runner` is made for, in px.
const RUNNER_TILE: f64 = 16.0;

#[derive(Clone, Debug)]
pub(crate) struct Imported {
    pub shapes: Vec<Shape>,
    /// About all that was skipped or approximated.
    pub warnings: Vec<String>,
}

/// Fails if the shapes would pass a level's limits.
pub(crate) fn convert(map: &Map, rules: &[Rule]) -> Result<Imported, String> {
    let mut notes = Notes::default();
    let mut chosen: BTreeMap<Kind, Vec<&Thing>> = BTreeMap::new();
    for thing in &map.things {
        let effect =
            rules.iter().filter(|rule| thing.traits.matches(&rule.selector)).map(|rule| rule.effect).max();
        notes.consider(thing, effect);
        if let Some(Effect::Make(kind)) = effect {
            chosen.entry(kind).or_default().push(thing);
        }
    }
    let mut shapes = Vec::new();
    for (kind, things) in chosen {
        let outlines = outlines(kind, &things, &mut notes)?;
        shapes.extend(
            outlines.into_iter().map(|geometry| Shape { imported: true, ..Shape::new(geometry, kind) }),
        );
    }
    let idle = rules
        .iter()
        .filter(|rule| map.selected(&rule.selector).next().is_none())
        .map(|rule| format!("the rule {} matches nothing", rule.selector));
    let notes =
        notes.0.into_iter().map(|((layer, what), count)| format!("layer \"{layer}\": {what} ({count})"));
    Ok(Imported { shapes, warnings: map.warnings.iter().cloned().chain(idle).chain(notes).collect() })
}

fn outlines(kind: Kind, things: &[&Thing], notes: &mut Notes) -> Result<Vec<Geometry>, String> {
    let (mut boxes, mut tiles, mut loose, mut corners) = (Vec::new(), Vec::new(), Vec::new(), 0);
    let too_many =
        || format!("the {} shapes pass the limit of {MAX_SEGMENTS} segments", kind.label().to_lowercase());
    for thing in things {
        let around = thing.geometry.bounds();
        let merges = !matches!(thing.traits.sort, Sort::Object | Sort::Sprite);
        for &place in &thing.places {
            let inside = [around.min, around.max].into_iter().try_for_each(|corner| (corner + place).check());
            inside.map_err(|cause| format!("layer \"{}\": {cause}", thing.traits.layer()))?;
        }
        for part in usable(thing, notes) {
            for placed in thing.places.iter().map(|&place| part.mapped(|point| (point + place).quantised())) {
                match placed {
                    Geometry::Rect { .. } if merges => {
                        boxes.push(placed.bounds());
                        continue;
                    }
                    Geometry::Polygon(_) if merges && kind != Kind::OneWay => tiles.push(placed),
                    _ => loose.push(placed),
                }
                corners += part.corner_count();
                if corners > 4 * MAX_SEGMENTS {
                    return Err(too_many());
                }
            }
        }
    }
    merge::runs(&mut boxes);
    if boxes.len() > MAX_SEGMENTS {
        return Err(too_many());
    }
    // Each row of one-way tiles is a platform of its own.
    if kind == Kind::OneWay { &mut loose } else { &mut tiles }.extend(boxes.into_iter().map(Geometry::rect));
    let mut all = if tiles.is_empty() { Vec::new() } else { merge::union(&mut tiles) };
    all.append(&mut loose);
    // Rounding can leave nothing of a sliver.
    all.retain(|geometry| {
        geometry.check().is_ok() || notes.add(things[0], "a shape too thin or too intricate is skipped")
    });
    Ok(all)
}

/// The thing's outline, in a form that the physics can use.
fn usable(thing: &Thing, notes: &mut Notes) -> Vec<Geometry> {
    let geometry = thing.geometry.mapped(Vec2::quantised);
    if geometry.check().is_ok() {
        return vec![geometry];
    }
    let areas = if geometry.is_closed() && geometry.corner_count() <= 1000 {
        merge::union(&mut [geometry.clone()])
    } else {
        Vec::new()
    };
    let mut points = geometry.vertices();
    points.dedup();
    let line = Geometry::Line(points);
    if !areas.is_empty() {
        notes.add(thing, "polygons that cross themselves are taken as the area inside");
        areas
    } else if line.check().is_ok() {
        vec![line]
    } else {
        notes.add(thing, "shapes with no size, or with too many points, are skipped");
        Vec::new()
    }
}

/// How many times each remark applies, by layer.
#[derive(Default)]
struct Notes(BTreeMap<(String, String), usize>);

impl Notes {
    /// Always false, to suit a filter.
    fn add(&mut self, thing: &Thing, what: &str) -> bool {
        *self.0.entry((thing.traits.layer().into(), what.into())).or_default() += thing.places.len();
        false
    }

    fn consider(&mut self, thing: &Thing, effect: Option<Effect>) {
        let traits = &thing.traits;
        let names = || {
            let terms = traits.terms.iter().filter_map(|term| match term {
                Term::Class(name) | Term::Name(name) | Term::Entity(name) | Term::Tag(name) => Some(name),
                Term::Prop(key, _) => traits
                    .matches(&crate::formats::Selector(vec![Term::Prop(key.clone(), None)]))
                    .then_some(key),
                _ => None,
            });
            traits.layers.iter().chain(terms)
        };
        let moves = names().any(|name| meaning(name) == Some(Meaning::Moving))
            || traits.terms.iter().any(
                |term| matches!(term, Term::Prop(_, Some(value)) if mentions(value, "dynamic kinematic")),
            );
        let has_shapes = traits.terms.contains(&Term::HasShapes);
        let remark = match effect {
            None if moves => "moving platforms and bodies are skipped".into(),
            None if has_shapes && traits.sort == Sort::Tile => {
                "tiles with collision shapes match no rule, and are skipped".into()
            }
            None if traits.sort == Sort::Cell => {
                let name: String = traits.classes().map(|name| format!(", {name},")).collect();
                format!("cells with {}{name} match no rule, and are skipped", traits.terms[0])
            }
            None | Some(Effect::Ignore) => return,
            _ if moves => "moving platforms are taken as standing still".into(),
            _ if traits.sort != Sort::Object
                && !has_shapes
                && names().any(|name| mentions(name, "slope ramp")) =>
            {
                "slopes that have no collision shape are taken as whole tiles".into()
            }
            _ => match thing.approximates {
                Some(what) => format!("{what} are taken as polygons"),
                None => return,
            },
        };
        self.add(thing, &remark);
    }
}

impl Map {
    /// `runner`, as large beside this map's tiles as it is beside 16 px ones.
    pub fn profile(&self) -> Profile {
        Profile::default().scaled((self.tile_size / RUNNER_TILE).clamp(1.0 / 16.0, 64.0))
    }

    /// Where a body that is let go at the player's spawn comes to stand, or else the middle of a large node.
    pub fn start(&self, terrain: &Terrain) -> Option<Vec2> {
        let spawns = self.markers.iter().filter_map(|(name, feet)| Some((start_rank(name)?, *feet)));
        let spawn = spawns.filter(|(_, feet)| feet.check().is_ok()).rev().max_by_key(|(rank, _)| *rank);
        let Some((_, feet)) = spawn else {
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
}

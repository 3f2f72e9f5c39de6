//! A map of either format, as things that rules can select and art to draw.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::frame::Frame;
use crate::formats::{Error, Selector, Term};
use crate::sim::{Bounds, Geometry, Vec2};

/// In all the layers of a map, empty ones too.
const MAX_CELLS: usize = 16_000_000;
/// Tiles' and objects' outlines, each counted wherever it stands, by their corners.
const MAX_CORNERS: usize = 64_000_000;
const MAX_THINGS: usize = 200_000;

#[derive(Debug, Default)]
pub(crate) struct Map {
    /// The side of a grid cell, in px.
    pub tile_size: f64,
    pub things: Vec<Thing>,
    /// From the back to the front.
    pub art: Vec<Stamp>,
    /// Named objects and entities that may be where play starts, each with the middle of its bottom.
    pub markers: Vec<(String, Vec2)>,
    pub warnings: Vec<String>,
    /// All that were read, and a hash of their text.
    pub files: Vec<PathBuf>,
    pub hash: String,
    cells: usize,
    corners: usize,
    terms: usize,
}

/// An outline, and every place where it stands.
#[derive(Debug)]
pub(crate) struct Thing {
    pub traits: Traits,
    pub geometry: Geometry,
    /// Added to `geometry`.
    pub places: Vec<Vec2>,
    /// What the outline only approximates, in the plural.
    pub approximates: Option<&'static str>,
}

/// All that a rule can ask about a thing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traits {
    pub sort: Sort,
    /// The groups that it is in, outermost first, and then its layer.
    pub layers: Vec<String>,
    /// Classes, properties and the like.
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Sort {
    /// A shape drawn by hand.
    #[default]
    Object,
    /// A tile placed freely, or an entity.
    Sprite,
    Tile,
    /// Of an IntGrid.
    Cell,
    /// A tile that an IntGrid paints over its cells. Only a tag selects it.
    Paint,
}

/// Part of an image, and every place where it is drawn.
#[derive(Clone, Debug)]
pub(crate) struct Stamp {
    pub image: PathBuf,
    /// In the image's pixels; none for all of it.
    pub part: Option<Bounds>,
    /// The colour that stands for transparent.
    pub key: Option<[u8; 3]>,
    /// From the part's own pixels.
    pub frame: Frame,
    pub opacity: f64,
    pub places: Vec<Vec2>,
}

impl Map {
    /// Notes a grid of cells before it is read, and returns how many they are.
    pub(super) fn count_cells(&mut self, columns: usize, rows: usize) -> Result<usize, String> {
        self.cells = self.cells.saturating_add(columns.saturating_mul(rows));
        if self.cells > MAX_CELLS {
            return Err(format!("{columns} by {rows} cells take the map past the limit of {MAX_CELLS}"));
        }
        Ok(columns * rows)
    }

    pub(super) fn add(
        &mut self,
        traits: Traits,
        geometry: Geometry,
        places: &[Vec2],
        approximates: Option<&'static str>,
    ) -> Result<(), Error> {
        self.corners = self.corners.saturating_add(geometry.corner_count().saturating_mul(places.len()));
        self.terms += traits.terms.len() + traits.layers.len();
        if self.corners > MAX_CORNERS || self.things.len() >= MAX_THINGS || self.terms > 10 * MAX_THINGS {
            return Err(Error::new(format!(
                "the map passes the limit of {MAX_THINGS} objects with ten properties each, or of {MAX_CORNERS} corners"
            )));
        }
        self.things.push(Thing { traits, geometry, places: places.to_vec(), approximates });
        Ok(())
    }

    pub(super) fn warn(&mut self, warning: String) {
        if self.warnings.len() < 100 && !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub fn selected<'a>(&'a self, selector: &'a Selector) -> impl Iterator<Item = &'a Thing> {
        self.things.iter().filter(|thing| thing.traits.matches(selector))
    }

    /// The simplest selector for each layer, class, property and value, with how many tiles and objects
    /// have it, and an IntGrid value's name.
    pub fn catalogue(&self) -> Vec<(Selector, String)> {
        let mut counts: BTreeMap<(Term, Option<Term>), usize> = BTreeMap::new();
        for Thing { traits, places, .. } in &self.things {
            let layers = traits.layers.iter().cloned().map(Term::Layer);
            for term in layers.chain(traits.terms.iter().cloned()) {
                let key = match term {
                    _ if traits.sort == Sort::Paint && !matches!(term, Term::Tag(_)) => continue,
                    Term::Class(_) if traits.sort == Sort::Cell => continue,
                    Term::Value(_) => (term, Some(Term::Layer(traits.layer().into()))),
                    Term::Prop(_, Some(value))
                        if is_false(&value) || value.len() > 24 || value.contains([':', '\n']) =>
                    {
                        continue;
                    }
                    Term::Prop(key, Some(value)) if is_true(&value) => (Term::Prop(key, None), None),
                    term => (term, None),
                };
                *counts.entry(key).or_default() += places.len();
            }
        }
        let entry = |((term, layer), count): ((Term, Option<Term>), usize)| {
            let selector = Selector(layer.clone().into_iter().chain([term]).collect());
            let named =
                layer.and_then(|_| self.selected(&selector).find_map(|cell| cell.traits.classes().next()));
            let note = named.map_or(format!("({count})"), |name| format!("{name} ({count})"));
            (selector, note)
        };
        counts.into_iter().map(entry).collect()
    }
}

impl Traits {
    pub fn layer(&self) -> &str {
        self.layers.last().map_or("", String::as_str)
    }

    pub(super) fn classes(&self) -> impl Iterator<Item = &str> {
        self.terms
            .iter()
            .filter_map(|term| if let Term::Class(name) = term { Some(name.as_str()) } else { None })
    }

    /// Adds `term`, in place of any property with the same key. One with no name is left out.
    pub(super) fn set(&mut self, term: Term) {
        match &term {
            Term::Class(name) | Term::Name(name) | Term::Tag(name) if name.is_empty() => return,
            Term::Prop(key, _) => {
                self.terms.retain(|own| !matches!(own, Term::Prop(other, _) if other == key))
            }
            _ => self.terms.retain(|own| *own != term),
        }
        self.terms.push(term);
    }

    pub fn matches(&self, selector: &Selector) -> bool {
        selector.0.iter().all(|term| self.has(term))
            && (self.sort != Sort::Paint || selector.0.iter().any(|term| matches!(term, Term::Tag(_))))
    }

    fn has(&self, wanted: &Term) -> bool {
        if let Term::Layer(name) = wanted {
            return self.layers.iter().any(|own| same(own, name))
                || (name.contains('/') && same(&self.layers.join("/"), name));
        }
        self.terms.iter().any(|own| match (own, wanted) {
            (Term::Prop(own, Some(value)), Term::Prop(key, wanted)) => {
                same(own, key) && wanted.as_ref().map_or(!is_false(value), |wanted| same_value(value, wanted))
            }
            (Term::Class(a), Term::Class(b))
            | (Term::Tag(a), Term::Tag(b))
            | (Term::Entity(a), Term::Entity(b))
            | (Term::Name(a), Term::Name(b)) => same(a, b),
            _ => own == wanted,
        })
    }
}

fn same(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

fn same_value(own: &str, wanted: &str) -> bool {
    same(own, wanted)
        || own.parse::<f64>().is_ok_and(|own| wanted.parse() == Ok(own))
        || (same(wanted, "true") && is_true(own))
}

/// Old maps have flags as text, or as a key with no value.
pub(super) fn is_true(value: &str) -> bool {
    ["true", "yes", "1", ""].iter().any(|word| same(value, word))
}

fn is_false(value: &str) -> bool {
    ["false", "no", "0"].iter().any(|word| same(value, word))
}

/// A property's value as rules compare it.
pub(super) fn text_of(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Null | serde_json::Value::Object(_) => String::new(),
        other => other.to_string(),
    }
}

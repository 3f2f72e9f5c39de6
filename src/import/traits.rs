//! What a rule can ask about a thing in a map, and whether a selector picks it.

use crate::formats::{Selector, Term};

/// All that a rule can ask about a thing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Traits {
    pub thing_kind: ThingKind,
    /// The groups that it is in, outermost first, and then its layer.
    pub layers: Vec<String>,
    /// Classes, properties and the like.
    pub terms: Vec<Term>,
    pub showing: Showing,
}

/// How its layer is drawn in the map's editor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Showing {
    #[default]
    Plain,
    Hidden,
    /// It has no fixed place.
    Parallax,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum ThingKind {
    /// A shape drawn by hand.
    #[default]
    Object,
    /// A tile placed freely, or an entity.
    Sprite,
    Tile,
    /// Of an IntGrid.
    Cell,
    /// A tile that an IntGrid paints over its cells. Only a tag or an id selects it.
    Paint,
    /// The way that something travels, which is never a floor.
    Path,
}

impl ThingKind {
    /// Whether it fills cells of a grid, and is no object.
    pub(super) fn is_on_grid(self) -> bool {
        matches!(self, Self::Tile | Self::Cell | Self::Paint)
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

    /// Each key with its value.
    pub(super) fn properties(&self) -> impl Iterator<Item = (&str, &str)> {
        self.terms.iter().filter_map(|term| match term {
            Term::Prop(key, Some(value)) => Some((key.as_str(), value.as_str())),
            _ => None,
        })
    }

    /// Its classes, name, entity and tags, each with its term.
    pub(super) fn labels(&self) -> impl Iterator<Item = (&str, &Term)> {
        self.terms.iter().filter_map(|term| match term {
            Term::Class(name) | Term::Name(name) | Term::Entity(name) | Term::Tag(name) => {
                Some((name.as_str(), term))
            }
            _ => None,
        })
    }

    pub(super) fn name(&self) -> Option<&str> {
        self.labels().find(|(_, term)| matches!(term, Term::Name(_))).map(|(name, _)| name)
    }

    /// Its layer and its name, as far as it has them.
    pub(super) fn title(&self) -> String {
        match (self.layer(), self.name()) {
            ("", Some(name)) => format!("\"{name}\""),
            (layer, Some(name)) => format!("layer \"{layer}\", \"{name}\""),
            (layer, None) => format!("layer \"{layer}\""),
        }
    }

    pub fn tile(&self) -> Option<u32> {
        self.terms.iter().find_map(|term| if let Term::Tile(id, _) = term { Some(*id) } else { None })
    }

    pub(super) fn has_shapes(&self) -> bool {
        self.terms.contains(&Term::HasShapes)
    }

    pub(super) fn set_property(&mut self, key: &str, value: impl ToString) {
        self.set(Term::Prop(key.into(), Some(value.to_string())));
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
            && (self.thing_kind != ThingKind::Paint
                || selector.0.iter().any(|term| matches!(term, Term::Tag(_) | Term::Tile(..))))
    }

    pub(super) fn matches_any(&self, selectors: &[Selector]) -> bool {
        selectors.iter().any(|selector| self.matches(selector))
    }

    pub(super) fn has(&self, wanted: &Term) -> bool {
        if let Term::Layer(name) = wanted {
            return self.layers.iter().any(|own| same(own, name))
                || (name.contains('/') && same(&self.layers.join("/"), name));
        }
        self.terms.iter().any(|own| match (own, wanted) {
            (Term::Prop(own, Some(value)), Term::Prop(key, wanted)) => {
                same(own, key)
                    && wanted.as_ref().map_or(!is_false(value), |wanted| {
                        same_value(value, wanted) || items(value).any(|item| same_value(item, wanted))
                    })
            }
            (Term::Class(a), Term::Class(b))
            | (Term::Tag(a), Term::Tag(b))
            | (Term::Entity(a), Term::Entity(b))
            | (Term::Name(a), Term::Name(b)) => same(a, b),
            (Term::Tile(first, last), Term::Tile(from, to)) => first <= to && from <= last,
            _ => own == wanted,
        })
    }
}

pub(super) fn same(a: &str, b: &str) -> bool {
    a.trim().chars().flat_map(char::to_lowercase).eq(b.trim().chars().flat_map(char::to_lowercase))
}

fn same_value(own: &str, wanted: &str) -> bool {
    same(own, wanted)
        || own.parse::<f64>().is_ok_and(|own| wanted.parse() == Ok(own))
        || (same(wanted, "true") && is_true(own))
}

/// The flags of an enum, or the items of a list.
pub(super) fn items(value: &str) -> impl Iterator<Item = &str> {
    value.split(',').map(str::trim).filter(|item| !item.is_empty())
}

/// Old maps have flags as text, or as a key with no value.
pub(super) fn is_true(value: &str) -> bool {
    ["true", "yes", "1", ""].iter().any(|word| same(value, word))
}

pub(super) fn is_false(value: &str) -> bool {
    ["false", "no", "0"].iter().any(|word| same(value, word))
}

/// A property's value as rules compare it.
pub(super) fn text_of(value: &serde_json::Value) -> String {
    match value {
        serde_json::Value::String(text) => text.clone(),
        serde_json::Value::Array(items) if items.is_empty() => "false".into(),
        serde_json::Value::Array(items) => Vec::from_iter(items.iter().map(text_of)).join(","),
        // A list's item is an object in Tiled's JSON.
        serde_json::Value::Object(item) => item.get("value").map_or("class".into(), text_of),
        serde_json::Value::Null => String::new(),
        other => other.to_string(),
    }
}

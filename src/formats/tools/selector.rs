//! The terms by which a rule selects things in a map.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use crate::formats::text::unknown;

/// Terms that must all hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Selector(pub Vec<Term>);

/// Names and values match in any letter case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Term {
    /// A layer, or a group that it is in.
    Layer(String),
    /// The class of a tile, an object or a layer, or the name of an IntGrid value.
    Class(String),
    /// With no value, any but a false one will do.
    Prop(String, Option<String>),
    Value(i64),
    Tag(String),
    Entity(String),
    /// An object's own name.
    Name(String),
    /// Tiles with ids from the first to the last.
    Tile(u32, u32),
    /// A tile that has collision shapes.
    HasShapes,
}

const PREFIXES: [&str; 9] = ["layer", "class", "prop", "value", "tag", "entity", "name", "tile", "has"];

impl Selector {
    pub fn names_tiles(&self) -> bool {
        self.0.iter().any(|term| matches!(term, Term::Tile(..)))
    }
}

impl From<Term> for Selector {
    fn from(term: Term) -> Self {
        Self(vec![term])
    }
}

impl Term {
    /// The fewest terms that select just these tiles.
    pub fn tile_ranges(ids: &BTreeSet<u32>) -> Vec<Self> {
        let ids = Vec::from_iter(ids.iter().copied());
        ids.chunk_by(|a, b| a + 1 == *b).map(|run| Self::Tile(run[0], run[run.len() - 1])).collect()
    }

    fn tiles(text: &str) -> Result<Self, String> {
        let (first, last) = text.split_once('-').unwrap_or((text, text));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) if first <= last => Ok(Self::Tile(first, last)),
            (Ok(first), Ok(last)) => Err(format!("`tile:{text}` runs backward; write tile:{last}-{first}")),
            _ => Err(format!(
                "`tile:{text}` needs one id or a range, as in tile:5 or tile:5-9; repeat the flag for more"
            )),
        }
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Layer(name) => write!(f, "layer:{name}"),
            Self::Class(name) => write!(f, "class:{name}"),
            Self::Prop(key, None) => write!(f, "prop:{key}"),
            Self::Prop(key, Some(value)) => write!(f, "prop:{key}={value}"),
            Self::Value(value) => write!(f, "value:{value}"),
            Self::Tag(name) => write!(f, "tag:{name}"),
            Self::Entity(name) => write!(f, "entity:{name}"),
            Self::Name(name) => write!(f, "name:{name}"),
            Self::Tile(first, last) if first == last => write!(f, "tile:{first}"),
            Self::Tile(first, last) => write!(f, "tile:{first}-{last}"),
            Self::HasShapes => write!(f, "has:shapes"),
        }
    }
}

impl fmt::Display for Selector {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.iter().map(Term::to_string).collect::<Vec<_>>().join(","))
    }
}

impl FromStr for Term {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (prefix, rest) =
            text.split_once(':').ok_or(format!("`{text}` is no term; write one as in layer:Ground"))?;
        let name = rest.trim().to_owned();
        Ok(match prefix.trim().to_lowercase().as_str() {
            "layer" => Self::Layer(name),
            _ if name.is_empty() => return Err(format!("`{text}` needs a name after the colon")),
            "class" => Self::Class(name),
            "prop" => match name.split_once('=') {
                Some((key, value)) => Self::Prop(key.trim().into(), Some(value.trim().into())),
                None => Self::Prop(name, None),
            },
            "value" => Self::Value(
                name.parse()
                    .map_err(|_| format!("`{text}` needs a whole number; for a value's name, use class:"))?,
            ),
            "tag" => Self::Tag(name),
            "entity" => Self::Entity(name),
            "name" => Self::Name(name),
            "tile" => Self::tiles(&name)?,
            "has" if name == "shapes" => Self::HasShapes,
            "has" => return Err(unknown("feature", &name, &["shapes"])),
            other => return Err(unknown("kind of term", other, &PREFIXES)),
        })
    }
}

impl FromStr for Selector {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut terms: Vec<String> = Vec::new();
        for part in text.split(',') {
            match terms.last_mut().filter(|_| !part.contains(':')) {
                // A comma with no term after it is part of a name.
                Some(last) => *last = format!("{last},{part}"),
                None => terms.push(part.into()),
            }
        }
        terms.iter().map(|term| term.parse()).collect::<Result<_, _>>().map(Self)
    }
}

impl TryFrom<String> for Selector {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

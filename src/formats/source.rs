//! The map that a level was imported from, and the rules that say what in it is solid.

use std::fmt;
use std::str::FromStr;

use serde::Deserialize;

use super::text::{pair, quoted, unknown};
use crate::sim::{Kind, Vec2};

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "SourceEntry")]
pub(crate) struct Source {
    /// Relative to the level.
    pub path: String,
    /// The one LDtk level that was taken, if not all were.
    pub level: Option<String>,
    /// Of the map and every file that it refers to, as they were imported.
    pub hash: String,
    /// The start that the import chose. While the level's is the same, it follows the map.
    pub start: Option<Vec2>,
    /// In order of effect.
    pub rules: Vec<Rule>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Rule {
    pub effect: Effect,
    pub selector: Selector,
}

/// What a rule makes of the things that it selects. Where several rules do, the greatest wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Effect {
    Make(Kind),
    Ignore,
}

/// Terms that must all hold.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Selector(pub Vec<Term>);

/// Names and values match in any letter case.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Term {
    /// A layer, or a group that it is in.
    Layer(String),
    /// Of a tile, an object or a layer, or the name of an IntGrid value.
    Class(String),
    /// With no value, any but a false one will do.
    Prop(String, Option<String>),
    Value(i64),
    Tag(String),
    Entity(String),
    /// An object's own name.
    Name(String),
    /// A tile that has collision shapes.
    HasShapes,
}

const PREFIXES: [&str; 8] = ["layer", "class", "prop", "value", "tag", "entity", "name", "has"];

impl Effect {
    pub const ALL: [Self; 5] = [
        Self::Make(Kind::Solid),
        Self::Make(Kind::OneWay),
        Self::Make(Kind::Ladder),
        Self::Make(Kind::Hazard),
        Self::Ignore,
    ];

    /// Its flag, without the dashes.
    pub fn flag(self) -> String {
        match self {
            Self::Make(kind) => kind.label().to_lowercase(),
            Self::Ignore => "ignore".into(),
        }
    }

    /// Its key in files.
    pub fn key(self) -> String {
        self.flag().replace('-', "_")
    }

    pub fn selectors(self, rules: &[Rule]) -> Vec<String> {
        rules.iter().filter(|rule| rule.effect == self).map(|rule| rule.selector.to_string()).collect()
    }
}

impl Rule {
    /// `selectors` has a list for each of [`Effect::ALL`].
    pub fn all(selectors: [Vec<Selector>; 5]) -> Vec<Self> {
        let rules = |(effect, list): (Effect, Vec<Selector>)| {
            list.into_iter().map(move |selector| Self { effect, selector })
        };
        Effect::ALL.into_iter().zip(selectors).flat_map(rules).collect()
    }
}

/// As a flag to paste into a shell.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (flag, text) = (self.effect.flag(), self.selector.to_string());
        if text.chars().all(|c| c.is_alphanumeric() || ":,=_-./".contains(c)) {
            write!(f, "--{flag} {text}")
        } else if text.contains(['"', '$', '`', '\\', '!']) {
            write!(f, "--{flag} '{}'", text.replace('\'', r"'\''"))
        } else {
            write!(f, "--{flag} \"{text}\"")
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

impl Source {
    /// Its keys, a line each.
    pub(super) fn keys(&self) -> Vec<String> {
        let mut keys = vec![format!("path: {}", quoted(&self.path))];
        keys.extend(self.level.iter().map(|name| format!("level: {}", quoted(name))));
        for effect in Effect::ALL {
            let selectors = effect.selectors(&self.rules);
            keys.extend((!selectors.is_empty()).then(|| format!("{}: {selectors:?}", effect.key())));
        }
        keys.extend(self.start.map(|start| format!("start: {}", pair(start))));
        keys.push(format!("hash: {}", quoted(&self.hash)));
        keys
    }
}

#[derive(Deserialize)]
#[serde(rename = "Source", deny_unknown_fields)]
struct SourceEntry {
    path: String,
    level: Option<String>,
    #[serde(default)]
    hash: String,
    start: Option<Vec2>,
    #[serde(default)]
    solid: Vec<Selector>,
    #[serde(default)]
    one_way: Vec<Selector>,
    #[serde(default)]
    ladder: Vec<Selector>,
    #[serde(default)]
    hazard: Vec<Selector>,
    #[serde(default)]
    ignore: Vec<Selector>,
}

impl From<SourceEntry> for Source {
    fn from(entry: SourceEntry) -> Self {
        let SourceEntry { path, level, hash, start, solid, one_way, ladder, hazard, ignore } = entry;
        Self { path, level, hash, start, rules: Rule::all([solid, one_way, ladder, hazard, ignore]) }
    }
}

//! The map that a level was imported from, and the rules that say what in it is solid.

use serde::Deserialize;

use super::writing::pair;
use crate::formats::text::quoted;
use crate::formats::{Effect, ImportMark, Rule, Selector};
use crate::sim::Vec2;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(try_from = "SourceEntry")]
pub(crate) struct Source {
    /// Relative to the level.
    pub path: String,
    /// The one level of a project or a world that was taken, if not all were.
    pub level: Option<String>,
    /// Of the map and every file that it refers to, as they were imported.
    pub hash: String,
    /// The start that the import chose. While the level's is the same, it follows the map.
    pub start: Option<Vec2>,
    /// The rules, in order of effect.
    pub rules: Vec<Rule>,
    /// What the import made; none if the file does not say.
    pub made: Option<ImportMark>,
}

impl Source {
    /// Its keys, a line each.
    pub(super) fn keys(&self) -> Vec<String> {
        let mut keys = vec![format!("path: {}", quoted(&self.path))];
        keys.extend(self.level.iter().map(|name| format!("level: {}", quoted(name))));
        for effect in &Effect::ALL {
            let texts = Rule::texts(&self.rules, effect);
            keys.extend((!texts.is_empty()).then(|| format!("{}: {texts:?}", effect.key())));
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
    spring: Vec<String>,
    #[serde(default)]
    gate: Vec<String>,
    #[serde(default)]
    crumble: Vec<String>,
    #[serde(default)]
    ice: Vec<String>,
    #[serde(default)]
    belt: Vec<String>,
    #[serde(default)]
    starts: Vec<String>,
    #[serde(default)]
    area: Vec<String>,
    #[serde(default)]
    shape: Vec<String>,
    #[serde(default)]
    link: Vec<String>,
    #[serde(default)]
    switch: Vec<String>,
    #[serde(default)]
    item: Vec<String>,
    #[serde(default)]
    marker: Vec<String>,
    #[serde(default)]
    ignore: Vec<Selector>,
}

impl TryFrom<SourceEntry> for Source {
    type Error = String;

    fn try_from(entry: SourceEntry) -> Result<Self, String> {
        let texts = |selectors: Vec<Selector>| selectors.iter().map(Selector::to_string).collect();
        let lists: [Vec<String>; Effect::ALL.len()] = [
            texts(entry.solid),
            texts(entry.one_way),
            texts(entry.ladder),
            texts(entry.hazard),
            entry.spring,
            entry.gate,
            entry.crumble,
            entry.ice,
            entry.belt,
            entry.starts,
            entry.area,
            entry.shape,
            entry.link,
            entry.switch,
            entry.item,
            entry.marker,
            texts(entry.ignore),
        ];
        let mut rules = Vec::new();
        for (effect, list) in Effect::ALL.iter().zip(lists) {
            for text in list {
                let fail = |cause| format!("{} in `{}`: {cause}", quoted(&text), effect.key());
                rules.push(Rule::parse(effect, &text).map_err(fail)?);
            }
        }
        Ok(Self {
            path: entry.path,
            level: entry.level,
            hash: entry.hash,
            start: entry.start,
            rules,
            made: None,
        })
    }
}

//! Bringing a map into a level, and keeping the two in step.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use super::{Content, Document, Edit, counted, gates, is_same_file, listed, reconcile, relative_to, resolve};
use crate::formats::{Error, ImportMark, Level, Rule, ShapeMark, Source, TICK_RATES};
use crate::import::{Guess, LeftOut, Map, convert, guess};
use crate::nav::Terrain;
use crate::sim::{Index, Kind, Shape};

/// A map that has been read, with where it is.
#[derive(Debug)]
pub(crate) struct Link {
    pub path: PathBuf,
    pub level: Option<String>,
    pub map: Map,
}

/// How to import a map.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Request {
    pub rules: Vec<Rule>,
    /// Whether the level is to have the map's bounds. With none, it has them if it had them before.
    pub bounds: Option<bool>,
    /// Whether to bring back what the designer has changed or erased.
    pub resets: bool,
    /// Whether the rules are taken as they are, even if they are the level's own and the map has changed.
    pub is_final: bool,
}

/// What an import has to tell.
#[derive(Clone, Debug, Default)]
pub(crate) struct Remarks {
    pub warnings: Vec<String>,
    pub left_out: Vec<LeftOut>,
    /// How many of the map's shapes, links, switches, items and markers stay as the designer changed or erased them.
    pub held: usize,
}

/// What a change to a map means for a level's rules.
#[derive(Debug, Default)]
pub(crate) struct RuleNews {
    pub added: Option<String>,
    /// What the level goes without, though the designer may well want it.
    pub lacking: Vec<String>,
}

impl RuleNews {
    pub fn warnings(self) -> impl Iterator<Item = String> {
        self.added.into_iter().chain(self.lacking)
    }
}

/// A level's rules that matched something in its map, and no longer do.
#[derive(Debug)]
pub(crate) struct LostRules(pub Vec<Rule>);

impl fmt::Display for LostRules {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let flags = Rule::flags(&self.0);
        write!(f, "nothing in the map matches {flags} any more, so the level is left as it was")
    }
}

impl Request {
    /// The import for a new level.
    pub fn first(rules: Vec<Rule>) -> Self {
        Self { rules, bounds: Some(true), ..Self::default() }
    }

    /// The import for a level that has been imported before.
    pub fn again(rules: Vec<Rule>) -> Self {
        Self { rules, ..Self::default() }
    }
}

impl Link {
    pub fn load(path: &Path, level: Option<&str>) -> Result<Self, Error> {
        Ok(Self { map: Map::load(path, level)?, path: path.to_owned(), level: level.map(String::from) })
    }

    /// The map that `document` was imported from, as it is now.
    pub fn of(document: &Document) -> Option<Result<Self, Error>> {
        let source = document.level().source.as_ref()?;
        Some(Self::load(&resolve(document.folder(), &source.path), source.level.as_deref()))
    }

    /// Says why `document` is not as its map now is.
    pub fn change_since_import(document: &Document) -> Option<String> {
        match Self::of(document)? {
            Ok(link) if link.map.hash == document.level().source.as_ref()?.hash => None,
            Ok(link) => Some(format!(
                "the source {} has changed since it was imported: import it again",
                link.path.display()
            )),
            Err(error) => Some(format!("the source cannot be read: {error}")),
        }
    }

    /// An empty level with a profile and a tick rate to suit the map.
    pub fn blank(&self) -> Content {
        let mut level = Level { profiles: vec![self.map.profile().into()], ..Level::default() };
        let stated = self.map.game.and_then(|game| game.tick_rate);
        level.tick_rate = stated.filter(|rate| TICK_RATES.contains(rate)).unwrap_or(level.tick_rate);
        Content { level: level.into(), ..Content::default() }
    }

    pub fn guess(&self) -> Guess {
        guess(&self.map)
    }

    /// A new level with no file, by these rules.
    pub fn document(&self, rules: Vec<Rule>) -> Result<Document, Error> {
        let mut document = Document::new(self.blank());
        let (edit, _) = self.import(&document, Request::first(rules))?;
        document.apply(&edit).map_err(|cause| Error::new(cause).in_file(&self.path))?;
        Ok(document)
    }

    /// What importing the map again, by the same rules, would tell.
    pub fn remarks(&self, document: &Document) -> Option<Remarks> {
        let rules = document.level().source.as_ref()?.rules.clone();
        Some(self.import(document, Request { is_final: true, ..Request::again(rules) }).ok()?.1)
    }

    /// Brings `rules`, which are those of `level` and the `given` ones, up to date with the map, and returns what there is to
    /// tell of that. It refuses if one of the level's no longer matches, since its shapes and their edges would be lost.
    pub fn update_rules(
        &self,
        level: &Level,
        rules: &mut Vec<Rule>,
        given: &[Rule],
    ) -> Result<RuleNews, LostRules> {
        let is_changed = |source: &&Source| source.hash != self.map.hash && source.level == self.level;
        let Some(source) = level.source.as_ref().filter(is_changed) else { return Ok(RuleNews::default()) };
        let last = source.made.clone().unwrap_or_default();
        let mut lost = self.map.lost_rules(rules, &last);
        lost.retain(|rule| !given.contains(rule));
        if !lost.is_empty() {
            return Err(LostRules(lost));
        }
        let new = self.map.rules_for_new_things(rules, &last);
        let flags = Rule::flags(&new);
        let mut news = RuleNews::default();
        if !new.is_empty() && last.kinds.is_empty() {
            news.lacking.push(format!(
                "the level does not say what its map had before, so no rule is added; a fresh guess would add {flags}"
            ));
        } else if !new.is_empty() {
            rules.extend(new);
            rules.sort_by_key(|rule| rule.effect.rank());
            news.added = Some(format!("the map has new kinds of thing, so the rules now include {flags}"));
        }
        for layer in self.map.new_layers_left_out(rules, &last) {
            let (all, solid) = (Rule::flags(rules), Rule::make(Kind::Solid, layer.clone()));
            news.lacking.push(format!(
                "{layer} is new and is left out, but could be ground too. If it is, import with {} {all}",
                Rule::flags(&[solid])
            ));
        }
        Ok(news)
    }

    /// The edit that puts what the map has in place of what was imported before.
    pub fn import(&self, document: &Document, mut request: Request) -> Result<(Edit, Remarks), Error> {
        request.rules.sort_by_key(|rule| rule.effect.rank());
        let (old, fail) = (document.level(), |cause| Error::new(cause).in_file(&self.path));
        // Other rules than the level's are the designer's answer to what the map now has.
        let mut news = RuleNews::default();
        if !request.is_final && old.source.as_ref().is_some_and(|source| source.rules == request.rules) {
            news = self.update_rules(old, &mut request.rules, &[]).map_err(|lost| {
                fail(format!("{lost}. Give a rule to what has taken its place, or take the rule away"))
            })?;
        }
        let mut imported = convert(&self.map, &request.rules, old.tick_rate).map_err(fail)?;
        let (left_out, mut warnings) =
            (std::mem::take(&mut imported.left_out), std::mem::take(&mut imported.warnings));
        warnings.splice(0..0, news.warnings());
        let leniencies = std::mem::take(&mut imported.leniencies);
        // A level with no file yet has no folder to be relative to.
        let path = match document.path() {
            Some(_) => relative_to(document.folder(), &self.path),
            None => {
                std::path::absolute(&self.path).unwrap_or(self.path.clone()).to_string_lossy().into_owned()
            }
        };
        let Request { rules, bounds, resets, .. } = request;
        let mut source = Source {
            path,
            level: self.level.clone(),
            hash: self.map.hash.clone(),
            rules,
            ..Source::default()
        };
        let last =
            old.last_import().cloned().unwrap_or_else(|| self.likely_mark(document, resets, &mut warnings));
        let mut merged = reconcile::merge(old, last, &source, imported, resets);
        warnings.append(&mut merged.warnings);
        let mut level = merged.level;
        level.check_size().map_err(fail)?;

        let takes_bounds = reconcile::has_imported_bounds(old) || bounds == Some(true);
        if takes_bounds {
            level.rooms = if bounds == Some(false) { Vec::new() } else { self.map.bounds(&level.shapes) };
        }
        let mut terrain = terrain_of(&level);
        if takes_bounds {
            warnings.extend(check_bounds(&mut level, &mut terrain));
            merged.made.others.extend(reconcile::bounds_mark(&level));
        }
        source.start = self.map.start(&terrain);
        if old.start == old.source.as_ref().and_then(|source| source.start) {
            level.start = source.start;
        }
        warnings.extend(self.map.movement_remark(&level.profiles[0].profile));
        warnings.extend(self.map.tight_openings(&level.shapes, &level.profiles[0].profile, level.start));
        merged.made.leniencies = leniencies;
        merged.made.left_out = left_out.iter().map(|thing| thing.likeness.label().into()).collect();
        self.map.describe_in(&mut merged.made, &source.rules);
        level.source = Some(Source { made: Some(merged.made), ..source });
        let mut content = document.content().clone();
        for (old, new) in &merged.renamed {
            gates::rename_uses(&mut content, old, new);
        }
        let edit = Edit::Replace("Import", Content { level: level.into(), ..content });
        Ok((edit, Remarks { warnings, left_out, held: merged.held }))
    }

    /// What the last import made of a level that does not say.
    fn likely_mark(&self, document: &Document, resets: bool, warnings: &mut Vec<String>) -> ImportMark {
        let level = document.level();
        let Some(source) = &level.source else { return ImportMark::default() };
        let is_same_map = is_same_file(&resolve(document.folder(), &source.path), &self.path);
        let former = (!is_same_map || source.level != self.level).then(|| Self::of(document)?.ok()).flatten();
        let map = &former.as_ref().unwrap_or(self).map;
        let made = convert(map, &source.rules, level.tick_rate).ok();
        let of_map = Vec::from_iter(made.iter().flat_map(|made| &made.shapes).map(ShapeMark::new));
        let mut mark =
            made.map(|made| reconcile::likely_mark(level, made, map.hash == source.hash)).unwrap_or_default();
        let known = BTreeSet::from_iter(mark.shapes.iter().map(|shape| shape.outline));
        let imported = level.shapes.iter().filter(|shape| shape.imported).map(ShapeMark::new);
        let differing = Vec::from_iter(imported.filter(|shape| !known.contains(&shape.outline)));
        let lacking = Vec::from_iter(of_map.into_iter().filter(|shape| !known.contains(&shape.outline)));
        if resets {
            mark.shapes.extend(differing);
            return mark;
        }
        for (shapes, result, remedy) in [
            (differing, "what differs from the map stays as yours", "--reset takes the map's"),
            (lacking, "what it lacked of the map is added", "erase again any that you had erased"),
        ] {
            let places =
                Vec::from_iter(shapes.iter().map(|it| format!("({}, {})", it.bounds.min.x, it.bounds.min.y)));
            if !places.is_empty() {
                let (count, places) = (counted(places.len(), "shape"), listed(&places));
                warnings.push(format!(
                    "the level has no `last_import`, so {result}: {count} at {places}; {remedy}"
                ));
            }
        }
        mark
    }
}

/// The terrain for the level's first profile.
fn terrain_of(level: &Level) -> Terrain {
    Terrain::of(level.world(&level.profiles[0].profile))
}

/// Takes away bounds that leave `terrain` no node. Returns a warning of that, or of the shapes that lie outside them.
fn check_bounds(level: &mut Level, terrain: &mut Terrain) -> Option<String> {
    if level.rooms.is_empty() {
        return None;
    }
    if terrain.nodes.is_empty() {
        let unbounded = terrain_of(&Level { rooms: Vec::new(), ..level.clone() });
        if !unbounded.nodes.is_empty() {
            level.rooms.clear();
            *terrain = unbounded;
            return Some(
                "there is nowhere to stand within the map's size, so the level has no bounds".into(),
            );
        }
    }
    let rooms = Index::new(level.rooms.iter().map(|room| (room.bounds(), ())).collect());
    let is_outside = |shape: &&Shape| {
        rooms.within(shape.swept(), usize::MAX).is_some_and(|mut near| near.next().is_none())
    };
    let outside = level.shapes.iter().filter(is_outside).count();
    (outside > 0)
        .then(|| format!("the map's bounds leave out {}; --no-bounds lifts them", counted(outside, "shape")))
}

//! Reading a level, and readying it for the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::document::{Content, Document, Link, Request, level_of_former_name, levels_made_from, listed};
use crate::editor::action::Opened;
use crate::editor::state::analysis::Analysis;
use crate::editor::state::game::Game;
use crate::editor::state::job::Job;
use crate::editor::state::notices::Notices;
use crate::editor::state::shapes::ShapeIndex;
use crate::formats::{Error, Level, Recordings};
use crate::import::is_map;
use crate::sim::{Bounds, Vec2};

/// A level; for a map, the level that is made from it, or else a new one. `recent` are levels to look at first.
/// It returns what to say of that.
pub fn open(
    path: &Path,
    recent: &[PathBuf],
    game: Option<&Game>,
) -> Result<(Document, Option<String>), Error> {
    let read = |path: &Path| game.map_or_else(|| Document::open(path), |game| game.open(path));
    if !is_map(path) {
        return Ok((read(path)?, None));
    }
    let levels = levels_made_from(path, recent);
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    let Some((level, others)) = levels.split_first() else {
        let fresh = import(path)?;
        let Some(former) = level_of_former_name(path, &fresh.level().shapes) else {
            return Ok((fresh, None));
        };
        let mut document = read(&former)?;
        let source = document.level().source.clone().unwrap_or_default();
        let link = Link::load(path, source.level.as_deref())?;
        let (edit, _) = link.import(&document, Request::again(source.rules))?;
        document.apply(&edit).map_err(Error::new)?;
        let news = format!(
            "Opened {}, whose map seems to have been renamed to {}. If not, choose File > New level from a map.",
            name(&former),
            name(path)
        );
        return Ok((document, Some(news)));
    };
    let mut news = format!("Opened {}, which is made from {}.", name(level), name(path));
    if !others.is_empty() {
        let verb = if others.len() == 1 { "is" } else { "are" };
        news += &format!(" So {verb} {}.", listed(&Vec::from_iter(others.iter().map(|other| name(other)))));
    }
    Ok((read(level)?, Some(news)))
}

/// A new level, by guessed rules.
pub fn import(map: &Path) -> Result<Document, Error> {
    let link = Link::load(map, None)?;
    link.document(link.guess().rules)
}

/// As [`open`], for before there is a window. It is read on another thread all the same, so that freeing it
/// later does not lock the memory that frames use.
pub fn open_first(path: &Path, recent: Vec<PathBuf>) -> Result<(Document, Option<String>), Error> {
    let path = path.to_owned();
    Job::start(move || open(&path, &recent, None)).wait()
}

pub fn demo() -> Result<Document, Error> {
    let recordings = Recordings::read(include_str!("../../../recordings/demo.edges.ron"))?;
    built_in(include_str!("../../../levels/demo.ron"), recordings)
}

/// The level of the first steps.
pub fn garden() -> Result<Document, Error> {
    built_in(include_str!("../../../assets/garden.ron"), Recordings::default())
}

/// Where the designer stands in it at first, out of the hugger's reach.
pub const GARDEN_LEDGE: Vec2 = Vec2::new(244.0, 208.0);

/// All of it, with room above for the card.
pub const GARDEN_VIEW: Bounds = Bounds { min: Vec2::new(-16.0, -50.0), max: Vec2::new(576.0, 288.0) };

/// It has no file of its own.
fn built_in(level: &str, recordings: Recordings) -> Result<Document, Error> {
    let level = Level::read(level, |_| Err(Error::new("a built-in level shares no profile")))?;
    Ok(Document::new(Content { level: Arc::new(level), recordings: Arc::new(recordings) }))
}

pub fn opened(document: Document) -> Box<Opened> {
    let (analysis, shapes) = (Analysis::new(document.content()), ShapeIndex::new(&document.content().level));
    Box::new(Opened { document, analysis, shapes, notices: Notices::default() })
}

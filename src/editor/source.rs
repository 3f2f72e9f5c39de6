//! The map behind the open level: its art, and importing it again when it is saved.

use std::path::Path;
use std::sync::Arc;

use super::app::App;
use super::state::layout::Tab;
use super::state::mode::Mode;
use super::state::upstream::Upstream;
use crate::document::{Document, Link, counted, resolve, stamp};
use crate::draw::{Art, Ink};
use crate::formats::{Error, Rule};

/// A level, or a new one imported from a map by guessed rules.
pub fn open(path: &Path) -> Result<Document, Error> {
    if !crate::import::is_map(path) {
        return Document::open(path);
    }
    let link = Link::load(path, None)?;
    let mut document = Document::new(link.blank());
    document.apply(&link.import(&document, link.guess().0)?.0).map_err(Error::new)?;
    Ok(document)
}

impl App {
    /// Reads the map if the level names another or if it has been saved since, and imports it if it differs.
    pub fn tend_source(&mut self) {
        let (document, upstream) = (&self.document, &mut self.upstream);
        let source = document.level().source.clone();
        let named =
            source.as_ref().map(|source| (resolve(document.folder(), &source.path), source.level.clone()));
        if named == upstream.named && upstream.watched.iter().all(|(file, seen)| stamp(file) == *seen) {
            return;
        }
        upstream.named = named.clone();
        let (Some(source), Some((path, level))) = (source, named) else {
            return *upstream = Upstream::default();
        };
        // Stamps come first, so that a save during the reading is noticed next time.
        let known = upstream
            .watched
            .drain(..)
            .map(|(file, _)| file)
            .filter(|file| *file != path)
            .chain([path.clone()]);
        upstream.watched = known.map(|file| (file.clone(), stamp(&file))).collect();
        let link = match Link::load(&path, level.as_deref()) {
            Ok(link) => Arc::new(link),
            Err(error) => {
                upstream.error = Some(error.to_string());
                return self.say(format!("The map was not imported. {error}"), Ink::Broken);
            }
        };
        let new: Vec<_> = link
            .map
            .files
            .iter()
            .filter(|file| upstream.watched.iter().all(|known| known.0 != **file))
            .collect();
        upstream.watched.extend(new.into_iter().map(|file| (file.clone(), stamp(file))));
        (upstream.catalogue, upstream.error, upstream.link) =
            (link.map.catalogue(), None, Some(link.clone()));
        if link.map.hash == source.hash {
            upstream.warnings = crate::import::convert(&link.map, &source.rules)
                .map(|imported| imported.warnings)
                .unwrap_or_default();
        } else if self.import(source.rules) {
            let broken = self.analysis.shown().broken_count();
            if broken == 0 {
                return self.say("Imported the map again; no edge is broken", Ink::Good);
            }
            self.say(format!("Imported the map again: {}", counted(broken, "broken edge")), Ink::Warning);
            self.tab = Tab::Problems;
        }
    }

    /// Imports the map by `rules`. False, with a message, if that fails.
    pub fn import(&mut self, rules: Vec<Rule>) -> bool {
        let Some(link) = self.upstream.link.clone() else { return false };
        self.cancel_tool();
        let (edit, warnings) = match link.import(&self.document, rules) {
            Ok(imported) => imported,
            Err(error) => {
                self.say(format!("The map was not imported. {error}"), Ink::Broken);
                return false;
            }
        };
        self.upstream.warnings = warnings;
        let is_done = self.apply(&edit);
        self.finish();
        if self.mode == Mode::Play {
            self.play.resume(self.analysis.shown());
        }
        is_done
    }

    /// Paints the art again if the background or the map has changed, once any drag is over.
    pub fn tend_art(&mut self) {
        let (document, upstream) = (&self.document, &mut self.upstream);
        let wanted = (
            document.level().background.clone(),
            upstream.link.as_ref().map(|link| link.map.hash.clone()).unwrap_or_default(),
        );
        if wanted == upstream.painted || document.in_gesture() {
            return;
        }
        let art = Art::new(
            document.folder(),
            wanted.0.as_ref(),
            upstream.link.as_ref().map_or(&[], |link| &link.map.art),
        );
        self.ctx.input_mut(|input| input.max_texture_side = input.max_texture_side.max(crate::draw::MAX_ART));
        upstream.art = art.map(|art| {
            let pixels = egui::ColorImage::from_rgba_premultiplied(
                [art.pixmap.width() as usize, art.pixmap.height() as usize],
                art.pixmap.data(),
            );
            (art, self.ctx.load_texture("art", pixels, egui::TextureOptions::NEAREST))
        });
        upstream.painted = wanted;
    }
}

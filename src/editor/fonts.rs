//! Text in scripts that the built-in fonts lack. It looks at what a frame has drawn, so no panel need care.
//!
//! egui neither joins Arabic letters nor writes from right to left, so such text is also set again here.

use std::collections::BTreeSet;
use std::sync::Arc;

use ab_glyph::{Font, FontRef};
use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};
use egui::layers::ShapeIdx;
use egui::text::LayoutJob;
use egui::{FontData, FontFamily, FontId, Galley, LayerId, Shape};
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_bidi_mirroring::get_mirrored;

use super::state::job::Job;

#[derive(Default)]
pub struct Fonts {
    /// Whether or not a font was found for them.
    seen: BTreeSet<char>,
    missing: Vec<char>,
    search: Option<Job<Vec<FontInsert>>>,
}

impl Fonts {
    /// It is for the end of a frame.
    pub fn mend(&mut self, ctx: &egui::Context) {
        for (layer, index, galley) in unusual_text(ctx) {
            let visual = in_visual_order(galley.text());
            for letter in
                visual.as_deref().unwrap_or(galley.text()).chars().filter(|letter| !letter.is_ascii())
            {
                if self.seen.insert(letter) && !ctx.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter))
                {
                    self.missing.push(letter);
                }
            }
            if let Some(visual) = visual {
                set_again(ctx, layer, index, &galley, visual);
            }
        }
        // A font is in use from the frame after it is added, so the next search waits until then.
        if let Some(search) = self.search.take_if(|search| search.is_finished()) {
            for font in search.outcome().unwrap_or_default() {
                ctx.add_font(font);
            }
        } else if self.search.is_none() && !self.missing.is_empty() {
            let mut missing = std::mem::take(&mut self.missing);
            missing.retain(|&letter| !ctx.fonts(|fonts| fonts.has_glyph(&FontId::default(), letter)));
            self.search = (!missing.is_empty()).then(|| Job::start(move || find(missing)));
        }
    }
}

/// All of the frame's text that is not ASCII, with where it is among the shapes.
fn unusual_text(ctx: &egui::Context) -> Vec<(LayerId, ShapeIdx, Arc<Galley>)> {
    let mut layers: Vec<LayerId> = ctx.memory(|memory| memory.layer_ids().collect());
    layers.retain(|&layer| layer != LayerId::background());
    let mut found = Vec::new();
    ctx.graphics(|graphics| {
        for layer in layers.into_iter().chain([LayerId::background()]) {
            for (index, clipped) in
                graphics.get(layer).into_iter().flat_map(|list| list.all_entries()).enumerate()
            {
                if let Shape::Text(text) = &clipped.shape
                    && !text.galley.text().is_ascii()
                {
                    found.push((layer, ShapeIdx(index), text.galley.clone()));
                }
            }
        }
    });
    found
}

/// `text` as it is written, from left to right and with its letters joined; none if that is how it is.
fn in_visual_order(text: &str) -> Option<String> {
    text.chars().find(|&letter| matches!(bidi_class(letter), BidiClass::R | BidiClass::AL))?;
    let line = |line: &str| {
        let joined = ar_reshaper::reshape_line(line);
        let order = BidiInfo::new(&joined, Some(Level::ltr()));
        let mut visual = String::new();
        for paragraph in &order.paragraphs {
            let (levels, runs) = order.visual_runs(paragraph, paragraph.range.clone());
            for run in runs {
                if levels[run.start].is_rtl() {
                    visual.extend(
                        joined[run].chars().rev().map(|letter| get_mirrored(letter).unwrap_or(letter)),
                    );
                } else {
                    visual += &joined[run];
                }
            }
        }
        visual
    };
    Some(Vec::from_iter(text.lines().map(line)).join("\n"))
}

fn set_again(ctx: &egui::Context, layer: LayerId, index: ShapeIdx, old: &Galley, text: String) {
    let format = old.job.sections.first().map(|section| section.format.clone()).unwrap_or_default();
    let job = LayoutJob {
        wrap: old.job.wrap.clone(),
        halign: old.job.halign,
        ..LayoutJob::single_section(text, format)
    };
    let galley = ctx.fonts(|fonts| fonts.layout_job(job));
    ctx.graphics_mut(|graphics| {
        graphics.entry(layer).mutate_shape(index, |clipped| {
            if let Shape::Text(text) = &mut clipped.shape {
                text.galley = galley;
            }
        });
    });
}

/// Few of the system's fonts that between them have the `missing` letters, plain ones for choice.
fn find(mut missing: Vec<char>) -> Vec<FontInsert> {
    let (mut system, mut found) = (fontdb::Database::new(), Vec::new());
    system.load_system_fonts();
    while !missing.is_empty() {
        let covered = |face: &fontdb::FaceInfo| {
            system.with_face_data(face.id, |data, index| covered(data, index, &missing))
        };
        let plainness = |face: &fontdb::FaceInfo| {
            let is_sans = ["Sans", "Gothic", "UI"].iter().any(|word| face.post_script_name.contains(word));
            (
                face.style == fontdb::Style::Normal,
                face.weight == fontdb::Weight::NORMAL,
                face.stretch == fontdb::Stretch::Normal,
                !face.monospaced,
                is_sans,
            )
        };
        let faces = system
            .faces()
            .filter_map(|face| Some((covered(face)?, face)))
            .filter(|(letters, _)| !letters.is_empty());
        let Some((letters, face)) = faces.max_by_key(|(letters, face)| (letters.len(), plainness(face)))
        else {
            break;
        };
        missing.retain(|letter| !letters.contains(letter));
        let families = [FontFamily::Proportional, FontFamily::Monospace]
            .map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
        found.extend(system.with_face_data(face.id, |data, index| {
            FontInsert::new(
                &face.post_script_name,
                FontData { index, ..FontData::from_owned(data.to_vec()) },
                families.to_vec(),
            )
        }));
    }
    found
}

/// Returns those of `letters` that the font has outlines for. A font that egui would panic on has none.
fn covered(data: &[u8], index: u32, letters: &[char]) -> Vec<char> {
    let font =
        FontRef::try_from_slice_and_index(data, index).ok().filter(|font| font.units_per_em().is_some());
    let Some(font) = font else { return Vec::new() };
    let has = |&letter: &char| font.glyph_id(letter).0 != 0 && font.outline(font.glyph_id(letter)).is_some();
    letters.iter().copied().filter(has).collect()
}

#[test]
fn arabic_is_joined_and_runs_from_right_to_left() {
    // Beh, alef, beh: the first joins the second, and the last stands alone.
    assert_eq!(
        in_visual_order("node 3 (\u{628}\u{627}\u{628}) ok").unwrap(),
        "node 3 (\u{fe8f}\u{fe8e}\u{fe91}) ok"
    );
    assert_eq!(in_visual_order("\u{628} (1)").unwrap(), "(1) \u{fe8f}");
    assert_eq!(in_visual_order("屋根 é"), None);
}

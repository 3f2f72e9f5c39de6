//! The guide, from the same text as in the docs.

use egui::text::LayoutJob;
use egui::{Color32, FontId, TextFormat};
use pulldown_cmark::{Event, Parser, Tag, TagEnd};

use crate::draw::Ink;
use crate::editor::theme::{MUTED, colour};

const GUIDE: &str = include_str!("../../../docs/guide.md");

/// Of its text, in points.
const SIZE: f32 = 14.0;

pub fn show(ctx: &egui::Context, is_open: &mut bool) {
    let screen = ctx.screen_rect();
    let window = egui::Window::new("Guide")
        .collapsible(false)
        .default_size([480.0, screen.height() - 190.0])
        .pivot(egui::Align2::RIGHT_TOP);
    window.default_pos(screen.right_top() + egui::vec2(-16.0, 76.0)).open(is_open).show(ctx, |ui| {
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 9.0;
            for block in blocks(GUIDE) {
                ui.label(block);
            }
        });
    });
}

/// Headings, paragraphs and items. Pictures are left out, and a link is followed by where it leads.
fn blocks(markdown: &str) -> Vec<LayoutJob> {
    let (mut blocks, mut block) = (Vec::new(), LayoutJob::default());
    let plain = TextFormat::simple(FontId::proportional(SIZE), colour(Ink::Text));
    let (mut format, mut link, mut is_picture) = (plain.clone(), String::new(), false);
    for event in Parser::new(markdown) {
        match event {
            Event::Start(Tag::Image { .. }) => is_picture = true,
            Event::End(TagEnd::Image) => is_picture = false,
            _ if is_picture => {}
            Event::Start(Tag::Heading { .. }) => {
                format = TextFormat::simple(FontId::proportional(SIZE + 4.0), Color32::WHITE)
            }
            Event::Start(Tag::Strong) => format.color = colour(Ink::Route),
            Event::End(TagEnd::Strong) => format.color = plain.color,
            Event::Start(Tag::Item) => block.append("•  ", 0.0, plain.clone()),
            Event::Start(Tag::Link { dest_url, .. }) => {
                link = dest_url.split('#').next().unwrap_or_default().into()
            }
            Event::End(TagEnd::Link) => {
                block.append(&format!(" (docs/{link})"), 0.0, TextFormat { color: MUTED, ..plain.clone() })
            }
            Event::Text(text) => block.append(&text, 0.0, format.clone()),
            Event::Code(text) => block.append(
                &text,
                0.0,
                TextFormat { font_id: FontId::monospace(SIZE - 1.0), ..plain.clone() },
            ),
            Event::SoftBreak => block.append(" ", 0.0, plain.clone()),
            Event::End(TagEnd::Heading(_) | TagEnd::Paragraph | TagEnd::Item) if !block.is_empty() => {
                blocks.push(std::mem::take(&mut block));
                format = plain.clone();
            }
            _ => {}
        }
    }
    blocks
}

#[test]
fn markdown_becomes_blocks_of_text() {
    let blocks =
        blocks("# One\n\nA **node**,\nand [more](bake.md#repair).\n\n![A picture](a.png)\n\n- `x`\n- y\n");
    assert_eq!(
        Vec::from_iter(blocks.iter().map(|block| &block.text)),
        ["One", "A node, and more (docs/bake.md).", "•  x", "•  y"]
    );
}

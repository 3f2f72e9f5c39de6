//! A level's background picture and its map's tiles, painted into one image.

use std::collections::BTreeMap;
use std::path::Path;

use image::RgbaImage;
use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

use crate::formats::Background;
use crate::import::{Frame, Stamp, resolve};
use crate::sim::{Bounds, Vec2};

/// Art that is larger than this, each way, is shrunk.
pub(crate) const MAX_ART: usize = 4096;

pub(crate) struct Art {
    /// With its colours multiplied by their opacity.
    pub pixmap: Pixmap,
    /// Where it goes in the level.
    pub bounds: Bounds,
}

impl Art {
    /// Art is dimmed, so that nodes and edges stand out.
    pub const OPACITY: f32 = 0.6;

    /// `background` is relative to `folder`. Images that are missing are left out, and with none there is no art.
    pub fn new(folder: &Path, background: Option<&Background>, stamps: &[Stamp]) -> Option<Self> {
        let background = background.map(|Background { path, at, scale }| Stamp {
            image: resolve(folder, path),
            part: None,
            key: None,
            frame: Frame::scaling(*scale, *scale),
            opacity: 1.0,
            places: vec![*at],
        });
        let mut images: BTreeMap<&Path, Option<RgbaImage>> = BTreeMap::new();
        let mut sprites = Vec::new();
        for stamp in background.iter().chain(stamps) {
            let load = || {
                stamp
                    .image
                    .is_file()
                    .then(|| image::open(&stamp.image).ok())
                    .flatten()
                    .map(|image| image.into_rgba8())
            };
            let size = images
                .entry(&stamp.image)
                .or_insert_with(load)
                .as_ref()
                .map(|image| Vec2::new(image.width().into(), image.height().into()));
            sprites.extend(size.map(|size| (stamp, stamp.part.unwrap_or(Bounds::between(Vec2::ZERO, size)))));
        }
        let extent = |(stamp, part): &(&Stamp, Bounds)| {
            let (own, places) =
                (stamp.frame.bounds(part.size()), Bounds::around(stamp.places.iter().copied()));
            Bounds { min: own.min + places.min, max: own.max + places.max }
        };
        let bounds = sprites.iter().map(extent).reduce(Bounds::union)?;
        let zoom = (MAX_ART as f64 / bounds.size().x.max(bounds.size().y)).min(1.0);
        let mut pixmap =
            Pixmap::new((bounds.size().x * zoom).round() as u32, (bounds.size().y * zoom).round() as u32)?;
        for (stamp, part) in sprites {
            let Some(sprite) = images[&*stamp.image].as_ref().and_then(|image| cut(image, part, stamp.key))
            else {
                continue;
            };
            let paint = PixmapPaint {
                opacity: stamp.opacity.clamp(0.0, 1.0) as f32,
                quality: FilterQuality::Nearest,
                ..PixmapPaint::default()
            };
            for &place in &stamp.places {
                let Frame { origin, x, y } =
                    stamp.frame.then(Frame::at(place - bounds.min)).then(Frame::scaling(zoom, zoom));
                let [a, b, c, d, e, f] = [x.x, x.y, y.x, y.y, origin.x, origin.y].map(|number| number as f32);
                pixmap.draw_pixmap(
                    0,
                    0,
                    sprite.as_ref(),
                    &paint,
                    Transform::from_row(a, b, c, d, e, f),
                    None,
                );
            }
        }
        Some(Self { pixmap, bounds })
    }
}

fn cut(image: &RgbaImage, part: Bounds, key: Option<[u8; 3]>) -> Option<Pixmap> {
    let part = image::imageops::crop_imm(
        image,
        part.min.x as u32,
        part.min.y as u32,
        part.size().x as u32,
        part.size().y as u32,
    )
    .to_image();
    let multiplied = |&image::Rgba([r, g, b, a]): &image::Rgba<u8>| {
        let a = if key == Some([r, g, b]) { 0 } else { a };
        [r, g, b, 255].map(|channel| (u16::from(channel) * u16::from(a) / 255) as u8)
    };
    Pixmap::from_vec(
        part.pixels().flat_map(multiplied).collect(),
        IntSize::from_wh(part.width(), part.height())?,
    )
}

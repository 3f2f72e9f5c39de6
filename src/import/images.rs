//! The pixels of a map's pictures.

use std::collections::BTreeMap;
use std::path::PathBuf;

use image::RgbaImage;

use super::map::Picture;
use crate::sim::{Bounds, Vec2};

/// The most pixels in all the images that are kept. Those beyond it count as missing.
const MAX_PIXELS: usize = 256 << 20;
/// A pixel with at least this alpha is a part of what is drawn.
const OPAQUE: u8 = 128;

/// Each image is read once.
#[derive(Default)]
pub(crate) struct Images {
    read: BTreeMap<PathBuf, Option<RgbaImage>>,
    pixels: usize,
}

/// How a picture fills its box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fill {
    /// The shares of its top and its bottom row that are opaque.
    pub rows: [f64; 2],
    /// The heights of what is drawn at its left and right side, as shares of its own height.
    pub heights: [f64; 2],
}

impl Images {
    fn image(&mut self, picture: &Picture) -> Option<&RgbaImage> {
        if !self.read.contains_key(&picture.image) {
            let is_readable = self.pixels < MAX_PIXELS && picture.image.is_file();
            let image =
                is_readable.then(|| image::open(&picture.image).ok()).flatten().map(|it| it.into_rgba8());
            self.pixels += image.as_ref().map_or(0, |image| image.pixels().len());
            self.read.insert(picture.image.clone(), image);
        }
        self.read[&picture.image].as_ref()
    }

    /// Where in its image `picture` is; none if that is missing.
    pub fn part(&mut self, picture: &Picture) -> Option<Bounds> {
        let image = self.image(picture)?;
        let size = Vec2::new(image.width().into(), image.height().into());
        Some(picture.part.unwrap_or(Bounds::between(Vec2::ZERO, size)))
    }

    pub fn pixels(&mut self, picture: &Picture) -> Option<RgbaImage> {
        let part = self.part(picture)?;
        let [x, y, w, h] = [part.min.x, part.min.y, part.size().x, part.size().y].map(|number| number as u32);
        let mut pixels = image::imageops::crop_imm(self.image(picture)?, x, y, w, h).to_image();
        for pixel in pixels.pixels_mut().filter(|pixel| picture.key == Some([pixel[0], pixel[1], pixel[2]])) {
            pixel[3] = 0;
        }
        Some(pixels)
    }

    pub(super) fn fill(&mut self, picture: &Picture) -> Option<Fill> {
        let pixels = self.pixels(picture).filter(|pixels| pixels.pixels().len() > 0)?;
        let (width, height) = pixels.dimensions();
        let is_drawn = |x, y| pixels.get_pixel(x, y)[3] >= OPAQUE;
        let row = |y| (0..width).filter(|&x| is_drawn(x, y)).count() as f64 / f64::from(width);
        let column = |x| {
            f64::from(height - (0..height).find(|&y| is_drawn(x, y)).unwrap_or(height)) / f64::from(height)
        };
        Some(Fill { rows: [0, height - 1].map(row), heights: [0, width - 1].map(column) })
    }
}

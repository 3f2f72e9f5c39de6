//! Puts marks, the grid and the background picture on the canvas.

use std::path::{Path, PathBuf};

use egui::{Color32, FontId, Painter, Pos2, Rect, Shape, Stroke};

use super::camera::Camera;
use super::theme::colour;
use crate::draw::{Ink, Mark, Scene};
use crate::formats::Background;
use crate::sim::Vec2;

/// Pictures larger than this, each way, are shrunk for the graphics card.
const MAX_TEXTURE: u32 = 2048;

pub fn scene(painter: &Painter, camera: &Camera, scene: &Scene) {
    let project =
        |points: &[Vec2]| points.iter().map(|&point| camera.to_screen(point)).collect::<Vec<Pos2>>();
    let tint = |ink, alpha| colour(ink).gamma_multiply(alpha);
    for mark in &scene.marks {
        match *mark {
            // A bare mesh has no smoothed border to show the seams between the pieces of a shape.
            Mark::Fill { ref points, ink: ink @ Ink::Shape(_), alpha } => {
                let mut mesh = egui::Mesh::default();
                project(points).into_iter().for_each(|point| mesh.colored_vertex(point, tint(ink, alpha)));
                (2..points.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
                painter.add(mesh);
            }
            Mark::Fill { ref points, ink, alpha } => {
                let mut corners = project(points);
                if (points[1] - points[0]).cross(points[2] - points[0]) < 0.0 {
                    corners.reverse();
                }
                painter.add(Shape::convex_polygon(corners, tint(ink, alpha), Stroke::NONE));
            }
            Mark::Line { ref points, width, dashed, ink, alpha } => {
                let (mut points, stroke) = (project(points), Stroke::new(width, tint(ink, alpha)));
                points.dedup();
                if dashed && points.windows(2).map(|pair| pair[0].distance(pair[1])).sum::<f32>() < 2e4 {
                    painter.extend(Shape::dashed_line(&points, stroke, 5.0, 4.0));
                } else {
                    painter.add(Shape::line(points, stroke));
                }
            }
            Mark::Dot { at, radius, ink, alpha } => {
                _ = painter.circle_filled(camera.to_screen(at), radius, tint(ink, alpha))
            }
            Mark::Label { at, ref text, ink } => {
                let text = painter.layout_no_wrap(text.clone(), FontId::proportional(12.0), colour(ink));
                let rect = Rect::from_center_size(camera.to_screen(at), text.size());
                painter.rect_filled(rect.expand2(egui::vec2(4.0, 0.5)), 4.0, tint(Ink::Background, 0.8));
                painter.galley(rect.min, text, colour(ink));
            }
        }
    }
}

/// Zoomed out, only every fourth line is drawn, and so on.
pub fn grid(painter: &Painter, camera: &Camera, mut cell: f64) {
    while cell * camera.zoom < 7.0 {
        cell *= 4.0;
    }
    let (view, rect) = (camera.view(), painter.clip_rect());
    let lines = |from: f64, to: f64| (from / cell).ceil() as i64..=(to / cell).floor() as i64;
    let stroke =
        |line: i64| Stroke::new(1.0, Color32::WHITE.gamma_multiply(if line % 4 == 0 { 0.07 } else { 0.03 }));
    let at = |line: i64| camera.to_screen(Vec2::new(cell, cell) * line as f64).round();
    lines(view.min.x, view.max.x)
        .for_each(|line| _ = painter.vline(at(line).x, rect.y_range(), stroke(line)));
    lines(view.min.y, view.max.y)
        .for_each(|line| _ = painter.hline(rect.x_range(), at(line).y, stroke(line)));
}

/// The background picture as last loaded: its texture and its size in pixels, or why there is none.
#[derive(Default)]
pub struct Backdrop(Option<(PathBuf, Result<(egui::TextureHandle, Vec2), String>)>);

impl Backdrop {
    pub fn paint(&mut self, painter: &Painter, camera: &Camera, file: PathBuf, background: &Background) {
        self.0.take_if(|(loaded, _)| *loaded != file);
        let (_, picture) = self.0.get_or_insert_with(|| (file.clone(), load(painter.ctx(), &file)));
        if let Ok((texture, size)) = picture {
            let rect = Rect::from_two_pos(
                camera.to_screen(background.at),
                camera.to_screen(background.at + *size * background.scale),
            );
            painter.image(
                texture.id(),
                rect,
                Rect::from_min_max(Pos2::ZERO, egui::pos2(1.0, 1.0)),
                Color32::from_gray(170),
            );
        }
    }

    pub fn error(&self) -> Option<&str> {
        self.0.as_ref()?.1.as_ref().err().map(String::as_str)
    }
}

fn load(ctx: &egui::Context, file: &Path) -> Result<(egui::TextureHandle, Vec2), String> {
    let mut picture = image::open(file).map_err(|error| format!("{}: {error}", file.display()))?;
    let size = Vec2::new(picture.width().into(), picture.height().into());
    if picture.width().max(picture.height()) > MAX_TEXTURE {
        picture = picture.thumbnail(MAX_TEXTURE, MAX_TEXTURE);
    }
    let pixels = egui::ColorImage::from_rgba_unmultiplied(
        [picture.width() as usize, picture.height() as usize],
        &picture.to_rgba8(),
    );
    Ok((ctx.load_texture("background", pixels, egui::TextureOptions::NEAREST), size))
}

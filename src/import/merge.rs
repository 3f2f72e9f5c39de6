//! Joins tiles into outlines.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::simplify::Simplify;
use i_overlay::i_float::int::point::IntPoint;

use crate::sim::{Bounds, Geometry, Vec2};

/// Outlines are joined on a grid of this many parts to the pixel.
const PARTS: f64 = 256.0;
/// Tiles that would make an outline with more corners than this are joined in halves, which keeps
/// editing quick.
const MAX_CORNERS: usize = 4000;
/// The most pieces that are joined at once.
const MAX_PIECES: usize = 20_000;

/// Joins boxes that are side by side in a row. `boxes` is left with the runs.
pub(super) fn runs(boxes: &mut Vec<Bounds>) {
    boxes.sort_by(|a, b| {
        a.min.y.total_cmp(&b.min.y).then(a.max.y.total_cmp(&b.max.y)).then(a.min.x.total_cmp(&b.min.x))
    });
    boxes.dedup_by(|next, run| {
        let joins = (next.min.y, next.max.y) == (run.min.y, run.max.y) && next.min.x <= run.max.x;
        if joins {
            *run = run.union(*next);
        }
        joins
    });
}

/// The area that the closed `pieces` cover, as few outlines. A piece may cross itself.
pub(super) fn union(pieces: &mut [Geometry]) -> Vec<Geometry> {
    if pieces.len() <= MAX_PIECES {
        let contours: Vec<Vec<IntPoint>> = pieces.iter().map(contour).collect();
        let areas = contours.simplify(FillRule::NonZero, Default::default());
        if pieces.len() == 1
            || areas.iter().all(|area| area.iter().map(Vec::len).sum::<usize>() <= MAX_CORNERS)
        {
            return areas.iter().map(|area| outline(area)).collect();
        }
    }
    let size = Bounds::around(pieces.iter().map(|piece| piece.bounds().centre())).size();
    let axis = if size.x > size.y { Vec2::new(1.0, 0.0) } else { Vec2::new(0.0, 1.0) };
    pieces.sort_by_cached_key(|piece| (piece.bounds().centre().dot(axis) * PARTS) as i64);
    let (first, second) = pieces.split_at_mut(pieces.len() / 2);
    [union(first), union(second)].concat()
}

/// What is left of `whole` outside the `holes`.
pub(super) fn difference(whole: &Geometry, holes: &[Bounds]) -> Vec<Geometry> {
    if let Geometry::Line(points) = whole {
        let mut lines = vec![points.clone()];
        for hole in holes {
            lines = lines.iter().flat_map(|line| split(line, hole)).collect();
        }
        return lines.into_iter().map(Geometry::Line).collect();
    }
    let holes = Vec::from_iter(holes.iter().map(|&hole| contour(&Geometry::rect(hole))));
    let areas = Overlay::from_subj_and_clip(&[contour(whole)], &holes)
        .overlay(OverlayRule::Difference, FillRule::NonZero);
    areas.iter().map(|area| outline(area)).collect()
}

/// `line` without the columns of `hole`, wherever it passes through the middle one inside it.
fn split(line: &[Vec2], hole: &Bounds) -> Vec<Vec<Vec2>> {
    let (mut lines, mut open) = (Vec::new(), vec![line[0]]);
    for leg in line.windows(2) {
        let (a, b, middle) = (leg[0], leg[1], hole.centre().x);
        let at = |x: f64| (a + (b - a) * ((x - a.x) / (b.x - a.x)).clamp(0.0, 1.0)).quantised();
        if a.x != b.x && (a.x - middle) * (b.x - middle) <= 0.0 && hole.grown(0.0, 0.01).contains(at(middle))
        {
            let (near, far) = if a.x < b.x { (hole.min.x, hole.max.x) } else { (hole.max.x, hole.min.x) };
            open.push(at(near));
            lines.push(std::mem::replace(&mut open, vec![at(far)]));
        }
        open.push(b);
    }
    lines.push(open);
    lines.iter_mut().for_each(Vec::dedup);
    lines
}

/// Every contour winds the same way, so that overlaps add up and never cancel.
fn contour(piece: &Geometry) -> Vec<IntPoint> {
    let mut points = piece.vertices();
    if piece.outline().windows(2).map(|side| (side[0] - points[0]).cross(side[1] - points[0])).sum::<f64>()
        < 0.0
    {
        points.reverse();
    }
    points
        .iter()
        .map(|point| IntPoint::new((point.x * PARTS).round() as i32, (point.y * PARTS).round() as i32))
        .collect()
}

/// An area, given as its border and then its holes, as one outline: an upright slit of no width leads
/// down to each hole.
fn outline(area: &[Vec<IntPoint>]) -> Geometry {
    let ring = |contour: &Vec<IntPoint>| {
        let mut points: Vec<Vec2> =
            contour.iter().map(|p| Vec2::new(p.x.into(), p.y.into()) * (1.0 / PARTS)).collect();
        let top = (0..points.len()).min_by_key(|&index| (contour[index].y, contour[index].x));
        points.rotate_left(top.unwrap_or(0));
        points
    };
    let mut rings: Vec<Vec<Vec2>> = area.iter().map(ring).collect();
    let mut border = rings.remove(0);
    rings.sort_by(|a, b| a[0].y.total_cmp(&b[0].y));
    for hole in rings {
        let top = hole[0];
        let above = (0..border.len()).filter_map(|index| {
            let (a, b) = (border[index], border[(index + 1) % border.len()]);
            let y = a.y + (b.y - a.y) * (top.x - a.x) / (b.x - a.x);
            (a.x != b.x && (a.x - top.x) * (b.x - top.x) <= 0.0 && y <= top.y + 1e-9)
                .then_some((index, Vec2::new(top.x, y)))
        });
        if let Some((index, mouth)) = above.max_by(|a, b| a.1.y.total_cmp(&b.1.y)) {
            border.splice(index + 1..index + 1, [&[mouth], &hole[..], &[top, mouth]].concat());
        }
    }
    border.dedup();
    boxed(Geometry::Polygon(border))
}

/// A polygon that is an upright box, as one.
pub(super) fn boxed(geometry: Geometry) -> Geometry {
    let bounds = geometry.bounds();
    match &geometry {
        Geometry::Polygon(points)
            if points.len() == 4 && bounds.corners().iter().all(|corner| points.contains(corner)) =>
        {
            Geometry::rect(bounds)
        }
        _ => geometry,
    }
}

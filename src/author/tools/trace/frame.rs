//! Finding how a trace's positions lie on a level: its unit, which way is up, and what point of the body it follows.

use std::collections::BTreeMap;

use super::error::TraceError;
use crate::author::trace::{median, moving, quantile};
use crate::formats::{Error, PlacedLink, Row, Trace};
use crate::nav::{Handling, Terrain};
use crate::sim::{Bounds, Input, Vec2};

/// How many rows of each kind a reading is tried on.
const SAMPLES: usize = 240;

/// A reading fails if more than this share of the places where the body stands have no ground, or
/// more than this share of all its places are inside walls. Games have crates and doors of their own.
const MOST_ADRIFT: f64 = 0.12;
const MOST_BURIED: f64 = 0.03;

/// Whole numbers of pixels to a unit are tried up to this, and as many units to a pixel.
const LARGEST_SCALE: u32 = 256;

/// How many times a pilot's hover a body may stand above or below level ground.
const HOVERS: f64 = 1.6;

/// Misfits that differ by less than this are the same, in px.
const TIE: f64 = 1e-6;

/// The most shifts to each side that are tried for a trace that matches in no usual way, and in how many units.
const MOST_SHIFTS: f64 = 4000.0;
const SHIFTED_SCALES: usize = 8;

/// What the user has said of a trace.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Hints {
    /// Pixels for each of its units.
    pub scale: Option<f64>,
    /// What is added to its scaled positions to give the feet.
    pub offset: Option<Vec2>,
}

/// Turns a trace's position into the centre of the feet, in the level's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Frame {
    pub scale: f64,
    pub y_up: bool,
    pub offset: Vec2,
}

struct Matcher<'a> {
    terrain: &'a Terrain,
    handling: Handling,
    /// Distinct places where the body stands, and some of all its places.
    standing: Vec<&'a Row>,
    anywhere: Vec<&'a Row>,
    /// A place at the height where it stands most.
    anchor: Vec2,
    /// Some of the places where it walks on the level.
    on_the_level: Vec<Vec2>,
    /// How far its higher jumps go up or down, in its own unit.
    leap: f64,
}

impl Frame {
    pub fn apply(&self, point: Vec2) -> Vec2 {
        Vec2::new(point.x, if self.y_up { -point.y } else { point.y }) * self.scale + self.offset
    }

    pub(super) fn find(trace: &Trace, terrain: &Terrain, hints: Hints) -> Result<Self, TraceError> {
        let matcher = Matcher::new(trace, terrain)?;
        let ways_up: &[bool] = match jumps_raise_y(trace) {
            Some(raises) if raises == (terrain.world.down() > 0.0) => &[true],
            Some(_) => &[false],
            None => &[false, true],
        };
        let readings = |scale: f64| -> Vec<Self> {
            let of_way =
                |&y_up: &bool| matcher.usual_readings(Self { scale, y_up, offset: Vec2::ZERO }, hints.offset);
            ways_up.iter().flat_map(of_way).collect()
        };
        let scale = hints.scale.unwrap_or(1.0);
        let plain = matcher.ranked(readings(scale));
        if let Some((_, frame)) = plain
            .first()
            .filter(|(_, frame)| hints.scale.is_some() || !(frame.y_up || matcher.is_speck(*frame)))
        {
            return Ok(*frame);
        }
        let whole = (1..=LARGEST_SCALE).map(f64::from).filter(|_| hints.scale.is_none());
        let scales = whole.clone().chain(whole.skip(1).map(|scale| 1.0 / scale)).chain(hints.scale);
        let mut all = matcher
            .ranked(scales.clone().flat_map(readings).filter(|&frame| !matcher.is_speck(frame)).collect());
        // Where the level's own pixels fit as well as any other unit, they are meant.
        let least = all.first().map_or(f64::INFINITY, |&(least, _)| least);
        let is_own = |&&(misfit, frame): &&(f64, Self)| {
            if matcher.is_speck(frame) { all.is_empty() && !frame.y_up } else { misfit <= least + TIE }
        };
        if let Some(&own) = plain.first().filter(is_own) {
            all = vec![own];
        }
        match all[..] {
            [] => Err(matcher.mismatch(
                Self { scale, y_up: ways_up[0], offset: hints.offset.unwrap_or(Vec2::ZERO) },
                scales,
            )),
            [(least, best), ref others @ ..] => {
                let is_rival =
                    |(misfit, other): &&(f64, Self)| other.scale != best.scale && *misfit <= least + TIE;
                match others.iter().find(is_rival) {
                    None => Ok(best),
                    Some((_, rival)) => Err(TraceError::UnclearUnit([best.scale, rival.scale])),
                }
            }
        }
    }

    /// How it differs from the level's own frame; none if it does not. `size` is the body's.
    pub fn describe(&self, size: Vec2) -> Option<String> {
        let mut parts = Vec::new();
        if self.scale != 1.0 {
            parts.push(format!("{} px to a unit", (self.scale * 1e4).round() / 1e4));
        }
        if self.y_up {
            parts.push("y up".to_owned());
        }
        let is_at = |x: f64, y: f64| self.offset.distance(Vec2::new(x, y)) <= size.y / 8.0;
        if is_at(0.0, size.y / 2.0) {
            parts.push("the body's centre".to_owned());
        } else if is_at(size.x / 2.0, size.y) {
            parts.push("the body's top left corner".to_owned());
        } else if !is_at(0.0, 0.0) {
            parts.push(format!("an offset of ({:.1}, {:.1})", self.offset.x, self.offset.y));
        }
        let sign = if self.y_up { "-" } else { "" };
        let scale = if self.scale == 1.0 { String::new() } else { format!(" * {}", self.scale) };
        let Vec2 { x, y } = self.offset.rounded(10.0) + Vec2::ZERO;
        let formula = format!("(x{scale} + {x}, {sign}y{scale} + {y})").replace("+ -", "- ");
        (!parts.is_empty())
            .then(|| format!("read the trace with {}. Give a pilot the feet: {formula}", parts.join(", ")))
    }
}

/// Whether `y` grows when the body jumps; none if it never does.
fn jumps_raise_y(trace: &Trace) -> Option<bool> {
    /// How many ticks before a take-off its press may come.
    const LATE: usize = 6;
    let votes = trace.rows.windows(LATE + 3).filter_map(|rows| {
        let [.., before, first, second] = rows else { return None };
        let has_jumped = rows.iter().any(|row| row.input.has(Input::JUMP))
            && !rows.iter().any(|row| row.input.has(Input::DOWN));
        let takes_off =
            before.on_ground && !first.on_ground && !second.on_ground && before.tick + 2 == second.tick;
        // Weighed by speed, since a fall off a ledge starts slowly.
        (has_jumped && takes_off).then_some(second.feet.y - before.feet.y)
    });
    Some(votes.sum::<f64>()).filter(|&sum| sum != 0.0).map(|sum| sum > 0.0)
}

/// At most [`SAMPLES`] of `rows`, from all over, in an order that soon visits every part.
fn spread(rows: Vec<&Row>) -> Vec<&Row> {
    let count = rows.len().min(SAMPLES);
    let mut picks: Vec<usize> = (0..count).collect();
    picks.sort_by_key(|pick| pick.reverse_bits());
    picks.into_iter().map(|pick| rows[pick * rows.len() / count]).collect()
}

impl<'a> Matcher<'a> {
    fn new(trace: &'a Trace, terrain: &'a Terrain) -> Result<Self, Error> {
        // The first and last tick on the ground may be flagged early or late.
        let is_settled = |rows: &&[Row]| rows.iter().all(|row| row.on_ground && !row.climbing);
        // A body may stand on a lift.
        let is_riding = |rows: &&[Row]| rows[1].edge.is_some_and(PlacedLink::has_id);
        let settled = || trace.rows.windows(3).filter(is_settled).filter(|rows| !is_riding(rows));
        let is_level = |rows: &&[Row]| rows[0].feet.y == rows[2].feet.y && rows[0].feet.x != rows[2].feet.x;
        let on_the_level = spread(settled().filter(is_level).map(|rows| &rows[1]).collect())
            .iter()
            .map(|row| row.feet)
            .collect();
        let mut standing: Vec<&Row> = settled().map(|rows| &rows[1]).collect();
        if standing.is_empty() {
            standing = trace.rows.iter().filter(|row| row.on_ground).collect();
        }
        standing.dedup_by_key(|row| row.feet);
        let mut heights: BTreeMap<u64, (usize, Vec2)> = BTreeMap::new();
        for row in &standing {
            heights.entry(row.feet.y.to_bits()).or_insert((0, row.feet)).0 += 1;
        }
        let Some(&(_, anchor)) = heights.values().max_by_key(|(count, _)| *count) else {
            return Err(Error::new("the body never stands: `on_ground` is false in every row"));
        };
        if terrain.nodes.is_empty() {
            return Err(Error::new(
                "cannot be matched: the level has nowhere for a body of this size to stand",
            ));
        }
        let on_foot = trace.rows.iter().filter(|row| !row.edge.is_some_and(PlacedLink::has_id));
        let (standing, anywhere) = (spread(standing), spread(on_foot.collect()));
        let flights = trace
            .rows
            .chunk_by(|a, b| !b.on_ground && a.tick + 1 == b.tick)
            .filter(|rows| rows.len() > 3 && rows[0].on_ground);
        let rise = |rows: &[Row]| {
            let away = |row: &Row| (row.feet.y - rows[0].feet.y) * (rows[3].feet.y - rows[0].feet.y).signum();
            let (top, is_fall) = (
                rows.iter().map(away).fold(0.0, f64::max),
                !rows.iter().take(4).any(|row| row.input.has(Input::JUMP)),
            );
            (!is_fall).then_some(top)
        };
        let leap = quantile(flights.filter_map(rise), 0.75)
            .unwrap_or_else(|| Bounds::around(trace.rows.iter().map(|row| row.feet)).size().y);
        Ok(Self { terrain, handling: Handling::new(terrain), standing, anywhere, anchor, on_the_level, leap })
    }

    /// `frame` with each offset that puts the anchor on a node, from `across` px to the right.
    fn anchored(&self, frame: Frame, across: f64) -> impl Iterator<Item = Frame> {
        let frame = Frame { offset: Vec2::new(across, 0.0), ..frame };
        let anchor = frame.apply(self.anchor);
        let column = Bounds::at(anchor).grown(self.handling.reach, f64::MAX / 4.0);
        let seat = move |node: &crate::nav::Node| Frame {
            offset: Vec2::new(across, node.point_at(anchor.x).y - anchor.y),
            ..frame
        };
        self.terrain.nodes_in(column).map(seat)
    }

    /// The readings for the feet, the centre and a corner of the body. With y up, a game counts from wherever it likes.
    fn usual_readings(&self, frame: Frame, offset: Option<Vec2>) -> Vec<Frame> {
        if let Some(offset) = offset {
            return vec![Frame { offset, ..frame }];
        }
        let (profile, down) = (self.terrain.profile(), self.terrain.world.down());
        let is_usual = |frame: &Frame| {
            let is_at = |share: f64| {
                (frame.offset.y - share * profile.height * down).abs() <= HOVERS * self.handling.hover
            };
            frame.y_up || is_at(1.0) || (frame.offset.x == 0.0 && (is_at(0.0) || is_at(0.5)))
        };
        let mut readings: Vec<Frame> = [0.0, profile.width / 2.0]
            .into_iter()
            .flat_map(|across| self.anchored(frame, across))
            .filter(is_usual)
            .collect();
        // The anchor may be on a slope, where a round foot stands lower than a box.
        readings.extend(
            [0.0, 0.5].map(|share| Frame { offset: Vec2::new(0.0, share * profile.height * down), ..frame }),
        );
        readings
    }

    /// The readings that match, the best first, each with its misfit.
    fn ranked(&self, readings: Vec<Frame>) -> Vec<(f64, Frame)> {
        let mut ranked: Vec<(f64, Frame)> =
            readings.into_iter().filter_map(|frame| Some((self.misfit(frame)?, frame))).collect();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked
    }

    /// Shrunk to a speck, any trace stands on the ground.
    fn is_speck(&self, frame: Frame) -> bool {
        self.leap * frame.scale < self.terrain.profile().height / 2.0
    }

    fn is_adrift(&self, frame: Frame, row: &Row) -> bool {
        let feet = frame.apply(row.feet);
        self.terrain.node_near(feet, self.handling.reach).is_none() && !self.is_excused(feet)
    }

    /// Whether the body may stand at `feet` with no node there, as on a mover.
    fn is_excused(&self, feet: Vec2) -> bool {
        moving::is_near(self.terrain, feet, |_| true)
    }

    /// About how far the body is from where it could be, in px; none if it does not match.
    fn misfit(&self, frame: Frame) -> Option<f64> {
        let (world, Handling { hover, reach, .. }) = (&self.terrain.world, self.handling);
        let (mut adrift, mut distances) = (0.0, Vec::new());
        for (tried, row) in self.standing.iter().enumerate() {
            let feet = frame.apply(row.feet);
            let distance = self.terrain.node_near(feet, reach).map(|node| node.distance_from(feet));
            adrift += f64::from(distance.is_none() && !self.is_excused(feet));
            if adrift > MOST_ADRIFT * self.standing.len() as f64
                || (adrift > 8.0 && 2.0 * adrift > tried as f64)
            {
                return None;
            }
            distances.push(distance.unwrap_or(reach));
        }
        let is_off = |&&feet: &&Vec2| {
            let feet = frame.apply(feet);
            self.terrain
                .node_near(feet, reach)
                .is_none_or(|node| (node.height_at(feet.x) - feet.y).abs() > HOVERS * hover)
                && !self.is_excused(feet)
        };
        if self.on_the_level.iter().filter(is_off).count() as f64
            > 2.0 * MOST_ADRIFT * self.on_the_level.len() as f64
        {
            return None;
        }
        let places = || self.anywhere.iter().map(|row| frame.apply(row.feet));
        let share = |count: usize| count as f64 / self.anywhere.len() as f64;
        let buried = share(places().filter(|&feet| world.is_buried(feet)).count());
        let grazing = share(places().filter(|&feet| world.is_sunk(feet, hover)).count());
        let mean = distances.iter().sum::<f64>() / distances.len() as f64;
        // Of two readings that fit alike, the one with no sideways offset is the likelier.
        let surprise = if frame.offset.x == 0.0 { 0.0 } else { hover / 50.0 };
        (buried <= MOST_BURIED && median(distances)? <= reach / 2.0)
            .then_some(mean + grazing * reach + surprise)
    }

    /// The best reading with any origin, in one of the `scales` that give the likeliest heights.
    fn shifted(&self, frame: Frame, scales: impl Iterator<Item = f64>) -> Option<Frame> {
        let (nodes, hover) = (&self.terrain.nodes, self.handling.hover);
        let mut heights: Vec<f64> =
            nodes.iter().flat_map(|node| [node.bounds().min.y, node.bounds().max.y]).collect();
        heights.sort_by(f64::total_cmp);
        heights.dedup();
        let gap = |y: f64| {
            let next = heights.partition_point(|&height| height < y);
            heights[next.saturating_sub(1)..heights.len().min(next + 1)]
                .iter()
                .map(|height| (height - y).abs())
                .fold(hover, f64::min)
        };
        let unlikeness = |frame: &Frame| {
            let above_anchor = |&feet: &Vec2| frame.apply(feet).y - frame.apply(self.anchor).y;
            let from = |height: &f64| {
                self.on_the_level
                    .iter()
                    .take(SAMPLES / 8)
                    .map(|feet| gap(height + above_anchor(feet)))
                    .sum::<f64>()
            };
            heights.iter().step_by(heights.len() / SAMPLES + 1).map(from).fold(f64::MAX, f64::min)
        };
        let others = scales.map(|scale| Frame { scale, ..frame }).filter(|&frame| !self.is_speck(frame));
        let mut likeliest: Vec<(f64, Frame)> = others.map(|frame| (unlikeness(&frame), frame)).collect();
        likeliest.sort_by(|a, b| a.0.total_cmp(&b.0));
        let extent = nodes.iter().fold(Bounds::EMPTY, |all, node| all.union(node.bounds()));
        let spacing = hover.max(extent.size().x / MOST_SHIFTS);
        let shifts = |frame: Frame| {
            let first = ((extent.min.x - self.anchor.x * frame.scale) / spacing).floor();
            (0..=(extent.size().x / spacing) as usize + 1)
                .flat_map(move |step| self.anchored(frame, (first + step as f64) * spacing))
        };
        let own = Some(frame).filter(|&frame| !self.is_speck(frame));
        let frames =
            own.into_iter().chain(likeliest.into_iter().take(SHIFTED_SCALES).map(|(_, frame)| frame));
        self.ranked(frames.flat_map(shifts).collect()).first().map(|&(_, frame)| frame)
    }

    /// Why no reading matches. `frame` is the plainest.
    fn mismatch(&self, frame: Frame, scales: impl Iterator<Item = f64>) -> TraceError {
        if let Some(Frame { scale, offset, .. }) = self.shifted(frame, scales) {
            return TraceError::Shifted { scale, offset: offset.rounded(1.0) + Vec2::ZERO };
        }
        let adrift: Vec<&Row> =
            self.standing.iter().copied().filter(|row| self.is_adrift(frame, row)).collect();
        let is_buried = |row: &&Row| self.terrain.world.is_buried(frame.apply(row.feet));
        let percent = 100 * adrift.len() / self.standing.len();
        let buried = self.anywhere.iter().copied().filter(is_buried).min_by_key(|row| row.line);
        if let Some(&Row { line, feet, .. }) = buried.filter(|_| percent as f64 <= 100.0 * MOST_ADRIFT) {
            return TraceError::InsideWall { line, feet };
        }
        let &Row { line, feet, .. } =
            adrift.into_iter().min_by_key(|row| row.line).unwrap_or(self.standing[0]);
        TraceError::NoGround { line, feet, percent }
    }
}

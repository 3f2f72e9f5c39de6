//! Seeded levels for flyers.

use std::sync::Arc;

use crate::author::ProvenGraph;
use crate::formats::{Level, Recordings, built_in_profiles};
use crate::nav::Graph;
use crate::sim::scenery::cave;
use crate::sim::{Profile, Rng, Vec2};

/// The size of a chamber, in px.
const CHAMBER: Vec2 = Vec2::new(360.0, 440.0);

/// A level for one flyer, with places between which it can always find a way.
pub struct Aviary {
    /// The level's graph.
    pub graph: Arc<Graph>,
    /// Places at which a flyer can hover for good. In a row of chambers, there is one for each, in order.
    pub places: Vec<Vec2>,
}

impl Aviary {
    /// A cave of this many tiles across and down for a bat, with `count` places. A few may be sealed off.
    pub fn cave(columns: usize, rows: usize, seed: u64, count: usize) -> Self {
        let mut level = Level { shapes: cave(columns, rows, seed), ..Level::default() };
        level.rooms = vec![level.extent().into()];
        let (graph, mut rng) = (graph_of(&level, &bat()), Rng::new(seed));
        let place = |_| {
            let airspace = graph.terrain.airspace.as_ref()?;
            airspace.random_spot(level.extent(), &mut rng, &graph.world().start())
        };
        Self { places: (0..count).filter_map(place).collect(), graph }
    }

    /// A row of chambers for a bat. Between them are a solid lift and a row of flames, and each has a closed area.
    pub fn moving(seed: u64) -> Self {
        Self::moving_for(&bat(), seed)
    }

    /// The same with all that is timed to suit `profile`. Every other level stands on end.
    pub(crate) fn moving_for(profile: &Profile, seed: u64) -> Self {
        let mut builder =
            Builder { profile, rng: Rng::new(seed), is_on_end: seed % 2 == 1, x: 0.0, shapes: Vec::new() };
        let mut places = vec![builder.chamber()];
        let is_lift_first = builder.rng.chance(0.5);
        for is_lift in [is_lift_first, !is_lift_first] {
            match (is_lift, builder.rng.below(4)) {
                (true, 0 | 1) => builder.shaft(),
                (true, _) => builder.sluice(),
                (false, 0) => builder.flames_in_step(),
                (false, 1) => builder.flames_with_gaps(),
                (false, 2) => builder.wave(),
                (false, _) => builder.flames_with_a_way_round(),
            }
            places.push(builder.chamber());
        }
        let Vec2 { x: w, y: h } = builder.turned(Vec2::new(builder.x, CHAMBER.y));
        let text = format!(
            "(version: 2, bounds: [(x: 0, y: 0, w: {w}, h: {h})], shapes: [{}])",
            builder.shapes.join(",")
        );
        let level = Level::read_alone(&text).unwrap_or_else(|error| panic!("seed {seed}: {error}"));
        let graph =
            graph_of(&level, &Profile { closed_areas: ["nest".to_owned()].into(), ..profile.clone() });
        Self { graph, places }
    }
}

fn bat() -> Profile {
    built_in_profiles().into_iter().find(Profile::flies).unwrap_or_default()
}

fn graph_of(level: &Level, profile: &Profile) -> Arc<Graph> {
    ProvenGraph::new(level, profile, &Recordings::default(), None).graph
}

/// Lays a level out from left to right.
struct Builder<'a> {
    profile: &'a Profile,
    rng: Rng,
    /// Whether x and y change places in what it writes.
    is_on_end: bool,
    /// Where the level so far ends.
    x: f64,
    shapes: Vec<String>,
}

impl Builder<'_> {
    /// A room with a closed area, and a lift beside a ledge. It returns a place that is clear of those.
    fn chamber(&mut self) -> Vec2 {
        let (left, is_nest_high) = (self.x, self.rng.chance(0.5));
        let [nest, lift] = if is_nest_high { [110.0, 260.0] } else { [330.0, 50.0] };
        let centre = Vec2::new(left + CHAMBER.x / 2.0, nest);
        let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
            let corner =
                centre + Vec2::new(x * self.rng.between(15.0, 60.0), y * self.rng.between(15.0, 60.0));
            let Vec2 { x, y } = self.turned(corner);
            format!("({x}, {y})")
        });
        self.shapes.push(format!(r#"Polygon(points: [{}], kind: Area, name: "nest")"#, corners.join(",")));
        let (x, width, rise) = (left + 125.0, self.whole(32.0, 64.0), self.whole(60.0, 120.0));
        let ticks = self.whole(40.0, 120.0);
        let motion = self.motion(&[(ticks, Vec2::new(0.0, rise)), (ticks, Vec2::ZERO)]);
        self.rect([x, lift, width, 8.0], &motion);
        let gap = self.whole(0.0, 12.0);
        self.rect([x + width + gap, lift, 40.0, 16.0], "");
        self.x += CHAMBER.x;
        // It is beyond the ledge or the closed area, on the side that no lift comes out at.
        let y = if self.rng.chance(0.5) { 20.0 } else { CHAMBER.y - 20.0 };
        let place = Vec2::new(left + self.rng.between(110.0, 250.0), y);
        self.turned(place) + Vec2::new(0.0, self.profile.height / 2.0)
    }

    /// A tunnel that a solid closes from the side, for much of the time.
    fn sluice(&mut self) {
        let length = self.whole(32.0, 96.0);
        let [x, y, _, height] = self.tunnel(length);
        let (open, shut, moving) =
            (self.ticks_to_cross(length), self.whole(30.0, 400.0), self.whole(15.0, 60.0));
        let across = Vec2::new(0.0, height);
        let motion =
            self.motion(&[(open, Vec2::ZERO), (moving, across), (shut, across), (moving, Vec2::ZERO)]);
        self.rect([x, y - height, length, height], &motion);
    }

    /// A tunnel that a lift fills from wall to wall, and comes out of at each end. A flyer has to go along with it.
    fn shaft(&mut self) {
        let length = self.whole(40.0, 200.0);
        let [x, y, _, height] = self.tunnel(length);
        let out = self.size() + self.whole(16.0, 36.0);
        let way = Vec2::new(length + 2.0 * out + 12.0, 0.0);
        let (moving, still) =
            ((self.ticks_to_cross(way.x) * self.rng.between(1.0, 1.6)).round(), self.ticks_to_cross(height));
        let motion = self.motion(&[(still, Vec2::ZERO), (moving, way), (still, way), (moving, Vec2::ZERO)]);
        self.rect([x - out - 12.0, y, 12.0, height], &motion);
    }

    /// Flames with no room between them, which all go out together.
    fn flames_in_step(&mut self) {
        let (count, pitch) = (self.whole(3.0, 14.0), self.whole(16.0, 28.0));
        let [x, y, length, height] = self.tunnel(count * pitch);
        let (on, phase) = (self.whole(30.0, 150.0), self.whole(0.0, 500.0));
        for index in 0..count as u32 {
            self.flame(
                [x + f64::from(index) * pitch, y, pitch - 6.0, height],
                on,
                self.ticks_to_cross(length),
                phase,
            );
        }
    }

    /// Flames that each keep their own time, with just room to pause between them.
    fn flames_with_gaps(&mut self) {
        let (count, width) = (self.whole(3.0, 7.0), self.whole(8.0, 32.0));
        let pitch = width + self.size() + self.clearance() + self.whole(4.0, 24.0);
        let [x, y, _, height] = self.tunnel(count * pitch);
        for index in 0..count as u32 {
            let (on, phase) = (self.whole(30.0, 150.0), self.whole(0.0, 500.0));
            let off = self.ticks_to_cross(width) + self.whole(0.0, 20.0);
            self.flame([x + f64::from(index) * pitch, y, width, height], on, off, phase);
        }
    }

    /// Flames with no room between them. Each way in turn, a gap runs along them more slowly than the flyer flies.
    fn wave(&mut self) {
        let (count, pitch) = (self.whole(4.0, 10.0), self.whole(20.0, 32.0));
        let [x, y, _, height] = self.tunnel(count * pitch);
        let lag = (self.ticks_to_cross(pitch) * self.rng.between(0.6, 1.0)).round();
        let (off, phase) = (self.ticks_to_cross(pitch) + 3.0 * lag, self.whole(0.0, 500.0));
        let on = self.whole(40.0, 160.0);
        // A wave runs one way, so the other way has a tunnel of its own.
        let (other, gap) = if y > CHAMBER.y / 2.0 - height / 2.0 {
            (y - height - 16.0, y - 16.0)
        } else {
            (y + height + 16.0, y + height)
        };
        self.shapes.truncate(self.shapes.len() - 2);
        self.walls([x, count * pitch], [y.min(other), 2.0 * height + 16.0]);
        self.rect([x, gap, count * pitch, 16.0], "");
        for index in (0..count as u32).map(f64::from) {
            self.flame([x + index * pitch, y, pitch, height], on, off, phase - index * lag);
            self.flame([x + index * pitch, other, pitch, height], on, off, phase + index * lag);
        }
    }

    /// Flames that are never out for long enough, and far from them a tunnel with a flame that is.
    fn flames_with_a_way_round(&mut self) {
        let (x, length, height) = (self.x, self.whole(100.0, 160.0), self.size() + self.whole(24.0, 48.0));
        let y = self.whole(180.0, 260.0);
        self.rect([x, height, length, y - height], "");
        self.rect([x, y + height, length, CHAMBER.y - y - height], "");
        self.flame([x, y, length, height], 60.0, (30.0 * length / self.profile.fly_speed).floor(), 0.0);
        let (on, phase) = (self.whole(30.0, 150.0), self.whole(0.0, 500.0));
        self.flame([x + 8.0, 0.0, length - 16.0, height], on, self.ticks_to_cross(length), phase);
        self.x += length;
    }

    /// A wall that is `length` px thick, with one way through. It returns the box of that.
    fn tunnel(&mut self, length: f64) -> [f64; 4] {
        let (x, y, height) = (self.x, self.whole(120.0, 260.0), self.size() + self.whole(12.0, 48.0));
        self.walls([x, length], [y, height]);
        self.x += length;
        [x, y, length, height]
    }

    fn walls(&mut self, [x, length]: [f64; 2], [y, height]: [f64; 2]) {
        self.rect([x, 0.0, length, y], "");
        self.rect([x, y + height, length, CHAMBER.y - y - height], "");
    }

    fn flame(&mut self, place: [f64; 4], on: f64, off: f64, phase: f64) {
        self.rect(place, &format!("kind: Hazard, cycle: (on: {on}, off: {off}, phase: {phase})"));
    }

    fn rect(&mut self, [x, y, w, h]: [f64; 4], keys: &str) {
        let [Vec2 { x, y }, Vec2 { x: w, y: h }] = [(x, y), (w, h)].map(|pair| self.turned(pair.into()));
        self.shapes.push(format!("Rect(x: {x}, y: {y}, w: {w}, h: {h}, {keys})"));
    }

    /// The key of a motion whose legs each take so many ticks to an offset.
    fn motion(&mut self, legs: &[(f64, Vec2)]) -> String {
        let mut tick = 0.0;
        let keys = legs.iter().map(|&(ticks, offset)| {
            tick += ticks;
            let Vec2 { x, y } = self.turned(offset);
            format!("({tick}, ({x}, {y}))")
        });
        let keys = Vec::from_iter(keys).join(",");
        format!("motion: (keys: [(0, (0, 0)), {keys}], phase: {})", self.rng.below(500))
    }

    /// How long the flyer takes from rest to rest to get past something that is `length` px long, with a little to spare.
    fn ticks_to_cross(&self, length: f64) -> f64 {
        let (way, Profile { fly_speed, air_accel, margin, .. }) =
            (length + self.size() + self.clearance(), self.profile);
        (66.0 * (way / fly_speed + fly_speed / air_accel) / (1.0 - margin)).ceil() + 6.0
    }

    /// What the flyer keeps from two hazards together, at most, in px.
    fn clearance(&self) -> f64 {
        let Profile { fly_speed, air_accel, margin, .. } = self.profile;
        let nudge = fly_speed.min(air_accel / 60.0) / 60.0;
        (2.0 + 3.0 * nudge + margin * fly_speed * (fly_speed / air_accel + 1.0 / 30.0)).ceil()
    }

    fn size(&self) -> f64 {
        self.profile.width.max(self.profile.height)
    }

    fn whole(&mut self, low: f64, high: f64) -> f64 {
        self.rng.between(low, high).round()
    }

    fn turned(&self, point: Vec2) -> Vec2 {
        if self.is_on_end { Vec2::new(point.y, point.x) } else { point }
    }
}

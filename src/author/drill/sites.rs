//! Where in a level each ability can be tried. Every site is on ground that is always there, away from all that moves.

use crate::author::trace::moving::is_near;
use crate::nav::{Handling, Node, NodeId, Terrain};
use crate::sim::{BlockKind, Body, Input, PROBE, Side, Vec2};

/// So many of the longest floors are looked at, each in so many columns.
const FLOORS: usize = 100;
const COLUMNS: usize = 60;

/// More room than this many times the body's size is no better.
const PLENTY: f64 = 16.0;

/// The walls round a level are thinner than this many times the body's size.
const RIM: f64 = 3.0;

/// Gentler ground than this, as rise over run, is as good as level.
const LEVEL: f64 = 0.02;

pub(super) struct Sites<'a> {
    terrain: &'a Terrain,
    pub handling: Handling,
    /// The roof of a level and the tops of its outer walls, where a game may do anything.
    outside: Vec<NodeId>,
    /// Along each floor, the feet and the headroom there.
    floors: Vec<Vec<(Vec2, f64)>>,
}

/// A stretch of floor from its left end to its right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Runway([Vec2; 2]);

/// A place, and the side on which something is: a wall, a brink, a step or a slope.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site {
    pub feet: Vec2,
    pub side: Side,
    /// How high that is in px, or for a slope how steep.
    pub size: f64,
}

impl Runway {
    /// The end from which a body runs toward `side`.
    pub fn start(self, side: Side) -> Vec2 {
        self.0[usize::from(side == Side::Left)]
    }

    pub fn middle(self) -> Vec2 {
        (self.0[0] + self.0[1]) * 0.5
    }

    pub fn length(self) -> f64 {
        self.0[1].x - self.0[0].x
    }
}

impl<'a> Sites<'a> {
    /// A body has been seen at `home`.
    pub fn new(terrain: &'a Terrain, home: Vec2) -> Self {
        let handling = Handling::new(terrain);
        let top = terrain.nodes.iter().map(|node| node.bounds().min.y).fold(f64::MAX, f64::min);
        let is_outside = |node: &&Node| {
            let is_roof_or_rim = node.confine(home.x) == home.x || node.length() < RIM * handling.size;
            node.bounds().min.y == top && top + handling.size < home.y && is_roof_or_rim
        };
        let mut outside = Vec::from_iter(terrain.nodes.iter().filter(is_outside).map(Node::id));
        outside.retain(|_| terrain.nodes.iter().any(|node| !is_outside(&node)));
        let mut sites = Self { terrain, handling, outside, floors: Vec::new() };
        let mut spans: Vec<(bool, &Node, [f64; 2])> = Vec::new();
        for node in sites.nodes() {
            let [first, last] = node.safe_span(terrain.profile().width);
            for pair in node.points().windows(2) {
                let is_sloped = (pair[1].y - pair[0].y).abs() > LEVEL * (pair[1].x - pair[0].x);
                let span = [pair[0].x.max(first), pair[1].x.min(last)];
                spans.extend((span[0] <= span[1]).then_some((is_sloped, node, span)));
            }
        }
        if spans.iter().any(|&(is_sloped, ..)| !is_sloped) {
            spans.retain(|&(is_sloped, ..)| !is_sloped);
        }
        let is_at_ladder =
            |feet: Vec2| terrain.world.still().touches_ladder(feet - Vec2::new(0.0, handling.hover));
        spans.sort_by(|(.., a), (.., b)| (b[1] - b[0]).total_cmp(&(a[1] - a[0])));
        for (_, node, [left, right]) in spans.into_iter().take(FLOORS) {
            let columns = (0..=COLUMNS)
                .map(|index| node.point_at(left + (right - left) * index as f64 / COLUMNS as f64));
            let samples = Vec::from_iter(columns.map(|feet| (feet, sites.room(feet, -1.0))));
            let clear = samples
                .split(|&(feet, _)| !sites.is_plain(feet) || is_at_ladder(feet))
                .filter(|part| !part.is_empty());
            let clear = Vec::from_iter(clear.map(<[_]>::to_vec));
            sites.floors.extend(clear);
        }
        sites
    }

    fn nodes(&self) -> impl Iterator<Item = &'a Node> {
        self.terrain.nodes.iter().filter(|node| node.is_plain() && !self.outside.contains(&node.id()))
    }

    fn is_plain(&self, feet: Vec2) -> bool {
        !is_near(self.terrain, feet, |_| true)
    }

    fn is_solid(&self, feet: Vec2) -> bool {
        self.terrain.world.still().is_in(BlockKind::Solid, feet)
    }

    /// How far a body at `feet` can go up, if `way` is -1, or down.
    fn room(&self, feet: Vec2, way: f64) -> f64 {
        let most = PLENTY * self.handling.size;
        let hit = self.terrain.world.first_hit(feet, feet + Vec2::new(0.0, way * most));
        hit.map_or(most, |(at, _)| (at.y - feet.y).abs())
    }

    /// The stretches of floor that come nearest to being `length` px long with `height` px of headroom, the best first.
    pub fn runways(&self, length: f64, height: f64) -> Vec<Runway> {
        let mut found: Vec<(f64, Runway)> = Vec::new();
        for floor in &self.floors {
            let parts = [1.0, 0.7, 0.4, 0.0].into_iter().flat_map(|share| {
                let clear = floor.split(move |&(_, room)| room < share * height);
                clear.filter_map(move |part| Some((share, Runway([part.first()?.0, part.last()?.0]))))
            });
            let merit = |(share, runway): (f64, Runway)| {
                ((0.01 + share * share) * (0.2 + (runway.length() / length).min(1.0)), runway)
            };
            found.extend(parts.map(merit).max_by(|a, b| a.0.total_cmp(&b.0)));
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.into_iter().map(|(_, runway)| runway).collect()
    }

    /// A place where a jump of `height` px is sure to hit a ceiling.
    pub fn low_ceiling(&self, height: f64) -> Option<Vec2> {
        let is_low = |&(_, room): &(Vec2, f64)| (0.2 * height..0.7 * height).contains(&room);
        let mut spans = self.floors.iter().flat_map(|floor| floor.windows(3));
        spans.find(|span| span.iter().all(is_low)).map(|span| span[1].0)
    }

    /// The ends of nodes that have a wall, or else those that have none.
    fn ends(&self, with_wall: bool) -> impl Iterator<Item = (&'a Node, Side, Vec2)> {
        let all = self
            .nodes()
            .flat_map(|node| Side::BOTH.map(|side| (node, side, node.point_at(node.limit(side)))));
        all.filter(move |&(node, side, feet)| node.has_wall(side) == with_wall && self.is_plain(feet))
    }

    /// The foot of the wall that is upright and clear for the most of `height` px.
    pub fn wall(&self, height: f64) -> Option<Site> {
        let hover = self.handling.hover;
        let site = |(_, side, feet): (&Node, Side, Vec2)| {
            let most = height.min(self.room(feet, -1.0));
            let heights = (1..=16).map(|step| most * f64::from(step) / 16.0);
            let upright =
                heights.take_while(|&up| self.is_solid(feet + Vec2::new(side.sign() * hover, hover - up)));
            Some(Site { feet, side, size: upright.last()? })
        };
        // The end of a level may be no wall to the game, but only a limit.
        let is_inner = |site: &Site| {
            let is_beyond = |node: &Node| (node.limit(site.side) - site.feet.x) * site.side.sign() > hover;
            site.size > 2.0 * self.handling.size && self.nodes().any(is_beyond)
        };
        let all = || self.ends(true).filter_map(site);
        best(all().filter(is_inner)).or_else(|| best(all()))
    }

    /// The brink with the longest fall, of those with room to walk off.
    pub fn brink(&self) -> Option<Site> {
        let width = self.terrain.profile().width;
        let site = |(node, side, feet): (&Node, Side, Vec2)| {
            let beyond = feet + Vec2::new(side.sign() * width, 0.0);
            let is_roomy = node.length() > 2.0 * width
                && node.height_at(feet.x - 2.0 * width * side.sign()) == feet.y
                && self.terrain.world.is_clear(feet, beyond);
            // A fall that ends is better than a pit, and a jump needs some room too.
            let depth = Some(self.room(beyond, 1.0)).filter(|&depth| depth < PLENTY * self.handling.size);
            let size =
                depth.unwrap_or(4.0 * self.handling.size) + self.room(beyond, -1.0).min(self.handling.size);
            is_roomy.then_some(Site { feet, side, size })
        };
        best(self.ends(false).filter_map(site))
    }

    /// Beside the top of a wall, touching it. The side is that of the wall.
    pub fn lip(&self) -> Option<Site> {
        let (hover, height) = (self.handling.hover, self.terrain.profile().height);
        let site = |(node, side, top): (&Node, Side, Vec2)| {
            let feet = top + Vec2::new(2.0 * PROBE * side.sign(), 0.0);
            let is_sheer = node.height_at(top.x - height * side.sign()) == top.y
                && self.is_solid(top + Vec2::new(-hover * side.sign(), hover));
            is_sheer.then(|| Site {
                feet,
                side: side.opposite(),
                size: self.room(feet, 1.0).min(2.0 * height),
            })
        };
        best(self.ends(false).filter_map(site))
    }

    /// A step of each height up to half the body's, the lowest first.
    pub fn steps(&self) -> Vec<Site> {
        let (profile, hover) = (self.terrain.profile(), self.handling.hover);
        let site = |(node, side, foot): (&Node, Side, Vec2)| {
            let above = foot + Vec2::new(side.sign() * hover, -profile.height / 2.0);
            let rise = profile.height / 2.0 - self.room(above, 1.0);
            let feet = node.point_at(Self::inside(node, foot.x - side.sign() * profile.width, profile.width));
            (!self.is_solid(above) && rise > hover / 2.0).then_some(Site { feet, side, size: rise })
        };
        distinct(self.ends(true).filter_map(site))
    }

    /// The foot of a slope of each steepness, the gentlest first. Of those that most bodies walk up, there is one.
    pub fn slopes(&self) -> Vec<Site> {
        let width = self.terrain.profile().width;
        let site = |node: &Node, pair: &[Vec2]| {
            let (run, rise) = (pair[1].x - pair[0].x, pair[0].y - pair[1].y);
            let side = Side::of(rise).filter(|_| run > width / 2.0 && rise.abs() > LEVEL * run)?;
            let feet = node.point_at(Self::inside(node, pair[usize::from(side == Side::Left)].x, width));
            self.is_plain(feet).then_some(Site { feet, side, size: rise.abs() / run })
        };
        let of_node =
            |node| Vec::from_iter(Node::points(node).windows(2).filter_map(|pair| site(node, pair)));
        let mut slopes = distinct(self.nodes().flat_map(of_node));
        slopes.split_off(slopes.partition_point(|slope| slope.size <= 1.0).saturating_sub(1))
    }

    /// The middle of the longest platform that a body might drop through.
    pub fn one_way(&self) -> Option<Vec2> {
        let world = &self.terrain.world;
        let site = |node: &Node| {
            let does = |feet, input| world.step(&mut Body::grounded(feet, 0.0), input);
            let drops = |&feet: &Vec2| {
                self.is_plain(feet)
                    && does(feet, Input::DOWN | Input::JUMP).dropped
                    && [-1.0, 1.0].iter().all(|by| {
                        !world.still().touches_ladder(feet + Vec2::new(0.0, by * self.handling.hover))
                    })
            };
            let feet = [0.5, 0.3, 0.7]
                .map(|share| node.place(node.length() * share).position)
                .into_iter()
                .find(drops)?;
            Some(Site { feet, side: Side::Right, size: node.length() })
        };
        best(self.nodes().filter_map(site)).map(|site| site.feet)
    }

    /// On the ground at the foot of the tallest ladder that can be taken from there, or else halfway up the tallest.
    pub fn ladder(&self) -> Option<Vec2> {
        let (terrain, profile) = (self.terrain, self.terrain.profile());
        let ladders =
            terrain.world.blocks().iter().filter(|block| block.kind == BlockKind::Ladder && block.rules == 0);
        let site = |bounds: crate::sim::Bounds| {
            let (x, hover) = (bounds.centre().x, self.handling.hover);
            let floors = terrain.nodes_in(bounds).filter(|node| node.is_plain() && node.confine(x) == x);
            let foot = floors.map(|node| node.point_at(x)).find(|feet| feet.y > bounds.min.y + 2.0 * hover);
            let feet = foot.unwrap_or(bounds.centre());
            let size = self.room(feet, -1.0).min(feet.y - bounds.min.y).min(4.0 * profile.height);
            Site {
                feet,
                side: Side::Right,
                size: size + if foot.is_some() { 4.0 * profile.height } else { 0.0 },
            }
        };
        best(ladders.map(|block| site(block.bounds)).filter(|site| self.is_plain(site.feet)))
            .map(|site| site.feet)
    }

    fn inside(node: &Node, x: f64, inset: f64) -> f64 {
        let [left, right] = node.safe_span(inset);
        x.clamp(left, right)
    }
}

/// The first of the largest.
fn best(sites: impl Iterator<Item = Site>) -> Option<Site> {
    sites.reduce(|best, site| if site.size > best.size { site } else { best })
}

/// One of each size, the least first.
fn distinct(sites: impl Iterator<Item = Site>) -> Vec<Site> {
    let mut sites = Vec::from_iter(sites);
    sites.sort_by(|a, b| a.size.total_cmp(&b.size));
    sites.dedup_by(|a, b| a.size < 1.02 * b.size);
    sites
}

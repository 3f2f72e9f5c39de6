//! A place on a ladder, a wall or a ceiling: the line that leads along it, and the ways onto that from the nodes.

use serde::{Deserialize, Serialize};

use super::destinations::{Destination, arrival_radius};
use crate::nav::graph::{Place, Terrain};
use crate::sim::{BlockKind, Body, Bounds, Facet, Input, LevelState, Side, Stance, TOUCH, Vec2, World};

/// A line along a solid has no more straight parts than this each way.
const MOST_STRETCHES: usize = 256;
/// A ladder is followed for no more than this many halves of the body's height each way.
const MOST_RUNGS: usize = 1024;
/// A way on takes no longer than this many seconds.
const LONGEST_WAY_ON: u32 = 2;
/// From how many places on one node, and in all, a way on is tried.
const TRIES_A_NODE: usize = 3;
const MOST_TRIES: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ClimbTarget {
    /// Where the feet are at the target.
    pub at: Vec2,
    /// The line through the target: up a ladder, or clockwise round a solid. It ends at floors, and short of anything
    /// that could hurt.
    #[serde(deserialize_with = "crate::sim::non_empty")]
    line: Vec<Vec2>,
    /// How far along that it is, in px.
    along: f64,
    is_ladder: bool,
}

impl ClimbTarget {
    /// Returns none if the profile can hold on to nothing at `target`, or could stand as near.
    pub fn at(terrain: &Terrain, target: Vec2, state: &LevelState) -> Option<Self> {
        let world = &terrain.world;
        let found = Self::on_ladder(world, target, state).or_else(|| Self::on_solid(world, target, state))?;
        let standing = terrain.spot_near(target, state).map_or(f64::INFINITY, |spot| spot.distance(target));
        let is_nearer = found.at.distance(target) + 2.0 * radius(world) < standing;
        (is_nearer && is_safe(world, found.at, found.at, state)).then_some(found)
    }

    fn on_ladder(world: &World, target: Vec2, state: &LevelState) -> Option<Self> {
        let rung = Vec2::new(0.0, world.profile().height / 2.0 * world.down());
        // The target's body may be of another size.
        let aside = Vec2::new(world.profile().width / 2.0, 0.0);
        let at = [target, target - aside, target + aside]
            .into_iter()
            .find(|&feet| world.touches_ladder(feet, state))?;
        let at = world.flip(world.now(state).line_of_ladder(world.flip(at))?);
        let end = |rung: Vec2| {
            let next = |&feet: &Vec2| {
                let is_free =
                    world.first_hit(feet, feet + rung).is_none() && is_safe(world, feet, feet + rung, state);
                (is_free && world.touches_ladder(feet + rung, state)).then_some(feet + rung)
            };
            std::iter::successors(Some(at), next).take(MOST_RUNGS).last().unwrap_or(at)
        };
        let line = vec![end(rung), end(rung * -1.0)];
        (!world.now(state).is_in(BlockKind::Solid, world.flip(at))).then(|| Self {
            at,
            along: line[0].distance(at),
            line,
            is_ladder: true,
        })
    }

    fn on_solid(world: &World, target: Vec2, state: &LevelState) -> Option<Self> {
        let (space, profile) = (world.now(state), world.profile());
        let can_hold = |facet: Facet| facet != Facet::Floor && profile.speed_along(facet, Stance::Air) > 0.0;
        let reach = 2.0 * profile.width.max(profile.height);
        let at = space.stretch_from(world.flip(target), reach, |way| can_hold(way.facet).then_some(0))?.from;
        let half = |is_clockwise: bool| {
            let next = |&feet: &Vec2| {
                let way =
                    space.stretch_from(feet, TOUCH, |way| (way.is_clockwise == is_clockwise).then_some(0))?;
                let end = space.end_of(&way);
                let safe = |share: &f64| {
                    is_safe(world, world.flip(feet), world.flip(feet + (end - feet) * *share), state)
                };
                let share = (0..=16).rev().map(|sixteenths| f64::from(sixteenths) / 16.0).find(safe)?;
                (can_hold(way.facet) && feet.distance(end) * share > TOUCH)
                    .then(|| feet + (end - feet) * share)
            };
            Vec::from_iter(
                std::iter::successors(Some(at), next).take(MOST_STRETCHES).map(|feet| world.flip(feet)),
            )
        };
        let mut line = half(false);
        line.reverse();
        let along = length(&line);
        line.extend(&half(true)[1..]);
        Some(Self { at: world.flip(at), line, along, is_ladder: false })
    }

    /// How far `feet` are from the line, and how far it is from the nearest point of that to the target: negative if that is back.
    fn bearing(&self, feet: Vec2) -> (f64, f64) {
        let (mut best, mut gone) = ((feet.distance(self.line[0]), self.along), 0.0);
        for part in self.line.windows(2) {
            let near = feet.nearest_on_segment(part[0], part[1]);
            let found = (near.distance(feet), self.along - gone - part[0].distance(near));
            // A line that goes all round a solid passes a place more than once.
            if found.0 < best.0 - TOUCH || (found.0 < best.0 + TOUCH && found.1.abs() < best.1.abs()) {
                best = found;
            }
            gone += part[0].distance(part[1]);
        }
        best
    }

    /// Whether `body` can climb to it from what it holds.
    pub fn holds(&self, terrain: &Terrain, body: &Body, state: &LevelState) -> bool {
        let (world, feet) = (&terrain.world, body.position);
        if !self.is_ladder {
            return matches!(body.stance, Stance::Wall | Stance::Ceiling)
                && self.bearing(feet).0 <= 4.0 * TOUCH;
        }
        let beside = Vec2::new(self.at.x, feet.y);
        let steps = (feet.distance(beside) / world.profile().width).ceil().min(MOST_RUNGS as f64);
        body.stance == Stance::Ladder
            && self.bearing(beside).0 <= world.profile().height / 2.0
            && (1..=steps as usize)
                .all(|step| world.touches_ladder(feet + (beside - feet) * (step as f64 / steps), state))
    }

    /// The buttons that take `body` there, which are none once it is. It returns none if it does not hold what leads
    /// there.
    pub fn buttons(&self, terrain: &Terrain, body: &Body, state: &LevelState) -> Option<Input> {
        if !self.holds(terrain, body, state) {
            return None;
        }
        let (world, way) = (&terrain.world, self.at - body.position);
        let radius = radius(world).max(0.6 * self.speed(world) / f64::from(world.tick_rate()));
        if self.is_ladder {
            // A climb draws a body to the middle of a ladder, unless that is as wide as a net.
            let side = Side::of(way.x).filter(|_| way.x.abs() > world.profile().width);
            return Some(
                Input::toward(side)
                    | Input::upright(if way.y.abs() > radius { way.y * world.down() } else { 0.0 }),
            );
        }
        let (_, to_go) = self.bearing(body.position);
        if to_go.abs() <= radius { Some(Input::NONE) } else { world.buttons_round(body, to_go > 0.0, state) }
    }

    /// The climbing speed along the line, in px/s.
    fn speed(&self, world: &World) -> f64 {
        let profile = world.profile();
        if self.is_ladder {
            profile.climb_speed
        } else {
            profile.wall_climb_speed.max(profile.ceiling_climb_speed)
        }
    }

    /// The buttons that soonest bring `start`, which stands, onto the line, and the ticks that the whole climb then takes.
    pub fn way_on(&self, terrain: &Terrain, start: Body, state: &LevelState) -> Option<(Vec<Input>, f64)> {
        let world = &terrain.world;
        let attempt = |input: Input| {
            let (mut body, mut state, mut has_left) = (start, state.clone(), false);
            for tick in 1..=LONGEST_WAY_ON * world.tick_rate() {
                let before = body.position;
                world.play(&mut body, input, &mut state);
                if self.holds(terrain, &body, &state) {
                    let climb = self.bearing(body.position).1.abs() / self.speed(world)
                        * f64::from(world.tick_rate());
                    return Some((vec![input; tick as usize], f64::from(tick) + climb));
                }
                let is_over =
                    body.position == before || (has_left && body.on_ground()) || body.stance.is_climbing();
                if is_over || body.is_dead() || world.trespasses(before, body.position) {
                    break;
                }
                has_left |= !body.on_ground();
            }
            None
        };
        let sides = [None, Some(Side::Left), Some(Side::Right)].map(Input::toward);
        let inputs = [Input::UP, Input::DOWN, Input::UP | Input::JUMP]
            .into_iter()
            .flat_map(|way| sides.map(|side| way | side));
        inputs.filter_map(attempt).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The ticks from `place` to the target, if there is a way on from wherever a body comes to rest there.
    pub fn ticks_from(&self, terrain: &Terrain, place: Place, state: &LevelState) -> Option<f64> {
        let (node, radius) = (terrain.nodes.get(place.node.index())?, radius(&terrain.world));
        let ticks = |aside: f64| {
            let start = terrain.body_at(node.place_at(node.confine(place.position.x + aside)), 0.0, state);
            self.way_on(terrain, start, state).map(|(_, ticks)| ticks)
        };
        Some(ticks(-radius)?.max(ticks(radius)?))
    }

    /// Places that have a way on, each with the ticks from there.
    pub fn entrances(&self, terrain: &Terrain, state: &LevelState) -> Vec<Destination> {
        let (world, profile) = (&terrain.world, terrain.profile());
        let (aside, rise) = (profile.jump_distance() / 2.0, profile.jump_height());
        let mut candidates: Vec<(f64, Place)> = Vec::new();
        for point in self.points(profile.width.max(profile.height)) {
            let below = Bounds::between(point, point + Vec2::new(0.0, rise * world.down()))
                .grown(aside, profile.height);
            for node in terrain
                .nodes_in(below)
                .filter(|node| node.is_safe() && node.motion().is_none() && terrain.is_there(node, state))
            {
                let place = node.place(point.x - node.left());
                // A place by the line is likelier to work than one that is far along it.
                let order = self.bearing(point).1.abs() + 4.0 * place.position.distance(point);
                candidates.extend(below.contains(place.position).then_some((order, place)));
            }
        }
        candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut tried, mut found): (Vec<Place>, Vec<Destination>) = Default::default();
        for (_, place) in candidates {
            let on_node = || tried.iter().filter(|other| other.node == place.node);
            let is_end = self.line_ends().any(|end| end.distance(place.position) <= profile.height);
            let is_new = on_node()
                .all(|other| other.position.distance(place.position) >= profile.width / 2.0)
                && found.iter().all(|other| other.place.node != place.node)
                && (is_end || (on_node().count() < TRIES_A_NODE && tried.len() < MOST_TRIES));
            if is_new {
                tried.push(place);
                found
                    .extend(self.ticks_from(terrain, place, state).map(|ticks| Destination { place, ticks }));
            }
        }
        found.sort_by_key(|entrance| entrance.place.node);
        found
    }

    fn line_ends(&self) -> impl Iterator<Item = Vec2> {
        [self.line[0], self.line[self.line.len() - 1]].into_iter()
    }

    /// The found, and points of the line that are at most `spacing` px apart.
    fn points(&self, spacing: f64) -> impl Iterator<Item = Vec2> + '_ {
        let on_part = move |part: &[Vec2]| {
            let (from, to) = (part[0], part[1]);
            let steps = (from.distance(to) / spacing).ceil().clamp(1.0, MOST_RUNGS as f64);
            (0..=steps as usize).map(move |step| from + (to - from) * (step as f64 / steps))
        };
        self.line.windows(2).flat_map(on_part).chain([self.at])
    }
}

fn radius(world: &World) -> f64 {
    arrival_radius(world.profile())
}

fn length(line: &[Vec2]) -> f64 {
    line.windows(2).map(|part| part[0].distance(part[1])).sum()
}

/// Whether a body can go slowly from one place to the other at any time: no hazard or mover comes there, and no area is closed.
fn is_safe(world: &World, from: Vec2, to: Vec2, state: &LevelState) -> bool {
    let (start, end) = (world.flip(from), world.flip(to));
    let (around, mut is_hurt) = (Bounds::between(start, end).grown(TOUCH, TOUCH), false);
    world.visit(around, |_, block| {
        is_hurt |= block.kind == BlockKind::Hazard
            && block.grown(radius(world)).passage(start, end - start, 1.0).is_some();
    });
    world.visit_changing(around, |_, block| {
        let layer = world.parts[block.rules].layer;
        let swept = world.flip_bounds(world.parts.swept(layer.motion, world.flip_bounds(block.bounds)));
        let may_hurt =
            block.kind == BlockKind::Hazard || (block.kind == BlockKind::Solid && layer.is_timed());
        is_hurt |= may_hurt && layer.needs().are_met(state.open) && swept.overlaps(&around);
    });
    !is_hurt && !world.trespasses(from, to)
}

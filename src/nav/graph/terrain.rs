//! A world with its nodes, and the questions that ask which node.

use std::collections::BTreeMap;

use super::air::Airspace;
use super::extract;
use super::node::{Node, NodeId, Place};
use crate::sim::{
    Body, Bounds, Gait, Grid, LevelState, MotionId, Pace, PartId, Profile, Room, Shape, Side, StableHash,
    Surface, Time, Vec2, World,
};

/// Everything that a level's shapes decide for one profile, edges aside.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub world: World,
    pub nodes: Vec<Node>,
    /// A flyer has this, and no nodes.
    pub airspace: Option<Airspace>,
    /// A hash that is equal for terrains made from the same things.
    pub fingerprint: u64,
    /// A grid of the nodes, each with all the places that it gets to.
    grid: Grid,
    /// How a body runs on each node that has a grip or a belt.
    gaits: BTreeMap<NodeId, Gait>,
    extent: Bounds,
}

impl Terrain {
    /// Makes the terrain for a level with no gates.
    pub fn new<'a>(shapes: impl IntoIterator<Item = &'a Shape>, profile: &Profile, tick_rate: u32) -> Self {
        Self::of(World::new(shapes, &[], profile, tick_rate))
    }

    pub fn of(world: World) -> Self {
        let nodes = if world.profile().flies() { Vec::new() } else { extract::nodes(&world) };
        Self::with_nodes(world, nodes)
    }

    /// The same level and nodes for a body that differs only in how it moves. `shapes` are the level's.
    pub fn for_profile(&self, shapes: &[Shape], profile: &Profile) -> Self {
        Self::with_nodes(self.world.rebuilt(shapes, profile), self.nodes.clone())
    }

    fn with_nodes(world: World, nodes: Vec<Node>) -> Self {
        let swept = |node: &Node| world.parts.swept(node.motion(), node.bounds()).union(node.bounds());
        let bounds: Vec<Bounds> = nodes.iter().map(swept).collect();
        let mut hash = StableHash::default();
        world.profile().hash_movement(world.tick_rate(), &mut hash);
        for block in world.blocks().iter() {
            block.hash(&mut hash);
        }
        world.parts.hash(&mut hash);
        world.switches.hash(&mut hash);
        world.areas.hash(&mut hash);
        Room::hash_all(&world.rooms.listed, &mut hash);
        let with_gaits = nodes.iter().filter(|node| node.ground().surface != Surface::PLAIN);
        Self {
            grid: Grid::new(&bounds, 4.0 * world.profile().height.max(16.0)),
            gaits: with_gaits.map(|node| (node.id, world.gait().on(node.ground().surface))).collect(),
            extent: bounds.iter().fold(Bounds::EMPTY, |all, b| all.union(*b)),
            fingerprint: hash.finish(),
            airspace: world.profile().flies().then(|| Airspace::new(&world)),
            world,
            nodes,
        }
    }

    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }

    #[inline]
    pub fn gait(&self) -> &Gait {
        self.world.gait()
    }

    #[inline]
    pub fn gait_on(&self, node: &Node) -> &Gait {
        self.gaits.get(&node.id).unwrap_or(self.world.gait())
    }

    /// How far `node` is from where it is drawn.
    #[inline]
    pub fn shift(&self, node: &Node, time: Time) -> Vec2 {
        let Some(motion) = node.motion() else { return Vec2::ZERO };
        self.world.parts.offset(Some(motion), time.clock_of(node.ground().part))
    }

    /// Whether the lift `part` is within a step of where it is when its clock begins.
    pub fn is_at_its_start(&self, part: PartId, motion: MotionId, time: Time) -> bool {
        let [start, now] =
            [0, time.clock_of(Some(part))].map(|clock| self.world.parts.offset(Some(motion), clock));
        now.distance(start) <= self.profile().step_height
    }

    /// Whether `node` goes back to its start, and so drops a rider, within `ticks` of `time`.
    pub fn wraps(&self, node: &Node, time: Time, ticks: u64) -> bool {
        let from = time.clock_of(node.ground().part);
        node.motion().is_some_and(|id| self.world.parts.motion(id).jumps_between(from, from + ticks))
    }

    /// Where `place` is at `time`.
    #[inline]
    pub fn position(&self, place: Place, time: Time) -> Vec2 {
        place.position + self.shift(self.node(place.node), time)
    }

    /// Where along `node` a body is, as that is drawn, and how fast it runs.
    #[inline]
    pub fn pace_on(&self, node: &Node, body: &Body, time: Time) -> Pace {
        Pace { x: body.position.x - self.shift(node, time).x, speed: body.velocity.x }
    }

    /// Whether the gates and the clock let a body be on `node`. Some of it may have crumbled.
    #[inline]
    pub fn is_there(&self, node: &Node, state: &LevelState) -> bool {
        node.is_plain() || (node.ground().needs.are_met(state.open) && node.is_on(state.time()))
    }

    /// How far `feet` are above or below `node` as it is now; none if they are not on it.
    #[inline]
    pub fn gap(&self, node: &Node, feet: Vec2, state: &LevelState) -> Option<f64> {
        node.gap(feet - self.shift(node, state.time())).filter(|_| self.is_there(node, state))
    }

    /// The ticks that it takes to run from one column of `node` to another at top speed.
    #[inline]
    pub fn walk_ticks(&self, node: NodeId, from: f64, to: f64) -> f64 {
        let gait = self.gait_on(self.node(node));
        (to - from).abs() / gait.stride_toward(if to < from { Side::Left } else { Side::Right })
    }

    /// What that counts for when a route is chosen.
    #[inline]
    pub fn walk_cost(&self, node: NodeId, from: f64, to: f64) -> f64 {
        self.walk_ticks(node, from, to) * self.node(node).ground().cost
    }

    /// The bounds of all the places that the nodes get to.
    pub fn extent(&self) -> Bounds {
        self.extent
    }

    pub fn profile(&self) -> &Profile {
        self.world.profile()
    }

    /// The nodes whose bounds overlap `region` as they are drawn, in order.
    pub fn nodes_in(&self, region: Bounds) -> impl Iterator<Item = &Node> {
        self.nodes_ever_in(region).filter(move |node| node.bounds().overlaps(&region))
    }

    /// The nodes that may overlap `region` at some time, in order.
    pub fn nodes_ever_in(&self, region: Bounds) -> impl Iterator<Item = &Node> {
        self.grid.near(&region).into_iter().map(|index| &self.nodes[index])
    }

    /// The nodes that are there now and may overlap `region`, in order, each with its shift.
    pub fn nodes_now(&self, region: Bounds, state: &LevelState) -> impl Iterator<Item = (&Node, Vec2)> {
        self.nodes_ever_in(region)
            .filter(|node| self.is_there(node, state))
            .map(|node| (node, self.shift(node, state.time())))
            .filter(move |(node, shift)| node.bounds().shifted(*shift).overlaps(&region))
    }

    /// The node that `body` stands on. Where two touch at a fork, the one that carries on wins.
    pub fn node_under(&self, body: &Body, state: &LevelState) -> Option<NodeId> {
        let mut best: Option<((bool, f64, f64), NodeId)> = None;
        if body.on_ground() {
            self.grid.visit(&Bounds::at(body.position).grown(0.01, 0.01), |index| {
                let node = &self.nodes[index];
                let Some(gap) = self.gap(node, body.position, state) else { return };
                let x = self.pace_on(node, body, state.time()).x;
                let found =
                    ((node.motion().is_some(), (x - x.clamp(node.left(), node.right())).abs(), gap), node.id);
                if best.is_none_or(|best| found < best) {
                    best = Some(found);
                }
            });
        }
        best.map(|(_, node)| node)
    }

    /// The node that a game's body with its feet at `feet` is on, if one is within `reach` px as the level is drawn.
    pub fn node_near(&self, feet: Vec2, reach: f64) -> Option<&Node> {
        self.nearest_within(feet, reach, |_| Some(Vec2::ZERO))
    }

    /// The same as the level is now.
    pub fn node_near_now(&self, feet: Vec2, reach: f64, state: &LevelState) -> Option<&Node> {
        self.nearest_within(feet, reach, |node| {
            self.is_there(node, state).then(|| self.shift(node, state.time()))
        })
    }

    /// `shift` says how far a node is from where it is drawn, or that it is not there.
    fn nearest_within(&self, feet: Vec2, reach: f64, shift: impl Fn(&Node) -> Option<Vec2>) -> Option<&Node> {
        let mut best: Option<(f64, usize)> = None;
        self.grid.visit(&Bounds::at(feet).grown(reach, reach), |index| {
            let Some(shift) = shift(&self.nodes[index]) else { return };
            let found = (self.nodes[index].distance_from(feet - shift), index);
            if found.0 <= reach && best.is_none_or(|best| found < best) {
                best = Some(found);
            }
        });
        best.map(|(_, index)| &self.nodes[index])
    }

    /// The places straight above or below `point` and within a step of it, as the level is drawn.
    pub fn places_by(&self, point: Vec2) -> impl Iterator<Item = Place> {
        let reach = self.profile().step_height.max(1.0) + 0.01;
        let nodes = self.nodes_in(Bounds::at(point).grown(0.01, reach));
        nodes
            .map(move |node| node.place_at(node.confine(point.x)))
            .filter(move |place| (place.position.y - point.y).abs() <= reach)
    }

    /// The nearest of those. An edge's landing is stored to a tenth of a pixel, so one at the very end of a node may lie
    /// a hair beyond it.
    pub fn place_by(&self, point: Vec2) -> Option<Place> {
        let at_an_end = || self.node_near(point, 0.1).map(|node| node.place_at(node.confine(point.x)));
        nearest_to(point, self.places_by(point)).or_else(at_an_end)
    }

    /// The same as the level is now.
    pub fn nearest_now(&self, point: Vec2, state: &LevelState) -> Option<Place> {
        self.widening(point, |region| {
            let is_clear = |&(node, shift): &(&Node, Vec2)| {
                let is_buried = node.ground().is_swept && self.is_buried(node.nearest(point - shift), state);
                !(is_buried || self.has_crumbled(node, state))
            };
            self.nearest_among(
                self.nodes_now(region, state).filter(is_clear).map(|(node, _)| node),
                point,
                state.time(),
            )
        })
    }

    /// The same, of the places where a body can wait.
    pub fn nearest_safe(&self, point: Vec2, state: &LevelState) -> Option<Place> {
        self.widening(point, |region| {
            let nodes = self.nodes_now(region, state).map(|(node, _)| node);
            self.nearest_among(nodes.filter(|node| node.is_safe()), point, state.time())
        })
    }

    /// The place on `nodes` that is nearest to `point` at `time`, and how far it is.
    pub fn nearest_among<'a>(
        &self,
        nodes: impl Iterator<Item = &'a Node>,
        point: Vec2,
        time: Time,
    ) -> Option<(Place, f64)> {
        let nearest = |node: &Node| {
            let drawn = point - self.shift(node, time);
            let place = node.nearest(drawn);
            (place, place.position.distance(drawn))
        };
        nodes.map(nearest).min_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// Whether `place` is on a mover that is inside something else now.
    pub fn is_buried(&self, place: Place, state: &LevelState) -> bool {
        self.node(place.node).ground().is_swept
            && self.world.stand(self.position(place, state.time()), 0.0, state).is_none()
    }

    /// Whether any of `node` is gone for now.
    pub fn has_crumbled(&self, node: &Node, state: &LevelState) -> bool {
        node.ground().crumbles.iter().any(|&shape| state.has_crumbled(shape, state.clock))
    }

    /// Asks `nearest_in` about ever larger regions round `point`, until nothing outside could be nearer.
    pub(super) fn widening(
        &self,
        point: Vec2,
        nearest_in: impl Fn(Bounds) -> Option<(Place, f64)>,
    ) -> Option<Place> {
        if self.nodes.is_empty() || !(point.x.is_finite() && point.y.is_finite()) {
            return None;
        }
        let mut radius = self.profile().height;
        loop {
            let region = Bounds::at(point).grown(radius, radius);
            let found = nearest_in(region);
            if found.is_some_and(|(_, distance)| distance <= radius) || region.encloses(&self.extent) {
                return found.map(|(place, _)| place);
            }
            radius *= 3.0;
        }
    }

    /// The standing position nearest to a level's `start`, or the middle of the longest node.
    pub fn start(&self, start: Option<Vec2>) -> Option<Place> {
        let longest = || self.nodes.iter().max_by(|a, b| a.length().total_cmp(&b.length()));
        start.map_or_else(
            || longest().map(|node| node.place(node.length() / 2.0)),
            |start| self.nearest_now(start, &self.world.start()),
        )
    }

    /// A body at `place`, moving at `speed`.
    pub fn body_at(&self, place: Place, speed: f64, state: &LevelState) -> Body {
        let position = self.position(place, state.time());
        self.world.stand(position, speed, state).unwrap_or(Body::grounded(position, speed))
    }

    /// Where a body could rest that is nearest to `point`: a standing position, or anywhere that a flyer fits.
    pub fn spot_near(&self, point: Vec2, state: &LevelState) -> Option<Vec2> {
        match &self.airspace {
            Some(airspace) => airspace.nearest(point, state),
            None => self.nearest_now(point, state).map(|place| self.position(place, state.time())),
        }
    }

    /// The resting place that is nearest to a level's `start`.
    pub fn start_spot(&self, start: Option<Vec2>) -> Option<Vec2> {
        match &self.airspace {
            Some(airspace) => {
                airspace.nearest(start.unwrap_or(airspace.mesh.extent.centre()), &self.world.start())
            }
            None => self.start(start).map(|place| place.position),
        }
    }

    /// A body at rest there; in the air at `point` if there is nowhere.
    pub fn body_near(&self, point: Vec2, state: &LevelState) -> Body {
        match self.nearest_now(point, state) {
            Some(place) => self.body_at(place, 0.0, state),
            None => Body::new(self.spot_near(point, state).unwrap_or(point)),
        }
    }

    /// The distance of `place` from the left end of its node.
    pub fn offset(&self, place: Place) -> f64 {
        place.position.x - self.node(place.node).left()
    }

    /// Whether `body` is on `node` with nothing pending, and can brake to rest there.
    #[inline]
    pub fn has_landed(&self, body: &Body, node: NodeId, state: &LevelState) -> bool {
        let node = self.node(node);
        body.is_plain()
            && self.gap(node, body.position, state).is_some()
            && node.can_stop(self.gait_on(node), self.pace_on(node, body, state.time()))
    }
}

pub(super) fn nearest_to(point: Vec2, places: impl Iterator<Item = Place>) -> Option<Place> {
    places.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)))
}

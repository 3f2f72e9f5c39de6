//! A world with its nodes, and the questions that ask which node.

use super::{Node, NodeId, Place, extract};
use crate::sim::{Body, Bounds, Gait, Grid, Profile, Shape, StableHash, Vec2, World};

/// Everything that a level's shapes decide for one profile, edges aside.
#[derive(Debug)]
pub(crate) struct Terrain {
    pub world: World,
    pub nodes: Vec<Node>,
    /// Equal for terrains made from the same things.
    pub fingerprint: u64,
    grid: Grid,
    extent: Bounds,
}

impl Terrain {
    pub fn new<'a>(shapes: impl IntoIterator<Item = &'a Shape>, profile: &Profile, tick_rate: u32) -> Self {
        let world = World::new(shapes, &[], profile, tick_rate);
        let nodes = extract::nodes(&world);
        let bounds: Vec<Bounds> = nodes.iter().map(Node::bounds).collect();
        let mut hash = StableHash::default();
        profile.hash_movement(tick_rate, &mut hash);
        world.blocks().iter().for_each(|block| block.hash(&mut hash));
        Self {
            grid: Grid::new(&bounds, 4.0 * profile.height.max(16.0)),
            extent: bounds.iter().fold(Bounds::EMPTY, |all, b| all.union(*b)),
            fingerprint: hash.finish(),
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

    pub fn profile(&self) -> &Profile {
        self.world.profile()
    }

    /// The nodes whose bounds overlap `region`, in order.
    pub fn nodes_in(&self, region: Bounds) -> impl Iterator<Item = &Node> {
        self.grid
            .near(&region)
            .into_iter()
            .map(|index| &self.nodes[index])
            .filter(move |node| node.bounds().overlaps(&region))
    }

    /// The node that `body` stands on. Where two touch at a fork, the one that carries on wins.
    pub fn node_under(&self, body: &Body) -> Option<NodeId> {
        let feet = body.position;
        let mut best: Option<((f64, f64), NodeId)> = None;
        if body.on_ground() {
            self.grid.visit(&Bounds::at(feet).grown(0.01, 0.01), |index| {
                let node = &self.nodes[index];
                let Some(gap) = node.gap(feet) else { return };
                let found = (((feet.x - feet.x.clamp(node.left(), node.right())).abs(), gap), node.id);
                if best.is_none_or(|best| found < best) {
                    best = Some(found);
                }
            });
        }
        best.map(|(_, node)| node)
    }

    /// The node that a game's body with its feet at `feet` is on, if one is within `reach` px.
    pub fn node_near(&self, feet: Vec2, reach: f64) -> Option<&Node> {
        let mut best: Option<(f64, usize)> = None;
        self.grid.visit(&Bounds::at(feet).grown(reach, reach), |index| {
            let found = (self.nodes[index].distance_from(feet), index);
            if found.0 <= reach && best.is_none_or(|best| found < best) {
                best = Some(found);
            }
        });
        best.map(|(_, index)| &self.nodes[index])
    }

    /// The node here that is the same as `node` of another terrain.
    pub fn twin_of(&self, node: &Node) -> Option<NodeId> {
        let first = self.nodes.partition_point(|other| other.left() < node.left());
        self.nodes[first..]
            .iter()
            .take_while(|other| other.left() == node.left())
            .find(|other| other.is_twin(node))
            .map(Node::id)
    }

    /// The place straight above or below `point` and within a step of it.
    pub fn place_by(&self, point: Vec2) -> Option<Place> {
        let reach = self.profile().step_height.max(1.0) + 0.01;
        let places = self
            .nodes_in(Bounds::at(point).grown(0.01, reach))
            .map(|node| node.place_at(node.confine(point.x)));
        nearest_to(point, places.filter(|place| (place.position.y - point.y).abs() <= reach))
    }

    /// The standing position nearest to `point`; none if the level has no node.
    pub fn nearest(&self, point: Vec2) -> Option<Place> {
        if self.nodes.is_empty() || !(point.x.is_finite() && point.y.is_finite()) {
            return None;
        }
        let mut radius = self.profile().height;
        loop {
            let region = Bounds::at(point).grown(radius, radius);
            let found = nearest_to(point, self.nodes_in(region).map(|node| node.nearest(point)));
            if found.is_some_and(|place| place.position.distance(point) <= radius)
                || region.encloses(&self.extent)
            {
                return found;
            }
            radius *= 3.0;
        }
    }

    /// The standing position nearest to a level's `start`, or the middle of the longest node.
    pub fn start(&self, start: Option<Vec2>) -> Option<Place> {
        let longest = || self.nodes.iter().max_by(|a, b| a.length().total_cmp(&b.length()));
        start.map_or_else(
            || longest().map(|node| node.place(node.length() / 2.0)),
            |start| self.nearest(start),
        )
    }

    /// A body at `place`, moving at `speed`.
    pub fn body_at(&self, place: Place, speed: f64) -> Body {
        self.world
            .stand(place.position, speed, &self.world.start())
            .unwrap_or(Body::grounded(place.position, speed))
    }

    /// A body at rest on the standing position nearest to `point`; in the air there if there is none.
    pub fn body_near(&self, point: Vec2) -> Body {
        self.nearest(point).map_or(Body::new(point), |place| self.body_at(place, 0.0))
    }

    /// The distance of `place` from the left end of its node.
    pub fn offset(&self, place: Place) -> f64 {
        place.position.x - self.node(place.node).left()
    }

    /// Whether `body` is on `node` with nothing pending, and can brake to rest there.
    #[inline]
    pub fn has_landed(&self, body: &Body, node: NodeId) -> bool {
        let node = self.node(node);
        body.is_plain() && node.gap(body.position).is_some() && node.can_stop(self.gait(), body.pace())
    }
}

pub(super) fn nearest_to(point: Vec2, places: impl Iterator<Item = Place>) -> Option<Place> {
    places.min_by(|a, b| a.position.distance(point).total_cmp(&b.position.distance(point)))
}

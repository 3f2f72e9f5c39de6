//! A level's shapes as one profile meets them.

use std::collections::BTreeMap;

use super::areas::Areas;
use super::{
    Block, BlockKind, Body, Bounds, Drive, Gait, Gate, GateId, GateSet, Grid, Influence, Kind, Layer, Lead,
    LevelState, Parts, Profile, Room, Rooms, SKIN, Shape, Switch, Switches, Vec2, ledges,
};

/// A level's shapes, prepared for bodies of one [`Profile`]. It never changes; bodies and the
/// [`LevelState`] do.
#[derive(Clone, Debug)]
pub struct World {
    pub(super) profile: Profile,
    tick_rate: u32,
    /// The length of a tick, in seconds.
    pub(super) dt: f64,
    /// 1, or -1 for an upside-down profile. Multiplying `y` by it enters or leaves the profile's
    /// frame, in which gravity pulls toward +y.
    pub(super) down: f64,
    pub(super) gait: Gait,
    /// The blocks as they are drawn: first the fixed ones, and from `first_changing` those that move, or come and go.
    blocks: Vec<Block>,
    first_changing: usize,
    grid: Grid,
    /// For each changing block, the bounds of all the places that it gets to, and a grid of those.
    ways: Vec<Bounds>,
    changing: Grid,
    pub(super) influence: Option<Influence>,
    pub(crate) parts: Parts,
    pub(crate) switches: Switches,
    /// The gates that an agent may open.
    forcible: GateSet,
    /// In the profile's frame: below this no jump can come back.
    pub(super) abyss: f64,
    pub(crate) rooms: Rooms,
    pub(crate) areas: Areas,
    /// Whether a floor may be several nodes, because of a gate, a shape with a rule or an area that costs more.
    pub(crate) cuts_floors: bool,
}

impl World {
    /// The shapes and the profile must have passed their checks.
    pub(crate) fn new<'a>(
        shapes: impl IntoIterator<Item = &'a Shape>,
        gates: &[Gate],
        profile: &Profile,
        tick_rate: u32,
    ) -> Self {
        let shapes = Vec::from_iter(shapes);
        let (parts, down) = (Parts::new(&shapes, gates), 1.0_f64.copysign(profile.gravity));
        let areas = Areas::new(&shapes, profile, down);
        let mut layers = BTreeMap::from([(Layer::FIXED, Vec::with_capacity(shapes.len()))]);
        for (index, shape) in (0..).zip(shapes) {
            let rules = parts.index_of(index);
            layers.entry(parts[rules].layer).or_default().push((shape, rules));
        }
        let mut layers = layers.values().map(|layer| grown(layer, profile, down));
        let mut blocks = layers.next().unwrap_or_default();
        let first_changing = blocks.len();
        blocks.extend(layers.flatten());

        let flip = |v: Vec2| Vec2::new(v.x, v.y * down);
        let swept = |block: &Block| match parts[block.rules].layer.motion.map(|id| parts.motion(id).range()) {
            Some(range) => block.bounds.swept(Bounds::between(flip(range.min), flip(range.max))),
            None => block.bounds,
        };
        let bounds: Vec<Bounds> = blocks.iter().map(|block| swept(block).union(block.bounds)).collect();
        let lowest = bounds.iter().map(|b| b.max.y).reduce(f64::max).unwrap_or(0.0);
        let (dt, cell) = (1.0 / f64::from(tick_rate), profile.width.max(profile.height).max(16.0));
        let has_rule = |&index: &usize| index >= first_changing || blocks[index].rules != 0;
        let ruled = (0..blocks.len()).filter(has_rule).map(|index| (&blocks[index], bounds[index]));
        Self {
            influence: Influence::new(ruled, profile, dt),
            profile: profile.clone(),
            tick_rate,
            dt,
            down,
            gait: Gait::new(profile, dt),
            grid: Grid::new(&bounds[..first_changing], cell),
            changing: Grid::new(&bounds[first_changing..], 2.0 * cell),
            ways: bounds[first_changing..].to_vec(),
            blocks,
            first_changing,
            forcible: parts.gates_where(|gate| gate.force_ticks.is_some()),
            cuts_floors: !parts.is_empty() || areas.blocks().iter().any(|(_, cost)| cost.is_finite()),
            switches: Switches::new(&[], &[]),
            parts,
            areas,
            abyss: if profile.flies() { f64::INFINITY } else { lowest + profile.greatest_rise(tick_rate) },
            rooms: Rooms::new(&[], down, profile.height),
        }
    }

    /// The same within a level's `bounds`. A body that leaves them dies.
    pub(crate) fn within(self, rooms: &[Room]) -> Self {
        Self { rooms: Rooms::new(rooms, self.down, self.profile.height), ..self }
    }

    /// The same with a level's `switches`.
    pub(crate) fn with_switches(self, switches: &[Switch]) -> Self {
        Self { switches: Switches::new(switches, self.gates()), ..self }
    }

    /// The same level with other shapes, or for another body.
    pub(crate) fn rebuilt(&self, shapes: &[Shape], profile: &Profile) -> Self {
        Self::new(shapes, self.gates(), profile, self.tick_rate)
            .within(&self.rooms.listed)
            .with_switches(self.switches())
    }

    /// The level before its first tick: the clock at 0, the gates as the designer set them, and nothing crumbled.
    pub fn start(&self) -> LevelState {
        LevelState::new(0, self.parts.gates_where(|gate| gate.open))
    }

    /// The level's gates, each at the index of its id.
    pub fn gates(&self) -> &[Gate] {
        &self.parts.gates
    }

    /// The level's switches.
    pub fn switches(&self) -> &[Switch] {
        &self.switches.listed
    }

    /// The gate with this name.
    pub fn gate(&self, name: &str) -> Option<GateId> {
        self.gates().iter().position(|gate| gate.name == name).map(|index| GateId(index as u8))
    }

    /// The names of those of `gates` that the level lists.
    pub(crate) fn names_of(&self, gates: GateSet) -> Vec<String> {
        gates.iter().filter_map(|gate| Some(self.gates().get(usize::from(gate.0))?.name.clone())).collect()
    }

    /// Whether a body on still ground can change the level, by what it has a foot on or touches.
    pub(crate) fn reacts(&self) -> bool {
        self.parts.has_crumbling || !self.switches.is_empty()
    }

    pub(crate) fn forcible(&self) -> GateSet {
        self.forcible
    }

    /// How far the level's shape at `index` is from where it was drawn, in px; none while it is gone.
    pub fn shape_offset(&self, index: usize, state: &LevelState) -> Option<Vec2> {
        let rules = self.parts.of_shape(index);
        self.parts.is_there(rules, state, state.clock).then(|| self.parts.shift(rules, state.time()))
    }

    /// For how many ticks the level's shape at `index` is there, and then gone, if it blinks.
    pub fn shape_cycle(&self, index: usize) -> Option<[u32; 2]> {
        self.parts.of_shape(index).layer.cycle.map(|cycle| [cycle.on, cycle.off])
    }

    /// The clock that the level's shape at `index` moves or blinks by. It is the level's, or for a lift that waits the
    /// ticks that it has run, until it is set. From then on it may differ from what was set by whole periods.
    pub fn shape_clock(&self, index: usize, state: &LevelState) -> u64 {
        let (rules, time) = (self.parts.of_shape(index), state.time());
        let clock = rules.drive().gate().map_or(state.clock(), |gate| time.ticks_open(gate));
        clock.saturating_add(rules.part.map_or(0, |part| time.lead_of(part)))
    }

    /// Puts the level's shape at `index` where it would be at `clock`, and it runs on from there. Shapes whose boxes touch
    /// its box and that have the same motion, or the same cycle, go with it. It does nothing to a shape that has neither.
    /// A lift that a rider starts runs to the end of its period, and rests.
    ///
    /// An edge that depends on several such parts is closed while they are over 4 ticks out of step.
    pub fn set_shape_clock(&self, index: usize, clock: u64, state: &mut LevelState) {
        let Some(part) = self.parts.of_shape(index).part else { return };
        if let (Drive::Rider(gate), Some(motion)) = (part.drive, self.parts.of_shape(index).layer.motion) {
            return state.place_lift(gate, self.parts.motion(motion).period().into(), clock);
        }
        state.leads.retain(|lead| lead.part != part.index);
        let period = u64::from(part.period);
        let ticks = ((clock % period + period - state.time().clock_of(Some(part)) % period) % period) as u32;
        if ticks > 0 {
            let place = state.leads.partition_point(|lead| lead.part < part.index);
            state.leads.insert(place, Lead { part: part.index, ticks });
        }
    }

    /// The profile whose bodies move here.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The number of ticks in a second.
    pub fn tick_rate(&self) -> u32 {
        self.tick_rate
    }

    /// The most that a body can rise with no wall or ladder to help, in px.
    pub(crate) fn greatest_rise(&self) -> f64 {
        self.profile.greatest_rise(self.tick_rate)
    }

    pub(crate) fn gait(&self) -> &Gait {
        &self.gait
    }

    /// 1 if gravity pulls down the screen, -1 if up.
    pub(crate) fn down(&self) -> f64 {
        self.down
    }

    /// Takes a vector into the profile's frame, or out of it.
    #[inline]
    pub(crate) fn flip(&self, v: Vec2) -> Vec2 {
        Vec2::new(v.x, v.y * self.down + 0.0)
    }

    pub(crate) fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Calls `visit` with every fixed block whose bounds overlap `region`, in the profile's frame. A
    /// block may come more than once.
    #[inline]
    pub(crate) fn visit(&self, region: Bounds, mut visit: impl FnMut(usize, &Block)) {
        self.grid.visit(&region, |index| {
            let block = &self.blocks[index];
            if block.bounds.overlaps(&region) {
                visit(index, block);
            }
        });
    }

    #[inline]
    pub(crate) fn flip_bounds(&self, bounds: Bounds) -> Bounds {
        Bounds::between(self.flip(bounds.min), self.flip(bounds.max))
    }

    /// Calls `visit` with every changing block that may ever overlap `region`, as it is drawn. A block may
    /// come more than once.
    #[inline]
    pub(crate) fn visit_changing(&self, region: Bounds, mut visit: impl FnMut(usize, &Block)) {
        if self.changing.may_touch(&region) {
            self.changing.visit(&region, |index| {
                if self.ways[index].overlaps(&region) {
                    visit(self.first_changing + index, &self.blocks[self.first_changing + index]);
                }
            });
        }
    }

    /// Whether a body at `feet` is further inside a solid than a rounder shape than its box could be.
    pub(crate) fn is_buried(&self, feet: Vec2) -> bool {
        self.is_sunk(feet, self.profile.width.min(self.profile.height) * 0.6)
    }

    /// Whether a body at `feet` is more than `depth` px inside a solid.
    pub(crate) fn is_sunk(&self, feet: Vec2, depth: f64) -> bool {
        // The short steps find a slot that is little wider than the body.
        let steps = [-1.0, -0.3, -0.03, 0.0, 0.03, 0.3, 1.0].map(|share| share * depth);
        let mut ways = steps.into_iter().flat_map(|x| steps.map(|y| Vec2::new(x, y)));
        ways.all(|way| self.still().is_in(BlockKind::Solid, self.flip(feet) + way))
    }

    /// The box of a body whose feet are at `feet`.
    pub(crate) fn body_bounds(&self, feet: Vec2) -> Bounds {
        let half = self.profile.width / 2.0;
        Bounds::between(feet - Vec2::new(half, self.profile.height * self.down), feet + Vec2::new(half, 0.0))
    }

    /// A body standing in the column of `near`, on ground no more than a step above or below it.
    pub(crate) fn stand(&self, near: Vec2, speed: f64, state: &LevelState) -> Option<Body> {
        let feet = self.flip(near);
        let y = self.now(state).seat(feet)?;
        Some(Body::grounded(self.flip(Vec2::new(near.x, y)), speed))
    }

    /// Whether a body that goes from one place to the other leaves the level's bounds.
    pub(crate) fn leaves_bounds(&self, from: Vec2, to: Vec2) -> bool {
        self.rooms.are_left(self.flip(from), self.flip(to))
    }

    /// What the areas multiply time by, at most, between two places; infinite if one is closed.
    #[inline]
    pub(crate) fn area_cost(&self, from: Vec2, to: Vec2) -> f64 {
        if self.areas.is_empty() { 1.0 } else { self.areas.dearest(self.flip(from), self.flip(to)) }
    }

    /// Whether a body that goes from one place to the other is in an area that is closed to it.
    #[inline]
    pub(crate) fn trespasses(&self, from: Vec2, to: Vec2) -> bool {
        self.area_cost(from, to) == f64::INFINITY
    }

    /// Whether a body with its feet at `feet` is out of the level for good.
    pub(crate) fn is_lost(&self, feet: Vec2) -> bool {
        self.flip(feet).y > self.abyss
    }
}

/// The blocks of the shapes of one layer, each of which comes with the index of its rules.
fn grown(shapes: &[(&Shape, u32)], profile: &Profile, down: f64) -> Vec<Block> {
    let half = profile.width / 2.0;
    let grow = |(piece, rules), kind, side, gap| Block {
        rules,
        ..Block::new(piece, kind, side, profile.height, gap, profile.max_slope)
    };
    let (mut blocks, mut lids, mut ladders) = (Vec::new(), Vec::new(), Vec::new());
    for &(shape, rules) in shapes {
        let pieces = shape.geometry.trapezoids().into_iter().map(|piece| (piece.oriented(down), rules));
        match shape.kind {
            Kind::Solid => blocks.extend(pieces.map(|piece| grow(piece, BlockKind::Solid, half, SKIN))),
            // Twice the gap, so that standing on a hazard that is also solid touches it.
            Kind::Hazard => {
                blocks.extend(pieces.map(|piece| grow(piece, BlockKind::Hazard, half, 2.0 * SKIN)))
            }
            Kind::OneWay | Kind::Ladder if profile.flies() => {}
            Kind::OneWay => {
                let wide = pieces.filter(|(piece, _)| piece.left < piece.right);
                lids.extend(wide.map(|(piece, rules)| (piece.lid(), rules)));
            }
            Kind::Ladder => ladders.extend(pieces),
            Kind::Area => {}
        }
    }
    lids.extend(ledges::ladder_tops(&ladders));
    blocks.extend(ledges::blocks(&lids, profile.width, |lid| grow((lid, 0), BlockKind::Ledge, half, SKIN)));
    blocks.extend(ladders.iter().map(|&piece| grow(piece, BlockKind::Ladder, ladder_reach(profile), SKIN)));
    blocks
}

/// How far to each side of its centre a body can take hold of a ladder, in px.
pub(super) fn ladder_reach(profile: &Profile) -> f64 {
    (profile.width / 2.0 - 2.0).max(profile.width / 4.0)
}

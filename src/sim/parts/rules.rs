//! The shapes that have rules of their own, as a world keeps them.

use std::collections::BTreeMap;

use crate::sim::{
    Bounds, Crumble, Cycle, Drive, Gate, GateId, GateSet, Grid, LevelState, MAX_GATES, Motion, Needs, PartId,
    Rng, Shape, StableHash, Starts, Surface, Time, Vec2, common_period,
};

/// Shapes that are this near to each other touch, in px.
const TOUCHING: f64 = 0.5;

/// How many ticks of motion are kept in tables, all told.
const TABULATED: u32 = 30_000;

/// A motion's number in its level. Equal motions have the same number, whatever the order of the shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MotionId(u32);

/// What decides where a shape is, and when. Nodes are found layer by layer, with every part on the level's clock.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer {
    pub motion: Option<MotionId>,
    /// The gate, and whether the shape is there while it is open.
    pub gate: Option<(GateId, bool)>,
    pub cycle: Option<Cycle>,
    pub crumbles: bool,
}

impl Layer {
    /// The layer of the shapes that are always there, and never move.
    pub const FIXED: Self = Self { motion: None, gate: None, cycle: None, crumbles: false };

    /// The layer of the shapes that move with this one, and are always there.
    pub fn base(self) -> Self {
        Self { motion: self.motion, ..Self::FIXED }
    }

    /// How the gates have to be for its shapes to be there.
    pub fn needs(self) -> Needs {
        self.gate.map_or(Needs::NONE, |(gate, is_open)| Needs::of(gate, is_open))
    }

    pub fn is_timed(self) -> bool {
        self.motion.is_some() || self.cycle.is_some()
    }
}

/// What one shape does beyond being there.
#[derive(Clone, Debug)]
pub(crate) struct ShapeRules {
    /// The shape's index in the level.
    pub shape: u32,
    /// It is none unless the shape moves or blinks.
    pub part: Option<PartId>,
    pub layer: Layer,
    pub crumble: Option<Crumble>,
    pub spring: Option<Vec2>,
    pub surface: Surface,
    /// The shape's bounds as it is drawn, in the level's frame.
    pub bounds: Bounds,
}

impl ShapeRules {
    #[inline]
    pub fn drive(&self) -> Drive {
        self.part.map_or(Drive::Always, |part| part.drive)
    }
}

/// A level's rules, parts and gates.
#[derive(Clone, Debug)]
pub(crate) struct Parts {
    /// A block has an index into these. The first stands for every shape with no rule.
    rules: Vec<ShapeRules>,
    /// For each part, the index in the level of its first shape.
    parts: Vec<u32>,
    motions: Vec<Motion>,
    /// For the first motions, the offset at each clock of a period. A step asks for many.
    tables: Vec<Box<[Vec2]>>,
    pub gates: Vec<Gate>,
    /// The gates that run lifts: those of the level, and the lifts' own.
    pub driving: GateSet,
    /// How many lifts a rider starts.
    pub ridden: usize,
    /// Whether any shape crumbles.
    pub has_crumbling: bool,
    /// Whether any has a spring, a grip or a belt.
    pub has_surfaces: bool,
    fingerprint: u64,
}

impl Parts {
    /// A gate that a shape names and `gates` lacks is added, shut.
    pub fn new(shapes: &[&Shape], gates: &[Gate]) -> Self {
        let ruled = || (0..).zip(shapes).filter(|(_, shape)| shape.properties.first_rule().is_some());
        let motions = ruled().filter_map(|(_, shape)| shape.properties.moving());
        let motions: BTreeMap<u64, &Motion> = motions.map(|motion| (motion.fingerprint(), motion)).collect();
        let ids: BTreeMap<u64, MotionId> = motions.keys().copied().zip((0..).map(MotionId)).collect();

        let (gates, mut hash) = (with_gates_of(gates, shapes.iter().copied()), StableHash::default());
        let mut rules = vec![ShapeRules {
            shape: u32::MAX,
            part: None,
            layer: Layer::FIXED,
            crumble: None,
            spring: None,
            surface: Surface::PLAIN,
            bounds: Bounds::EMPTY,
        }];
        for (index, shape) in ruled() {
            let properties = &shape.properties;
            let layer = Layer {
                motion: properties.moving().map(|motion| ids[&motion.fingerprint()]),
                gate: properties.gate.as_ref().map(|gate| (id_of(&gates, &gate.name), gate.is_negated)),
                cycle: properties.cycle.filter(|cycle| cycle.off > 0),
                crumbles: properties.crumble.is_some(),
            };
            hash.word(shape.fingerprint());
            rules.push(ShapeRules {
                shape: index,
                part: None,
                layer,
                crumble: properties.crumble,
                spring: properties.spring,
                surface: properties.surface,
                bounds: shape.bounds(),
            });
        }
        for Gate { name, open, force_ticks } in &gates {
            hash.bytes(format!("{name}\n{open} {}\n", force_ticks.map_or(-1, i64::from)).as_bytes());
        }
        let mut room = TABULATED;
        let fits =
            |motion: &&&Motion| room.checked_sub(motion.period()).inspect(|&left| room = left).is_some();
        let table =
            |motion: &&Motion| (0..motion.period().into()).map(|clock| motion.offset(clock)).collect();
        let mut all = Self {
            tables: motions.values().take_while(fits).map(table).collect(),
            has_crumbling: rules.iter().any(|rules| rules.layer.crumbles),
            has_surfaces: rules.iter().any(|rules| rules.spring.is_some() || rules.surface != Surface::PLAIN),
            rules,
            parts: Vec::new(),
            motions: motions.into_values().cloned().collect(),
            gates,
            driving: GateSet::NONE,
            ridden: 0,
            fingerprint: hash.finish(),
        };
        all.find_parts();
        all
    }

    fn find_parts(&mut self) {
        let timed = Vec::from_iter((0..self.rules.len()).filter(|&index| self.rules[index].layer.is_timed()));
        let bounds = Vec::from_iter(timed.iter().map(|&index| self.rules[index].bounds));
        let grid = Grid::new(&bounds, 64.0);
        let rhythm = |layer: Layer| (layer.motion, layer.cycle.filter(|_| layer.motion.is_none()));
        for &first in &timed {
            let ShapeRules { shape, part: None, layer, .. } = self.rules[first] else { continue };
            let mut id = PartId { index: self.parts.len() as u32, period: 1, drive: self.add_drive(layer) };
            let (mut members, mut next) = (vec![first], 0);
            self.rules[first].part = Some(id);
            while let Some(&index) = members.get(next) {
                next += 1;
                let around = self.rules[index].bounds.grown(TOUCHING, TOUCHING);
                grid.visit(&around, |near| {
                    let other = &mut self.rules[timed[near]];
                    if other.part.is_none()
                        && rhythm(other.layer) == rhythm(layer)
                        && other.bounds.overlaps(&around)
                    {
                        other.part = Some(id);
                        members.push(timed[near]);
                    }
                });
            }
            let period =
                members.iter().map(|&index| self.period(self.rules[index].layer)).fold(1, common_period);
            id.period = period.try_into().unwrap_or(u32::MAX);
            members.into_iter().for_each(|index| self.rules[index].part = Some(id));
            self.parts.push(shape);
        }
    }

    /// What runs a new part of `layer`. The lifts' own gates take their ids from the last one down.
    fn add_drive(&mut self, layer: Layer) -> Drive {
        let drive = match layer.motion.map(|id| &self.motions[id.0 as usize].starts) {
            None | Some(Starts::Always) => Drive::Always,
            Some(Starts::Gate(name)) => Drive::Gate(id_of(&self.gates, name)),
            Some(Starts::Ridden) => {
                self.ridden += 1;
                Drive::Rider(GateId(MAX_GATES.saturating_sub(self.ridden) as u8))
            }
        };
        self.driving = self.driving | drive.gate().into_iter().collect();
        drive
    }

    /// Whether no shape has a rule, and there is no gate.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.rules.len() == 1 && self.gates.is_empty()
    }

    /// Whether any shape moves or blinks.
    #[inline]
    pub fn has_timed(&self) -> bool {
        !self.parts.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &ShapeRules> {
        self.rules[1..].iter()
    }

    /// The index of the rules of the level's shape at `shape`.
    pub fn index_of(&self, shape: u32) -> u32 {
        self.rules[1..].binary_search_by_key(&shape, |rules| rules.shape).map_or(0, |index| index as u32 + 1)
    }

    /// The rules of the level's shape at `index`, which are those of no rule if there is no such shape.
    pub fn of_shape(&self, index: usize) -> &ShapeRules {
        &self[index.try_into().map_or(0, |shape| self.index_of(shape))]
    }

    /// The index in the level of the first shape of `part`. An export names the part by it.
    #[cfg(feature = "tools")]
    pub fn first_shape(&self, part: PartId) -> u32 {
        self.parts[part.index as usize]
    }

    pub fn crumble_of(&self, shape: u32) -> Option<Crumble> {
        self[self.index_of(shape)].crumble
    }

    /// Adds nothing if it is empty.
    pub fn hash(&self, hash: &mut StableHash) {
        if !self.is_empty() {
            hash.word(self.fingerprint);
        }
    }

    #[inline]
    pub fn motion(&self, id: MotionId) -> &Motion {
        &self.motions[id.0 as usize]
    }

    /// How far `motion` has taken a part whose own clock is at `clock`, in the level's frame.
    #[inline]
    pub fn offset(&self, motion: Option<MotionId>, clock: u64) -> Vec2 {
        let Some(id) = motion else { return Vec2::ZERO };
        match self.tables.get(id.0 as usize) {
            Some(table) => table[(clock % table.len() as u64) as usize],
            None => self.motion(id).offset(clock),
        }
    }

    /// How far a shape is from where it is drawn, in the level's frame.
    #[inline]
    pub fn shift(&self, rules: &ShapeRules, time: Time) -> Vec2 {
        rules.layer.motion.map_or(Vec2::ZERO, |id| self.offset(Some(id), time.clock_of(rules.part)))
    }

    /// The bounds of all the places that `motion` takes `bounds` to.
    pub fn swept(&self, motion: Option<MotionId>, bounds: Bounds) -> Bounds {
        motion.map_or(bounds, |id| bounds.swept(self.motion(id).range()))
    }

    /// After how many ticks `layer` is as it was.
    pub fn period(&self, layer: Layer) -> u64 {
        let moves = layer.motion.map_or(1, |id| self.motion(id).period());
        common_period(moves.into(), layer.cycle.map_or(1, Cycle::period).into())
    }

    /// Whether a shape is there when the level's clock is at `clock`.
    #[inline]
    pub fn is_there(&self, rules: &ShapeRules, state: &LevelState, clock: u64) -> bool {
        rules.layer.gate.is_none_or(|(gate, while_open)| state.open.has(gate) == while_open)
            && rules.layer.cycle.is_none_or(|cycle| cycle.is_on(state.time_at(clock).clock_of(rules.part)))
            && !(rules.layer.crumbles && state.has_crumbled(rules.shape, clock))
    }

    /// A hash of all but the gates that decides where the shapes are at `clock`. It is 0 if nothing does.
    #[inline]
    pub fn placement_hash(&self, state: &LevelState, clock: u64) -> u64 {
        if self.has_timed() || !state.crumbling.is_empty() {
            state.placement_hash(clock, &self.driving)
        } else {
            0
        }
    }

    /// A hash of where the lifts are that a gate has stopped. It is 0 while none has run.
    #[inline]
    pub fn stops_hash(&self, state: &LevelState) -> u64 {
        let is_stopped = |gate: GateId| {
            usize::from(gate.0) < self.gates.len() && self.driving.has(gate) && !state.is_open(gate)
        };
        let stopped = state.gate_clocks.iter().filter(|it| is_stopped(it.gate));
        stopped.fold(0, |hash, it| hash ^ Rng::new(it.ticks << 8 | u64::from(it.gate.0)).bits())
    }

    pub fn gates_where(&self, is_wanted: impl Fn(&Gate) -> bool) -> GateSet {
        (0..=u8::MAX).zip(&self.gates).filter(|(_, gate)| is_wanted(gate)).map(|(id, _)| GateId(id)).collect()
    }
}

impl std::ops::Index<u32> for Parts {
    type Output = ShapeRules;

    #[inline]
    fn index(&self, index: u32) -> &ShapeRules {
        &self.rules[index as usize]
    }
}

/// `gates`, and after them, shut, each that one of `shapes` names and they lack. It stops once there are too many.
pub(crate) fn with_gates_of<'a>(gates: &[Gate], shapes: impl IntoIterator<Item = &'a Shape>) -> Vec<Gate> {
    let mut gates = gates.to_vec();
    for name in shapes.into_iter().flat_map(|shape| shape.properties.gate_names()) {
        if gates.len() <= MAX_GATES && gates.iter().all(|gate| gate.name != *name) {
            gates.push(Gate { name: name.clone(), ..Gate::default() });
        }
    }
    gates
}

fn id_of(gates: &[Gate], name: &str) -> GateId {
    GateId(
        gates
            .iter()
            .position(|gate| gate.name == name)
            .and_then(|index| index.try_into().ok())
            .unwrap_or(u8::MAX),
    )
}

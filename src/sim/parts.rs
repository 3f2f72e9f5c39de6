//! The shapes that have rules of their own, as a world keeps them.

use std::collections::BTreeMap;

use super::{
    Bounds, Crumble, Cycle, Gate, GateId, GateSet, LevelState, MAX_GATES, Motion, Needs, Shape, StableHash,
    Surface, Vec2, common_period,
};

/// All the shapes with one motion move as one, and are one mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct MoverId(pub u32);

/// What decides where a shape is, and when. Shapes of one layer come and go together, crumbling aside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Layer {
    pub mover: Option<MoverId>,
    /// With whether it is there while that is open.
    pub gate: Option<(GateId, bool)>,
    pub cycle: Option<Cycle>,
    pub crumbles: bool,
}

impl Layer {
    /// Of what is always there, and never moves.
    pub const FIXED: Self = Self { mover: None, gate: None, cycle: None, crumbles: false };

    /// Of what moves with it, and is always there.
    pub fn base(self) -> Self {
        Self { mover: self.mover, ..Self::FIXED }
    }

    /// For it to be there.
    pub fn needs(self) -> Needs {
        self.gate.map_or(Needs::NONE, |(gate, is_open)| Needs::of(gate, is_open))
    }

    pub fn is_timed(self) -> bool {
        self.mover.is_some() || self.cycle.is_some()
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// Its index in the level.
    pub shape: u32,
    pub layer: Layer,
    pub crumble: Option<Crumble>,
    pub spring: Option<Vec2>,
    pub surface: Surface,
    /// As it is drawn, in the level's frame.
    pub bounds: Bounds,
}

/// A block says which part it is of. The first stands for every shape with no rule.
#[derive(Clone, Debug)]
pub(crate) struct Parts {
    parts: Vec<Part>,
    pub movers: Vec<Motion>,
    pub gates: Vec<Gate>,
    /// Whether any of them crumbles.
    pub has_crumbling: bool,
    /// Whether any of them moves or blinks.
    pub has_timed: bool,
    fingerprint: u64,
}

impl Parts {
    /// A gate that a shape names and `gates` lacks is added, shut.
    pub fn new(shapes: &[&Shape], gates: &[Gate]) -> Self {
        let ruled = || (0..).zip(shapes).filter(|(_, shape)| shape.properties.first_rule().is_some());
        // In an order that does not depend on that of the shapes.
        let motions = ruled().filter_map(|(_, shape)| shape.properties.moving());
        let motions: BTreeMap<u64, &Motion> = motions.map(|motion| (motion.fingerprint(), motion)).collect();
        let movers: BTreeMap<u64, MoverId> = motions.keys().copied().zip((0..).map(MoverId)).collect();

        let (mut gates, mut hash) = (gates.to_vec(), StableHash::default());
        let mut parts = vec![Part {
            shape: u32::MAX,
            layer: Layer::FIXED,
            crumble: None,
            spring: None,
            surface: Surface::PLAIN,
            bounds: Bounds::EMPTY,
        }];
        for (index, shape) in ruled() {
            let properties = &shape.properties;
            let layer = Layer {
                mover: properties.moving().map(|motion| movers[&motion.fingerprint()]),
                gate: properties
                    .gate
                    .as_ref()
                    .map(|gate| (find_or_add(&mut gates, &gate.name), gate.is_negated)),
                cycle: properties.cycle.filter(|cycle| cycle.off > 0),
                crumbles: properties.crumble.is_some(),
            };
            hash.word(shape.fingerprint());
            parts.push(Part {
                shape: index,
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
        let has_crumbling = parts.iter().any(|part| part.layer.crumbles);
        Self {
            has_crumbling,
            has_timed: parts.iter().any(|part| part.layer.is_timed()),
            parts,
            movers: motions.into_values().cloned().collect(),
            gates,
            fingerprint: hash.finish(),
        }
    }

    /// Whether no shape has a rule, and there is no gate.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.parts.len() == 1 && self.gates.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Part> {
        self.parts[1..].iter()
    }

    /// The index of the part that the level's shape at `shape` is.
    pub fn index_of(&self, shape: u32) -> u32 {
        self.parts[1..].binary_search_by_key(&shape, |part| part.shape).map_or(0, |index| index as u32 + 1)
    }

    /// The index in the level of the first shape that has `mover`'s motion.
    #[cfg(feature = "tools")]
    pub fn shape_on(&self, mover: MoverId) -> Option<u32> {
        self.iter().find(|part| part.layer.mover == Some(mover)).map(|part| part.shape)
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
    pub fn motion(&self, mover: MoverId) -> &Motion {
        &self.movers[mover.0 as usize]
    }

    /// In the level's frame.
    #[inline]
    pub fn offset(&self, mover: Option<MoverId>, clock: u64) -> Vec2 {
        mover.map_or(Vec2::ZERO, |mover| self.motion(mover).offset(clock))
    }

    /// Around all the places that what is drawn within `bounds` gets to.
    pub fn swept(&self, mover: Option<MoverId>, bounds: Bounds) -> Bounds {
        mover.map_or(bounds, |mover| bounds.swept(self.motion(mover).range()))
    }

    /// After how many ticks `layer` is as it was.
    pub fn period(&self, layer: Layer) -> u64 {
        let moves = layer.mover.map_or(1, |mover| self.motion(mover).period());
        common_period(moves.into(), layer.cycle.map_or(1, Cycle::period).into())
    }

    #[inline]
    pub fn is_there(&self, part: &Part, state: &LevelState, clock: u64) -> bool {
        part.layer.gate.is_none_or(|(gate, while_open)| state.open.has(gate) == while_open)
            && part.layer.cycle.is_none_or(|cycle| cycle.is_on(clock))
            && !(part.layer.crumbles && state.has_crumbled(part.shape, clock))
    }

    /// A hash of all but the gates that decides where the parts are at `clock`. It is 0 if nothing does.
    #[inline]
    pub fn placement_hash(&self, state: &LevelState, clock: u64) -> u64 {
        if self.has_timed || !state.trodden.is_empty() { state.placement_hash(clock) } else { 0 }
    }

    pub fn gates_where(&self, is_wanted: impl Fn(&Gate) -> bool) -> GateSet {
        (0..=u8::MAX).zip(&self.gates).filter(|(_, gate)| is_wanted(gate)).map(|(id, _)| GateId(id)).collect()
    }
}

impl std::ops::Index<u32> for Parts {
    type Output = Part;

    #[inline]
    fn index(&self, index: u32) -> &Part {
        &self.parts[index as usize]
    }
}

fn find_or_add(gates: &mut Vec<Gate>, name: &str) -> GateId {
    let index = gates.iter().position(|gate| gate.name == name).unwrap_or(gates.len().min(MAX_GATES - 1));
    if index == gates.len() {
        gates.push(Gate { name: name.into(), ..Gate::default() });
    }
    GateId(index as u8)
}

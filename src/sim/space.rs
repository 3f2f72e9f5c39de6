//! A world's blocks as a body finds them. The rules of movement are all written against this.

use std::ops::Deref;

use super::{Block, BlockKind, Body, Bounds, Layer, LevelState, ShapeRules, Vec2, World};

/// Says where the blocks are that move, or come and go.
pub(crate) trait Arrangement: Copy {
    /// Whether any rule of a shape's own applies.
    const HAS_RULES: bool = true;

    /// How far a shape is from where it was drawn, in the profile's frame; none if it is not there.
    fn offset(self, world: &World, rules: &ShapeRules) -> Option<Vec2>;

    #[inline]
    fn has_fixed_blocks(self) -> bool {
        true
    }
}

/// Leaves them all out, and so costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Still;

impl Arrangement for Still {
    const HAS_RULES: bool = false;

    fn offset(self, _: &World, _: &ShapeRules) -> Option<Vec2> {
        None
    }
}

/// One layer as it is drawn, with all that is always there beside it.
impl Arrangement for Layer {
    fn offset(self, _: &World, rules: &ShapeRules) -> Option<Vec2> {
        (rules.layer == self || rules.layer == self.base()).then_some(Vec2::ZERO)
    }

    fn has_fixed_blocks(self) -> bool {
        self.motion.is_none()
    }
}

/// As they are in play.
#[derive(Clone, Copy)]
pub(crate) struct Live<'a> {
    pub(super) state: &'a LevelState,
    pub(super) clock: u64,
    pub(super) has_movers: bool,
}

impl Arrangement for Live<'_> {
    #[inline]
    fn offset(self, world: &World, rules: &ShapeRules) -> Option<Vec2> {
        let is_there = (self.has_movers || rules.layer.motion.is_none())
            && world.parts.is_there(rules, self.state, self.clock);
        is_there.then(|| world.flip(world.parts.shift(rules, self.state.time_at(self.clock))))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Space<'a, A> {
    pub(super) world: &'a World,
    pub(super) arrangement: A,
}

impl<A> Deref for Space<'_, A> {
    type Target = World;

    #[inline]
    fn deref(&self) -> &World {
        self.world
    }
}

impl<A: Arrangement> Space<'_, A> {
    /// Calls `visit` with every block whose bounds overlap `region`, in the profile's frame. A
    /// block may come more than once.
    #[inline]
    pub fn visit(self, region: Bounds, mut visit: impl FnMut(usize, &Block)) {
        // Passed by value, it is inlined.
        if !A::HAS_RULES {
            return self.world.visit(region, visit);
        }
        if self.arrangement.has_fixed_blocks() {
            self.world.visit(region, &mut visit);
        }
        self.world.visit_changing(region, |index, block| {
            if let Some(by) = self.arrangement.offset(self.world, &self.parts[block.rules])
                && block.bounds.shifted(by).overlaps(&region)
            {
                visit(index, &block.shifted(by));
            }
        });
    }

    /// The block at `index`, put where it is.
    #[inline]
    pub fn block(self, index: usize) -> Block {
        let block = &self.blocks()[index];
        let offset = || self.arrangement.offset(self.world, &self.parts[block.rules]);
        if A::HAS_RULES
            && let Some(by) = offset()
        {
            block.shifted(by)
        } else {
            *block
        }
    }

    pub fn is_in(self, kind: BlockKind, point: Vec2) -> bool {
        let mut found = false;
        self.visit(Bounds::at(point), |_, block| found |= block.kind == kind && block.contains(point));
        found
    }
}

impl World {
    /// The blocks that are always there, and never move.
    #[inline]
    pub(crate) fn still(&self) -> Space<'_, Still> {
        Space { world: self, arrangement: Still }
    }

    pub(crate) fn layer(&self, layer: Layer) -> Space<'_, Layer> {
        Space { world: self, arrangement: layer }
    }

    /// Whether a body in the air with its feet at `feet`, in the level's frame, could take hold of a ladder.
    #[inline]
    pub(crate) fn touches_ladder(&self, feet: Vec2, state: &LevelState) -> bool {
        self.now(state).touches_ladder(feet)
    }

    /// Whether `body` is beside a wall that it could jump off.
    #[inline]
    pub(crate) fn can_wall_jump(&self, body: &Body, state: &LevelState) -> bool {
        self.now(state).can_wall_jump(body)
    }

    #[inline]
    pub(crate) fn now<'a>(&'a self, state: &'a LevelState) -> Space<'a, Live<'a>> {
        Space { world: self, arrangement: Live { state, clock: state.clock, has_movers: true } }
    }
}

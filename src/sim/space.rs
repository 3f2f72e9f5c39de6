//! A world's blocks as a body finds them. The rules of movement are all written against this.

use std::ops::Deref;

use super::{Block, Bounds, Role, Vec2, World};

/// Says where the blocks are that move, or come and go.
pub(crate) trait Arrangement: Copy {
    /// Calls `visit` with each of them that overlaps `region`, put where it is.
    fn visit(self, world: &World, region: Bounds, visit: &mut impl FnMut(usize, &Block));

    /// The block at `index`, put where it is.
    fn block(self, world: &World, index: usize) -> Block;
}

/// Leaves them all out, and so costs nothing.
#[derive(Clone, Copy)]
pub(crate) struct Still;

impl Arrangement for Still {
    #[inline]
    fn visit(self, _: &World, _: Bounds, _: &mut impl FnMut(usize, &Block)) {}

    #[inline]
    fn block(self, world: &World, index: usize) -> Block {
        world.blocks()[index]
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
        self.world.visit(region, &mut visit);
        self.arrangement.visit(self.world, region, &mut visit);
    }

    #[inline]
    pub fn block(self, index: usize) -> Block {
        self.arrangement.block(self.world, index)
    }

    pub fn is_in(self, role: Role, point: Vec2) -> bool {
        let mut found = false;
        self.visit(Bounds::at(point), |_, block| found |= block.role == role && block.contains(point));
        found
    }
}

impl World {
    /// The blocks that are always there, and never move.
    #[inline]
    pub(crate) fn still(&self) -> Space<'_, Still> {
        Space { world: self, arrangement: Still }
    }
}

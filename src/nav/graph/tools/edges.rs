//! Describes edges to a designer.

use crate::nav::graph::edge::{Edge, EdgeKind, Timing};
use crate::nav::graph::terrain::Terrain;
use crate::sim::{Needs, Stance, World};

impl EdgeKind {
    /// The kinds that the physics makes, which are all but links.
    pub(crate) const ALL: [Self; 7] =
        [Self::Jump, Self::Fall, Self::Drop, Self::Climb, Self::WallJump, Self::Dash, Self::Walk];
}

impl Edge {
    /// The wall, ceiling or ledge that the body holds after each tick. It is empty for an edge that cannot have any.
    pub(crate) fn holds<'a>(&'a self, terrain: &'a Terrain) -> impl Iterator<Item = Option<Stance>> + 'a {
        let may_cling = self.kind == EdgeKind::Climb && terrain.profile().clings();
        self.bodies(terrain)
            .take_while(move |_| may_cling)
            .map(|body| Some(body.stance).filter(|stance| stance.clings()))
    }

    /// The edge's conditions, as in "only while `red` is open, and at 40 of every 270 ticks"; none if it can always be
    /// taken.
    pub(crate) fn conditions_in_words(&self, world: &World) -> Option<String> {
        let gates =
            (self.needs() != Needs::NONE).then(|| format!("while {}", self.needs().describe(world.gates())));
        let ticks = self
            .timing()
            .map(|timing| format!("at {} of every {} ticks", timing.open_ticks(), timing.period));
        let clauses = Vec::from_iter(gates.into_iter().chain(ticks));
        (!clauses.is_empty()).then(|| format!("only {}", clauses.join(", and ")))
    }
}

impl Timing {
    /// At how many phases it works.
    pub fn open_ticks(&self) -> u32 {
        self.windows.iter().map(|window| window.1 - window.0).sum()
    }
}

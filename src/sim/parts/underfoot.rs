//! What the ground under a body does to it, in the profile's frame.

use crate::sim::{
    Arrangement, Block, BlockKind, Body, Bounds, Drive, GateId, LevelState, MotionId, SKIN, ShapeRules,
    Space, Stance, Surface, Vec2, World,
};

/// Feet are on a top that is this near, in px.
const CONTACT: f64 = SKIN / 4.0;

impl<'a, A: Arrangement> Space<'a, A> {
    /// Calls `visit` with each block that feet at `feet` stand on.
    #[inline]
    pub fn visit_under(self, feet: Vec2, mut visit: impl FnMut(&Block, &ShapeRules)) {
        self.visit(Bounds::at(feet).grown(0.0, CONTACT), |_, block| {
            if block.carries() && block.covers(feet.x) && (block.top_at(feet.x) - feet.y).abs() <= CONTACT {
                visit(block, &self.parts[block.rules]);
            }
        });
    }

    /// A special surface counts while the body's centre is over it, or nothing plain holds the body up.
    pub fn surface_under(self, feet: Vec2) -> Surface {
        let mut best = (u8::MAX, Surface::PLAIN);
        self.visit_under(feet, |block, rules| {
            let rank = match (rules.surface == Surface::PLAIN, aside(block, feet.x) == 0.0) {
                (false, true) => 0,
                (true, _) => 1,
                (false, false) => 2,
            };
            if (rank, rules.surface) < best {
                best = (rank, rules.surface);
            }
        });
        best.1
    }

    /// The velocity that the ground gives, in the level's frame. Any touch of a spring is enough.
    pub fn spring_under(self, feet: Vec2) -> Option<Vec2> {
        let mut best: Option<(f64, f64, f64)> = None;
        self.visit_under(feet, |block, rules| {
            let found = rules.spring.map(|velocity| (aside(block, feet.x), velocity.y, velocity.x));
            if found.is_some() && (best.is_none() || found < best) {
                best = found;
            }
        });
        best.map(|(_, y, x)| Vec2::new(x, y))
    }

    /// The moving shape that takes a body along. Still ground wins over any, and the nearer to its centre over another.
    pub fn carrier(self, feet: Vec2, stance: Stance) -> Option<&'a ShapeRules> {
        let mut best: Option<(bool, f64, Option<MotionId>, u32)> = None;
        let mut consider = |block: &Block| {
            let motion = self.parts[block.rules].layer.motion;
            let found = (motion.is_some(), aside(block, feet.x), motion, block.rules);
            if best.is_none_or(|best| found < best) {
                best = Some(found);
            }
        };
        match stance {
            Stance::Ground => self.visit_under(feet, |block, _| consider(block)),
            Stance::Ladder => self.visit(Bounds::at(feet), |_, block| {
                if block.kind == BlockKind::Ladder && block.contains(feet) {
                    consider(block);
                }
            }),
            Stance::Wall | Stance::Ceiling | Stance::Ledge => {
                self.visit(Bounds::at(feet).grown(CONTACT, CONTACT), |_, block| {
                    if block.kind == BlockKind::Solid && block.touches(feet) {
                        consider(block);
                    }
                })
            }
            Stance::Air | Stance::Dead => {}
        }
        best.filter(|&(moves, ..)| moves).map(|(.., rules)| &self.world.parts[rules])
    }

    /// The own gate of the lift that a body starts, and the ticks of its run. The lift has to take the body along, or be
    /// under its centre: one that is flush with a floor takes nothing along until it moves.
    pub fn lift_to_start(self, feet: Vec2, stance: Stance) -> Option<(GateId, u64)> {
        let run = |rules: &ShapeRules| match (rules.drive(), rules.layer.motion) {
            (Drive::Rider(gate), Some(motion)) => Some((gate, self.parts.motion(motion).period().into())),
            _ => None,
        };
        let mut found = self.carrier(feet, stance).and_then(run);
        if stance == Stance::Ground {
            self.visit_under(feet, |block, rules| {
                found = found.or(run(rules).filter(|_| aside(block, feet.x) == 0.0))
            });
        }
        found
    }
}

impl World {
    /// The moving shape that `body` is on, if one takes it along.
    pub(crate) fn carrier_of<'a>(&'a self, body: &Body, state: &'a LevelState) -> Option<&'a ShapeRules> {
        self.now(state).carrier(self.flip(body.position), body.stance)
    }
}

/// How far the column `x` is past the sides of the piece that `block` was grown from.
fn aside(block: &Block, x: f64) -> f64 {
    (block.sides[0] - x).max(x - block.sides[1]).max(0.0)
}

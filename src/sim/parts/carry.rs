//! What the level does to a body before the body moves: movers carry and push it, and shapes appear on it.
//!
//! All of it is in the profile's frame.

use crate::sim::air::{Contact, STEEP_CEILING};
use crate::sim::block::{Face, Passage};
use crate::sim::ground::Walk;
use crate::sim::{Block, BlockKind, Body, Bounds, EPSILON, Events, Live, ShapeRules, Space, Stance, Vec2};

/// A body that is still in a mover's way after this many pushes in one tick is crushed.
const PUSHES: usize = 4;

/// A mover's block, where it is after the tick, that has run into a body.
struct Collision {
    block: Block,
    passage: Passage,
}

impl Space<'_, Live<'_>> {
    /// Takes `body` from the tick before this space's to this one. Returns how far its carrier went.
    pub(in crate::sim) fn move_level(self, body: &mut Body, events: &mut Events) -> Vec2 {
        let (from, clock) = (body.position, self.arrangement.clock);
        if !self.passes_near(from) {
            return Vec2::ZERO;
        }
        let before = Space { arrangement: Live { clock: clock - 1, ..self.arrangement }, ..self };
        let fixed = Space { arrangement: Live { has_movers: false, ..self.arrangement }, ..self };

        let carrier = before.carrier(from, body.stance).and_then(|rules| self.offsets(rules));
        let carried = carrier.map_or(Vec2::ZERO, |[before, after]| after - before);
        fixed.shove(body, carried, events);

        let mut minds_ledges = body.stance != Stance::Ladder;
        for push in 0..=PUSHES {
            let Some(collision) = self.first_collision(from, body.position, minds_ledges) else { break };
            if body.is_dead() || collision.block.kind == BlockKind::Hazard || push == PUSHES {
                events.crushed = !body.is_dead() && collision.block.kind != BlockKind::Hazard;
                body.enter(Stance::Dead, events);
                return carried;
            }
            let by = self.way_aside(&collision, body);
            let wanted = body.position + by;
            fixed.shove(body, by, events);
            // A one-way platform passes a body that it cannot lift.
            minds_ledges &= push + 2 < PUSHES
                && (collision.block.kind != BlockKind::Ledge || body.position.distance(wanted) <= EPSILON);
        }

        let mut is_buried = false;
        self.visit(Bounds::at(body.position), |_, block| {
            is_buried |= block.kind == BlockKind::Solid && block.rules != 0 && block.contains(body.position);
        });
        if is_buried {
            body.position = self.shortest_way_out(body.position);
        }
        carried
    }

    /// Whether any changing block is at `feet` at some moment of the tick, or would be if it were there.
    #[inline]
    fn passes_near(self, feet: Vec2) -> bool {
        let (Live { state, clock, .. }, around) = (self.arrangement, Bounds::at(feet).grown(1.0, 1.0));
        let mut is_near = false;
        self.visit_changing(around, |_, block| {
            let shift = |clock| self.flip(self.parts.shift(&self.parts[block.rules], state.time_at(clock)));
            is_near |= block.bounds.swept(Bounds::between(shift(clock - 1), shift(clock))).overlaps(&around);
        });
        is_near
    }

    /// A shape's offsets before and after the tick. It returns none if it has no motion, or jumps back to its start.
    fn offsets(self, rules: &ShapeRules) -> Option<[Vec2; 2]> {
        let motion = self.parts.motion(rules.layer.motion?);
        let offset = |clock| self.flip(self.parts.offset(rules.layer.motion, clock));
        let Live { state, clock, .. } = self.arrangement;
        let [before, after] = [clock - 1, clock].map(|clock| state.time_at(clock).clock_of(rules.part));
        (before == after || !motion.jumps_at(after)).then(|| [before, after].map(offset))
    }

    /// Gives a body that has just left a mover for the air what it keeps of that one's move, which is `by` px a tick.
    pub(in crate::sim) fn leave_mover(self, body: &mut Body, by: Vec2, events: &mut Events) {
        let mut share = if by.y > 0.0 { self.profile.mover_sink } else { self.profile.mover_push };
        // A platform that sinks must not overtake a body that has dropped through it.
        if events.dropped && by.y > 0.0 {
            self.slide(body, Vec2::new(0.0, by.y), events);
            share = 1.0;
        }
        if share > 0.0 {
            body.velocity.y += share * by.y / self.dt;
        }
        if self.profile.mover_push > 0.0 {
            body.velocity.x += self.profile.mover_push * by.x / self.dt;
        }
    }

    /// The first mover to run into a body that goes from `from` to `to` during the tick.
    fn first_collision(self, from: Vec2, to: Vec2, minds_ledges: bool) -> Option<Collision> {
        let Live { state, clock, .. } = self.arrangement;
        let mut first: Option<Collision> = None;
        self.visit_changing(Bounds::between(from, to), |_, block| {
            let rules = &self.parts[block.rules];
            let Some([before, after]) = self.offsets(rules) else { return };
            let stays =
                self.parts.is_there(rules, state, clock - 1) && self.parts.is_there(rules, state, clock);
            if block.kind == BlockKind::Ladder || !stays {
                return;
            }
            let (start, end) = (from - before, to - after);
            let Some(passage) = block.passage(start, end - start, 1.0) else { return };
            let is_lifted = minds_ledges && matches!(passage.face, Face::Top | Face::TopSlope);
            if passage.enter < 0.0 || (block.kind == BlockKind::Ledge && !is_lifted) {
                return;
            }
            let found = Collision { block: block.shifted(after), passage };
            if first.as_ref().is_none_or(|first| found.rank() < first.rank()) {
                first = Some(found);
            }
        });
        first
    }

    /// The move that puts `body` on the face that met it. One on foot steps onto what is low enough.
    fn way_aside(self, Collision { block, passage }: &Collision, body: &Body) -> Vec2 {
        let Vec2 { x, y } = body.position;
        let (up, down) = (Vec2::new(0.0, block.top_at(x) - y), Vec2::new(0.0, block.bottom_at(x) - y));
        let is_step = body.on_ground() && block.walkable && -up.y <= self.profile.step_height;
        let across = |column: f64| Vec2::new(column - x, 0.0);
        match passage.face {
            Face::Left | Face::Right if is_step && up.y < 0.0 => up,
            Face::Left => across(block.bounds.min.x),
            Face::Right => across(block.bounds.max.x),
            Face::TopSlope if !block.walkable => {
                across(block.top.knee + (y - block.bounds.min.y) / block.top.slope)
            }
            Face::Top | Face::TopSlope => up,
            Face::BottomSlope if block.bottom.slope.abs() > STEEP_CEILING => {
                across(block.bottom.knee + (y - block.bounds.max.y) / block.bottom.slope)
            }
            Face::Bottom | Face::BottomSlope => down,
        }
    }

    /// Moves `body` by `by`, or as far as it can go each way. It rises before it goes across, and sinks after.
    fn shove(self, body: &mut Body, by: Vec2, events: &mut Events) {
        let mut across = by.x;
        self.slide(body, Vec2::new(0.0, by.y.min(0.0)), events);
        if across != 0.0 && body.on_ground() && self.holds_up(body.position) {
            across = match self.walk(&mut body.position, across) {
                Walk::Off(rest) => rest,
                Walk::Done | Walk::Blocked => 0.0,
                Walk::Killed => return body.enter(Stance::Dead, events),
            };
        }
        self.slide(body, Vec2::new(across, 0.0), events);
        self.slide(body, Vec2::new(0.0, by.y.max(0.0)), events);
    }

    fn holds_up(self, feet: Vec2) -> bool {
        let mut stands = false;
        self.visit_under(feet, |_, _| stands = true);
        stands
    }

    fn slide(self, body: &mut Body, by: Vec2, events: &mut Events) {
        if by == Vec2::ZERO || body.is_dead() {
            return;
        }
        let ledges_from = if body.stance == Stance::Ladder { f64::INFINITY } else { f64::NEG_INFINITY };
        let hit = self.sweep(body.position, by, ledges_from);
        body.position = hit.map_or(body.position + by, |hit| hit.at);
        if hit.is_some_and(|hit| hit.contact == Contact::Hazard) {
            body.enter(Stance::Dead, events);
        }
    }
}

impl Collision {
    fn rank(&self) -> (f64, bool, Face, f64, f64) {
        let Self { block, passage } = self;
        (passage.enter, block.kind != BlockKind::Hazard, passage.face, block.bounds.min.y, block.bounds.min.x)
    }
}

//! Seeded character controllers that share no code with the physics: boxes that move one axis at a time.

use hopgraph::{Drill, Export, Geometry, Graph, Input, Kind, Order, Pilot, Planner, Seen, Stance, Vec2};

use super::job::{Game, Job, Row, Run, Take};
use super::traits::{Rate, Release, Toy};
use crate::common::Folder;

/// Left, top, right and bottom.
pub type Block = ([f64; 4], Kind);

#[derive(Clone, Debug, Default)]
pub struct Actor {
    pub feet: Vec2,
    pub velocity: Vec2,
    pub on_ground: bool,
    pub climbing: bool,
    pub dead: bool,
    history: Vec<Input>,
    held: Input,
    ticks_stood: usize,
    ticks_aloft: u32,
    since_ground: u32,
    buffered: u32,
    hold: u32,
    can_cut: bool,
    has_air_jump: bool,
    has_dash: bool,
    dashing: u32,
    locked: u32,
    off_ladder: u32,
    facing: f64,
}

impl Toy {
    pub fn spawn(&self, blocks: &[Block], feet: Vec2) -> Actor {
        let mut actor = Actor { feet: feet - Vec2::new(0.0, 0.5), facing: 1.0, ..Actor::default() };
        for _ in 0..10 {
            self.step(blocks, &mut actor, Input::NONE);
        }
        actor
    }

    /// As the game reports it.
    pub fn feet(&self, actor: &Actor) -> Vec2 {
        let Vec2 { x, y } = actor.feet;
        if self.whole_pixels { Vec2::new(x.round(), y.round()) } else { Vec2::new(x, y - self.hover) }
    }

    fn says_it_stands(&self, actor: &Actor) -> bool {
        let lags = actor.ticks_aloft < self.flag_lag && actor.velocity.y < 0.0;
        lags || (actor.on_ground && actor.ticks_stood.saturating_sub(1).is_multiple_of(self.flicker))
    }

    pub fn seen(&self, actor: &Actor) -> Seen {
        let stance = match (actor.climbing, self.says_it_stands(actor)) {
            _ if actor.dead => Stance::Dead,
            (true, _) => Stance::Ladder,
            (false, true) => Stance::Ground,
            (false, false) => Stance::Air,
        };
        Seen::new(self.feet(actor), actor.velocity * 60.0, stance)
    }

    /// The first block of `kind` that a body at `feet` overlaps, with `share` of its width.
    fn overlap(&self, blocks: &[Block], kind: Kind, feet: Vec2, share: f64) -> Option<[f64; 4]> {
        let half = self.size.0 / 2.0 * share - 1e-6;
        let meets = |[left, top, right, bottom]: &[f64; 4]| {
            feet.x + half > *left
                && feet.x - half < *right
                && feet.y - 1e-6 > *top
                && feet.y - self.size.1 + 1e-6 < *bottom
        };
        blocks.iter().filter(|block| block.1 == kind).map(|block| block.0).find(meets)
    }

    pub fn step(&self, blocks: &[Block], actor: &mut Actor, pressed: Input) {
        actor.history.push(pressed);
        let earlier = |by: usize| actor.history.iter().rev().nth(by).copied().unwrap_or_default();
        let input = earlier(self.late).with(Input::JUMP, earlier(self.late + self.crouch).has(Input::JUMP));
        let fresh = input.with(std::mem::replace(&mut actor.held, input), false);
        let way = f64::from(input.has(Input::RIGHT)) - f64::from(input.has(Input::LEFT));
        actor.facing = if way == 0.0 { actor.facing } else { way };
        if !self.climb(blocks, actor, input, fresh, way) {
            if self.moves_first {
                self.travel(blocks, actor);
            }
            self.dash(actor, input, fresh, way);
            self.steer(actor, input, way);
            self.leap(blocks, actor, input, fresh, way);
            if !self.moves_first {
                self.travel(blocks, actor);
            }
        }
        actor.ticks_stood = if actor.on_ground { actor.ticks_stood + 1 } else { 0 };
        let lowest = blocks.iter().map(|block| block.0[3]).fold(0.0, f64::max);
        actor.dead = actor.feet.y > lowest + 2.0 * self.size.1
            || self.overlap(blocks, Kind::Hazard, actor.feet, 1.0).is_some();
    }

    /// True if a ladder has moved the body.
    fn climb(&self, blocks: &[Block], actor: &mut Actor, input: Input, fresh: Input, way: f64) -> bool {
        let down = vertical(input);
        let probe = actor.feet + Vec2::new(0.0, if down > 0.0 { 1.0 } else { 0.0 });
        let ladder = self
            .overlap(blocks, Kind::Ladder, probe, 0.7)
            .filter(|ladder| down <= 0.0 || probe.y < ladder[3]);
        actor.off_ladder = actor.off_ladder.saturating_sub(1);
        let holds = actor.climbing || (down != 0.0 && actor.off_ladder == 0 && !input.has(Input::JUMP));
        let Some([left, top, right, bottom]) = ladder.filter(|_| holds) else {
            actor.climbing = false;
            return false;
        };
        if actor.climbing && fresh.has(Input::JUMP) {
            actor.climbing = false;
            actor.since_ground = 0;
            actor.off_ladder = 12;
            actor.on_ground = true;
            return false;
        }
        actor.velocity = Vec2::new(way, down) * (0.55 * self.speed);
        let x =
            if way == 0.0 && down != 0.0 { (left + right) / 2.0 } else { actor.feet.x + actor.velocity.x };
        actor.feet = Vec2::new(x, (actor.feet.y + actor.velocity.y).clamp(top, bottom));
        actor.on_ground = actor.feet.y == top || actor.feet.y == bottom;
        actor.climbing = !actor.on_ground;
        actor.has_air_jump = true;
        actor.has_dash = true;
        true
    }

    fn dash(&self, actor: &mut Actor, input: Input, fresh: Input, way: f64) {
        if let Some((share, ticks)) =
            self.dash.filter(|_| fresh.has(Input::DASH) && actor.has_dash && actor.dashing == 0)
        {
            actor.dashing = ticks + 1;
            actor.has_dash = false;
            actor.hold = 0;
            let down = if self.aims { vertical(input) } else { 0.0 };
            let aim = Vec2::new(if down == 0.0 { actor.facing } else { way }, down);
            actor.velocity = aim * (share * self.speed / aim.distance(Vec2::ZERO));
        }
        if actor.dashing == 1 {
            actor.velocity.x = actor.velocity.x.clamp(-self.speed, self.speed);
            actor.velocity.y = actor.velocity.y.max(-self.speed);
        }
        actor.dashing = actor.dashing.saturating_sub(1);
    }

    fn steer(&self, actor: &mut Actor, input: Input, way: f64) {
        actor.locked = actor.locked.saturating_sub(1);
        actor.ticks_aloft = if actor.on_ground { 0 } else { actor.ticks_aloft + 1 };
        if actor.dashing == 0 && actor.locked == 0 {
            let top = self.speed * if input.has(Input::DASH) { 1.0 } else { self.walk };
            let (gap, turn) =
                (way * top - actor.velocity.x, if way * actor.velocity.x < 0.0 { self.turn } else { 1.0 });
            actor.velocity.x +=
                match self.rates[2 * usize::from(actor.ticks_aloft > self.grip) + usize::from(way == 0.0)] {
                    Rate::Step(share) => gap.clamp(-turn * share * self.speed, turn * share * self.speed),
                    Rate::Lerp(share) => gap * (turn * share).min(1.0),
                };
        }
    }

    fn leap(&self, blocks: &[Block], actor: &mut Actor, input: Input, fresh: Input, way: f64) {
        actor.since_ground = if actor.on_ground { 0 } else { actor.since_ground.saturating_add(1) };
        actor.buffered =
            if fresh.has(Input::JUMP) { self.buffer + 1 } else { actor.buffered.saturating_sub(1) };
        if actor.dashing > 0 {
            return;
        }
        let wants =
            actor.buffered > 0 || (self.jumps_while_held && input.has(Input::JUMP) && actor.on_ground);
        let is_beside = |side: &f64| {
            self.overlap(blocks, Kind::Solid, actor.feet + Vec2::new(*side * 0.5, 0.0), 1.0).is_some()
        };
        let sunk = actor.feet + Vec2::new(0.0, 0.25);
        let mut speed = None;
        if wants
            && actor.on_ground
            && self.drops
            && input.has(Input::DOWN)
            && self.overlap(blocks, Kind::Solid, sunk, 1.0).is_none()
        {
            actor.feet = sunk;
            actor.buffered = 0;
            actor.since_ground = u32::MAX;
        } else if wants && actor.since_ground <= self.coyote {
            actor.velocity.x += way * self.push;
            speed = Some(self.jump);
        } else if let Some(side) = [-1.0, 1.0].into_iter().find(is_beside).filter(|_| wants && self.wall_jump)
        {
            actor.velocity.x = -side * self.speed;
            actor.locked = 8;
            speed = Some(self.jump);
        } else if let Some(share) = self.air_jump.filter(|_| fresh.has(Input::JUMP) && actor.has_air_jump) {
            actor.has_air_jump = false;
            speed = Some(share * self.jump);
        }
        if let Some(speed) = speed {
            actor.velocity.y = -speed;
            actor.on_ground = false;
            actor.buffered = 0;
            actor.since_ground = u32::MAX;
            actor.can_cut = true;
            actor.hold = if let Release::EndsHold(ticks) = self.release { ticks } else { 0 };
        }
        let is_let_go = !input.has(Input::JUMP) && actor.velocity.y < 0.0;
        let cuts = is_let_go && std::mem::take(&mut actor.can_cut);
        let mut gravity = self.gravity * if actor.velocity.y >= 0.0 { self.fall_gravity } else { 1.0 };
        match self.release {
            Release::Multiplies(share) if cuts => actor.velocity.y *= share,
            Release::Caps(share) if cuts => actor.velocity.y = actor.velocity.y.max(-share * self.jump),
            Release::MultipliesGravity(factor) if is_let_go => gravity *= factor,
            _ => {}
        }
        if actor.velocity.y.abs() < self.apex * self.jump {
            gravity = self.gravity / 2.0;
        }
        actor.hold =
            if input.has(Input::JUMP) && actor.velocity.y < 0.0 { actor.hold.saturating_sub(1) } else { 0 };
        actor.velocity.y = (actor.velocity.y + if actor.hold > 0 { 0.0 } else { gravity }).min(self.max_fall);
    }

    fn travel(&self, blocks: &[Block], actor: &mut Actor) {
        let (half, mut before) = (self.size.0 / 2.0, actor.feet);
        actor.feet.x += actor.velocity.x;
        if let Some([left, top, right, _]) = self.overlap(blocks, Kind::Solid, actor.feet, 1.0) {
            if actor.feet.y - top <= self.lip && self.foot == 1.0 {
                (actor.feet.y, before.y) = (top, top);
            } else {
                actor.feet.x = if before.x < (left + right) / 2.0 { left - half } else { right + half };
                actor.velocity.x = 0.0;
            }
        }
        actor.feet.y += actor.velocity.y;
        let carries = |&&([left, top, right, _], kind): &&Block| {
            let foot = half * self.foot;
            kind != Kind::Hazard
                && actor.feet.x + foot > left
                && actor.feet.x - foot < right
                && before.y <= top + 1e-6
                && actor.feet.y >= top
        };
        let floor = blocks.iter().filter(carries).map(|block| block.0[1]).reduce(f64::min);
        actor.on_ground = floor.is_some();
        if let Some(top) = floor {
            actor.feet.y = top;
            actor.velocity.y = 0.0;
            actor.has_air_jump = true;
            actor.has_dash |= actor.dashing == 0;
        } else if let Some([left, _, right, bottom]) = self.overlap(blocks, Kind::Solid, actor.feet, 1.0) {
            if actor.velocity.y < 0.0 {
                actor.feet.y = bottom + self.size.1;
                actor.velocity.y = 0.0;
            } else {
                // A narrow foot slips off the corner.
                actor.feet.x = if actor.feet.x < (left + right) / 2.0 { left - half } else { right + half };
            }
        }
    }

    /// Does as `drill` says until it is done, and returns how many ticks that took.
    pub fn obey(&self, blocks: &[Block], drill: &mut Drill, from: Vec2) -> usize {
        let mut actor = self.spawn(blocks, from);
        let is_done = |_: &usize| {
            match drill.step(self.seen(&actor)) {
                Order::Press(buttons) => self.step(blocks, &mut actor, buttons),
                Order::Place(feet) => actor = Actor { feet, facing: 1.0, ..Actor::default() },
                Order::Done => return true,
            }
            false
        };
        (0..).find(is_done).unwrap()
    }

    /// Plays one run to its end.
    pub fn run(&self, blocks: &[Block], graph: &Graph, run: &Run) -> Take {
        let (Run::Buttons(from, _) | Run::Trip(from, ..)) = run;
        let (mut actor, mut pilot, mut planner) = (self.spawn(blocks, *from), Pilot::new(), Planner::new());
        let mut rows = Vec::new();
        let state = loop {
            let (input, is_last) = match run {
                Run::Buttons(_, buttons) => (buttons[rows.len()], rows.len() + 1 == buttons.len()),
                Run::Trip(_, to, ticks) => {
                    pilot.set_target(*to);
                    (
                        pilot.step(graph, &mut planner, self.seen(&actor)),
                        rows.len() + 1 == *ticks || pilot.state().has_stopped(),
                    )
                }
            };
            self.step(blocks, &mut actor, input);
            let edge = pilot.edge().map(|id| id.0);
            rows.push(Row {
                input,
                feet: self.feet(&actor),
                on_ground: self.says_it_stands(&actor),
                climbing: actor.climbing,
                edge,
            });
            if actor.dead || is_last {
                let state = pilot
                    .trouble()
                    .map_or(format!("{:?}", pilot.state()), |trouble| format!("stuck: {trouble}"));
                break if actor.dead { "dead".into() } else { state.to_lowercase() };
            }
        };
        Take { rows, state }
    }
}

fn vertical(input: Input) -> f64 {
    f64::from(input.has(Input::DOWN)) - f64::from(input.has(Input::UP))
}

pub fn blocks(export: &Export) -> Vec<Block> {
    let block = |shape: &hopgraph::Shape| match shape.geometry {
        Geometry::Rect { x, y, w, h } => ([x, y, x + w, y + h], shape.kind),
        _ => panic!("a toy has only rectangles"),
    };
    export.shapes().iter().map(block).collect()
}

impl Game for Toy {
    fn work(&self, folder: &Folder, Job { runs, drills, .. }: Job) -> Vec<Take> {
        let export = Export::load(folder.join("level.json")).unwrap();
        let (blocks, mut graph) = (blocks(&export), export.graph("enemy").unwrap());
        if let (true, [Run::Buttons(from, _) | Run::Trip(from, ..), ..]) = (drills, runs) {
            let mut drill = Drill::new(&graph, self.size.0, self.size.1).unwrap();
            let ticks = self.obey(&blocks, &mut drill, *from);
            assert!(ticks <= 3 * 60 * 60, "the drill took {ticks} ticks");
            folder.write("drill.csv", &drill.trace());
            graph = drill.graph().unwrap();
        }
        runs.iter().map(|run| self.run(&blocks, &graph, run)).collect()
    }

    fn has_run_button(&self) -> bool {
        self.walk < 1.0
    }
}

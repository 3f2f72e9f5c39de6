//! A drill of a round body, on a slope that passes under a corner too closely for a box.

use crate::author::Drill;
use crate::formats::Level;
use crate::nav::{FollowerState, Graph, Order, Pilot, Planner, Seen};
use crate::sim::{Input, Profile, Stance, Vec2};

const RADIUS: f64 = 14.0;
const HEIGHT: f64 = 40.0;
const DT: f64 = 1.0 / 60.0;

/// A game in which a capsule is moved and then pushed out of the walls.
struct Game {
    profile: Profile,
    /// How far the body is pulled down to the ground after a step, in px. With none, it leaves the ground downhill.
    snap: f64,
    outlines: [Vec<Vec2>; 2],
    feet: Vec2,
    velocity: Vec2,
    on_ground: bool,
}

impl Game {
    /// The slope rises by 100 px over `run` px, and passes `gap` px from the corner.
    fn new(run_speed: f64, snap: f64, (run, gap): (f64, f64)) -> Self {
        let (foot, top) = (Vec2::new(260.0, 320.0), Vec2::new(260.0 + run, 220.0));
        let Vec2 { x, y } = (foot + top) * 0.5 + Vec2::new(-100.0, -run) * (gap / foot.distance(top));
        let ground =
            [(0.0, 320.0), (foot.x, foot.y), (top.x, top.y), (700.0, 220.0), (700.0, 400.0), (0.0, 400.0)];
        let block = [(x - 20.0, 0.0), (x, 0.0), (x, y), (x - 20.0, y)];
        let profile =
            Profile { width: 2.0 * RADIUS, height: HEIGHT, run_speed, jump_cut: 1.0, ..Profile::default() };
        let outlines = [&ground[..], &block].map(|points| points.iter().copied().map(Vec2::from).collect());
        Self { profile, snap, outlines, feet: Vec2::new(60.0, 320.0), velocity: Vec2::ZERO, on_ground: true }
    }

    fn graph(&self) -> Graph {
        let polygon = |points: &Vec<Vec2>| {
            let points = String::from_iter(points.iter().map(|point| format!("({}, {}),", point.x, point.y)));
            format!("Polygon(points: [{points}]),")
        };
        let text =
            format!("(version: 1, shapes: [{}])", String::from_iter(self.outlines.iter().map(polygon)));
        Graph::bake(&Level::read_alone(&text).unwrap().shapes, &self.profile, 60).unwrap()
    }

    fn seen(&self) -> Seen {
        let stance = if self.feet.y > 500.0 {
            Stance::Dead
        } else if self.on_ground {
            Stance::Ground
        } else {
            Stance::Air
        };
        Seen::new(self.feet, self.velocity, stance)
    }

    fn place(&mut self, feet: Vec2) {
        (self.feet, self.velocity, self.on_ground) = (feet, Vec2::ZERO, false);
    }

    fn step(&mut self, input: Input) {
        let Profile { run_speed, ground_accel, ground_decel, air_accel, gravity, jump_speed, .. } =
            self.profile;
        let on_foot = if input.side().is_some() { ground_accel } else { ground_decel };
        let most = DT * if self.on_ground { on_foot } else { air_accel };
        let wanted = input.side().map_or(0.0, |side| side.sign() * run_speed);
        self.velocity.x += (wanted - self.velocity.x).clamp(-most, most);
        let (stood, jumps) = (self.on_ground, self.on_ground && input.has(Input::JUMP));
        self.velocity.y = if jumps { -jump_speed } else { self.velocity.y + gravity * DT };
        self.feet = self.feet + self.velocity * DT;
        self.push_out();
        if stood && !jumps && !self.on_ground && self.snap > 0.0 {
            let feet = self.feet;
            self.feet.y += self.snap;
            self.push_out();
            self.feet = if self.on_ground { self.feet } else { feet };
        }
    }

    fn push_out(&mut self) {
        self.on_ground = false;
        for outline in &self.outlines {
            for (index, &start) in outline.iter().enumerate() {
                let along = outline[(index + 1) % outline.len()] - start;
                for height in [RADIUS, HEIGHT - RADIUS] {
                    let from_start = self.feet - Vec2::new(0.0, height) - start;
                    let dot = |a: Vec2, b: Vec2| a.x * b.x + a.y * b.y;
                    let away =
                        from_start - along * (dot(from_start, along) / dot(along, along)).clamp(0.0, 1.0);
                    let distance = away.distance(Vec2::ZERO);
                    let (normal, depth) = (away * (1.0 / distance), RADIUS - distance);
                    if depth > 0.0 && normal.y < -0.7 {
                        self.feet.y += depth / normal.y;
                        (self.velocity.y, self.on_ground) = (self.velocity.y.min(0.0), true);
                    } else if depth > 0.0 {
                        self.feet = self.feet + normal * depth;
                        self.velocity = self.velocity - normal * dot(self.velocity, normal).min(0.0);
                    }
                }
            }
        }
    }

    fn drilled(&mut self) -> Graph {
        let mut drill = Drill::measured(&self.graph(), &self.profile).unwrap();
        loop {
            match drill.step(self.seen()) {
                Order::Press(input) => self.step(input),
                Order::Place(feet) => self.place(feet),
                _ => return drill.graph().unwrap(),
            }
        }
    }

    fn trip(&mut self, graph: &Graph, [from, to]: [Vec2; 2]) -> FollowerState {
        let (mut pilot, mut planner) = (Pilot::new(), Planner::new());
        self.place(from);
        pilot.set_target(to);
        for _ in 0..1500 {
            let input = pilot.step(graph, &mut planner, self.seen());
            if pilot.state().has_stopped() {
                break;
            }
            self.step(input);
        }
        pilot.state()
    }
}

#[test]
fn a_round_body_gets_down_a_narrow_way_even_if_it_leaves_the_ground() {
    let (low, high) = (Vec2::new(60.0, 320.0), Vec2::new(600.0, 220.0));
    for (slope, speed, snap) in [((100.0, 42.4), 150.0, 8.0), ((100.0, 39.0), 300.0, 0.0)] {
        let mut game = Game::new(speed, snap, slope);
        let graph = game.drilled();
        let ends = [[low, high], [high, low]].map(|ends| game.trip(&graph, ends));
        assert_eq!(ends, [FollowerState::Arrived; 2], "{slope:?} at {speed} px/s with a snap of {snap}");
    }
}

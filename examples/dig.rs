//! A small game that changes its level in play: dig down to the gems, and wall off the moles that come after you.
//!
//! `cargo run --release --example dig --no-default-features`

use hopgraph::{
    Body, Follower, FollowerState, Geometry, Graph, Input, Kind, LiveGraph, Planner, Profile, Shape,
    hug_target,
};
use macroquad::prelude::*;

const KEYS: [(Input, KeyCode); 3] =
    [(Input::LEFT, KeyCode::Left), (Input::RIGHT, KeyCode::Right), (Input::JUMP, KeyCode::Space)];
const TICK_RATE: u32 = 60;
/// The side of a block of earth, in px.
const BLOCK: f64 = 32.0;
/// The earth: left, top, width and height.
const EARTH: [f64; 4] = [32.0, 192.0, 736.0, 384.0];
const GEMS: [(f64, f64); 4] = [(112.0, 368.0), (400.0, 304.0), (688.0, 432.0), (304.0, 528.0)];
/// How far from the player a click digs or builds, in px.
const REACH: f64 = 80.0;
/// The work of one frame's slice of the rebake, in ticks of physics.
const SLICE_TICKS: usize = 10_000;

struct Game {
    /// The player moves by its physics too.
    graph: LiveGraph,
    player: Body,
    moles: Vec<Follower>,
    planner: Planner,
    gems: Vec<hopgraph::Vec2>,
}

fn solid([x, y, w, h]: [f64; 4]) -> Shape {
    Shape::new(Geometry::Rect { x, y, w, h }, Kind::Solid)
}

impl Game {
    fn new() -> Self {
        let rock = [[0.0, 0.0, 32.0, 600.0], [768.0, 0.0, 32.0, 600.0], [32.0, 576.0, 736.0, 24.0]];
        let shapes = Vec::from_iter(rock.into_iter().chain([EARTH]).map(solid));
        let graph = Graph::bake(&shapes, &Profile::default(), TICK_RATE).expect("the level is sound");
        Self {
            player: Body::new((400.0, EARTH[1] - 1.0)),
            moles: Vec::new(),
            planner: Planner::new(),
            gems: GEMS.map(Into::into).into(),
            graph: LiveGraph::new(graph),
        }
    }

    /// The block under the cursor, if it is between the walls and within the player's reach.
    fn block_at(&self, (x, y): (f32, f32)) -> Option<[f64; 4]> {
        let [x, y] = [x, y].map(|px| (f64::from(px) / BLOCK).floor() * BLOCK);
        let is_near = self.player.position().distance((x + BLOCK / 2.0, y + BLOCK).into()) <= REACH;
        let is_inside = (EARTH[0]..EARTH[0] + EARTH[2]).contains(&x) && y < EARTH[1] + EARTH[3];
        (is_near && is_inside).then_some([x, y, BLOCK, BLOCK])
    }

    /// Digs `block` out, and if the player `builds`, fills it again.
    fn change(&mut self, block @ [x, y, w, h]: [f64; 4], builds: bool) -> Result<(), hopgraph::Error> {
        self.graph.erase(x, y, w, h)?;
        if builds {
            self.graph.add_shape(solid(block))?;
        }
        Ok(())
    }

    fn tick(&mut self, input: Input) {
        self.graph.world().step(&mut self.player, input);
        let (target, feet) = (hug_target(self.graph.world(), &self.player), self.player.position());
        for mole in &mut self.moles {
            if let Some(target) = target {
                mole.set_target(target);
            }
            mole.step(&self.graph, &mut self.planner);
        }
        // Each gem wakes a mole.
        if self.gems.extract_if(.., |gem| gem.distance(feet) < BLOCK).count() > 0 {
            self.moles.push(Follower::new(&self.graph, (EARTH[0], EARTH[1])));
        }
        if !self.gems.is_empty() && self.moles.iter().any(|mole| mole.body().position().distance(feet) < 12.0)
        {
            *self = Self::new();
        }
    }

    fn draw(&self, cursor: Option<[f64; 4]>) {
        let fill = |rect: [f64; 4], colour| {
            let [x, y, w, h] = rect.map(|px| px as f32);
            draw_rectangle(x, y, w, h, colour);
        };
        let (width, height) = (self.graph.profile().width, self.graph.profile().height);
        let figure =
            |body: &Body| [body.position().x - width / 2.0, body.position().y - height, width, height];
        clear_background(BLACK);
        for (index, shape) in self.graph.shapes().iter().enumerate() {
            if let (Kind::Solid, Geometry::Rect { x, y, w, h }) = (shape.kind, &shape.geometry) {
                fill([*x, *y, *w, *h], if index < 3 { DARKGRAY } else { DARKBROWN });
            }
        }
        cursor.into_iter().for_each(|block| fill(block, Color::new(1.0, 1.0, 1.0, 0.2)));
        self.gems.iter().for_each(|gem| draw_poly(gem.x as f32, gem.y as f32, 4, 9.0, 0.0, GREEN));
        for mole in &self.moles {
            fill(figure(mole.body()), if mole.state() == FollowerState::NoRoute { GRAY } else { ORANGE });
        }
        fill(figure(&self.player), SKYBLUE);
        let help = "Arrows and Space. Left click digs, right click builds.";
        draw_text(
            if self.gems.is_empty() { "You have all the gems." } else { help },
            48.0,
            32.0,
            24.0,
            WHITE,
        );
    }
}

#[macroquad::main("dig")]
async fn main() {
    let (mut game, mut owed, mut tapped) = (Game::new(), 0.0, Input::NONE);
    while !is_key_pressed(KeyCode::Escape) {
        let cursor = game.block_at(mouse_position());
        let [digs, builds] = [MouseButton::Left, MouseButton::Right].map(is_mouse_button_pressed);
        if let Some(block) = cursor.filter(|_| digs || builds) {
            game.change(block, builds).expect("a block is a sound shape");
        }
        game.graph.rebake(SLICE_TICKS);

        let buttons = |is: fn(KeyCode) -> bool| {
            KEYS.iter().fold(Input::NONE, |all, &(button, key)| all.with(button, is(key)))
        };
        // A tap shorter than a tick still counts.
        tapped = tapped | buttons(is_key_pressed);
        owed += get_frame_time().min(0.25) * TICK_RATE as f32;
        while owed >= 1.0 {
            game.tick(buttons(is_key_down) | std::mem::take(&mut tapped));
            owed -= 1.0;
        }
        game.draw(cursor);
        next_frame().await;
    }
}

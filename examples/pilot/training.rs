//! A drill, and the character that it plays in a world of its own.

use std::fs;
use std::path::Path;

use hopgraph::{Drill, Graph, Order, Stance};
use macroquad::math::{Vec2, vec2};
use macroquad_platformer::World;

use crate::character::Character;
use crate::level::Level;
use crate::{Outcome, in_file};

pub struct Training {
    pub drill: Drill,
    pub world: World,
    pub character: Character,
}

impl Training {
    /// `graph` is any graph of `level`.
    pub fn new(level: &Level, graph: &Graph, feet: Vec2) -> Outcome<Self> {
        let mut world = level.world();
        let character = Character::new(&mut world, feet);
        let size = character.area(&world).size().as_dvec2();
        Ok(Self { drill: Drill::new(graph, size.x, size.y)?, world, character })
    }

    /// Plays a tick, and returns whether there are more.
    pub fn tick(&mut self, level: &Level) -> bool {
        let Self { drill, world, character } = self;
        let mut seen = character.seen(world);
        if level.kills(character.area(world)) {
            seen.stance = Stance::Dead;
        }
        match drill.step(seen) {
            Order::Press(buttons) => character.step(world, buttons),
            Order::Place(feet) => character.respawn(world, vec2(feet.x as f32, feet.y as f32)),
            Order::Done => return false,
        }
        true
    }

    /// Writes the drill's trace to `path`, and returns its graph.
    pub fn finish(&self, path: &Path) -> Outcome<Graph> {
        fs::write(path, self.drill.trace()).map_err(in_file(path))?;
        Ok(self.drill.graph()?)
    }
}

//! Draws a frame of the game.

use hopgraph::Kind;
use macroquad::prelude::*;
use macroquad_platformer::World;

use crate::character::Character;
use crate::game::{Game, state_name};
use crate::level::{Block, TILE};

const SKY: Color = Color::from_hex(0x1d1830);
const MOUNTAINS: Color = Color::from_hex(0x28213f);
const ROCK: Color = Color::from_hex(0x4f4870);
const SNOW: Color = Color::from_hex(0xdfe6f7);
const WOOD: Color = Color::from_hex(0xc79e66);
const SPIKES: Color = Color::from_hex(0xed5461);
const PLAYER: Color = Color::from_hex(0x6bbfff);
const ENEMY: Color = Color::from_hex(0xff9e4d);

const PEAKS: [Vec2; 3] = [vec2(150.0, 250.0), vec2(480.0, 110.0), vec2(820.0, 200.0)];
const CRUST: f32 = 3.0;
const EYE: Vec2 = vec2(2.0, 4.0);
const EYE_SPACING: f32 = 4.0;
const MARGIN: f32 = 16.0;
const FONT_SIZE: f32 = 16.0;

pub fn frame(game: &Game) {
    clear_background(SKY);
    for peak in PEAKS {
        let height = screen_height() - peak.y;
        draw_triangle(peak, peak + vec2(-height, height), peak + vec2(height, height), MOUNTAINS);
    }
    for block in &game.level.blocks {
        draw_block(block);
    }
    let enemy = if let Some(training) = &game.training {
        draw_character(&training.character, &training.world, ENEMY);
        format!("drill, {:.0}%", 100.0 * training.drill.progress())
    } else {
        draw_character(&game.enemy, &game.world, ENEMY);
        state_name(game.pilot.state()).to_owned()
    };
    draw_character(&game.player, &game.world, PLAYER);

    let lines = [
        "Arrows run, Space jumps, X dashes, and Down + Space drops. D drills the controller.".to_owned(),
        format!("Logging to {}", game.trace_path.display()),
        format!("Catches: {}    Enemy: {enemy}", game.catches),
    ];
    for (index, line) in lines.iter().enumerate() {
        draw_text(line, MARGIN, MARGIN + FONT_SIZE * (index + 1) as f32, FONT_SIZE, SNOW);
    }
}

fn draw_block(block: &Block) {
    let Rect { x, y, w, h } = block.area;
    match block.kind {
        Kind::OneWay => draw_rectangle(x, y, w, TILE / 2.0, WOOD),
        Kind::Hazard => {
            for column in 0..(w / TILE) as u32 {
                let left = vec2(x + column as f32 * TILE, y + h);
                draw_triangle(left, left + vec2(TILE / 2.0, -h), left + vec2(TILE, 0.0), SPIKES);
            }
        }
        _ => {
            draw_rectangle(x, y, w, h, ROCK);
            draw_rectangle(x, y, w, CRUST, SNOW);
        }
    }
}

fn draw_character(character: &Character, world: &World, colour: Color) {
    let area = character.area(world);
    draw_rectangle(area.x, area.y, area.w, area.h, if character.is_dashing() { WHITE } else { colour });
    let centre = area.center().x - EYE.x / 2.0;
    for x in [centre, centre + character.facing * EYE_SPACING] {
        draw_rectangle(x, area.y + EYE.y, EYE.x, EYE.y, SKY);
    }
}

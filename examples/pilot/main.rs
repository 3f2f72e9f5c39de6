//! A game on macroquad-platformer. The enemy has the player's controller, and a pilot presses its buttons.
//!
//! `cargo run --release --example pilot --no-default-features [-- --trace FILE | --job FILE]`

mod character;
mod draw;
mod game;
mod job;
mod level;
mod training;

use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use hopgraph::Input;
use macroquad::prelude::{Conf, KeyCode, get_frame_time, is_key_down, is_key_pressed, next_frame};

use crate::character::TICK;
use crate::game::Game;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const KEYS: [(KeyCode, Input); 5] = [
    (KeyCode::Left, Input::LEFT),
    (KeyCode::Right, Input::RIGHT),
    (KeyCode::Down, Input::DOWN),
    (KeyCode::Space, Input::JUMP),
    (KeyCode::X, Input::DASH),
];
/// After a longer stall than this the game does not catch up. In s.
const LONGEST_FRAME: f32 = 0.25;
/// An exit status.
const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [] => open_window(Path::new("trace.csv")),
        [flag, file] if flag == "--trace" => open_window(file),
        [flag, file] if flag == "--job" => job::run(file),
        _ => Err("usage: pilot [--trace FILE | --job FILE]".into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::from(BAD_INPUT);
    }
    ExitCode::SUCCESS
}

fn open_window(trace: &Path) -> Outcome {
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return Err("there is no display for the window: DISPLAY is not set".into());
    }
    let game = Game::new(trace)?;
    let window = Conf {
        window_title: "hopgraph: a pilot on macroquad-platformer".into(),
        window_width: 960,
        window_height: 544,
        ..Conf::default()
    };
    macroquad::Window::from_config(window, async {
        if let Err(error) = play(game).await {
            eprintln!("error: {error}");
            std::process::exit(BAD_INPUT.into());
        }
    });
    Ok(())
}

async fn play(mut game: Game) -> Outcome {
    let mut owed = 0.0;
    let mut tapped = Input::NONE;
    while !is_key_pressed(KeyCode::Escape) {
        // A tap that is shorter than a tick still counts.
        tapped = tapped | buttons(is_key_pressed);
        if is_key_pressed(KeyCode::D) {
            game.start_drill()?;
        }
        owed += get_frame_time().min(LONGEST_FRAME);
        while owed >= TICK {
            game.tick(buttons(is_key_down) | tapped)?;
            tapped = Input::NONE;
            owed -= TICK;
        }
        draw::frame(&game);
        next_frame().await;
    }
    Ok(())
}

fn buttons(is_on: fn(KeyCode) -> bool) -> Input {
    KEYS.iter().fold(Input::NONE, |all, &(key, button)| all.with(button, is_on(key)))
}

/// Puts a file's name before an error.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

//! A controller on macroquad-platformer, which plays the buttons of a job.
//!
//! `cargo run --release --example pilot --no-default-features -- --job FILE`

mod character;
mod job;
mod level;

use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const BAD_INPUT: u8 = 2;

fn main() -> ExitCode {
    let arguments: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let outcome = match &arguments[..] {
        [flag, file] if flag == "--job" => job::run(file),
        _ => Err("usage: pilot --job FILE".into()),
    };
    if let Err(error) = outcome {
        eprintln!("error: {error}");
        return ExitCode::from(BAD_INPUT);
    }
    ExitCode::SUCCESS
}

/// Puts a file's name before an error.
fn in_file<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

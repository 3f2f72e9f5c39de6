//! The program's commands. This module is public for `main.rs` alone, and is no part of the API.

mod bake;
mod check;
mod export;
mod fit;
mod folder;
mod import;
mod legs;
mod losses;
mod options;
mod playtest;
mod record;
mod render;
mod report;
mod route;
mod rule_choice;
mod rule_flags;
mod solve;
mod trace;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use clap::{CommandFactory, Parser, Subcommand};

use crate::formats::{Error, latest_versions};
use report::Report;

/// Routes for platformer enemies. With no command, opens the editor.
#[derive(Debug, Parser)]
#[command(version, long_version = long_version(), args_conflicts_with_subcommands = true)]
#[command(after_help = "Exit status: 0 good, 1 the answer is no, 2 bad usage or bad input.")]
struct Arguments {
    /// The level to edit, a map to import, or a game's folder
    level: Option<PathBuf>,
    /// The profile to play as: one of the level's, a built-in one, or a file
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Make a level from a Tiled map, an LDtk project or a Godot scene, or update one
    Import(Box<import::Options>),
    /// Make a profile from a trace of play in your game
    Fit(fit::Options),
    /// Play buttons from a place, or read a trace, and keep the edges that they make
    Record(record::Options),
    /// Find edges automatically
    Bake(bake::Options),
    /// Send a follower from one place to another
    Route(route::Options),
    /// Replay every edge, and say what is broken or out of reach
    Check(check::Options),
    /// Say whether the player can finish a level, where one gets stuck, and how hard it is
    Solve(solve::Options),
    /// Run the level's guards, crowds and squads, and say who got stuck
    Playtest(playtest::Options),
    /// Draw a level, an edge or a trip as a PNG or an animated GIF
    Render(render::Options),
    /// Write the file that a game loads
    Export(export::Options),
    /// Print a script with which a shell completes commands and flags
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

/// Opens a window on a level, playing as a profile.
pub type Editor = fn(Option<PathBuf>, Option<String>) -> Result<(), Error>;

/// Runs what the process's arguments ask for.
pub fn run(editor: Option<Editor>) -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Import(options)) => import::run(&options).map(Report::print),
        Some(Command::Fit(options)) => fit::run(&options).map(Report::print),
        Some(Command::Record(options)) => record::run(&options).map(Report::print),
        Some(Command::Bake(options)) => bake::run(&options),
        Some(Command::Route(options)) => route::run(&options).map(Report::print),
        Some(Command::Check(options)) => check::run(&options),
        Some(Command::Solve(options)) => solve::run(&options),
        Some(Command::Playtest(options)) => playtest::run(&options).map(Report::print),
        Some(Command::Render(options)) => render::run(&options).map(Report::print),
        Some(Command::Export(options)) => export::run(&options),
        Some(Command::Completions { shell }) => Ok(completions(shell).print()),
        None => match editor {
            Some(editor) => editor(arguments.level, arguments.profile).map(|()| ExitCode::SUCCESS),
            None => Err(no_window("this build has no editor")),
        },
    };
    outcome.unwrap_or_else(|error| {
        report::say(&format!("error: {error}"));
        ExitCode::from(2)
    })
}

fn long_version() -> &'static str {
    static TEXT: LazyLock<String> = LazyLock::new(|| {
        let lines = latest_versions().map(|(what, version)| format!("{what}: {version}"));
        format!(
            "{}\nIt reads every version of each format up to\n{}",
            env!("CARGO_PKG_VERSION"),
            lines.join("\n")
        )
    });
    &TEXT
}

fn completions(shell: clap_complete::Shell) -> Report {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "hopgraph", &mut script);
    Report {
        lines: String::from_utf8_lossy(&script).lines().map(String::from).collect(),
        ..Report::default()
    }
}

pub(crate) fn no_window(reason: &str) -> Error {
    Error::new(format!(
        "{reason}. These commands need no window: import, fit, record, bake, route, check, solve, playtest, render, export. See `hopgraph --help`"
    ))
}

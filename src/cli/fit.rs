//! `hopgraph fit`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options;
use super::report::{Report, warn};
use super::trace::{Reading, read_trace};
use crate::author::fit;
use crate::document::{counted, write_atomically};
use crate::formats::{Error, Level, read_profile, read_text, write_profile, write_profile_over};
use crate::sim::{Profile, Vec2};

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    /// The level that was played
    level: PathBuf,
    /// A CSV file with the columns tick, buttons, x, y and on_ground
    trace: PathBuf,
    /// The width and height of the body, in the level's pixels
    #[arg(long, value_name = "W,H", value_parser = size)]
    size: Vec2,
    /// Where to write the profile
    #[arg(short, long, value_name = "PROFILE")]
    output: PathBuf,
    /// The profile's name [default: its file's]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    reading: Reading,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

fn size(text: &str) -> Result<Vec2, String> {
    let size = options::point(text).map_err(|_| "expected a width and a height, as in 12,24")?;
    Profile { width: size.x, height: size.y, step_height: 0.0, ..Profile::default() }.check().map(|()| size)
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let output = &options.output;
    let old = old_profile(output)?;
    let name = options.name.clone().unwrap_or_else(|| name_of(output));
    Profile { name: name.clone(), ..Profile::default() }
        .check()
        .map_err(|cause| Error::new(cause).in_file(output))?;
    // The level may already name the profile that is yet to be written.
    let level =
        Level::read_alone(&read_text(&options.level)?).map_err(|error| error.in_file(&options.level))?;
    let trace = read_trace(&options.trace)?;
    let found = fit(&level, &trace, options.size, options.reading.hints())
        .map_err(|error| error.in_file(&options.trace))?;

    // No trace shows how far a designer lets an enemy fall.
    let profile =
        Profile { name, max_drop: old.as_ref().map_or(0.0, |(_, old)| old.max_drop), ..found.profile };
    let text = old.map_or_else(|| write_profile(&profile), |(typed, _)| write_profile_over(&profile, &typed));
    write_atomically(output, text.as_bytes())?;

    let seconds = found.ticks as f64 / f64::from(level.tick_rate);
    let mut lines = Vec::from_iter(found.frame.describe(options.size));
    lines.push(format!(
        "wrote {}: the profile {}, from {seconds:.0} s of play",
        output.display(),
        profile.name
    ));
    lines.push(format!(
        "  it runs at {:.0} px/s, and jumps {:.1} px high and {:.1} px far",
        profile.run_speed,
        profile.jump_height(),
        profile.jump_distance()
    ));
    lines.push(format!(
        "  error {:.2} px over {}, and {:.2} px at most, leaving out the worst tenth",
        found.error,
        counted(found.jumps, "jump"),
        found.worst
    ));
    lines.push(format!("  margin {}", profile.margin));
    lines.extend(found.unseen.iter().map(|advice| format!("the trace has {advice}")));
    for doubt in &found.doubts {
        warn(doubt);
    }
    let json = json!({
        "error": found.error, "worst": found.worst, "margin": profile.margin, "jumps": found.jumps, "unseen": found.unseen, "warnings": found.doubts,
        "scale": found.frame.scale, "y_up": found.frame.y_up, "offset": found.frame.offset, "profile": profile,
    });
    Ok(Report { lines, json: options.json.then_some(json), failed: false })
}

/// The text and the profile of the file at `path`, if there is one. Nothing but a profile may be overwritten.
fn old_profile(path: &Path) -> Result<Option<(String, Profile)>, Error> {
    if !path.exists() {
        return Ok(None);
    }
    let text = read_text(path)?;
    match read_profile(&text) {
        Ok(profile) => Ok(Some((text, profile))),
        Err(_) if text.trim().is_empty() => Ok(None),
        Err(_) => Err(Error::new("is not a profile, so it is not overwritten with one. Choose another name")
            .in_file(path)),
    }
}

/// The file's name up to its first full stop.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').find(|part| !part.is_empty()).unwrap_or_default().into()
}

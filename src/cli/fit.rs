//! `hopgraph fit`

use std::path::{Path, PathBuf};

use serde_json::json;

use super::options;
use super::report::{Report, warn};
use super::trace::{FLAGS, Reading, read_trace};
use crate::author::fit;
use crate::document::write_atomically;
use crate::formats::{Error, Level, has_name, read_profile, read_text, write_profile, write_profile_over};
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
    /// The profile's name [default: the one that it has, or its file's]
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
    // The output is refused before the fit if it is no profile, and read again after it in case it has been edited.
    profile_to_fit(options)?;
    // The level may already name the profile that is yet to be written.
    let level =
        Level::read_alone(&read_text(&options.level)?).map_err(|error| error.in_file(&options.level))?;
    let trace = read_trace(&options.trace)?;
    let found = fit(&level, &trace, options.size, options.reading.hints())
        .map_err(|error| error.worded(FLAGS).in_file(&options.trace))?;

    let (typed, old) = profile_to_fit(options)?;
    let profile = old.with_measured(&found.profile);
    let text = typed.map_or_else(|| write_profile(&profile), |typed| write_profile_over(&profile, &typed));
    write_atomically(output, text.as_bytes())?;

    let seconds = found.ticks as f64 / f64::from(level.tick_rate);
    let mut lines = Vec::from_iter(found.frame.describe(options.size));
    lines.extend(found.assumed_rate.map(|rate| rate.to_string()));
    lines.push(format!(
        "wrote {}: the profile {}, from {seconds:.0} s of play",
        output.display(),
        profile.name
    ));
    lines.extend(found.summary().map(|line| format!("  {line}")));
    let replaced = profile.changes_from(&old);
    lines.extend((!replaced.is_empty()).then(|| format!("  it replaces {}", replaced.join(", "))));
    lines.extend(found.unseen.iter().map(|advice| format!("the trace has {advice}")));
    let doubts = Vec::from_iter(found.doubts.iter().map(|doubt| doubt.worded(FLAGS.size)));
    for doubt in &doubts {
        warn(doubt);
    }
    let json = json!({
        "error": found.error, "worst": found.worst, "margin": profile.margin, "jump_margin": profile.jump_margin, "jumps": found.jumps, "unseen": found.unseen, "warnings": doubts,
        "scale": found.frame.scale, "y_up": found.frame.y_up, "offset": found.frame.offset, "profile": profile,
        "assumed_tick_rate": found.assumed_rate.map(|rate| rate.0),
    });
    Ok(Report { lines, json: options.json.then_some(json), failed: false })
}

/// The text of the output if it is there, and its profile under the name that it is to have. Nothing but a profile may
/// be overwritten.
fn profile_to_fit(Options { output, name, .. }: &Options) -> Result<(Option<String>, Profile), Error> {
    let typed =
        output.exists().then(|| read_text(output)).transpose()?.filter(|text| !text.trim().is_empty());
    let mut profile = typed.as_deref().map_or(Ok(Profile::default()), read_profile).map_err(|_| {
        Error::new("is not a profile that loads, so it is not overwritten with one. Choose another name")
            .in_file(output)
    })?;
    if name.is_some() || !typed.as_deref().is_some_and(has_name) {
        profile.name = name.clone().unwrap_or_else(|| name_of(output));
    }
    profile.check().map_err(|cause| Error::new(cause).in_file(output))?;
    Ok((typed, profile))
}

/// The file's name up to its first full stop.
fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.split('.').find(|part| !part.is_empty()).unwrap_or_default().into()
}

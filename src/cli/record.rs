//! `hopgraph record`

use serde_json::json;

use super::options::{self, Source};
use super::report::Report;
use crate::author::{Outcome, Recorder, Survey};
use crate::document::Edit;
use crate::formats::Error;
use crate::nav::EdgeId;
use crate::sim::{Input, Runs, Vec2};

/// For how many seconds a take that outlasts the buttons is given to land.
const FOLLOW_THROUGH: usize = 30;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// Start at rest on the standing position nearest to this
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true, value_parser = options::point)]
    at: Vec2,
    /// The buttons, as in "30 R, 12 RJ, 5 -": L R U D, J jump, X dash, - none
    #[arg(long, value_name = "RUNS")]
    inputs: Runs,
    /// Say what would be recorded, and save nothing
    #[arg(long)]
    dry_run: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let mut opened = options.source.open()?;
    let mut survey = opened.first();
    let start = survey.terrain().body_at(opened.place(&survey, options.at)?, 0.0);
    let (mut body, mut end, mut recorder) = (start, start.position(), Recorder::default());
    let (mut recorded, mut lines, mut died) = (Vec::new(), Vec::new(), false);
    let document = &mut opened.document;
    for tick in 0..options.inputs.len() + FOLLOW_THROUGH * document.level().tick_rate as usize {
        let input = options.inputs.get(tick).copied();
        if body.is_dead() || (input.is_none() && !recorder.has_take()) {
            break;
        }
        for outcome in recorder.step(&survey, &mut body, input.unwrap_or(Input::NONE)) {
            let Outcome::Recorded(made, _) = &outcome else {
                lines.push(format!("tick {}: {outcome}", tick + 1));
                continue;
            };
            let id = EdgeId(document.recordings().next_id);
            document.apply(&Edit::AddEdge(made.0.clone())).map_err(Error::new)?;
            survey =
                Survey::new(document.level(), survey.graph.profile(), document.recordings(), Some(&survey));
            lines.push(format!("tick {}: Recorded edge {id}: {outcome}", tick + 1));
            recorded.push(id);
        }
        end = if input.is_some() { body.position() } else { end };
        died = body.is_dead();
    }
    lines.push(format!(
        "{} at ({:.2}, {:.2})",
        if died { "died" } else { "the buttons ended" },
        end.x,
        end.y
    ));
    if recorded.is_empty() {
        lines.push("nothing was recorded".into());
    } else if options.dry_run {
        lines.push("dry run: nothing was saved".into());
    } else {
        document.save()?;
    }
    Ok(Report {
        lines,
        json: options.json.then(|| json!({"recorded": recorded, "end": end, "died": died})),
        failed: false,
    })
}

//! `hopgraph import`

use std::path::PathBuf;

use serde_json::json;

use super::report::{Report, warn, with_remedy};
use crate::author::Survey;
use crate::document::{ChosenProfile, Document, Link, Scope, counted, is_same_file, resolve};
use crate::formats::{Effect, Error, Rule, Selector};
use crate::import::is_map;

/// How many of a map's layers, classes and so on an error lists.
const LISTED: usize = 80;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "SEL is terms joined by commas, all of which must hold: layer:NAME, class:NAME, prop:KEY[=VALUE], \
    value:N, tag:NAME, entity:NAME, name:NAME, has:shapes. Repeating a flag means \"or\". With no rule, those of an \
    existing level are kept, or else they are guessed."
)]
pub(super) struct Options {
    /// A Tiled map (.tmx, .tmj, .json) or an LDtk project (.ldtk)
    map: PathBuf,
    /// The level to write, or to update
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Take one level of an LDtk project, in place of all of them joined
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// What stops a body from every side
    #[arg(long, value_name = "SEL")]
    solid: Vec<Selector>,
    /// What carries it from above only
    #[arg(long, value_name = "SEL")]
    one_way: Vec<Selector>,
    /// What it climbs
    #[arg(long, value_name = "SEL")]
    ladder: Vec<Selector>,
    /// What kills it
    #[arg(long, value_name = "SEL")]
    hazard: Vec<Selector>,
    /// What is left out, whatever other rules say
    #[arg(long, value_name = "SEL")]
    ignore: Vec<Selector>,
    /// Count nodes for this profile in place of the level's list
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let Options { map, output, solid, one_way, ladder, hazard, ignore, .. } = options;
    if is_map(output) {
        return Err(Error::new("is named like a map; a level's name ends in .ron").in_file(output));
    }
    // An empty file, as a script makes to reserve a name, holds nothing to lose.
    let is_update = std::fs::metadata(output).is_ok_and(|file| file.len() > 0);
    let existing = is_update.then(|| Document::open(output)).transpose()?;
    let before = existing.as_ref().and_then(|document| document.level().source.clone());
    let is_same_map = |path: &str| {
        existing.as_ref().is_some_and(|document| is_same_file(&resolve(document.folder(), path), map))
    };
    let level = options.level.clone().or(before
        .as_ref()
        .filter(|source| is_same_map(&source.path))
        .and_then(|source| source.level.clone()));
    let link = Link::load(map, level.as_deref())?;

    let given = Rule::all([solid, one_way, ladder, hazard, ignore].map(Vec::clone));
    let is_idle = |rule: &Rule| link.map.selected(&rule.selector).next().is_none();
    if let Some(idle) = given.iter().find(|rule| is_idle(rule)) {
        return Err(nothing(&link, &format!("{idle} matches nothing")));
    }
    let ((rules, doubt), how) = match before {
        _ if !given.is_empty() => ((given, None), "rules"),
        Some(source) if !source.rules.is_empty() => ((source.rules, None), "rules kept"),
        _ => (link.guess(), "rules guessed"),
    };
    if rules.iter().all(is_idle) {
        return Err(nothing(&link, "no rule finds anything solid; give one with --solid"));
    }
    let mut document = existing.map_or_else(|| Document::unsaved_at(output, link.blank()), Ok)?;
    let (edit, mut warnings) = link.import(&document, rules.clone())?;
    warnings.splice(0..0, doubt);
    document.apply(&edit).map_err(Error::new)?;
    let (level, recordings) = (document.level(), document.recordings());
    let surveys = match &options.profile {
        Some(choice) => {
            vec![Survey::new(level, &ChosenProfile::new(level, choice)?.profile, recordings, None)]
        }
        None => Survey::all(level, recordings),
    };
    let (shapes, nodes) = (level.shapes.len(), surveys.iter().map(|survey| survey.graph.nodes().len()).sum());
    let broken: Vec<_> =
        surveys.iter().flat_map(Survey::broken).map(|(edge, fault)| (edge.id, fault)).collect();
    warnings.extend(broken.iter().map(|(id, fault)| format!("edge {id} is broken: {fault}")));
    document.save_or_keep_both(Scope::Changed)?;
    let notices = [
        document.hidden_work(&Vec::from_iter(surveys.iter().map(Survey::name))),
        document.stale_bakes(&surveys),
    ];
    warnings.extend(notices.iter().flatten().map(|notice| with_remedy(notice, &document)));

    for warning in &warnings {
        warn(warning);
    }
    let flags = rules.iter().map(Rule::to_string).collect::<Vec<_>>().join(" ");
    let verb = if is_update { "updated" } else { "wrote" };
    let lines = vec![
        format!("{how}: {flags}"),
        format!("{verb} {}: {}, {}", output.display(), counted(shapes, "shape"), counted(nodes, "node")),
    ];
    let by_effect: serde_json::Map<_, _> =
        Effect::ALL.iter().map(|effect| (effect.key(), effect.selectors(&rules).into())).collect();
    let broken: Vec<_> =
        broken.iter().map(|(id, fault)| json!({"id": id, "reason": fault.to_string()})).collect();
    let json = json!({"rules": by_effect, "flags": flags, "warnings": warnings, "shapes": shapes, "nodes": nodes, "broken": broken});
    Ok(Report { lines, json: options.json.then_some(json), failed: false })
}

/// An error that lists what the map does have.
fn nothing(link: &Link, cause: &str) -> Error {
    let all = link.map.catalogue();
    let mut list: String =
        all.iter().take(LISTED).map(|(selector, note)| format!("\n  {selector} {note}")).collect();
    list.extend((all.len() > LISTED).then(|| format!("\n  and {} more", all.len() - LISTED)));
    Error::new(format!(
        "{cause}. The map has{}",
        if list.is_empty() { " no tiles or shapes".into() } else { format!(":{list}") }
    ))
    .in_file(&link.path)
}

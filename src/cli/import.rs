//! `hopgraph import`

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::bake::bake_if_stale;
use super::export::export_level;
use super::losses;
use super::options::Source;
use super::report::{Report, holding_back, say, stale_bakes, warn, with_remedy};
use super::rule_choice::{Chosen, choose_rules};
use super::rule_flags::RuleFlags;
use crate::author::ProvenGraph;
use crate::document::{
    ChosenProfile, Document, Link, Notice, Remarks, Request, Scope, Tags, counted, is_same_file,
    level_of_former_name, real, resolve,
};
use crate::formats::{Effect, Error, Level, Rule, Selector, shell_word};
use crate::import::is_map;
use crate::nav::Origin;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "SEL is terms joined by commas, all of which must hold: layer:NAME, class:NAME, prop:KEY[=VALUE], \
    value:N, tile:A[-B], tag:NAME, entity:NAME, name:NAME, has:shapes. Repeating a flag means \"or\". --solid gives \
    the rules afresh, as does --one-way for a new level. Otherwise the rules of an existing level are kept, or else they \
    are guessed, and the flags add to them."
)]
pub(super) struct Options {
    /// A Tiled map or world (.tmx, .tmj, .json, .world), an LDtk project (.ldtk) or a Godot scene (.tscn)
    map: PathBuf,
    /// The level to write, or to update
    #[arg(short, long, value_name = "LEVEL")]
    output: PathBuf,
    /// Take one level of a project or a world, in place of all of them joined
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
    /// Take away the level's rules that have this selector
    #[arg(long, value_name = "SEL")]
    drop: Vec<Selector>,
    /// Give the level no bounds, or take away those of the map
    #[arg(long)]
    no_bounds: bool,
    /// Give an existing level the map's bounds, as a new one gets them
    #[arg(long, conflicts_with = "no_bounds")]
    bounds: bool,
    /// Bring back the map's shapes that were changed or erased in the level
    #[arg(long)]
    reset: bool,
    /// Then bake the level, unless its bake is up to date
    #[arg(long)]
    bake: bool,
    /// Then write the file that a game loads: FILE.json or FILE.ron
    #[arg(long, value_name = "FILE")]
    export: Option<PathBuf>,
    /// Count nodes, bake and export for this profile in place of the level's list
    #[arg(long, value_name = "NAME|FILE")]
    profile: Option<String>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let mut said = Vec::new();
    let mut report = saying_once(&mut said, || import(options))?;
    let outcome = follow_up(options, &mut report, &mut said);
    // The level is saved by now, which an error alone would not tell.
    if outcome.is_err() {
        report.lines.iter().for_each(|line| say(line));
    }
    outcome.map(|()| report)
}

/// Adds to `report` what `--bake` and `--export` ask for.
fn follow_up(options: &Options, report: &mut Report, said: &mut Vec<String>) -> Result<(), Error> {
    let source = Source { level: options.output.clone(), profile: options.profile.clone() };
    let mut json = Vec::new();
    if options.bake {
        let baked = saying_once(said, || bake_if_stale(&source, options.json))?;
        let baked = baked
            .unwrap_or_else(|| Report { lines: vec!["the bake is up to date".into()], ..Report::default() });
        report.lines.extend(baked.lines);
        json.push(("bake", baked.json.into()));
    }
    if let Some(path) = &options.export {
        let exported = saying_once(said, || export_level(&source, path, true, false))?.unwrap_or_default();
        report.lines.extend(exported.lines);
        report.failed |= exported.failed;
        json.push(("exported", (!exported.failed).into()));
    }
    if let Some(Value::Object(all)) = &mut report.json {
        all.extend(json.into_iter().map(|(key, value)| (key.into(), value)));
    }
    Ok(())
}

/// Does a `step`, without the warnings that an earlier one has `said`.
fn saying_once<T>(said: &mut Vec<String>, step: impl FnOnce() -> T) -> T {
    let (outcome, mut lines) = holding_back(step);
    lines.retain(|line| !said.contains(line));
    lines.iter().for_each(|line| say(line));
    said.extend(lines);
    outcome
}

fn import(options: &Options) -> Result<Report, Error> {
    let Options { map, output, .. } = options;
    if is_map(output) {
        return Err(Error::new("is named like a map; a level's name ends in .ron").in_file(output));
    }
    // An empty file, as a script makes to reserve a name, holds nothing to lose.
    let is_update = std::fs::metadata(output).is_ok_and(|file| file.len() > 0);
    let existing = is_update.then(|| Document::open(output)).transpose()?;
    if options.bake || options.export.is_some() {
        existing.iter().try_for_each(losses::check_edges)?;
    }
    let before = existing.as_ref().and_then(|document| document.level().source.clone());
    let is_same_map = |path: &str| {
        existing.as_ref().is_some_and(|document| is_same_file(&resolve(document.folder(), path), map))
    };
    let level = options.level.clone().or(before
        .as_ref()
        .filter(|source| is_same_map(&source.path))
        .and_then(|source| source.level.clone()));
    let link = Link::load(map, level.as_deref())?;

    let old = existing.as_ref().map(Document::level);
    let Chosen { rules, doubts, how, mut news } =
        choose_rules(&link, old, options.rules.all(), &options.drop)?;
    let last = old.and_then(Level::last_import).cloned();
    let bounds = (options.no_bounds || options.bounds || !is_update).then_some(!options.no_bounds);
    let mut document = existing.map_or_else(|| Document::unsaved_at(output, link.blank()), Ok)?;
    let (edit, Remarks { mut warnings, held, .. }) = link
        .import(&document, Request { rules: rules.clone(), bounds, resets: options.reset, is_final: true })?;
    document.apply(&edit).map_err(Error::new)?;
    let (level, recordings) = (document.level(), document.recordings());
    if !is_update {
        news.lacking.extend(level_of_former_name(map, &level.shapes).map(|former| renamed(map, &former)));
    }
    let is_incomplete = !news.lacking.is_empty()
        || level.last_import().zip(last).is_some_and(|(now, last)| now.lacks_more_than(&last));
    warnings.splice(0..0, news.warnings());
    let proven_graphs = match &options.profile {
        Some(choice) => {
            vec![ProvenGraph::new(level, &ChosenProfile::new(level, choice)?.profile, recordings, None)]
        }
        None => ProvenGraph::all(level, recordings),
    };
    if let Some(path) = &options.export {
        losses::check_profiles(&proven_graphs, path)?;
    }
    let (shapes, nodes) =
        (level.shapes.len(), proven_graphs.iter().map(|proven_graph| proven_graph.graph.nodes().len()).sum());
    let mut broken = Vec::new();
    for proven_graph in proven_graphs.iter().filter(|proven_graph| proven_graph.broken_count() > 0) {
        let tags = Tags::of(level, proven_graph.terrain());
        // The bake replaces its own edges, and tells of any that it has to keep.
        let own = proven_graph.broken().filter(|(edge, _)| !options.bake || edge.origin != Origin::Baked);
        broken.extend(own.map(|(edge, fault)| (edge.id, fault.renumbered(|node| tags.number(node)))));
    }
    warnings.extend(broken.iter().map(|(id, fault)| format!("edge {id} is broken: {fault}")));
    document.save_or_keep_both(Scope::Changed)?;
    let mut notices = document.hidden_work(&Vec::from_iter(proven_graphs.iter().map(ProvenGraph::name)));
    // A bake changes what the level lacks of another file, and then tells of that itself.
    if options.bake && !proven_graphs.iter().all(|proven_graph| document.is_baked(proven_graph)) {
        notices.retain(|notice| !matches!(notice, Notice::UnusedFile { .. }));
    }
    warnings.extend(notices.iter().map(|notice| with_remedy(notice, &document)));
    if !options.bake {
        warnings.extend(stale_bakes(&document, &proven_graphs));
    }

    for doubt in &doubts {
        warn(&format!("the guess is unsure: {doubt}"));
    }
    for warning in &warnings {
        warn(warning);
    }
    let (flags, verb) = (Rule::flags(&rules), if is_update { "updated" } else { "wrote" });
    let mut lines = vec![
        format!("{how}: {flags}"),
        format!("{verb} {}: {}, {}", output.display(), counted(shapes, "shape"), counted(nodes, "node")),
    ];
    lines.extend(
        (held > 0).then(|| format!("kept {} to the map; --reset undoes that", counted(held, "change"))),
    );
    // An editor's hook shows nothing of a command that exits with 0.
    let failed = is_incomplete && options.export.is_some();
    lines.extend(
        failed.then(|| "the level goes without something that you may want: see the warnings".into()),
    );
    let by_effect: serde_json::Map<_, _> =
        Effect::ALL.iter().map(|effect| (effect.key(), Rule::texts(&rules, effect).into())).collect();
    let broken: Vec<_> =
        broken.iter().map(|(id, fault)| json!({"id": id, "reason": fault.to_string()})).collect();
    let json = json!({
        "rules": by_effect, "flags": flags, "doubts": doubts, "warnings": warnings,
        "shapes": shapes, "nodes": nodes, "broken": broken,
    });
    Ok(Report { lines, json: options.json.then_some(json), failed })
}

/// A warning that `map` is what the level `former` was made from.
fn renamed(map: &Path, former: &Path) -> String {
    let former = pathdiff::diff_paths(former, real(Path::new("."))).unwrap_or(former.to_owned());
    let [map, former] = [map, &former].map(|path| shell_word(&path.to_string_lossy()));
    format!(
        "{former} was made from a map like this one, which is gone. If the map was renamed, keep that level's rules and edges \
         with `hopgraph import {map} -o {former}`"
    )
}

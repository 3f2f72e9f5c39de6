//! `hopgraph playtest`

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::options::Source;
use super::report::{Report, warn_of_broken};
use crate::author::Playtest;
use crate::document::counted;
use crate::formats::Error;
use crate::sim::Input;

#[derive(Debug, clap::Args)]
pub(super) struct Options {
    #[command(flatten)]
    source: Source,
    /// How long to run for
    #[arg(long, value_name = "N", default_value_t = 3600, value_parser = clap::value_parser!(u32).range(..=100_000_000))]
    ticks: u32,
    /// Decides every choice that is left to chance
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub(super) fn run(options: &Options) -> Result<Report, Error> {
    let opened = options.source.open()?;
    let (proven_graphs, level) = (opened.all(), opened.level());
    warn_of_broken(&proven_graphs);
    let mut playtest = Playtest::new(&level.playtest, level.start, &proven_graphs, options.seed)
        .map_err(|problems| Error::new(opened.locate(&problems).join("\n")))?;
    for _ in 0..options.ticks {
        playtest.step(Input::NONE, false);
    }

    let Playtest { encounter, uses, stuck, stuck_at, died_at, elections, captures, .. } = &playtest;
    let (agents, deaths, scores) =
        (encounter.agents().len(), died_at.values().sum::<u64>(), Vec::from_iter(encounter.scores()));
    let edges: usize = proven_graphs.iter().map(|proven_graph| proven_graph.graph.edges().len()).sum();
    let mut lines = vec![
        format!(
            "{} for {}: {} stuck, {}",
            counted(agents, "agent"),
            counted(options.ticks as usize, "tick"),
            stuck.len(),
            counted(deaths as usize, "death")
        ),
        format!("{} of {} used", uses.len(), counted(edges, "edge")),
    ];
    lines.extend(most("most used", uses, |id| format!("edge {id}")));
    lines.extend(most("stuck at", stuck_at, |spot| format!("{spot:?}")));
    lines.extend(most("died at", died_at, |spot| format!("{spot:?}")));
    lines.extend(
        [(elections, "election"), (captures, "capture")]
            .iter()
            .filter(|entry| *entry.0 > 0)
            .map(|(count, what)| counted(**count as usize, what)),
    );
    lines.extend(
        (!scores.is_empty())
            .then(|| format!("score: {}", Vec::from_iter(scores.iter().map(u32::to_string)).join(" to "))),
    );
    let spots = |spots: &BTreeMap<_, u64>| {
        Value::from_iter(spots.iter().map(|(at, count)| json!({"at": at, "count": count})))
    };
    let json = json!({
        "agents": agents, "stuck": stuck.len(), "hash": encounter.cast.hash(), "deaths": deaths,
        "elections": elections, "captures": captures, "scores": scores, "stuck_at": spots(stuck_at), "died_at": spots(died_at),
        "edge_uses": Value::from_iter(uses.iter().map(|(id, count)| json!({"id": id, "count": count}))),
    });
    Ok(Report { lines, json: options.json.then_some(json), failed: !stuck.is_empty() })
}

/// The five with the highest counts.
fn most<K>(title: &str, counts: &BTreeMap<K, u64>, name: impl Fn(&K) -> String) -> Option<String> {
    let mut all = Vec::from_iter(counts);
    all.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
    let list = Vec::from_iter(all.iter().take(5).map(|(key, count)| format!("{} x{count}", name(key))));
    (!list.is_empty()).then(|| format!("{title}: {}", list.join(", ")))
}

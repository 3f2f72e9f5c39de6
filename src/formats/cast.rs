//! The `playtest` key of a level.

use serde::Serialize;

use super::Error;
use super::text::find_key;
use crate::behaviour::{Cast, Slot, Sort};

/// A marker a line; nothing for a level that has no playtest.
pub(super) fn write(cast: &Cast) -> String {
    fn inline(value: &impl Serialize) -> String {
        let layout = ron::ser::PrettyConfig::new().depth_limit(0);
        let text = ron::ser::to_string_pretty(value, layout).unwrap_or_default();
        // Whole numbers read better without a fraction. Names are left as they are.
        let mut is_name = false;
        let tidy = |part: &str| {
            let tidied = if is_name { part.into() } else { part.replace(".0,", ",").replace(".0)", ")") };
            is_name = !is_name
                || part.trim_end_matches('"').chars().rev().take_while(|&c| c == '\\').count() % 2 == 1;
            tidied
        };
        text.split_inclusive('"').map(tidy).collect()
    }
    fn list(sort: Sort, markers: &[impl Serialize]) -> String {
        let lines: String =
            markers.iter().map(|marker| format!("            {},\n", inline(marker))).collect();
        if markers.is_empty() { lines } else { format!("        {}: [\n{lines}        ],\n", sort.key()) }
    }
    if cast.is_default() {
        return String::new();
    }
    let lists = [
        list(Sort::Spawner, &cast.spawners),
        list(Sort::Island, &cast.islands),
        list(Sort::PatrolPoint, &cast.patrol_points),
        list(Sort::Objective, &cast.objectives),
        list(Sort::Crowd, &cast.crowds),
        list(Sort::Team, &cast.teams),
        list(Sort::Ball, &cast.balls),
    ];
    format!("    playtest: (\n        player: {},\n{}    ),\n", inline(&cast.player), lists.concat())
}

/// An error at the marker in `slot` of the level `text`, or with none at its `playtest` key.
pub(crate) fn error_at_marker(text: &str, slot: Option<Slot>, cause: impl Into<String>) -> Error {
    let key = slot.map_or("playtest".into(), |(sort, _)| sort.key());
    let list = find_key(text, &key).next().unwrap_or(0);
    let mut depth = 0;
    let mut markers = text[list..].match_indices(['(', ')']).filter(|&(_, bracket)| {
        depth += if bracket == "(" { 1 } else { -1 };
        depth == 1 && bracket == "("
    });
    Error::new(cause).at_offset(
        text,
        list + slot.and_then(|(_, index)| markers.nth(index)).map_or(0, |(offset, _)| offset),
    )
}

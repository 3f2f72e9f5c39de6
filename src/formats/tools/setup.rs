//! The `playtest` key of a level.

use serde::Serialize;

use crate::behaviour::{MarkerId, MarkerKind, PlaytestSetup};
use crate::formats::Error;
use crate::formats::keys::find_key;

/// A marker a line; nothing for a level that has no playtest.
pub(super) fn write(setup: &PlaytestSetup) -> String {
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
    fn list(marker_kind: MarkerKind, markers: &[impl Serialize]) -> String {
        let lines: String =
            markers.iter().map(|marker| format!("            {},\n", inline(marker))).collect();
        if markers.is_empty() {
            lines
        } else {
            format!("        {}: [\n{lines}        ],\n", marker_kind.key())
        }
    }
    if setup.is_default() {
        return String::new();
    }
    let lists = [
        list(MarkerKind::Spawner, &setup.spawners),
        list(MarkerKind::Island, &setup.islands),
        list(MarkerKind::PatrolPoint, &setup.patrol_points),
        list(MarkerKind::Objective, &setup.objectives),
        list(MarkerKind::Crowd, &setup.crowds),
        list(MarkerKind::Team, &setup.teams),
        list(MarkerKind::Ball, &setup.balls),
    ];
    format!("    playtest: (\n        player: {},\n{}    ),\n", inline(&setup.player), lists.concat())
}

/// An error at the marker in `marker_id` of the level `text`, or with none at its `playtest` key.
pub(crate) fn error_at_marker(text: &str, marker_id: Option<MarkerId>, cause: impl Into<String>) -> Error {
    let key = marker_id.map_or("playtest".into(), |(marker_kind, _)| marker_kind.key());
    let list = find_key(text, &key).next().unwrap_or(0);
    let mut depth = 0;
    let mut markers = text[list..].match_indices(['(', ')']).filter(|&(_, bracket)| {
        depth += if bracket == "(" { 1 } else { -1 };
        depth == 1 && bracket == "("
    });
    Error::new(cause).at_offset(
        text,
        list + marker_id.and_then(|(_, index)| markers.nth(index)).map_or(0, |(offset, _)| offset),
    )
}

//! Small pieces of RON that several files share.

use crate::nav::{BakeSettings, BakeStyle};
use crate::sim::Vec2;

/// A RON pair, with no more digits than it takes to read the same numbers back.
pub(super) fn pair(point: Vec2) -> String {
    format!("({}, {})", point.x, point.y)
}

/// A key of a level with an entry on each line; nothing if there are none.
pub(super) fn list(key: &str, entries: impl Iterator<Item = String>) -> String {
    let lines: String = entries.map(|entry| format!("        {entry},\n")).collect();
    if lines.is_empty() { lines } else { format!("    {key}: [\n{lines}    ],\n") }
}

impl BakeSettings {
    /// Returns none for the default, which is left out.
    pub(super) fn write(&self) -> Option<String> {
        let mut keys = Vec::new();
        if self.style != BakeStyle::default() {
            keys.push(format!("style: {:?}", self.style));
        }
        if !self.without.is_empty() {
            let kinds: Vec<String> = self.without.iter().map(|kind| kind.label().replace(' ', "_")).collect();
            keys.push(format!("without: [{}]", kinds.join(", ")));
        }
        (!keys.is_empty()).then(|| format!("({})", keys.join(", ")))
    }
}

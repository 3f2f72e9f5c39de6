//! Which edges are listed and drawn.

use super::analysis::Findings;
use crate::author::Verdict;
use crate::formats::Recording;
use crate::nav::{EdgeKind, Origin};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub text: String,
    pub kind: Option<EdgeKind>,
}

impl Filter {
    pub fn is_on(&self) -> bool {
        self.kind.is_some() || !self.text.trim().is_empty()
    }

    /// Every word typed has to begin a word of the edge's row; a number has to be one.
    pub fn passes(&self, shown: &Findings, edge: &Recording, verdict: &Verdict) -> bool {
        let fits = |word: &str, own: &str| {
            if word.parse::<u32>().is_ok() { own == word } else { own.starts_with(word) }
        };
        let has = |word: &str| {
            summary(shown, edge, verdict)
                .to_lowercase()
                .split([' ', ',', '(', ')'])
                .any(|own| fits(word, own))
        };
        self.kind.is_none_or(|kind| kind == verdict.kind)
            && self.text.to_lowercase().split_whitespace().all(has)
    }
}

/// The edge's row in a list.
pub fn summary(shown: &Findings, edge: &Recording, verdict: &Verdict) -> String {
    let course = verdict
        .outcome
        .as_ref()
        .map_or(format!("at {:.0} {:.0}, broken", edge.start.x, edge.start.y), |edge| {
            format!("{} to {}", shown.title(edge.from.node), shown.title(edge.to.node))
        });
    let origin = if edge.origin == Origin::Baked { "baked" } else { "recorded" };
    let notes = [origin, if edge.enabled { "" } else { "disabled" }, &edge.name]
        .into_iter()
        .filter(|note| !note.is_empty());
    format!("#{}   {} {course}, {}", edge.id, verdict.kind.label(), notes.collect::<Vec<_>>().join(", "))
}

//! What the latest bake did to the ways from the start.

use super::analysis::Findings;
use crate::author::{ProvenGraph, ReachChange};
use crate::document::{Content, reach_changes};
use crate::draw::{Atlas, Ink};
use crate::formats::Recordings;

#[derive(Default)]
pub struct Rebake {
    /// What the bake made of the document.
    content: Content,
    /// For each profile, its lines and their colour.
    pub news: Vec<(Vec<String>, Ink)>,
}

impl Rebake {
    pub fn new(before: &Recordings, after: &Findings) -> Self {
        let tell = |(proven_graph, atlas): (&ProvenGraph, &std::sync::Arc<Atlas>)| {
            let change = ReachChange::new(&after.content.level, before, proven_graph);
            let is_harmless = change.lost.is_empty() && change.further.is_empty();
            (
                reach_changes(&change, |node| atlas.number(node)),
                if is_harmless { Ink::Good } else { Ink::Warning },
            )
        };
        Self {
            content: after.content.clone(),
            news: after.proven_graphs.iter().zip(&after.atlases).map(tell).collect(),
        }
    }

    /// The lines for the profile that is shown, until the next edit.
    pub fn lines(&self, shown: &Findings) -> impl Iterator<Item = (&String, Ink)> {
        let news = self.news.get(shown.profile).filter(|_| self.content.is(&shown.content));
        news.into_iter().flat_map(|(lines, ink)| lines.iter().map(|line| (line, *ink)))
    }
}

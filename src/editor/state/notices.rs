//! What the document has to say about hidden work and stale bakes, kept up to date.

use std::sync::Arc;

use super::analysis::Findings;
use crate::document::{Content, Document, Notice, StaleBake, sentence};

#[derive(Default)]
pub struct Notices {
    pub hidden: Arc<[Notice]>,
    pub stale: Vec<StaleBake>,
    /// What they were worked out for.
    content: Option<Content>,
}

impl Notices {
    /// Catches up with the document, whose `findings` these are. Returns what to say of new hidden work.
    pub fn tend(&mut self, document: &Document, findings: &Findings) -> Vec<String> {
        if self.content.as_ref().is_some_and(|content| content.is(document.content())) {
            return Vec::new();
        }
        self.content = Some(document.content().clone());
        self.stale = findings.proven_graphs.iter().filter_map(|it| document.suspect_bake(it)).collect();
        let before = std::mem::replace(&mut self.hidden, document.hidden_work(&[]).into());
        self.hidden
            .iter()
            .filter(|notice| !before.contains(notice))
            .map(|notice| format!("{} See Problems.", sentence(notice)))
            .collect()
    }

    /// For when the files have changed, though the content may not have.
    pub fn look_again(&mut self) {
        self.content = None;
    }
}

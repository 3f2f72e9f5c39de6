//! What the document has to say about hidden work and stale bakes, kept up to date.

use std::sync::Arc;

use super::session::Session;
use crate::document::{Content, Notice};

#[derive(Default)]
pub struct Notices {
    pub hidden: Arc<[Notice]>,
    pub stale: Vec<Notice>,
    /// What they were worked out for.
    content: Option<Content>,
}

impl Notices {
    /// Catches up with the content, once it is at rest. Returns the hidden work that is news.
    pub fn tend(&mut self, session: &Session) -> Vec<Notice> {
        let document = &session.document;
        let is_current = self.content.as_ref().is_some_and(|content| content.is(document.content()));
        if is_current || document.in_gesture() || session.is_behind() {
            return Vec::new();
        }
        self.content = Some(document.content().clone());
        self.stale = document.stale_bakes(&session.surveys);
        let before = std::mem::replace(&mut self.hidden, document.hidden_work(&[]).into());
        self.hidden.iter().filter(|notice| !before.contains(notice)).cloned().collect()
    }

    /// For when the files have changed, though the content may not have.
    pub fn look_again(&mut self) {
        self.content = None;
    }
}

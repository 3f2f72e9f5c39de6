//! The open document, with all that is worked out from it kept in step.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::author::{Reach, Survey, Verdict};
use crate::document::{Content, Document};
use crate::draw::Atlas;
use crate::formats::Recording;
use crate::nav::{EdgeId, Terrain};

pub struct Session {
    pub document: Document,
    /// One for each profile.
    pub surveys: Vec<Survey>,
    /// The index of the profile that is shown and played.
    pub profile: usize,
    pub atlas: Atlas,
    pub reach: Reach,
    /// What is selected, by index in the level.
    pub shapes: BTreeSet<usize>,
    pub edges: BTreeSet<EdgeId>,
    /// What all of the above was worked out for.
    seen: (Content, usize),
}

impl Session {
    pub fn new(document: Document) -> Self {
        let (shapes, edges, seen) = (BTreeSet::new(), BTreeSet::new(), (Content::default(), 0));
        let mut session = Self {
            document,
            surveys: Vec::new(),
            profile: 0,
            atlas: Atlas::default(),
            reach: Reach::default(),
            shapes,
            edges,
            seen,
        };
        session.refresh();
        session
    }

    pub fn survey(&self) -> &Survey {
        &self.surveys[self.profile]
    }

    pub fn terrain(&self) -> &Terrain {
        self.survey().terrain()
    }

    /// The selected edge, if there is exactly one.
    pub fn edge(&self) -> Option<(Arc<Recording>, Arc<Verdict>)> {
        self.survey().edges.get(self.edges.first().filter(|_| self.edges.len() == 1)?).cloned()
    }

    pub fn selected_edges(&self) -> impl Iterator<Item = &Recording> {
        self.edges.iter().filter_map(|&id| self.document.recordings().get(id)).map(|edge| &**edge)
    }

    /// Catches up with the document and the chosen profile. It is cheap when neither has changed.
    pub fn refresh(&mut self) {
        let Content { level, recordings } = self.document.content();
        if !self.seen.0.is(self.document.content()) {
            let earlier = |name: &str| self.surveys.iter().find(|survey| survey.name() == name);
            self.surveys = level
                .profiles()
                .map(|profile| Survey::new(level, profile, recordings, earlier(&profile.name)))
                .collect();
        } else if self.seen.1 == self.profile {
            return;
        }
        self.profile = self.profile.min(self.surveys.len() - 1);
        let survey = &self.surveys[self.profile];
        if self.atlas.fingerprint != survey.terrain().fingerprint {
            self.atlas = Atlas::new(survey.terrain());
        }
        self.reach = Reach::new(level, &survey.graph);
        self.shapes.retain(|&index| index < level.shapes.len());
        self.edges.retain(|id| survey.edges.contains_key(id));
        self.seen = (self.document.content().clone(), self.profile);
    }
}

//! Work on the document or its files that may take longer than a frame.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::state::prompt::{AfterConflict, Next, Purpose};
use crate::author::Bake;
use crate::document::Keep;
use crate::formats::Rule;
use crate::nav::EdgeId;

#[derive(Clone)]
pub enum Task {
    /// Leaves the document, asking first if work would be lost.
    Leave(Next),
    Open(PathBuf),
    Save(Option<Next>),
    /// The path is complete, and whatever it replaces has been asked about.
    UsePath(Purpose, PathBuf),
    /// Takes in what something else has written to the level's files, or asks whose change to keep.
    FollowDisk,
    Resolve(Keep, AfterConflict),
    /// Reads the level's map, and imports it again if it has changed.
    FollowMap,
    Import(Vec<Rule>),
    /// With none, every broken edge.
    Repair(Option<BTreeSet<EdgeId>>),
    TakeBake {
        bakes: Vec<Bake>,
        /// Whether it was asked for, and so is a step of its own in the history.
        asked: bool,
    },
}

//! The map behind the open level, and its art.

use std::path::PathBuf;
use std::sync::Arc;

use crate::document::{Link, Stamp};
use crate::draw::Art;
use crate::formats::{Background, Selector};

#[derive(Default)]
pub struct Upstream {
    pub link: Option<Arc<Link>>,
    /// The layers, classes and so on of the map.
    pub catalogue: Vec<(Selector, String)>,
    pub warnings: Vec<String>,
    /// Why the map could not be read.
    pub error: Option<String>,
    /// The map that the level names, and which level of it.
    pub named: Option<(PathBuf, Option<String>)>,
    /// The map's files, as they were when last read.
    pub watched: Vec<(PathBuf, Stamp)>,
    pub art: Option<(Art, egui::TextureHandle)>,
    /// The background and the map's hash that `art` is for.
    pub painted: (Option<Background>, String),
}

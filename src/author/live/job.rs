//! A search that is under way.

use std::fmt;
use std::pin::Pin;
use std::sync::Arc;

use crate::nav::{Edge, Terrain};

pub(super) struct Job {
    /// What it searches.
    pub terrain: Arc<Terrain>,
    pub work: Pin<Box<dyn Future<Output = Vec<Edge>> + Send + Sync>>,
}

impl fmt::Debug for Job {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Job").finish_non_exhaustive()
    }
}

//! A trace from the game that is laid over the level, and the profile that was fitted to it.

use std::path::PathBuf;
use std::sync::Arc;

use super::analysis::Findings;
use crate::author::{Attempts, ControlNames, FittedTrace, Hints, LaidTrace, Verdicts};
use crate::formats::Trace;
use crate::nav::EdgeId;
use crate::sim::{Bounds, Vec2};

/// The Trace panel's names for its fields.
pub const FIELDS: ControlNames = ControlNames { scale: "Scale", offset: "Offset", size: "the size" };

/// A trace that is open in the window. Cloning it is cheap.
#[derive(Clone)]
pub struct Tracing {
    pub path: PathBuf,
    pub trace: Arc<Trace>,
    pub hints: Hints,
    /// Whether its moves count as tries of edges, though it names none.
    pub guesses_edges: bool,
    /// Or why it does not match the level.
    pub reading: Result<Arc<Reading>, String>,
    /// What `subject` gave when it was read.
    pub read_for: (u64, u64),
    pub fit: Option<Result<Arc<FittedTrace>, String>>,
}

/// What the trace says about the profile that is shown.
pub struct Reading {
    pub takes: LaidTrace,
    /// Its path in short stretches, each with its box.
    pub stretches: Vec<(Bounds, Vec<Vec2>)>,
    pub verdicts: Verdicts,
}

impl Tracing {
    /// All that a reading depends on besides the trace.
    pub fn subject(findings: &Findings) -> (u64, u64) {
        (findings.terrain().fingerprint, findings.proven_graph().graph.layout)
    }

    pub fn fitted(&self) -> Option<&FittedTrace> {
        self.fit.as_ref()?.as_deref().ok()
    }

    /// Whether it says which edge each move was meant to be.
    pub fn tells_edges(&self) -> bool {
        self.trace.names_edges || self.reading.as_ref().is_ok_and(|reading| reading.takes.is_a_drills)
    }

    pub fn has_failed(&self, edge: EdgeId) -> bool {
        self.reading.as_ref().is_ok_and(|reading| reading.verdicts.failed.contains(&edge))
    }

    /// The edges that were missed at least once.
    pub fn missed(&self) -> impl Iterator<Item = (EdgeId, &Attempts)> {
        let all = self
            .reading
            .iter()
            .filter(|_| self.tells_edges() || self.guesses_edges)
            .flat_map(|reading| &reading.verdicts.attempts);
        all.filter(|(_, attempts)| !attempts.failures.is_empty()).map(|(&id, attempts)| (id, attempts))
    }
}

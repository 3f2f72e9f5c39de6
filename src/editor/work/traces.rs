//! Reading a trace on the level, fitting a profile to it, and making edges of it.

use std::path::Path;
use std::sync::Arc;

use super::workbench::Workbench;
use crate::author::{Hints, LaidTrace, TraceError, Traced, fit, record_trace, verdicts};
use crate::document::{Edit, counted, sentence};
use crate::draw::Ink;
use crate::editor::action::Action;
use crate::editor::state::analysis::Findings;
use crate::editor::state::layout::Panel;
use crate::editor::state::tracing::{FIELDS, Reading, Tracing};
use crate::formats::{Error, Trace, read_text};
use crate::sim::{Bounds, Vec2};

/// How many ticks of a path are drawn or left out together.
const STRETCH: usize = 64;

pub(super) fn open(bench: &mut Workbench, path: &Path, then_fit: bool) -> Result<(), Error> {
    let trace = Arc::new(Trace::read(&read_text(path)?).map_err(|error| error.in_file(path))?);
    let (reading, hints) = (Err(String::new()), Hints::default());
    bench.materials.tracing = Some(Tracing {
        path: path.to_owned(),
        trace,
        hints,
        guesses_edges: false,
        reading,
        read_for: (0, 0),
        fit: None,
    });
    read(bench, hints);
    if then_fit {
        fit_profile(bench);
    }
    bench.out.push(Action::Show(Panel::Trace));
    Ok(())
}

pub(super) fn read(bench: &mut Workbench, hints: Hints) {
    let findings = bench.findings();
    let Some(tracing) = &mut bench.materials.tracing else { return };
    // Why a fit failed may no longer hold.
    tracing.fit.take_if(|fit| fit.is_err());
    tracing.hints = hints;
    tracing.read_for = Tracing::subject(&findings);
    tracing.reading = reading(tracing, &findings).map(Arc::new).map_err(|error| told(error, tracing));
    bench.out.push(Action::SetTracing(Some(tracing.clone())));
}

fn reading(tracing: &Tracing, findings: &Findings) -> Result<Reading, TraceError> {
    let takes = LaidTrace::new(&tracing.trace, findings.terrain(), tracing.hints)?;
    let mut stretches = Vec::new();
    for take in &takes.takes.0 {
        for start in (0..take.len()).step_by(STRETCH) {
            let path = Vec::from_iter(take[start..].iter().take(STRETCH + 1).map(|row| row.feet));
            stretches.push((Bounds::around(path.iter().copied()), path));
        }
    }
    Ok(Reading { verdicts: verdicts(&findings.proven_graph().graph, &takes).0, stretches, takes })
}

/// For a body of the size of the profile that is shown.
pub(super) fn fit_profile(bench: &mut Workbench) {
    let findings = bench.findings();
    let Some(tracing) = &mut bench.materials.tracing else { return };
    let profile = findings.terrain().profile();
    let found =
        fit(bench.document.level(), &tracing.trace, Vec2::new(profile.width, profile.height), tracing.hints);
    tracing.fit = Some(found.map(Arc::new).map_err(|error| told(error, tracing)));
    bench.out.push(Action::SetTracing(Some(tracing.clone())));
}

pub(super) fn record(bench: &mut Workbench) {
    let findings = bench.findings();
    let Some(tracing) = &bench.materials.tracing else { return };
    let outcomes = match LaidTrace::new(&tracing.trace, findings.terrain(), tracing.hints) {
        Ok(takes) => record_trace(findings.proven_graph(), &takes.takes),
        Err(error) => return bench.out.say(told(error, tracing), Ink::Warning),
    };
    let (mut made, mut known) = (Vec::new(), 0);
    for (_, outcome) in &outcomes {
        match outcome {
            Traced::New(new) => made.push(new.0.clone()),
            Traced::Known => known += 1,
            Traced::Unsound(_) => {}
        }
    }
    let (moves, links) = (counted(outcomes.len(), "move"), made.iter().filter(|edge| edge.is_link()).count());
    let text = format!(
        "Of {moves}, {known} were known. Recorded {}, {links} of them as links.",
        counted(made.len(), "edge")
    );
    if bench.apply(&Edit::AddEdges(made)) {
        bench.out.say(text, Ink::Good);
    }
}

fn told(error: TraceError, tracing: &Tracing) -> String {
    sentence(&error.worded(FIELDS).in_file(Path::new(tracing.path.file_name().unwrap_or_default())))
}

//! Takes any bytes through a reader and on to nodes, edges and a follower.

use std::path::Path;

use crate::author::{Hints, LaidTrace, ProvenGraph, fit, record_trace, verdicts};
use crate::document::Link;
use crate::formats::{Export, Level, Recordings, RecordingsFile, Trace, read_profile, read_text};
use crate::nav::{Follower, Graph, Pilot, Planner, Seen};
use crate::sim::{Body, Runs};

const LEVEL: &str = include_str!("../../levels/demo.ron");

/// Reads `file` as `reader` says: level, recordings, profile, buttons, trace, export, tiled, ldtk or godot. True if it
/// is accepted. A panic or a hang is a bug, and so is a file that does not read back as it was written.
pub fn fuzz(reader: &str, file: &Path) -> bool {
    read(reader, file).is_some()
}

fn read(reader: &str, file: &Path) -> Option<()> {
    let level_of = |text: &str| Level::read_alone(text).ok();
    let (text, mut level, mut recordings) = (read_text(file).ok()?, level_of(LEVEL)?, Recordings::default());
    match reader {
        "level" => {
            level = level_of(&text)?;
            assert_eq!(level_of(&level.write()).as_ref(), Some(&level));
            let moved = Level { start: Some((1.0, 2.0).into()), shapes: Vec::new(), ..level.clone() };
            assert_eq!(level_of(&moved.write_over(&text, &level)), Some(moved));
        }
        "recordings" => {
            recordings = Recordings::read(&text).ok()?;
            assert_eq!(Recordings::read(&recordings.write()).as_ref(), Ok(&recordings));
            let rewritten = RecordingsFile::new(&recordings, Vec::new()).write_over(&text);
            assert_eq!(Recordings::read(&rewritten).as_ref(), Ok(&recordings));
        }
        "profile" => level.profiles = vec![read_profile(&text).ok()?.into()],
        "buttons" => {
            let (runs, proven_graph) =
                (text.parse::<Runs>().ok()?, ProvenGraph::all(&level, &recordings).pop()?);
            assert_eq!(runs.to_string().parse().as_ref(), Ok(&runs));
            let (mut body, mut recorder) = (Body::new(level.start?), crate::author::Recorder::default());
            let mut state = proven_graph.graph.world().start();
            for &input in runs.iter().take(2000) {
                recorder.step(&proven_graph, &mut body, input, &mut state);
                state.advance();
            }
        }
        "trace" => {
            let (trace, proven_graph) =
                (Trace::read(&text).ok()?, ProvenGraph::all(&level, &recordings).pop()?);
            let takes = LaidTrace::new(&trace, proven_graph.terrain(), Hints::default()).ok()?;
            record_trace(&proven_graph, &takes.takes);
            verdicts(&proven_graph.graph, &takes);
            level.profiles =
                vec![fit(&level, &trace, (12.0, 24.0).into(), Hints::default()).ok()?.fit.profile.into()];
        }
        "export" => {
            let export = Export::parse(&text).ok()?;
            export.graphs().iter().for_each(follow);
            if let Ok(mut encounter) = export.encounter(0) {
                encounter.step(Default::default(), false);
            }
            return Some(());
        }
        _ => {
            let link = Link::load(file, None).ok()?;
            let document = link.document(link.guess().rules).ok()?;
            level = level_of(&document.level().write()).expect("an imported level reads back");
        }
    }
    let graphs = ProvenGraph::graphs(&ProvenGraph::all(&level, &recordings));
    for graph in graphs.iter() {
        follow(graph);
    }
    let encounter = crate::encounter::Encounter::new(&level.playtest, &graphs, level.start, 0);
    if let Ok(mut encounter) = encounter {
        for _ in 0..3 {
            encounter.step(Default::default(), false);
        }
    }
    Some(())
}

fn follow(graph: &Graph) {
    let (mut follower, mut planner) = (Follower::new(graph, (0.0, 400.0)), Planner::new());
    follower.set_target((600.0, 200.0));
    let (mut pilot, mut body) = (Pilot::new(), *follower.body());
    pilot.set_target((600.0, 200.0));
    for _ in 0..60 {
        follower.step(graph, &mut planner);
        let input =
            pilot.step(graph, &mut planner, Seen::new(body.position(), body.velocity(), body.stance()));
        graph.world().step(&mut body, input);
    }
}

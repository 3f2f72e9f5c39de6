//! The window's frames: at rest, during a drag, and while slow work goes on beside them.

use std::path::Path;
use std::time::Duration;

use hopgraph::bench::{Chore, Frames};

use super::{best, timed};

const FRAME: Duration = Duration::from_millis(16);

/// Frames that follow the end of a chore, to show what it has brought.
const AFTERWARD: usize = 10;

pub fn measure(folder: &Path) {
    let data = tempfile::tempdir().unwrap();
    let mut frames = Frames::new(&folder.join("world.ron"), data.path()).unwrap();
    let still = best(60, || frames.frame());
    frames.press(true);
    let mut dragging: Vec<Duration> = (0..240)
        .map(|frame| {
            let time = timed(|| {
                assert!(frames.drag(if frame % 60 < 30 { 7.0 } else { -6.0 }) || frame < 5 || frame % 60 > 50)
            });
            std::thread::sleep(Duration::from_millis(16).saturating_sub(time));
            time
        })
        .collect();
    frames.drag(40.0);
    frames.press(false);
    let lag = timed(|| {
        while frames.is_behind() {
            std::thread::sleep(Duration::from_millis(8));
            frames.frame();
        }
    });
    frames.fit();
    dragging.sort();
    println!(
        "  a frame: {still:.1?} at 100%, {:.1?} with all in view; dragging: {:.1?} median, {:.1?} worst, verdicts {lag:.0?} behind",
        best(20, || frames.frame()),
        dragging[dragging.len() / 2],
        dragging[dragging.len() - 1],
    );
}

/// The longest frame of each chore, against the median frame of the same view at rest.
pub fn measure_chores(folder: &Path) {
    let scratch = tempfile::tempdir().unwrap();
    for name in ["world.ron", "world.edges.ron"] {
        std::fs::copy(folder.join(name), scratch.path().join(name)).unwrap();
    }
    let level = scratch.path().join("world.ron");
    let mut frames = Frames::new(&level, &scratch.path().join("data")).unwrap();
    for (name, chore) in [
        ("save", Chore::Save),
        ("export", Chore::Export(scratch.path().join("world.json"))),
        ("repair", Chore::Repair),
        ("taking in a bake", Chore::TakeBake),
        ("open", Chore::Open(level)),
    ] {
        frames.prepare(&chore);
        let mut times = vec![paced(|| frames.start(chore))];
        while frames.is_busy() {
            let time = paced(|| frames.frame());
            times.extend((!frames.is_baking()).then_some(time));
        }
        let said = frames.messages().into_iter().next().unwrap_or_default();
        times.extend((0..AFTERWARD).map(|_| paced(|| frames.frame())));
        let mut at_rest: Vec<Duration> = (0..61).map(|_| paced(|| frames.frame())).collect();
        at_rest.sort();
        let (ordinary, worst) = (at_rest[at_rest.len() / 2], *times.iter().max().unwrap());
        let ratio = worst.div_duration_f64(ordinary);
        println!(
            "  {name}: {worst:.1?} at worst in {} frames, {ratio:.1}x {ordinary:.1?}. {said}",
            times.len()
        );
    }
}

/// Times `frame`, and waits for the next to be due.
fn paced(frame: impl FnOnce()) -> Duration {
    let time = timed(frame);
    std::thread::sleep(FRAME.saturating_sub(time));
    time
}

//! What has happened in an encounter, and how its game stands.

use hopgraph::Happening;

use super::HgEncounter;
use super::agents::number;
use crate::Out;
use crate::arguments::{HgPoint, copy_list};
use crate::status::{Status, given, guarded};

#[repr(C)]
pub struct HgHappening {
    kind: u32,
    agent: i32,
    other: i32,
    which: u32,
}

#[repr(C)]
pub struct HgObjective {
    position: [f64; 2],
    charge: f64,
}

impl From<&Happening> for HgHappening {
    fn from(happening: &Happening) -> Self {
        let (kind, agent, other, which) = match *happening {
            Happening::TookEdge(agent, edge) => (0, Some(agent), None, edge.0),
            Happening::Stuck(agent) => (1, Some(agent), None, 0),
            Happening::Struck(agent) => (2, Some(agent), None, 0),
            Happening::Hit(agent, victim) => (3, Some(agent), Some(victim), 0),
            Happening::Died(agent) => (4, Some(agent), None, 0),
            Happening::Charged(objective) => (5, None, None, objective as u32),
            Happening::Drained(objective) => (6, None, None, objective as u32),
            Happening::Captured(island) => (7, None, None, island as u32),
            Happening::Voted(agent, choice) => (8, Some(agent), Some(choice), 0),
            Happening::Elected(agent) => (9, Some(agent), None, 0),
            Happening::TookBall(agent) => (10, Some(agent), None, 0),
            Happening::Scored(agent) => (11, Some(agent), None, 0),
            Happening::Forced(agent, gate) => (12, Some(agent), None, gate.0.into()),
            _ => (u32::MAX, None, None, 0),
        };
        Self { kind, agent: number(agent), other: number(other), which }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_happenings(
    encounter: Option<&HgEncounter>,
    happenings: *mut HgHappening,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let all = given(encounter, "encounter")?.happenings.iter().map(HgHappening::from);
        unsafe { copy_list(all, "happenings", happenings, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_objectives(
    encounter: Option<&HgEncounter>,
    objectives: *mut HgObjective,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let all = given(encounter, "encounter")?.encounter.objectives();
        let all = Vec::from_iter(all.map(|(at, charge)| HgObjective { position: [at.x, at.y], charge }));
        unsafe { copy_list(all.into_iter(), "objectives", objectives, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_encounter_scores(
    encounter: Option<&HgEncounter>,
    scores: *mut u32,
    capacity: usize,
    count: Out<usize>,
) -> Status {
    guarded(|| {
        let all = Vec::from_iter(given(encounter, "encounter")?.encounter.scores());
        unsafe { copy_list(all.into_iter(), "scores", scores, capacity, count) }
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_encounter_ball(
    encounter: Option<&HgEncounter>,
    ball: Out<HgPoint>,
    present: Out<i32>,
) -> Status {
    guarded(|| {
        let found = given(encounter, "encounter")?.encounter.ball();
        given(ball, "ball")?.write(found.unwrap_or_default().into());
        given(present, "present")?.write(found.is_some().into());
        Ok(())
    })
}

//! Goals, and how a body behaves among others.

use hopgraph::{Follower, Goal, Pilot};

use crate::arguments::{amount, bad_input, point, slice};
use crate::status::{Failure, Status, given, guarded};

#[repr(C)]
pub struct HgGoal {
    kind: u32,
    flags: u32,
    points: *const [f64; 2],
    count: usize,
    min_distance: f64,
    max_distance: f64,
}

const GOAL_REACH: u32 = 0;
const GOAL_FLEE: u32 = 1;
const GOAL_PATROL: u32 = 2;
const GOAL_WANDER: u32 = 3;
const IN_SIGHT: u32 = 1;

impl HgGoal {
    /// Rust's goals mend what makes no sense, but a game is better served by being told.
    unsafe fn read(&self) -> Result<Goal, Failure> {
        if self.flags & !IN_SIGHT != 0 {
            return Err(bad_input(format!("the goal's flags are {}, but the only flag is 1", self.flags)));
        }
        if self.points.is_null() && self.count > 0 {
            return Err(bad_input(format!("the goal's count is {}, but `points` is null", self.count)));
        }
        let points = unsafe { slice(self.points, self.count, "points") }?;
        for (index, &[x, y]) in points.iter().enumerate() {
            point(x, y, format_args!("the goal's point {index}"))?;
        }
        let mut points = points.iter().map(|&[x, y]| (x, y));
        let min = || amount(self.min_distance, "the goal's minimum distance", "px");
        let max = || amount(self.max_distance, "the goal's maximum distance", "px");
        match self.kind {
            GOAL_REACH => {
                let (min, max) = (min()?, max()?);
                if min > max {
                    let cause =
                        format!("the goal's minimum distance, {min}, is more than its maximum, {max}");
                    return Err(bad_input(cause));
                }
                let goal = Goal::reach(points, min..=max);
                Ok(if self.flags & IN_SIGHT == 0 { goal } else { goal.in_sight() })
            }
            GOAL_FLEE => Ok(Goal::flee(points, min()?)),
            GOAL_PATROL => Ok(Goal::patrol(points)),
            GOAL_WANDER => {
                let radius = max()?;
                Ok(points.next().map_or_else(Goal::rest, |home| Goal::wander(home, radius)))
            }
            kind => Err(bad_input(format!("the goal's kind is {kind}, but must be from 0 to 3"))),
        }
    }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_pilot_set_goal(pilot: Option<&mut Pilot>, goal: Option<&HgGoal>) -> Status {
    guarded(|| {
        given(pilot, "pilot")?.set_goal(unsafe { given(goal, "goal")?.read() }?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn hg_follower_set_goal(
    follower: Option<&mut Follower>,
    goal: Option<&HgGoal>,
) -> Status {
    guarded(|| {
        given(follower, "follower")?.set_goal(unsafe { given(goal, "goal")?.read() }?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_set_spacing(pilot: Option<&mut Pilot>, px: f64) -> Status {
    guarded(|| {
        given(pilot, "pilot")?.set_spacing(amount(px, "the spacing", "px")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_spacing(follower: Option<&mut Follower>, px: f64) -> Status {
    guarded(|| {
        given(follower, "follower")?.set_spacing(amount(px, "the spacing", "px")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_set_temperament(pilot: Option<&mut Pilot>, seed: u64) -> Status {
    guarded(|| given(pilot, "pilot").map(|pilot| pilot.set_temperament(Some(seed))))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_temperament(follower: Option<&mut Follower>, seed: u64) -> Status {
    guarded(|| given(follower, "follower").map(|follower| follower.set_temperament(Some(seed))))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_clear_temperament(pilot: Option<&mut Pilot>) -> Status {
    guarded(|| given(pilot, "pilot").map(|pilot| pilot.set_temperament(None)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_clear_temperament(follower: Option<&mut Follower>) -> Status {
    guarded(|| given(follower, "follower").map(|follower| follower.set_temperament(None)))
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_pilot_set_pause(pilot: Option<&mut Pilot>, seconds: f64) -> Status {
    guarded(|| {
        given(pilot, "pilot")?.set_pause(amount(seconds, "the pause", "seconds")?);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn hg_follower_set_pause(follower: Option<&mut Follower>, seconds: f64) -> Status {
    guarded(|| {
        given(follower, "follower")?.set_pause(amount(seconds, "the pause", "seconds")?);
        Ok(())
    })
}

//! When an edge can be taken. In a level where nothing has a rule of its own, no edge has a condition.

use std::sync::Arc;

use super::timing::Timing;
use crate::sim::{Bounds, Drive, GateId, GateSet, LevelState, MAX_PERIOD, MotionId, Needs, PartId, Time};

/// One thing that has to hold for an edge to be taken.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Condition {
    /// The edge goes near a shape with a rule, so a body has to try it against the level as that is. It was proven from this clock,
    /// with these gates open.
    Trial {
        clock: u64,
        open: GateSet,
    },
    /// The gate has to be open. With `can_force`, a body can open it from the take-off.
    GateOpen {
        gate: GateId,
        can_force: bool,
    },
    GateShut(GateId),
    /// The take-off has to fall in one of these windows.
    Timing(Timing),
    /// The edge goes near this part. All such parts have to be placed as they are at some
    /// clock when they are in step, and the timing goes by that clock.
    InStep(PartId),
    /// The edge goes near this lift, and its timing does not tell where that has to be. It was proven with the lift at rest,
    /// or running beside parts that it does not keep in step with.
    Untimed(PartId),
    /// The body steps onto this lift, which was at rest in the proof. If its gate has stopped it, that has to be at its start.
    Boards(PartId, MotionId),
    /// The crumbling shape at this index of the level carries the body between the nodes, and has to be there.
    Support(u32),
    /// The body has to touch this box of a switch on its way.
    Touches(Bounds),
}

/// All of an edge's conditions. Clones share the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct EdgeConditions(Arc<[Condition]>);

impl EdgeConditions {
    /// The conditions of an edge that was proven in `state`. `forcible` has the gates that can be forced from its
    /// take-off.
    pub fn new(state: &LevelState, needs: Needs, forcible: GateSet, timing: Option<Timing>) -> Self {
        let trial = Condition::Trial { clock: state.clock, open: state.open };
        let open = needs.open.iter().map(|gate| Condition::GateOpen { gate, can_force: forcible.has(gate) });
        let gates = open.chain(needs.shut.iter().map(Condition::GateShut));
        Self([trial].into_iter().chain(gates).chain(timing.map(Condition::Timing)).collect())
    }

    pub fn with(&self, more: impl IntoIterator<Item = Condition>) -> Self {
        Self(self.iter().cloned().chain(more).collect())
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &Condition> {
        self.0.iter()
    }

    /// The level as it was when the edge was proven.
    pub fn proven_in(&self) -> LevelState {
        let trial = self.iter().find_map(|condition| match *condition {
            Condition::Trial { clock, open } => Some(LevelState::new(clock, open)),
            _ => None,
        });
        trial.unwrap_or_default()
    }

    /// The gates that have to be open, and those that have to be shut.
    #[inline]
    pub fn needs(&self) -> Needs {
        self.iter().fold(Needs::NONE, |needs, condition| match *condition {
            Condition::GateOpen { gate, .. } => needs.and(Needs::of(gate, true)),
            Condition::GateShut(gate) => needs.and(Needs::of(gate, false)),
            _ => needs,
        })
    }

    /// The first gate that has to be open, and is shut in `state`.
    #[inline]
    pub fn shut_gate(&self, state: &LevelState) -> Option<GateId> {
        self.iter().find_map(|condition| match *condition {
            Condition::GateOpen { gate, .. } if !state.is_open(gate) => Some(gate),
            _ => None,
        })
    }

    /// The windows for a take-off; none if any clock will do.
    #[inline]
    pub fn timing(&self) -> Option<&Timing> {
        self.iter().find_map(|condition| match condition {
            Condition::Timing(timing) => Some(timing),
            _ => None,
        })
    }

    /// The clock that the timing goes by at `time`. It returns none if the edge's parts are out of step with each
    /// other.
    #[inline]
    pub fn clock(&self, time: Time) -> Option<u64> {
        time.shared_clock(self.0.iter().filter_map(|condition| match *condition {
            Condition::InStep(part) => Some(part),
            _ => None,
        }))
    }

    /// The parts that it goes near.
    pub fn parts(&self) -> impl Iterator<Item = PartId> + '_ {
        self.iter().filter_map(|condition| match *condition {
            Condition::InStep(part) | Condition::Untimed(part) => Some(part),
            _ => None,
        })
    }

    /// Whether only a trial tells if a take-off at `time` works. That is so if the timing is a sample, or a lift runs or
    /// rests that did not in the proof.
    #[inline]
    pub fn needs_trials(&self, time: Time) -> bool {
        self.iter().any(|condition| match condition {
            Condition::Timing(timing) => timing.is_sample,
            Condition::InStep(part) => time.runs_for(Some(*part)) == 0,
            Condition::Untimed(part) => time.runs_for(Some(*part)) > 0,
            _ => false,
        })
    }

    /// `state` as it would go on if riders kept going the lifts that are away; none if none is. No body can tell whether
    /// another will stay on, so a take-off has to work both ways.
    pub fn with_lifts_kept_going(&self, state: &LevelState) -> Option<LevelState> {
        let mut kept: Option<LevelState> = None;
        for condition in self.iter() {
            if let Condition::Untimed(PartId { drive: Drive::Rider(gate), .. }) = *condition
                && state.shuts_in(gate).is_some()
            {
                kept.get_or_insert_with(|| state.clone()).set_open(gate, true);
            }
        }
        kept
    }

    /// The ticks after which a body that waits has seen all the chances that it is likely to get.
    pub fn patience(&self) -> u32 {
        let patience = |condition: &Condition| match condition {
            Condition::Timing(timing) => timing.patience(),
            Condition::Untimed(part) => part.period.min(MAX_PERIOD),
            _ => 0,
        };
        self.iter().map(patience).max().unwrap_or(0)
    }

    pub fn switch(&self) -> Option<Bounds> {
        self.iter().find_map(|condition| match *condition {
            Condition::Touches(switch) => Some(switch),
            _ => None,
        })
    }

    pub fn supports(&self) -> impl Iterator<Item = u32> + '_ {
        self.iter().filter_map(|condition| match *condition {
            Condition::Support(shape) => Some(shape),
            _ => None,
        })
    }
}

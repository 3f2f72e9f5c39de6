//! A search over buttons from one site, with the real step function and the player's items.
//!
//! A branch holds one set of buttons, and every few ticks forks into others from a coarse state that is new. It ends on a
//! floor, unless a countdown is running or it is faster than any run-up there. So one move may cross blocks that crumble,
//! ride a lift that it starts, take an ability and use it in mid-air, or race from a switch to its door.
//!
//! Simple moves come first. After those, it forks first where it has forked least, which takes it up a long shaft or
//! past a row of crushers before it has tried every jump at their foot.

mod cells;
mod following;
mod forks;
mod grain;
mod log;
mod starts;
mod tuning;

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::atomic::{AtomicBool, Ordering};

use super::holding::{Outcome, Site};
use super::layout::FloorId;
use super::player::Player;
use super::script::{Script, walk_to};
use crate::sim::{Body, Input, Vec2, common_period};
use cells::Cells;
use forks::Buttons;
use grain::{Grain, jump_ticks};
use log::{Arrival, Cursor, Log};
use starts::{Start, starts};

pub(super) use grain::{Effort, jump_height};

/// A search ends after this many ticks, whatever is left.
const MAX_TICKS: usize = 20_000_000;
/// Among parts with unlike periods, moves set out during this many of the longest.
const LAPS: u64 = 3;

/// A way from a site to one outcome.
#[derive(Clone, Debug)]
pub(super) struct Move {
    pub outcome: Outcome,
    /// There is at least one, and the simplest come first.
    pub scripts: Vec<Script>,
    /// Where the feet are at the end of the first.
    pub feet: Vec2,
}

pub(super) struct Search<'a> {
    site: Site<'a>,
    /// If there is one, every move starts with the walk of this very player.
    real: Option<&'a Player>,
    /// It ends as soon as it has an outcome for which this holds.
    pub is_enough: &'a (dyn Fn(&Outcome) -> bool + Sync),
    effort: Effort,
    grain: Grain,
    /// The number of ticks between forks.
    interval: u32,
    /// After this many ticks in the air a branch forks a third as often, and in a plain search no more.
    long_flight: u32,
    cancelled: &'a AtomicBool,
    cells: Cells,
    pub log: Log,
    /// The run-ups, each with whether a move from it has come near a part that moves or blinks.
    trunks: Vec<(Script, bool)>,
    branches: Vec<Branch>,
    forks: Vec<Fork>,
    /// The forks that have yet to be followed, by how often their place has forked and then their changes of buttons.
    waiting: BinaryHeap<Reverse<(u32, u32)>>,
    /// The player as forks have had it. Each fork has its own body and clock.
    snapshots: Vec<Player>,
    /// The floors that it has stopped on, each with a hash of what it had done to the level.
    reached: Vec<(FloorId, u64)>,
}

/// One set of buttons, held from the end of a run-up or from a fork.
#[derive(Clone, Copy, Debug)]
struct Branch {
    /// The branch that it forked from, if any.
    parent: Option<u32>,
    trunk: u32,
    /// How many ticks had been played since rest.
    ticks: u32,
    buttons: Buttons,
}

/// A moment at which other buttons may be pressed.
#[derive(Clone, Copy, Debug)]
struct Fork {
    at: Cursor,
    clock: u64,
    body: Body,
    tally: Tally,
}

/// What a move has done so far.
#[derive(Clone, Copy, Debug, Default)]
struct Tally {
    snapshot: Option<u32>,
    changes: u16,
    /// The changes, and the ticks, since it last had footing.
    turns: u16,
    air_ticks: u32,
    /// Where the parts near by were then.
    beat: u64,
    /// The entry for `reached` of the floor that it is on, and whether it has been slow enough to stop there.
    on: Option<(FloorId, u64)>,
    has_arrived: bool,
    /// How many floors it has been on with no countdown running.
    passes: u8,
    has_left: bool,
    is_extreme: bool,
}

impl<'a> Search<'a> {
    pub fn new(site: Site<'a>, real: Option<&'a Player>, effort: Effort, cancelled: &'a AtomicBool) -> Self {
        let grain = effort.grain();
        let lost = real.map_or(site.holding.lost().count(), |_| 0);
        Self {
            site,
            real,
            is_enough: &|_| false,
            effort,
            grain,
            interval: (jump_ticks(site.terrain()) / grain.forks).round().max(1.0) as u32,
            long_flight: (2.0 * jump_ticks(site.terrain())) as u32,
            cancelled,
            cells: Cells::new(site.terrain(), grain, lost),
            log: Log::new(site),
            trunks: Vec::new(),
            branches: Vec::new(),
            forks: Vec::new(),
            snapshots: Vec::new(),
            reached: Vec::new(),
            waiting: BinaryHeap::new(),
        }
    }

    /// Searches, and then plays the `known` scripts too, so that nothing is lost that an earlier search found.
    pub fn run(&mut self, known: impl IntoIterator<Item = Script>) {
        let starts = starts(self.site, self.real, self.effort);
        let trunks = Vec::from_iter(starts.iter().map(|start| self.set_out(start.clone(), 0)));
        self.follow_all();
        if self.site.floor().is_some() {
            let is_timed = |&(_, trunk): &(&Start, usize)| self.trunks.get(trunk).is_some_and(|it| it.1);
            let timed = Vec::from_iter(starts.iter().zip(trunks).filter(is_timed).map(|(start, _)| start));
            for wait in self.waits() {
                for &start in &timed {
                    self.set_out(
                        Start { run_up: Script { wait, ..start.run_up.clone() }, ..start.clone() },
                        wait.into(),
                    );
                }
            }
        }
        for script in known {
            self.set_out(Start::playing(script), 0);
        }
        self.follow_all();
    }

    /// After how many ticks the parts that it has met are about as they were.
    pub fn cycle(&self) -> u32 {
        let periods = self.log.parts().map(|part| u64::from(part.period));
        periods.clone().fold(1, common_period).min(LAPS * periods.max().unwrap_or(1)) as u32
    }

    /// The other clocks at which it is worth setting out.
    fn waits(&self) -> Vec<u32> {
        let Some(longest) = self.log.parts().map(|part| part.period).max() else { return Vec::new() };
        let count = (u64::from(self.grain.clocks) * u64::from(self.cycle()) / u64::from(longest))
            .min(self.cycle().into());
        // An odd one more keeps them from falling in step with a short period.
        let count = count | u64::from(count < self.cycle().into());
        (1..count).map(|index| (index * u64::from(self.cycle()) / count) as u32).collect()
    }

    /// Plays the run-up of `start`, follows its buttons, and returns the index of its trunk.
    fn set_out(&mut self, Start { mut run_up, buttons, is_extreme }: Start, beat: u64) -> usize {
        let trunk = self.trunks.len();
        let player = match self.real {
            None => self.site.player(run_up.from, run_up.wait),
            Some(real) => {
                let walk = walk_to(self.site, &mut real.clone(), run_up.from);
                run_up.inputs = [walk, vec![Input::NONE; run_up.wait as usize], run_up.inputs].concat();
                Some(real.clone())
            }
        };
        if let Some(player) = player {
            self.follow_trunk(Tally { beat, is_extreme, ..Tally::default() }, player, run_up, buttons);
        }
        trunk
    }

    fn follow_all(&mut self) {
        self.log.last_news = self.log.ticks;
        let mut looked = 0;
        while let Some(Reverse((rank, index))) = self.waiting.pop() {
            let is_fruitless = rank >> 16 > 0 && self.log.ticks > self.log.last_news + self.grain.patience;
            let is_done = self.log.outcomes[looked..].iter().any(|(outcome, _)| (self.is_enough)(outcome));
            looked = self.log.outcomes.len();
            if is_fruitless || is_done || self.log.ticks > MAX_TICKS || self.cancelled.load(Ordering::Relaxed)
            {
                return self.waiting.clear();
            }
            self.follow_fork(self.forks[index as usize]);
        }
    }

    fn script(&self, Cursor { branch, ticks }: Cursor) -> Script {
        let run_up = &self.trunks[self.branches[branch as usize].trunk as usize].0;
        let mut inputs = run_up.inputs.clone();
        inputs.resize(ticks as usize, Input::NONE);
        let (mut end, mut next) = (ticks as usize, Some(branch));
        while let Some(branch) = next.map(|index| &self.branches[index as usize]) {
            if let Some([first, rest @ ..]) = inputs.get_mut(branch.ticks as usize..end) {
                *first = branch.buttons[0];
                rest.fill(branch.buttons[1]);
            }
            (end, next) = (branch.ticks as usize, branch.parent);
        }
        Script { inputs, ..*run_up }
    }

    pub fn moves(&self) -> Vec<Move> {
        let as_move = |(outcome, arrivals): &(Outcome, Vec<Arrival>)| {
            // The first arrivals are from the brinks, and those from further in are often easier.
            let spread = [0, arrivals.len() / 2, arrivals.len() - 1];
            let mut scripts = Vec::from(spread.map(|index| self.script(arrivals[index].cursor)));
            scripts.dedup();
            Move { outcome: outcome.clone(), scripts, feet: arrivals[0].feet }
        };
        self.log.outcomes.iter().map(as_move).collect()
    }
}

//! The buttons of one move from rest, and small changes to their timing.

use super::holding::{Outcome, Site};
use super::player::{Game, Player};
use crate::sim::{Input, Side};

/// When its buttons run out, a move holds the last of them for up to this many seconds.
const OVERTIME: f64 = 1.0;
/// The timing of a long move is tuned in this many of its last runs.
const TUNED_RUNS: usize = 8;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Script {
    /// The column in which the player rests, as the floor is drawn.
    pub from: f64,
    /// For how many ticks it has rested there, which is also the clock.
    pub wait: u32,
    pub inputs: Vec<Input>,
}

/// One number of a script.
#[derive(Clone, Copy, Debug)]
pub(super) enum Knob {
    Column,
    Wait,
    /// The length of the run of buttons at this index. All that follows moves with it.
    Length(usize),
    /// The end of that run alone.
    End(usize),
}

impl Script {
    pub fn new(from: f64, inputs: Vec<Input>) -> Self {
        Self { from, wait: 0, inputs }
    }

    pub fn is_walk(&self) -> bool {
        self.inputs.iter().all(|&input| input == Input::toward(input.side()))
    }

    /// The buttons that it takes to come to `outcome` from `site`, if it does.
    pub fn tried(&self, site: Site, outcome: &Outcome) -> Option<Vec<Input>> {
        let mut player = site.player(self.from, self.wait)?;
        play_until(site.game, &mut player, &self.inputs, |player| site.has_come_to(player, outcome))
    }

    /// `is_timed` is whether the clock matters to it.
    pub fn knobs(&self, is_timed: bool) -> Vec<Knob> {
        let changes = self.inputs.chunk_by(PartialEq::eq).count().saturating_sub(1);
        let runs = changes.saturating_sub(TUNED_RUNS)..changes;
        let ends = runs.clone().filter(|run| run + 1 < changes).map(Knob::End);
        [Knob::Column]
            .into_iter()
            .chain(is_timed.then_some(Knob::Wait))
            .chain(runs.map(Knob::Length))
            .chain(ends)
            .collect()
    }

    /// The same with `knob` changed by `ticks`, or by as many strides; none if that changes nothing, or cannot be.
    pub fn tuned(&self, site: Site, knob: Knob, ticks: f64) -> Option<Self> {
        let mut runs = Vec::from_iter(self.inputs.chunk_by(PartialEq::eq).map(|run| (run[0], run.len())));
        let mut lengthen = |index: usize, by: f64| {
            let (_, length) = runs.get_mut(index)?;
            *length = length.checked_add_signed(by as isize).filter(|&length| length > 0)?;
            Some(())
        };
        let (mut from, mut wait) = (self.from, self.wait);
        match knob {
            Knob::Column => from = site.floor()?.node.confine(from + ticks * site.terrain().gait().stride()),
            Knob::Wait => wait = wait.checked_add_signed(ticks as i32)?,
            Knob::Length(index) => lengthen(index, ticks)?,
            Knob::End(index) => lengthen(index, ticks).and(lengthen(index + 1, -ticks))?,
        }
        let inputs =
            runs.into_iter().flat_map(|(input, length)| std::iter::repeat_n(input, length)).collect();
        Some(Self { from, wait, inputs }).filter(|tuned| tuned != self)
    }
}

/// Plays `inputs`, and holds the last for a while, until `is_done`. It returns what was played, if that came about.
pub(super) fn play_until(
    game: &Game,
    player: &mut Player,
    inputs: &[Input],
    mut is_done: impl FnMut(&Player) -> bool,
) -> Option<Vec<Input>> {
    let overtime = (OVERTIME * f64::from(game.level.tick_rate)) as usize;
    let all = || {
        inputs
            .iter()
            .copied()
            .chain(std::iter::repeat_n(inputs.last().copied().unwrap_or_default(), overtime))
    };
    for (tick, input) in all().enumerate() {
        player.step(game, input, |_| {});
        if is_done(player) {
            return Some(all().take(tick + 1).collect());
        }
        if player.is_over() {
            break;
        }
    }
    None
}

/// Brings a player to rest in the column `x` of its floor, as nearly as it can stop, and returns the buttons.
pub(super) fn walk_to(site: Site, player: &mut Player, x: f64) -> Vec<Input> {
    let (terrain, mut inputs) = (site.terrain(), Vec::new());
    let Some(node) = site.floor().map(|floor| &floor.node) else { return inputs };
    let (gait, x) = (terrain.gait_on(node), node.confine(x));
    let slowest = (gait.stride() - gait.drift()).max(gait.stride() / 16.0);
    let longest = 4.0 * (node.length() / slowest + gait.ticks_to_restart()) + 60.0;
    while (inputs.len() as f64) < longest && !player.is_over() {
        let pace = terrain.pace_on(node, &player.body, player.level.time());
        let toward = Side::of(x - gait.braking_point(pace));
        let stops_short = |held: Option<Side>| {
            toward.is_some_and(|side| (x - gait.braking_point(gait.next(pace, held))) * side.sign() >= 0.0)
        };
        let held = match toward {
            _ if stops_short(toward) => toward,
            _ if pace.speed == 0.0 => break,
            Some(side) if side.sign() * pace.speed > 0.0 && stops_short(None) => None,
            _ => gait.brake(pace.speed),
        };
        inputs.push(Input::toward(held));
        player.step(site.game, Input::toward(held), |_| {});
    }
    // The next press of a button has to be a fresh one.
    if player.body.held != Input::NONE || player.inventory.was_working {
        inputs.push(Input::NONE);
        player.step(site.game, Input::NONE, |_| {});
    }
    inputs
}

//! Tunes the nearest attempts at a target to the tick, which a search by cells cannot.

use super::Search;
use super::starts::{Start, starts_at};
use crate::sim::{GateSet, Vec2};
use crate::solve::holding::End;
use crate::solve::script::{Knob, Script, play_until};
use crate::solve::target::{Aim, Target};

/// How many of the nearest attempts are tuned.
const ATTEMPTS: usize = 3;
/// By how many ticks or strides a knob is turned, in turn. Only the column takes a part of one.
const TURNS: [f64; 9] = [4.0, 2.0, 1.0, 0.5, 0.25, 0.125, 0.0625, 2.0, 1.0];
/// The most tries for one attempt.
const TRIES: usize = 400;

/// The best that a script does.
#[derive(Clone, Debug)]
pub(in crate::solve) struct Attempt {
    pub script: Script,
    /// As [`Aim::miss`] has it. It is below 0 for a hit.
    pub miss: f64,
    /// The feet after each tick, up to the nearest.
    pub path: Vec<Vec2>,
    /// The gates that are open there.
    pub open: GateSet,
}

impl Search<'_> {
    pub fn has_reached(&self, target: Target) -> bool {
        match target {
            Target::Floor(id) => id == self.site.floor_id || self.log.has_hit(End::Floor(id)),
            Target::Mark(mark) => self.log.marks.contains(&mark),
        }
    }

    /// Adds jumps straight at `target` to the search.
    pub fn aim_at(&mut self, target: Target) {
        for start in Aim::new(self.site, target).map(|aim| starts_at(self.site, &aim)).unwrap_or_default() {
            self.set_out(start, 0);
        }
        self.follow_all();
    }

    /// The nearest that tuning gets to `target`. What is in sight of it goes before what is only near.
    pub fn best_attempt(&mut self, target: Target) -> Option<Attempt> {
        let aim = Aim::new(self.site, target)?;
        let trail = &self.log.trail;
        let mut nearest = Vec::from_iter(aim.in_sight(trail).take(ATTEMPTS));
        if nearest.is_empty() {
            nearest
                .extend((0..trail.len()).min_by(|&a, &b| aim.miss(trail[a]).total_cmp(&aim.miss(trail[b]))));
        }
        let scripts =
            Vec::from_iter(nearest.into_iter().map(|index| self.script(self.log.trail_cursors[index])));
        let mut best: Option<Attempt> = None;
        for script in scripts {
            let tuned = self.tuned(script, target, &aim)?;
            best = best.filter(|best| best.miss <= tuned.miss).or(Some(tuned));
            if best.as_ref().is_some_and(|best| best.miss < 0.0) {
                break;
            }
        }
        best
    }

    /// Adds the best attempt at `target` to the search, which goes on from where that ends.
    pub fn try_for(&mut self, target: Target) {
        if let Some(attempt) = self.best_attempt(target) {
            self.set_out(Start::playing(attempt.script), 0);
            self.follow_all();
        }
    }

    fn tuned(&mut self, script: Script, target: Target, aim: &Aim) -> Option<Attempt> {
        let (knobs, mut tries) = (script.knobs(self.cycle() > 1), 0);
        let mut best = self.attempt(script, target, aim)?;
        for by in TURNS {
            let mut has_gained = true;
            while std::mem::take(&mut has_gained) {
                let turned = knobs.iter().filter(|knob| by >= 1.0 || matches!(knob, Knob::Column));
                for (knob, by) in turned.flat_map(|&knob| [(knob, by), (knob, -by)]) {
                    if best.miss < 0.0 || tries == TRIES {
                        break;
                    }
                    let Some(script) = best.script.tuned(self.site, knob, by) else { continue };
                    tries += 1;
                    if let Some(better) =
                        self.attempt(script, target, aim).filter(|it| it.miss < best.miss - 1e-6)
                    {
                        (best, has_gained) = (better, true);
                    }
                }
            }
        }
        let last = best.script.inputs.last().copied().unwrap_or_default();
        best.script.inputs.resize(best.path.len(), last);
        Some(best)
    }

    fn attempt(&mut self, script: Script, target: Target, aim: &Aim) -> Option<Attempt> {
        let (game, mut player) = (self.site.game, self.site.player(script.from, script.wait)?);
        let (mut path, mut best) = (Vec::new(), (f64::INFINITY, 0));
        let (mut before, mut nearest) = (player.body.position, (player.body.position, player.level.open));
        play_until(game, &mut player, &script.inputs, |player| {
            let feet = player.body.position;
            let is_hit = match target {
                Target::Floor(id) => {
                    player.floor().is_some_and(|floor| floor.id == id && player.can_stop_on(floor))
                }
                Target::Mark(mark) => {
                    game.marks[mark].is_entered_by(player.terrain().world.body_bounds(feet))
                }
            };
            let passing = aim.passing(std::mem::replace(&mut before, feet), feet);
            let miss = if is_hit && !player.body.is_dead() {
                -1.0
            } else {
                passing.map_or(f64::MAX, |it| aim.miss(it))
            };
            path.push(feet);
            if miss < best.0 {
                (best, nearest) = ((miss, path.len()), (passing.unwrap_or(feet), player.level.open));
            }
            miss < 0.0 || (path.len() > script.inputs.len() && player.body.on_ground() && path.len() > best.1)
        });
        self.log.ticks += path.len();
        path.truncate(best.1.saturating_sub(1));
        path.push(nearest.0);
        Some(Attempt { script, miss: best.0, path, open: nearest.1 })
    }
}

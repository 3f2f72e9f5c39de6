//! Fitting the way up and down.

use super::search::{Feature, ParameterSearch, loss};
use super::ticks::{Impulse, Tick, Ticks};
use crate::author::trace::{median, quantile};
use crate::formats::Error;
use crate::sim::ParameterId::*;
use crate::sim::{Body, Input, Profile, Vec2};

/// How many ticks are fitted to. The error is measured on all.
const MOST_TICKS: usize = 2400;

/// A shorter arc says nothing of its speed, in ticks.
const SHORTEST: usize = 4;

/// A jump's height is made to match the trace's if the fit is off by less than this share.
const MOST_MATCHED: f64 = 0.1;

/// Each jump of a trace, for as long as nothing but Jump and gravity moved the body.
#[derive(Debug)]
pub(super) struct Arcs {
    pub arcs: Vec<Arc>,
    dt: f64,
    hover: f64,
}

#[derive(Debug)]
pub(super) struct Arc {
    pub impulse: Impulse,
    /// The index of its first tick in the trace.
    pub first: usize,
    /// The speed along the ground at take-off, in px/s.
    pub speed: f64,
    /// Tick by tick: whether Jump was held, and how far the body moved, in px.
    pub steps: Vec<(bool, Vec2)>,
}

impl Arcs {
    /// `profile` has what was measured directly.
    pub fn new(ticks: &Ticks, profile: &Profile) -> Self {
        let arc = |first: usize| {
            let start = &ticks.all[first];
            let is_free = |(count, tick): &(usize, &Tick)| {
                let rubs = tick.wall.is_some() && tick.wall == tick.input.side() && *count > 0;
                let has_landed = tick.moved.y >= 0.0 && (tick.stands || tick.floor);
                let acts = tick.fresh.has(Input::DASH) || (*count > 0 && tick.fresh.has(Input::JUMP));
                !(rubs || has_landed || acts || tick.ceiling || tick.climbs)
            };
            let steps: Vec<_> = ticks
                .from(first)
                .enumerate()
                .take_while(is_free)
                .map(|(_, tick)| (tick.input.has(Input::JUMP), tick.moved))
                .collect();
            let before =
                ticks.all[first.saturating_sub(2)..first].iter().map(|tick| tick.moved.x).sum::<f64>();
            let impulse = start.jump?;
            // A buffered jump that is let go before it starts is cut in some games and not in others.
            (steps.len() >= SHORTEST && steps[0].0).then_some(Arc {
                impulse,
                first,
                speed: before / 2.0 / ticks.dt,
                steps,
            })
        };
        let is_known = |impulse| match impulse {
            Impulse::Ground => true,
            Impulse::Air => profile.air_jumps > 0,
            Impulse::BesideWall(_) => (profile.air_jumps > 0) != (profile.wall_jump_speed > 0.0),
            Impulse::Ladder | Impulse::Late(_) => false,
        };
        let arcs = ticks.jumps(is_known).filter_map(arc).collect();
        Self { arcs, dt: ticks.dt, hover: ticks.hover }
    }

    pub fn off_the_ground(&self) -> impl Iterator<Item = &Arc> {
        self.arcs.iter().filter(|arc| arc.impulse == Impulse::Ground)
    }

    /// Sets the keys of jumping. `profile` has what was measured directly.
    pub async fn fit(&self, profile: &mut Profile) -> Result<(), Error> {
        let first_steps =
            self.off_the_ground().map(|arc| -(arc.steps[0].1.y + arc.steps[1].1.y) / 2.0 / self.dt);
        let speed = median(first_steps).filter(|&speed| speed > 0.0).ok_or_else(|| {
            Error::new("shows no jump in the open, so there is nothing to fit: jump a few times, clear of walls and ceilings")
        })?;
        let rises = self
            .off_the_ground()
            .map(|arc| arc.steps.iter().take_while(|(_, moved)| moved.y <= 0.0).count() as f64);
        let rise = quantile(rises, 0.9).unwrap_or(1.0).max(1.0) * self.dt;
        profile.jump_speed = speed;
        profile.gravity = speed / rise;
        profile.jump_cut = 1.0;

        let mut keys = vec![JumpSpeed, Gravity];
        let has = |wanted: fn(Impulse) -> bool| self.arcs.iter().any(|arc| wanted(arc.impulse));
        if profile.wall_jump_speed > 0.0 && has(|impulse| matches!(impulse, Impulse::BesideWall(_))) {
            keys.push(WallJumpSpeed);
        }
        if profile.air_jumps > 0 && has(|impulse| impulse == Impulse::Air) {
            keys.push(AirJumpSpeed);
        }
        let misfit = |profile: &mut Profile| {
            profile.jump_hold = (profile.jump_hold / self.dt).round() * self.dt;
            // Letting go of Jump never takes a body higher.
            (profile.release_gravity, profile.jump_cut) =
                (profile.release_gravity.max(1.0), profile.jump_cut.min(1.0));
            self.misfit(profile)
        };
        let hold = |share: f64| {
            vec![(JumpHold, share * rise), (JumpSpeed, speed), (Gravity, speed / (rise * (1.0 - share)))]
        };
        let apex = |(share, gravity, needs_jump): (f64, f64, f64)| {
            vec![(ApexSpeed, share * speed), (ApexGravity, gravity), (ApexNeedsJump, needs_jump)]
        };
        let features = [
            Feature::from_values(&[FallGravity], &[1.5]),
            Feature::from_values(&[JumpCut], &[0.5]),
            Feature::from_values(&[JumpCutSpeed], &[0.15 * speed, 0.5 * speed]),
            Feature::from_values(&[ReleaseGravity], &[2.5]),
            Feature::from_values(&[RunLift], &[0.2]),
            Feature { keys: &[JumpHold], starts: [0.25, 0.45, 0.65].map(hold).to_vec() },
            Feature {
                keys: &[ApexSpeed, ApexGravity],
                starts: [
                    (0.15, 0.5, 0.0),
                    (0.35, 0.5, 0.0),
                    (0.15, 0.5, 1.0),
                    (0.35, 0.5, 1.0),
                    (0.3, 3.0, 0.0),
                    (0.55, 4.5, 0.0),
                ]
                .map(apex)
                .to_vec(),
            },
        ];
        // Some jumps are light only while they rise fast with Jump held. No one key gets near that alone.
        let heavy = vec![
            (Gravity, speed / rise * 0.6),
            (ApexSpeed, 0.55 * speed),
            (ApexGravity, 4.0),
            (FallGravity, 4.0),
            (ReleaseGravity, 4.0),
        ];
        let search =
            ParameterSearch { misfit: &misfit, keys, features: &features, noise: self.hover / 300.0 };
        search.run(profile, &[Vec::new(), heavy]).await;
        self.match_height(profile);
        Ok(())
    }

    /// Levels are built to the last pixel of a full jump, so its height counts for more than the rest of its shape.
    fn match_height(&self, profile: &mut Profile) {
        let top =
            |moves: &mut dyn Iterator<Item = f64>| -moves.take_while(|&moved| moved <= 0.0).sum::<f64>();
        let is_full = |arc: &&Arc| arc.rise().is_some_and(|(held, rose)| held >= rose);
        for _ in 0..3 {
            let share = |arc: &Arc| {
                top(&mut arc.steps.iter().map(|(_, moved)| moved.y)) / top(&mut arc.moves(profile, self.dt))
            };
            let share = median(self.off_the_ground().filter(is_full).map(share));
            profile.jump_speed *=
                share.filter(|share| (share - 1.0).abs() < MOST_MATCHED).unwrap_or(1.0).sqrt();
        }
    }

    fn misfit(&self, profile: &Profile) -> f64 {
        let (mut sum, mut count) = (0.0, 0);
        for arc in &self.arcs {
            let mut miss = 0.0;
            for ((_, seen), moved) in
                arc.steps.iter().zip(arc.moves(profile, self.dt)).take(MOST_TICKS - count)
            {
                miss += moved - seen.y;
                sum += loss(miss, 16.0 * self.hover);
                count += 1;
            }
        }
        sum / count.max(1) as f64
    }

    /// For each jump from the ground, how far `profile` is from the trace after each tick. `across` has its
    /// sideways step for each tick of the trace, where that is known.
    pub fn misses(&self, profile: &Profile, across: &[Option<f64>]) -> Vec<Vec<Vec2>> {
        let misses = |arc: &Arc| {
            let steps = arc.steps.iter().zip(arc.moves(profile, self.dt)).zip(&across[arc.first..]);
            let add = |miss: &mut Vec2, (((_, seen), down), across): ((&(bool, Vec2), f64), &Option<f64>)| {
                *miss = *miss + Vec2::new(across.unwrap_or(seen.x), down) - *seen;
                Some(*miss)
            };
            steps.scan(Vec2::ZERO, add).collect()
        };
        self.off_the_ground().map(misses).collect()
    }

    /// The path of each jump from the ground, and the one that is off it by its `misses`.
    pub fn beside_the_trace(&self, ticks: &Ticks, misses: &[Vec<Vec2>]) -> Vec<[Vec<Vec2>; 2]> {
        let both = |(arc, misses): (&Arc, &Vec<Vec2>)| {
            let own = &ticks.all[arc.first..arc.first + misses.len()];
            let traced = Vec::from_iter(
                [own[0].feet - own[0].moved].into_iter().chain(own.iter().map(|tick| tick.feet)),
            );
            let fitted = traced
                .iter()
                .zip([Vec2::ZERO].iter().chain(misses))
                .map(|(&feet, &miss)| feet + miss)
                .collect();
            [traced, fitted]
        };
        self.off_the_ground().zip(misses).map(both).collect()
    }
}

impl Arc {
    /// How far down `profile` moves in each tick, in px.
    fn moves<'a>(&'a self, profile: &'a Profile, dt: f64) -> impl Iterator<Item = f64> + 'a {
        let speed = match self.impulse {
            Impulse::BesideWall(_) if profile.wall_jump_speed > 0.0 => profile.wall_jump_speed,
            Impulse::BesideWall(_) | Impulse::Air => profile.second_jump_speed(),
            _ => profile.take_off_speed(self.speed),
        };
        let mut body = Body::new(Vec2::ZERO);
        body.start_rise(profile, speed, dt);
        self.steps.iter().map(move |&(holds_jump, _)| {
            if body.can_cut && !holds_jump {
                body.cut_rise(profile);
            }
            body.fall(profile, holds_jump, profile.max_fall_speed, dt)
        })
    }

    /// For how many ticks Jump was held while it rose, and for how many it rose; none if it was cut off first.
    pub fn rise(&self) -> Option<(usize, usize)> {
        let ticks = self.steps.iter().position(|(_, moved)| moved.y > 0.0)?;
        Some((self.steps[..ticks].iter().take_while(|(holds_jump, _)| *holds_jump).count(), ticks))
    }
}

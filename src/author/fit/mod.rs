//! Turns a trace of play in a game into a profile.
//!
//! Running and jumping are fitted apart, each to the stretches in which the body met nothing, so that the
//! game's way of colliding does not matter. Each starts from the plainest profile, and takes on a further
//! key only where that fits clearly better. What is rare, such as a dash, is measured directly.

mod abilities;
mod advice;
mod dashes;
mod jump;
mod run;
mod search;
mod simplex;
mod speeds;
mod ticks;
mod wall_jumps;

use super::trace::{Takes, quantile};
use crate::formats::Error;
use crate::nav::Terrain;
use crate::sim::{Group, Input, PARAMETERS, Profile, Shape, Vec2};
use jump::Arcs;
use run::Stretches;
use ticks::Ticks;

pub(super) use advice::Doubt;
pub(super) use speeds::has_run_button;

/// What the fit cannot see: the game's corners and its rounding. As shares of the speed and the jump.
const LEAST_MARGINS: [f64; 2] = [0.02, 0.01];
const MOST_MARGIN: f64 = 0.15;

/// The margin covers this share of the trace's jumps.
const COVERED: f64 = 0.9;

/// Buttons are taken to act late only if that leaves this share of the misfit, or less.
const LATE_GAIN: f64 = 0.85;

/// A fitted body is lower than the game's by this much, in px.
const HEADROOM: f64 = 0.05;

/// Until the trace has shown what the body does, it may stand on slopes this steep.
const STEEPEST: f64 = 2.0;

#[derive(Clone, Debug)]
pub(crate) struct Fit {
    pub profile: Profile,
    /// How far the profile's jumps are from the trace's, in px: the root mean square over the best nine in ten.
    pub error: f64,
    /// The furthest that those get from it.
    pub worst: f64,
    pub jumps: usize,
    /// The feet in each jump from the ground: as the trace has them, and as the profile would.
    #[cfg_attr(not(feature = "editor"), allow(dead_code, reason = "the window draws them"))]
    pub arcs: Vec<[Vec<Vec2>; 2]>,
    /// The line at which each of those jumps starts, and how far the profile gets from it, in px. The worst is first.
    pub strays: Vec<(usize, f64)>,
    /// What the trace never showed, each with what to do.
    #[cfg_attr(
        not(feature = "tools"),
        expect(dead_code, reason = "a drill tries all that the level allows")
    )]
    pub unseen: Vec<String>,
    pub doubts: Vec<Doubt>,
}

/// A body of this width and height, on whose terrain a trace is read before anything else is known of it.
pub(super) fn unmeasured(size: Vec2) -> Profile {
    Profile { width: size.x, height: size.y, step_height: 0.0, max_slope: STEEPEST, ..Profile::default() }
}

impl Fit {
    /// The summary and the doubts, as a drill gives them.
    pub fn report(&self) -> Vec<String> {
        self.summary().into_iter().chain(self.doubts.iter().map(|doubt| doubt.worded("the drill"))).collect()
    }

    /// How the body moves and how well that is known, in a few lines.
    pub fn summary(&self) -> [String; 4] {
        let Self { profile, error, jumps, worst, .. } = self;
        let (height, distance, plural) =
            (profile.jump_height(), profile.jump_distance(), if *jumps == 1 { "" } else { "s" });
        let abilities = [
            (profile.run_button, "a run button"),
            (profile.air_jumps == 1, "an air jump"),
            (profile.air_jumps > 1, "several air jumps"),
            (profile.wall_jump_speed > 0.0, "a wall jump"),
            (profile.dash_speed > 0.0, "a dash"),
            (profile.drop_through, "a drop through platforms"),
            (profile.clings(), "a hold on walls or ledges"),
        ];
        let found = Vec::from_iter(abilities.into_iter().filter_map(|(has, name)| has.then_some(name)));
        [
            format!(
                "it runs at {:.0} px/s, and jumps {height:.1} px high and {distance:.1} px far",
                profile.run_speed
            ),
            format!(
                "besides, it has {}",
                if found.is_empty() { "no air jump, wall jump or dash".into() } else { found.join(", ") }
            ),
            format!(
                "error {error:.2} px over {jumps} jump{plural}, and {worst:.2} px at most, leaving out the worst tenth"
            ),
            format!("margin {} for the speed, and {} for the jump", profile.margin, profile.jump_margin),
        ]
    }

    /// `terrain` is that of the [`unmeasured`] body among `shapes`.
    pub(super) async fn new(shapes: &[Shape], terrain: &Terrain, whole: &Takes) -> Result<Self, Error> {
        let mut takes = whole.on_plain_ground(terrain);
        let run_button = has_run_button(&takes, terrain.world.tick_rate());
        if run_button {
            takes = takes.without(|row| row.input.side().is_some() && !row.input.has(Input::DASH));
        }
        let body = Profile { run_button, ..terrain.profile().clone() };
        if ticks::jump_lateness(&takes).is_none() && ticks::jump_lateness(whole).is_some() {
            return Err(Error::new(
                "shows no jump on plain ground: play away from all that moves, springs, slides or has a gate",
            ));
        }
        let jump_late = ticks::jump_lateness(&takes).ok_or_else(|| {
        Error::new("shows no jump, so there is nothing to fit: run and jump for a minute, with J in `buttons` while Jump is held. A flyer needs no fit: give its profile `fly_speed` and `air_accel`")
    })?;
        let mut best: Option<(f64, Profile, Ticks, Stretches)> = None;
        // A long wind-up is the jump's own, and says nothing of running.
        for late in 0..=jump_late.min(4) {
            let profile = Profile { late_ticks: late, late_jump_ticks: jump_late - late, ..body.clone() };
            let ticks = Ticks::new(&takes.as_acted(&profile), terrain);
            let mut profile = abilities::measure(profile, &ticks, terrain)?;
            let stretches = Stretches::new(&ticks, &profile);
            let misfit = stretches.fit(&mut profile).await;
            if best.as_ref().is_none_or(|best| misfit < LATE_GAIN * best.0) {
                best = Some((misfit, profile, ticks, stretches));
            }
        }
        let (_, mut profile, ticks, stretches) = best.ok_or_else(|| Error::new("has nothing to fit"))?;
        if profile.wall_jump_speed > 0.0 {
            wall_jumps::fit(&mut profile, &ticks);
        }
        let arcs = Arcs::new(&ticks, &profile);
        arcs.fit(&mut profile).await?;
        tidy(&mut profile);

        let misses = arcs.misses(&profile, &stretches.steps(&profile));
        let furthest = |arc: &Vec<Vec2>| arc.iter().map(|miss| miss.distance(Vec2::ZERO)).fold(0.0, f64::max);
        let worst = quantile(misses.iter().map(furthest), COVERED).unwrap_or(0.0);
        // The others met something that the level does not have, as likely as not.
        let covered = misses.iter().filter(|arc| furthest(arc) <= worst);
        let squares: Vec<f64> = covered.flatten().map(|miss| miss.dot(*miss)).collect();
        [profile.margin, profile.jump_margin] = margins(&profile, &misses, ticks.dt);
        let (unseen, mut doubts) = (
            advice::unseen(shapes, terrain, &profile, &ticks, &arcs),
            advice::doubts(terrain, &profile, &ticks, worst),
        );
        if let Some(slower) = speeds::slower_speed(&ticks, profile.run_speed) {
            doubts.push(Doubt::TwoSpeeds([slower, profile.run_speed]));
            profile.run_speed = slower;
            tidy(&mut profile);
        }
        // Levels of tiles have gaps that are just as tall as the body.
        if profile.height.fract() == 0.0 {
            profile.height -= HEADROOM;
        }
        let lines = arcs.off_the_ground().map(|arc| ticks.all[arc.first].line);
        let mut strays = Vec::from_iter(lines.zip(misses.iter().map(furthest)));
        strays.sort_by(|a, b| b.1.total_cmp(&a.1));
        profile.check().map_err(|cause| {
            Error::new(format!("gives no usable profile: {cause}. Check its unit and its buttons"))
        })?;
        Ok(Self {
            error: (squares.iter().sum::<f64>() / squares.len().max(1) as f64).sqrt(),
            worst,
            jumps: misses.len(),
            arcs: arcs.beside_the_trace(&ticks, &misses),
            strays,
            unseen,
            doubts,
            profile,
        })
    }
}

/// The shares by which the speed and the jump would each have to be off to explain where most jumps end, and some to
/// spare.
fn margins(profile: &Profile, misses: &[Vec<Vec2>], dt: f64) -> [f64; 2] {
    [0, 1].map(|axis| {
        let share = |arc: &Vec<Vec2>| {
            let (seconds, miss) = ((arc.len() as f64 * dt).max(2.0 * profile.time_to_apex()), arc.last()?);
            Some([miss.x / profile.run_speed, miss.y / profile.jump_speed][axis].abs() / seconds)
        };
        let margin =
            LEAST_MARGINS[axis] + quantile(misses.iter().filter_map(share), COVERED).unwrap_or(MOST_MARGIN);
        (margin.min(MOST_MARGIN) * 1000.0).round() / 1000.0
    })
}

/// Rounds every number to four digits, which is finer than any fit.
fn tidy(profile: &mut Profile) {
    for parameter in PARAMETERS.iter().filter(|parameter| parameter.group != Group::Body) {
        let value = (parameter.get)(profile);
        let rounded = format!("{value:.3e}").parse().unwrap_or(value);
        (parameter.set)(profile, if rounded.abs() < 1e-3 { 0.0 } else { rounded });
    }
}

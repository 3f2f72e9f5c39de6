//! Fitting the sideways movement, on the ground and in the air.

use super::search::{Feature, ParameterSearch, loss};
use super::speeds::gains;
use super::ticks::{Impulse, Ticks};
use crate::sim::ParameterId::*;
use crate::sim::{Gait, Input, ParameterId, Profile, Side};

/// Moves are compared over this many ticks, which evens out whole pixels.
const SPAN: usize = 6;

/// How many ticks are fitted to. The error is measured on all.
const MOST_TICKS: usize = 4000;

/// For how many seconds after a dash or a wall jump the speed is not the run's own.
const AFTERMATH: f64 = 0.4;

/// An eased speed still gains this share of its first gain when it is all but there, so that it gets there.
const LEAST_GAIN: f64 = 0.03;

/// A likely value is taken if it leaves no more than this many times the misfit.
const AS_GOOD: f64 = 1.02;

/// The ticks in which nothing but the buttons changed the body's sideways speed.
#[derive(Debug)]
pub(super) struct Stretches {
    stretches: Vec<Stretch>,
    /// The length of the whole trace.
    ticks: usize,
    /// How many times as far as the profile says the body goes leftward and rightward.
    gains: [f64; 2],
    /// To what the positions are rounded, in px.
    grain: f64,
    dt: f64,
    hover: f64,
}

#[derive(Debug)]
struct Stretch {
    /// The index of its first tick in the trace.
    first: usize,
    /// The speed before that tick, in px/s.
    speed: f64,
    steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug)]
struct Step {
    held: Option<Side>,
    /// For how many ticks the body has been in the air.
    aloft: u16,
    takes_off: bool,
    /// How far the body moved sideways, in px, less what its direction gains.
    moved: f64,
}

impl Stretches {
    /// `profile` has what was measured directly.
    pub fn new(ticks: &Ticks, profile: &Profile) -> Self {
        let (mut stretches, mut is_open, mut disturbed): (Vec<Stretch>, bool, usize) = (Vec::new(), false, 0);
        let gains = gains(ticks);
        let even = |moved: f64| moved / gains[usize::from(moved > 0.0)];
        let aftermath = (AFTERMATH / ticks.dt) as usize;
        for (index, pair) in ticks.all.windows(2).enumerate() {
            let (before, tick) = (&pair[0], &pair[1]);
            if profile.dash_speed > 0.0 && tick.fresh.has(Input::DASH) {
                disturbed = aftermath + usize::from(profile.dash_ticks);
            } else if profile.wall_jump_speed > 0.0
                && before.wall.is_some()
                && tick.moved.y < before.moved.y.min(0.0)
                && !tick.stood
            {
                disturbed = aftermath;
            }
            disturbed = disturbed.saturating_sub(1);
            let is_on_slope = tick.stood
                && tick.stands
                && tick.moved.y.abs() > tick.moved.x.abs() / 20.0 + 1e-3 * ticks.hover;
            let is_free = disturbed == 0
                && tick.wall.is_none()
                && !(tick.ceiling
                    || tick.climbs
                    || before.climbs
                    || is_on_slope
                    || tick.is_first
                    || before.is_first);
            if is_free && !is_open {
                stretches.push(Stretch {
                    first: index + 1,
                    speed: even(before.moved.x) / ticks.dt,
                    steps: Vec::new(),
                });
            }
            is_open = is_free;
            if let Some(stretch) = stretches.last_mut().filter(|_| is_free) {
                let takes_off = matches!(tick.jump, Some(Impulse::Ground | Impulse::Late(_)));
                stretch.steps.push(Step {
                    held: tick.input.side(),
                    aloft: tick.aloft,
                    takes_off,
                    moved: even(tick.moved.x),
                });
            }
        }
        let whole = ticks.all.iter().filter(|tick| (tick.moved.x - tick.moved.x.round()).abs() < 1e-3);
        let grain = f64::from(20 * whole.count() >= 19 * ticks.all.len());
        Self { stretches, ticks: ticks.all.len(), gains, grain, dt: ticks.dt, hover: ticks.hover }
    }

    /// Sets the keys of running and steering, and returns the misfit in px.
    pub async fn fit(&self, profile: &mut Profile) -> f64 {
        let (speed, rate) = (profile.run_speed, 1.0 / self.dt);
        let misfit = |profile: &mut Profile| {
            self.bound(profile);
            self.misfit(profile)
        };
        let in_ticks =
            |ticks: f64| [GroundAccel, GroundDecel, AirAccel].map(|key| (key, speed * rate / ticks)).to_vec();
        let eased = |keys: &'static [ParameterId], accel: ParameterId| Feature {
            keys,
            starts: [0.08, 0.25]
                .map(|share| vec![(keys[0], share * rate), (accel, speed * share * rate / 10.0)])
                .to_vec(),
        };
        let features = [
            eased(&[GroundEase], GroundAccel),
            eased(&[StopEase], GroundDecel),
            eased(&[AirEase], AirAccel),
            Feature::from_values(&[AirDrag], &[0.05, 0.6, 3.0]),
            Feature::from_values(&[AirTurn], &[2.5]),
            Feature::from_values(&[GripTicks], &[0.07 * rate, 0.15 * rate]),
            Feature::from_values(&[TurnAccel], &[speed * rate / 12.0, speed * rate / 3.0]),
            Feature::from_values(&[JumpPush], &[speed / 4.0]),
            Feature::from_values(&[AirOverspeed], &[0.4]),
            Feature::from_values(&[AirSpeed], &[0.95]),
        ];
        let keys = vec![RunSpeed, GroundAccel, GroundDecel, AirAccel];
        let search =
            ParameterSearch { misfit: &misfit, keys, features: &features, noise: self.hover / 300.0 };
        let mut least = search.run(profile, &[in_ticks(1.0), in_ticks(5.0), in_ticks(20.0)]).await;
        // Where the trace cannot tell, a body stops and steers as it starts.
        let likely: [fn(&Profile) -> Profile; 4] = [
            stopping_as_it_starts,
            // Sharp turns may have been taken for sharp stops.
            |it| match it.turn_accel == 0.0 && it.ground_decel > it.ground_accel {
                true => Profile { turn_accel: it.ground_decel, ..stopping_as_it_starts(it) },
                false => it.clone(),
            },
            |it| Profile { air_accel: it.ground_accel, air_ease: it.ground_ease, ..it.clone() },
            steering_aloft_as_on_foot,
        ];
        for likely in likely {
            let mut other = likely(profile);
            let theirs = misfit(&mut other);
            if theirs <= AS_GOOD * least + search.noise {
                (*profile, least) = (other, theirs);
            }
        }
        least
    }

    /// Keeps rates from growing past "at once", where the trace cannot tell them apart.
    fn bound(&self, profile: &mut Profile) {
        let (speed, rate) = (profile.run_speed, 1.0 / self.dt);
        for ease in [&mut profile.ground_ease, &mut profile.stop_ease, &mut profile.air_ease] {
            *ease = ease.min(rate);
        }
        let at_once = 2.5 * speed * rate;
        profile.ground_accel =
            profile.ground_accel.max(LEAST_GAIN * speed * profile.ground_ease).clamp(speed / 10.0, at_once);
        profile.ground_decel =
            profile.ground_decel.max(LEAST_GAIN * speed * profile.stop_ease).clamp(speed / 10.0, at_once);
        profile.air_accel = profile.air_accel.min(at_once);
        if profile.turn_accel > 0.0 {
            profile.turn_accel = profile.turn_accel.clamp(speed / 10.0, at_once);
        }
    }

    fn misfit(&self, profile: &Profile) -> f64 {
        let (gait, mut sum, mut count) = (Gait::new(profile, self.dt), 0.0, 0);
        for stretch in &self.stretches {
            let (mut misses, mut over_span) = ([0.0; SPAN], 0.0);
            for (index, (step, moved)) in stretch
                .steps
                .iter()
                .zip(stretch.moves(profile, &gait, self.dt))
                .take(MOST_TICKS - count)
                .enumerate()
            {
                over_span += moved - step.moved - misses[index % SPAN];
                misses[index % SPAN] = moved - step.moved;
                // Within the grain, a miss counts by its square, so that a speed is the mean and not the commonest step.
                let px = (over_span * over_span + self.grain * self.grain).sqrt() - self.grain;
                sum += loss(px, 2.0 * self.hover);
                count += 1;
            }
        }
        sum / count.max(1) as f64
    }

    /// For each tick of the trace, how far `profile` moves sideways in it; none outside the stretches.
    pub fn steps(&self, profile: &Profile) -> Vec<Option<f64>> {
        let (gait, mut steps) = (Gait::new(profile, self.dt), vec![None; self.ticks]);
        for stretch in &self.stretches {
            for (step, moved) in steps[stretch.first..].iter_mut().zip(stretch.moves(profile, &gait, self.dt))
            {
                *step = Some(moved * self.gains[usize::from(moved > 0.0)]);
            }
        }
        steps
    }
}

fn stopping_as_it_starts(profile: &Profile) -> Profile {
    Profile { ground_decel: profile.ground_accel, stop_ease: profile.ground_ease, ..profile.clone() }
}

/// One rule for the ground and the air may have been taken for a grip that outlasts every jump.
fn steering_aloft_as_on_foot(profile: &Profile) -> Profile {
    let (air_accel, air_ease) = (profile.ground_accel, profile.ground_ease);
    let air_drag = profile.ground_decel / air_accel;
    let alike = Profile { grip_ticks: 0, air_accel, air_ease, air_drag, air_turn: 1.0, ..profile.clone() };
    if profile.grip_ticks > 0 { alike } else { profile.clone() }
}

impl Stretch {
    /// How far `profile` moves sideways in each tick, in px.
    fn moves<'a>(&'a self, profile: &'a Profile, gait: &'a Gait, dt: f64) -> impl Iterator<Item = f64> + 'a {
        self.steps.iter().scan(self.speed, move |speed, step| {
            *speed = if step.aloft <= profile.grip_ticks {
                gait.next_speed_in_game(*speed, step.held)
            } else {
                gait.next_air_speed(*speed, step.held)
            };
            if let Some(side) = step.held.filter(|_| step.takes_off) {
                *speed += side.sign() * profile.jump_push;
            }
            Some(*speed * dt)
        })
    }
}

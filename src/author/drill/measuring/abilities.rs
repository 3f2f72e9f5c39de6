//! Tries what only some bodies can do, wherever the level has a place for it. Only the fit judges the outcome; here it
//! decides no more than whether to try further.

use super::moves::Trainee;
use crate::author::drill::controls::Controls;
use crate::author::drill::sites::Site;
use crate::formats::Purpose;
use crate::sim::{Input, Side, Vec2};

#[derive(Clone, Copy, Debug)]
pub(super) enum Ability {
    Drop,
    Ladder,
    Ledges,
    Walls,
    Dash,
    Steps,
    Slopes,
    Lip,
    Ceiling,
}

pub(super) const ALL: [Ability; 9] = {
    use Ability::*;
    [Ledges, Drop, Ladder, Walls, Dash, Steps, Slopes, Lip, Ceiling]
};

/// The most air jumps that are tried for.
const AIR_JUMPS: usize = 4;

/// A brink is found to one part in this many of a stride.
const PHASES: u32 = 8;

/// By how many ticks Jump is pressed past a brink, in turn.
const COYOTE_TICKS: [usize; 6] = [0, 1, 2, 4, 6, 8];

/// How far below a lip a body is put, in turn, in hovers.
const LIP_DEPTHS: [f64; 6] = [0.6, 1.2, 1.8, 2.4, 3.5, 5.0];

impl Trainee<'_> {
    pub async fn try_out(&mut self, ability: Ability) {
        match ability {
            Ability::Drop => self.drop_through().await,
            Ability::Ladder => self.climb_ladder().await,
            Ability::Ledges => {
                let has_air_jumps = self.jump_in_the_air().await;
                self.walk_off(has_air_jumps).await;
            }
            Ability::Walls => self.meet_wall().await,
            Ability::Dash => self.dash().await,
            Ability::Steps => self.walk_up(&self.sites.steps(), |step| step.size / 2.0).await,
            Ability::Slopes => {
                let width = self.terrain.profile().width;
                self.walk_up(&self.sites.slopes(), |slope| slope.size * width / 2.0).await;
            }
            Ability::Lip => self.slide_onto_lip().await,
            Ability::Ceiling => self.hit_ceiling().await,
        }
    }

    async fn hold_for(&mut self, input: Input, seconds: f64) {
        self.controls.hold(input, self.controls.ticks(seconds)).await;
    }

    async fn hold_until_it_stands(&mut self, input: Input, seconds: f64) {
        self.controls.hold_until(input, self.controls.ticks(seconds), Controls::stands).await;
    }

    /// Presses Jump with `steering`, and holds it until the body falls again. Returns whether it rose.
    async fn leap(&mut self, steering: Input) -> bool {
        let (controls, input) = (&mut *self.controls, steering | Input::JUMP);
        let kick = self.height / self.rise as f64 / 2.0;
        let has_risen = controls.hold_until(input, controls.ticks(0.2), |it| it.pace(1).y < -kick).await;
        if has_risen {
            controls
                .hold_until(input, 2 * self.rise, |it| {
                    it.pace(2).y > kick / 2.0 || (it.stands() && it.pace(1).y >= 0.0)
                })
                .await;
        }
        has_risen
    }

    /// Returns whether the body can.
    async fn jump_in_the_air(&mut self) -> bool {
        let mut can = false;
        let (start, middle) = (self.runways[0].start(Side::Right), self.runways[0].middle());
        for (feet, steering) in [(middle, Input::NONE), ((start + middle) * 0.5, Input::RIGHT)] {
            self.begin(feet).await;
            self.leap(Input::NONE).await;
            for _ in 0..AIR_JUMPS {
                self.controls.hold(steering, 2).await;
                if self.controls.stands() || !self.leap(steering).await {
                    break;
                }
                can = true;
            }
            self.hold_until_it_stands(Input::NONE, if can { 1.0 } else { 0.0 }).await;
        }
        can
    }

    /// Finds where a ledge ends for the body, how fast it falls, and how late it may still jump.
    async fn walk_off(&mut self, has_air_jumps: bool) {
        let Some(Site { feet, side, .. }) = self.sites.brink() else { return };
        let (onward, width, hover) =
            (Input::toward(Some(side)), self.terrain.profile().width, self.sites.handling.hover);
        let start = |back: f64| feet - Vec2::new(side.sign() * back, 0.0);
        for phase in 0..PHASES {
            self.begin(start(width + self.stride * f64::from(phase) / f64::from(PHASES))).await;
            self.controls
                .hold_until(onward, self.controls.ticks(1.0), |it| it.feet().y > feet.y + 2.0 * hover)
                .await;
            if phase == 0 {
                let is_down = |it: &Controls| it.stands() || self.terrain.world.is_lost(it.feet());
                self.controls.hold_until(Input::NONE, self.controls.ticks(1.5), is_down).await;
            }
        }
        for late in COYOTE_TICKS.into_iter().filter(|_| !has_air_jumps) {
            self.begin(start(1.5 * width)).await;
            let has_left =
                |it: &Controls| (it.feet().x - feet.x) * side.sign() > -width / 2.0 && !it.stands();
            self.controls.hold_until(onward, self.controls.ticks(1.0), has_left).await;
            self.controls.hold(onward, late).await;
            let rises = |it: &Controls| it.pace(2).y < -hover / 2.0;
            if !self.controls.hold_until(onward | Input::JUMP, self.controls.ticks(0.15), rises).await {
                break;
            }
            self.controls.hold(onward | Input::JUMP, 2).await;
        }
    }

    async fn drop_through(&mut self) {
        let Some(feet) = self.sites.one_way() else { return };
        let has_sunk = |it: &Controls| it.feet().y > feet.y + 3.0 * self.sites.handling.hover;
        for extra in [Input::NONE, Input::JUMP] {
            self.controls.begin(feet, Purpose::Measuring).await;
            if self.controls.hold_until(Input::DOWN | extra, self.controls.ticks(0.3), has_sunk).await {
                break;
            }
        }
    }

    async fn climb_ladder(&mut self) {
        let Some(feet) = self.sites.ladder() else { return };
        self.controls.begin_aloft(feet, Purpose::Measuring).await;
        for (input, seconds) in [(Input::NONE, 0.05), (Input::UP, 0.6), (Input::DOWN, 0.3), (Input::UP, 0.2)]
        {
            self.hold_for(input, seconds).await;
        }
    }

    /// Pushes against a wall, climbs it, slides down it and jumps off it.
    async fn meet_wall(&mut self) {
        let Some(Site { feet, side, size }) = self.sites.wall(2.5 * self.height) else { return };
        let (toward, high) = (Input::toward(Some(side)), feet - Vec2::new(0.0, 0.9 * size));
        self.begin(feet - Vec2::new(side.sign() * self.terrain.profile().width / 2.0, 0.0)).await;
        self.hold_for(toward, 0.5).await;
        self.hold_for(toward | Input::UP, 0.15).await;
        self.hold_for(toward | Input::UP, if self.controls.climbs() { 0.5 } else { 0.0 }).await;
        for _ in 0..2 {
            self.controls.begin_aloft(high, Purpose::Measuring).await;
            self.hold_until_it_stands(toward, 0.7).await;
        }
        // It jumps from lower down, so that it comes back to the wall and not onto it.
        let start = feet - Vec2::new(0.0, (0.9 * size).min(self.height));
        for (index, steering) in [toward, Input::NONE, toward].into_iter().enumerate() {
            self.controls.begin_aloft(start, Purpose::Measuring).await;
            let is_low = |it: &Controls| it.feet().y > (start.y + feet.y) / 2.0;
            self.controls.hold_until(toward, self.controls.ticks(0.2), is_low).await;
            self.controls.press(toward | Input::JUMP).await;
            if !self.leap(steering).await && index == 1 {
                break;
            }
        }
    }

    /// Dashes in the air and on the ground, as often as the body will, and upward.
    async fn dash(&mut self) {
        if self.controls.always.has(Input::DASH) {
            return;
        }
        let (runway, mut can) = (self.runways[0], false);
        for (side, is_aloft) in [(Side::Right, true), (Side::Left, false)] {
            self.begin(runway.start(side)).await;
            if is_aloft {
                self.leap(Input::NONE).await;
            }
            let (way, first) = (Input::toward(Some(side)), self.controls.take().len());
            self.controls.hold(way, 2).await;
            self.controls.hold(way | Input::DASH, 2).await;
            self.hold_for(way, 0.3).await;
            let mut rows = self.controls.take().windows(2).skip(first);
            can |= rows.any(|pair| (pair[1].feet.x - pair[0].feet.x).abs() > 1.3 * self.stride + 1.0);
            for round in 0..if can { self.controls.ticks(0.8) } else { 0 } {
                self.controls
                    .press(Input::toward(Some(side.opposite())).with(Input::DASH, round % 4 < 2))
                    .await;
            }
            self.hold_for(Input::NONE, if can { 1.0 } else { 0.0 }).await;
        }
        if can {
            self.begin(runway.middle()).await;
            self.controls.hold(Input::JUMP, self.rise / 2).await;
            self.controls.hold_until(Input::NONE, self.rise, |it| it.pace(1).y > 0.0).await;
            self.controls.hold(Input::UP | Input::DASH, 2).await;
            self.hold_for(Input::UP, 0.1).await;
            self.hold_until_it_stands(Input::NONE, 0.6).await;
        }
    }

    /// Finds the highest of `sites` that the body walks up, which takes it at least `least_rise` px.
    async fn walk_up(&mut self, mut sites: &[Site], least_rise: impl Fn(&Site) -> f64) {
        while let Some(site) = sites.get(sites.len() / 2) {
            self.begin(site.feet).await;
            self.hold_for(Input::toward(Some(site.side)), 0.6).await;
            let has_risen =
                self.controls.take().iter().any(|row| site.feet.y - row.feet.y > least_rise(site));
            sites = if has_risen { &sites[sites.len() / 2 + 1..] } else { &sites[..sites.len() / 2] };
        }
    }

    /// Presses toward a wall from ever further below its top, and then from where a body would hang from it.
    async fn slide_onto_lip(&mut self) {
        let Some(Site { feet, side, .. }) = self.sites.lip() else { return };
        let (toward, hover) = (Input::toward(Some(side)), self.sites.handling.hover);
        for depth in LIP_DEPTHS {
            self.controls.begin_aloft(feet + Vec2::new(0.0, depth * hover), Purpose::Measuring).await;
            self.controls.hold(toward, 8).await;
            if self.controls.feet().y > feet.y + hover / 2.0 {
                break;
            }
        }
        self.controls
            .begin_aloft(feet + Vec2::new(0.0, 0.7 * self.terrain.profile().height), Purpose::Measuring)
            .await;
        self.hold_until_it_stands(toward, 0.3).await;
    }

    /// Shows how tall the body is, and whether it holds on to a ceiling.
    async fn hit_ceiling(&mut self) {
        let Some(feet) = self.sites.low_ceiling(self.height) else { return };
        self.begin(feet).await;
        self.leap(Input::NONE).await;
        self.begin(feet).await;
        self.leap(Input::UP).await;
        for way in [Input::LEFT, Input::RIGHT] {
            self.hold_for(way | Input::UP, if self.controls.climbs() { 0.25 } else { 0.0 }).await;
        }
    }
}

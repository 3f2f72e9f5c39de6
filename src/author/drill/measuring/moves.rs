//! The runs and jumps that every body has. The first of each sets the scale for the rest.

use crate::author::drill::controls::Controls;
use crate::author::drill::sites::{Runway, Sites};
use crate::author::fit::has_run_button;
use crate::author::trace::Takes;
use crate::formats::{Error, Purpose};
use crate::nav::Terrain;
use crate::sim::{Input, Side, Vec2};

/// At how many places a body is asked to stand and jump before it is given up.
const FIRST_TRIES: usize = 4;

/// The longest that a body is left in the air, that it may take to leave the ground, and that it runs, in seconds.
const LONGEST_FLIGHT: f64 = 3.0;
const LATEST_TAKE_OFF: f64 = 0.4;
const LONGEST_RUN: f64 = 2.5;

/// A first run lasts at least this many seconds, which outlasts any dash.
const FIRST_RUN: f64 = 0.9;

/// A body that is being measured, with what is roughly known of it.
pub(super) struct Trainee<'a> {
    pub controls: &'a mut Controls,
    pub terrain: &'a Terrain,
    pub sites: &'a Sites<'a>,
    /// How high a full jump goes, in px, and for how many ticks it rises.
    pub height: f64,
    pub rise: usize,
    /// How far it runs in a tick, in px, and how many ticks it takes to get up to that.
    pub stride: f64,
    run_up: usize,
    /// The best two places for a jump.
    pub runways: [Runway; 2],
}

/// One way to jump. Its times are shares of a full jump's rise.
#[derive(Clone, Copy, Debug)]
pub(super) struct Jump {
    side: Side,
    runway: usize,
    runs_up: bool,
    /// For how long Jump is held.
    hold: f64,
    /// From this time on the body is steered in another way: 1 is toward `side`, and -1 away.
    change: (f64, f64),
}

impl Jump {
    /// Jumps of each length, from rest and on the run, with each way of steering.
    pub fn course() -> impl Iterator<Item = Self> {
        let (running, standing, full) = (true, false, 1.8);
        let ways = [
            (running, full, (0.0, 1.0)),
            (running, full, (0.0, 1.0)),
            (running, full, (0.4, 0.0)),
            (running, 0.7, (0.3, -1.0)),
            (standing, full, (0.0, 1.0)),
            (standing, full, (0.7, 1.0)),
            (running, full, (0.8, -1.0)),
            (running, 0.35, (0.1, 0.0)),
            (standing, 0.05, (0.0, 0.0)),
            (standing, 0.5, (0.2, 1.0)),
            (running, 0.15, (0.0, 1.0)),
            (standing, 0.25, (0.0, 0.0)),
            (running, 1.0, (0.05, -1.0)),
            (standing, 0.85, (0.0, 0.0)),
        ];
        let jump = |(index, (runs_up, hold, change)): (usize, _)| Self {
            side: Side::BOTH[index % 2],
            runway: index / 2 % 2,
            runs_up,
            hold,
            change,
        };
        ways.into_iter().enumerate().map(jump)
    }

    /// The same jump elsewhere and the other way, and with other times.
    pub fn variations(self) -> [Self; 2] {
        [
            Self { side: self.side.opposite(), runway: 1 - self.runway, ..self },
            Self { hold: 0.7 * self.hold, change: (self.change.0 + 0.25, self.change.1), ..self },
        ]
    }
}

impl<'a> Trainee<'a> {
    /// Sees the body stand and jump.
    pub async fn meet(
        mut controls: &'a mut Controls,
        terrain: &'a Terrain,
        sites: &'a Sites<'a>,
    ) -> Result<Self, Error> {
        let size = sites.handling.size;
        let mut cause = "the level has no plain ground for a body of this size to stand on".to_owned();
        for runway in sites.runways(size, 10.0 * size).into_iter().take(FIRST_TRIES) {
            let feet = runway.middle();
            controls.begin(feet, Purpose::Measuring).await;
            if let Some(fault) = fault_of_standing(controls, feet, 2.0 * sites.handling.hover) {
                cause = format!("the body was put at ({:.0}, {:.0}), and {fault}", feet.x, feet.y);
                continue;
            }
            let mut trainee = Self {
                controls,
                terrain,
                sites,
                height: 0.0,
                rise: 0,
                stride: 0.0,
                run_up: 0,
                runways: [runway; 2],
            };
            if trainee.first_jump().await {
                return Ok(trainee);
            }
            (controls, cause) = (trainee.controls, "the body does not jump while Jump is held".into());
        }
        Err(Error::new(format!("the drill cannot measure the controller: {cause}")))
    }

    async fn first_jump(&mut self) -> bool {
        let (first, ground) = (self.controls.take().len(), self.controls.feet().y);
        self.fly(|_| Input::JUMP).await;
        let heights = self.controls.take()[first..].iter().map(|row| ground - row.feet.y);
        (self.rise, self.height) =
            (1..).zip(heights).fold((0, 0.0), |top, now| if now.1 > top.1 { now } else { top });
        self.height > 2.0 * self.sites.handling.hover
    }

    /// Keeps the body out of harm's way.
    pub async fn rest(&mut self) {
        self.controls.rest_at(self.runways[0].middle()).await;
    }

    pub async fn begin(&mut self, feet: Vec2) {
        self.controls.begin(feet, Purpose::Measuring).await;
    }

    /// Presses what `buttons` gives for each tick, until the body has left the ground and come back.
    pub async fn fly(&mut self, buttons: impl Fn(usize) -> Input) {
        let (controls, hover) = (&mut *self.controls, self.sites.handling.hover);
        let (start, mut has_left) = (controls.feet().y, false);
        for tick in 0..controls.ticks(LONGEST_FLIGHT) {
            controls.press(buttons(tick)).await;
            has_left |= (controls.feet().y - start).abs() > hover;
            let has_landed = has_left && controls.stands() && controls.pace(1).y >= 0.0;
            let is_lost = self.terrain.world.is_lost(controls.feet());
            if has_landed || is_lost || (!has_left && tick > controls.ticks(LATEST_TAKE_OFF)) {
                break;
            }
        }
    }

    /// Runs, stops and turns, each way. If Dash is a run button, it is held from then on.
    pub async fn run(&mut self) {
        let size = self.sites.handling.size;
        let longest = self.sites.runways(30.0 * size, 0.0).first().copied().unwrap_or(self.runways[0]);
        for extra in [Input::NONE, Input::DASH] {
            self.begin(longest.start(Side::Right)).await;
            self.controls.hold(Input::RIGHT | extra, self.controls.ticks(FIRST_RUN)).await;
        }
        let takes = self.controls.line.with_rows(|rows| Takes::new(rows.iter().copied(), self.terrain));
        self.controls.always =
            Input::NONE.with(Input::DASH, has_run_button(&takes, self.controls.tick_rate()));

        for (side, turns) in
            [(Side::Left, false), (Side::Right, true), (Side::Right, false), (Side::Left, true)]
        {
            self.begin(longest.start(side)).await;
            self.run_to_top_speed(side, 0.7 * longest.length()).await;
            let controls = &mut *self.controls;
            if turns {
                controls
                    .hold(Input::toward(Some(side.opposite())), 2 * self.run_up + controls.ticks(0.1))
                    .await;
            }
            controls.hold(Input::NONE, 4).await;
            controls.hold_until(Input::NONE, controls.ticks(1.0), |it| it.pace(3).x == 0.0).await;
        }
        self.begin(longest.middle()).await;
        for (input, seconds) in [(Input::RIGHT, 0.03), (Input::LEFT, 0.1)] {
            self.controls.hold(input, self.controls.ticks(seconds)).await;
            self.controls.hold(Input::NONE, self.controls.ticks(0.25)).await;
        }
        let length = self.stride * (self.run_up + 3 * self.rise) as f64;
        let runways = self.sites.runways(length.max(size), 1.1 * self.height);
        if let Some(&best) = runways.first() {
            let second = runways.get(1).filter(|second| second.length() > 0.6 * best.length().min(length));
            self.runways = [best, *second.unwrap_or(&best)];
        }
    }

    /// Runs until the speed has long been steady, but no further than `most` px, and notes how that went.
    async fn run_to_top_speed(&mut self, side: Side, most: f64) {
        let controls = &mut *self.controls;
        let (first, start, span) = (controls.take().len(), controls.feet().x, controls.ticks(0.2));
        let is_done = |it: &Controls| {
            let is_steady = it.take().len() > first + 2 * span
                && it.pace(span).x.abs() <= 1.01 * it.pace(2 * span).x.abs();
            is_steady || (it.feet().x - start).abs() > most
        };
        controls.hold_until(Input::toward(Some(side)), controls.ticks(LONGEST_RUN), is_done).await;
        let rows = &controls.take()[first.min(controls.take().len())..];
        let paces = Vec::from_iter(rows.windows(4).map(|rows| (rows[3].feet.x - rows[0].feet.x).abs() / 3.0));
        let top = paces.iter().copied().fold(0.0, f64::max);
        self.stride = self.stride.max(top);
        self.run_up = self.run_up.max(4 + paces.iter().position(|&pace| pace >= 0.9 * top).unwrap_or(0));
    }

    /// Returns the last line of its take.
    pub async fn jump(&mut self, Jump { side, runway, runs_up, hold, change }: Jump) -> usize {
        let (runway, rise) = (self.runways[runway], self.rise as f64);
        let start = runway.start(side);
        self.begin(start).await;
        if runs_up {
            let is_far = |it: &Controls| (it.feet().x - start.x).abs() >= runway.length() / 2.0;
            self.controls.hold_until(Input::toward(Some(side)), self.run_up + 2, is_far).await;
        }
        let buttons = |tick: usize| {
            let way = if tick as f64 >= change.0 * rise { change.1 } else { f64::from(runs_up) };
            Input::toward(Side::of(way * side.sign())).with(Input::JUMP, tick as f64 <= hold * rise)
        };
        self.fly(buttons).await;
        self.controls.take().last().map_or(0, |row| row.line)
    }
}

/// What is wrong with a body that should be standing within `tolerance` px of `feet`.
fn fault_of_standing(controls: &Controls, feet: Vec2, tolerance: f64) -> Option<String> {
    let Vec2 { x, y } = controls.feet();
    if controls.is_over() {
        Some("the game killed it. Placing a body has to bring it back to life".into())
    } else if controls.feet().distance(feet) > tolerance {
        Some(format!(
            "was then seen at ({x:.0}, {y:.0}). Both are the centre of the feet, in the level's pixels with y down. Check \
             those, the body's size, and that the graph is of this level"
        ))
    } else {
        (!controls.stands()).then(|| "the game never said that it was on the ground".into())
    }
}

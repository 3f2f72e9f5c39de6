//! What a trace never showed, and why a fit may be wrong.

use super::abilities::{climb_speed, steepest_slope, top_fall_speed};
use super::jump::Arcs;
use super::ticks::{Tick, Ticks};
use crate::author::trace::{median, quantile};
use crate::nav::Terrain;
use crate::sim::{Kind, Profile, Shape, Side};

/// With fewer jumps than this, the error itself is not to be trusted.
const ENOUGH_JUMPS: usize = 6;

/// A way of moving has been shown once it has gone on for this many ticks, all told.
const ENOUGH_TICKS: usize = 8;

/// A fit is poor if its jumps stray by more than one part in this many of their height.
const POOR: f64 = 8.0;

/// Gentler ground than this, as rise over run, is as good as level.
const LEVEL: f64 = 0.1;

pub(super) fn unseen(
    shapes: &[Shape],
    terrain: &Terrain,
    profile: &Profile,
    ticks: &Ticks,
    arcs: &Arcs,
) -> Vec<String> {
    let rises: Vec<(usize, usize)> = arcs.off_the_ground().filter_map(|arc| arc.rise()).collect();
    let longest = rises.iter().map(|&(_, rose)| rose).max().unwrap_or(0);
    let stride = profile.run_speed * ticks.dt;
    let shows = |wanted: &dyn Fn(&Tick, f64) -> bool| {
        let is_shown = |pair: &&[Tick]| {
            !pair[1].is_first
                && pair[1].wall.is_none()
                && pair[0].moved.x.abs() > stride / 4.0
                && wanted(&pair[1], pair[0].moved.x)
        };
        ticks.all.windows(2).filter(is_shown).count() >= ENOUGH_TICKS / 4
    };
    let opposes = |tick: &Tick, moved: f64| tick.input.side().is_some_and(|side| side.sign() * moved < 0.0);
    let has = |kind: Kind| shapes.iter().any(|shape| shape.kind == kind);
    let has_slopes = terrain.nodes.iter().any(|node| {
        node.points().windows(2).any(|pair| {
            pair[1].x - pair[0].x > profile.width
                && (pair[1].y - pair[0].y).abs() > LEVEL * (pair[1].x - pair[0].x)
        })
    });
    let checks = [
        (
            arcs.off_the_ground().count() >= ENOUGH_JUMPS,
            "few jumps: jump some more, clear of walls and ceilings",
        ),
        (rises.iter().any(|&(held, rose)| held + 2 >= rose), "no full jump: hold Jump until the body falls"),
        (rises.iter().any(|&(held, _)| 2 * held <= longest), "no short jump: tap Jump a few times"),
        (
            arcs.off_the_ground().any(|arc| arc.speed.abs() > 0.8 * profile.run_speed),
            "no running jump: jump at full speed",
        ),
        (
            arcs.off_the_ground().any(|arc| arc.speed.abs() < 0.3 * profile.run_speed),
            "no standing jump: stand still, then jump",
        ),
        (shows(&|tick, _| tick.stood && tick.input.side().is_none()), "no stop: run, then let go"),
        (shows(&|tick, moved| tick.stood && opposes(tick, moved)), "no turn: run, then hold the other way"),
        (
            shows(&|tick, moved| !tick.stood && opposes(tick, moved)),
            "no steering in the air: jump, then hold the other way",
        ),
        (
            shows(&|tick, _| !tick.stood && tick.input.side().is_none()),
            "no drifting in the air: jump on the run, then let go of the direction",
        ),
        (
            top_fall_speed(ticks).is_some(),
            "no top falling speed: if the game has one, fall from somewhere high",
        ),
        (
            !has(Kind::Ladder) || climb_speed(ticks).is_some() || profile.climb_speed == 0.0,
            "no climb, so `climb_speed` is a guess: climb a ladder",
        ),
        (
            !has(Kind::OneWay) || profile.drop_through,
            "no drop, so no edge will drop: if the game allows it, press Down + Jump on a one-way platform",
        ),
        (
            !has_slopes || steepest_slope(ticks, terrain) > LEVEL,
            "no slope, so `max_slope` is a guess: walk up the steepest that the body can",
        ),
    ];
    let mut unseen: Vec<String> =
        checks.into_iter().filter(|(is_shown, _)| !is_shown).map(|(_, advice)| advice.to_owned()).collect();
    let moves = [
        (profile.air_jumps > 0, "air jump"),
        (profile.wall_jump_speed > 0.0, "wall jump"),
        (profile.dash_speed > 0.0, "dash"),
    ];
    let missing: Vec<&str> = moves.into_iter().filter(|(has, _)| !has).map(|(_, name)| name).collect();
    if !missing.is_empty() {
        unseen.push(format!("no {}: if the game has one, use it a few times", missing.join(" or ")));
    }
    unseen
}

/// A reason why a fitted profile may not be the game's. Distances are in px.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Doubt {
    /// Most jumps stay only this near to the trace.
    PoorFit(f64),
    WrongWidth {
        found: f64,
        given: f64,
    },
    WrongHeight {
        found: f64,
        given: f64,
    },
    /// The body runs at both of these speeds with the same buttons, in px/s.
    TwoSpeeds([f64; 2]),
    /// The velocity that the game gives is this many times that of the body's moves.
    Velocity(f64),
}

impl Doubt {
    /// `size_name` is what the front end calls the body's size.
    pub fn worded(self, size_name: &str) -> String {
        match self {
            Self::PoorFit(worst) => format!(
                "the fit is poor: jumps stray by {worst:.0} px, so some may be missed. The controller does something that \
                 hopgraph does not model, or things that the level lacks moved the body"
            ),
            Self::WrongWidth { found, given } => format!(
                "by where it stops at walls, the body is about {found:.0} px wide and not {given}. Give {size_name} its collision \
                 shape, not its sprite, and check that `x` is its centre"
            ),
            Self::WrongHeight { found, given } => format!(
                "by where it hits ceilings, the body's height is about {found:.0} px and not {given}. Give {size_name} its \
                 collision shape, not its sprite"
            ),
            Self::Velocity(factor) => format!(
                "the velocity that the game gives is {factor:.2} times that of the body's moves. Check that the game runs at the \
                 level's tick rate, and gives the speed at which the body really moves"
            ),
            Self::TwoSpeeds([slower, faster]) => format!(
                "the body has a second speed: it runs at {slower:.0} and at {faster:.0} px/s with the same buttons, so the \
                 profile has the slower. If the game has a run button, log it as X, and pilots will hold Dash for it"
            ),
        }
    }
}

/// `worst` is how far most jumps stay from the trace, in px.
pub(super) fn doubts(terrain: &Terrain, profile: &Profile, ticks: &Ticks, worst: f64) -> Vec<Doubt> {
    let poor = (worst > profile.jump_height() / POOR).then_some(Doubt::PoorFit(worst));
    let wider = width_error(terrain, ticks).filter(|wider| wider.abs() > ticks.hover);
    let width = wider.map(|wider| Doubt::WrongWidth {
        found: (profile.width + 2.0 * wider).max(1.0),
        given: profile.width,
    });
    // Some games stop a body short of a ceiling, but none stops it beyond one.
    let taller = quantile(ticks.head_bumps.iter().copied(), 0.25).filter(|taller| taller.abs() > ticks.hover);
    let height =
        taller.map(|taller| Doubt::WrongHeight { found: profile.height + taller, given: profile.height });
    [width, height, poor].into_iter().flatten().collect()
}

/// How much further from walls than its box the body stops, in px; none if it was never pressed against one.
fn width_error(terrain: &Terrain, ticks: &Ticks) -> Option<f64> {
    let width = terrain.profile().width;
    let gap = |span: &[Tick]| {
        let (side, feet): (Side, _) = (span[0].input.side()?, span[0].feet);
        let is_pressed =
            span.iter().all(|tick| tick.stands && tick.moved.x == 0.0 && tick.input.side() == Some(side));
        let node = terrain.node_near(feet, width).filter(|node| is_pressed && node.has_wall(side))?;
        Some((node.limit(side) - feet.x) * side.sign()).filter(|&gap| gap < 2.0 * width)
    };
    median(ticks.all.windows(ENOUGH_TICKS).filter_map(gap))
}

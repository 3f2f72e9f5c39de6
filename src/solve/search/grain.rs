//! How finely a search looks.

use crate::nav::Terrain;

/// How hard a site has been searched. Each is tried only where the one before leaves a doubt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::solve) enum Effort {
    /// The moves that were found with other abilities are played again.
    Borrowed,
    /// It runs, jumps, steers and climbs ladders.
    Plain,
    /// It uses every ability.
    Quick,
    /// It takes off every few strides, and tunes its nearest misses to the tick.
    Fine,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Grain {
    /// How many cells a full jump spans, up; it spans half as many again along.
    pub cells: f64,
    /// How many speeds are told apart, from rest to the top.
    pub speeds: f64,
    /// How many forks a full jump passes.
    pub forks: f64,
    /// A branch with up to this many changes of buttons forks at each turning point, wherever others have been.
    pub spared: u16,
    /// The most changes of buttons in one flight.
    pub turns: u16,
    /// The most floors that a move passes for the sake of its speed.
    pub passes: u8,
    /// At how many clocks of a period a move sets out.
    pub clocks: u32,
    /// It ends when this many ticks have led to no new place.
    pub patience: usize,
}

impl Effort {
    pub(super) fn grain(self) -> Grain {
        let plain = Grain {
            cells: 3.0,
            speeds: 1.4,
            forks: 7.0,
            spared: 1,
            turns: 1,
            passes: 0,
            clocks: 6,
            patience: 10_000,
        };
        let quick = Grain {
            cells: 4.0,
            forks: 12.0,
            turns: u16::MAX,
            passes: 2,
            clocks: 12,
            patience: 15_000,
            ..plain
        };
        match self {
            Self::Borrowed => Grain { turns: 0, ..plain },
            Self::Plain => plain,
            Self::Quick => quick,
            Self::Fine => Grain {
                cells: 9.0,
                speeds: 2.4,
                forks: 20.0,
                spared: 2,
                passes: 4,
                clocks: 32,
                patience: 200_000,
                ..quick
            },
        }
    }
}

/// The height by which a body's searches are scaled, in px.
pub(in crate::solve) fn jump_height(terrain: &Terrain) -> f64 {
    terrain.profile().jump_height().max(terrain.profile().height)
}

/// The same for time, in ticks.
pub(super) fn jump_ticks(terrain: &Terrain) -> f64 {
    (terrain.profile().jump_distance() / terrain.gait().stride())
        .max(f64::from(terrain.world.tick_rate()) / 4.0)
}

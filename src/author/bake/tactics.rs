//! How a search treats a body that is on its feet.

/// The numbers that suit a search to the floors of a level.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tactics {
    /// For how many seconds a branch may stand still, for something to happen to it.
    pub wait: f64,
    /// After how many seconds a branch that is on the ground is given up. One that is pushed to and fro never rests.
    pub longest_walk: f64,
    /// What a stop before a walk counts for against an edge, in seconds.
    pub stop_penalty: f64,
    /// Whether a move goes on along the ground: it may step from node to node, stop, and set off again.
    pub goes_on_foot: bool,
    /// Whether the proof of a climb waits until the climb is known to be kept.
    pub defers_climbs: bool,
}

impl Tactics {
    /// Where each floor is one node, a move is over when it lands.
    pub const WHOLE_FLOORS: Self = Self {
        wait: 0.0,
        longest_walk: f64::INFINITY,
        stop_penalty: 0.0,
        goes_on_foot: false,
        defers_climbs: true,
    };

    /// Where a floor may be many nodes, which come, go and carry a body.
    pub const CUT_FLOORS: Self =
        Self { wait: 3.0, longest_walk: 3.0, stop_penalty: 0.2, goes_on_foot: true, defers_climbs: false };
}

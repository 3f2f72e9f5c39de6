//! Keeps each gate as the scene has its door, or with no door as its lifts run.
//!
//! A pilot routes again on the tick that it touches a switch, and a game's door opens later than that. So a touch is a
//! promise: the gate counts as open until the scene has had time to open it.

use std::collections::BTreeMap;

use hopgraph::{GateId, Stance, Vec2};

use super::Level;

/// How long a door may take to begin to open, or to shut once its time has run out, in seconds.
const PATIENCE: u64 = 1;
/// A lift has lost its power once its clock has been set back this often while it stood still.
const STALLS: u64 = 3;

#[derive(Default)]
pub struct Gates {
    /// There is one for each gate that has a door or a lift.
    beliefs: BTreeMap<GateId, Belief>,
    /// The middle and the half length of each place that a door has yet to leave or to fill, though its gate counts as open.
    late_doors: Vec<(Vec2, f64)>,
}

#[derive(Default)]
struct Belief {
    /// Whether the door that changed last is open.
    door: Option<bool>,
    /// Whether the scene had it open when that last showed.
    is_open: Option<bool>,
    /// The switch that an agent has touched, and for how many ticks the scene has not answered.
    promise: Option<(usize, u64)>,
    /// The clock at which its countdown ends.
    due: Option<u64>,
}

/// What the scene shows of a gate. Of several lifts, the one that is latest in this list counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    /// Its door has begun to move, or its lift rests where it would anyway.
    Unsure,
    Shut,
    Open,
}

/// What the scene has just done with a gate.
#[derive(Clone, Copy)]
enum News {
    Opened,
    /// It is still open well after its countdown has ended.
    Outstayed,
    /// With whether its countdown had a good while yet to run.
    Shut {
        is_early: bool,
    },
}

impl Level {
    /// Whether a body at `feet` is near a door that is about to let it through.
    pub(super) fn is_at_late_door(&self, feet: Vec2) -> bool {
        let size = self.graph.profile().width + self.graph.profile().height;
        self.gates.late_doors.iter().any(|&(middle, reach)| middle.distance(feet) <= reach + size)
    }

    /// Whether the scene shows that `gate` is open; none if it has no door or lift to show that by.
    pub(super) fn is_seen_open(&self, gate: GateId) -> Option<bool> {
        self.gates.beliefs.get(&gate).map(|belief| belief.is_open == Some(true))
    }

    /// Does to the level what a body at `feet` does, but opens no gate which the scene has shut and no promise holds open.
    pub(super) fn touch_unbarred(&mut self, feet: Vec2, stance: Stance) {
        let is_barred = |(gate, belief): &(&GateId, &Belief)| {
            !self.state.is_open(**gate) && belief.is_open != Some(true) && belief.promise.is_none()
        };
        let barred = Vec::from_iter(self.gates.beliefs.iter().filter(is_barred).map(|(&gate, _)| gate));
        self.graph.world().touch(feet, stance, &mut self.state);
        barred.into_iter().for_each(|gate| self.state.set_open(gate, false));
    }

    pub(super) fn promise(&mut self, gate: GateId, switch: usize) {
        if let Some(belief) = self.gates.beliefs.get_mut(&gate)
            && belief.is_open != Some(true)
            && !self.state.is_open(gate)
        {
            belief.promise = Some((switch, 0));
        }
    }

    pub(super) fn track_gates(&mut self) {
        let mut sights = self.sights_of_lifts();
        sights.append(&mut self.sights_of_doors());
        let news = sights.into_iter().filter_map(|(gate, sight)| Some((gate, self.heed(gate, sight)?)));
        let news = Vec::from_iter(news);
        self.restart_countdowns();
        for (gate, news) in news {
            match news {
                News::Opened => self.note_opening(gate),
                News::Outstayed => self.note_outstaying(gate),
                News::Shut { is_early } => self.note_shutting(gate, is_early),
            }
        }
        for (&gate, belief) in self.gates.beliefs.iter_mut().filter(|(gate, _)| self.state.is_open(**gate)) {
            belief.due = self.state.shuts_in(gate).map(|ticks| self.state.clock() + ticks);
        }
    }

    fn sights_of_lifts(&self) -> BTreeMap<GateId, Sight> {
        let mut sights = BTreeMap::new();
        for (mover, (_, lapse)) in self.kind.movers.iter().zip(&self.movers) {
            let Some(gate) = mover.gate.as_ref().and_then(|name| self.graph.world().gate(name)) else {
                continue;
            };
            let sight = match lapse.has_moved {
                true => Sight::Open,
                false if lapse.setbacks >= STALLS => Sight::Shut,
                false => Sight::Unsure,
            };
            let all = sights.entry(gate).or_insert(sight);
            *all = sight.max(*all);
        }
        sights
    }

    fn sights_of_doors(&mut self) -> BTreeMap<GateId, Sight> {
        let mut sights = BTreeMap::new();
        self.gates.late_doors.clear();
        for (door, leaf) in self.kind.doors.iter().zip(&self.leaves) {
            let Some(gate) = self.graph.world().gate(&door.gate) else { continue };
            let belief = self.gates.beliefs.entry(gate).or_default();
            belief.door = leaf.news.or(belief.door);
            let (is_opening, is_promised) = (leaf.is_opening(door), belief.promise.is_some());
            if self.state.is_open(gate) && (is_opening || is_promised) {
                let home = (is_promised || door.is_bridge || leaf.is_about(door)).then_some(Vec2::ZERO);
                let places = home.into_iter().chain(door.slide).map(|offset| door.anchor.drawn + offset);
                self.gates.late_doors.extend(places.map(|middle| (middle, door.travel)));
            }
            let shut = if is_opening { Sight::Unsure } else { Sight::Shut };
            sights.insert(gate, if belief.door == Some(true) { Sight::Open } else { shut });
        }
        sights
    }

    /// Only a change counts, so that a game may overrule the scene.
    fn heed(&mut self, gate: GateId, sight: Sight) -> Option<News> {
        let (belief, state) = (self.gates.beliefs.entry(gate).or_default(), &mut self.state);
        let patience = PATIENCE * u64::from(self.graph.world().tick_rate());
        match (sight, belief.is_open, belief.promise) {
            (Sight::Open, Some(false), _) => {
                (belief.is_open, belief.promise) = (Some(true), None);
                return Some(News::Opened);
            }
            (Sight::Open, None, _) => {
                belief.is_open = Some(true);
                state.set_open(gate, true);
            }
            (Sight::Open, Some(true), _) => {
                return belief.due.filter(|due| due + patience <= state.clock()).map(|_| News::Outstayed);
            }
            (Sight::Shut, _, Some((switch, ticks))) if ticks < patience => {
                belief.promise = Some((switch, ticks + 1))
            }
            (Sight::Shut, Some(false), None) => {}
            (Sight::Shut, was_open, promise) => {
                let is_early = state.shuts_in(gate).is_some_and(|ticks| ticks > patience / 2);
                (belief.is_open, belief.promise) = (Some(false), None);
                state.set_open(gate, false);
                promise.into_iter().for_each(|(switch, _)| self.distrust(switch));
                return (was_open == Some(true)).then_some(News::Shut { is_early });
            }
            (Sight::Unsure, ..) if state.is_open(gate) => {}
            (Sight::Unsure, ..) => (belief.is_open, belief.promise) = (Some(false), None),
        }
        None
    }
}

//! Looks for moves that touch a switch which no body on foot does.

use super::FoundEdge;
use super::branch::BoxTouch;
use super::explore::{Exploration, Landing};
use super::proof::prove;
use super::select::{PROOF_TICKS, draft};
use super::setup::Setup;
use super::take_offs::{flight_range, surroundings};
use crate::nav::{EdgeId, NodeId, stands, ticks_after_touching};
use crate::sim::Trigger;

/// The price of an edge that no chain of others stands in for.
const INDISPENSABLE: f64 = f64::MIN;
/// How many of the moves that land on one node are proven, at most.
const PROOFS: usize = 12;
/// A move that touches the switch for this many ticks does so for a body that is a little different, too.
const SURE_TOUCH: u8 = 6;
/// How many jumps further it looks where those need not stop.
const JUMPS_OVER_LEDGES: f64 = 3.0;

/// The searches from one node, one for each switch that it may have a move for.
#[derive(Debug, Default)]
pub(super) struct SwitchSearch {
    waiting: Vec<Trigger>,
    /// The search for the last of those.
    current: Option<Box<Exploration>>,
}

impl SwitchSearch {
    /// `quick` is the quick search from the node, which is over.
    pub fn new(setup: &Setup, quick: &Exploration) -> Self {
        let (terrain, node) = (&*setup.terrain, setup.terrain.node(quick.home()));
        let triggers = &terrain.world.switches.triggers;
        if triggers.is_empty() {
            return Self::default();
        }
        let near = surroundings(terrain, node).grown(terrain.profile().width, 0.0);
        let near = terrain.world.parts.swept(node.motion(), near);
        // Ladders, springs and falls lead further, and so do ledges that cannot be waited on.
        let has_ledges = quick.known.iter().any(|find| !terrain.node(find.edge.to.node).is_safe());
        let jumps = if has_ledges { JUMPS_OVER_LEDGES } else { 1.0 };
        let rise = jumps * terrain.world.greatest_rise() + terrain.profile().height;
        let far = near.union(quick.seen.grown(jumps * flight_range(terrain), rise));
        let leads_to = |to: NodeId| to == node.id() || quick.known.iter().any(|find| find.edge.to.node == to);
        let is_wanted = |trigger: &&Trigger| {
            // An edge with no id may yet be dropped.
            let throws = |find: &FoundEdge| {
                find.edge.id != EdgeId(0)
                    && ticks_after_touching(terrain, &find.edge, trigger.bounds).is_some()
            };
            let on_foot = Vec::from_iter(stands(terrain, trigger).map(|(place, _)| place.node));
            (on_foot.is_empty() || near.overlaps(&trigger.bounds))
                && !on_foot.into_iter().any(leads_to)
                && !quick.known.iter().any(throws)
        };
        let in_range = triggers.iter().filter(|trigger| far.overlaps(&trigger.bounds));
        Self { waiting: in_range.filter(is_wanted).copied().collect(), current: None }
    }

    /// Does about `ticks` ticks of work, and returns how much that was; none once it is over. What it finds goes to `quick`.
    pub fn work(&mut self, setup: &Setup, ticks: usize, quick: &mut Exploration) -> Option<usize> {
        let (trigger, node) = (self.waiting.last()?, setup.terrain.node(quick.home()));
        let search =
            self.current.get_or_insert_with(|| Exploration::touching(setup, node, trigger.bounds).into());
        let mut played = search.advance(setup, ticks, |_, _| {});
        if played > 0 {
            return Some(played);
        }
        let known = quick.known.len();
        while let Some(mut landings) = search.take_landings() {
            // A game's lever may toggle, so that a second entry undoes the first.
            let doubt = |touch: BoxTouch| (SURE_TOUCH.saturating_sub(touch.ticks), touch.entries);
            landings.sort_by_key(|it| (doubt(it.touch), it.changes, it.end.ticks));
            let proven = |landing: &Landing| {
                played += PROOF_TICKS;
                prove(setup, draft(setup, search, landing), [node.id(), landing.to.node], 0.0)
                    .filter(|find| ticks_after_touching(&setup.terrain, &find.edge, trigger.bounds).is_some())
            };
            let find = landings.iter().take(PROOFS).find_map(proven);
            quick.known.extend(find.map(|find| FoundEdge { price: INDISPENSABLE, ..find }));
        }
        quick.seen = quick.seen.union(search.seen);
        if quick.known.len() > known || !search.next_situation(setup) {
            self.current = None;
            self.waiting.pop();
        }
        Some(played)
    }
}

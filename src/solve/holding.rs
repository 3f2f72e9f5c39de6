//! What the player has done to a level for good, and a place to go on from with that.

use std::sync::Arc;

use super::layout::{Doorstep, Floor, FloorId};
use super::player::{Game, Inventory, Kit, Player};
use crate::nav::Terrain;
use crate::sim::{GateId, GateSet, ItemKind, LevelState, Trigger};

/// One thing that cannot be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Fact {
    /// The key or the ability at this index is taken.
    Item(usize),
    /// A switch or force has opened this gate for good.
    Gate(GateId),
    /// The shape at this index has crumbled for good.
    Lost(u32),
}

impl Fact {
    /// What touching `mark` does for good, if anything.
    pub fn of_mark(game: &Game, mark: usize) -> Option<Self> {
        match game.level.items.get(mark) {
            Some(item) => {
                matches!(item.kind(), ItemKind::Key | ItemKind::Ability).then_some(Self::Item(mark))
            }
            None => {
                let trigger =
                    game.first_kit.terrain.world.switches.triggers.get(mark - game.level.items.len())?;
                trigger.for_ticks.is_none().then_some(Self::Gate(trigger.gate))
            }
        }
    }

    pub fn is_loss(self) -> bool {
        matches!(self, Self::Lost(_))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Holding {
    /// They are in order.
    pub facts: Vec<Fact>,
    /// It depends on the order in which the abilities came.
    pub kit: Arc<Kit>,
    pub open: GateSet,
}

impl Holding {
    pub fn at_start(game: &Game) -> Self {
        Self {
            facts: Vec::new(),
            kit: game.first_kit.clone(),
            open: game.first_kit.terrain.world.start().open,
        }
    }

    /// This holding after `changes`, in their order.
    pub fn after(&self, game: &Game, changes: &[Fact]) -> Self {
        let mut next = self.clone();
        for &fact in changes {
            let gate = match fact {
                Fact::Item(index) => {
                    next.kit = game.kit_with(&next.kit, &game.level.items[index]);
                    gate_of_item(game, index)
                }
                Fact::Gate(gate) => Some(gate),
                Fact::Lost(_) => None,
            };
            next.open = next.open | gate.into_iter().collect();
            if let Err(place) = next.facts.binary_search(&fact) {
                next.facts.insert(place, fact);
            }
        }
        next
    }

    pub fn has(&self, fact: Fact) -> bool {
        self.facts.binary_search(&fact).is_ok()
    }

    pub fn items(&self) -> impl Iterator<Item = usize> {
        self.facts.iter().filter_map(|fact| if let Fact::Item(index) = fact { Some(*index) } else { None })
    }

    pub fn lost(&self) -> impl Iterator<Item = u32> {
        self.facts.iter().filter_map(|fact| if let Fact::Lost(shape) = fact { Some(*shape) } else { None })
    }

    /// The facts that are no losses.
    pub fn gains(&self) -> &[Fact] {
        &self.facts[..self.facts.partition_point(|fact| !fact.is_loss())]
    }

    /// The level at its first clock, with no countdown running.
    pub fn level(&self) -> LevelState {
        LevelState::new(0, self.open).without(self.lost())
    }

    /// What `player` has done since it had this holding.
    pub fn changes(&self, game: &Game, player: &Player) -> Vec<Fact> {
        let items = player.inventory.held.iter().copied().filter(|&item| !self.has(Fact::Item(item)));
        let by_keys: GateSet = items.clone().filter_map(|item| gate_of_item(game, item)).collect();
        let gates = player.level.lasting_gates() & !(self.open | by_keys);
        let lost =
            player.level.crumbling.iter().filter(|it| it.back.is_none()).map(|it| Fact::Lost(it.shape));
        let mut lost = Vec::from_iter(lost.filter(|&fact| !self.has(fact)));
        lost.sort_unstable();
        items.map(Fact::Item).chain(gates.iter().map(Fact::Gate)).chain(lost).collect()
    }
}

pub(super) fn gate_of_item(game: &Game, index: usize) -> Option<GateId> {
    game.first_kit.terrain.world.gate(game.level.items[index].opens.as_ref()?)
}

/// How a move ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum End {
    Floor(FloorId),
    /// A flyer has changed the level, or has come to one side of a timed door. It needs no floor, so its move goes on.
    Hover(Option<Doorstep>),
    Exit,
    Death,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Outcome {
    pub end: End,
    pub changes: Vec<Fact>,
}

/// A floor and a holding. The player may wait there, and so set out from any column at any clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Site<'a> {
    pub game: &'a Game,
    pub floor_id: FloorId,
    pub holding: &'a Holding,
}

impl<'a> Site<'a> {
    pub fn terrain(self) -> &'a Terrain {
        &self.holding.kit.terrain
    }

    /// It is none at the level's start.
    pub fn floor(self) -> Option<&'a Floor> {
        self.holding.kit.layout().floor(self.floor_id)
    }

    /// The player after it has rested in the column `x` for `wait` ticks.
    pub fn player(self, x: f64, wait: u32) -> Option<Player> {
        let Some(Floor { node, .. }) = self.floor() else { return self.game.start() };
        let (world, place, mut level) =
            (&self.terrain().world, node.place_at(node.confine(x)), self.holding.level());
        world.switches.visit_touched(world.body_bounds(place.position), |trigger| {
            level.throw(&Trigger { for_ticks: trigger.for_ticks.map(|ticks| ticks + wait), ..*trigger }, 0);
        });
        level.move_to(wait.into());
        let inventory = Inventory::of(self.holding.kit.clone(), self.holding.items().collect());
        Some(Player { body: self.terrain().body_at(place, 0.0, &level), level, inventory })
    }

    /// Whether `player`, which set out from here, has come to `outcome`.
    pub fn has_come_to(self, player: &Player, outcome: &Outcome) -> bool {
        let is_there = match outcome.end {
            End::Death => return player.body.is_dead(),
            End::Hover(doorstep) => {
                !player.is_over() && (doorstep.is_none() || player.doorstep() == doorstep)
            }
            End::Exit => player.inventory.has_finished,
            End::Floor(id) => {
                !player.is_over() && player.floor().is_some_and(|it| it.id == id && player.can_stop_on(it))
            }
        };
        is_there && self.holding.changes(self.game, player) == outcome.changes
    }
}

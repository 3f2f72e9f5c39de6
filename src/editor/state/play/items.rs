//! The designer's body as the player, who takes items, and the watching of a run.

use std::sync::Arc;

use super::Play;
use crate::document::counted;
use crate::draw::gate_named;
use crate::editor::state::analysis::Findings;
use crate::sim::{Input, Item, ItemKind, Parameter, Runs};
use crate::solve::{Game, Inventory, Taken};

/// What the body has taken since it set out.
pub struct Haul {
    game: Game,
    pub inventory: Inventory,
    pub taken: Taken,
    ticks: u32,
}

impl Haul {
    /// The names of its keys and abilities.
    pub fn held(&self) -> impl Iterator<Item = &str> {
        self.inventory.held.iter().map(|&item| self.game.level.items[item].name.as_str())
    }
}

impl Play {
    /// The body is the player if it has the first profile. While it records it is not, since an edge has to work with no items.
    pub(super) fn keep_up_haul(&mut self, shown: &Findings) {
        let level = &shown.content.level;
        let is_player = shown.profile == 0
            && !self.recording
            && self.recorder.replaces.is_none()
            && !level.items.is_empty();
        if !is_player || self.haul.as_ref().is_some_and(|haul| !Arc::ptr_eq(&haul.game.level, level)) {
            self.put_items_back(shown);
        }
        if is_player && self.haul.is_none() {
            let haul = |game: Game| Haul {
                inventory: game.empty_inventory(),
                taken: Taken::default(),
                ticks: 0,
                game,
            };
            self.haul = Game::new(level.clone(), &level.profiles[0].profile).ok().map(haul);
        }
    }

    /// The doors that its keys have opened are then as they start.
    pub(super) fn put_items_back(&mut self, shown: &Findings) {
        self.watched.clear();
        let (Some(Haul { game, inventory, .. }), gates) = (self.haul.take(), &shown.content.level.gates)
        else {
            return;
        };
        let opened = inventory
            .held
            .iter()
            .filter_map(|&item| gate_named(game.level.items[item].opens.as_ref()?, gates));
        for gate in opened {
            self.clock.state.set_open(gate, gates[usize::from(gate.0)].open);
        }
    }

    /// Plays a tick as the player, but for the clock. It returns false if the body is not the player.
    pub(super) fn step_as_player(&mut self, input: Input) -> bool {
        let Some(Haul { game, inventory, taken, ticks }) = &mut self.haul else { return false };
        let (mut marks, level) = (Vec::new(), &mut self.clock.state);
        inventory.kit.terrain.world.step_in(&mut self.body, input, level);
        inventory.after_step(game, (&mut self.body, level), input, |mark| marks.push(mark));
        *ticks += 1;
        let items = &game.level.items;
        for item in Vec::from(taken.add(&game.level, marks)).into_iter().map(|item| &items[item]) {
            let is_coin = |item: &&Item| item.kind() == ItemKind::Coin;
            let coins = taken.order.iter().map(|&item| &items[item]).filter(is_coin).count();
            let (seconds, all) =
                (f64::from(*ticks) / f64::from(game.level.tick_rate), items.iter().filter(is_coin).count());
            self.news.extend(match item.kind() {
                ItemKind::Coin => None,
                ItemKind::Exit => {
                    Some(format!("Finished in {seconds:.1} s, with {coins} of {}", counted(all, "coin")))
                }
                ItemKind::Key => Some(format!("Took {}", item.name)),
                ItemKind::Ability => {
                    let grant = |(key, value): (&&str, &f64)| {
                        Some(format!("{} {value}", Parameter::named(key)?.label.to_lowercase()))
                    };
                    Some(format!(
                        "Took {}: {}",
                        item.name,
                        Vec::from_iter(item.grants.iter().filter_map(grant)).join(", ")
                    ))
                }
            });
        }
        true
    }

    /// Starts the level afresh, and plays `inputs` until they end or a key is pressed. The `skipped` are played at once.
    pub fn watch(&mut self, shown: &Findings, inputs: &Runs, skipped: usize) {
        self.set_recording(false);
        self.put_items_back(shown);
        self.keep_up_haul(shown);
        if let Some(player) = self.haul.as_ref().and_then(|haul| haul.game.start()) {
            self.drop_at(player.body);
            (self.clock.state, self.playtest_run, self.paused) = (player.level, None, false);
            self.watched = inputs.iter().copied().collect();
            for _ in 0..skipped {
                self.tick(shown, Input::NONE);
            }
            self.news.clear();
        }
    }
}

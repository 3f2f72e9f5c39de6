//! The items that the designer's body has taken.

use crate::document::counted;
use crate::sim::{Body, Input, Item, ItemKind, LevelState, Parameter};
use crate::solve::{Game, Inventory, Taken};

/// What the body has taken since it set out.
pub struct Haul {
    pub(super) game: Game,
    pub inventory: Inventory,
    pub taken: Taken,
    ticks: u32,
}

impl Haul {
    pub(super) fn new(game: Game) -> Self {
        Self { inventory: game.empty_inventory(), taken: Taken::default(), ticks: 0, game }
    }

    /// The names of its keys and abilities.
    pub fn held(&self) -> impl Iterator<Item = &str> {
        self.inventory.held.iter().map(|&item| self.game.level.items[item].name.as_str())
    }

    /// Plays a tick as the player, but for the clock. It returns what there is to say of the items that it took.
    pub(super) fn step(&mut self, body: &mut Body, input: Input, level: &mut LevelState) -> Vec<String> {
        let Self { game, inventory, taken, ticks } = self;
        let (mut marks, mut news) = (Vec::new(), Vec::new());
        inventory.kit.terrain.world.step_in(body, input, level);
        inventory.after_step(game, (body, level), input, |mark| marks.push(mark));
        *ticks += 1;
        let items = &game.level.items;
        for item in Vec::from(taken.add(&game.level, marks)).into_iter().map(|item| &items[item]) {
            news.extend(match item.kind() {
                ItemKind::Coin => None,
                ItemKind::Exit => {
                    let is_coin = |item: &&Item| item.kind() == ItemKind::Coin;
                    let coins = taken.order.iter().map(|&item| &items[item]).filter(is_coin).count();
                    let (seconds, all) = (
                        f64::from(*ticks) / f64::from(game.level.tick_rate),
                        items.iter().filter(is_coin).count(),
                    );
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
        news
    }
}

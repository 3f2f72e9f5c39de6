//! Which names make it plain that a thing is a coin, a key, an ability or an exit.

use super::traits::{Showing, Traits};
use super::vocabulary::{WordUse, descriptions, mentions, words};
use crate::formats::{Effect, ItemRole, Term};
use crate::sim::Profile;

pub(super) const ITEM: Effect = Effect::Item(None);

const EXITS: &str = "exit goal finish finishline levelend endlevel endzone endflag nextlevel levelcomplete lvlcomplete victory win flagpole";
const COINS: &str = "coin gem diamond star cherry cherries fruit apple banana ring crystal jewel treasure ruby emerald heart potion \
    collectible collectable pickup";
/// These make an ability of what is named after a move.
const UPGRADES: &str = "pickup powerup power upgrade ability unlock item collectible collectable boots";
/// What has one of these is only about an item, or only looks like one.
const OTHERS: &str = "background bg sky deco decor decoration ui hud menu sign text label hint sound sfx music counter \
    manager spawner enemy monster boss block wall platform ground floor spike hazard kill camera particle light icon";
/// A key that has one of these is what takes one.
const LOCKS: &str = "door gate lock locked hole";

/// What `name` says that a thing is. An ability gets the usual numbers for `player`.
pub(crate) fn role_by_name(name: &str, player: &Profile) -> Option<ItemRole> {
    let own = words(name);
    let is_move = |known: &str| own.concat() == known || (mentions(name, known) && mentions(name, UPGRADES));
    let grant = |key, value: f64| Some(ItemRole::Ability([(key, value.round())].into()));
    match &own.concat()[..] {
        _ if is_move("doublejump") => grant("air_jumps", 1.0),
        _ if is_move("walljump") => grant("wall_jump_speed", player.jump_speed),
        _ if is_move("dash") => grant("dash_speed", 3.0 * player.run_speed),
        _ if mentions(name, OTHERS) => None,
        "end" | "flag" => Some(ItemRole::Exit),
        _ if mentions(name, EXITS) => Some(ItemRole::Exit),
        _ if mentions(name, LOCKS) => None,
        _ if mentions(name, "key keycard") => Some(ItemRole::Key(None)),
        _ => (mentions(name, COINS) && !mentions(name, "box")).then_some(ItemRole::Coin),
    }
}

/// What its own names say that it is, or else its layer's, with the name and the term that selects by it.
pub(super) fn role_of<'a>(traits: &'a Traits, player: &Profile) -> Option<(ItemRole, &'a str, Term)> {
    let is_backdrop = |layer: &String| {
        mentions(layer, "background bg sky deco decor decoration ui hud gui interface canvas panel")
    };
    if traits.showing == Showing::Parallax || traits.layers.iter().any(is_backdrop) {
        return None;
    }
    let names = Vec::from_iter(descriptions(traits).into_iter().filter(|it| it.role != WordUse::Value));
    let mut own = Vec::from_iter(
        names.iter().filter_map(|it| Some((role_by_name(it.text, player)?, it.text, it.term.clone()))),
    );
    // A "pickup" that is also called a key is a key. A class serves more things than a name does.
    own.sort_by_key(|(role, _, term)| (*role == ItemRole::Coin, matches!(term, Term::Name(_))));
    let is_other = names.iter().any(|it| {
        it.role == WordUse::Label && mentions(it.text, "enemy monster boss player hero start spawn")
    });
    // A layer of stars is most often the sky.
    let layer =
        Some(traits.layer()).filter(|layer| !(traits.thing_kind.is_on_grid() && mentions(layer, "star")));
    let of_layer = || Some((role_by_name(layer?, player)?, layer?, Term::Layer(layer?.into())));
    own.into_iter().next().or_else(of_layer).filter(|_| !is_other)
}

/// What a rule or else its names say that a selected thing is.
pub(super) fn role(traits: &Traits, rule: &Effect, player: &Profile) -> ItemRole {
    match rule {
        Effect::Item(Some(given)) => given.clone(),
        _ => role_of(traits, player).map_or(ItemRole::Coin, |it| it.0),
    }
}

//! The items that rules make of objects and tiles.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::{Choice, is_name, rule_for};
use super::gates::{Switchboard, stated_gate};
use super::item_names::{ITEM, role, role_of};
use super::notes::Notes;
use super::switches::usual_box;
use super::traits::Traits;
use crate::formats::{Effect, ItemRole};
use crate::sim::{Bounds, Item, MAX_ITEMS, Profile};

/// So many characters of a name leave room for a place after it.
const NAME_KEPT: usize = 40;

/// One for each selected object or tile, and for each gate of a key. Call it once every thing is connected to the `board`.
pub(super) fn all(board: &Switchboard, notes: &mut Notes) -> Vec<Item> {
    let (Switchboard { map, rules, .. }, mut all) = (board, Vec::<Item>::new());
    let (player, mut places) = (map.tile_profile(), BTreeSet::new());
    let objects =
        map.objects.iter().enumerate().filter(|(_, object)| map.game.is_none() || !object.things.is_empty());
    let objects = objects.filter_map(|(index, it)| {
        Some((
            &it.traits,
            rule_for(map, it, rules, &ITEM)?,
            vec![it.sensor.unwrap_or(it.bounds)],
            board.gates_worked_by(index),
        ))
    });
    let tiles = map.things.iter().filter(|thing| thing.traits.thing_kind.is_on_grid());
    let tiles = tiles.filter_map(|it| {
        Some((
            &it.traits,
            Choice::new(&it.traits, rules).effect(&ITEM)?,
            it.boxes().collect(),
            BTreeSet::new(),
        ))
    });
    for (traits, rule, boxes, tied) in objects.chain(tiles) {
        let like = versions(traits, rule, &player, tied, &mut |what| notes.count(traits, what, boxes.len()));
        for (like, &bounds) in like.iter().flat_map(|like| boxes.iter().map(move |bounds| (like, bounds))) {
            let (at, size) = usual_box(bounds);
            let item = Item { at, size, ..like.clone() };
            if item.check().is_err() || all.len() == MAX_ITEMS {
                notes.count(
                    traits,
                    &format!("items that are too far off, or beyond {MAX_ITEMS}, are skipped"),
                    1,
                );
            } else if places.insert((format!("{at:?}"), item.kind(), item.opens.clone())) {
                add(&mut all, item);
            }
        }
    }
    let gates = Vec::from_iter(all.iter().filter_map(|item| item.opens.as_ref()));
    for gate in BTreeSet::from_iter(&gates)
        .into_iter()
        .filter(|&gate| gates.iter().filter(|other| *other == gate).count() > 1)
    {
        notes.count(
            &Traits::default(),
            &format!("a door cannot wait for all of its keys, so any one opens \"{gate}\""),
            1,
        );
    }
    let mut namesakes: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let place = |item: &Item| format!("{:.0},{:.0}", item.at.x, item.at.y);
    for item in &all {
        namesakes.entry(item.name.clone()).or_default().insert(place(item));
    }
    for item in all.iter_mut().filter(|item| namesakes[&item.name].len() > 1) {
        item.name = format!("{} {}", item.name, place(item));
    }
    all
}

/// An exit that touches others is one with them, as the tiles of a door are.
fn add(all: &mut Vec<Item>, mut item: Item) {
    while let Some(index) =
        item.exit.then(|| all.iter().position(|it| it.exit && it.bounds().overlaps(&item.bounds()))).flatten()
    {
        let other = all.remove(index);
        let both: Bounds = item.bounds().union(other.bounds());
        item = Item { at: both.centre(), size: both.size(), ..other };
    }
    all.push(item);
}

/// The items, with no place yet, that one thing becomes. `tied` are the gates of the doors that it is tied to.
fn versions(
    traits: &Traits,
    rule: &Effect,
    player: &Profile,
    tied: BTreeSet<&str>,
    note: &mut dyn FnMut(&str),
) -> Vec<Item> {
    let role = role(traits, rule, player);
    let said = role_of(traits, player).map(|it| it.1);
    let names =
        traits.name().into_iter().chain(said).chain(traits.labels().map(|it| it.0)).chain([traits.layer()]);
    let name =
        names.map(|name| String::from_iter(name.trim().chars().take(NAME_KEPT))).find(|name| is_name(name));
    let coin = Item::coin(name.unwrap_or("item".into()), (0.0, 0.0));
    match role {
        ItemRole::Coin => vec![coin],
        ItemRole::Exit => vec![Item { exit: true, ..coin }],
        ItemRole::Ability(ref grants) => {
            if *rule == ITEM {
                note(&format!("abilities are taken to grant {role}; SEL@KEY=NUMBER says what they do"));
            }
            vec![Item { grants: grants.clone(), ..coin }]
        }
        ItemRole::Key(Some(gate)) => vec![Item { opens: Some(gate), ..coin }],
        ItemRole::Key(None) => {
            let gates = if tied.is_empty() { BTreeSet::from_iter(stated_gate(traits)) } else { tied };
            if gates.is_empty() {
                note("keys that are tied to no imported door are taken as coins; SEL@key:GATE names a gate");
                return vec![coin];
            }
            gates.into_iter().map(|gate| Item { opens: Some(gate.into()), ..coin.clone() }).collect()
        }
    }
}

//! A level's list of items.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::writing::{list, pair};
use crate::formats::Error;
use crate::formats::text::{from_ron, quoted, unknown};
use crate::formats::version::Format;
use crate::sim::{Grants, Item, MAX_ITEMS, PARAMETERS, Parameter, Switch, Vec2};

/// An item that is checked as it is read, so that an error has a place.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "ItemEntry")]
pub(crate) struct CheckedItem(pub Item);

#[derive(Deserialize)]
#[serde(rename = "Item", deny_unknown_fields)]
struct ItemEntry {
    name: String,
    at: Vec2,
    size: Option<Vec2>,
    opens: Option<String>,
    #[serde(default)]
    grants: BTreeMap<String, Granted>,
    #[serde(default)]
    exit: bool,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a value in `grants` must be a number, `true` or `false`")]
enum Granted {
    Number(f64),
    Switch(bool),
}

impl TryFrom<ItemEntry> for CheckedItem {
    type Error = String;

    fn try_from(ItemEntry { name, at, size, opens, grants, exit }: ItemEntry) -> Result<Self, String> {
        let grant = |(key, value): (String, Granted)| match value {
            Granted::Number(number) => Ok((grant_key(&key)?, number)),
            Granted::Switch(is_on) => Ok((grant_key(&key)?, is_on.into())),
        };
        let grants = grants.into_iter().map(grant).collect::<Result<_, String>>()?;
        let item = Item { name, at, size: size.unwrap_or(Switch::SIZE), opens, grants, exit };
        item.check().map(|()| Self(item))
    }
}

/// The profile key that is written so, or what is wrong.
pub(super) fn grant_key(key: &str) -> Result<&'static str, String> {
    let keys = || Vec::from_iter(PARAMETERS.iter().map(|parameter| parameter.key));
    Parameter::named(key).map(|parameter| parameter.key).ok_or_else(|| unknown("profile key", key, &keys()))
}

pub(super) fn check(items: &[Item]) -> Result<(), String> {
    if items.len() > MAX_ITEMS {
        return Err(format!("there are {} items, and the limit is {MAX_ITEMS}", items.len()));
    }
    items.iter().try_for_each(Item::check)
}

pub(super) fn write(items: &[Item]) -> String {
    list("items", items.iter().map(write_item))
}

/// An entry of the list, which is also what the clipboard holds.
pub(crate) fn write_item(Item { name, at, size, opens, grants, exit }: &Item) -> String {
    let keys = [
        Some(format!("name: {}, at: {}", quoted(name), pair(*at))),
        (*size != Switch::SIZE).then(|| format!("size: {}", pair(*size))),
        opens.as_ref().map(|gate| format!("opens: {}", quoted(gate))),
        (!grants.is_empty()).then(|| format!("grants: {}", write_grants(grants))),
        exit.then(|| "exit: true".into()),
    ];
    format!("({})", Vec::from_iter(keys.into_iter().flatten()).join(", "))
}

fn write_grants(grants: &Grants) -> String {
    let grant = |(key, value): (&&str, &f64)| match Parameter::named(key) {
        Some(parameter) if parameter.is_switch() => format!("{}: {}", quoted(key), *value != 0.0),
        _ => format!("{}: {value}", quoted(key)),
    };
    format!("{{{}}}", Vec::from_iter(grants.iter().map(grant)).join(", "))
}

/// Reads entries that [`write_item`] wrote, with commas between them.
pub(crate) fn read_items(text: &str) -> Result<Vec<Item>, Error> {
    let items: Vec<CheckedItem> = from_ron(&format!("[{text}\n]"), Format::LEVEL)?;
    Ok(items.into_iter().map(|item| item.0).collect())
}

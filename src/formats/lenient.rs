//! Levels refuse a key that they do not know, because people type them. An export holds the same
//! profiles and playtests, and there a runtime has to pass over the keys of a later release.

use serde::de::{DeserializeOwned, Error};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::profile::AREA_KEYS;
use crate::behaviour::{MarkerKind, PlaytestSetup};
use crate::sim::{PARAMETERS, Profile, Vec2};

pub(super) fn profile<'de, D: Deserializer<'de>>(reader: D) -> Result<Profile, D::Error> {
    let keys = PARAMETERS.iter().map(|parameter| parameter.key).chain(["name"]).chain(AREA_KEYS);
    read(reader, &keys.map(|key| (key, Value::Null)).collect())
}

pub(super) fn playtest<'de, D: Deserializer<'de>>(reader: D) -> Result<PlaytestSetup, D::Error> {
    let mut one_of_each = PlaytestSetup::default();
    for marker_kind in MarkerKind::ALL {
        one_of_each.add(marker_kind, Vec2::ZERO);
    }
    read(reader, &serde_json::to_value(one_of_each).map_err(Error::custom)?)
}

/// The keys of rooms, gates, switches, motions, cycles and crumbling.
pub(super) fn rule<'de, T: DeserializeOwned, D: Deserializer<'de>>(reader: D) -> Result<T, D::Error> {
    let keys = [
        "name",
        "open",
        "force_ticks",
        "at",
        "size",
        "gate",
        "for_ticks",
        "keys",
        "phase",
        "starts",
        "on",
        "off",
        "after",
        "back",
        "x",
        "y",
        "w",
        "h",
    ];
    let mut value = Value::deserialize(reader)?;
    let model: Value = keys.map(|key| (key, Value::Null)).into_iter().collect();
    drop_unknown_keys(&mut value, &model);
    drop_unknown_keys(&mut value, &Value::Array(vec![model]));
    serde_json::from_value(value).map_err(Error::custom)
}

/// `model` has every key that a `T` knows.
fn read<'de, T: DeserializeOwned, D: Deserializer<'de>>(reader: D, model: &Value) -> Result<T, D::Error> {
    let mut value = Value::deserialize(reader)?;
    drop_unknown_keys(&mut value, model);
    serde_json::from_value(value).map_err(Error::custom)
}

fn drop_unknown_keys(value: &mut Value, model: &Value) {
    match (value, model) {
        (Value::Object(keys), Value::Object(known)) => {
            keys.retain(|key, _| known.contains_key(key));
            for (key, value) in keys {
                drop_unknown_keys(value, &known[key]);
            }
        }
        (Value::Array(items), Value::Array(_)) => {
            for item in items {
                drop_unknown_keys(item, &model[0]);
            }
        }
        _ => {}
    }
}

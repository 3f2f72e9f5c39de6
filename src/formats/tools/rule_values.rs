//! The values of rules that are more than a number or a name, as text.

use std::fmt;

use super::items::grant_key;
use crate::sim::{Grants, Item, Starts};

/// The part of a tile that is filled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Form {
    /// A floor that goes up from the bottom, to these shares of its height at the left and at the right.
    Floor(f64, f64),
    TopHalf,
    LeftHalf,
    RightHalf,
}

impl Form {
    pub const NAMED: [(&str, Self); 6] = [
        ("up", Self::Floor(0.0, 1.0)),
        ("down", Self::Floor(1.0, 0.0)),
        ("bottom", Self::Floor(0.5, 0.5)),
        ("top", Self::TopHalf),
        ("left", Self::LeftHalf),
        ("right", Self::RightHalf),
    ];

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        if let Some((_, form)) = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(*form);
        }
        let is_share = |height: f64| (0.0..=1.0).contains(&height);
        match numbers(text)[..] {
            [left, right] if is_share(left) && is_share(right) && left + right > 0.0 => {
                Ok(Self::Floor(left, right))
            }
            _ => Err(
                "a shape is up, down, top, bottom, left or right, or two heights from 0 to 1, as in 0,0.5"
                    .into(),
            ),
        }
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (Self::NAMED.iter().find(|(_, form)| form == self), self) {
            (None, Self::Floor(left, right)) => write!(f, "{left},{right}"),
            (named, _) => f.write_str(named.map_or("", |(name, _)| name)),
        }
    }
}

/// What a rule says that its items are.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ItemRole {
    Coin,
    /// With the name of its gate, unless the map is to say.
    Key(Option<String>),
    Ability(Grants),
    Exit,
}

impl ItemRole {
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let (word, gate) =
            text.split_once(':').map_or((text, None), |(word, gate)| (word, Some(gate.trim().into())));
        let grant = |text: &str| {
            let (key, value) = text
                .split_once('=')
                .ok_or("an item is coin, exit, key, key:GATE, or what it grants, as in air_jumps=1")?;
            let (key, value) = (grant_key(key.trim())?, value.trim());
            let number = value.parse().or_else(|_| value.parse::<bool>().map(f64::from));
            Ok((key, number.map_err(|_| format!("`{key}` takes a number, true or false, not {value:?}"))?))
        };
        match (&*word.trim().to_lowercase(), gate) {
            ("coin", None) => Ok(Self::Coin),
            ("exit", None) => Ok(Self::Exit),
            ("key", gate) => Ok(Self::Key(gate)),
            _ => {
                let item = Item {
                    grants: text.split(',').map(grant).collect::<Result<_, String>>()?,
                    ..Item::coin("item", (0.0, 0.0))
                };
                item.check().map(|()| Self::Ability(item.grants))
            }
        }
    }
}

impl fmt::Display for ItemRole {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Coin => f.write_str("coin"),
            Self::Key(None) => f.write_str("key"),
            Self::Key(Some(gate)) => write!(f, "key:{gate}"),
            Self::Ability(grants) => f.write_str(
                &Vec::from_iter(grants.iter().map(|(key, value)| format!("{key}={value}"))).join(","),
            ),
            Self::Exit => f.write_str("exit"),
        }
    }
}

/// The numbers between commas; none unless all are numbers.
pub(super) fn numbers<T: std::str::FromStr>(text: &str) -> Vec<T> {
    text.split(',').map(|part| part.trim().parse().ok()).collect::<Option<_>>().unwrap_or_default()
}

pub(super) fn read_starts(text: &str) -> Result<Starts, String> {
    match text.split_once(':') {
        Some((word, name)) if word.eq_ignore_ascii_case("gate") => Ok(Starts::Gate(name.trim().into())),
        None if text.eq_ignore_ascii_case("ridden") => Ok(Starts::Ridden),
        None if text.eq_ignore_ascii_case("always") => Ok(Starts::Always),
        _ => Err("a lift's start is ridden, always or gate:NAME".into()),
    }
}

pub(super) fn write_starts(starts: &Starts) -> String {
    match starts {
        Starts::Always => "always".into(),
        Starts::Ridden => "ridden".into(),
        Starts::Gate(name) => format!("gate:{name}"),
    }
}

/// Reads `GATE`, `TICKS` or `GATE:TICKS`. A comma would not do, since a gate that is named after its place has one.
pub(super) fn read_switch(text: &str) -> Result<(Option<String>, Option<u32>), String> {
    let (gate, time) = text.rsplit_once(':').unwrap_or(("", text));
    let (gate, time) = (Some(gate.trim().to_owned()).filter(|name| !name.is_empty()), time.trim());
    match time.parse() {
        Ok(ticks) => Ok((gate, Some(ticks))),
        Err(_) if time.is_empty() => Ok((gate, None)),
        Err(_) if time.parse().is_ok_and(f64::is_finite) => {
            Err("a switch takes its gate, its time in whole ticks, or both, as in hatch:240".into())
        }
        Err(_) => Ok((Some(text.into()), None)),
    }
}

pub(super) fn write_switch(gate: Option<&str>, ticks: Option<u32>) -> Option<String> {
    match (gate, ticks) {
        (None, _) => ticks.map(|ticks| ticks.to_string()),
        (Some(gate), Some(ticks)) => Some(format!("{gate}:{ticks}")),
        (Some(gate), None) if read_switch(gate) == Ok((Some(gate.into()), None)) => Some(gate.into()),
        // A last colon keeps a name that ends like a time from being read as one.
        (Some(gate), None) => Some(format!("{gate}:")),
    }
}

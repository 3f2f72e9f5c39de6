//! Keys, abilities, coins and exits.

use std::collections::BTreeMap;

use crate::sim::{Bounds, PARAMETERS, Parameter, Profile, Switch, Vec2};

pub(crate) const MAX_ITEMS: usize = 20_000;
const LONGEST_NAME: usize = 64;

/// Numbers for a profile, by their keys. A switch is 0 or 1.
pub(crate) type Grants = BTreeMap<&'static str, f64>;

/// A box that only the player takes, once.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Item {
    pub name: String,
    /// The centre of the box.
    pub at: Vec2,
    pub size: Vec2,
    /// The name of a gate that it opens for good.
    pub opens: Option<String>,
    /// They take the place of the player's own.
    pub grants: Grants,
    /// Whether it ends the level.
    pub exit: bool,
}

/// What an item is called by the most that it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ItemKind {
    Coin,
    Key,
    Ability,
    Exit,
}

impl ItemKind {
    pub const ALL: [Self; 4] = [Self::Coin, Self::Key, Self::Ability, Self::Exit];

    pub fn label(self) -> &'static str {
        ["coin", "key", "ability", "exit"][self as usize]
    }
}

impl Item {
    /// One of the usual size that does nothing.
    pub fn coin(name: impl Into<String>, at: impl Into<Vec2>) -> Self {
        Self {
            name: name.into(),
            at: at.into(),
            size: Switch::SIZE,
            opens: None,
            grants: Grants::new(),
            exit: false,
        }
    }

    pub fn kind(&self) -> ItemKind {
        match self {
            Self { exit: true, .. } => ItemKind::Exit,
            Self { grants, .. } if !grants.is_empty() => ItemKind::Ability,
            Self { opens: Some(_), .. } => ItemKind::Key,
            _ => ItemKind::Coin,
        }
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::at(self.at).grown(self.size.x / 2.0, self.size.y / 2.0)
    }

    /// Says what is wrong, starting with the key. Whether the gate exists is for the level to say.
    pub fn check(&self) -> Result<(), String> {
        let name = &self.name;
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.chars().any(char::is_control)
        {
            return Err(format!("`name` of an item must be one line of 1 to {LONGEST_NAME} characters"));
        }
        Switch::check_box(self.at, self.size)?;
        for (&key, &value) in &self.grants {
            let (parameter, profile) =
                (Parameter::named(key), Profile::default().granted(&[(key, value)].into()));
            let parameter = parameter.ok_or_else(|| format!("`grants` has no key `{key}`"))?;
            parameter.check_value(value).map_err(|cause| format!("`grants`: {cause}"))?;
            if (parameter.get)(&profile) != value {
                return Err(format!("`grants`: `{key}` is {value}, but must be a whole number"));
            }
        }
        Ok(())
    }
}

impl Parameter {
    pub fn named(key: &str) -> Option<&'static Self> {
        PARAMETERS.iter().find(|parameter| parameter.key == key)
    }
}

impl Profile {
    pub(crate) fn granted(&self, grants: &Grants) -> Self {
        let mut profile = self.clone();
        for (parameter, &value) in
            grants.iter().filter_map(|(key, value)| Some((Parameter::named(key)?, value)))
        {
            (parameter.set)(&mut profile, value);
        }
        profile
    }
}

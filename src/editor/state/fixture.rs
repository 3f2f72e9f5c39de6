//! The boxes that a body's touch works: switches and items. The tools move, copy and delete both alike.

use crate::document::Edit;
use crate::formats::{Level, write_item, write_switch};
use crate::sim::{Bounds, Item, Switch, Vec2};

/// It has its index in the level's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fixture {
    Switch(usize),
    Item(usize),
}

/// The names of an edit in the history: for a switch, and for an item.
pub type Verb = [&'static str; 2];

pub const MOVE: Verb = ["Move switch", "Move item"];
pub const RESIZE: Verb = ["Resize switch", "Resize item"];

impl Fixture {
    pub fn all(level: &Level) -> impl DoubleEndedIterator<Item = (Self, Bounds)> {
        let switches =
            level.switches.iter().enumerate().map(|(index, it)| (Self::Switch(index), it.bounds()));
        switches.chain(level.items.iter().enumerate().map(|(index, it)| (Self::Item(index), it.bounds())))
    }

    /// None if `level` no longer has it.
    pub fn bounds(self, level: &Level) -> Option<Bounds> {
        match self {
            Self::Switch(index) => level.switches.get(index).map(Switch::bounds),
            Self::Item(index) => level.items.get(index).map(Item::bounds),
        }
    }

    /// The edit that makes `change` to its centre and its size.
    pub fn boxed(self, level: &Level, verb: Verb, change: impl FnOnce(&mut Vec2, &mut Vec2)) -> Edit {
        match self {
            Self::Switch(index) => Edit::SetSwitches(
                verb[0],
                changed(&level.switches, index, |it| change(&mut it.at, &mut it.size)),
            ),
            Self::Item(index) => {
                Edit::SetItems(verb[1], changed(&level.items, index, |it| change(&mut it.at, &mut it.size)))
            }
        }
    }

    pub fn deleted(self, level: &Level) -> Edit {
        match self {
            Self::Switch(index) => Edit::SetSwitches(
                "Delete switch",
                [&level.switches[..index], &level.switches[index + 1..]].concat(),
            ),
            Self::Item(index) => {
                Edit::SetItems("Delete item", [&level.items[..index], &level.items[index + 1..]].concat())
            }
        }
    }

    /// As a line of a level's file.
    pub fn as_text(self, level: &Level) -> String {
        match self {
            Self::Switch(index) => write_switch(&level.switches[index]) + ",\n",
            Self::Item(index) => write_item(&level.items[index]) + ",\n",
        }
    }

    pub fn title(self, level: &Level) -> String {
        match self {
            Self::Switch(index) => format!("Switch for {}", level.switches[index].gate),
            Self::Item(index) => level.items[index].name.clone(),
        }
    }
}

/// `list` with `change` made at `index`.
pub fn changed<T: Clone>(list: &[T], index: usize, change: impl FnOnce(&mut T)) -> Vec<T> {
    let mut list = list.to_vec();
    if let Some(entry) = list.get_mut(index) {
        change(entry);
    }
    list
}

/// `name` with another number at its end, if one of `items` has it.
pub fn unused_item_name(items: &[Item], name: &str) -> String {
    let stem = name.trim_end_matches(|it: char| it.is_ascii_digit()).trim_end();
    let taken = std::collections::BTreeSet::from_iter(items.iter().map(|item| item.name.as_str()));
    let mut names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{stem} {number}")));
    names.find(|name| !taken.contains(name.as_str())).unwrap_or_default()
}

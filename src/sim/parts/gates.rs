//! Gates, which a game or a switch opens, and what depends on them.

use std::ops::{BitAnd, BitOr, Not};

use serde::{Deserialize, Serialize};

use crate::sim::MAX_PERIOD;

pub(crate) const MAX_GATES: usize = 256;
const LONGEST_NAME: usize = 64;

/// A gate's index in its level's list. Get one from [`World::gate`](crate::World::gate).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub struct GateId(pub u8);

/// What is open or shut, and so puts shapes there, takes them away, or runs a lift.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Gate {
    /// No other gate of the level has it.
    pub name: String,
    /// Whether it starts open.
    #[serde(default)]
    pub open: bool,
    /// How long an agent takes to open it, if one may.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub force_ticks: Option<u32>,
}

impl Gate {
    /// Says what is wrong, starting with the key.
    pub(crate) fn check(&self) -> Result<(), String> {
        let name = &self.name;
        if name.trim().is_empty() || name.chars().count() > LONGEST_NAME || name.chars().any(char::is_control)
        {
            return Err(format!("`name` of a gate must be one line of 1 to {LONGEST_NAME} characters"));
        }
        if name.starts_with('!') {
            return Err(
                "`name` of a gate cannot start with `!`, which on a shape means \"while it is open\"".into(),
            );
        }
        match self.force_ticks {
            Some(ticks) if ticks > MAX_PERIOD => {
                Err(format!("`force_ticks` is {ticks}, but may be {MAX_PERIOD} at most"))
            }
            _ => Ok(()),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct GateSet([u64; MAX_GATES / 64]);

impl GateSet {
    pub const NONE: Self = Self([0; MAX_GATES / 64]);
    pub const ALL: Self = Self([u64::MAX; MAX_GATES / 64]);

    #[inline]
    pub fn has(&self, gate: GateId) -> bool {
        self.0[usize::from(gate.0 / 64)] >> (gate.0 % 64) & 1 == 1
    }

    pub fn with(mut self, gate: GateId, is_in: bool) -> Self {
        let (word, bit) = (&mut self.0[usize::from(gate.0 / 64)], 1 << (gate.0 % 64));
        *word = if is_in { *word | bit } else { *word & !bit };
        self
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn iter(self) -> impl Iterator<Item = GateId> {
        (0..).zip(self.0).flat_map(|(index, word): (u8, u64)| {
            // Each step clears the lowest bit that is set.
            let rests = std::iter::successors(Some(word), |rest| Some(rest & rest.wrapping_sub(1)));
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| GateId(64 * index + rest.trailing_zeros() as u8))
        })
    }

    /// This set with each choice of `gates` switched, the fewest first. Past `most` of them, one at a time, and all.
    pub fn variants(self, gates: Self, most: usize) -> Vec<Self> {
        let gates = Vec::from_iter(gates.iter());
        let switch = |set: Self, &gate: &GateId| set.with(gate, !self.has(gate));
        if gates.len() > most {
            let singly = gates.iter().map(|gate| switch(self, gate));
            return [self].into_iter().chain(singly).chain([gates.iter().fold(self, switch)]).collect();
        }
        let mut choices = Vec::from_iter(0..1_u32 << gates.len());
        choices.sort_by_key(|choice| choice.count_ones());
        let chosen = |choice: u32| (0..gates.len()).filter(move |bit| choice >> bit & 1 == 1);
        choices.into_iter().map(|choice| chosen(choice).map(|bit| &gates[bit]).fold(self, switch)).collect()
    }
}

impl FromIterator<GateId> for GateSet {
    fn from_iter<I: IntoIterator<Item = GateId>>(gates: I) -> Self {
        gates.into_iter().fold(Self::NONE, |set, gate| set.with(gate, true))
    }
}

impl BitAnd for GateSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl BitOr for GateSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl Not for GateSet {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(|word| !word))
    }
}

/// The gates that have to be open, and those that have to be shut.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Needs {
    pub open: GateSet,
    pub shut: GateSet,
}

impl Needs {
    pub const NONE: Self = Self { open: GateSet::NONE, shut: GateSet::NONE };

    pub fn of(gate: GateId, is_open: bool) -> Self {
        Self { open: GateSet::NONE.with(gate, is_open), shut: GateSet::NONE.with(gate, !is_open) }
    }

    /// That `gates` stay as they are when those of `open` are open.
    pub fn keeping(gates: GateSet, open: GateSet) -> Self {
        Self { open: gates & open, shut: gates & !open }
    }

    pub fn and(self, other: Self) -> Self {
        Self { open: self.open | other.open, shut: self.shut | other.shut }
    }

    pub fn gates(self) -> GateSet {
        self.open | self.shut
    }

    pub fn is_possible(self) -> bool {
        (self.open & self.shut).is_empty()
    }

    /// The needs that are not met when the gates of `open` are open.
    #[inline]
    pub fn unmet(&self, open: GateSet) -> Self {
        Self { open: self.open & !open, shut: self.shut & open }
    }

    #[inline]
    pub fn are_met(&self, open: GateSet) -> bool {
        self.unmet(open) == Self::NONE
    }

    /// `open`, changed as little as meets them.
    pub fn met_from(self, open: GateSet) -> GateSet {
        (open | self.open) & !self.shut
    }

    pub fn includes(self, other: Self) -> bool {
        self.and(other) == self
    }
}

/// The gate that a shape or a link depends on. A shape is there while it is shut, and a link works while it is open,
/// unless a `!` before the name negates that.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(from = "String")]
pub(crate) struct GateUse {
    pub name: String,
    pub is_negated: bool,
}

impl From<String> for GateUse {
    fn from(text: String) -> Self {
        Self { name: text.strip_prefix('!').unwrap_or(&text).into(), is_negated: text.starts_with('!') }
    }
}

impl std::fmt::Display for GateUse {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(f, "{}{}", if self.is_negated { "!" } else { "" }, self.name)
    }
}

//! What a profile's edges were last baked on.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::formats::text::quoted;
use crate::nav::BakeSettings;
use crate::sim::{Gate, Profile, Room, Shape, StableHash, Switch, World};

/// Before version 3, each mark was a comment that starts with this.
const COMMENT: &str = "// hopgraph baked ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BakeMark {
    /// A hash of the shapes, in any order, and of the bounds.
    pub shapes: u64,
    /// A hash of the profile's numbers, the tick rate and the bake's settings.
    pub movement: u64,
    /// A hash of the gates and the switches. It is none if there are no gates, or if an earlier release wrote the mark.
    pub gates: Option<u64>,
}

/// The marks, by the name of the profile.
pub(super) type BakeMarks = BTreeMap<String, BakeMark>;

impl BakeMark {
    /// `world` is made of `shapes`.
    pub fn new(shapes: &[Shape], world: &World, settings: &BakeSettings) -> Self {
        Self {
            shapes: Self::hash_shapes(shapes, &world.rooms.listed),
            movement: Self::hash_movement(world.profile(), world.tick_rate(), settings),
            gates: hash_gates(world.gates(), world.switches()),
        }
    }

    /// Whether a bake with this mark is one of `world`, which is made of `shapes`.
    pub fn is_for(&self, shapes: &[Shape], world: &World, settings: &BakeSettings) -> bool {
        let now = Self::new(shapes, world, settings);
        // A mark that says nothing of the gates is trusted, so that an upgrade makes no bake stale that may be sound.
        let is_trusted = self.gates.is_none() && world.switches().is_empty();
        *self == Self { gates: now.gates.filter(|_| !is_trusted), ..now }
    }

    pub fn hash_movement(profile: &Profile, tick_rate: u32, settings: &BakeSettings) -> u64 {
        let mut hash = StableHash::default();
        profile.hash_movement(tick_rate, &mut hash);
        hash.bytes(settings.write().unwrap_or_default().as_bytes());
        hash.finish()
    }

    pub fn hash_shapes(shapes: &[Shape], rooms: &[Room]) -> u64 {
        let mut fingerprints: Vec<u64> = shapes.iter().map(Shape::fingerprint).collect();
        fingerprints.sort_unstable();
        let mut hash = StableHash::default();
        for fingerprint in fingerprints {
            hash.word(fingerprint);
        }
        Room::hash_all(rooms, &mut hash);
        hash.finish()
    }
}

/// The switches may be in any order. A gate goes by its place in the list, since no body notices a name.
fn hash_gates(gates: &[Gate], switches: &[Switch]) -> Option<u64> {
    let ticks = |ticks: Option<u32>| ticks.map_or(u64::MAX, u64::from);
    let fingerprint = |switch: &Switch| {
        let mut hash = StableHash::default();
        hash.point(switch.at);
        hash.point(switch.size);
        hash.word(gates.iter().take_while(|gate| gate.name != switch.gate).count() as u64);
        hash.word(ticks(switch.for_ticks));
        hash.finish()
    };
    let mut fingerprints = Vec::from_iter(switches.iter().map(fingerprint));
    fingerprints.sort_unstable();
    let of_gates = gates.iter().flat_map(|gate| [u64::from(gate.open), ticks(gate.force_ticks)]);
    let mut hash = StableHash::default();
    for word in of_gates.chain(fingerprints) {
        hash.word(word);
    }
    (!gates.is_empty()).then(|| hash.finish())
}

/// An item of the `baked` list.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Entry(pub String, pub BakeMark);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    shapes: String,
    movement: String,
    #[serde(default)]
    gates: String,
    profile: String,
}

impl TryFrom<Written> for Entry {
    type Error = String;

    fn try_from(Written { shapes, movement, gates, profile }: Written) -> Result<Self, String> {
        let hash = |key: &str, digits: &str| {
            u64::from_str_radix(digits, 16).map_err(|_| {
                format!("`{key}` is not a hash that a bake wrote; delete the line, and bake again")
            })
        };
        let gates = (!gates.is_empty()).then(|| hash("gates", &gates)).transpose()?;
        Ok(Self(
            profile,
            BakeMark { shapes: hash("shapes", &shapes)?, movement: hash("movement", &movement)?, gates },
        ))
    }
}

pub(super) fn line((name, BakeMark { shapes, movement, gates }): (&String, &BakeMark)) -> String {
    let gates = gates.map_or(String::new(), |gates| format!("gates: \"{gates:016x}\", "));
    format!("(shapes: \"{shapes:016x}\", movement: \"{movement:016x}\", {gates}profile: {})", quoted(name))
}

/// The marks that `text` has in comments.
pub(super) fn read_comments(text: &str) -> BakeMarks {
    text.lines().filter_map(read_comment).map(|Entry(name, mark)| (name, mark)).collect()
}

pub(super) fn without_comments(text: &str) -> String {
    text.split_inclusive('\n').filter(|line| read_comment(line).is_none()).collect()
}

fn read_comment(line: &str) -> Option<Entry> {
    let (name, hashes) = line.trim().strip_prefix(COMMENT)?.rsplit_once(" on shapes ")?;
    let (shapes, movement) = hashes.split_once(" with movement ")?;
    Written {
        shapes: shapes.into(),
        movement: movement.into(),
        gates: String::new(),
        profile: ron::from_str(name).ok()?,
    }
    .try_into()
    .ok()
}

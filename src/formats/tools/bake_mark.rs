//! What a profile's edges were last baked on.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::formats::BakeSettings;
use crate::formats::text::quoted;
use crate::sim::{Profile, Room, Shape, StableHash};

/// Before version 3, each mark was a comment that starts with this.
const COMMENT: &str = "// hopgraph baked ";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BakeMark {
    /// A hash of the shapes, in any order, and of the bounds.
    pub shapes: u64,
    /// A hash of the profile's numbers, the tick rate and the bake's settings.
    pub movement: u64,
}

/// The marks, by the name of the profile.
pub(super) type BakeMarks = BTreeMap<String, BakeMark>;

impl BakeMark {
    pub fn new(
        shapes: &[Shape],
        rooms: &[Room],
        profile: &Profile,
        tick_rate: u32,
        settings: &BakeSettings,
    ) -> Self {
        let mut movement = StableHash::default();
        profile.hash_movement(tick_rate, &mut movement);
        movement.bytes(settings.write().unwrap_or_default().as_bytes());
        Self { shapes: Self::hash_shapes(shapes, rooms), movement: movement.finish() }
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

/// An item of the `baked` list.
#[derive(Deserialize)]
#[serde(try_from = "Written")]
pub(super) struct Entry(pub String, pub BakeMark);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Written {
    shapes: String,
    movement: String,
    profile: String,
}

impl TryFrom<Written> for Entry {
    type Error = String;

    fn try_from(Written { shapes, movement, profile }: Written) -> Result<Self, String> {
        let hash = |key: &str, digits: &str| {
            u64::from_str_radix(digits, 16).map_err(|_| {
                format!("`{key}` is not a hash that a bake wrote; delete the line, and bake again")
            })
        };
        Ok(Self(
            profile,
            BakeMark { shapes: hash("shapes", &shapes)?, movement: hash("movement", &movement)? },
        ))
    }
}

pub(super) fn line((name, BakeMark { shapes, movement }): (&String, &BakeMark)) -> String {
    format!("(shapes: \"{shapes:016x}\", movement: \"{movement:016x}\", profile: {})", quoted(name))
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
    Written { shapes: shapes.into(), movement: movement.into(), profile: ron::from_str(name).ok()? }
        .try_into()
        .ok()
}

//! What the names that people give to layers, classes and properties usually mean.

use crate::sim::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It says in so many words that it collides.
    Collision,
    /// Ground, walls and what they are made of.
    Terrain,
    /// As a layer this is terrain; as a class among others, it is one-way.
    Platform,
    Special(Kind),
    Moving,
    /// Decoration, pick-ups, enemies and the like.
    Scenery,
}

/// The first entry with a word in the name decides. A word may be plural, or two words run together.
const WORDS: [(Meaning, &str); 10] = [
    (Meaning::Moving, "moving movable moveable elevator lift swing falling"),
    (
        Meaning::Special(Kind::OneWay),
        "oneway jumpthrough jumpthru passthrough dropthrough fallthrough semisolid",
    ),
    (
        Meaning::Scenery,
        "no non not deco decor decoration decorative detail shadow shading light parallax enemy enemie monster mob coin \
         pickup collectible location spawn spawner sensor camera path route patrol",
    ),
    (
        Meaning::Special(Kind::Hazard),
        "hazard hazardous spike lava kill killer killzone death deadly lethal damage danger dangerous acid hurt harm harmful \
         donttouch trap thorn saw",
    ),
    (Meaning::Special(Kind::Ladder), "ladder climb climbable vine rope"),
    (
        Meaning::Collision,
        "collision collide collider collidable colliding coll solid hitbox physic blocked blocking impassable",
    ),
    (
        Meaning::Scenery,
        "background back bg backdrop behind far sky cloud water tree foliage item trigger overlay door",
    ),
    (Meaning::Platform, "platform"),
    (
        Meaning::Terrain,
        "ground terrain floor wall ceiling block obstacle land dirt stone rock brick earth slope ramp bound boundary boundarie",
    ),
    (Meaning::Scenery, "above front"),
];

/// The words of a name in lower case, split at capitals too.
fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in name.chars().filter(|letter| !['\'', '’'].contains(letter)) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(if letter.is_alphabetic() { letter } else { ' ' }.to_lowercase());
        before = letter;
    }
    spaced.split_whitespace().map(String::from).collect()
}

/// Whether `name` has any of the words in `list`.
pub(super) fn mentions(name: &str, list: &str) -> bool {
    let words = words(name);
    let mut own = words.iter().cloned().chain(words.windows(2).map(<[String]>::concat));
    own.any(|own| list.split(' ').any(|word| own == word || own.strip_suffix('s') == Some(word)))
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    WORDS.iter().find(|(_, list)| mentions(name, list)).map(|entry| entry.0)
}

/// How surely an object with this name is where the player starts; none if it is not.
pub(super) fn start_rank(name: &str) -> Option<usize> {
    let rank = ["spawn spawnpoint", "start", "hero", "player playerstart playerspawn"]
        .iter()
        .rposition(|list| mentions(name, list));
    rank.filter(|_| !mentions(name, "enemy monster mob boss npc item coin death kill"))
}

#[test]
fn names_mean_the_same_however_they_are_written() {
    for (names, expected) in [
        (
            "OneWayTopPlatform, one-way, ONE_WAY, oneways, Semi Solid, one way collisions",
            Some(Meaning::Special(Kind::OneWay)),
        ),
        (
            "Don't Touch, isLethal, Player Death Zones, KILLZONE, spikes2",
            Some(Meaning::Special(Kind::Hazard)),
        ),
        ("Collisions, SOLID, bg_collision", Some(Meaning::Collision)),
        ("Ground Decoration, BackGround, Wall_shadows, no collision, back wall", Some(Meaning::Scenery)),
        ("Tile Layer 1, playground, skill", None),
    ] {
        names.split(", ").for_each(|name| assert_eq!(meaning(name), expected, "{name}"));
    }
}

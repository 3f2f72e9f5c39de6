//! What the names that people give to layers, classes and properties usually mean.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::traits::{ThingKind, Traits, is_true, items};
use crate::formats::Term;
use crate::sim::Kind;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// It says in so many words that it collides.
    Collision,
    /// Ground, walls and what they are made of.
    Terrain,
    /// Alone this is terrain; beside terrain, it is often one-way.
    Platform,
    Special(Kind),
    Moving,
    /// Decoration, pick-ups, enemies and the like.
    Scenery,
}

/// What a thing seems to do in its game, beyond being there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    Mover,
    Spring,
    Crumble,
    Belt,
    Ice,
    Teleporter,
    Door,
    Switch,
    Item,
    Water,
    /// Something acts on it in a way that the reader does not model.
    Unmodelled,
}

/// Of a key, a layer or an object that gives the way that something travels.
pub(super) const PATH_WORDS: &str =
    "path route track rail line waypoint patrol move movement motion follow trajectory";
/// Of a key that says where something leads.
pub(super) const TARGET_WORDS: &str =
    "target to end destination dest next exit link linked pair partner goal";

pub(super) const PLAYER_WORDS: &str = "player hero";

const MOVING: &str = "moving movable moveable mover elevator lift swing";

/// The first entry with a word in the name decides. A word may be plural, or two words run together.
const WORDS: [(Meaning, &str); 11] = [
    (Meaning::Moving, MOVING),
    (Meaning::Moving, "falling"),
    (
        Meaning::Special(Kind::OneWay),
        "oneway jumpthrough jumpthru passthrough dropthrough fallthrough semisolid jumpable onesided semi",
    ),
    (
        Meaning::Scenery,
        "no non not nocollision noncollidable deco decor decoration decorative ornament detail shadow shading light \
         parallax enemy enemie monster mob coin pickup collectible collectable location spawn spawner sensor camera \
         path route patrol movement motion fake finish goal exit win checkpoint",
    ),
    (
        Meaning::Special(Kind::Hazard),
        "hazard hazardous spike lava kill killer killing killzone death dead deadly lethal damage damaging danger dangerous acid \
         hurt harm harmful donttouch trap thorn saw sharp toxic poison",
    ),
    (Meaning::Special(Kind::Ladder), "ladder climb climbable vine rope"),
    (
        Meaning::Collision,
        "collision colision collison collide collider collidable collideable colliding coll solid hitbox physic blocked \
         blocking blocker impassable barrier",
    ),
    (
        Meaning::Scenery,
        "background back bg backdrop behind far sky cloud water tree foliage plant flower bush torch prop item trigger overlay door",
    ),
    (Meaning::Platform, "platform plat plateform plataforma bridge ledge"),
    (
        Meaning::Terrain,
        "ground terrain floor wall ceiling block obstacle land dirt stone rock brick earth slope ramp bound boundary \
         boundarie pipe geometry geom",
    ),
    (Meaning::Scenery, "above front"),
];

/// Before another word with a meaning, these only describe it, as in "light wall" and "coin block".
const DESCRIBING: &str = "light shadow detail coin item tree cloud sky water";

/// Each is often written together with the word before it.
const ENDINGS: [&str; 6] = ["platform", "layer", "block", "tile", "zone", "object"];

const LIKENESSES: [(Likeness, &str); 8] = [
    (Likeness::Mover, MOVING),
    (Likeness::Spring, "spring springboard trampoline jumppad bouncepad bouncer bouncy launchpad launcher"),
    (
        Likeness::Crumble,
        "crumble crumbling crumbly falling collapsing disappearing vanishing fragile breakable",
    ),
    (Likeness::Belt, "belt conveyor conveyer treadmill"),
    (Likeness::Ice, "ice icy slippery"),
    (Likeness::Teleporter, "teleport teleporter portal warp"),
    (Likeness::Door, "door gate"),
    (Likeness::Water, "water swim swimmable liquid"),
];

/// The words of a name in lower case, split at capitals and before common endings too.
pub(super) fn words(name: &str) -> Vec<String> {
    let (mut spaced, mut before) = (String::new(), ' ');
    for letter in name.chars().take(200).filter(|letter| !['\'', '’'].contains(letter)) {
        spaced.extend((letter.is_uppercase() && before.is_lowercase()).then_some(' '));
        spaced.extend(if letter.is_alphabetic() { letter } else { ' ' }.to_lowercase());
        before = letter;
    }
    let parts = |word: &str| {
        let singular = word.strip_suffix('s').unwrap_or(word);
        let stem =
            ENDINGS.iter().filter_map(|ending| singular.strip_suffix(ending)).find(|stem| stem.len() >= 3);
        let (first, second) = word.split_at(stem.unwrap_or(word).len());
        [first.to_owned(), second.to_owned()]
    };
    spaced.split_whitespace().flat_map(parts).filter(|word| !word.is_empty()).collect()
}

/// Each word, each two run together, and the singular of those.
fn spellings(words: &[String]) -> Vec<String> {
    let mut all = Vec::from_iter(words.iter().cloned().chain(words.windows(2).map(<[String]>::concat)));
    all.extend(Vec::from_iter(all.iter().filter_map(|word| word.strip_suffix('s')).map(String::from)));
    all
}

fn is_listed(words: &[String], list: &str) -> bool {
    let own = spellings(words);
    !own.is_empty() && list.split(' ').any(|word| own.iter().any(|own| own == word))
}

/// Whether `name` has any of the words in `list`.
pub(super) fn mentions(name: &str, list: &str) -> bool {
    is_listed(&words(name), list)
}

/// For each word, the first entry of a table that has it.
struct Lookup(FxHashMap<&'static str, usize>);

impl Lookup {
    fn new<T>(table: &[(T, &'static str)]) -> Self {
        let entries = table.iter().enumerate().rev();
        Self(entries.flat_map(|(index, entry)| entry.1.split(' ').map(move |word| (word, index))).collect())
    }

    fn first(&self, words: &[String]) -> Option<usize> {
        spellings(words).iter().filter_map(|word| self.0.get(word.as_str()).copied()).min()
    }
}

pub(super) fn meaning(name: &str) -> Option<Meaning> {
    static LOOKUP: LazyLock<Lookup> = LazyLock::new(|| Lookup::new(&WORDS));
    let words = words(name);
    let describes = |index: &usize| {
        is_listed(&words[*index..=*index], DESCRIBING) && LOOKUP.first(&words[index + 1..]).is_some()
    };
    let skipped = (0..words.len().saturating_sub(1)).take_while(describes).count();
    LOOKUP.first(&words[skipped..]).map(|index| WORDS[index].0)
}

/// A word that says what a thing is, and the term that selects by it.
pub(super) struct Description<'a> {
    pub text: &'a str,
    pub term: Term,
    pub role: WordUse,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WordUse {
    /// A class, a name, an entity, a tag, or the value of a key such as `type`.
    Label,
    /// The key of a property that is true.
    Flag,
    /// The value of any other key.
    Value,
}

/// All but its layers' names.
pub(super) fn descriptions(traits: &Traits) -> Vec<Description<'_>> {
    const LONGEST: usize = 24;
    let label = |(text, term): (_, &Term)| Description { text, term: term.clone(), role: WordUse::Label };
    let mut all = Vec::from_iter(traits.labels().map(label));
    for (key, value) in traits.properties() {
        // An enemy that does 1 damage is no hazard, and an object's empty field says nothing.
        if is_true(value)
            && (traits.thing_kind == ThingKind::Tile
                || !["1", ""].contains(&value)
                || meaning(key) == Some(Meaning::Collision))
        {
            all.push(Description { text: key, term: Term::Prop(key.into(), None), role: WordUse::Flag });
        } else if value.contains(char::is_alphabetic) && !names_another(key) {
            let is_label = mentions(
                key,
                "type kind class category body collision collider material tag behaviour behavior",
            );
            let role = if is_label { WordUse::Label } else { WordUse::Value };
            let plain =
                items(value).take(8).filter(|item| item.len() <= LONGEST && !item.contains([':', '/', '.']));
            all.extend(plain.map(|text| Description {
                text,
                term: Term::Prop(key.into(), Some(text.trim().into())),
                role,
            }));
        }
    }
    all
}

/// Whether the value of `key` is about something else than what has it.
fn names_another(key: &str) -> bool {
    let others = "sound sfx music sprite image texture animation anim text message script level map room drop content item";
    [PATH_WORDS, TARGET_WORDS, others].iter().any(|list| mentions(key, list))
}

/// What its classes, properties and the like mean, each with the term that selects by it.
pub(super) fn own_meanings(traits: &Traits) -> impl Iterator<Item = (Meaning, Term)> {
    descriptions(traits).into_iter().filter_map(|Description { text, term, role }| {
        let meaning = match (meaning(text), role) {
            (None, WordUse::Label) if matches!(term, Term::Prop(..)) && mentions(text, "static") => {
                Meaning::Collision
            }
            (None, WordUse::Label)
                if matches!(term, Term::Prop(..)) && mentions(text, "dynamic kinematic") =>
            {
                Meaning::Moving
            }
            (Some(Meaning::Terrain), WordUse::Flag) => Meaning::Collision,
            (Some(Meaning::Terrain | Meaning::Scenery), WordUse::Value) => return None,
            (meaning, _) => meaning?,
        };
        Some((meaning, term))
    })
}

/// Whether `name` is that of a lever or the like, and not of what one works, as "switch door" is.
fn is_switch(name: &str) -> bool {
    let words = words(name);
    let last = &words[words.len().saturating_sub(1)..];
    is_listed(&words, "lever switch switches button pressureplate pressurepad floorplate")
        && !is_listed(&words, "background bg deco decor decoration ui menu")
        && !is_listed(last, "door gate block platform wall lift elevator bridge")
}

pub(super) fn is_like(traits: &Traits, wanted: Likeness) -> bool {
    likeness(traits).is_some_and(|it| it.0 == wanted)
}

/// With the term that selects by it.
pub(super) fn likeness(traits: &Traits) -> Option<(Likeness, Term)> {
    static LOOKUP: LazyLock<Lookup> = LazyLock::new(|| Lookup::new(&LIKENESSES));
    let of = |name: &str| {
        let words = words(name);
        let found = LOOKUP
            .first(&words)
            .filter(|_| !is_listed(&words, "key switch lever button background bg deco decor decoration"))?;
        Some(LIKENESSES[found].0)
    };
    // A flag or a value that speaks of a switch is more often that of what the switch works.
    let switch =
        |it: &Description| (it.role == WordUse::Label && is_switch(it.text)).then_some(Likeness::Switch);
    let own = descriptions(traits).into_iter().find_map(|it| Some((of(it.text).or(switch(&it))?, it.term)));
    let body =
        || own_meanings(traits).find(|own| own.0 == Meaning::Moving).map(|own| (Likeness::Mover, own.1));
    own.or_else(body).or_else(|| Some((of(traits.layer())?, Term::Layer(traits.layer().into()))))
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
        ("Collisions, collisionlayer, SOLID, bg_collision", Some(Meaning::Collision)),
        ("Ground Decoration, BackGround, Wall_shadows, no collision, back wall", Some(Meaning::Scenery)),
        ("Light_wall, coin block, dark stone", Some(Meaning::Terrain)),
        ("Tile Layer 1, playground, skill", None),
    ] {
        for name in names.split(", ") {
            assert_eq!(meaning(name), expected, "{name}");
        }
    }
}

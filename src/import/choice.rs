//! What the rules make of one thing.

use super::godot::COLLIDES;
use super::map::{Map, Object, Thing};
use super::notes::Notes;
use super::times::{Negative, Span, StatedTime, Time};
use super::traits::Traits;
use super::vocabulary::mentions;
use crate::formats::{Effect, Rule, Term};
use crate::sim::{Crumble, Gate, Kind, Properties, Vec2};

/// The speed of a spring whose speed is not stated, as a multiple of a jump's.
const USUAL_SPRING: f64 = 1.5;
const USUAL_GRIP: f64 = 0.2;
/// The speed of a belt for which none is stated, in tiles a second.
const USUAL_BELT: f64 = 2.0;
/// Until a crumbling block is gone, and until it is back, in seconds.
const USUAL_CRUMBLE: [f64; 2] = [0.5, 3.0];

/// The effects of the rules that select a thing, in the order of [`Effect::ALL`].
pub(super) struct Choice<'a>(Vec<&'a Effect>);

impl<'a> Choice<'a> {
    pub fn new(traits: &Traits, rules: &'a [Rule]) -> Self {
        let mut effects = Vec::from_iter(
            rules.iter().filter(|rule| traits.matches(&rule.selector)).map(|rule| &rule.effect),
        );
        // Of a scene's door, the area is the exit, and the body stays ground unless it is a gate.
        if effects.iter().any(|it| matches!(it, Effect::Item(_)))
            && traits.has(&Term::Prop(COLLIDES.into(), None))
            && traits.classes().any(|class| class.ends_with("Body2D"))
            && effects.iter().all(|it| !matches!(it, Effect::Gate(_)))
        {
            effects.retain(|effect| !matches!(effect, Effect::Item(_)));
        }
        effects.sort_by_key(|effect| effect.rank());
        if effects.last() == Some(&&Effect::Ignore) {
            effects.drain(..effects.len() - 1);
        }
        Self(effects)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The last with the same flag as `like`.
    pub fn effect(&self, like: &Effect) -> Option<&'a Effect> {
        self.0.iter().rfind(|effect| effect.flag() == like.flag()).copied()
    }

    /// The kind of the shape that the thing becomes, if it becomes one.
    pub fn kind(&self) -> Option<Kind> {
        if let None | Some(Effect::Link(_) | Effect::Switch(..) | Effect::Marker(_) | Effect::Ignore) =
            self.0.last()
        {
            return None;
        }
        // An exit may be a door too, which is in its own way until it is unlocked.
        if self.effect(&Effect::Item(None)).is_some() && self.effect(&Effect::Gate(None)).is_none() {
            return None;
        }
        if self.effect(&Effect::Area(None)).is_some() {
            return Some(Kind::Area);
        }
        let stated = self
            .0
            .iter()
            .rev()
            .find_map(|effect| if let Effect::Make(kind) = effect { Some(*kind) } else { None });
        stated.or(Some(Kind::Solid))
    }

    /// Its motion and all else that a rule gives it. A value that neither the rule nor the map states is noted.
    pub fn properties(&self, thing: &Thing, map: &Map, tick_rate: u32, notes: &mut Notes) -> Properties {
        let (traits, mut properties) = (&thing.traits, Properties::default());
        if let Some(Effect::Area(name)) = self.effect(&Effect::Area(None)) {
            let own =
                || traits.classes().chain(traits.name()).chain([traits.layer()]).find(|name| is_name(name));
            return Properties { name: name.as_deref().or_else(own).unwrap_or("area").into(), ..properties };
        }
        let ticks = |time: Time| time.ticks(tick_rate).round() as u32;
        for &effect in &self.0 {
            // Smaller speeds are in some other unit than px/s.
            let speed = |words| number(traits, words).filter(|speed| speed.abs() >= map.tile_size / 2.0);
            let (stated, usual) = match effect {
                Effect::Spring(None) => {
                    let upward = |speed: f64| Effect::Spring(Some(Vec2::new(0.0, -speed.abs())));
                    let usual = (USUAL_SPRING * map.tile_profile().jump_speed).round();
                    let stated = speed("speed velocity force power strength impulse")
                        .filter(|it| it.abs() > usual / 4.0);
                    (stated.map(upward), upward(usual))
                }
                Effect::Crumble(None) => {
                    let [after, back] = USUAL_CRUMBLE.map(|seconds| ticks(Time::Seconds(seconds)));
                    let [stated_after, stated_back] = crumble_times(thing, notes).map(|time| time.map(ticks));
                    let crumble =
                        |after| Effect::Crumble(Some(Crumble { after, back: stated_back.unwrap_or(back) }));
                    (stated_after.map(crumble), crumble(after))
                }
                Effect::Ice(None) => {
                    let grip = number(traits, "grip friction").filter(|&grip| grip < 1.0);
                    (grip.map(|grip| Effect::Ice(Some(grip))), Effect::Ice(Some(USUAL_GRIP)))
                }
                Effect::Belt(None) => {
                    let is_flipped = thing.unit.is_some_and(|unit| unit.x.x < 0.0);
                    let says_left = traits
                        .labels()
                        .map(|it| it.0)
                        .chain(traits.properties().map(|it| it.1))
                        .any(|text| mentions(text, "left"));
                    let belt = |speed: f64| {
                        Effect::Belt(Some(if says_left != is_flipped { -speed.abs() } else { speed }))
                    };
                    let exact = number(traits, "belt")
                        .filter(|&speed| speed.abs() > 1.0)
                        .map(|speed| Effect::Belt(Some(speed)));
                    (exact.or(speed("speed velocity conveyor").map(belt)), belt(USUAL_BELT * map.tile_size))
                }
                given => (Some(given.clone()), Effect::Ignore),
            };
            let effect = stated.filter(|effect| effect.check().is_ok()).unwrap_or_else(|| {
                let (flag, value) = (usual.flag(), usual.value().unwrap_or_default());
                notes.add(
                    thing,
                    &format!("the map gives no value for --{flag}, so {value} is taken; SEL@VALUE sets one"),
                );
                usual
            });
            effect.apply(&mut properties);
        }
        if let Some(travel) = &thing.travel {
            properties.motion = travel.motion(tick_rate);
            notes.lacks_times(&travel.unread);
            travel
                .unread
                .iter()
                .for_each(|remark| notes.add(thing, &format!("moving platforms have {remark}")));
            match (&properties.motion, &travel.assumption) {
                (None, _) => notes.add(
                    thing,
                    "moving platforms that are too quick or too slow are taken as standing still",
                ),
                (_, Some(assumption)) => notes.add(thing, &format!("moving platforms have {assumption}")),
                _ => {}
            }
            properties.name = traits.name().filter(|name| is_name(name)).unwrap_or_default().into();
        }
        properties
    }
}

/// Until a crumbling block is gone, and until it is back, as far as its properties say.
fn crumble_times(thing: &Thing, notes: &mut Notes) -> [Option<Time>; 2] {
    let is_back: fn(&str) -> bool = |key| mentions(key, "respawn back");
    let is_delay: fn(&str) -> bool = |key| mentions(key, "delay after") && !mentions(key, "respawn back");
    let kinds = [(is_delay, Span::Brief, Negative::Mistake), (is_back, Span::Lasting, Negative::Never)];
    kinds.map(|(is_it, span, negative)| {
        let (properties, mut unread) = (thing.traits.properties().filter(|(key, _)| is_it(key)), Vec::new());
        let stated = StatedTime::all(properties, span, negative, &mut unread).into_iter().next();
        notes.lacks_times(&unread);
        for remark in unread.iter().chain(stated.iter().flat_map(|it| &it.assumption)) {
            notes.add(thing, &format!("crumbling blocks have {remark}"));
        }
        Some(stated?.time)
    })
}

/// The value of a property whose key has one of `words`.
pub(super) fn number(traits: &Traits, words: &str) -> Option<f64> {
    traits
        .properties()
        .find_map(|(key, value)| value.parse().ok().filter(|it: &f64| it.is_finite() && mentions(key, words)))
}

pub(super) fn is_name(name: &str) -> bool {
    Gate { name: name.into(), ..Gate::default() }.check().is_ok()
}

/// The rule for `object` with an effect `like` this. It may select an outline by what the object does not have.
pub(super) fn rule_for<'a>(
    map: &Map,
    object: &Object,
    rules: &'a [Rule],
    like: &Effect,
) -> Option<&'a Effect> {
    let of_things = map.things[object.things.clone()].iter().map(|thing| &thing.traits);
    [&object.traits].into_iter().chain(of_things).find_map(|traits| Choice::new(traits, rules).effect(like))
}

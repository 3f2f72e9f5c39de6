//! What looks as if it moves or acts in the game, and does not in the level.

use std::collections::BTreeSet;
use std::ops::Range;

use super::choice::Choice;
use super::item_names::role_of;
use super::keys::is_locked;
use super::map::{Map, Object};
use super::merge;
use super::notes::Notes;
use super::traits::{ThingKind, Traits};
use super::vocabulary::{Likeness, likeness};
use crate::formats::{Effect, Leniency, Rule, Term};
use crate::sim::{Bounds, Kind, Profile};

/// More than these are counted, but not drawn.
const MOST: usize = 5000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LeftOut {
    pub likeness: Likeness,
    /// The rule that would import it, if there is one.
    pub rule: Option<Rule>,
    pub bounds: Bounds,
}

impl Likeness {
    pub fn label(self) -> &'static str {
        match self {
            Self::Mover => "moving platform",
            Self::Spring => "spring",
            Self::Crumble => "crumbling block",
            Self::Belt => "belt",
            Self::Ice => "ice",
            Self::Teleporter => "teleporter",
            Self::Door => "door",
            Self::Switch => "switch",
            Self::Item => "item",
            Self::Water => "water",
            Self::Unmodelled => "differs in the game",
        }
    }

    fn effect(self) -> Option<Effect> {
        match self {
            Self::Spring => Some(Effect::Spring(None)),
            Self::Crumble => Some(Effect::Crumble(None)),
            Self::Belt => Some(Effect::Belt(None)),
            Self::Ice => Some(Effect::Ice(None)),
            Self::Teleporter => Some(Effect::Link(None)),
            Self::Door => Some(Effect::Gate(None)),
            Self::Switch => Some(Effect::Switch(None, None)),
            Self::Item => Some(Effect::Item(None)),
            Self::Water => Some(Effect::Area(None)),
            Self::Mover | Self::Unmodelled => None,
        }
    }
}

pub(super) fn find(map: &Map, rules: &[Rule], notes: &mut Notes) -> Vec<LeftOut> {
    let (mut found, mut explained) = (Vec::new(), BTreeSet::new());
    for part in map.unmodelled.iter().filter(|part| !is_ruled_on(&part.traits, rules)) {
        notes.count(&Traits::default(), &part.warning, 1);
        explained.extend(part.things.clone());
        if found.len() < MOST && part.bounds.check().is_ok() {
            found.push(LeftOut { likeness: Likeness::Unmodelled, rule: None, bounds: part.bounds });
        }
    }
    let mut consider = |traits: &Traits, things: Range<usize>, boxes: &mut dyn Iterator<Item = Bounds>| {
        let travels = map.things[things.clone()].iter().any(|thing| thing.travel.is_some());
        let Some((likeness, rule, remark)) = verdict(traits, travels, rules) else { return };
        // A known cause says more than a name that suggests one.
        if (rule.is_none() || (likeness == Likeness::Mover && !travels))
            && explained.range(things).next().is_some()
        {
            return;
        }
        if likeness == Likeness::Door && is_locked(traits) && Choice::new(traits, rules).kind().is_none() {
            notes.leniencies.insert(Leniency::SkippedDoor);
        }
        let mut boxes = Vec::from_iter(boxes.filter(|it| it.check().is_ok()));
        notes.count(traits, &remark, boxes.len());
        merge::runs(&mut boxes);
        let room = MOST - found.len();
        found.extend(boxes.into_iter().take(room).map(|bounds| LeftOut {
            likeness,
            rule: rule.clone(),
            bounds,
        }));
    };
    for (index, thing) in
        map.things.iter().enumerate().filter(|(_, thing)| thing.traits.thing_kind.is_on_grid())
    {
        consider(&thing.traits, index..index + 1, &mut thing.boxes());
    }
    // A node of a scene that only groups coins is called after them.
    let is_group = |object: &Object| {
        map.game.is_some() && object.things.is_empty() && likeness(&object.traits).is_none()
    };
    for object in map.objects.iter().filter(|object| !is_group(object)) {
        let things = &map.things[object.things.clone()];
        // The rules may select an outline by what its object does not have.
        let chosen =
            things.iter().find(|thing| !Choice::new(&thing.traits, rules).is_empty()).or(things.first());
        let traits = chosen.map_or(&object.traits, |thing| &thing.traits);
        consider(traits, object.things.clone(), &mut [object.bounds].into_iter());
    }
    found
}

/// Whether a rule ignores it, or says how it comes and goes, or what it works.
fn is_ruled_on(traits: &Traits, rules: &[Rule]) -> bool {
    let choice = Choice::new(traits, rules);
    [
        Effect::Ignore,
        Effect::Gate(None),
        Effect::Crumble(None),
        Effect::Starts(None),
        Effect::Switch(None, None),
    ]
    .iter()
    .any(|like| choice.effect(like).is_some())
}

/// What it looks like, the rule to import it, and the remark; none if it is imported as that, or ignored.
fn verdict(traits: &Traits, travels: bool, rules: &[Rule]) -> Option<(Likeness, Option<Rule>, String)> {
    let choice = Choice::new(traits, rules);
    let item = || {
        role_of(traits, &Profile::default())
            .filter(|_| choice.is_empty())
            .map(|(.., term)| (Likeness::Item, term))
    };
    let (likeness, term) = item().or_else(|| likeness(traits))?;
    let kind = choice.kind().filter(|_| traits.thing_kind != ThingKind::Path);
    let rule = likeness.effect().map(|effect| Rule { effect, selector: term.clone().into() });
    let is_settled = rule.as_ref().is_some_and(|rule| choice.effect(&rule.effect).is_some())
        || (!choice.is_empty() && choice.kind().is_none())
        || kind == Some(Kind::Hazard) && likeness != Likeness::Mover;
    let label = likeness.label();
    let (rule, remark) = match (likeness, kind) {
        _ if is_settled => return None,
        // Neither a platform's path nor an area that senses who is on it is a platform.
        (Likeness::Mover, None)
            if traits.thing_kind == ThingKind::Path || traits.has(&Term::Class("Area2D".into())) =>
        {
            return None;
        }
        (Likeness::Mover, Some(_)) if travels => return None,
        (Likeness::Mover, None) if travels => {
            let rule = Rule::make(Kind::Solid, term.into());
            let remark = format!("moving platforms are skipped; {rule} imports them");
            (Some(rule), remark)
        }
        (Likeness::Mover, Some(_)) => {
            (None, "moving platforms with no path in the map are taken as standing still".into())
        }
        (Likeness::Mover, None) => {
            let remark = "moving platforms and bodies with no path in the map are skipped";
            (Some(Rule::make(Kind::Solid, term.into())), remark.into())
        }
        (Likeness::Water, Some(_)) => return None,
        _ => {
            let fate = if kind.is_some() { "is taken as plain ground" } else { "is skipped" };
            let article = match likeness {
                Likeness::Ice | Likeness::Water => "",
                Likeness::Item => "an ",
                _ => "a ",
            };
            let remark = format!("what looks like {article}{label} {fate}; {} imports it", rule.as_ref()?);
            (rule, remark)
        }
    };
    Some((likeness, rule, remark))
}

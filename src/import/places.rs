//! The links and playtest markers that rules make of objects.

use std::collections::{BTreeMap, BTreeSet};

use super::choice::Choice;
use super::map::{Map, Target, feet_of};
use super::notes::Notes;
use crate::behaviour::{MAX_MARKERS, MarkerKind, PlaytestSetup};
use crate::formats::{Effect, PlacedLink, Rule};
use crate::sim::{Bounds, Geometry};

/// Of a link whose rule does not say, in seconds.
const USUAL_LINK: f64 = 0.5;
const MAX_LINKS: usize = 1000;

/// From each selected object to what it points at, along it if it is a line, or else to the one other of its name.
pub(super) fn links(map: &Map, rules: &[Rule], tick_rate: u32, notes: &mut Notes) -> Vec<PlacedLink> {
    let ticks =
        |index: usize| match Choice::new(&map.objects[index].traits, rules).effect(&Effect::Link(None))? {
            Effect::Link(Some(ticks)) => Some(*ticks),
            _ => Some((USUAL_LINK * f64::from(tick_rate)) as u32),
        };
    let chosen = BTreeMap::from_iter((0..map.objects.len()).filter_map(|index| Some((index, ticks(index)?))));
    let mut namesakes: BTreeMap<Option<&str>, Vec<usize>> = BTreeMap::new();
    let mut ends = BTreeSet::new();
    for &index in chosen.keys() {
        let object = &map.objects[index];
        namesakes.entry(object.traits.name()).or_default().push(index);
        ends.extend(
            object
                .targets
                .iter()
                .filter_map(|(_, it)| if let Target::Object(other) = it { Some(*other) } else { None }),
        );
    }
    let mut links: Vec<PlacedLink> = Vec::new();
    for (&index, &ticks) in chosen.iter().take(MAX_LINKS) {
        let object = &map.objects[index];
        let twins = if chosen.len() == 2 {
            Vec::from_iter(chosen.keys().copied())
        } else {
            namesakes[&object.traits.name()].clone()
        };
        let way = match (object.targets.first(), &map.things[object.things.clone()], &twins[..]) {
            (Some((_, Target::Object(other))), ..) => Some((object.feet(), map.objects[*other].feet())),
            (Some((_, Target::Cells { named, .. })), ..) => {
                named.last().map(|&last| (object.feet(), feet_of(last)))
            }
            (_, [thing], _) if matches!(thing.geometry, Geometry::Line(_)) => {
                let points = thing.geometry.vertices();
                points
                    .first()
                    .zip(points.last())
                    .map(|(&first, &last)| (first + thing.places[0], last + thing.places[0]))
            }
            _ if ends.contains(&index) => continue,
            (.., &[a, b]) => Some((object.feet(), map.objects[if a == index { b } else { a }].feet())),
            _ => None,
        };
        let way = way.map(|(from, to)| (from.quantised(), to.quantised()));
        let Some((from, to)) = way.filter(|(from, to)| from != to && from.check().and(to.check()).is_ok())
        else {
            notes.count(&object.traits, "links that point at nothing in this level are skipped", 1);
            continue;
        };
        match links.iter_mut().find(|link| (link.to, link.from) == (from, to)) {
            Some(back) => back.both_ways = true,
            None => {
                links.push(PlacedLink { name: String::new(), from, to, ticks, both_ways: false, gate: None })
            }
        }
    }
    if let Some(&index) = chosen.keys().nth(MAX_LINKS) {
        notes.count(
            &map.objects[index].traits,
            &format!("links beyond {MAX_LINKS} are skipped"),
            chosen.len() - MAX_LINKS,
        );
    }
    for thing in map.things.iter().filter(|thing| thing.traits.thing_kind.is_on_grid()) {
        if Choice::new(&thing.traits, rules).effect(&Effect::Link(None)).is_some() {
            notes.add(thing, "tiles point at nothing, so they make no links");
        }
    }
    links
}

/// At the feet of each selected object or tile. An island covers its box.
pub(super) fn markers(map: &Map, rules: &[Rule], notes: &mut Notes) -> PlaytestSetup {
    let mut setup = PlaytestSetup::default();
    let mut add = |traits, boxes: &mut dyn Iterator<Item = Bounds>| {
        let Some(&Effect::Marker(marker_kind)) =
            Choice::new(traits, rules).effect(&Effect::Marker(MarkerKind::Spawner))
        else {
            return;
        };
        for bounds in boxes.filter(|it| it.check().is_ok()) {
            let is_island = marker_kind == MarkerKind::Island;
            let at = if is_island { bounds.min } else { feet_of(bounds) };
            let marker_id = setup.add(marker_kind, at.quantised());
            if marker_id.1 == MAX_MARKERS {
                setup.remove(marker_id);
                notes.count(traits, &format!("markers beyond {MAX_MARKERS} of a sort are skipped"), 1);
            } else if is_island && bounds.size().x.min(bounds.size().y) >= 1.0 {
                (setup.islands[marker_id.1].width, setup.islands[marker_id.1].height) =
                    (bounds.size().x, bounds.size().y);
            }
        }
    };
    for object in &map.objects {
        add(&object.traits, &mut [object.bounds].into_iter());
    }
    for thing in map.things.iter().filter(|thing| thing.traits.thing_kind.is_on_grid()) {
        add(&thing.traits, &mut thing.boxes());
    }
    setup
}

//! Finds the objects that are tied to a path, and sets them travelling.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::choice;
use super::map::{Map, Object, Target};
use super::times::{Negative, Span, StatedTime, Time, left_out};
use super::traits::{ThingKind, Traits, is_false, is_true};
use super::travel::{Round, Timing, Travel};
use super::vocabulary::{Likeness, Meaning, PATH_WORDS, TARGET_WORDS, is_like, mentions, own_meanings};
use super::workings::says_ridden;
use crate::sim::{Geometry, Vec2};

/// The speed that is taken where none is stated, in tiles a second.
const USUAL_SPEED: f64 = 3.0;
/// A stated speed below this is in px a frame, at `FRAME_RATE`.
const SLOWEST: f64 = 8.0;
const FRAME_RATE: f64 = 60.0;
const REST_WORDS: &str = "wait pause delay rest";
/// In all the paths that objects follow.
const MAX_POINTS: usize = 1_000_000;

/// Points in the map, and whether the last leads on to the first.
struct Course {
    points: Vec<Vec2>,
    is_loop: bool,
}

pub(super) fn tie(map: &mut Map) {
    let lines = Vec::from_iter(map.objects.iter().map(|object| course_of(map, object)));
    let mut paths = Vec::new();
    let mut path_of: BTreeMap<usize, usize> = BTreeMap::new();
    let mut named_lines: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    let mut name_counts: BTreeMap<&str, usize> = BTreeMap::new();
    for name in map.objects.iter().filter_map(|object| object.traits.name()) {
        *name_counts.entry(name).or_default() += 1;
    }
    for (index, object) in map.objects.iter().enumerate() {
        let Some(line) = &lines[index] else { continue };
        if let Some(name) = object.traits.name() {
            named_lines.entry(name).or_default().push(index);
        }
        let is_open_mover =
            !line.is_loop && looks_like(&object.traits, Meaning::Moving) && object.targets.is_empty();
        if is_open_mover || (!line.is_loop && is_called_path(&object.traits)) {
            paths.push(index);
        }
    }
    for (index, object) in map.objects.iter().enumerate() {
        for (key, target) in &object.targets {
            let &Target::Object(other) = target else { continue };
            let is_meant = mentions(key, PATH_WORDS)
                || may_travel(&object.traits)
                || is_near_path(&map.objects[other].traits);
            if lines[other].is_some() && is_meant {
                path_of.entry(index).or_insert(other);
            } else if lines[index].is_some()
                && (may_travel(&map.objects[other].traits) || mentions(key, "platform"))
            {
                path_of.entry(other).or_insert(index);
            }
        }
        let namesakes =
            object.traits.name().and_then(|name| named_lines.get(name)).filter(|_| lines[index].is_none());
        if let Some(&[line]) = namesakes.map(Vec::as_slice)
            && (looks_like(&object.traits, Meaning::Moving)
                || is_near_path(&map.objects[line].traits)
                || is_timed(&object.traits)
                || may_travel(&object.traits)
                    && object.traits.name().is_some_and(|name| name_counts[name] == 2))
        {
            path_of.entry(index).or_insert(line);
        }
    }
    paths.extend(path_of.values());

    let mut points = 0;
    for index in 0..map.objects.len() {
        let object = &map.objects[index];
        let line =
            path_of.get(&index).and_then(|&line| Some((lines[line].as_ref()?, &map.objects[line].traits)));
        points += line.map_or(0, |(course, _)| course.points.len());
        let travel = match line {
            _ if object.things.is_empty() || points > MAX_POINTS => None,
            Some((course, traits)) => follow(map, object, course, Some(traits)),
            None => own_course(map, object).and_then(|course| follow(map, object, &course, None)),
        };
        let names_path = |(key, value): (&str, &str)| mentions(key, "path route") && !is_false(value);
        let is_lost =
            travel.is_none() && may_travel(&object.traits) && object.traits.properties().any(names_path);
        let (travel, things) = (travel.map(Arc::new), object.things.clone());
        for thing in &mut map.things[things] {
            thing.travel.clone_from(&travel);
            if is_lost {
                thing.traits.set_property("moving", true);
            }
        }
    }
    for index in paths {
        for thing in &mut map.things[map.objects[index].things.clone()] {
            thing.traits.thing_kind = ThingKind::Path;
        }
    }
}

/// Whether `object` is called a moving platform, and [`tie`] has found no path for it.
pub(super) fn lacks_path(map: &Map, object: &Object) -> bool {
    let things = &map.things[object.things.clone()];
    map.game.is_none()
        && things.first().is_some_and(|it| it.travel.is_none() && it.traits.thing_kind != ThingKind::Path)
        && looks_like(&object.traits, Meaning::Moving)
}

fn looks_like(traits: &Traits, wanted: Meaning) -> bool {
    own_meanings(traits).any(|(meaning, _)| meaning == wanted)
        || super::vocabulary::meaning(traits.layer()) == Some(wanted)
}

fn may_travel(traits: &Traits) -> bool {
    looks_like(traits, Meaning::Moving) || looks_like(traits, Meaning::Platform)
}

fn is_timed(traits: &Traits) -> bool {
    traits.properties().any(|(key, _)| mentions(key, "speed duration"))
}

fn is_called_path(traits: &Traits) -> bool {
    traits.labels().any(|(name, _)| mentions(name, "path route patrol waypoint trajectory"))
}

/// By its own name or its layer's.
fn is_near_path(traits: &Traits) -> bool {
    is_called_path(traits) || mentions(traits.layer(), PATH_WORDS)
}

/// The line or polygon that `object` is.
fn course_of(map: &Map, object: &Object) -> Option<Course> {
    let [thing] = &map.things[object.things.clone()] else { return None };
    if thing.traits.thing_kind != ThingKind::Object || matches!(thing.geometry, Geometry::Rect { .. }) {
        return None;
    }
    let points = Vec::from_iter(thing.geometry.vertices().into_iter().map(|point| point + thing.places[0]));
    Some(Course { points, is_loop: thing.geometry.is_closed() })
}

/// Through the points that its fields hold, or the objects that they name one after another.
fn own_course(map: &Map, object: &Object) -> Option<Course> {
    let (centre, mut points) = (object.bounds.centre(), Vec::new());
    for (key, target) in &object.targets {
        let is_meant = mentions(key, PATH_WORDS) || may_travel(&object.traits);
        match target {
            Target::Cells { own, named } if is_meant => {
                points.extend(named.iter().map(|cell| centre + (cell.min - own.min)))
            }
            // A switch and its lift point at each other, and neither goes there.
            &Target::Object(other) if is_meant && is_wire(map, object, other) => {}
            &Target::Object(other) if is_meant && mentions(key, &format!("{PATH_WORDS} {TARGET_WORDS}")) => {
                let mut chain = vec![other];
                while let Some((_, Target::Object(next))) =
                    map.objects[chain[chain.len() - 1]].targets.first()
                    && !chain.contains(next)
                    && chain.len() < 256
                {
                    chain.push(*next);
                }
                points.extend(chain.into_iter().map(|index| map.objects[index].bounds.centre()));
            }
            _ => {}
        }
    }
    let says_loop =
        |(key, value): (&str, &str)| mentions(key, "loop looped circular closed cyclic") && is_true(value);
    points.insert(0, centre);
    Some(Course { points, is_loop: object.traits.properties().any(says_loop) })
}

/// Whether a reference from `object` to the one at `other` is from a switch to what it works, or the other way.
fn is_wire(map: &Map, object: &Object, other: usize) -> bool {
    let is_switch = |object: &Object| is_like(&object.traits, Likeness::Switch);
    is_switch(&map.objects[other]) || (is_switch(object) && !map.objects[other].things.is_empty())
}

/// `path` has the traits of the course, if that is an object.
fn follow(map: &Map, object: &Object, course: &Course, path: Option<&Traits>) -> Option<Travel> {
    let (mut points, mut is_loop) = (course.points.clone(), course.is_loop);
    points.dedup();
    if points.len() > 3 && points.first() == points.last() {
        points.pop();
        is_loop = true;
    }
    if points.len() < 2 || choice::number(&object.traits, "speed") == Some(0.0) {
        return None;
    }
    // The point of the object that is on the path, and how far along the path that is.
    let (near, centre) = (object.bounds.grown(1.0, 1.0), object.bounds.centre());
    let round = Vec::from_iter(points.iter().copied().chain(points.first().copied().filter(|_| is_loop)));
    let (mut length, mut nearest) = (0.0, (f64::INFINITY, centre, 0.0));
    for leg in round.windows(2) {
        let point = centre.nearest_on_segment(leg[0], leg[1]);
        if point.distance(centre) < nearest.0 {
            nearest = (point.distance(centre), point, length + leg[0].distance(point));
        }
        length += leg[0].distance(leg[1]);
    }
    let (anchor, along) = match nearest {
        _ if near.contains(points[0]) => (points[0], 0.0),
        _ if !is_loop && near.contains(points[points.len() - 1]) => (points[points.len() - 1], length),
        (_, point, along) if near.contains(point) => (point, along),
        _ => (centre, 0.0),
    };

    let properties = || {
        let all = object.traits.properties().chain(path.into_iter().flat_map(Traits::properties));
        all.filter(|(key, _)| !says_ridden(key))
    };
    let mut unread = Vec::new();
    let mut time = |is_it: fn(&str) -> bool, span| {
        let times = properties().filter(|(key, _)| is_it(key));
        StatedTime::all(times, span, Negative::Mistake, &mut unread).into_iter().find(StatedTime::is_positive)
    };
    let rest = time(|key| mentions(key, REST_WORDS), Span::Brief);
    let trip =
        time(|key| mentions(key, "duration seconds time") && !mentions(key, REST_WORDS), Span::Lasting);
    let speed = stated_speed(properties(), &mut unread);
    let clash = (speed.is_some() && trip.is_some())
        .then(|| "both a speed and a duration, and go by the speed".into());
    let at_speed = |speed: f64| Time::Seconds(length / speed);
    let (trip, assumption) = match (speed.map(f64::abs), trip) {
        (Some(speed), _) if speed >= SLOWEST => (at_speed(speed), None),
        (Some(speed), _) => {
            (at_speed(speed * FRAME_RATE), Some(format!("a speed of {speed}, which is taken as px a frame")))
        }
        (None, Some(trip)) => (trip.time, trip.assumption),
        (None, None) => {
            let speed = USUAL_SPEED * map.tile_size;
            (
                at_speed(speed),
                Some(format!("no `speed` or `duration` that can be read, and go at {speed} px/s")),
            )
        }
    };
    let (rest, of_rest) = rest.map_or((Time::Seconds(0.0), None), |it| (it.time, it.assumption));
    let points = Vec::from_iter(points.into_iter().map(|point| point - anchor));
    Some(Travel {
        timing: Timing::Round(Round { points, is_loop, length, along, trip, rest }),
        assumption: assumption
            .into_iter()
            .chain(of_rest)
            .chain(clash)
            .reduce(|first, second| format!("{first}. They also have {second}")),
        unread,
    })
}

/// The first speed among `properties`. Each before it that cannot be read is added to `unread`.
fn stated_speed<'a>(
    properties: impl Iterator<Item = (&'a str, &'a str)>,
    unread: &mut Vec<String>,
) -> Option<f64> {
    for (key, value) in properties.filter(|(key, _)| mentions(key, "speed velocity")) {
        match value.trim().trim_end_matches("px/s").trim_end().parse::<f64>() {
            Ok(speed) if speed.is_normal() => return Some(speed),
            _ if is_true(value) || is_false(value) || value.parse() == Ok(0.0) => {}
            _ => unread.push(left_out(key, value, "it is no number of px/s")),
        }
    }
    None
}

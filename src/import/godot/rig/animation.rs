//! What a scene's animations do to its nodes. A track that the rig does not play is a touch.

use std::collections::{BTreeMap, BTreeSet};

use super::{Dial, Joint, Rig};
use crate::formats::Error;
use crate::import::godot::classes::is_placed;
use crate::import::godot::entry::Entry;
use crate::import::godot::touches::Touches;
use crate::import::godot::track::Track;
use crate::import::godot::tree::{NodeId, Tree};
use crate::import::godot::value::Value;

/// Of the text of all animations, each as often as it is used.
const MAX_BYTES: usize = 256 << 20;

/// The callback mode of a player that only a script advances.
const MANUAL: f64 = 2.0;

/// A track of an animation, with the node that it acts on.
struct Channel<'a> {
    animation: &'a Entry<'a>,
    /// Of its own keys among the animation's.
    prefix: String,
    target: NodeId,
    /// Empty for a track that calls methods.
    property: &'a str,
}

/// What a track sets: each dial, with its keys and what their values are multiplied by.
type Settings = Vec<(Dial, Track, f64)>;

impl Rig {
    /// Takes the tracks of the AnimationPlayer or AnimationTree `id`.
    pub(super) fn animate(
        &mut self,
        tree: &Tree,
        id: NodeId,
        bytes: &mut usize,
        touches: &mut Touches,
        warnings: &mut Vec<String>,
    ) -> Result<(), Error> {
        // A tree has animations of its own, or a player's.
        let holder =
            tree.nodes[id].entry.text("anim_player").and_then(|path| tree.find(id, path)).unwrap_or(id);
        let player = &tree.nodes[holder].entry;
        let Some(root) = tree.find(holder, player.text("root_node").unwrap_or("..")) else { return Ok(()) };
        let (speed, autoplay) =
            (player.number(player.key("playback_speed", "speed_scale"), 1.0)?, autoplay(tree, id)?);
        let mut all =
            Vec::from_iter(animations(player, warnings).into_iter().filter(|(name, _)| name != "RESET"));
        all.sort_by_key(|(name, _)| autoplay != Some(name));
        let mut moving = BTreeSet::new();
        for (name, animation) in &all {
            *bytes += animation.sections[0].1.length;
            if *bytes > MAX_BYTES {
                return Err(player.error(format!("the animations pass the limit of {} MiB", MAX_BYTES >> 20)));
            }
            let loops = animation.flag("loop", false)? || animation.number("loop_mode", 0.0)? != 0.0;
            let (plays, who) =
                (autoplay == Some(name), format!("the animation {name:.200} of {}", tree.title(id)));
            for channel in channels(tree, root, animation)? {
                let (joint, target) = (&mut self.0[channel.target], channel.target);
                let settings = channel.settings(tree, joint, speed)?;
                let moves = settings.iter().any(|(_, track, _)| track.period().is_some());
                // One that plays once is modelled only if it holds a pose.
                if plays && (loops || !moves) && joint.accepts(&settings) && !channel.takes_short_turns()? {
                    joint.play(id, channel.property, settings);
                    moving.extend(moves.then_some(target));
                    continue;
                }
                // While a loop plays, a player's other ways of moving the node are spares. What starts one touches the player.
                let is_spare = !plays && !settings.is_empty() && moving.contains(&target);
                if !is_spare && !channel.changes_nothing(tree, joint, &settings) {
                    channel.members().for_each(|member| touches.change(tree, target, member, &who));
                }
            }
        }
        Ok(())
    }
}

impl Joint {
    /// What an animated property sets, part by part, each with what to multiply by.
    fn dials(&self, property: &str) -> Vec<(Dial, f64)> {
        let length = self.follows.as_ref().map(|following| following.curve.length());
        match (property, length) {
            ("position" | "global_position", _) => vec![(Dial::X, 1.0), (Dial::Y, 1.0)],
            ("position:x" | "global_position:x", _) => vec![(Dial::X, 1.0)],
            ("position:y" | "global_position:y", _) => vec![(Dial::Y, 1.0)],
            ("rotation", _) => vec![(Dial::Angle, 1.0)],
            ("rotation_degrees", _) => vec![(Dial::Angle, 1f64.to_radians())],
            ("scale", _) => vec![(Dial::Width, 1.0), (Dial::Height, 1.0)],
            ("offset" | "progress", Some(_)) => vec![(Dial::Along, 1.0)],
            ("unit_offset" | "progress_ratio", Some(length)) => vec![(Dial::Along, length)],
            _ => Vec::new(),
        }
    }

    /// Whether there are any `settings`, and no other track plays on their dials.
    fn accepts(&self, settings: &Settings) -> bool {
        !settings.is_empty() && settings.iter().all(|(dial, ..)| !self.tracks.contains_key(dial))
    }

    fn play(&mut self, player: NodeId, property: &str, settings: Settings) {
        self.players.push(player);
        for (dial, track, factor) in settings {
            if property.starts_with("global_position") {
                self.is_global[dial as usize] = true;
            }
            self.tracks.insert(dial, (track, factor));
        }
    }
}

impl Channel<'_> {
    /// None if its property is no dial.
    fn settings(&self, tree: &Tree, joint: &Joint, speed: f64) -> Result<Settings, Error> {
        let dials =
            if is_placed(tree.nodes[self.target].class()) { joint.dials(self.property) } else { Vec::new() };
        let read = |(part, (dial, factor))| {
            let track = Track::read(self.animation, &self.prefix, part, speed);
            Some(track.transpose()?.map(|track| (dial, track, factor)))
        };
        dials.into_iter().enumerate().filter_map(read).collect()
    }

    /// Whether it blends its values as angles, by the shorter way round.
    fn takes_short_turns(&self) -> Result<bool, Error> {
        Ok(self.animation.number(&format!("{}interp", self.prefix), 1.0)? > 2.0)
    }

    /// None for a Bézier track, which has points.
    fn values(&self) -> Option<&[Value]> {
        self.animation.get(&format!("{}keys", self.prefix))?.value.entry("values")?.list()
    }

    /// Its property, or the methods that it calls. One such as `set_deferred` has the member for its first argument.
    fn members(&self) -> impl Iterator<Item = &str> {
        let calls = self.values().into_iter().flatten();
        let words = calls
            .flat_map(|call| [call.entry("method"), call.entry("args").and_then(|all| all.list()?.first())]);
        words.flatten().filter_map(Value::text).chain([self.property])
    }

    /// Whether every key has the value that the node has anyway.
    fn changes_nothing(&self, tree: &Tree, joint: &Joint, settings: &Settings) -> bool {
        if !settings.is_empty() {
            return settings.iter().all(|(dial, track, factor)| {
                let is_own = (track.at(0.0) * factor - joint.values[*dial as usize]).abs() < 1e-3;
                is_own && track.is_constant() && !joint.tracks.contains_key(dial)
            });
        }
        let usual = match self.property {
            "disabled" | "one_way_collision" => Value::Flag(false),
            "enabled" | "collision_enabled" => Value::Flag(true),
            "collision_layer" => Value::Number(1.0),
            _ => Value::Null,
        };
        let own = tree.nodes[self.target].entry.get(self.property).map_or(&usual, |own| own.value);
        self.values().is_some_and(|values| values.iter().all(|value| value == own))
    }
}

/// The name of the animation that the node `id` plays from the start, with no script's help.
fn autoplay<'a>(tree: &Tree<'a>, id: NodeId) -> Result<Option<&'a str>, Error> {
    let player = &tree.nodes[id].entry;
    // Godot 4.2 renamed these two.
    let is_active = player.flag("active", player.flag("playback_active", true)?)?;
    let mode = player.number("callback_mode_process", player.number("playback_process_mode", 1.0)?)?;
    Ok(player.text("autoplay").filter(|_| is_active && mode != MANUAL && tree.is_processed(id)))
}

/// The tracks that are enabled and whose nodes are there. Their paths start at `root`.
fn channels<'a>(tree: &Tree, root: NodeId, animation: &'a Entry<'a>) -> Result<Vec<Channel<'a>>, Error> {
    let mut found = Vec::new();
    for prefix in (0..).map(|index| format!("tracks/{index}/")) {
        let Some(path) = animation.text(&format!("{prefix}path")) else { break };
        let (path, mut property) = path.split_once(':').unwrap_or((path, ""));
        // A track of animations starts those of another player.
        if animation.text(&format!("{prefix}type")) == Some("animation") {
            property = "play";
        }
        if animation.flag(&format!("{prefix}enabled"), true)? {
            found.extend(tree.find(root, path).map(|target| Channel { animation, prefix, target, property }));
        }
    }
    Ok(found)
}

/// Each by its name, with that of its library before it.
fn animations<'a>(player: &Entry<'a>, warnings: &mut Vec<String>) -> BTreeMap<String, Entry<'a>> {
    let mut found = Vec::from_iter(
        player.starting("anims/").into_iter().map(|own| (own.key["anims/".len()..].to_owned(), own)),
    );
    let mut libraries = BTreeMap::from_iter(
        player.starting("libraries/").into_iter().map(|own| (&own.key["libraries/".len()..], own)),
    );
    if let Some(all) = player.get("libraries") {
        libraries.extend(all.value.entries().iter().map(|(name, value)| (name.as_str(), all.part(value))));
    }
    let mut readable = |resource: Result<Entry<'a>, Error>| {
        resource.map_err(|error| warnings.push(format!("an animation is skipped: {error}"))).ok()
    };
    for (library, property) in libraries {
        let Some(data) = readable(property.resource()).and_then(|entry| entry.get("_data")) else { continue };
        let whole =
            |name: &String| if library.is_empty() { name.clone() } else { format!("{library}/{name}") };
        found.extend(data.value.entries().iter().map(|(name, value)| (whole(name), data.part(value))));
    }
    found.into_iter().filter_map(|(name, property)| Some((name, readable(property.resource())?))).collect()
}

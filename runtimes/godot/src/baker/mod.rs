//! `HopgraphBaker`, through which the bake's scripts reach hopgraph. Only the editor's library has it.

mod doors;

use std::collections::BTreeMap;
use std::path::PathBuf;

use godot::prelude::*;
use hopgraph::engine::{SceneBake, Step, Watch, item_by_name, kind_by_name, write_atomically};
use hopgraph::{Input, Stance};
use serde_json::Value;

use crate::agent::HopgraphAgent2D;
use crate::calls::{Dynamic, godots, ours, singleton};
use crate::manifest::{Anchor, BakedPart, Kind, Manifest, Mover, VERSION, export_path};
use crate::region::origin_of;
use crate::scenery::wiring::{starts_of, switch_of, wire};
use crate::scenery::{Sheet, Sort, Source, names_of};
use crate::spot::{self, Spot};
use doors::{Doors, name_aside};

/// An axis that changes by more than this share has turned or stretched.
const TURNED: f32 = 0.08;

/// The add-on's own. It is no part of what a game may use.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct HopgraphBaker {
    /// Parallel to `watches`, each with its first transform.
    spots: Vec<(Spot, Anchor, Transform2D)>,
    watches: Vec<Watch>,
    /// The watches of the lifts that wait, each with its gate. One with none waits for a rider.
    lifts: BTreeMap<usize, Option<String>>,
    /// The tile layers, bodies and areas, as a game will read them, by their addresses.
    sheets: BTreeMap<String, Sheet>,
    doors: Doors,
    /// The last is the one under way.
    bakes: Vec<(Kind, SceneBake)>,
}

fn on_disk(path: &str) -> PathBuf {
    singleton("ProjectSettings").ask::<String>("globalize_path", vslice![path]).into()
}

fn failure(result: Result<(), impl ToString>) -> GString {
    result.err().map(|cause| GString::from(&cause.to_string())).unwrap_or_default()
}

#[godot_api]
impl HopgraphBaker {
    /// `"Hazard"`, `"Ladder"` or nothing.
    #[func]
    fn kind_by_name(name: String) -> String {
        kind_by_name(&name).map(|kind| format!("{kind:?}")).unwrap_or_default()
    }

    /// `"Coin"`, `"Key"`, `"Ability"`, `"Exit"` or nothing.
    #[func]
    fn item_by_name(name: String) -> String {
        item_by_name(&name).unwrap_or_default().into()
    }

    #[func]
    fn address(root: Gd<Node>, node: Gd<Node>) -> String {
        spot::address(&root, &node)
    }

    #[func]
    fn find(root: Gd<Node>, address: String) -> Option<Gd<Node>> {
        spot::find(&root, &address)
    }

    /// All that the node is called, as JSON.
    #[func]
    fn sort(root: Gd<Node>, node: Gd<Node>) -> String {
        serde_json::to_string(&Sort::of(&root, &node)).unwrap_or_default()
    }

    /// What a tile's custom data calls it.
    #[func]
    fn names_of_tile(tile_set: Gd<Resource>, data: Gd<Object>) -> PackedStringArray {
        names_of(&tile_set, &data).iter().map(GString::from).collect()
    }

    /// Notes how a tile layer, a body or an area is now, so that a game can tell what has changed since.
    #[func]
    fn note_part(&mut self, root: Gd<Node>, node: Gd<Node2D>) {
        let sheet = Source::read(&root, node.clone()).sheet;
        if sheet.subject.is_door() {
            self.doors.note_start(&root, node.clone());
        }
        self.sheets.insert(spot::address(&root, &node.upcast()), sheet);
    }

    /// Notes where each door that it has not seen before is, as its own place.
    #[func]
    fn note_drawn_doors(&mut self, root: Gd<Node>) {
        self.doors.note_drawn(&root);
    }

    /// Notes how the doors of `gate` are after the first touch of a switch, or `again`. Returns whether any has changed.
    #[func]
    fn note_touched_doors(&mut self, root: Gd<Node>, gate: String, again: bool) -> bool {
        self.doors.note_touched(&root, &gate, again)
    }

    /// What tells the agent's kind, as JSON; nothing if it has no body.
    #[func]
    fn identity(mut agent: Gd<HopgraphAgent2D>) -> String {
        agent.bind_mut().find_body();
        agent.bind().identity().and_then(|identity| serde_json::to_string(&identity).ok()).unwrap_or_default()
    }

    /// The agent's `body`, its `size` now, whether it `stands`, and the actions that have been `asked` for with their buttons.
    #[func]
    fn inspect(agent: Gd<HopgraphAgent2D>) -> VarDictionary {
        let agent = agent.bind();
        let Some(body) = &agent.body else { return VarDictionary::new() };
        let mut asked = VarDictionary::new();
        for (action, button) in &agent.gamepad.asked {
            asked.set(action.to_string(), button.bits());
        }
        let stands = body.seen.stance == Stance::Ground;
        vdict! { "body" => &body.outline.node, "size" => body.outline.size(), "stands" => stands, "asked" => &asked }
    }

    /// `controls` is JSON, as in `bake.json`.
    #[func]
    fn set_controls(mut agent: Gd<HopgraphAgent2D>, controls: String) -> GString {
        failure(serde_json::from_str(&controls).map(|controls| agent.bind_mut().take_controls(&controls)))
    }

    /// Begins to watch `point` of `node`, in a level that has run for `clock` ticks. Returns the watch's number.
    #[func]
    fn watch(&mut self, root: Gd<Node>, node: Gd<Node2D>, point: Vector2, clock: u32) -> u32 {
        let first = node.get_global_transform().translated_local(point);
        let (address, drawn) =
            (spot::address(&root, &node.clone().upcast()), ours(first.origin - origin_of(&root)));
        self.spots.push((Spot::new(node, point), Anchor { address, point: ours(point), drawn }, first));
        self.watches.push(Watch { began: clock.into(), ..Watch::default() });
        self.watches.len() as u32 - 1
    }

    /// Takes one tick's sight of all that is watched.
    #[func]
    fn look(&mut self) {
        for ((spot, _, first), watch) in self.spots.iter().zip(&mut self.watches) {
            let (now, is_there) = spot.sight().unwrap_or((*first, false));
            let has_turned = |was: Vector2, is: Vector2| {
                was.distance_to(is).min(was.distance_to(-is)) > TURNED * was.length()
            };
            watch.has_turned |= has_turned(first.a, now.a) || has_turned(first.b, now.b);
            watch.sights.push((ours(now.origin - first.origin), is_there));
        }
    }

    /// Whether watching for longer would tell no more.
    #[func]
    fn has_seen_all(&self) -> bool {
        self.watches.iter().all(Watch::is_settled)
    }

    #[func]
    fn is_still(&self, watch: u32) -> bool {
        self.watches.get(watch as usize).is_none_or(Watch::is_still)
    }

    /// Takes `way` for what a watch has seen, if it repeats, and returns whether it does. It has the offset on each tick
    /// since the thing was started.
    #[func]
    fn set_way(&mut self, watch: u32, way: PackedVector2Array) -> bool {
        let sights = way.as_slice().iter().map(|&offset| (ours(offset), true)).collect();
        let seen = Watch { sights, ..Watch::default() };
        let repeats = !seen.is_still() && seen.is_settled();
        self.watches.get_mut(watch as usize).filter(|_| repeats).map(|watch| *watch = seen).is_some()
    }

    /// Notes that what a watch has seen runs only while `gate` is open, or with none when it is stood on.
    #[func]
    fn note_lift(&mut self, watch: u32, gate: String) {
        self.lifts.insert(watch as usize, Some(gate).filter(|gate| !gate.is_empty()));
    }

    /// Begins the bake of one kind. `kind` and `scene` are JSON.
    #[func]
    fn begin(&mut self, folder: String, kind: String, scene: String) -> GString {
        let mut begin = || -> Result<(), Box<dyn std::error::Error>> {
            let mut kind: Kind = serde_json::from_str(&kind)?;
            let mut scene: Value = serde_json::from_str(&scene)?;
            let tick_rate = serde_json::from_value(scene["tick_rate"].clone())?;
            let senses = kind.senses.as_ref().ok_or("the kind has no senses")?;
            kind.doors = self.doors.add_to(&mut scene, senses, tick_rate);
            let switches;
            (kind.levers, switches) = self
                .sheets
                .iter()
                .filter_map(|(address, sheet)| Some((address.clone(), switch_of(sheet, tick_rate)?)))
                .unzip();
            wire(&mut scene, switches, self.lifts.values().flatten());
            scene["starts"] = self
                .lifts
                .iter()
                .map(|(watch, gate)| (watch.to_string(), starts_of(gate.as_ref())))
                .collect();
            let level = on_disk(&format!("{folder}/{}.ron", kind.name));
            self.bakes.push((kind, SceneBake::new(&level, serde_json::from_value(scene)?, &self.watches)?));
            Ok(())
        };
        failure(begin())
    }

    /// One tick of the drill, in a level whose (0, 0) is at `origin`. With no agent, the body has been killed. It returns
    /// nothing once it has pressed the buttons, or else one of the keys `place`, `revive`, `done` and `error`.
    #[func]
    fn step(&mut self, agent: Option<Gd<HopgraphAgent2D>>, origin: Vector2, tell: Callable) -> VarDictionary {
        let Some((_, bake)) = self.bakes.last_mut() else { return vdict! { "done" => true } };
        let seen = agent.as_ref().and_then(|agent| Some(agent.bind().body.as_ref()?.seen));
        let mut seen = seen.unwrap_or(hopgraph::Seen::new((0.0, 0.0), (0.0, 0.0), Stance::Dead));
        seen.position = seen.position - ours(origin);
        let step = bake.step(seen, &mut |share| _ = tell.call(vslice![share]));
        if let Some(mut agent) = agent {
            agent.bind_mut().press(if let Ok(Step::Press(buttons)) = step { buttons } else { Input::NONE });
        }
        match step {
            Ok(Step::Press(_)) => VarDictionary::new(),
            Ok(Step::Place(feet)) => vdict! { "place" => godots(feet) },
            Ok(Step::Revive(feet)) => vdict! { "revive" => godots(feet) },
            Ok(Step::Done) => vdict! { "done" => true },
            Err(cause) => vdict! { "error" => cause.to_string() },
        }
    }

    /// Writes the player's level, and solves it. Returns whether it `passes`, with the `verdict`, the `lines` and what is
    /// `unchecked`, or an `error`.
    #[func]
    fn sign_off(&mut self) -> VarDictionary {
        match self.bakes.pop().map(|(_, bake)| bake.sign_off()) {
            Some(Ok((sign_off, baked))) => {
                let said =
                    baked.report.iter().chain(&baked.warnings).map(|line| format!("the player: {line}"));
                let lines = PackedStringArray::from_iter(
                    sign_off.lines.into_iter().chain(said).map(|line| GString::from(&line)),
                );
                let unchecked = PackedStringArray::from_iter(sign_off.unchecked.iter().map(GString::from));
                vdict! {
                    "passes" => sign_off.passes,
                    "verdict" => sign_off.verdict,
                    "lines" => &lines,
                    "unchecked" => &unchecked,
                }
            }
            Some(Err(cause)) => vdict! { "error" => cause.to_string() },
            None => vdict! { "error" => "the player has not been measured" },
        }
    }

    /// Writes every kind's files, and then asks for the `fingerprint`, which covers them. `pose` is the level's global
    /// transform. Returns the `report` and the `warnings`, or an `error`.
    #[func]
    fn save(&mut self, folder: String, pose: Transform2D, fingerprint: Callable) -> VarDictionary {
        let [mut report, mut warnings] = [PackedStringArray::new(), PackedStringArray::new()];
        let mut save = || -> Result<(), Box<dyn std::error::Error>> {
            let mut kinds = Vec::new();
            for (mut kind, bake) in self.bakes.drain(..) {
                let mut baked = bake.save(&on_disk(&export_path(&folder, &kind.name)))?;
                let mover = |(watch, shapes): (usize, _)| Mover {
                    anchor: self.spots[watch].1.clone(),
                    shapes,
                    gate: self.lifts.get(&watch).cloned().flatten(),
                    is_ridden: self.lifts.get(&watch) == Some(&None),
                };
                kind.movers = baked.timed.into_iter().map(mover).collect();
                for door in &mut kind.doors {
                    door.aside.shapes = baked.apart.remove(&name_aside(door)).unwrap_or_default();
                }
                for (address, shapes) in baked.apart {
                    let seen = self.sheets.get(&address).zip(kind.senses.as_ref());
                    let squares = seen.map(|(sheet, senses)| sheet.seen_by(senses).squares());
                    kind.parts.insert(address, BakedPart { shapes, squares: squares.unwrap_or_default() });
                }
                kind.has_plain_parts = true;
                kind.unfollowed =
                    self.sheets.keys().filter(|it| !kind.parts.contains_key(*it)).cloned().collect();
                kind.unreachable =
                    baked.unreachable.into_iter().map(|(node, reason)| (node.0, reason)).collect();
                let named = |line: &String| GString::from(&format!("{}: {line}", kind.name));
                let moved =
                    kind.controls.is_moved.then(|| "it has no controller, so the agent moves it".into());
                report.extend(moved.iter().chain(&baked.report).map(named));
                warnings.extend(baked.warnings.iter().map(named));
                kinds.push(kind);
            }
            let (fingerprint, axes) = (fingerprint.call(&[]).to_string(), Some([pose.a, pose.b].map(ours)));
            let manifest = Manifest { version: VERSION, fingerprint, axes, kinds };
            Ok(write_atomically(&on_disk(&Manifest::path(&folder)), &serde_json::to_vec_pretty(&manifest)?)?)
        };
        match save() {
            Ok(()) => vdict! { "report" => &report, "warnings" => &warnings },
            Err(cause) => vdict! { "error" => cause.to_string() },
        }
    }
}

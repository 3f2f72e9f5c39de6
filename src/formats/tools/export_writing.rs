//! Makes an export from a level and its graphs, and tells two apart.

use std::collections::BTreeMap;

use crate::formats::airspace::AirspaceEntry;
use crate::formats::export_file::{
    BakeEntry, ConditionsEntry, EdgeEntry, ExportFile, GraphEntry, HoldName, NodeEntry, PlaceEntry,
    ShapeEntry,
};
use crate::formats::version::FIRST_VERSION;
use crate::formats::{Error, Level};
use crate::nav::{BakeRules, Condition, Edge, EdgeId, EdgeKind, Graph, Node, PATH_PARTS, Place};
use crate::sim::{Body, Events, GateId, Geometry, Kind, Shape, Side, Stance, Vec2, World};

/// Node points and offsets are rounded to this many parts of a pixel. That is fine enough to give
/// back a take-off's exact 1/256 px.
const POINT_PARTS: f64 = 1000.0;

/// The version that came with links, bounds and levels that move.
const SECOND_VERSION: u32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Syntax {
    Json,
    Ron,
}

impl ExportFile {
    pub fn new<'a>(level: &Level, graphs: impl IntoIterator<Item = &'a Graph>, with_paths: bool) -> Self {
        let mut hash = crate::sim::StableHash::default();
        hash.point(level.start.unwrap_or_default());
        hash.bytes(super::setup::write(&level.playtest).as_bytes());
        let mut describe = |graph: &Graph| {
            hash.word(graph.layout);
            let names = graph.edges().iter().map(|edge| &edge.name);
            for name in names.chain([&graph.profile().name]) {
                hash.bytes(format!("{name}\n").as_bytes());
            }
            GraphEntry::new(graph, with_paths)
        };
        let graphs: Vec<GraphEntry> = graphs.into_iter().map(&mut describe).collect();
        let version = version_of_rules(level);
        Self {
            version: graphs.iter().map(GraphEntry::version).fold(version, u32::max),
            physics: graphs.iter().map(|graph| graph.profile.physics()).fold(version, u32::max),
            source_hash: hash.hex(),
            tick_rate: level.tick_rate,
            start: level.start,
            bounds: level.rooms.clone(),
            gates: level.gates.clone(),
            switches: level.switches.clone(),
            shapes: level.shapes.iter().map(ShapeEntry::new).collect(),
            graphs,
            playtest: level.playtest.clone(),
        }
    }

    /// Whether `text` was written as an export, though it may be cut off, reformatted or from a later release.
    pub fn is_meant(text: &str) -> bool {
        ["version", "physics", "source_hash", "tick_rate"]
            .iter()
            .all(|key| crate::formats::keys::find_key(text, key).next().is_some())
    }

    /// The first thing in which this is not the same as `fresh`, which has to have paths.
    pub fn difference(&self, fresh: &Self) -> Option<String> {
        let names = |file: &Self| Vec::from_iter(file.graphs.iter().map(|graph| graph.profile.name.clone()));
        let parts = [
            (self.shapes != fresh.shapes, "the shapes"),
            (self.bounds != fresh.bounds, "the bounds"),
            (self.gates != fresh.gates, "the gates"),
            (self.switches != fresh.switches, "the switches"),
            (self.start != fresh.start, "the start"),
            (self.tick_rate != fresh.tick_rate, "the tick rate"),
            (self.playtest != fresh.playtest, "the playtest"),
            (names(self) != names(fresh), "the list of profiles"),
        ];
        let part = parts.into_iter().find(|(differs, _)| *differs).map(|(_, name)| name.to_owned());
        part.or_else(|| self.graphs.iter().zip(&fresh.graphs).find_map(|(own, fresh)| own.difference(fresh)))
            .or_else(|| (self.source_hash != fresh.source_hash).then(|| "its `source_hash`".into()))
    }

    pub fn write(&self, syntax: Syntax) -> Result<String, Error> {
        let text = match syntax {
            Syntax::Json => serde_json::to_string(self).map_err(|error| error.to_string()),
            Syntax::Ron => {
                let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(4);
                ron::ser::to_string_pretty(self, layout).map_err(|error| error.to_string())
            }
        };
        Ok(text.map_err(Error::new)? + "\n")
    }
}

/// The version of the format, and of the physics, that the rules of `level` need.
fn version_of_rules(level: &Level) -> u32 {
    if !level.switches.is_empty() || level.shapes.iter().any(|shape| shape.properties.starts().is_some()) {
        3
    } else if !level.gates.is_empty() || !level.rooms.is_empty() || level.shapes.iter().any(has_later_rules) {
        SECOND_VERSION
    } else {
        FIRST_VERSION
    }
}

fn has_later_rules(shape: &Shape) -> bool {
    shape.kind == Kind::Area || shape.properties.first_rule().is_some()
}

impl ShapeEntry {
    fn new(shape: &Shape) -> Self {
        let (properties, (grip, belt)) = (&shape.properties, shape.properties.surface.keys());
        let none = Self {
            kind: shape.kind,
            rect: None,
            polygon: None,
            line: None,
            name: Some(properties.name.clone()).filter(|name| !name.is_empty() && has_later_rules(shape)),
            motion: properties.motion.clone(),
            gate: properties.gate.as_ref().map(ToString::to_string),
            cycle: properties.cycle,
            crumble: properties.crumble,
            spring: properties.spring,
            grip,
            belt,
        };
        match shape.geometry.clone() {
            Geometry::Rect { x, y, w, h } => Self { rect: Some((x, y, w, h)), ..none },
            Geometry::Polygon(points) => Self { polygon: Some(points), ..none },
            Geometry::Line(points) => Self { line: Some(points), ..none },
        }
    }
}

impl GraphEntry {
    /// The first release refuses a link, and a profile with a key that it does not know. Later ones pass over such a
    /// key, so it counts only if a pilot needs it.
    fn version(&self) -> u32 {
        let has_links = self.edges.iter().any(|edge| edge.kind == EdgeKind::Link);
        self.profile.version().min(SECOND_VERSION).max(self.profile.pilot_version()).max(if has_links {
            SECOND_VERSION
        } else {
            FIRST_VERSION
        })
    }

    fn difference(&self, fresh: &Self) -> Option<String> {
        let name = &self.profile.name;
        if self.profile != fresh.profile {
            return Some(format!("the profile {name}"));
        }
        // The rest of a node follows from the shapes and the profile, and releases differ in how much of it they write.
        let line = |node: &NodeEntry| (node.id, node.points.clone());
        if self.nodes.iter().map(line).ne(fresh.nodes.iter().map(line)) {
            return Some(format!("the nodes of {name}"));
        }
        // Not every release writes these.
        let rules = (self.bake.is_some() && self.bake != fresh.bake)
            .then(|| format!("what a bake for {name} leaves out"));
        let [own, fresh] =
            [self, fresh].map(|graph| BTreeMap::from_iter(graph.edges.iter().map(|edge| (edge.id, edge))));
        let is_same = |id: &EdgeId| match (own.get(id), fresh.get(id)) {
            (Some(&own), Some(&fresh)) if own.path.is_none() => {
                let bare = |terms| ConditionsEntry { stands: Vec::new(), springs: Vec::new(), ..terms };
                *own == EdgeEntry {
                    path: None,
                    holds: Vec::new(),
                    terms: fresh.terms.clone().map(bare),
                    ..fresh.clone()
                }
            }
            (own, fresh) => own == fresh,
        };
        let edge = own.keys().chain(fresh.keys()).find(|id| !is_same(id));
        edge.map(|id| format!("edge {id} of {name}")).or(rules)
    }

    fn new(graph: &Graph, with_paths: bool) -> Self {
        Self {
            profile: graph.profile().clone(),
            nodes: graph.nodes().iter().map(|node| NodeEntry::new(graph.world(), node)).collect(),
            edges: graph.edges().iter().map(|edge| EdgeEntry::new(graph, edge, with_paths)).collect(),
            airspace: graph
                .terrain
                .airspace
                .as_ref()
                .filter(|_| with_paths)
                .map(|airspace| AirspaceEntry::new(graph.world(), airspace)),
            bake: Some(BakeEntry::new(&graph.bake_rules)).filter(|entry| *entry != BakeEntry::default()),
        }
    }
}

impl BakeEntry {
    fn new(BakeRules { settings, ruled_out }: &BakeRules) -> Self {
        let ruled_out = ruled_out.iter().map(|ends| ends.map(|end| end.rounded(POINT_PARTS)).into());
        Self { style: settings.style, without: settings.without.clone(), ruled_out: ruled_out.collect() }
    }
}

impl NodeEntry {
    fn new(world: &World, node: &Node) -> Self {
        let (ground, (grip, belt)) = (node.ground(), node.ground().surface.keys());

        Self {
            id: node.id(),
            points: node.points().into_iter().map(|point| point.rounded(POINT_PARTS)).collect(),
            walls: Some(Side::BOTH.map(|side| node.has_wall(side)).into()),
            moves_with: node.motion().and(node.ground().part).map(|id| world.parts.first_shape(id)),
            cycle: ground.layer.cycle,
            crumbles: ground.crumbles.clone(),
            open: world.names_of(ground.needs.open),
            shut: world.names_of(ground.needs.shut),
            grip,
            belt,
            cost: Some(ground.cost).filter(|&cost| cost > 1.0),
            swept: ground.is_swept,
        }
    }
}

impl EdgeEntry {
    fn new(graph: &Graph, edge: &Edge, with_paths: bool) -> Self {
        let (terrain, take_off_window) = (&graph.terrain, &edge.take_off_window);
        let offset =
            |node, x: f64| ((x - terrain.node(node).left()) * POINT_PARTS).round() / POINT_PARTS + 0.0;
        let place =
            |place: Place| PlaceEntry { node: place.node, offset: offset(place.node, place.position.x) };
        let [left, aim, right] = [take_off_window.ends[0], take_off_window.aim, take_off_window.ends[1]]
            .map(|x| offset(edge.from.node, x));
        let ticks_where = |holds: fn(&Body, &Events) -> bool| {
            let ticks = (0..).zip(edge.ticks(terrain)).take_while(|_| with_paths);
            Vec::from_iter(ticks.filter(|(_, (body, events))| holds(body, events)).map(|(tick, _)| tick))
        };
        Self {
            id: edge.id,
            name: edge.name.clone(),
            kind: edge.kind,
            origin: edge.origin,
            tight: edge.is_tight,
            from: place(edge.from),
            to: place(edge.to),
            start_velocity: Vec2::new(edge.start_speed, 0.0),
            ticks: edge.inputs.len() as u32,
            cost: edge.cost,
            inputs: edge.inputs.to_string(),
            run_up: (take_off_window.run_up.hold, take_off_window.run_up.coast),
            window: (left, aim, right),
            path: (with_paths || edge.kind == EdgeKind::Link)
                .then(|| edge.path(terrain).into_iter().map(|point| point.rounded(PATH_PARTS)).collect()),
            holds: if with_paths { holds(graph, edge) } else { Vec::new() },
            terms: (!edge.conditions.is_empty()).then(|| ConditionsEntry {
                tick: edge.proven_in().clock,
                proven_open: graph.world().names_of(edge.proven_in().open),
                open: graph.world().names_of(edge.needs().open),
                shut: graph.world().names_of(edge.needs().shut),
                forces: graph.world().names_of(edge.conditions.iter().filter_map(forcible_gate).collect()),
                timing: edge.timing().cloned(),
                stands: ticks_where(|body, _| body.on_ground())
                    .chunk_by(|a, b| a + 1 == *b)
                    .map(|run| (run[0], run[run.len() - 1] + 1))
                    .collect(),
                springs: ticks_where(|_, events| events.sprang),
            }),
        }
    }
}

fn forcible_gate(condition: &Condition) -> Option<GateId> {
    if let Condition::GateOpen { gate, can_force: true } = *condition { Some(gate) } else { None }
}

fn holds(graph: &Graph, edge: &Edge) -> Vec<(u32, u32, HoldName)> {
    let mut runs: Vec<(u32, u32, HoldName)> = Vec::new();
    for (tick, hold) in (0..).zip(edge.holds(&graph.terrain)) {
        let name = match hold {
            Some(Stance::Wall) => HoldName::Wall,
            Some(Stance::Ceiling) => HoldName::Ceiling,
            Some(_) => HoldName::Ledge,
            None => continue,
        };
        match runs.last_mut() {
            Some(run) if (run.1, run.2) == (tick, name) => run.1 += 1,
            _ => runs.push((tick, tick + 1, name)),
        }
    }
    runs
}

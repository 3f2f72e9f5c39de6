//! Loading an export into a game.

use std::path::Path;
use std::sync::Arc;

use super::export_file::{
    BakeEntry, ConditionsEntry, EdgeEntry, ExportFile, GraphEntry, PlaceEntry, ShapeEntry,
};
use super::keys::error_at_key;
use super::{Error, TICK_RATES, gates, read_text};
use crate::behaviour::PlaytestSetup;
use crate::encounter::Encounter;
use crate::nav::{
    BakeRules, BakeSettings, Edge, EdgeConditions, EdgeKind, Graph, MAX_EDGE_TICKS, Node, Place, RunUp,
    TakeOffWindow, Terrain, Timing, build_graph, prepared,
};
use crate::sim::{
    GateSet, Geometry, LAST_TICK, LevelState, Needs, Profile, Properties, Room, Runs, Shape, Side, Surface,
    Vec2, World,
};

/// How far a node or a landing may be from where the file says, in px: its rounding, and no more.
const ROUNDING: f64 = 0.002;

/// A level as `hopgraph export` wrote it: its shapes, and a [`Graph`] for each profile.
///
/// Loading replays every edge, so a damaged file is refused and never misleads a follower.
#[derive(Clone, Debug)]
pub struct Export {
    start: Option<Vec2>,
    shapes: Arc<[Shape]>,
    graphs: Vec<Graph>,
    playtest: PlaytestSetup,
}

impl Export {
    /// Reads an export from a file, in JSON or RON.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::parse(&read_text(path.as_ref())?).map_err(|error| error.in_file(path.as_ref()))
    }

    /// Reads an export from its text, in JSON or RON.
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        Self::from_file(ExportFile::read(text)?, text)
    }

    /// Checks `file`, which was read from `text`.
    pub(crate) fn from_file(file: ExportFile, text: &str) -> Result<Self, Error> {
        if !TICK_RATES.contains(&file.tick_rate) {
            return Err(error_at_key(text, "tick_rate", format!("{} is no tick rate", file.tick_rate)));
        }
        file.start.map_or(Ok(()), Vec2::check).map_err(|cause| error_at_key(text, "start", cause))?;
        let shape =
            |(index, entry)| shape(entry).map_err(|cause| Error::new(format!("shape {index}: {cause}")));
        let shapes: Arc<[Shape]> =
            file.shapes.into_iter().enumerate().map(shape).collect::<Result<_, _>>()?;
        Room::check_all(&file.bounds).map_err(|cause| error_at_key(text, "bounds", cause))?;
        gates::check(&file.gates).map_err(|cause| error_at_key(text, "gates", cause))?;
        gates::check_switches(&file.switches).map_err(|cause| error_at_key(text, "switches", cause))?;
        gates::check_lifts(&file.gates, shapes.iter())
            .map_err(|cause| error_at_key(text, "starts", cause))?;
        if let Some((written, cause)) =
            gates::first_unknown(&file.gates, &shapes, file.switches.iter().map(|it| &it.gate), [])
        {
            return Err(gates::error_at_use(text, &written, cause));
        }
        super::limits::check_size(&shapes, file.graphs.iter().map(|graph| &graph.profile))
            .map_err(|cause| error_at_key(text, "shapes", cause))?;
        let graph = |entry: GraphEntry| {
            graph(&entry, |profile| {
                World::new(shapes.iter(), &file.gates, profile, file.tick_rate)
                    .within(&file.bounds)
                    .with_switches(&file.switches)
            })
            .map_err(|cause| Error::new(format!("profile \"{}\": {cause}", entry.profile.name)))
        };
        // Each entry is freed before its graph's tables take their room.
        let graphs =
            file.graphs.into_iter().map(|entry| graph(entry).map(|it| prepared(it).among(shapes.clone())));
        let graphs = graphs.collect::<Result<_, _>>()?;
        file.playtest.check().map_err(|(_, cause)| error_at_key(text, "playtest", cause))?;
        Ok(Self { start: file.start, shapes, graphs, playtest: file.playtest })
    }

    /// A copy of the graph for the profile with this name, to keep and to change.
    pub fn graph(&self, profile: &str) -> Result<Graph, Error> {
        let names: Vec<&str> = self.graphs.iter().map(|graph| graph.profile().name.as_str()).collect();
        let found = self.graphs.iter().find(|graph| graph.profile().name == profile);
        found.cloned().ok_or_else(|| Error::new(super::text::unknown("profile", profile, &names)))
    }

    /// A graph for each profile, in the level's order.
    pub fn graphs(&self) -> &[Graph] {
        &self.graphs
    }

    /// Starts the level's guards, crowds and squads. It fails if their settings make no sense.
    pub fn encounter(&self, seed: u64) -> Result<Encounter, Error> {
        super::encounter::begin(&self.playtest, &self.graphs, self.start, seed)
    }

    /// The level's shapes.
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    /// The level's start point, if it has one.
    pub fn start(&self) -> Option<Vec2> {
        self.start
    }
}

pub(super) fn shape(entry: ShapeEntry) -> Result<Shape, String> {
    let geometry = match (entry.rect, entry.polygon, entry.line) {
        (Some((x, y, w, h)), None, None) => Geometry::Rect { x, y, w, h },
        (None, Some(points), None) => Geometry::Polygon(points),
        (None, None, Some(points)) => Geometry::Line(points),
        _ => return Err("needs exactly one of `rect`, `polygon` and `line`".into()),
    };
    let properties = Properties {
        name: entry.name.unwrap_or_default(),
        motion: entry.motion,
        gate: entry.gate.map(Into::into),
        cycle: entry.cycle,
        crumble: entry.crumble,
        spring: entry.spring,
        surface: Surface::new(entry.grip, entry.belt),
    };
    let shape = Shape { properties, ..Shape::new(geometry, entry.kind) };
    shape.check().map(|()| shape)
}

fn graph(entry: &GraphEntry, world: impl Fn(&Profile) -> World) -> Result<Graph, String> {
    entry.profile.check()?;
    let terrain = Terrain::of(world(&entry.profile));
    if terrain.nodes.len() != entry.nodes.len() {
        return Err(format!(
            "{} nodes are listed, but the shapes give {}",
            entry.nodes.len(),
            terrain.nodes.len()
        ));
    }
    for (listed, node) in entry.nodes.iter().zip(&terrain.nodes) {
        let points = node.points();
        let same = listed.points.len() == points.len()
            && listed.points.iter().zip(points).all(|(a, b)| a.distance(b) <= ROUNDING);
        if listed.id != node.id() || !same {
            return Err(format!("node {} is not where the shapes put it", listed.id));
        }
    }
    let edge =
        |entry: &EdgeEntry| edge(entry, &terrain).map_err(|cause| format!("edge {}: {cause}", entry.id));
    let edges = entry.edges.iter().map(edge).collect::<Result<_, _>>()?;
    let rules = entry.bake.as_ref().map(bake_rules).transpose()?.unwrap_or_default();
    let graph = build_graph(Arc::new(terrain), edges).under(rules);
    match graph.edges().windows(2).find(|pair| pair[0].id == pair[1].id) {
        Some(pair) => Err(format!("two edges have the id {}", pair[0].id)),
        None => Ok(graph),
    }
}

fn bake_rules(BakeEntry { style, without, ruled_out }: &BakeEntry) -> Result<BakeRules, String> {
    let ruled_out = Vec::from_iter(ruled_out.iter().map(|&ends| <[Vec2; 2]>::from(ends)));
    ruled_out
        .iter()
        .flatten()
        .try_for_each(|end| end.check())
        .map_err(|cause| format!("in `ruled_out`, {cause}"))?;
    Ok(BakeRules { settings: BakeSettings { style: *style, without: without.clone() }, ruled_out })
}

fn edge(entry: &EdgeEntry, terrain: &Terrain) -> Result<Edge, String> {
    let place = |PlaceEntry { node, offset }| {
        let node = terrain.nodes.get(node.index()).ok_or(format!("there is no node {node}"))?;
        let x = node.left() + offset;
        match (node.confine(x) - x).abs() <= ROUNDING {
            true => Ok(node.place_at(node.confine(x))),
            false => Err(format!("the offset {offset} is off node {}", node.id())),
        }
    };
    let column = |offset| place(PlaceEntry { offset, ..entry.from }).map(|place: Place| place.position);
    let exact = |offset| column(offset).map(|point| terrain.node(entry.from.node).take_off(point.x));
    let inputs: Runs = entry.inputs.parse().map_err(|error| format!("in `inputs`, {error}"))?;
    let (hold, coast) = entry.run_up;
    if inputs.len() != entry.ticks as usize
        || [entry.ticks, hold, coast].iter().any(|&ticks| ticks as usize > MAX_EDGE_TICKS)
    {
        return Err(format!(
            "`ticks` is {} and `inputs` has {}; both, and `run_up`, may reach {MAX_EDGE_TICKS}",
            entry.ticks,
            inputs.len()
        ));
    }
    if !(f64::from(entry.ticks)..=2e9).contains(&entry.cost) {
        return Err(format!("`cost` is {}, but must be a number no less than `ticks`", entry.cost));
    }
    let (speed, (left, aim, right)) = (entry.start_velocity.x, entry.window);
    if !(speed.abs() <= terrain.gait().top_speed && left <= aim && aim <= right) {
        return Err("`start_velocity` or `window` is impossible".into());
    }
    let from = terrain.node(place(entry.from)?.node);
    let conditions = entry.terms.as_ref().map(|entry| conditions(entry, from, &terrain.world));
    let conditions = conditions.transpose()?.unwrap_or_default();
    if entry.kind == EdgeKind::Link {
        let path = entry.path.as_ref().filter(|path| path.len() == inputs.len() && !path.is_empty());
        let path = path.ok_or("a link needs a `path`, with a point for each tick")?;
        path.iter().try_for_each(|&point| (point * 0.99).check())?;
        let link = Edge::link(terrain, [place(entry.from)?, place(entry.to)?], speed, inputs, path);
        return Ok(Edge {
            id: entry.id,
            name: entry.name.clone(),
            cost: entry.cost,
            is_tight: entry.tight,
            conditions,
            ..link
        });
    }
    let run_up = RunUp::new(terrain.gait_on(from), Side::of(speed).unwrap_or(Side::Right), hold, coast);
    let mut edge = Edge {
        id: entry.id,
        kind: entry.kind,
        origin: entry.origin,
        name: entry.name.clone(),
        from: exact(entry.from.offset)?,
        to: place(entry.to)?,
        start_speed: speed,
        inputs,
        cost: entry.cost,
        is_tight: entry.tight,
        take_off_window: TakeOffWindow {
            run_up,
            aim: exact(aim)?.position.x,
            ends: [exact(left)?.position.x, exact(right)?.position.x],
        },
        link_path: None,
        conditions,
    };
    let mut end = edge.proven_in();
    let mut body = terrain.body_at(edge.from, speed, &end);
    for &input in edge.inputs.iter() {
        terrain.world.play(&mut body, input, &mut end);
    }
    let shift = terrain.shift(terrain.node(edge.to.node), end.time());
    let is_where_it_says = (body.position.x - shift.x - edge.to.position.x).abs() <= ROUNDING;
    if edge.inputs.is_empty() || !is_where_it_says || !terrain.has_landed(&body, edge.to.node, &end) {
        return Err("its buttons do not lead where it says".into());
    }
    edge.to.position = body.position - shift;
    Ok(edge)
}

fn conditions(entry: &ConditionsEntry, from: &Node, world: &World) -> Result<EdgeConditions, String> {
    let gates = |names: &[String]| -> Result<GateSet, String> {
        names
            .iter()
            .map(|name| world.gate(name).ok_or_else(|| gates::unknown_gate(name, world.gates())))
            .collect()
    };
    if entry.tick > LAST_TICK || !entry.timing.as_ref().is_none_or(Timing::is_valid) {
        return Err("`tick` or `timing` is impossible".into());
    }
    let state = LevelState::new(entry.tick, from.ground().gates_with_rider(gates(&entry.proven_open)?));
    let needs = Needs { open: gates(&entry.open)?, shut: gates(&entry.shut)? };
    Ok(EdgeConditions::new(&state, needs, gates(&entry.forces)? & world.forcible(), entry.timing.clone()))
}

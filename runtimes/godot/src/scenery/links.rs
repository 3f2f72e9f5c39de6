//! The links of a scene, as edges of each graph.

use godot::prelude::*;
use hopgraph::{EdgeId, EdgeKind};

use crate::calls::ours;
use crate::level::{Level, Levels};
use crate::link::HopgraphLink2D;
use crate::region::origin_of;
use crate::spot::address;

/// The names of a scene's links start with this, which tells them from those that were placed in hopgraph's window.
const SCENE_LINK: &str = "./";

pub struct Links {
    /// For each kind, the baked edges that no node stands for at present, which are closed.
    vacant: Vec<Vec<BakedLink>>,
    links: Vec<Link>,
}

struct BakedLink {
    id: EdgeId,
    name: String,
    ends: [hopgraph::Vec2; 2],
}

struct Link {
    node: Gd<HopgraphLink2D>,
    /// Parallel to the kinds.
    ways: Vec<Ways>,
    /// Whether the game has been told why it is of no use.
    has_warned: bool,
}

/// What one graph has for a link.
enum Ways {
    /// It had no ground, no end or no gate when the graph had this many changes behind it.
    Loose(Option<u64>),
    Baked(Vec<BakedLink>),
    Added(Vec<EdgeId>),
}

impl Links {
    pub fn new(levels: &Levels) -> Self {
        let vacant = levels.iter().map(|level| {
            let mut level = level.borrow_mut();
            let edges = level.graph.edges().iter();
            let own = edges.filter(|edge| edge.kind == EdgeKind::Link && edge.name.starts_with(SCENE_LINK));
            let baked = Vec::from_iter(own.map(|edge| BakedLink {
                id: edge.id,
                name: edge.name.clone(),
                ends: [edge.from.position, edge.to.position],
            }));
            baked.iter().for_each(|link| level.set_link_lost(link.id, true));
            baked
        });
        Self { vacant: vacant.collect(), links: Vec::new() }
    }

    pub fn meet(&mut self, node: Gd<HopgraphLink2D>) {
        if self.links.iter().all(|link| link.node.instance_id_unchecked() != node.instance_id()) {
            let ways = self.vacant.iter().map(|_| Ways::Loose(None)).collect();
            self.links.push(Link { node, ways, has_warned: false });
        }
    }

    /// Whether the bake has edges for a link at this address that no node stands for.
    pub fn was_baked(&self, address: &str) -> bool {
        self.vacant.iter().flatten().any(|link| link.name.strip_prefix(SCENE_LINK) == Some(address))
    }

    pub fn has_lost_any(&self, root: &Gd<Node>) -> bool {
        self.links.iter().any(|link| !link.is_in(root))
    }

    /// Returns whether any link has come or gone. With `warns`, one that is of no use to any kind says why.
    pub fn tick(&mut self, root: &Gd<Node>, levels: &Levels, warns: bool) -> bool {
        let mut has_changed = false;
        for link in self.links.extract_if(.., |link| !link.is_in(root)) {
            has_changed = true;
            for ((ways, level), vacant) in link.ways.into_iter().zip(levels).zip(&mut self.vacant) {
                ways.take_away(&mut level.borrow_mut(), vacant);
            }
        }
        for link in &mut self.links {
            let mut cause = None;
            for ((ways, level), vacant) in link.ways.iter_mut().zip(levels).zip(&mut self.vacant) {
                let mut level = level.borrow_mut();
                if matches!(ways, Ways::Loose(tried) if *tried != Some(level.changes)) && !level.flies() {
                    let placed = place(&link.node, root, &mut level, vacant);
                    has_changed |= placed.is_ok();
                    cause = placed.as_ref().err().cloned().or(cause);
                    // A script may give it its end at any time.
                    let tried = Some(level.changes).filter(|_| link.node.bind().end().is_some());
                    *ways = placed.unwrap_or(Ways::Loose(tried));
                }
            }
            let is_useless = link.ways.iter().all(|ways| matches!(ways, Ways::Loose(_)));
            if let Some(cause) =
                cause.filter(|_| is_useless && !std::mem::replace(&mut link.has_warned, true))
                && warns
            {
                godot_warn!("hopgraph: agents cannot take {} yet, since {cause}.", link.node.get_name());
            }
        }
        has_changed
    }
}

impl Link {
    fn is_in(&self, root: &Gd<Node>) -> bool {
        self.node.is_instance_valid() && root.is_ancestor_of(&self.node)
    }
}

impl Ways {
    fn take_away(self, level: &mut Level, vacant: &mut Vec<BakedLink>) {
        match self {
            Self::Loose(_) => {}
            Self::Baked(baked) => {
                baked.iter().for_each(|link| level.set_link_lost(link.id, true));
                vacant.extend(baked);
            }
            Self::Added(ids) => ids.into_iter().for_each(|id| level.remove_link(id)),
        }
    }
}

/// A node takes over the baked edges that have its name and its ends, so that those keep their ids.
fn place(
    node: &Gd<HopgraphLink2D>,
    root: &Gd<Node>,
    level: &mut Level,
    vacant: &mut Vec<BakedLink>,
) -> Result<Ways, String> {
    let (link, name) = (node.bind(), format!("{SCENE_LINK}{}", address(root, &node.clone().upcast())));
    let end = link.end().ok_or("it has no End")?;
    let [from, to] = [node.get_global_position(), end].map(|point| ours(point - origin_of(root)));
    let ways = &[[from, to], [to, from]][..1 + usize::from(link.both_ways)];
    // The bake moves an end to the ground, and then clear of any brink.
    let reach = 2.0 * level.graph.profile().width.max(level.graph.profile().height);
    let is_own = |baked: &BakedLink| {
        baked.name == name
            && ways.iter().any(|way| (0..2).all(|end| baked.ends[end].distance(way[end]) <= reach))
    };
    if vacant.iter().filter(|baked| is_own(baked)).count() >= ways.len() {
        let own = Vec::from_iter(vacant.extract_if(.., |baked| is_own(baked)));
        own.iter().for_each(|baked| level.set_link_lost(baked.id, false));
        return Ok(Ways::Baked(own));
    }
    let ticks = (link.time * f64::from(level.graph.world().tick_rate())).ceil().max(1.0) as u32;
    let gate = Some(link.gate.to_string()).filter(|gate| !gate.is_empty());
    let ids = ways.iter().map(|&ends| level.add_link(&name, ends, ticks, gate.as_deref()));
    ids.collect::<Result<_, _>>().map(Ways::Added)
}

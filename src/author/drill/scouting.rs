//! Tries, in the game, moves across the gaps that are left in a graph. They are those of a body that is a little
//! stronger than the profile, since a level may be built on just what the profile misses.

use std::collections::{BTreeMap, VecDeque};

use super::controls::{Controls, LAST_SECOND};
use super::piloting::attempt_edge;
use super::pinches::Pinch;
use super::verdicts::{Verdicts, can_rehearse, ends_on, scouted_edge};
use crate::author::bake::Scout;
use crate::author::slices::pause;
use crate::author::trace::Takes;
use crate::formats::Purpose;
use crate::nav::{Edge, Graph, Handling, NodeId, RunUp, Terrain};
use crate::sim::{Input, Profile, Side};

/// The shares of the profile's speed and jump that are scouted with, in turn. The first is only for where an edge failed.
const STRENGTHS: [[f64; 2]; 3] = [[1.0, 1.0], [1.02, 1.025], [1.1, 1.07]];

/// At one gap, so many different moves are tried, and then the nearest miss from so many strides later.
const MOVES: usize = 3;
const SHIFTS: [f64; 3] = [-1.0, 1.0, 0.5];

/// Where no edge has failed, a gap is given up if this many tries have not come within a third of the body's size.
const HOPELESS: usize = 2;

/// No gap gets more tries than this in a whole drill.
const MOST_TRIES: usize = 10;

/// How many tries each gap has had, by the nodes at its ends.
pub(super) type Tries = BTreeMap<(NodeId, NodeId), usize>;

pub(super) struct Scouting<'a> {
    graph: &'a Graph,
    trusted: Vec<Edge>,
    /// The gaps that are the designer's doing, by the nodes at their ends.
    ruled_out: Vec<(NodeId, NodeId)>,
    /// The edge that a stand-in is sought for, if it is not any gap.
    failed: Option<&'a Edge>,
    /// Those that are left. They come first, since they take no search.
    pinches: VecDeque<Pinch>,
    /// The searches that are left, each as the index of a strength and the node to search from.
    searches: VecDeque<(usize, NodeId)>,
    scout: Option<(usize, Scout)>,
    /// The gaps of the last search that are left.
    gaps: VecDeque<Gap>,
}

struct Gap {
    ends: (NodeId, NodeId),
    moves: Vec<Edge>,
    tries: usize,
    /// The nearest that any try came to the far node, in px, and the index of its move.
    nearest: (f64, usize),
}

impl<'a> Scouting<'a> {
    pub fn new(graph: &'a Graph, verdicts: &Verdicts, nodes: &[NodeId], failed: Option<&'a Edge>) -> Self {
        let is_sure = |edge: &&Edge| verdicts.attempts.get(&edge.id).is_none_or(|it| it.failures.is_empty());
        let found = verdicts.found.iter().map(|(_, edge)| edge);
        let strengths = usize::from(failed.is_none())..STRENGTHS.len();
        let pinches =
            nodes.iter().filter(|_| failed.is_none()).flat_map(|&node| Pinch::all_from(&graph.terrain, node));
        Self {
            graph,
            trusted: graph.edges().iter().filter(is_sure).chain(found).cloned().collect(),
            ruled_out: graph
                .bake_rules
                .ends_on(&graph.terrain)
                .map(|[from, to]| (from.node, to.node))
                .collect(),
            failed,
            pinches: pinches.collect(),
            searches: strengths.flat_map(|index| nodes.iter().map(move |&node| (index, node))).collect(),
            scout: None,
            gaps: VecDeque::new(),
        }
    }

    /// Counts on `edge`, which closes its gap.
    pub fn trust(&mut self, edge: Edge) {
        if let Some((_, scout)) = &mut self.scout {
            scout.trust(&edge);
            let open = scout.gaps_among(edge.from.node, self.gaps.iter().map(|gap| gap.ends.1).collect());
            self.gaps.retain(|gap| open.contains(&gap.ends.1));
        }
        self.trusted.push(edge);
    }

    /// Plays on until a move gets across, and returns its edge; none when there is no gap or no time left.
    pub async fn next_find(&mut self, controls: &mut Controls, all_tries: &mut Tries) -> Option<Edge> {
        let terrain = &*self.graph.terrain;
        while controls.seconds() < LAST_SECOND {
            if let Some(pinch) = self.pinches.pop_front() {
                pinch.walk(controls, terrain).await;
                come_to_rest(controls, terrain, pinch.to).await;
                match self.new_edge(controls, pinch.to) {
                    None => continue,
                    edge => return edge,
                }
            }
            let Some(gap) = self.gaps.front_mut() else {
                let (strength, from) = self.searches.pop_front()?;
                self.search(controls, strength, from, all_tries).await;
                continue;
            };
            let is_near = gap.nearest.0 <= Handling::new(terrain).size / 3.0;
            let is_hopeless = gap.tries >= HOPELESS && !is_near && self.failed.is_none();
            let next = match gap.tries.checked_sub(gap.moves.len()) {
                None => Some((gap.tries, 0.0)),
                Some(index) => SHIFTS.get(index).filter(|_| is_near).map(|&shift| (gap.nearest.1, shift)),
            };
            let total = all_tries.entry(gap.ends).or_default();
            let Some((index, shift)) = next.filter(|_| !is_hopeless && *total < MOST_TRIES) else {
                self.gaps.pop_front();
                continue;
            };
            (gap.tries, *total) = (gap.tries + 1, *total + 1);
            if shift == 0.0 && matches!(self.scout, Some((0, _))) {
                attempt_edge(controls, &self.graph.terrain, &gap.moves[index], 0, Purpose::Scouting).await;
            } else {
                play(controls, terrain, &gap.moves[index], shift).await;
            }
            let distances =
                controls.take().iter().map(|row| terrain.node(gap.ends.1).distance_from(row.feet));
            let nearest = distances.fold(f64::MAX, f64::min);
            if nearest < gap.nearest.0 {
                gap.nearest = (nearest, index);
            }
            let to = gap.ends.1;
            if let Some(edge) = self.new_edge(controls, to) {
                return Some(edge);
            }
        }
        None
    }

    /// The edge of the last take, if that got to the node `to` and no trusted edge joins the same nodes.
    fn new_edge(&self, controls: &Controls, to: NodeId) -> Option<Edge> {
        let (terrain, ends) = (&*self.graph.terrain, |edge: &Edge| (edge.from.node, edge.to.node));
        let takes = ends_on(terrain, controls.take(), to)
            .then(|| Takes::new(controls.take().iter().copied(), terrain))?;
        let [take] = &takes.0[..] else { return None };
        let (_, edge) = scouted_edge(terrain, take)?;
        let is_new = self.trusted.iter().all(|known| ends(known) != ends(&edge));
        let is_wanted =
            self.graph.bake_rules.settings.allows(edge.kind) && !self.ruled_out.contains(&ends(&edge));
        (is_new && is_wanted).then_some(edge)
    }

    async fn search(&mut self, controls: &mut Controls, strength: usize, from: NodeId, tries: &Tries) {
        let scout = match &mut self.scout {
            Some((own, scout)) if *own == strength => scout,
            other => {
                let mut scout = Scout::new(self.graph, &stronger(&self.graph.terrain, STRENGTHS[strength]));
                self.trusted.iter().for_each(|edge| scout.trust(edge));
                &mut other.insert((strength, scout)).1
            }
        };
        let mut targets = match self.failed {
            // The game may have no ground where that edge ends, as at the top of a ladder.
            Some(failed) => {
                let onward = self
                    .trusted
                    .iter()
                    .filter(|edge| edge.from.node == failed.to.node && edge.to.node != from);
                let mut nodes = Vec::from_iter(onward.map(|edge| edge.to.node).filter(|_| strength == 0));
                nodes.sort();
                nodes.dedup();
                scout.gaps_among(from, [failed.to.node].into_iter().chain(nodes).collect())
            }
            None => scout.gaps(from),
        };
        targets.retain(|&to| tries.get(&(from, to)).is_none_or(|&tries| tries < MOST_TRIES));
        targets.retain(|&to| !self.ruled_out.contains(&(from, to)));
        pause().await;
        if targets.is_empty() {
            return;
        }
        if let Some(refuge) = controls.line.refuge() {
            controls.put(refuge).await;
        }
        scout.search(from, &targets).await;
        for to in targets {
            let mut moves = scout.moves_to(to);
            moves.retain(|edge| can_rehearse(&self.graph.terrain, edge, &controls.level()));
            // The move that has failed comes last.
            moves.sort_by_key(|edge| {
                self.failed.is_some_and(|failed| is_alike(&self.graph.terrain, edge, failed))
            });
            moves.truncate(MOVES);
            self.gaps.push_back(Gap { ends: (from, to), moves, tries: 0, nearest: (f64::MAX, 0) });
            pause().await;
        }
    }
}

fn is_alike(terrain: &Terrain, a: &Edge, b: &Edge) -> bool {
    a.kind == b.kind
        && Side::of(a.start_speed) == Side::of(b.start_speed)
        && (a.from.position.x - b.from.position.x).abs() < terrain.profile().width / 2.0
}

/// A stronger body also has the benefit of the doubt at corners.
fn stronger(terrain: &Terrain, shares: [f64; 2]) -> Profile {
    let (mut profile, hover) = (terrain.profile().with_strength(shares), Handling::new(terrain).hover);
    if shares != [1.0; 2] {
        profile.lip_height += hover;
        profile.coyote_ticks += u16::from(profile.coyote_ticks > 0);
    }
    profile
}

/// Plays the buttons of `edge` as they are, from `shift` strides beyond its take-off.
async fn play(controls: &mut Controls, terrain: &Terrain, edge: &Edge, shift: f64) {
    let (profile, gait, node) = (terrain.profile(), terrain.gait(), terrain.node(edge.from.node));
    let onward = Side::of(edge.start_speed)
        .or(Side::of(edge.to.position.x - edge.from.position.x))
        .unwrap_or(Side::Right);
    let [left, right] = node.safe_span(profile.ledge_inset);
    let aim = edge.from.position.x.clamp(left, right) + onward.sign() * shift * gait.stride();
    let wind_up = usize::from(profile.late_jump_ticks);
    let is_running = edge.start_speed != 0.0;
    let hold =
        edge.take_off_window.run_up.hold + if is_running { u32::from(profile.late_jump_ticks) } else { 0 };
    let start = RunUp::new(gait, onward, hold, 0).rest_for(aim - onward.sign() * gait.stride() / 16.0);
    controls.begin(node.point_at(start.clamp(left, right)), Purpose::Scouting).await;

    let run = Input::toward(is_running.then_some(onward));
    if is_running {
        let ahead = (usize::from(profile.late_ticks) + wind_up + 1) as f64;
        let is_due = |it: &Controls| (it.feet().x + it.pace(1).x * ahead - aim) * onward.sign() > 0.0;
        controls.hold_until(run, hold as usize + controls.ticks(0.5), is_due).await;
    }
    let input = |tick: usize| edge.inputs[tick.min(edge.inputs.len() - 1)];
    let mut has_left = false;
    for tick in 0..wind_up + edge.inputs.len() + controls.ticks(0.4) {
        let steering = tick.checked_sub(wind_up).map_or(run, input);
        controls.press(steering.with(Input::JUMP, input(tick).has(Input::JUMP))).await;
        let is_on =
            |node: NodeId| terrain.node(node).distance_from(controls.feet()) <= Handling::new(terrain).hover;
        has_left |= !is_on(edge.from.node);
        let is_late = tick >= wind_up + edge.inputs.len();
        if has_left && controls.stands() && (is_late || is_on(edge.to.node)) {
            break;
        }
    }
    come_to_rest(controls, terrain, edge.to.node).await;
}

/// Brakes a body that stands, until it has stayed on `node`.
async fn come_to_rest(controls: &mut Controls, terrain: &Terrain, node: NodeId) {
    let gait = terrain.gait();
    for _ in 0..if controls.stands() { controls.ticks(0.4) } else { 0 } {
        let speed = controls.pace(1).x;
        controls.press(Input::toward(gait.brake(speed).filter(|_| speed.abs() > gait.stride() / 3.0))).await;
        if ends_on(terrain, controls.take(), node) {
            break;
        }
    }
}

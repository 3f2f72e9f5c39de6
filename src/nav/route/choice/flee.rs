//! Getting away on foot. A threat is taken to move as the body itself does.

use serde::{Deserialize, Serialize};

use super::scene::{Choice, News, Scene, Zones};
use crate::nav::graph::{Columns, Components, Graph, Node, Place};
use crate::nav::route::flood::{Flood, Move};
use crate::nav::route::goal::Destinations;
use crate::nav::route::prices::Prices;
use crate::nav::route::standing::Standing;
use crate::sim::{Bounds, LevelState, Side, Vec2};

/// A body runs on until it is this share further than it has to be, or its width if that is more.
const MARGIN: f64 = 0.15;
/// Unless it goes straight away from the threats, it keeps this share of its head start, or this many seconds if less.
const LEAD: (f64, f64) = (0.3, 2.0);
/// It keeps this many times its size from a threat, or this share of their distance if that is less.
const BERTH: (f64, f64) = (1.5, 0.75);
/// It looks this many seconds past the first place that is far enough, and at no more edge ends than this.
const HORIZON: (f64, usize) = (2.0, 512);
/// What it counts for to keep doing what it does, in seconds.
const STEADINESS: f64 = 0.5;
/// A threat that never gets to a place counts as taking this many ticks.
const NEVER: f64 = 1e6;
/// Of two places that a threat reaches as late, the one that is further from it or nearer to the body wins by this share.
const TIE_BREAK: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) enum Flee {
    #[default]
    Undecided,
    /// It is far enough away.
    Safe(Place),
    /// It makes for this place, or is cornered there. The flag says that it has not looked beyond.
    Running(Place, bool),
}

impl Flee {
    #[inline]
    pub fn on_foot(
        &mut self,
        scene: &mut Scene,
        distance: f64,
        standing: Standing,
        has_route: bool,
    ) -> Option<Choice> {
        let (graph, here) = (scene.graph, standing.place);
        let node = graph.terrain.node(here.node);
        let is_far = |place: Place, margin: f64| {
            node.is_safe() && scene.clearance(graph.position(place, scene.state)) >= distance + margin
        };
        let is_at = |place: Place| {
            place.node == here.node
                && (place.position.x - standing.stop).abs() <= graph.profile().width + standing.tolerance
        };
        let is_kept = |place: Place| {
            place.node == here.node
                && scene.keeps_its_place((place.position.x - standing.stop).abs(), standing.tolerance)
        };
        let margin = match *self {
            Self::Running(..) => margin(graph, distance).max(standing.tolerance),
            Self::Undecided | Self::Safe(_) => standing.tolerance,
        };
        let stay = match *self {
            Self::Safe(place) if is_kept(place) && is_far(place, standing.tolerance) => Some(place),
            _ => Some(scene.stop(standing)).filter(|&stop| is_at(stop) && is_far(stop, margin)),
        };
        if let Some(place) = stay {
            let is_lost = scene.heed() == News::Lost;
            return (std::mem::replace(self, Self::Safe(place)) != *self || is_lost)
                .then(|| Choice::stay(place));
        }
        if let (Self::Running(refuge, may_go_on), true) = (*self, has_route && scene.news != News::Lost) {
            // A route is not changed halfway over ground that cannot be waited on.
            let holds = !node.is_safe() || (scene.heed() == News::None && !(may_go_on && is_at(refuge)));
            if holds {
                return None;
            }
        }
        scene.news = News::None;
        Some(self.run(scene, distance + standing.tolerance, standing))
    }

    /// Chooses the best refuge, and the way there.
    fn run(&mut self, scene: &mut Scene, distance: f64, standing: Standing) -> Choice {
        let (graph, state, here) = (scene.graph, scene.state, standing.place);
        let components = scene.planner.memos.components(graph, state);
        let places = scene.centres().iter().filter_map(|centre| centre.place).collect();
        let (second, gap) = (scene.ticks(1.0), scene.clearance(graph.position(here, state)));
        let [threat, own] = scene.planner.memos.floods(graph, state, places);
        let size = graph.profile().width.max(graph.profile().height);
        let mut danger = Danger {
            graph,
            state,
            points: scene.points,
            distance,
            // The flood is from where the threats were a moment ago.
            lead: (LEAD.0 * threat.ticks_to(graph, here)).min(LEAD.1 * second) - 2.0,
            berth: (BERTH.0 * size).min(BERTH.1 * gap),
            threat,
        };
        let is_running = matches!(self, Self::Running(..)) && !standing.has_stopped;
        let heading = Side::of(standing.stop - here.position.x).filter(|_| is_running);
        let mut columns = Vec::from_iter(scene.points.iter().map(|point| point.x));
        columns.sort_by(f64::total_cmp);
        let between = columns.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0).collect();
        let mut search =
            RefugeSearch { components: &components, standing, between, heading, second, best: None };
        own.restart((graph, Prices::new(graph, state, scene.surcharges)), &[here], HORIZON.1, |step| {
            danger.allows(step)
        });
        let settled = search.look(&mut danger, own);
        let choice = search.best.map(|best| {
            let route = best.end.map(|end| own.route_to(graph, end)).unwrap_or_default();
            (best.place, route, own.is_cut_short() && best.ticks > second)
        });
        scene.planner.spend(2 * settled);
        let Some((place, route, may_go_on)) = choice else {
            let safe = graph.terrain.nearest_safe(graph.position(here, state), state);
            *self = Self::Running(safe.unwrap_or(here), false);
            return Choice::any_of(Destinations::of(safe));
        };
        *self = Self::Running(place, may_go_on);
        Choice { route: Some(route), ..Choice::stay(place) }
    }
}

/// How much further than `distance` a body runs, in px.
pub(super) fn margin(graph: &Graph, distance: f64) -> f64 {
    (MARGIN * distance).max(graph.profile().width)
}

/// Where the threats are, and how soon they could be anywhere.
struct Danger<'a> {
    graph: &'a Graph,
    state: &'a LevelState,
    points: &'a [Vec2],
    /// How far from them is far enough, in px.
    distance: f64,
    threat: &'a mut Flood,
    /// How many ticks before the threats the body has to be at each place, and how many px from them it has to keep.
    lead: f64,
    berth: f64,
}

impl Danger<'_> {
    fn allows(&mut self, step: Move) -> bool {
        let (graph, to) = (self.graph, self.graph.place_of(step.end));
        let edge = || &graph.edges()[graph.ends[step.end].edge as usize];
        let line = [step.from, to].map(|place| graph.position(place, self.state));
        let is_clear = if step.is_edge {
            let rise = graph.profile().jump_height() * f64::from(1 + u32::from(graph.profile().air_jumps));
            let around = Bounds::around(line).grown(self.berth + rise, self.berth + rise);
            !self.points.iter().any(|&point| around.contains(point)) || self.is_clear(&graph.path(edge()))
        } else {
            self.is_clear(&line)
        };
        is_clear
            && (self.recedes(line) || self.threat.ticks_to_end(graph, step.end) - step.ticks >= self.lead)
    }

    /// Whether a move leads away from each threat that is too near, and stays on its own side of it.
    fn recedes(&self, [from, to]: [Vec2; 2]) -> bool {
        self.points.iter().all(|&point| {
            point.distance_to_path(&[from, to]) >= self.distance
                || (point.distance(to) >= point.distance(from)
                    && (to.x - point.x) * (from.x - point.x) >= 0.0)
        })
    }

    fn is_clear(&self, path: &[Vec2]) -> bool {
        self.points.iter().all(|point| point.distance_to_path(path) >= self.berth)
    }
}

struct RefugeSearch<'a> {
    components: &'a Components,
    standing: Standing,
    /// The columns halfway between each threat and the next.
    between: Vec<f64>,
    /// The way that the body is running, if it is.
    heading: Option<Side>,
    /// The ticks in a second.
    second: f64,
    best: Option<Refuge>,
}

#[derive(Clone, Copy)]
struct Refuge {
    place: Place,
    /// The edge end that it is a walk from; none if that is from where the body is.
    end: Option<usize>,
    /// How soon the body gets there.
    ticks: f64,
    /// Whether it is far enough, whether it has a way out, and how late the threats get there. More is better.
    merit: (bool, bool, f64),
}

impl RefugeSearch<'_> {
    /// Weighs the places that `own` gets to, nearest first, and returns how many edge ends that took.
    fn look(&mut self, danger: &mut Danger, own: &mut Flood) -> usize {
        let (graph, here) = (danger.graph, self.standing.place);
        self.weigh_around(danger, (here, None), 0.0, None);
        let (mut settled, mut limit) = (0, f64::INFINITY);
        while let Some((end, ticks)) =
            own.settle_next(graph, |step| danger.allows(step)).filter(|next| next.1 <= limit)
        {
            let first = graph.place_of(own.first_toward(end));
            self.weigh_around(
                danger,
                (graph.place_of(end), Some(end)),
                ticks,
                Side::of(first.position.x - here.position.x),
            );
            let good = self.best.filter(|best| best.merit.0 && best.merit.1);
            limit = good.map_or(limit, |best| limit.min(best.ticks + HORIZON.0 * self.second));
            settled += 1;
        }
        settled
    }

    /// Weighs a place that the body gets to in `ticks` by setting out toward `side`, and more of its node if it
    /// landed there or is there now.
    fn weigh_around(
        &mut self,
        danger: &mut Danger,
        (from, end): (Place, Option<usize>),
        ticks: f64,
        side: Option<Side>,
    ) {
        let (graph, x) = (danger.graph, from.position.x);
        let node = graph.terrain.node(from.node);
        // A mover is stayed on, but is no place to make for.
        if !node.is_safe() || (node.motion().is_some() && node.id() != self.standing.place.node) {
            return;
        }
        let [left, right] = node.safe_span(self.standing.inset);
        let is_entry = end.is_none_or(|end| graph.ends[end].is_landing);
        let mut columns = vec![x.clamp(left, right)];
        if is_entry {
            columns.extend(
                [left, right].iter().chain(self.between.iter().filter(|x| (left..right).contains(x))),
            );
        }
        for column in columns {
            let (place, ticks) =
                (node.place_at(column), ticks + graph.terrain.walk_cost(from.node, x, column));
            let line = [from, place].map(|place| graph.position(place, danger.state));
            let late = danger.threat.ticks_to(graph, place);
            let is_here = end.is_none() && column == x.clamp(left, right);
            if !is_here && !(danger.is_clear(&line) && (late - ticks >= danger.lead || danger.recedes(line)))
            {
                continue;
            }
            let clearance =
                danger.points.iter().map(|point| point.distance(line[1])).fold(f64::INFINITY, f64::min);
            let is_far = clearance >= danger.distance;
            let side = if end.is_none() { Side::of(column - x).filter(|_| !is_here) } else { side };
            let is_steady = if self.heading.is_some() {
                side == self.heading
            } else {
                is_here && self.standing.has_stopped
            };
            let tie_break = if is_far { -ticks } else { clearance / graph.terrain.gait().stride() };
            let time =
                late.min(NEVER) + TIE_BREAK * tie_break + if is_steady { self.steadiness(late) } else { 0.0 };
            let merit = (is_far, !self.components.is_trap(self.standing.place.node, node.id()), time);
            if self.best.is_none_or(|best| merit > best.merit) {
                self.best = Some(Refuge { place, end, ticks, merit });
            }
        }
    }

    /// What keeping on counts for at a place that the threats reach in `late` ticks. Near to them it is less, so that a
    /// body still backs into its corner.
    fn steadiness(&self, late: f64) -> f64 {
        let ticks = STEADINESS * self.second;
        if late.is_finite() { ticks.min(late / 4.0) } else { TIE_BREAK * ticks }
    }
}

/// A body that makes room keeps to its own side of each threat that is by its node.
pub(super) fn zones(
    graph: &Graph,
    node: &Node,
    centres: impl Iterator<Item = Vec2>,
    (distance, end): (f64, f64),
) -> Zones {
    let (mut near, mut beyond) = (Vec::new(), Vec::new());
    for centre in centres {
        near.extend(Columns::within(node, centre, distance + graph.profile().width / 2.0).spans());
        let berth =
            Columns::within(node, centre, BERTH.0 * graph.profile().width.max(graph.profile().height));
        beyond.extend(berth.spans().map(|[left, right]| {
            if end < centre.x { [left.max(end), f64::INFINITY] } else { [f64::NEG_INFINITY, right.min(end)] }
        }));
    }
    Zones {
        wanted: Columns::of([node.safe_span(0.0)]).without(&Columns::of(near)),
        shunned: Columns::of(beyond),
    }
}

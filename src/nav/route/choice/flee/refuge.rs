//! The search for the best place to run to. A threat is taken to move as the body itself does.

use crate::nav::graph::{Components, Graph, Place};
use crate::nav::route::choice::scene::Scene;
use crate::nav::route::flood::{Flood, Move};
use crate::nav::route::itinerary::Itinerary;
use crate::nav::route::prices::Prices;
use crate::nav::route::standing::Standing;
use crate::sim::{Bounds, LevelState, Side, Vec2};

/// Unless it goes straight away from the threats, it keeps this share of its head start, or this many seconds if less.
const LEAD: (f64, f64) = (0.3, 2.0);
/// It keeps this many times its size from a threat, or this share of their distance if that is less.
pub(super) const BERTH: (f64, f64) = (1.5, 0.75);
/// It looks this many seconds past the first place that is far enough.
const HORIZON: f64 = 2.0;
/// It looks at no more edge ends than this, or than the second while the threats move and it will soon look again.
const MOST_ENDS: [usize; 2] = [512, 96];
/// What it counts for to keep doing what it does, in seconds.
const STEADINESS: f64 = 0.5;
/// A threat that never gets to a place counts as taking this many ticks.
const NEVER: f64 = 1e6;
/// Of two places that a threat reaches as late, the one that is further from it or nearer to the body wins by this share.
const TIE_BREAK: f64 = 0.05;

pub(super) struct Refuge {
    pub place: Place,
    pub route: Itinerary,
    /// Whether the search ended before it had looked everywhere, so that there may be better places beyond.
    pub may_go_on: bool,
}

/// The best place for a body that has to be `distance` px from the threats. It returns none if it can wait nowhere.
pub(super) fn find(scene: &mut Scene, distance: f64, standing: Standing, is_running: bool) -> Option<Refuge> {
    let (graph, state, here, points) = (scene.graph, scene.state, standing.place, scene.points);
    let components = scene.planner.memos.components(graph, state);
    let is_stirring = scene.tracker.is_stirring(graph);
    let places = scene.centres().iter().filter_map(|centre| centre.place).collect();
    let (second, gap) = (scene.ticks(1.0), scene.clearance(graph.position(here, state)));
    let [threat, own] = scene.planner.memos.floods(graph, state, places);
    // The flood is from where the threats were a moment ago.
    let lead = (LEAD.0 * threat.ticks_to(graph, here)).min(LEAD.1 * second) - 2.0;
    let berth = (BERTH.0 * graph.profile().width.max(graph.profile().height)).min(BERTH.1 * gap);
    let mut danger = Danger { graph, state, points, distance, threat, lead, berth };
    let mut columns = Vec::from_iter(points.iter().map(|point| point.x));
    columns.sort_by(f64::total_cmp);
    let between = &Vec::from_iter(columns.windows(2).map(|pair| (pair[0] + pair[1]) / 2.0));
    let heading = Side::of(standing.stop - here.position.x).filter(|_| is_running);
    let mut search = RefugeSearch { components: &components, standing, between, heading, second, best: None };
    own.restart(
        (graph, Prices::new(graph, state, scene.surcharges)),
        &[here],
        MOST_ENDS[usize::from(is_stirring)],
        |step| danger.allows(step),
    );
    let settled = search.look(&mut danger, own);
    let refuge = search.best.map(|best| Refuge {
        place: best.place,
        route: best.end.map(|end| own.route_to(graph, end)).unwrap_or_default(),
        may_go_on: own.is_cut_short() && best.ticks > second,
    });
    scene.planner.spend(2 * settled);
    refuge
}

/// Whether a move leads away from each of `threats` that is within `distance` px of it, and stays on its own side of that.
pub(super) fn recedes(threats: &[Vec2], distance: f64, [from, to]: [Vec2; 2]) -> bool {
    threats.iter().all(|&threat| {
        let [before, after] = [from - threat, to - threat];
        (after.dot(after) >= before.dot(before) && before.x * after.x >= 0.0)
            || threat.distance_to_path(&[from, to]) >= distance
    })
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
        let line = [step.from, to].map(|place| graph.position(place, self.state));
        let is_in_time = self.threat.ticks_to_end(graph, step.end) - step.ticks >= self.lead
            || recedes(self.points, self.distance, line);
        is_in_time && if step.is_edge { self.is_flight_clear(step, line) } else { self.is_clear(&line) }
    }

    /// Playing an edge is slow, so that is done only if a threat is between its `ends`, or above or below that.
    fn is_flight_clear(&self, step: Move, ends: [Vec2; 2]) -> bool {
        let (graph, profile) = (self.graph, self.graph.profile());
        let rise = profile.jump_height() * f64::from(1 + u32::from(profile.air_jumps));
        let around = Bounds::around(ends).grown(self.berth + profile.width, self.berth + rise);
        !self.points.iter().any(|&point| around.contains(point))
            || self.is_clear(&graph.path(&graph.edges()[graph.ends[step.end].edge as usize]))
    }

    fn is_clear(&self, path: &[Vec2]) -> bool {
        let around = Bounds::around(path.iter().copied()).grown(self.berth, self.berth);
        self.points.iter().all(|&point| !around.contains(point) || point.distance_to_path(path) >= self.berth)
    }
}

struct RefugeSearch<'a> {
    components: &'a Components,
    standing: Standing,
    /// The columns halfway between each threat and the next.
    between: &'a [f64],
    /// The way that the body is running, if it is.
    heading: Option<Side>,
    /// The ticks in a second.
    second: f64,
    best: Option<Candidate>,
}

#[derive(Clone, Copy)]
struct Candidate {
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
        let (mut settled, mut limit, mut weighed) = (0, f64::INFINITY, Vec::new());
        while let Some((end, ticks)) =
            own.settle_next(graph, |step| danger.allows(step)).filter(|next| next.1 <= limit)
        {
            settled += 1;
            let node = graph.terrain.node(graph.ends[end].node);
            // The first landing on a node is the best way to all of it, unless a threat may part it.
            let is_parted = || danger.points.iter().any(|point| node.confine(point.x) == point.x);
            if !graph.ends[end].is_landing || (weighed.contains(&node.id()) && !is_parted()) {
                continue;
            }
            weighed.push(node.id());
            let first = graph.place_of(own.first_toward(end));
            self.weigh_around(
                danger,
                (graph.place_of(end), Some(end)),
                ticks,
                Side::of(first.position.x - here.position.x),
            );
            let good = self.best.filter(|best| best.merit.0 && best.merit.1);
            limit = good.map_or(limit, |best| limit.min(best.ticks + HORIZON * self.second));
        }
        settled
    }

    /// Weighs where the body is, or lands in `ticks` by setting out toward `side`, and the ends of that node.
    fn weigh_around(
        &mut self,
        danger: &mut Danger,
        (from, end): (Place, Option<usize>),
        ticks: f64,
        side: Option<Side>,
    ) {
        let (graph, x) = (danger.graph, from.position.x);
        let node = graph.terrain.node(from.node);
        // A mover is no place to make for, and is stayed on only if there is no other.
        if !node.is_safe() || (node.motion().is_some() && node.id() != self.standing.place.node) {
            return;
        }
        let [left, right] = node.safe_span(self.standing.inset);
        let between = self.between.iter().map(|x| x.clamp(left, right));
        let columns = [x.clamp(left, right), left, right].into_iter().chain(between);
        for column in columns {
            let (place, ticks) =
                (node.place_at(column), ticks + graph.terrain.walk_cost(from.node, x, column));
            let line = [from, place].map(|place| graph.position(place, danger.state));
            let late = danger.threat.ticks_to(graph, place);
            let is_here = end.is_none() && column == x.clamp(left, right);
            if !is_here
                && !(danger.is_clear(&line)
                    && (late - ticks >= danger.lead || recedes(danger.points, danger.distance, line)))
            {
                continue;
            }
            let clearance =
                danger.points.iter().map(|point| point.distance(line[1])).fold(f64::INFINITY, f64::min);
            let is_far = clearance >= danger.distance && node.motion().is_none();
            let side = if end.is_none() { Side::of(column - x).filter(|_| !is_here) } else { side };
            let is_steady = if self.heading.is_some() {
                side == self.heading
            } else {
                is_here && self.standing.has_stopped
            };
            let tie_break = if is_far { -ticks } else { clearance / graph.terrain.gait().stride() };
            let time =
                late.min(NEVER) + TIE_BREAK * tie_break + if is_steady { self.steadiness(late) } else { 0.0 };
            let merit = (
                is_far,
                node.motion().is_none() && !self.components.is_trap(self.standing.place.node, node.id()),
                time,
            );
            if self.best.is_none_or(|best| merit > best.merit) {
                self.best = Some(Candidate { place, end, ticks, merit });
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

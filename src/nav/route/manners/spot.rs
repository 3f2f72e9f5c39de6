//! Where a body comes to rest, so that it is clear of those who got there first.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::nav::graph::{Airspace, Columns, Graph, Node};
use crate::nav::route::choice::Zones;
use crate::nav::route::company::{Claim, Company, Hold};
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::{Bounds, LevelState, Side, Vec2};

/// A body looks for room this many gaps to each side of its place. A flyer looks this many across, and up and down.
const ROOM: f64 = 24.0;
const AIR_ROOM: [i32; 2] = [4, 2];
/// It claims a spot once it is within this many gaps of it.
const CLAIMING: f64 = 4.0;
/// It looks again this often while it or its place is on the move, and this often otherwise, in seconds.
const LOOKS: [f64; 2] = [0.1, 0.6];
/// What the way to a spot counts for, beside the spot's distance from its place.
const LAZINESS: f64 = 0.3;
/// It takes the first of these shares of its spacing for which there is room.
const SHARES: [f64; 3] = [1.0, 0.5, 0.25];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spot {
    #[serde(skip)]
    claim: Hold<Arc<Claim>>,
    /// The place that it last looked round, and the spot that it found.
    found: Option<[Vec2; 2]>,
    /// How many ticks ago that was.
    age: u32,
    /// Whether the spot may be too near to another.
    is_squeezed: bool,
    /// Whether it is outside the range that the goal has on its node, or in the air.
    pub is_out_of_range: bool,
    /// The part of that range which is nearest to the spot, if its node has any.
    range: Option<[f64; 2]>,
    /// A column that it cannot get past, and the side that is beyond that.
    fence: Option<(f64, Side)>,
}

/// What a body would claim if it were alone.
#[derive(Clone, Copy)]
pub(crate) struct Wish {
    pub at: Vec2,
    pub spacing: f64,
}

impl Spot {
    pub fn leave(&mut self) {
        *self = Self::default();
    }

    /// Whether others have left it no room where it wants to be.
    pub fn is_crowded_out(&self) -> bool {
        self.is_squeezed || self.is_out_of_range
    }

    /// The column of `node` where a body is to rest.
    pub fn on_node(
        &mut self,
        company: &mut Company,
        (graph, node): (&Graph, &Node),
        (wish, standing): (Wish, Standing),
        zones: impl FnOnce() -> Zones,
    ) -> f64 {
        let column = self.recall(graph, wish.at).map(|spot| spot.x).unwrap_or_else(|claimed| {
            let claimed = claimed.filter(|spot| node.distance_from(*spot) <= standing.tolerance);
            self.look_along(company, (graph, node), (wish, standing), claimed.map(|spot| spot.x), zones())
        });
        let rest = if (column - standing.stop).abs() <= standing.tolerance { standing.stop } else { column };
        self.is_out_of_range = self.range.is_some_and(|[left, right]| !(left..=right).contains(&rest));
        column
    }

    /// Finds the best column, for a body that may have `claimed` one.
    fn look_along(
        &mut self,
        company: &mut Company,
        (graph, node): (&Graph, &Node),
        (wish, standing): (Wish, Standing),
        claimed: Option<f64>,
        Zones { wanted, shunned, tolerated, slack }: Zones,
    ) -> f64 {
        let own = Claim { at: wish.at, spacing: wish.spacing, tolerance: standing.tolerance };
        let (end, gap) = (wish.at.x, own.gap(&own));
        let beyond = self
            .fence
            .map(|(x, side)| if side == Side::Left { [f64::NEG_INFINITY, x] } else { [x, f64::INFINITY] });
        let open = Columns::of([node.safe_span(standing.inset)])
            .and(&Columns::of([[end - ROOM * gap, end + ROOM * gap]]))
            .without(&shunned)
            .without(&Columns::of(beyond));
        let reach = gap.max(graph.profile().height);
        let region = Bounds::at(wish.at).grown(ROOM * gap, f64::INFINITY).overlap(node.bounds());
        let others = company.claims_in(region.grown(2.0 * gap, reach));
        let cost = |x: f64| (x - end).abs() + LAZINESS * (x - standing.stop).abs();
        let best_of = |free: &Columns| {
            free.spans()
                .map(|[left, right]| end.max(left).min(right))
                .min_by(|&a, &b| cost(a).total_cmp(&cost(b)))
        };
        let with_share = |share: f64| {
            let is_level = |other: &&Claim| (other.at.y - node.height_at(other.at.x)).abs() < reach;
            let taken = others
                .iter()
                .filter(is_level)
                .map(|other| [-share, share].map(|by| other.at.x + by * own.gap(other)));
            let free = open.without(&Columns::of(taken));
            best_of(&free.and(&wanted)).or_else(|| best_of(&free)).map(|x| (x, share < 1.0))
        };
        let best = SHARES.into_iter().find_map(with_share);
        // Others have kept clear of its claim, so it only moves for a clear gain, or to get to its very place.
        let is_content = |x: f64| wanted.holds(x, 0.0) || tolerated.holds(x, slack - standing.tolerance);
        let is_as_good = |&(x, is_squeezed): &(f64, bool)| {
            let bonus = if best == Some((end, false)) && slack == 0.0 { 0.0 } else { graph.profile().width };
            let rank = (is_squeezed, !is_content(x), cost(x) - bonus);
            open.holds(x, slack)
                && best.is_none_or(|(best, is_squeezed)| {
                    rank <= (is_squeezed, !wanted.holds(best, 0.0), cost(best))
                })
        };
        let kept = claimed.map(|x| (x, self.is_squeezed)).filter(is_as_good);
        let free = kept.or(best);
        let spot = node.point_at(free.map(|(x, _)| x).or(open.nearest(end)).unwrap_or(end));
        // One that changes spots claims the new one at once, or a point that sways would have it pace between two.
        let claims =
            free.is_some() && (claimed.is_some() || (spot.x - standing.stop).abs() <= CLAIMING * gap);
        self.is_squeezed = free.is_none_or(|(_, is_squeezed)| is_squeezed);
        let away = |[left, right]: &[f64; 2]| (left - spot.x).max(spot.x - right);
        let nearest =
            tolerated.spans().filter(|[left, right]| left < right).min_by(|a, b| away(a).total_cmp(&away(b)));
        self.range = nearest.map(|[left, right]| [left - slack, right + slack]);
        self.note(company, wish.at, Claim { at: spot, ..own }, claims).x
    }

    /// Where a flyer is to rest. It would rather be where it `is_met`, and is never where that is none. One that stays may be
    /// out by `slack` px, which is what `is_met` is given besides the spot.
    pub fn in_air(
        &mut self,
        company: &mut Company,
        (graph, airspace, state): (&Graph, &Airspace, &LevelState),
        (wish, body): (Wish, Hovering),
        slack: f64,
        is_met: impl Fn(Vec2, f64) -> Option<bool>,
    ) -> Vec2 {
        let last = match self.recall(graph, wish.at) {
            Ok(spot) => return spot,
            Err(last) => last,
        };
        let end = airspace.nearest(wish.at, state).unwrap_or(wish.at);
        let own = Claim { at: end, spacing: wish.spacing, tolerance: body.tolerance };
        // A little more than the gap, so that rounding does not make neighbours clash.
        let pitch = Vec2::new(own.gap(&own), own.gap(&own).max(graph.profile().height)) * 1.01;
        let [across, down] = AIR_ROOM;
        let others = company
            .claims_in(Bounds::at(end).grown(pitch.x * f64::from(across + 2), pitch.y * f64::from(down + 2)));
        let row = |y: i32| {
            (-across..=across).map(move |x| end + Vec2::new(pitch.x * f64::from(x), pitch.y * f64::from(y)))
        };
        let is_clear = |&spot: &Vec2| {
            others.iter().all(|other| {
                let (by, gap) = (other.at - spot, own.gap(other));
                by.x.abs() >= gap || by.y.abs() >= gap.max(graph.profile().height)
            })
        };
        let cost = |spot: Vec2| spot.distance(end) + LAZINESS * spot.distance(body.stop);
        let mut spots = Vec::from_iter((-down..=down).flat_map(row).filter(is_clear));
        spots.sort_by(|&a, &b| (a != end).cmp(&(b != end)).then(cost(a).total_cmp(&cost(b))));
        // Whether a spot is out of range; none if it will not do at all.
        let is_out = |spot: Vec2, by: f64| {
            let fits = || airspace.is_free(end, spot, state) && airspace.is_safe(spot, 0.0, state);
            if spot == end { Some(false) } else { is_met(spot, by).filter(|_| fits()).map(|is_met| !is_met) }
        };
        let open = || spots.iter().filter_map(|&spot| Some((spot, is_out(spot, -slack)?)));
        let best = open().find(|(_, is_out)| !is_out).or_else(|| open().next());
        // As on a node, it only leaves its claim for a clear gain, or to get to its very place.
        let is_as_good = |&(spot, is_out): &(Vec2, bool)| {
            best.is_none_or(|(best, is_best_out)| {
                let bonus =
                    if best == end && slack == 0.0 { 0.0 } else { graph.profile().width + 2.0 * slack };
                (is_out, cost(spot) - bonus) <= (is_best_out, cost(best))
            })
        };
        let kept =
            last.filter(is_clear).and_then(|spot| Some((spot, is_out(spot, slack)?))).filter(is_as_good);
        let free = kept.or(best).map(|(spot, _)| spot);
        self.is_out_of_range = free.is_some_and(|spot| is_out(spot, slack) == Some(true));
        let claims =
            free.is_some_and(|spot| last.is_some() || spot.distance(body.stop) <= CLAIMING * pitch.x);
        let spot = self.note(company, wish.at, Claim { at: free.unwrap_or(end), ..own }, claims);
        if spot == end { wish.at } else { spot }
    }

    /// Claims where a body with nothing to do has stopped, if nobody else has.
    pub fn hold(&mut self, company: &mut Company, graph: &Graph, wish: Wish, tolerance: f64) {
        if self.recall(graph, wish.at).is_err() {
            let own = Claim { at: wish.at, spacing: wish.spacing, tolerance };
            let region = Bounds::at(wish.at).grown(tolerance, tolerance);
            let is_free = !company.claims_in(region).iter().any(|other| region.contains(other.at));
            (self.is_squeezed, self.is_out_of_range, self.range) = (true, false, None);
            self.note(company, wish.at, own, is_free);
        }
    }

    /// Something stops the body at `feet` on its way toward `side`. If that may be another body, it will rest on this
    /// side, and it returns true.
    pub fn give_way(&mut self, company: &mut Company, feet: Vec2, side: Side, reach: f64) -> bool {
        let Some([place, spot]) = self.found else { return false };
        self.claim.0 = None;
        let is_ahead = |at: Vec2| {
            (0.0..=reach).contains(&((at.x - feet.x) * side.sign())) && (at.y - feet.y).abs() <= reach
        };
        let others = company.claims_in(Bounds::at(feet).grown(reach, reach));
        let gives_way = self.fence != Some((feet.x, side))
            && (others.iter().any(|other| is_ahead(other.at)) || (spot != place && is_ahead(place)));
        if gives_way {
            (self.fence, self.age) = (Some((feet.x, side)), u32::MAX);
        }
        gives_way
    }

    /// The spot that it has found for `place`. If it is time to look again, it lets go of any claim, and gives that as an error.
    fn recall(&mut self, graph: &Graph, place: Vec2) -> Result<Vec2, Option<Vec2>> {
        let Some([was, spot]) = self.found else { return Err(None) };
        let is_settled = was == place && (self.claim.0.is_some() || self.is_squeezed);
        let has_jumped = was.distance(place) > graph.profile().width;
        self.age = self.age.saturating_add(1);
        if !has_jumped
            && f64::from(self.age) < LOOKS[usize::from(is_settled)] * f64::from(graph.world().tick_rate())
        {
            return Ok(if spot == was { place } else { spot });
        }
        self.fence.take_if(|_| has_jumped);
        Err(self.claim.0.take().map(|claim| claim.at))
    }

    fn note(&mut self, company: &mut Company, place: Vec2, claim: Claim, claims: bool) -> Vec2 {
        (self.found, self.age) = (Some([place, claim.at]), 0);
        self.claim.0 = claims.then(|| company.claim(claim));
        claim.at
    }
}

//! A journey among other bodies: what its manners make of each leg, and which way the body faces at the end.

use super::{Journey, Leg};
use crate::nav::graph::{Airspace, Edge, Graph, Place, Timing};
use crate::nav::route::goal::Target;
use crate::nav::route::manners::{Errand, Manners, Overflow, Wish};
use crate::nav::route::planner::Planner;
use crate::nav::route::standing::{Hovering, Standing};
use crate::sim::{LevelState, Side, Vec2};

/// No spacing is greater than this, in px.
const WIDEST: f64 = 1e6;

impl Journey {
    pub fn spacing(&self) -> f64 {
        self.habits.spacing
    }

    /// What is no number, or less than 0, counts as 0.
    #[inline]
    pub fn set_spacing(&mut self, px: f64) {
        let spacing = if px > 0.0 { px.min(WIDEST) } else { 0.0 };
        if std::mem::replace(&mut self.habits.spacing, spacing) != spacing {
            self.mend_manners();
        }
    }

    pub fn set_temperament(&mut self, seed: Option<u64>) {
        if std::mem::replace(&mut self.habits.seed, seed) != seed {
            self.manners = None;
            self.mend_manners();
        }
    }

    /// Makes a body that has a spacing one of a crowd, or not. Such a one rests on its way if there is no room further on.
    #[inline]
    pub fn set_crowded(&mut self, is_crowded: bool) {
        if let Some(manners) =
            self.manners.as_mut().filter(|manners| manners.overflow.is_some() != is_crowded)
        {
            manners.overflow = is_crowded.then(Overflow::default);
        }
    }

    /// Makes a copy that is only being tried out leave the others alone.
    pub fn keep_to_itself(&mut self) {
        self.manners = None;
    }

    fn mend_manners(&mut self) {
        let reaction = self.manners.as_ref().map(|manners| manners.reaction).unwrap_or_default();
        let has_any = self.habits.spacing > 0.0 || self.habits.seed.is_some();
        self.manners = has_any.then(|| Box::new(Manners { reaction, ..Manners::default() }));
    }

    /// Whether it has stopped for another body in this tick.
    pub fn is_queueing(&self) -> bool {
        self.manners.as_ref().is_some_and(|manners| manners.line.is_waiting)
    }

    /// Keeps its place at the head of its line, for a body that is committed to its buttons.
    pub fn lead_line(&self, standing: Standing) {
        if let Some(manners) = &self.manners {
            manners.line.advance(standing);
        }
    }

    /// Whether others have left it no room within the range of its goal.
    pub fn stands_back(&self) -> bool {
        self.manners.as_ref().is_some_and(|manners| manners.spot.is_out_of_range)
    }

    /// Whether it chooses among routes that are nearly as quick.
    #[inline]
    pub(super) fn has_taste(&self) -> bool {
        self.manners.is_some() && !self.chooser.as_ref().is_some_and(|chooser| chooser.has_own_routes())
    }

    /// What a body does in place of `leg`, which [`Self::next_leg`] has just given.
    pub fn mingle<'a>(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        standing: Standing,
        leg: Leg<'a>,
    ) -> Leg<'a> {
        let node = graph.terrain.node(standing.place.node);
        let leg = match leg {
            Leg::Take(edge) if node.is_safe() && self.overflows(graph, planner, standing) => {
                let [left, right] = node.safe_span(standing.inset);
                let end = node.place_at(edge.from.position.x.clamp(left, right));
                Leg::WalkTo(node.place_at(self.resting_column(graph, planner, standing, end)), true)
            }
            Leg::WalkTo(end, is_goal)
                if node.is_safe() && !self.target.climbs() && !self.is_on_an_errand() =>
            {
                let column = self.resting_column(graph, planner, standing, end);
                // The tap that turned it has moved it a little, and it does not walk back.
                self.turned.take_if(|(_, at)| {
                    (*at - column).abs().max((standing.stop - column).abs() / 2.0) > standing.tolerance
                });
                let column = if self.turned.is_some() { node.confine(standing.stop) } else { column };
                Leg::WalkTo(if column == end.position.x { end } else { node.place_at(column) }, is_goal)
            }
            leg => leg,
        };
        let Some(manners) = self.manners.as_deref_mut().filter(|_| node.is_safe()) else { return leg };
        let (company, spacing, width) = (&mut planner.company, self.habits.spacing, graph.profile().width);
        let gap = spacing + 2.0 * standing.tolerance;
        let (errand, edge) = match leg {
            Leg::Take(edge) => (Some(take_off(edge, width)), Some(edge.id)),
            Leg::WalkTo(end, _) if (end.position.x - standing.stop).abs() > gap.max(width) => {
                (Some(Errand { to: end.position.x, near: gap, wait: 0.0 }), None)
            }
            _ => (None, None),
        };
        match leg {
            Leg::Rest if spacing > 0.0 => {
                manners.spot.hold(
                    company,
                    graph,
                    Wish { at: node.point_at(standing.stop), spacing },
                    standing.tolerance,
                );
                manners.taste.leave();
            }
            Leg::Take(_) => manners.spot.leave(),
            _ => {}
        }
        let Some(errand) = errand else {
            manners.line.leave();
            manners.reaction.rest(graph, standing.has_stopped);
            return leg;
        };
        if manners.reaction.is_under_way(graph, self.habits.seed) {
            return Leg::Wait;
        }
        let keeps_in_line = spacing > 0.0 && node.ground().surface.belt == 0.0;
        let column =
            keeps_in_line.then(|| manners.line.wait_at(company, graph, standing, errand, gap)).flatten();
        column.map_or(leg, |column| Leg::Queue(column, edge))
    }

    /// Whether one of a crowd has no room further on.
    fn overflows(&mut self, graph: &Graph, planner: &mut Planner, standing: Standing) -> bool {
        let Some(manners) = self.manners.as_mut().filter(|_| !self.target.climbs()) else { return false };
        let gap = self.habits.spacing + 2.0 * standing.tolerance;
        manners
            .overflow
            .as_mut()
            .is_some_and(|overflow| overflow.stays(&mut planner.company, graph, &self.route, gap))
    }

    /// Where a body rests whose route ends at `end`.
    fn resting_column(
        &mut self,
        graph: &Graph,
        planner: &mut Planner,
        standing: Standing,
        end: Place,
    ) -> f64 {
        let Some(manners) = self.manners.as_mut().filter(|_| self.habits.spacing > 0.0) else {
            return end.position.x;
        };
        let (node, wish) =
            (graph.terrain.node(end.node), Wish { at: end.position, spacing: self.habits.spacing });
        let zones = || {
            self.chooser
                .as_ref()
                .map(|chooser| chooser.zones(graph, node, end.position.x))
                .unwrap_or_default()
        };
        manners.spot.on_node(&mut planner.company, (graph, node), (wish, standing), zones)
    }

    /// Something stops the body at `feet` on its way to rest. It returns true if that is another body within `reach` px,
    /// and then this one rests where it is.
    pub fn gives_way(&mut self, planner: &mut Planner, feet: Vec2, side: Side, reach: f64) -> bool {
        let manners = self.manners.as_mut();
        manners.is_some_and(|manners| {
            manners.spot.give_way(&mut planner.company, feet, side, reach + self.habits.spacing)
        })
    }

    /// Where a flyer has to go, if anywhere.
    pub fn flight_target(
        &mut self,
        (graph, airspace): (&Graph, &Airspace),
        planner: &mut Planner,
        state: &LevelState,
        body: Hovering,
    ) -> Option<Vec2> {
        let target = self.choose_in_air((graph, airspace), planner, state, body);
        let Some(Manners { spot, .. }) = self.manners.as_deref_mut().filter(|_| self.habits.spacing > 0.0)
        else {
            return target;
        };
        let wish = Wish { at: target.unwrap_or(body.stop), spacing: self.habits.spacing };
        if target.is_none() {
            spot.hold(&mut planner.company, graph, wish, body.tolerance);
            return None;
        }
        let chooser = self.chooser.as_deref();
        let is_met = |at, by| {
            chooser.map_or(Some(true), |chooser| chooser.is_met_at((graph, state), at, body.tolerance, by))
        };
        let slack = chooser.map_or(0.0, |chooser| chooser.slack(graph));
        Some(spot.in_air(&mut planner.company, (graph, airspace, state), (wish, body), slack, is_met))
    }

    /// Whether a flyer has yet to set off for `target`, by its temperament.
    pub fn is_slow_to_fly(&mut self, graph: &Graph, body: Hovering, target: Option<Vec2>) -> bool {
        let Some(Manners { reaction, .. }) = self.manners.as_deref_mut() else { return false };
        let has_errand = target.is_some_and(|target| target.distance(body.stop) > graph.profile().width);
        if !has_errand {
            reaction.rest(graph, body.has_stopped);
        }
        has_errand && reaction.is_under_way(graph, self.habits.seed)
    }

    /// The side that a body with no goal is to face.
    pub fn facing_at_rest(&self) -> Option<Side> {
        if let Target::Rest { facing } = self.target { facing } else { None }
    }

    /// The side to tap, if a body that has just come to rest at `end` faces away from the point that it came for.
    pub fn turn(
        &mut self,
        graph: &Graph,
        state: &LevelState,
        end: Place,
        faces: Option<Side>,
    ) -> Option<Side> {
        self.turn_at(graph, graph.position(end, state), end.position.x, faces)
    }

    /// Whether it has turned where it now rests.
    pub fn has_turned(&self) -> bool {
        self.turned.is_some()
    }

    /// The same as [`Self::turn`] for a flyer that is to rest at `target`.
    pub fn turn_in_air(&mut self, graph: &Graph, target: Vec2, faces: Option<Side>) -> Option<Side> {
        self.turn_at(graph, target, target.x, faces)
    }

    /// Whether a flyer is no further from `target` than a tap to turn it has put it. It does not fly back from there.
    pub fn has_turned_at(&mut self, graph: &Graph, body: Hovering, target: Vec2) -> bool {
        let reach = body.tolerance + graph.world().wings().nudge();
        self.turned.take_if(|_| !body.has_stopped || target.distance(body.stop) > reach);
        self.has_turned()
    }

    /// `column` is that of `feet` on their node.
    fn turn_at(&mut self, graph: &Graph, feet: Vec2, column: f64, faces: Option<Side>) -> Option<Side> {
        let chooser = self.chooser.as_ref()?;
        let (by, least) =
            (chooser.foe(feet)?.x - feet.x, chooser.slack(graph).max(graph.profile().width / 2.0));
        let side = Side::of(by).filter(|&side| by.abs() > least && Some(side) != faces)?;
        let last = self.turned.replace((side, self.turned.map_or(column, |(_, column)| column)));
        Some(side).filter(|_| last.is_none_or(|(last, _)| last != side))
    }
}

/// The walk to `edge`, for a body of this `width`.
fn take_off(edge: &Edge, width: f64) -> Errand {
    let (window, wait) = (&edge.take_off_window, edge.timing().map_or(0, Timing::longest_wait));
    Errand { to: window.aim, near: window.run_up.end.x.abs() + window.width() + width, wait: wait.into() }
}

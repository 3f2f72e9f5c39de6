//! What a search from one site found, and for which other holdings that is true too.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::holding::{Fact, Holding, Site};
use super::player::Game;
use super::search::{Effort, Move, Search, jump_height};
use super::target::{Aim, Nearness, Target};
use crate::author::flight_range;
use crate::sim::{Bounds, GateSet, ItemKind, MAX_COORDINATE, Vec2};

/// A search tunes its attempts at a target that it has missed by up to this share of a jump's height.
const TUNED_MISS: f64 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Survey {
    pub effort: Effort,
    pub moves: Vec<Move>,
    /// The items and switches that some move touches.
    pub marks: Vec<usize>,
    /// What it did not reach and might with more effort.
    pub missed: Vec<(Target, OnceLock<Nearness>)>,
    pub trail: Arc<[Vec2]>,
    /// After how many ticks the parts that it met are about as they were; 1 if it met none.
    pub cycle: u32,
    pub ticks: usize,
    holding: Holding,
    /// All of a holding that had a say, besides the abilities.
    gates: GateSet,
    facts: Vec<Fact>,
}

impl Survey {
    /// `earlier` is a survey of the same floor, whose moves are tried too. A near miss at one of `aims` is tuned.
    pub fn new(
        site: Site,
        effort: Effort,
        aims: &[Target],
        earlier: Option<&Self>,
        cancelled: &AtomicBool,
    ) -> Self {
        let mut search = Search::new(site, None, effort, cancelled);
        search.run(earlier.into_iter().flat_map(|it| it.moves.iter().map(|found| found.scripts[0].clone())));
        let aims = if effort == Effort::Fine { targets_near(site, &search.log.trail) } else { aims.to_vec() };
        for target in aims {
            let is_close = |aim: Aim| {
                aim.nearness(&search.log.trail).in_sight <= TUNED_MISS * jump_height(site.terrain())
            };
            if !search.has_reached(target) && Aim::new(site, target).is_some_and(is_close) {
                search.try_for(target);
            }
        }
        let lender = earlier.filter(|_| effort == Effort::Borrowed);
        let trail: Arc<[Vec2]> =
            lender.map_or_else(|| search.log.trail.as_slice().into(), |it| it.trail.clone());
        let (gates, shapes) = search.log.influences(site);
        let changes_play =
            |mark: &usize| site.game.level.items.get(*mark).is_some_and(|it| it.kind() != ItemKind::Coin);
        let items = search.log.marks.iter().copied().filter(changes_play).map(Fact::Item);
        let missed = targets_near(site, &trail).into_iter().filter(|&target| !search.has_reached(target));
        Self {
            effort,
            moves: search.moves(),
            marks: search.log.marks.iter().copied().collect(),
            missed: missed.map(|target| (target, OnceLock::new())).collect(),
            trail,
            cycle: search.cycle(),
            ticks: search.log.ticks,
            holding: site.holding.clone(),
            gates: gates | lender.map_or(GateSet::NONE, |it| it.gates),
            facts: items
                .chain(shapes.into_iter().map(Fact::Lost))
                .chain(lender.into_iter().flat_map(|it| it.facts.clone()))
                .collect(),
        }
    }

    /// Whether the level round it is the same with `holding`.
    pub fn has_level_of(&self, holding: &Holding) -> bool {
        self.differs_only_in(holding, |_| false)
    }

    fn differs_only_in(&self, holding: &Holding, may_differ: impl Fn(Fact) -> bool) -> bool {
        self.holding.open & self.gates == holding.open & self.gates
            && self.facts.iter().all(|&fact| self.holding.has(fact) == holding.has(fact) || may_differ(fact))
    }

    /// Whether a search with `holding` would find the same.
    pub fn holds_for(&self, holding: &Holding) -> bool {
        Arc::ptr_eq(&self.holding.kit, &holding.kit) && self.has_level_of(holding)
    }

    /// Whether it would with `holding`, but for keys that lie in its way and are already taken. Their doors are elsewhere.
    pub fn serves(&self, game: &Game, holding: &Holding) -> bool {
        let is_taken_key = |fact| {
            matches!(fact, Fact::Item(item) if game.level.items[item].grants.is_empty()) && holding.has(fact)
        };
        Arc::ptr_eq(&self.holding.kit, &holding.kit) && self.differs_only_in(holding, is_taken_key)
    }

    /// The same for a `holding` that it serves.
    pub fn adapted(&self, holding: &Holding) -> Self {
        let (mut moves, mut outcomes) = (self.moves.clone(), FxHashSet::default());
        moves.retain_mut(|found| {
            found.outcome.changes.retain(|&fact| !holding.has(fact));
            outcomes.insert(found.outcome.clone())
        });
        Self { moves, holding: holding.clone(), ticks: 0, ..self.clone() }
    }

    /// How near it came to the target at `index` of [`Self::missed`].
    pub fn nearness(&self, site: Site, index: usize) -> Nearness {
        let (target, known) = &self.missed[index];
        let far = Nearness { least: f64::INFINITY, in_sight: f64::INFINITY };
        *known.get_or_init(|| {
            Aim::new(Site { holding: &self.holding, ..site }, *target)
                .map_or(far, |aim| aim.nearness(&self.trail))
        })
    }
}

/// The floors, items and switches within one move of `trail`.
fn targets_near(site: Site, trail: &[Vec2]) -> Vec<Target> {
    let (terrain, layout) = (site.terrain(), site.holding.kit.layout());
    let profile = terrain.profile();
    let along = |can_climb: bool| if can_climb { MAX_COORDINATE } else { 0.0 };
    let across = flight_range(terrain) + profile.width + along(profile.ceiling_climb_speed > 0.0);
    let up = terrain.world.greatest_rise()
        + profile.height
        + along(profile.wall_jump_speed > 0.0 || profile.clings());
    let region = Bounds::around(trail.iter().copied()).grown(across, up);
    if region.is_empty() {
        return Vec::new();
    }
    let floors = terrain.nodes_ever_in(region).flat_map(|node| layout.floors_of(node.id()));
    let floors = floors.filter(|floor| {
        terrain.world.parts.swept(floor.node.motion(), floor.node.bounds()).overlaps(&region)
    });
    let marks =
        site.game.grid.near(&region).into_iter().filter(|&mark| site.game.marks[mark].overlaps(&region));
    floors.map(|floor| Target::Floor(floor.id)).chain(marks.map(Target::Mark)).collect()
}

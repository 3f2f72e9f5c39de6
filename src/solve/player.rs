//! The one body that takes items. Playing, recording and solving all come through here.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::layout::{Doorstep, Floor, Layout};
use super::start::set_down;
use crate::author::place_links;
use crate::formats::{Error, Level};
use crate::nav::{Edge, NodeId, Terrain};
use crate::sim::{
    Body, Bounds, Events, Forcing, Grants, Grid, Input, Item, ItemKind, LevelState, Profile, Stance, Switch,
    Vec2,
};

/// A level as the player meets it.
#[derive(Debug)]
pub(crate) struct Game {
    pub level: Arc<Level>,
    /// The boxes of the items, and after them those of the switches.
    pub(super) marks: Vec<Bounds>,
    pub(super) grid: Grid,
    pub(super) first_kit: Arc<Kit>,
    other_kits: Mutex<Vec<Arc<Kit>>>,
}

/// The level for the player with some abilities.
#[derive(Debug)]
pub(crate) struct Kit {
    pub terrain: Terrain,
    pub grants: Grants,
    pub(super) links: Vec<Edge>,
    level: Arc<Level>,
    layout: OnceLock<Layout>,
}

impl Game {
    /// The player is held to what is possible, so what `profile` says of caution and of areas is left out.
    pub fn new(level: Arc<Level>, profile: &Profile) -> Result<Self, Error> {
        let Profile { margin, jump_margin, max_drop, area_costs, closed_areas, only_in, .. } =
            Profile::default();
        let profile =
            Profile { margin, jump_margin, max_drop, area_costs, closed_areas, only_in, ..profile.clone() };
        for item in level.items.iter().filter(|item| !item.grants.is_empty()) {
            profile.granted(&item.grants).check().map_err(|cause| {
                Error::new(format!(
                    "the item \"{}\" does not suit the profile \"{}\": {cause}",
                    item.name, profile.name
                ))
            })?;
        }
        let marks = Vec::from_iter(
            level.items.iter().map(Item::bounds).chain(level.switches.iter().map(Switch::bounds)),
        );
        Ok(Self {
            grid: Grid::new(&marks, 32.0),
            marks,
            first_kit: Kit::new(&level, &profile, Grants::new()).into(),
            other_kits: Mutex::default(),
            level,
        })
    }

    /// At rest where play starts; none if a body can be nowhere.
    pub fn start(&self) -> Option<Player> {
        let terrain = &self.first_kit.terrain;
        self.player_at(self.level.start.or_else(|| terrain.start_spot(None))?, terrain.world.start())
    }

    /// Set down at `point`; none if it has no room there.
    pub fn player_at(&self, point: Vec2, level: LevelState) -> Option<Player> {
        let body = set_down(&self.first_kit.terrain, point, &level)?;
        Some(Player { body, level, inventory: self.empty_inventory() })
    }

    pub fn empty_inventory(&self) -> Inventory {
        Inventory::of(self.first_kit.clone(), Vec::new())
    }

    /// `kit` with the grants of `item` too. Grants that together make no profile leave it as it is.
    pub(super) fn kit_with(&self, kit: &Arc<Kit>, item: &Item) -> Arc<Kit> {
        let grants: Grants =
            kit.grants.iter().chain(&item.grants).map(|(&key, &value)| (key, value)).collect();
        if grants == kit.grants {
            return kit.clone();
        }
        let mut kits = self.other_kits.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = kits.iter().find(|known| known.grants == grants) {
            return known.clone();
        }
        let profile = self.first_kit.terrain.profile().granted(&grants);
        if profile.check().is_err() {
            return kit.clone();
        }
        let made = Arc::new(Kit::new(&self.level, &profile, grants));
        kits.push(made.clone());
        made
    }

    /// Calls `visit` with the index of each mark that `body` overlaps. One may come more than once.
    #[inline]
    pub(super) fn visit_marks(&self, body: Bounds, mut visit: impl FnMut(usize)) {
        if !self.marks.is_empty() {
            self.grid.visit(&body, |mark| {
                if self.marks[mark].is_entered_by(body) {
                    visit(mark);
                }
            });
        }
    }
}

impl Kit {
    fn new(level: &Arc<Level>, profile: &Profile, grants: Grants) -> Self {
        let terrain = Terrain::of(level.world(profile));
        let links = place_links(&terrain, &level.links).0;
        Self { terrain, grants, links, level: level.clone(), layout: OnceLock::new() }
    }

    #[inline]
    pub(super) fn layout(&self) -> &Layout {
        self.layout.get_or_init(|| Layout::new(&self.terrain, &self.level))
    }
}

/// What the player has that changes play.
#[derive(Clone, Debug)]
pub(crate) struct Inventory {
    pub kit: Arc<Kit>,
    /// The indices of the keys and abilities.
    pub held: Vec<usize>,
    pub has_finished: bool,
    pub forcing: Forcing,
    /// Whether Up and Down were both held on the last tick.
    pub(super) was_working: bool,
}

impl Inventory {
    pub(super) fn of(kit: Arc<Kit>, held: Vec<usize>) -> Self {
        Self { kit, held, has_finished: false, forcing: Forcing::default(), was_working: false }
    }

    /// Does all that follows a step of `body` with `input`, before the clock moves on: it forces gates, takes links and
    /// takes items. `touch` is told the index of each item and switch that the body overlaps, perhaps more than once.
    #[inline]
    pub fn after_step(
        &mut self,
        game: &Game,
        (body, level): (&mut Body, &mut LevelState),
        input: Input,
        mut touch: impl FnMut(usize),
    ) {
        if body.is_dead() || self.has_finished {
            return;
        }
        if input == Input::FORCE || self.was_working {
            self.forcing.watch(&self.kit.terrain.world, body, input, level);
            if !std::mem::replace(&mut self.was_working, input == Input::FORCE) {
                self.take_link(body, level);
            }
        }
        let mut new = Vec::new();
        game.visit_marks(self.kit.terrain.world.body_bounds(body.position), |mark| {
            touch(mark);
            if game.level.items.get(mark).is_some_and(|item| item.kind() != ItemKind::Coin)
                && !self.held.contains(&mark)
            {
                new.push(mark);
            }
        });
        if !new.is_empty() {
            new.sort_unstable();
            new.dedup();
            for index in new {
                self.take(game, index, body, level);
            }
        }
    }

    fn take(&mut self, game: &Game, index: usize, body: &mut Body, level: &mut LevelState) {
        let (item, world) = (&game.level.items[index], &self.kit.terrain.world);
        if item.exit {
            self.has_finished = true;
            return;
        }
        if let Some(gate) = item.opens.as_ref().and_then(|name| world.gate(name)) {
            level.set_open(gate, true);
        }
        let kit = game.kit_with(&self.kit, item);
        let turns_over = kit.terrain.world.down() != world.down();
        if turns_over {
            body.position.y -= world.profile().height * world.down();
        }
        if turns_over || (kit.terrain.profile().flies() && body.stance != Stance::Air) {
            body.knock(body.velocity);
        }
        self.kit = kit;
        self.held.push(index);
    }

    /// Puts a body that stands at the start of a link at its end, as much later as that takes.
    fn take_link(&self, body: &mut Body, level: &mut LevelState) {
        let terrain = &self.kit.terrain;
        let distance = |link: &&Edge| terrain.position(link.from, level.time()).distance(body.position);
        let usable =
            self.kit.links.iter().filter(|link| body.on_ground() && link.needs().are_met(level.open));
        let near = usable.filter(|link| distance(link) <= terrain.profile().width);
        if let Some(link) = near.min_by(|a, b| distance(a).total_cmp(&distance(b))) {
            level.move_to(level.clock + link.inputs.len().saturating_sub(1) as u64);
            *body = terrain.body_at(link.to, 0.0, level);
        }
    }
}

/// A player that has the level to itself.
#[derive(Clone, Debug)]
pub(crate) struct Player {
    pub body: Body,
    pub level: LevelState,
    pub inventory: Inventory,
}

impl Player {
    /// Plays a tick. `touch` is as for [`Inventory::after_step`].
    #[inline]
    pub fn step(&mut self, game: &Game, input: Input, touch: impl FnMut(usize)) -> Events {
        let events = self.inventory.kit.terrain.world.step_in(&mut self.body, input, &mut self.level);
        self.inventory.after_step(game, (&mut self.body, &mut self.level), input, touch);
        self.level.advance();
        events
    }

    #[inline]
    pub fn is_over(&self) -> bool {
        self.body.is_dead() || self.inventory.has_finished
    }

    #[inline]
    pub fn terrain(&self) -> &Terrain {
        &self.inventory.kit.terrain
    }

    #[inline]
    pub(super) fn node(&self) -> Option<NodeId> {
        self.terrain().node_under(&self.body, &self.level)
    }

    /// The floor that it stands on, if that is still there when every countdown has run out.
    #[inline]
    pub(super) fn floor(&self) -> Option<&Floor> {
        let node = self.terrain().node(self.node()?);
        let x = self.terrain().pace_on(node, &self.body, self.level.time()).x;
        let lasts = node.is_plain() || node.ground().needs.are_met(self.level.lasting_gates());
        self.inventory.kit.layout().floor_at(node.id(), x).filter(|_| lasts)
    }

    /// The side of a timed door that it is at.
    pub(super) fn doorstep(&self) -> Option<Doorstep> {
        self.inventory.kit.layout().doorstep(self.terrain().world.body_bounds(self.body.position))
    }

    /// Whether it can come to rest on `floor`, which it is on.
    #[inline]
    pub(super) fn can_stop_on(&self, floor: &Floor) -> bool {
        let pace = self.terrain().pace_on(&floor.node, &self.body, self.level.time());
        self.body.is_plain() && floor.node.can_stop(self.terrain().gait_on(&floor.node), pace)
    }
}

/// The items that a player has taken, coins too, in order.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Taken {
    pub order: Vec<usize>,
    has: Vec<bool>,
}

impl Taken {
    /// Adds the items among the `marks` of one tick, with an exit last, and returns those that are new.
    pub fn add(&mut self, level: &Level, mut marks: Vec<usize>) -> &[usize] {
        let known = self.order.len();
        self.has.resize(level.items.len(), false);
        marks.retain(|&mark| self.has.get_mut(mark).is_some_and(|has| !std::mem::replace(has, true)));
        marks.sort_by_key(|&mark| (level.items[mark].exit, mark));
        self.order.extend(marks);
        &self.order[known..]
    }

    pub fn has(&self, item: usize) -> bool {
        self.has.get(item) == Some(&true)
    }
}

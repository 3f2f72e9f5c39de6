//! Named stretches of a level that cost a profile more, or are closed to it. The physics takes no notice of them.

use super::{Block, BlockKind, Bounds, Grid, Kind, Profile, Shape, StableHash, Trapezoid, Vec2, free_space};

/// The most that an area may multiply a cost by.
pub(crate) const MAX_AREA_COST: f64 = 1000.0;
/// For a profile that is kept in an area, how far past the level all else is closed, in sizes of its body.
const BEYOND: f64 = 8.0;

/// What a profile makes of the areas with one name.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum AreaRule {
    /// Time there counts this many times.
    Costs(f64),
    Closed,
    /// All that is in no such area is closed.
    Only,
}

/// The areas as one profile meets them, in its frame. A body is in one as soon as its box is.
#[derive(Clone, Debug)]
pub(crate) struct Areas {
    /// The areas' blocks, each with what it multiplies time by, which is infinite where it is closed.
    blocks: Vec<(Block, f64)>,
    grid: Grid,
    /// For a profile that is kept in an area, how far the closed blocks reach.
    pub extent: Option<Bounds>,
}

impl Areas {
    /// `down` is that of the profile.
    pub fn new(shapes: &[&Shape], profile: &Profile, down: f64) -> Self {
        let grow =
            |piece| Block::new(piece, BlockKind::Hazard, profile.width / 2.0, profile.height, 0.0, 0.0);
        let (mut blocks, mut homes) = (Vec::new(), Vec::new());
        for shape in shapes.iter().filter(|shape| shape.kind == Kind::Area) {
            let pieces = shape.geometry.trapezoids().into_iter().map(|piece| piece.oriented(down));
            match profile.area_rule(&shape.properties.name) {
                AreaRule::Costs(1.0) => {}
                AreaRule::Costs(cost) => blocks.extend(pieces.map(|piece| (grow(piece), cost))),
                AreaRule::Closed => blocks.extend(pieces.map(|piece| (grow(piece), f64::INFINITY))),
                AreaRule::Only => homes.extend(pieces),
            }
        }
        let size = profile.width.max(profile.height);
        let extent = (!profile.only_in.is_empty()).then(|| {
            let level = shapes.iter().fold(Bounds::at(Vec2::ZERO), |all, shape| all.union(shape.swept()));
            Trapezoid::rect(level).oriented(down).bounds().grown(BEYOND * size, BEYOND * size)
        });
        if let Some(extent) = extent {
            blocks.extend(free_space(homes, extent).into_iter().map(|piece| (grow(piece), f64::INFINITY)));
        }
        Self {
            grid: Grid::new(&Vec::from_iter(blocks.iter().map(|(block, _)| block.bounds)), 4.0 * size),
            blocks,
            extent,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.blocks.is_empty()
    }

    pub fn blocks(&self) -> &[(Block, f64)] {
        &self.blocks
    }

    /// Calls `visit` with each block that the way from `from` to `to` goes through: with its cost, and the shares of
    /// the way at which it is entered and left. A block may come more than once.
    pub fn visit_along(&self, from: Vec2, to: Vec2, mut visit: impl FnMut(f64, (f64, f64))) {
        self.grid.visit(&Bounds::between(from, to), |index| {
            let (block, cost) = &self.blocks[index];
            if let Some(passage) = block.passage(from, to - from, 1.0) {
                visit(*cost, (passage.enter.max(0.0), passage.leave.min(1.0)));
            }
        });
    }

    /// The cost of the dearest area on the way from `from` to `to`, or 1.
    #[inline]
    pub fn dearest(&self, from: Vec2, to: Vec2) -> f64 {
        let mut most: f64 = 1.0;
        if !self.is_empty() {
            self.visit_along(from, to, |cost, _| most = most.max(cost));
        }
        most
    }

    /// Adds nothing if it is empty.
    pub fn hash(&self, hash: &mut StableHash) {
        for (block, cost) in &self.blocks {
            block.hash(hash);
            hash.number(*cost);
        }
    }
}

impl Profile {
    pub(crate) fn area_rule(&self, name: &str) -> AreaRule {
        if self.closed_areas.contains(name) {
            AreaRule::Closed
        } else if self.only_in.contains(name) {
            AreaRule::Only
        } else {
            AreaRule::Costs(self.area_costs.get(name).copied().unwrap_or(1.0))
        }
    }

    /// The areas that it has a rule for.
    pub(crate) fn area_names(&self) -> impl Iterator<Item = &str> {
        self.area_costs.keys().chain(&self.closed_areas).chain(&self.only_in).map(String::as_str)
    }

    /// Says what is wrong with its rules for areas, starting with the key.
    pub(super) fn check_areas(&self) -> Result<(), String> {
        for (name, cost) in &self.area_costs {
            if !(1.0..=MAX_AREA_COST).contains(cost) {
                return Err(format!(
                    "`area_costs` has {cost} for {name:?}, but a cost must be from 1 to {MAX_AREA_COST}"
                ));
            }
        }
        let mut names = std::collections::BTreeSet::new();
        match self.area_names().find(|name| !names.insert(*name)) {
            Some(name) => {
                Err(format!("`area_costs`, `closed_areas` and `only_in` have {name:?} twice; keep one"))
            }
            None => Ok(()),
        }
    }
}

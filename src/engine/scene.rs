//! A level as a running game has it for one kind of body, and the level file that is kept in step with that.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;

use crate::document::{Content, Document, Edit};
use crate::formats::{CheckedItem, Error, Level, PlacedLink, Recording};
use crate::import::{Piece, UNSTEADY};
use crate::nav::Origin;
use crate::sim::{AreaRule, Gate, Item, Profile, Room, Shape, Starts, Switch, Vec2};

/// The names of a scene's links and items start with this, which tells them from those that were placed in the window.
pub(super) const OF_SCENE: &str = "./";

/// What an add-on has found. Distances are in the level's pixels.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// What the kind of body is called, which is the name of its profile.
    pub(super) name: String,
    pub(super) tick_rate: u32,
    /// Where such a body stands as the level starts.
    pub(super) start: Vec2,
    pub(super) size: Vec2,
    /// The profile's `mover_push` and `mover_sink`, which an engine knows without measuring.
    pub(super) mover_shares: (f64, f64),
    /// For a flyer, its top speed and its acceleration.
    pub(super) flight: Option<(f64, f64)>,
    /// Nothing above this `y` is ground. It is for the tops of walls that in the game have none.
    pub(super) ceiling: Option<f64>,
    pub(super) pieces: Vec<Piece>,
    /// The pieces of each node that may change in play, by its name. They are joined with no others.
    #[serde(default)]
    pub(super) apart: BTreeMap<String, Vec<Piece>>,
    pub(super) gates: Vec<Gate>,
    #[serde(default)]
    pub(super) switches: Vec<Switch>,
    /// What starts each lift that waits, by its watch. That has seen it run from where it rests.
    #[serde(default)]
    pub(super) starts: BTreeMap<usize, Starts>,
    pub(super) links: Vec<PlacedLink>,
    /// Only the player has these. Its level is solved, and not baked.
    #[serde(default)]
    pub(super) items: Option<Vec<CheckedItem>>,
    /// How many times the time in each area counts; none if it is closed.
    pub(super) areas: BTreeMap<String, Option<f64>>,
}

/// The name of a baked edge that the drill has disabled ends in this, which tells it from one that a designer has.
pub(super) const FAILED: &str = "(failed in the game)";

/// How far the bounds under a ceiling reach beyond the shapes, in px.
const ROOM: f64 = 500.0;

/// How many times the time counts where something may be in the way that the level lacks.
const UNSTEADY_COST: f64 = 20.0;

/// The share of its braking distance that a flyer keeps from danger.
const FLYER_MARGIN: f64 = 0.1;

impl Scene {
    /// The level at `path`, or a new one, with the scene and its `shapes` in place of what the last bake took. All that a
    /// designer added in the window stays.
    pub(super) fn document(&self, path: &Path, shapes: Vec<Shape>) -> Result<Document, Error> {
        let mut document = if path.exists() {
            Document::open(path)?
        } else {
            let profiles = vec![Profile { name: self.name.clone(), ..Profile::default() }.into()];
            let level = Level { profiles, ..Level::default() };
            Document::unsaved_at(path, Content { level: level.into(), ..Content::default() })?
        };
        let (mut level, mut recordings) = (document.level().clone(), document.recordings().clone());
        level.shapes.retain(|shape| !shape.imported);
        level.shapes.splice(..0, shapes);
        level.links.retain(|link| !link.name.starts_with(OF_SCENE));
        level.links.extend(
            self.links
                .iter()
                .map(|link| PlacedLink { name: format!("{OF_SCENE}{}", link.name), ..link.clone() }),
        );
        level.items.retain(|item| !item.name.starts_with(OF_SCENE));
        level.items.extend(
            self.items
                .iter()
                .flatten()
                .map(|CheckedItem(item)| Item { name: format!("{OF_SCENE}{}", item.name), ..item.clone() }),
        );
        level.gates.retain(|gate| self.gates.iter().all(|own| own.name != gate.name));
        level.gates.splice(..0, self.gates.iter().cloned());
        // Only the game can open its own doors, so no other switch is kept for one.
        level.switches.retain(|switch| self.gates.iter().all(|own| own.name != switch.gate));
        level.switches.splice(..0, self.switches.iter().cloned());
        (level.start, level.tick_rate) = (Some(self.start.quantised()), self.tick_rate);
        if let Some(y) = self.ceiling {
            let around = level.extent().grown(ROOM, ROOM);
            level.rooms = vec![Room { x: around.min.x, y, w: around.size().x, h: around.max.y - y }];
        }
        // Those that failed the last drill get another.
        for edge in &mut recordings.edges {
            if let Some(name) = edge.name.strip_suffix(FAILED).filter(|_| edge.origin == Origin::Baked) {
                *edge = Recording { name: name.trim_end().into(), enabled: true, ..Recording::clone(edge) }
                    .into();
            }
        }
        let content = Content { level: level.into(), recordings: recordings.into() };
        document.apply(&Edit::Replace("Bake", content)).map_err(|cause| Error::new(cause).in_file(path))?;
        Ok(document)
    }

    /// The profile of a flyer, which needs no drill.
    pub(super) fn flyer(&self) -> Option<Profile> {
        let ((fly_speed, air_accel), Vec2 { x: width, y: height }) = (self.flight?, self.size);
        Some(Profile {
            width,
            height,
            fly_speed,
            air_accel,
            step_height: 0.0,
            margin: FLYER_MARGIN,
            ..Profile::default()
        })
    }

    /// The profile of `level` with what has been `measured`, and the scene's rules for areas.
    pub(super) fn profile(&self, level: &Level, measured: &Profile) -> Profile {
        let mut profile = level.profiles[0].profile.with_measured(measured);
        (profile.mover_push, profile.mover_sink) = self.mover_shares;
        let is_unsteady = level.shapes.iter().any(|shape| shape.properties.name == UNSTEADY);
        profile.set_area_rule(
            UNSTEADY,
            if is_unsteady { AreaRule::Costs(UNSTEADY_COST) } else { AreaRule::FREE },
        );
        for (name, cost) in &self.areas {
            profile.set_area_rule(name, cost.map_or(AreaRule::Closed, AreaRule::Costs));
        }
        profile
    }
}

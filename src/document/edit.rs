//! Every way to change a document, as values.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::renaming::{Rename, rename};
use super::transform::{carry_along, mapped};
use super::{Content, brush, gates};
use crate::author::Bake;
use crate::behaviour::PlaytestSetup;
use crate::formats::{
    Background, Level, LevelProfile, Meant, NodeNote, PlacedLink, Recording, Recordings, Rejected,
};
use crate::nav::{BakeSettings, EdgeId, Origin};
use crate::sim::{AreaRule, Bounds, Gate, Item, Kind, Profile, Room, Shape, ShapeId, Switch, Vec2};

/// Profiles are named by their index in the level.
#[derive(Clone, Debug)]
pub(crate) enum Edit {
    AddShapes(Vec<Shape>),
    /// Each takes the place of the one with its id.
    SetShapes(Vec<Shape>),
    DeleteShapes(BTreeSet<ShapeId>),
    /// This, flipping and duplicating carry along the edges that start and end on the shapes. This also
    /// carries one end alone.
    MoveShapes(BTreeSet<ShapeId>, Vec2),
    FlipShapes(BTreeSet<ShapeId>, Flip),
    DuplicateShapes(BTreeSet<ShapeId>, Vec2),
    /// Fills grid cells with a kind, or with none empties them, and spares these shapes.
    Paint(Vec<Bounds>, Option<Kind>, BTreeSet<ShapeId>),
    SetStart(Vec2),
    /// Replaces the playtest, with a name for the history.
    SetPlaytest(String, Box<PlaytestSetup>),
    /// Replaces the links, with a name for the history.
    SetLinks(&'static str, Vec<PlacedLink>),
    /// Replaces the switches, with a name for the history.
    SetSwitches(&'static str, Vec<Switch>),
    /// Replaces the items, with a name for the history.
    SetItems(&'static str, Vec<Item>),
    SetMeant(Vec<Meant>),
    /// Replaces the notes, with a name for the history.
    SetNotes(&'static str, Vec<NodeNote>),
    /// A change of name takes along all that uses the gate.
    SetGate(usize, Gate),
    /// Its shapes and links are then always there, its lifts always run, and its switches go.
    RemoveGate(usize),
    SetRooms(Vec<Room>),
    SetTickRate(u32),
    SetBakeSettings(BakeSettings),
    SetBackground(Option<Background>),
    AddProfile(LevelProfile),
    /// A copy of a profile and its edges, under this name.
    DuplicateProfile(usize, String),
    /// A change of name takes the profile's edges along.
    SetProfile(usize, LevelProfile),
    /// Its edges stay in the file, for a profile of that name to find again.
    RemoveProfile(usize),
    AddEdge(Recording),
    /// Edges from another file, under new ids.
    AddEdges(Vec<Recording>),
    /// Gives the edges of a profile that the level does not have to one that it has.
    AdoptEdges {
        from: String,
        to: String,
    },
    /// Replaces edges, with a verb for the history. A baked edge that is changed becomes the designer's.
    SetEdges(&'static str, Vec<Recording>),
    /// Unlike a change by hand, this leaves a baked edge baked.
    RepairEdges(Vec<Recording>),
    /// So does this, and the next bake keeps them disabled.
    DisableEdges(BTreeSet<EdgeId>),
    DeleteEdges(BTreeSet<EdgeId>),
    Bake(Vec<Bake>),
    /// Lets the bake find the edges that were deleted from it again.
    ForgetRejected,
    Replace(&'static str, Content),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flip {
    Horizontal,
    Vertical,
}

impl Edit {
    pub fn name(&self) -> String {
        let some = |verb: &str, count: usize, thing: &str| {
            if count == 1 { format!("{verb} {thing}") } else { format!("{verb} {count} {thing}s") }
        };
        match self {
            Self::AddShapes(shapes) => some("Add", shapes.len(), "shape"),
            Self::SetShapes(shapes) => some("Change", shapes.len(), "shape"),
            Self::DeleteShapes(shapes) => some("Delete", shapes.len(), "shape"),
            Self::MoveShapes(shapes, _) => some("Move", shapes.len(), "shape"),
            Self::FlipShapes(shapes, _) => some("Flip", shapes.len(), "shape"),
            Self::DuplicateShapes(shapes, _) => some("Duplicate", shapes.len(), "shape"),
            Self::Paint(cells, kind, _) => {
                some(if kind.is_some() { "Paint" } else { "Erase" }, cells.len(), "cell")
            }
            Self::SetStart(_) => "Move start".into(),
            Self::SetPlaytest(name, _) => name.clone(),
            Self::SetGate(_, gate) => format!("Change gate {}", gate.name),
            Self::SetMeant(_) => "Change what is meant".into(),
            Self::RemoveGate(_) => "Remove gate".into(),
            Self::SetRooms(_) => "Change bounds".into(),
            Self::SetTickRate(_) => "Change tick rate".into(),
            Self::SetBakeSettings(_) => "Change the bake's settings".into(),
            Self::SetBackground(_) => "Change background".into(),
            Self::AddProfile(entry) => format!("Add profile {}", entry.profile.name),
            Self::SetProfile(_, entry) => format!("Change profile {}", entry.profile.name),
            Self::DuplicateProfile(..) => "Duplicate profile".into(),
            Self::RemoveProfile(_) => "Remove profile".into(),
            Self::AddEdge(_) => "Record edge".into(),
            Self::AddEdges(edges) => some("Add", edges.len(), "edge"),
            Self::AdoptEdges { from, to } => format!("Give the edges of {from} to {to}"),
            Self::SetEdges(verb, edges) => some(verb, edges.len(), "edge"),
            Self::RepairEdges(edges) => some("Repair", edges.len(), "edge"),
            Self::DisableEdges(edges) => some("Disable", edges.len(), "edge"),
            Self::DeleteEdges(edges) => some("Delete", edges.len(), "edge"),
            Self::Bake(_) => "Bake".into(),
            Self::ForgetRejected => "Forget deleted baked edges".into(),
            Self::Replace(name, _)
            | Self::SetLinks(name, _)
            | Self::SetSwitches(name, _)
            | Self::SetItems(name, _)
            | Self::SetNotes(name, _) => (*name).into(),
        }
    }

    /// The content after the edit, or why it would not be a good one. Parts that come out equal
    /// are shared with `before`.
    pub(super) fn applied_to(&self, before: &Content) -> Result<Content, String> {
        let mut after = before.clone();
        self.change(&mut after)?;
        gates::add_missing(&mut after);
        after.level.check_settings().map_err(|(_, cause)| cause)?;
        if after.level == before.level {
            after.level = before.level.clone();
        }
        if !Arc::ptr_eq(&after.recordings, &before.recordings) && after.recordings == before.recordings {
            after.recordings = before.recordings.clone();
        }
        Ok(after)
    }

    fn change(&self, content: &mut Content) -> Result<(), String> {
        fn level(content: &mut Content) -> &mut Level {
            Arc::make_mut(&mut content.level)
        }
        fn recordings(content: &mut Content) -> &mut Recordings {
            Arc::make_mut(&mut content.recordings)
        }
        match self {
            Self::AddShapes(shapes) => {
                shapes.iter().try_for_each(|shape| shape.check())?;
                level(content).shapes.extend(shapes.iter().map(as_new));
            }
            Self::SetShapes(shapes) => set_shapes(level(content), shapes)?,
            Self::DeleteShapes(doomed) => level(content).shapes.retain(|shape| !doomed.contains(&shape.id)),
            Self::MoveShapes(shapes, by) => transform(content, shapes, false, |p| p + *by)?,
            Self::DuplicateShapes(shapes, by) => transform(content, shapes, true, |p| p + *by)?,
            Self::FlipShapes(shapes, flip) => {
                let bounds = content.level.shapes_among(shapes).map(Shape::bounds);
                let twice = bounds.fold(Bounds::EMPTY, Bounds::union).centre() * 2.0;
                transform(content, shapes, false, |p| {
                    if *flip == Flip::Horizontal {
                        Vec2::new(twice.x - p.x, p.y)
                    } else {
                        Vec2::new(p.x, twice.y - p.y)
                    }
                })?;
            }
            Self::Paint(cells, kind, spared) => {
                brush::paint(&mut level(content).shapes, cells, *kind, spared)?
            }
            Self::SetStart(start) => level(content).start = Some(*start),
            Self::SetPlaytest(_, setup) => level(content).playtest = PlaytestSetup::clone(setup),
            Self::SetLinks(_, links) => level(content).links.clone_from(links),
            Self::SetSwitches(_, switches) => level(content).switches.clone_from(switches),
            Self::SetItems(_, items) => set_items(level(content), items),
            Self::SetMeant(meant) => level(content).meant.clone_from(meant),
            Self::SetNotes(_, notes) => level(content).nodes.clone_from(notes),
            Self::SetGate(index, gate) => gates::replace(content, *index, Some(gate)).ok_or(GONE)?,
            Self::RemoveGate(index) => gates::replace(content, *index, None).ok_or(GONE)?,
            Self::SetRooms(rooms) => level(content).rooms.clone_from(rooms),
            Self::SetTickRate(rate) => level(content).tick_rate = *rate,
            Self::SetBakeSettings(settings) => level(content).bake = settings.clone(),
            Self::SetBackground(background) => level(content).background = background.clone(),
            Self::AddProfile(entry) => {
                entry.profile.check()?;
                level(content).profiles.push(entry.clone());
            }
            Self::SetProfile(index, entry) => {
                entry.profile.check()?;
                let old =
                    std::mem::replace(level(content).profiles.get_mut(*index).ok_or(GONE)?, entry.clone());
                if old.profile.name != entry.profile.name {
                    rename(content, &[Rename { old: old.profile.name, new: entry.profile.name.clone() }]);
                }
            }
            Self::DuplicateProfile(index, name) => {
                let original = content.level.profiles.get(*index).ok_or(GONE)?.profile.clone();
                let copies: Vec<_> = content
                    .recordings
                    .of(&original.name)
                    .map(|edge| Recording { profile: name.clone(), ..Recording::clone(edge) })
                    .collect();
                if let Some(&mark) = content.recordings.bakes.get(&original.name) {
                    recordings(content).bakes.insert(name.clone(), mark);
                }
                Self::AddProfile(Profile { name: name.clone(), ..original }.into()).change(content)?;
                recordings(content).add(copies);
            }
            Self::RemoveProfile(index) => {
                content.level.profiles.get(*index).ok_or(GONE)?;
                level(content).profiles.remove(*index);
            }
            Self::AddEdge(recording) => {
                recording.check()?;
                recordings(content).add([recording.clone()]);
            }
            Self::AddEdges(edges) => _ = recordings(content).add(edges.clone()),
            Self::AdoptEdges { from, to } => {
                rename(content, &[Rename { old: from.clone(), new: to.clone() }])
            }
            Self::SetEdges(_, edges) => {
                edges.iter().try_for_each(|edge| set_edge(recordings(content), edge))?
            }
            Self::RepairEdges(edges) => {
                for edge in edges {
                    let index = content.recordings.position(edge.id).ok_or(GONE)?;
                    recordings(content).edges[index] = Arc::new(edge.clone());
                }
            }
            Self::DisableEdges(ids) => {
                for edge in recordings(content).edges.iter_mut().filter(|edge| ids.contains(&edge.id)) {
                    Arc::make_mut(edge).enabled = false;
                }
            }
            Self::DeleteEdges(doomed) => {
                let Recordings { edges, rejected, .. } = recordings(content);
                rejected.extend(
                    edges
                        .extract_if(.., |edge| doomed.contains(&edge.id))
                        .filter_map(|edge| rejection(&edge)),
                );
            }
            Self::Bake(bakes) => {
                for bake in bakes.iter() {
                    bake.merge_into(recordings(content));
                }
            }
            Self::ForgetRejected => recordings(content).rejected.clear(),
            Self::Replace(_, new) => *content = new.clone(),
        }
        Ok(())
    }
}

const GONE: &str = "what was to be changed is no longer there";

/// The mark of an item follows it to a new name.
fn set_items(level: &mut Level, items: &[Item]) {
    let in_place = level.items.iter().zip(items).filter(|_| level.items.len() == items.len());
    for (old, new) in in_place.filter(|(old, new)| old.name != new.name) {
        let [was, is] = [old, new].map(|item| Meant::OutOfReach(item.name.clone()));
        if level.meant.contains(&was) {
            let has_namesake = items.iter().any(|item| item.name == old.name);
            level.meant.retain(|mark| *mark != is && (has_namesake || *mark != was));
            level.meant.push(is);
        }
    }
    level.items = items.to_vec();
}

fn as_new(shape: &Shape) -> Shape {
    Shape { id: ShapeId::NONE, ..shape.clone() }
}

fn set_shapes(level: &mut Level, shapes: &[Shape]) -> Result<(), String> {
    let mut changed: BTreeMap<ShapeId, &Shape> = shapes.iter().map(|shape| (shape.id, shape)).collect();
    let mut renamed_areas = BTreeMap::new();
    for shape in &mut level.shapes {
        if let Some(new) = changed.remove(&shape.id) {
            new.check()?;
            if (shape.kind, new.kind) == (Kind::Area, Kind::Area)
                && shape.properties.name != new.properties.name
            {
                renamed_areas.insert(shape.properties.name.clone(), &new.properties.name);
            }
            // A shape that only has other properties still follows its map.
            let imported = shape.imported && (&shape.geometry, shape.kind) == (&new.geometry, new.kind);
            *shape = Shape { imported, ..new.clone() };
        }
    }
    for (old, new) in renamed_areas {
        rename_area(level, &old, new);
    }
    if changed.is_empty() { Ok(()) } else { Err(GONE.into()) }
}

/// Once no area is called `old`, the level's own profiles have their rule for `new`, unless that has one.
fn rename_area(level: &mut Level, old: &str, new: &str) {
    if level.shapes.iter().any(|shape| shape.kind == Kind::Area && shape.properties.name == old) {
        return;
    }
    for entry in level.profiles.iter_mut().filter(|entry| entry.file.is_none()) {
        let profile = &mut entry.profile;
        if profile.area_rule(new) == AreaRule::FREE {
            profile.set_area_rule(new, profile.area_rule(old));
        }
        profile.set_area_rule(old, AreaRule::FREE);
    }
}

fn rejection(edge: &Recording) -> Option<Rejected> {
    (edge.origin == Origin::Baked).then(|| Rejected {
        profile: edge.profile.clone(),
        start: edge.start,
        end: edge.end,
    })
}

fn set_edge(recordings: &mut Recordings, edge: &Recording) -> Result<(), String> {
    edge.check()?;
    let index = recordings.position(edge.id).ok_or(GONE)?;
    if *recordings.edges[index] != *edge {
        // The designer's version takes the baked one's place for good.
        recordings.rejected.extend(rejection(&recordings.edges[index]));
        recordings.edges[index] = Arc::new(Recording { origin: Origin::Recorded, ..edge.clone() });
    }
    Ok(())
}

/// Maps the `chosen` shapes by `f`, or adds mapped copies, with all that is on them.
fn transform(
    content: &mut Content,
    chosen: &BTreeSet<ShapeId>,
    copy: bool,
    f: impl Fn(Vec2) -> Vec2,
) -> Result<(), String> {
    let before = content.level.clone();
    let shapes: Vec<&Shape> = before.shapes_among(chosen).collect();
    if shapes.len() < chosen.len() {
        return Err(GONE.into());
    }
    let new = shapes.iter().map(|shape| mapped(shape, &f)).collect();
    let edit = if copy { Edit::AddShapes(new) } else { Edit::SetShapes(new) };
    edit.change(content)?;
    carry_along(content, (&before, &shapes), copy, f)
}

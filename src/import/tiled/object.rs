//! The objects of a map, and what their properties point at.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::element::Element;
use super::outline::{self, Outline, number, outline, owner, placement};
use super::template::{Templates, with_template};
use super::tileset::{Tileset, pick};
use crate::formats::{Error, Term};
use crate::import::files::Files;
use crate::import::frame::Frame;
use crate::import::map::{Map, Target, Thing};
use crate::import::traits::{ThingKind, Traits, items};
use crate::import::vocabulary::{PATH_WORDS, TARGET_WORDS, mentions};
use crate::sim::{Bounds, Vec2};

/// Of the objects that have one name, only this many are looked at for the nearest.
const MAX_NAMESAKES: usize = 100;

/// What a layer has from itself and from the groups that it is in.
#[derive(Clone)]
pub(super) struct Setting {
    pub traits: Traits,
    pub offset: Vec2,
    /// Of its art. It is 0 for a layer that is hidden, or that has no fixed place because of parallax.
    pub opacity: f64,
}

/// What is kept from one object of a map to the next.
#[derive(Default)]
pub(super) struct Objects {
    pub templates: Templates,
    /// By the template's path, what its gid refers to.
    template_tilesets: BTreeMap<PathBuf, Tileset>,
    /// For each object's place in the map's list, the keys of its properties of the type `object`.
    typed_keys: BTreeMap<usize, Vec<String>>,
    by_id: BTreeMap<String, usize>,
}

impl Objects {
    pub fn add(
        &mut self,
        map: &mut Map,
        instance: Element,
        layer: &Setting,
        tilesets: &[Tileset],
        files: &mut Files,
    ) -> Result<(), Error> {
        let template = self.templates.of(instance, files)?;
        let object = with_template(instance, template.as_deref());
        let mut source = tilesets;
        if let Some(entry) = template.as_ref().and_then(|template| template.root().child("tileset")) {
            if !self.template_tilesets.contains_key(entry.path()) {
                let tileset = Tileset::read(entry, &mut self.templates, files)?.numbered_as_in(tilesets);
                self.template_tilesets.insert(entry.path().to_owned(), tileset);
            }
            if instance.child("gid").is_none() {
                source = std::slice::from_ref(&self.template_tilesets[entry.path()]);
            }
        }
        let gid = owner(&object, "gid").count("gid")?.filter(|&gid| gid != 0);
        let tile = gid.map(|gid| pick(source, gid).map_err(|cause| instance.error(cause))).transpose()?;

        let (mut traits, first_thing) = (layer.traits.clone(), map.things.len());
        if let Some(tile) = &tile {
            traits.thing_kind = ThingKind::Sprite;
            tile.describe(&mut traits);
            // The object's class takes the place of its tile's.
            let has_class = !outline::class(&object).is_empty();
            traits.terms.retain(|term| {
                !has_class || !matches!(term, Term::Class(_)) || layer.traits.terms.contains(term)
            });
        }
        outline::describe(&object, &mut traits)?;

        let bounds = if let Some(tile) = tile {
            let given = Vec2::new(number(&object, "width")?, number(&object, "height")?);
            let size = if given.x > 0.0 && given.y > 0.0 { given } else { tile.size() };
            let anchor = tile.tileset.anchor;
            let corner = Vec2::new(-anchor.x * size.x, (1.0 - anchor.y) * size.y);
            let frame = tile.standing(size).then(Frame::at(corner)).then(placement(&object)?);
            let is_shown = owner(&object, "visible").flag("visible") != Some(false);
            tile.add_to(map, traits.clone(), frame, &[layer.offset])?;
            map.art.extend(tile.stamp(frame, if is_shown { layer.opacity } else { 0.0 }, vec![layer.offset]));
            frame.bounds(tile.size())
        } else if let Some(Outline { geometry, approximates }) = outline(&object)? {
            let bounds = geometry.bounds();
            map.add(Thing { approximates, ..Thing::new(traits.clone(), geometry, vec![layer.offset]) })?;
            bounds
        } else {
            Bounds::at(instance.pair("x", "y")?)
        };
        let id = instance.number("id")?.map(|id| id.to_string());
        self.by_id.extend(id.clone().map(|id| (id, map.objects.len())));
        let properties = object.iter().flat_map(|element| element.list("properties"));
        let typed =
            properties.filter(|entry| entry.text("type") == "object").map(|entry| entry.text("name").into());
        self.typed_keys.insert(map.objects.len(), typed.collect());
        map.add_object(traits, id, bounds.shifted(layer.offset), first_thing)
    }

    /// Finds what the map's objects point at: by an id, or by a name under a key that says so.
    pub fn find_targets(&self, map: &mut Map) {
        let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
        for &index in self.typed_keys.keys() {
            if let Some(name) = map.objects[index].traits.name() {
                by_name.entry(name.into()).or_default().push(index);
            }
        }
        let words = format!("{PATH_WORDS} {TARGET_WORDS}");
        for (&index, typed) in &self.typed_keys {
            let (object, mut targets, mut numbered) = (&map.objects[index], Vec::new(), Vec::new());
            let distance =
                |other: &usize| map.objects[*other].bounds.centre().distance(object.bounds.centre());
            for (key, value) in object.traits.properties() {
                let is_typed = typed.iter().any(|own| own == key);
                let is_worded = mentions(key, &words) && !mentions(key, "x y speed time duration map level");
                let by_id = items(value).filter(|_| !is_typed).filter_map(|item| self.by_id.get(item));
                numbered.extend(by_id.map(|&other| (key.to_owned(), other)));
                for item in items(value).filter(|_| is_typed || is_worded) {
                    let namesakes = by_name.get(item).filter(|_| !is_typed).into_iter().flatten().copied();
                    let named = namesakes.filter(|&other| other != index).take(MAX_NAMESAKES);
                    let found = named.min_by(|a, b| distance(a).total_cmp(&distance(b)));
                    let found = found.or(self.by_id.get(item).copied()).filter(|&other| other != index);
                    targets.extend(found.map(|other| (key.to_owned(), Target::Object(other))));
                }
            }
            map.objects[index].targets = targets;
            map.objects[index].numbered = numbered;
        }
    }
}

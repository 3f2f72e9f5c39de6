//! Objects and their templates.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::rc::Rc;

use super::Setting;
use super::element::{Element, Parsed};
use super::tileset::{Tileset, pick};
use crate::formats::{Error, Term};
use crate::import::files::{Files, beside};
use crate::import::frame::Frame;
use crate::import::map::{Map, Sort};
use crate::sim::{Bounds, Geometry, Vec2};

/// How many sides stand for a quarter of an ellipse.
const SIDES: u32 = 8;

pub(super) struct Outline {
    pub geometry: Geometry,
    pub approximates: Option<&'static str>,
}

/// The templates that have been read, by path.
#[derive(Default)]
pub(super) struct Templates(BTreeMap<PathBuf, Rc<Template>>);

struct Template {
    file: Parsed,
    /// What its gid refers to: one, or none.
    tilesets: Vec<Tileset>,
}

impl Templates {
    fn of(&mut self, object: Element, files: &mut Files) -> Result<Option<Rc<Template>>, Error> {
        let path = beside(object.path(), object.text("template"));
        if !object.text("template").is_empty() && !self.0.contains_key(&path) {
            let text =
                files.read(&path).map_err(|error| object.error(format!("missing template: {error}")))?;
            let file = Parsed::new(&path, &text)?;
            let own = file
                .root()
                .child("object")
                .ok_or_else(|| file.root().error("is no template: it has no object"))?;
            if !own.text("template").is_empty() {
                return Err(own.error(format!("this template refers to the template \"{}\", which could make a cycle; Tiled does not allow it", own.text("template"))));
            }
            let tilesets = file
                .root()
                .child("tileset")
                .map(|entry| Tileset::read(entry, files))
                .into_iter()
                .collect::<Result<_, _>>()?;
            self.0.insert(path.clone(), Rc::new(Template { file, tilesets }));
        }
        Ok(self.0.get(&path).cloned())
    }
}

/// Of an instance and then its template, the first that has `key`.
fn owner<'a>(object: &[Element<'a>], key: &str) -> Element<'a> {
    object.iter().copied().find(|element| element.child(key).is_some()).unwrap_or(object[0])
}

fn number(object: &[Element], key: &str) -> Result<f64, Error> {
    Ok(owner(object, key).number(key)?.unwrap_or(0.0))
}

/// From the object's own origin to its layer.
fn placement(object: &[Element]) -> Result<Frame, Error> {
    Ok(Frame::turning(number(object, "rotation")?).then(Frame::at(object[0].pair("x", "y")?)))
}

/// The shape of an object that is no tile, in its layer. Points and text have none.
pub(super) fn outline(object: &[Element]) -> Result<Option<Outline>, Error> {
    let size = Vec2::new(number(object, "width")?, number(object, "height")?);
    let forms = ["polygon", "polyline", "ellipse", "capsule", "point", "text"];
    let form =
        object.iter().find_map(|element| forms.into_iter().find(|form| element.flag(form) == Some(true)));
    let points =
        |key| owner(object, key).list(key).map(|point| point.pair("x", "y")).collect::<Result<Vec<_>, _>>();
    let (geometry, approximates) = match form {
        Some("polygon") => (Geometry::Polygon(points("polygon")?), None),
        Some("polyline") => (Geometry::Line(points("polyline")?), None),
        _ if size == Vec2::ZERO => return Ok(None),
        Some("ellipse") => (rounded(size, size * 0.5), Some("ellipses")),
        Some("capsule") => (rounded(size, Vec2::new(0.5, 0.5) * size.x.min(size.y)), Some("capsules")),
        Some(_) => return Ok(None),
        None => (Geometry::rect(Bounds::between(Vec2::ZERO, size)), None),
    };
    let frame = placement(object)?;
    Ok((geometry.corner_count() > 0).then(|| Outline { geometry: frame.place(&geometry), approximates }))
}

/// A box of `size` whose corners are quarters of an ellipse with these `radii`.
fn rounded(size: Vec2, radii: Vec2) -> Geometry {
    let inner = Bounds { min: radii, max: size - radii }.corners();
    let point = |(quarter, side): (u32, u32)| {
        let spoke = Frame::turning(90.0 * (f64::from(quarter + 2) + f64::from(side) / f64::from(SIDES))).x;
        inner[quarter as usize] + Vec2::new(spoke.x * radii.x, spoke.y * radii.y)
    };
    let mut points: Vec<Vec2> =
        (0..4).flat_map(|quarter| (0..=SIDES).map(move |side| (quarter, side))).map(point).collect();
    points.dedup();
    points.pop_if(|last| *last == inner[0] - Vec2::new(radii.x, 0.0));
    Geometry::Polygon(points)
}

pub(super) fn add(
    map: &mut Map,
    instance: Element,
    layer: &Setting,
    tilesets: &[Tileset],
    templates: &mut Templates,
    files: &mut Files,
) -> Result<(), Error> {
    let template = templates.of(instance, files)?;
    let object: Vec<Element> = [instance]
        .into_iter()
        .chain(template.as_ref().and_then(|template| template.file.root().child("object")))
        .collect();
    let tilesets = template
        .as_ref()
        .filter(|_| instance.child("gid").is_none())
        .map_or(tilesets, |template| &template.tilesets);
    let gid = owner(&object, "gid").count("gid")?.filter(|&gid| gid != 0);
    let tile = gid.map(|gid| pick(tilesets, gid).map_err(|cause| instance.error(cause))).transpose()?;

    let mut traits = layer.traits.clone();
    let class = object.iter().map(Element::class).find(|class| !class.is_empty()).unwrap_or_default();
    let name = owner(&object, "name").text("name");
    if let Some(tile) = &tile {
        tile.describe(&mut traits);
        // The object's class takes the place of its tile's.
        traits.terms.retain(|term| {
            class.is_empty() || !matches!(term, Term::Class(_)) || layer.traits.terms.contains(term)
        });
    }
    [Term::Class(class.into()), Term::Name(name.into())].into_iter().for_each(|term| traits.set(term));
    object.iter().rev().try_for_each(|element| element.describe(&mut traits))?;
    let label = traits.classes().chain([name]).collect::<Vec<_>>().join(" ");
    let label = if label.trim().is_empty() { traits.layer().into() } else { label };

    let bounds = if let Some(tile) = tile {
        let (own, given) = (tile.size(), Vec2::new(number(&object, "width")?, number(&object, "height")?));
        let size = if given.x > 0.0 && given.y > 0.0 { given } else { own };
        let anchor = Vec2::new(tile.tileset.anchor.x * own.x, tile.tileset.anchor.y * own.y);
        let boxed = Frame::at(tile.tileset.offset - anchor)
            .then(Frame::scaling(size.x / own.x, size.y / own.y))
            .then(placement(&object)?);
        let is_shown = owner(&object, "visible").flag("visible") != Some(false);
        traits.sort = Sort::Sprite;
        tile.add_to(
            map,
            traits,
            tile.flip().then(boxed),
            &[layer.offset],
            if is_shown { layer.opacity } else { 0.0 },
        )?;
        boxed.bounds(own)
    } else if let Some(Outline { geometry, approximates }) = outline(&object)? {
        let bounds = geometry.bounds();
        map.add(traits, geometry, &[layer.offset], approximates)?;
        bounds
    } else {
        Bounds::at(instance.pair("x", "y")?)
    };
    map.markers.push((label, layer.offset + Vec2::new(bounds.centre().x, bounds.max.y)));
    Ok(())
}

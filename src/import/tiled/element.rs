//! A part of a Tiled file, read the same way whether that was XML or JSON.

use std::path::Path;

use serde_json::Value;

use super::xml::{self, MAX_ELEMENTS, OFFSET, too_many};
use super::{locate, schema};
use crate::formats::{Error, json_error};
use crate::import::traits::{Traits, text_of};
use crate::sim::Vec2;

const MAX_PROPERTIES: usize = 1000;

/// A parsed file.
pub(super) struct Parsed {
    root: Value,
    /// Kept to give errors a line.
    text: String,
    /// In XML every attribute is text, whatever it stands for.
    is_xml: bool,
    path: std::path::PathBuf,
}

#[derive(Clone, Copy)]
pub(super) struct Element<'a> {
    pub value: &'a Value,
    file: &'a Parsed,
}

impl Parsed {
    pub fn new(path: &Path, text: &str) -> Result<Self, Error> {
        let first = text.trim_start().chars().next();
        let root = match first {
            Some('<') => xml::to_json(text).map_err(|error| error.in_file(path))?,
            Some('{' | '[') if text.bytes().filter(|byte| b"{[".contains(byte)).count() > MAX_ELEMENTS => {
                return Err(too_many().in_file(path));
            }
            Some('{' | '[') => {
                serde_json::from_str(text).map_err(|error| json_error(&error).in_file(path))?
            }
            Some(_) => {
                return Err(Error::new("is neither XML nor JSON, so not from Tiled or LDtk").in_file(path));
            }
            None => return Err(Error::new("is empty").in_file(path)),
        };
        let file = Self { root, text: text.into(), is_xml: first == Some('<'), path: path.to_owned() };
        if let Some(fault) = schema::first_fault(&file.root) {
            return Err(Element { value: fault.owner, file: &file }.refuse(fault.key, fault.wanted));
        }
        Ok(file)
    }

    pub fn root(&self) -> Element<'_> {
        Element { value: &self.root, file: self }
    }
}

impl<'a> Element<'a> {
    pub fn path(&self) -> &'a Path {
        &self.file.path
    }

    /// An error at this element, which names it if it has a name or an id.
    pub fn error(&self, cause: impl std::fmt::Display) -> Error {
        self.error_at(self.value, cause)
    }

    /// An error that says that the value of `key` is not what is `wanted`.
    fn refuse(&self, key: &str, wanted: &str) -> Error {
        let Some(value) = self.value.get(key) else { return self.error(format!("`{key}` is missing")) };
        self.error_at(value, format!("`{key}` is {:.40}, but must be {wanted}", value.to_string()))
    }

    /// In JSON the error is placed at `part`. XML keeps only the places of whole elements.
    fn error_at(&self, part: &Value, cause: impl std::fmt::Display) -> Error {
        let what = if ["tilelayer", "imagelayer"].contains(&self.text("type")) { "layer " } else { "" };
        let error = Error::new(match (self.text("name"), text_of(&self.value["id"]).as_str()) {
            ("", "") => cause.to_string(),
            ("", id) => format!("{what}id {id}: {cause}"),
            (name, _) => format!("{what}\"{name}\": {cause}"),
        });
        let Parsed { root, text, is_xml, path } = self.file;
        if *is_xml {
            return error.at_offset(text, self.value[OFFSET].as_u64().unwrap_or(0) as usize).in_file(path);
        }
        let (line, column) = locate::line_and_column(text, root, part);
        error.at(line, column).in_file(path)
    }

    pub fn child(&self, key: &str) -> Option<Self> {
        self.value.get(key).map(|value| Self { value, ..*self })
    }

    pub fn list(&self, key: &str) -> impl Iterator<Item = Self> + use<'a> {
        let file = self.file;
        self.value[key].as_array().into_iter().flatten().map(move |value| Self { value, file })
    }

    /// The entries of an object, which is how JSON before Tiled 1.2 kept tiles.
    pub fn entries(&self, key: &str) -> impl Iterator<Item = (&'a str, Self)> + use<'a> {
        let file = self.file;
        self.value[key]
            .as_object()
            .into_iter()
            .flatten()
            .map(move |(key, value)| (key.as_str(), Self { value, file }))
    }

    /// Empty if it is missing.
    pub fn text(&self, key: &str) -> &'a str {
        self.value[key].as_str().unwrap_or_default()
    }

    pub fn flag(&self, key: &str) -> Option<bool> {
        self.child(key).map(|child| !["false", "0"].contains(&text_of(child.value).as_str()))
    }

    pub fn number(&self, key: &str) -> Result<Option<f64>, Error> {
        let read = |value: &Value| {
            let number =
                value.as_f64().or_else(|| value.as_str().filter(|_| self.file.is_xml)?.trim().parse().ok());
            number
                .filter(|number: &f64| number.abs() < 1e12)
                .ok_or_else(|| self.refuse(key, "a usable number"))
        };
        self.child(key).map(|child| read(child.value)).transpose()
    }

    /// A whole number from 0 up.
    pub fn count(&self, key: &str) -> Result<Option<u32>, Error> {
        match self.number(key)? {
            Some(number) if f64::from(number as u32) != number => {
                Err(self.error(format!("`{key}` is {number}, but must be a whole number from 0 up")))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    pub fn required(&self, key: &str) -> Result<u32, Error> {
        self.count(key)?.ok_or_else(|| self.error(format!("`{key}` is missing")))
    }

    /// Two numbers, each 0 if it is missing.
    pub fn pair(&self, x: &str, y: &str) -> Result<Vec2, Error> {
        Ok(Vec2::new(self.number(x)?.unwrap_or(0.0), self.number(y)?.unwrap_or(0.0)))
    }

    /// Tiled 1.9 writes `class` where other versions write `type`.
    pub fn class(&self) -> &'a str {
        if self.text("class").is_empty() { self.text("type") } else { self.text("class") }
    }

    /// Adds this element's properties to `traits`.
    pub fn describe(&self, traits: &mut Traits) -> Result<(), Error> {
        for entry in self.list("properties") {
            let (key, value, own_type) =
                (entry.text("name"), &entry.value["value"], entry.text("propertytype"));
            self.set_property(traits, key, value)?;
            if text_of(value).is_empty()
                && !(own_type.is_empty() && ["", "string"].contains(&entry.text("type")))
            {
                // Only plain text with nothing in it is a flag, as old maps have them.
                traits.set_property(key, false);
            }
        }
        self.entries("properties").try_for_each(|(key, entry)| self.set_property(traits, key, entry.value))
    }

    /// The members of a class are `outer.inner`.
    pub fn set_property(&self, traits: &mut Traits, key: &str, value: &Value) -> Result<(), Error> {
        if traits.terms.len() > MAX_PROPERTIES {
            return Err(self.error(format!("has more properties than the limit of {MAX_PROPERTIES}")));
        }
        // No rule needs more of a long text, and every tile or object would keep a copy.
        let text = if value.is_object() { "class".into() } else { text_of(value) };
        traits.set_property(key, text.chars().take(200).collect::<String>());
        value
            .as_object()
            .into_iter()
            .flatten()
            .try_for_each(|(inner, value)| self.set_property(traits, &format!("{key}.{inner}"), value))
    }
}

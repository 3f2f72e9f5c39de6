//! Finds where a parsed JSON value is in its text.
//!
//! `serde_json` keeps no places, but gives one to each error. So the text is read again beside the values, and the
//! reading fails on purpose at the one that is wanted.

use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

/// Both count from 1. `root` is what `text` parses to, and `part` is borrowed from it.
pub(super) fn line_and_column(text: &str, root: &Value, part: &Value) -> (usize, usize) {
    let stop = Search { here: root, part }.deserialize(&mut serde_json::Deserializer::from_str(text));
    stop.err().map_or((1, 1), |stop| (stop.line().max(1), stop.column().max(1)))
}

#[derive(Clone, Copy)]
struct Search<'a> {
    here: &'a Value,
    part: &'a Value,
}

impl<'de> DeserializeSeed<'de> for Search<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<(), D::Error> {
        match self.here {
            here if std::ptr::eq(here, self.part) => Err(D::Error::custom("found")),
            Value::Object(_) | Value::Array(_) => from.deserialize_any(self),
            _ => from.deserialize_ignored_any(IgnoredAny).map(|_| ()),
        }
    }
}

impl<'de> Visitor<'de> for Search<'_> {
    type Value = ();

    fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str("an object or a list")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<(), A::Error> {
        while let Some(key) = entries.next_key::<String>()? {
            entries.next_value_seed(Self { here: &self.here[key], ..self })?;
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while items.next_element_seed(Self { here: &self.here[index], ..self })?.is_some() {
            index += 1;
        }
        Ok(())
    }
}

//! Values that games save, in whichever serde format they choose.
//!
//! A value is saved as a tag and a snapshot. The snapshot is an enum with a variant for each layout, so a layout that
//! has been released is read for good, and a new one is a new variant.
//!
//! Versions 1 and 2 saved plain structs. A format that goes by position cannot tell those from anything else, so the
//! tag has the type of the plain struct's first field, and a value that this field never had.

use serde::{Deserialize, Deserializer};

/// Declares `$name`, which reads either a tag and a `$snapshot`, or the plain struct `$saved_as`. `$is_tag` says which
/// it is from the first field. Each further field is `None` if it was not there.
macro_rules! saved_layouts {
    (
        $name:ident for $saved_as:literal: $snapshot:ty, if $is_tag:expr;
        else { $first:ident: $first_type:ty, $($field:ident: $type:ty,)* }
    ) => {
        #[derive(serde::Deserialize)]
        #[serde(remote = "Self")]
        #[allow(dead_code, reason = "a format that goes by position has to be read in full")]
        struct $name {
            #[serde(alias = "tag")]
            $first: $first_type,
            #[serde(default, deserialize_with = "crate::sim::present")]
            snapshot: Option<$snapshot>,
            $(
                #[serde(default, deserialize_with = "crate::sim::present")]
                $field: Option<$type>,
            )*
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(reader: D) -> Result<Self, D::Error> {
                use serde::de::{Error, MapAccess, SeqAccess, value::MapAccessDeserializer};

                struct Fields;

                impl<'de> serde::de::Visitor<'de> for Fields {
                    type Value = $name;

                    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                        write!(f, "a saved {}", $saved_as)
                    }

                    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<$name, A::Error> {
                        $name::deserialize(MapAccessDeserializer::new(fields))
                    }

                    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<$name, A::Error> {
                        let $first = fields.next_element()?.ok_or(A::Error::invalid_length(0, &self))?;
                        let is_tag: fn(&$first_type) -> bool = $is_tag;
                        Ok(if is_tag(&$first) {
                            $name { $first, snapshot: fields.next_element()?, $($field: None,)* }
                        } else {
                            $name { $first, snapshot: None, $($field: fields.next_element()?,)* }
                        })
                    }
                }

                reader.deserialize_struct($saved_as, &[stringify!($first), $(stringify!($field),)*], Fields)
            }
        }
    };
}

pub(crate) use saved_layouts;

/// Reads a field that is there, with no `Some` around it.
pub(crate) fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    reader: D,
) -> Result<Option<T>, D::Error> {
    T::deserialize(reader).map(Some)
}

/// The value of a field that has to be there.
pub(crate) fn required<T, E: serde::de::Error>(value: Option<T>, name: &'static str) -> Result<T, E> {
    value.ok_or_else(|| E::missing_field(name))
}

/// Reads a list that has to have at least one item.
pub(crate) fn non_empty<'de, T: Deserialize<'de>, D: Deserializer<'de>>(
    reader: D,
) -> Result<Vec<T>, D::Error> {
    let items = Vec::deserialize(reader)?;
    if items.is_empty() { Err(serde::de::Error::invalid_length(0, &"at least one item")) } else { Ok(items) }
}

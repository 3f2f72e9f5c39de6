//! The `bake` key of a level.

use std::collections::BTreeSet;

use serde::Deserialize;

use crate::nav::EdgeKind;

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct BakeSettings {
    pub style: BakeStyle,
    /// The kinds of move that no baked edge makes.
    pub without: BTreeSet<EdgeKind>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
pub(crate) enum BakeStyle {
    /// An elaborate move only where nothing plainer connects.
    #[default]
    Plain,
    /// The bake keeps whatever saves time.
    Fastest,
}

impl BakeSettings {
    pub fn allows(&self, kind: EdgeKind) -> bool {
        !self.without.contains(&kind)
    }
}

//! Shapes that give way under a body.

use serde::{Deserialize, Serialize};

/// A shape is gone `after` ticks from being stood on, and `back` that many later (0: never).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct Crumble {
    pub after: u32,
    #[serde(default)]
    pub back: u32,
}

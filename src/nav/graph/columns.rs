//! Sets of columns of one node.

use serde::{Deserialize, Serialize};

use super::node::Node;
use crate::sim::Vec2;

/// Spans that are no further apart than this are one, in px.
const JOINT: f64 = 1e-6;

/// Spans, each from its left column to its right one, in order and apart.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Columns(Vec<[f64; 2]>);

impl Columns {
    /// All that any of `spans` covers. One whose ends are the wrong way round covers nothing.
    pub fn of(spans: impl IntoIterator<Item = [f64; 2]>) -> Self {
        let mut spans = Vec::from_iter(spans.into_iter().filter(|[left, right]| left <= right));
        spans.sort_by(|a, b| a[0].total_cmp(&b[0]));
        spans.dedup_by(|next, kept| {
            let joins = next[0] <= kept[1] + JOINT;
            if joins {
                kept[1] = kept[1].max(next[1]);
            }
            joins
        });
        Self(spans)
    }

    /// Where `node` is within `radius` px of `centre`. If an end of it is, so is all beyond that end.
    pub fn within(node: &Node, centre: Vec2, radius: f64) -> Self {
        let cut = |segment: &[Vec2]| {
            let (start, along) = (segment[0], segment[1] - segment[0]);
            let (length, way) = (along.length(), along.unit());
            let (foot, aside) = ((centre - start).dot(way), (centre - start).cross(way));
            let half = (aside.abs() <= radius).then(|| (radius * radius - aside * aside).sqrt())?;
            Some([(foot - half).max(0.0), (foot + half).min(length)].map(|far| start.x + way.x * far))
        };
        let line = node.line();
        let ends = [(line[0], f64::NEG_INFINITY), (line[line.len() - 1], f64::INFINITY)];
        let beyond = ends.into_iter().filter(|(end, _)| end.distance(centre) < radius);
        Self::of(
            line.windows(2).filter_map(cut).chain(beyond.map(|(end, far)| [end.x.min(far), end.x.max(far)])),
        )
    }

    pub fn spans(&self) -> impl Iterator<Item = [f64; 2]> + '_ {
        self.0.iter().copied()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// How many px they cover.
    pub fn length(&self) -> f64 {
        self.spans().map(|[left, right]| right - left).sum()
    }

    /// What is also in `other`.
    pub fn and(&self, other: &Self) -> Self {
        Self::of(self.spans().flat_map(|a| other.spans().map(move |b| [a[0].max(b[0]), a[1].min(b[1])])))
    }

    /// What is not strictly inside `other`.
    pub fn without(&self, other: &Self) -> Self {
        let lefts = [f64::NEG_INFINITY].into_iter().chain(other.spans().map(|span| span[1]));
        let rights = other.spans().map(|span| span[0]).chain([f64::INFINITY]);
        self.and(&Self(lefts.zip(rights).map(Into::into).collect()))
    }

    /// Each span less `depth` px at both ends, or its middle.
    pub fn shrunk(&self, depth: f64) -> Self {
        let shrink = |[left, right]: [f64; 2]| {
            let middle = (left + right) / 2.0;
            [(left + depth).min(middle), (right - depth).max(middle)]
        };
        Self(self.spans().map(shrink).collect())
    }

    /// The column that is nearest to `x`.
    pub fn nearest(&self, x: f64) -> Option<f64> {
        let columns = self.spans().map(|[left, right]| x.max(left).min(right));
        columns.min_by(|a, b| (a - x).abs().total_cmp(&(b - x).abs()))
    }

    /// Whether `x` is within `slack` px of them.
    pub fn holds(&self, x: f64, slack: f64) -> bool {
        self.spans().any(|[left, right]| left - slack <= x && x <= right + slack)
    }
}

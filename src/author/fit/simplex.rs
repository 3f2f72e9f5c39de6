//! The Nelder-Mead method. It needs no slopes, which thresholds and whole ticks do not have.

use crate::author::slices::pause;

/// How many moves of the simplex make one slice of work.
const SLICE: usize = 20;

/// The point of least `cost` near `start`, found in about `tries` calls of that.
pub(super) async fn simplex(
    start: &[f64],
    steps: &[f64],
    tries: usize,
    tolerance: f64,
    cost: &mut impl FnMut(&[f64]) -> f64,
) -> Vec<f64> {
    let mut corners: Vec<(f64, Vec<f64>)> = vec![(cost(start), start.to_vec())];
    for (axis, step) in steps.iter().enumerate() {
        let mut point = start.to_vec();
        point[axis] += step;
        corners.push((cost(&point), point));
    }
    let between = |from: &[f64], to: &[f64], share: f64| {
        Vec::from_iter(from.iter().zip(to).map(|(a, b)| a + (b - a) * share))
    };
    let last = steps.len();
    for round in 0..tries / 2 {
        if round % SLICE == SLICE / 2 {
            pause().await;
        }
        corners.sort_by(|a, b| a.0.total_cmp(&b.0));
        if corners[last].0 - corners[0].0 <= tolerance {
            break;
        }
        let centre: Vec<f64> = (0..last)
            .map(|axis| corners[..last].iter().map(|corner| corner.1[axis]).sum::<f64>() / last as f64)
            .collect();
        let mut along = |share: f64| {
            let point = between(&centre, &corners[last].1, share);
            (cost(&point), point)
        };
        let reflected = along(-1.0);
        let next = if reflected.0 < corners[0].0 {
            Some(along(-2.0)).filter(|further| further.0 < reflected.0).or(Some(reflected))
        } else if reflected.0 < corners[last - 1].0 {
            Some(reflected)
        } else {
            Some(along(if reflected.0 < corners[last].0 { -0.5 } else { 0.5 }))
                .filter(|nearer| nearer.0 < corners[last].0.min(reflected.0))
        };
        match next {
            Some(next) => corners[last] = next,
            None => {
                for index in 1..=last {
                    let point = between(&corners[0].1, &corners[index].1, 0.5);
                    corners[index] = (cost(&point), point);
                }
            }
        }
    }
    corners.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(start.to_vec(), |(_, point)| point)
}

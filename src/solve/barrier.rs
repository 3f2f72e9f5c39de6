//! What keeps the player from one target.

use super::holding::Site;
use super::search::{Search, jump_height};
use super::solution::{Barrier, Miss, Missed};
use super::target::{Aim, Target};
use crate::author::{Lack, flight_range, shortfall};
use crate::sim::{Bounds, Kind, LevelState, ShapeRules, Vec2};

/// The best attempt of `search` at `target`, with the size of its miss in px. What was missed is left for the caller to say.
pub(super) fn measure(site: Site, search: &mut Search, target: Target) -> Option<(f64, Miss)> {
    search.aim_at(target);
    let (attempt, aim) = (search.best_attempt(target)?, Aim::new(site, target)?);
    let start = site.player(attempt.script.from, attempt.script.wait)?.body.position;
    let (feet, terrain) = (attempt.path.last().copied().unwrap_or(start), site.terrain());
    let (world, at, level) = (&terrain.world, aim.nearest(feet), LevelState::new(0, attempt.open));
    let between = Bounds::between(world.body_bounds(feet).centre(), aim.seen_from(feet));
    let (width, height) = (world.profile().width, world.profile().height);
    let is_door = |rules: &&ShapeRules| {
        matches!(site.game.level.shapes[rules.shape as usize].kind, Kind::Solid | Kind::Hazard)
            && world.parts.is_there(rules, &level, 0)
            && rules.bounds.overlaps(&between.grown(width / 2.0 + 1.0, 0.0))
    };
    let barrier = match world.parts.iter().filter(is_door).find_map(|rules| rules.layer.gate) {
        Some((gate, is_open)) => {
            Barrier::Gate { gate, is_open, is_timed: site.holding.kit.layout().timed_gates.has(gate) }
        }
        None => {
            // A body rises beside a ledge, so the corner of the ledge itself is not in its way.
            let is_open = |by: &Vec2| {
                world.is_clear(feet, feet + *by) && world.is_clear(feet + *by, Vec2::new(feet.x + by.x, at.y))
            };
            let aside = [0.0, -width, width].map(|x| Vec2::new(x, 0.0)).into_iter().find(is_open);
            let aside = aside
                .filter(|_| matches!(target, Target::Floor(_)) && (at.x - feet.x).abs() < width)
                .unwrap_or_default();
            Barrier::Lack(shortfall(terrain, &site.game.level.shapes, feet + aside, at + aside))
        }
    };
    let close_by = Bounds::between(start, at).grown(flight_range(terrain) / 2.0, height);
    let helps = |rules: &ShapeRules| {
        let gate = rules
            .layer
            .gate
            .filter(|&(_, is_open)| is_open)
            .map(|(gate, _)| gate)
            .or(rules.drive().gate())?;
        let is_idle = !level.is_open(gate) && usize::from(gate.0) < site.game.level.gates.len();
        (is_idle && world.parts.swept(rules.layer.motion, rules.bounds).overlaps(&close_by)).then_some(gate)
    };
    let idle_gate = world.parts.iter().find_map(helps).filter(|_| matches!(barrier, Barrier::Lack(_)));
    // A small miss is a likelier mistake than a door, and a door than a wall.
    let jumps = match barrier {
        // What lies beyond a ledge is not missed by the distance through it.
        Barrier::Lack(_) if matches!(target, Target::Mark(_)) && !world.is_clear(feet, at) => 2.0,
        Barrier::Lack(Lack::Height(_) | Lack::Distance(_) | Lack::Both { .. }) => 0.0,
        Barrier::Gate { .. } => 1.0,
        Barrier::Lack(_) => 2.0,
    };
    let size = feet.distance(at) + jumps * jump_height(terrain);
    Some((
        size,
        Miss { missed: Missed::Mark(0), barrier, idle_gate, at, path: [vec![start], attempt.path].concat() },
    ))
}

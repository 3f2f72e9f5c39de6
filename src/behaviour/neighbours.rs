//! Finds an agent's nearest foe, in a time that hardly grows with how many stand round it.

use super::actor::{Actor, AgentId, Role};
use crate::sim::{Bounds, Vec2};

/// A group of no more agents than this is not halved.
const FEW: usize = 12;

/// Where the living were when it was last told. There is a tree for each kind of role, since all of an agent's
/// foes are of one kind.
#[derive(Debug, Default)]
pub(super) struct Neighbours([Tree; 4]);

#[derive(Debug, Default)]
struct Tree {
    entries: Vec<Entry>,
    /// The first has all the entries, and the halves of the one at `k` are at `2k + 1` and `2k + 2`.
    groups: Vec<Group>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    id: AgentId,
    role: Role,
    feet: Vec2,
    bounds: Bounds,
}

/// What holds for all of some entries.
#[derive(Clone, Copy, Debug)]
struct Group {
    feet: Bounds,
    bounds: Bounds,
    /// The role that all the actors here have; none if they differ.
    role: Option<Role>,
    first: Order,
}

/// Of foes that are as near as each other, the one furthest left is chosen, and then the first: its left, and its id.
type Order = (f64, AgentId);

struct Query<'a> {
    actors: &'a [Actor],
    role: Role,
    feet: Vec2,
    region: Bounds,
    /// The nearest so far, with its distance.
    best: Option<(f64, Order)>,
}

impl Neighbours {
    pub fn note(&mut self, actors: &[Actor]) {
        for tree in &mut self.0 {
            tree.entries.clear();
        }
        for actor in actors.iter().filter(|actor| actor.is_alive()) {
            let entry =
                Entry { id: actor.id, role: actor.role, feet: actor.position(), bounds: actor.bounds() };
            self.0[kind(actor.role)].entries.push(entry);
        }
        // There is one player, so nothing is gained by arranging them or the guards.
        for Tree { entries, groups } in
            self.0[kind(Role::Crowd(0))..].iter_mut().filter(|tree| !tree.entries.is_empty())
        {
            groups.resize(2 * entries.len().div_ceil(FEW).next_power_of_two(), Group::of(&entries[0]));
            arrange(entries, groups, 0);
        }
    }

    /// The nearest foe of `agent` that is still alive, and whose box overlaps `region`.
    pub fn foe_in(&self, actors: &[Actor], actor: &Actor, region: Bounds) -> Option<AgentId> {
        let foes = match actor.role {
            Role::Player => Role::Guard(0),
            Role::Guard(_) => Role::Player,
            rivals => rivals,
        };
        let Tree { entries, groups } = &self.0[kind(foes)];
        let mut query = Query { actors, role: actor.role, feet: actor.position(), region, best: None };
        query.search(entries, groups, 0);
        query.best.map(|(_, (_, id))| id)
    }
}

fn kind(role: Role) -> usize {
    match role {
        Role::Player => 0,
        Role::Guard(_) => 1,
        Role::Crowd(_) => 2,
        Role::Squad(_) => 3,
    }
}

/// Sorts `entries` into halves, and those again, and describes them in the group at `index`.
fn arrange(entries: &mut [Entry], groups: &mut [Group], index: usize) {
    if entries.len() <= FEW {
        groups[index] = entries.iter().map(Group::of).fold(Group::of(&entries[0]), Group::join);
        return;
    }
    let sample = entries.iter().step_by(entries.len() / FEW);
    let size = sample.fold(Bounds::EMPTY, |all, entry| all.including(entry.feet)).size();
    let middle = entries.len() / 2;
    if size.x >= size.y {
        entries.select_nth_unstable_by(middle, |a, b| a.feet.x.total_cmp(&b.feet.x).then(a.id.cmp(&b.id)));
    } else {
        entries.select_nth_unstable_by(middle, |a, b| a.feet.y.total_cmp(&b.feet.y).then(a.id.cmp(&b.id)));
    }
    let (first, second) = entries.split_at_mut(middle);
    arrange(first, groups, 2 * index + 1);
    arrange(second, groups, 2 * index + 2);
    groups[index] = groups[2 * index + 1].join(groups[2 * index + 2]);
}

impl Group {
    fn of(entry: &Entry) -> Self {
        let first = (entry.bounds.min.x, entry.id);
        Self { feet: Bounds::at(entry.feet), bounds: entry.bounds, role: Some(entry.role), first }
    }

    fn join(self, other: Self) -> Self {
        Self {
            feet: self.feet.union(other.feet),
            bounds: self.bounds.union(other.bounds),
            role: self.role.filter(|_| self.role == other.role),
            first: if other.first < self.first { other.first } else { self.first },
        }
    }
}

impl Query<'_> {
    fn search(&mut self, entries: &[Entry], groups: &[Group], index: usize) {
        if entries.len() <= FEW || groups.is_empty() {
            for entry in entries {
                if let Some(rank) = self.hope(&Group::of(entry))
                    && self.actors[entry.id.0].is_alive()
                {
                    self.best = Some(rank);
                }
            }
            return;
        }
        let (first, second) = entries.split_at(entries.len() / 2);
        let mut halves = [(first, 2 * index + 1), (second, 2 * index + 2)]
            .map(|(half, index)| (self.hope(&groups[index]), half, index));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (hope, half, index) in halves {
            if hope.is_some_and(|hope| self.best.is_none_or(|best| hope < best)) {
                self.search(half, groups, index);
            }
        }
    }

    /// The best that any of `group` could be, if that is better than the best so far.
    #[inline]
    fn hope(&self, group: &Group) -> Option<(f64, Order)> {
        if group.role == Some(self.role) || !group.bounds.overlaps(&self.region) {
            return None;
        }
        let (min, max) = (group.feet.min, group.feet.max);
        let nearest = Vec2::new(self.feet.x.max(min.x).min(max.x), self.feet.y.max(min.y).min(max.y));
        Some((nearest.distance(self.feet), group.first))
            .filter(|&hope| self.best.is_none_or(|best| hope < best))
    }
}

//! Halves a graph again and again, each time where the fewest passages cross.

use crate::nav::graph::{EdgeEnd, neighbour};
use crate::sim::{Side, Vec2};

/// Each half has at least this share of the edge ends.
const LEAST_SHARE: f64 = 0.35;
/// A graph that cannot be halved across this many passages is left whole.
const WIDEST_CUT: usize = 1500;

/// An edge end has up to three links: the walk to its left, the walk to its right, and its edge.
const LINKS: usize = 3;
/// How many passages each stands for.
const WIDTHS: [i8; LINKS] = [2, 2, 1];
/// Which link it is from its other end.
const REVERSE: [usize; LINKS] = [1, 0, 2];
const NO_END: u32 = u32::MAX;

/// The districts, each after its halves.
#[derive(Default)]
pub(super) struct Split {
    /// The halves of each district; none for a leaf.
    pub halves: Vec<Option<[u32; 2]>>,
    /// For each edge end, its leaf.
    pub leaves: Vec<u32>,
}

/// Returns none if some district has no narrow place. `points` has each edge end's position.
pub(super) fn split(ends: &[EdgeEnd], points: &[Vec2], leaf_ends: usize) -> Option<Split> {
    let vertex = |index: usize| {
        let [left, right] =
            Side::BOTH.map(|side| neighbour(ends, index, side, false).map_or(NO_END, |to| to.0 as u32));
        Vertex { links: [left, right, ends[index].other], ..Vertex::default() }
    };
    let mut network = Network { vertices: (0..ends.len()).map(vertex).collect(), sweep: 0 };
    let mut members: Vec<Member> =
        (0..).zip(points).map(|(end, at)| ([at.x as f32, at.y as f32], end)).collect();
    let mut split = Split { halves: Vec::new(), leaves: vec![0; ends.len()] };
    split.add(&mut network, &mut members, leaf_ends)?;
    Some(split)
}

/// An edge end's position on each axis, and its index.
type Member = ([f32; 2], u32);

impl Split {
    /// Adds the district of `members` and all within it, and returns its index.
    fn add(&mut self, network: &mut Network, members: &mut [Member], leaf_ends: usize) -> Option<u32> {
        let halves = if members.len() <= leaf_ends {
            for &(_, end) in members.iter() {
                self.leaves[end as usize] = self.halves.len() as u32;
            }
            None
        } else {
            let (first, second) = network.halve(members)?;
            Some([self.add(network, first, leaf_ends)?, self.add(network, second, leaf_ends)?])
        };
        self.halves.push(halves);
        Some(self.halves.len() as u32 - 1)
    }
}

/// The narrowest cut between a district's two ends is where the greatest flow between them runs full.
struct Network {
    vertices: Vec<Vertex>,
    /// How many times paths have been looked for.
    sweep: u32,
}

#[derive(Clone, Copy, Default)]
struct Vertex {
    /// The links that have not been cut.
    links: [u32; LINKS],
    /// How much more may flow out along each.
    room: [i8; LINKS],
    part: Part,
    /// The position along the axis of the flow.
    position: f32,
    /// The last sweep that came here.
    seen: u32,
    /// For each axis, whether it is before the cut.
    is_first: [bool; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Part {
    Source,
    #[default]
    Middle,
    Sink,
}

impl Network {
    /// Sorts `members` into two halves, and cuts the links between them.
    fn halve<'a>(&mut self, members: &'a mut [Member]) -> Option<(&'a mut [Member], &'a mut [Member])> {
        let across = self.cut(members, 0, WIDEST_CUT);
        let down = self.cut(members, 1, across.unwrap_or(WIDEST_CUT));
        let axis = down.map(|_| 1).or(across.map(|_| 0))?;
        let mut count = 0;
        for index in 0..members.len() {
            let end = members[index].1 as usize;
            if !self.vertices[end].is_first[axis] {
                continue;
            }
            members.swap(count, index);
            count += 1;
            for (link, other) in self.vertices[end].links.into_iter().enumerate() {
                if other != NO_END && !self.vertices[other as usize].is_first[axis] {
                    self.vertices[end].links[link] = NO_END;
                    self.vertices[other as usize].links[REVERSE[link]] = NO_END;
                }
            }
        }
        Some(members.split_at_mut(count))
    }

    /// Finds the narrowest cut along `axis`, and returns its width if that is less than `limit`.
    fn cut(&mut self, members: &mut [Member], axis: usize, limit: usize) -> Option<usize> {
        let in_order = |a: &Member, b: &Member| a.0[axis].total_cmp(&b.0[axis]).then(a.1.cmp(&b.1));
        let first_middle = ((members.len() as f64 * LEAST_SHARE) as usize).max(1);
        let sinks = members.len() - first_middle;
        members.select_nth_unstable_by(first_middle, in_order);
        members[first_middle..].select_nth_unstable_by(sinks - first_middle, in_order);
        for (rank, &(at, end)) in members.iter().enumerate() {
            let vertex = &mut self.vertices[end as usize];
            vertex.room = WIDTHS;
            vertex.position = at[axis];
            vertex.part = match rank {
                _ if rank < first_middle => Part::Source,
                _ if rank < sinks => Part::Middle,
                _ => Part::Sink,
            };
        }
        let leads_on = |&end: &u32| {
            let links = self.vertices[end as usize].links;
            links.iter().any(|&other| other != NO_END && self.vertices[other as usize].part != Part::Source)
        };
        let sources: Vec<u32> =
            members[..first_middle].iter().map(|member| member.1).filter(leads_on).collect();
        let width = self.fill(&sources, limit)?;
        for &(_, end) in members.iter() {
            let vertex = &mut self.vertices[end as usize];
            vertex.is_first[axis] = vertex.part == Part::Source || vertex.seen == self.sweep;
        }
        Some(width)
    }

    /// Sends all that it can from `sources`, if that is less than `limit`. The last sweep sees what is before the cut.
    fn fill(&mut self, sources: &[u32], limit: usize) -> Option<usize> {
        let mut path = Vec::new();
        let mut flow = 0;
        while flow < limit {
            self.sweep += 1;
            let before = flow;
            for &source in sources {
                while flow < limit && self.send(source, &mut path) {
                    flow += 1;
                }
            }
            if flow == before {
                return Some(flow);
            }
        }
        None
    }

    /// Sends one more unit from `source`, if it finds a way through edge ends that this sweep has not seen.
    fn send(&mut self, source: u32, path: &mut Vec<(u32, usize)>) -> bool {
        path.clear();
        let mut end = source;
        while self.vertices[end as usize].part != Part::Sink {
            self.vertices[end as usize].seen = self.sweep;
            if let Some(link) = self.way_on(end) {
                path.push((end, link));
                end = self.vertices[end as usize].links[link];
            } else if let Some((before, _)) = path.pop() {
                end = before;
            } else {
                return false;
            }
        }
        for &(end, link) in path.iter() {
            let other = self.vertices[end as usize].links[link];
            self.vertices[end as usize].room[link] -= 1;
            self.vertices[other as usize].room[REVERSE[link]] += 1;
        }
        true
    }

    /// The link with room that leads furthest along the axis.
    #[inline]
    fn way_on(&self, end: u32) -> Option<usize> {
        let vertex = &self.vertices[end as usize];
        let mut best = None;
        for link in 0..LINKS {
            if let Some(other) = self.vertices.get(vertex.links[link] as usize)
                && vertex.room[link] > 0
                && other.part != Part::Source
                && other.seen != self.sweep
                && best.is_none_or(|(_, furthest)| other.position > furthest)
            {
                best = Some((link, other.position));
            }
        }
        best.map(|(link, _)| link)
    }
}

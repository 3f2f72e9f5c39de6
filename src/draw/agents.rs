//! Describes a playtest: its markers, its agents and its heat map.

use super::{Ink, Scene};
use crate::author::{Playtest, ProvenGraph};
use crate::behaviour::{Activity, Actor, Cast, MarkerId, MarkerKind, PlaytestSetup, Role};
use crate::sim::{Bounds, Geometry, Vec2, World};

pub(crate) fn ink_of(role: Role) -> Ink {
    match role {
        Role::Player => Ink::Player,
        Role::Guard(_) => Ink::Warning,
        Role::Crowd(index) | Role::Squad(index) => Ink::Follower(2 * index),
    }
}

impl Scene {
    /// With `names`, each marker is labelled.
    pub fn markers(&mut self, setup: &PlaytestSetup, selected: Option<MarkerId>, names: bool) {
        for marker_id @ (marker_kind, index) in setup.marker_ids() {
            let (at, alpha) = (setup.at(marker_id), if names { 1.0 } else { 0.45 });
            let ink = match marker_kind {
                _ if selected == Some(marker_id) => Ink::Selected,
                MarkerKind::Island | MarkerKind::Spawner | MarkerKind::PatrolPoint => {
                    ink_of(Role::Guard(index))
                }
                MarkerKind::Objective => Ink::Good,
                MarkerKind::Crowd | MarkerKind::Team => ink_of(Role::Squad(index)),
                MarkerKind::Ball => Ink::Route,
            };
            match marker_kind {
                MarkerKind::Island => {
                    let area = setup.islands[index].bounds();
                    self.fill(area.corners(), ink, 0.05 * alpha);
                    self.dashes(Geometry::rect(area).outline(), 1.0, ink, 0.8 * alpha);
                    if selected == Some(marker_id) {
                        self.dot(area.max, 5.0, ink, 1.0);
                    }
                }
                MarkerKind::Team => self.flag(at, ink),
                _ => {}
            }
            match marker_kind {
                MarkerKind::Island if !names => {}
                MarkerKind::Island => {
                    self.emblem(at, &[(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0)], ink, alpha)
                }
                MarkerKind::Spawner => {
                    self.emblem(at, &[(0.0, -8.0), (8.0, 0.0), (0.0, 8.0), (-8.0, 0.0)], ink, alpha)
                }
                MarkerKind::PatrolPoint => {
                    self.emblem(at, &[(-5.0, -8.0), (5.0, -8.0), (0.0, 1.0)], ink, alpha)
                }
                _ => self.dot(at, if names { 5.0 } else { 3.0 }, ink, alpha),
            }
            if names && (marker_kind != MarkerKind::PatrolPoint || selected == Some(marker_id)) {
                self.label(
                    at,
                    if marker_kind == MarkerKind::Team { 36.0 } else { 15.0 },
                    format!("{} {}", marker_kind.label(), index + 1),
                    ink,
                );
            }
        }
    }

    /// Marks the places where a body of `world` would satisfy a goal. On the ground they are a veil, which is a little
    /// higher for each `rank`, so that none hides another.
    pub fn places(&mut self, world: &World, lines: &[Vec<Vec2>], ink: Ink, rank: usize) {
        let (up, view) = (
            Vec2::new(0.0, -world.down() * (world.profile().height + 5.0 * rank as f64 * self.unit)),
            self.view,
        );
        for line in lines.iter().filter(|line| Bounds::around(line.iter().copied()).overlaps(&view)) {
            match line[..] {
                [only] => self.flag(only, ink),
                _ if world.profile().flies() => self.line(line.clone(), 1.0, ink, 0.22),
                _ => {
                    for part in line.windows(2) {
                        self.fill([part[0], part[1], part[1] + up, part[0] + up], ink, 0.16);
                    }
                    self.dashes(line.iter().map(|&point| point + up).collect(), 1.0, ink, 0.8);
                }
            }
        }
    }

    pub fn cast(&mut self, cast: &Cast) {
        let Some(size) = cast.play_state.actors.first().map(|agent| agent.graph.profile().height) else {
            return;
        };
        for objective in &cast.objectives {
            let post = |share: f64| {
                Bounds::between(
                    objective.at - Vec2::new(size / 6.0, 0.0),
                    objective.at + Vec2::new(size / 6.0, -1.3 * size * share),
                )
            };
            let ink = if objective.has_captured() { Ink::Good } else { Ink::Route };
            self.fill(post(objective.charge()).corners(), ink, 0.9);
            self.line(Geometry::rect(post(1.0)).outline(), 1.5, ink, 0.9);
            if objective.has_captured() {
                self.label(post(1.0).min, 12.0, "captured", ink);
            }
        }
        // The player and the leaders are drawn last, on top.
        let mut present: Vec<&Actor> =
            cast.play_state.actors.iter().filter(|agent| agent.activity != Activity::Absent).collect();
        present.sort_by_key(|agent| (agent.role == Role::Player, cast.is_leader(agent.id)));
        for agent in present {
            self.agent(agent, cast.is_leader(agent.id));
        }
        if let Some(ball) = cast.ball() {
            let lift = if cast.carrier().is_some() { 1.55 } else { 0.22 } * size;
            self.disc(ball - Vec2::new(0.0, lift), 0.22 * size, Ink::Route);
        }
    }

    fn agent(&mut self, agent: &Actor, is_leader: bool) {
        let (ink, own) = (ink_of(agent.role), agent.bounds());
        self.body(agent.graph.world(), &agent.body, ink, if agent.is_alive() { 1.0 } else { 0.3 });
        if let Some(wound) = agent.wind_up() {
            let reach = agent.reach().grown(0.0, -0.3 * own.size().y);
            self.fill(
                reach.corners(),
                if wound > 0.8 { Ink::Broken } else { ink },
                (0.15 + 0.6 * wound) as f32,
            );
        }
        let above = |across: f64, up: f64| own.min + Vec2::new(own.size().x * across, -own.size().y * up);
        if is_leader {
            for k in (0..3).map(f64::from) {
                self.fill(
                    [above(k / 3.0, 0.04), above((k + 0.5) / 3.0, 0.3), above((k + 1.0) / 3.0, 0.04)],
                    Ink::Route,
                    1.0,
                );
            }
        }
        if agent.is_alive() && agent.full_health > 1 {
            self.line(vec![above(0.0, 0.15), above(1.0, 0.15)], 3.0, Ink::Disabled, 0.8);
            self.line(
                vec![above(0.0, 0.15), above(f64::from(agent.health) / f64::from(agent.full_health), 0.15)],
                3.0,
                Ink::Good,
                1.0,
            );
        }
    }

    /// Draws each edge as thick and as bright as it is used, and where agents died or got stuck.
    pub fn heat(&mut self, playtest: &Playtest, proven_graphs: &[ProvenGraph]) {
        let most = playtest.uses.values().max().map_or(1.0, |&most| most as f32);
        for (id, &count) in &playtest.uses {
            let share = (count as f32 / most).sqrt();
            for (_, verdict) in proven_graphs
                .iter()
                .filter_map(|proven_graph| proven_graph.edges.get(id))
                .filter(|(_, v)| v.bounds.overlaps(&self.view))
            {
                self.marks.push(super::Mark::Line {
                    points: verdict.path.clone(),
                    width: 1.0 + 5.0 * share,
                    dashed: false,
                    ink: Ink::Heat(share),
                    alpha: 0.75,
                });
            }
        }
        let point = |&(x, y): &(i32, i32)| Vec2::new(x.into(), y.into());
        for (at, &count) in &playtest.died_at {
            self.dot(point(at), 3.0 + 2.0 * (count as f32).sqrt(), Ink::Broken, 0.5);
        }
        for at in playtest.stuck_at.keys().map(point) {
            self.cross(at, Ink::Broken);
            self.label(at, 18.0, "stuck", Ink::Broken);
        }
    }
}

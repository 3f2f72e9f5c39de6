//! Chooses what the canvas shows.

use crate::draw::{Emphasis, Ink, Mark, Scene};
use crate::editor::state::mode::Mode;
use crate::editor::tools::{self, Toolbox};
use crate::editor::view::View;
use crate::nav::{FollowerState, Terrain};
use crate::sim::{Body, Input, Side, Vec2};

/// With more followers than this, their routes and states are left out.
const FEW_FOLLOWERS: usize = 8;

pub fn describe(view: &View, toolbox: &Toolbox, scene: &mut Scene) {
    let settings = &view.settings;
    let (level, terrain) = (view.document.level(), view.shown.terrain());
    let in_view: Vec<_> = view.shapes.within(view.camera.view()).collect();
    scene.shapes(in_view.iter().copied(), settings.show_art && view.backdrop.is_some());
    scene.nodes(terrain, view.shown.atlas());
    let trial = view.play.trial.as_ref().filter(|_| view.mode == Mode::Play);
    let is_busy = view.mode == Mode::Edit
        || trial.is_some()
        || !view.selection.edges.is_empty()
        || view.play.errand.is_some()
        || view.question.is_some();
    scene.edges(
        view.shown.survey(),
        view.selection.edges.iter().copied().chain(view.hovered),
        |edge, verdict| match () {
            () if view.selection.edges.contains(&edge.id) => Some(Emphasis::Selected),
            () if view.hovered == Some(edge.id) => Some(Emphasis::Hovered),
            () if !view.shows_edge(edge, verdict) => None,
            () => Some(if is_busy { Emphasis::Faint } else { Emphasis::Normal }),
        },
    );
    if settings.show_numbers {
        scene.node_numbers(terrain, view.shown.atlas());
    }
    level.start.into_iter().for_each(|start| scene.flag(start, Ink::Good));
    if settings.show_reachability {
        for (nodes, ink, text) in [
            (&view.shown.reach().unreachable, Ink::Broken, "unreachable"),
            (&view.shown.reach().traps, Ink::Warning, "trap"),
        ] {
            for node in
                terrain.nodes_in(view.camera.view()).filter(|node| nodes.binary_search(&node.id()).is_ok())
            {
                scene.node(view.shown.atlas(), node.id(), 7.0, ink, 0.9);
                scene.label(node.point_at(node.bounds().centre().x), 14.0 * terrain.world.down(), text, ink);
            }
        }
    }
    if let Some(question) = &view.question {
        question.describe(view.shown, scene);
    }
    if let Some((recording, verdict)) = view.edge() {
        verdict.outcome.iter().for_each(|edge| scene.window(terrain, edge));
        view.ghost
            .body(&recording, terrain)
            .iter()
            .for_each(|body| scene.body(&terrain.world, body, Ink::Player, 0.4));
        scene.dot(verdict.path[0], 6.0, Ink::Selected, 1.0);
    }
    if let Some(cursor) = view.cursor.filter(|_| settings.show_jump_reach) {
        jump_reach(terrain, cursor, scene);
    }
    scene.markers(&level.playtest, view.selection.marker, view.mode == Mode::Edit);
    view.shown.problems.iter().for_each(|problem| scene.cross(problem.at, Ink::Broken));
    if let Some(trial) = view.play.trial.as_ref().filter(|_| settings.show_heat) {
        scene.heat(&trial.playtest, &view.shown.surveys);
    }
    match trial {
        Some(trial) => agents(trial, scene),
        None if view.mode == Mode::Play => bodies(view, scene),
        None => {}
    }
    tools::describe(view, toolbox, scene);
    // Nothing covers a reason.
    scene.marks.sort_by_key(|mark| matches!(mark, Mark::Label { ink: Ink::Broken, .. }));
}

fn agents(trial: &crate::editor::state::trial::Trial, scene: &mut Scene) {
    let encounter = &trial.playtest.encounter;
    let watched = trial.agent(trial.watched).filter(|agent| agent.is_alive());
    if let Some((agent, (end, _))) = watched.and_then(|agent| Some((agent, agent.follower().destination()?)))
    {
        scene.route(&agent.graph, agent.position(), agent.follower().route(), end);
    }
    scene.encounter(encounter);
    let you = trial.agent(encounter.taken_over()).filter(|agent| agent.is_alive());
    for (agent, text) in watched
        .filter(|agent| Some(agent.id()) != encounter.taken_over())
        .map(|agent| (agent, agent.activity().label()))
        .into_iter()
        .chain(you.map(|agent| (agent, "you".into())))
    {
        scene.line(
            crate::sim::Geometry::rect(agent.bounds().grown(1.5, 1.5)).outline(),
            1.5,
            Ink::Selected,
            1.0,
        );
        scene.label(Vec2::new(agent.position().x, agent.bounds().min.y), 22.0, text, Ink::Selected);
    }
}

fn bodies(view: &View, scene: &mut Scene) {
    let play = &view.play;
    let followers = play.followers.iter().filter_map(|(profile, follower)| {
        Some((*profile, &view.shown.surveys.get(*profile)?.graph, follower))
    });
    let mut followers: Vec<_> = followers.collect();
    followers.sort_by(|a, b| b.1.profile().height.total_cmp(&a.1.profile().height));
    for (_, graph, follower) in
        followers.iter().take(FEW_FOLLOWERS).filter(|f| play.errand.is_some() && !f.2.state().has_stopped())
    {
        follower
            .destination()
            .into_iter()
            .for_each(|(end, _)| scene.route(graph, follower.body().position(), follower.route(), end));
    }
    play.errand
        .and_then(|errand| view.shown.terrain().nearest(errand))
        .into_iter()
        .for_each(|goal| scene.flag(goal.position, Ink::Route));
    for (profile, graph, follower) in &followers {
        scene.body(graph.world(), follower.body(), Ink::Follower(*profile), 1.0);
        let is_trouble = matches!(follower.state(), FollowerState::NoRoute | FollowerState::Stuck);
        if followers.len() <= FEW_FOLLOWERS && (is_trouble || play.errand.is_some()) {
            let head = Vec2::new(
                follower.body().position().x,
                graph.world().body_bounds(follower.body().position()).min.y,
            );
            scene.label(
                head,
                11.0,
                follower.state().label(),
                if is_trouble { Ink::Warning } else { Ink::Follower(*profile) },
            );
        }
    }
    if play.recorder.has_take() {
        scene.line(play.recorder.path(), 2.5, Ink::Selected, 0.9);
    }
    scene.body(&view.shown.terrain().world, &play.body, Ink::Player, 1.0);
}

/// The highest and the lowest jump each way at full speed, from the cursor or the ground by it.
fn jump_reach(terrain: &Terrain, cursor: Vec2, scene: &mut Scene) {
    let (world, profile) = (&terrain.world, terrain.profile());
    let feet = terrain
        .nearest(cursor)
        .map(|place| place.position)
        .filter(|feet| feet.distance(cursor) < profile.height)
        .unwrap_or(cursor);
    for (side, held) in Side::BOTH.into_iter().flat_map(|side| [(side, true), (side, false)]) {
        let (mut body, mut path) = (Body::grounded(feet, side.sign() * profile.run_speed), vec![feet]);
        while path.len() < 4 * world.tick_rate() as usize
            && !body.is_dead()
            && (path.len() == 1 || !body.on_ground())
        {
            // Letting go at the top of each rise makes the next press an air jump.
            let at_apex = body.held.has(Input::JUMP)
                && body.velocity().y * world.down() >= 0.0
                && body.air_jumps_used < profile.air_jumps;
            world.step(
                &mut body,
                Input::toward(Some(side)).with(Input::JUMP, path.len() == 1 || (held && !at_apex)),
            );
            path.push(body.position());
        }
        scene.dashes(path, if held { 2.0 } else { 1.0 }, Ink::Route, 0.9);
    }
    scene.body(world, &Body::new(feet), Ink::Route, 0.35);
}

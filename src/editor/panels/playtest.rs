//! Running a playtest, looking into an agent, and placing markers.

use egui::{RichText, Ui};

use super::inspector::marker;
use super::widgets::{capitalised, command_button, heading, muted, switch};
use crate::behaviour::{MarkerKind, Role};
use crate::document::counted;
use crate::draw::{Ink, ink_of};
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::state::mode::{Mode, Tool};
use crate::editor::theme::colour;
use crate::editor::view::View;

pub fn show(ui: &mut Ui, view: &View, out: &mut Actions) {
    let is_running = view.play.playtest_run.is_some() && view.mode == Mode::Play;
    ui.horizontal_wrapped(|ui| {
        if ui.button(if is_running { "Restart" } else { "Run" }).clicked() {
            out.push(Action::SetMode(Mode::Play));
            out.push(Action::StartPlaytest);
        }
        if is_running {
            command_button(ui, view, out, "Stop", false, Command::Playtest);
        }
        let label = ui.label(muted("Seed"));
        let mut seed = view.play.seed;
        if ui.add(egui::DragValue::new(&mut seed)).labelled_by(label.id).changed() {
            out.push(Action::SetSeed(seed));
        }
        switch(ui, view, out, "Heat map", |settings| &mut settings.show_heat).on_hover_text(
            "Edges go from thin blue to thick pink with use. Red dots are deaths, and crosses stuck agents.",
        );
    });
    if is_running {
        progress(ui, view);
        return agent(ui, view, out);
    }
    heading(ui, "Place");
    ui.horizontal_wrapped(|ui| {
        for marker_kind in MarkerKind::ALL {
            if ui
                .add(
                    egui::Button::new(capitalised(marker_kind.label()))
                        .selected(view.mode == Mode::Edit && view.tool == Tool::Marker(marker_kind)),
                )
                .clicked()
            {
                out.push(Action::SetMode(Mode::Edit));
                out.command(Command::Tool(Tool::Marker(marker_kind)));
            }
        }
    });
    if !view.document.level().playtest.has_agents() {
        ui.label(muted("Guards need a spawner and islands. A crowd needs only its place. Squads need two teams and a ball."));
    }
    problems(ui, view);
    marker::show(ui, view, out, None);
}

fn progress(ui: &mut Ui, view: &View) {
    let Some(playtest) = view.play.playtest_run.as_ref().map(|playtest_run| &playtest_run.playtest) else {
        return;
    };
    let deaths = counted(playtest.died_at.values().sum::<u64>() as usize, "death");
    let ink = if playtest.stuck.is_empty() { Ink::Text } else { Ink::Broken };
    ui.colored_label(
        colour(ink),
        format!("Tick {}: {} stuck, {deaths}", playtest.ticks, playtest.stuck.len()),
    );
    ui.horizontal_wrapped(|ui| {
        for (team, score) in playtest.encounter.scores().enumerate() {
            ui.label(
                RichText::new(format!("Team {}: {score}", team + 1))
                    .color(colour(ink_of(Role::Squad(team))))
                    .size(15.0),
            );
        }
    });
}

fn agent(ui: &mut Ui, view: &View, out: &mut Actions) {
    let Some(playtest_run) = &view.play.playtest_run else { return };
    let taken = playtest_run.playtest.encounter.taken_over();
    let Some(agent) = playtest_run.agent(playtest_run.watched.or(taken)) else {
        heading(ui, "Agent");
        ui.label(muted("Click one to see its state, its reasons and its route."));
        return;
    };
    let (id, role) = (agent.id, agent.role);
    let side = match role {
        Role::Player => "the player".into(),
        Role::Guard(spawner) => format!("a guard of spawner {}", spawner + 1),
        Role::Crowd(crowd) => format!("of crowd {}", crowd + 1),
        Role::Squad(team) => format!("of team {}", team + 1),
    };
    heading(ui, &format!("Agent {id}, {side}"));
    ui.label(format!("{}, health {}", capitalised(&agent.activity.label()), agent.health));
    let route =
        Vec::from_iter(playtest_run.follower(agent).route().take(8).map(|edge| format!("#{edge}"))).join(" ");
    let moving = capitalised(playtest_run.follower(agent).state().label())
        + if route.is_empty() { "" } else { "; its route is edges " }
        + &route;
    let mut lines = playtest_run.playtest.encounter.cast.explain(id);
    lines.extend((taken != Some(id)).then_some(moving));
    let may_take = matches!(role, Role::Player | Role::Squad(_));
    if may_take && ui.button(if taken == Some(id) { "Hand back" } else { "Take over" }).clicked() {
        out.push(Action::Control(Some(id).filter(|_| taken != Some(id))));
    }
    for line in lines {
        ui.label(muted(line));
    }
}

fn problems(ui: &mut Ui, view: &View) {
    for problem in view.shown.problems.iter().take(5) {
        ui.colored_label(colour(Ink::Broken), problem.to_string());
    }
}

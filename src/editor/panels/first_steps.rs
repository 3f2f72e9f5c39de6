//! The first steps: a card over the level that asks for one thing at a time, and goes on when that is done.

use egui::{Rect, RichText, Ui};

use super::widgets::muted;
use crate::author::middle_of;
use crate::draw::Ink;
use crate::editor::action::{Action, Actions};
use crate::editor::command::Command;
use crate::editor::keymap::Does;
use crate::editor::state::controls::Control;
use crate::editor::state::layout::Panel;
use crate::editor::state::lesson::Lesson;
use crate::editor::state::mode::Mode;
use crate::editor::theme::colour;
use crate::editor::view::View;
use crate::nav::{Follower, Origin};
use crate::sim::Input;

pub fn show(ctx: &egui::Context, canvas: Rect, view: &View, out: &mut Actions) {
    let Some(lesson) = view.lesson.filter(|&lesson| lesson != Lesson::Over) else { return };
    let is_settled = !view.document.in_gesture() && !view.is_behind() && setback(view, lesson).is_none();
    if let Some(next) = after(view, lesson).filter(|_| is_settled) {
        begin(view, out, next);
    }
    let width = (canvas.width() - 50.0).clamp(200.0, 660.0);
    let area = egui::Area::new("first steps".into()).pivot(egui::Align2::CENTER_TOP);
    area.fixed_pos(canvas.center_top() + egui::vec2(0.0, 8.0)).show(ctx, |ui| {
        egui::Frame::popup(ui.style()).inner_margin(egui::Margin::symmetric(14, 9)).show(ui, |ui| {
            ui.set_width(width);
            card(ui, view, out, lesson);
        });
    });
}

fn is_baked(view: &View) -> bool {
    view.shown.proven_graph().edges.values().any(|(edge, _)| edge.origin == Origin::Baked)
}

/// What has been done that has to be undone before `lesson` can go on.
fn setback(view: &View, lesson: Lesson) -> Option<&'static str> {
    if lesson < Lesson::Export
        && view.document.level().shapes.len() < view.document.saved().level.shapes.len()
    {
        Some("A piece of the level is gone, and these steps need it.")
    } else {
        (lesson < Lesson::Bake && is_baked(view))
            .then_some("That was a bake, which finds every edge for you. It comes in a moment.")
    }
}

/// The lesson to go on to, once this one is done, or to go back to, if what that did is undone.
fn after(view: &View, lesson: Lesson) -> Option<Lesson> {
    let (shown, terrain) = (view.shown, view.shown.terrain());
    let (proven_graph, home) = (shown.proven_graph(), terrain.start(shown.content.level.start)?.node);
    let has_way_up =
        proven_graph.graph.edges().iter().any(|edge| edge.from.node == home && edge.to.node != home);
    let is_up = |(_, hugger): &(usize, Follower)| {
        terrain.node_under(hugger.body(), view.level_state()).is_some_and(|node| node != home)
    };
    let is_replayed = view.edge().is_some_and(|(edge, _)| view.ghost.tick(&edge) == edge.inputs.len());
    let is_moved = view.document.level().shapes != view.document.saved().level.shapes;
    let (is_done, next) = match lesson {
        Lesson::Record => {
            (has_way_up && (view.edge().is_some() || view.play.followers.iter().any(is_up)), Lesson::Replay)
        }
        Lesson::Replay if !has_way_up => (true, Lesson::Record),
        Lesson::Replay => (is_replayed, Lesson::Delete),
        Lesson::Delete => (!has_way_up, Lesson::Bake),
        Lesson::Bake if is_baked(view) => (true, Lesson::Move),
        Lesson::Bake => (has_way_up, Lesson::Delete),
        Lesson::Move | Lesson::Repair if !is_baked(view) => (true, Lesson::Bake),
        Lesson::Move => (shown.broken_count() > 0, Lesson::Repair),
        // Undo mends the edges too, but repairs nothing.
        Lesson::Repair if !is_moved && view.document.path().is_none() => {
            (shown.broken_count() == 0, Lesson::Move)
        }
        Lesson::Repair => (shown.broken_count() == 0, Lesson::Export),
        Lesson::Export if shown.broken_count() > 0 => (true, Lesson::Repair),
        Lesson::Export => (view.has_exported, Lesson::Done),
        Lesson::Done | Lesson::Over => return None,
    };
    is_done.then_some(next)
}

/// Sets the scene for `lesson`.
fn begin(view: &View, out: &mut Actions, lesson: Lesson) {
    out.push(Action::SetLesson(lesson));
    match lesson {
        Lesson::Replay => {
            out.0.extend(view.play.recording.then_some(Action::Command(Command::Record)));
            out.push(Action::Show(Panel::Timeline));
        }
        Lesson::Record | Lesson::Bake => {
            let terrain = view.shown.terrain();
            let home = terrain.start(view.document.level().start).map(|place| place.node);
            let is_home = terrain.node_under(&view.play.body, view.level_state()) == home;
            let widest = terrain
                .nodes
                .iter()
                .filter(|node| Some(node.id()) != home)
                .max_by(|a, b| a.length().total_cmp(&b.length()));
            out.0.extend(widest.filter(|_| is_home).map(|node| Action::Respawn(middle_of(node))));
            out.0.extend([0, 1].map(|count| Action::SetFollowers(0, count)));
        }
        Lesson::Export => out.push(Action::SetMode(Mode::Play)),
        _ => {}
    }
}

fn card(ui: &mut Ui, view: &View, out: &mut Actions, lesson: Lesson) {
    let (title, mut why, mut deed) = words(view, lesson);
    if let Some(setback) = setback(view, lesson) {
        (why, deed) = (
            setback,
            format!("Press {} until that is undone.", view.keymap.first_key(&Does::Do(Command::Undo))),
        );
    }
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.horizontal(|ui| {
        if lesson != Lesson::Done {
            ui.label(muted(format!("{} of {}", lesson as u8 + 1, Lesson::Done as u8)));
        }
        ui.label(RichText::new(title).size(15.0).strong());
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui.button(if lesson == Lesson::Done { "Close" } else { "Skip" }).clicked() {
                out.push(Action::SetLesson(Lesson::Over));
            }
            for (label, command) in [("Open the demo", Command::OpenDemo), ("Open my map", Command::Open)] {
                if ui.button(label).clicked() {
                    out.command(command);
                }
            }
        });
    });
    ui.label(RichText::new(why).size(13.5));
    ui.label(RichText::new(deed).size(13.5).color(colour(Ink::Route)));
}

/// The lesson's title, what there is to know, and what to do now.
fn words(view: &View, lesson: Lesson) -> (&'static str, &'static str, String) {
    let key = |command| view.keymap.first_key(&Does::Do(command));
    let [left, right, jump] = [Input::LEFT, Input::RIGHT, Input::JUMP]
        .map(|button| view.keymap.first_key(&Does::Hold(Control::Button(button))));
    let is_playing = view.mode == Mode::Play;
    match lesson {
        Lesson::Record => (
            "Teach it a jump",
            "You are white. The pink hugger wants to reach you. It can walk along a coloured surface, a node, but it knows no way up to yours.",
            match () {
                _ if !is_playing => format!("Press {} to play.", key(Command::SwitchMode)),
                _ if !view.play.hug => format!("Press {} to have it chase you.", key(Command::Hug)),
                _ if !view.play.recording => format!("Press {} to start recording.", key(Command::Record)),
                _ => format!(
                    "Run off the ledge with {left}. Then hold {right} and {jump} to jump back up, and wait for it."
                ),
            },
        ),
        Lesson::Replay => (
            "Look at the edge",
            "It got to you. Your jump is now an edge: the buttons that you held, tick by tick, which any enemy can press.",
            "Click the blue arc of your jump to replay it.".into(),
        ),
        Lesson::Delete => (
            "Take it away",
            "A ghost replays the edge, and the Timeline shows its buttons. An edge that you do not like can go.",
            match view.edge() {
                Some((_, verdict))
                    if verdict.path.first().map(|feet| feet.y) > verdict.path.last().map(|feet| feet.y) =>
                {
                    format!("Press {}.", key(Command::Delete))
                }
                _ => format!(
                    "Click each arc that leads up from the ground, and press {}.",
                    key(Command::Delete)
                ),
            },
        ),
        Lesson::Bake => (
            "Bake the rest",
            "With no edge, the hugger is stranded again. You need not record every jump: a bake finds them by simulation.",
            format!("Press {}, or click Bake.", key(Command::Bake)),
        ),
        Lesson::Move => (
            "Change the level",
            "Now it follows you anywhere, so try to get away. Levels change, though, and hopgraph replays the edges when they do.",
            match is_playing {
                true => format!("When you are ready, press {} to edit.", key(Command::SwitchMode)),
                false => "Drag the small platform in the middle a little to the left.".into(),
            },
        ),
        Lesson::Repair => (
            "Repair what broke",
            "The red edges no longer land, and Problems says why. A repair looks for a move like each that works now.",
            format!(
                "Press {}. If some stay red, the gap is too wide: press {} until it is back, and move it less.",
                key(Command::Repair),
                key(Command::Undo)
            ),
        ),
        Lesson::Export if !view.notices.stale.is_empty() => (
            "Bake once more",
            "No edge is broken now. A platform in a new place may allow new jumps, though, and only a bake finds those.",
            format!("Press {} again.", key(Command::Bake)),
        ),
        Lesson::Export => (
            "Export it",
            "A game loads the edges from one file, and its enemies follow them with your own controller.",
            format!("Press {}, and choose where the file goes.", key(Command::Export)),
        ),
        Lesson::Done | Lesson::Over => (
            "That is the whole loop",
            "Record or bake, inspect, try it in hug mode, and export. Tiled, LDtk and Godot levels open as they are.",
            format!(
                "Open a map of your own, or the demo, which has lifts, doors and springs. {} opens the guide.",
                key(Command::Guide)
            ),
        ),
    }
}

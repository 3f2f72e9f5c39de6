//! What each action does.

use super::action::{Action, Actions};
use super::app::App;
use super::command::Command;
use super::state::mode::Mode;
use super::state::question::Question;

impl App {
    pub fn act_on(&mut self, actions: Actions) {
        for action in actions.0 {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: Action) {
        let shown = self.analysis.shown();
        match action {
            Action::Command(command) => self.perform(command),
            Action::Apply(edit, then) => {
                if self.apply(&edit) {
                    self.act_on(Actions(then));
                }
            }
            Action::Preview(widget, edit) => _ = self.preview(widget, &edit),
            Action::EndGesture => self.document.end_gesture(),
            Action::CancelTool => _ = self.cancel_tool(),
            Action::Say(text, ink) => self.say(text, ink),
            Action::SetCursor(icon) => self.ctx.set_cursor_icon(icon),

            Action::Select(selection) => self.selection = selection,
            Action::SelectLastShapes(count) => self.select_last(count),
            Action::Hover(edge) => self.hovered = Some(edge),
            Action::LookAt(point) => self.camera.look_at(point),
            Action::Reveal(bounds) => self.camera.reveal(bounds),
            Action::Show(tab) => self.tab = tab,
            Action::SetMode(mode) => self.set_mode(mode),
            Action::ChooseProfile(index) => self.choose_profile(index),
            Action::SetSettings(settings) => self.settings = settings,
            Action::SetFilter(filter) => self.filter = filter,
            Action::SetGhost(ghost) => self.ghost = ghost,
            Action::AskWhyNot => self.question = Some(Question::default()),
            Action::PickForWhyNot(place) => {
                if let Some(question) = &mut self.question {
                    question.pick(shown, place);
                }
            }

            Action::Respawn(at) => self.play.respawn(shown, at),
            Action::SendFollowers(to) => self.play.send_followers(shown, to),
            Action::SetFollowers(profile, count) => self.play.set_count(shown, profile, count),
            Action::TakeOver(tick) => {
                self.set_mode(Mode::Play);
                if let Some((edge, _)) = self.view().edge() {
                    self.play.take_over(self.analysis.shown(), &edge, tick);
                }
            }
            Action::SetSeed(seed) => self.play.seed = seed,
            Action::StartPlaytest => self.start_playtest(),
            Action::Watch(agent) => {
                if let Some(trial) = &mut self.play.trial {
                    trial.watched = agent;
                }
            }
            Action::Control(agent) => {
                if let Some(trial) = &mut self.play.trial {
                    trial.playtest.encounter.take_over(agent);
                }
            }

            Action::KeepBaked(live) => {
                self.baker.live = live;
                if live {
                    self.perform(Command::Bake);
                }
            }
            Action::CancelBake => self.baker.cancel(),
            Action::Repair(edges) => self.repair(|id| edges.contains(&id)),
            Action::Import(rules) => _ = self.import(rules),
            Action::Leave(next) => self.leave_for(next),
            Action::AskPath(purpose) => self.ask_path(purpose),
        }
    }
}

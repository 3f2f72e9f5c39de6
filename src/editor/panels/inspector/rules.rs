//! What the selected shapes do: move, come and go, crumble, throw, slip or carry.

use egui::{Id, Response, Ui};
use egui_phosphor::regular as icon;

use crate::document::Edit;
use crate::editor::action::{Action, Actions};
use crate::editor::panels::gates;
use crate::editor::panels::widgets::{heading, icon_button, muted, number, ticks};
use crate::editor::view::View;
use crate::sim::{Crumble, Cycle, GRIPS, MAX_SPEED, Motion, Properties, Shape, Starts, Surface, Vec2};

/// What a rule starts as: ice, a belt at this share of the running speed, and a spring at this many times the jump's speed.
const ICE: f64 = 0.2;
const BELT: f64 = 0.4;
const SPRING: f64 = 1.6;
/// How many keys are listed.
const MOST_KEYS: usize = 40;

/// It shows the first shape's rules. One that is changed is given to them all.
pub fn show(ui: &mut Ui, view: &View, out: &mut Actions, chosen: &[Shape]) {
    let Some(first) = chosen.first() else { return };
    let mut rules = first.properties.clone();
    heading(ui, "What it does");
    let is_switched = ui.horizontal_wrapped(|ui| switches(ui, view, first, &mut rules)).inner;
    let mut fields = Fields::default();
    if let Some(motion) = &mut rules.motion {
        heading(ui, "Motion");
        fields.starts(ui, view, out, motion);
        fields.motion(ui, out, motion);
    }
    if let Some(gate) = &mut rules.gate {
        heading(ui, "Gate");
        fields.is_clicked |= gates::choose(ui, view, out, gate, ["There while shut", "while open"]);
    }
    fields.others(ui, &mut rules);
    let edit =
        || Edit::SetShapes(chosen.iter().map(|shape| changed(shape, &first.properties, &rules)).collect());
    match fields.changed {
        _ if is_switched || fields.is_clicked => out.apply(edit()),
        Some(widget) => out.preview(widget, edit()),
        None => {}
    }
}

/// `shape`, with each rule that differs between `before` and `after`.
fn changed(shape: &Shape, before: &Properties, after: &Properties) -> Shape {
    fn take<T: PartialEq + Clone>(own: &mut T, before: &T, after: &T) {
        if before != after {
            own.clone_from(after);
        }
    }
    let mut shape = shape.clone();
    let own = &mut shape.properties;
    take(&mut own.motion, &before.motion, &after.motion);
    take(&mut own.gate, &before.gate, &after.gate);
    take(&mut own.cycle, &before.cycle, &after.cycle);
    take(&mut own.crumble, &before.crumble, &after.crumble);
    take(&mut own.spring, &before.spring, &after.spring);
    take(&mut own.surface.grip, &before.surface.grip, &after.surface.grip);
    take(&mut own.surface.belt, &before.surface.belt, &after.surface.belt);
    shape
}

/// A checkbox for each rule. True if one was switched.
fn switches(ui: &mut Ui, view: &View, shape: &Shape, rules: &mut Properties) -> bool {
    fn switch<T>(ui: &mut Ui, label: &str, tip: &str, rule: &mut Option<T>, new: impl FnOnce() -> T) {
        let mut is_on = rule.is_some();
        if ui.checkbox(&mut is_on, label).on_hover_text(tip).changed() {
            *rule = is_on.then(new);
        }
    }
    let (before, profile, second) =
        (rules.clone(), view.shown.terrain().profile(), view.document.level().tick_rate);
    let there_and_back = || {
        let far = Vec2::new(shape.bounds().size().x.max(profile.jump_distance()).round(), 0.0);
        let keys = [(0, Vec2::ZERO), (1, Vec2::ZERO), (4, far), (5, far), (8, Vec2::ZERO)];
        Motion {
            keys: keys.map(|(halves, offset)| (halves * second / 2, offset)).into(),
            phase: 0,
            starts: Starts::Always,
        }
    };
    switch(
        ui,
        "Moves",
        "It carries and pushes bodies, and can crush them.",
        &mut rules.motion,
        there_and_back,
    );
    switch(
        ui,
        "Gate",
        "The game or a switch puts it there and takes it away: a door, a bridge.",
        &mut rules.gate,
        || gates::first(view),
    );
    switch(ui, "Blinks", "It comes and goes by the clock.", &mut rules.cycle, || Cycle {
        on: 3 * second / 2,
        off: second,
        phase: 0,
    });
    switch(ui, "Crumbles", "It goes a while after it is stood on.", &mut rules.crumble, || Crumble {
        after: second / 2,
        back: 3 * second,
    });
    let lift = Vec2::new(0.0, (-SPRING * profile.jump_speed.max(1.0) * profile.gravity.signum()).round());
    switch(ui, "Spring", "Standing or landing on it sets a body's velocity.", &mut rules.spring, || lift);
    let (mut grip, mut belt) = rules.surface.keys();
    switch(ui, "Ice", "Speeding up and braking are weaker on it.", &mut grip, || ICE);
    switch(ui, "Belt", "It adds its speed to a body's.", &mut belt, || (BELT * profile.run_speed).ceil());
    rules.surface = Surface::new(grip, belt);
    *rules != before
}

/// What was done to the fields in this frame.
#[derive(Default)]
struct Fields {
    changed: Option<Id>,
    is_clicked: bool,
}

impl Fields {
    fn note(&mut self, field: Response) {
        self.changed = self.changed.or(field.changed().then_some(field.id));
    }

    fn phase(&mut self, ui: &mut Ui, label: &str, phase: &mut i32) {
        let label = ui.label(muted(label));
        let field = ui.add(egui::DragValue::new(phase).update_while_editing(false)).labelled_by(label.id);
        self.note(field.on_hover_text("Ticks that are added to the clock for this shape"));
    }

    fn starts(&mut self, ui: &mut Ui, view: &View, out: &mut Actions, motion: &mut Motion) {
        let before = motion.starts.clone();
        let gated = Starts::Gate(before.gate().cloned().unwrap_or_else(|| gates::first(view).name));
        ui.horizontal_wrapped(|ui| {
            ui.label(muted("Runs"));
            for (starts, label, tip) in [
                (Starts::Always, "always", "It goes by the level's clock."),
                (
                    Starts::Ridden,
                    "when ridden",
                    "It rests at its first key until a body stands on it, and then runs once.",
                ),
                (
                    gated,
                    "by a gate",
                    "It runs while the gate is open, and stops where it is when that shuts.",
                ),
            ] {
                ui.selectable_value(&mut motion.starts, starts, label).on_hover_text(tip);
            }
        });
        match &mut motion.starts {
            Starts::Always => {}
            Starts::Ridden => motion.phase = 0,
            Starts::Gate(name) => {
                ui.horizontal(|ui| {
                    ui.label(muted("While"));
                    gates::pick(ui, view, "starts", name);
                    ui.label(muted("is open"));
                });
                gates::settings_of(ui, view, out, name, "starts");
            }
        }
        self.is_clicked |= motion.starts != before;
    }

    fn motion(&mut self, ui: &mut Ui, out: &mut Actions, motion: &mut Motion) {
        ui.label(muted("Drag a diamond on the canvas. Double-click the path for another key."));
        let (mut doomed, count) = (None, motion.keys.len());
        for index in 0..count.min(MOST_KEYS) {
            ui.horizontal(|ui| {
                let (mut tick, earliest) =
                    (motion.keys[index].0, index.checked_sub(1).map_or(0, |last| motion.keys[last].0 + 1));
                self.note(ticks(ui, "At", &mut tick));
                // The later keys go along, so that they stay in order.
                let later = i64::from(tick.max(earliest)) - i64::from(motion.keys[index].0);
                for key in &mut motion.keys[index..] {
                    key.0 = (i64::from(key.0) + later) as u32;
                }
                self.note(number(ui, "x by", &mut motion.keys[index].1.x));
                self.note(number(ui, "y by", &mut motion.keys[index].1.y));
                if icon_button(ui, icon::EYE, "Set the clock to this key").clicked() {
                    out.push(Action::SetClock(motion.clock_of(index)));
                }
                if count > 2 && icon_button(ui, icon::TRASH, "Remove this key").clicked() {
                    doomed = Some(index);
                }
            });
        }
        ui.horizontal(|ui| {
            if motion.starts != Starts::Ridden {
                self.phase(ui, "Phase", &mut motion.phase);
            }
            if ui.button("Add a key").on_hover_text("A pause at the end").clicked() {
                let (end, offset) = motion.keys[count - 1];
                motion.keys.push((end + (end / count as u32).max(1), offset));
                self.is_clicked = true;
            }
        });
        if let Some(index) = doomed {
            motion.keys.remove(index);
            self.is_clicked = true;
        }
    }

    fn others(&mut self, ui: &mut Ui, rules: &mut Properties) {
        if let Some(Cycle { on, off, phase }) = &mut rules.cycle {
            ui.horizontal(|ui| {
                self.note(ticks(ui, "There for", on));
                self.note(ticks(ui, "gone for", off));
                self.phase(ui, "phase", phase);
            });
        }
        if let Some(Crumble { after, back }) = &mut rules.crumble {
            ui.horizontal(|ui| {
                self.note(ticks(ui, "Gone after", after));
                self.note(ticks(ui, "back after", back));
                ui.label(muted(if *back == 0 { "never" } else { "ticks" }));
            });
        }
        if let Some(velocity) = &mut rules.spring {
            ui.horizontal(|ui| {
                self.note(number(ui, "Throws across", &mut velocity.x));
                self.note(number(ui, "down", &mut velocity.y));
                ui.label(muted("px/s"));
            });
        }
        let (grip, belt) = rules.surface.keys();
        let mut field = |ui: &mut Ui, label: &str, field: egui::DragValue| {
            let label = ui.label(muted(label));
            self.note(ui.add(field.update_while_editing(false)).labelled_by(label.id));
        };
        ui.horizontal(|ui| {
            if grip.is_some() {
                field(ui, "Grip", egui::DragValue::new(&mut rules.surface.grip).range(GRIPS).speed(0.005));
            }
            if belt.is_some() {
                let speed = egui::DragValue::new(&mut rules.surface.belt).range(-MAX_SPEED..=MAX_SPEED);
                field(ui, "Belt's speed", speed.suffix(" px/s"));
            }
        });
    }
}

//! A profile's numbers as sliders, in the units that a designer thinks in.

use std::ops::RangeInclusive;

use egui::{Response, SliderClamping, Ui};

use super::tips;
use crate::editor::panels::widgets::muted;
use crate::editor::state::presets::INSTANT;
use crate::sim::{FirstTick, Group, PARAMETERS, Parameter, ParameterId, Profile};

/// The width of a row's label, in points.
const LABEL: f32 = 98.0;

/// The accelerations that can be instant, and what each is called then.
const MAY_BE_INSTANT: [(ParameterId, &str); 3] =
    [(ParameterId::GroundAccel, "start"), (ParameterId::GroundDecel, "stop"), (ParameterId::AirAccel, "air")];

/// How long an acceleration takes once it is no longer instant, in seconds.
const USUAL_START: f64 = 0.125;

pub struct Sliders {
    /// With what has been changed in this frame.
    pub profile: Profile,
    /// The widget that changed it.
    pub touched: Option<egui::Id>,
    /// What the ranges of lengths and speeds are multiplied by.
    scale: f64,
    tick_rate: u32,
}

struct Row<'a> {
    key: &'a str,
    label: &'a str,
    unit: &'a str,
    range: RangeInclusive<f64>,
    decimals: usize,
}

impl Sliders {
    pub fn new(ui: &Ui, profile: &Profile, tick_rate: u32) -> Self {
        // Sliders keep their ranges during a drag, though it may change the body's size.
        let mut scale = 4.0_f64.powf((profile.height / 96.0).log(4.0).ceil().max(0.0));
        if ui.input(|input| input.pointer.any_down()) {
            scale = ui.data(|data| data.get_temp(ui.id())).unwrap_or(scale);
        }
        ui.data_mut(|data| data.insert_temp(ui.id(), scale));
        Self { profile: profile.clone(), touched: None, scale, tick_rate }
    }

    pub fn show(&mut self, ui: &mut Ui, group: Group) {
        if group == Group::Jump {
            self.jump(ui);
        }
        let parameters = || PARAMETERS.iter().filter(|parameter| parameter.group == group);
        for parameter in parameters().filter(|parameter| !parameter.is_switch()) {
            match parameter.id {
                ParameterId::MaxSlope => self.slope(ui, parameter),
                _ => self.number(ui, parameter),
            }
            if parameter.id == ParameterId::RunSpeed {
                ui.horizontal(|ui| self.instants(ui));
            }
        }
        if group == Group::Fly && self.profile.flies() {
            for id in [ParameterId::AirAccel, ParameterId::Margin] {
                self.number(ui, id.parameter());
            }
        }
        for parameter in parameters().filter(|parameter| parameter.is_switch()) {
            let is_on = (parameter.get)(&self.profile) != 0.0;
            if self.switch(ui, parameter.key, parameter.label, is_on) {
                (parameter.set)(&mut self.profile, f64::from(!is_on));
            }
        }
        if group == Group::Jump && self.switch(ui, "upside_down", "Upside down", self.profile.gravity < 0.0) {
            self.profile.gravity = -self.profile.gravity;
        }
    }

    fn number(&mut self, ui: &mut Ui, parameter: &Parameter) {
        let Parameter { key, label, unit, .. } = *parameter;
        if self.is_instant(parameter) {
            ui.horizontal(|ui| {
                title(ui, key, label);
                ui.add_sized([0.0, ui.spacing().interact_size.y + 2.0], egui::Label::new("instant"));
            });
            return;
        }
        let value = (parameter.get)(&self.profile);
        let range =
            parameter.limits.0..=parameter.usual_max * if unit.starts_with("px") { self.scale } else { 1.0 };
        let row = Row { key, label, unit, range, decimals: if parameter.is_whole() { 0 } else { 2 } };
        if let Some(size) = self.slider(ui, row, value.abs()) {
            (parameter.set)(
                &mut self.profile,
                if parameter.is_signed() && value < 0.0 { -size } else { size },
            );
        }
    }

    fn slope(&mut self, ui: &mut Ui, parameter: &Parameter) {
        let row =
            Row { key: parameter.key, label: parameter.label, unit: "°", range: 0.0..=80.0, decimals: 1 };
        if let Some(degrees) = self.slider(ui, row, self.profile.max_slope.atan().to_degrees()) {
            // It is rounded up, so that a slope of just this angle is walkable.
            let slope = degrees.clamp(0.0, 89.0).to_radians().tan();
            self.profile.max_slope = (slope * 1e4 - 1e-6).ceil().abs() / 1e4;
        }
    }

    fn jump(&mut self, ui: &mut Ui) {
        let (height, seconds) = (self.profile.jump_height(), self.profile.time_to_apex());
        let row = Row {
            key: "jump_height",
            label: "Jump height",
            unit: "px",
            range: 1.0..=256.0 * self.scale,
            decimals: 1,
        };
        let higher = self.slider(ui, row, height).map(|height| (height, seconds.max(0.05)));
        let row =
            Row { key: "time_to_apex", label: "Time to apex", unit: "s", range: 0.05..=1.0, decimals: 3 };
        let longer = self.slider(ui, row, seconds).map(|seconds| (height.max(1.0), seconds));
        if let Some((height, seconds)) = higher.or(longer) {
            let profile = &mut self.profile;
            profile.set_jump(height, seconds);
            for value in [&mut profile.jump_speed, &mut profile.gravity] {
                *value = (*value * 100.0).round() / 100.0;
            }
        }
    }

    /// The jump speed as a script in each sort of engine would have it.
    pub fn engine_numbers(&mut self, ui: &mut Ui) {
        ui.label(muted(
            "Copy your game's run speed and gravity to the sliders above. Then enter its jump speed here, since the same \
             number jumps a little higher or lower in an engine.",
        ));
        for (key, label, first_tick) in [
            ("godot_jump", "Godot's jump", FirstTick::NoGravity),
            ("box2d_jump", "Box2D's jump", FirstTick::Gravity),
        ] {
            let speed = self.profile.jump_speed - self.profile.engine_lift(first_tick, self.tick_rate);
            let row = Row { key, label, unit: "px/s", range: 0.0..=900.0 * self.scale, decimals: 1 };
            if let Some(speed) = self.slider(ui, row, speed.max(0.0)) {
                self.profile.set_engine_jump(speed.abs(), first_tick, self.tick_rate);
            }
        }
    }

    fn instants(&mut self, ui: &mut Ui) {
        title(ui, "instant", "Instant");
        for (id, label) in MAY_BE_INSTANT {
            let parameter = id.parameter();
            let (is_instant, usual) = (self.is_instant(parameter), self.profile.run_speed / USUAL_START);
            if self.switch(ui, "instant", label, is_instant) {
                (parameter.set)(&mut self.profile, if is_instant { usual } else { INSTANT });
            }
        }
    }

    /// Whether it takes the body between rest and top speed in one tick.
    fn is_instant(&self, parameter: &Parameter) -> bool {
        let enough =
            (self.profile.run_speed * f64::from(self.tick_rate)).max(parameter.usual_max * self.scale + 1.0);
        MAY_BE_INSTANT.iter().any(|&(id, _)| id == parameter.id)
            && (parameter.get)(&self.profile) >= enough.min(INSTANT)
    }

    /// Returns true if it is flipped.
    fn switch(&mut self, ui: &mut Ui, key: &str, label: &str, mut is_on: bool) -> bool {
        let response = ui.checkbox(&mut is_on, label).on_hover_text(tips::of_key(key));
        self.touched = self.touched.or(response.changed().then_some(response.id));
        response.changed()
    }

    /// Returns the new value if it is moved.
    fn slider(&mut self, ui: &mut Ui, row: Row, mut value: f64) -> Option<f64> {
        let suffix = if row.unit == "°" { row.unit.into() } else { format!(" {}", row.unit) };
        let slider = egui::Slider::new(&mut value, row.range)
            .clamping(SliderClamping::Never)
            .max_decimals(row.decimals)
            .suffix(suffix);
        let line = ui.horizontal(|ui| {
            let label = title(ui, row.key, row.label);
            ui.add(slider).labelled_by(label.id)
        });
        let response = line.inner;
        // Showing a value rounds it, which is no edit.
        let is_used = response.dragged()
            || response.clicked()
            || response.has_focus()
            || response.lost_focus()
            || response.drag_stopped();
        let is_moved = response.changed() && is_used;
        self.touched = self.touched.or(is_moved.then_some(response.id));
        is_moved.then_some(value)
    }
}

fn title(ui: &mut Ui, key: &str, label: &str) -> Response {
    let (size, layout) =
        (egui::vec2(LABEL, ui.spacing().interact_size.y), egui::Layout::left_to_right(egui::Align::Center));
    let cell = ui.allocate_ui_with_layout(size, layout, |ui| {
        ui.set_min_width(LABEL);
        ui.add(egui::Label::new(muted(label)).truncate())
    });
    cell.inner.on_hover_text(tips::of_key(key))
}

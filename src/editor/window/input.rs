//! An input subscriber that makes egui's key, text and wheel events afresh.
//!
//! egui-macroquad forwards these too, but knows only US keys, and keeps modifiers that have been let go.
//! Its events for the pointer are sound, and stay.

use egui::{Event, InputState, Key, Modifiers, Vec2};
use macroquad::miniquad::{EventHandler, KeyCode, KeyMods};

use super::keys::{Identity, Layout, identify};
use super::platform::Platform;

/// How far a notch of the wheel scrolls, in points.
const NOTCH_POINTS: f32 = 50.0;

/// Nine tenths of a turn of the wheel take effect in this many seconds.
const SCROLL_SECONDS: f32 = 0.1;

pub struct Input {
    platform: Platform,
    /// Since the last frame.
    reports: Vec<Report>,
    /// The oldest first.
    held: Vec<Held>,
    modifiers: Modifiers,
    /// What the wheel has yet to scroll, in points.
    scroll: Vec2,
}

#[derive(Clone, Copy)]
enum Report {
    Down(KeyCode, KeyMods),
    Up(KeyCode, KeyMods),
    Typed(char, KeyMods),
    Wheel(Vec2),
    FocusLost,
}

#[derive(Clone, Copy)]
struct Held {
    code: KeyCode,
    /// None for a key that hopgraph has no name for.
    identity: Option<Identity>,
}

impl Input {
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            reports: Vec::new(),
            held: Vec::new(),
            modifiers: Modifiers::NONE,
            scroll: Vec2::ZERO,
        }
    }

    /// The events since the last call. A paste has no text yet.
    pub fn translate(&mut self, layout: &impl Layout) -> Vec<Event> {
        let (reports, mut events) = (std::mem::take(&mut self.reports), Vec::new());
        for (index, &report) in reports.iter().enumerate() {
            match report {
                Report::Down(code, mods) => {
                    // X11 reports a key's character before it, and the others after it.
                    let beside =
                        if self.platform == Platform::X11 { index.wrapping_sub(1) } else { index + 1 };
                    let typed = match reports.get(beside) {
                        Some(&Report::Typed(letter, _)) => Some(letter),
                        _ => None,
                    };
                    self.modifiers = self.modifiers_of(after(code, true, mods));
                    events.extend(self.press(code, identify(self.platform, layout, code, typed)));
                }
                Report::Up(code, mods) => {
                    let had_cmd = self.modifiers.mac_cmd;
                    self.modifiers = self.modifiers_of(after(code, false, mods));
                    // macOS does not report the keys that are let go while Cmd is held.
                    let lifted = if had_cmd && !self.modifiers.mac_cmd {
                        std::mem::take(&mut self.held)
                    } else {
                        self.lift(code, layout)
                    };
                    events.extend(lifted.into_iter().filter_map(|held| self.key_event(held, false, false)));
                }
                Report::Typed(letter, mods) => {
                    let modifiers = self.modifiers_of(mods);
                    if is_text(letter) && !modifiers.command && !modifiers.ctrl {
                        events.push(Event::Text(letter.into()));
                    }
                }
                Report::Wheel(by) => {
                    let by = by * NOTCH_POINTS / self.platform.notch();
                    self.scroll += if self.modifiers.shift { egui::vec2(by.x + by.y, 0.0) } else { by };
                }
                // The keys that are held then are never reported as let go.
                Report::FocusLost => {
                    self.modifiers = Modifiers::NONE;
                    let lifted = std::mem::take(&mut self.held);
                    events.extend(lifted.into_iter().filter_map(|held| self.key_event(held, false, false)));
                }
            }
        }
        events
    }

    /// Puts `events`, and all that follows from them, in place of what egui-macroquad has made.
    pub fn mend(&mut self, state: &mut InputState, events: Vec<Event>, elapsed: f32) {
        state.events.retain(|event| {
            !matches!(
                event,
                Event::Key { .. } | Event::Text(_) | Event::Copy | Event::Cut | Event::MouseWheel { .. }
            )
        });
        state.events.extend(events);
        state.modifiers = self.modifiers;
        state.keys_down = self.held.iter().filter_map(|held| Some(held.identity?.meaning)).collect();
        state.stable_dt = elapsed;
        let share = egui::emath::exponential_smooth_factor(0.9, SCROLL_SECONDS, elapsed);
        state.smooth_scroll_delta =
            if self.scroll.length() < 1.0 { self.scroll } else { self.scroll * share };
        self.scroll -= state.smooth_scroll_delta;
    }

    fn press(&mut self, code: KeyCode, identity: Option<Identity>) -> Option<Event> {
        let position = |identity: Option<Identity>| identity.map(|identity| identity.position);
        let earlier =
            self.held.iter().find(|held| held.code == code && position(held.identity) == position(identity));
        let (held, repeat) = (earlier.copied().unwrap_or(Held { code, identity }), earlier.is_some());
        if !repeat {
            self.held.push(held);
        }
        match identity?.meaning {
            Key::C if self.modifiers.command => Some(Event::Copy),
            Key::X if self.modifiers.command => Some(Event::Cut),
            Key::V if self.modifiers.command => Some(Event::Paste(String::new())),
            _ => self.key_event(held, true, repeat),
        }
    }

    /// The keys that a release of `code` lets go. On Linux, all that type no Latin letter have one code.
    fn lift(&mut self, code: KeyCode, layout: &impl Layout) -> Vec<Held> {
        let has_rivals = self.held.iter().filter(|held| held.code == code).count() > 1;
        let is_still_down =
            |held: &Held| held.identity.and_then(|key| layout.is_down(key.position)) == Some(true);
        let lifted =
            self.held.iter().position(|held| held.code == code && !(has_rivals && is_still_down(held)));
        Vec::from_iter(lifted.map(|index| self.held.remove(index)))
    }

    fn key_event(&self, held: Held, pressed: bool, repeat: bool) -> Option<Event> {
        let Identity { position, meaning } = held.identity?;
        Some(Event::Key {
            key: meaning,
            physical_key: Some(position),
            pressed,
            repeat,
            modifiers: self.modifiers,
        })
    }

    fn modifiers_of(&self, KeyMods { shift, ctrl, alt, logo }: KeyMods) -> Modifiers {
        // AltGr, which types letters, looks like Ctrl + Alt on Windows.
        let ctrl = ctrl && !(alt && self.platform == Platform::Windows);
        let mac_cmd = logo && self.platform == Platform::MacOs;
        Modifiers {
            alt,
            ctrl,
            shift,
            mac_cmd,
            command: if self.platform == Platform::MacOs { mac_cmd } else { ctrl },
        }
    }
}

/// X11 reports the modifiers as they were before the event, so `key`'s own effect is added.
fn after(key: KeyCode, down: bool, mut mods: KeyMods) -> KeyMods {
    match key {
        KeyCode::LeftShift | KeyCode::RightShift => mods.shift = down,
        KeyCode::LeftControl | KeyCode::RightControl => mods.ctrl = down,
        KeyCode::LeftAlt | KeyCode::RightAlt => mods.alt = down,
        KeyCode::LeftSuper | KeyCode::RightSuper => mods.logo = down,
        _ => {}
    }
    mods
}

/// macOS reports the arrows and the like as characters for private use.
fn is_text(letter: char) -> bool {
    !letter.is_control() && !('\u{e000}'..='\u{f8ff}').contains(&letter)
}

impl EventHandler for Input {
    fn update(&mut self) {}

    fn draw(&mut self) {}

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.reports.push(Report::Wheel(egui::vec2(x, y)));
    }

    fn char_event(&mut self, letter: char, mods: KeyMods, _repeat: bool) {
        self.reports.push(Report::Typed(letter, mods));
    }

    fn key_down_event(&mut self, code: KeyCode, mods: KeyMods, _repeat: bool) {
        self.reports.push(Report::Down(code, mods));
    }

    fn key_up_event(&mut self, code: KeyCode, mods: KeyMods) {
        self.reports.push(Report::Up(code, mods));
    }

    /// This is also how a loss of focus arrives.
    fn window_minimized_event(&mut self) {
        self.reports.push(Report::FocusLost);
    }
}

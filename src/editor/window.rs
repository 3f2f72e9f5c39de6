//! The native window: hands its events to egui, mending the ones that arrive wrong.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use egui_miniquad::EguiMq;
use miniquad::{EventHandler, KeyCode, KeyMods, MouseButton, PassAction, RenderingBackend, window};

use super::action::Action;
use super::app::App;
use super::command::Command;
use super::state::prompt::Next;
use super::state::settings::data_folder;
use super::task::Task;
use crate::cli::no_window;
use crate::document::Document;
use crate::formats::Error;

/// Without vertical sync, frames come no faster than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(7);

/// What one notch of the wheel is reported as.
const NOTCH: f32 = if cfg!(windows) {
    120.0
} else if cfg!(target_os = "macos") {
    30.0
} else {
    1.0
};

/// `first` is done before the first frame.
pub(super) fn open(document: Document, first: Action) -> Result<(), Error> {
    let has = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    if cfg!(target_os = "linux") && !has("DISPLAY") && !has("WAYLAND_DISPLAY") {
        return Err(no_window("there is no display to open a window on"));
    }
    let mut conf = miniquad::conf::Conf {
        window_title: "hopgraph".into(),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: icon(),
        ..Default::default()
    };
    conf.platform.linux_wm_class = "hopgraph";
    if !has("DISPLAY") {
        conf.platform.linux_backend = miniquad::conf::LinuxBackend::WaylandOnly;
    }

    // miniquad panics if it cannot make a window. Until there is one, that is an error like any other.
    let started = Arc::new(AtomicBool::new(false));
    let (usual_hook, for_hook, for_window) = (std::panic::take_hook(), started.clone(), started.clone());
    std::panic::set_hook(Box::new(move |info| {
        if for_hook.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let start = move || {
        miniquad::start(conf, move || {
            for_window.store(true, Ordering::Relaxed);
            let mut app = App::new(document, data_folder());
            app.act(first);
            Box::new(Window::new(app))
        });
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(start)) {
        Ok(()) => Ok(()),
        Err(panic) if started.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
        Err(_) => Err(no_window("cannot open a window on this display, which needs OpenGL")),
    }
}

fn icon() -> Option<miniquad::conf::Icon> {
    let picture = image::load_from_memory(include_bytes!("../../assets/icon.png")).ok()?;
    let pixels = |side| picture.thumbnail_exact(side, side).into_rgba8().into_raw();
    Some(miniquad::conf::Icon {
        small: pixels(16).try_into().ok()?,
        medium: pixels(32).try_into().ok()?,
        big: pixels(64).try_into().ok()?,
    })
}

struct Window {
    app: App,
    egui: EguiMq,
    backend: Box<dyn RenderingBackend>,
    held: Vec<KeyCode>,
    /// Whether Paste was pressed since the last frame. On X11, reading the clipboard swallows waiting
    /// events, and doing so while events are handed out leaves the window waiting for the ones it lost.
    pasting: bool,
    last_frame: Instant,
}

impl Window {
    fn new(app: App) -> Self {
        let mut backend = window::new_rendering_backend();
        let egui = EguiMq::new(&mut *backend);
        egui.egui_ctx().set_zoom_factor(window::dpi_scale());
        egui.egui_ctx().options_mut(|options| options.line_scroll_speed = 50.0);
        super::theme::install(egui.egui_ctx());
        Self { app, egui, backend, held: Vec::new(), pasting: false, last_frame: Instant::now() }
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
}

fn has_command(mods: KeyMods) -> bool {
    // AltGr, which types letters, looks like Ctrl + Alt on Windows.
    if cfg!(target_os = "macos") { mods.logo } else { mods.ctrl && !mods.alt }
}

impl EventHandler for Window {
    fn update(&mut self) {}

    fn draw(&mut self) {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(self.last_frame.elapsed()));
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed().as_secs_f32();
        let mut paste =
            std::mem::take(&mut self.pasting).then(|| window::clipboard_get().unwrap_or_default());
        self.egui.run(&mut *self.backend, |_, ctx| {
            ctx.input_mut(|input| {
                input.events.extend(paste.take().map(egui::Event::Paste));
                input.stable_dt = elapsed;
            });
            self.app.frame(ctx);
        });
        self.backend.begin_default_pass(PassAction::clear_color(0.0, 0.0, 0.0, 1.0));
        self.backend.end_render_pass();
        self.egui.draw(&mut *self.backend);
        self.backend.commit_frame();
        if self.app.may_quit() {
            window::order_quit();
        }
    }

    fn mouse_motion_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_motion_event(x, y);
    }

    fn mouse_wheel_event(&mut self, x: f32, y: f32) {
        self.egui.mouse_wheel_event(x / NOTCH, y / NOTCH);
    }

    fn mouse_button_down_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_down_event(button, x, y);
    }

    fn mouse_button_up_event(&mut self, button: MouseButton, x: f32, y: f32) {
        self.egui.mouse_button_up_event(button, x, y);
    }

    fn char_event(&mut self, character: char, mods: KeyMods, _repeat: bool) {
        if !has_command(mods) {
            self.egui.char_event(character);
        }
    }

    fn key_down_event(&mut self, key: KeyCode, mods: KeyMods, repeat: bool) {
        self.held.extend((!repeat).then_some(key));
        if key == KeyCode::V && has_command(mods) {
            self.pasting = true;
        } else {
            self.egui.key_down_event(key, Self::after(key, true, mods));
        }
    }

    fn key_up_event(&mut self, key: KeyCode, mods: KeyMods) {
        self.held.retain(|&held| held != key);
        self.egui.key_up_event(key, Self::after(key, false, mods));
    }

    /// This is also how a loss of focus arrives. The keys held then are never reported as released.
    fn window_minimized_event(&mut self) {
        for key in std::mem::take(&mut self.held) {
            self.egui.key_up_event(key, KeyMods::default());
        }
    }

    fn quit_requested_event(&mut self) {
        if !self.app.may_quit() {
            window::cancel_quit();
            self.app.act(Action::Command(Command::Quit));
        }
    }

    fn files_dropped_event(&mut self) {
        if let Some(path) = window::dropped_file_path(0) {
            self.app.act(Action::Run(Task::Leave(Next::OpenPath(from_uri(path)))));
        }
    }
}

/// X11 gives a dropped file as a `file://` address.
fn from_uri(path: PathBuf) -> PathBuf {
    let Some(address) = path.to_str().and_then(|text| text.trim_end().strip_prefix("file://")) else {
        return path;
    };
    let mut parts = address.split('%');
    let mut bytes = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let (code, rest) = part.split_at_checked(2).unwrap_or((part, ""));
        bytes.extend(u8::from_str_radix(code, 16).into_iter().chain(rest.bytes()));
    }
    String::from_utf8_lossy(&bytes).into_owned().into()
}

#[test]
fn a_dropped_address_becomes_a_path() {
    assert_eq!(
        from_uri("file:///my%20levels/caf%C3%A9.ron\r\n".into()),
        PathBuf::from("/my levels/café.ron")
    );
}

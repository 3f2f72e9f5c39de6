//! The native window. macroquad owns it and its loop, and egui-macroquad puts egui in it.

mod desktop;
#[cfg_attr(target_os = "linux", path = "gamepads_linux.rs")]
mod gamepads;
mod input;
mod keys;
mod platform;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use macroquad::input::utils::{register_input_subscriber, repeat_all_miniquad_input};
use macroquad::miniquad;

use super::action::Action;
use super::app::App;
use super::command::Command;
use super::state::prompt::Next;
use super::state::settings::data_folder;
use super::task::Task;
use crate::cli::no_window;
use crate::document::Document;
use crate::formats::Error;
use desktop::Desktop;
use gamepads::Gamepads;
use input::Input;
use platform::Platform;

/// Without vertical sync, frames come no faster than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(7);

/// Returns when the window is closed. `first` are done before the first frame.
pub(super) fn open(document: Document, first: Vec<Action>) -> Result<(), Error> {
    let platform = Platform::detect().ok_or_else(|| no_window("there is no display to open a window on"))?;
    let mut conf = miniquad::conf::Conf {
        window_title: desktop::first_title(platform),
        window_width: 1280,
        window_height: 720,
        high_dpi: true,
        icon: icon(),
        ..Default::default()
    };
    conf.platform.linux_wm_class = desktop::TITLE;
    if platform == Platform::Wayland {
        conf.platform.linux_backend = miniquad::conf::LinuxBackend::WaylandOnly;
    }

    // macroquad panics if it cannot make a window. Until there is one, that is an error like any other.
    let started = Arc::new(AtomicBool::new(false));
    let (usual_hook, for_hook, for_window) = (std::panic::take_hook(), started.clone(), started.clone());
    std::panic::set_hook(Box::new(move |info| {
        if for_hook.load(Ordering::Relaxed) {
            usual_hook(info);
        }
    }));
    let start = move || {
        macroquad::Window::from_config(conf, async move {
            for_window.store(true, Ordering::Relaxed);
            let mut app = App::new(document, data_folder());
            for action in first {
                app.act(action);
            }
            show(app, platform).await;
        });
    };
    match std::panic::catch_unwind(std::panic::AssertUnwindSafe(start)) {
        Ok(()) => Ok(()),
        Err(panic) if started.load(Ordering::Relaxed) => std::panic::resume_unwind(panic),
        Err(_) => Err(no_window("cannot open a window on this display, which needs OpenGL")),
    }
}

async fn show(mut app: App, platform: Platform) {
    let (subscriber, mut input, mut desktop) =
        (register_input_subscriber(), Input::new(platform), Desktop::new(platform));
    macroquad::input::prevent_quit();
    egui_macroquad::cfg(|ctx| {
        super::theme::install(ctx);
        // `Input` turns the wheel.
        ctx.options_mut(|options| options.line_scroll_speed = 0.0);
        ctx.set_zoom_factor(miniquad::window::dpi_scale());
    });
    let (mut gamepads, mut last_frame) = (Gamepads::start(), Instant::now());
    while !app.may_quit() {
        std::thread::sleep(SHORTEST_FRAME.saturating_sub(last_frame.elapsed()));
        let mut elapsed = std::mem::replace(&mut last_frame, Instant::now()).elapsed().as_secs_f32();
        if macroquad::input::is_quit_requested() {
            app.act(Action::Command(Command::Quit));
        }
        if let Some(path) = desktop.poll() {
            app.act(Action::Run(Task::Leave(Next::OpenPath(path))));
        }
        if let Some(letters) = desktop.new_layout() {
            app.act(Action::SetLetters(letters));
        }
        for event in gamepads.events() {
            app.act(Action::Pad(event));
        }
        repeat_all_miniquad_input(&mut input, subscriber);
        let mut events = input.translate(&desktop);
        for event in &mut events {
            if let egui::Event::Paste(text) = event {
                *text = desktop::clipboard();
            }
        }
        // egui may go through a frame twice, to lay it out. Events and time belong to the first pass.
        egui_macroquad::ui(|ctx| {
            let elapsed = std::mem::take(&mut elapsed);
            ctx.input_mut(|state| input.mend(state, std::mem::take(&mut events), elapsed));
            ctx.set_zoom_factor(platform::zoom_factor(
                miniquad::window::dpi_scale(),
                ctx.native_pixels_per_point(),
            ));
            app.frame(ctx);
        });
        egui_macroquad::draw();
        macroquad::window::next_frame().await;
    }
}

fn icon() -> Option<miniquad::conf::Icon> {
    let picture = image::load_from_memory(include_bytes!("../../../assets/icon.png")).ok()?;
    let pixels = |side| picture.thumbnail_exact(side, side).into_rgba8().into_raw();
    Some(miniquad::conf::Icon {
        small: pixels(16).try_into().ok()?,
        medium: pixels(32).try_into().ok()?,
        big: pixels(64).try_into().ok()?,
    })
}

//! What macroquad leaves out or gets wrong, from the system itself: the layout, dropped files and the clipboard.

use std::collections::BTreeMap;
use std::path::PathBuf;

use egui::Key;

use super::keys::{Layout, key_of};
use super::platform::Platform;

pub const TITLE: &str = "hopgraph";

/// On X11 it is the window's own until the window has been found by it.
pub fn first_title(platform: Platform) -> String {
    if platform == Platform::X11 { format!("{TITLE} {}", std::process::id()) } else { TITLE.into() }
}

pub struct Desktop {
    #[cfg(target_os = "linux")]
    x11: Option<super::x11::X11>,
}

impl Desktop {
    /// The window has to be open.
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn new(platform: Platform) -> Self {
        #[cfg(windows)]
        super::windows::catch_drops();
        Self {
            #[cfg(target_os = "linux")]
            x11: (platform == Platform::X11)
                .then(|| super::x11::X11::connect(&first_title(platform), TITLE))
                .flatten(),
        }
    }

    /// Each position with the key that it types, where the system tells of a change.
    pub fn new_layout(&mut self) -> Option<BTreeMap<Key, Key>> {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            return x11.new_layout();
        }
        None
    }

    /// Catches up with the system, and returns a file that has been dropped on the window.
    pub fn poll(&mut self) -> Option<PathBuf> {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &mut self.x11 {
            return x11.poll();
        }
        #[cfg(windows)]
        if let Some(path) = super::windows::take_dropped() {
            return Some(path);
        }
        macroquad::input::get_dropped_files().into_iter().find_map(|file| file.path)
    }
}

impl Layout for Desktop {
    fn position(&self, letter: char) -> Option<Key> {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.position(letter);
        }
        key_of(letter)
    }

    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    fn is_down(&self, position: Key) -> Option<bool> {
        #[cfg(target_os = "linux")]
        if let Some(x11) = &self.x11 {
            return x11.is_down(position);
        }
        None
    }
}

/// On X11, this swallows any events that are waiting, so it is not for use while they are handed out.
#[cfg(not(target_os = "macos"))]
pub fn clipboard() -> String {
    macroquad::miniquad::window::clipboard_get().unwrap_or_default()
}

/// miniquad's is always empty here.
#[cfg(target_os = "macos")]
pub fn clipboard() -> String {
    use copypasta::{ClipboardContext, ClipboardProvider};
    ClipboardContext::new().and_then(|mut clipboard| clipboard.get_contents()).unwrap_or_default()
}

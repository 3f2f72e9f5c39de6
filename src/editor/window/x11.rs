//! A second connection to the X server, for the keyboard's layout and for dropped files.
//!
//! miniquad fetches what is dropped into a property of the window, and then discards it unless it is a
//! plain path. The property is still there to be read.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use egui::Key;
use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    Atom, AtomEnum, ChangeWindowAttributesAux, ConnectionExt, EventMask, PropMode, Property, Window,
};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

use super::keys::{Layout, ROWS, key_of};

/// The server's code for the first key of each of [`ROWS`].
const ROW_STARTS: [u8; 4] = [10, 24, 38, 51];

/// How many windows deep a window manager may put a program's own.
const MOST_FRAMES: usize = 4;

/// The most that is read of a property, in words of four bytes.
const MOST_WORDS: u32 = 1 << 14;

pub struct X11 {
    connection: RustConnection,
    /// The property that a drop arrives in.
    dropped: Atom,
    /// What each position types, with what is typed unshifted first.
    letters: Vec<(char, Key)>,
    /// Whether that has changed since it was last asked for.
    is_new: bool,
}

impl X11 {
    /// Finds the window that is called `first_title`, and calls it `title`.
    pub fn connect(first_title: &str, title: &str) -> Option<Self> {
        let (connection, screen) = x11rb::connect(None).ok()?;
        let atom = |name: &str| Some(connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom);
        let (dropped, name, icon_name, utf8) =
            (atom("XdndSelection")?, atom("_NET_WM_NAME")?, atom("_NET_WM_ICON_NAME")?, atom("UTF8_STRING")?);
        let mut x11 = Self { connection, dropped, letters: Vec::new(), is_new: true };
        x11.letters = x11.read_layout()?;
        let root = x11.connection.setup().roots.get(screen)?.root;
        if let Some(window) = x11.find(root, name, first_title) {
            let watch = ChangeWindowAttributesAux::new().event_mask(EventMask::PROPERTY_CHANGE);
            x11.connection.change_window_attributes(window, &watch).ok()?;
            let (old_name, string) = (AtomEnum::WM_NAME.into(), AtomEnum::STRING.into());
            for (property, format) in [(name, utf8), (icon_name, utf8), (old_name, string)] {
                x11.connection
                    .change_property8::<Atom, Atom>(
                        PropMode::REPLACE,
                        window,
                        property,
                        format,
                        title.as_bytes(),
                    )
                    .ok()?;
            }
            x11.connection.flush().ok()?;
        }
        Some(x11)
    }

    /// Notes any change of layout, and returns a file that has been dropped.
    pub fn poll(&mut self) -> Option<PathBuf> {
        let mut path = None;
        while let Ok(Some(event)) = self.connection.poll_for_event() {
            match event {
                Event::MappingNotify(_) => {
                    self.letters = self.read_layout().unwrap_or_default();
                    self.is_new = true;
                }
                Event::PropertyNotify(change)
                    if change.atom == self.dropped && change.state == Property::NEW_VALUE =>
                {
                    path = self.property(change.window, self.dropped).and_then(|list| first_path(&list));
                }
                _ => {}
            }
        }
        path
    }

    /// Each position with the key that it types, if the layout has changed since this was last asked.
    pub fn new_layout(&mut self) -> Option<BTreeMap<Key, Key>> {
        let typed = self
            .letters
            .iter()
            .rev()
            .map(|&(letter, position)| (position, key_of(letter).unwrap_or(position)));
        std::mem::take(&mut self.is_new).then(|| typed.collect())
    }

    fn find(&self, root: Window, name: Atom, title: &str) -> Option<Window> {
        let children =
            |&window: &Window| Some(self.connection.query_tree(window).ok()?.reply().ok()?.children);
        let mut windows = vec![root];
        for _ in 0..MOST_FRAMES {
            windows = windows.iter().filter_map(children).flatten().collect();
            let is_ours =
                |&&window: &&Window| self.property(window, name).is_some_and(|own| own == title.as_bytes());
            if let Some(&window) = windows.iter().rev().find(is_ours) {
                return Some(window);
            }
        }
        None
    }

    fn property(&self, window: Window, property: Atom) -> Option<Vec<u8>> {
        let request = self.connection.get_property(false, window, property, AtomEnum::ANY, 0, MOST_WORDS);
        Some(request.ok()?.reply().ok()?.value)
    }

    fn read_layout(&self) -> Option<Vec<(char, Key)>> {
        let (first, last) = (ROW_STARTS[0], positions().last()?.0);
        let mapping = self.connection.get_keyboard_mapping(first, last - first + 1).ok()?.reply().ok()?;
        let (levels, mut letters) = (usize::from(mapping.keysyms_per_keycode), Vec::new());
        for level in 0..levels {
            for (code, position) in positions() {
                let symbol = mapping.keysyms.get(usize::from(code - first) * levels + level)?;
                letters.extend(xkeysym::Keysym::new(*symbol).key_char().map(|letter| (letter, position)));
            }
        }
        Some(letters)
    }
}

impl Layout for X11 {
    fn position(&self, letter: char) -> Option<Key> {
        self.letters.iter().find(|(own, _)| *own == letter).map(|&(_, position)| position)
    }

    fn is_down(&self, position: Key) -> Option<bool> {
        let (code, _) = positions().find(|&(_, own)| own == position)?;
        let keys = self.connection.query_keymap().ok()?.reply().ok()?.keys;
        Some(keys[usize::from(code / 8)] >> (code % 8) & 1 == 1)
    }
}

/// Each key that types, with the server's code for it.
fn positions() -> impl Iterator<Item = (u8, Key)> {
    ROW_STARTS.into_iter().zip(ROWS).flat_map(|(start, row)| (start..).zip(row.chars().filter_map(key_of)))
}

/// Of a list of paths or `file://` addresses, one to a line.
fn first_path(list: &[u8]) -> Option<PathBuf> {
    let mut lines = list.split(|byte| b"\r\n\0".contains(byte));
    let line = lines.find(|line| !line.is_empty() && !line.starts_with(b"#"))?;
    let bytes = match line.strip_prefix(b"file://") {
        // A host's name may come before the path.
        Some(address) => {
            percent_encoding::percent_decode(&address[address.iter().position(|&byte| byte == b'/')?..])
                .collect()
        }
        None => line.starts_with(b"/").then(|| line.to_vec())?,
    };
    Some(OsString::from_vec(bytes).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_address_becomes_a_path() {
        for (list, path) in [
            ("file:///my%20levels/caf%C3%A9.ron\r\nfile:///b.ron\r\n", Some("/my levels/café.ron")),
            ("# from a file manager\nfile://localhost/a.ron", Some("/a.ron")),
            ("/100%20/a.ron\0", Some("/100%20/a.ron")),
            ("some words", None),
            ("", None),
        ] {
            assert_eq!(first_path(list.as_bytes()), path.map(PathBuf::from), "{list}");
        }
    }

    #[test]
    fn every_key_that_types_has_a_position() {
        assert_eq!(positions().count(), ROWS.concat().len());
        assert!(positions().any(|position| position == (61, Key::Slash)));
    }
}

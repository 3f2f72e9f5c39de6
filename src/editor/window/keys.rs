//! What a pressed key is: where it is on the keyboard, and what it stands for in the user's layout.
//!
//! A position is named by the key that is there on a US keyboard.

use egui::Key;
use macroquad::miniquad::KeyCode;

use super::platform::Platform;

/// The keys that type, row by row, on a US keyboard.
pub const ROWS: [&str; 4] = ["1234567890-=", "qwertyuiop[]", "asdfghjkl;'`", "\\zxcvbnm,./"];

/// What a system can say about its keyboard. With nothing to ask, a US layout is assumed.
pub trait Layout {
    /// The position of the key that types `letter`.
    fn position(&self, letter: char) -> Option<Key>;

    /// Whether the key is down; none if there is no telling.
    fn is_down(&self, position: Key) -> Option<bool>;
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Identity {
    pub position: Key,
    /// Its letter or sign, or with a letter that is not Latin, its position.
    pub meaning: Key,
}

/// `typed` is the character that came with the key.
pub fn identify(
    platform: Platform,
    layout: &impl Layout,
    code: KeyCode,
    typed: Option<char>,
) -> Option<Identity> {
    if let Some(key) = named(code) {
        return Some(Identity { position: key, meaning: key });
    }
    let (coded, typed) = (letter_of(code), typed.map(without_control));
    if platform.codes_are_positions() {
        let position = key_of(coded?)?;
        return Some(Identity { position, meaning: typed.and_then(key_of).unwrap_or(position) });
    }
    let position = layout.position(coded.or(typed)?);
    let letter = coded.filter(char::is_ascii_alphabetic).or(typed);
    let meaning = letter.and_then(key_of).or(position)?;
    Some(Identity { position: position.unwrap_or(meaning), meaning })
}

pub fn key_of(letter: char) -> Option<Key> {
    Key::from_name(letter.encode_utf8(&mut [0; 4])).filter(|_| letter.is_ascii_graphic())
}

/// With Ctrl held, a letter may arrive as its control character.
fn without_control(typed: char) -> char {
    match u8::try_from(typed) {
        Ok(number @ 1..=26) => char::from(b'a' + number - 1),
        _ => typed,
    }
}

/// A key that is the same in every layout.
fn named(code: KeyCode) -> Option<Key> {
    Some(match code {
        KeyCode::Left => Key::ArrowLeft,
        KeyCode::Right => Key::ArrowRight,
        KeyCode::Up => Key::ArrowUp,
        KeyCode::Down => Key::ArrowDown,
        KeyCode::KpEnter => Key::Enter,
        KeyCode::KpAdd => Key::Plus,
        KeyCode::KpSubtract => Key::Minus,
        KeyCode::Space => Key::Space,
        KeyCode::Escape => Key::Escape,
        KeyCode::Enter => Key::Enter,
        KeyCode::Tab => Key::Tab,
        KeyCode::Backspace => Key::Backspace,
        KeyCode::Insert => Key::Insert,
        KeyCode::Delete => Key::Delete,
        KeyCode::PageUp => Key::PageUp,
        KeyCode::PageDown => Key::PageDown,
        KeyCode::Home => Key::Home,
        KeyCode::End => Key::End,
        KeyCode::F1 => Key::F1,
        KeyCode::F2 => Key::F2,
        KeyCode::F3 => Key::F3,
        KeyCode::F4 => Key::F4,
        KeyCode::F5 => Key::F5,
        KeyCode::F6 => Key::F6,
        KeyCode::F7 => Key::F7,
        KeyCode::F8 => Key::F8,
        KeyCode::F9 => Key::F9,
        KeyCode::F10 => Key::F10,
        KeyCode::F11 => Key::F11,
        KeyCode::F12 => Key::F12,
        _ => return None,
    })
}

/// miniquad numbers the keys that type as X11 does, which is by their characters.
fn letter_of(code: KeyCode) -> Option<char> {
    let letter = char::from(u8::try_from(code as u16).ok()?).to_ascii_lowercase();
    letter.is_ascii_graphic().then_some(letter)
}

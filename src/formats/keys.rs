//! Where a key stands in a file, for an error to point at.

use std::ops::Range;

use super::Error;
use super::syntax::{Token, token};

/// The offsets at which `key` stands as a key.
pub(super) fn find_key<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = usize> + 'a {
    text.match_indices(key).map(|(at, _)| at).filter(move |&at| {
        let starts_word = !text[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_');
        starts_word && text[at + key.len()..].trim_start_matches(['"', ' ']).starts_with(':')
    })
}

/// An error at the first place where `key` stands in `text`.
pub(super) fn error_at_key(text: &str, key: &str, cause: impl Into<String>) -> Error {
    Error::new(cause).at_offset(text, find_key(text, key).next().unwrap_or(0))
}

/// Where the number, name or string at `offset` of RON `text` lies, with the innermost key that it is under.
pub(super) fn value_at(text: &str, offset: usize) -> Option<(&str, Range<usize>)> {
    // Each open bracket has the key of its present item, if that has one.
    let (mut keys, mut word, mut at) = (vec![None], "", 0);
    while at <= offset {
        let (kind, end) = token(text, at)?;
        match kind {
            Token::Word if offset <= end => return Some((keys.into_iter().flatten().next_back()?, at..end)),
            Token::Word => word = &text[at..end],
            Token::Colon => *keys.last_mut()? = Some(word.trim_matches('"')),
            Token::Comma => *keys.last_mut()? = None,
            Token::Open => keys.push(None),
            Token::Close => _ = keys.pop(),
            Token::Space | Token::Comment => {}
        }
        at = end;
    }
    None
}

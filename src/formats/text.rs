//! From bytes on disk to values, with errors in a user's words.

use std::io::Read;
use std::path::Path;

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Error;
use super::keys::{find_key, value_at};
use super::version::Format;

/// The largest file that is read, in bytes.
const MAX_FILE: u64 = 256 << 20;

/// The text of a file, however an editor saved it.
pub(crate) fn read_text(path: &Path) -> Result<String, Error> {
    read_text_up_to(path, MAX_FILE)
}

/// `limit` is in bytes.
pub(crate) fn read_text_up_to(path: &Path, limit: u64) -> Result<String, Error> {
    let failed = |error| Error::io(path, "read", &error);
    let metadata = std::fs::metadata(path).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Error::new("is not a file").in_file(path));
    }
    if metadata.len() > limit {
        return Err(Error::new(format!("is larger than the limit of {} MiB", limit >> 20)).in_file(path));
    }
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failed)?;
    decode(&bytes).map_err(|error| error.in_file(path))
}

/// Reads UTF-8, or the UTF-16 that a byte order mark declares, with any style of line end. No text has a null.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, Error> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    match is_damaged.then(|| text.find(char::REPLACEMENT_CHARACTER)).flatten().or_else(|| text.find('\0')) {
        Some(offset) => Err(Error::new(format!("is not {} text here; save it as UTF-8", encoding.name()))
            .at_offset(&text, offset)),
        None => Ok(text),
    }
}

/// Just enough of any file to tell that a later release wrote it.
#[derive(Deserialize)]
struct Header {
    version: u32,
}

fn ron_options() -> ron::Options {
    ron::Options::default().with_default_extension(Extensions::IMPLICIT_SOME)
}

pub(super) fn from_ron<T: DeserializeOwned>(text: &str, format: Format) -> Result<T, Error> {
    if text.trim().is_empty() {
        return Err(Error::new(format!("is empty, and should be {}", format.name)));
    }
    ron_options().from_str(text).map_err(|error| {
        let header: Option<Header> = ron_options().from_str(text).ok();
        let later = header.and_then(|header| format.check(text, header.version).err());
        later.or_else(|| conflict_marker(text)).unwrap_or_else(|| explain(text, format.name, error))
    })
}

pub(super) fn from_json<T: DeserializeOwned>(text: &str, format: Format) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|error| {
        let header: Option<Header> = serde_json::from_str(text).ok();
        let later = header.and_then(|header| format.check(text, header.version).err());
        later.or_else(|| conflict_marker(text)).unwrap_or_else(|| json_error(&error))
    })
}

/// An error at the first line that a merge tool left in `text`, if there is one.
pub(crate) fn conflict_marker(text: &str) -> Option<Error> {
    let is_marker = |line: &str| {
        let line = line.trim();
        line == "=======" || ["<<<<<<<", "|||||||", ">>>>>>>"].iter().any(|marker| line.starts_with(marker))
    };
    let cause = "this is a conflict marker, left by a git merge. Keep the lines that you want from each side, \
                 and delete the <<<<<<<, ======= and >>>>>>> lines";
    Some(Error::new(cause).at(text.lines().position(is_marker)? + 1, 1))
}

pub(crate) fn json_error(error: &serde_json::Error) -> Error {
    let message = error.to_string();
    let cause = if error.is_eof() { CUT_OFF } else { message.split(" at line ").next().unwrap_or_default() };
    Error::new(cause).at(error.line(), error.column())
}

const CUT_OFF: &str = "the file ends too soon: it is cut off, or a closing bracket is missing";

fn explain(text: &str, what: &str, error: ron::error::SpannedError) -> Error {
    let (start, end) = (error.span.start, error.span.end);
    let line: usize = text.split_inclusive('\n').take(end.line.saturating_sub(1)).map(str::len).sum();
    let offset =
        text[line..].char_indices().nth(end.col.saturating_sub(1)).map_or(text.len(), |(at, _)| line + at);
    let at_start = |cause: String| Error::new(cause).at(start.line, start.col);
    if let Some(error) = not_whole(text, offset, &error.code) {
        return error;
    }
    match error.code {
        // A check of a whole value starts its message with the key at fault.
        ron::Error::Message(cause) => {
            let key = cause.strip_prefix('`').and_then(|rest| rest.split('`').next());
            let place = key.and_then(|key| find_key(&text[..offset], key).last());
            Error::new(cause).at_offset(text, place.unwrap_or(offset))
        }
        ron::Error::MissingStructField { field, .. } => {
            Error::new(format!("the key `{field}` is missing")).at(end.line, end.col)
        }
        _ if text[offset..].trim().is_empty() && !text.trim_end().ends_with(')') => {
            Error::new(CUT_OFF).at_offset(text, text.trim_end().len())
        }
        ron::Error::Eof => Error::new(CUT_OFF).at_offset(text, text.trim_end().len()),
        ron::Error::NoSuchStructField { expected, found, .. } => at_start(unknown("key", &found, expected)),
        ron::Error::NoSuchEnumVariant { expected, found, .. } => at_start(unknown("name", &found, expected)),
        ron::Error::DuplicateStructField { field, .. } => {
            at_start(format!("the key `{field}` is given twice"))
        }
        ron::Error::ExpectedNamedStructLike(_) | ron::Error::ExpectedDifferentStructName { .. }
            if !text[..offset].contains('(') =>
        {
            at_start(format!("this is not {what}, which in RON starts with `(`"))
        }
        ron::Error::ExpectedFloat => at_start("expected a number".into()),
        ron::Error::ExpectedInteger => at_start("expected a whole number".into()),
        ron::Error::ExpectedNamedStructLike(_) | ron::Error::ExpectedStructLike => {
            at_start("expected `(`".into())
        }
        code => {
            let message = code.to_string();
            let (first, rest) = message.split_at_checked(1).unwrap_or(("", &message));
            at_start(first.to_lowercase() + rest)
        }
    }
}

/// The error for a value that is not the whole number that was being read, where reading stopped at `offset`.
fn not_whole(text: &str, offset: usize, code: &ron::Error) -> Option<Error> {
    let (key, span) = value_at(text, offset)?;
    let value = &text[span.clone()];
    // RON takes the digits before a point for the number, and then misses what should follow that.
    let stopped_at_point =
        offset > span.start && text[offset..].starts_with('.') && value.parse::<f64>().is_ok();
    let need = match code {
        ron::Error::IntegerOutOfBounds if value.starts_with('-') => "a larger whole number",
        ron::Error::IntegerOutOfBounds => "a smaller whole number",
        ron::Error::InvalidIntegerDigit { .. } => "a whole number in plain digits",
        _ if stopped_at_point || *code == ron::Error::ExpectedInteger => "a whole number",
        _ => return None,
    };
    Some(Error::new(format!("`{key}` needs {need}, not {value:.60}")).at_offset(text, span.start))
}

/// Says that `found` is none of `known`, and which was probably meant.
pub(crate) fn unknown(what: &str, found: &str, known: &[&str]) -> String {
    let short: String = found.chars().take(60).collect();
    let likeness = |name: &&&str| strsim::jaro_winkler(&name.to_lowercase(), &short.to_lowercase());
    match known.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).filter(|best| likeness(best) > 0.8)
    {
        Some(best) => format!("unknown {what} `{short}`; did you mean `{best}`?"),
        None => format!("unknown {what} `{short}`; expected one of {}", known.join(", ")),
    }
}

/// A RON string.
pub(super) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

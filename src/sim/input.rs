//! The buttons held on a tick, and runs of them as text.

use std::fmt;
use std::ops::BitOr;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Side;

/// The buttons held during one tick. Combine them with `|`.
///
/// Up and Down are the body's own: for an upside-down profile, Up leads down the screen.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Input(u8);

impl Input {
    /// Nothing held; written `-`.
    pub const NONE: Self = Self(0);
    /// Written `L`.
    pub const LEFT: Self = Self(1);
    /// Written `R`.
    pub const RIGHT: Self = Self(2);
    /// Written `U`.
    pub const UP: Self = Self(4);
    /// Written `D`.
    pub const DOWN: Self = Self(8);
    /// Written `J`.
    pub const JUMP: Self = Self(16);
    /// Written `X`.
    pub const DASH: Self = Self(32);

    /// Every button with its letter and name, in the order in which they are written.
    pub(crate) const BUTTONS: [(Self, char, &'static str); 6] = [
        (Self::LEFT, 'L', "Left"),
        (Self::RIGHT, 'R', "Right"),
        (Self::UP, 'U', "Up"),
        (Self::DOWN, 'D', "Down"),
        (Self::JUMP, 'J', "Jump"),
        (Self::DASH, 'X', "Dash"),
    ];

    /// Whether any of `buttons` is held.
    #[inline]
    pub fn has(self, buttons: Self) -> bool {
        self.0 & buttons.0 != 0
    }

    /// This input with `buttons` held or let go.
    #[inline]
    pub fn with(self, buttons: Self, held: bool) -> Self {
        Self(if held { self.0 | buttons.0 } else { self.0 & !buttons.0 })
    }

    /// One bit a button, from the lowest: left, right, up, down, jump, dash.
    pub fn bits(self) -> u8 {
        self.0
    }

    /// The reverse of [`Self::bits`]. Higher bits are ignored.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 0x3f)
    }

    #[inline]
    pub(crate) fn toward(side: Option<Side>) -> Self {
        match side {
            Some(Side::Left) => Self::LEFT,
            Some(Side::Right) => Self::RIGHT,
            None => Self::NONE,
        }
    }

    /// The reverse of [`Self::vertical`].
    #[inline]
    pub(crate) fn upright(vertical: f64) -> Self {
        Self::NONE.with(Self::UP, vertical < 0.0).with(Self::DOWN, vertical > 0.0)
    }

    /// This input with `side` in place of its own direction.
    #[inline]
    pub(crate) fn turned(self, side: Option<Side>) -> Self {
        self.with(Self::LEFT | Self::RIGHT, false) | Self::toward(side)
    }

    /// Left and Right together cancel.
    #[inline]
    pub(crate) fn side(self) -> Option<Side> {
        match (self.has(Self::LEFT), self.has(Self::RIGHT)) {
            (true, false) => Some(Side::Left),
            (false, true) => Some(Side::Right),
            _ => None,
        }
    }

    /// 1 for Down, -1 for Up, 0 for neither or both.
    #[inline]
    pub(crate) fn vertical(self) -> f64 {
        f64::from(i8::from(self.has(Self::DOWN)) - i8::from(self.has(Self::UP)))
    }
}

impl BitOr for Input {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("-");
        }
        Self::BUTTONS.iter().filter(|b| self.has(b.0)).try_for_each(|b| write!(f, "{}", b.1))
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// One [`Input`] for each of a number of ticks, read and written as runs.
///
/// ```
/// use hopgraph::{Input, Runs};
///
/// let runs: Runs = "30 R, 12 RJ, 5 -".parse()?;
/// assert_eq!(runs.len(), 47);
/// assert_eq!(runs[30], Input::RIGHT | Input::JUMP);
/// # Ok::<(), hopgraph::RunsError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Runs(Vec<Input>);

impl Runs {
    /// The most ticks that one text may describe: over four hours at 60 a second.
    const MAX_TICKS: usize = 1_000_000;
}

impl std::ops::Deref for Runs {
    type Target = [Input];
    fn deref(&self) -> &[Input] {
        &self.0
    }
}

impl From<Vec<Input>> for Runs {
    fn from(inputs: Vec<Input>) -> Self {
        Self(inputs)
    }
}

impl FromIterator<Input> for Runs {
    fn from_iter<I: IntoIterator<Item = Input>>(inputs: I) -> Self {
        Self(inputs.into_iter().collect())
    }
}

/// Why a text is not [`Runs`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("run {number} (\"{text}\") {cause}")]
pub struct RunsError {
    number: usize,
    text: String,
    cause: String,
}

impl FromStr for Runs {
    type Err = RunsError;

    fn from_str(text: &str) -> Result<Self, RunsError> {
        let mut inputs = Vec::new();
        for (index, run) in text.split(',').map(str::trim).enumerate().filter(|r| !r.1.is_empty()) {
            let fail = |cause| RunsError { number: index + 1, text: run.chars().take(40).collect(), cause };
            let (ticks, input) = parse_run(run).map_err(fail)?;
            if ticks > Self::MAX_TICKS - inputs.len() {
                return Err(fail(format!("passes the limit of {} ticks", Self::MAX_TICKS)));
            }
            inputs.resize(inputs.len() + ticks, input);
        }
        Ok(Self(inputs))
    }
}

fn parse_run(run: &str) -> Result<(usize, Input), String> {
    let (count, letters) = run.split_at(run.find(|c: char| !c.is_ascii_digit()).unwrap_or(run.len()));
    let letters = letters.trim();
    if count.is_empty() || letters.is_empty() {
        return Err("needs a tick count and buttons, as in \"12 RJ\" or \"5 -\"".into());
    }
    let ticks = count.parse().unwrap_or(usize::MAX);
    if ticks == 0 {
        return Err("lasts no ticks".into());
    }
    if letters == "-" {
        return Ok((ticks, Input::NONE));
    }
    let mut input = Input::NONE;
    for letter in letters.chars().filter(|c| !c.is_whitespace()) {
        match Input::BUTTONS.iter().find(|b| b.1 == letter.to_ascii_uppercase()) {
            Some(button) => input = input | button.0,
            None if letter.is_ascii_digit() => {
                return Err("runs into the next: put a comma between them".into());
            }
            None => return Err(format!("has no button '{letter}': use L R U D J X, or - alone for none")),
        }
    }
    Ok((ticks, input))
}

impl fmt::Display for Runs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, run) in self.0.chunk_by(|a, b| a == b).enumerate() {
            write!(f, "{}{} {}", if index == 0 { "" } else { ", " }, run.len(), run[0])?;
        }
        Ok(())
    }
}

impl fmt::Debug for Runs {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

impl TryFrom<String> for Runs {
    type Error = RunsError;
    fn try_from(text: String) -> Result<Self, RunsError> {
        text.parse()
    }
}

impl From<Runs> for String {
    fn from(runs: Runs) -> Self {
        runs.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_are_written_one_way_however_they_were_typed() {
        let runs: Runs = " 2 jr,1 R J ,3-,\r\n4 xdul, ".parse().unwrap();
        assert_eq!(runs.to_string(), "3 RJ, 3 -, 4 LUDX");
    }

    #[test]
    fn bad_runs_name_the_run_and_the_cause() {
        for (text, expected) in [
            ("3 R, 4 Q", "run 2 (\"4 Q\") has no button 'Q'"),
            ("R", "needs a tick count"),
            ("-3 R", "needs a tick count"),
            ("7", "needs a tick count"),
            ("0 R", "lasts no ticks"),
            ("3 R 4 L", "put a comma"),
            ("3 R-", "no button '-'"),
            ("99999999999999999999999 R", "limit"),
            ("999999 R, 2 L", "limit"),
        ] {
            let error = text.parse::<Runs>().unwrap_err().to_string();
            assert!(error.contains(expected), "{text}: {error}");
        }
    }
}

//! Why a trace cannot be used. Each front end words it with the names of its own controls.

use crate::formats::Error;
use crate::sim::Vec2;

/// What a front end calls the settings that say how to read a trace.
#[derive(Clone, Copy)]
pub(crate) struct ControlNames {
    pub scale: &'static str,
    pub offset: &'static str,
    pub size: &'static str,
}

#[derive(Clone, Debug)]
pub(crate) enum TraceError {
    /// No setting would help.
    Unusable(Error),
    /// Both of these numbers of px to a unit fit.
    UnclearUnit([f64; 2]),
    /// It would match with this scale and offset, which are not the usual ones.
    Shifted { scale: f64, offset: Vec2 },
    /// On this line of the file, the body is inside a wall.
    InsideWall { line: usize, feet: Vec2 },
    /// On this line the body stands on nothing, as it does in this percentage of the places where it stands.
    NoGround { line: usize, feet: Vec2, percent: usize },
}

impl From<Error> for TraceError {
    fn from(error: Error) -> Self {
        Self::Unusable(error)
    }
}

impl TraceError {
    pub fn worded(self, names: ControlNames) -> Error {
        let ControlNames { scale: scale_name, offset: offset_name, .. } = names;
        let mismatch = |line, Vec2 { x, y }, what: &str| {
            Error::new(format!(
                "does not match the level: at ({x}, {y}) the body {what}. No other unit, origin or way up fits either. \
                 Check that it is this level as it is now, and the body's size; or give {scale_name} and {offset_name}"
            ))
            .at(line, 1)
        };
        match self {
            Self::Unusable(error) => error,
            Self::UnclearUnit([best, rival]) => Error::new(format!(
                "is not in the level's pixels, and shows too little to tell its unit: {best} and {rival} px both fit. \
                 Give {scale_name}, or play on platforms at several heights"
            )),
            Self::Shifted { scale, offset: Vec2 { x, y } } => Error::new(format!(
                "does not match the level where it is, but would if it were shifted by about ({x:.0}, {y:.0}), at {scale} px to \
                 a unit. If the game has another origin, give it exactly, as in {scale_name} {scale} {offset_name} {x:.0},{y:.0}; \
                 if not, the trace is of another level"
            )),
            Self::InsideWall { line, feet } => mismatch(line, feet, "is inside a wall"),
            Self::NoGround { line, feet, percent } => {
                let what = format!(
                    "stands where there is no ground, as in {percent}% of the places where it stands"
                );
                mismatch(line, feet, &what)
            }
        }
    }
}

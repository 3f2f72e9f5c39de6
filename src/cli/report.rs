//! What a command has to say, for a person or a script.

use std::io::Write;
use std::process::ExitCode;

#[derive(Debug, Default)]
pub(super) struct Report {
    pub lines: Vec<String>,
    /// If there is one, it alone goes to standard output, and the lines to standard error.
    pub json: Option<serde_json::Value>,
    /// Whether the answer is no.
    pub failed: bool,
}

impl Report {
    pub fn print(self) -> ExitCode {
        let text: String = self.lines.iter().map(|line| format!("{line}\n")).collect();
        // A reader that has gone away, such as `head`, is no fault.
        let _ = match self.json {
            Some(json) => write!(std::io::stderr(), "{text}").and(writeln!(std::io::stdout(), "{json}")),
            None => write!(std::io::stdout(), "{text}"),
        };
        ExitCode::from(u8::from(self.failed))
    }
}

/// Writes a line to standard error.
pub(super) fn say(line: &str) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

/// Warns if any edge of `surveys` is broken.
pub(super) fn warn_of_broken(surveys: &[crate::author::Survey]) {
    let broken: usize = surveys.iter().map(|survey| survey.broken_count()).sum();
    if broken > 0 {
        say(&format!(
            "warning: {} left out; `hopgraph check` says why",
            crate::document::counted(broken, "broken edge")
        ));
    }
}

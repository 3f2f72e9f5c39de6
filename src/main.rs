//! The `hopgraph` program: a command, or else the editor.

fn main() -> std::process::ExitCode {
    #[cfg(feature = "editor")]
    let editor = Some(hopgraph::editor::run as hopgraph::cli::Editor);
    #[cfg(not(feature = "editor"))]
    let editor = None;
    hopgraph::cli::run(editor)
}

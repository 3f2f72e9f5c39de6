//! Asking for a path, in the system's dialog and in the window at once.

use std::path::Path;
use std::sync::mpsc::channel;

use crate::editor::state::prompt::{PathPrompt, Purpose};
use crate::editor::view::View;

pub fn ask_path(view: &View, purpose: Purpose, last_export: Option<&Path>) -> PathPrompt {
    let (title, extensions, writes) = purpose.describe();
    let map = view.upstream.link.as_ref().map(|link| &*link.path);
    let level = view.document.path().or(map).unwrap_or(Path::new("level.ron"));
    let suggestion = match &purpose {
        Purpose::Export => last_export.map_or(level.with_extension("graph.json"), Path::to_owned),
        Purpose::ShareProfile(_) => {
            level.with_file_name(format!("{}.profile.ron", view.shown.survey().name()))
        }
        _ => level.with_extension(extensions[0]),
    };
    let suggestion = std::path::absolute(&suggestion).unwrap_or(suggestion);
    let folder = suggestion.parent().unwrap_or(Path::new("")).join("");
    let dialog = rfd::FileDialog::new()
        .set_title(title)
        .add_filter(extensions.join(", "), extensions)
        .set_directory(&folder);
    let dialog = if writes {
        dialog.set_file_name(suggestion.file_name().unwrap_or_default().to_string_lossy())
    } else {
        dialog
    };
    let (sender, answer) = channel();
    let show = move || _ = sender.send(if writes { dialog.save_file() } else { dialog.pick_file() });
    // A dialog blocks its thread, and macOS allows it on no other.
    if cfg!(target_os = "macos") {
        show();
    } else if !cfg!(test) {
        std::thread::spawn(show);
    }
    let text = if writes { suggestion } else { folder }.to_string_lossy().into_owned();
    PathPrompt { purpose, text, error: None, dialog: Some((answer, view.now)) }
}

//! Everything that a key or a menu can ask for. Menus, tooltips and the list of keys all read this.

use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::state::mode::{Mode, Tool};
use crate::document::Flip;
use crate::sim::Kind;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    New,
    Open,
    OpenDemo,
    Save,
    SaveAs,
    Export,
    SavePicture,
    Quit,
    Undo,
    Redo,
    Cut,
    Copy,
    Paste(String),
    Duplicate,
    Delete,
    SelectAll,
    Cancel,
    Confirm,
    Flip(Flip),
    /// By one pixel, or with Shift by one cell.
    Nudge(i8, i8, bool),
    Tool(Tool),
    Kind(Kind),
    SwitchMode,
    DropAtCursor,
    Record,
    Hug,
    Pause,
    Step,
    Slow,
    Fast,
    Playtest,
    Respawn,
    NextProfile,
    ToggleEdges,
    Bake,
    Repair,
    Fit,
    ZoomIn,
    ZoomOut,
    ActualSize,
    Follow,
    Grid,
    JumpReach,
    Keys,
}

pub struct Binding {
    pub command: Command,
    pub label: &'static str,
    pub shortcut: Option<KeyboardShortcut>,
    /// None for both.
    pub mode: Option<Mode>,
}

/// Tiled's shortcuts, where it has one. A command's first binding is the one that is shown.
pub fn bindings() -> Vec<Binding> {
    use Command as C;
    let (ctrl, shift, plain) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT, Modifiers::NONE);
    let (play, edit) = (Some(Mode::Play), Some(Mode::Edit));
    let keyed = [
        (C::SwitchMode, "Switch between Play and Edit", plain, Key::Tab, None),
        (C::DropAtCursor, "Drop the body at the cursor", plain, Key::T, None),
        (C::NextProfile, "Next profile", plain, Key::N, None),
        (C::New, "New level", ctrl, Key::N, None),
        (C::Open, "Open…", ctrl, Key::O, None),
        (C::Save, "Save", ctrl, Key::S, None),
        (C::SaveAs, "Save as…", shift, Key::S, None),
        (C::Export, "Export…", ctrl, Key::E, None),
        (C::Quit, "Quit", ctrl, Key::Q, None),
        (C::Undo, "Undo", ctrl, Key::Z, None),
        (C::Redo, "Redo", shift, Key::Z, None),
        (C::Redo, "Redo", ctrl, Key::Y, None),
        (C::Delete, "Delete", plain, Key::Delete, None),
        (C::SelectAll, "Select all", ctrl, Key::A, None),
        (C::Cancel, "Cancel, or select nothing", plain, Key::Escape, None),
        (C::Cancel, "Cancel, or select nothing", shift, Key::A, None),
        (C::Bake, "Bake edges", ctrl, Key::B, None),
        (C::Repair, "Repair broken edges", ctrl, Key::R, None),
        (C::Fit, "Fit the level", plain, Key::F, None),
        (C::Fit, "Fit the level", ctrl, Key::Slash, None),
        (C::ZoomIn, "Zoom in", ctrl, Key::Equals, None),
        (C::ZoomOut, "Zoom out", ctrl, Key::Minus, None),
        (C::ActualSize, "Actual size", ctrl, Key::Num0, None),
        (C::JumpReach, "Jump reach at the cursor", plain, Key::J, None),
        (C::Keys, "List of keys", plain, Key::K, None),
        (C::Record, "Record", plain, Key::R, play),
        (C::Hug, "Hug mode", plain, Key::H, play),
        (C::Pause, "Pause", plain, Key::P, play),
        (C::Step, "One tick", plain, Key::Period, play),
        (C::Slow, "Slow motion: 50%, 25%, 12%, off", plain, Key::M, play),
        (C::Fast, "Fast-forward: 4×, 16×, off", plain, Key::Comma, play),
        (C::Playtest, "Playtest", plain, Key::G, play),
        (C::Respawn, "Back to the start", plain, Key::Backspace, play),
        (C::Follow, "Camera follows the body", plain, Key::C, play),
        (C::Tool(Tool::Select), "Select", plain, Key::S, edit),
        (C::Tool(Tool::Select), "Select", plain, Key::O, edit),
        (C::Tool(Tool::Rectangle), "Rectangle", plain, Key::R, edit),
        (C::Tool(Tool::Polygon), "Polygon", plain, Key::P, edit),
        (C::Tool(Tool::Line), "Line", plain, Key::L, edit),
        (C::Tool(Tool::Brush), "Brush", plain, Key::B, edit),
        (C::Tool(Tool::Eraser), "Eraser", plain, Key::E, edit),
        (C::Tool(Tool::Start), "Start", plain, Key::I, edit),
        (C::Kind(Kind::Solid), "Solid", plain, Key::Num1, edit),
        (C::Kind(Kind::OneWay), "One-way", plain, Key::Num2, edit),
        (C::Kind(Kind::Ladder), "Ladder", plain, Key::Num3, edit),
        (C::Kind(Kind::Hazard), "Hazard", plain, Key::Num4, edit),
        (C::Confirm, "Finish a polygon or line", plain, Key::Enter, edit),
        (C::Delete, "Delete", plain, Key::Backspace, edit),
        (C::Cut, "Cut", ctrl, Key::X, edit),
        (C::Copy, "Copy", ctrl, Key::C, edit),
        (C::Paste(String::new()), "Paste", ctrl, Key::V, edit),
        (C::Duplicate, "Duplicate", ctrl, Key::J, edit),
        (C::Duplicate, "Duplicate", ctrl, Key::D, edit),
        (C::Flip(Flip::Horizontal), "Flip horizontally", plain, Key::X, edit),
        (C::Flip(Flip::Vertical), "Flip vertically", plain, Key::Y, edit),
        (C::Grid, "Show the grid", ctrl, Key::G, edit),
    ];
    let keyless = [
        (C::OpenDemo, "Open the demo"),
        (C::SavePicture, "Save a picture…"),
        (C::ToggleEdges, "Disable or enable edges"),
    ];
    let keyed = keyed.map(|(command, label, modifiers, key, mode)| Binding {
        command,
        label,
        shortcut: Some(KeyboardShortcut::new(modifiers, key)),
        mode,
    });
    keyed
        .into_iter()
        .chain(keyless.map(|(command, label)| Binding { command, label, shortcut: None, mode: None }))
        .collect()
}

impl Command {
    /// Its name, and its key as this platform writes it.
    pub fn describe(&self, ctx: &egui::Context) -> (&'static str, String) {
        let binding = bindings().into_iter().find(|binding| binding.command == *self);
        binding
            .map(|b| (b.label, b.shortcut.map(|shortcut| ctx.format_shortcut(&shortcut)).unwrap_or_default()))
            .unwrap_or_default()
    }

    fn repeats(&self) -> bool {
        matches!(self, Self::Undo | Self::Redo | Self::Step | Self::ZoomIn | Self::ZoomOut)
    }
}

/// The command that `event` asks for.
pub fn asked_by(event: &Event, mode: Mode) -> Option<Command> {
    let editing = mode == Mode::Edit;
    match *event {
        Event::Copy if editing => Some(Command::Copy),
        Event::Cut if editing => Some(Command::Cut),
        Event::Paste(ref text) if editing => Some(Command::Paste(text.clone())),
        Event::Key { key, pressed: true, modifiers, repeat, .. } => {
            let arrows = [
                (Key::ArrowLeft, -1, 0),
                (Key::ArrowRight, 1, 0),
                (Key::ArrowUp, 0, -1),
                (Key::ArrowDown, 0, 1),
            ];
            let nudge = arrows
                .into_iter()
                .find(|arrow| editing && arrow.0 == key)
                .map(|(_, x, y)| Command::Nudge(x, y, modifiers.shift));
            let fits = |b: &Binding| {
                let is_key =
                    b.shortcut.is_some_and(|s| s.logical_key == key && modifiers.matches_exact(s.modifiers));
                is_key && b.mode.is_none_or(|own| own == mode) && (!repeat || b.command.repeats())
            };
            nudge.or_else(|| bindings().into_iter().find(fits).map(|binding| binding.command))
        }
        _ => None,
    }
}

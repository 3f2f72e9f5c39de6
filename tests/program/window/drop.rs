//! Plays a file manager's part in a drag and drop, by the XDND protocol.

use std::process::Command;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{
    ClientMessageEvent, ConnectionExt, CreateWindowAux, EventMask, PropMode, SELECTION_NOTIFY_EVENT,
    SelectionNotifyEvent, WindowClass,
};
use x11rb::wrapper::ConnectionExt as _;

use super::desktop::Desktop;

const VERSION: u32 = 5;

/// Drops `list` on the window whose title is "hopgraph".
pub fn drop_on(desktop: &Desktop, list: &str) {
    let found = Command::new("xdotool")
        .env("DISPLAY", &desktop.display)
        .args(["search", "--name", "^hopgraph$"])
        .output()
        .unwrap();
    let target: u32 = String::from_utf8_lossy(&found.stdout).trim().parse().unwrap();
    let (server, screen) = x11rb::connect(Some(&desktop.display)).unwrap();
    let atom = |name: &str| server.intern_atom(false, name.as_bytes()).unwrap().reply().unwrap().atom;
    let (source, root) = (server.generate_id().unwrap(), server.setup().roots[screen].root);
    server
        .create_window(0, source, root, 0, 0, 1, 1, 0, WindowClass::INPUT_ONLY, 0, &CreateWindowAux::new())
        .unwrap();
    server.set_selection_owner(source, atom("XdndSelection"), x11rb::CURRENT_TIME).unwrap();
    for (message, data) in [
        ("XdndEnter", [source, VERSION << 24, atom("text/uri-list"), atom("UTF8_STRING"), 0]),
        ("XdndPosition", [source, 0, 600 << 16 | 300, 0, atom("XdndActionCopy")]),
        ("XdndDrop", [source, 0, 0, 0, 0]),
    ] {
        server
            .send_event(
                false,
                target,
                EventMask::NO_EVENT,
                ClientMessageEvent::new(32, target, atom(message), data),
            )
            .unwrap();
    }
    server.flush().unwrap();
    desktop.until("the window asks for what is dropped", |_| {
        let Some(Event::SelectionRequest(asked)) = server.poll_for_event().unwrap() else { return false };
        let (requestor, target, property) = (asked.requestor, asked.target, asked.property);
        server.change_property8(PropMode::REPLACE, requestor, property, target, list.as_bytes()).unwrap();
        let (time, selection) = (asked.time, asked.selection);
        let answer = SelectionNotifyEvent {
            response_type: SELECTION_NOTIFY_EVENT,
            sequence: 0,
            time,
            requestor,
            selection,
            target,
            property,
        };
        server.send_event(false, requestor, EventMask::NO_EVENT, answer).unwrap();
        server.sync().is_ok()
    });
}

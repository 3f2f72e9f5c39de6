//! The real window under Xvfb, driven with real keys and clicks.

mod desktop;
mod drop;

use std::process::{Command, Stdio};

use crate::common::GAP;
use desktop::{BROKEN, Desktop, FOLLOWER, LEVEL, NODES, Process, WARNING, on_screen};
use hopgraph::Export;

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_jump_is_recorded_followed_deleted_restored_saved_and_exported() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", &GAP.replace("(40, 320)", "(155, 320)"));
    desktop.launch("gap.ron");
    desktop.record_jump();
    desktop.saves_with("gap.edges.ron", 1);
    let recorded = desktop.folder.read("gap.edges.ron");

    let far_side = desktop.columns_of(NODES[1], LEVEL)[0];
    desktop.input(&[&format!("mousemove {} 330", far_side + 200), "key v"]);
    desktop.until("the follower crosses", |desktop| {
        desktop.columns_of(FOLLOWER, LEVEL).first().is_some_and(|&x| x > far_side + 150)
    });

    // The first row of the list of edges.
    desktop.input(&["mousemove 100 145", "click 1", "key Delete"]);
    desktop.saves_with("gap.edges.ron", 0);
    desktop.input(&["key ctrl+z"]);
    desktop.saves_with("gap.edges.ron", 1);
    assert_eq!(desktop.folder.read("gap.edges.ron"), recorded);

    desktop.answer_with_path("key ctrl+e", "out.json");
    let graph = Export::load(desktop.folder.join("out.json")).unwrap().graph("runner").unwrap();
    assert!(matches!(graph.edges(), [edge] if (edge.from.node.0, edge.to.node.0) == (0, 1)));
    desktop.folder.run("check gap.ron --export out.json").expect(0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_level_is_drawn_from_nothing_and_a_broken_edge_is_repaired() {
    let mut desktop = Desktop::new();
    desktop.launch("");
    desktop.input(&["key ctrl+n", "key r"]);
    desktop.drag(on_screen(64.0, 256.0), on_screen(224.0, 288.0));
    desktop.drag(on_screen(272.0, 256.0), on_screen(432.0, 288.0));
    let (x, y) = on_screen(192.0, 256.0);
    desktop.input(&["key i", &format!("mousemove {x} {y}"), "click 1", "key s", "key Tab"]);
    desktop.record_jump();
    desktop.answer_with_path("key ctrl+s", "new.ron");
    assert_eq!(desktop.folder.json("check new.ron", 0)["edges"], 1);
    assert!(!desktop.sees(BROKEN));

    desktop.input(&["key Tab"]);
    desktop.drag(on_screen(352.0, 276.0), on_screen(384.0, 276.0));
    desktop.until("the edge turns red", |desktop| desktop.sees(BROKEN));
    desktop.input(&["key ctrl+r"]);
    desktop.until("the edge is repaired", |desktop| !desktop.sees(BROKEN));
    let before = desktop.folder.read("new.ron");
    desktop.input(&["key ctrl+s"]);
    desktop.until("the level is saved", |desktop| desktop.folder.read("new.ron") != before);
    assert_eq!(desktop.folder.json("check new.ron", 0)["edges"], 1);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn pasted_work_is_recovered_after_the_process_is_killed() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", GAP);
    desktop.launch("gap.ron");
    // While the program is stopped the keys pile up, as they do during a slow frame.
    let id = desktop.app.as_ref().unwrap().0.id();
    let signal = |name: &str| {
        assert!(Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status().unwrap().success())
    };
    signal("STOP");
    desktop.input(&["key Tab", "key ctrl+a", "key ctrl+c", "key ctrl+v"]);
    signal("CONT");
    desktop.until("the work is autosaved", |desktop| {
        let copies = std::fs::read_dir(desktop.folder.join("data/hopgraph/recovery")).unwrap();
        copies.flatten().any(|copy| copy.path().extension().is_some_and(|end| end == "json"))
    });
    desktop.launch("");
    desktop.input(&["key Return", "key ctrl+s"]);
    desktop.until("the recovered shapes are saved", |desktop| {
        desktop.folder.read("gap.ron").matches("Rect").count() == 4
    });
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and zenity"]
fn a_name_from_the_systems_dialog_replaces_no_level_unasked() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", GAP);
    desktop.folder.write("other.ron", "(version: 1, shapes: [])");
    desktop.has_dialogs = true;
    desktop.launch("gap.ron");
    desktop.input(&["key ctrl+shift+s"]);
    desktop.answer_dialog("other");
    desktop.until("the window warns", |desktop| desktop.sees(WARNING));
    assert_eq!(desktop.folder.read("other.ron"), "(version: 1, shapes: [])");
    desktop.input(&["key Return"]);
    desktop.until("it is replaced", |desktop| desktop.folder.read("other.ron").contains("Rect"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and zenity"]
fn a_level_is_opened_and_exported_through_the_systems_dialog() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", GAP);
    desktop.folder.write("empty.ron", "(version: 1, shapes: [])");
    desktop.has_dialogs = true;
    desktop.launch("empty.ron");
    desktop.input(&["key ctrl+o"]);
    desktop.answer_dialog("gap.ron");
    desktop.until("the level shows", |desktop| desktop.sees(NODES[1]));
    desktop.input(&["key ctrl+e"]);
    desktop.answer_dialog("out.json");
    desktop.until("it is exported", |desktop| desktop.folder.join("out.json").exists());
    desktop.folder.run("check gap.ron --export out.json").expect(0);
}

/// That is how macOS gets its dialog.
#[test]
#[ignore = "needs Xvfb, xdotool and zenity"]
fn a_dialog_can_have_a_process_of_its_own() {
    let desktop = Desktop::new();
    let dialog = serde_json::json!({"title": "Save", "extensions": ["ron"], "folder": desktop.folder.join(""), "name": "a.ron"});
    let mut command = desktop.folder.command("");
    command.env("DISPLAY", &desktop.display).env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    let mut process =
        Process(command.env("HOPGRAPH_DIALOG", dialog.to_string()).stdout(Stdio::piped()).spawn().unwrap());
    desktop.answer_dialog("b.ron");
    let answer: std::path::PathBuf = serde_json::from_reader(process.0.stdout.take().unwrap()).unwrap();
    assert_eq!(answer, desktop.folder.join("b.ron"));
}

/// Keys are given by the X server's codes, which are positions: 38, 39 and 40 are A, S and D on a US keyboard.
#[test]
#[ignore = "needs Xvfb, xdotool, ImageMagick and setxkbmap"]
fn keys_work_in_russian_french_and_german_layouts() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", &GAP.replace("(40, 320)", "(155, 320)"));
    desktop.set_layout("ru");
    desktop.launch("gap.ron");
    // R and P; then Right is held while the full stop, whose key types a letter too, goes down and up.
    desktop.input(&["key 27", "key 33", "keydown 40", "keydown space", "key --repeat 42 --delay 25 60"]);
    desktop.input(&["keyup 40", "keyup space", "key 33", "key 27"]);
    let saves = |desktop: &Desktop, file: &str, text: &str, count: usize| {
        desktop.input(&["key ctrl+39"]);
        desktop.until(text, |desktop| {
            desktop.folder.join(file).exists() && desktop.folder.read(file).matches(text).count() == count
        });
    };
    saves(&desktop, "gap.edges.ron", "RJ", 1);

    // Ctrl+A is where a US keyboard has Q, and 2 types an accented letter.
    desktop.set_layout("fr");
    desktop.input(&["key Tab", "key ctrl+24", "key 11"]);
    saves(&desktop, "gap.ron", "OneWay", 2);

    // Ctrl+Z is where it has Y.
    desktop.set_layout("de");
    desktop.input(&["key ctrl+29"]);
    saves(&desktop, "gap.ron", "OneWay", 0);
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_damaged_file_opens_the_window_and_a_file_can_be_dropped_on_it() {
    let mut desktop = Desktop::new();
    desktop.folder.write("bad.ron", "(version: 1, shaeps: [])");
    desktop.folder.write("a gap.ron", GAP);
    desktop.launch("bad.ron");
    // The button of the error's prompt.
    desktop.until("the error shows", |desktop| desktop.sees([0x2f, 0x62, 0xa8]));
    desktop.input(&["key Return"]);
    let address = format!("file://{}\r\n", desktop.folder.join("a%20gap.ron").display());
    drop::drop_on(&desktop, &address);
    desktop.until("the level shows", |desktop| desktop.sees(NODES[1]));
}

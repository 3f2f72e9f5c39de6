//! The real window under Xvfb, driven with real keys and clicks.

#![cfg(all(feature = "editor", target_os = "linux"))]
#![allow(clippy::unwrap_used)]

mod common;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use common::{Folder, GAP};
use hopgraph::Export;

const FOLLOWER: [u8; 3] = [0xe7, 0x83, 0x9d];
const BROKEN: [u8; 3] = [0xff, 0x5c, 0x5c];
const WARNING: [u8; 3] = [0xff, 0xb4, 0x54];
const NODES: [[u8; 3]; 2] = [[0x4f, 0xc3, 0xf7], [0xff, 0xd5, 0x4f]];

/// Killed when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    app: Option<Process>,
    _server: Process,
    display: String,
    folder: Folder,
    /// Whether the program can find zenity, to show a file dialog with.
    has_dialogs: bool,
}

impl Desktop {
    fn new() -> Self {
        let options = ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let (mut server, mut number) = (
            Process(Command::new("Xvfb").args(options).stdout(Stdio::piped()).spawn().unwrap()),
            String::new(),
        );
        BufReader::new(server.0.stdout.take().unwrap()).read_line(&mut number).unwrap();
        Self {
            app: None,
            _server: server,
            display: format!(":{}", number.trim()),
            folder: Folder::new(),
            has_dialogs: false,
        }
    }

    /// Kills the program if it is running, and starts it.
    fn launch(&mut self, arguments: &str) {
        self.app = None;
        self.until("the window is gone", |desktop| desktop.columns_of([0; 3], 0..1).contains(&5));
        let mut command = self.folder.command(arguments);
        command.env("DISPLAY", &self.display).env("XDG_DATA_HOME", self.folder.join("data"));
        // With no desktop to show a file dialog, the path is typed.
        command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        if !self.has_dialogs {
            command.env("PATH", "");
        }
        self.app = Some(Process(command.spawn().unwrap()));
        self.until("the window opens", |desktop| !desktop.columns_of([0; 3], 0..1).contains(&5));
        self.input(&["mousemove 400 200"]);
    }

    /// Runs each of `steps` through xdotool, leaving time for a few frames after it.
    fn input(&self, steps: &[&str]) {
        for step in steps {
            assert!(
                Command::new("xdotool")
                    .env("DISPLAY", &self.display)
                    .args(step.split(' '))
                    .status()
                    .unwrap()
                    .success()
            );
            sleep(Duration::from_millis(250));
        }
    }

    fn drag(&self, from: (u32, u32), to: (u32, u32)) {
        let at = |(x, y)| format!("mousemove {x} {y}");
        self.input(&[
            &at(from),
            "mousedown 1",
            &at(((from.0 + to.0) / 2, (from.1 + to.1) / 2)),
            &at(to),
            "mouseup 1",
        ]);
    }

    fn answer_with_path(&self, shortcut: &str, name: &str) {
        self.input(&[shortcut]);
        self.until("a prompt dims the level", |desktop| !desktop.sees(NODES[0]));
        self.input(&["key ctrl+a", &format!("type {name}"), "key Return"]);
        self.until(name, |desktop| desktop.folder.join(name).exists());
    }

    /// The columns of the canvas in which `rows` have `colour`.
    fn columns_of(&self, colour: [u8; 3], rows: std::ops::Range<usize>) -> Vec<u32> {
        let screen = Command::new("import")
            .env("DISPLAY", &self.display)
            .args(["-window", "root", "-depth", "8", "rgb:-"])
            .output()
            .unwrap()
            .stdout;
        let has = |x: usize, y: usize| {
            (0..3).all(|channel| screen[3 * (1280 * y + x) + channel].abs_diff(colour[channel]) <= 4)
        };
        (0..900).filter(|&x| rows.clone().any(|y| has(x, y))).map(|x| x as u32).collect()
    }

    fn shows_dialog(&self) -> bool {
        let mut search = Command::new("xdotool");
        search.env("DISPLAY", &self.display).args(["search", "--onlyvisible", "--class", "zenity"]);
        search.output().unwrap().status.success()
    }

    fn sees(&self, colour: [u8; 3]) -> bool {
        !self.columns_of(colour, 150..600).is_empty()
    }

    #[track_caller]
    fn until(&self, what: &str, done: impl Fn(&Self) -> bool) {
        assert!(
            (0..200).any(|_| done(self) || (sleep(Duration::from_millis(100)), false).1),
            "never: {what}"
        );
    }

    fn saves_with(&self, file: &str, edges: usize) {
        self.input(&["key ctrl+s"]);
        self.until("the edges are saved", |desktop| {
            desktop.folder.read(file).matches("inputs").count() == edges
        });
    }

    /// Records a jump to the right from where the body stands. It plays tick by tick, so that a slow
    /// machine plays it the same.
    fn record_jump(&self) {
        self.input(&[
            "key r",
            "key p",
            "keydown Right",
            "keydown space",
            "key --repeat 42 --delay 25 period",
        ]);
        self.input(&["keyup Right", "keyup space", "key p", "key r"]);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and ImageMagick"]
fn a_jump_is_recorded_followed_deleted_restored_saved_and_exported() {
    let mut desktop = Desktop::new();
    desktop.folder.write("gap.ron", &GAP.replace("(40, 320)", "(155, 320)"));
    desktop.launch("gap.ron");
    desktop.record_jump();
    desktop.saves_with("gap.edges.ron", 1);
    let recorded = desktop.folder.read("gap.edges.ron");

    let far_side = desktop.columns_of(NODES[1], 150..600)[0];
    desktop.input(&[&format!("mousemove {} 330", far_side + 200), "click 3"]);
    desktop.until("the follower crosses", |desktop| {
        desktop.columns_of(FOLLOWER, 150..600).first().is_some_and(|&x| x > far_side + 150)
    });

    // The first row of the list of edges.
    desktop.input(&["mousemove 1000 160", "click 1", "key Delete"]);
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
    desktop.drag((110, 470), (325, 510));
    desktop.drag((390, 470), (600, 510));
    desktop.input(&["key i", "mousemove 282 470", "click 1", "key s", "key Tab"]);
    desktop.record_jump();
    desktop.answer_with_path("key ctrl+s", "new.ron");
    assert_eq!(desktop.folder.json("check new.ron", 0)["edges"], 1);
    assert!(!desktop.sees(BROKEN));

    desktop.input(&["key Tab"]);
    desktop.drag((500, 495), (543, 495));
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
    desktop.until("the dialog opens", Desktop::shows_dialog);
    desktop.input(&["mousemove 200 200", "key ctrl+a", "type other", "key Return"]);
    desktop.until("the dialog closes", |desktop| !desktop.shows_dialog());
    desktop.input(&["mousemove 400 200"]);
    desktop.until("the window warns", |desktop| desktop.sees(WARNING));
    assert_eq!(desktop.folder.read("other.ron"), "(version: 1, shapes: [])");
    desktop.input(&["key Return"]);
    desktop.until("it is replaced", |desktop| desktop.folder.read("other.ron").contains("Rect"));
}

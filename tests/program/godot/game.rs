//! A scratch Godot project with the add-on in it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::common::{Folder, Ran, project};

/// `HOPGRAPH_ADDON` may name one that is packed already.
static ADDON: LazyLock<PathBuf> = LazyLock::new(|| {
    std::env::var_os("HOPGRAPH_ADDON").map(PathBuf::from).unwrap_or_else(|| {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("godot");
        assert!(Command::new(project("scripts/package-godot")).arg(&folder).status().unwrap().success());
        folder.join("addons/hopgraph")
    })
});

pub struct Game(pub Folder);

impl Game {
    /// A copy of a folder of `runtimes/godot`, with the autoload that makes trips.
    pub fn new(name: &str) -> Self {
        let game = Self(Folder::new());
        game.0.write("game/addons/.keep", "");
        for (from, to) in [
            (project("runtimes/godot").join(name).join("."), "game"),
            (ADDON.join("."), "game/addons/hopgraph"),
        ] {
            assert!(Command::new("cp").arg("-R").arg(from).arg(game.0.join(to)).status().unwrap().success());
        }
        game.0.copy("runtimes/godot/tests/trips.gd", "game/trips.gd");
        game.set("[autoload]\nTrips=\"*res://trips.gd\"");
        // Godot crashes as it ends the first import of any project with an extension, once that import is done.
        game.command("godot4", "--import").output().unwrap();
        game
    }

    /// The yard of the tests, with these of its bodies and any other `keys`.
    pub fn yard(bodies: &[&str], keys: &str) -> Self {
        let game = Self::new("tests");
        let bodies = format!("{bodies:?}").replace(['[', ']'], "");
        let scene = format!(
            "[gd_scene format=3]\n\n[ext_resource type=\"Script\" path=\"res://yard.gd\" id=\"1\"]\n\n\
             [node name=\"Yard\" type=\"Node2D\"]\nscript = ExtResource(\"1\")\nbodies = PackedStringArray({bodies})\n{keys}\n\n\
             [node name=\"Region\" type=\"HopgraphRegion2D\" parent=\".\"]\n"
        );
        game.0.write("game/yard.tscn", &scene);
        game
    }

    /// Adds to the project's settings.
    pub fn set(&self, settings: &str) {
        self.0.write("game/project.godot", &format!("{}\n{settings}\n", self.0.read("game/project.godot")));
    }

    /// `line` is split at spaces.
    pub fn command(&self, program: &str, line: &str) -> Command {
        let mut command = Command::new("timeout");
        command
            .args(["400", program, "--headless"])
            .args(line.split_whitespace())
            .current_dir(self.0.join("game"));
        for (variable, folder) in
            [("XDG_DATA_HOME", "data"), ("XDG_CONFIG_HOME", "config"), ("XDG_CACHE_HOME", "cache")]
        {
            command.env(variable, self.0.join(folder));
        }
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command("godot4", line).output().unwrap().into()
    }

    pub fn bake(&self, scene: &str) -> Ran {
        self.run(&format!("-s addons/hopgraph/bake.gd -- res://{scene}"))
    }

    /// Makes `count` trips with the body of this name, between the floors of the kind `floors`.
    pub fn trips(&self, scene: &str, body: &str, floors: &str, count: usize) -> Trips {
        Trips::of(self.run(&format!("--fixed-fps 60 res://{scene} -- trips {body} {floors} {count}")), count)
    }
}

/// Godot carries on after an error in a script, so all that it prints is looked at.
#[track_caller]
pub fn quietly(ran: Ran) -> Ran {
    let ran = ran.expect(0);
    assert!(
        !["ERROR", "WARNING"].iter().any(|word| ran.err.contains(word) || ran.out.contains(word)),
        "{ran:?}"
    );
    ran
}

/// The JSON after `word` on each line that starts with that.
pub fn lines(text: &str, word: &str) -> Vec<Value> {
    text.lines().filter_map(|line| line.strip_prefix(word)).map(|json| json.parse().unwrap()).collect()
}

pub struct Trips(Vec<Value>);

impl Trips {
    pub fn of(ran: Ran, count: usize) -> Self {
        let trips = lines(&quietly(ran).err, "trip ");
        assert_eq!(trips.len(), count);
        Self(trips)
    }

    /// Those in which a platform carried the body.
    pub fn ridden(&self) -> Self {
        Self(self.0.iter().filter(|trip| trip["ridden"] == true).cloned().collect())
    }

    /// At least `least` trips were made, and 99% of them ended with the feet within `px` of the target.
    #[track_caller]
    pub fn assert_arrivals(&self, least: usize, px: f64, whose: &str) {
        let has_failed = |trip: &&Value| trip["state"] != "arrived" || trip["miss"].as_f64().unwrap() > px;
        let failed = Vec::from_iter(self.0.iter().filter(has_failed));
        println!("{whose}: {} of {}", self.0.len() - failed.len(), self.0.len());
        assert!(
            self.0.len() >= least && 100 * failed.len() <= self.0.len(),
            "{whose}: {}",
            Value::from_iter(failed.into_iter().cloned())
        );
    }
}

//! Running the program in a scratch folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub const GAP: &str = "(version: 1, start: (40, 320), shapes: [Rect(x: 0, y: 320, w: 160, h: 32), Rect(x: 220, y: 320, w: 160, h: 32)])";

pub fn project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub struct Folder(tempfile::TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With copies of the shipped levels and recordings.
    pub fn with_levels() -> Self {
        let folder = Self::new();
        for (part, entry) in ["levels", "recordings"]
            .iter()
            .flat_map(|part| fs::read_dir(project(part)).unwrap().map(move |entry| (part, entry)))
        {
            let name = format!("{part}/{}", entry.unwrap().file_name().display());
            folder.copy(&name, &name);
        }
        folder
    }

    pub fn join(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn copy(&self, from_project: &str, name: &str) {
        self.write_bytes(name, &fs::read(project(from_project)).unwrap());
    }

    pub fn write(&self, name: &str, text: &str) {
        self.write_bytes(name, text.as_bytes());
    }

    pub fn write_bytes(&self, name: &str, bytes: &[u8]) {
        fs::create_dir_all(self.join(name).parent().unwrap()).unwrap();
        fs::write(self.join(name), bytes).unwrap();
    }

    /// Empty if the file is not there.
    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.join(name)).unwrap_or_default()
    }

    pub fn replace(&self, name: &str, old: &str, new: &str) {
        assert!(self.read(name).contains(old), "{name} has no {old}");
        self.write(name, &self.read(name).replace(old, new));
    }

    /// Those of the edges in a recordings file, in its order.
    pub fn ids(&self, name: &str) -> Vec<u32> {
        let id = |rest: &str| rest.split_once(',').unwrap().0.parse().unwrap();
        self.read(name).split("(id: ").skip(1).map(id).collect()
    }

    /// As [`Self::replace`], but another process never sees half a file.
    pub fn replace_atomically(&self, name: &str, old: &str, new: &str) {
        self.write("draft", &self.read(name));
        self.replace("draft", old, new);
        fs::rename(self.join("draft"), self.join(name)).unwrap();
    }

    /// Every file at the top, by name.
    pub fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.join("")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap_or_default())).collect()
    }

    /// `line` is split at spaces, but not within single quotes.
    pub fn command(&self, line: &str) -> Command {
        let words = line.split('\'').enumerate().flat_map(|(index, part)| {
            if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
        });
        let mut command = Command::new(env!("CARGO_BIN_EXE_hopgraph"));
        command.args(words).current_dir(self.join("")).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    pub fn run(&self, line: &str) -> Ran {
        self.command(line).output().unwrap().into()
    }

    /// The one object that `line` prints with `--json`, as it exits with `status`.
    #[track_caller]
    pub fn json(&self, line: &str, status: i32) -> serde_json::Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).expect(status).out).unwrap()
    }

    /// Checks that `trips` trips for each profile arrive with no snap. Returns their pace.
    #[track_caller]
    pub fn trips(&self, level: &str, trips: u64) -> f64 {
        let report = self.json(&format!("check {level} --trips {trips}"), 0);
        let all = trips * report["profiles"].as_array().unwrap().len() as u64;
        assert_eq!([&report["trips"], &report["arrived"], &report["snaps"]], [all, all, 0], "{level}");
        report["pace"].as_f64().unwrap()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        // The tests write paths with `/` on every system.
        Self { status: output.status.code(), out, err: err.replace(std::path::MAIN_SEPARATOR, "/") }
    }
}

impl Ran {
    #[track_caller]
    pub fn expect(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:?}");
        self
    }
}

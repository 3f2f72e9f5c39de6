//! The numbers that a GDScript declares, and the statements of its physics tick. Nothing is run.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::entry::Entry;
use super::gdscript::identifiers;
use super::project::Project;
use crate::import::files::Files;

/// How many scripts that extend each other are read.
const MAX_BASES: usize = 8;
/// How deep calls of the script's own functions are followed.
const MAX_CALL_DEPTH: usize = 3;
const MAX_STATEMENTS: usize = 5000;

/// A script with those that it extends.
#[derive(Default)]
pub(super) struct Script {
    /// By name. A vector is two, as in `speed.x` and `speed.y`.
    pub numbers: BTreeMap<String, Number>,
    /// The indented lines of each function, with those of a base script first.
    functions: BTreeMap<String, Vec<String>>,
}

#[derive(Clone, Debug)]
pub(super) struct Number {
    pub value: f64,
    /// The name of the file that sets it.
    pub file: String,
}

pub(super) struct Statement<'a> {
    pub text: &'a str,
    /// The heads of the blocks that it is in, and the conditions of earlier returns.
    pub conditions: Vec<&'a str>,
}

/// The file and the text of a node's script, and then of each that it extends, as far as they can be read.
pub(super) fn sources(node: &Entry, project: &Project, files: &mut Files) -> Vec<(PathBuf, String)> {
    let Some(own) = node.get("script") else { return Vec::new() };
    let first = match own.path() {
        Some(path) => files.read_aside(path).ok().map(|text| (path.to_owned(), text)),
        None => {
            own.resource().ok().and_then(|it| Some((own.file.path.clone(), it.text("script/source")?.into())))
        }
    };
    with_bases(first, node.class(), project, files)
}

/// The `first` script of a node of this `class`, and then each that it extends.
pub(super) fn with_bases(
    first: Option<(PathBuf, String)>,
    class: &str,
    project: &Project,
    files: &mut Files,
) -> Vec<(PathBuf, String)> {
    let extended = |(path, text): &(PathBuf, String)| {
        let base = base(text)?;
        let path = match base.strip_prefix(['"', '\'']) {
            Some(quoted) => project.locate(path, quoted.trim_end_matches(['"', '\'']), None),
            // The engine's own classes are not searched for.
            None if base.ends_with("Body2D") || base == class => return None,
            None => project.script_of_class(base)?.clone(),
        };
        files.read_aside(&path).ok().map(|text| (path, text))
    };
    std::iter::successors(first, extended).take(MAX_BASES).collect()
}

/// The file that `sources` of `node` stop short of: its own script, or one that is extended by its path.
pub(super) fn unread(node: &Entry, project: &Project, sources: &[(PathBuf, String)]) -> Option<PathBuf> {
    let Some((path, text)) = sources.last() else { return Some(node.get("script")?.path()?.to_owned()) };
    let quoted = base(text)?.strip_prefix(['"', '\'']).filter(|_| sources.len() < MAX_BASES)?;
    Some(project.locate(path, quoted.trim_end_matches(['"', '\'']), None))
}

pub(super) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// What follows `extends`: a class, or a path in quotes.
fn base(text: &str) -> Option<&str> {
    let mut heads = text.lines().filter(|line| line.starts_with("extends") || line.starts_with("class_name"));
    let rest = heads.find_map(|line| Some(line.split_once("extends ")?.1))?;
    rest.split('#').next().map(str::trim)
}

impl Script {
    /// Adds the `text` of `file`, after the scripts that it extends. `preset` gives the value, and its file, of a name
    /// whose declaration does not have the last word. It is handed the name and what the script assigns to it.
    pub fn add(&mut self, file: &str, text: &str, preset: impl Fn(&str, &str) -> Option<Number>) {
        let mut function = None;
        let lines = text.lines().map(|line| line.split('#').next().unwrap_or_default().trim_end());
        for line in lines.filter(|line| !line.is_empty()) {
            if line.starts_with([' ', '\t', ')']) {
                if let Some(name) = function {
                    self.functions.entry(String::from(name)).or_default().push(line.into());
                }
                continue;
            }
            function = line.strip_prefix("func ").and_then(|rest| identifiers(rest).next());
            for (name, expression) in declarations(line) {
                let own = || Some(Number { value: self.product(expression)?, file: file.into() });
                if let Some(number) = preset(&name, expression).or_else(own) {
                    self.numbers.insert(name, number);
                }
            }
        }
    }

    /// The value of numbers and known names that are only multiplied and divided.
    pub fn product(&self, expression: &str) -> Option<f64> {
        let factor = |text: &str| {
            let text = text.trim();
            let (sign, text) = text.strip_prefix('-').map_or((1.0, text), |rest| (-1.0, rest.trim()));
            let known = self.numbers.get(text.trim_start_matches("self.")).map(|number| number.value);
            Some(sign * known.or_else(|| text.replace('_', "").parse().ok())?)
        };
        let quotient = |text: &str| text.split('/').map(factor).reduce(|a, b| Some(a? / b?))?;
        expression.split('*').map(quotient).product::<Option<f64>>().filter(|value| value.is_finite())
    }

    /// In the order in which a tick comes to them. Those of functions that it does not call come first, as input does.
    pub fn statements(&self) -> Vec<Statement<'_>> {
        let mut tick = Vec::new();
        for name in ["_physics_process", "_integrate_forces"] {
            self.inline(name, &[], MAX_CALL_DEPTH, &mut tick);
        }
        let mut all = Vec::new();
        for name in self.functions.keys() {
            self.inline(name, &[], 0, &mut all);
        }
        all.retain(|other| tick.iter().all(|own| !std::ptr::eq(own.text, other.text)));
        all.append(&mut tick);
        all
    }

    /// Adds the statements of `function`, and after each call those of the function that is called.
    fn inline<'a>(&'a self, function: &str, outer: &[&'a str], depth: usize, all: &mut Vec<Statement<'a>>) {
        let (mut blocks, mut exits) = (Vec::<(usize, &str)>::new(), outer.to_vec());
        for line in self.functions.get(function).into_iter().flatten() {
            if all.len() >= MAX_STATEMENTS {
                return;
            }
            let text = line.trim_start();
            let indent = line.len() - text.len();
            blocks.retain(|&(own, _)| own < indent);
            blocks.push((indent, text));
            let conditions =
                Vec::from_iter(exits.iter().copied().chain(blocks.iter().map(|block| block.1)).take(64));
            all.push(Statement { text, conditions: conditions.clone() });
            if text.ends_with("return") {
                exits.push(blocks[0].1);
            }
            for called in identifiers(text).filter(|&called| depth > 0 && called != function) {
                self.inline(called, &conditions, depth - 1, all);
            }
        }
    }
}

/// The name and the expression of a `const` or a `var`; for a `Vector2`, those of each part.
fn declarations(line: &str) -> Vec<(String, &str)> {
    let declared = line.split_once("const ").or(line.split_once("var "));
    let Some((name, expression)) = declared.and_then(|(_, rest)| rest.split_once('=')) else {
        return Vec::new();
    };
    let name = identifiers(name).next().unwrap_or_default();
    // A setter follows a colon in Godot 4, and `setget` in Godot 3.
    let expression = expression
        .split([':', ';'])
        .next()
        .and_then(|it| it.split(" setget").next())
        .unwrap_or_default()
        .trim();
    match expression.strip_prefix("Vector2(").and_then(|rest| rest.strip_suffix(')')?.split_once(',')) {
        Some((x, y)) => vec![(format!("{name}.x"), x), (format!("{name}.y"), y)],
        None => vec![(name.into(), expression)],
    }
}

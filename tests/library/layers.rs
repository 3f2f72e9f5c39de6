//! A folder of `src` may use those below it, and never one above. So it is inside `nav` and `editor` too.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::LazyLock;

use syn::visit::{self, Visit};

/// From the bottom up.
const LAYERS: [&str; 14] = [
    "sim",
    "nav",
    "behaviour",
    "encounter",
    "formats",
    "author",
    "solve",
    "import",
    "document",
    "engine",
    "draw",
    "cli",
    "editor",
    "bench",
];
const NAV: [&str; 3] = ["graph", "route", "drive"];
const EDITOR: [&str; 14] = [
    "theme", "state", "fonts", "command", "keymap", "task", "action", "view", "work", "tools", "canvas",
    "panels", "app", "window",
];

/// A path from the crate's root, or as it is written.
type Names = Vec<String>;

/// What one file says, its tests aside.
#[derive(Default)]
struct Module {
    /// Without its comments.
    text: String,
    /// What each `use` brings in, under its name; a glob is called `*`.
    imports: Vec<(String, Names)>,
    /// The paths that it uses. A re-export is not among them, since it counts for whoever uses that.
    used: Vec<Names>,
    declared: BTreeSet<String>,
    /// The types that it gives methods.
    extended: Vec<Names>,
}

fn names(path: &syn::Path) -> Names {
    path.segments.iter().map(|segment| segment.ident.to_string()).collect()
}

fn flatten(tree: &syn::UseTree, before: Names) -> Vec<(String, Names)> {
    let with = |name: &syn::Ident| [before.clone(), vec![name.to_string()]].concat();
    match tree {
        syn::UseTree::Path(path) => flatten(&path.tree, with(&path.ident)),
        syn::UseTree::Group(group) => group.items.iter().flat_map(|it| flatten(it, before.clone())).collect(),
        syn::UseTree::Name(it) if it.ident == "self" => vec![(before.last().unwrap().clone(), before)],
        syn::UseTree::Name(it) => vec![(it.ident.to_string(), with(&it.ident))],
        syn::UseTree::Rename(it) => vec![(it.rename.to_string(), with(&it.ident))],
        syn::UseTree::Glob(_) => vec![("*".into(), before)],
    }
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &syn::Item) {
        use syn::{Item, ItemConst, ItemEnum, ItemStatic, ItemStruct, ItemTrait, ItemType};
        match item {
            Item::Mod(module) if module.ident == "tests" => return,
            Item::Use(item) => {
                let imports = flatten(&item.tree, Vec::new());
                if matches!(item.vis, syn::Visibility::Inherited) {
                    self.used.extend(imports.iter().map(|(_, path)| path.clone()));
                }
                self.imports.extend(imports);
            }
            Item::Impl(item) if item.trait_.is_none() => {
                if let syn::Type::Path(extended) = &*item.self_ty {
                    self.extended.push(names(&extended.path));
                }
            }
            Item::Fn(syn::ItemFn { sig: syn::Signature { ident, .. }, .. })
            | Item::Const(ItemConst { ident, .. })
            | Item::Enum(ItemEnum { ident, .. })
            | Item::Static(ItemStatic { ident, .. })
            | Item::Struct(ItemStruct { ident, .. })
            | Item::Trait(ItemTrait { ident, .. })
            | Item::Type(ItemType { ident, .. }) => _ = self.declared.insert(ident.to_string()),
            _ => {}
        }
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.used.extend((path.segments.len() > 1).then(|| names(path)));
        visit::visit_path(self, path);
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

static OURS: LazyLock<Crate> = LazyLock::new(Crate::ours);

struct Crate(BTreeMap<Names, Module>);

impl Crate {
    fn new(files: impl IntoIterator<Item = (Names, String)>) -> Self {
        let read = |text: &str| {
            let lines = text.lines().take_while(|line| *line != "mod tests {");
            let code = Vec::from_iter(lines.filter(|line| !line.trim().starts_with("//")));
            let mut module = Module { text: code.join("\n"), ..Module::default() };
            module.visit_file(&syn::parse_file(text).unwrap());
            module
        };
        Self(files.into_iter().map(|(path, text)| (path, read(&text))).collect())
    }

    fn ours() -> Self {
        fn files(folder: &Path, module: &[String]) -> Vec<(Names, String)> {
            let entry = |entry: std::io::Result<std::fs::DirEntry>| {
                let path = entry.unwrap().path();
                let name = path.file_stem().unwrap().display().to_string();
                let inner = [module, std::slice::from_ref(&name)].concat();
                match name.as_str() {
                    "tests" | "scenes" | "main" => Vec::new(),
                    _ if path.is_dir() => files(&path, &inner),
                    "mod" | "lib" => vec![(module.to_vec(), std::fs::read_to_string(path).unwrap())],
                    _ => vec![(inner, std::fs::read_to_string(path).unwrap())],
                }
            };
            std::fs::read_dir(folder).unwrap().flat_map(entry).collect()
        }
        Self::new(files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]))
    }

    /// The module that declares what `path` means in the module `from`, through any number of re-exports. None if that
    /// is another crate's.
    fn declaring(&self, from: &[String], path: &[String]) -> Option<Names> {
        let Some((first, rest)) = path.split_first() else { return Some(from.to_vec()) };
        let (module, child) = (&self.0[from], [from, std::slice::from_ref(first)].concat());
        let through = |wanted: &str, rest: &[String]| {
            let mut imports =
                module.imports.iter().filter(|(name, source)| name == wanted && source[0] != *first);
            imports.find_map(|(_, source)| self.declaring(from, &[source, rest].concat()))
        };
        match first.as_str() {
            "crate" => self.declaring(&[], rest),
            "super" => self.declaring(&from[..from.len() - 1], rest),
            "self" => self.declaring(from, rest),
            _ if self.0.contains_key(&child) => self.declaring(&child, rest),
            _ if module.declared.contains(first) => Some(from.to_vec()),
            _ => through(first, rest).or_else(|| {
                let mut globs = module.imports.iter().filter(|(name, _)| name == "*");
                globs.find_map(|(_, source)| {
                    let inner = [from, source].concat();
                    self.0.contains_key(&inner).then(|| self.declaring(&inner, path))?
                })
            }),
        }
    }

    /// Each module, with another that declares something which it uses.
    fn uses(&self) -> BTreeSet<(Names, Names)> {
        let paths = self.0.iter().flat_map(|(own, module)| module.used.iter().map(move |path| (own, path)));
        let pairs = paths.filter_map(|(own, path)| Some((own.clone(), self.declaring(own, path)?)));
        pairs.filter(|(own, other)| own != other).collect()
    }
}

/// Where in `order` the part of the folder `within` is that has `module`. The folder's own file is above them all.
fn rank(module: &[String], within: &[&str], order: &[&str]) -> Option<usize> {
    let is_within = module.len() >= within.len() && module.iter().zip(within).all(|(a, b)| a == b);
    is_within.then(|| match module.get(within.len()) {
        Some(part) if part != "tools" || order.contains(&"tools") => {
            order.iter().position(|layer| layer == part).unwrap_or_else(|| panic!("{part} has no layer"))
        }
        _ => order.len(),
    })
}

/// The modules that are on a circle of `uses`, or between two.
fn circles(mut uses: BTreeSet<(Names, Names)>) -> BTreeSet<Names> {
    loop {
        let (users, used): (BTreeSet<Names>, BTreeSet<Names>) = uses.iter().cloned().unzip();
        if users == used {
            return users;
        }
        uses.retain(|(own, other)| used.contains(own) && users.contains(other));
    }
}

#[test]
fn each_folder_uses_only_those_below_it() {
    let uses = OURS.uses();
    assert!(uses.len() > 3000, "{}", uses.len());
    for (within, order) in [(&[][..], &LAYERS[..]), (&["nav"], &NAV), (&["editor"], &EDITOR)] {
        for (own, other) in &uses {
            let ranks = rank(own, within, order).zip(rank(other, within, order));
            assert!(ranks.is_none_or(|(own, other)| other <= own), "{own:?} uses {other:?}");
        }
    }
}

#[test]
fn behaviours_know_no_driver() {
    let mut of_behaviours = OURS.uses();
    of_behaviours.retain(|(own, _)| own.first().is_some_and(|layer| layer == "behaviour"));
    let uses =
        |part: &str| of_behaviours.iter().find(|(_, other)| other.starts_with(&["nav".into(), part.into()]));
    assert!(uses("route").is_some());
    assert_eq!(uses("drive"), None);
}

/// A method needs no import, so it would let a part call one above it unseen.
#[test]
fn no_part_of_nav_gives_methods_to_the_types_of_another() {
    let (ours, mut count) = (&*OURS, 0);
    for (own, module) in
        ours.0.iter().filter(|(own, _)| rank(own, &["nav"], &NAV).is_some_and(|it| it < NAV.len()))
    {
        for path in &module.extended {
            assert_eq!(ours.declaring(own, path).unwrap()[..2], own[..2], "{own:?} extends {path:?}");
            count += 1;
        }
    }
    assert!(count > 50);
}

#[test]
fn no_files_use_each_other_in_a_circle() {
    let mut uses = OURS.uses();
    // Outside `nav` and `editor`, a file may use what its own folder's root declares.
    uses.retain(|(own, other)| !own.starts_with(other) || ["nav", "editor"].contains(&own[0].as_str()));
    assert_eq!(circles(uses), BTreeSet::new());
}

#[test]
fn a_circle_is_found_through_re_exports() {
    let files = [
        ("", "mod nav;"),
        ("nav", "mod a; mod b; mod c; pub use a::A; pub use b::*;"),
        ("nav/a", "use super::B; pub struct A(B);"),
        ("nav/b", "pub struct B(Box<crate::nav::A>);"),
        ("nav/c", "use crate::nav::{A, B};"),
    ];
    let path = |text: &str| Vec::from_iter(text.split_terminator('/').map(String::from));
    let found = circles(Crate::new(files.map(|(name, text)| (path(name), text.into()))).uses());
    assert_eq!(found, ["nav/a", "nav/b"].map(path).into());
}

#[test]
fn what_a_game_links_has_no_clock_threads_or_trigonometry() {
    let ours = &*OURS;
    let is_linked = |path: &[String]| {
        (1..=path.len()).all(|depth| {
            let parent = &ours.0[&path[..depth - 1]].text;
            let declared = |gate: &str| parent.contains(&format!("{gate}\nmod {};", path[depth - 1]));
            let is_hidden = parent.contains(&format!("#[doc(hidden)]\npub mod {};", path[depth - 1]));
            !(is_hidden || declared("\"tools\")]") || declared("\"editor\")]"))
        })
    };
    let linked = Vec::from_iter(ours.0.iter().filter(|(path, _)| is_linked(path)));
    assert!(linked.len() > 150);
    let banned = [
        "std::thread",
        "std::time",
        "rayon",
        "HashMap",
        "static mut",
        ".sin(",
        ".cos(",
        ".mul_add(",
        ".powf(",
        ".exp(",
    ];
    for ((path, module), word) in linked.into_iter().flat_map(|each| banned.map(|word| (each, word))) {
        // The bake looks states up in a hash map, and never goes through it in order.
        let is_allowed = word == "HashMap" && path.first().is_some_and(|layer| layer == "author");
        assert!(is_allowed || !module.text.contains(word), "{path:?} uses {word}");
    }
}

#[test]
fn few_files_know_the_app() {
    let knows = |module: &Module| module.text.split(|c: char| !c.is_alphanumeric()).any(|word| word == "App");
    let knowing = Vec::from_iter(OURS.0.iter().filter(|(_, it)| knows(it)).map(|(path, _)| path));
    assert!((1..=6).contains(&knowing.len()), "{knowing:#?}");
}

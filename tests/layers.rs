//! A folder of `src` may use those below it, and never one above.

#![allow(clippy::unwrap_used)]

use std::path::{Path, PathBuf};

/// From the bottom up. A game links the first four, and a part of the fifth.
const LAYERS: [&str; 11] =
    ["sim", "nav", "behaviour", "formats", "author", "import", "document", "draw", "cli", "editor", "bench"];

fn sources(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        _ if ["tests", "tests.rs", "scenes.rs"].iter().any(|name| path.ends_with(name)) => Vec::new(),
        Ok(entries) => entries.flat_map(|entry| sources(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

/// Whether it is in `author`, and neither its module nor its folder's is behind a feature.
fn is_in_runtime(file: &Path) -> bool {
    let is_gated = |module: &Path| {
        let parent = std::fs::read_to_string(module.with_file_name("mod.rs")).unwrap_or_default();
        parent
            .contains(&format!("#[cfg(feature = \"tools\")]\nmod {};", module.file_stem().unwrap().display()))
    };
    file.components().any(|part| part.as_os_str() == "author") && !file.ancestors().take(2).any(is_gated)
}

#[test]
fn imports_point_down_and_the_runtime_has_no_clock_threads_or_trigonometry() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = 0;
    for file in sources(&root).iter().filter(|file| file.parent() != Some(&root)) {
        let rank = LAYERS
            .iter()
            .position(|layer| file.starts_with(root.join(layer)))
            .expect("every folder is a layer");
        let text = std::fs::read_to_string(file).unwrap();
        let code: String = text
            .lines()
            .take_while(|line| *line != "mod tests {")
            .filter(|line| !line.trim().starts_with("//"))
            .collect();
        for path in code.split("crate::").skip(1) {
            let used = path.split(|c: char| !c.is_alphanumeric()).next().unwrap();
            assert!(LAYERS[..=rank].contains(&used), "{} uses {used}", file.display());
            imports += 1;
        }
        for banned in [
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
        ] {
            // The bake looks states up in a hash map, and never goes through it in order.
            let is_linked = rank < 4 || (banned != "HashMap" && is_in_runtime(file));
            assert!(!is_linked || !code.contains(banned), "{} uses {banned}", file.display());
        }
    }
    assert!(imports > 100);
}

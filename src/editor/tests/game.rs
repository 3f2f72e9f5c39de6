//! A folder of levels in one window.

use std::fs;
use std::path::{Path, PathBuf};

use egui::Key;

use super::{Window, gap};
use crate::document::{Document, Edit, Scope};
use crate::editor::action::Action;
use crate::editor::state::prompt::Next;
use crate::editor::task::Task;
use crate::formats::Export;
use crate::sim::scenes::solid;

/// `hall` has one floor, `cave/steps` has eight in a row, and they share a profile. Neither is baked.
fn folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("cave")).unwrap();
    fs::write(folder.path().join("troll.ron"), "(name: \"troll\")").unwrap();
    for (name, profile, count) in [("hall.ron", "troll.ron", 1), ("cave/steps.ron", "../troll.ron", 8)] {
        let floors: String =
            (0..count).map(|k| format!("Rect(x: {}, y: 320, w: 100, h: 16),", 170 * k)).collect();
        let exit = format!("items: [(name: \"door\", at: ({}, 310), exit: true)]", 170 * count - 100);
        let text = format!(
            "(version: 3, start: (20, 320), profiles: [File(\"{profile}\")], {exit}, shapes: [{floors}])"
        );
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

fn launch(folder: &Path, data: Option<PathBuf>) -> Window {
    let mut window = Window::watchful(gap(), data);
    window.act(Action::Run(Task::Leave(Next::OpenPath(folder.into()))));
    window.until(|window| window.view().document.file_name() == "steps.ron");
    settle(&mut window);
    window
}

fn settle(window: &mut Window) {
    window.until(|window| !window.view().is_surveying);
    window.frames(1);
}

fn for_all(window: &mut Window, button: &str) {
    window.click(button);
    settle(window);
}

fn switch_to(window: &mut Window, name: &str) {
    let labels = window.texts();
    window.click(labels.iter().find(|label| label.starts_with(name) && label.contains(" · ")).unwrap());
    settle(window);
}

#[test]
fn levels_keep_their_edits_and_history_and_quitting_asks_about_all() {
    let folder = folder();
    let mut window = launch(folder.path(), None);
    assert!(window.shows("cave/steps · not baked · 8 nodes, 0 edges") && window.shows("hall · No problems"));
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    switch_to(&mut window, "hall");
    assert!(window.shapes().len() == 1 && window.shows("cave/steps (unsaved)"));
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    switch_to(&mut window, "cave/steps");
    assert_eq!((window.shapes().len(), window.history().as_str()), (9, "Add shape"));
    window.ctrl(Key::Q);
    assert!(window.shows("cave/steps, hall have changes"));
    window.click("Save");
    let count = |name| Document::open(&folder.path().join(name)).unwrap().level().shapes.len();
    assert!(window.has_quit() && [count("hall.ron"), count("cave/steps.ron")] == [2, 9]);
}

#[test]
fn all_are_baked_checked_solved_and_exported_and_a_damaged_one_stops_none() {
    let folder = folder();
    fs::write(folder.path().join("damaged.ron"), "(version: 1, shaeps: [], shapes: [])").unwrap();
    let mut window = launch(folder.path(), None);
    assert!(window.shows("did you mean `shapes`"));
    for_all(&mut window, "Bake all");
    assert!(window.shows("cave/steps (unsaved) · No problems · Baked") && window.history() == "Bake");
    assert!(window.shows("Baking went well for 2 of 3 levels. Look at damaged"));
    for_all(&mut window, "Check all");
    assert!(window.shows("Passed: 100 of 100 trips arrive"));
    for_all(&mut window, "Solve all");
    assert!(window.shows("steps (unsaved) · No problems · Signed off"));
    window.click("Export all");
    window.click("Write");
    settle(&mut window);
    for (name, edges) in [("cave/steps.graph.json", 14), ("hall.graph.json", 0)] {
        let export = Export::load(folder.path().join("exports").join(name)).unwrap();
        assert_eq!(export.graph("troll").unwrap().edges().len(), edges);
    }
    for_all(&mut window, "Save all");
    assert!(!window.shows("unsaved"));
}

#[test]
fn a_change_to_a_shared_profile_shows_what_it_breaks_elsewhere_with_no_folder_opened() {
    let folder = folder();
    let mut window = launch(folder.path(), None);
    for_all(&mut window, "Bake all");
    for_all(&mut window, "Save all");

    let mut window = Window::watchful(Document::open(&folder.path().join("hall.ron")).unwrap(), None);
    window.open(crate::editor::state::layout::Panel::Profile);
    window.fill("Speed", "60");
    window.until(|window| window.shows("cave/steps loses 7 of 8 nodes, with 14 broken edges."));
    window.click("Game");
    switch_to(&mut window, "cave/steps");
    assert_eq!(window.view().shown.broken_count(), 14);

    // The profile has one value, whichever level changes it last.
    window.fill("Speed", "70");
    window.ctrl(Key::S);
    switch_to(&mut window, "hall");
    assert_eq!(window.view().shown.terrain().profile().run_speed, 70.0);
    assert!(
        !window.shows("unsaved")
            && !window.view().is_asking
            && window.shows("cave/steps has 14 broken edges")
    );
}

#[test]
fn a_level_that_changes_on_disk_gets_a_new_status_and_maps_are_imported() {
    let folder = folder();
    let maps = Path::new(env!("CARGO_MANIFEST_DIR")).join("levels");
    fs::copy(maps.join("meadow.tmx"), folder.path().join("meadow.tmx")).unwrap();
    let mut window = launch(folder.path(), None);
    let mut hall = Document::open(&folder.path().join("hall.ron")).unwrap();
    hall.apply(&Edit::AddShapes(vec![solid(0, 0, 90, 9)])).unwrap();
    hall.save(Scope::Whole).unwrap();
    window.until(|window| window.shows("hall · not baked · 2 nodes"));
    for_all(&mut window, "Import all");
    assert!(window.shows("meadow · not baked · Imported") && !window.shows("Maps with no level"));
    assert!(Document::open(&folder.path().join("meadow.ron")).unwrap().level().shapes.len() > 10);

    fs::rename(folder.path().join("meadow.tmx"), folder.path().join("field.tmx")).unwrap();
    let mut window = launch(folder.path(), None);
    window.until(|window| window.shows("meadow · its map is gone"));
    for_all(&mut window, "Import all");
    assert!(window.shows("seems to be the map of meadow.ron") && !folder.path().join("field.ron").exists());
}

#[test]
fn the_unsaved_work_of_every_level_is_recovered_by_name_and_time() {
    let (folder, data) = (folder(), tempfile::tempdir().unwrap());
    let mut window = launch(folder.path(), Some(data.path().into()));
    for next in ["hall", "cave/steps"] {
        window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
        switch_to(&mut window, next);
    }
    let copies = || fs::read_dir(data.path().join("recovery")).unwrap().flatten().map(|entry| entry.path());
    let has = |name| copies().any(|copy| fs::read_to_string(copy).is_ok_and(|text| text.contains(name)));
    window.frames(25);
    window.until(|_| has("hall.ron") && has("steps.ron"));
    drop(window);

    let mut window = Window::watchful(gap(), Some(data.path().into()));
    let year = chrono::Local::now().format(" %Y").to_string();
    assert!(["hall.ron as it was at", "steps.ron as it was at", &year].iter().all(|text| window.shows(text)));
    window.click("Recover");
    window.until(|window| window.shows("2 levels unsaved"));
    for_all(&mut window, "Save all");
    let count = |name| Document::open(&folder.path().join(name)).unwrap().level().shapes.len();
    assert_eq!([count("hall.ron"), count("cave/steps.ron")], [2, 9]);
}

#[test]
fn undo_takes_back_a_levels_own_step_and_not_anothers_change_to_a_shared_profile() {
    let folder = folder();
    let mut window = launch(folder.path(), None);
    window.open(crate::editor::state::layout::Panel::Profile);
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    window.fill("Braking", "900");
    switch_to(&mut window, "hall");
    window.fill("Speed", "60");
    switch_to(&mut window, "cave/steps");
    window.ctrl(Key::Z);
    let expected = crate::sim::Profile { name: "troll".into(), run_speed: 60.0, ..Default::default() };
    assert_eq!((window.shapes().len(), window.view().shown.terrain().profile()), (9, &expected));
    window.ctrl(Key::Z);
    assert_eq!((window.shapes().len(), window.view().shown.terrain().profile().run_speed), (8, 60.0));
}

#[test]
fn a_level_that_is_damaged_on_disk_says_so_and_its_edges_still_follow_a_renamed_profile() {
    let folder = folder();
    let (path, profile) = (folder.path().join("cave/steps.ron"), folder.path().join("troll.ron"));
    let mut window = launch(folder.path(), None);
    for_all(&mut window, "Bake all");
    for_all(&mut window, "Save all");
    fs::write(profile, "(name: \"goblin\")").unwrap();
    let (mut document, sound) = (Document::open(&path).unwrap(), fs::read_to_string(&path).unwrap());
    let first = document.recordings().edges[0].id;
    document.apply(&Edit::DisableEdges([first].into())).unwrap();
    fs::write(&path, sound.clone() + "garbage(").unwrap();
    document.save(Scope::Whole).unwrap();
    window.until(|window| window.shows("cave/steps · cave/steps.ron"));
    fs::write(&path, sound).unwrap();
    assert_eq!(Document::open(&path).unwrap().recordings().of("goblin").count(), 14);
}

#[test]
fn a_level_that_cannot_be_saved_stops_no_other() {
    let folder = folder();
    let mut window = launch(folder.path(), None);
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    switch_to(&mut window, "hall");
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    fs::write(folder.path().join("cave/steps.ron"), "(version: 3, shapes: [").unwrap();
    window.click("Save all");
    assert!(window.shows("Not saved: ") && window.view().game.unwrap().unsaved().count() == 1);
    assert_eq!(Document::open(&folder.path().join("hall.ron")).unwrap().level().shapes.len(), 2);
}

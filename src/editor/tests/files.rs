use std::fs;
use std::sync::Arc;

use egui::Key;

use super::{Window, gap};
use crate::document::{Document, Edit, Scope};
use crate::editor::action::Action;
use crate::editor::command::Command;
use crate::editor::state::layout::Panel;
use crate::editor::state::prompt::{PathPrompt, Prompt, Purpose};
use crate::editor::state::settings::Settings;
use crate::editor::task::Task;
use crate::formats::Recording;
use crate::nav::Origin;
use crate::sim::Kind;
use crate::sim::scenes::solid;

fn add_shape(window: &mut Window) {
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
}

fn nudge_first_shape(window: &mut Window) {
    window.apply(Edit::MoveShapes([window.shapes()[0].id].into(), (1.0, 0.0).into()));
}

#[test]
fn unsaved_work_is_asked_about_and_outlives_a_failed_save_or_open() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new(gap()));
    let path = |name| folder.path().join(name).display().to_string();
    fs::write(path("bad.ron"), "(version: 1, shaeps: [])").unwrap();
    add_shape(&mut window);
    window.ctrl(Key::Q);
    window.click("Cancel");
    window.ctrl(Key::O);
    window.click("Discard");
    window.fill("Path (.ron, .tmx, .tmj, .json, .world, .ldtk, .tscn)", &path("bad.ron"));
    assert!(window.shows("did you mean `shapes`"));
    window.tap(&[Key::Escape]);
    window.ctrl(Key::Q);
    window.click("Save");
    for (name, refusal) in [("bad.ron", "is not overwritten"), ("bad.ron/a.ron", "cannot write")] {
        window.fill("Path (.ron)", &path(name));
        assert!(window.shows(refusal) && !window.has_quit(), "{name}");
    }
    window.fill("Path (.ron)", &path("good"));
    assert!(
        window.has_quit() && Document::open(path("good.ron").as_ref()).unwrap().level().shapes.len() == 3
    );
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks_and_settings_are_remembered() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), gap());
    let (path, data) = (folder.path().join("a.ron"), folder.path().join("data"));
    document.save_as(&path).unwrap();
    let mut window = Window::watchful(document, Some(data.clone()));
    let widen = |old: &str, new: &str| {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap()
    };
    window.tap(&[Key::J]);
    let written = || fs::read_to_string(data.join("settings.json")).unwrap_or_default();
    window.until(|_| written().contains("\"show_jump_reach\": true"));
    widen("w: 160", "w: 1600");
    window.until(|window| window.shapes()[0].bounds().size().x == 1600.0);
    nudge_first_shape(&mut window);
    widen("w: 1600", "w: 16000");
    window.until(|window| window.shows("Changed on disk"));
    window.frames(2);
    window.click("Keep mine");
    assert_eq!(window.shapes(), [solid(1, 320, 1600, 32), solid(224, 320, 16000, 32)]);
    window.quit();
    let settings = Window::watchful(gap(), Some(data)).view().settings.clone();
    assert!(settings.show_jump_reach && settings.recent == [path]);
}

#[test]
fn a_map_opens_with_its_rules_and_is_imported_again_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, map) = (folder.path().join("meadow.tmx"), include_str!("../../../levels/meadow.tmx"));
    fs::write(&path, map).unwrap();
    let mut window = Window::new(crate::editor::work::open_first(&path, Vec::new()).unwrap().0);
    window.open(Panel::Map);
    let ladders = |window: &Window| window.shapes().iter().filter(|shape| shape.kind == Kind::Ladder).count();
    assert_eq!(ladders(&window), 1);
    window.stroke(
        egui::PointerButton::Primary,
        &[window.rect("Ladder (10)").left_center() - egui::vec2(30.0, 0.0)],
    );
    window.click("Ignored");
    assert_eq!(ladders(&window), 0);
    window.click("Bake");
    window.until(|window| window.history().ends_with("Bake"));
    add_shape(&mut window);
    fs::write(&path, map.replace("\n0,4,4,4,4,", "\n0,0,0,0,0, ")).unwrap();
    window.until(|window| window.shows("Imported the map again: "));
    assert!(
        window.view().shown.proven_graph().broken_count() > 0
            && window.shapes().contains(&solid(0, 0, 9, 9))
            && ladders(&window) == 0
    );
}

#[test]
fn released_settings_load_and_a_bad_one_costs_no_other() {
    let (folder, released) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/v1/settings.json"));
    for text in [released.to_owned(), released.replace("\"grid\": 16", "\"grid\": \"fine\", \"later\": 1")] {
        fs::write(folder.path().join("settings.json"), text).unwrap();
        let settings = Window::watchful(gap(), Some(folder.path().to_owned())).view().settings.clone();
        assert!(settings.show_jump_reach && !settings.show_grid && settings.grid == 16);
        assert_eq!(settings.recent, [std::path::Path::new("/game/level.ron")]);
    }
}

#[test]
fn settings_of_version_2_load_with_nothing_lost() {
    let (folder, released) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/v2/settings.json"));
    fs::write(folder.path().join("settings.json"), released).unwrap();
    let settings = Settings::load(folder.path());
    let loaded = serde_json::to_value(&settings).unwrap();
    let mut written: serde_json::Map<_, _> = serde_json::from_str(released).unwrap();
    let open: Vec<Panel> = serde_json::from_value(written.remove("layout").unwrap()).unwrap();
    assert!(open.len() == 4 && open.iter().all(|&panel| settings.layout.is_open(panel)));
    assert!(written.len() > 20 && written.iter().all(|(key, value)| loaded[key] == *value), "{loaded}");
}

/// A window on `a.ron`, which is typed with a comment.
fn on_disk() -> (tempfile::TempDir, Window) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.ron");
    gap().save_as(&path).unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("h: 32),", "h: 32), // a floor")).unwrap();
    (folder, Window::watchful(Document::open(&path).unwrap(), None))
}

#[test]
fn an_edge_saved_by_another_joins_the_unsaved_edits_unasked() {
    let (folder, mut window) = on_disk();
    let path = folder.path().join("a.ron");
    add_shape(&mut window);
    let mut other = Document::open(&path).unwrap();
    let edge = Recording { origin: Origin::Recorded, ..(*other.recordings().edges[0]).clone() };
    other.apply(&Edit::AddEdge(edge)).unwrap();
    other.save(Scope::Changed).unwrap();
    window.until(|window| window.shows("Took in the changes on disk"));
    window.ctrl(Key::S);
    let saved = Document::open(&path).unwrap();
    assert_eq!((saved.level().shapes.len(), saved.recordings().edges.len()), (3, 3));
    assert_eq!(fs::read_to_string(&path).unwrap().matches("h: 32), // a floor").count(), 2);
    window.ctrl(Key::Z);
    assert_eq!((window.shapes().len(), window.view().document.recordings().edges.len()), (2, 3));
}

#[test]
fn a_save_that_meets_a_conflict_asks_and_keeps_both() {
    let (folder, mut window) = on_disk();
    let path = folder.path().join("a.ron");
    nudge_first_shape(&mut window);
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("w: 160", "w: 150")).unwrap();
    window.act(Action::Run(Task::Save(None)));
    window.frames(3);
    assert!(window.shows("Something else changed the shape at (0, 320) in a.ron"));
    window.click("Keep mine");
    assert_eq!(
        Document::open(&path).unwrap().level().shapes,
        [solid(1, 320, 160, 32), solid(224, 320, 150, 32)]
    );
    assert!(
        fs::read_to_string(folder.path().join("a.conflict-1.ron"))
            .unwrap()
            .contains("w: 150, h: 32), // a floor")
    );
}

#[test]
fn save_as_asks_about_every_file_that_the_dialog_did_not() {
    let (folder, mut window) = on_disk();
    let path = |name: &str| folder.path().join(name);
    gap().save_as(&path("b.ron")).unwrap();
    fs::copy(path("b.edges.ron"), path("c.edges.ron")).unwrap();
    add_shape(&mut window);
    for (answer, warning) in [("b", "b.ron and b.edges.ron exist"), ("c.ron", "c.edges.ron exists")] {
        let (sender, dialog) = std::sync::mpsc::channel();
        sender.send(Some(path(answer))).unwrap();
        let mut prompt = PathPrompt::new(Purpose::SaveAs(None), String::new());
        prompt.dialog = Some((dialog, 0.0));
        window.act(Action::Ask(Prompt::Path(prompt)));
        window.frames(3);
        assert!(window.shows(warning) && window.view().document.is_modified(), "{answer}");
    }
    window.click("Replace");
    assert_eq!(fs::read_to_string(path("c.ron")).unwrap().matches("// a floor").count(), 2);
    assert_eq!(Document::open(&path("b.ron")).unwrap().level().shapes.len(), 2);
}

#[test]
fn the_window_writes_no_output_over_an_input_and_takes_no_unnamed_profile_for_runner() {
    let (folder, mut window) = on_disk();
    let path = |name: &str| folder.path().join(name);
    fs::write(path("back.png"), include_bytes!("../../../levels/tiles.png")).unwrap();
    fs::copy(path("back.png"), path("art.png")).unwrap();
    fs::write(path("package.json"), "{\"version\": 1}").unwrap();
    fs::write(path("ogre.ron"), "(width: 30)").unwrap();
    window.act(Action::Run(Task::UsePath(Purpose::Background, path("back.png"))));
    for (purpose, name, refusal) in [
        (Purpose::Picture, "back.png", "is the level's background"),
        (Purpose::Export, "a.edges.ron", "is the place for the level's edges"),
        (Purpose::Export, "package.json", "is not an export"),
        (Purpose::Picture, "art.png", "is not a picture"),
        (Purpose::ShareProfile(0), "a.ron", "is the level itself"),
        (Purpose::LoadProfile, "ogre.ron", "it has no `name`"),
    ] {
        window.act(Action::Run(Task::UsePath(purpose, path(name))));
        window.frames(2);
        assert!(window.shows(refusal), "{name}");
        window.tap(&[Key::Escape]);
    }
    add_shape(&mut window);
    window.act(Action::Run(Task::UsePath(Purpose::Export, path("out.json"))));
    window.frames(2);
    assert!(window.shows("The shapes have changed since the last bake of runner."));
}

#[test]
fn hidden_work_is_listed_in_problems_and_a_click_brings_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, edges) = (folder.path().join("levels/a.ron"), gap().recordings().write());
    gap().save_as(&path).unwrap();
    let renamed = edges.replace("\"runner\"", "\"old\"").replace("id: 2,", "id: 1,");
    fs::write(folder.path().join("recordings/a.edges.ron"), renamed).unwrap();
    fs::write(
        folder.path().join("levels/a.edges.ron"),
        edges.replace("speed: ", "name: \"x\", speed: ").replace("inputs: \"", "inputs: \"1 -, "),
    )
    .unwrap();
    let mut window = Window::new(Document::open(&path).unwrap());
    assert!(window.shows("2 edges of \"old\" are not in use"));
    assert!(window.shows("Problems 4"));
    window.open(Panel::Problems);
    for button in ["Give to runner", "Add its edges", "Save with the new ids"] {
        window.click(button);
    }
    assert!(window.shows("that file can be deleted"));
    let saved = Document::open(&path).unwrap();
    assert!(saved.recordings().of("runner").count() == 4 && saved.clashes().is_empty());
}

#[test]
fn saving_takes_what_is_being_typed_and_brings_a_deleted_file_back_with_its_comments() {
    let (folder, mut window) = on_disk();
    let path = folder.path().join("a.ron");
    window.tap(&[Key::Tab]);
    window.point(&[(300, 340)]);
    for (label, text) in [("Name", "ferry"), ("w", "123")] {
        fs::remove_file(&path).unwrap();
        window.frames(15);
        window.click(label);
        window.ctrl(Key::A);
        window.send(egui::Event::Text(text.into()));
        window.ctrl(Key::S);
        let saved = fs::read_to_string(&path).unwrap();
        assert!(saved.contains(text) && saved.matches("// a floor").count() == 2, "{saved}");
    }
}

#[test]
fn the_window_asks_for_no_path_while_the_systems_dialog_does() {
    let (folder, mut window) = (tempfile::tempdir().unwrap(), Window::new(gap()));
    let ask = |window: &mut Window| {
        let ((sender, answer), mut prompt) =
            (std::sync::mpsc::channel(), PathPrompt::new(Purpose::SaveAs(None), String::new()));
        prompt.dialog = Some((answer, window.view().now));
        window.act(Action::Ask(Prompt::Path(prompt)));
        window.frames(3);
        assert!(window.view().is_asking && !window.shows("Path ("));
        sender
    };
    ask(&mut window).send(Some(folder.path().join("a.ron"))).unwrap();
    window.frames(3);
    assert!(!window.view().is_asking && folder.path().join("a.ron").exists());
    let _silent = ask(&mut window);
    window.click("Type the path here instead");
    assert!(window.shows("Path ("));
}

#[test]
fn a_bake_says_that_it_replaces_typed_buttons_which_do_not_work() {
    let mut content = gap().content().clone();
    let edge = &mut Arc::make_mut(&mut content.recordings).edges[0];
    Arc::make_mut(edge).inputs = "60 LJ".parse().unwrap();
    let mut window = Window::new(Document::new(content));
    window.act(Action::Command(Command::Bake));
    window.until(|window| window.shows("What was typed onto edge 1 does not work"));
}

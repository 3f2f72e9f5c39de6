use std::fs;

use egui::Key;

use super::{App, Window, gap};
use crate::document::{Document, Edit};
use crate::sim::Kind;
use crate::sim::scenes::solid;

fn add_shape(window: &mut Window) {
    window.app().apply(&Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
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
    window.fill("Path (.ron, .tmx, .tmj, .json, .ldtk)", &path("bad.ron"));
    assert!(window.shows("did you mean `shapes`"));
    window.tap(&[Key::Escape]);
    window.ctrl(Key::Q);
    window.click("Save");
    for (name, refusal) in [("bad.ron", "is not overwritten"), ("bad.ron/a.ron", "cannot write")] {
        window.fill("Path (.ron)", &path(name));
        assert!(window.shows(refusal) && !window.app().files.may_quit, "{name}");
    }
    window.fill("Path (.ron)", &path("good"));
    assert!(
        window.app().files.may_quit
            && Document::open(path("good.ron").as_ref()).unwrap().level().shapes.len() == 3
    );
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks_and_settings_are_remembered() {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), gap());
    let (path, data) = (folder.path().join("a.ron"), folder.path().join("data"));
    document.save_as(&path).unwrap();
    let mut window = Window::with(App::new(document, Some(data.clone())), (1280.0, 720.0), 0.1);
    let widen = |old: &str, new: &str| {
        fs::write(&path, fs::read_to_string(&path).unwrap().replace(old, new)).unwrap()
    };
    window.tap(&[Key::J]);
    widen("w: 160", "w: 1600");
    window.until(|window| window.shapes()[0].bounds().size().x == 1600.0);
    add_shape(&mut window);
    widen("w: 1600", "w: 16000");
    window.until(|window| window.shows("Changed on disk"));
    window.frames(2);
    window.click("Keep mine");
    assert_eq!(window.shapes().len(), 3);
    let settings = App::new(gap(), Some(data)).settings;
    assert!(settings.show_jump_reach && settings.recent == [path]);
}

#[test]
fn a_map_opens_with_its_rules_and_is_imported_again_when_it_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (path, map) = (folder.path().join("meadow.tmx"), include_str!("../../../levels/meadow.tmx"));
    fs::write(&path, map).unwrap();
    let mut window = Window::new(crate::editor::source::open(&path).unwrap());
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
        window.app().session.survey().broken_count() > 0
            && window.shapes().contains(&solid(0, 0, 9, 9))
            && ladders(&window) == 0
    );
}

#[test]
fn released_settings_load_and_a_bad_one_costs_no_other() {
    let (folder, released) = (tempfile::tempdir().unwrap(), include_str!("../../../tests/v1/settings.json"));
    for text in [released.to_owned(), released.replace("\"grid\": 16", "\"grid\": \"fine\", \"later\": 1")] {
        fs::write(folder.path().join("settings.json"), text).unwrap();
        let settings = App::new(gap(), Some(folder.path().to_owned())).settings;
        assert!(settings.show_jump_reach && !settings.show_grid && settings.grid == 16);
        assert_eq!(settings.recent, [std::path::Path::new("/game/level.ron")]);
    }
}

//! The Map panel: doubts, readings, tiles, levels, and what is left out.

use std::fs;
use std::path::Path;

use super::*;
use crate::editor::action::Action;
use crate::editor::state::prompt::{PathPrompt, Prompt, Purpose};
use crate::editor::task::Task;
use crate::formats::{Recording, Rule};
use crate::sim::Vec2;

fn open(path: &Path) -> Window {
    let mut window = Window::new(crate::editor::work::import(path).unwrap());
    window.open(Panel::Map);
    window
}

fn flags(window: &Window) -> String {
    Rule::flags(&window.view().document.level().source.as_ref().unwrap().rules)
}

fn unnamed_map(folder: &Path) -> Window {
    let layer = |name, rows: [&str; 2]| {
        let data = format!("{}{},{}", "0,".repeat(24), rows[0], rows[1]);
        format!("<layer name='{name}' width='8' height='5'><data encoding='csv'>{data}</data></layer>")
    };
    let layers = layer("a", ["0,0,0,0,0,0,0,0", "1,1,1,1,1,1,2,2"])
        + &layer("b", ["0,3,3,3,0,0,0,0", "0,0,0,0,0,0,0,0"]);
    let tiles = "<tileset firstgid='1' tilewidth='16' tileheight='16' tilecount='3' columns='3'><image source='x.png'/></tileset>";
    let spring = "<objectgroup name='things'><object type='Spring' x='64' y='56' width='16' height='8'/></objectgroup>";
    let map =
        format!("<map width='8' height='5' tilewidth='16' tileheight='16'>{tiles}{layers}{spring}</map>");
    fs::write(folder.join("m.tmx"), map).unwrap();
    open(&folder.join("m.tmx"))
}

#[test]
fn a_doubted_guess_offers_other_readings_and_what_it_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = unnamed_map(folder.path());
    assert!(window.shows("The guess is unsure") && flags(&window) == "--solid layer:a");
    window.click("Reading 2");
    assert!(!window.shows("The guess is unsure") && flags(&window) != "--solid layer:a");
    window.click("Reading 1");
    window.click("Import");
    assert_eq!(flags(&window), "--solid layer:a --spring class:Spring");
    assert!(
        window.shapes().iter().any(|shape| shape.properties.spring.is_some()) && !window.shows("Outlined")
    );
    window.ctrl(Key::Z);
    window.until(|window| window.shows("Outlined"));
}

#[test]
fn clicking_a_tile_gives_all_like_it_a_rule() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = unnamed_map(folder.path());
    open_list(&mut window, "Click tiles to make them");
    window.click("Spring");
    let tile = window.view().camera.to_screen(Vec2::new(104.0, 72.0));
    window.stroke(egui::PointerButton::Primary, &[tile]);
    assert_eq!(flags(&window), "--solid layer:a --spring layer:a,tile:2");
    assert_eq!(window.shapes()[1].bounds().size(), Vec2::new(32.0, 16.0));
}

#[test]
fn a_projects_levels_are_picked_and_joined() {
    let mut window = open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("levels/keep.ldtk"));
    let rooms = |window: &Window| window.view().document.level().rooms.len();
    let all = rooms(&window);
    let has_art =
        |window: &Window, width| window.view().backdrop.is_some_and(|(art, _)| art.bounds.size().x == width);
    window.until(|window| has_art(window, 640.0));
    open_list(&mut window, "Map's level");
    window.click("Hall");
    assert!(all > 1 && rooms(&window) == 1);
    window.until(|window| has_art(window, 320.0));
    open_list(&mut window, "Map's level");
    window.click("All, joined");
    assert_eq!(rooms(&window), all);
}

/// The one that is to the right of `label`.
fn open_list(window: &mut Window, label: &str) {
    window.stroke(PointerButton::Primary, &[window.rect(label).right_center() + egui::vec2(30.0, 0.0)]);
    window.frames(2);
}

/// `maps/m.tmx`, and a window on its level, which is saved as `level` with a recorded edge.
fn saved_with_an_edge(folder: &Path, level: &str) -> Window {
    fs::create_dir(folder.join("maps")).unwrap();
    let mut window = unnamed_map(&folder.join("maps"));
    window.apply(Edit::AddEdge(Recording::draft(
        "runner",
        Vec2::new(40.0, 64.0),
        0.0,
        "9 J".parse().unwrap(),
    )));
    window.act(Action::Run(Task::UsePath(Purpose::SaveAs(None), folder.join(level))));
    window.frames(2);
    window
}

#[test]
fn opening_a_map_opens_the_level_that_is_made_from_it() {
    for (level, is_near) in [("maps/m.ron", true), ("levels/cave.ron", true), ("far/away/a.ron", false)] {
        let folder = tempfile::tempdir().unwrap();
        let same = saved_with_an_edge(folder.path(), level);
        for mut window in [same].into_iter().chain(is_near.then(|| Window::new(gap()))) {
            window.act(Action::Run(Task::Open(folder.path().join("maps/m.tmx"))));
            window.frames(3);
            let document = window.view().document;
            assert!(document.path().unwrap().ends_with(level) && document.recordings().edges.len() == 1);
            assert!(!document.is_modified() && window.shows("which is made from m.tmx"));
        }
    }
}

#[test]
fn a_new_level_that_replaces_recorded_edges_says_how_many_and_keeps_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = saved_with_an_edge(folder.path(), "levels/m.ron");
    let old = window.view().document.content().clone();
    window.act(Action::Run(Task::UsePath(Purpose::NewFromMap, folder.path().join("maps/m.tmx"))));
    window.frames(3);
    let path = folder.path().join("levels/m.ron").display().to_string();
    window.act(Action::Ask(Prompt::Path(PathPrompt::new(Purpose::SaveAs(None), path))));
    window.frames(3);
    assert!(window.shows("That replaces 1 recorded edge"));
    window.click("Replace");
    assert!(window.shows("Replaced 1 recorded edge. What was there is kept in m.replaced-1.ron"));
    assert_eq!(*Document::open(&folder.path().join("levels/m.replaced-1.ron")).unwrap().content(), old);
}

#[test]
fn each_outline_has_a_button_on_the_canvas_that_imports_it_or_sets_it_up() {
    let folder = tempfile::tempdir().unwrap();
    let object = |class, x, y| format!("<object type='{class}' x='{x}' y='{y}' width='32' height='8'/>");
    let objects = [object("Solid", 0, 120), object("MovingPlatform", 64, 40)].concat();
    let map = format!(
        "<map width='8' height='8' tilewidth='16' tileheight='16'><objectgroup name='a'>{objects}</objectgroup></map>"
    );
    fs::write(folder.path().join("m.tmx"), map).unwrap();
    let mut window = open(&folder.path().join("m.tmx"));
    let rules = vec![crate::formats::Rule::make(crate::sim::Kind::Solid, "class:Solid".parse().unwrap())];
    window.act(Action::Run(crate::editor::task::Task::Import(crate::document::Request::again(rules))));
    window.act(Action::Show(Panel::Problems));
    window.tap(&[Key::Tab]);
    window.act(Action::LookAt((80.0, 44.0).into()));
    assert!(window.shapes().len() == 1 && !window.shows("Import"));
    for label in ["Import", "Set up"] {
        super::legibility::hover(&mut window, (80.0, 44.0).into());
        window.click(label);
    }
    let selected = Vec::from_iter(window.view().selected_shapes().map(|shape| shape.bounds().min));
    assert!(window.shapes().len() == 2 && selected == [(64.0, 40.0).into()] && window.shows("Moves"));
}

#[test]
fn a_renamed_map_opens_the_level_that_was_made_from_it() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new, level] = ["m.tmx", "n.tmx", "m.ron"].map(|name| folder.path().join(name));
    unnamed_map(folder.path()).view().document.clone().save_as(&level).unwrap();
    fs::rename(old, &new).unwrap();
    let (document, news) = crate::editor::work::open_first(&new, Vec::new()).unwrap();
    assert!(document.path().unwrap().ends_with("m.ron") && news.unwrap().contains("renamed to n.tmx"));
    assert_eq!(document.level().source.as_ref().unwrap().path, "n.tmx");
}

//! Large levels, whose work is done beside the window.

use std::fs;

use egui::Key;

use super::{Window, gap};
use crate::document::{Document, Edit, Scope};
use crate::editor::action::Action;
use crate::editor::command::Command;
use crate::editor::state::prompt::Purpose;
use crate::editor::task::Task;
use crate::formats::Recording;
use crate::nav::Origin;
use crate::sim::scenes::{ids, solid};

fn many_shapes() -> Edit {
    Edit::AddShapes((0..3000).map(|k| solid(1000 * (k % 60), 900 + 1000 * (k / 60), 50, 8)).collect())
}

/// A window on `a.ron`, whose tasks finish only in its frames.
fn large() -> (tempfile::TempDir, Window) {
    let (folder, mut document) = (tempfile::tempdir().unwrap(), gap());
    document.apply(&many_shapes()).unwrap();
    document.save_as(&folder.path().join("a.ron")).unwrap();
    let mut window = Window::watchful(Document::open(&folder.path().join("a.ron")).unwrap(), None);
    window.waits = false;
    (folder, window)
}

fn finish(window: &mut Window) {
    window.until(|window| window.view().task.is_none() && !window.view().is_behind());
}

#[test]
fn the_analysis_catches_up() {
    let mut window = Window::new(gap());
    window.apply(many_shapes());
    assert!(window.view().is_behind() && window.view().shown.terrain().nodes.len() == 2);
    window.apply(Edit::MoveShapes(ids(&[1]), (200.0, 0.0).into()));
    finish(&mut window);
    assert!(window.shows("3002 nodes") && window.shows("2 broken"));
}

#[test]
fn an_edit_during_a_save_stays_unsaved_and_is_saved_next_time() {
    for name in ["a.ron", "sub/b.ron"] {
        let (folder, mut window) = large();
        let path = folder.path().join(name);
        let on_disk = || Document::open(&path).unwrap().level().shapes.len();
        window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
        window.act(Action::Run(Task::UsePath(Purpose::SaveAs(None), path.clone())));
        assert!(window.view().task.is_some());
        window.apply(Edit::AddShapes(vec![solid(20, 0, 9, 9)]));
        finish(&mut window);
        assert!(on_disk() == 3003 && window.view().document.is_modified() && window.shapes().len() == 3004);
        window.ctrl(Key::Z);
        assert!(!window.view().document.is_modified());
        window.ctrl(Key::Y);
        window.ctrl(Key::S);
        window.ctrl(Key::Q);
        finish(&mut window);
        assert!(on_disk() == 3004 && window.has_quit(), "{name}");
    }
}

#[test]
fn what_a_save_takes_in_is_joined_with_an_edit_that_is_made_meanwhile() {
    let (folder, mut window) = large();
    let path = folder.path().join("a.ron");
    let mut other = Document::open(&path).unwrap();
    let edge = Recording { origin: Origin::Recorded, ..(*other.recordings().edges[0]).clone() };
    other.apply(&Edit::AddEdge(edge)).unwrap();
    other.save(Scope::Changed).unwrap();
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    window.act(Action::Command(Command::Save));
    window.apply(Edit::AddShapes(vec![solid(20, 0, 9, 9)]));
    window.until(|window| window.view().document.recordings().edges.len() == 3);
    window.ctrl(Key::S);
    finish(&mut window);
    let saved = Document::open(&path).unwrap();
    assert_eq!((saved.level().shapes.len(), saved.recordings().edges.len()), (3004, 3));
}

#[test]
fn a_repair_and_an_export_are_of_the_level_as_it_is_and_lose_no_edit() {
    let (folder, mut window) = large();
    let shortened = window.shapes()[1].reshaped(solid(248, 320, 136, 32).geometry);
    window.apply(Edit::SetShapes(vec![shortened]));
    window.act(Action::Command(Command::Repair));
    window.apply(Edit::AddShapes(vec![solid(0, 0, 9, 9)]));
    window.act(Action::Run(Task::UsePath(Purpose::Export, folder.path().join("out.json"))));
    finish(&mut window);
    assert_eq!(window.history(), "Change shape, Add shape, Repair edge");
    let graph = crate::Export::load(folder.path().join("out.json")).unwrap().graph("runner").unwrap();
    assert_eq!((graph.nodes().len(), graph.edges().len()), (3003, 2));
}

#[test]
fn a_level_that_does_not_open_leaves_the_open_one_as_it_is() {
    let (folder, mut window) = large();
    fs::write(folder.path().join("bad.ron"), "(version: 1, shapes: [Rect(").unwrap();
    window.act(Action::Run(Task::Open(folder.path().join("bad.ron"))));
    assert!(window.view().is_asking);
    window.until(|window| window.shows("Not opened."));
    assert_eq!(window.shapes().len(), 3002);
}

#[test]
fn the_bakes_message_tells_of_each_profile_and_of_no_removed_one() {
    let mut window = Window::new(gap());
    for name in ["twin", "gone"] {
        window.apply(Edit::DuplicateProfile(0, name.into()));
    }
    window.apply(Edit::RemoveProfile(2));
    window.ctrl(Key::B);
    window.until(|window| window.shows("Baked "));
    assert!(
        window.shows("Baked 2 edges on 2 nodes for runner, 2 edges on 2 nodes for twin")
            && !window.shows("for gone")
    );
}

#[test]
fn a_save_says_what_it_waits_for_and_that_can_be_cancelled() {
    let (folder, mut window) = large();
    let shortened = window.shapes()[1].reshaped(solid(248, 320, 136, 32).geometry);
    window.apply(Edit::SetShapes(vec![shortened.clone()]));
    window.act(Action::Command(Command::Repair));
    window.act(Action::Command(Command::Save));
    window.act(Action::CancelTask);
    window.frames(1);
    assert!(window.shows("Saving waits until repairing is done"));
    finish(&mut window);
    let saved = Document::open(&folder.path().join("a.ron")).unwrap();
    assert_eq!((window.history(), &saved.level().shapes[1]), ("Change shape".into(), &shortened));
}

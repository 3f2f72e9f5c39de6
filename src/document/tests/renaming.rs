//! A shared profile that is renamed in one level, and the other levels that use it.

use super::sharing::{Disk, add_edge};
use super::*;
use crate::behaviour::MarkerKind;

/// `a.ron` and `b.ron`, which both have a spawner of the shared profile.
fn two_levels() -> Disk {
    let disk = Disk::new();
    let (mut document, mut setup) = (disk.open(), crate::behaviour::PlaytestSetup::default());
    setup.add(MarkerKind::Spawner, Vec2::new(40.0, 320.0));
    setup.rename_profiles(|name| *name = "runner".into());
    document.apply(&Edit::SetPlaytest("Add".into(), setup.into())).unwrap();
    document.save(Scope::Changed).unwrap();
    document.save_as(&disk.path("b.ron")).unwrap();
    disk
}

fn rename_in_a(disk: &Disk, name: &str) {
    let mut entry = disk.open().level().profiles[0].clone();
    entry.profile.name = name.into();
    disk.edit(&Edit::SetProfile(0, entry));
}

#[track_caller]
fn assert_followed(document: &Document, name: &str, edges: usize) {
    assert_eq!((document.recordings().of(name).count(), document.hidden_work(&[])), (edges, vec![]));
    assert_eq!(document.level().playtest.spawners[0].profile, name);
    assert!(document.recordings().bakes.contains_key(name));
}

#[test]
fn edges_and_markers_follow_it_through_renames_and_saves() {
    let disk = two_levels();
    let other = || Document::open(&disk.path("b.ron")).unwrap();
    for name in ["ogre", "troll"] {
        rename_in_a(&disk, name);
        assert_followed(&other(), name, 2);
        assert!(!other().is_modified());
    }
    let mut document = other();
    bake(&mut document);
    document.apply(&Edit::DisableEdges([crate::nav::EdgeId(1)].into())).unwrap();
    document.save(Scope::Changed).unwrap();
    assert!(!fs::read_to_string(disk.path("b.edges.ron")).unwrap().contains("runner"));
    assert_followed(&other(), "troll", 2);
    fs::write(disk.path("hero.ron"), "(name: \"imp\", run_speed: 151)").unwrap();
    assert_followed(&other(), "imp", 2);
}

#[test]
fn so_do_edges_that_are_not_saved_yet() {
    let disk = two_levels();
    let mut open = Document::open(&disk.path("b.ron")).unwrap();
    open.apply(&add_edge("unsaved")).unwrap();
    rename_in_a(&disk, "ogre");
    open.save(Scope::Changed).unwrap();
    assert_followed(&open, "ogre", 3);
    assert_followed(&Document::open(&disk.path("b.ron")).unwrap(), "ogre", 3);
}

#[test]
fn two_profiles_may_swap_names() {
    let disk = Disk::new();
    let mut document = disk.open();
    document.apply(&Edit::AddProfile(Profile { name: "imp".into(), ..Profile::default() }.into())).unwrap();
    let entry = document.share(1, &disk.path("imp.ron")).unwrap();
    document.apply(&Edit::SetProfile(1, entry)).unwrap();
    document.save(Scope::Changed).unwrap();
    fs::write(disk.path("hero.ron"), "(name: \"imp\")").unwrap();
    fs::write(disk.path("imp.ron"), "(name: \"runner\")").unwrap();
    assert_eq!(["imp", "runner"].map(|name| disk.open().recordings().of(name).count()), [2, 0]);
}

#[test]
fn recordings_that_do_not_name_the_file_follow_only_a_profile_that_they_suit() {
    for (has_mark, numbers, followed) in [
        (true, "", 2),
        (false, "", 2),
        (false, "run_speed: 151", 2),
        (false, "jump_speed: 50", 0),
        // The mark shows that these are the edges of the built-in profile.
        (true, "run_speed: 151", 0),
    ] {
        let (disk, mut recordings) = (Disk::new(), gap().recordings().clone());
        recordings.bakes.retain(|_, _| has_mark);
        fs::write(disk.path("a.edges.ron"), recordings.write()).unwrap();
        fs::write(disk.path("hero.ron"), format!("(name: \"ogre\", {numbers})")).unwrap();
        let document = disk.open();
        assert_eq!(document.recordings().of("ogre").count(), followed, "{has_mark}, {numbers}");
        assert_eq!(document.without_their_edges(&[proven_graph(&document)]).is_empty(), followed > 0);
    }
}

#[test]
fn the_edges_of_another_creature_are_not_taken_for_those_of_a_renamed_one() {
    for (numbers, has_own_file) in [("", true), ("width: 14", false)] {
        let (disk, mut document) = (Disk::new(), gap());
        document.apply(&Edit::AdoptEdges { from: "runner".into(), to: "imp".into() }).unwrap();
        fs::write(disk.path("a.edges.ron"), document.recordings().write()).unwrap();
        fs::write(disk.path("hero.ron"), format!("(name: \"ogre\", {numbers})")).unwrap();
        if has_own_file {
            fs::write(disk.path("other.ron"), "(name: \"imp\")").unwrap();
        }
        assert_eq!(disk.open().recordings().of("imp").count(), 2, "{numbers}");
    }
}

#[test]
fn renaming_a_gate_leaves_a_bake_as_fresh_or_as_stale_as_it_was() {
    let text = r#"(version: 3, gates: [(name: "red")], shapes: [Rect(x: 0, y: 320, w: 320, h: 32),
        Rect(x: 150, y: 200, w: 16, h: 120, gate: "red"),
        Rect(x: 320, y: 320, w: 48, h: 8, motion: (keys: [(0, (0, 0)), (30, (40, 0)), (60, (0, 0))], starts: Gate("red")))])"#;
    let mut document =
        Document::new(Content { level: Level::read_alone(text).unwrap().into(), ..Content::default() });
    bake(&mut document);
    let rename = |document: &mut Document, name: &str| {
        document
            .apply(&Edit::SetGate(0, crate::sim::Gate { name: name.into(), ..Default::default() }))
            .unwrap();
        document.is_baked(&proven_graph(document))
    };
    assert!(rename(&mut document, "hatch"));
    document.apply(&Edit::AddShapes(vec![solid(900, 0, 10, 10)])).unwrap();
    assert!(!rename(&mut document, "trap"));
}

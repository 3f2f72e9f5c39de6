//! Items and the Solve panel.

use egui::Key;
use egui_kittest::kittest::Queryable;

use super::Window;
use crate::author::bake_all;
use crate::document::{Content, Document, Edit};
use crate::editor::action::Action;
use crate::editor::state::layout::Panel;
use crate::editor::state::mode::Mode;
use crate::formats::{Level, Meant};
use crate::sim::{GateId, ItemKind, Vec2};

/// A door, and beyond it a pit that can be jumped.
fn hall(items: &str) -> Window {
    let level = Level::read_alone(&format!(
        r#"(version: 3, start: (40, 320), gates: [(name: "red")], items: [{items}], shapes: [
            Rect(x: 0, y: 320, w: 288, h: 160), Rect(x: 336, y: 320, w: 144, h: 160), Rect(x: 288, y: 448, w: 48, h: 32),
            Rect(x: 208, y: 128, w: 16, h: 192, gate: "red"), Rect(x: -16, y: 128, w: 16, h: 352), Rect(x: 480, y: 128, w: 16, h: 352),
        ])"#
    ))
    .unwrap();
    Window::new(Document::new(Content { recordings: bake_all(&level).into(), level: level.into() }))
}

const ITEMS: &str =
    r#"(name: "key", at: (120, 312), opens: "red"), (name: "exit", at: (440, 312), exit: true)"#;

#[test]
fn an_item_is_placed_given_a_kind_copied_and_taken_along_by_its_floor() {
    let mut window = hall("");
    window.tap(&[Key::Tab, Key::C]);
    window.point(&[(128, 320)]);
    window.click("Key");
    window.ctrl(Key::D);
    window.click("Exit");
    let floor = window.shapes()[0].id;
    window.apply(Edit::MoveShapes([floor].into(), Vec2::new(0.0, 16.0)));
    let items = &window.view().document.level().items;
    let found =
        Vec::from_iter(items.iter().map(|it| (it.name.as_str(), it.kind(), it.opens.as_deref(), it.at.y)));
    assert_eq!(found, [("key", ItemKind::Key, Some("red"), 332.0), ("exit", ItemKind::Exit, None, 332.0)]);
}

#[test]
fn the_body_takes_a_key_in_play_but_not_while_it_records() {
    let mut window = hall(ITEMS);
    let run = |window: &mut Window| {
        window.key(Key::ArrowRight, true);
        window.frames(45);
        window.key(Key::ArrowRight, false);
        window.view().level_state().is_open(GateId(0))
    };
    assert!(run(&mut window) && window.shows("Holding key"));
    window.tap(&[Key::Backspace, Key::R]);
    assert!(!run(&mut window));
}

#[test]
fn the_panel_keeps_up_with_edits_plays_a_run_and_marks_what_is_meant() {
    let mut window = hall(ITEMS);
    window.open(Panel::Solve);
    window.until(|window| window.shows("Not signed off: 1 soft lock"));
    window.click_checkbox("Meant");
    window.until(|window| window.shows("Signed off"));
    assert!(matches!(window.view().document.level().meant[..], [Meant::SoftLock(at)] if at.y == 448.0));
    window.click("Watch");
    window.until(|window| window.shows("Finished in"));

    window.act(Action::SetMode(Mode::Edit));
    let mut items = window.view().document.level().items.clone();
    items[0].at.x = 260.0;
    window.apply(Edit::SetItems("Move item", items));
    window.until(|window| window.shows("the gate \"red\" stays shut"));

    let mut items = window.view().document.level().items.clone();
    window.apply(Edit::SetMeant(vec![Meant::OutOfReach(items[0].name.clone())]));
    items[0].name = "tiara".into();
    window.apply(Edit::SetItems("Change item", items));
    assert_eq!(window.view().document.level().meant, [Meant::OutOfReach("tiara".into())]);

    let mut items = window.view().document.level().items.clone();
    items.push(items[0].clone());
    window.apply(Edit::SetItems("Add item", items.clone()));
    items[0].name = "crown".into();
    window.apply(Edit::SetItems("Change item", items));
    assert_eq!(
        window.view().document.level().meant,
        ["tiara", "crown"].map(|name| Meant::OutOfReach(name.into()))
    );
}

#[test]
fn odds_list_the_hardest_edge_first() {
    let level = Level::read_alone(
        "(version: 3, shapes: [Rect(x: 0, y: 320, w: 100, h: 16), Rect(x: 120, y: 320, w: 100, h: 16), Rect(x: 328, y: 320, w: 100, h: 16)])",
    )
    .unwrap();
    let mut window =
        Window::new(Document::new(Content { recordings: bake_all(&level).into(), level: level.into() }));
    window.click_checkbox("Odds");
    window.until(|window| window.view().sign_off.odds().is_some());
    window.frames(2);
    let labels = window.harness.query_all_by(|_| true).filter_map(|node| node.label());
    let shares: Vec<u32> = labels.filter_map(|label| label.split_once("%   ")?.0.parse().ok()).collect();
    assert!(shares.is_sorted() && shares.first() < shares.last(), "{shares:?}");
}

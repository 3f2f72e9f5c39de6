use egui::{Event, Key, Modifiers};

use super::{Window, gap};
use crate::behaviour::MarkerKind;
use crate::document::{Content, Document, Edit};
use crate::editor::state::layout::Panel;
use crate::sim::Kind;
use crate::sim::scenes::{line, polygon, rect, solid};

fn blank() -> Window {
    Window::new(Document::new(Content::default()))
}

#[test]
fn each_tool_draws_its_shape_on_the_grid_as_one_step() {
    let mut window = blank();
    window.click("Rectangle");
    window.point(&[(30, 318), (100, 340), (162, 350)]);
    window.tap(&[Key::P]);
    for point in [(192, 320), (256, 288), (256, 320)] {
        window.point(&[point]);
    }
    window.tap(&[Key::Enter, Key::L, Key::Num2]);
    window.point(&[(304, 272), (340, 272), (384, 272)]);
    window.tap(&[Key::B, Key::Num3]);
    window.point(&[(408, 168), (408, 200), (408, 232)]);
    window.tap(&[Key::E]);
    window.point(&[(408, 232)]);
    window.tap(&[Key::I]);
    window.point(&[(64, 320)]);
    let expected = [
        solid(32, 320, 128, 32),
        polygon(&[(192, 320), (256, 288), (256, 320)]),
        line(&[(304, 272), (384, 272)], Kind::OneWay),
        rect(400, 160, 16, 64, Kind::Ladder),
    ];
    assert_eq!(window.shapes(), expected);
    assert_eq!(window.history(), "Add shape, Add shape, Add shape, Paint 5 cells, Erase cell, Move start");
    assert!(window.shows("4 nodes"));
}

#[test]
fn shapes_are_selected_moved_nudged_typed_copied_and_reshaped() {
    let mut window = Window::new(gap());
    window.tap(&[Key::Tab]);
    window.point(&[(-5, 280), (100, 300), (300, 330)]);
    window.point(&[(80, 340), (80, 320), (80, 308)]);
    assert_eq!(
        (window.shapes()[1].clone(), window.view().shown.proven_graph().broken_count()),
        (solid(224, 288, 160, 32), 0)
    );
    window.holding(Modifiers::SHIFT, |window| window.point(&[(80, 300)]));
    window.tap(&[Key::ArrowRight]);
    window.fill("w", "100");
    assert_eq!(window.shapes(), [solid(0, 288, 160, 32), solid(225, 288, 100, 32)]);

    window.point(&[(325, 320), (340, 330), (352, 336)]);
    assert_eq!(window.shapes()[1], solid(225, 288, 127, 48));
    window.frames(30);
    for _ in 0..2 {
        window.point(&[(288, 288)]);
    }
    window.point(&[(288, 288), (288, 280), (288, 256)]);
    window.point(&[(352, 336)]);
    window.tap(&[Key::Delete]);
    assert_eq!(window.shapes()[1], polygon(&[(225, 288), (288, 256), (352, 288), (225, 336)]));

    window.send(Event::Cut);
    assert_eq!(window.shapes().len(), 1);
    window.send(Event::Paste(String::new()));
    window.ctrl(Key::J);
    window.tap(&[Key::X]);
    let [_, pasted, copy] = &window.shapes()[..] else { panic!() };
    assert!(
        pasted.bounds().min.x + 16.0 == copy.bounds().min.x
            && copy.geometry.vertices()[0].x == copy.bounds().max.x
    );
}

#[test]
fn markers_are_placed_tuned_moved_and_deleted() {
    let mut window = Window::new(gap());
    window.open(Panel::Playtest);
    window.click("Spawner");
    window.point(&[(192, 256)]);
    window.fill("Cap", "1");
    assert!(window.shows("has no island within its reach"));
    window.click("Island");
    window.point(&[(240, 288), (300, 300), (352, 336)]);
    window.click("Patrol point");
    window.point(&[(272, 304)]);
    window.tap(&[Key::S]);
    window.point(&[(272, 320), (290, 320), (304, 320)]);
    let setup = window.view().document.level().playtest.clone();
    assert_eq!(
        (setup.spawners[0].cap, setup.islands[0].width, setup.at((MarkerKind::PatrolPoint, 0))),
        (1, 112.0, (304.0, 320.0).into())
    );
    window.tap(&[Key::Delete]);
    assert_eq!(
        window.history(),
        "Add spawner, Change spawner 1, Add island, Add patrol point, Move patrol point, Delete patrol point"
    );

    window.click("Run");
    window.click("Fast");
    window.frames(70);
    window.click("Pause");
    let guard = window.view().play.playtest_run.as_ref().unwrap().playtest.encounter.cast.play_state.actors
        [1]
    .bounds()
    .centre();
    window.point(&[(guard.x as i32, guard.y as i32)]);
    assert!(window.shows("Agent 1, a guard of spawner 1") && window.shows("Guards island 1"));
}

#[test]
fn every_tool_carries_a_shapes_id_and_properties() {
    let mut window = Window::new(gap());
    window.tap(&[Key::Tab]);
    window.point(&[(300, 340)]);
    window.fill("Name", "ferry");
    let id = window.shapes()[1].id;
    let tools: [fn(&mut Window); 9] = [
        |window| window.point(&[(300, 340), (300, 330), (300, 308)]),
        |window| window.tap(&[Key::ArrowRight]),
        |window| window.fill("w", "100"),
        |window| window.point(&[(325, 320), (340, 330), (352, 336)]),
        |window| (0..2).for_each(|_| window.point(&[(288, 288)])),
        |window| window.point(&[(288, 288), (288, 280), (288, 256)]),
        |window| window.tap(&[Key::X]),
        |window| window.tap(&[Key::Num2]),
        |window| window.click("Ladder"),
    ];
    for (step, tool) in tools.into_iter().enumerate() {
        let before = window.shapes()[1].clone();
        window.frames(30);
        tool(&mut window);
        let after = &window.shapes()[1];
        assert!(*after != before && after.id == id && after.properties.name == "ferry", "{step}: {after:?}");
    }
    window.send(Event::Copy);
    window.send(Event::Paste(String::new()));
    window.ctrl(Key::J);
    assert!(window.shapes()[2..].iter().all(|copy| copy.id != id && copy.properties.name == "ferry"));
    assert_eq!(window.shapes().len(), 4);
}

#[test]
fn a_selection_stays_on_its_shape_when_undo_brings_another_back() {
    let mut window = Window::new(gap());
    window.tap(&[Key::Tab]);
    window.point(&[(80, 340)]);
    window.tap(&[Key::Delete]);
    window.point(&[(300, 340)]);
    window.ctrl(Key::Z);
    window.tap(&[Key::ArrowRight]);
    assert_eq!(window.shapes(), [solid(0, 320, 160, 32), solid(225, 320, 160, 32)]);
}

#[test]
fn a_corner_snaps_to_a_side_that_is_off_the_grid() {
    let mut window = blank();
    window.apply(Edit::AddShapes(vec![solid(0, 325, 400, 32)]));
    window.tap(&[Key::R]);
    window.point(&[(97, 255), (120, 300), (161, 323)]);
    assert_eq!(window.shapes()[1], solid(96, 256, 64, 69));
}

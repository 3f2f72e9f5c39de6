//! Teams that play for a ball.

use super::*;

fn branch(encounter: &Encounter, id: usize) -> String {
    encounter.cast.explain(AgentId(id)).join("; ")
}

/// Agents 0 to 2 have their goal on the first floor, and 3 to 5 on the last.
fn game(sight: f64) -> Encounter {
    let team = |x| Team { at: at(x), count: 3, sight, ..Team::default() };
    let setup = PlaytestSetup {
        teams: vec![team(20.0), team(1180.0)],
        balls: vec![at(600.0)],
        ..PlaytestSetup::default()
    };
    Encounter::new(&setup, &floors(5), None, 1).unwrap()
}

#[test]
fn squads_search_fetch_carry_escort_and_stop_the_carrier_in_that_order() {
    let mut encounter = game(150.0);
    run(&mut encounter, 3);
    assert_eq!(
        [branch(&encounter, 1), branch(&encounter, 2)],
        [1, 2].map(|group| format!("Branch: search; Search group {group}: to (600, 320)"))
    );
    // One member's sighting reaches the rest of its team, and not the other team.
    put(&mut encounter, AgentId(0), 510.0);
    run(&mut encounter, 2);
    assert!(branch(&encounter, 2).contains("fetch the ball") && branch(&encounter, 4).contains("search"));
    put(&mut encounter, AgentId(0), 600.0);
    put(&mut encounter, AgentId(3), 700.0);
    assert!(run(&mut encounter, 4).contains(&Happening::TookBall(AgentId(0))));
    assert!(
        branch(&encounter, 0).contains("carry the ball home")
            && branch(&encounter, 1).contains("escort our carrier")
    );
    assert_eq!(branch(&encounter, 4), "Branch: stop the enemy carrier > pursue; Attack group 1: pursue");
    assert_eq!(branch(&encounter, 5), "Branch: stop the enemy carrier > ambush; Attack group 2: ambush");
    assert!(run(&mut encounter, 400).contains(&Happening::Scored(AgentId(0))));
}

#[test]
fn in_battle_a_member_closes_in_directly_on_its_node_and_by_route_otherwise() {
    for (x, expected) in [(100.0, "close in directly"), (280.0, "close in by route"), (170.0, "strike")] {
        let mut encounter = game(400.0);
        encounter.take_over(Some(AgentId(3)));
        put(&mut encounter, AgentId(0), 180.0);
        put(&mut encounter, AgentId(3), x);
        run(&mut encounter, 2);
        assert!(
            encounter.cast.play_state[AgentId(0)].activity == Activity::Battling
                && branch(&encounter, 0).contains(expected),
            "{}",
            branch(&encounter, 0)
        );
    }
}

#[test]
fn a_member_can_be_taken_over_and_handed_back() {
    let mut encounter = game(150.0);
    encounter.take_over(Some(AgentId(3)));
    let mut body = encounter.cast.play_state[AgentId(3)].body;
    for input in [Input::LEFT, Input::JUMP].into_iter().flat_map(|input| [input; 15]) {
        encounter.step(input, false);
        encounter.cast.play_state[AgentId(3)].graph.world().step(&mut body, input);
    }
    assert_eq!(encounter.cast.play_state[AgentId(3)].body, body);
    encounter.take_over(None);
    assert!(
        run(&mut encounter, 300)
            .iter()
            .any(|happening| matches!(happening, Happening::TookEdge(AgentId(3), _)))
    );
}

//! Spawners, guards and their islands.

use super::*;

/// The player stands still on the first floor, and each other floor is an island.
fn outposts(islands: i32, change: impl FnOnce(&mut PlaytestSetup)) -> Encounter {
    let island = |k| Island { at: Vec2::new(250.0 * f64::from(k) + 50.0, 300.0), width: 100.0, height: 40.0 };
    let spawner = Spawner { timer: 100, cap: 2, ..Spawner::default() };
    let mut setup = PlaytestSetup {
        spawners: vec![spawner],
        islands: (1..=islands).map(island).collect(),
        ..PlaytestSetup::default()
    };
    change(&mut setup);
    let mut encounter = Encounter::new(&setup, &floors(islands + 1), Some(at(50.0)), 1).unwrap();
    encounter.take_over(encounter.player());
    encounter
}

fn posts(encounter: &Encounter) -> Vec<usize> {
    encounter.agents().iter().filter_map(|agent| encounter.cast.garrison.island_of(agent.id())).collect()
}

#[test]
fn a_spawner_keeps_to_its_timer_its_cap_and_one_guard_an_island() {
    let mut encounter = outposts(3, |_| {});
    let counts = [99, 1, 99, 1, 900].map(|ticks| (run(&mut encounter, ticks), posts(&encounter).len()).1);
    assert_eq!(counts, [0, 1, 1, 2, 2]);
    let mut crowded =
        outposts(2, |setup| setup.spawners = vec![Spawner { timer: 1, cap: 5, ..Spawner::default() }; 2]);
    run(&mut crowded, 50);
    assert_eq!((posts(&crowded).len(), BTreeSet::from_iter(posts(&crowded)).len()), (2, 2));
}

#[test]
fn a_guard_patrols_its_points_and_never_leaves_its_island() {
    let points = [270.0, 350.0, 680.0];
    let mut encounter = outposts(3, |setup| {
        setup.islands = vec![Island { at: Vec2::new(300.0, 300.0), width: 300.0, height: 40.0 }];
        setup.patrol_points = points.map(at).into();
    });
    let mut stops = Vec::new();
    for tick in 0..20_000 {
        put(&mut encounter, PLAYER, if tick % 600 < 300 { 195.0 } else { 755.0 });
        run(&mut encounter, 1);
        let guard = &encounter.cast.play_state[GUARD];
        assert!(
            !guard.is_alive()
                || ((244.0..706.0).contains(&guard.position().x) && guard.activity == Activity::Patrolling)
        );
        stops.extend(
            (encounter.agents()[GUARD.0].follower().state() == FollowerState::Arrived)
                .then(|| points.iter().position(|x| (x - guard.position().x).abs() <= 2.0).unwrap()),
        );
    }
    stops.dedup();
    assert_eq!(BTreeSet::from_iter(stops.windows(2)).len(), 6, "every leg between two points: {stops:?}");
}

#[test]
fn a_guard_prefers_the_player_to_a_charged_objective_and_that_to_patrolling() {
    let mut encounter =
        outposts(1, |setup| setup.objectives = vec![Objective { at: at(440.0), charge: 10, hold: 9000 }]);
    put(&mut encounter, PLAYER, 440.0);
    assert_eq!(run(&mut encounter, 20), [Happening::Charged(0)]);
    put(&mut encounter, PLAYER, 260.0);
    run(&mut encounter, 128);
    assert!(encounter.cast.explain(GUARD).contains(&"After the player".into()));
    put(&mut encounter, PLAYER, 50.0);
    assert_eq!(
        run(&mut encounter, 300).iter().filter(|&&happening| happening == Happening::Drained(0)).count(),
        1
    );
    assert_eq!(
        (encounter.cast.play_state[GUARD].activity, encounter.cast.objectives[0].charge()),
        (Activity::Patrolling, 0.0)
    );
}

#[test]
fn no_guard_is_put_on_a_captured_island() {
    let mut encounter =
        outposts(2, |setup| setup.objectives = vec![Objective { at: at(440.0), charge: 10, hold: 20 }]);
    put(&mut encounter, PLAYER, 440.0);
    assert!(run(&mut encounter, 2000).contains(&Happening::Captured(0)));
    assert_eq!(posts(&encounter), [1]);
}

#[test]
fn an_attack_lands_once_after_its_wind_up_and_only_in_range_and_in_front() {
    // The guard is 12 px wide like the player, and reaches 14 px beyond that.
    for (offset, hits) in [(25.0, 1), (27.0, 0), (-15.0, 0)] {
        let mut encounter = outposts(1, |_| {});
        run(&mut encounter, 200);
        put(&mut encounter, GUARD, 350.0);
        put(&mut encounter, PLAYER, 370.0);
        assert_eq!(run(&mut encounter, 17), []);
        assert_eq!(encounter.cast.play_state[GUARD].activity, Activity::Attacking);
        put(&mut encounter, PLAYER, 350.0 + offset);
        assert_eq!(
            run(&mut encounter, 1),
            [Happening::Struck(GUARD), Happening::Hit(GUARD, PLAYER)][..=hits]
        );
        assert_eq!(run(&mut encounter, 24), []);
        assert_eq!(encounter.cast.play_state[PLAYER].health, 5 - hits as u32);
    }
}

#[test]
fn a_guard_that_the_player_kills_returns_to_the_pool_and_emerges_again() {
    let mut encounter =
        outposts(1, |setup| setup.player.attack = Attack { range: 300.0, wind_up: 1, ..Attack::default() });
    let mut states = Vec::new();
    for tick in 0..420 {
        if tick == 200 {
            put(&mut encounter, PLAYER, 245.0);
        }
        encounter.step(Input::NONE, (200..270).contains(&tick));
        states.extend(
            Some(encounter.cast.play_state[GUARD].activity).filter(|&state| state != Activity::Attacking),
        );
    }
    states.dedup();
    use Activity::{Absent, Chasing, Dying, Emerging, Patrolling};
    assert_eq!(states[..7], [Absent, Emerging, Patrolling, Chasing, Dying, Absent, Emerging]);
}

//! Crowds, their fights and their elections.

use super::*;
use crate::behaviour::actor::Actor;

fn crowds(crowds: Vec<Crowd>) -> Encounter {
    Encounter::new(&PlaytestSetup { crowds, ..PlaytestSetup::default() }, &floors(5), Some(at(50.0)), 3)
        .unwrap()
}

#[test]
fn a_crowd_of_a_hundred_searches_about_as_often_as_one_agent_and_keeps_together() {
    let [one, hundred] = [1, 100].map(|count| {
        let (mut encounter, mut goals, mut gatherings) =
            (crowds(vec![Crowd { at: at(600.0), count, ..Crowd::default() }]), BTreeSet::new(), 0);
        for _ in 0..12_000 {
            run(&mut encounter, 1);
            goals.extend(
                encounter
                    .cast
                    .explain(AgentId(1))
                    .iter()
                    .filter(|line| line.ends_with("(chosen)"))
                    .map(|line| line[..4].to_owned()),
            );
            let (members, feet) =
                (&encounter.agents()[1..], |member: &Agent| member.follower().body().position());
            if members.iter().all(|member| member.follower().state() == FollowerState::Arrived) {
                // The leader's floor has room for 13, and the rest back up along their way.
                let floor = |member: &Agent| ((feet(member).x + 25.0) / 250.0) as i32;
                let with_leader = members.iter().filter(|member| floor(member) == floor(&members[0])).count();
                assert!(count == 1 || with_leader >= 7, "{with_leader}");
                gatherings += 1;
            }
        }
        assert!(goals.len() == 3 && gatherings > 100, "{goals:?} {gatherings}");
        encounter
            .planners
            .iter()
            .filter(|(role, _)| *role != Role::Player)
            .map(|(_, planner)| planner.searches_made)
            .sum::<u64>()
    });
    assert!(one > 20 && hundred * 10 <= one * 13, "{one} and {hundred}");
}

#[test]
fn members_attack_a_rival_in_reach_before_all_else_and_kill_by_chance() {
    for chance in [0.0, 0.3, 1.0] {
        let crowd = Crowd {
            at: at(600.0),
            count: 30,
            spread: 10.0,
            kill_chance: chance,
            respawn: 1,
            ..Crowd::default()
        };
        let mut encounter = crowds(vec![crowd.clone(), crowd]);
        run(&mut encounter, 1);
        assert!(encounter.agents()[1..].iter().all(|agent| agent.activity() == Activity::Attacking));
        let (mut hits, mut kills) = (0.0, 0.0);
        for _ in 0..3000 {
            // Only blows that land alone on their victim tell what one blow does.
            let happenings = run(&mut encounter, 1);
            let victims: Vec<_> = happenings
                .iter()
                .filter_map(|h| if let Happening::Hit(_, victim) = h { Some(*victim) } else { None })
                .collect();
            for &victim in victims
                .iter()
                .filter(|&&victim| victims.iter().filter(|&&other| other == victim).count() == 1)
            {
                hits += 1.0;
                kills += f64::from(happenings.contains(&Happening::Died(victim)));
            }
        }
        assert!(
            hits > 100.0 && (kills / hits - chance).abs() <= 0.3 * chance * (1.0 - chance),
            "{kills} of {hits}"
        );
    }
}

#[test]
fn a_leaders_death_is_followed_by_a_timed_election_with_a_vote_each() {
    for (earshot, votes) in [(30.0, 11), (0.0, 0)] {
        let mut encounter = crowds(vec![Crowd { at: at(600.0), earshot, ..Crowd::default() }]);
        encounter.cast.play_state[AgentId(1)].health = 0;
        assert_eq!(run(&mut encounter, 2), [Happening::Died(AgentId(1))]);
        let mut happenings = run(&mut encounter, 119);
        assert_eq!(encounter.cast.crowds[0].leader(), None);
        happenings.extend(run(&mut encounter, 1));
        let ballots: Vec<_> = happenings
            .iter()
            .filter_map(|h| if let Happening::Voted(by, choice) = *h { Some((by, choice)) } else { None })
            .collect();
        assert_eq!(
            (ballots.len(), BTreeSet::from_iter(ballots.iter().map(|ballot| ballot.0)).len()),
            (votes, votes)
        );
        assert!(ballots.iter().all(|&(by, choice)| by != choice
            && encounter.cast.play_state[by].position().distance(encounter.cast.play_state[choice].position())
                <= earshot));
        let (winner, tally) = (encounter.cast.crowds[0].leader().unwrap(), |id| {
            ballots.iter().filter(|ballot| ballot.1 == id).count()
        });
        assert!(
            encounter.cast.play_state[winner].is_alive() && happenings.contains(&Happening::Elected(winner))
        );
        assert!(ballots.iter().all(|ballot| tally(ballot.1) <= tally(winner)));
    }
}

#[test]
fn ties_are_drawn_and_votes_for_the_dead_are_void() {
    let winners = |votes: &[usize]| {
        let count = |seed| {
            crowd::count(votes.iter().map(|&id| AgentId(id)), &[1, 2, 3].map(AgentId), &mut Rng::new(seed))
                .unwrap()
                .0
        };
        Vec::from_iter(BTreeSet::from_iter((0..40).map(count)))
    };
    assert_eq!(
        [winners(&[1, 3, 9, 9]), winners(&[2, 2, 1]), winners(&[])],
        [vec![1, 3], vec![2], vec![1, 2, 3]]
    );
}

#[test]
fn on_the_shipped_level_every_dead_leader_is_replaced() {
    let (mut encounter, mut elections) = (shipped("crowds", 1), 0);
    let mut vacant = [0; 3];
    for _ in 0..9000 {
        elections += run(&mut encounter, 1)
            .iter()
            .filter(|happening| matches!(happening, Happening::Elected(_)))
            .count();
        for (crowd, ticks) in encounter.cast.crowds.iter().zip(&mut vacant) {
            *ticks = if crowd.leader().is_some_and(|leader| encounter.cast.play_state[leader].is_alive()) {
                0
            } else {
                *ticks + 1
            };
            assert!(*ticks <= crowd.settings.election + 1);
        }
    }
    assert!(elections >= 3, "{elections}");
}

#[test]
fn the_nearest_foe_is_the_one_that_a_look_at_everyone_finds() {
    let crowd = |x| Crowd { at: at(x), count: 70, spread: 150.0, ..Crowd::default() };
    let mut encounter = crowds(vec![crowd(100.0), crowd(150.0), crowd(350.0)]);
    let mut found = 0;
    for _ in 0..30 {
        run(&mut encounter, 20);
        let play_state = &encounter.cast.play_state;
        for agent in &play_state.actors {
            let region = agent.bounds().grown(30.0, 10.0);
            let is_candidate = |other: &&Actor| {
                other.is_alive() && agent.is_foe_of(other) && other.bounds().overlaps(&region)
            };
            let rank =
                |other: &Actor| (other.position().distance(agent.position()), other.bounds().min.x, other.id);
            let nearest = play_state
                .actors
                .iter()
                .filter(is_candidate)
                .min_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap());
            assert_eq!(play_state.foe_in(agent.id, region), nearest.map(|actor| actor.id));
            found += usize::from(nearest.is_some());
        }
    }
    assert!(found > 300, "{found}");
}

#[test]
fn in_a_big_crowd_everyone_votes_for_another_within_earshot() {
    let settings =
        Crowd { at: at(100.0), count: 300, spread: 100.0, earshot: 10.0, election: 5, ..Crowd::default() };
    let mut encounter = crowds(vec![settings]);
    let leader = encounter.cast.crowds[0].leader().unwrap();
    encounter.cast.play_state[leader].health = 0;
    let mut votes = 0;
    for _ in 0..10 {
        let places = Vec::from_iter(encounter.cast.play_state.actors.iter().map(Actor::position));
        for happening in run(&mut encounter, 1) {
            if let Happening::Voted(voter, choice) = happening {
                assert!(
                    voter != choice && choice != leader && places[voter.0].distance(places[choice.0]) <= 10.0
                );
                votes += 1;
            }
        }
    }
    assert_eq!(votes, 299);
}

//! Scenes with goals and encounters, played in Rust. The C and C# programs play the same, and must print the same.

use hopgraph::{
    Activity, AgentId, Body, Export, Follower, Goal, Happening, Input, Order, Pilot, Planner, Seen, Vec2,
};

const MILL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/mill.graph.json");
/// It has a player, guards, an objective, a crowd, and two teams with a ball.
pub const PLAYTEST: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/v1/export.json");

fn bits(number: f64) -> String {
    format!("{:016x}", number.to_bits())
}

fn place(point: Vec2) -> String {
    format!("{} {}", bits(point.x), bits(point.y))
}

fn seen(body: &Body) -> Seen {
    Seen::new(body.position(), body.velocity(), body.stance())
}

/// A follower and a piloted body set out together for each kind of goal. Then come the answers to the questions.
pub fn goals() -> String {
    let mut lines = Vec::new();
    let goals = [
        Goal::reach([(620.0, 200.0)], 80.0..=160.0).in_sight(),
        Goal::flee([(30.0, 432.0), (60.0, 384.0)], 200.0),
        Goal::patrol([(40.0, 432.0), (120.0, 432.0)]),
        Goal::wander((72.0, 432.0), 120.0),
    ];
    let graph = Export::load(MILL).unwrap().graph("runner").unwrap();
    let (mut planner, mut level) = (Planner::new(), graph.world().start());
    for goal in goals {
        let (mut follower, mut pilot) = (Follower::new(&graph, (72.0, 432.0)), Pilot::new());
        let mut body = *follower.body();
        graph.world().step(&mut body, Input::NONE);
        follower.set_spacing(20.0);
        follower.set_temperament(Some(u64::MAX));
        follower.set_pause(0.25);
        pilot.set_spacing(24.0);
        pilot.set_temperament(Some(0));
        pilot.set_pause(0.5);
        for tick in 0..900 {
            follower.set_goal(goal.clone());
            pilot.set_goal(goal.clone());
            follower.step_in(&graph, &mut planner, &mut level);
            let buttons = pilot.step_in(&graph, &mut planner, seen(&body), &level);
            graph.world().step(&mut body, buttons);
            if tick % 30 == 29 {
                lines.push(format!("{} {}", place(follower.body().position()), place(body.position())));
            }
        }
    }

    let start = (72.0, 432.0);
    let route = planner.route(&graph, start, (740.0, 160.0)).unwrap();
    lines.push(bits(route.cost / 60.0));
    lines.extend(route.edges.iter().map(|edge| edge.0.to_string()));
    let drawn = planner.random_place(&graph, start, f64::INFINITY, 5, &level);
    for reached in planner.places_within(&graph, start, 2.0, &level).into_iter().chain(drawn) {
        lines.push(format!("{} {}", place(reached.position), bits(reached.seconds)));
    }
    lines.join("\n") + "\n"
}

/// The game moves the agents with odd numbers, and the player stands and strikes on the guards' island.
pub fn encounter() -> String {
    let export = Export::load(PLAYTEST).unwrap();
    let (mut encounter, mut lines) = (export.encounter(7).unwrap(), Vec::new());
    let mut bodies = vec![Body::new((0.0, 0.0)); encounter.agents().len()];
    encounter.take_over(encounter.player());
    encounter.set_body(AgentId(0), Body::new((240.0, 319.0)));
    for tick in 0..1200 {
        for (agent, body) in bodies.iter_mut().enumerate().skip(1).step_by(2) {
            match encounter.steer(AgentId(agent), seen(body)) {
                Order::Press(buttons) => _ = export.graphs()[0].world().step(body, buttons),
                Order::Place(feet) => *body = Body::new(feet),
                Order::Done => {}
            }
        }
        let buttons = if tick < 20 { Input::RIGHT } else { Input::NONE };
        lines.extend(encounter.step(buttons, tick % 60 == 0).iter().map(spell));
        if tick % 100 == 99 {
            for agent in encounter.agents().iter().filter(|agent| agent.activity() != Activity::Absent) {
                let (feet, wind_up) = (agent.follower().body().position(), agent.wind_up().unwrap_or(-1.0));
                lines.push(format!("{} {} {} {}", agent.id().0, place(feet), agent.health(), bits(wind_up)));
            }
            lines
                .extend(encounter.objectives().map(|(at, charge)| format!("{} {}", place(at), bits(charge))));
            lines.extend(encounter.ball().map(place));
            lines.extend(encounter.scores().map(|score| score.to_string()));
        }
    }
    for kind in ["TookEdge", "Struck", "Hit", "Died", "TookBall", "Scored"] {
        assert!(lines.iter().any(|line| line.starts_with(kind)), "the scene has no {kind}");
    }
    lines.join("\n") + "\n"
}

/// Its name, and then the fields of `HgHappening`.
fn spell(happening: &Happening) -> String {
    let text = format!("{happening:?}");
    let name = text.split('(').next().unwrap();
    let numbers = Vec::from_iter(text.split(['(', ')']).filter(|word| word.parse::<u32>().is_ok()));
    match (name, numbers.as_slice()) {
        ("TookEdge" | "Forced", [agent, which]) => format!("{name} {agent} -1 {which}"),
        ("Charged" | "Drained" | "Captured", [which]) => format!("{name} -1 -1 {which}"),
        (_, [agent, other]) => format!("{name} {agent} {other} 0"),
        (_, [agent]) => format!("{name} {agent} -1 0"),
        _ => panic!("{text}"),
    }
}

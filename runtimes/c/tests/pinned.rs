//! Hashes that must be the same in every build and on every machine. They are in this crate because it
//! builds quickly, for any target.

use hopgraph::{Body, Export, Input, Stance};

fn hash(bodies: impl Iterator<Item = Body>) -> String {
    let numbers =
        bodies.flat_map(|body| [body.position().x, body.position().y, body.velocity().x, body.velocity().y]);
    let bytes = numbers.flat_map(|number| (number + 0.0).to_le_bytes());
    format!(
        "{:016x}",
        bytes.fold(0xcbf2_9ce4_8422_2325_u64, |hash, byte| (hash ^ u64::from(byte))
            .wrapping_mul(0x100_0000_01b3))
    )
}

/// Loading also proves that the nodes come out the same, and that every edge lands where it did.
fn export() -> Export {
    Export::parse(include_str!("../../../tests/v1/export.json")).unwrap()
}

/// A change to this hash is a change of file format: see `PHYSICS_VERSION`.
#[test]
fn mashed_buttons_give_the_pinned_trace() {
    let export = export();
    let runs = export.graphs().iter().flat_map(|graph| (0..60_u32).map(move |seed| (graph, seed)));
    let trace = runs.flat_map(|(graph, seed)| {
        let step = move |body: &mut Body, tick: u32| {
            graph.world().step(
                body,
                Input::from_bits(((tick / 9 + 1000 * seed).wrapping_mul(2_654_435_761) >> 26) as u8),
            );
            (body.stance() != Stance::Dead).then_some(*body)
        };
        (0..2000).scan(
            Body::new((7.3 * f64::from(seed), if graph.profile().gravity < 0.0 { 400.0 } else { 200.0 })),
            step,
        )
    });
    assert_eq!(hash(trace), "e69b4e4d3f8b9b11");
}

/// This one may change when followers or behaviours do.
#[test]
fn an_encounter_gives_the_pinned_trace() {
    let mut encounter = export().encounter(1).unwrap();
    let trace = (0..3000).flat_map(|_| {
        encounter.step(Input::NONE, false);
        Vec::from_iter(encounter.agents().iter().map(|agent| *agent.follower().body()))
    });
    assert_eq!(hash(trace), "a84f11af0ba82e84");
}

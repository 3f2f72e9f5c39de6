//! A physics tick allocates nothing.

use crate::heap;

use hopgraph::{Body, Export, Input};

#[test]
fn a_tick_allocates_nothing() {
    let export = Export::parse(include_str!("../../examples/mill.graph.json")).unwrap();
    let before = heap::calls();
    assert!(before > 0);
    for (graph, seed) in export.graphs().iter().flat_map(|graph| (1..70_u32).map(move |seed| (graph, seed))) {
        let mut body = Body::new((f64::from(seed) * 11.0, 100.0));
        for tick in 0..900 {
            graph.world().step(
                &mut body,
                Input::from_bits(((tick / 20 + seed).wrapping_mul(2_654_435_761) >> 20) as u8),
            );
        }
    }
    assert_eq!(heap::calls(), before);
}

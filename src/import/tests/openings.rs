//! Bodies that are too big for their level.

use super::*;

/// A map whose player is a picture of two tiles by two, which gives a body of 24 by 30 px.
fn with_big_player(layers: &[(&str, &str)]) -> Map {
    drawn(
        layers,
        "<objectgroup name='Things'><object name='Player' y='16' width='32' height='32'/></objectgroup>",
    )
}

#[test]
fn a_body_too_wide_for_a_ladder_shaft_is_told_of_until_it_is_narrowed() {
    let ground = "......... ......... ......... 555555... ......... ......... 555555555";
    let ladder = "......... ......... ......... ...6..... ...6..... ...6..... .........";
    let map = || with_big_player(&[("Ground", ground), ("Ladders", ladder)]);
    assert_eq!(
        warnings_for(map(), |_| {}),
        [
            "the body of 24 by 30 px, taken from the player's object in layer \"Things\", \"Player\", is too wide for \
          the ladder shaft at (56, 52), which is 16 px wide; if it should pass, set the profile's width to less than that"
        ]
    );
    assert!(
        warnings_for(map(), |profile| profile.width = 18.0)[0].contains("which the profile \"runner\" has")
    );
    assert_eq!(warnings_for(map(), |profile| profile.width = 14.0), [""; 0]);
}

#[test]
fn a_gap_that_keeps_the_body_from_much_of_the_floor_is_told_of() {
    let hole = "......... ......... ......... 55555.555 ......... ......... 555555555";
    let tunnel = "....55...... ....55...... ............ 555555555555";
    for (ground, expected) in [
        (hole, ["too wide for the gap at (88, ", "16 px wide"]),
        (tunnel, ["too tall for the gap at (6", "16 px high"]),
    ] {
        let warnings = warnings_for(with_big_player(&[("Ground", ground)]), |_| {});
        assert!(
            warnings.len() == 1 && expected.iter().all(|part| warnings[0].contains(part)),
            "{warnings:?}"
        );
        let shrink = |profile: &mut Profile| (profile.width, profile.height) = (12.0, 15.0);
        assert_eq!(warnings_for(with_big_player(&[("Ground", ground)]), shrink), [""; 0]);
    }
}

#[test]
fn pits_nooks_and_gaps_with_a_way_round_are_no_cause_for_a_warning() {
    for ground in [
        "......... ......... ......... 555.55.55 555.55555",
        "......... .......55 ......... 555555555",
        "......... ......... ......... 555.55... ......... ......... 555555555",
    ] {
        assert_eq!(warnings_for(with_big_player(&[("Ground", ground)]), |_| {}), [""; 0], "{ground}");
    }
}

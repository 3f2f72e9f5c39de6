//! The `gates` and `switches` keys of a level.

use super::Error;
use super::keys::find_key;
use super::text::{quoted, unknown};
use crate::sim::{Gate, GateUse, MAX_GATES, MAX_SWITCHES, Parts, Shape, Starts, Switch};

pub(crate) fn check(gates: &[Gate]) -> Result<(), String> {
    if gates.len() > MAX_GATES {
        return Err(format!("there are {} gates, and the limit is {MAX_GATES}", gates.len()));
    }
    for (index, gate) in gates.iter().enumerate() {
        gate.check()?;
        if gates[..index].iter().any(|earlier| earlier.name == gate.name) {
            return Err(format!("two gates are called {}", quoted(&gate.name)));
        }
    }
    Ok(())
}

/// Says that there is no gate called `name`.
pub(crate) fn unknown_gate(name: &str, gates: &[Gate]) -> String {
    match Vec::from_iter(gates.iter().map(|gate| gate.name.as_str()))[..] {
        _ if name.is_empty() => "`gate` has no name; write one, with `!` before it for the opposite".into(),
        _ if name.starts_with('!') => {
            format!("`{name}` cannot have a `!` here; only a shape's or a link's `gate` may")
        }
        [] => format!(
            "unknown gate `{name}`; the level has none, so list it as in `gates: [(name: {})]`",
            quoted(name)
        ),
        ref names => unknown("gate", name, names),
    }
}

pub(crate) fn check_switches(switches: &[Switch]) -> Result<(), String> {
    if switches.len() > MAX_SWITCHES {
        return Err(format!("there are {} switches, and the limit is {MAX_SWITCHES}", switches.len()));
    }
    switches.iter().try_for_each(Switch::check)
}

/// Each lift that a rider starts takes the place of a gate.
pub(crate) fn check_lifts<'a>(
    gates: &[Gate],
    shapes: impl IntoIterator<Item = &'a Shape>,
) -> Result<(), String> {
    let ridden =
        Vec::from_iter(shapes.into_iter().filter(|shape| shape.properties.starts() == Some(&Starts::Ridden)));
    let lifts = Parts::new(&ridden, &[]).ridden;
    if gates.len() + lifts > MAX_GATES {
        let gates = gates.len();
        return Err(format!(
            "there are {lifts} lifts with `starts: Ridden` and {gates} gates, and the limit is {MAX_GATES} in all"
        ));
    }
    Ok(())
}

/// The first use of a gate that is not among `gates`, as it is written, and what to say of it. Switches and keys open
/// the gates of `opened`.
pub(super) fn first_unknown<'a>(
    gates: &[Gate],
    shapes: &'a [Shape],
    opened: impl IntoIterator<Item = &'a String>,
    other_uses: impl IntoIterator<Item = &'a GateUse>,
) -> Option<(String, String)> {
    let uses = shapes.iter().filter_map(|shape| shape.properties.gate.as_ref()).chain(other_uses);
    let lifts = shapes.iter().filter_map(|shape| shape.properties.starts()?.gate());
    let plain = lifts.chain(opened).map(|name| (name, ""));
    let mut all = uses.map(|used| (&used.name, if used.is_negated { "!" } else { "" })).chain(plain);
    let (name, sign) = all.find(|(name, _)| gates.iter().all(|gate| gate.name != **name))?;
    Some((format!("{sign}{name}"), unknown_gate(name, gates)))
}

/// An error at the first `gate`, `starts` or `opens` key of `text` whose value is `written`.
pub(super) fn error_at_use(text: &str, written: &str, cause: String) -> Error {
    let is_it = |&at: &usize| {
        let value = text[at..].split_once(':').map_or("", |(_, rest)| rest.trim_start());
        value.trim_start_matches("Some(").trim_start_matches("Gate(").starts_with(&quoted(written))
    };
    let keys = || ["gate", "starts", "opens"].into_iter().flat_map(|key| find_key(text, key));
    Error::new(cause).at_offset(text, keys().find(is_it).or(keys().next()).unwrap_or(0))
}

//! The `gates` key of a level.

use super::Error;
use super::keys::find_key;
use super::text::{quoted, unknown};
use crate::sim::{Gate, GateUse, MAX_GATES, Shape};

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
        [] => format!(
            "unknown gate `{name}`; the level has none, so list it as in `gates: [(name: {})]`",
            quoted(name)
        ),
        ref names => unknown("gate", name, names),
    }
}

/// The first use of a gate that is not among `gates`, as it is written, and what to say of it.
pub(super) fn first_unknown<'a>(
    gates: &[Gate],
    shapes: &'a [Shape],
    other_uses: impl IntoIterator<Item = &'a GateUse>,
) -> Option<(String, String)> {
    let uses = shapes.iter().filter_map(|shape| shape.properties.gate.as_ref());
    let used = uses.chain(other_uses);
    let mut unknown = used.filter(|used| gates.iter().all(|gate| gate.name != used.name));
    unknown.next().map(|used| (used.to_string(), unknown_gate(&used.name, gates)))
}

/// An error at the first `gate` key of `text` whose value is `written`.
pub(super) fn error_at_use(text: &str, written: &str, cause: String) -> Error {
    let is_it = |&at: &usize| {
        let value = text[at..].split_once(':').map_or("", |(_, rest)| rest.trim_start());
        value.trim_start_matches("Some(").starts_with(&quoted(written))
    };
    let place = find_key(text, "gate").find(is_it).or(find_key(text, "gate").next());
    Error::new(cause).at_offset(text, place.unwrap_or(0))
}

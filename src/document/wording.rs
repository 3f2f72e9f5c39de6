//! Counts, lists and findings in words, the same in the commands and the window.

use crate::author::ReachChange;
use crate::nav::NodeId;

/// "1 edge", "2 edges".
pub(crate) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}

/// The first few, with commas, and how many more there are.
pub(crate) fn listed(things: &[impl std::fmt::Display]) -> String {
    const MOST: usize = 5;
    let list = Vec::from_iter(things.iter().take(MOST).map(ToString::to_string)).join(", ");
    if things.len() > MOST { format!("{list} and {} more", things.len() - MOST) } else { list }
}

/// With a capital and a full stop, unless it starts with a file's name.
pub(crate) fn sentence(text: &impl std::fmt::Display) -> String {
    let text = text.to_string();
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(|c| c.is_ascii_lowercase()));
    let (first, rest) = text.split_at(usize::from(is_word).min(text.len()));
    format!("{}{rest}.", first.to_uppercase())
}

/// A line for each sort of change. `number` gives what a node is called.
pub(crate) fn reach_changes(change: &ReachChange, number: impl Fn(NodeId) -> NodeId) -> Vec<String> {
    let nodes = |nodes: &[NodeId]| {
        let mut numbers = Vec::from_iter(nodes.iter().map(|&node| number(node)));
        numbers.sort();
        format!("node{} {}", if nodes.len() == 1 { "" } else { "s" }, listed(&numbers))
    };
    let mut lines = Vec::new();
    if !change.lost.is_empty() {
        lines.push(format!("{} can no longer be reached from the start", nodes(&change.lost)));
    }
    if let [worst, others @ ..] = &change.further[..] {
        let (before, after) = (worst.before, worst.after);
        let mut line =
            format!("node {} is now {after:.1} s from the start, and was {before:.1} s", number(worst.node));
        if !others.is_empty() {
            let others = Vec::from_iter(others.iter().map(|detour| detour.node));
            line += &format!("; {} got much further away too", nodes(&others));
        }
        lines.push(line);
    }
    if !change.gained.is_empty() {
        lines.push(format!("{} can now be reached from the start", nodes(&change.gained)));
    }
    lines
}

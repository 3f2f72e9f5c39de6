//! Recordings as a git merge leaves them when both sides of each conflict are kept.
//!
//! Git takes the few lines between two conflicts into one, so keeping both sides can double `next_id`, a
//! bracket or a heading. hopgraph writes one thing a line, and so each line still says what it is.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// `text` with each such line once, and the edges and comments of both sides. Any other text is left alone.
pub(super) fn untangled(text: &str) -> Cow<'_, str> {
    let count = |start: &str| text.lines().filter(|line| line.trim_start().starts_with(start)).count();
    let is_doubled = ["next_id:", "edges: [", "rejected: [", ")"].into_iter().any(|start| count(start) > 1)
        || count("],") > 1 + count("rejected: [");
    is_doubled.then(|| sorted_out(text)).flatten().map_or(text.into(), Cow::Owned)
}

/// None if some line is not as hopgraph writes them.
fn sorted_out(text: &str) -> Option<String> {
    let mut numbers: BTreeMap<&str, u32> = BTreeMap::new();
    let [mut heading, mut edges, mut rejected, mut comments] = [const { String::new() }; 4];
    for line in text.lines() {
        let part = match line.trim() {
            "" | ")" | "]," | "edges: [" | "rejected: [" => continue,
            "(" => {
                heading += &std::mem::take(&mut comments);
                continue;
            }
            code if code.starts_with("//") => {
                comments += &format!("{line}\n");
                continue;
            }
            code if code.starts_with("(id:") => &mut edges,
            code if code.starts_with("(profile:") => &mut rejected,
            code => {
                let (key, number) = code.strip_suffix(',')?.split_once(": ")?;
                let highest = numbers.entry(key).or_default();
                *highest = number.parse::<u32>().ok()?.max(*highest);
                continue;
            }
        };
        *part += &format!("{}{line}\n", std::mem::take(&mut comments));
    }
    // Backwards, the keys are in the order in which they are written.
    let keys: String = numbers.iter().rev().map(|(key, number)| format!("    {key}: {number},\n")).collect();
    if !rejected.is_empty() {
        rejected = format!("    rejected: [\n{rejected}    ],\n");
    }
    Some(format!("{heading}(\n{keys}    edges: [\n{edges}    ],\n{rejected})\n{comments}"))
}

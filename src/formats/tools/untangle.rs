//! Recordings as a git merge leaves them when both sides of each conflict are kept.
//!
//! Git takes the few lines between two conflicts into one, so keeping both sides can double a number, a
//! bracket or a heading. hopgraph writes one thing a line, and so each line still says what it is.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// The heading of each list, and how its items start.
const LISTS: [(&str, &str); 4] =
    [("edges: [", "(id:"), ("rejected: [", "(profile:"), ("baked: [", "(shapes:"), ("shared: [", "(file:")];

/// `text` with each such line once, and the edges and comments of both sides. Any other text is left alone.
pub(super) fn untangled(text: &str) -> Cow<'_, str> {
    let count = |start: &str| text.lines().filter(|line| line.trim_start().starts_with(start)).count();
    let headings = LISTS.map(|(heading, _)| count(heading));
    let is_doubled = ["version:", "next_id:", ")"].map(count).iter().chain(&headings).any(|&times| times > 1)
        || count("],") != headings.iter().sum::<usize>();
    is_doubled.then(|| sorted_out(text)).flatten().map_or(text.into(), Cow::Owned)
}

/// Returns none if some line is not as hopgraph writes them, or the text is cut off.
fn sorted_out(text: &str) -> Option<String> {
    text.lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty() && !line.starts_with("//"))
        .filter(|last| *last == ")")?;
    let mut numbers: BTreeMap<&str, u32> = BTreeMap::new();
    let (mut top, mut comments, mut lists) = (String::new(), String::new(), LISTS.map(|_| String::new()));
    for line in text.lines() {
        let code = line.trim();
        if code == "(" {
            top += &std::mem::take(&mut comments);
        } else if code.starts_with("//") {
            comments += &format!("{line}\n");
        } else if let Some(list) = LISTS.iter().position(|(_, item)| code.starts_with(item)) {
            lists[list] += &format!("{}{line}\n", std::mem::take(&mut comments));
        } else if !["", ")", "],"].contains(&code) && LISTS.iter().all(|(heading, _)| code != *heading) {
            let (key, number) = code.strip_suffix(',')?.split_once(": ")?;
            let highest = numbers.entry(key).or_default();
            *highest = number.parse::<u32>().ok()?.max(*highest);
        }
    }
    // Backwards, the keys are in the order in which they are written.
    let mut keys: String =
        numbers.iter().rev().map(|(key, number)| format!("    {key}: {number},\n")).collect();
    for (index, ((heading, _), items)) in LISTS.iter().zip(lists).enumerate() {
        if index == 0 || !items.is_empty() {
            keys += &format!("    {heading}\n{items}    ],\n");
        }
    }
    Some(format!("{top}(\n{keys})\n{comments}"))
}

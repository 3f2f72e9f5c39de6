//! Changing a file that a person may have typed, and leaving their comments and layout as they were.
//!
//! Three texts are compared: the file as typed, the same content as hopgraph writes it, and the new
//! content as hopgraph writes it. Only where the last two differ is the first touched.

use std::collections::{BTreeMap, VecDeque};

use crate::formats::syntax::{Group, Item, Token, token};

/// More new items than this do not go on one line with the others.
const MAX_INLINE: usize = 4;

/// A list whose items have identities.
#[derive(Clone, Copy)]
pub(super) struct Lineage<'a> {
    pub key: &'a str,
    /// For each new item, which of the old ones it is.
    pub origins: &'a [Option<usize>],
}

/// `typed`, which means what `old` does, changed to mean what `new` does. `is_right` checks the result;
/// should it ever fail, the comments go above `new`.
pub(super) fn retype(
    typed: &str,
    old: &str,
    new: &str,
    lineage: Option<Lineage>,
    is_right: impl Fn(&str) -> bool,
) -> String {
    if typed == old {
        return new.into();
    }
    let changed = change_group(typed, old, new, lineage, None).filter(|text| is_right(text));
    changed.unwrap_or_else(|| {
        comments(typed).iter().map(|comment| format!("{comment}\n")).collect::<String>() + new
    })
}

/// An item of the result, with the index of the typed one that it comes from.
enum Entry<'a> {
    Kept(usize),
    Changed(usize, String),
    /// Its value is new throughout, so any comments inside the old one have to move out.
    Replaced(usize, &'a str),
    Added(&'a Item<'a>),
}

impl Entry<'_> {
    fn origin(&self) -> Option<usize> {
        match self {
            Self::Kept(index) | Self::Changed(index, _) | Self::Replaced(index, _) => Some(*index),
            Self::Added(_) => None,
        }
    }
}

/// Returns none if the three are not brackets of the same sort.
fn change_group(
    typed: &str,
    old: &str,
    new: &str,
    lineage: Option<Lineage>,
    origins: Option<&[Option<usize>]>,
) -> Option<String> {
    let (typed, old, new) = (Group::parse(typed)?, Group::parse(old)?, Group::parse(new)?);
    // A struct may be typed with its name, which hopgraph leaves out.
    let same_name = typed.name == old.name || (old.name.is_empty() && typed.name != "Some");
    if !same_name || old.name != new.name || typed.is_list != new.is_list {
        return None;
    }
    let has_keys = |group: &Group| group.items.iter().all(|item| item.key.is_some());
    let has_none = |group: &Group| group.items.iter().all(|item| item.key.is_none());
    let entries = if !new.is_list && [&typed, &old, &new].into_iter().all(has_keys) {
        by_key(&typed, &old, &new, lineage)
    } else if [&typed, &old, &new].into_iter().all(has_none) && typed.items.len() == old.items.len() {
        let origins = origins.map_or_else(|| align(&old, &new), <[_]>::to_vec);
        let entry = |(item, origin): (_, Option<usize>)| match origin {
            Some(index) => change_item(&typed, index, Some(&old.items[index]), item, None),
            None => Entry::Added(item),
        };
        new.items.iter().zip(origins).map(entry).collect()
    } else {
        return None;
    };
    Some(write(&typed, &new, &entries))
}

fn change_item<'a>(
    typed: &Group,
    index: usize,
    old: Option<&Item>,
    new: &'a Item,
    origins: Option<&[Option<usize>]>,
) -> Entry<'a> {
    let typed = typed.items[index].value;
    match old {
        Some(old) if old.value == new.value => Entry::Kept(index),
        Some(old) if old.value != typed => change_group(typed, old.value, new.value, None, origins)
            .map_or(Entry::Replaced(index, new.value), |text| Entry::Changed(index, text)),
        _ => Entry::Replaced(index, new.value),
    }
}

/// Typed keys keep their order, and a new one follows the key that it follows in `new`.
fn by_key<'a>(typed: &Group, old: &Group, new: &'a Group<'a>, lineage: Option<Lineage>) -> Vec<Entry<'a>> {
    let mut entries: Vec<(&str, Entry)> = Vec::new();
    for (index, item) in typed.items.iter().enumerate() {
        let key = item.key.unwrap_or_default();
        let origins = lineage.filter(|lineage| lineage.key == key).map(|lineage| lineage.origins);
        match (old.get(key), new.get(key)) {
            (old, Some(new)) => entries.push((key, change_item(typed, index, old, new, origins))),
            // A default that was spelled out.
            (None, None) => entries.push((key, Entry::Kept(index))),
            (Some(_), None) => {}
        }
    }
    let mut place = 0;
    for item in &new.items {
        let key = item.key.unwrap_or_default();
        if let Some(found) = entries.iter().position(|entry| entry.0 == key) {
            place = found + 1;
        } else if old.get(key).is_none_or(|old| old.value != item.value) {
            entries.insert(place, (key, Entry::Added(item)));
            place += 1;
        }
    }
    entries.into_iter().map(|(_, entry)| entry).collect()
}

/// For each of `new`'s items, which of `old`'s it is: an equal one, or else the next that is left over.
fn align(old: &Group, new: &Group) -> Vec<Option<usize>> {
    if old.items.len() == new.items.len() {
        return (0..new.items.len()).map(Some).collect();
    }
    let mut unclaimed: BTreeMap<&str, VecDeque<usize>> = BTreeMap::new();
    for (index, item) in old.items.iter().enumerate() {
        unclaimed.entry(item.value).or_default().push_back(index);
    }
    let equal: Vec<Option<usize>> =
        new.items.iter().map(|item| unclaimed.get_mut(item.value)?.pop_front()).collect();
    let mut left_over: Vec<usize> = unclaimed.into_values().flatten().collect();
    left_over.sort();
    let mut left_over = left_over.into_iter();
    equal.into_iter().map(|origin| origin.or_else(|| left_over.next())).collect()
}

fn write(typed: &Group, new: &Group, entries: &[Entry]) -> String {
    let added = entries.iter().filter(|entry| entry.origin().is_none()).count();
    let own_break = typed.items.iter().rev().find_map(|item| line_break(item.before));
    let new_break = new.items.first().and_then(|item| line_break(item.before));
    let takes_new_layout = own_break.is_none() && (typed.items.is_empty() || added > MAX_INLINE);
    let separator = own_break.or(new_break.filter(|_| takes_new_layout)).unwrap_or(" ");
    let mut out = Writer { text: String::new(), separator, in_comment: false };
    out.trivia(typed.head);

    let mut is_dropped = vec![true; typed.items.len()];
    for index in entries.iter().filter_map(Entry::origin) {
        is_dropped[index] = false;
    }
    // The comments of an item that is gone stay where it was: after whatever came before it.
    let orphans = |out: &mut Writer, from: usize| {
        for item in (from..typed.items.len()).take_while(|&index| is_dropped[index]).map(|i| &typed.items[i])
        {
            for part in [item.before, item.label, item.value, item.gap.unwrap_or_default(), item.after] {
                out.comments_of(part);
            }
        }
    };
    orphans(&mut out, 0);
    let ends_with_comma = typed.items.last().or(new.items.last()).is_some_and(|item| item.gap.is_some());
    for (place, entry) in entries.iter().enumerate() {
        let (item, value) = match entry {
            Entry::Kept(index) => (&typed.items[*index], typed.items[*index].value),
            Entry::Changed(index, value) => (&typed.items[*index], value.as_str()),
            Entry::Replaced(index, value) => {
                out.comments_of(typed.items[*index].value);
                (&typed.items[*index], *value)
            }
            Entry::Added(item) => (*item, item.value),
        };
        let is_bare = item.before.chars().all(|c| c == ' ');
        out.trivia(match entry.origin() {
            Some(index) if !is_bare || (index == 0) == (place == 0) => item.before,
            _ if place == 0 && separator == " " => "",
            _ => separator,
        });
        out.code(item.label);
        out.code(value);
        out.trivia(item.gap.unwrap_or_default());
        if place + 1 < entries.len() || ends_with_comma {
            out.code(",");
        }
        out.trivia(item.after);
        if let Some(index) = entry.origin() {
            orphans(&mut out, index + 1);
        }
    }
    let is_empty_and_bare = typed.items.is_empty() && typed.is_list && comments(typed.tail).is_empty();
    out.trivia(if is_empty_and_bare { new.tail } else { typed.tail });
    out.text
}

/// The last line break in `trivia`, with the indent after it.
fn line_break(trivia: &str) -> Option<&str> {
    let line = &trivia[trivia.rfind('\n')?..];
    Some(&line[..line.len() - line[1..].trim_start().len()])
}

/// Text in which nothing follows a `//` comment on its line.
struct Writer<'a> {
    text: String,
    /// What comes between two items.
    separator: &'a str,
    in_comment: bool,
}

impl Writer<'_> {
    fn code(&mut self, code: &str) {
        if code.is_empty() {
            return;
        }
        if self.in_comment && !code.trim_start_matches([' ', '\t']).starts_with('\n') {
            self.text += line_break(self.separator).unwrap_or("\n");
        }
        self.text += code;
        self.in_comment = false;
    }

    /// Writes space and comments, after text that may end in a comment.
    fn trivia(&mut self, trivia: &str) {
        self.code(trivia);
        self.in_comment |=
            comments(trivia).last().is_some_and(|last| last.starts_with("//") && trivia.ends_with(last));
    }

    fn comments_of(&mut self, text: &str) {
        for comment in comments(text) {
            self.code(self.separator);
            self.trivia(comment);
        }
    }
}

/// The comments of `text`, in order. What only looks like one, inside a string, is none.
pub(in crate::formats) fn comments(text: &str) -> Vec<&str> {
    let (mut found, mut at) = (Vec::new(), 0);
    while let Some((kind, end)) = token(text, at) {
        if kind == Token::Comment {
            found.push(&text[at..end]);
        }
        at = end;
    }
    found
}

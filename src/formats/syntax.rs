//! RON text cut up with nothing left out, so that it can be changed in place.

/// One pair of brackets and the items between them. Its parts, in order, are the whole text.
#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "the tools write it back"))]
pub(super) struct Group<'a> {
    /// The name, as in `Rect`; often empty.
    pub name: &'a str,
    pub is_list: bool,
    /// The text through the opening bracket, and any comment on the rest of its line.
    pub head: &'a str,
    pub items: Vec<Item<'a>>,
    /// The text from the last item on, with the closing bracket.
    pub tail: &'a str,
}

#[cfg_attr(not(feature = "tools"), expect(dead_code, reason = "the tools write it back"))]
pub(super) struct Item<'a> {
    /// The space and the comments before the item.
    pub before: &'a str,
    pub key: Option<&'a str>,
    /// The text from the key to the value.
    pub label: &'a str,
    pub value: &'a str,
    /// The text between the value and its comma; none if it has no comma.
    pub gap: Option<&'a str>,
    /// Any comment on the rest of its line.
    pub after: &'a str,
    /// Where in the text its key, value and comma are.
    pub span: std::ops::Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Token {
    Space,
    Comment,
    Open,
    Close,
    Comma,
    Colon,
    /// A name, a number or a string.
    Word,
}

impl<'a> Group<'a> {
    /// Returns none unless `text` is one value with brackets.
    pub fn parse(text: &'a str) -> Option<Self> {
        let start = skip_trivia(text, 0);
        let (first, first_end) = token(text, start)?;
        let name = if first == Token::Word { &text[start..first_end] } else { "" };
        let open = skip_trivia(text, start + name.len());
        if token(text, open)?.0 != Token::Open {
            return None;
        }
        let mut at = rest_of_line(text, open + 1);
        let (head, mut items) = (&text[..at], Vec::new());
        while token(text, skip_trivia(text, at))?.0 != Token::Close {
            let item = Item::parse(text, at)?;
            at = item.span.end + item.after.len();
            items.push(item);
        }
        Some(Self { name, is_list: text[open..].starts_with('['), head, items, tail: &text[at..] })
    }

    pub fn get(&self, key: &str) -> Option<&Item<'a>> {
        self.items.iter().find(|item| item.key == Some(key))
    }
}

impl<'a> Item<'a> {
    fn parse(text: &'a str, from: usize) -> Option<Self> {
        let start = skip_trivia(text, from);
        let first_end = token(text, start)?.1;
        let second = skip_trivia(text, first_end);
        let has_key = token(text, second)?.0 == Token::Colon;
        let value_start = if has_key { skip_trivia(text, second + 1) } else { start };
        let (mut at, mut value_end, mut depth) = (value_start, value_start, 0_usize);
        let has_comma = loop {
            let (kind, end) = token(text, at)?;
            match kind {
                Token::Comma | Token::Close if depth == 0 => break kind == Token::Comma,
                Token::Open => depth += 1,
                Token::Close => depth -= 1,
                _ => {}
            }
            if !matches!(kind, Token::Space | Token::Comment) {
                value_end = end;
            }
            at = end;
        };
        let end = if has_comma { at + 1 } else { value_end };
        (value_end > value_start).then(|| Self {
            before: &text[from..start],
            key: has_key.then(|| &text[start..first_end]),
            label: &text[start..value_start],
            value: &text[value_start..value_end],
            gap: has_comma.then(|| &text[value_end..at]),
            after: &text[end..rest_of_line(text, end)],
            span: start..end,
        })
    }
}

/// `text` with spaces in place of `item`, so that all else keeps its line and column.
pub(super) fn blanked(text: &str, item: &Item) -> String {
    let blank: String = text[item.span.clone()].chars().map(|c| if c == '\n' { c } else { ' ' }).collect();
    [&text[..item.span.start], &blank, &text[item.span.end..]].concat()
}

fn skip_trivia(text: &str, mut at: usize) -> usize {
    while let Some((Token::Space | Token::Comment, end)) = token(text, at) {
        at = end;
    }
    at
}

/// The end of the comments that close the line at `from`; `from` if there are none.
fn rest_of_line(text: &str, from: usize) -> usize {
    let (mut at, mut last) = (from, from);
    loop {
        match token(text, at) {
            Some((Token::Space, end)) if text[at..end].contains('\n') => return last,
            Some((Token::Space, end)) => at = end,
            Some((Token::Comment, end)) => (at, last) = (end, end),
            _ => return from,
        }
    }
}

/// The token that starts at `at`, and where it ends.
pub(super) fn token(text: &str, at: usize) -> Option<(Token, usize)> {
    let rest = &text[at..];
    let until = |stop: fn(char) -> bool| rest.find(stop).unwrap_or(rest.len());
    let (kind, length) = match rest.chars().next()? {
        '(' | '[' | '{' => (Token::Open, 1),
        ')' | ']' | '}' => (Token::Close, 1),
        ',' => (Token::Comma, 1),
        ':' => (Token::Colon, 1),
        '/' if rest.starts_with("//") => (Token::Comment, until(|c| c == '\n')),
        '/' if rest.starts_with("/*") => (Token::Comment, block_comment(rest)),
        '/' => (Token::Word, 1),
        // An attribute, as in `#![enable(implicit_some)]`.
        '#' => (Token::Space, rest.find(']').map_or(rest.len(), |end| end + 1)),
        '"' => (Token::Word, string(rest)),
        c if is_space(c) => (Token::Space, until(|c| !is_space(c))),
        _ => (Token::Word, raw_string(rest).unwrap_or(until(|c| is_space(c) || "()[]{},:/\"".contains(c)))),
    };
    Some((kind, at + length))
}

/// To RON, the marks of writing direction are space too.
fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200e}' | '\u{200f}')
}

/// The length of the block comment that `text` starts with. Such comments nest.
fn block_comment(text: &str) -> usize {
    let (bytes, mut at, mut depth) = (text.as_bytes(), 2, 1);
    while depth > 0 && at < bytes.len() {
        match bytes[at..] {
            [b'/', b'*', ..] => (at, depth) = (at + 2, depth + 1),
            [b'*', b'/', ..] => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    at
}

fn string(text: &str) -> usize {
    let mut is_escaped = false;
    for (at, c) in text.char_indices().skip(1) {
        if c == '"' && !is_escaped {
            return at + 1;
        }
        is_escaped = c == '\\' && !is_escaped;
    }
    text.len()
}

/// The length of the raw string that `text` starts with, such as `r#"a "b""#`.
fn raw_string(text: &str) -> Option<usize> {
    let fenced = text.strip_prefix('r')?;
    let body = fenced.trim_start_matches('#').strip_prefix('"')?;
    let closing = format!("\"{}", &fenced[..fenced.len() - body.len() - 1]);
    Some(body.find(&closing).map_or(text.len(), |at| text.len() - body.len() + at + closing.len()))
}

//! The chains of names and calls in GDScript or C#, such as `$Deck.shape.size`. No grammar is needed to find them.

/// Of a name, of a call's arguments and of a line before a chain, in bytes. It bounds the work.
const LONGEST: usize = 400;
const MAX_LINKS: usize = 16;

pub(super) struct Chain<'a> {
    /// There is at least one.
    pub links: Vec<Link<'a>>,
    /// What its line has before it, trimmed.
    pub before: &'a str,
    /// All the code after it.
    pub after: &'a str,
}

#[derive(Clone, Copy)]
pub(super) struct Link<'a> {
    /// A node's path keeps its `$` or `%`.
    pub name: &'a str,
    /// What is between the brackets, if it is a call.
    pub arguments: Option<&'a str>,
}

impl<'a> Chain<'a> {
    /// Whether it is the left side of an assignment, and no declaration.
    pub fn is_assigned(&self) -> bool {
        let rest = self
            .after
            .trim_start_matches([' ', '\t'])
            .trim_start_matches(['+', '-', '*', '/', '|', '&', '^']);
        let starts_statement = self.before.is_empty() || self.before.ends_with([':', ';', '{', ')', '>']);
        starts_statement && rest.starts_with('=') && !rest.starts_with("==")
    }

    /// Whether it is a function's name with its parameters, where that is defined.
    pub fn is_heading(&self) -> bool {
        self.before.ends_with("func")
    }

    /// Whether its line declares a variable.
    pub fn declares(&self) -> bool {
        self.before.contains("var ") || self.before.contains("for ")
    }

    /// The text that it is declared with, as in `const DOORS := &"doors"`.
    pub fn text(&self) -> Option<&'a str> {
        let is_declared = ["const", "var", "string"].iter().any(|word| self.before.ends_with(word));
        let end = self
            .after
            .char_indices()
            .take(LONGEST)
            .find(|&(_, letter)| is_declared && "=\n".contains(letter));
        let value = self.after[end?.0..].strip_prefix('=')?.trim_start_matches([' ', '&']);
        value.starts_with(['"', '\'']).then(|| quoted(string(value)))?
    }

    /// The variable that is given its value, or that runs through it in a loop.
    pub fn variable(&self) -> Option<&'a str> {
        let left = self.before.strip_suffix('=').or_else(|| self.before.strip_suffix(" in"))?;
        let words = |text: &'a str| text.split(|letter| !is_in_name(letter)).filter(|word| !word.is_empty());
        match left.rsplit_once("var ").or_else(|| left.rsplit_once("for ")) {
            Some((_, declared)) => words(declared).next(),
            None if left.ends_with(['=', '!', '<', '>']) || left.contains('.') => None,
            None => words(left).next_back(),
        }
    }
}

impl<'a> Link<'a> {
    /// Its name as GDScript spells it: `global_position` for C#'s `GlobalPosition`.
    pub fn word(&self) -> String {
        let mut word = String::new();
        for letter in self.name.chars() {
            word.extend((letter.is_uppercase() && !word.is_empty()).then_some('_'));
            word.extend(letter.to_lowercase());
        }
        word
    }

    /// The text in the first quotes among its arguments.
    pub fn quoted(&self) -> Option<&'a str> {
        quoted(self.arguments?)
    }

    /// Its arguments one by one, trimmed.
    pub fn each_argument(&self) -> Vec<&'a str> {
        let mut depth = 0;
        let parts = self.arguments.unwrap_or_default().split(|letter| {
            depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
            letter == ',' && depth == 0
        });
        parts.map(str::trim).filter(|part| !part.is_empty()).collect()
    }
}

/// The text in the first quotes of `code`.
pub(super) fn quoted(code: &str) -> Option<&str> {
    code.split(['"', '\'']).nth(1)
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// All those outside comments and strings, with those in another's arguments.
pub(super) fn chains(code: &str) -> impl Iterator<Item = Chain<'_>> {
    let (mut at, mut line) = (0, 0);
    std::iter::from_fn(move || {
        loop {
            let (rest, start) = (&code[at..], at);
            let first = rest.chars().next()?;
            let head = head(rest);
            at += match first {
                _ if first == '#' || rest.starts_with("//") => rest.find('\n').unwrap_or(rest.len()),
                '"' | '\'' => string(rest).len(),
                _ => head.len().max(first.len_utf8()),
            };
            if first == '\n' {
                line = at;
            } else if !head.is_empty() && !code[..start].ends_with('.') {
                let (links, after) = links(rest);
                let before = if start - line < LONGEST { code[line..start].trim() } else { "," };
                return Some(Chain { links, before, after });
            }
        }
    })
}

/// The string that `code` starts with, in its quotes. One that is left open ends with its line.
fn string(code: &str) -> &str {
    let quote = if code.starts_with("\"\"\"") { "\"\"\"" } else { &code[..1] };
    let mut letters = code.char_indices().skip(quote.len());
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            '\n' if quote.len() == 1 => return &code[..at],
            _ if code[at..].starts_with(quote) => return &code[..at + quote.len()],
            _ => {}
        }
    }
    code
}

/// The name or the node's path that `code` starts with; empty if there is none.
fn head(code: &str) -> &str {
    let run = |text: &str, more: &[char]| {
        text.find(|letter| !is_in_name(letter) && !more.contains(&letter)).unwrap_or(text.len())
    };
    let length = match code.strip_prefix(['$', '%']) {
        Some(path) if path.starts_with(['"', '\'']) => 1 + string(path).len(),
        Some(path) if path.starts_with(|letter| is_in_name(letter) || letter == '%') => {
            1 + run(path, &['/', '%'])
        }
        _ => run(code, &[]),
    };
    &code[..length]
}

/// Those of the chain that `code` starts with, and the code after them.
pub(super) fn links(mut code: &str) -> (Vec<Link<'_>>, &str) {
    let mut found = Vec::new();
    loop {
        let name = head(code);
        code = &code[name.len()..];
        // C# names a class here, as in `GetNode<Node2D>("Deck")`.
        code = code
            .strip_prefix('<')
            .and_then(|rest| rest[head(rest).len()..].strip_prefix('>'))
            .unwrap_or(code);
        let call = enclosed(code, '(', ')');
        code = call.map_or(code, |(_, rest)| rest);
        code = enclosed(code, '[', ']').map_or(code, |(_, rest)| rest);
        found.push(Link {
            name: if name.len() > LONGEST { "" } else { name },
            arguments: call.map(|(arguments, _)| arguments),
        });
        let gap = code.bytes().take(LONGEST).take_while(|byte| b" \t\r\n\\".contains(byte)).count();
        match code[gap..].strip_prefix('.') {
            Some(rest) if found.len() < MAX_LINKS => code = rest,
            _ => return (found, code),
        }
    }
}

/// What is in the brackets that `code` starts with, and the code after them.
fn enclosed(code: &str, open: char, close: char) -> Option<(&str, &str)> {
    let (inside, mut depth) = (code.strip_prefix(open)?, 1);
    let (end, _) = inside.char_indices().take(LONGEST).find(|&(_, letter)| {
        depth += i32::from(letter == open) - i32::from(letter == close);
        depth == 0
    })?;
    Some((&inside[..end], &inside[end + 1..]))
}

//! The words of a GDScript.

pub(super) fn class_name(text: &str) -> Option<&str> {
    let mut code = text.lines().filter(|line| !line.starts_with('#'));
    identifiers(code.find_map(|line| line.split_once("class_name "))?.1).next()
}

/// Its names and numbers, each with its members, as in `velocity.y`.
pub(super) fn identifiers(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && !"_.".contains(letter)).filter(|it| !it.is_empty())
}

//! Arguments that are printed for pasting into a shell.

/// `text` as one word. Double quotes are used where they will do, since the Windows shells take those too.
pub(crate) fn shell_word(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || ":,=_-./@".contains(c);
    if text.chars().all(is_plain) && !text.is_empty() && !text.starts_with('=') {
        text.into()
    } else if text.contains(['"', '$', '`', '\\', '!']) {
        format!("'{}'", text.replace('\'', r"'\''"))
    } else {
        format!("\"{text}\"")
    }
}

/// `--name value`, joined by `=` where the value would be taken for a flag itself.
pub(crate) fn shell_flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use crate::sim::Rng;

    #[test]
    fn a_shell_reads_any_word_back_as_it_was() {
        let (letters, mut rng) = (Vec::from_iter("a é$`\"'\\!*?~#&;|<>(){}[]=-,%\n\t".chars()), Rng::new(1));
        let mut word = |_| String::from_iter((0..rng.below(6)).map(|_| *rng.pick(&letters).unwrap()));
        let words = Vec::from_iter((0..2000).map(&mut word));
        let script =
            format!("printf '%s\\0' {}", Vec::from_iter(words.iter().map(|word| shell_word(word))).join(" "));
        let folder = tempfile::tempdir().unwrap();
        let printed = std::process::Command::new("sh")
            .args(["-c", &script])
            .current_dir(&folder)
            .output()
            .unwrap()
            .stdout;
        assert_eq!(Vec::from_iter(String::from_utf8(printed).unwrap().split_terminator('\0')), words);
    }
}

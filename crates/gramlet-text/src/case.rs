//! Capital letters.

use std::borrow::Cow;

/// `text` in lower case and with straight apostrophes, the form in which words are compared.
pub fn folded(text: &str) -> Cow<'_, str> {
    if text.contains(|c: char| c.is_uppercase() || c == '’') {
        text.to_lowercase().replace('’', "'").into()
    } else {
        text.into()
    }
}

/// `word` with a capital first letter.
pub fn capitalize(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Gives `word` the capitals of `model`: all of them, the first, or none. It takes none away.
///
/// A model of one letter ("A") counts as having a capital first letter.
pub fn match_case(model: &str, word: &str) -> String {
    let letters = || model.chars().filter(|c| c.is_alphabetic());
    if letters().nth(1).is_some() && letters().all(char::is_uppercase) {
        word.to_uppercase()
    } else if model.starts_with(char::is_uppercase) {
        capitalize(word)
    } else {
        word.to_owned()
    }
}

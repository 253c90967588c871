//! Text for people to read.

/// Text with its control characters spelled out, so that nothing in it can drive a terminal. Line
/// ends and tabs stay as they are.
///
/// ```
/// assert_eq!(twinjudge::escaped("a\x1b[2J\n"), "a\\u{1b}[2J\n");
/// ```
pub fn escaped(text: impl std::fmt::Display) -> String {
    let mut shown = String::new();
    for character in text.to_string().chars() {
        if character.is_control() && !matches!(character, '\n' | '\t') {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// "1 case" or "2 cases".
pub fn counted(number: impl std::fmt::Display, noun: &str) -> String {
    let number = number.to_string();
    format!("{number} {noun}{}", if number == "1" { "" } else { "s" })
}

/// The candidate that `word` is most likely a typo for.
///
/// ```
/// assert_eq!(twinjudge::find_similar_word("Sotred", ["simple", "sorted"]), Some("sorted"));
/// ```
#[cfg(feature = "spec")]
pub fn find_similar_word<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let distances = candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate));
    let (distance, best) = distances.min_by_key(|&(distance, _)| distance)?;
    (distance <= word.len().div_ceil(3)).then_some(best)
}

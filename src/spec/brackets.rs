//! Texts whose brackets match.

/// Each opening bracket with its closing one.
pub const BRACKET_PAIRS: [[u8; 2]; 3] = [*b"()", *b"[]", *b"{}"];

pub fn find_bracket_pair(letter: u8) -> Option<[u8; 2]> {
    BRACKET_PAIRS.into_iter().find(|pair| pair.contains(&letter))
}

/// The first offset at which `text` is not balanced, with the closing bracket that is due there.
pub fn find_unbalanced(text: &[u8]) -> Option<(usize, Option<u8>)> {
    let mut closers = Vec::new();
    for (offset, &letter) in text.iter().enumerate() {
        match find_bracket_pair(letter) {
            Some([opener, closer]) if letter == opener => closers.push(closer),
            Some(_) if closers.pop_if(|due| *due == letter).is_none() => {
                return Some((offset, closers.pop()));
            }
            _ => {}
        }
    }
    closers.pop().map(|closer| (text.len(), Some(closer)))
}

/// Replaces brackets until they match, and leaves a balanced text as it is: `((((` becomes `(())`, and
/// `))))` becomes `()()`. An odd bracket becomes a non-bracket of `alphabet`, if there is one.
pub fn balance(text: &mut [u8], alphabet: &[u8]) {
    let is_bracket = |letter: u8| find_bracket_pair(letter).is_some();
    let mut brackets: Vec<_> = text.iter_mut().filter(|letter| is_bracket(**letter)).collect();
    if brackets.len() % 2 == 1
        && let Some(&filler) = alphabet.iter().rfind(|&&letter| !is_bracket(letter))
    {
        *brackets.remove(brackets.len() / 2) = filler;
    }
    let mut closers = Vec::new();
    for (remaining, letter) in (1..brackets.len() + 1).rev().zip(brackets) {
        let [opener, closer] = find_bracket_pair(*letter).expect("it is a bracket");
        let should_close = *letter == closer || closers.len() >= remaining;
        *letter = closers.pop_if(|_| should_close).unwrap_or_else(|| {
            closers.push(closer);
            opener
        });
    }
}

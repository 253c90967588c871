//! The constants in the source code of the programs under test.

mod evaluate;
mod lexer;

use self::evaluate::Constants;
use self::lexer::Token;
use crate::spec::pattern::Class;

const MAX_CONSTANTS: usize = 128;
const MAX_WORDS: usize = 128;
const MAX_WORD_LENGTH: usize = 100;

/// Numbers and words from source code, for use in inputs.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    constants: Constants,
    numbers: Vec<i128>,
    words: Vec<Vec<u8>>,
}

impl Dictionary {
    /// Extracts the numbers, constant expressions, characters and strings of C, C++, Python, Java,
    /// Rust, Go or JavaScript `sources`. Comments, imports and format strings are ignored.
    pub fn extract(sources: &[&str]) -> Self {
        let mut dictionary = Self::default();
        for source in sources {
            // Each source has an equal share, so that a long library cannot displace another source.
            let tokens = lexer::tokenize(source);
            let Constants { values, divisors, factors } = evaluate::list_constants(&tokens);
            let (constants, limit) = (&mut dictionary.constants, MAX_CONSTANTS / sources.len());
            append_new(&mut constants.values, values, limit);
            append_new(&mut constants.divisors, divisors, limit);
            append_new(&mut constants.factors, factors, limit);
            let words = tokens.into_iter().filter_map(|token| match token {
                Token::Text(word) if word.len() <= MAX_WORD_LENGTH => Some(word),
                _ => None,
            });
            append_new(&mut dictionary.words, words.collect(), MAX_WORDS / sources.len());
        }
        let constants = dictionary.constants.values.iter().filter_map(|it| i128::try_from(it).ok());
        for constant in constants.filter(|constant| constant.unsigned_abs() <= 1 << 64) {
            // The exact value occurs twice, which doubles its probability.
            dictionary.numbers.extend([constant, constant, constant - 1, constant + 1, -constant]);
        }
        dictionary
    }

    /// Whether it has neither numbers nor words.
    pub fn is_empty(&self) -> bool {
        self.constants.values.is_empty() && self.words.is_empty()
    }

    /// The constants of up to 64 bits, with their neighbors and negations. Values may repeat.
    pub fn numbers(&self) -> &[i128] {
        &self.numbers
    }

    /// The string and character literals.
    pub fn words(&self) -> &[Vec<u8>] {
        &self.words
    }

    /// The exact constants, of any size.
    pub(in crate::spec) fn constants(&self) -> &Constants {
        &self.constants
    }

    /// The entries that `alphabet` can spell: words, in either case, and numbers as digits.
    pub(super) fn list_words(&self, alphabet: &Class) -> Vec<Vec<u8>> {
        let words = self.words.iter().filter_map(|word| {
            let variants = [<[u8]>::to_vec, <[u8]>::to_ascii_lowercase, <[u8]>::to_ascii_uppercase];
            variants.iter().map(|convert| convert(word)).find(|it| alphabet.contains_all(it))
        });
        let numbers = self.constants.values.iter().filter(|_| alphabet.contains(b'1'));
        let numbers = numbers.map(|constant| constant.to_string().into_bytes());
        words.chain(numbers.filter(|digits| alphabet.contains_all(digits))).collect()
    }
}

/// Appends up to `limit` distinct `entries` that `list` lacks. The last ones are preferred, since
/// library code usually precedes the solution.
fn append_new<T: PartialEq>(list: &mut Vec<T>, entries: Vec<T>, limit: usize) {
    let start = list.len();
    for entry in entries.into_iter().rev() {
        if list.len() < start + limit && !list.contains(&entry) {
            list.push(entry);
        }
    }
    list[start..].reverse();
}

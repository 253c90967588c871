//! Tries every start value, and folds every row.

use super::types::{Answer, Case, MAX_ST};

/// The least start value that scores 100.
pub fn solve(case: &Case) -> Answer {
    Answer((1..=MAX_ST).find(|&st| score(case, st) == 100))
}

/// The score for one start value.
pub fn score(case: &Case, st: u16) -> u8 {
    let mut row = first_row(case, st);
    while !is_score(&row) {
        fold(&mut row);
    }
    row.iter().fold(0, |score, digit| 10 * score + digit)
}

/// The number that each letter stands for.
pub fn numbers(case: &Case, st: u16) -> impl Iterator<Item = u32> {
    case.letters().bytes().map(move |letter| u32::from(st) + u32::from(letter - b'A'))
}

/// The digits of all the letters' numbers.
pub fn first_row(case: &Case, st: u16) -> Vec<u8> {
    let mut digits = Vec::new();
    for number in numbers(case, st) {
        digits.extend(itoa::Buffer::new().format(number).bytes().map(|digit| digit - b'0'));
    }
    digits
}

/// Whether folding stops at this row.
pub fn is_score(row: &[u8]) -> bool {
    row == [1, 0, 0] || row.len() <= 2
}

/// Replaces a row by the last digits of the sums of its neighbouring pairs.
pub fn fold(row: &mut Vec<u8>) {
    for i in 1..row.len() {
        row[i - 1] = (row[i - 1] + row[i]) % 10;
    }
    row.pop();
}

//! Starts from the cleared board and undoes each click, last first.

use super::types::{Answer, Case};

/// The board that the clicks clear.
pub fn solve(case: &Case) -> Answer {
    case.letters().bytes().rev().fold(Answer::default(), undo)
}

/// The board as it was before a click on the square `letter`.
pub fn undo(Answer(mut board): Answer, letter: u8) -> Answer {
    let square = usize::from(letter - b'a');
    for (row, digits) in board.iter_mut().enumerate() {
        for (column, digit) in digits.iter_mut().enumerate() {
            if row.abs_diff(square / 3) + column.abs_diff(square % 3) <= 1 {
                *digit = (*digit + 1) % 10;
            }
        }
    }
    Answer(board)
}

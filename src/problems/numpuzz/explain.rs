//! The board after each click, side by side.

use std::io::{self, Write};

use super::reference;
use super::types::{Answer, Case, NumPuzz};
use crate::problem::Explain;
use crate::problem::style::{CHANGED, FAINT, STRONG};

/// The columns that a board takes, with the gap after it.
const BOARD_COLUMNS: usize = 12;

/// What to show. There is nothing to choose.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct View;

struct Frame {
    title: String,
    before: Answer,
    board: Answer,
}

impl Explain for NumPuzz {
    type View = View;

    fn explain(
        &self,
        case: &Case,
        _: &View,
        columns: usize,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let clicks = case.letters().as_bytes();
        let mut boards = vec![Answer::default()];
        for &click in clicks.iter().rev() {
            boards.push(reference::undo(boards[boards.len() - 1], click));
        }
        boards.reverse();

        writeln!(out, "The board after each click. A * marks the squares that it lowered.")?;
        let frame = |index: usize| Frame {
            title: match index.checked_sub(1) {
                None => "start".into(),
                Some(click) => format!("{index}: {}", char::from(clicks[click])),
            },
            before: boards[index.saturating_sub(1)],
            board: boards[index],
        };
        let across = (columns / BOARD_COLUMNS).max(1);
        for first in (0..boards.len()).step_by(across) {
            let frames: Vec<_> = (first..boards.len()).take(across).map(frame).collect();
            write_strip(&frames, out)?;
        }

        // The click matrix is invertible modulo 10, so no other counts clear this board.
        let times = |letter| case.letters().matches(letter).count() % 10;
        let shortest: String = ('a'..='i').flat_map(|letter| vec![letter; times(letter)]).collect();
        write!(out, "\nShortest solution of the same board: {STRONG}")?;
        match shortest.len() {
            0 => writeln!(out, "no clicks{STRONG:#}"),
            1 => writeln!(out, "{shortest}{STRONG:#} (1 click)"),
            length => writeln!(out, "{shortest}{STRONG:#} ({length} clicks, in any order)"),
        }
    }
}

fn write_strip(frames: &[Frame], out: &mut impl Write) -> io::Result<()> {
    let titles: String = frames.iter().map(|f| format!("{:BOARD_COLUMNS$}", f.title)).collect();
    writeln!(out, "\n{FAINT}{}{FAINT:#}", titles.trim_end())?;
    for row in 0..3 {
        let mut line = String::new();
        for Frame { before, board, .. } in frames {
            for (old, digit) in before.0[row].into_iter().zip(board.0[row]) {
                line += &match old == digit {
                    true => format!("{digit}  "),
                    false => format!("{CHANGED}{digit}*{CHANGED:#} "),
                };
            }
            line += "   ";
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}

//! Each letter's number, and the triangle of digits down to the score.

use std::io::{self, Write};

use super::reference;
use super::types::{Case, MAX_ST, YuanFen};
use crate::problem::Explain;
use crate::problem::style::{FAINT, GOOD, STRONG};

/// Which start value to show.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct View {
    /// Show this start value instead of the winning one
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub st: Option<u16>,
}

impl Explain for YuanFen {
    type View = View;

    fn explain(
        &self,
        case: &Case,
        view: &View,
        columns: usize,
        out: &mut impl Write,
    ) -> io::Result<()> {
        let answer = reference::solve(case).0;
        let st = view.st.or(answer).unwrap_or(1);
        writeln!(out, "{STRONG}{} with ST = {st}{STRONG:#}\n", case.letters())?;

        let numbers = case.letters().chars().zip(reference::numbers(case, st));
        let numbers: Vec<_> =
            numbers.map(|(letter, number)| format!("{letter}={number}")).collect();
        for line in numbers.chunks((columns / "Z=10025  ".len()).max(1)) {
            writeln!(out, "{}", line.join("  "))?;
        }
        writeln!(out)?;

        let mut row = reference::first_row(case, st);
        let spell = |row: &[u8]| row.iter().map(u8::to_string).collect::<String>();
        while !reference::is_score(&row) {
            writeln!(out, "{}", spell(&row))?;
            reference::fold(&mut row);
        }
        let score = reference::score(case, st);
        let style = if score == 100 { GOOD } else { STRONG };
        writeln!(out, "{style}{}{style:#}\n\nScore: {style}{score}{style:#}", spell(&row))?;
        match answer {
            Some(st) => {
                writeln!(out, "Answer: {st} {FAINT}(the least ST that scores 100){FAINT:#}")
            }
            None => {
                writeln!(out, "Answer: :( {FAINT}(no ST from 1 to {MAX_ST} scores 100){FAINT:#}")
            }
        }
    }
}

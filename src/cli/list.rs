//! `twinjudge list`

use std::io::{self, Write};

use clap::{Args, Command};
use twinjudge::each_problem;
use twinjudge::problem::Reach;
use twinjudge::problem::style::{FAINT, STRONG};

use super::BufferedStdout;
use super::for_problem::CliProblem;

pub fn write_problems(out: &mut BufferedStdout) -> io::Result<()> {
    let problems =
        each_problem!(P => write_problem::<P> as fn(&mut BufferedStdout) -> io::Result<()>);
    problems.into_iter().try_for_each(|write| write(out))?;
    writeln!(
        out,
        "{FAINT}* goes beyond the statement, so only the engines are tested on it{FAINT:#}"
    )
}

fn write_problem<P: CliProblem>(out: &mut BufferedStdout) -> io::Result<()> {
    writeln!(out, "{STRONG}{}{STRONG:#}  UVa {}, {}", P::NAME, P::NUMBER, P::TITLE)?;
    for option in P::StrictOptions::augment_args(Command::new(P::NAME)).get_arguments() {
        writeln!(out, "  --{}", option.get_long().unwrap_or_default())?;
        for value in option.get_possible_values() {
            writeln!(
                out,
                "    {:17}{}",
                value.get_name(),
                value.get_help().cloned().unwrap_or_default()
            )?;
        }
    }
    writeln!(out, "  --family")?;
    for family in P::FAMILIES {
        let mark = if family.reach == Reach::Strict { "" } else { " *" };
        writeln!(out, "    {:17}{}", format!("{}{mark}", family.name), family.about)?;
    }
    writeln!(out)
}

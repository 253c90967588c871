//! The text of a failure: the input, what went wrong with it, and where in the code.

use std::io::{self, Write};

use super::excerpt::{self, Column};
use super::failure::Failure;
use crate::problem::style::{CHANGED, FAINT, STRONG};
use crate::program::{SourceLocation, Transcript, Warning};
use crate::stress::clue::Clue;
use crate::stress::judge::compare::{Comparison, Difference};
use crate::stress::judge::verdict::Verdict;
use crate::stress::problem::interface::TestProblem;
use crate::stress::triage::shrink::Shrinking;
use crate::{counted, escaped};

/// With more, the one that matters would be lost among them.
const MAX_WARNING_COUNT: usize = 3;

/// Writes all that follows the verdict. `provenance` ends the first line.
pub fn write_failure<P: TestProblem>(
    failure: &Failure<P>,
    provenance: &str,
    warnings: &[Warning],
    columns: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "{} {FAINT}{provenance}{FAINT:#}", describe_verdict(failure))?;
    writeln!(out, "\n{STRONG}Input{STRONG:#}{FAINT}{}{FAINT:#}", describe_input(failure))?;
    excerpt::write_input(&failure.input, columns, out)?;
    if failure.transcript.messages.is_empty() {
        write_outputs(failure, columns, out)?;
    } else {
        write_transcript(&failure.transcript, out)?;
    }
    if let Some(Difference::Checker(message)) = failure.comparison.difference()
        && !message.is_empty()
    {
        write_remark(
            if failure.is_interactive { "Interactor" } else { "Checker" },
            message,
            None,
            out,
        )?;
    }
    if failure.verdict != Verdict::UndefinedBehaviour && !failure.stderr.is_empty() {
        excerpt::write_stderr(&failure.stderr, out)?;
    }
    if let Some(generated) = &failure.generated {
        writeln!(
            out,
            "\n{STRONG}The generator's input{STRONG:#} {FAINT}(it fails too, and is the one saved; only the spec checked the shrunk input){FAINT:#}"
        )?;
        excerpt::write_input(&generated.input, columns, out)?;
    }

    if let Some(diagnosis) = &failure.diagnosis {
        write_remark("Cause", &diagnosis.message, diagnosis.location.as_ref(), out)?;
    }
    for clue in &failure.clues {
        write_remark("Clue", &clue.to_string(), clue.get_location(), out)?;
    }
    let mut shown_warnings = warnings.iter().take(MAX_WARNING_COUNT);
    shown_warnings.try_for_each(|warning| {
        write_remark("Warning", &warning.message, Some(&warning.location), out)
    })
}

fn describe_verdict<P: TestProblem>(failure: &Failure<P>) -> String {
    let is_right = failure.comparison == Comparison::Right;
    match failure.verdict {
        Verdict::RuntimeError if is_right => {
            format!(": {}, after the right output", failure.status)
        }
        Verdict::RuntimeError => format!(": {}", failure.status),
        Verdict::TimeLimit if failure.clues.contains(&Clue::Deadlock) => {
            ": deadlocked with the interactor".into()
        }
        Verdict::TimeLimit => format!(": still running after {:.1} s", failure.time.as_secs_f64()),
        Verdict::Nondeterministic => ": the same input gave different results".into(),
        Verdict::UndefinedBehaviour if is_right && failure.status.success() => {
            ": the output was right all the same, which it may not be on a judge".into()
        }
        _ => String::new(),
    }
}

/// The size of a long input, and whether it could be smaller.
fn describe_input<P: TestProblem>(failure: &Failure<P>) -> String {
    let lengths = failure
        .input
        .split_inclusive(|&byte| byte == b'\n')
        .map(|line| line.trim_ascii_end().len());
    let (line_count, max_length) = (lengths.clone().count(), lengths.max().unwrap_or(0));
    let size = match line_count {
        ..=12 if max_length <= 20 => None,
        1 => Some(format!("a line of {max_length} characters")),
        _ => {
            Some(format!("{line_count} lines, the longest of {}", counted(max_length, "character")))
        }
    };
    let shrinking = match failure.shrinking {
        Shrinking::Finished | Shrinking::Skipped => None,
        Shrinking::OutOfTime => Some("shrinking ran out of time".into()),
        Shrinking::Interrupted => Some("shrinking was interrupted".into()),
    };
    let parts: Vec<String> = size.into_iter().chain(shrinking).collect();
    if parts.is_empty() { String::new() } else { format!(" ({})", parts.join("; ")) }
}

fn write_outputs<P: TestProblem>(
    failure: &Failure<P>,
    columns: usize,
    out: &mut impl Write,
) -> io::Result<()> {
    if !failure.has_expected && failure.actual.is_empty() {
        return Ok(());
    }
    let (expected_offset, actual_offset, is_marked) = match failure.comparison.difference() {
        Some(&Difference::At { expected, actual }) => (expected, actual, !failure.was_cut_short()),
        _ => (0, 0, false),
    };
    let expected = failure.has_expected.then(|| Column {
        title: "Expected",
        text: &failure.expected,
        focus: expected_offset,
        is_marked: false,
    });
    let actual = Column { title: "Actual", text: &failure.actual, focus: actual_offset, is_marked };
    let other = failure.other_actual.as_ref().map(|text| Column {
        title: "Another run",
        text,
        focus: actual_offset.min(text.len()),
        is_marked: false,
    });
    writeln!(out)?;
    excerpt::write_side_by_side(
        &Vec::from_iter(expected.into_iter().chain([actual]).chain(other)),
        columns,
        out,
    )
}

fn write_transcript(transcript: &Transcript, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "\n{STRONG}Transcript{STRONG:#}")?;
    let rows = transcript.format_excerpt(|sender, line| {
        format!("{FAINT}{sender:12}{FAINT:#}{}", excerpt::format_line(line))
    });
    rows.iter().try_for_each(|row| writeln!(out, "  {row}"))
}

fn write_remark(
    label: &str,
    text: &str,
    location: Option<&SourceLocation>,
    out: &mut impl Write,
) -> io::Result<()> {
    writeln!(out, "\n{CHANGED}{label}:{CHANGED:#} {}", excerpt::format_message(text))?;
    let Some(SourceLocation { path, line, code }) = location else { return Ok(()) };
    writeln!(
        out,
        "  {STRONG}{}:{line}{STRONG:#}  {}",
        escaped(path.display()),
        excerpt::format_message(code)
    )
}

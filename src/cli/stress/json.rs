//! The report as one JSON object.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitStatus;

use serde_json::{Map, Value, json};
use twinjudge::stress::{
    Clue, Comparison, Difference, Failure, Report, Shrinking, SourceLocation, TestProblem,
};

use super::report::CommandReport;

pub fn write_json<P: TestProblem>(
    command_report: &CommandReport<P>,
    out: &mut impl Write,
) -> io::Result<()> {
    let saved = command_report.saved.as_ref();
    let format_path = |path: &PathBuf| path.display().to_string();
    let commands = json!({
        "problem": command_report.problem,
        "config": command_report.config_path.as_ref().map(format_path),
        "try": command_report.lenient_option,
        "saved": saved.map(|saved| format_path(&saved.input)),
        "saved_actual": saved.and_then(|saved| saved.actual.as_ref()).map(format_path),
        "saved_stderr": saved.and_then(|saved| saved.stderr.as_ref()).map(format_path),
        "explain": command_report.explain,
        "debug": command_report.debug,
        "reproduce": command_report.reproduce,
    });
    let report = command_report.report;
    let parts = [
        commands,
        describe_search(report),
        describe_pass(report),
        describe_failure(report.failure.as_ref()),
    ];
    write_object(&parts.iter().filter_map(Value::as_object).flat_map(Map::clone).collect(), out)
}

pub fn write_compile_error(
    problem: &str,
    solution: &str,
    status: ExitStatus,
    output: &str,
    out: &mut impl Write,
) -> io::Result<()> {
    let status = status.to_string();
    write_object(
        &json!({ "problem": problem, "solution": solution, "verdict": "compile error", "stderr": output, "status": status }),
        out,
    )
}

fn describe_search<P: TestProblem>(report: &Report<P>) -> Value {
    let stats = &report.tally;
    let families: Map<_, _> =
        stats.origins.iter().map(|(origin, &count)| (origin.to_string(), count.into())).collect();
    let warnings = report
        .warnings
        .iter()
        .map(|warning| describe_diagnostic(&warning.message, Some(&warning.location)));
    json!({
        "solution": report.solution,
        "verdict": report.verdict().to_string(),
        "seed": report.seed,
        "cases": stats.cases(),
        "families": families,
        "rejected": stats.rejected,
        "full_size": stats.full_size,
        "warnings": Vec::from_iter(warnings),
        "notes": Vec::from_iter(report.notes.iter().map(ToString::to_string)),
    })
}

/// These are null after a failure, so that its report is the same from one run to the next.
fn describe_pass<P: TestProblem>(report: &Report<P>) -> Value {
    let summary = report.summary.as_ref();
    let (stats, usage) = (summary.map(|_| &report.tally), summary.map(|_| &report.usage));
    let max_compared = stats.map(|stats| stats.max_compared).filter(|&bounds| bounds != (0, 0));
    let shares = summary.map(|summary| {
        summary
            .outputs
            .list_shares()
            .into_iter()
            .map(|(line, share)| (line, share.into()))
            .take(10)
            .collect::<Map<_, _>>()
    });
    json!({
        "compared": stats.map(|stats| stats.compared),
        "uncompared": stats.map(|stats| stats.uncompared),
        "distinct": stats.map(|stats| stats.distinct),
        "distinct_compared": stats.map(|stats| stats.distinct_compared),
        "checked": stats.map(|stats| stats.checked),
        "max_length": stats.map(|stats| stats.max_length),
        "attacks": stats.map(|stats| &stats.attacks),
        "compared_up_to": max_compared.map(|(length, value)| json!({ "length": length, "value": value })),
        "exhaustive": summary.map(|summary| summary.is_exhaustive),
        "shortfalls": summary.map(|summary| Vec::from_iter(summary.list_shortfalls(&report.tally).iter().map(ToString::to_string))),
        "outputs": shares,
        "unreached_lines": summary.map(|summary| &summary.unreached_lines),
        "reference_trouble": summary.and_then(|summary| summary.reference_failure.as_ref()),
        "near_time_limit": summary.map(|summary| summary.is_near_time_limit(&report.usage)),
        "slowest_seconds": usage.map(|usage| usage.slowest.as_secs_f64()),
        "full_size_seconds": usage.filter(|_| report.tally.full_size > 0).map(|usage| usage.slowest_at_full_size.as_secs_f64()),
        "peak_memory_bytes": usage.map(|usage| usage.peak_bytes),
    })
}

fn describe_failure<P: TestProblem>(failure: Option<&Failure<P>>) -> Value {
    let get_text = |get_field: fn(&Failure<P>) -> &[u8]| {
        String::from_utf8_lossy(failure.map_or(&[], get_field))
    };
    let diagnosis = failure.and_then(|failure| failure.diagnosis.as_ref());
    let clues = failure.iter().flat_map(|failure| &failure.clues).map(|clue| match clue {
        Clue::PrintsNothing(location) => describe_diagnostic(&clue.to_string(), location.as_ref()),
        _ => describe_diagnostic(&clue.to_string(), None),
    });
    let transcript = failure.iter().flat_map(|failure| &failure.transcript.messages).map(
        |(side, text)| json!({ "from": side.to_string(), "text": String::from_utf8_lossy(text) }),
    );
    let comparison = failure
        .map(|failure| &failure.comparison)
        .filter(|comparison| **comparison != Comparison::NotMade);
    json!({
        "input": get_text(|failure| &failure.input),
        "generated_input": failure.and_then(|failure| failure.generated.as_ref()).map(|generated| String::from_utf8_lossy(&generated.input)),
        "expected": get_text(|failure| &failure.expected),
        "actual": get_text(|failure| &failure.actual),
        "other_actual": get_text(|failure| failure.other_actual.as_deref().unwrap_or_default()),
        "transcript": Vec::from_iter(transcript),
        "stderr": get_text(|failure| &failure.stderr),
        "status": failure.map(|failure| failure.status.to_string()),
        "output_is_right": comparison.map(|comparison| *comparison == Comparison::Right),
        "difference": failure.and_then(describe_difference),
        "cause": diagnosis.map(|diagnosis| describe_diagnostic(&diagnosis.message, diagnosis.location.as_ref())),
        "clues": Vec::from_iter(clues),
        "shrinking": failure.map(|failure| match failure.shrinking {
            Shrinking::Finished => "finished",
            Shrinking::OutOfTime => "out of time",
            Shrinking::Interrupted => "interrupted",
            Shrinking::Skipped => "skipped",
        }),
    })
}

fn describe_difference<P: TestProblem>(failure: &Failure<P>) -> Option<Value> {
    Some(match failure.comparison.difference()? {
        Difference::Checker(message) => json!({ "checker": message }),
        Difference::At { actual, .. } => {
            json!({ "line": 1 + memchr::memchr_iter(b'\n', &failure.actual[..*actual]).count() })
        }
    })
}

fn describe_diagnostic(message: &str, location: Option<&SourceLocation>) -> Value {
    json!({
        "message": message,
        "place": location.map(|location| format!("{}:{}", location.path.display(), location.line)),
        "code": location.map(|location| &location.code),
    })
}

/// JSON allows some control characters unescaped in a string, but a terminal would act on them.
fn write_object(object: &Value, out: &mut impl Write) -> io::Result<()> {
    let mut text = String::new();
    for character in object.to_string().chars() {
        if character.is_control() {
            text += &format!("\\u{:04x}", u32::from(character));
        } else {
            text.push(character);
        }
    }
    writeln!(out, "{text}")
}

//! The text of a report without a failure: what was tested, and what was not.

use std::io::{self, Write};

use super::summary::ComparisonSummary;
use crate::problem::style::FAINT;
use crate::stress::search::outputs::OutputDistribution;
use crate::stress::search::stats::{Stats, Usage};
use crate::{counted, escaped};

const SHOWN_OUTPUT_COUNT: usize = 3;

pub fn write_pass(
    summary: &ComparisonSummary,
    stats: &Stats,
    usage: &Usage,
    out: &mut impl Write,
) -> io::Result<()> {
    for shortfall in summary.list_shortfalls(stats) {
        writeln!(out, "{shortfall}\n")?;
    }
    for (origin, case_count) in &stats.origins {
        writeln!(out, "{case_count:9}  {origin}")?;
    }
    writeln!(out)?;
    let is_batched = summary.max_case_count > 1;
    let rows = [
        (
            "Untried",
            (stats.largest_run < summary.max_case_count).then(|| {
                format!(
                    "a run of the full {} cases; a longer search gets that far",
                    summary.max_case_count
                )
            }),
        ),
        (
            "Exhaustive",
            summary
                .is_exhaustive
                .then(|| format!("all {} ran", counted(stats.distinct, "valid input"))),
        ),
        ("Compared", (!is_batched).then(|| describe_compared(summary, stats))),
        ("Outputs", describe_outputs(&summary.outputs)),
        ("Skipped", describe_skipped(summary, stats)),
        (
            "Full size",
            summary.full_length.filter(|_| stats.full_size > 0).map(|full_length| {
                let (inputs, seconds) =
                    (counted(stats.full_size, "input"), usage.slowest_at_full_size.as_secs_f64());
                let lengths = if full_length > 1 {
                    format!(
                        ", with up to {} numbers and letters of a possible {full_length}",
                        stats.max_length.min(full_length)
                    )
                } else {
                    String::new()
                };
                format!("{inputs}{lengths}; the slowest took {seconds:.3} s")
            }),
        ),
        (
            "Attacks",
            (!stats.attacks.is_empty())
                .then(|| Vec::from_iter(stats.attacks.iter().copied()).join(", ")),
        ),
        (
            "Checked",
            (stats.checked > 0)
                .then(|| format!("{} for undefined behaviour", counted(stats.checked, "run"))),
        ),
        (
            "Unreached",
            (!summary.unreached_lines.is_empty()).then(|| {
                format!(
                    "{}, by any of the {}",
                    format_lines(&summary.unreached_lines),
                    counted(stats.traced, "traced run")
                )
            }),
        ),
        ("Slowest", Some(describe_usage(summary, usage))),
    ];
    let mut shown_rows = rows.into_iter().filter_map(|(label, text)| Some((label, text?)));
    shown_rows
        .try_for_each(|(label, text)| writeln!(out, "{FAINT}{label:11}{FAINT:#}{}", escaped(text)))
}

fn describe_compared(summary: &ComparisonSummary, stats: &Stats) -> String {
    let inputs = counted(stats.distinct_compared, "distinct input");
    if !summary.can_judge_output {
        return format!("{inputs} of {}, as there is no reference", stats.distinct);
    }
    let (length, magnitude) = stats.max_compared;
    let bounds =
        [("lengths", length), ("values", magnitude)].into_iter().filter(|&(_, bound)| bound > 1);
    let bounds: Vec<_> = bounds.map(|(name, bound)| format!("{name} up to {bound}")).collect();
    if bounds.is_empty() { inputs } else { format!("{inputs}, with {}", bounds.join(" and ")) }
}

fn describe_outputs(outputs: &OutputDistribution) -> Option<String> {
    let shares = outputs.list_shares();
    if outputs.is_saturated() {
        return Some(format!("{} or more different lines", shares.len()));
    }
    let format_share = |(line, share): &(String, f64)| match 100.0 * share {
        ..0.5 => format!("{line:?} under 1%"),
        99.5..100.0 => format!("{line:?} over 99%"),
        percentage => format!("{line:?} {percentage:.0}%"),
    };
    let others = shares.len().checked_sub(SHOWN_OUTPUT_COUNT).filter(|&count| count > 0);
    let others = others.map(|count| format!("and {}", counted(count, "other line")));
    let parts: Vec<_> =
        shares.iter().take(SHOWN_OUTPUT_COUNT).map(format_share).chain(others).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}

fn describe_skipped(summary: &ComparisonSummary, stats: &Stats) -> Option<String> {
    let rejected =
        (stats.rejected > 0).then(|| format!("{} that the validator rejected", stats.rejected));
    let uncompared = (stats.uncompared > 0 && summary.can_judge_output).then(|| {
        let reason = summary.reference_failure.as_deref().unwrap_or("is too slow for them");
        format!("{} that ran with no comparison: the reference {reason}", stats.uncompared)
    });
    let parts: Vec<_> = rejected.into_iter().chain(uncompared).collect();
    (!parts.is_empty()).then(|| parts.join(", and "))
}

fn describe_usage(summary: &ComparisonSummary, usage: &Usage) -> String {
    let (seconds, mebibytes) =
        (usage.slowest.as_secs_f64(), usage.peak_bytes as f64 / f64::from(1 << 20));
    let warning = match summary.is_near_time_limit(usage) {
        true => format!(
            ", within a factor of two of the {} s limit, so a slower judge may exceed it",
            summary.time_limit.as_secs_f64()
        ),
        false => String::new(),
    };
    // A run can end before its memory is first sampled.
    let memory = if usage.peak_bytes > 0 {
        format!("{mebibytes:.1} MiB")
    } else {
        "too brief to measure".into()
    };
    format!("{seconds:.3} s of CPU time{warning}; peak memory {memory}")
}

/// Ascending line numbers as in `lines 3, 7-9`.
fn format_lines(lines: &[usize]) -> String {
    let format_range = |range: &[usize]| match range {
        [first, .., last] => format!("{first}-{last}"),
        _ => range[0].to_string(),
    };
    let ranges: Vec<_> = lines.chunk_by(|line, next| line + 1 == *next).map(format_range).collect();
    format!("{} {}", if lines.len() == 1 { "line" } else { "lines" }, ranges.join(", "))
}

//! Reads repeats and choices, where an iteration that does not match is rewound.

use super::{Read, Reader, further, report_violation};
use crate::spec::error::Mismatch;
use crate::spec::generation_error::Cause;
use crate::spec::limits;
use crate::spec::model::{GroupId, ROOT, Step};

impl Reader<'_> {
    /// Takes the alternative that reads the most lines, and the first of those.
    pub(super) fn choice(&mut self, repeat: GroupId, alternatives: &[GroupId]) -> Read {
        let mark = self.at;
        let iteration = self.state.data.runs[repeat].total() - 1;
        let attempt = |reader: &mut Self, alternative| {
            reader.restore_mark(mark);
            reader.state.rewind(repeat, iteration);
            reader.state.advance(repeat);
            reader.state.choose(alternatives, alternative);
            reader.steps(alternative)
        };
        let mut best: Option<(usize, GroupId)> = None;
        let mut failure = None;
        for (index, &alternative) in alternatives.iter().enumerate() {
            if let Err(mismatch) = attempt(self, alternative) {
                failure = merge(failure, mismatch);
                continue;
            }
            let lines = self.at.lines - mark.lines;
            if best.is_none_or(|(most, _)| lines > most) {
                let could_be_longer = |&other: &GroupId| {
                    self.fixed_lines(&self.model.groups[other].body).is_none_or(|it| it > lines)
                };
                if !alternatives[index + 1..].iter().any(could_be_longer) {
                    return Ok(());
                }
                best = Some((lines, alternative));
            }
        }
        match best {
            Some((_, alternative)) => attempt(self, alternative),
            None => Err(failure.expect("a choice has alternatives")),
        }
    }

    /// The lines that some steps take, if that is already known.
    fn fixed_lines<'s>(&self, steps: impl IntoIterator<Item = &'s Step>) -> Option<usize> {
        steps.into_iter().try_fold(0, |lines, step| match step {
            Step::Line(_) => Some(lines + 1),
            Step::Require(_) => Some(lines),
            Step::Repeat(_) | Step::Choice(_) => None,
        })
    }

    pub(super) fn repeat(&mut self, id: GroupId) -> Read {
        let group = &self.model.groups[id];
        let hidden = self.model.get_hidden_count(id);
        let (least, most) = match hidden {
            Some(count) => {
                let bounds = self.bounds(count)?;
                let iterations =
                    |bound: i128| bound.clamp(0, limits::INPUT_VALUES as i128) as usize;
                (iterations(bounds.low), iterations(bounds.high))
            }
            None => {
                let iterations =
                    self.state.iterations(id).map_err(|error| self.report_error(error))?;
                (iterations, iterations)
            }
        };
        let mut shape = self.open(id, most)?;
        let lines_after =
            self.fixed_lines(self.model.list_steps_after(id)).filter(|_| group.parent == ROOT);
        for done in 0..most {
            let mark = self.at;
            let is_sentinel =
                group.sentinel.as_ref().is_some_and(|line| self.peek().0.trim_ascii_end() == line);
            let lines_left = self.line_count.saturating_sub(mark.lines);
            let is_over = match group.sentinel {
                Some(_) => is_sentinel || lines_left == 0,
                None => lines_left <= lines_after.unwrap_or(0),
            };
            if done >= least && is_over {
                break;
            }
            if is_sentinel {
                let expected = format!("{least} or more iterations before this line");
                return Err(self.at_next_line(expected, done.to_string()));
            }
            let iteration = self.state.advance(id);
            let outcome = self.steps(id).and_then(|()| {
                shape
                    .check_ordered_iteration(&self.state, iteration)
                    .map_err(|violation| report_violation(mark.lines + 1, 1, violation))
            });
            match outcome {
                Err(mismatch) if done < least => return Err(mismatch),
                Err(mismatch) => {
                    self.furthest = further(Some(mismatch), self.furthest.take());
                    self.state.rewind(id, iteration);
                    self.restore_mark(mark);
                    break;
                }
                Ok(()) => {}
            }
        }
        if let Some(count) = hidden {
            let iterations = self.state.position(id) as i128;
            if !self.bounds(count)?.contains(iterations) {
                return Err(self.report_error(Cause::EmptyRange.at(group.span)));
            }
            self.state.data.columns[count].numbers.push(iterations);
        }
        shape.finish().map_err(|violation| report_violation(self.at.lines.max(1), 1, violation))
    }
}

/// Alternatives that fail at one place are all named.
fn merge(earlier: Option<Mismatch>, mut latest: Mismatch) -> Option<Mismatch> {
    match earlier {
        Some(earlier) if (earlier.line, earlier.column) == (latest.line, latest.column) => {
            if earlier.expected != latest.expected {
                latest.expected = format!("{} or {}", earlier.expected, latest.expected);
            }
            Some(latest)
        }
        _ => further(earlier, Some(latest)),
    }
}

//! Reads an input against a spec. This is the one judge of what is valid.

mod line;
mod repeat;

use super::data::{Data, OmittedZeros};
use super::error::{Error, Mismatch, quote};
use super::expr::{Expr, Place};
use super::generation_error::{Cause, GenerationError};
use super::interval::Interval;
use super::limits;
use super::model::{FieldId, GroupId, Model, ROOT, RuleId, Step};
use super::pattern::Matcher;
use super::shape::{ShapeCheck, ShapeViolation};
use super::state::State;
use super::write;

type Read<T = ()> = Result<T, Mismatch>;

struct Reader<'a> {
    spec: &'a str,
    model: &'a Model,
    state: State<'a>,
    matchers: Vec<Matcher>,
    text: &'a [u8],
    /// Where the blank lines at the end begin.
    end: usize,
    /// The lines before those.
    line_count: usize,
    at: Mark,
    /// The lines so far, in their clean form.
    clean: Vec<u8>,
    /// The furthest mismatch after which something else was tried.
    furthest: Option<Mismatch>,
    /// For each field. They join the data last, so that `distinct` takes `2.5` and `2.50` as equal.
    omitted_zeros: Vec<OmittedZeros>,
}

/// A place between two lines.
#[derive(Clone, Copy, Default)]
struct Mark {
    offset: usize,
    lines: usize,
    clean: usize,
}

/// The input's values, and its text in clean form.
pub fn read(spec: &str, model: &Model, text: &[u8]) -> Read<(Data, Vec<u8>)> {
    let content = text.trim_ascii_end();
    let mut reader = Reader {
        spec,
        model,
        state: State::new(model),
        matchers: model.fields.iter().map(|_| Matcher::default()).collect(),
        text,
        end: content.len(),
        line_count: memchr::memchr_iter(b'\n', content).count() + usize::from(!content.is_empty()),
        at: Mark::default(),
        clean: Vec::new(),
        furthest: None,
        omitted_zeros: vec![OmittedZeros::default(); model.fields.len()],
    };
    if text.len() > limits::INPUT_BYTES {
        let expected = format!("at most {} MiB", limits::INPUT_BYTES >> 20);
        return Err(reader.at_next_line(expected, "a larger input"));
    }
    reader.clean.reserve(text.len() + 1);
    match reader.steps(ROOT).and_then(|()| reader.finish()) {
        Ok(()) => {
            let columns = reader.state.data.columns.iter_mut();
            columns.zip(reader.omitted_zeros).for_each(|(it, zeros)| it.omitted_zeros = zeros);
            Ok((reader.state.data, reader.clean))
        }
        Err(mismatch) => {
            let mismatch = further(reader.furthest, Some(mismatch)).expect("there is one");
            Err(find_lone_carriage_return(text, mismatch.line).unwrap_or(mismatch))
        }
    }
}

/// An editor shows this as the end of a line, so it explains a mismatch better than any field does.
fn find_lone_carriage_return(text: &[u8], line: usize) -> Option<Mismatch> {
    let content = text.split(|&byte| byte == b'\n').nth(line - 1)?.trim_ascii_end();
    let column = 1 + memchr::memchr(b'\r', content)?;
    Some(mismatch(line, column, "LF or CRLF at the end of a line", "CR alone"))
}

/// The one that got further, or else the first.
fn further(one: Option<Mismatch>, other: Option<Mismatch>) -> Option<Mismatch> {
    [other, one].into_iter().flatten().max_by_key(|mismatch| (mismatch.line, mismatch.column))
}

impl<'a> Reader<'a> {
    fn is_at_end(&self) -> bool {
        self.at.offset >= self.end
    }

    /// The next line without its line end, and the offset after that. Past the end, lines are empty.
    fn peek(&self) -> (&'a [u8], usize) {
        let rest = &self.text[self.at.offset..];
        let length = memchr::memchr(b'\n', rest).map_or(rest.len(), |at| at + 1);
        let line = rest[..length].strip_suffix(b"\n").unwrap_or(&rest[..length]);
        (line.strip_suffix(b"\r").unwrap_or(line), self.at.offset + length)
    }

    fn restore_mark(&mut self, mark: Mark) {
        self.at = mark;
        self.clean.truncate(mark.clean);
    }

    fn at_next_line(&self, expected: impl Into<String>, found: impl Into<String>) -> Mismatch {
        mismatch(self.at.lines + 1, 1, expected, found)
    }

    fn report_error(&self, error: GenerationError) -> Mismatch {
        let expected = format!("values that suit `{}`", error.span.of(self.spec).escape_debug());
        self.at_next_line(expected, format!("that {}", Error::from(error)))
    }

    fn finish(&mut self) -> Read {
        while !self.is_at_end() {
            let (line, next) = self.peek();
            if !line.trim_ascii().is_empty() {
                return Err(self.at_next_line("the end of the input", quote(line)));
            }
            self.at = Mark { offset: next, lines: self.at.lines + 1, ..self.at };
        }
        Ok(())
    }

    fn steps(&mut self, group: GroupId) -> Read {
        // Only backing out of nested choices, or iterations that read nothing, can come near this.
        if self.state.work() > 1_000_000 + 1000 * self.text.len() {
            return Err(self.at_next_line("a spec that reads it in one way", "too many to try"));
        }
        self.model.groups[group].body.iter().try_for_each(|step| match step {
            Step::Line(items) => self.line(items),
            Step::Repeat(repeat) => self.repeat(*repeat),
            Step::Choice(alternatives) => self.choice(group, alternatives),
            Step::Require(rule) => self.require(*rule),
        })
    }

    fn bounds(&self, field: FieldId) -> Read<Interval> {
        let span = self.model.fields[field].span;
        self.state.bounds(field).map_err(|fault| self.report_error(Cause::Fault(fault).at(span)))
    }

    fn open(&mut self, group: GroupId, iterations: usize) -> Read<ShapeCheck<'a>> {
        self.state.open(group, iterations);
        let span = self.model.groups[group].span;
        ShapeCheck::new(&self.state, group, iterations)
            .map_err(|fault| self.report_error(Cause::Fault(fault).at(span)))
    }

    fn require(&self, rule: RuleId) -> Read {
        let rule = &self.model.rules[rule];
        if self.state.holds(&rule.test) {
            return Ok(());
        }
        let found = match &rule.test {
            Expr::Fold(each) => {
                format!(
                    "that it fails at index {}",
                    self.state.find_first_violation(each).unwrap_or(0) + 1
                )
            }
            Expr::Binary(operator, left, right) if operator.is_comparison() => {
                let places = |place: &Place| self.model.fields[place.field()].places();
                let places = rule.test.places().map(places).max().unwrap_or(0);
                match [left, right].map(|side| self.state.value(side)) {
                    [Ok(left), Ok(right)] if places == 0 => {
                        format!("{} against {}", write::show(left, 0), write::show(right, 0))
                    }
                    [Err(fault), _] | [_, Err(fault)] => fault.to_string(),
                    _ => "that it fails".to_owned(),
                }
            }
            Expr::IsPrime(operand) => self
                .state
                .value(operand)
                .map_or_else(|fault| fault.to_string(), |it| it.to_string()),
            Expr::HasPath(path) => match path.vertices.each_ref().map(|it| self.state.value(it)) {
                [Ok(from), Ok(to)] => format!("no path from {from} to {to}"),
                [Err(fault), _] | [_, Err(fault)] => fault.to_string(),
            },
            _ => "that it fails".to_owned(),
        };
        let condition = rule.error.span.of(self.spec).replace(char::is_control, " ");
        Err(mismatch(self.at.lines.max(1), 1, format!("`{condition}`"), found))
    }
}

fn mismatch(
    line: usize,
    column: usize,
    expected: impl Into<String>,
    found: impl Into<String>,
) -> Mismatch {
    Mismatch { line, column, expected: expected.into(), found: found.into() }
}

fn report_violation(line: usize, column: usize, violation: ShapeViolation) -> Mismatch {
    mismatch(line, column, violation.expected, violation.found)
}

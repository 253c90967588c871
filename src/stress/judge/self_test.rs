//! Tests the jury's programs before the solution is judged by them. Each test stops at its first
//! success, so a working jury costs only a few runs.

use std::time::Duration;

use super::checker::{Checker, CheckerInput, Ruling};
use super::compare::{Comparison, Difference, split_tokens};
use super::execution::RunOptions;
use super::jury::Jury;
use super::reference::Reference;
use super::reference_budget::Priority;
use super::solution_judge::Judge;
use crate::program::{CancellationToken, ExecutionMode};
use crate::stress::error::Error;
use crate::stress::input::TestInput;

/// A generator must write two different inputs within this many seeds.
const GENERATOR_SAMPLE_COUNT: usize = 32;

/// A reference must print something within this many inputs.
const REFERENCE_SAMPLE_COUNT: usize = 150;

/// A checker must reject a corrupted output within this many inputs.
const CHECKER_SAMPLE_COUNT: usize = 30;

/// The input with this index in a series that starts with the smallest, if there is one.
pub type SampleSource<'a> = &'a dyn Fn(usize) -> Result<Option<TestInput>, Error>;

pub struct SelfTest<'a> {
    pub judge: &'a Judge<'a>,
    /// The user's tests, which are valid.
    pub tests: &'a [TestInput],
    pub generate_sample: SampleSource<'a>,
    pub cancellation: CancellationToken<'a>,
}

impl SelfTest<'_> {
    pub fn run(&self) -> Result<(), Error> {
        let jury = self.judge.jury;
        self.test_generator()?;
        jury.references.iter().try_for_each(|reference| self.test_reference(reference))?;
        jury.checker.iter().try_for_each(|checker| self.test_checker(checker))?;
        match (&jury.self_reference, &jury.checker) {
            (Some(reference), None) => Err(reference.program.create_error(
                "is the solution itself, so it cannot disagree with it. Name an independent program".into(),
            )),
            _ => Ok(()),
        }
    }

    fn test_generator(&self) -> Result<(), Error> {
        let Some(generator) = &self.judge.jury.generator else { return Ok(()) };
        let generate_hash =
            |index| Ok::<_, Error>((self.generate_sample)(index)?.map(|input| input.get_hash()));
        let first_hash = generate_hash(0)?;
        for index in 1..GENERATOR_SAMPLE_COUNT {
            if generate_hash(index)? != first_hash {
                return Ok(());
            }
        }
        Err(generator.program.create_error(format!(
            "ignores its seed: it wrote the same input for {GENERATOR_SAMPLE_COUNT} seeds. Seed its random numbers with its argument"
        )))
    }

    fn test_reference(&self, reference: &Reference) -> Result<(), Error> {
        let mut has_answered = false;
        for (index, input) in self.list_samples(REFERENCE_SAMPLE_COUNT).enumerate() {
            let input = input?;
            let is_smallest =
                index == 0 && self.judge.jury.generator.is_none() && input.get_parsed().is_some();
            let output = match reference.compute_output(
                &input,
                Priority::Optional,
                Duration::ZERO,
                self.cancellation,
            )? {
                None if is_smallest => Some(
                    reference
                        .require_output(&input, ExecutionMode::Server, self.cancellation)?
                        .into(),
                ),
                output => output,
            };
            match output {
                Some(output) if !output.trim_ascii().is_empty() => return Ok(()),
                // Its failures are reported after the search, if it answers nothing there either.
                None if !has_answered => return Ok(()),
                _ => has_answered = true,
            }
        }
        match has_answered {
            true if reference.switch_to_stdout() => self.test_reference(reference),
            true => Err(reference.program.create_error(
                "prints nothing for any input. If it uses files, name them with --input-file and --output-file".into(),
            )),
            false => Ok(()),
        }
    }

    /// A checker that only prints its verdict can still crash on an output or reject an empty one,
    /// so neither is proof by itself that it can reject.
    fn test_checker(&self, checker: &Checker) -> Result<(), Error> {
        let mut previous_output = Vec::new();
        let (mut has_accepted, mut has_rejected, mut prints_verdict) = (false, false, false);
        for input in self.list_samples(CHECKER_SAMPLE_COUNT) {
            let Some((input, output)) = self.find_accepted_output(checker, input?)? else {
                continue;
            };
            has_accepted = true;
            let expected = input.expected.as_ref().map(|expected| &*expected.text);
            let run = |actual: &[u8]| {
                checker.probe(
                    CheckerInput { input: input.get_text(), expected, actual },
                    self.cancellation,
                )
            };
            let (baseline, baseline_stdout) = run(&output)?;
            let best_score =
                if let Ruling::Score(score) = baseline { score } else { f64::INFINITY };
            for corrupted in list_corruptions(&output, &previous_output) {
                let (ruling, stdout) = run(&corrupted)?;
                match ruling {
                    Ruling::Verdict(Comparison::Right) => {}
                    Ruling::Score(score) if score >= best_score => {}
                    Ruling::Crash(_) | Ruling::Fault(_) => {
                        has_rejected |= !corrupted.is_empty();
                        continue;
                    }
                    _ if corrupted.is_empty() => {
                        has_rejected = true;
                        continue;
                    }
                    _ => return Ok(()),
                }
                prints_verdict |= stdout != baseline_stdout;
            }
            // Another input's output is well-formed, so it is the likeliest to get a printed verdict.
            let has_tried_other_output = !previous_output.is_empty() && previous_output != output;
            if has_rejected && !prints_verdict && has_tried_other_output {
                return Ok(());
            }
            previous_output = output;
        }
        if !has_accepted || has_rejected && !prints_verdict {
            return Ok(());
        }
        let outputs = if has_rejected { "corrupted" } else { "empty and corrupted" };
        let hint = if self.judge.jury.references.is_empty() {
            " If it needs an answer file, add --reference."
        } else {
            ""
        };
        Err(checker.program.create_error(format!(
            "also accepts {outputs} output. It must reject with its exit status (1 under testlib, 43 under Kattis), not by printing.{hint}"
        )))
    }

    /// An output that `checker` accepts: the expected one, or with no reference the solution's.
    fn find_accepted_output(
        &self,
        checker: &Checker,
        mut input: TestInput,
    ) -> Result<Option<(TestInput, Vec<u8>)>, Error> {
        let Self { judge, cancellation, .. } = *self;
        if judge.jury.references.is_empty() {
            let options = RunOptions::spawn(judge.timeouts.get_search_limits(&input))
                .with_priority(Priority::Normal);
            let execution = judge.execute(input, options, cancellation)?;
            return Ok((execution.comparison == Comparison::Right)
                .then_some((execution.input, execution.run.stdout)));
        }
        input.expected = judge.jury.compute_expected_output(
            &input,
            Priority::Optional,
            Duration::ZERO,
            cancellation,
        )?;
        let Some(output) = input.expected.as_ref().map(|expected| expected.text.to_vec()) else {
            return Ok(None);
        };
        require_acceptance(checker, input.get_text(), &output, cancellation)?;
        Ok(Some((input, output)))
    }

    /// The valid inputs among `count` generated ones, and then the tests.
    fn list_samples(&self, count: usize) -> impl Iterator<Item = Result<TestInput, Error>> {
        let jury: &Jury = self.judge.jury;
        let generate = move |index| match (self.generate_sample)(index)? {
            Some(input) => Ok(jury.validate_input(&input, self.cancellation)?.then_some(input)),
            None => Ok(None),
        };
        (0..count)
            .filter_map(move |index| generate(index).transpose())
            .chain(self.tests.iter().cloned().map(Ok))
    }
}

/// Fails unless `checker` accepts the reference's `output`.
pub fn require_acceptance(
    checker: &Checker,
    input: &[u8],
    output: &[u8],
    cancellation: CancellationToken,
) -> Result<(), Error> {
    let files = CheckerInput { input, expected: Some(output), actual: output };
    let reason =
        match checker.check_output(files, ExecutionMode::Server, cancellation)?.difference() {
            None => return Ok(()),
            Some(Difference::Checker(message)) if !message.is_empty() => format!(" ({message})"),
            Some(_) => String::new(),
        };
    Err(checker.program.blame(&format!("rejects the reference's own output{reason}"), input))
}

/// Empty output, the output for another input, and `output` with every token changed.
fn list_corruptions(output: &[u8], other_output: &[u8]) -> Vec<Vec<u8>> {
    let change_tokens = |change: fn(f64) -> f64| {
        let change_token = |token: &[u8]| match String::from_utf8_lossy(token).parse() {
            Ok(number) => change(number).to_string(),
            Err(_) => format!("{}x", String::from_utf8_lossy(token)),
        };
        let change_line = |line| {
            split_tokens(line).map(|(_, token)| change_token(token)).collect::<Vec<_>>().join(" ")
        };
        output
            .split(|&byte| byte == b'\n')
            .map(change_line)
            .collect::<Vec<_>>()
            .join("\n")
            .into_bytes()
    };
    let mut corruptions = vec![Vec::new(), other_output.into()];
    corruptions.extend(
        [
            |number: f64| number + 1.0,
            |number: f64| -number - 1.0,
            |number: f64| 3.0 * number + 1000.0,
        ]
        .map(change_tokens),
    );
    corruptions.dedup();
    corruptions
}

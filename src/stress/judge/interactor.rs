//! The user's interactor, and who is at fault when an interaction fails.

use std::time::Duration;

use super::checker::{KATTIS_MESSAGE_FILE, Ruling};
use super::compare::{Comparison, Difference};
use super::deadlock::{Buffer, CONTINUATIONS, DeadlockCause, find_deadlock_cause};
use super::jury_program::{Convention, JuryProgram, format_excerpt};
use crate::escaped;
use crate::program::{
    BuildProfile, CancellationToken, ExecutionMode, Interaction, Request, Run, Runner, Side,
    TimeLimits, Transcript, is_failed_assertion, run_interactive,
};
use crate::stress::error::Error;

/// An interactor may spin at end of file, so a replay gets this, plus twice the original run's time.
const REPLAY_TIMEOUT: Duration = Duration::from_secs(1);

/// The same for a replay after a deadlock, of which there are several.
const DEADLOCK_REPLAY_CPU_TIME: Duration = Duration::from_millis(50);

/// Such a replay is stopped once it has written this much more than the original run.
const DEADLOCK_REPLAY_OUTPUT_BYTES: usize = 64 << 10;

/// Appended to the solution's output, to detect whether the interactor reads past its end.
const SENTINEL_LINES: [&[u8]; 2] = [CONTINUATIONS[1], b"x\n"];

const END_OF_FILE_EXCEPTIONS: [&str; 3] = ["EOFError", "EOFException", "NoSuchElementException"];

const MAX_QUOTED_CHARACTERS: usize = 60;

pub struct Interactor {
    pub program: JuryProgram,
    pub convention: Convention,
}

impl Interactor {
    /// Connects the interactor to the solution, whose `request` carries the interactor's input.
    pub fn interact(
        &self,
        solution: &Runner,
        request: Request,
        records_transcript: bool,
        cancellation: CancellationToken,
    ) -> Result<Interaction, Error> {
        let runner = self.program.program.get_runner(BuildProfile::Release);
        let runner = runner.expect("an interactor is a real program");
        let run = |records_transcript| {
            self.apply_convention(request.input, request.mode, |own_request| {
                let idle = own_request.time.idle.saturating_add(request.time.idle);
                let time = TimeLimits { idle, ..own_request.time };
                run_interactive(
                    (solution, Request { input: b"", ..request }),
                    (runner, Request { time, ..own_request }),
                    records_transcript,
                    cancellation,
                )
            })
        };
        let interaction = run(records_transcript)?;
        if interaction.is_deadlocked && records_transcript {
            self.verify_deadlock(&interaction, solution, request.input, cancellation)?;
        }
        // `get_verdict` needs the transcript to tell who caused a crash.
        let has_crashed = !interaction.is_deadlocked
            && !has_solution_failed_first(&interaction)
            && matches!(self.get_ruling(&interaction.interactor), Ruling::Crash(_));
        Ok(if has_crashed && !records_transcript { run(true)? } else { interaction })
    }

    /// Fails unless the solution caused the deadlock of `interaction`, which has a transcript.
    fn verify_deadlock(
        &self,
        interaction: &Interaction,
        solution: &Runner,
        input: &[u8],
        cancellation: CancellationToken,
    ) -> Result<(), Error> {
        let transcript = &interaction.transcript;
        let create_request = |side, original: &Run| {
            let cpu = DEADLOCK_REPLAY_CPU_TIME + 2 * original.cpu;
            let time = TimeLimits { cpu, idle: REPLAY_TIMEOUT + original.idle };
            let output_limit = transcript.concatenate(side).len() + DEADLOCK_REPLAY_OUTPUT_BYTES;
            Request { output_limit, ..Request::new(b"", ExecutionMode::Server, time) }
        };
        let request = create_request(Side::Solution, &interaction.solution);
        let solution_buffer = Buffer::infer(
            transcript,
            Side::Solution,
            &CONTINUATIONS,
            solution.executable.flushes_on_exit(),
            |stdin| Ok(solution.run(Request { input: stdin, ..request }, cancellation)?),
        )?;
        // An interactor may give one reply to every malformed line, and this one is well-formed.
        let mut continuations = CONTINUATIONS.to_vec();
        if let Buffer::Pending(line) = &solution_buffer {
            continuations.insert(1, line);
        }
        let Request { time, output_limit, mode, .. } =
            create_request(Side::Interactor, &interaction.interactor);
        let replay = |stdin: &[u8]| {
            self.apply_convention(input, mode, |own| {
                let request =
                    Request { input: stdin, time, output_limit, output_file: None, ..own };
                self.program.run(request, |_| false, cancellation)
            })
        };
        let flushes_on_exit = self.program.program.get_release_build().flushes_on_exit();
        let interactor_buffer =
            Buffer::infer(transcript, Side::Interactor, &continuations, flushes_on_exit, replay)?;
        let turn = transcript.find_turn();
        let causes = match find_deadlock_cause(turn, &solution_buffer, &interactor_buffer) {
            DeadlockCause::Solution => return Ok(()),
            DeadlockCause::Interactor(line) => {
                let fault = format!("does not flush stdout after it writes {}", quote_line(line));
                return Err(self.program.blame(&fault, input));
            }
            DeadlockCause::Undecided if turn == Some(Side::Solution) => {
                "Either the solution does not flush stdout, or the interactor flushes only a part of its message"
            }
            DeadlockCause::Undecided => {
                "Either the interactor does not flush stdout or does not reply, or the solution's output is incomplete or not flushed"
            }
        };
        let fault = format!("and the solution each wait for the other's output. {causes}");
        Err(self.create_undecided_error(&fault, input, transcript))
    }

    /// An error that blames neither side, and shows the user what they need to decide.
    fn create_undecided_error(&self, fault: &str, input: &[u8], transcript: &Transcript) -> Error {
        let rows = transcript.format_excerpt(|sender, line| {
            let line = String::from_utf8_lossy(line);
            format!("{sender:12}{:.MAX_QUOTED_CHARACTERS$}", escaped(line.trim_end()))
        });
        let rows = if rows.is_empty() { "(empty)".into() } else { rows.join("\n  ") };
        let input = format_excerpt(input);
        self.program.create_error(format!("{fault}.\n\nInput\n{input}\n\nTranscript\n  {rows}"))
    }

    /// The interactor's verdict, or [`Comparison::NotMade`] if the solution's own failure decides.
    ///
    /// | Solution | Interactor | Result |
    /// |---|---|---|
    /// | deadlocks, or fails and exits first | anything | the solution's failure |
    /// | otherwise | accepts | a pass, unless the solution then fails |
    /// | otherwise | rejects, or fails an assertion on the solution's output | wrong answer |
    /// | exits first, with status 0 | crashes at end of file | wrong answer |
    /// | has written something | crashes | an error that names both causes |
    /// | otherwise | crashes, or reports its own fault | an error |
    pub fn get_verdict(
        &self,
        interaction: &Interaction,
        input: &[u8],
    ) -> Result<Comparison, Error> {
        if interaction.is_deadlocked || has_solution_failed_first(interaction) {
            return Ok(Comparison::NotMade);
        }
        let run = &interaction.interactor;
        let reject = |message| Ok(Comparison::Wrong(Difference::Checker(message)));
        let fails_identically = |stdin: &[u8]| {
            Ok::<_, Error>(self.is_same_failure(run, &self.replay(run, input, stdin)?))
        };
        let received = interaction.transcript.concatenate(Side::Solution);
        let fault = match self.get_ruling(run) {
            Ruling::Verdict(_)
                if is_failed_assertion(run)
                    && fails_identically(b"")?
                    && fails_identically(SENTINEL_LINES[0])? =>
            {
                self.program.describe_failure(run)
            }
            Ruling::Verdict(Comparison::BadlySpaced(difference)) => {
                return Ok(Comparison::Wrong(difference));
            }
            Ruling::Verdict(comparison) => return Ok(comparison),
            Ruling::Score(score) => {
                return reject(format!("points {score}, which is no acceptance"));
            }
            Ruling::Crash(crash)
                if interaction.first_to_exit == Side::Solution
                    && self.crashes_at_end_of_file(run, input, &received)? =>
            {
                return reject(format!("the solution exited early, so the interactor {crash}"));
            }
            // A correct line that the interactor mishandles looks the same as a malformed one.
            Ruling::Crash(crash) if !received.is_empty() => {
                let fault = format!(
                    "{crash}. Either the solution wrote a malformed line or too few lines, which the interactor should reject, or the interactor has a bug"
                );
                return Err(self.create_undecided_error(&fault, input, &interaction.transcript));
            }
            Ruling::Fault(fault)
                if interaction.first_to_exit == Side::Solution && run.exceeded.is_some() =>
            {
                let fault = format!(
                    "{fault}, though the solution has exited. Either the solution exited early, and the interactor should reject at end of file, or the interactor has a bug. The input:\n{}",
                    format_excerpt(input)
                );
                return Err(self.program.create_error(fault));
            }
            Ruling::Crash(fault) | Ruling::Fault(fault) => fault,
        };
        Err(self.program.blame(&fault, input))
    }

    /// Whether the crash of `original` is postponed or changed by more input after `received`.
    fn crashes_at_end_of_file(
        &self,
        original: &Run,
        input: &[u8],
        received: &[u8],
    ) -> Result<bool, Error> {
        let baseline = self.replay(original, input, received)?;
        if !self.is_same_failure(original, &baseline) {
            return Ok(false);
        }
        // Otherwise a rejection of more input may come from a check for trailing output before a bug.
        let crash = self.program.describe_failure(original);
        let is_rejection_evidence =
            received.is_empty() || END_OF_FILE_EXCEPTIONS.iter().any(|name| crash.contains(name));
        let first_line = received.split_inclusive(|&byte| byte == b'\n').take(1);
        for line in SENTINEL_LINES.into_iter().chain(first_line) {
            let run = self.replay(original, input, &[received, line].concat())?;
            let has_replied =
                matches!(run.stdout.strip_prefix(&baseline.stdout[..]), Some([_, ..]));
            let has_progressed = match self.get_ruling(&run) {
                Ruling::Crash(_) => has_replied || !self.is_same_failure(original, &run),
                Ruling::Verdict(Comparison::Right) => true,
                _ => is_rejection_evidence,
            };
            if has_progressed {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn is_same_failure(&self, left: &Run, right: &Run) -> bool {
        self.program.describe_failure(left) == self.program.describe_failure(right)
    }

    /// Runs the interactor alone with `stdin`, under a timeout derived from `original`.
    fn replay(&self, original: &Run, input: &[u8], stdin: &[u8]) -> Result<Run, Error> {
        let time = TimeLimits::uniform(REPLAY_TIMEOUT + 2 * original.time());
        self.apply_convention(input, ExecutionMode::Server, |request| {
            let request = Request { input: stdin, time, output_file: None, ..request };
            self.program.run(request, |_| false, CancellationToken::NEVER)
        })
    }

    /// Calls `run` with the interactor's request for the input file `input`.
    fn apply_convention<T>(
        &self,
        input: &[u8],
        mode: ExecutionMode,
        run: impl FnOnce(Request) -> T,
    ) -> T {
        let (leading, output_file, feedback): (&[_], _, _) = match self.convention {
            Convention::Testlib => (&["input", "output"], Some("output"), None),
            Convention::Kattis => {
                (&["input", "answer", "feedback/"], None, Some(KATTIS_MESSAGE_FILE))
            }
        };
        run(Request {
            arguments: &self.program.list_arguments(leading),
            files: &[("input", input), ("answer", b"")],
            output_file,
            feedback,
            ..self.program.create_request(b"", mode)
        })
    }

    fn get_ruling(&self, run: &Run) -> Ruling {
        Ruling::from_run(&self.program, self.convention, run)
    }
}

fn has_solution_failed_first(interaction: &Interaction) -> bool {
    interaction.first_to_exit == Side::Solution && !interaction.solution.is_success()
}

fn quote_line(line: &[u8]) -> String {
    format!("`{:.MAX_QUOTED_CHARACTERS$}`", String::from_utf8_lossy(line).trim_end())
}

//! Supervises a solution and an interactor that are connected by pipes.
//!
//! Arrays are indexed by [`Side`]. A channel has the index of its sender.

mod channel;
mod deadlock;
mod transcript;

use std::io;
use std::time::{Duration, Instant};

use rustix::event::PollFlags;

use super::poll::{TICK, wait_for_events};
use super::procfs::{TreeUsage, is_blocked_on_pipe};
use super::run::{Limit, Run};
use super::supervisor::{Invocation, Supervisor};
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;
use channel::Channel;
use deadlock::{Activity, DeadlockDetector};
use transcript::TranscriptRecorder;
pub use transcript::{Side, Transcript};

const SIDES: [Side; 2] = [Side::Solution, Side::Interactor];
const SOLUTION: usize = Side::Solution as usize;
const INTERACTOR: usize = Side::Interactor as usize;

/// The exit codes with which testlib and Kattis interactors accept.
const ACCEPTING_EXIT_CODES: [i32; 2] = [0, 42];

/// After a rejection the verdict is decided, so the solution is killed after this time.
const REJECTION_TIMEOUT: Duration = Duration::from_millis(100);

/// The result of an interactive run.
#[derive(Clone, Debug)]
pub struct Interaction {
    /// After a rejection, its status may be SIGPIPE or SIGKILL through no fault of its own.
    pub solution: Run,
    pub interactor: Run,
    /// The side that exited, or was killed for exceeding a limit, first.
    pub first_to_exit: Side,
    /// Whether each side was waiting for input from the other. Both were then killed, the solution
    /// first and with [`Limit::Time`].
    pub is_deadlocked: bool,
    /// Empty unless it was requested.
    pub transcript: Transcript,
}

/// Runs the solution and the interactor, in that order in `invocations`, until both have ended.
pub fn supervise_interaction(
    invocations: [Invocation; 2],
    record_transcript: bool,
    cancellation: CancellationToken,
) -> Result<Interaction, Error> {
    let channels = [Channel::create(record_transcript)?, Channel::create(record_transcript)?];
    let start = |invocation, index: usize| {
        let stdin = channels[1 - index].get_receiver_stdin();
        Supervisor::start(invocation, stdin, channels[index].get_sender_stdout())
    };
    let [solution, interactor] = invocations;
    let supervisors = [Some(start(solution, SOLUTION)?), Some(start(interactor, INTERACTOR)?)];
    let mut session = Session {
        supervisors,
        channels,
        runs: Default::default(),
        transcript: TranscriptRecorder::default(),
        first_to_exit: None,
        rejection_time: None,
        deadlock_detector: DeadlockDetector::default(),
        is_deadlocked: false,
    };
    while session.supervisors.iter().any(Option::is_some) {
        if cancellation.is_cancelled() {
            return Err(Error::Cancelled);
        }
        session.handle_events()?;
        session.check_limits()?;
    }
    for index in [SOLUTION, INTERACTOR] {
        session.drain_channel(index)?;
    }
    let Session { runs: [solution, interactor], transcript, is_deadlocked, .. } = session;
    Ok(Interaction {
        solution,
        interactor,
        first_to_exit: session.first_to_exit.expect("both sides have exited"),
        is_deadlocked,
        transcript: transcript.into_transcript(),
    })
}

struct Session<'a> {
    /// `None` once the side has been reaped. Declared first, so that it is dropped before the pipes.
    supervisors: [Option<Supervisor<'a>>; 2],
    channels: [Channel; 2],
    runs: [Run; 2],
    transcript: TranscriptRecorder,
    first_to_exit: Option<Side>,
    rejection_time: Option<Instant>,
    deadlock_detector: DeadlockDetector,
    is_deadlocked: bool,
}

impl Session<'_> {
    fn handle_events(&mut self) -> io::Result<()> {
        let [[a, b], [c, d]] = self.supervisors.each_ref().map(|supervisor| {
            let descriptors = supervisor.as_ref().map_or([None; 2], Supervisor::get_descriptors);
            descriptors.map(|descriptor| Some((descriptor?, PollFlags::IN)))
        });
        let [e, f] = self.channels.each_ref().map(Channel::get_event);
        let timeout = self.supervisors.iter().flatten().map(Supervisor::get_poll_timeout).min();
        let events = wait_for_events([a, b, c, d, e, f], timeout.unwrap_or(TICK))?;
        let [solution_events, interactor_events, channel_events] = events.as_chunks().0 else {
            unreachable!("there are three pairs of events")
        };
        for index in [SOLUTION, INTERACTOR].into_iter().filter(|&index| channel_events[index]) {
            self.transfer_chunk(index)?;
        }
        // If both have exited, the interactor has not seen end of file, so its verdict is on what
        // the solution wrote, and takes precedence.
        for (index, events) in [(INTERACTOR, interactor_events), (SOLUTION, solution_events)] {
            if let Some(supervisor) = &mut self.supervisors[index]
                && supervisor.handle_events(*events)?
            {
                self.finish_side(index, None)?;
            }
        }
        Ok(())
    }

    fn check_limits(&mut self) -> io::Result<()> {
        if !self.supervisors.iter().flatten().any(Supervisor::is_sample_due) {
            return Ok(());
        }
        let usages =
            self.supervisors.each_mut().map(|it| it.as_mut().map(Supervisor::sample_usage));
        let activities =
            [SOLUTION, INTERACTOR].map(|index| self.get_activity(index, usages[index]));
        let cpu = usages.iter().flatten().map(|usage| usage.cpu).sum();
        let are_pipes_empty = self.channels.iter().all(Channel::is_empty);
        if self.deadlock_detector.record_sample(Instant::now(), activities, cpu, are_pipes_empty) {
            self.is_deadlocked = true;
            self.finish_side(SOLUTION, Some(Limit::Time))?;
            return self.finish_side(INTERACTOR, None);
        }
        for (index, peer) in [(SOLUTION, INTERACTOR), (INTERACTOR, SOLUTION)] {
            let is_waiting = matches!(
                (activities[index], activities[peer]),
                (_, Activity::Busy) | (Activity::Reading | Activity::Writing, Activity::Sleeping)
            );
            if let (Some(supervisor), Some(usage)) = (&mut self.supervisors[index], usages[index])
                && let Some(limit) = supervisor.check_limits(usage, is_waiting)
            {
                self.finish_side(index, Some(limit))?;
            }
        }
        if self.rejection_time.is_some_and(|time| time.elapsed() > REJECTION_TIMEOUT) {
            self.finish_side(SOLUTION, None)?;
        }
        Ok(())
    }

    fn get_activity(&self, index: usize, usage: Option<TreeUsage>) -> Activity {
        let (Some(supervisor), Some(usage)) = (&self.supervisors[index], usage) else {
            return Activity::Exited;
        };
        let is_blocked_on = |inode| is_blocked_on_pipe(supervisor.get_pid(), inode);
        if usage.is_busy {
            Activity::Busy
        } else if is_blocked_on(self.channels[1 - index].receiver_inode) {
            Activity::Reading
        } else if is_blocked_on(self.channels[index].sender_inode) {
            Activity::Writing
        } else {
            Activity::Sleeping
        }
    }

    /// Reaps the side at `index`, unless that has been done, and only then releases its pipe ends.
    fn finish_side(&mut self, index: usize, exceeded: Option<Limit>) -> io::Result<()> {
        let Some(supervisor) = self.supervisors[index].take() else { return Ok(()) };
        self.runs[index] = supervisor.finish(exceeded)?;
        self.first_to_exit.get_or_insert(SIDES[index]);
        self.channels[index].handle_sender_exit();
        self.channels[1 - index].handle_receiver_exit();
        let exit_code = self.runs[index].status.code();
        if index == INTERACTOR && !exit_code.is_some_and(|it| ACCEPTING_EXIT_CODES.contains(&it)) {
            self.drain_channel(SOLUTION)?;
            self.channels[SOLUTION].close();
            self.rejection_time = Some(Instant::now());
        }
        Ok(())
    }

    /// Records what is left in a channel whose receiver has exited, up to one full pipe.
    fn drain_channel(&mut self, index: usize) -> io::Result<()> {
        for _ in 0..channel::CHUNKS_PER_PIPE {
            if wait_for_events([self.channels[index].get_event()], Duration::ZERO)? == [false] {
                break;
            }
            self.transfer_chunk(index)?;
        }
        Ok(())
    }

    fn transfer_chunk(&mut self, index: usize) -> io::Result<()> {
        self.channels[index].transfer_chunk(|bytes| self.transcript.record(SIDES[index], bytes))
    }
}

//! The third tier: traces of the running program, compiled.
//!
//! A trace is the path that the program took from some address, unrolled if it loops. Its code
//! checks that each jump goes the same way again, and otherwise leaves for the trace at the new
//! address. So a computed jump needs no analysis, and a data-dependent branch is two traces.
//!
//! A word that is stored to becomes *volatile*. Traces take every other word on trust, but read a
//! volatile one afresh each time.
//!
//! While a run is watched for a loop, every trace ends at the watched address, and the trace that
//! starts there compares the state.

use super::context::Exit;
use super::executable::Executable;
use super::trace::{self, Step};
use crate::problems::interpreter::optimized::instruction::{Operation, decode};
use crate::problems::interpreter::optimized::interpret::{Run, Stop};
use crate::problems::interpreter::optimized::tiers::Tiers;
use crate::problems::interpreter::types::RAM_WORDS;

/// A trace that has come back to its start is closed once it is this long.
const UNROLLED_STEPS: usize = 48;
const LONGEST_TRACE: usize = 192;

/// A trace is compiled for at most every so many steps, which bounds the time lost on a program
/// that never settles.
const STEPS_PER_TRACE: u64 = 4096;

/// A watch needs traces of its own. One that is shorter than this would not repay them.
const SHORTEST_COMPILED_WATCH: u64 = 1 << 17;

pub struct Compiler {
    code: Box<Executable>,
    volatile: [bool; RAM_WORDS],
    /// The step count before which no more traces are compiled.
    next_trace_at: u64,
    steps_per_trace: u64,
    shortest_watch: u64,
}

impl Compiler {
    /// Returns `None` if native code is not wanted, or the system forbids it.
    pub fn new(tiers: Tiers) -> Option<Self> {
        let (steps_per_trace, shortest_watch) = match tiers {
            Tiers::Interpreted => return None,
            Tiers::Adaptive | Tiers::Stitched => (STEPS_PER_TRACE, SHORTEST_COMPILED_WATCH),
            Tiers::Traced => (4, 100),
        };
        let code = Executable::take()?;
        Some(Self { code, volatile: [false; _], next_trace_at: 0, steps_per_trace, shortest_watch })
    }

    pub fn retire(self) {
        self.code.put_back();
    }

    /// Does what [`Run::interpret`] does.
    pub fn advance(&mut self, run: &mut Run, until: u64) -> Stop {
        match &run.watch {
            None => self.run_traces(run, until),
            Some(_) if until - run.steps < self.shortest_watch => self.interpret(run, until),
            Some(watch) => {
                self.code.watch(&watch.machine);
                self.code.clear();
                let stop = self.run_traces(run, until);
                self.code.clear();
                stop
            }
        }
    }

    fn run_traces(&mut self, run: &mut Run, until: u64) -> Stop {
        loop {
            let before = run.steps;
            let exit = self.code.enter(run, until);
            if let Some(cycle) = run.closed_loop().filter(|_| run.steps > before) {
                return Stop::Repeated(cycle);
            }
            let stop = match exit {
                _ if run.steps == until => return Stop::Paused,
                Exit::OutOfFuel => return self.interpret(run, until),
                Exit::Watched => continue,
                Exit::Interpret => self.step(run),
                Exit::NoCode if run.steps >= self.next_trace_at => self.trace(run, until),
                Exit::NoCode => self.interpret(run, until.min(self.next_trace_at)),
            };
            if stop != Stop::Paused {
                return stop;
            }
        }
    }

    /// Runs on from an address that has no trace, and compiles the path taken.
    fn trace(&mut self, run: &mut Run, until: u64) -> Stop {
        let start = run.machine.pc;
        let watched = run.watched_address();
        let mut steps = Vec::with_capacity(LONGEST_TRACE);
        let end = loop {
            if run.steps == until {
                return Stop::Paused;
            }
            steps.push(Step::next_of(&run.machine));
            match self.step(run) {
                Stop::Paused => {}
                stop => return stop,
            }
            let pc = run.machine.pc;
            let is_unrolled = pc == start && steps.len() >= UNROLLED_STEPS;
            let is_junction = self.code.has_code(pc) || watched == Some(pc);
            if is_unrolled || is_junction || steps.len() == LONGEST_TRACE {
                break pc;
            }
        };
        self.next_trace_at += self.steps_per_trace;
        let code = trace::compile(&steps, end, &self.volatile, watched == Some(start));
        self.code.add_trace(start, &code);
        for step in steps.into_iter().filter(|step| !self.volatile[step.address()]) {
            self.code.trust(step.address(), step.word());
        }
        Stop::Paused
    }

    fn step(&mut self, run: &mut Run) -> Stop {
        let instruction = decode(run.machine.ram[run.machine.pc as usize]);
        if instruction.operation == Operation::Store {
            self.distrust(run.machine.registers[usize::from(instruction.s)] as usize);
        }
        run.interpret(run.steps + 1)
    }

    /// Interprets at full speed, and only afterwards looks for code that was rewritten.
    fn interpret(&mut self, run: &mut Run, until: u64) -> Stop {
        let stop = run.interpret(until);
        let is_rewritten = |&address: &usize| {
            self.code.trusted(address).is_some_and(|word| word != run.machine.ram[address])
        };
        for address in (0..RAM_WORDS).filter(is_rewritten).collect::<Vec<_>>() {
            self.distrust(address);
        }
        stop
    }

    fn distrust(&mut self, address: usize) {
        self.volatile[address] = true;
        if self.code.trusted(address).is_some() {
            self.code.clear();
        }
    }
}

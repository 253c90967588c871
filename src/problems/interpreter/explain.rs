//! A line a step: the address, the word, its meaning and what changed.

use std::io::{self, Write};

use super::reference::{self, BRIEF_STEPS, Effect};
use super::rules::{Halt, Interpreter};
use super::types::{Case, Outcome, RAM_WORDS, State};
use crate::problem::style::{BAD, CHANGED, FAINT, STRONG};
use crate::problem::{Explain, Format, Problem};

const DEFAULT_STEPS: u64 = 20;

/// How much of a long run to show.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct View {
    /// Show this many steps at each end of a long run
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = DEFAULT_STEPS))]
    pub steps: u64,
}

impl Default for View {
    fn default() -> Self {
        Self { steps: DEFAULT_STEPS }
    }
}

impl Explain for Interpreter {
    type View = View;

    fn explain(&self, case: &Case, view: &View, _: usize, out: &mut impl Write) -> io::Result<()> {
        let mut walk = Walk::new(case, self.halts_on());
        writeln!(out, "{FAINT}  step  addr  word  meaning                  change{FAINT:#}")?;
        let answer = match reference::run_briefly(self, case) {
            Some(answer) => {
                walk.show_run(answer.outcome, self.max_steps, view, out)?;
                answer
            }
            None => {
                (0..view.steps.min(BRIEF_STEPS)).try_for_each(|_| walk.show_step(out))?;
                let note = "too long to follow, so the optimized engine runs the rest";
                writeln!(out, "{FAINT}   ...  over {BRIEF_STEPS} steps: {note}{FAINT:#}")?;
                out.flush()?;
                self.optimized(Default::default(), case)
            }
        };
        if let Outcome::Halts(steps) = answer.outcome {
            writeln!(out, "\nAnswer: {STRONG}{steps}{STRONG:#}")?;
        }
        let refusal = self.refusal(&answer);
        refusal.map_or(Ok(()), |reason| writeln!(out, "\n{BAD}No answer:{BAD:#} {reason}"))
    }
}

struct Walk<'a> {
    state: State,
    steps: u64,
    case: &'a Case,
    halt: Halt,
    /// The words that were not given, and that nothing has stored to since.
    is_blank: [bool; RAM_WORDS],
}

impl<'a> Walk<'a> {
    fn new(case: &'a Case, halt: Halt) -> Self {
        let is_blank = std::array::from_fn(|address| address >= case.words().len());
        Self { state: reference::load(case), steps: 0, case, halt, is_blank }
    }

    fn step(&mut self) -> Effect {
        if let (900.., address) = next_access(&self.state) {
            self.is_blank[address] = false;
        }
        self.steps += 1;
        reference::step(&mut self.state, self.halt)
    }

    fn show_run(
        &mut self,
        outcome: Outcome,
        max_steps: u64,
        view: &View,
        out: &mut impl Write,
    ) -> io::Result<()> {
        match outcome {
            Outcome::Halts(steps) => self.show(steps, view, out),
            Outcome::OutOfSteps => self.show(max_steps, view, out),
            Outcome::NeverHalts(cycle) => {
                self.show(self.steps_before_loop(cycle.period), view, out)?;
                writeln!(out, "{BAD}These steps then repeat for ever:{BAD:#}")?;
                self.show(cycle.period, view, out)
            }
        }
    }

    fn steps_before_loop(&self, period: u64) -> u64 {
        let (mut behind, mut ahead, mut steps) = (self.state.clone(), self.state.clone(), 0);
        (0..period).for_each(|_| _ = reference::step(&mut ahead, self.halt));
        while behind != ahead {
            reference::step(&mut behind, self.halt);
            reference::step(&mut ahead, self.halt);
            steps += 1;
        }
        steps
    }

    /// Takes so many steps, and shows those at each end.
    fn show(&mut self, steps: u64, view: &View, out: &mut impl Write) -> io::Result<()> {
        let hidden = steps.saturating_sub(view.steps.saturating_mul(2));
        if hidden < 2 {
            return (0..steps).try_for_each(|_| self.show_step(out));
        }
        (0..view.steps).try_for_each(|_| self.show_step(out))?;
        writeln!(out, "{FAINT}   ...  {hidden} steps left out (`steps` shows more){FAINT:#}")?;
        (0..hidden).for_each(|_| _ = self.step());
        (0..view.steps).try_for_each(|_| self.show_step(out))
    }

    fn show_step(&mut self, out: &mut impl Write) -> io::Result<()> {
        let before = self.state.clone();
        let (address, word) = (before.pc, before.ram[usize::from(before.pc)]);
        let mut remarks = Vec::new();
        if self.is_blank[usize::from(address)] {
            remarks.push((BAD, "[word never given]".into()));
        }
        let effect = self.step();
        for (index, old, new) in differences(&before.registers, &self.state.registers) {
            remarks.push((CHANGED, format!("r{index}: {old} -> {new}")));
        }
        if let (800..900, source) = next_access(&before) {
            remarks.push((STRONG, format!("[load {:03} from {source}]", before.ram[source])));
            if self.is_blank[source] {
                remarks.push((BAD, "[RAM never given]".into()));
            }
        }
        for (address, old, new) in differences(&before.ram, &self.state.ram) {
            remarks.push((CHANGED, format!("ram[{address}]: {old:03} -> {new:03}")));
            if address < self.case.words().len() {
                remarks.push((BAD, "[store into code]".into()));
            }
        }
        match effect {
            Effect::Jumped => remarks.push((STRONG, format!("[jump to {}]", self.state.pc))),
            Effect::Skipped => remarks.push((BAD, "[left open: does nothing]".into())),
            Effect::Halted if word != 100 => remarks.push((BAD, "[left open: halts]".into())),
            Effect::Next if self.state.pc == 0 => {
                remarks.push((BAD, "[left open: wraps to 0]".into()))
            }
            Effect::Next | Effect::Halted => {}
        }
        let mut line = format!("{:6}  {address:4}   {word:03}  {:23}", self.steps, meaning(word));
        for (style, remark) in remarks {
            line += &format!("  {style}{remark}{style:#}");
        }
        writeln!(out, "{}", line.trim_end())
    }
}

/// The next word, and the address that it names if it is a load or a store.
fn next_access(state: &State) -> (u16, usize) {
    let word = state.ram[usize::from(state.pc)];
    (word, state.registers[usize::from(word % 10)].into())
}

fn differences(old: &[u16], new: &[u16]) -> impl Iterator<Item = (usize, u16, u16)> {
    let pairs = old.iter().zip(new).enumerate();
    pairs.filter(|(_, (old, new))| old != new).map(|(index, (&old, &new))| (index, old, new))
}

fn meaning(word: u16) -> String {
    let (d, s) = (word / 10 % 10, word % 10);
    match word / 100 {
        0 => format!("goto r{d} if r{s} != 0"),
        1 if word == 100 => "halt".into(),
        1 => "not in the statement".into(),
        2 => format!("r{d} = {s}"),
        3 => format!("r{d} += {s}"),
        4 => format!("r{d} *= {s}"),
        5 => format!("r{d} = r{s}"),
        6 => format!("r{d} += r{s}"),
        7 => format!("r{d} *= r{s}"),
        8 => format!("r{d} = ram[r{s}]"),
        _ => format!("ram[r{s}] = r{d}"),
    }
}

//! The choices that the statement leaves to the judge or the user.

use arbitrary::{Arbitrary, Unstructured};
use serde::{Deserialize, Serialize};

const DEFAULT_MAX_STEPS: u64 = 10_000_000_000;

/// The problem, under one judge's rules.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Interpreter {
    /// Whose layout and halting rule to follow
    #[cfg_attr(feature = "cli", arg(long, value_enum, ignore_case = true, default_value_t))]
    pub judge: Judge,
    /// Which words halt, whatever the judge says
    #[cfg_attr(feature = "cli", arg(long, value_enum, help_heading = crate::problem::BEYOND_STRICT))]
    pub halt: Option<Halt>,
    /// Give up on a program after this many steps
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", default_value_t = DEFAULT_MAX_STEPS))]
    #[cfg_attr(feature = "cli", arg(help_heading = crate::problem::BEYOND_STRICT))]
    pub max_steps: u64,
}

impl Interpreter {
    /// The halting rule in force.
    pub fn halts_on(&self) -> Halt {
        self.halt.unwrap_or(if self.judge == Judge::Kattis { Halt::Any1xx } else { Halt::Only100 })
    }
}

impl Default for Interpreter {
    fn default() -> Self {
        Self { judge: Judge::default(), halt: None, max_steps: DEFAULT_MAX_STEPS }
    }
}

/// Step limits keep every run quick, and half of them cut most programs short.
impl Arbitrary<'_> for Interpreter {
    fn arbitrary(u: &mut Unstructured) -> arbitrary::Result<Self> {
        let (judge, halt) = (*u.choose(&Judge::ALL)?, *u.choose(&HALTS)?);
        let max_steps = match u.int_in_range(0..=3u8)? {
            0 | 1 => 300_000,
            2 => u.int_in_range(0..=u16::MAX)?.into(),
            _ => u.int_in_range(0..=500)?,
        };
        Ok(Self { judge, halt, max_steps })
    }
}

const HALTS: [Option<Halt>; 3] = [None, Some(Halt::Only100), Some(Halt::Any1xx)];

/// A judge that sets the problem.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Judge {
    /// A count line, then cases and answers separated by blank lines
    #[default]
    Uva,
    /// No count; cases separated by blank lines; one answer a line
    Zoj,
    /// One case and no count, as also at Baekjoon and TJU
    #[cfg_attr(feature = "cli", value(aliases = ["baekjoon", "tju"]))]
    Poj,
    /// One case and no count; any word from 100 to 199 halts
    Kattis,
}

impl Judge {
    /// All the judges.
    pub const ALL: [Self; 4] = [Self::Uva, Self::Zoj, Self::Poj, Self::Kattis];

    /// The most steps in a strict program. Where none is stated, it is one that any solution can
    /// reach in time.
    pub fn most_steps(self) -> u64 {
        match self {
            Self::Uva | Self::Zoj => 1_000_000,
            Self::Poj => 100_000,
            Self::Kattis => 10_000,
        }
    }
}

/// Which words halt the machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Halt {
    /// Only 100; the words from 101 to 199 do nothing
    #[cfg_attr(feature = "cli", value(name = "100"))]
    Only100,
    /// Any word from 100 to 199
    #[cfg_attr(feature = "cli", value(name = "1xx"))]
    Any1xx,
}

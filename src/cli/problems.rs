//! What the command line knows of each built-in problem, beyond the library's traits.

use clap::Args;
use twinjudge::problem::{Engine, Explain, Generate, Problem};
use twinjudge::problems::interpreter::{Interpreter, Judge, Outcome};
use twinjudge::problems::numpuzz::NumPuzz;
use twinjudge::problems::yuanfen::YuanFen;
#[cfg(unix)]
use twinjudge::stress::JudgeProfile;

pub trait CliProblem: Generate + Explain<View: Args> + Args {
    /// The options that strict cases depend on, for the commands that only handle strict cases.
    type StrictOptions: Args + Into<Self>;

    /// The strict options that choose these rules, as a user would type them.
    #[cfg(unix)]
    fn list_strict_arguments(&self) -> Vec<String> {
        Vec::new()
    }

    /// The judge that solutions are written for.
    #[cfg(unix)]
    fn get_judge(&self) -> JudgeProfile {
        JudgeProfile::Uva
    }

    /// Why a case is not strict.
    fn describe_violation(&self, case: &Self::Case) -> String;

    /// Whether [`Generate::most_cases`] is the statement's limit, and not our own choice.
    fn has_case_limit(&self) -> bool {
        true
    }
}

#[derive(Args)]
pub struct JudgeOption {
    /// Whose layout and halting rule to follow
    #[arg(long, value_enum, ignore_case = true, default_value_t)]
    judge: Judge,
}

impl From<JudgeOption> for Interpreter {
    fn from(JudgeOption { judge }: JudgeOption) -> Self {
        Self { judge, ..Self::default() }
    }
}

impl CliProblem for Interpreter {
    type StrictOptions = JudgeOption;

    #[cfg(unix)]
    fn get_judge(&self) -> JudgeProfile {
        match self.judge {
            Judge::Uva => JudgeProfile::Uva,
            Judge::Zoj => JudgeProfile::Usual,
            Judge::Poj => JudgeProfile::Poj,
            Judge::Kattis => JudgeProfile::Kattis,
        }
    }

    fn describe_violation(&self, case: &Self::Case) -> String {
        let max_steps = self.judge.most_steps();
        let answer = Self { max_steps, ..*self }.answer(Engine::default(), case);
        match (answer.skipped, answer.outcome) {
            (Some(skipped), _) => {
                format!("it executes the word {}, at address {}", skipped.word, skipped.address)
            }
            (_, Outcome::NeverHalts(_)) => "it never halts".into(),
            (_, Outcome::OutOfSteps) => format!("it takes more than {max_steps} steps"),
            (_, Outcome::Halts(_)) => "it runs past address 999".into(),
        }
    }

    fn has_case_limit(&self) -> bool {
        self.most_cases() == 1
    }

    #[cfg(unix)]
    fn list_strict_arguments(&self) -> Vec<String> {
        let chosen = clap::ValueEnum::to_possible_value(&self.judge)
            .filter(|_| self.judge != Judge::default());
        chosen.map_or_else(Vec::new, |judge| vec!["--judge".into(), judge.get_name().into()])
    }
}

impl CliProblem for YuanFen {
    type StrictOptions = Self;

    fn describe_violation(&self, name: &Self::Case) -> String {
        format!("a name has 4 to 10 letters, and this has {}", name.letters().len())
    }
}

impl CliProblem for NumPuzz {
    type StrictOptions = Self;

    fn describe_violation(&self, clicks: &Self::Case) -> String {
        format!("a line has at most 200 letters, and this has {}", clicks.letters().len())
    }
}

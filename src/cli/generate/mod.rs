//! `twinjudge gen`

mod custom;
#[cfg_attr(not(unix), path = "no_programs.rs")]
mod programs;

use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::{Arg, ArgMatches, Args, Command};
use twinjudge::differential::corpus::save_files;
use twinjudge::problem::{Count, Engine, Entropy, Family, Generate, Sampler, Text};

use super::for_problem::{CliProblem, ProblemCommand, parse_strict_rules};
use super::input::replace_rules_with_flags;
use super::{Status, counted, create_seed, ignore_broken_pipe, print_note};

const BUFFER_BYTES: usize = 64 << 10;

#[derive(Args)]
pub struct Gen {
    /// The same seed gives the same cases [default: a new one, shown on stderr]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many cases in all [default: the statement's limit; with --out, that for each family, or 30 for a spec]
    #[arg(long, value_name = "N")]
    cases: Option<NonZeroUsize>,
    /// Write pairs of .in and .out files here
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
}

impl ProblemCommand for Gen {
    type Output = Status;

    const USAGE: &str = "\
gen <PROBLEM> [--family NAME] [OPTIONS]
       twinjudge gen --spec <TEXT> [--size SIZE] [OPTIONS]";
    const EXAMPLES: &str = "\
Examples:
  twinjudge gen yuanfen --seed 1 --cases 5 --family extreme
  twinjudge gen interpreter --out test
  twinjudge gen --spec 'n: 2..2e5; repeat n-1 tree { u, v: 1..n }' --size max
  twinjudge gen --spec-file spec --reference brute.py --out test";

    fn add_options<P: CliProblem>(command: Command) -> Command {
        let names =
            P::strict_families().into_iter().map(|f| PossibleValue::new(f.name).help(f.about));
        let family =
            Arg::new("family").long("family").value_name("NAME").help("Use only this family");
        P::StrictOptions::augment_args(
            command.arg(family.value_parser(PossibleValuesParser::new(names))),
        )
    }

    fn run<P: CliProblem>(self, matches: &ArgMatches) -> Result<Status> {
        let (rules, mut families) = (parse_strict_rules::<P>(matches)?, P::strict_families());
        if let Some(name) = matches.get_one::<String>("family") {
            families.retain(|family| family.name == name);
        }
        let seed = self.get_or_create_seed();
        let cases = |inputs| self.cases.map_or(inputs * rules.most_cases(), NonZeroUsize::get);
        match &self.out {
            Some(output_directory) => {
                write_suite(&rules, &families, seed, cases(families.len()), output_directory)?
            }
            None => write_input(&rules, &families, seed, cases(1) as u64)?,
        }
        Ok(Status::Success)
    }
}

impl Gen {
    fn get_or_create_seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| {
            let seed = create_seed();
            print_note(format_args!("seed {seed}"));
            seed
        })
    }
}

fn write_input<P: Generate>(
    rules: &P,
    families: &[&'static Family<P>],
    seed: u64,
    cases: u64,
) -> Result<()> {
    let mut text = Vec::new();
    rules.write_header(cases, &mut text);
    if let Ok(Count::Exactly { cases: allowed, hint }) = rules.parse_header(&mut Text::new(&text))
        && allowed != cases
    {
        bail!(
            "one input cannot hold {cases} cases ({}); --out writes several",
            replace_rules_with_flags(hint)
        );
    }
    let mut out = io::stdout().lock();
    ignore_broken_pipe((1..=cases).zip(Sampler::new(rules, families, seed)).try_for_each(
        |(number, (_, case))| {
            rules.write_case(number, &case, &mut text);
            if text.len() >= BUFFER_BYTES || number == cases {
                out.write_all(&text)?;
                text.clear();
            }
            out.flush()
        },
    ))
}

/// Every file keeps to the statement's limit, and none that exists is overwritten.
fn write_suite<P: Generate>(
    rules: &P,
    families: &[&'static Family<P>],
    seed: u64,
    cases: usize,
    output_directory: &Path,
) -> Result<()> {
    let (mut entropy, mut test_count) = (Entropy::new(seed), 0);
    for (index, family) in families.chunks(1).enumerate() {
        let family_case_count = cases.saturating_sub(index).div_ceil(families.len());
        let mut sampler = Sampler::new(rules, family, entropy.number())
            .take(family_case_count)
            .map(|(_, case)| case);
        for part in 1..=family_case_count.div_ceil(rules.most_cases()) {
            let cases: Vec<_> = sampler.by_ref().take(rules.most_cases()).collect();
            let answers = cases.iter().map(|case| rules.answer(Engine::default(), case));
            let files = [("in", &rules.input(&cases)[..]), ("out", &rules.output(answers))];
            save_files(output_directory, &format!("{}-{seed}-{part}", family[0].name), &files)?;
            test_count += 1;
        }
    }
    print_note(format_args!(
        "wrote {} to {}",
        counted(test_count, "test"),
        twinjudge::escaped(output_directory.display())
    ));
    Ok(())
}

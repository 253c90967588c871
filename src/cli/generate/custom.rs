//! `twinjudge gen --spec`

use std::num::NonZeroUsize;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use twinjudge::files;
use twinjudge::problem::Entropy;
use twinjudge::spec::{self, Input, Scale, Spec};

use super::Gen;
use super::programs::{ProgramOptions, Programs};
use crate::cli::for_problem::AnyProblemCommand;
use crate::cli::spec_options::{HEADING, SpecOptions, create_no_problem_error};
use crate::cli::{Status, counted, ignore_broken_pipe, print_note};

const DEFAULT_SUITE_SIZE: usize = 30;

/// How many inputs are generated before the validator is reported as rejecting all of them.
const MAX_ATTEMPT_COUNT: u64 = 1000;

#[derive(clap::Args)]
pub struct CustomOptions {
    #[command(flatten)]
    spec: SpecOptions,
    /// How large an input [default: small; with --out, from small to max]
    #[arg(long, value_enum, help_heading = HEADING)]
    size: Option<Size>,
    #[command(flatten)]
    programs: ProgramOptions,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Size {
    /// One that a person can read
    Small,
    /// A random one near the statement's bounds
    Large,
    /// A worst case, with sizes at their bounds; the seed picks its kind
    Max,
}

impl Size {
    fn generate_input(self, spec: &Spec, seed: u64) -> Result<Input, spec::Error> {
        let mut entropy = Entropy::new(seed);
        let full = spec.full_scale();
        match self {
            Self::Small => spec.generate(
                entropy.number(),
                Scale { length: 8, magnitude: [10, 100][seed as usize % 2] },
            ),
            Self::Large => {
                // A scale is only an upper bound, and some inputs stay far below it.
                for _ in 0..20 {
                    let input = spec.generate(entropy.number(), full)?;
                    if input.scale().length >= full.length / 10 {
                        return Ok(input);
                    }
                }
                spec.generate_largest(seed)
            }
            Self::Max => spec.generate_largest(seed),
        }
    }

    fn get_name(self) -> &'static str {
        ["small", "large", "max"][self as usize]
    }
}

impl AnyProblemCommand for Gen {
    type CustomOptions = CustomOptions;

    fn run_custom(self, options: CustomOptions) -> Result<Status> {
        let spec = options.spec.parse()?.ok_or_else(|| create_no_problem_error("gen"))?;
        ensure!(
            self.out.is_some() || self.cases.is_none_or(|cases| cases.get() == 1),
            "a spec describes one input; --out writes several"
        );
        let seed = self.get_or_create_seed();
        options.programs.run_with_programs(|programs| {
            let generator = InputGenerator { spec: &spec, options: &options, programs };
            match &self.out {
                Some(output_directory) => generator.write_suite(
                    seed,
                    self.cases.map_or(DEFAULT_SUITE_SIZE, NonZeroUsize::get),
                    output_directory,
                ),
                None => {
                    let input = generator.generate_valid_input(|attempt| {
                        options
                            .size
                            .unwrap_or(Size::Small)
                            .generate_input(&spec, seed.wrapping_add(attempt))
                    })?;
                    ignore_broken_pipe(input.write_to(std::io::stdout().lock()))
                }
            }
        })?;
        Ok(Status::Success)
    }
}

struct InputGenerator<'a> {
    spec: &'a Spec,
    options: &'a CustomOptions,
    programs: &'a Programs<'a>,
}

impl InputGenerator<'_> {
    /// The first input that the validator accepts. `generate` gets a new seed offset for each attempt.
    fn generate_valid_input(
        &self,
        generate: impl Fn(u64) -> Result<Input, spec::Error>,
    ) -> Result<Input> {
        let mut byte_count = 0;
        for attempt in 0..MAX_ATTEMPT_COUNT {
            let input =
                generate(attempt << 20).map_err(|error| self.options.spec.render_error(&error))?;
            if self.programs.validate_input(&input)? {
                return Ok(input);
            }
            byte_count += input.text().len();
            if byte_count > 64 << 20 {
                break;
            }
        }
        bail!("the validator rejects every input of that size that was generated")
    }

    /// Goes from small to large, so that a slow reference's cost is known before the largest input.
    fn write_suite(&self, seed: u64, input_count: usize, output_directory: &Path) -> Result<()> {
        let mut entropy = Entropy::new(seed);
        let mut test_count = 0;
        for index in 0..input_count {
            let (percent, input_seed) = (100 * index / input_count, entropy.number());
            let size = self.options.size.unwrap_or(match percent {
                ..70 => Size::Small,
                70..85 => Size::Large,
                _ => Size::Max,
            });
            let input = self.generate_valid_input(|attempt| match size {
                Size::Small => {
                    let magnitude = [3, 100, u64::MAX][index % 3];
                    self.spec.generate(
                        input_seed ^ attempt,
                        Scale { length: 2 + percent as u64 / 6, magnitude },
                    )
                }
                Size::Large => size.generate_input(self.spec, input_seed ^ attempt),
                Size::Max => {
                    size.generate_input(self.spec, (input_count - 1 - index) as u64 + attempt)
                }
            })?;
            let expected = self.programs.compute_expected_output(&input)?;
            if expected.is_some() || !self.options.programs.has_reference() {
                let mut test = vec![("in", input.text())];
                test.extend(expected.as_deref().map(|expected| ("out", expected)));
                files::save(
                    output_directory,
                    &format!("{}-{seed}-{}", size.get_name(), index + 1),
                    &test,
                )?;
                test_count += 1;
            }
        }
        print_note(format_args!(
            "wrote {} to {}",
            counted(test_count, "test"),
            twinjudge::escaped(output_directory.display())
        ));
        if let omitted_count @ 1.. = input_count as u64 - test_count {
            print_note(format_args!(
                "left out {} that the reference could not answer",
                counted(omitted_count, "input")
            ));
        }
        Ok(())
    }
}

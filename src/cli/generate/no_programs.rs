//! Where other programs cannot be run, `gen --spec` has no reference and no validator.

use anyhow::Result;
use twinjudge::spec::Input;

#[derive(clap::Args)]
pub struct ProgramOptions {}

pub struct Programs<'a>(std::marker::PhantomData<&'a ()>);

impl ProgramOptions {
    pub fn has_reference(&self) -> bool {
        false
    }

    pub fn run_with_programs(&self, work: impl FnOnce(&Programs) -> Result<()>) -> Result<()> {
        work(&Programs(std::marker::PhantomData))
    }
}

impl Programs<'_> {
    pub fn validate_input(&self, _: &Input) -> Result<bool> {
        Ok(true)
    }

    pub fn compute_expected_output(&self, _: &Input) -> Result<Option<Vec<u8>>> {
        Ok(None)
    }
}

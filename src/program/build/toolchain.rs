//! The entry point of building. A new language needs a constant in `language.rs`, a build
//! function, and a row in [`TOOLCHAINS`].

use std::path::{self, Path};

use super::context::BuildContext;
use super::job::BuildProfile::{self, Coverage, Release, Sanitized};
use super::job::Job;
use super::language::{c_family, go, javascript, jvm, python, python_coverage, rust};
use super::program_sources::ProgramSources;
use crate::program::error::Error;
use crate::program::exec::{CommandSpec, is_runnable};
use crate::program::executable::{Executable, Origin};
use crate::program::language::{C, CPP, GO, JAVA, JAVASCRIPT, KOTLIN, Language, PYTHON, RUST};

struct Toolchain {
    language: &'static Language,
    profiles: &'static [BuildProfile],
    build: fn(&Job) -> Result<Executable, Error>,
}

const NATIVE_PROFILES: &[BuildProfile] = &[Release, Sanitized, Coverage];

const TOOLCHAINS: [Toolchain; 9] = [
    Toolchain { language: C, profiles: NATIVE_PROFILES, build: c_family::build },
    Toolchain { language: CPP, profiles: NATIVE_PROFILES, build: c_family::build },
    Toolchain { language: RUST, profiles: NATIVE_PROFILES, build: rust::build },
    Toolchain { language: GO, profiles: &[Release], build: go::build },
    Toolchain { language: JAVA, profiles: &[Release], build: jvm::java },
    Toolchain { language: KOTLIN, profiles: &[Release], build: jvm::kotlin },
    Toolchain { language: PYTHON, profiles: &[Release], build: python::build },
    Toolchain { language: PYTHON, profiles: &[Coverage], build: python_coverage::build },
    Toolchain { language: JAVASCRIPT, profiles: &[Release], build: javascript::javascript },
];

/// Builds `path`: a source file, a directory with one program's sources, or an executable, which
/// is used as it is. Returns `None` if its language lacks `profile`. All have the release profile.
pub fn build_program(
    context: &BuildContext,
    path: &Path,
    profile: BuildProfile,
) -> Result<Option<Executable>, Error> {
    let Some(program) = ProgramSources::read(context, path)? else {
        if !is_runnable(path) {
            return Err(Error::UnknownLanguage(path.into()));
        }
        let command = CommandSpec::new(path::absolute(path)?);
        return Ok((profile == Release).then(|| Executable::new(command, Origin::File)));
    };
    let ProgramSources { language, main, companions } = &program;
    run_job(&Job { context, language, profile, source: main, companions })
}

/// Precompiles the headers at the top of a C++ program for every profile, so that later builds
/// need not parse them. It does nothing for other languages.
pub fn prepare_headers(context: &BuildContext, path: &Path) -> Result<(), Error> {
    let Some(ProgramSources { language: CPP, main, companions }) =
        &ProgramSources::read(context, path)?
    else {
        return Ok(());
    };
    NATIVE_PROFILES.iter().try_for_each(|&profile| {
        c_family::precompile_headers(&Job {
            context,
            language: CPP,
            profile,
            source: main,
            companions,
        })
    })
}

fn run_job(job: &Job) -> Result<Option<Executable>, Error> {
    let Some(toolchain) = find_toolchain(job.language, job.profile) else { return Ok(None) };
    let mut executable = (toolchain.build)(job)?;
    if let Some(error) = job.context.get_cache_error().filter(|_| job.profile == Release) {
        executable.notes.push(format!("The build was not cached ({error})."));
    }
    Ok(Some(executable))
}

fn find_toolchain(language: &Language, profile: BuildProfile) -> Option<&'static Toolchain> {
    TOOLCHAINS.iter().find(|it| it.language == language && it.profiles.contains(&profile))
}

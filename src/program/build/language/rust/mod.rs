//! Rust, with `rustc`. A file in a Cargo package can use that package's dependencies.

mod cargo;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{self, Path};

use self::cargo::CargoDependencies;
use super::runtime_objects::{self, RuntimeObject, find_fork_server, link_with_fork_server};
use crate::program::build::context::BuildContext;
use crate::program::build::directory::{BuildDirectory, compile_with_fallbacks, run_tool};
use crate::program::build::job::{BuildProfile, Job};
use crate::program::coverage::assembly;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Executable;

const COPY: &str = "Main.rs";
const PROGRAM: &str = "solution";
const EDITIONS: [&str; 3] = ["2021", "2024", "2015"];

/// The codes of rustc's errors for an unknown crate.
const UNRESOLVED_CRATE_ERRORS: [&str; 3] = ["[E0432]", "[E0433]", "[E0463]"];

const SANITIZED_FLAGS: &[&str] = &["-g", "-Coverflow-checks=on", "-Cdebug-assertions=off"];
const COVERAGE_FLAGS: &[&str] = &[
    "-Cdebuginfo=line-tables-only",
    "-Cdebug-assertions=off",
    "-Ccodegen-units=1",
    "-Cpasses=sancov-module",
    "-Cllvm-args=-sanitizer-coverage-level=3",
    "-Cllvm-args=-sanitizer-coverage-prune-blocks=0",
    "-Cllvm-args=-sanitizer-coverage-trace-pc",
    "-Cllvm-args=-sanitizer-coverage-trace-compares",
];

pub fn build(job: &Job) -> Result<Executable, Error> {
    let result = build_with_dependencies(job, &CargoDependencies::default());
    if let Err(Error::Compile { output, .. }) = &result
        && UNRESOLVED_CRATE_ERRORS.iter().any(|code| output.contains(code))
        && let Some(dependencies) = CargoDependencies::build(
            &job.source.get_directory()?,
            &job.join_texts(),
            job.context.cancellation,
        )?
    {
        return build_with_dependencies(job, &dependencies);
    }
    result
}

fn build_with_dependencies(
    job: &Job,
    dependencies: &CargoDependencies,
) -> Result<Executable, Error> {
    let working_directory = dependencies.directory.as_deref();
    let rustc = create_command(job, dependencies);
    let version = CommandSpec::new("rustc").with(["-vV"]);
    let version = run_tool(version, working_directory, job.context.cancellation)?.stdout;
    let profile_flags = match job.profile {
        BuildProfile::Release => &["-O"],
        BuildProfile::Sanitized => SANITIZED_FLAGS,
        BuildProfile::Coverage => COVERAGE_FLAGS,
    };
    let identity = (BuildContext::identify_tool(&rustc)?, version, runtime_objects::ALL_SOURCES);
    let settings = (&rustc, profile_flags, dependencies, identity);
    let build = job.build_cached(COPY, job.source.text().as_bytes(), settings, |directory| {
        let compile = |output_kind: &str, output_name: &str, flags: &[OsString]| {
            let editions = dependencies.edition.as_deref().map_or(EDITIONS.into(), |it| vec![it]);
            compile_with_fallbacks(editions, |edition| {
                let command = (rustc.clone().with(profile_flags).with(flags))
                    .with(["--edition", edition, "--emit", output_kind, "--emit"])
                    .with([join_flag("dep-info=", &directory.join("inputs"))])
                    .with([directory.join(COPY), "-o".into(), directory.join(output_name)]);
                directory.run_in(working_directory, command).map(drop)
            })
        };
        if job.profile == BuildProfile::Coverage {
            compile("asm", assembly::FILE_NAME, &[])?;
            link_coverage_build(job, directory, &rustc, dependencies)?;
        } else {
            link_with_fork_server(job.context, directory, &CommandSpec::new("cc"), |server| {
                compile(
                    "link",
                    PROGRAM,
                    server.map(|path| join_flag("-Clink-arg=", &path)).as_slice(),
                )
            })?;
        }
        let inputs = directory.read_prerequisites(
            "inputs",
            &path::absolute(working_directory.unwrap_or(".".as_ref()))?,
        )?;
        directory.inputs.extend(inputs.into_iter().chain(dependencies.libraries.iter().cloned()));
        Ok(())
    })?;

    let command = CommandSpec::new(build.directory.path().join(PROGRAM));
    let mut notes = Vec::new();
    if !job.companions.is_empty() {
        notes.push("It has modules in other files, which a judge will not have.".into());
    }
    // Symbolizing a backtrace is slow, and only a spawned run's is shown.
    let has_server = find_fork_server(build.directory.path(), &mut notes);
    let server = has_server.then(|| command.clone().with_variable("RUST_BACKTRACE", "0"));
    // An overflow in `sum` or `pow` is in the standard library, and only a backtrace has its caller.
    let backtrace = if job.profile == BuildProfile::Sanitized { "1" } else { "0" };
    let command = command.with_variable("RUST_BACKTRACE", backtrace);
    Ok(Executable { server, notes, ..Executable::built(command, build) })
}

/// `rustc` with the flags that all profiles share.
fn create_command(job: &Job, dependencies: &CargoDependencies) -> CommandSpec {
    let CargoDependencies { externs, libraries, .. } = dependencies;
    let library_directories: BTreeSet<_> =
        libraries.iter().filter_map(|path| path.parent()).collect();
    CommandSpec::new("rustc")
        .with(["-Awarnings"])
        .with(job.context.judge.list_macros().iter().map(|name| format!("--cfg={name}")))
        .with(externs.iter().map(|(name, path)| join_flag(&format!("--extern={name}="), path)))
        .with(library_directories.into_iter().map(|path| join_flag("-Ldependency=", path)))
}

/// Links the instrumented assembly through a crate with no code of its own, for which `rustc`
/// supplies the standard library and the dependencies.
fn link_coverage_build(
    job: &Job,
    directory: &BuildDirectory,
    rustc: &CommandSpec,
    dependencies: &CargoDependencies,
) -> Result<(), Error> {
    let companions = job.list_companions().map(|(name, _)| name);
    assembly::instrument_file(directory.path, COPY, &Vec::from_iter(companions))?;
    let syntax = if cfg!(target_arch = "x86_64") { ", att_syntax" } else { "" };
    let file_name = assembly::FILE_NAME;
    let mut stub = format!(
        "#![no_main] std::arch::global_asm!(include_str!({file_name:?}), options(raw{syntax}));"
    );
    let crate_names: BTreeSet<_> = dependencies.externs.iter().map(|(name, _)| name).collect();
    stub.extend(crate_names.into_iter().map(|name| format!("extern crate {name};")));
    directory.write("twinjudge-stub.rs", stub)?;
    let cc = CommandSpec::new("cc");
    let runtime = RuntimeObject::build(job.context, &cc, &runtime_objects::COVERAGE)?;
    link_with_fork_server(job.context, directory, &cc, |server| {
        let objects = server.into_iter().chain([runtime.get_path()]);
        let command = (rustc.clone().with(["--edition=2021", "-Cstrip=debuginfo"]))
            .with(objects.map(|path| join_flag("-Clink-arg=", &path)))
            .with([directory.join("twinjudge-stub.rs"), "-o".into(), directory.join(PROGRAM)]);
        directory.run_in(dependencies.directory.as_deref(), command).map(drop)
    })
}

fn join_flag(prefix: &str, path: &Path) -> OsString {
    OsString::from_iter([prefix.as_ref(), path.as_os_str()])
}

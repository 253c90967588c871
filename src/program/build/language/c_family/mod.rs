//! C and C++, with GCC or Clang.

mod compiler;
mod diagnostics;
mod headers;
mod includes;
mod link;
mod precompiled;
mod standards;

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use self::compiler::{CompileOptions, Compiler};
use self::headers::{GETS_DECLARATION, PRELUDE, write_headers};
use self::includes::{CompilerOutput, list_included_names, run_and_track};
use self::link::{PROGRAM, link_program};
use self::precompiled::{PrecompilePolicy, find_or_precompile};
use super::runtime_objects::{self, find_fork_server};
use crate::program::build::directory::{BuildDirectory, compile_with_fallbacks};
use crate::program::build::job::{BuildProfile, Job};
use crate::program::build::manifest;
use crate::program::coverage::{assembly, line_table};
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Executable;
use crate::program::judge_profile::JudgeProfile;

/// Files in which a build stores its results, for runs that find it in the cache.
const LOG_FILE: &str = "twinjudge-log";
const NOTES_FILE: &str = "twinjudge-notes";
const USER_HEADERS_FILE: &str = "twinjudge-user-headers";

/// No judge objects to a leak, or to `delete` for `delete[]`. Signals are handled for their stack
/// trace. The first 16 MiB of each allocation are filled, so that uninitialized memory is not zero.
const SANITIZER_OPTIONS: &str = "detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:\
    detect_stack_use_after_return=0:allocator_may_return_null=1:handle_abort=1:handle_sigill=1:\
    handle_sigtrap=1:print_stacktrace=1:print_legend=0:allow_addr2line=1:verify_asan_link_order=0:\
    max_malloc_fill_size=16777216";

/// How GNU and Apple linkers report a missing definition.
const UNDEFINED_SYMBOL_ERRORS: [&str; 2] = ["undefined reference", "Undefined symbols"];

pub fn build(job: &Job) -> Result<Executable, Error> {
    let mut compiler = Compiler::new(job)?;
    match build_with_compiler(&compiler) {
        // Some programs link only when optimized, such as one that binds a reference to a
        // `static const` member with no definition.
        Err(Error::Compile { output, .. })
            if !compiler.is_optimized
                && UNDEFINED_SYMBOL_ERRORS.iter().any(|it| output.contains(it)) =>
        {
            compiler.is_optimized = true;
            build_with_compiler(&compiler)
        }
        result => result,
    }
}

fn build_with_compiler(compiler: &Compiler) -> Result<Executable, Error> {
    let job = compiler.job;
    let (copy, text) = (compiler.dialect.copy, adapt_source(job));
    let all_options = compiler.list_options().into_iter();
    let commands = all_options.map(|it| (compiler.create_command(it.standard, [copy]), it.subset));
    let settings = (
        Vec::from_iter(commands),
        job.context.judge,
        &compiler.quote_directory,
        runtime_objects::ALL_SOURCES,
    );
    let mut build = job.build_cached(copy, &text, compiler.create_key(settings), |directory| {
        compile_and_link(compiler, directory, &String::from_utf8_lossy(&text))
            .map_err(diagnostics::add_hint)
    })?;

    let directory = build.directory.path();
    let read_text = |name| fs::read_to_string(directory.join(name));
    let create_command = |options: &str| {
        let command = CommandSpec::new(directory.join(PROGRAM));
        command.with_variable("ASAN_OPTIONS", options).with_variable("UBSAN_OPTIONS", options)
    };
    let command = create_command(SANITIZER_OPTIONS);
    let mut notes = read_text(NOTES_FILE)?.lines().map(Into::into).collect();
    // Symbolizing a stack trace is slow, and only a spawned run's is shown.
    let server = find_fork_server(directory, &mut notes)
        .then(|| create_command(&format!("{SANITIZER_OPTIONS}:symbolize=0")));
    let warnings = diagnostics::parse_warnings(&read_text(LOG_FILE)?, copy, job.source);
    let user_headers = fs::read(directory.join(USER_HEADERS_FILE))?;
    for path in user_headers.split(|&byte| byte == 0).filter(|path| !path.is_empty()) {
        build.included.push(job.context.read_unchanged_source(OsStr::from_bytes(path).as_ref())?);
    }
    Ok(Executable { server, notes, warnings, ..Executable::built(command, build) })
}

pub fn precompile_headers(job: &Job) -> Result<(), Error> {
    let (compiler, text) = (Compiler::new(job)?, adapt_source(job));
    let options = compiler.list_options()[0];
    find_or_precompile(
        &compiler,
        &String::from_utf8_lossy(&text),
        options,
        PrecompilePolicy::Always,
    )
    .map(drop)
}

/// The text to compile. It has the same line numbers as the user's file.
fn adapt_source(job: &Job) -> Vec<u8> {
    let mut replacements = Vec::new();
    if job.context.judge.has_microsoft_integers() {
        replacements.push(("%I64", "%ll"));
    }
    if job.profile != BuildProfile::Release {
        // The line table and the debugger need unoptimized code. This leaves an empty directive.
        replacements.push(("pragma GCC optimize", "//"));
    }
    let mut bytes = job.source.bytes.clone();
    for (old, new) in replacements {
        for index in Vec::from_iter(memchr::memmem::rfind_iter(&bytes, old)) {
            bytes.splice(index..index + old.len(), new.bytes());
        }
    }
    bytes
}

fn compile_and_link(
    compiler: &Compiler,
    directory: &mut BuildDirectory,
    text: &str,
) -> Result<(), Error> {
    let Compiler { job, dialect, .. } = compiler;
    directory.write(PRELUDE, GETS_DECLARATION)?;
    let all_options = compiler.list_options();
    let first_standard = all_options[0].standard;
    let (standard, objects, output) = compile_with_fallbacks(all_options, |options| {
        let precompiled = if options.standard == first_standard {
            find_or_precompile(compiler, text, options, PrecompilePolicy::AfterRepeatedUse)?
        } else {
            None
        };
        let prelude =
            precompiled.as_ref().map_or(directory.path, |entry| entry.path()).join(PRELUDE);
        let (objects, output) = compile_units(compiler, directory, options, &prelude)?;
        if let Some(entry) = precompiled {
            // The program depends on the sources of the precompiled header, which can be evicted.
            let dependencies = manifest::read_dependencies(entry.path())?;
            directory.inputs.retain(|path| !path.starts_with(entry.path()));
            directory.inputs.extend(dependencies.files);
            directory.search_candidates.extend(dependencies.search_candidates);
        }
        Ok((options.standard, objects, output))
    })?;

    let CompilerOutput { log, mut user_headers } = output;
    // AtCoder provides these, and they count as library code.
    user_headers.retain(|path| !path.with_file_name("").ends_with("atcoder"));
    let header_names =
        Vec::from_iter(user_headers.iter().filter_map(|path| path.file_name().map(Path::new)));
    if job.profile == BuildProfile::Coverage {
        assembly::instrument_file(directory.path, dialect.copy, &header_names)?;
        if compiler.is_optimized {
            // Optimization merges lines, so the table could list one that ran.
            directory.write(line_table::FILE_NAME, "")?;
        }
    }
    link_program(compiler, directory, standard, &objects)?;
    objects.iter().try_for_each(fs::remove_file)?;

    let describe_header =
        |name: &&Path| format!("It includes {}, which a judge will not have.", name.display());
    let mut notes = Vec::from_iter(header_names.iter().map(describe_header));
    notes.extend(standard.describe_fallback(first_standard, compiler.overrides_standard()));
    notes.extend(compiler.list_omitted_checks());
    if job.profile == BuildProfile::Release
        && job.context.judge == JudgeProfile::Uva
        && dialect.is_c()
    {
        notes.extend(diagnostics::check_ansi_c(directory, &compiler.tool, dialect.copy)?);
    }
    let header_paths = Vec::from_iter(user_headers.iter().map(|path| path.as_os_str().as_bytes()));
    directory.write(USER_HEADERS_FILE, header_paths.join(&0))?;
    directory.write(NOTES_FILE, notes.join("\n"))?;
    directory.write(LOG_FILE, log)
}

/// Compiles the main file with `prelude`, and each companion that no other file includes.
/// Returns the files to link.
fn compile_units(
    compiler: &Compiler,
    directory: &mut BuildDirectory,
    options: CompileOptions,
    prelude: &Path,
) -> Result<(Vec<PathBuf>, CompilerOutput), Error> {
    let mut include_flags =
        write_headers(directory, options.subset, compiler.atcoder_directory.as_deref())?;
    include_flags
        .extend(compiler.quote_directory.iter().flat_map(|path| ["-iquote".into(), path.clone()]));
    let mut objects = Vec::new();
    let mut compile = |name: &Path, prelude: &Path, mode_flag: &str, output_name: &str| {
        let mut arguments = include_flags.clone();
        if options.standard.lacks_gets() {
            arguments.extend(["-include".into(), directory.join(prelude)]);
        }
        arguments.extend([
            mode_flag.into(),
            directory.join(name),
            "-o".into(),
            directory.join(output_name),
        ]);
        objects.push(directory.join(output_name));
        run_and_track(compiler, directory, compiler.create_command(options.standard, arguments))
    };
    let (mode_flag, output_name) = match compiler.job.profile {
        BuildProfile::Coverage => ("-S", assembly::FILE_NAME),
        _ => ("-c", "Main.o"),
    };
    let mut output = compile(compiler.dialect.copy.as_ref(), prelude, mode_flag, output_name)?;
    for (index, (name, _)) in compiler.job.list_companions().enumerate() {
        if !list_included_names(&compiler.text).any(|included| name == included) {
            let unit_output = compile(name, PRELUDE.as_ref(), "-c", &format!("unit-{index}.o"))?;
            output.user_headers.extend(unit_output.user_headers);
        }
    }
    output.user_headers.sort();
    output.user_headers.dedup();
    Ok((objects, output))
}

//! Links a C or C++ program.

use std::path::{self, PathBuf};

use super::compiler::Compiler;
use super::standards::Standard;
use crate::program::build::directory::{BuildDirectory, compile_with_fallbacks};
use crate::program::build::job::BuildProfile;
use crate::program::build::language::runtime_objects::{
    ALLOCATION_OPERATORS, COVERAGE, RuntimeObject, link_with_fork_server,
};
use crate::program::error::Error;

pub const PROGRAM: &str = "solution";

/// Links `objects` into [`PROGRAM`], with the fastest flags that work on this system.
pub fn link_program(
    compiler: &Compiler,
    directory: &mut BuildDirectory,
    standard: Standard,
    objects: &[PathBuf],
) -> Result<(), Error> {
    let (context, profile) = (compiler.job.context, compiler.job.profile);
    let is_sanitized_cpp = profile == BuildProfile::Sanitized && !compiler.dialect.is_c();
    let runtime_source = match profile {
        BuildProfile::Coverage => Some(&COVERAGE),
        _ => (is_sanitized_cpp && !compiler.is_clang()).then_some(&ALLOCATION_OPERATORS),
    };
    let runtime = runtime_source
        .map(|source| RuntimeObject::build(context, &compiler.tool, source))
        .transpose()?;
    let mut required_flags = vec!["-lm"];
    if compiler.is_clang() {
        // Clang can leave out AddressSanitizer's allocation operators, and its own coverage hooks.
        required_flags.extend(is_sanitized_cpp.then_some("-fno-sanitize-link-c++-runtime"));
        required_flags
            .extend((profile == BuildProfile::Coverage).then_some("-fno-sanitize-link-runtime"));
    }

    // A static program starts faster, but before glibc 2.34 it crashes if it uses `std::thread`.
    let can_be_static = cfg!(target_os = "linux")
        && profile != BuildProfile::Sanitized
        && !["thread", "async"].iter().any(|word| compiler.text.contains(word));
    let static_flags = if can_be_static { vec!["-static", "-s"] } else { Vec::new() };
    // gold links in half the time.
    let gold_flag =
        cfg!(all(target_os = "linux", target_arch = "x86_64")).then_some("-fuse-ld=gold");
    let mut flag_sets =
        vec![[&static_flags, gold_flag.as_slice()].concat(), static_flags, Vec::new()];
    flag_sets.dedup();

    link_with_fork_server(context, directory, &compiler.tool, |server| {
        compile_with_fallbacks(&flag_sets, |flags| {
            let mut arguments = Vec::from_iter(server.clone());
            arguments.extend(runtime.iter().map(RuntimeObject::get_path));
            arguments.extend_from_slice(objects);
            arguments.extend(["-o".into(), directory.join(PROGRAM)]);
            arguments.extend(flags.iter().chain(&required_flags).map(PathBuf::from));
            directory.run_in(None, compiler.create_command(standard, arguments)).map(drop)
        })
    })?;
    for path in list_files_in_command(compiler) {
        directory.search_candidates.insert(path::absolute(path)?);
    }
    Ok(())
}

/// The files that the user's command may name: a wrapper script, an object file or a library.
fn list_files_in_command(compiler: &Compiler) -> Vec<PathBuf> {
    let words = compiler.tool.words[1..].iter().chain(&compiler.user_flags);
    let words: Vec<_> = words.map(|word| word.to_string_lossy()).collect();
    let list_values = |flag: &'static str| {
        let separate =
            words.array_windows().filter(move |[word, _]| word == flag).map(|[_, value]| &**value);
        words.iter().filter_map(move |word| word.strip_prefix(flag)).chain(separate)
    };
    let mut paths: Vec<PathBuf> = words.iter().map(|word| word.trim_prefix('@').into()).collect();
    paths.retain(|path| path.is_file());
    for directory in list_values("-L").filter(|value| !value.is_empty()) {
        for name in list_values("-l") {
            paths.extend(
                ["a", "so"].map(|extension| format!("{directory}/lib{name}.{extension}").into()),
            );
        }
    }
    paths
}

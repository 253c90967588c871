//! Compiler messages that are worth reporting.

use crate::program::build::directory::BuildDirectory;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Warning;
use crate::program::source::Source;

pub const WARNING_FLAGS: &[&str] =
    &["-Wreturn-type", "-Wuninitialized", "-Wformat", "-Warray-bounds", "-Wsequence-point"];

/// Prefixes of the names, in GCC and Clang, of the warnings that usually indicate a bug.
const REPORTED_WARNINGS: [&str; 16] = [
    "return-type",
    "return-local-addr",
    "return-stack-address",
    "uninitialized",
    "maybe-uninitialized",
    "sometimes-uninitialized",
    "format=",
    "format]",
    "array-bounds",
    "aggressive-loop-optimizations",
    "sequence-point",
    "unsequenced",
    "overflow",
    "integer-overflow",
    "shift-count-overflow",
    "div",
];

const MISSING_RETURN_NOTE: &str = "UVa builds C with -ansi, where a `main` that ends without \
    `return 0;` is a run-time error. Add one.";

const ATCODER_HINT: &str = "\nhelp: copy or link ac-library's `atcoder` directory beside the \
    source file, or add the directory that contains it to CPLUS_INCLUDE_PATH";

/// Parses `/build/Main.cpp:7:1: LEVEL: TEXT` into the line number and TEXT.
fn parse_message<'a>(line: &'a str, copy: &str, level: &str) -> Option<(usize, &'a str)> {
    let (position, text) = line.split_once(&format!(": {level}: "))?;
    let (_, position) = position.rsplit_once(&format!("/{copy}:"))?;
    Some((position.split(':').next()?.parse().ok()?, text))
}

/// The [`REPORTED_WARNINGS`] in the compiler's `log` that are about `copy`, the copy of `source`.
pub fn parse_warnings(log: &str, copy: &str, source: &Source) -> Vec<Warning> {
    let parse_warning = |line: &str| {
        let (line_number, text) = parse_message(line, copy, "warning")?;
        let (message, name) = text.rsplit_once(" [-W")?;
        // "no type" is about `main()` with an implicit return type, which is harmless.
        let is_reported = REPORTED_WARNINGS.iter().any(|prefix| name.starts_with(prefix))
            && !message.contains("no type");
        let location = source.location(line_number)?;
        is_reported.then(|| Warning { message: message.into(), location })
    };
    let mut warnings: Vec<_> = log.lines().filter_map(parse_warning).collect();
    warnings.dedup_by_key(|warning| warning.location.line);
    warnings
}

/// Adds a hint to a compile error about a missing header of ac-library.
pub fn add_hint(mut error: Error) -> Error {
    let is_about_atcoder = |line: &str| {
        line.split_once("fatal error: ")
            .is_some_and(|(_, text)| text.trim_prefix('\'').starts_with("atcoder/"))
    };
    if let Error::Compile { output, .. } = &mut error
        && output.lines().any(is_about_atcoder)
    {
        *output += ATCODER_HINT;
    }
    error
}

/// Notes on how the C file `copy` would fail at UVa, which builds with `-ansi`.
pub fn check_ansi_c(
    directory: &BuildDirectory,
    compiler: &CommandSpec,
    copy: &str,
) -> Result<Vec<String>, Error> {
    let collect_messages = |flags: &[&str]| {
        let command =
            compiler.clone().with(flags).with(["-DONLINE_JUDGE", "-S", "-o", "/dev/null"]);
        match directory.run_in(None, command.with([directory.join(copy)])) {
            Ok(output) | Err(Error::Compile { output, .. }) => Ok(output),
            Err(error) => Err(error),
        }
    };
    // Only `main` returns 0 implicitly, so renaming it adds a warning if it lacks a `return`.
    let count_missing_returns = |main_flag| {
        let flags = [
            "-std=gnu99",
            "-Wreturn-type",
            "-Wno-implicit-int",
            "-Wno-implicit-function-declaration",
            main_flag,
        ];
        collect_messages(&flags).map(|log| log.matches("non-void function").count())
    };
    let mut notes = Vec::new();
    let renamed_count = count_missing_returns("-Dmain=renamed_main")?;
    if renamed_count > 0 && renamed_count > count_missing_returns("-Umain")? {
        notes.push(MISSING_RETURN_NOTE.into());
    }
    let log = collect_messages(&["-ansi", "-w"])?;
    if let Some((line_number, text)) =
        log.lines().find_map(|line| parse_message(line, copy, "error"))
    {
        notes.push(format!("UVa builds C with -ansi, which refuses line {line_number}: {text}."));
    }
    Ok(notes)
}

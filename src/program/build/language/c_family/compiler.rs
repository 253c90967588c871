//! The compiler and its flags for one C or C++ job.

use std::ffi::{OsStr, OsString};
use std::hash::Hash;
use std::path::{self, PathBuf};

use super::diagnostics::WARNING_FLAGS;
use super::headers::LibrarySubset;
use super::standards::{C, CPP, Dialect, Standard};
use crate::program::build::cache::CacheKey;
use crate::program::build::context::BuildContext;
use crate::program::build::job::{BuildProfile, Job, read_tool_variable};
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::language;

const SANITIZED_FLAGS: &[&str] = &[
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    // Formally undefined, and harmless on every judge: `1 << 31`, `int a[0]`, `memcpy(0, 0, 0)`.
    "-fno-sanitize=shift-base,vla-bound,nonnull-attribute,pointer-overflow,alignment,enum,vptr",
    // AddressSanitizer finds the same overruns, and names the variable.
    "-fno-sanitize=object-size",
];

const LIBRARY_ASSERTION_FLAGS: [&str; 2] =
    ["-D_GLIBCXX_ASSERTIONS", "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"];

const COVERAGE_FLAGS: &[&str] = &["-g1", "-w", "-fsanitize-coverage=trace-pc,trace-cmp"];

/// The first version of GCC with `-ftrivial-auto-var-init`.
const GCC_WITH_STACK_FILL: u32 = 12;

/// Prefixes of flags that never name a file.
const PATHLESS_FLAGS: [&str; 8] = ["-D", "-U", "-O", "-std", "-Wall", "-Wextra", "-Wno-", "-m"];

/// One way to compile a file.
#[derive(Clone, Copy)]
pub struct CompileOptions {
    pub standard: Standard,
    pub subset: LibrarySubset,
}

pub struct Compiler<'a> {
    pub job: &'a Job<'a>,
    pub dialect: &'static Dialect,
    /// The compiler's command, up to its first flag.
    pub tool: CommandSpec,
    /// The rest of the command in `CC` or `CXX`. These flags go last, so that they win.
    pub user_flags: Vec<OsString>,
    /// The text of all of the job's source files.
    pub text: String,
    /// The source's directory, if the program may include files from there.
    pub quote_directory: Option<PathBuf>,
    /// The `atcoder` directory beside the source, if the program uses it.
    pub atcoder_directory: Option<PathBuf>,
    /// Only the release build is, by default. Without optimization, a debugger can print every
    /// local variable, and the line table is exact.
    pub is_optimized: bool,
    version: String,
    identity: (PathBuf, String),
    /// The current directory, if the user's command has paths that may be relative to it.
    base_directory: Option<PathBuf>,
}

impl<'a> Compiler<'a> {
    pub fn new(job: &'a Job) -> Result<Self, Error> {
        let dialect = if job.language == language::C { &C } else { &CPP };
        let mut tool = read_tool_variable(dialect.variable)
            .unwrap_or_else(|| CommandSpec::new(dialect.default_compiler));
        let has_paths = tool.words[1..]
            .iter()
            .any(|word| !PATHLESS_FLAGS.iter().any(|it| starts_with(word, it)));
        let flag_index = tool.words.iter().skip(1).position(|word| starts_with(word, "-"));
        let user_flags =
            tool.words.split_off(flag_index.map_or(tool.words.len(), |index| index + 1));

        let (text, source_directory) = (job.join_texts(), job.source.get_directory()?);
        let atcoder_directory = source_directory.join("atcoder").canonicalize().ok();
        Ok(Self {
            identity: BuildContext::identify_tool(&tool)?,
            version: job.context.query_version(&tool, "--version")?,
            base_directory: has_paths.then(|| path::absolute(".")).transpose()?,
            atcoder_directory: atcoder_directory.filter(|_| text.contains("<atcoder/")),
            quote_directory: text.lines().any(may_include_local_file).then_some(source_directory),
            is_optimized: job.profile == BuildProfile::Release,
            job,
            dialect,
            tool,
            user_flags,
            text,
        })
    }

    /// A hash of `parts` and of everything about the compiler that is not in its flags.
    pub fn create_key(&self, parts: impl Hash) -> CacheKey {
        let directories = (&self.base_directory, &self.atcoder_directory);
        CacheKey::new((parts, &self.identity, &self.version, directories))
    }

    pub fn overrides_standard(&self) -> bool {
        self.user_flags.iter().any(|flag| starts_with(flag, "-std="))
    }

    /// The options to try, in order. The release build always has the full library, so that a name
    /// which collides with one in it is rejected, as on a judge.
    pub fn list_options(&self) -> Vec<CompileOptions> {
        let standards = self.dialect.list_standards(&self.text, self.overrides_standard());
        let can_use_subset =
            self.job.profile != BuildProfile::Release && self.text.contains("stdc++.h");
        let subset_options =
            CompileOptions { standard: standards[0], subset: LibrarySubset::Common };
        let full_options = standards
            .into_iter()
            .map(|standard| CompileOptions { standard, subset: LibrarySubset::Full });
        can_use_subset.then_some(subset_options).into_iter().chain(full_options).collect()
    }

    /// The compiler with our flags for `standard`, then `arguments`, then the user's flags.
    pub fn create_command(
        &self,
        standard: Standard,
        arguments: impl IntoIterator<Item: AsRef<OsStr>>,
    ) -> CommandSpec {
        let judge = self.job.context.judge;
        (self.tool.clone())
            .with(["-O2", "-pipe", "-pthread", "-fsigned-char"])
            .with(self.is_clang().then_some("-Wno-unknown-warning-option"))
            .with(standard.list_flags())
            .with(self.dialect.compatibility_flags)
            .with(self.list_profile_flags())
            .with(judge.list_macros().iter().map(|name| format!("-D{name}")))
            .with(judge.has_microsoft_integers().then_some("-D__int64=long long"))
            .with(arguments)
            .with(&self.user_flags)
            .with((!self.is_optimized).then_some("-O0"))
    }

    fn list_profile_flags(&self) -> Vec<&'static str> {
        let mut flags = Vec::new();
        let mut add_if = |condition: bool, more: &[&'static str]| {
            flags.extend(more.iter().filter(|_| condition))
        };
        match self.job.profile {
            BuildProfile::Release => return WARNING_FLAGS.into(),
            BuildProfile::Sanitized => {
                add_if(true, SANITIZED_FLAGS);
                add_if(!self.omits_library_assertions(), &LIBRARY_ASSERTION_FLAGS);
                // `&v[0]` binds a reference to null if `v` is empty, and the check would keep an
                // undefined constant's address alive in an optimized build. A real access still faults.
                add_if(
                    self.omits_library_assertions() || self.is_optimized,
                    &["-fno-sanitize=null"],
                );
                // These annotations need aligned storage, which a custom allocator may not give.
                add_if(!self.text.contains("operator new"), &["-D_GLIBCXX_SANITIZE_VECTOR"]);
                add_if(self.can_fill_stack(), &["-ftrivial-auto-var-init=pattern"]);
                // Calling the comparator of `qsort` through another type is harmless too.
                add_if(self.is_clang(), &["-fno-sanitize=function"]);
            }
            BuildProfile::Coverage => {
                add_if(true, COVERAGE_FLAGS);
                add_if(self.is_clang(), &["-fsanitize-coverage=no-prune"]);
            }
        }
        // These builds disable `#pragma GCC optimize`, but this one option defines overflow.
        add_if(self.text.contains("wrapv"), &["-fwrapv"]);
        // Otherwise an `inline` function in C has no definition to call when it is not inlined.
        add_if(self.dialect.is_c(), &["-fgnu89-inline"]);
        flags
    }

    /// Notes on the checks that a sanitized build has to omit.
    pub fn list_omitted_checks(&self) -> Vec<String> {
        let mut notes = Vec::new();
        if self.job.profile != BuildProfile::Sanitized {
            return notes;
        }
        if !self.can_fill_stack() {
            notes.push(format!(
                "Uninitialized local variables go unchecked before GCC {GCC_WITH_STACK_FILL}."
            ));
        }
        if self.omits_library_assertions() {
            notes.push("The standard library's assertions are off, as they reject `&v[n]`.".into());
        }
        notes
    }

    fn omits_library_assertions(&self) -> bool {
        !self.dialect.is_c() && takes_element_address(&self.text)
    }

    pub fn is_clang(&self) -> bool {
        self.version.contains("clang")
    }

    fn can_fill_stack(&self) -> bool {
        // The first line is like `g++ (Debian 12.2.0-14) 12.2.0`.
        let version = self.version.lines().next().and_then(|line| line.rsplit_once(") "));
        let major = version.and_then(|(_, version)| version.split('.').next()?.parse().ok());
        self.is_clang() || major >= Some(GCC_WITH_STACK_FILL)
    }
}

fn starts_with(word: &OsStr, prefix: &str) -> bool {
    word.as_encoded_bytes().starts_with(prefix.as_bytes())
}

/// Whether `line` is a directive that includes or tests for anything but `<name>`.
fn may_include_local_file(line: &str) -> bool {
    let mut operands = line.split("include").skip(1);
    line.trim_start().starts_with('#')
        && operands.any(|operand| !operand.trim_start_matches([' ', '\t', '(']).starts_with('<'))
}

/// Whether `text` has an expression like `&v[n]`, outside calls of `scanf`. Forming the address of
/// a vector's end works on every judge, but fails the library's assertions. Without those,
/// AddressSanitizer still detects a real access.
fn takes_element_address(text: &str) -> bool {
    let has_address = |statement: &str| {
        statement.match_indices('&').any(|(index, _)| {
            let before = statement[..index].trim_end();
            let is_unary = before.ends_with(['(', ',', '=', '?', ':', '{', '-', '<', '>'])
                || before.ends_with("return");
            let operand = statement[index + 1..].trim_start_matches([' ', '(']);
            let after_name =
                operand.trim_start_matches(|c: char| c.is_alphanumeric() || "_.->".contains(c));
            is_unary && after_name.len() < operand.len() && after_name.starts_with('[')
        })
    };
    text.split(';').filter(|statement| !statement.contains("scanf")).any(has_address)
}

#[test]
fn recognizes_the_address_of_an_element() {
    for text in ["sort(&v[0], &v[n])", "int *end = &a.b[n]", "return &(v[n])", "p != &v[n]"] {
        assert!(takes_element_address(text), "{text}");
    }
    for text in ["scanf(\"%d\", &v[0])", "x = a & v[0]", "a && v[0]", "auto &[a, b] = p", "f(&x)"] {
        assert!(!takes_element_address(text), "{text}");
    }
}

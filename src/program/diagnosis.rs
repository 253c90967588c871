//! Turns a failed program's stderr into a one-line cause and a source location.

use super::crash::{decode_stderr, find_crash_message};
use super::exec::Run;
use super::executable::Executable;
use super::source::SourceLocation;

/// What went wrong in a run, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnosis {
    /// A phrase such as "it read outside the global array `line`".
    pub message: String,
    /// The innermost line of the user's own code in the stack trace.
    pub location: Option<SourceLocation>,
}

impl Diagnosis {
    /// The error that a sanitized build reported in `run`, unless it is in [`EXCLUDED_REPORTS`].
    pub(crate) fn from_sanitizer_report(executable: &Executable, run: &Run) -> Option<Self> {
        Self::from_stderr(executable, run, |stderr| {
            describe_library_assertion(stderr)
                .or_else(|| describe_sanitizer_report(stderr))
                .or_else(|| find_crash_message(run).filter(|message| is_overflow_panic(message)))
        })
    }

    /// The cause of the crash that ended `run`, if its stderr names a line of the user's code.
    pub(crate) fn from_crash(executable: &Executable, run: &Run) -> Option<Self> {
        let diagnosis = Self::from_stderr(executable, run, |stderr| {
            if stderr.contains("AddressSanitizer: stack-overflow") {
                return Some(
                    "it ran out of stack: the recursion is too deep, or has no end".into(),
                );
            }
            find_crash_message(run)
        });
        diagnosis.filter(|diagnosis| diagnosis.location.is_some())
    }

    /// Whether the release build has defined behaviour here: Rust's integer overflow wraps.
    pub(crate) fn is_defined_behaviour(&self) -> bool {
        is_overflow_panic(&self.message)
    }

    fn from_stderr(
        executable: &Executable,
        run: &Run,
        describe: impl FnOnce(&str) -> Option<String>,
    ) -> Option<Self> {
        if run.status.success() || run.exceeded.is_some() {
            return None;
        }
        let stderr = executable.localize(decode_stderr(run).as_bytes());
        let stderr = String::from_utf8_lossy(&stderr);
        Some(Self { message: describe(&stderr)?, location: executable.locate(&stderr) })
    }
}

/// Substrings of a report, each with its description. The first match applies.
type Descriptions = [(&'static str, &'static str)];

/// AddressSanitizer reports that are not undefined behaviour. Every other kind is.
const EXCLUDED_REPORTS: [&str; 10] = [
    // The instrumentation multiplies the use of stack and memory.
    "stack-overflow",
    "out of memory",
    "out-of-memory",
    "failed to allocate",
    "requested allocation size",
    "allocation-size-too-big",
    "calloc parameters overflow",
    // `abort`, a failed `assert` or an uncaught exception, which the release build shows too.
    "ABRT",
    // Misuse of the sanitizer's own interface: a custom allocator misaligned a vector's storage.
    "bad parameters to __sanitizer",
    "odr-violation",
];

/// UndefinedBehaviorSanitizer messages that need rewording. The others are shown verbatim.
const UNDEFINED_OPERATIONS: &Descriptions = &[
    ("without returning a value", "the function that starts here ended with no `return`"),
    ("null pointer", "it used a null pointer"),
    ("unreachable program point", "it reached code that was marked as unreachable"),
    ("not a valid value for type", "it read an uninitialized `bool`"),
];

/// AddressSanitizer's invalid accesses. Each description follows "it read" or "it wrote".
const INVALID_ACCESSES: &Descriptions = &[
    ("heap-buffer-overflow", "outside a vector, or memory from `new` or `malloc`"),
    ("container-overflow", "past the size of a vector, within its capacity"),
    ("global-buffer-overflow", "outside the global array"),
    ("stack-buffer-", "outside the local array"),
    ("heap-use-after-free", "memory that had been freed, as a vector's is when it grows"),
    ("stack-use-after-", "a local variable that no longer existed"),
    ("SEGV", "through a bad pointer, or far outside an array"),
    ("unknown-crash", "outside an array"),
];

/// AddressSanitizer's errors that are not reads or writes.
const INVALID_OPERATIONS: &Descriptions = &[
    ("attempting double-free", "it freed the same memory twice"),
    ("attempting free", "it freed memory that was not from `new` or `malloc`"),
    ("negative-size-param", "it gave a negative size to a function such as `memset`"),
    ("-param-overlap", "it copied between ranges that overlap"),
    ("FPE", "it divided by zero"),
    ("ILL", TRAP_DESCRIPTION),
    ("TRAP", TRAP_DESCRIPTION),
];

const TRAP_DESCRIPTION: &str =
    "it executed a trap instruction, as a failed bounds check in the standard library does";

/// Conditions in the C++ standard library's assertions.
const LIBRARY_ASSERTIONS: &Descriptions = &[
    ("size()", "it used an index past the end of a container"),
    ("out of bounds", "it used an index past the end of a container"),
    ("empty", "it took an element from an empty container"),
    ("", "it violated a precondition of the standard library"),
];

fn find_description(descriptions: &Descriptions, text: &str) -> Option<&'static str> {
    let matched = descriptions.iter().find(|(substring, _)| text.contains(substring));
    matched.map(|&(_, description)| description)
}

/// The program's own `assert` does not match, as it names the program's file and not a header.
fn describe_library_assertion(stderr: &str) -> Option<String> {
    let is_in_library = |line: &&str| line.contains("include/c++/") && line.contains("failed");
    let mut lines = stderr.lines().filter(is_in_library);
    let (_, condition) = lines.find_map(|line| line.split_once("ssertion "))?;
    find_description(LIBRARY_ASSERTIONS, condition).map(Into::into)
}

fn describe_sanitizer_report(stderr: &str) -> Option<String> {
    let get_line_after = |marker| stderr.split_once(marker)?.1.lines().next();
    let has_report = stderr.contains("Sanitizer") || stderr.contains("    #0 0x");
    if let Some(message) = get_line_after(": runtime error: ").filter(|_| has_report) {
        return Some(find_description(UNDEFINED_OPERATIONS, message).unwrap_or(message).into());
    }
    let kind = get_line_after("ERROR: AddressSanitizer: ")?;
    if EXCLUDED_REPORTS.iter().any(|excluded| kind.contains(excluded)) {
        return None;
    }
    if let Some(target) = find_description(INVALID_ACCESSES, kind) {
        let verb = if stderr.contains("WRITE") { "wrote" } else { "read" };
        let variable = find_variable(stderr).map(|name| format!(" `{name}`")).unwrap_or_default();
        return Some(format!("it {verb} {target}{variable}"));
    }
    Some(match find_description(INVALID_OPERATIONS, kind) {
        Some(description) => description.into(),
        None => format!("AddressSanitizer reported {}", kind.split(" on ").next()?),
    })
}

/// The variable adjacent to an invalid access, as in `global variable 'line' defined in` or
/// `[32, 42) 'line' (line 5) <== Memory access`.
fn find_variable(report: &str) -> Option<&str> {
    let line = report
        .lines()
        .find(|line| line.contains("global variable '") || line.contains("<== Memory"))?;
    line.split('\'').nth(1).filter(|name| name.chars().all(|c| c.is_alphanumeric() || c == '_'))
}

fn is_overflow_panic(message: &str) -> bool {
    message.starts_with("attempt to ") && message.ends_with("with overflow")
}

#[test]
fn every_address_sanitizer_report_is_described_unless_it_is_excluded() {
    let describe = |kind| {
        describe_sanitizer_report(&format!("==1==ERROR: AddressSanitizer: {kind} on address 0x1\n"))
    };
    assert_eq!(describe("use-after-poison").unwrap(), "AddressSanitizer reported use-after-poison");
    assert_eq!(describe("TRAP").unwrap(), TRAP_DESCRIPTION);
    assert_eq!([describe("stack-overflow"), describe("ABRT")], [None, None]);
}

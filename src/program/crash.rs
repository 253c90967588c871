//! Recognizes and classifies the message that each language's runtime prints for a crash.

use super::exec::Run;

/// How one runtime reports an uncaught exception, a panic or a failed assertion.
struct CrashSignature {
    /// Text that identifies the report in stderr.
    marker: &'static str,
    /// The runtime's exit code, or `None` if it aborts, which a sanitizer turns into any code.
    exit_code: Option<i32>,
    /// Extracts the one-line message from the text before and after the first `marker`.
    extract_message: fn(&str, &str) -> Option<String>,
    /// Substrings of the message, and the kind that each implies. The first match applies.
    kinds: &'static [(&'static str, CrashKind)],
    default_kind: CrashKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum CrashKind {
    /// A check that the program's author wrote: an assertion, or an explicit panic.
    Assertion,
    /// Out of memory or stack, or a size that no allocation could satisfy.
    ResourceExhaustion,
    Other,
}

use CrashKind::{Assertion, Other, ResourceExhaustion};

const SIGNATURES: [CrashSignature; 11] = [
    // Python. This precedes Java, as Python also prints "Exception in thread".
    CrashSignature {
        marker: PYTHON_MARKER,
        exit_code: Some(1),
        extract_message: |_, after| {
            let traceback = after.rsplit(PYTHON_MARKER).next()?;
            traceback.lines().skip(1).find(|line| !line.starts_with(' ')).map(Into::into)
        },
        kinds: &[
            ("AssertionError", Assertion),
            ("MemoryError", ResourceExhaustion),
            ("RecursionError", ResourceExhaustion),
            ("maximum recursion depth exceeded", ResourceExhaustion),
            ("into an index-sized integer", ResourceExhaustion),
            ("too large to convert to C ssize_t", ResourceExhaustion),
            ("for integer string conversion", ResourceExhaustion),
        ],
        default_kind: Other,
    },
    // Java and Kotlin.
    CrashSignature {
        marker: "Exception in thread \"",
        exit_code: Some(1),
        extract_message: |_, after| get_first_line(after.split_once("\" ")?.1),
        kinds: &[
            ("AssertionError", Assertion),
            ("Failed requirement.", Assertion),
            ("Check failed.", Assertion),
            ("StackOverflowError", ResourceExhaustion),
            ("OutOfMemoryError", ResourceExhaustion),
        ],
        default_kind: Other,
    },
    // Rust. `assert!` with a custom message prints only that message, so the panics that the
    // compiler and the standard library raise are listed instead.
    CrashSignature {
        marker: "panicked at ",
        exit_code: Some(101),
        extract_message: |_, after| after.lines().nth(1).map(Into::into),
        kinds: &[
            ("assertion ", Assertion),
            ("capacity overflow", ResourceExhaustion),
            ("attempt to ", Other),
            ("index out of bounds: the len", Other),
            ("out of range for slice", Other),
            ("slice index starts at", Other),
            ("byte index ", Other),
            ("index (is ", Other),
            ("Out of bounds access", Other),
            ("::unwrap()", Other),
            ("no entry found for key", Other),
            ("already borrowed", Other),
            ("already mutably borrowed", Other),
            ("not yet implemented", Other),
            ("entered unreachable code", Other),
        ],
        default_kind: Assertion,
    },
    CrashSignature::for_exhaustion("has overflowed its stack"),
    CrashSignature::for_exhaustion("memory allocation of "),
    // Go, which has no assertions other than an explicit `panic`.
    CrashSignature {
        marker: "\ngoroutine ",
        exit_code: Some(2),
        extract_message: |before, _| {
            let parse_line = |line: &str| {
                let fatal_error = line.starts_with("fatal error: ").then_some(line);
                line.strip_prefix("panic: ").or(fatal_error).map(Into::into)
            };
            before.lines().find_map(parse_line)
        },
        kinds: &[
            ("stack overflow", ResourceExhaustion),
            ("out of memory", ResourceExhaustion),
            ("makeslice: ", ResourceExhaustion),
            ("runtime error: ", Other),
            ("fatal error: ", Other),
            ("assignment to entry in nil map", Other),
        ],
        default_kind: Assertion,
    },
    // Node.js. A thrown value need not be an `Error`.
    CrashSignature {
        marker: "\nNode.js v",
        exit_code: Some(1),
        extract_message: |before, _| {
            let is_message = |line: &&str| {
                line.split([':', ' ']).next().is_some_and(|name| name.ends_with("Error"))
            };
            Some(before.lines().find(is_message).unwrap_or("it threw an exception").into())
        },
        kinds: &[
            ("AssertionError", Assertion),
            ("Maximum call stack size", ResourceExhaustion),
            ("Invalid array length", ResourceExhaustion),
            ("Invalid string length", ResourceExhaustion),
            ("allocation failed", ResourceExhaustion),
            ("maximum size exceeded", ResourceExhaustion),
        ],
        default_kind: Other,
    },
    CrashSignature::for_exhaustion("JavaScript heap out of memory"),
    // C++ with libstdc++, and with libc++.
    CrashSignature::for_cpp_exception("terminate called after throwing an instance of "),
    CrashSignature::for_cpp_exception("uncaught exception of type "),
    // `assert` in C and C++, and the C++ library's own assertions.
    CrashSignature {
        marker: "Assertion ",
        exit_code: None,
        extract_message: |before, after| {
            let condition = get_first_line(after).filter(|line| line.contains("failed"))?;
            let is_in_library = before.rsplit('\n').next()?.contains("include/c++/");
            let owner = if is_in_library { "standard library's " } else { "" };
            Some(format!("the {owner}assertion {condition}"))
        },
        kinds: &[("the standard library's ", Other)],
        default_kind: Assertion,
    },
];

const PYTHON_MARKER: &str = "Traceback (most recent call last)";

impl CrashSignature {
    const fn for_exhaustion(marker: &'static str) -> Self {
        Self {
            marker,
            exit_code: None,
            extract_message: |_, _| Some("it ran out of memory or stack".into()),
            kinds: &[],
            default_kind: ResourceExhaustion,
        }
    }

    const fn for_cpp_exception(marker: &'static str) -> Self {
        Self {
            marker,
            exit_code: None,
            extract_message: |_, after| Some(format!("it threw {}", get_first_line(after)?)),
            kinds: &[
                ("bad_alloc", ResourceExhaustion),
                ("bad_array_new_length", ResourceExhaustion),
                ("length_error", ResourceExhaustion),
            ],
            default_kind: Other,
        }
    }
}

fn get_first_line(text: &str) -> Option<String> {
    text.lines().next().map(Into::into)
}

/// The stderr of `run` as text, without the color codes that `FORCE_COLOR` makes runtimes print.
pub(super) fn decode_stderr(run: &Run) -> String {
    let stderr = String::from_utf8_lossy(&run.stderr);
    let mut segments = stderr.split("\x1b[");
    let first_segment = segments.next();
    let is_parameter = |character: char| character.is_ascii_digit() || character == ';';
    let rest = segments.map(|segment| segment.trim_start_matches(is_parameter).trim_prefix('m'));
    first_segment.into_iter().chain(rest).collect()
}

fn parse_crash(run: &Run) -> Option<(String, CrashKind)> {
    if run.status.success() {
        return None;
    }
    let stderr = decode_stderr(run);
    let exit_code = run.status.code();
    let mut signatures = SIGNATURES
        .iter()
        .filter(|signature| signature.exit_code.is_none() || signature.exit_code == exit_code);
    signatures.find_map(|signature| {
        let (before, after) = stderr.split_once(signature.marker)?;
        let message = (signature.extract_message)(before, after)?;
        let matched = signature.kinds.iter().find(|(substring, _)| message.contains(substring));
        Some((message, matched.map_or(signature.default_kind, |&(_, kind)| kind)))
    })
}

/// The runtime's one-line message for the crash that ended `run`.
pub(super) fn find_crash_message(run: &Run) -> Option<String> {
    parse_crash(run).map(|(message, _)| message)
}

/// Whether `run` ended with a crash report from its runtime: an uncaught exception or a panic.
/// That includes the cases of [`is_failed_assertion`] and [`is_resource_exhaustion`].
pub fn is_uncaught_exception(run: &Run) -> bool {
    parse_crash(run).is_some()
}

/// Whether `run` ended at an assertion in the program's own code, or an explicit panic.
pub fn is_failed_assertion(run: &Run) -> bool {
    matches!(parse_crash(run), Some((_, Assertion)))
}

/// Whether the runtime reported that `run` exhausted its memory or stack.
pub fn is_resource_exhaustion(run: &Run) -> bool {
    matches!(parse_crash(run), Some((_, ResourceExhaustion)))
}

#[test]
fn classifies_the_crash_reports_of_each_runtime() {
    use std::os::unix::process::ExitStatusExt;

    const ABORT: i32 = 6;
    let [exit_1, exit_2, exit_101] = [1, 2, 101].map(|code| code << 8);
    let python =
        |ending| format!("{PYTHON_MARKER}:\n  File \"a.py\", line 1\n    assert f(n)\n{ending}\n");
    let rust = |message| format!("\nthread 'main' (7) panicked at Main.rs:3:5:\n{message}\n");
    let java =
        |name| format!("Exception in thread \"main\" java.lang.{name}\n\tat A.main(A.java:1)\n");
    let cpp = |name| format!("terminate called after throwing an instance of 'std::{name}'\n");
    let go = |message| format!("{message}\n\ngoroutine 1 [running]:\n");
    let node = |message| format!("a.js:1\n{message}\n    at f (a.js:1:1)\n\nNode.js v26.0.0\n");
    let library_assertion = "/usr/include/c++/12/array:9: T at(): Assertion '__n < size()' failed.";
    let cases = [
        (python("AssertionError: odd\nsecond line"), exit_1, Some(Assertion)),
        (python("NameError: name 'f' is not defined"), exit_1, Some(Other)),
        (python("\x1b[1;35mRecursionError\x1b[0m: too deep"), exit_1, Some(ResourceExhaustion)),
        (python("KeyError: 1") + &python("AssertionError"), exit_1, Some(Assertion)),
        (python("ValueError: caught and logged"), 43 << 8, None),
        (rust("value 3 is odd"), exit_101, Some(Assertion)),
        (rust("called `Option::unwrap()` on a `None` value"), exit_101, Some(Other)),
        (rust("capacity overflow"), exit_101, Some(ResourceExhaustion)),
        (java("AssertionError: odd"), exit_1, Some(Assertion)),
        (java("StackOverflowError"), exit_1, Some(ResourceExhaustion)),
        (java("NullPointerException"), exit_1, Some(Other)),
        (cpp("bad_alloc"), ABORT, Some(ResourceExhaustion)),
        (cpp("out_of_range"), ABORT, Some(Other)),
        (go("panic: odd"), exit_2, Some(Assertion)),
        (go("panic: runtime error: index out of range"), exit_2, Some(Other)),
        (go("fatal error: stack overflow"), exit_2, Some(ResourceExhaustion)),
        (node("AssertionError [ERR_ASSERTION]: odd"), exit_1, Some(Assertion)),
        (node("RangeError: Maximum call stack size exceeded"), exit_1, Some(ResourceExhaustion)),
        ("a: Main.c:3: main: Assertion `n < 9' failed.\n".into(), ABORT, Some(Assertion)),
        ("Assertion failed: (n < 9), function main\n".into(), ABORT, Some(Assertion)),
        (library_assertion.into(), ABORT, Some(Other)),
        ("wrong answer: expected 3\n".into(), exit_1, None),
    ];
    for (stderr, wait_status, expected_kind) in cases {
        let status = std::process::ExitStatus::from_raw(wait_status);
        let run = Run { status, stderr: stderr.clone().into(), ..Run::default() };
        assert_eq!(parse_crash(&run).map(|(_, kind)| kind), expected_kind, "{stderr}");
    }
}

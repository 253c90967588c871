//! What a report says beside its verdict: fallbacks, skipped files and unchecked properties.

use std::fmt;
use std::path::PathBuf;

use crate::program::SourceLocation;

/// Something that qualifies a verdict.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A sentence on what the solution's build needed.
    Build(String),
    /// A test or a saved failure could not be used.
    SkippedFile {
        /// The file.
        path: PathBuf,
        /// Why.
        reason: String,
    },
    /// A test has more cases than one run may have, and was split.
    SplitTest {
        /// Its input file.
        path: PathBuf,
        /// The cases in each part.
        case_count: usize,
    },
    /// The reference did not answer this test, so it was not checked against the test's answer.
    UnverifiedTest(PathBuf),
    /// This reference answered an input far sooner than a smaller one, so it got none of that size again.
    ReferenceOutOfRange(PathBuf),
    /// The sanitized build does not compile or run, for this reason.
    SanitizerUnavailable(String),
    /// The coverage build does not compile, for this reason.
    CoverageUnavailable(String),
    /// A program's server failed, so each later run spawned a process.
    ServerUnavailable {
        /// The program's name.
        program: String,
        /// How the server failed.
        reason: String,
    },
    /// Arithmetic wrapped at this line, on an input whose output could not be compared.
    UncomparedOverflow(SourceLocation),
    /// Concurrent runs interfered through the working directory.
    SerialExecution,
    /// This redirection of stdin or stdout depends on `ONLINE_JUDGE`, and no judge was named.
    MacroDependentRedirect(SourceLocation),
    /// A reference was given for an interactive problem.
    UnusedReference,
    /// The failing input came from a saved failure.
    SavedInput,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Build(sentence) => f.write_str(sentence),
            Self::SkippedFile { path, reason } => write!(f, "Skipped {}: {reason}", path.display()),
            Self::SplitTest { path, case_count } => write!(
                f,
                "{} has more cases than a run may, so they ran {case_count} at a time.",
                path.display()
            ),
            Self::UnverifiedTest(path) => write!(
                f,
                "The reference failed or was too slow on {}, so only the answer that came with it was used.",
                path.display()
            ),
            Self::ReferenceOutOfRange(path) => write!(
                f,
                "The reference {} is slow on an input and fast on a larger one, as when `1 << n` overflows. Its answers from that size on were not used.",
                path.display()
            ),
            Self::SanitizerUnavailable(reason) => write!(
                f,
                "Overruns, overflows and other undefined behaviour went unchecked: the sanitized build failed ({reason})."
            ),
            Self::CoverageUnavailable(reason) => {
                write!(
                    f,
                    "The search had no coverage feedback: the coverage build failed ({reason})."
                )
            }
            Self::ServerUnavailable { program, reason } => write!(
                f,
                "The server for {program} failed ({reason}), so each run started a new process, which is slower."
            ),
            Self::UncomparedOverflow(SourceLocation { path, line, .. }) => write!(
                f,
                "Arithmetic wraps at {}:{line}, and there is no reference to tell whether that changes the output.",
                path.display()
            ),
            Self::SerialExecution => write!(
                f,
                "Concurrent runs interfered with each other in this directory, so they ran one at a time."
            ),
            Self::MacroDependentRedirect(SourceLocation { path, line, .. }) => write!(
                f,
                "The redirection at {}:{line} depends on the macro ONLINE_JUDGE, which this build defines and Kattis does not. Name your judge with --judge.",
                path.display()
            ),
            Self::UnusedReference => {
                write!(f, "The interactor judges, so the reference was not used.")
            }
            Self::SavedInput => write!(
                f,
                "This input comes from a saved failure of an earlier run. If it is not valid for this problem, delete the saved files."
            ),
        }
    }
}

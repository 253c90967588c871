//! Builds and runs somebody else's code. It knows nothing of problems or verdicts.
//!
//! ```text
//! Source ──(Toolchain, BuildProfile)──▶ Executable ──(Runner)──▶ Run ──▶ Diagnosis, Observations
//!                     │                                 │
//!                 BuildCache                  a process, within Limits
//! ```

mod build;
mod cancellation;
mod coverage;
mod crash;
mod debug;
mod diagnosis;
mod error;
mod exec;
mod executable;
mod judge_profile;
mod language;
mod local_modules;
#[cfg(test)]
mod profile_tests;
mod redirect;
mod runner;
mod source;
#[cfg(test)]
mod tests;

pub use build::context::BuildContext;
pub use build::job::BuildProfile;
pub use build::toolchain::{build_program, prepare_headers};
pub use cancellation::CancellationToken;
pub use coverage::{ComparisonOperands, Observations, list_unreached_lines};
pub use crash::{is_failed_assertion, is_resource_exhaustion, is_uncaught_exception};
pub use debug::create_debug_command;
pub use diagnosis::Diagnosis;
pub use error::Error;
pub use exec::*;
pub use executable::{Executable, Warning};
pub use judge_profile::JudgeProfile;
pub use language::extensions;
pub use local_modules::{list_source_files, scan_dependencies};
pub use redirect::find_macro_dependent_redirect;
pub use runner::*;
pub use source::SourceLocation;

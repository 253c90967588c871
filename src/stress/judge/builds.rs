//! The builds of one program. Only the release build is made up front.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use crate::program::{
    BuildContext, BuildProfile, CancellationToken, Executable, JudgeProfile, build_program,
};
use crate::stress::error::Error;
use crate::sync::lock;

/// How often a thread that waits for a build checks its cancellation token.
const POLL_INTERVAL: Duration = Duration::from_millis(5);

/// The state of a build other than the release build.
#[derive(Clone, Debug)]
pub enum OptionalBuild {
    Ready(Arc<Executable>),
    /// The language has no such build, or it is disabled.
    Absent,
    /// The first line of the error.
    Failed(String),
}

pub struct Builds {
    pub release: Arc<Executable>,
    /// `None` for a command. The shared context gives every build the same source text.
    source: Option<(PathBuf, BuildContext<'static>)>,
    is_sanitizer_enabled: bool,
    sanitized: OnceLock<BackgroundBuild>,
    coverage: OnceLock<BackgroundBuild>,
}

/// When to make the sanitized build.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum SanitizerPolicy {
    Never,
    OnDemand,
    /// Concurrently with the release build.
    Eagerly,
}

impl Builds {
    pub fn from_executable(release: Executable) -> Self {
        let (sanitized, coverage) = Default::default();
        Self {
            release: release.into(),
            source: None,
            is_sanitizer_enabled: false,
            sanitized,
            coverage,
        }
    }

    pub fn build(
        path: &Path,
        judge: JudgeProfile,
        sanitizer: SanitizerPolicy,
        cancellation: CancellationToken,
    ) -> Result<Self, Error> {
        let (context, sanitized) =
            (BuildContext::new(judge, CancellationToken::NEVER), OnceLock::new());
        if sanitizer == SanitizerPolicy::Eagerly {
            sanitized.get_or_init(|| {
                BackgroundBuild::start(path.into(), &context, BuildProfile::Sanitized)
            });
        }
        let release =
            build_program(&context.with_cancellation(cancellation), path, BuildProfile::Release)?;
        Ok(Self {
            source: Some((path.into(), context)),
            is_sanitizer_enabled: sanitizer != SanitizerPolicy::Never,
            sanitized,
            ..Self::from_executable(release.expect("every language has a release build"))
        })
    }

    /// Blocks until the build for `profile` has finished, and starts it if necessary.
    pub fn wait_for_build(
        &self,
        profile: BuildProfile,
        cancellation: CancellationToken,
    ) -> Result<OptionalBuild, Error> {
        let (slot, (path, context)) = match (profile, &self.source) {
            (BuildProfile::Release, _) => return Ok(OptionalBuild::Ready(self.release.clone())),
            (BuildProfile::Sanitized, Some(source)) if self.is_sanitizer_enabled => {
                (&self.sanitized, source)
            }
            (BuildProfile::Coverage, Some(source)) => (&self.coverage, source),
            _ => return Ok(OptionalBuild::Absent),
        };
        slot.get_or_init(|| BackgroundBuild::start(path.clone(), context, profile))
            .wait(cancellation)
    }
}

/// A build on its own thread. Dropping it cancels the build.
#[derive(Debug)]
struct BackgroundBuild {
    shared: Arc<Shared>,
    thread: Option<JoinHandle<()>>,
}

#[derive(Debug, Default)]
struct Shared {
    result: Mutex<Option<OptionalBuild>>,
    finished: Condvar,
    is_cancelled: AtomicBool,
}

impl BackgroundBuild {
    fn start(path: PathBuf, context: &BuildContext, profile: BuildProfile) -> Self {
        let shared = Arc::new(Shared::default());
        let thread = thread::spawn({
            let (shared, context) =
                (shared.clone(), context.with_cancellation(CancellationToken::NEVER));
            move || {
                let context =
                    context.with_cancellation(CancellationToken::new(&shared.is_cancelled));
                let result = match build_program(&context, &path, profile).map_err(Error::from) {
                    Ok(Some(executable)) => OptionalBuild::Ready(executable.into()),
                    Ok(None) => OptionalBuild::Absent,
                    Err(Error::Compile { output, .. }) => {
                        OptionalBuild::Failed(output.lines().next().unwrap_or_default().into())
                    }
                    Err(error) => OptionalBuild::Failed(error.to_string()),
                };
                *lock(&shared.result) = Some(result);
                shared.finished.notify_all();
            }
        });
        Self { shared, thread: Some(thread) }
    }

    fn wait(&self, cancellation: CancellationToken) -> Result<OptionalBuild, Error> {
        let mut result = lock(&self.shared.result);
        loop {
            match &*result {
                Some(build) => return Ok(build.clone()),
                None if cancellation.is_cancelled() => return Err(Error::Interrupted),
                None => {
                    let woken = self.shared.finished.wait_timeout(result, POLL_INTERVAL);
                    result = woken.unwrap_or_else(PoisonError::into_inner).0;
                }
            }
        }
    }
}

impl Drop for BackgroundBuild {
    fn drop(&mut self) {
        self.shared.is_cancelled.store(true, Ordering::Relaxed);
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

//! The state that all builds of one run share.

use std::collections::HashMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use std::time::SystemTime;
use std::{env, fs, io};

use super::cache::{BuildCache, CacheEntry, CacheKey};
use super::directory::{BuildDirectory, run_tool};
use super::manifest::{self, Dependencies};
use crate::files;
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;
use crate::program::exec::{CommandSpec, create_temporary_directory};
use crate::program::judge_profile::JudgeProfile;
use crate::program::source::Source;
use crate::sync::lock;

/// Environment variables that affect a compiler's output, and so are part of every cache key.
const BUILD_VARIABLES: [&str; 12] = [
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "LIBRARY_PATH",
    "LD_RUN_PATH",
    "SDKROOT",
    "JAVA_HOME",
    "CLASSPATH",
    "GOROOT",
    "GOFLAGS",
    "GOOS",
    "GOARCH",
];

/// Any number of threads can build with one context or its clones. Each source file is read once,
/// so a later edit is seen only by a new context.
#[derive(Clone)]
pub struct BuildContext<'a> {
    pub judge: JudgeProfile,
    pub cancellation: CancellationToken<'a>,
    shared: Arc<SharedState>,
}

struct SharedState {
    cache: Option<BuildCache>,
    /// Why a build could not use the cache.
    cache_error: OnceLock<String>,
    start_time: SystemTime,
    sources: Mutex<HashMap<PathBuf, Source>>,
    /// Keeps two threads from running the same build: the second then finds it in the cache.
    build_locks: Mutex<HashMap<CacheKey, Arc<Mutex<()>>>>,
}

impl<'a> BuildContext<'a> {
    pub fn new(judge: JudgeProfile, cancellation: CancellationToken<'a>) -> Self {
        let cache_error = OnceLock::new();
        let cache = BuildCache::open().map_err(|error| cache_error.set(error.to_string())).ok();
        Self { judge, cancellation, shared: SharedState::new(cache, cache_error) }
    }

    #[cfg(test)]
    pub(crate) fn without_cache(judge: JudgeProfile) -> Self {
        let shared = SharedState::new(None, OnceLock::new());
        Self { judge, cancellation: CancellationToken::NEVER, shared }
    }

    #[cfg(test)]
    pub(crate) fn with_cache_at(judge: JudgeProfile, root: &Path) -> Self {
        let shared =
            SharedState::new(Some(BuildCache::open_at(root.into()).unwrap()), OnceLock::new());
        Self { judge, cancellation: CancellationToken::NEVER, shared }
    }

    /// A context with the same source snapshots and another `cancellation`. With
    /// [`CancellationToken::NEVER`] it is `'static`, and can be moved to a background thread.
    pub fn with_cancellation<'b>(&self, cancellation: CancellationToken<'b>) -> BuildContext<'b> {
        BuildContext { judge: self.judge, cancellation, shared: self.shared.clone() }
    }

    /// The contents that `path` had when this context first read it.
    pub(super) fn read_source(&self, path: &Path) -> Result<Source, Error> {
        let mut sources = lock(&self.shared.sources);
        if !sources.contains_key(path) {
            sources.insert(path.into(), Source::read(path)?);
        }
        Ok(sources[path].clone())
    }

    /// Like [`read_source`](Self::read_source), for a file that a tool has just read in place.
    /// Fails if it has changed, as the profiles would then be builds of different programs.
    pub(super) fn read_unchanged_source(&self, path: &Path) -> Result<Source, Error> {
        let snapshot = self.read_source(path)?;
        if Source::read(path)?.bytes != snapshot.bytes {
            let cause = io::Error::other("the file changed during the run");
            return Err(Error::Source(files::Error::at(path)(cause)));
        }
        Ok(snapshot)
    }

    /// Identifies the run that owns this context.
    pub(super) fn get_run_id(&self) -> String {
        format!("{:?}", self.shared.start_time)
    }

    pub(super) fn get_cache_error(&self) -> Option<&str> {
        self.shared.cache_error.get().map(String::as_str)
    }

    /// Returns the cached entry for `key`, or else a directory that `build` has filled: in the
    /// cache if possible, and otherwise among the temporary files.
    pub(super) fn find_or_build(
        &self,
        key: impl Hash,
        build: impl Fn(&mut BuildDirectory) -> Result<(), Error>,
    ) -> Result<CacheEntry, Error> {
        match self.build_in_cache(key, &build) {
            Err(Error::Directory(error)) => {
                self.shared.cache_error.get_or_init(|| error.to_string());
                let directory = create_temporary_directory()?;
                build(&mut self.open_directory(directory.path()))?;
                Ok(CacheEntry::Temporary(directory))
            }
            result => result,
        }
    }

    /// Like [`find_or_build`](Self::find_or_build), but fails with [`Error::Directory`] if the cache is unusable.
    pub(super) fn build_in_cache(
        &self,
        key: impl Hash,
        build: impl Fn(&mut BuildDirectory) -> Result<(), Error>,
    ) -> Result<CacheEntry, Error> {
        let Some(cache) = &self.shared.cache else {
            let cause = io::ErrorKind::NotFound.into();
            return Err(Error::Directory(files::Error::at("the build cache".as_ref())(cause)));
        };
        let key = create_key(key);
        let build_lock = lock(&self.shared.build_locks).entry(key).or_default().clone();
        let _guard = lock(&build_lock);
        if let Some(entry) = cache.find_entry(key) {
            return Ok(entry);
        }
        let pending = cache.begin_entry(key).map_err(Error::Directory)?;
        let mut directory = self.open_directory(pending.directory.path());
        build(&mut directory)?;
        let BuildDirectory { inputs: files, search_candidates, .. } = directory;
        Ok(cache.commit_entry(pending, &Dependencies { files, search_candidates }))
    }

    pub(super) fn find_entry(&self, key: impl Hash) -> Option<CacheEntry> {
        self.shared.cache.as_ref()?.find_entry(create_key(key))
    }

    pub(super) fn open_directory<'b>(&'b self, path: &'b Path) -> BuildDirectory<'b> {
        BuildDirectory::new(path, self.cancellation)
    }

    /// The path and stamp of `tool`, which change when it is replaced or upgraded.
    pub(super) fn identify_tool(tool: &CommandSpec) -> Result<(PathBuf, String), Error> {
        let path = tool.program()?;
        let metadata = fs::metadata(&path).map_err(|error| tool.failed(error))?;
        Ok((path, manifest::create_stamp(&metadata)))
    }

    /// The stdout of `tool` with `argument`. Unlike [`identify_tool`](Self::identify_tool), this detects an
    /// upgrade behind a wrapper such as ccache or rustup.
    pub(super) fn query_version(
        &self,
        tool: &CommandSpec,
        argument: &str,
    ) -> Result<String, Error> {
        let run = run_tool(tool.clone().with([argument]), None, self.cancellation)?;
        Ok(String::from_utf8_lossy(&run.stdout).into())
    }
}

impl SharedState {
    fn new(cache: Option<BuildCache>, cache_error: OnceLock<String>) -> Arc<Self> {
        let (sources, build_locks) = Default::default();
        Arc::new(Self { cache, cache_error, start_time: SystemTime::now(), sources, build_locks })
    }
}

fn create_key(parts: impl Hash) -> CacheKey {
    let values = BUILD_VARIABLES.map(env::var_os);
    let has_relative_path =
        values.iter().flatten().flat_map(env::split_paths).any(|path| path.is_relative());
    CacheKey::new((parts, values, has_relative_path.then(|| env::current_dir().ok())))
}

//! Finished builds, stored in the user's cache directory.
//!
//! Each build runs in a new directory, `<key>-<random>`, and is complete once its manifest exists.
//! The key is a hash of what is known beforehand: source, flags and compiler. The manifest lists
//! the files that the build read and wrote. If any of them has changed, the entry is ignored.
//!
//! An entry in use holds a shared lock, so that no other process evicts it.

use std::fs::{self, DirBuilder, File};
use std::hash::Hash;
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{DirBuilderExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use rustix::fs::{StatVfsMountFlags, statvfs};
use tempfile::TempDir;
use xxhash_rust::xxh3::Xxh3Default;

use super::manifest::{self, Dependencies, list_files};
use crate::files;
use crate::program::exec::TemporaryDirectory;

const MAX_TOTAL_BYTES: u64 = 1 << 30;
const MAX_ENTRY_COUNT: usize = 500;

/// The cache accepts no new entry if its file system has less free space than this.
const MIN_FREE_BYTES: u64 = 512 << 20;

/// A directory is locked just after it is created. If it is unlocked and has no manifest after
/// this long, its build was abandoned.
const ABANDONMENT_AGE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CacheKey(u128);

impl CacheKey {
    pub fn new(parts: impl Hash) -> Self {
        let mut hasher = Xxh3Default::new();
        (env!("CARGO_PKG_VERSION"), parts).hash(&mut hasher);
        Self(hasher.digest128())
    }

    pub fn to_hex(self) -> String {
        format!("{:032x}", self.0)
    }
}

/// The directory of a finished build. It exists for at least as long as this value.
#[derive(Debug)]
pub enum CacheEntry {
    Cached {
        path: PathBuf,
        _lock: SharedLock,
    },
    /// In the cache's directory but without a manifest, as a dependency changed during the build.
    Uncommitted(PendingEntry),
    Temporary(TemporaryDirectory),
}

impl CacheEntry {
    pub fn path(&self) -> &Path {
        match self {
            Self::Cached { path, .. } => path,
            Self::Uncommitted(entry) => entry.directory.path(),
            Self::Temporary(directory) => directory.path(),
        }
    }
}

#[derive(Debug)]
pub struct SharedLock(File);

impl SharedLock {
    fn acquire(directory: &Path) -> io::Result<Self> {
        let file = File::open(directory)?;
        file.try_lock_shared()?;
        Ok(Self(file))
    }
}

impl Drop for SharedLock {
    /// Closing does not release the lock while a newly forked child has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The directory of a build in progress. It is deleted unless it is committed.
#[derive(Debug)]
pub struct PendingEntry {
    pub directory: TempDir,
    lock: SharedLock,
    start_time: SystemTime,
}

#[derive(Debug)]
pub struct BuildCache {
    root: PathBuf,
}

impl BuildCache {
    /// Fails unless the cache directory is private, writable, and allows programs to run.
    pub fn open() -> Result<Self, files::Error> {
        let strategy = etcetera::choose_base_strategy().map_err(io::Error::other);
        Self::open_at(
            strategy.map_err(files::Error::at("~".as_ref()))?.cache_dir().join("twinjudge"),
        )
    }

    pub fn open_at(root: PathBuf) -> Result<Self, files::Error> {
        prepare_root(&root).map_err(files::Error::at(&root))?;
        Ok(Self { root })
    }

    pub fn find_entry(&self, key: CacheKey) -> Option<CacheEntry> {
        let prefix = key.to_hex();
        let has_key = |path: &PathBuf| {
            path.file_name().is_some_and(|name| name.as_bytes().starts_with(prefix.as_bytes()))
        };
        self.list_directories().filter(has_key).find_map(|path| {
            let lock = SharedLock::acquire(&path).ok().filter(|_| manifest::is_current(&path))?;
            // Eviction orders the entries by modification time.
            let _ = lock.0.set_modified(SystemTime::now());
            Some(CacheEntry::Cached { path, _lock: lock })
        })
    }

    pub fn begin_entry(&self, key: CacheKey) -> Result<PendingEntry, files::Error> {
        let create_entry = || {
            let file_system = statvfs(&self.root)?;
            if file_system.f_bavail.saturating_mul(file_system.f_frsize) < MIN_FREE_BYTES {
                return Err(io::Error::other(format!("under {} MiB free", MIN_FREE_BYTES >> 20)));
            }
            let prefix = key.to_hex() + "-";
            let directory = tempfile::Builder::new().prefix(&prefix).tempdir_in(&self.root)?;
            let lock = SharedLock::acquire(directory.path())?;
            Ok(PendingEntry { directory, lock, start_time: SystemTime::now() })
        };
        create_entry().map_err(files::Error::at(&self.root))
    }

    /// Stores a finished build. It stays uncommitted if a dependency changed while it ran.
    pub fn commit_entry(&self, entry: PendingEntry, dependencies: &Dependencies) -> CacheEntry {
        if manifest::write(entry.directory.path(), dependencies, entry.start_time).is_err() {
            return CacheEntry::Uncommitted(entry);
        }
        self.evict_entries();
        CacheEntry::Cached { path: entry.directory.keep(), _lock: entry.lock }
    }

    /// Deletes abandoned builds, and the least recently used entries beyond the limits.
    fn evict_entries(&self) {
        let add_last_use = |path: PathBuf| Some((fs::metadata(&path).ok()?.modified().ok()?, path));
        let mut entries: Vec<_> = self.list_directories().filter_map(add_last_use).collect();
        entries.sort_by(|left, right| right.cmp(left));
        let mut total_bytes = 0;
        for (index, (last_use, path)) in entries.iter().enumerate() {
            total_bytes += list_files(path).iter().map(|(_, file)| file.len()).sum::<u64>();
            let manifest_path = path.join(manifest::FILE_NAME);
            let is_old = last_use.elapsed().is_ok_and(|age| age > ABANDONMENT_AGE);
            let is_over_limit = total_bytes > MAX_TOTAL_BYTES || index >= MAX_ENTRY_COUNT;
            if (is_over_limit || is_old && !manifest_path.exists())
                && let Ok(lock) = File::open(path)
                && lock.try_lock().is_ok()
            {
                // The next eviction retries after a failure.
                let _ = fs::remove_file(manifest_path);
                let _ = fs::remove_dir_all(path);
            }
        }
    }

    fn list_directories(&self) -> impl Iterator<Item = PathBuf> {
        fs::read_dir(&self.root).into_iter().flatten().flatten().map(|entry| entry.path())
    }
}

fn prepare_root(root: &Path) -> io::Result<()> {
    DirBuilder::new().recursive(true).mode(0o700).create(root)?;
    let metadata = fs::metadata(root)?;
    if metadata.uid() != rustix::process::geteuid().as_raw() || metadata.mode() & 0o022 != 0 {
        return Err(io::Error::other("another user can write to it"));
    }
    let forbidden_flags = cfg_select! {
        target_os = "linux" => StatVfsMountFlags::NOEXEC | StatVfsMountFlags::RDONLY,
        _ => StatVfsMountFlags::RDONLY,
    };
    if statvfs(root)?.f_flag.intersects(forbidden_flags) {
        return Err(io::Error::other("it is mounted read-only or noexec"));
    }
    Ok(())
}

#[test]
fn evicts_the_least_recently_used_entry_that_is_not_locked() {
    let root = tempfile::tempdir().unwrap();
    let cache = BuildCache { root: root.path().into() };
    let add_entry = |name: &str, last_use_seconds| {
        let pending = cache.begin_entry(CacheKey::new(name)).unwrap();
        let sparse_file = File::create(pending.directory.path().join("large")).unwrap();
        sparse_file.set_len(MAX_TOTAL_BYTES * 2 / 5).unwrap();
        let entry = cache.commit_entry(pending, &Dependencies::default());
        let last_use = SystemTime::UNIX_EPOCH + Duration::from_secs(last_use_seconds);
        File::open(entry.path()).unwrap().set_modified(last_use).unwrap();
        entry
    };
    let _locked_entry = add_entry("locked", 1);
    for (name, last_use_seconds) in [("old", 2), ("newer", 3), ("newest", 4)] {
        add_entry(name, last_use_seconds);
    }
    let names = ["locked", "old", "newer", "newest"];
    let is_cached = names.map(|name| cache.find_entry(CacheKey::new(name)).is_some());
    assert_eq!(is_cached, [true, false, true, true]);
}

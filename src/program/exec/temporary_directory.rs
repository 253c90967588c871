//! Private temporary directories, which do not accumulate after SIGKILL.
//!
//! A directory is locked while it is in use. The kernel releases the lock when its owner dies, and
//! the next process that creates a directory removes the unlocked ones.

use std::fs::{self, File, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::sync::Once;
use std::{env, io};

use tempfile::TempDir;

use crate::files;
use crate::program::error::Error;

const PREFIX: &str = "twinjudge-tmp-";
const SUFFIX_LENGTH: usize = 12;

/// A directory that is removed when dropped.
#[derive(Debug)]
pub struct TemporaryDirectory {
    directory: TempDir,
    _lock: File,
}

impl TemporaryDirectory {
    pub fn path(&self) -> &Path {
        self.directory.path()
    }
}

/// Creates a private directory among the system's temporary files.
pub fn create_temporary_directory() -> Result<TemporaryDirectory, Error> {
    static REMOVE_STALE: Once = Once::new();
    let parent = env::temp_dir();
    REMOVE_STALE.call_once(|| remove_stale_directories(&parent));
    create_locked_directory(&parent).map_err(files::Error::at(&parent)).map_err(Error::Directory)
}

fn create_locked_directory(parent: &Path) -> io::Result<TemporaryDirectory> {
    let mut builder = tempfile::Builder::new();
    builder.prefix(PREFIX).rand_bytes(SUFFIX_LENGTH).permissions(Permissions::from_mode(0o700));
    // Another process can remove the directory between its creation and its locking.
    loop {
        let directory = builder.tempdir_in(parent)?;
        let lock = match File::open(directory.path()) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
            lock => lock?,
        };
        // On a file system without locks, `remove_stale_directories` cannot lock it either.
        let _ = lock.lock();
        if directory.path().exists() {
            return Ok(TemporaryDirectory { directory, _lock: lock });
        }
    }
}

fn remove_stale_directories(parent: &Path) {
    let own_uid = rustix::process::geteuid().as_raw();
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        if let Some(suffix) = entry.file_name().to_str().and_then(|name| name.strip_prefix(PREFIX))
            && suffix.len() == SUFFIX_LENGTH
            && entry.metadata().is_ok_and(|it| it.is_dir() && it.uid() == own_uid)
            && let Ok(lock) = File::open(entry.path())
            && lock.try_lock().is_ok()
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[test]
fn only_unlocked_directories_with_a_generated_name_are_removed() {
    let parent = tempfile::tempdir().unwrap();
    let in_use = create_locked_directory(parent.path()).unwrap();
    let [stale, unrelated] = ["twinjudge-tmp-0123456789ab", "twinjudge-tmp-notes"].map(|name| {
        fs::create_dir_all(parent.path().join(name).join("nested")).unwrap();
        parent.path().join(name)
    });
    remove_stale_directories(parent.path());
    assert_eq!([in_use.path(), &stale, &unrelated].map(Path::exists), [true, false, true]);
}

//! The list of files that a cached build depends on, each with a stamp of its state.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, Metadata};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use walkdir::WalkDir;

pub const FILE_NAME: &str = "manifest";

/// The stamp of a path at which there is no file.
const ABSENT: &str = "absent";

/// The resolution of timestamps on file systems that store no fraction of a second.
const COARSE_RESOLUTION: Duration = Duration::from_secs(2);

/// The paths outside its own directory that a build depends on.
#[derive(Default)]
pub struct Dependencies {
    /// Files that it read.
    pub files: BTreeSet<PathBuf>,
    /// Paths that it may have searched. A new file at one of these could shadow one of `files`.
    pub search_candidates: BTreeSet<PathBuf>,
}

/// Writes the manifest of the build in `directory`, which began at `start_time`.
///
/// Fails if a dependency may have changed since then, as the build might have read either version.
pub fn write(
    directory: &Path,
    dependencies: &Dependencies,
    start_time: SystemTime,
) -> io::Result<()> {
    let mut manifest = Vec::new();
    let mut add_record = |path: &Path, stamp: &str| {
        manifest.extend([path.as_os_str().as_bytes(), b"\0", stamp.as_bytes(), b"\0"].concat());
    };
    let paths = dependencies.files.union(&dependencies.search_candidates);
    for path in paths.filter(|path| !path.starts_with(directory)) {
        match fs::metadata(path) {
            Ok(metadata) if may_have_changed_since(&metadata, start_time) => {
                return Err(io::Error::other(format!("{} changed", path.display())));
            }
            Ok(metadata) => add_record(path, &create_stamp(&metadata)),
            Err(error) if dependencies.files.contains(path) => return Err(error),
            Err(_) => add_record(path, ABSENT),
        }
    }
    for (path, metadata) in list_files(directory) {
        add_record(&path, &create_stamp(&metadata));
    }
    let partial_path = directory.join("manifest.part");
    fs::write(&partial_path, manifest)?;
    fs::rename(partial_path, directory.join(FILE_NAME))
}

/// Whether `directory` has a manifest, and every path in it still has its recorded stamp.
pub fn is_current(directory: &Path) -> bool {
    fs::read(directory.join(FILE_NAME)).is_ok_and(|manifest| {
        parse_records(&manifest).all(|(path, recorded_stamp)| {
            let current_stamp = fs::metadata(path).map(|metadata| create_stamp(&metadata));
            current_stamp.as_deref().unwrap_or(ABSENT).as_bytes() == recorded_stamp
        })
    })
}

/// The dependencies that the manifest in `directory` records.
pub fn read_dependencies(directory: &Path) -> io::Result<Dependencies> {
    let manifest = fs::read(directory.join(FILE_NAME))?;
    let mut dependencies = Dependencies::default();
    for (path, stamp) in parse_records(&manifest).filter(|(path, _)| !path.starts_with(directory)) {
        let Dependencies { files, search_candidates } = &mut dependencies;
        if stamp == ABSENT.as_bytes() { search_candidates } else { files }.insert(path.into());
    }
    Ok(dependencies)
}

fn parse_records(manifest: &[u8]) -> impl Iterator<Item = (&Path, &[u8])> {
    let mut fields = manifest.split(|&byte| byte == 0);
    std::iter::from_fn(move || Some((Path::new(OsStr::from_bytes(fields.next()?)), fields.next()?)))
}

fn may_have_changed_since(metadata: &Metadata, time: SystemTime) -> bool {
    let nanoseconds = metadata.ctime_nsec() as u32;
    let change_time =
        SystemTime::UNIX_EPOCH + Duration::new(metadata.ctime().max(0) as u64, nanoseconds);
    change_time + if nanoseconds == 0 { COARSE_RESOLUTION } else { Duration::ZERO } > time
}

/// A string that changes whenever the file does. Unlike `mtime`, `ctime` cannot be restored.
pub fn create_stamp(metadata: &Metadata) -> String {
    let (size, inode) = (metadata.size(), metadata.ino());
    format!("{size} {inode} {}.{}", metadata.ctime(), metadata.ctime_nsec())
}

/// Every file in `directory` and its subdirectories.
pub fn list_files(directory: &Path) -> Vec<(PathBuf, Metadata)> {
    let paths = WalkDir::new(directory).into_iter().flatten().map(|entry| entry.path().to_owned());
    let files = paths.filter_map(|path| fs::metadata(&path).ok().map(|metadata| (path, metadata)));
    files.filter(|(_, metadata)| metadata.is_file()).collect()
}

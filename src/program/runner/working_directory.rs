//! The private directory of a run, and the files that a request puts in it and takes from it.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::symlink;
use std::path::{Component, Path};

use super::request::Request;
use crate::files;
use crate::program::error::Error;
use crate::program::exec::{Limit, Run, TemporaryDirectory, create_temporary_directory};

const MAX_FEEDBACK_BYTES: usize = 1 << 20;

pub struct WorkingDirectory {
    directory: TemporaryDirectory,
    /// The names of the symbolic links to the user's files, which persist between runs.
    links: HashSet<OsString>,
}

impl WorkingDirectory {
    /// Creates a directory that is empty, or has a link to each entry of `mirrored`.
    pub fn create(mirrored: Option<&Path>) -> Result<Self, Error> {
        let directory = create_temporary_directory()?;
        let mut links = HashSet::new();
        for entry in mirrored.map(fs::read_dir).transpose()?.into_iter().flatten() {
            let entry = entry?;
            symlink(entry.path(), directory.path().join(entry.file_name()))?;
            links.insert(entry.file_name());
        }
        Ok(Self { directory, links })
    }

    pub fn get_path(&self) -> &Path {
        self.directory.path()
    }

    /// Writes the files of `request`, and creates the parent directories of those that it reads.
    pub fn prepare_files(&mut self, request: Request) -> Result<(), Error> {
        let result =
            request.list_file_names().try_for_each(|name| self.reserve_name(name.as_ref()));
        let write_file =
            |&(name, contents)| fs::write(self.get_path().join::<&str>(name), contents);
        result
            .and_then(|()| request.files.iter().try_for_each(write_file))
            .map_err(files::Error::at(self.get_path()))
            .map_err(Error::Directory)
    }

    /// Ensures that a write to `name` stays inside this directory.
    fn reserve_name(&mut self, name: &Path) -> io::Result<()> {
        let mut components = name.components().filter(|&it| it != Component::CurDir);
        let first =
            components.next().filter(|_| components.all(is_normal)).filter(|&it| is_normal(it));
        let Some(first) = first.map(Component::as_os_str) else {
            let message = format!("the file name {name:?} must be a relative path without `..`");
            return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        };
        if self.links.remove(first) {
            fs::remove_file(self.get_path().join(first))?;
        }
        match name.parent().filter(|parent| !parent.is_empty()) {
            Some(parent) => fs::create_dir_all(self.get_path().join(parent)),
            None => Ok(()),
        }
    }

    /// Copies the feedback file and the output file of `request` into `run`.
    pub fn collect_files(&self, request: Request, run: &mut Run) -> io::Result<()> {
        if let Some(name) = request.feedback {
            run.stderr.extend(self.read_prefix(name, MAX_FEEDBACK_BYTES)?);
        }
        if let Some(name) = request.output_file {
            run.stdout = self.read_prefix(name, request.output_limit.saturating_add(1))?;
            if run.stdout.len() > request.output_limit {
                run.exceeded = Some(Limit::Output);
            }
        }
        Ok(())
    }

    /// Anything but a regular file is empty: opening a FIFO would block.
    fn read_prefix(&self, name: &str, limit: usize) -> io::Result<Vec<u8>> {
        let (path, mut bytes) = (self.get_path().join(name), Vec::new());
        if path.is_file() {
            File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
        }
        Ok(bytes)
    }

    /// Removes everything that a run has created.
    pub fn clear(&self) -> io::Result<()> {
        fs::read_dir(self.get_path())?.try_for_each(|entry| {
            let entry = entry?;
            match entry.file_type()? {
                kind if kind.is_symlink() && self.links.contains(&entry.file_name()) => Ok(()),
                kind if kind.is_dir() => fs::remove_dir_all(entry.path()),
                _ => fs::remove_file(entry.path()),
            }
        })
    }
}

fn is_normal(component: Component) -> bool {
    matches!(component, Component::Normal(_))
}

#[test]
fn a_mirror_never_writes_through_to_a_named_file_of_the_user() {
    use super::request::ExecutionMode;
    use crate::program::exec::TimeLimits;

    let user_directory = tempfile::tempdir().unwrap();
    let names = ["in.txt", "out.txt", "other.txt"];
    names.iter().for_each(|name| fs::write(user_directory.path().join(name), "user").unwrap());
    let read_files =
        |path: &Path| names.map(|name| fs::read_to_string(path.join(name)).unwrap_or_default());
    let mut mirror = WorkingDirectory::create(Some(user_directory.path())).unwrap();
    let request = Request {
        files: &[("./in.txt", b"input")],
        output_file: Some("out.txt"),
        ..Request::new(b"", ExecutionMode::Spawn, TimeLimits::uniform(Default::default()))
    };
    mirror.prepare_files(request).unwrap();
    assert_eq!(read_files(mirror.get_path()), ["input", "", "user"]);
    fs::write(mirror.get_path().join("out.txt"), "output").unwrap();
    mirror.clear().unwrap();
    assert_eq!(read_files(mirror.get_path()), ["", "", "user"]);
    drop(mirror);
    assert_eq!(read_files(user_directory.path()), ["user"; 3]);
}

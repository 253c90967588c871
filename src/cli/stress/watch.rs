//! Detects that a file was saved. It watches directories, as many editors save by renaming.

use std::collections::{HashMap, HashSet};
use std::path::{self, Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, Result};
use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};
use twinjudge::stress::scan_dependencies;

/// One save is several events, and ends when there has been none for this long.
const DEBOUNCE_INTERVAL: Duration = Duration::from_millis(10);
const SIGNAL_POLL_INTERVAL: Duration = Duration::from_millis(50);

/// A header can also be found through a flag, so any file with one of these might fix a failed build.
const HEADER_EXTENSIONS: [&str; 5] = ["h", "hh", "hpp", "inc", "rs"];

/// What must be rebuilt when a file changes.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Scope {
    Solution,
    /// The solution, and also the spec and the jury.
    Problem,
}

#[derive(Default)]
struct Filter {
    scopes: HashMap<PathBuf, Scope>,
    includes_headers: bool,
}

impl Filter {
    fn get_scope(&self, path: &Path) -> Option<Scope> {
        let is_header = path
            .extension()
            .is_some_and(|extension| HEADER_EXTENSIONS.iter().any(|header| extension == *header));
        self.scopes
            .get(path)
            .copied()
            .or((self.includes_headers && is_header).then_some(Scope::Problem))
    }
}

pub struct FileWatcher {
    watcher: RecommendedWatcher,
    directories: HashSet<PathBuf>,
    filter: Arc<Mutex<Filter>>,
    changes: Receiver<Scope>,
}

impl FileWatcher {
    /// A save of a watched file sets `interrupt`.
    pub fn new(interrupt: Arc<AtomicBool>) -> Result<Self> {
        let (filter, (sender, changes)) = (Arc::<Mutex<Filter>>::default(), mpsc::channel());
        let shared_filter = filter.clone();
        let handle_event = move |event: notify::Result<Event>| {
            let scope = match event {
                Ok(event) if !event.need_rescan() => {
                    event.paths.iter().filter_map(|path| lock(&shared_filter).get_scope(path)).max()
                }
                // Events were lost, so any file may have changed.
                _ => Some(Scope::Problem),
            };
            if let Some(scope) = scope {
                interrupt.store(true, Ordering::SeqCst);
                let _ = sender.send(scope);
            }
        };
        let kinds = EventKindMask::CREATE
            | EventKindMask::MODIFY_DATA
            | EventKindMask::MODIFY_NAME
            | EventKindMask::ACCESS_CLOSE;
        let watcher =
            RecommendedWatcher::new(handle_event, Config::default().with_event_kinds(kinds))
                .context("cannot watch files")?;
        Ok(Self { watcher, directories: HashSet::new(), filter, changes })
    }

    /// Watches `path`, the headers and modules that it names, and the same for its visible files if it
    /// is a directory.
    pub fn add_file(&mut self, path: &Path, scope: Scope) -> Result<()> {
        for entry in path.read_dir().into_iter().flatten().flatten() {
            if entry.path().is_file() && !entry.file_name().as_encoded_bytes().starts_with(b".") {
                self.add_file(&entry.path(), scope)?;
            }
        }
        self.add_path(path, scope)?;
        scan_dependencies(path).iter().try_for_each(|dependency| self.add_path(dependency, scope))
    }

    /// Watches `path`, which need not exist yet, and the target if it is a symbolic link.
    fn add_path(&mut self, path: &Path, scope: Scope) -> Result<()> {
        let absolute = path::absolute(path)?;
        let directory = absolute.parent().and_then(|parent| parent.canonicalize().ok());
        let link =
            directory.zip(absolute.file_name()).map(|(directory, name)| directory.join(name));
        for path in link.into_iter().chain(absolute.canonicalize()) {
            if let Some(directory) =
                path.parent().filter(|directory| self.directories.insert(directory.into()))
            {
                self.watcher
                    .watch(directory, RecursiveMode::NonRecursive)
                    .with_context(|| format!("cannot watch {}", directory.display()))?;
            }
            lock(&self.filter)
                .scopes
                .entry(path)
                .and_modify(|old| *old = scope.max(*old))
                .or_insert(scope);
        }
        Ok(())
    }

    /// Blocks until a watched file has been saved, or returns `None` once `should_stop`.
    pub fn wait_for_change(
        &self,
        includes_headers: bool,
        should_stop: impl Fn() -> bool,
    ) -> Option<Scope> {
        lock(&self.filter).includes_headers = includes_headers;
        let mut scope = None;
        while !should_stop() {
            match self.changes.recv_timeout(if scope.is_some() {
                DEBOUNCE_INTERVAL
            } else {
                SIGNAL_POLL_INTERVAL
            }) {
                Ok(change) => scope = scope.max(Some(change)),
                Err(_) if scope.is_some() => return scope,
                Err(_) => {}
            }
        }
        None
    }
}

fn lock(filter: &Mutex<Filter>) -> MutexGuard<'_, Filter> {
    filter.lock().unwrap_or_else(PoisonError::into_inner)
}

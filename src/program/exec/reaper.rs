//! Ensures that no process started by a program outlives its run.
//!
//! Each run leads a process group, which one signal kills. On Linux, a process that has left its
//! group becomes a child of this process when its parent exits, and is killed then. That attribute
//! belongs to the whole process, so this state does too. It holds only live processes.

use std::fs::File;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, OnceLock, RwLock};

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::procfs;
use crate::sync::lock;

/// Set by `adopt_orphans`: the open list of the main thread's children, if the kernel has one.
static CHILDREN_FILE: OnceLock<Option<File>> = OnceLock::new();

/// Read-locked from the creation of a child until its registration, and write-locked to kill orphans.
static SPAWN_LOCK: RwLock<()> = RwLock::new(());

/// The processes that are not orphans. Nor are the members of their groups.
struct Registry {
    /// The group leaders of runs and of servers.
    leaders: Vec<Pid>,
    /// Children from before `adopt_orphans`, such as the `tee` of `> >(tee log)`.
    inherited: Vec<Pid>,
    detached: Vec<Child>,
}

fn lock_registry() -> MutexGuard<'static, Registry> {
    static REGISTRY: Mutex<Registry> =
        Mutex::new(Registry { leaders: Vec::new(), inherited: Vec::new(), detached: Vec::new() });
    lock(&REGISTRY)
}

/// Makes this process inherit, and kill, the processes that a solution detaches (Linux only).
///
/// It applies to the whole process. Afterwards, a child of your own must either stay in your process
/// group, as it does by default, or be started with `spawn_detached`.
pub fn adopt_orphans() {
    CHILDREN_FILE.get_or_init(|| {
        lock_registry().inherited = procfs::list_children(process::getpid());
        File::open(procfs::get_own_children_path()).ok()
    });
    #[cfg(target_os = "linux")]
    let _ = process::set_child_subreaper(Some(process::getpid()));
}

/// Starts `command` in a new process group, which may outlive this process and is never killed as an
/// orphan. A later call reaps it.
pub fn spawn_detached(command: &mut Command) -> io::Result<()> {
    let _guard = SPAWN_LOCK.read();
    let child = command.process_group(0).spawn()?;
    let detached = &mut lock_registry().detached;
    detached.retain_mut(|child| matches!(child.try_wait(), Ok(None)));
    detached.push(child);
    Ok(())
}

/// Registers the group leader that `start` returns.
pub fn register_group(start: impl FnOnce() -> io::Result<Pid>) -> io::Result<Pid> {
    let _guard = SPAWN_LOCK.read();
    start().inspect(|&leader| lock_registry().leaders.push(leader))
}

pub fn kill_group(leader: Pid) {
    // Either call fails if no process is left to kill.
    let _ = process::kill_process_group(leader, Signal::KILL);
    let _ = process::kill_process(leader, Signal::KILL);
}

pub fn unregister_group(leader: Pid) {
    lock_registry().leaders.retain(|&other| other != leader);
}

/// Unregisters the process group of `leader`, then kills and reaps every unregistered child.
pub fn reap_orphans(leader: Pid) {
    unregister_group(leader);
    if list_orphans().is_empty() {
        return;
    }
    let _guard = SPAWN_LOCK.write();
    // Killing an orphan makes its children orphans in turn.
    loop {
        let mut orphans = list_orphans();
        orphans.retain(|&pid| process::kill_process(pid, Signal::KILL).is_ok());
        if orphans.is_empty() {
            return;
        }
        for orphan in orphans {
            let _ = process::waitpid(Some(orphan), WaitOptions::empty());
        }
    }
}

fn list_orphans() -> Vec<Pid> {
    let Some(children_file) = CHILDREN_FILE.get() else { return Vec::new() };
    // Locked first, so that a leader cannot be unregistered after it was listed.
    let registry = lock_registry();
    let mut buffer = [0; 2048];
    let mut children =
        match children_file.as_ref().map(|file| rustix::io::pread(file, &mut buffer, 0)) {
            Some(Ok(length)) if length < buffer.len() => {
                procfs::parse_pids(&String::from_utf8_lossy(&buffer[..length]))
            }
            _ => procfs::list_children(process::getpid()),
        };
    let is_registered = |pid: Pid| {
        registry.leaders.contains(&pid)
            || registry.inherited.contains(&pid)
            || registry.detached.iter().any(|child| Pid::from_child(child) == pid)
    };
    let is_exempt_group = |group| is_registered(group) || group == process::getpgrp();
    children.retain(|&pid| {
        !is_registered(pid) && process::getpgid(Some(pid)).is_ok_and(|it| !is_exempt_group(it))
    });
    children
}

//! Reads the state of running processes from Linux's `/proc`. On other systems it finds none.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};
use rustix::process::{Pid, getpid};

use super::sys::get_process_cpu_time;

/// One sample of a process and its descendants.
#[derive(Clone, Copy, Default)]
pub struct TreeUsage {
    pub cpu: Duration,
    pub resident_bytes: u64,
    /// Whether any thread is runnable or waiting for a disk. A process that has exited also counts
    /// as busy, so that the delay in noticing its exit is not charged to it.
    pub is_busy: bool,
}

/// Measures `pid` without its descendants, and with only the state of its main thread.
pub fn measure_process(pid: Pid) -> Option<TreeUsage> {
    let stat = Stat::read(&get_process_path(pid))?;
    Some(TreeUsage {
        // `stat` has a resolution of 10 ms, which is too coarse for the shortest limits.
        cpu: get_process_cpu_time(pid).unwrap_or(stat.cpu) + stat.reaped_children_cpu,
        resident_bytes: stat.resident_bytes,
        is_busy: stat.is_busy,
    })
}

/// Without `/proc` a process is never busy, so all of its wall time counts as idle time.
pub fn measure_tree(root: Pid) -> TreeUsage {
    let Some(root_stat) = Stat::read(&get_process_path(root)) else {
        return TreeUsage { is_busy: get_process_path(getpid()).exists(), ..TreeUsage::default() };
    };
    let mut usage = TreeUsage { is_busy: root_stat.has_exited, ..TreeUsage::default() };
    for pid in list_tree(root) {
        let Some(process) = measure_process(pid) else { continue };
        usage.cpu += process.cpu;
        usage.resident_bytes += process.resident_bytes;
        usage.is_busy = usage.is_busy
            || list_threads(pid).filter_map(|path| Stat::read(&path)).any(|stat| stat.is_busy);
    }
    usage
}

/// Whether a thread in the tree of `root` is blocked, with no timeout, on the pipe with `inode`.
pub fn is_blocked_on_pipe(root: Pid, inode: u64) -> bool {
    list_tree(root)
        .into_iter()
        .any(|pid| list_threads(pid).any(|path| is_thread_blocked(&path, inode) == Some(true)))
}

#[cfg(target_os = "linux")]
fn is_thread_blocked(thread: &Path, inode: u64) -> Option<bool> {
    use std::os::unix::fs::MetadataExt;

    // The number of the current system call, then its arguments in hexadecimal.
    let line = fs::read_to_string(thread.join("syscall")).ok()?;
    let (number, arguments) = line.split_once(" 0x")?;
    let get_argument = |index| u64::from_str_radix(arguments.split(" 0x").nth(index)?, 16).ok();
    let descriptor = get_argument(0)?;
    Some(match number.parse().ok()? {
        libc::SYS_read | libc::SYS_readv | libc::SYS_write | libc::SYS_writev => {
            let file = fs::metadata(thread.join(format!("fd/{descriptor}"))).ok()?;
            file.ino() == inode && file.mode() & libc::S_IFMT == libc::S_IFIFO
        }
        libc::SYS_epoll_pwait if get_argument(3)? as i32 == -1 => {
            let targets = fs::read_to_string(thread.join(format!("fdinfo/{descriptor}"))).ok()?;
            targets.contains(&format!(" ino:{inode:x} "))
        }
        _ => false,
    })
}

#[cfg(not(target_os = "linux"))]
fn is_thread_blocked(_: &Path, _: u64) -> Option<bool> {
    None
}

/// The file that lists the children of this process's main thread, which inherits orphans.
pub fn get_own_children_path() -> PathBuf {
    format!("/proc/{0}/task/{0}/children", getpid()).into()
}

pub fn parse_pids(text: &str) -> Vec<Pid> {
    text.split_whitespace().filter_map(|number| Pid::from_raw(number.parse().ok()?)).collect()
}

pub fn list_children(parent: Pid) -> Vec<Pid> {
    // The `children` files are a kernel option. Without them, every process has to be read.
    static HAS_CHILDREN_FILES: LazyLock<bool> = LazyLock::new(|| get_own_children_path().exists());
    if *HAS_CHILDREN_FILES {
        let lists = list_threads(parent).flat_map(|path| fs::read_to_string(path.join("children")));
        return parse_pids(&lists.collect::<String>());
    }
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let pids = entries.flat_map(|entry| parse_pids(&entry.file_name().to_string_lossy()));
    pids.filter(|&pid| {
        Stat::read(&get_process_path(pid)).is_some_and(|it| it.parent == Some(parent))
    })
    .collect()
}

fn list_tree(root: Pid) -> Vec<Pid> {
    let mut pids = vec![root];
    let mut index = 0;
    while let Some(&pid) = pids.get(index) {
        pids.extend(list_children(pid));
        index += 1;
    }
    pids
}

fn get_process_path(pid: Pid) -> PathBuf {
    format!("/proc/{pid}").into()
}

fn list_threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(get_process_path(pid).join("task"));
    entries.into_iter().flatten().flatten().map(|entry| entry.path())
}

/// The `stat` file of a process or a thread.
struct Stat {
    is_busy: bool,
    has_exited: bool,
    parent: Option<Pid>,
    cpu: Duration,
    reaped_children_cpu: Duration,
    resident_bytes: u64,
}

impl Stat {
    fn read(directory: &Path) -> Option<Self> {
        let line = fs::read(directory.join("stat")).ok()?;
        let line = String::from_utf8_lossy(&line);
        // Fields are numbered as in `man proc`. The second is a name, which can contain anything.
        let fields: Vec<_> = line.rsplit_once(") ")?.1.split(' ').collect();
        let get_field = |number: usize| fields.get(number - 3)?.parse::<u64>().ok();
        let get_time = |number: usize| {
            let ticks = get_field(number)? + get_field(number + 1)?;
            Some(Duration::from_millis(1000 * ticks / clock_ticks_per_second()))
        };
        Some(Self {
            is_busy: matches!(fields[0], "R" | "D"),
            // The main thread can exit before the others.
            has_exited: matches!(fields[0], "Z" | "X") && get_field(20)? <= 1,
            parent: Pid::from_raw(get_field(4)? as i32),
            cpu: get_time(14)?,
            reaped_children_cpu: get_time(16)?,
            resident_bytes: get_field(24)? * page_size() as u64,
        })
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_exited_process_is_not_idle() {
    use rustix::process::{WaitId, WaitIdOptions, waitid};
    let mut child = std::process::Command::new("true").spawn().unwrap();
    let pid = Pid::from_child(&child);
    waitid(WaitId::Pid(pid), WaitIdOptions::EXITED | WaitIdOptions::NOWAIT).unwrap();
    assert!(measure_tree(pid).is_busy);
    child.wait().unwrap();
    assert!(measure_tree(pid).is_busy);
}

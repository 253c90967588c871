//! The system calls that start and reap a child, where the standard library's are unsuitable.
//!
//! `Command::spawn` blocks until the child's `exec`. If a stop signal arrives just as the child leaves
//! this process group, `fg` never continues it, and that call never returns. Here the parent
//! continues a child that is late. On Linux the child shares the parent's memory until its `exec`, so
//! the cost of a start does not depend on the parent's size.

#![allow(unsafe_code)]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::io::{self, Read};
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;
use std::ptr;
use std::time::Duration;

use rustix::process::{self, Pid, Resource, Rlimit, Signal};
use rustix::stdio::{dup2_stderr, dup2_stdin, dup2_stdout};

use super::executor::Exit;
use super::poll::{TICK, wait_readable};

/// The parameters of a child, prepared in advance because the child must not allocate.
pub struct ChildSetup<'a> {
    pub program: &'a CStr,
    pub arguments: Vec<&'a CStr>,
    pub environment: Vec<&'a CStr>,
    pub directory: Option<&'a CStr>,
    pub stdio: [BorrowedFd<'a>; 3],
    /// Soft limits. Each is clamped to the hard limit.
    pub resource_limits: &'a [(Resource, u64)],
    /// On Linux, whether the child is killed when the thread that started it exits.
    pub dies_with_thread: bool,
}

struct ChildContext<'a> {
    setup: &'a ChildSetup<'a>,
    arguments: Vec<*const c_char>,
    environment: Vec<*const c_char>,
    parent: Pid,
    /// Closed by a successful `exec`. Otherwise the child writes `errno` to it.
    error_writer: BorrowedFd<'a>,
}

/// Starts a child as the leader of a new process group, and waits for its `exec`.
pub fn start_child(setup: &ChildSetup) -> io::Result<Pid> {
    let get_pointers =
        |strings: &[&CStr]| strings.iter().map(|it| it.as_ptr()).chain([ptr::null()]).collect();
    let (mut error_reader, error_writer) = io::pipe()?;
    let context = ChildContext {
        setup,
        arguments: get_pointers(&setup.arguments),
        environment: get_pointers(&setup.environment),
        parent: process::getpid(),
        // SAFETY: only the child uses this descriptor, and it gets its own copy of the table.
        error_writer: unsafe { BorrowedFd::borrow_raw(error_writer.as_raw_fd()) },
    };
    let mut stack = [MaybeUninit::<u128>::uninit(); 4096];
    // SAFETY: every path below waits, before `context` and `stack` are dropped, until the child has
    // called `exec` (end of file on the pipe) or has been reaped.
    let pid = unsafe { create_process(&context, &mut stack) }?;
    drop(error_writer);

    let descriptor = Some(error_reader.as_fd());
    while !matches!(wait_readable([descriptor], 4 * TICK), Ok([true])) {
        let _ = process::kill_process(pid, Signal::CONT);
    }
    let mut errno = [0; 4];
    if error_reader.read_exact(&mut errno).is_err() {
        return Ok(pid);
    }
    let _ = reap_child(pid);
    Err(io::Error::from_raw_os_error(i32::from_ne_bytes(errno)))
}

/// # Safety
/// `context` and `stack` must stay valid and unmodified until the child calls `exec` or exits.
unsafe fn create_process(
    context: &ChildContext,
    stack: &mut [MaybeUninit<u128>],
) -> io::Result<Pid> {
    let argument = ptr::from_ref(context).cast_mut().cast();
    let (mut all_signals, mut old_mask) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: each signal set is initialized before it is read. With all signals blocked, no handler
    // of this process runs in the child, which makes only system calls: it neither allocates nor
    // takes a lock. The stack pointer is the aligned end of `stack`.
    unsafe {
        libc::sigfillset(all_signals.as_mut_ptr());
        libc::pthread_sigmask(libc::SIG_SETMASK, all_signals.as_ptr(), old_mask.as_mut_ptr());
        let pid = cfg_select! {
            target_os = "linux" => {{
                let stack_end = stack.as_mut_ptr_range().end.cast();
                libc::clone(run_child, stack_end, libc::CLONE_VM | libc::SIGCHLD, argument)
            }}
            _ => {{
                let _ = stack;
                let pid = libc::fork();
                if pid == 0 { run_child(argument) } else { pid }
            }}
        };
        let pid = Pid::from_raw(pid.max(0)).ok_or_else(io::Error::last_os_error);
        libc::pthread_sigmask(libc::SIG_SETMASK, old_mask.as_ptr(), ptr::null_mut());
        pid
    }
}

extern "C" fn run_child(context: *mut c_void) -> c_int {
    // SAFETY: `create_process` passes a `ChildContext` that outlives this function.
    let context = unsafe { &*context.cast::<ChildContext>() };
    let error = configure_child(context).err().unwrap_or_else(|| {
        let ChildContext { setup, arguments, environment, .. } = context;
        reset_signals();
        // SAFETY: both arrays end in a null pointer, and point to the strings of `setup`.
        unsafe { libc::execve(setup.program.as_ptr(), arguments.as_ptr(), environment.as_ptr()) };
        io::Error::last_os_error()
    });
    let errno = error.raw_os_error().unwrap_or(libc::EINVAL);
    let _ = rustix::io::write(context.error_writer, &errno.to_ne_bytes());
    // SAFETY: this ends the child at once, without running the parent's exit handlers.
    unsafe { libc::_exit(127) }
}

fn configure_child(&ChildContext { setup, parent, .. }: &ChildContext) -> io::Result<()> {
    process::setpgid(None, None)?;
    let [stdin, stdout, stderr] = setup.stdio;
    dup2_stdin(stdin)?;
    dup2_stdout(stdout)?;
    dup2_stderr(stderr)?;
    if let Some(directory) = setup.directory {
        process::chdir(directory)?;
    }
    for &(resource, limit) in setup.resource_limits {
        let Rlimit { maximum, .. } = process::getrlimit(resource);
        let current = Some(limit.min(maximum.unwrap_or(u64::MAX)));
        process::setrlimit(resource, Rlimit { current, maximum })?;
    }
    if setup.dies_with_thread {
        #[cfg(target_os = "linux")]
        process::set_parent_process_death_signal(Some(Signal::KILL))?;
    }
    // A parent that died before that call sends no signal.
    if process::getppid() != Some(parent) {
        return Err(rustix::io::Errno::SRCH.into());
    }
    Ok(())
}

/// Restores the default action of every standard signal, and unblocks all signals. Rust ignores
/// SIGPIPE, which `exec` would preserve.
fn reset_signals() {
    let mut no_signals = MaybeUninit::uninit();
    // SAFETY: these are async-signal-safe, and `no_signals` is initialized before it is read.
    unsafe {
        for signal in (1..32).filter(|signal| ![libc::SIGKILL, libc::SIGSTOP].contains(signal)) {
            libc::signal(signal, libc::SIG_DFL);
        }
        libc::sigemptyset(no_signals.as_mut_ptr());
        libc::sigprocmask(libc::SIG_SETMASK, no_signals.as_ptr(), ptr::null_mut());
    }
}

/// Waits for the child `pid` to exit. After this, `pid` may be assigned to another process.
pub fn reap_child(pid: Pid) -> io::Result<Exit> {
    let mut status = 0;
    // SAFETY: `rusage` consists of integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: both pointers are to live values of the types that `wait4` writes.
    while unsafe { libc::wait4(pid.as_raw_pid(), &mut status, 0, &mut usage) } < 0 {
        let error = io::Error::last_os_error();
        if error.kind() != io::ErrorKind::Interrupted {
            return Err(error);
        }
    }
    let convert = |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
    Ok(Exit {
        status: ExitStatus::from_raw(status),
        cpu: convert(usage.ru_utime) + convert(usage.ru_stime),
        peak_bytes: get_peak_bytes(&usage),
        is_spawned: true,
    })
}

/// The peak resident size of this process.
#[cfg(target_os = "linux")]
pub fn get_own_peak_bytes() -> u64 {
    // SAFETY: `rusage` consists of integers, for which zero is valid.
    let mut usage: libc::rusage = unsafe { std::mem::zeroed() };
    // SAFETY: the pointer is to a live `rusage`.
    unsafe { libc::getrusage(libc::RUSAGE_SELF, &mut usage) };
    get_peak_bytes(&usage)
}

fn get_peak_bytes(usage: &libc::rusage) -> u64 {
    usage.ru_maxrss as u64 * if cfg!(target_vendor = "apple") { 1 } else { 1024 }
}

/// The CPU time of all threads of the process `pid`.
#[cfg(target_os = "linux")]
pub fn get_process_cpu_time(pid: Pid) -> Option<Duration> {
    let mut clock = 0;
    let mut time = MaybeUninit::<libc::timespec>::uninit();
    // SAFETY: both pointers are to live values, and `time` is read only after it has been written.
    let time = unsafe {
        (libc::clock_getcpuclockid(pid.as_raw_pid(), &mut clock) == 0
            && libc::clock_gettime(clock, time.as_mut_ptr()) == 0)
            .then(|| time.assume_init())?
    };
    Some(Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

#[cfg(not(target_os = "linux"))]
pub fn get_process_cpu_time(_: Pid) -> Option<Duration> {
    None
}

/// Sets the capacity of `pipe` to `PIPE_BYTES`. Past the user's quota it keeps its default capacity.
#[cfg(target_os = "linux")]
pub fn enlarge_pipe(pipe: BorrowedFd) {
    // SAFETY: `F_SETPIPE_SZ` takes an integer, and `pipe` is open.
    unsafe {
        libc::fcntl(pipe.as_raw_fd(), libc::F_SETPIPE_SZ, super::capture::PIPE_BYTES as c_int)
    };
}

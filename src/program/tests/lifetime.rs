//! What happens to processes, descriptors and directories after their runs. These properties belong
//! to the whole process, so each test starts this test executable again to run its body.

use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use super::{
    GENEROUS_TIME, MEMORY_LIMIT, MODES, build_source, create_runner, is_available, run_request,
};
use crate::program::{
    Executable, ExecutionMode, Request, Runner, adopt_orphans, create_temporary_directory,
    spawn_detached,
};

const PARAMETER_VARIABLE: &str = "TWINJUDGE_TEST_PARAMETER";

/// The command that runs the current test alone, with `parameter` and with `TMPDIR=directory`.
fn create_subprocess(parameter: &str, directory: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command
        .args(["--exact", "--nocapture", thread::current().name().unwrap()])
        .stdout(Stdio::null());
    command.env(PARAMETER_VARIABLE, parameter).env("TMPDIR", directory);
    command
}

fn run_in_subprocess(body: impl FnOnce(&Path)) {
    if env::var_os(PARAMETER_VARIABLE).is_some() {
        body(&env::temp_dir());
        return fs::write(env::temp_dir().join("completed"), "").unwrap();
    }
    let directory = tempfile::tempdir().unwrap();
    assert!(create_subprocess("", directory.path()).status().unwrap().success());
    assert!(directory.path().join("completed").exists());
}

#[track_caller]
fn wait_until(condition: impl Fn() -> bool) {
    for _ in 0..6000 {
        if condition() {
            return;
        }
        thread::sleep(Duration::from_millis(10));
    }
    panic!("the condition was still false after 60 s");
}

fn is_running(pid: &str) -> bool {
    fs::read_to_string(format!("/proc/{}/stat", pid.trim()))
        .is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn the_reaper_kills_orphans_but_not_our_own_children() {
    run_in_subprocess(|directory| {
        adopt_orphans();
        // When this thread exits, its children move to the main thread, where orphans are listed.
        let spawn_children = || {
            let mut command = Command::new("sh");
            command.args(["-c", "until test -f go; do sleep 0.01; done; touch $$.alive"]);
            let child = command.current_dir(directory).spawn().unwrap();
            spawn_detached(&mut command).unwrap();
            child
        };
        let mut child = thread::scope(|scope| scope.spawn(spawn_children).join().unwrap());
        let script = "setsid sh -c 'echo $$; exec sleep 60 >&-' | head -1 & sleep 0.2";
        let executable = Executable::command("sh".as_ref(), &["-c".into(), script.into()]);
        let runner = Runner::new(Arc::new(executable), MEMORY_LIMIT);
        let request = Request::new(b"", ExecutionMode::Spawn, GENEROUS_TIME);
        let mut outputs = std::iter::repeat_with(|| run_request(&runner, request).stdout);
        let orphan = outputs.find(|stdout| !stdout.is_empty()).unwrap();
        assert!(!is_running(str::from_utf8(&orphan).unwrap()));

        fs::write(directory.join("go"), "").unwrap();
        assert!(child.wait().unwrap().success());
        wait_until(|| fs::read_dir(directory).unwrap().count() == 3);
    });
}

#[test]
fn repeated_runners_leave_nothing_behind() {
    run_in_subprocess(|directory| {
        adopt_orphans();
        let executable = build_source("a.c", "int main() { return 0; }");
        let count_resources = || {
            let tasks = fs::read_dir("/proc/self/task").unwrap().flatten();
            let children: String =
                tasks.flat_map(|it| fs::read_to_string(it.path().join("children"))).collect();
            let count_entries = |path| fs::read_dir(path).unwrap().count();
            (children, count_entries(Path::new("/proc/self/fd")), count_entries(directory))
        };
        let initial = count_resources();
        for _ in 0..50 {
            let runner = Runner::new(executable.clone(), MEMORY_LIMIT);
            for mode in MODES {
                assert!(run_request(&runner, Request::new(b"", mode, GENEROUS_TIME)).is_success());
            }
        }
        assert_eq!(count_resources(), initial);
    });
}

/// Programs that write their pid to the file named by their argument, and then never end.
const ENDLESS_PROGRAMS: [(&str, &str, &str); 4] = [
    (
        "cc",
        "a.c",
        "#include <stdio.h>\n#include <unistd.h>\nint main(int n, char **a) { \
        FILE *f = fopen(a[1], \"w\"); fprintf(f, \"%d\", getpid()); fclose(f); pause(); }",
    ),
    (
        "python3",
        "a.py",
        "import os, sys, time\n\
        with open(sys.argv[1], 'w') as f: f.write(str(os.getpid()))\ntime.sleep(999)",
    ),
    ("node", "a.js", "require('fs').writeFileSync(process.argv[2], `${process.pid}`); for (;;);"),
    (
        "javac",
        "A.java",
        "import java.nio.file.*;\nclass Main { public static void main(String[] a) throws Exception { \
        Files.writeString(Path.of(a[0]), Path.of(\"/\", \"proc\", \"self\").toRealPath().getFileName().toString()); \
        Thread.sleep(999999); } }",
    ),
];

#[test]
fn sigkill_ends_served_runs_and_the_next_process_removes_their_directories() {
    if let Ok(parameter) = env::var(PARAMETER_VARIABLE) {
        let Some((_, file_name, source)) = ENDLESS_PROGRAMS.iter().find(|it| it.0 == parameter)
        else {
            return drop(create_temporary_directory().unwrap());
        };
        let pid_path = env::temp_dir().join("pid");
        let arguments = &[pid_path.to_str().unwrap()];
        let request =
            Request { arguments, ..Request::new(b"", ExecutionMode::Server, GENEROUS_TIME) };
        run_request(&create_runner(file_name, source), request);
        return;
    }
    for (tool, ..) in ENDLESS_PROGRAMS.iter().filter(|it| is_available(&[it.0, "--version"])) {
        let directory = tempfile::tempdir().unwrap();
        let mut subprocess = create_subprocess(tool, directory.path()).spawn().unwrap();
        let read_pid = || fs::read_to_string(directory.path().join("pid")).unwrap_or_default();
        wait_until(|| !read_pid().is_empty());
        subprocess.kill().unwrap();
        subprocess.wait().unwrap();
        wait_until(|| !is_running(&read_pid()));

        let has_run_directory = || {
            let mut entries = fs::read_dir(directory.path()).unwrap().flatten();
            entries.any(|entry| entry.file_name().to_string_lossy().starts_with("twinjudge-tmp-"))
        };
        assert!(has_run_directory());
        assert!(create_subprocess("", directory.path()).status().unwrap().success());
        assert!(!has_run_directory(), "{tool}");
    }
}

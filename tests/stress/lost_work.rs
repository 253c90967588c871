//! Signals and full disks lose no failure, and leak no process or directory.

use std::cell::RefCell;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};

use crate::run::{BINARY, CommandOutput};
use crate::{assert_contains, assert_gone, create_directory, signal, wait_until};

#[test]
fn an_interrupt_while_shrinking_reports_the_smallest_failure_so_far() {
    // A failing input of under 100 bytes comes from shrinking. A second SIGINT would kill at once,
    // so `mkdir` lets only one run send it.
    let script = format!(
        "cat > in.$$; grep -q '.\\{{30\\}}' in.$$ || exec '{BINARY}' solve numpuzz in.$$\n\
         if [ $(wc -c < in.$$) -lt 100 ] && mkdir signalled; then kill -INT $PPID; sleep 60; fi 2> /dev/null"
    );
    let directory = create_directory(&[("script", &script)]);
    directory.write("long.in", "abcdefghi".repeat(20));
    let output = directory
        .command("stress numpuzz --tests long.in --cases 1 -- sh script")
        .output()
        .unwrap();
    assert_eq!(output.status.signal(), Some(2));
    assert_contains(
        String::from_utf8_lossy(&output.stdout),
        &["Wrong answer", "shrinking was interrupted"],
    );
    assert!(directory.read("twinjudge-failures/numpuzz/wrong-answer.in").len() > 30);
}

/// Without the signal, each command would run for hours.
#[test]
fn one_interrupt_stops_a_long_generation() {
    let spec = "--spec 'n: 1..2000; a[n]: 1..1e9 where sum(a > 5) == 1' --validator ./validator";
    for arguments in [
        format!("gen {spec} --size max --cases 100000000 --out tests"),
        format!("stress {spec} --time 10000 -- true"),
        "stress --generator ./generator -- true".into(),
    ] {
        let directory = create_directory(&[]);
        for (name, command) in [("validator", "exit 0"), ("generator", "exec sleep 10000")] {
            let pids = directory.path("pids");
            directory.write(name, format!("#!/bin/sh\necho $$ >> {pids:?}\n{command}\n"));
            fs::set_permissions(directory.path(name), Permissions::from_mode(0o755)).unwrap();
        }
        let mut command = directory.command(&arguments);
        let child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        assert!(wait_until(|| fs::read(directory.path("pids")).is_ok_and(|it| !it.is_empty())));
        signal("INT", child.id().into());
        let child = RefCell::new(child);
        wait_until(|| child.borrow_mut().try_wait().unwrap().is_some());
        let mut child = child.into_inner();
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().signal(), Some(2), "{arguments}");
        assert_gone(&directory);
    }
}

#[test]
fn sighup_without_a_terminal_leaves_no_compiler_or_temporary_directory() {
    let directory = create_directory(&[("a.c", ""), ("tmp/kept", "")]);
    directory.write(
        "cc",
        format!(
            "[ $1 = --version ] && exit; echo $$ >> '{}'; sleep 60",
            directory.path("pids").display()
        ),
    );
    let mut command = directory.command("stress numpuzz a.c");
    command.env("CC", format!("sh '{}'", directory.path("cc").display()));
    command.env("TMPDIR", directory.path("tmp")).env("XDG_CACHE_HOME", "/dev/null");
    // The tests may themselves be running under `nohup`.
    let mut wrapper = Command::new("python3");
    wrapper.args(["-c", "import os, signal, sys; signal.signal(1, signal.SIG_DFL); os.execv(sys.argv[1], sys.argv[1:])", BINARY]);
    wrapper.args(command.get_args()).current_dir(directory.path(""));
    wrapper.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    let mut child = wrapper.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();

    assert!(wait_until(|| directory.path("pids").exists() && !directory.read("pids").is_empty()));
    assert!(fs::read_dir(directory.path("tmp")).unwrap().count() > 1);
    signal("HUP", child.id().into());
    assert_eq!(child.wait().unwrap().signal(), Some(1));
    assert_gone(&directory);
    assert_eq!(fs::read_dir(directory.path("tmp")).unwrap().count(), 1);
}

#[test]
fn being_stopped_and_continued_neither_hangs_nor_accuses() {
    // The solution sends the first SIGSTOP, so that it arrives during a run.
    let script =
        format!("mkdir stopped 2> /dev/null && kill -s STOP $PPID; exec '{BINARY}' solve numpuzz");
    let directory = create_directory(&[("script", &script)]);
    let mut command =
        directory.command("stress numpuzz --cases 30000 --time-limit 0.2 -- sh script");
    let child = command.process_group(0).stdout(Stdio::piped()).spawn().unwrap();
    let pid = child.id().to_string();
    let is_stopped = || {
        CommandOutput::of(Command::new("ps").args(["-o", "stat=", "-p", &pid])).stdout.contains('T')
    };
    assert!(wait_until(is_stopped));
    // The pause exceeds the time limit and its allowance for sleeping.
    let signal_loop = "sleep 2; kill -s CONT -- -$0\n\
                       for i in $(seq 300); do kill -s STOP -- -$0; kill -s CONT -- -$0; sleep 0.001; done";
    CommandOutput::of(Command::new("sh").args(["-c", signal_loop, &pid]));
    assert_contains(
        String::from_utf8_lossy(&child.wait_with_output().unwrap().stdout),
        &["Accepted on 30000 cases"],
    );
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_shown() {
    let output =
        create_directory(&[("file", "")]).run("stress numpuzz --failures file/below -- true", "");
    assert_contains(output.stdout, &["Wrong answer"]);
    assert_contains(output.stderr, &["not saved", "file/below"]);
}

#[test]
fn a_temporary_directory_that_cannot_be_used_is_named() {
    let directory = create_directory(&[("a.py", "")]);
    CommandOutput::of(directory.command("stress numpuzz a.py").env("TMPDIR", "/no/such/directory"))
        .assert_error("cannot work in /no/such/directory");
}

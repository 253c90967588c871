//! A misbehaving program gets a verdict, and leaves no process behind.

use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::run::{BINARY, CommandOutput, TestDirectory};
use crate::{assert_gone, create_directory, signal, stress, stress_script, wait_until};

#[test]
fn floods_hangs_and_crashes() {
    let scripts = [
        ("yes", "output limit"),
        ("yes >&2", "time limit"),
        ("exec >&- 2>&-; sleep 60", "time limit"),
        ("kill -STOP $$", "time limit"),
        ("kill -SEGV $$", "run-time error"),
        ("true", "wrong answer"),
        ("printf '\\377\\000\\033[2J\\177'", "wrong answer"),
    ];
    for (script, verdict) in scripts {
        let report = stress_script(&TestDirectory::new(), "--time-limit 0.3", script);
        assert_eq!(report["verdict"], verdict, "{script}");
        assert!(report["stderr"].as_str().unwrap().len() <= 64 << 10);
    }
}

#[test]
fn memory_is_judged_by_resident_size() {
    let directory = TestDirectory::new();
    let source = "#include <stdlib.h>\nint main() { for (;;) { volatile char *page = malloc(4096); *page = 1; } }";
    directory.write("allocate.c", source);
    assert_eq!(
        stress(&directory, "numpuzz allocate.c --memory-limit 64")["verdict"],
        "memory limit"
    );
}

#[test]
fn children_do_not_outlive_a_run() {
    let directory = TestDirectory::new();
    let detach = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let script = format!("sleep 60 & echo $! >> pids; {detach} sleep 60 & echo $! >> pids; solve");
    assert_eq!(stress_script(&directory, "--cases 30", &script)["verdict"], "accepted");
    assert_gone(&directory);
}

#[test]
fn an_inherited_child_is_not_killed() {
    let directory = TestDirectory::new();
    // The child writes its file after `stress`, which replaces the shell, has exited.
    let script = "(while kill -0 $$ 2> /dev/null; do sleep 0.05; done; echo alive > survived) > /dev/null 2>&1 &\n\
        exec \"$0\" stress numpuzz --cases 9 -- \"$0\" solve numpuzz";
    CommandOutput::of(
        Command::new("sh").args(["-c", script, BINARY]).current_dir(directory.path("")),
    )
    .ok();
    assert!(wait_until(|| directory.path("survived").exists()));
}

#[test]
fn nothing_outlives_an_interrupt() {
    for (number, name) in [(2, "INT"), (15, "TERM")] {
        let directory = TestDirectory::new();
        directory.write("script", "sleep 60 & echo $! >> pids; echo $$ >> pids; wait");
        let mut child =
            directory.command("stress numpuzz --time-limit 50 -- sh script").spawn().unwrap();
        assert!(wait_until(
            || directory.path("pids").exists() && directory.read("pids").lines().count() >= 2
        ));
        signal(name, child.id().into());
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_gone(&directory);
    }
}

/// A program that detaches a child, appends its own pid and `DETACHED` to `pids`, then runs `ending`.
fn create_detaching_source(directory: &TestDirectory, ending: &str) -> String {
    format!(
        r#"#include <stdio.h>
        #include <unistd.h>
        int main() {{
            int ready[2], child;
            char byte;
            pipe(ready);
            if (!(child = fork())) {{ setsid(); write(ready[1], "", 1); sleep(60); return 0; }}
            read(ready[0], &byte, 1);
            FILE *pids = fopen({:?}, "a");
            fprintf(pids, "%d\n%d\n", getpid(), DETACHED);
            fclose(pids);
            {ending};
        }}"#,
        directory.path("pids")
    )
}

#[test]
#[cfg(target_os = "linux")]
fn the_children_of_a_forked_program_do_not_outlive_it() {
    let directory = TestDirectory::new();
    directory
        .write("a.c", create_detaching_source(&directory, "return 0").replace("DETACHED", "child"));
    assert_eq!(stress(&directory, "a.c --spec 'n: 1..9' --cases 30")["verdict"], "no crash");
    assert_gone(&directory);
}

#[test]
#[cfg(target_os = "linux")]
fn a_forked_program_and_its_server_exit_after_sigkill() {
    let directory = TestDirectory::new();
    let source = create_detaching_source(&directory, "for (;;);")
        .replace("DETACHED", "getppid()")
        .replace("sleep(60);", "");
    directory.write("a.c", source);
    let mut command =
        directory.command("stress a.c --spec 'n: 1..9' --no-sanitize --time-limit 50");
    let mut child = command.env("TMPDIR", directory.path("")).spawn().unwrap();
    assert!(wait_until(
        || directory.path("pids").exists() && directory.read("pids").lines().count() >= 2
    ));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_gone(&directory);
}

#[test]
fn a_program_that_kills_its_server_is_still_judged() {
    let kill_parent = "#include <signal.h>\n#include <stdio.h>\n#include <string.h>\n#include <unistd.h>\n\
        int main() { char path[99], name[99] = {0}; sprintf(path, \"/proc/%d/comm\", getppid()); FILE *f = fopen(path, \"r\");\n\
        if (f && fgets(name, 99, f) && !strstr(name, \"twinjudge\")) kill(getppid(), SIGKILL); }";
    let report =
        stress(&create_directory(&[("a.c", kill_parent)]), "a.c --spec 'n: 1..9' --cases 20");
    assert_eq!((&report["verdict"], &report["cases"]), (&"no crash".into(), &9.into()));
}

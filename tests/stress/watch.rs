//! `--watch`. Every test waits for output, and none for a length of time.

use std::fs::{self, File};
use std::process::{Child, Stdio};

use serde_json::Value;

use crate::run::TestDirectory;
use crate::{assert_gone, create_directory, signal, wait_until};

const IDLE_MESSAGE: &str = "Watching for a save";

struct WatchProcess {
    child: Child,
    directory: TestDirectory,
    /// The byte offsets in stdout and stderr up to which they have been examined.
    offsets: [usize; 2],
}

impl WatchProcess {
    fn start(files: &[(&str, &str)], arguments: &str) -> Self {
        let directory = create_directory(files);
        let [stdout, stderr] =
            ["stdout", "stderr"].map(|name| File::create(directory.path(name)).unwrap());
        let mut command = directory.command(&format!("stress --watch --json --seed 1 {arguments}"));
        let child = command.stdin(Stdio::null()).stdout(stdout).stderr(stderr).spawn().unwrap();
        Self { child, directory, offsets: [0; 2] }
    }

    /// Saves as many editors do, by renaming a temporary file.
    fn save(&self, name: &str, contents: &str) {
        self.directory.write("temporary", contents);
        fs::rename(self.directory.path("temporary"), self.directory.path(name)).unwrap();
    }

    /// Waits for a run to end, and returns the new text on stdout and stderr.
    #[track_caller]
    fn wait_for_run(&mut self) -> [String; 2] {
        let read_new = || {
            [("stdout", self.offsets[0]), ("stderr", self.offsets[1])]
                .map(|(name, offset)| self.directory.read(name)[offset..].to_owned())
        };
        assert!(wait_until(|| read_new()[1].contains(IDLE_MESSAGE)), "{:?}", read_new());
        let texts = read_new();
        self.offsets = [0, 1].map(|index| self.offsets[index] + texts[index].len());
        texts
    }

    /// Expects one report, with this shrunk input. It is empty for a pass.
    #[track_caller]
    fn expect_input(&mut self, input: &str) {
        let [stdout, stderr] = self.wait_for_run();
        let report: Value =
            serde_json::from_str(&stdout).unwrap_or_else(|_| panic!("{stdout}{stderr}"));
        let verdict = if input.is_empty() { "accepted" } else { "wrong answer" };
        assert_eq!((&report["verdict"], &report["input"]), (&verdict.into(), &input.into()));
    }

    #[track_caller]
    fn expect_error(&mut self, message: &str) {
        let [_, stderr] = self.wait_for_run();
        assert!(stderr.contains(message), "no {message:?} in:\n{stderr}");
    }
}

impl Drop for WatchProcess {
    fn drop(&mut self) {
        signal("TERM", self.child.id().into());
        self.child.wait().unwrap();
    }
}

#[test]
fn a_save_of_any_of_the_problems_files_starts_a_run() {
    let config = "spec-file = 'spec'\nreference = 'jury'\n";
    let files = [
        ("a.py", "print(min(int(input()), 6))"),
        ("jury/main.py", "print(input()"),
        ("spec", "n: 1..6"),
        ("a.twinjudge.toml", config),
    ];
    let mut process = WatchProcess::start(&files, "a.py");
    process.expect_error("the reference jury");
    process.save("jury/main.py", "print(input())");
    process.expect_input("");
    process.save("spec", "n: 1..");
    process.expect_error("spec:1:");
    process.save("spec", "n: 1..9");
    process.expect_input("7\n");
    process.save("a.py", "print(min(int(input()), 8))");
    process.expect_input("9\n");
    process.save("a.twinjudge.toml", "tolerence = 1");
    process.expect_error("did you mean `tolerance`");
    process.save("a.twinjudge.toml", &format!("{config}absolute-tolerance = 1"));
    process.expect_input("");
}

#[test]
fn a_header_is_watched_through_compile_errors() {
    let source = "#include <stdio.h>\n#include \"limit.h\"\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < LIMIT ? n : LIMIT); }";
    let files = [("a.c", source), ("limit.h", ""), ("brute.py", "print(input())")];
    let arguments = "a.c --reference brute.py --spec 'n: 1..9' --no-sanitize";
    let mut process = WatchProcess::start(&files, arguments);
    process.expect_error("does not compile");
    process.save("limit.h", "#define LIMIT 6");
    process.expect_input("7\n");
    process.save("limit.h", "#define LIMIT 9");
    process.expect_input("");
}

#[test]
fn a_header_in_another_directory_is_watched_before_any_build_succeeds() {
    let source = "#include <stdio.h>\n#include \"../lib/all.h\"\n\
        int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", n < LIMIT ? n : LIMIT); }";
    let files = [
        ("contest/a.c", source),
        ("lib/all.h", "#include \"math/limit.def\""),
        ("lib/math/unused.h", ""),
        ("brute.py", "print(input())"),
    ];
    let arguments = "contest/a.c --reference brute.py --spec 'n: 1..9' --no-sanitize";
    let mut process = WatchProcess::start(&files, arguments);
    process.expect_error("limit.def");
    process.save("lib/math/limit.def", "");
    process.expect_error("LIMIT");
    process.save("lib/math/limit.def", "#define LIMIT 6");
    process.expect_input("7\n");
}

#[test]
fn a_save_in_place_cancels_the_run_in_progress() {
    let mut process = WatchProcess::start(
        &[("brute.py", "print(input())")],
        "a.py --reference brute.py --spec 'n: 1..9' --time-limit 1000",
    );
    process.expect_error("a.py");
    let pids = process.directory.path("pids");
    let record_pid = format!("print(os.getpid(), file=open({pids:?}, 'a'), flush=True)");
    process.save("a.py", &format!("import os, time\n{record_pid}\ntime.sleep(1000)\n"));
    assert!(wait_until(|| fs::read(&pids).is_ok_and(|text| !text.is_empty())));
    // One write with no truncation, so that no run can see an empty file.
    let contents = format!("{:500}\n", "print(min(int(input()), 6))");
    let mut file = File::options().write(true).open(process.directory.path("a.py")).unwrap();
    std::io::Write::write_all(&mut file, contents.as_bytes()).unwrap();
    drop(file);
    process.expect_input("7\n");
    assert_gone(&process.directory);
}

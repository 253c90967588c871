//! The debug commands, run in the real debuggers.

use std::io::Write;
use std::process::{Command, Stdio};

use super::fixture::Fixture;
use crate::program::{BuildProfile, create_debug_command};

/// Runs the debug command of `name` on the input 21, and types `commands` into the debugger.
fn run_debugger(name: &str, text: &str, profile: BuildProfile, commands: &str) -> String {
    let fixture = Fixture::new(&[(name, text), ("it's $saved.in", "21\n")]);
    let executable = fixture.try_build(name, profile).unwrap().unwrap();
    let words = create_debug_command(&executable, &fixture.directory.path().join("it's $saved.in"))
        .unwrap();
    drop(executable);
    let mut command = Command::new(&words[0]);
    command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
    let mut debugger = command.spawn().unwrap();
    debugger.stdin.take().unwrap().write_all(commands.as_bytes()).unwrap();
    let output = String::from_utf8(debugger.wait_with_output().unwrap().stdout).unwrap();
    let source_path = fixture.directory.path().join(name);
    assert!(output.contains(source_path.to_str().unwrap()), "{output}");
    output
}

#[test]
fn pdb_stops_at_the_exception() {
    let text = "def divide(n):\n    doubled = 2 * n\n    return n // 0\ndivide(int(input()))";
    let output = run_debugger("my a.py", text, BuildProfile::Release, "p doubled * 1000\n");
    assert!(output.contains("-> return n // 0") && output.contains("42000"), "{output}");
}

#[test]
#[cfg(target_os = "linux")]
fn gdb_stops_at_the_sanitizer_report() {
    if Command::new("gdb").arg("--version").output().is_err() {
        return eprintln!("skipped: gdb is not installed");
    }
    let c_text = "#include <stdio.h>\nint main() {\n  int n, a[9];\n  scanf(\"%d\", &n);\n  int doubled = 2 * n;\n  return a[n];\n}";
    let rust_text = "fn main() {\n  let n = std::io::stdin().lines().count() * 21;\n  let doubled = 2 * n;\n  print!(\"{}\", n - doubled);\n}";
    for (name, text) in [("my a.c", c_text), ("my a.rs", rust_text)] {
        let output = run_debugger(name, text, BuildProfile::Sanitized, "print doubled * 1000\n");
        assert!(output.contains("= 42000"), "{output}");
    }
}

//! Named input and output files.

use std::sync::Arc;

use super::{GENEROUS_TIME, MEMORY_LIMIT, MODES, create_runner, run_request};
use crate::program::{CancellationToken, Error, Executable, ExecutionMode, Limit, Request, Runner};

#[test]
fn the_output_file_replaces_stdout_and_has_its_limit() {
    let source = "text = open('in.txt').read()\nprint('ignored')\n\
        if text: output = open('out.txt', 'w'); output.write(text)\n\
        while text == 'flood': output.write(text)";
    let runner = create_runner("a.py", source);
    for mode in MODES {
        let run_with_input = |text: &str| {
            let request = Request {
                files: &[("in.txt", text.as_bytes())],
                output_file: Some("out.txt"),
                output_limit: 100,
                ..Request::new(b"", mode, GENEROUS_TIME)
            };
            run_request(&runner, request)
        };
        assert_eq!(run_with_input("7").stdout, b"7");
        assert_eq!(run_with_input("").stdout, b"");
        assert_eq!(run_with_input("flood").exceeded, Some(Limit::Output));
    }
}

#[test]
fn a_command_with_named_files_runs_in_a_mirror_of_the_current_directory() {
    let script = "test -f Cargo.toml && test -L Cargo.toml && cat in.txt > out.txt";
    let executable = Executable::command("sh".as_ref(), &["-c".into(), script.into()]);
    let runner = Runner::new(Arc::new(executable), MEMORY_LIMIT);
    let request = Request {
        files: &[("in.txt", b"input")],
        output_file: Some("out.txt"),
        ..Request::new(b"", ExecutionMode::Spawn, GENEROUS_TIME)
    };
    for _ in 0..2 {
        assert_eq!(run_request(&runner, request).stdout, b"input");
    }
    let result =
        runner.run(Request { output_file: Some("../out"), ..request }, CancellationToken::NEVER);
    assert!(matches!(result, Err(Error::Directory(_))));
}

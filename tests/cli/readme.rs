//! The commands of the README and of the tutorial, run as they are typed there.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::run::{BINARY, CACHE, CommandOutput, ROOT, TestDirectory, project_file};

/// As the last line of a transcript, this stands for the rest of the output.
const ELLIPSIS: &str = "...";
/// The prefix of a command that only works in a clone.
const CARGO_RUN: &str = "cargo run -q --release --";

#[test]
fn readme_transcripts_match() {
    assert_eq!(check_page("README.md"), 5);
}

#[test]
fn tutorial_transcripts_match() {
    assert_eq!(check_page("docs/tutorial.md"), 3);
}

/// Follows the page at `path` in an empty directory, and returns the number of commands.
///
/// A `python` block is saved under the name in its first line. In a `console` block, a line that
/// starts with `$ ` is a command, and the lines after it are its stdout.
fn check_page(path: &str) -> usize {
    let (page, directory) = (project_file(path), TestDirectory::new());
    let mut command_count = 0;
    for block in page.split("```").skip(1).step_by(2) {
        if let Some(source) = block.strip_prefix("python\n# ") {
            directory.write(source.lines().next().unwrap(), &block["python\n".len()..]);
        } else if let Some(transcripts) = block.strip_prefix("console") {
            for transcript in transcripts.split("\n$ ").skip(1) {
                let (command, expected) = transcript.split_once('\n').unwrap_or((transcript, ""));
                check_command(command, expected, &directory);
                command_count += 1;
            }
        }
    }
    command_count
}

fn check_command(command: &str, expected: &str, directory: &TestDirectory) {
    if command.starts_with(CARGO_RUN) {
        std::os::unix::fs::symlink(Path::new(ROOT).join("tests"), directory.path("tests")).unwrap();
    }
    let binary_directory = Path::new(BINARY).parent().unwrap().display();
    let output = CommandOutput::of(
        Command::new("sh")
            .args(["-c", &command.replace(CARGO_RUN, "twinjudge")])
            .current_dir(directory.path(""))
            .env("PATH", format!("{binary_directory}:{}", env::var("PATH").unwrap()))
            .env("XDG_CACHE_HOME", CACHE)
            .env("NO_COLOR", "1"),
    );
    let (mut actual_lines, mut expected_lines) =
        (normalize_lines(&output.stdout), normalize_lines(expected));
    if expected_lines.pop_if(|line| *line == ELLIPSIS).is_some() {
        actual_lines.truncate(expected_lines.len());
    }
    assert_eq!(actual_lines, expected_lines, "{command}\n{}", output.stderr);
    assert!(matches!(output.status, Some(0 | 1)), "{command}\n{}", output.stderr);
}

/// Removes the number of cases tried, which changes with the generators.
fn normalize_lines(text: &str) -> Vec<&str> {
    text.lines()
        .map(|line| match line.rsplit_once(", ") {
            Some((start, count)) if count.ends_with("tried)") => start,
            _ => line,
        })
        .collect()
}

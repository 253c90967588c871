//! `--interactor`: verdicts, transcripts, and which side is at fault.

use serde_json::{Value, json};

use crate::run::TestDirectory;
use crate::{assert_contains, assert_stress_error, create_directory, is_installed, stress};

/// Hides a number, and allows four comparisons and the answer.
const INTERACTOR: &str = "\
import sys
def finish(status, message=''):
    print(message, file=sys.stderr)
    sys.exit(status)
hidden = int(open(sys.argv[1]).read())
print(16, flush=True)
for _ in range(5):
    kind, value = sys.stdin.readline().split()
    if kind == '!':
        finish(int(int(value) != hidden), f'got {value}, expected {hidden}')
    print('<' if hidden < int(value) else '>=', flush=True)
finish(1, 'too many queries')
";

/// The same protocol. It does not check for end of file, and so answers queries that never came.
const C_INTERACTOR: &str = r#"#include <stdio.h>
int main(int argc, char **argv) {
    int hidden, value = 0; char kind = '?';
    if (fscanf(fopen(argv[1], "r"), "%d", &hidden) != 1) return 3;
    puts("16"); fflush(stdout);
    for (int i = 0; i < 5; i++) {
        scanf(" %c %d", &kind, &value);
        if (kind == '!') return value != hidden;
        puts(hidden < value ? "<" : ">="); fflush(stdout);
    }
    return 1;
}
"#;

const SOLUTION: &str = r#"#include <stdio.h>
int main(void) {
    int low = 1, high; char reply[3];
    scanf("%d", &high);
    while (low < high) {
        int middle = (low + high + 1) / 2;
        printf("? %d\n", middle); fflush(stdout);
        scanf("%s", reply);
        if (reply[0] == '<') high = middle - 1; else low = middle;
    }
    printf("! %d\n", low);
    return 0;
}
"#;

const ARGUMENTS: &str = "a.c --interactor judge.py --spec 'x: 1..16' --no-sanitize";

type Edits<'a> = &'a [(&'a str, &'a str)];

#[track_caller]
fn apply_edits(source: &str, edits: Edits) -> String {
    edits.iter().fold(source.into(), |source, (old, new)| {
        assert!(source.contains(old), "no {old:?} to replace");
        source.replace(old, new)
    })
}

fn create_problem(solution_edits: Edits, interactor_edits: Edits) -> TestDirectory {
    create_directory(&[
        ("a.c", &apply_edits(SOLUTION, solution_edits)),
        ("judge.py", &apply_edits(INTERACTOR, interactor_edits)),
    ])
}

#[track_caller]
fn assert_failure(report: &Value, verdict: &str, input: &str) {
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&json!(verdict), &json!(input)),
        "{report}"
    );
}

const WRONG_FROM_11: Edits = &[("\\n\", low)", "\\n\", low > 10 ? 10 : low)")];

#[test]
fn a_correct_solution_needs_no_reference() {
    assert_eq!(stress(&create_problem(&[], &[]), ARGUMENTS)["verdict"], "accepted");
}

#[test]
fn a_wrong_answer_is_shrunk_shown_and_saved() {
    let directory = create_problem(WRONG_FROM_11, &[]);
    let report = stress(&directory, ARGUMENTS);
    assert_failure(&report, "wrong answer", "11\n");
    assert_eq!(report["difference"]["checker"], "got 10, expected 11");
    let transcript = report["transcript"].as_array().unwrap();
    assert_eq!(transcript[0], json!({ "from": "interactor", "text": "16\n" }));
    assert_eq!(transcript[9], json!({ "from": "solution", "text": "! 10\n" }));
    assert_eq!(directory.read(report["saved"].as_str().unwrap()), "11\n");
    assert_eq!(stress(&directory, ARGUMENTS)["cases"], 1);
}

#[test]
fn the_kattis_convention_has_its_own_arguments_and_statuses() {
    let edits = [
        ("file=sys.stderr", "file=open(sys.argv[3] + 'judgemessage.txt', 'w'), flush=True"),
        ("sys.exit(status)", "sys.exit(42 + status)"),
        ("print(16,", "print(open(sys.argv[2]).read() + sys.argv[4],"),
    ];
    let arguments = format!("{ARGUMENTS} --convention kattis --interactor-args 16");
    assert_eq!(stress(&create_problem(&[], &edits), &arguments)["verdict"], "accepted");
    let report = stress(&create_problem(WRONG_FROM_11, &edits), &arguments);
    assert_failure(&report, "wrong answer", "11\n");
    assert_eq!(report["difference"]["checker"], "got 10, expected 11");
}

#[test]
fn exceeding_the_query_limit_is_a_wrong_answer() {
    let report = stress(&create_problem(&[("(low + high + 1) / 2", "low + 1")], &[]), ARGUMENTS);
    assert_failure(&report, "wrong answer", "5\n");
    assert_eq!(report["difference"]["checker"], "too many queries");
}

#[test]
fn an_early_exit_is_the_solutions_fault_although_the_interactor_then_crashes() {
    for (status, verdict) in [(0, "wrong answer"), (3, "run-time error")] {
        let early_exit = format!("if (low > 6) return {status}; printf(\"!");
        let report = stress(&create_problem(&[("printf(\"!", &early_exit)], &[]), ARGUMENTS);
        assert_failure(&report, verdict, "7\n");
    }
}

/// These interactors reject a malformed line, and crash only at end of file.
#[test]
fn an_early_exit_is_a_wrong_answer_whatever_the_interactor_does_with_more_input() {
    for (read_line, condition, input) in [
        ("sys.stdin.readline()", "low > 8", "9\n"),
        ("sys.stdin.readline()", "1", "1\n"),
        ("input()", "low > 8", "9\n"),
    ] {
        let read_query = format!(
            "words = {read_line}.split(); words[0] in '?!' or finish(1); kind, value = words"
        );
        let directory = create_problem(
            &[("int middle", &format!("if ({condition}) return 0; int middle"))],
            &[("kind, value = sys.stdin.readline().split()", &read_query)],
        );
        let report = stress(&directory, ARGUMENTS);
        assert_failure(&report, "wrong answer", input);
        assert_contains(&report["difference"], &["exited early"]);
    }
}

#[test]
fn a_crash_after_a_check_for_trailing_output_is_not_an_early_exit() {
    let edit = ("finish(int(", "sys.stdin.read() and finish(1); 1 / (hidden - 9); finish(int(");
    assert_stress_error(&create_problem(&[], &[edit]), ARGUMENTS, &["ZeroDivisionError"]);
}

#[test]
fn a_missing_flush_in_the_solution_is_named() {
    let directory = create_problem(&[("fflush(stdout);", "")], &[]);
    directory.write("judge.c", C_INTERACTOR);
    for interactor in ["judge.py", "judge.c"] {
        let report = stress(&directory, &ARGUMENTS.replace("judge.py", interactor));
        assert_eq!((&report["verdict"], &report["debug"]), (&json!("time limit"), &Value::Null));
        assert_contains(&report["clues"], &["flush"]);
    }
}

#[test]
fn a_missing_flush_in_the_interactor_is_an_error() {
    for (edit, line) in [(("16, flush=True", "16"), "`16`"), (("'>=', flush=True", "'>='"), "`<`")]
    {
        let arguments = format!("stress {}", ARGUMENTS.replace("1..16", "1..8"));
        let message =
            format!("the interactor judge.py does not flush stdout after it writes {line}");
        create_problem(&[], &[edit]).run(&arguments, "").assert_error(&message);
    }
}

#[test]
fn a_missing_flush_of_an_unsynchronized_cout_is_the_interactors() {
    let directory = create_problem(&[], &[]);
    let edits = [
        ("<stdio.h>", "<stdio.h>\n#include <iostream>"),
        ("puts(\"16\")", "std::ios::sync_with_stdio(false); puts(\"16\")"),
        (
            "puts(hidden < value ? \"<\" : \">=\")",
            "std::cout << (hidden < value ? \"<\\n\" : \">=\\n\")",
        ),
    ];
    directory.write("judge.cpp", apply_edits(C_INTERACTOR, &edits));
    let parts = ["the interactor judge.cpp does not flush stdout after it writes `<`"];
    assert_stress_error(&directory, &ARGUMENTS.replace("judge.py", "judge.cpp"), &parts);
}

/// The JVM discards a `PrintWriter`'s buffer, so there is no output to prove the missing flush.
#[test]
fn a_missing_flush_in_a_java_interactor_is_not_blamed_on_the_solution() {
    let interactor = "class Main { public static void main(String[] a) { \
        var in = new java.util.Scanner(System.in); var out = new java.io.PrintWriter(System.out); \
        out.println(16); out.flush(); \
        while (in.next().equals(\"?\")) out.println(1 < in.nextInt() ? \"<\" : \">=\"); } }";
    if is_installed("javac") {
        let directory = create_problem(&[], &[]);
        directory.write("Main.java", interactor);
        let arguments = ARGUMENTS.replace("judge.py", "Main.java").replace("1..16", "1..1");
        let parts = ["Either the interactor does not flush", "16\n  solution    ? 9"];
        assert_stress_error(&directory, &arguments, &parts);
    }
}

/// In each case, the last message in the transcript is from the side that is at fault.
#[test]
fn a_message_that_is_flushed_in_part_is_its_senders_fault() {
    let directory = create_problem(
        &[("scanf(\"%d\"", "scanf(\"%*s %d\"")],
        &[("print(16, flush=True)", "print('hello', flush=True); print(16)")],
    );
    assert_stress_error(&directory, ARGUMENTS, &["does not flush stdout after it writes `16`"]);
    let report = stress(&create_problem(&[("? %d\\n", "? %d")], &[]), ARGUMENTS);
    assert_contains(&report["clues"], &["flush"]);
}

#[test]
fn a_crash_after_a_query_is_an_error_with_both_causes_and_the_transcript() {
    // The solution has usually exited by the time of the second crash.
    let late_crash = ("finish(int(", "hidden == 9 and [sum(range(10**6))][1]; finish(int(");
    let malformed_query = ("printf(\"? %d\\n\",", "printf(middle == 5 ? \"? x\\n\" : \"? %d\\n\",");
    for (directory, parts) in [
        (create_problem(&[malformed_query], &[]), ["ValueError", "<\n  solution    ? x"]),
        (create_problem(&[], &[late_crash]), ["IndexError", "Input\n  9\n"]),
    ] {
        let causes = ["the interactor judge.py", "malformed line", "the interactor has a bug"];
        assert_stress_error(&directory, ARGUMENTS, &[&parts[..], &causes].concat());
    }
}

#[test]
fn an_interactors_own_fault_is_an_error() {
    for (old, new, message) in [
        ("print(16,", "1 / (hidden - 9); print(16,", "ZeroDivisionError"),
        ("print(16,", "assert hidden != 9; print(16,", "AssertionError"),
        ("print(16,", "hidden == 9 and finish(3, 'FAIL bad test'); print(16,", "FAIL bad test"),
    ] {
        let output = create_problem(&[], &[(old, new)]).run(&format!("stress {ARGUMENTS}"), "");
        assert_contains(&output.stderr, &["the interactor judge.py", "not to blame:\n  9"]);
        output.assert_error(message);
    }
}

#[test]
fn an_assertion_on_the_solutions_output_is_a_rejection() {
    let edits = [("finish(int(", "assert int(value) == hidden; finish(int(")];
    assert_failure(
        &stress(&create_problem(WRONG_FROM_11, &edits), ARGUMENTS),
        "wrong answer",
        "11\n",
    );
}

#[test]
fn undefined_behaviour_is_found_during_an_interaction() {
    let directory = create_problem(&[("return 0;", "char seen[9]; seen[low] = 1;")], &[]);
    let report = stress(&directory, &ARGUMENTS.replace("--no-sanitize", ""));
    assert_failure(&report, "undefined behaviour", "9\n");
    assert_contains(&report["cause"], &["seen"]);
}

#[test]
fn a_checker_judges_what_the_interactor_writes_to_its_output_file() {
    let copy_answer =
        "print(value, file=open(sys.argv[2], 'w'), flush=True); finish(0); finish(int(";
    let directory = create_problem(WRONG_FROM_11, &[("finish(int(", copy_answer)]);
    let checker = "import sys; sys.exit(open(sys.argv[1]).read() != open(sys.argv[2]).read())";
    directory.write("checker.py", checker);
    let report = stress(&directory, &format!("{ARGUMENTS} --checker checker.py"));
    assert_failure(&report, "wrong answer", "11\n");
}

#[test]
fn a_crash_after_an_acceptance_is_a_run_time_error() {
    let crash = "fflush(stdout); getchar(); getchar(); return low == 5;";
    let report = stress(&create_problem(&[("return 0;", crash)], &[]), ARGUMENTS);
    assert_failure(&report, "run-time error", "5\n");
}

#[test]
fn the_interactors_time_is_not_the_solutions() {
    let delay = "import time; time.sleep(0.5); sum(range(10**7)); print(16,";
    let arguments = format!("{} --time-limit 0.1", ARGUMENTS.replace("1..16", "1..1"));
    let report = stress(&create_problem(&[], &[("print(16,", delay)]), &arguments);
    assert_eq!(report["verdict"], "accepted");
}

//! A problem of the user's own: a spec and a brute force.

use serde_json::json;

use crate::problem_set::{Problem, tokens};
use crate::run::TestDirectory;
use crate::{assert_contains, create_directory, get_report, stress};

const ARRAY: &str = "--spec 'n: 1..2e5; a[n]: -1e9..1e9'";
const MAXIMUM: &str = "input()\nprint(max(map(int, input().split())))";
/// It is wrong when every value is negative.
const MAXIMUM_FROM_0: &str = "input()\nprint(max(0, *map(int, input().split())))";

#[test]
fn bugs_in_benchmark_problems_are_found_and_shrunk() {
    for name in ["spanning-tree", "route-home", "equal-halves"] {
        let (problem, directory) = (Problem::named(name), TestDirectory::new());
        let mut command = directory.command("stress --json --seed 1 --cases 5000 --no-sanitize");
        command.arg(problem.write_wrong(&directory.path(""))).args(problem.options());
        let report = get_report(
            command.arg("--reference").arg(problem.brute()).arg("--spec-file").arg(problem.spec()),
        );
        assert_eq!(report["verdict"], "wrong answer", "{name}");
        assert!(
            4 * tokens(report["input"].as_str().unwrap()) <= 5 * problem.smallest_tokens().unwrap(),
            "{report}"
        );
    }
}

#[test]
fn a_failure_is_shrunk_saved_and_tried_first_by_its_own_problem_only() {
    let directory = create_directory(&[
        ("a.py", MAXIMUM_FROM_0),
        ("brute.py", MAXIMUM),
        ("b.py", MAXIMUM),
        ("other.py", &format!("{MAXIMUM} ")),
    ]);
    let report = stress(&directory, &format!("a.py --brute brute.py {ARRAY}"));
    assert_eq!(
        [&report["input"], &report["expected"], &report["actual"]],
        ["1\n-1\n", "-1\n", "0\n"]
    );
    assert_eq!(directory.read("twinjudge-failures/for-a/wrong-answer.out"), "-1\n");
    assert_eq!(directory.run("corpus replay twinjudge-failures", "").ok(), "1 of 1 case passed\n");
    assert_eq!(
        stress(&directory, &format!("a.py --brute brute.py {ARRAY}"))["families"],
        json!({ "saved": 1 })
    );

    let small = "--spec 'n: 1..3; a[n]: -9..9' --cases 5";
    let other = stress(&directory, &format!("b.py --brute other.py {small}"));
    assert!(other["families"]["saved"].is_null() && other["notes"] == json!([]), "{other}");
    let edited = stress(&directory, &format!("a.py --brute brute.py {}", small.replace("-9", "0")));
    assert_eq!(edited["verdict"], "accepted");
    assert_contains(
        &edited["notes"],
        &["Skipped twinjudge-failures/for-a-wrong-answer.ron: it is not valid input now"],
    );
}

#[test]
fn a_seed_gives_the_same_failure_and_so_does_the_reproduce_command() {
    let wrong =
        "input()\na = list(map(int, input().split()))\nprint(max(a) + (len(a) > 2 and a[1] > 5))";
    let create_files = || {
        create_directory(&[
            ("a.py", wrong),
            ("brute.py", MAXIMUM),
            ("spec", "n: 1..2e5\na[n]: -1e9..1e9"),
        ])
    };
    let report = stress(&create_files(), "a.py --brute brute.py --spec-file spec --cases 5000");
    let arguments = report["reproduce"].as_str().unwrap().split_once("twinjudge ").unwrap().1;
    assert_eq!(report, get_report(create_files().command(arguments).arg("--json")));
    assert_eq!(report["input"], "3\n0 6 0\n");
}

#[test]
fn a_large_test_is_shrunk_though_the_reference_cannot_answer_it() {
    let values: Vec<_> = (0..200_000).map(|index| (-1 - index * 7919 % 1000).to_string()).collect();
    let brute = "n = int(input())\nassert n < 1000\nprint(max(map(int, input().split())))";
    let input = format!("200000\r\n{}", values.join(" "));
    let directory = create_directory(&[
        ("a.py", MAXIMUM_FROM_0),
        ("brute.py", brute),
        ("big.in", &input),
        ("big.out", "-1"),
    ]);
    let report = stress(&directory, &format!("a.py --brute brute.py {ARRAY} --tests big.in"));
    assert_contains(&report["notes"], &["The reference failed or was too slow on big.in"]);
    assert_eq!(
        (&report["input"], &report["families"]),
        (&"1\n-1\n".into(), &json!({ "tests": 1 }))
    );
}

#[test]
fn the_users_generator_is_shrunk_from_only_if_there_is_a_spec() {
    let generator = "import sys\nprint(3)\nprint(-5, -int(sys.argv[1]), -7)";
    let create_files = || {
        create_directory(&[("a.py", MAXIMUM_FROM_0), ("brute.py", MAXIMUM), ("gen.py", generator)])
    };
    assert_eq!(
        tokens(
            stress(&create_files(), "a.py --brute brute.py --generator gen.py")["input"]
                .as_str()
                .unwrap()
        ),
        4
    );
    assert_eq!(
        stress(&create_files(), &format!("a.py --brute brute.py --generator gen.py {ARRAY}"))["input"],
        "1\n-1\n"
    );
}

#[test]
fn a_near_miss_names_the_option_that_would_allow_it() {
    for (solution, reference, option) in
        [("'Yes'", "'YES'", "--ignore-case"), ("1 / 3", "0.333333", "--tolerance 1e-6")]
    {
        let directory = create_directory(&[
            ("a.py", &format!("print({solution})")),
            ("b.py", &format!("print({reference}, '')")),
        ]);
        let arguments = "a.py --reference b.py --spec 'n: 1..3' --cases 3";
        assert_eq!(stress(&directory, arguments)["try"], option);
        assert_eq!(stress(&directory, &format!("{arguments} {option}"))["verdict"], "accepted");
    }
}

#[test]
fn a_bug_at_one_value_in_a_billion_is_found_by_bisection() {
    let correct = "a, b = map(int, input().split())\nprint(5 * a + 77777 >= 7 * b + 123456789)";
    let directory = create_directory(&[("a.py", &correct.replace(">=", ">")), ("b.py", correct)]);
    let report = stress(&directory, "a.py --reference b.py --spec 'a, b: 1..1e9' --cases 5000");
    assert_eq!(report["verdict"], "wrong answer");
    assert!(report["families"]["boundary"].as_u64() > Some(0), "{report}");

    // The reproduce command must allow enough cases to finish the bisection.
    let arguments = report["reproduce"].as_str().unwrap().split_once("twinjudge ").unwrap().1;
    let rerun = get_report(directory.command(arguments).args(["--json", "--failures", "empty"]));
    assert_eq!(rerun["verdict"], "wrong answer");
}

#[test]
fn state_kept_between_tests_gets_a_clue() {
    let wrong =
        "total = 0\nfor _ in range(int(input())):\n    total += int(input())\n    print(total)";
    let directory = create_directory(&[("a.py", wrong), ("b.py", &wrong.replace("+=", "="))]);
    let report = stress(
        &directory,
        "a.py --reference b.py --spec 't: 1..100; repeat t { n: 1..9 }' --cases 5000",
    );
    assert_eq!(report["input"], "2\n1\n1\n");
    assert_contains(&report["clues"], &["passes alone"]);
}

#[test]
fn a_solution_that_is_too_slow_only_at_full_size_is_found_there() {
    let quadratic = "#include <stdio.h>\nint main() { volatile long n, sum = 0; scanf(\"%ld\", &n); for (long i = 0; i < n * n; i++) sum++; }";
    let report = stress(
        &create_directory(&[("a.c", quadratic)]),
        "a.c --spec 'n: 1..1e6; a[n]: 0..0' --cases 20 --time-limit 0.2 --no-sanitize",
    );
    assert_eq!(report["verdict"], "time limit");
}

#[test]
fn a_full_size_input_is_sanitized_after_the_release_build_passes_it() {
    // The square overflows from 46,341, which is below the full size.
    let get_verdict = |status| {
        let source = format!(
            "#include <stdio.h>\nint main() {{ int n; scanf(\"%d\", &n); printf(\"%d\", n * n); return {status}; }}"
        );
        let directory = create_directory(&[("a.c", &source)]);
        stress(&directory, "a.c --spec 'n: 1..2e5; a[n]: 0..0' --cases 20")["verdict"].clone()
    };
    assert_eq!(
        [get_verdict("0"), get_verdict("n == 200000")],
        ["undefined behaviour", "run-time error"]
    );
}

#[test]
fn the_report_on_a_hang_does_not_wait_for_a_slow_reference() {
    let directory = create_directory(&[
        ("a.py", "n = input()\nwhile n == '2': pass\nprint(n)"),
        ("b.py", "import time\nn = input()\nif n == '2': time.sleep(8)\nprint(n)"),
    ]);
    let report = stress(&directory, "a.py --reference b.py --spec 'n: 1..2' --time-limit 1");
    assert_eq!(
        [&report["verdict"], &report["input"], &report["expected"]],
        ["time limit", "2\n", ""]
    );
}

#[test]
fn the_reference_runs_once_for_each_input_and_the_solution_gets_several_hash_seeds() {
    let directory = TestDirectory::new();
    let create_source = |file, value| {
        let path = directory.path(file);
        format!("n = input()\nprint({value}, file=open({path:?}, 'a'))\nprint(n)")
    };
    directory.write("a.py", create_source("seeds", "hash('a')"));
    directory.write("b.py", create_source("inputs", "n"));
    directory.write("gen.py", "import sys\nprint(int(sys.argv[1]) % 3)");
    assert_eq!(
        stress(&directory, "a.py --reference b.py --generator gen.py --cases 12")["verdict"],
        "accepted"
    );
    let [(seed_count, distinct_seed_count), (input_count, distinct_input_count)] =
        ["seeds", "inputs"].map(|file| {
            let log = directory.read(file);
            (log.lines().count(), std::collections::HashSet::<_>::from_iter(log.lines()).len())
        });
    // Forks share a hash seed, and the first server is replaced after 8 runs.
    assert!(seed_count >= 12 && distinct_seed_count >= 2, "{}", directory.read("seeds"));
    assert_eq!([input_count, distinct_input_count], [3, 3]);
}

#[test]
fn a_usage_error_suggests_the_command_and_the_helps_specs_parse() {
    let directory = TestDirectory::new();
    directory
        .run("stress a.cpp b.cpp", "")
        .assert_error("twinjudge stress a.cpp --reference b.cpp --spec 'n: ");
    directory
        .run("stress two-sum a.cpp", "")
        .assert_error("twinjudge stress a.cpp --reference brute.py --spec 'n: ");
    let help = directory.run("stress --help", "").ok();
    let specs: Vec<_> = help
        .split_once("ends a line of input.\n")
        .unwrap()
        .1
        .lines()
        .take_while(|line| !line.is_empty())
        .collect();
    assert_eq!(specs.len(), 7);
    for line in specs {
        twinjudge::spec::Spec::parse(&line[18..]).unwrap();
    }
}

#[test]
fn with_no_spec_a_saved_failure_belongs_to_its_generator() {
    let directory = create_directory(&[
        ("a.py", "exit(1)"),
        ("gen.py", "import sys\nprint('old', sys.argv[1])"),
    ]);
    assert_contains(&stress(&directory, "a.py --generator gen.py")["input"], &["old "]);
    directory.write("a.py", "int(input())");
    directory.write("gen.py", "import sys\nprint(sys.argv[1])");
    assert_eq!(stress(&directory, "a.py --generator gen.py --cases 3")["verdict"], "no crash");
}

#[test]
fn a_saved_failure_is_replayed_under_another_path_to_the_solution() {
    let directory = create_directory(&[("source/a.py", "assert input() != '3'")]);
    assert_eq!(stress(&directory, "source/a.py --spec 'n: 1..5'")["input"], "3\n");
    let arguments = "stress a.py --spec 'n: 1..5' --failures ../twinjudge-failures --json";
    let report = get_report(directory.command(arguments).current_dir(directory.path("source")));
    assert_eq!(report["families"], json!({ "saved": 1 }));
}

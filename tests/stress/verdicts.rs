//! Wrong solutions get their verdicts, and correct ones pass.

use crate::run::{ROOT, TestDirectory};
use crate::wrong_solutions::MISTAKES;
use crate::{baseline, create_directory, get_report, stress, stress_script};

#[test]
fn each_mistake_gets_its_verdict_on_a_small_input() {
    for mistake in MISTAKES {
        let directory = TestDirectory::new();
        directory.write("wrong.c", mistake.source());
        let report = stress(
            &directory,
            &format!("{} wrong.c --cases 20000 --time-limit 1", mistake.problem),
        );
        assert_eq!(report["verdict"], mistake.verdict.to_string(), "{}: {report}", mistake.name);
        let token_count = report["input"].as_str().unwrap().split_whitespace().count();
        assert!(
            token_count <= 15 || mistake.name == "RAM one word short",
            "{}: {report}",
            mistake.name
        );
    }
}

#[test]
fn the_baselines_pass_on_every_family() {
    for (problem, cases, families) in
        [("interpreter", 800, 13), ("yuanfen", 250, 6), ("numpuzz", 5000, 5)]
    {
        let source = format!("{ROOT}/benches/baselines/{problem}.c");
        let report =
            stress(&TestDirectory::new(), &format!("{problem} '{source}' --cases {cases}"));
        assert_eq!(report["verdict"], "accepted");
        assert_eq!(report["families"].as_object().unwrap().len(), 1 + families);
    }
}

#[test]
fn the_judge_decides_the_layout() {
    let kattis = format!("--cases 60 -- '{}' solve interpreter --judge kattis", crate::run::BINARY);
    assert_eq!(
        stress(&TestDirectory::new(), &format!("interpreter --judge kattis {kattis}"))["verdict"],
        "accepted"
    );
    assert_eq!(
        stress(&TestDirectory::new(), &format!("interpreter {kattis}"))["verdict"],
        "run-time error"
    );
}

#[test]
fn white_space_can_be_ignored() {
    let script = "solve | tr '\\n' ' '";
    assert_eq!(stress_script(&TestDirectory::new(), "", script)["verdict"], "presentation error");
    assert_eq!(
        stress_script(&TestDirectory::new(), "--ignore-whitespace --cases 50", script)["verdict"],
        "accepted"
    );
}

#[test]
fn sleeping_is_not_cpu_time() {
    let report =
        stress_script(&TestDirectory::new(), "--time-limit 0.25 --cases 1", "sleep 0.3; solve");
    assert_eq!(report["verdict"], "accepted");
    assert!(
        report["slowest_seconds"].as_f64().unwrap() < 0.25
            && report["peak_memory_bytes"].as_u64() > Some(0),
        "{report}"
    );
}

#[test]
fn concurrent_runs_do_not_share_a_scratch_file() {
    let scratch = "FILE *copy = fopen(\"scratch\", \"a+\");\n    for (int c; (c = getchar()) != EOF;) fputc(c, copy);\n    \
                   fclose(copy);\n    freopen(\"scratch\", \"r\", stdin);\n    char line[256];";
    let directory =
        create_directory(&[("a.c", &baseline("numpuzz", &[("char line[256];", scratch)]))]);
    assert_eq!(stress(&directory, "numpuzz a.c --cases 2000")["verdict"], "accepted");
    // A command has to run in the current directory.
    assert_eq!(
        stress_script(&directory, "--cases 300", "cat > scratch; sleep 0.01; solve < scratch")["verdict"],
        "accepted"
    );
}

#[test]
fn a_marker_after_the_program_is_found_in_the_first_cases_for_any_seed() {
    let marker = "ram[n++] = (Word){line[0] - '0', line[1] - '0', line[2] - '0', 0}";
    let marked = baseline(
        "interpreter",
        &[("ram[1000]", "ram[1001]"), (marker, &format!("{marker}, ram[n].s = 1"))],
    );
    let directory = create_directory(&[("a.c", &marked)]);
    for seed in 1..=3 {
        let report = get_report(&mut directory.command(&format!(
            "stress interpreter a.c --json --seed {seed} --failures {seed} --cases 5000"
        )));
        let token_count = report["input"].as_str().unwrap().split_whitespace().count() - 1;
        assert!(
            report["verdict"] != "accepted"
                && token_count <= 12
                && report["cases"].as_u64() < Some(50),
            "{report}"
        );
    }
}

#[test]
fn changing_output_is_nondeterministic() {
    assert_eq!(stress_script(&TestDirectory::new(), "", "echo $$")["verdict"], "nondeterministic");
}

#[test]
fn a_last_line_that_is_empty_is_tried_before_any_generated_case() {
    let report = stress_script(&TestDirectory::new(), "", "printf '%s\\n' \"$(cat)\" | solve");
    assert_eq!(report["input"], "\n\n");
    assert_eq!(report["families"].as_object().unwrap().len(), 1);
}

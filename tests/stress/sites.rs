//! A solution is built, and its output is compared, as on the chosen judge.

use crate::run::{BINARY, TestDirectory};
use crate::{assert_contains, baseline, create_directory, stress};

#[test]
fn each_judge_ignores_its_own_kinds_of_white_space() {
    for (judge, filter, verdict) in [
        ("kattis", "tr -d '\\n' | sed 's/^/ /'", "accepted"),
        ("poj", "tr '\\n' ' '", "accepted"),
        ("poj", "sed 's/^/ /'", "presentation error"),
        ("zoj", "sed 's/$/ /'", "presentation error"),
    ] {
        let directory = create_directory(&[(
            "script",
            &format!("'{BINARY}' solve interpreter --judge {judge} | {filter}"),
        )]);
        let report =
            stress(&directory, &format!("interpreter --judge {judge} --cases 3 -- sh script"));
        assert_eq!(report["verdict"], verdict, "{judge}: {filter}");
    }
}

/// A solution to the Interpreter for a judge that gives one program, whose `main` begins with `prologue`.
fn create_interpreter_solution(prologue: &str) -> TestDirectory {
    let source = format!(
        "#include <stdio.h>\n#include <stdlib.h>\nint main() {{\n{prologue}\n    return system(\"'{BINARY}' solve interpreter --judge kattis\");\n}}"
    );
    create_directory(&[("a.c", &source)])
}

#[test]
fn kattis_does_not_define_online_judge() {
    let directory = create_interpreter_solution(
        "#ifndef ONLINE_JUDGE\n    freopen(\"out.txt\", \"w\", stdout);\n#endif",
    );
    assert_eq!(
        stress(&directory, "interpreter --judge poj a.c --cases 2 --no-sanitize")["verdict"],
        "accepted"
    );
    assert_contains(
        &stress(&directory, "interpreter --judge kattis a.c --no-sanitize")["clues"],
        &["a.c:5"],
    );
}

#[test]
fn poj_has_microsofts_integers() {
    let directory = create_interpreter_solution(
        "char text[99]; __int64 n = 1; sprintf(text, \"%I64d\", n << 40); if (atoll(text) != n << 40) return 1;",
    );
    assert_eq!(
        stress(&directory, "interpreter --judge poj a.c --cases 2 --no-sanitize")["verdict"],
        "accepted"
    );
}

#[test]
fn uva_needs_a_c_main_to_return_0() {
    let get_notes = |edits| {
        stress(&create_directory(&[("a.c", &baseline("numpuzz", edits))]), "numpuzz a.c --cases 1")
            ["notes"]
            .to_string()
    };
    assert_contains(get_notes(&[]), &["without `return 0;` is a run-time error"]);
    assert!(!get_notes(&[("    }\n}", "    }\n    return 0;\n}")]).contains("return 0"));
}

//! Undefined behaviour is found by default, and a failure has its source line where possible.

use serde_json::Value;

use crate::{assert_contains, baseline, create_directory, get_report, stress};

const ARRAY_OPTIONS: &str = "--spec 'n: 1..1e5; a[n]: 1..1e9' --cases 400";

/// The report on a C++ program whose line 4 is `body`, with the input in `n` and `a`.
fn stress_array_program(body: &str) -> Value {
    let start = "#include <cstdio>\n#include <vector>\nint main() { int n; scanf(\"%d\", &n); std::vector<int> a(n); for (int &x : a) scanf(\"%d\", &x);";
    let report = stress(
        &create_directory(&[("a.cpp", &format!("{start}\n{body}\n}}"))]),
        &format!("a.cpp {ARRAY_OPTIONS}"),
    );
    assert_eq!(report["cause"]["place"], "a.cpp:4", "{report}");
    assert_eq!(report["cause"]["code"], body);
    report
}

#[test]
fn an_overrun_with_right_output_is_shrunk_and_located() {
    let edits = [
        ("    char line[256];\n", ""),
        ("int main", "char line[10];\nint main"),
        ("sizeof line", "256"),
    ];
    let directory = create_directory(&[(
        "a.c",
        &baseline("numpuzz", &edits)
            .replace("fgets(line, 256, stdin)", "gets(line)")
            .replace("!= '\\n'", ""),
    )]);
    let report = directory.run("stress numpuzz a.c --seed 1", "").stdout;
    assert_contains(
        report,
        &[
            "Undefined behaviour: the output was right all the same",
            "\n  aaaaaaaaaa↵\n",
            "the global array `line`",
            "\n  a.c:",
        ],
    );
    assert_eq!(
        stress(&directory, "numpuzz a.c --cases 1 --no-sanitize --failures none")["checked"],
        0
    );
}

#[test]
fn an_index_past_a_vector_is_located_in_the_users_code() {
    let report = stress_array_program("printf(\"%d\", a[1] * 0);");
    assert_eq!(
        (&report["verdict"], &report["input"]),
        (&"undefined behaviour".into(), &"1\n1\n".into())
    );
}

#[test]
fn an_overrun_within_the_capacity_is_found_without_library_assertions() {
    let report = stress_array_program("a.reserve(n + 8); int *first = &a[0]; first[n] = 1;");
    assert_contains(&report["cause"]["message"], &["wrote past the size of a vector"]);
}

#[test]
fn an_overflow_needs_no_reference() {
    let report =
        stress_array_program("int sum = 0; for (int x : a) sum += x; printf(\"%d\", sum);");
    assert_contains(&report["cause"]["message"], &["signed integer overflow"]);
    assert!(report["input"].as_str().unwrap().starts_with("3\n"), "{report}");
}

#[test]
fn an_array_that_is_too_small_is_found_at_full_size() {
    let source = "#include <stdio.h>\nint a[99999], n, i;\nint main() { scanf(\"%d\", &n); for (i = 0; i < n; i++) a[i] = 1; }";
    let report = stress(
        &create_directory(&[("a.c", source)]),
        "a.c --spec 'n: 1..1e5; a[n]: 0..0' --cases 20",
    );
    assert!(
        report["cause"]["place"] == "a.c:3"
            && report["input"].as_str().unwrap().starts_with("100000\n")
    );
}

#[test]
fn a_missing_return_has_its_line() {
    let source =
        "#include <cstdio>\nint show(int n) {\n    printf(\"%d\", n);\n}\nint main() { show(1); }";
    let report =
        stress(&create_directory(&[("a.cpp", source)]), "a.cpp --spec 'n: 1..1' --time-limit 0.3");
    assert_contains(&report["cause"], &["no `return`", "a.cpp:2"]);
    assert_contains(&report["warnings"], &["a.cpp:4"]);
}

#[test]
fn a_wrong_answer_that_comes_from_an_overflow_has_its_line() {
    let source = "fn main() {\n    let n: i32 = std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();\n    println!(\"{}\", n * n);\n}";
    let directory = create_directory(&[("a.rs", source), ("b.py", "print(int(input()) ** 2)")]);
    let report = stress(&directory, "a.rs --spec 'n: 1..1e5' --reference b.py");
    assert_eq!((&report["verdict"], &report["input"]), (&"wrong answer".into(), &"46341\n".into()));
    assert_contains(&report["cause"], &["attempt to multiply with overflow", "a.rs:3"]);
}

#[test]
fn leaks_and_harmless_undefined_behaviour_pass_even_with_the_users_own_sanitizer() {
    let statements = "char line[256], *lost = __builtin_malloc(9);\n    volatile int bits = 31, none = 0;\n    int empty[none];\n    *(volatile char *)lost = 1 << bits;\n    lost = 0;";
    let directory =
        create_directory(&[("a.c", &baseline("numpuzz", &[("char line[256];", statements)]))]);
    assert!(stress(&directory, "numpuzz a.c --cases 20")["checked"].as_u64() > Some(0));
    let compiler = format!("{} -fsanitize=address", std::env::var("CC").unwrap_or("cc".into()));
    let report =
        get_report(directory.command("stress numpuzz a.c --cases 20 --json").env("CC", compiler));
    assert_eq!(report["verdict"], "accepted", "{report}");
}

#[test]
fn a_compiler_with_no_sanitizers_is_named_in_the_report() {
    let wrapper = format!(
        "case \"$*\" in *-fsanitize=*) echo no libasan; exit 1; esac; exec {} \"$@\"",
        std::env::var("CC").unwrap_or("cc".into())
    );
    let directory = create_directory(&[("a.c", &baseline("numpuzz", &[])), ("cc", &wrapper)]);
    let compiler = format!("sh '{}'", directory.path("cc").display());
    let report =
        get_report(directory.command("stress numpuzz a.c --cases 20 --json").env("CC", compiler));
    assert_contains(&report["notes"], &["went unchecked", "no libasan"]);
}

#[test]
fn the_address_of_a_vectors_end_is_no_overrun() {
    let source = "#include <cstdio>\n#include <vector>\nlong span(int *from, int *to) { return to - from; }\n\
                  int main() { std::vector<int> v(3); std::vector<int> empty;\n\
                  int *end = &v[3]; printf(\"%ld\", span(&v[0], end) + span(&empty[0], &empty[0])); }";
    let report =
        stress(&create_directory(&[("a.cpp", source)]), "a.cpp --spec 'n: 1..1' --cases 1");
    assert!(report["checked"].as_u64() > Some(0), "{report}");
}

#[test]
fn a_program_that_needs_a_rare_header_is_still_sanitized() {
    let source = "#include <bits/stdc++.h>\nint main() { std::valarray<int> a(1); int n; std::cin >> n; std::cout << n * n + a[0]; }";
    let report =
        stress(&create_directory(&[("a.cpp", source)]), "a.cpp --spec 'n: 1..1e5' --cases 400");
    assert_eq!([&report["verdict"], &report["input"]], ["undefined behaviour", "46341\n"]);
}

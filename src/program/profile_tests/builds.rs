//! What each profile is built from, and with which flags.

use std::fs;

use super::fixture::{Fixture, run_input};
use crate::program::{
    BuildProfile, Diagnosis, ExecutionMode, JudgeProfile, Observations,
    find_macro_dependent_redirect, list_source_files,
};

#[test]
fn a_context_builds_every_profile_from_the_first_text_that_it_read() {
    let fixture =
        Fixture::new(&[("a.c", "#ifndef ONLINE_JUDGE\nfreopen(a);\n#endif\nint main() {}")]);
    let release = fixture.try_build("a.c", BuildProfile::Release).unwrap().unwrap();
    fs::write(fixture.directory.path().join("a.c"), "not C").unwrap();
    let coverage = fixture.try_build("a.c", BuildProfile::Coverage).unwrap().unwrap();
    assert_eq!(coverage.source().unwrap().bytes, release.source().unwrap().bytes);
    assert_eq!(find_macro_dependent_redirect(&release).unwrap().line, 2);
}

#[test]
fn a_directory_is_one_program() {
    let fixture = Fixture::new(&[
        (
            "c/check.c",
            "#include <stdio.h>\n#include \"value.h\"\nint main() { printf(\"%d\", get()); }",
        ),
        ("c/value.h", "int get(void);"),
        ("c/value.c", "#include \"value.h\"\nint get(void) { return 7; }"),
        ("python/check.py", "import value\nprint(value.VALUE, end='')"),
        ("python/value.py", "VALUE = 7"),
        ("ambiguous/a.py", ""),
        ("ambiguous/b.py", ""),
        ("mixed/a.py", ""),
        ("mixed/a.c", ""),
    ]);
    for (name, expected_files) in
        [("c", &["check.c", "value.c", "value.h"][..]), ("python", &["check.py", "value.py"])]
    {
        let runner = fixture.build_runner(name, BuildProfile::Release);
        assert_eq!(run_input(&runner, ExecutionMode::Spawn, "").stdout, b"7");
        let directory = fixture.directory.path().join(name);
        let expected_paths = Vec::from_iter(expected_files.iter().map(|it| directory.join(it)));
        assert_eq!(list_source_files(&runner.executable), expected_paths);
    }
    assert!(fixture.try_build("python", BuildProfile::Sanitized).unwrap().is_none());
    for (name, expected_message) in
        [("ambiguous", "which of a.py, b.py"), ("mixed", "mixes languages")]
    {
        let error = fixture.try_build(name, BuildProfile::Release).unwrap_err();
        assert!(format!("{error:?}").contains(expected_message), "{error:?}");
    }
}

#[test]
fn the_sanitized_build_fills_new_memory_and_allows_a_custom_allocator() {
    let text = r#"#include <cstdio>
        #include <vector>
        char arena[1 << 16];
        void *operator new(size_t size) { static size_t used; return arena + (used += size + 15 & -16) - (size + 15 & -16); }
        void operator delete(void *) noexcept {}
        int main() {
            std::vector<int> values(9);
            int local[9], *heap = (int *)__builtin_malloc(1 << 20);
            printf("%d %d", local[5] != 0, heap[99999] != 0);
            delete[] new int[9];
        }"#;
    let fixture = Fixture::new(&[("a.cpp", text)]);
    let runner = fixture.build_runner("a.cpp", BuildProfile::Sanitized);
    let run = run_input(&runner, ExecutionMode::Spawn, "");
    assert!(run.is_success(), "{}", String::from_utf8_lossy(&run.stderr));
    // An old compiler cannot fill the stack, and a note then says so.
    assert!(
        run.stdout == b"1 1" || !runner.executable.notes.is_empty() && run.stdout.ends_with(b" 1")
    );
}

#[test]
fn a_rust_file_uses_its_cargo_package_in_every_profile() {
    let manifest = "[package]\nname = 'contest'\nedition = '2024'\n[workspace]\n\
        [dependencies]\nrenamed = { package = 'math-library', path = 'math', features = ['square'] }";
    let main = "fn main() {\n    let n = renamed::square(std::hint::black_box(16));\n    print!(\"{}\", n as u8 + 255 + 1);\n}";
    let fixture = Fixture::new(&[
        ("Cargo.toml", manifest),
        ("src/bin/a.rs", main),
        (
            "math/Cargo.toml",
            "[package]\nname = 'math-library'\nedition = '2021'\n[features]\nsquare = []",
        ),
        ("math/src/lib.rs", "#[cfg(feature = \"square\")] pub fn square(n: u32) -> u32 { n * n }"),
    ]);
    let run_profile = |profile| {
        let runner = fixture.build_runner("src/bin/a.rs", profile);
        let run = run_input(&runner, ExecutionMode::Spawn, "");
        (Diagnosis::from_sanitizer_report(&runner.executable, &run), run.stdout)
    };
    assert_eq!(run_profile(BuildProfile::Release), (None, b"0".into()));
    let diagnosis = run_profile(BuildProfile::Sanitized).0.unwrap();
    assert!(diagnosis.is_defined_behaviour() && diagnosis.location.unwrap().line == 3);
    assert!(Observations::parse(&run_profile(BuildProfile::Coverage).1).is_some());
    fs::write(
        fixture.directory.path().join("math/src/lib.rs"),
        "pub fn square(_: u32) -> u32 { 7 }",
    )
    .unwrap();
    assert_eq!(run_profile(BuildProfile::Release).1, b"7");
}

#[test]
fn each_judge_has_its_own_macros_and_types() {
    let text = "#include <stdio.h>\nint main() {\n#ifdef ONLINE_JUDGE\nputchar('O');\n#endif\n\
        #ifdef BOJ\nputchar('B');\n#endif\n#ifdef __int64\nprintf(\"%I64d\", (__int64)1 << 32);\n#endif\n}";
    let mut fixture = Fixture::new(&[("a.c", text)]);
    for (judge, expected) in [
        (JudgeProfile::Baekjoon, "OB"),
        (JudgeProfile::Codeforces, "O4294967296"),
        (JudgeProfile::Kattis, ""),
    ] {
        fixture.context.judge = judge;
        let runner = fixture.build_runner("a.c", BuildProfile::Release);
        assert_eq!(run_input(&runner, ExecutionMode::Spawn, "").stdout, expected.as_bytes());
    }
}

#[test]
fn a_header_that_changes_between_profiles_is_an_error() {
    let fixture = Fixture::new(&[("a.c", "#include \"a.h\"\nint main() {}"), ("a.h", "")]);
    fixture.try_build("a.c", BuildProfile::Release).unwrap();
    fs::write(fixture.directory.path().join("a.h"), "int changed;").unwrap();
    let error = fixture.try_build("a.c", BuildProfile::Coverage).unwrap_err();
    assert!(format!("{error:?}").contains("changed during the run"), "{error:?}");
}

#[test]
fn a_program_that_links_only_when_optimized_has_every_profile() {
    let text = "struct Limits { static const int MAX = 7; };\n\
        inline int copy(const int &value) { return value; }\n\
        int main() { return copy(Limits::MAX); }";
    let fixture = Fixture::new(&[("a.cpp", text)]);
    for profile in [BuildProfile::Sanitized, BuildProfile::Coverage] {
        let run = run_input(&fixture.build_runner("a.cpp", profile), ExecutionMode::Spawn, "");
        assert_eq!(run.status.code(), Some(7), "{run:?}");
    }
}

//! Old and new code in each language builds, and what cannot is explained.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::run::{CommandOutput, ROOT, TestDirectory, project_file};
use crate::{assert_contains, baseline, create_directory, get_report, is_installed, stress};

fn assert_accepted(compiler: &str, file: &str) {
    if !is_installed(compiler) {
        return;
    }
    let report = stress(
        &TestDirectory::new(),
        &format!("numpuzz '{ROOT}/tests/stress/solutions/{file}' --cases 12"),
    );
    assert_eq!(
        (&report["verdict"], &report["cases"]),
        (&"accepted".into(), &12.into()),
        "{report}"
    );
}

#[test]
fn old_c() {
    assert_accepted("cc", "gets.c");
}

#[test]
fn old_cpp() {
    assert_accepted("c++", "old_names.cpp");
}

#[test]
fn rust() {
    assert_accepted("rustc", "counts.rs");
}

#[test]
fn java_in_a_package_and_a_file_of_another_name() {
    assert_accepted("javac", "Uva12398.java");
}

#[test]
fn java_with_no_class_called_main() {
    let directory = TestDirectory::new();
    directory.write(
        "A.java",
        project_file("tests/stress/solutions/Uva12398.java")
            .replace("public class Main", "class B"),
    );
    if is_installed("javac") {
        assert_eq!(stress(&directory, "numpuzz A.java --cases 1")["verdict"], "accepted");
    }
}

#[test]
fn java_whose_public_class_is_not_named_as_its_file_and_that_allocates_heavily() {
    let garbage = "for (int i = 0; i < 600; i++) kept = new byte[1 << 20];\n        Scanner input";
    let source = project_file("tests/stress/solutions/Uva12398.java")
        .replace("public class Main {", "public class Clicks {\n    static byte[] kept;")
        .replace("Scanner input", garbage);
    let allocator = "public class A { public static void main(String[] a) { System.out.println(new long[1 << 26].length); } }";
    let directory = create_directory(&[("Ok.java", &source), ("A.java", allocator)]);
    if is_installed("javac") {
        assert_eq!(
            stress(&directory, "numpuzz Ok.java --cases 1 --memory-limit 128")["verdict"],
            "accepted"
        );
        assert_eq!(
            stress(&directory, "A.java --spec 'n: 1..1' --memory-limit 128")["verdict"],
            "memory limit"
        );
    }
}

#[test]
fn java_with_a_bare_main() {
    let version = Command::new("javac")
        .arg("--version")
        .output()
        .map(|output| output.stdout)
        .unwrap_or_default();
    let major = String::from_utf8_lossy(&version)
        .split([' ', '.', '\n'])
        .nth(1)
        .and_then(|major| major.parse().ok());
    if major >= Some(25) {
        let directory = create_directory(&[
            ("a.java", "void main() { IO.println(IO.readln()); }"),
            ("cat.py", "print(input())"),
        ]);
        assert_eq!(
            stress(&directory, "a.java --spec 'n: 1..9' --reference cat.py --cases 1")["verdict"],
            "accepted"
        );
    }
}

#[test]
fn c_with_names_that_posix_reserves_and_a_large_local_array() {
    // A Mac's headers declare `getline` under any standard.
    let declarations =
        if cfg!(target_os = "linux") { "int getline, fork, read;\nint main" } else { "int main" };
    let directory = create_directory(&[(
        "a.c",
        &baseline("numpuzz", &[("int main", declarations), ("line[256]", "line[20 << 20]")]),
    )]);
    assert_eq!(stress(&directory, "numpuzz a.c --cases 20")["verdict"], "accepted");
}

/// The report on a program that should print the number that it reads.
fn judge_echo_program(
    file: &str,
    source: impl AsRef<[u8]>,
    variables: &[(&str, &str)],
) -> serde_json::Value {
    let directory = create_directory(&[
        ("one.in", "7\n"),
        ("one.out", "7\n"),
        ("local.h", "#define SAME(x) x\n"),
    ]);
    directory.write(file, source);
    let mut command =
        directory.command(&format!("stress {file} --tests one.in --no-sanitize --json"));
    let report = get_report(command.envs(variables.iter().copied()));
    assert_eq!(report["verdict"], "accepted", "{report}");
    report
}

#[test]
fn c_that_newer_compilers_refuse_and_that_needs_a_signed_char() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint compare(char *a, char *b) { return *a - *b; }\n\
        main() { char c, text[9], n = 0; while ((c = getchar()) != EOF) text[n++] = c;\n\
        qsort(text, n, 1, compare); memset(text + n, 0, 1); puts(text); return 0; }";
    // The first flag simulates a machine whose `char` is unsigned.
    let directory = create_directory(&[(
        "cc",
        &format!(
            "#!/bin/sh\nexec {} -funsigned-char \"$@\"",
            std::env::var("CC").unwrap_or("cc".into())
        ),
    )]);
    std::fs::set_permissions(directory.path("cc"), PermissionsExt::from_mode(0o755)).unwrap();
    judge_echo_program("a.c", source, &[("CC", directory.path("cc").to_str().unwrap())]);
}

#[test]
fn every_standard_header_and_the_newest_cpp() {
    let source = "#include <bits/stdc++.h>\nint main() { std::string s; std::cin >> s; if (s.contains('7')) std::cout << s; }";
    judge_echo_program("a.cpp", source, &[]);
}

#[test]
fn the_users_own_flags_take_precedence() {
    let compiler = format!("{} -std=c++14 -O0", std::env::var("CXX").unwrap_or("c++".into()));
    let source = "#include <cstdio>\n#if __cplusplus == 201402L && !__OPTIMIZE__\nint main() { puts(\"7\"); }\n#endif";
    assert_eq!(
        judge_echo_program("a.cpp", source, &[("CXX", &compiler)])["notes"],
        serde_json::json!([])
    );
}

#[test]
fn a_typo_in_new_code_is_reported_without_an_old_standards_errors() {
    let source = "template <class T> concept Any = true;\nint main() { Any auto n = 1; return m; }";
    let output = create_directory(&[("a.cpp", source)]).run("stress numpuzz a.cpp --json", "");
    assert_contains(&output.stdout, &[r#""verdict":"compile error""#, "a.cpp:2:37"]);
    assert!(output.status == Some(2) && !output.stderr.contains("a.cpp:1:"), "{output:?}");
}

#[test]
fn the_report_says_what_a_build_needed() {
    let source = "#include <cstdio>\n#include \"local.h\"\nint main() { printf(\"%d\", SAME(7)); }";
    assert_contains(
        &judge_echo_program("a.cpp", source, &[])["notes"],
        &["It includes local.h, which a judge will not have"],
    );
    let version =
        CommandOutput::of(Command::new("sh").args(["-c", "${CXX:-c++} --version"])).stdout;
    if !version.contains("clang") {
        let source = "#include <cstdio>\n#include <cstdlib>\nint main() { int *n = malloc(4); puts(\"7\"); }";
        assert_contains(&judge_echo_program("a.cpp", source, &[])["notes"], &["-fpermissive"]);
    }
}

#[test]
fn python_in_a_declared_encoding_or_with_an_invalid_byte() {
    judge_echo_program("a.py", b"# coding: gbk\nprint(int(input()) * len('\xd6\xd0'))\n", &[]);
    judge_echo_program("a.py", b"print(input())  # \xe9\n", &[]);
}

#[test]
fn a_shebang_chooses_the_python() {
    let source = "#!/usr/bin/env pypy3\nimport __pypy__\nprint(input())\n";
    if is_installed("pypy3") {
        judge_echo_program("a.py", source, &[]);
    }
    let directory = create_directory(&[("a.py", "#!/usr/bin/python2.1\nprint raw_input()\n")]);
    directory.run("stress numpuzz a.py", "").assert_error("cannot run \"python2.1\"");
}

#[test]
fn go() {
    if is_installed("go") {
        judge_echo_program(
            "a.go",
            "package main\nimport \"fmt\"\nfunc main() { var n int; fmt.Scan(&n); fmt.Println(n) }\n",
            &[],
        );
    }
}

#[test]
fn javascript() {
    if is_installed("node") {
        judge_echo_program("a.js", "console.log(require('fs').readFileSync(0, 'utf8'))", &[]);
        judge_echo_program(
            "a.js",
            "import fs from 'fs'\nconsole.log(fs.readFileSync(0, 'utf8'))",
            &[],
        );
    }
}

#[test]
fn kotlin() {
    if is_installed("kotlinc") {
        judge_echo_program("a.kt", "fun main() = println(readLine())", &[]);
    }
}

#[test]
fn an_executable() {
    let directory = create_directory(&[(
        "right",
        &format!("#!/bin/sh\nexec '{}' solve numpuzz", crate::run::BINARY),
    )]);
    directory.run("stress numpuzz right", "").assert_error("put it after --");
    std::fs::set_permissions(directory.path("right"), PermissionsExt::from_mode(0o755)).unwrap();
    assert_eq!(stress(&directory, "numpuzz right --cases 20")["verdict"], "accepted");
}

#[test]
fn python() {
    assert_accepted("python3", "counts.py");
}

#[test]
fn a_utf16_source_file_with_shell_metacharacters_in_its_name() {
    let (directory, source) =
        (TestDirectory::new(), format!("\u{feff}{}", project_file("benches/baselines/numpuzz.c")));
    let bytes: Vec<_> =
        source.replace('\n', "\r\n").encode_utf16().flat_map(u16::to_le_bytes).collect();
    directory.write("my $(solution); 2.c", bytes);
    assert_eq!(
        stress(&directory, "numpuzz 'my $(solution); 2.c' --cases 5")["verdict"],
        "accepted"
    );
}

#[test]
fn what_cannot_be_built_or_run_is_explained() {
    let directory = TestDirectory::new();
    directory.write("broken.c", "int main() { return undeclared; }");
    directory.run("stress numpuzz broken.c", "").assert_error("broken.c:1:21");
    CommandOutput::of(directory.command("stress numpuzz broken.c").env("CC", "no-such-cc -g"))
        .assert_error("cannot run \"no-such-cc\"");
    directory.run("stress numpuzz absent.c", "").assert_error("cannot read absent.c");
    directory.run("stress numpuzz a.out", "").assert_error("put it after --");
    directory.run("stress numpuzz -- ./absent", "").assert_error("cannot run \"./absent\"");
    directory.run("stress numpuzz", "").assert_error("name a source file");
}

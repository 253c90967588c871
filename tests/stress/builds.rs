//! Builds: include paths, and notes and hints about headers.

use crate::{assert_contains, create_directory, get_report};

const TEST_FILES: [(&str, &str); 2] = [("one.in", ""), ("one.out", "none")];

#[test]
fn paths_in_the_compiler_command_are_relative_to_the_current_directory() {
    let source = "#include <stdio.h>\n#include <c.h>\n#include \"lib/d.h\"\nint main() { printf(\"%d\", C + D + E); }";
    let compiler = std::env::var("CXX").unwrap_or("c++".into()) + " -Iinclude -include e.h";
    // The second directory has the same source and command, and must not get the first one's build.
    for value in [1, 2] {
        let directory = create_directory(&TEST_FILES);
        directory.write("source/a.cpp", source);
        directory.write("source/lib/d.h", "#define D 20\n");
        directory.write("include/c.h", format!("#define C {value}\n"));
        directory.write("e.h", "#define E 300\n");
        let mut command =
            directory.command("stress source/a.cpp --tests one.in --no-sanitize --json");
        let report = get_report(command.env("CXX", &compiler));
        assert_eq!(report["actual"], (320 + value).to_string());
        assert_contains(&report["notes"], &["It includes c.h", "It includes d.h"]);
        assert!(!report["notes"].to_string().contains("stdio.h"), "{report}");
    }
}

#[test]
fn a_missing_atcoder_header_gets_a_hint() {
    let directory = create_directory(&TEST_FILES);
    directory.write("a.cpp", "#include <atcoder/no_such_header>\nint main() {}");
    let output = directory.run("stress a.cpp --tests one.in --no-sanitize", "");
    assert_contains(output.stdout + &output.stderr, &["a.cpp:1", "`atcoder` directory beside"]);
}

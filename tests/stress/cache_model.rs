//! The build cache against a model: a cached build behaves as a fresh one.

mod timestamps;

use std::fs::{self, File};
use std::time::SystemTime;

use rand_xoshiro::SplitMix64;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use crate::{create_directory, get_report};

/// Where the compiler looks for `"value.h"` from `outer.h`, in order. The first is the directory of
/// `outer.h`, and has an ideographic space. The second does not exist at first.
const SEARCH_PATH: [&str; 3] = ["my\u{3000}code/lib", "first dir", "second"];

const PROGRAM: &str =
    "#include <stdio.h>\n#include \"lib/outer.h\"\nint main() { printf(\"%d\", VALUE); }";
const OUTER_HEADER: &str =
    "#if __has_include(\"value.h\")\n#include \"value.h\"\n#else\n#define VALUE 0\n#endif\n";

#[test]
fn edits_renames_and_shadowing_headers_never_give_a_stale_build() {
    let directory = create_directory(&[
        ("my\u{3000}code/a.c", PROGRAM),
        ("my\u{3000}code/lib/outer.h", OUTER_HEADER),
        ("second/unrelated.h", ""),
        ("one.in", ""),
        ("one.out", "none"),
    ]);
    let compiler = std::env::var("CC").unwrap_or("cc".into()) + " '-Ifirst dir' -I second";
    let get_name = |index: usize| format!("{}/value.h", SEARCH_PATH[index]);
    let mut values = [None; SEARCH_PATH.len()];
    let mut rng = SplitMix64::seed_from_u64(1);
    let mut expected_history = Vec::new();
    for step in 10..34 {
        let [operation, index, target] =
            [3, values.len(), values.len()].map(|bound| rng.next_u32() as usize % bound);
        let path = directory.path(get_name(index));
        match (operation, values[index]) {
            (0, Some(_)) => {
                fs::remove_file(path).unwrap();
                values[index] = None;
            }
            (1, Some(_)) => {
                fs::create_dir_all(directory.path(SEARCH_PATH[target])).unwrap();
                fs::rename(path, directory.path(get_name(target))).unwrap();
                values[target] = values[index].take();
            }
            _ => {
                // Every version has the same size and modification time.
                directory.write(&get_name(index), format!("#define VALUE {step}\n"));
                File::open(path).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
                values[index] = Some(step);
            }
        }
        let mut command =
            directory.command("stress 'my\u{3000}code/a.c' --tests one.in --no-sanitize --json");
        let report =
            get_report(command.env("CC", &compiler).env("XDG_CACHE_HOME", directory.path("cache")));
        let expected = values.iter().flatten().next().unwrap_or(&0).to_string();
        assert_eq!(report["actual"], expected, "step {step}: {values:?}");
        expected_history.push(expected);
    }
    expected_history.dedup();
    assert!(expected_history.len() > 8, "the operations must change the output");
}

/// Each header shadows the one before, and neither its search directory nor `lib` exists until then.
#[test]
fn a_header_in_a_directory_that_did_not_exist_shadows_a_cached_one() {
    let program = "#include \"lib/deep/value.h\"\nint printf(const char *, ...);\n\
        int main(void) { printf(\"%d\", VALUE); }";
    let directory = create_directory(&[("code/a.c", program), ("one.in", ""), ("one.out", "none")]);
    let compiler = std::env::var("CC").unwrap_or("cc".into()) + " -I first/include -I second";
    for (value, search_directory) in ["second", "first/include", "code"].into_iter().enumerate() {
        let name = format!("{search_directory}/lib/deep/value.h");
        directory.write(&name, format!("#define VALUE {value}\n"));
        let mut command = directory.command("stress code/a.c --tests one.in --no-sanitize --json");
        let report =
            get_report(command.env("CC", &compiler).env("XDG_CACHE_HOME", directory.path("cache")));
        assert_eq!(report["actual"], value.to_string(), "after creating {name}");
    }
}

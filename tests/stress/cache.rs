//! The build cache and precompiled headers.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use std::thread;

use crate::run::{BINARY, CommandOutput, TestDirectory};
use crate::{assert_contains, create_directory, get_report, wait_until};

/// A directory with its own cache, and a compiler wrapper that logs each release compilation.
struct Project(TestDirectory);

impl Project {
    fn new(source: &str) -> Self {
        let files = [("a.cpp", source), ("one.in", ""), ("one.out", "none"), ("log", "")];
        let directory = create_directory(&files);
        let compiler = std::env::var("CXX").unwrap_or("c++".into());
        let log = directory.path("log");
        let logging =
            format!("case \"$*\" in *-fsanitize*) ;; *Main.cpp*) echo \"$*\" >> {log:?}; esac");
        directory.write("cxx", format!("{logging}; exec {compiler} \"$@\""));
        Self(directory)
    }

    /// The output of `a.cpp` when it is built with `flags`.
    fn get_output(&self, flags: &str) -> String {
        let mut command = self.0.command("stress a.cpp --tests one.in --no-sanitize --json");
        command.env("CXX", format!("sh cxx {flags}")).env("XDG_CACHE_HOME", self.0.path("cache"));
        get_report(&mut command)["actual"].as_str().unwrap().into()
    }

    fn count_compilations(&self) -> usize {
        self.0.read("log").lines().count()
    }

    fn count_precompiled_headers(&self) -> usize {
        let entries = fs::read_dir(self.0.path("cache/twinjudge")).unwrap().flatten();
        let has_header = |entry: &fs::DirEntry| {
            ["manifest", "twinjudge-prelude.h.gch"]
                .iter()
                .all(|name| entry.path().join(name).exists())
        };
        entries.filter(has_header).count()
    }

    fn last_compilation_was_precompiled(&self) -> bool {
        let log = self.0.read("log");
        let mut words = log.lines().last().unwrap().split(' ');
        fs::exists(format!("{}.gch", words.find(|word| word.ends_with("prelude.h")).unwrap()))
            .unwrap()
    }
}

const MACRO_PROGRAM: &str =
    "#include <stdio.h>\n#include \"value.h\"\nint main() { printf(\"%d\", VALUE + EXTRA); }";

#[test]
fn a_changed_header_flag_or_source_causes_a_rebuild() {
    let project = Project::new(MACRO_PROGRAM);
    project.0.write("value.h", "#define VALUE 1\n");
    assert_eq!([project.get_output("-DEXTRA=0"), project.get_output("-DEXTRA=0")], ["1", "1"]);
    assert_eq!(project.count_compilations(), 1);
    project.0.write("value.h", "#define VALUE 2\n");
    assert_eq!([project.get_output("-DEXTRA=0"), project.get_output("-DEXTRA=10")], ["2", "12"]);
    project.0.write("a.cpp", MACRO_PROGRAM.replace('+', "-"));
    assert_eq!(project.get_output("-DEXTRA=10"), "-8");
    let cache_metadata = fs::metadata(project.0.path("cache/twinjudge")).unwrap();
    assert_eq!(cache_metadata.permissions().mode() & 0o777, 0o700);
}

#[test]
fn concurrent_runs_and_a_corrupted_entry_give_the_right_program() {
    let project = Project::new("#include <stdio.h>\nint main() { printf(\"1\"); }");
    thread::scope(|scope| {
        (0..3).for_each(|_| _ = scope.spawn(|| assert_eq!(project.get_output(""), "1")))
    });
    let entries = fs::read_dir(project.0.path("cache/twinjudge")).unwrap();
    let programs = entries.map(|entry| entry.unwrap().path().join("solution"));
    let programs = Vec::from_iter(programs.filter(|program| program.exists()));
    assert!(!programs.is_empty());
    programs.iter().for_each(|program| fs::write(program, "").unwrap());
    assert_eq!(project.get_output(""), "1");
}

#[test]
fn an_unusable_cache_is_reported() {
    let directory =
        create_directory(&[("a.py", "print(1)"), ("one.in", ""), ("one.out", "2"), ("file", "")]);
    let mut command = directory.command("stress a.py --tests one.in --json");
    let report = get_report(command.env("XDG_CACHE_HOME", directory.path("file")));
    assert_contains(&report["notes"], &["The build was not cached", "file/twinjudge"]);
}

#[test]
fn the_second_run_precompiles_the_preamble_and_tracks_its_atcoder_headers() {
    let project = Project::new("");
    // A program that was built beside the source must not shadow the standard header.
    project.0.write("vector", "\x7fELF");
    project.0.write("atcoder/all", "#include \"atcoder/base\"\n");
    let run_version = |base: u32, offset: u32| {
        let header = format!("#ifndef BASE\n#define BASE {base}\n#endif\n");
        if fs::read_to_string(project.0.path("atcoder/base")).ok().as_ref() != Some(&header) {
            project.0.write("atcoder/base", header);
        }
        let preamble =
            "#include <vector>\nusing namespace std;\n#include <atcoder/all>\n#include <cstdio>";
        project.0.write(
            "a.cpp",
            format!("{preamble}\nint main() {{ printf(\"%d\", BASE + {offset}); }}"),
        );
        assert_eq!(project.get_output(""), (base + offset).to_string());
        project.last_compilation_was_precompiled()
    };
    assert_eq!([run_version(10, 1), run_version(10, 2), run_version(10, 3)], [false, true, true]);
    assert_eq!(project.count_precompiled_headers(), 1);
    assert!(run_version(20, 3));
}

#[test]
fn a_first_run_at_a_terminal_precompiles_every_profile_in_the_background() {
    let run_at_terminal = "import pty, subprocess, sys\n\
        controller, terminal = pty.openpty()\n\
        subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=terminal)";
    for arguments in [&[][..], &["--reference", "b.py", "--spec", "n: 1..9"]] {
        let project = Project::new("#include <utility>\nint main() {}");
        project.0.write("b.py", "print(input())");
        project.0.write("one.in", "1\n");
        project.0.write("one.out", "1\n");
        let mut command = Command::new("python3");
        command
            .args(["-c", run_at_terminal, BINARY, "stress", "a.cpp", "--tests", "one.in"])
            .args(arguments);
        command.current_dir(project.0.path("")).env("XDG_CACHE_HOME", project.0.path("cache"));
        CommandOutput::of(&mut command).ok();
        assert!(wait_until(|| project.count_precompiled_headers() == 3), "{arguments:?}");
    }
}

/// A mock of pyenv with two versions, which are links to the real Python.
#[test]
fn a_python_wrapper_is_probed_again_whenever_its_target_may_have_changed() {
    let python = CommandOutput::of(
        Command::new("python3").args(["-c", "import sys; print(sys.executable)"]),
    );
    let source = "import sys; print(sys.executable.split('/')[-2])";
    let directory =
        create_directory(&[("a.py", source), ("one.in", ""), ("one.out", "none"), ("log", "")]);
    let shim = "#!/bin/sh\nPYENV_ROOT=${0%/*/*}; echo >> log\n\
        exec $PYENV_ROOT/versions/$(cat .python-version elsewhere 2> /dev/null)/python3 \"$@\"";
    for wrapper in ["root/shims/python3", "root/other/python3"] {
        directory.write(wrapper, shim);
        fs::set_permissions(directory.path(wrapper), PermissionsExt::from_mode(0o755)).unwrap();
    }
    for version in ["root/versions/old", "root/versions/new"] {
        fs::create_dir_all(directory.path(version)).unwrap();
        symlink(python.stdout.trim(), directory.path(version).join("python3")).unwrap();
    }
    let get_version_and_call_count = |wrapper, file, version| {
        directory.write(file, version);
        let mut command = directory.command("stress a.py --tests one.in --json");
        let report = get_report(command.env("PYTHON", directory.path(wrapper)));
        fs::remove_file(directory.path(file)).unwrap();
        format!("{} {}", report["actual"].as_str().unwrap().trim(), directory.read("log").len())
    };
    let run_with_pyenv =
        |version| get_version_and_call_count("root/shims/python3", ".python-version", version);
    assert_eq!(["old", "old", "new"].map(run_with_pyenv), ["old 1", "old 1", "new 2"]);
    let run_with_other_wrapper =
        |version| get_version_and_call_count("root/other/python3", "elsewhere", version);
    assert_eq!(["old", "new"].map(run_with_other_wrapper), ["old 3", "new 4"]);
}

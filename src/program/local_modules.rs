//! Finds the user's own modules that a program imports, by scanning its text.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::executable::{Executable, Origin};
use super::language::{C, CPP, JAVASCRIPT, Language, PYTHON, RUST};
use super::source::Source;

/// The user's files that `executable` depends on: its source, its own headers and local modules.
pub fn list_source_files(executable: &Executable) -> Vec<PathBuf> {
    let build = match &executable.origin {
        Origin::Command => return Vec::new(),
        Origin::File => return vec![executable.launch.words[0].clone().into()],
        Origin::Built(build) => build,
    };
    let mut paths = vec![build.source.path.clone()];
    let included = build.included.iter().map(|source| source.path.clone());
    for path in included.chain(find_local_modules(build.language, &build.source)) {
        if !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

/// The headers and modules that the source file at `path` names, whether or not they exist. Unlike
/// `Solution::list_source_files`, it needs no successful build.
pub fn scan_dependencies(path: &Path) -> Vec<PathBuf> {
    match Language::from_path(path).filter(|_| path.is_file()).map(|it| (it, Source::read(path))) {
        Some((C | CPP, Ok(root))) => follow_imports(&root, list_header_candidates),
        Some((language, Ok(root))) => list_module_candidates(language, &root),
        _ => Vec::new(),
    }
}

/// The files that `root` imports, directly or transitively.
pub(super) fn find_local_modules(language: &Language, root: &Source) -> Vec<PathBuf> {
    list_module_candidates(language, root).into_iter().filter(|path| path.is_file()).collect()
}

fn list_module_candidates(language: &Language, root: &Source) -> Vec<PathBuf> {
    let root_directory = root.path.with_file_name("");
    follow_imports(root, |line, importer| {
        let directory = importer.with_file_name("");
        match language {
            PYTHON => list_python_candidates(line, &root_directory, &directory),
            JAVASCRIPT => list_javascript_candidates(line, &directory),
            RUST if importer == root.path || importer.ends_with("mod.rs") => {
                list_rust_candidates(line, &directory)
            }
            RUST => list_rust_candidates(line, &importer.with_extension("")),
            _ => Vec::new(),
        }
    })
}

/// Every path that `list_candidates` gives for a line and its file, in `root` and in those paths.
fn follow_imports(
    root: &Source,
    list_candidates: impl Fn(&str, &Path) -> Vec<PathBuf>,
) -> Vec<PathBuf> {
    // `..` gives one file many paths, and would make a cyclic import endless.
    let canonicalize = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.into());
    let mut visited = HashSet::from([canonicalize(&root.path)]);
    let (mut paths, mut pending) = (Vec::new(), vec![root.clone()]);
    while let Some(importer) = pending.pop() {
        let text = importer.text();
        let candidates = text.lines().flat_map(|line| list_candidates(line.trim(), &importer.path));
        for path in candidates.filter(|path| !path.is_dir() && visited.insert(canonicalize(path))) {
            pending.extend(path.is_file().then(|| Source::read(&path).ok()).flatten());
            paths.push(path);
        }
    }
    paths
}

fn list_header_candidates(line: &str, includer: &Path) -> Vec<PathBuf> {
    let operand = line.strip_prefix('#').and_then(|it| it.trim_start().strip_prefix("include"));
    Vec::from_iter(
        operand.and_then(|it| it.split('"').nth(1)).map(|it| includer.with_file_name(it)),
    )
}

fn list_python_candidates(line: &str, root_directory: &Path, directory: &Path) -> Vec<PathBuf> {
    let (package, names) = match line.strip_prefix("from ") {
        Some(rest) => rest.split_once(" import ").unwrap_or_default(),
        None => ("", line.strip_prefix("import ").unwrap_or_default()),
    };
    let base_directory = if package.starts_with('.') { directory } else { root_directory };
    let mut candidates = Vec::new();
    for name in names.split([',', '(']).filter_map(|name| name.split_whitespace().next()) {
        let mut path = base_directory.to_owned();
        for component in package.split('.').chain(name.split('.')).filter(|it| !it.is_empty()) {
            path.push(component);
            candidates.extend([path.with_extension("py"), path.join("__init__.py")]);
        }
    }
    candidates
}

fn list_javascript_candidates(line: &str, directory: &Path) -> Vec<PathBuf> {
    let is_import = ["require", "import", "from"].iter().any(|keyword| line.contains(keyword));
    let literals = line.split(['"', '\'']).skip(1).step_by(2);
    let specifiers = literals.filter(|literal| is_import && literal.starts_with('.'));
    let list_paths = |specifier: &str| {
        let specifier = specifier.trim_prefix("./");
        ["", ".js", "/index.js"].map(|suffix| directory.join(format!("{specifier}{suffix}")))
    };
    specifiers.flat_map(list_paths).collect()
}

fn list_rust_candidates(line: &str, directory: &Path) -> Vec<PathBuf> {
    let Some((_, name)) = line.strip_suffix(';').and_then(|line| line.split_once("mod ")) else {
        return Vec::new();
    };
    vec![directory.join(format!("{name}.rs")), directory.join(name).join("mod.rs")]
}

#[test]
fn finds_transitive_imports_and_ends_on_cycles() {
    let directory = tempfile::tempdir().unwrap();
    let files = [
        ("a.py", "import sys, b as c\nfrom lib import d"),
        ("b.py", "import a"),
        ("lib/d.py", "from .e import f"),
        ("lib/e.py", ""),
        ("unused.py", ""),
        ("a.js", "const b = require('./lib/b');"),
        ("lib/b.js", "require(\"../a.js\")"),
        ("a.rs", "pub mod lib;"),
        ("lib.rs", "mod inner;"),
        ("lib/inner.rs", ""),
    ];
    std::fs::create_dir(directory.path().join("lib")).unwrap();
    for (name, text) in files {
        std::fs::write(directory.path().join(name), text).unwrap();
    }
    let assert_modules = |language, root, expected: &[&str]| {
        let root = Source::read(&directory.path().join(root)).unwrap();
        let expected: Vec<_> = expected.iter().map(|name| directory.path().join(name)).collect();
        assert_eq!(find_local_modules(language, &root), expected);
    };
    assert_modules(PYTHON, "a.py", &["b.py", "lib/d.py", "lib/e.py"]);
    assert_modules(JAVASCRIPT, "a.js", &["lib/b.js"]);
    assert_modules(RUST, "a.rs", &["lib.rs", "lib/inner.rs"]);
}

//! Commands that open a debugger on a program, with a saved input as its stdin.

use std::ffi::OsString;
use std::fs;
use std::path::{self, Path, PathBuf};

use super::build::cache::{CacheEntry, CacheKey};
use super::exec::CommandSpec;
use super::executable::{Build, Executable, Origin};
use super::language::{C, CPP, PYTHON, RUST};

const PDB_LAUNCHER: &str = include_str!("debug.py");

/// Selects the innermost frame in the user's file. It needs a gdb with Python, so it comes last.
const GDB_SELECT_FRAME: &str = "\
python
frame = gdb.newest_frame() if gdb.selected_thread() else None
while frame and not (frame.find_sal().symtab and frame.find_sal().symtab.filename == SOURCE):
    frame = frame.older()
if frame:
    frame.select()
    gdb.execute('frame')
end
";

/// The words of a command that debugs `executable` on the file `input`, and stops at the crash.
/// `executable` must be a sanitized build or a Python program.
///
/// The command outlives this process, so the result is `None` if the build is not in the cache.
pub fn create_debug_command(executable: &Executable, input: &Path) -> Option<Vec<OsString>> {
    let Origin::Built(build) = &executable.origin else { return None };
    let CacheEntry::Cached { path: directory, .. } = &build.directory else { return None };
    let program = executable.launch.words[0].clone();
    let input = path::absolute(input).ok()?;
    match build.language {
        PYTHON => {
            let launcher = write_script(directory, "py", PDB_LAUNCHER)?;
            let source = path::absolute(&build.source.path).ok()?;
            Some(vec![program, launcher.into(), source.into(), input.into()])
        }
        C | CPP | RUST => {
            let (debugger, script) = create_native_script(executable, build, &input)?;
            let script = write_script(directory, debugger[0], &script)?;
            Some(debugger.iter().map(OsString::from).chain([script.into()]).collect())
        }
        _ => None,
    }
}

/// Returns the debugger's command up to the script's path, and the script.
fn create_native_script(
    executable: &Executable,
    build: &Build,
    input: &Path,
) -> Option<(&'static [&'static str], String)> {
    let program = quote_path(executable.launch.words[0].as_ref())?;
    let copy = quote_path(&build.directory.path().join(&build.copy))?;
    let source = quote_path(&path::absolute(&build.source.path).ok()?)?;
    // The debugger stops at the SIGABRT that then follows a report.
    let mut variables = executable.launch.variables.iter();
    let options = variables.find(|(name, _)| *name == "ASAN_OPTIONS").map(|(_, value)| value);
    let options = format!("{}:abort_on_error=1", options.cloned().unwrap_or_default().display());
    let is_rust = build.language == RUST;
    let is_installed = |name| CommandSpec::new(name).program().is_ok();
    if cfg!(target_os = "macos") || !is_installed("gdb") && is_installed("lldb") {
        let breakpoint = if is_rust { "breakpoint set -r rust_panic$\n" } else { "" };
        let script = format!(
            "target create {program}\nsettings set target.source-map {copy} {source}\n\
             env ASAN_OPTIONS={options} UBSAN_OPTIONS={options}\n\
             {breakpoint}process launch -i {}\n",
            quote_path(input)?
        );
        return Some((&["lldb", "-s"], script));
    }
    // gdb passes the arguments to a shell, so `input` is quoted for one.
    let input = shlex::try_quote(input.to_str().filter(|path| !path.contains('\n'))?).ok()?;
    let breakpoint = if is_rust { "break -function rust_panic\n" } else { "" };
    let script = format!(
        "file {program}\nset substitute-path {copy} {source}\nset filename-display absolute\n\
         set environment ASAN_OPTIONS={options}\nset environment UBSAN_OPTIONS={options}\n\
         set breakpoint pending on\n{breakpoint}set args < {input}\nrun\n{}",
        GDB_SELECT_FRAME.replace("SOURCE", &source)
    );
    Some((&["gdb", "-q", "-x"], script))
}

/// Quotes `path` for a debugger's command line. A control character cannot be quoted.
fn quote_path(path: &Path) -> Option<String> {
    let path = path.to_str().filter(|path| !path.contains(char::is_control))?;
    Some(format!("\"{}\"", path.replace('\\', "\\\\").replace('"', "\\\"")))
}

/// Names the script after its contents, as several problems can share one build.
fn write_script(directory: &Path, extension: &str, script: &str) -> Option<PathBuf> {
    let path = directory.join(format!("debug-{:.8}.{extension}", CacheKey::new(script).to_hex()));
    fs::write(&path, script).ok().map(|()| path)
}

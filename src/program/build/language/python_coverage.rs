//! The coverage build of a Python program: an instrumented copy, which is built like any other.

use std::fs;

use super::python;
use crate::program::build::context::BuildContext;
use crate::program::build::job::{BuildProfile, Job};
use crate::program::coverage::line_table;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Executable;
use crate::program::source::Source;

const INSTRUMENTER: &str = include_str!("../../coverage/instrument.py");
const RUNTIME: &str = include_str!("../../coverage/runtime.py");

pub fn build(job: &Job) -> Result<Executable, Error> {
    let release_job = Job { profile: BuildProfile::Release, ..*job };
    let interpreter = CommandSpec::new(&python::build(&release_job)?.launch.words[0]);
    let key =
        (INSTRUMENTER, RUNTIME, BuildContext::identify_tool(&interpreter)?, &job.source.bytes);
    let entry = job.context.find_or_build(key, |directory| {
        directory.write("instrument.py", INSTRUMENTER)?;
        directory.write("runtime.py", RUNTIME)?;
        directory.write("program", &job.source.bytes)?;
        let arguments = ["instrument.py", "program", "runtime.py", "instrumented", "lines"];
        directory.run(interpreter.clone().with(["-S", "-B"]).with(arguments)).map(drop)
    })?;
    let read_output =
        |name, path| fs::read(entry.path().join(name)).map(|bytes| Source { path, bytes });
    let source = &read_output("instrumented", job.source.path.clone())?;
    // A companion is copied into the build's directory, where the line table belongs.
    let table = read_output("lines", source.path.with_file_name(line_table::FILE_NAME))?;
    let companions = &[job.companions, &[table]].concat();
    python::build(&Job { source, companions, ..release_job })
}

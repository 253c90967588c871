//! Go.

use crate::program::build::context::BuildContext;
use crate::program::build::job::Job;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Executable;

const COPY: &str = "Main.go";
const PROGRAM: &str = "solution";

pub fn build(job: &Job) -> Result<Executable, Error> {
    let go = CommandSpec::new("go");
    let identity = (BuildContext::identify_tool(&go)?, job.context.query_version(&go, "version")?);
    let companions = job.list_companions().map(|(name, _)| std::path::Path::new(".").join(name));
    let go = go.with(["build", "-o", PROGRAM, COPY]).with(companions);
    let build =
        job.build_cached(COPY, job.source.text().as_bytes(), (&go, identity), |directory| {
            directory.run(go.clone()).map(drop)
        })?;
    Ok(Executable::built(CommandSpec::new(build.directory.path().join(PROGRAM)), build))
}

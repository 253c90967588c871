//! JavaScript, on Node.js.

use std::path;

use crate::program::build::context::BuildContext;
use crate::program::build::job::Job;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Build;
use crate::program::executable::Executable;
use crate::program::local_modules::find_local_modules;

/// These extensions fix the module format, whatever a `package.json` above the build says.
const COMMONJS_COPY: &str = "Main.cjs";
const MODULE_COPY: &str = "Main.mjs";

const SERVER: &str = "twinjudge-server.cjs";
const RESOLVER: &str = "twinjudge-resolver.cjs";
const SCRIPTS: [(&str, &str); 2] =
    [(SERVER, include_str!("server.cjs")), (RESOLVER, include_str!("resolver.cjs"))];

/// Parts of the errors that valid module syntax causes in CommonJS.
const MODULE_SYNTAX_ERRORS: [&str; 3] =
    ["outside a module", "token 'export'", "await is only valid"];

pub fn javascript(job: &Job) -> Result<Executable, Error> {
    let build = check_syntax(job)?;
    let directory = build.directory.path();
    let (node, program) = (CommandSpec::new("node"), directory.join(&build.copy));
    let local_modules = find_local_modules(job.language, job.source);
    let Some(module) = local_modules.first() else {
        let server = node.clone().with(["--experimental-vm-modules", "--no-warnings"]);
        let server =
            cfg!(target_os = "linux").then(|| server.with([&directory.join(SERVER), &program]));
        return Ok(Executable { server, ..Executable::built(node.with([program]), build) });
    };
    // Local modules are loaded from the user's directory on each run, so they are never stale.
    let launch = node.with(["--require".into(), directory.join(RESOLVER), program]);
    let launch = launch.with_variable("TWINJUDGE_SOURCE", path::absolute(&job.source.path)?);
    let name = module.strip_prefix(job.source.path.with_file_name("")).unwrap_or(module).display();
    let notes = vec![format!("It imports {name}, which a judge will not have.")];
    Ok(Executable { notes, ..Executable::built(launch, build) })
}

/// Like `node`, takes a `.js` file as CommonJS if it parses as that, and otherwise as an ES module.
fn check_syntax(job: &Job) -> Result<Build, Error> {
    let node = CommandSpec::new("node");
    let check_as = |copy| {
        let settings = (BuildContext::identify_tool(&node)?, SCRIPTS);
        job.build_cached(copy, job.source.text().as_bytes(), settings, |directory| {
            SCRIPTS.iter().try_for_each(|(name, script)| directory.write(name, script))?;
            directory.run(node.clone().with(["--check", copy])).map(drop)
        })
    };
    match job.source.path.extension().and_then(|extension| extension.to_str()) {
        Some("cjs") => check_as(COMMONJS_COPY),
        Some("mjs") => check_as(MODULE_COPY),
        _ => check_as(COMMONJS_COPY).or_else(|commonjs_error| {
            let Error::Compile { output, .. } = &commonjs_error else { return Err(commonjs_error) };
            let has_module_syntax = MODULE_SYNTAX_ERRORS.iter().any(|text| output.contains(text));
            check_as(MODULE_COPY).map_err(|error| match error {
                Error::Compile { .. } if !has_module_syntax => commonjs_error,
                error => error,
            })
        }),
    }
}

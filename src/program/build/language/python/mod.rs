//! Python and PyPy.

use std::cell::Cell;
use std::collections::BTreeSet;
use std::path::Path;
use std::{env, fs, io};

use super::pyenv;
use crate::program::build::context::BuildContext;
use crate::program::build::directory::BuildDirectory;
use crate::program::build::job::{Job, read_tool_variable};
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Build;
use crate::program::executable::Executable;

const COPY: &str = "Main.py";

/// These are beside the program, so they have names that no module can have.
const PROBE: &str = "twinjudge-probe.py";
const SERVER: &str = "twinjudge-server.py";
const HOOKS_DIRECTORY: &str = "twinjudge-hooks";
const CACHED_FACTS: &str = "twinjudge-facts";

const SCRIPTS: [(&str, &str); 3] = [
    (PROBE, include_str!("probe.py")),
    (SERVER, include_str!("server.py")),
    ("twinjudge-hooks/sitecustomize.py", include_str!("sitecustomize.py")),
];

/// A numerical library's thread pool would add to the CPU time, and would not survive a fork.
const THREAD_COUNT_VARIABLES: [&str; 3] =
    ["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"];

pub fn build(job: &Job) -> Result<Executable, Error> {
    let text = job.source.text();
    // Python reads a file that declares its encoding. It would reject any other that is not UTF-8.
    let declares_encoding =
        text.lines().take(2).any(|line| line.starts_with('#') && line.contains("coding"));
    let bytes = if declares_encoding { &job.source.bytes } else { text.as_bytes() };
    let mut notes = Vec::new();
    let (build, facts) = probe_program(job, bytes, &choose_interpreter(&text, &mut notes))?;
    let directory = build.directory.path();

    let source_directory = job.source.get_directory()?;
    let (local_imports, package_imports): (BTreeSet<_>, BTreeSet<_>) = list_facts(&facts, "other ")
        .partition(|import| {
            let path = source_directory.join(get_root_module(import));
            path.with_extension("py").is_file() || path.is_dir()
        });
    let imports_neighbours = !local_imports.is_empty();
    notes.extend(local_imports.first().map(|import| {
        let module = get_root_module(import);
        format!("It imports {module} from its own directory, which a judge will not have.")
    }));

    // The command may have been a wrapper, which takes longer to start than Python does.
    let interpreter = list_facts(&facts, "interpreter ").next().unwrap_or("python3");
    let mut python = CommandSpec::new(interpreter).with(["-B"]);
    for name in THREAD_COUNT_VARIABLES {
        python = python.with_variable(name, "1");
    }
    // The hooks import `threading`, which would slow down every other program.
    let may_start_threads = imports_neighbours || text.contains("thread");
    if may_start_threads {
        let inherited = env::var_os("PYTHONPATH").unwrap_or_default();
        let paths = [directory.join(HOOKS_DIRECTORY)]
            .into_iter()
            .chain(imports_neighbours.then_some(source_directory))
            .chain(env::split_paths(&inherited).filter(|path| !path.is_empty()));
        python =
            python.with_variable("PYTHONPATH", env::join_paths(paths).map_err(io::Error::other)?);
    }

    // `site` can load a great deal, and every fork would copy it.
    let needs_site = may_start_threads || !package_imports.is_empty();
    let uses_numpy = package_imports.iter().any(|import| get_root_module(import) == "numpy");
    let lazy_import = (uses_numpy && text.contains(".random")).then_some("numpy.random");
    // A local module is not preloaded, since importing it may read the input.
    let preloaded: Vec<_> =
        list_facts(&facts, "standard ").chain(package_imports).chain(lazy_import).collect();
    let server = python.clone().with((!needs_site).then_some("-S"));
    let is_stateless = !may_start_threads && list_facts(&facts, "stateless").next().is_some();
    let server = (server.with([directory.join(SERVER)]))
        .with([&*preloaded.join(","), if is_stateless { "reuse" } else { "fork" }])
        .with([directory.join(COPY)]);
    let server = list_facts(&facts, "forkable").next().map(|_| server);
    let launch = python.with([directory.join(COPY)]);
    Ok(Executable { server, notes, ..Executable::built(launch, build) })
}

fn get_root_module(import: &str) -> &str {
    import.split(['.', ':']).next().unwrap_or(import)
}

/// Returns the build and the output of `probe.py`. That output is cached, unless `python` is a
/// wrapper that could select another interpreter later.
fn probe_program(job: &Job, text: &[u8], python: &CommandSpec) -> Result<(Build, String), Error> {
    let identity = BuildContext::identify_tool(python)?;
    let pyenv = pyenv::PyenvState::read(&identity.0);
    // In the current directory, where wrappers look for the version to use.
    let run_probe = |directory: &BuildDirectory| {
        directory.run_in(None, python.clone().with([PROBE, COPY].map(|name| directory.join(name))))
    };
    let fresh_facts = Cell::new(None);
    let build =
        job.build_cached(COPY, text, (SCRIPTS, python, &identity, &pyenv), |directory| {
            SCRIPTS.iter().try_for_each(|(name, script)| directory.write(name, script))?;
            let facts = run_probe(directory)?;
            let is_determined = |path: &&Path| {
                *path == identity.0 || pyenv.as_ref().is_some_and(|pyenv| pyenv.manages(path))
            };
            if let Some(path) =
                list_facts(&facts, "interpreter ").map(Path::new).find(is_determined)
            {
                directory.inputs.insert(path.into());
                directory.write(CACHED_FACTS, &facts)?;
            }
            fresh_facts.set(Some(facts));
            Ok(())
        })?;
    let directory = build.directory.path();
    let facts =
        fresh_facts.take().or_else(|| fs::read_to_string(directory.join(CACHED_FACTS)).ok());
    let facts = facts.map_or_else(|| run_probe(&job.context.open_directory(directory)), Ok);
    let facts = facts.map_err(|error| job.localize_error(error, directory, COPY))?;
    Ok((build, facts))
}

fn list_facts<'a>(facts: &'a str, prefix: &'a str) -> impl Iterator<Item = &'a str> {
    facts.lines().filter_map(move |line| line.strip_prefix(prefix))
}

/// `$PYTHON`, or else the interpreter in the shebang line, as in `#!/usr/bin/env pypy3`.
fn choose_interpreter(text: &str, notes: &mut Vec<String>) -> CommandSpec {
    let shebang = text.lines().next().and_then(|line| line.strip_prefix("#!")).unwrap_or_default();
    let requested = shebang.split_whitespace().find_map(|path| {
        let name = Path::new(path).file_name()?.to_str()?;
        (name.starts_with("python") || name.starts_with("pypy")).then_some((path, name))
    });
    let default = CommandSpec::new("python3");
    match (read_tool_variable("PYTHON"), requested) {
        (Some(chosen), _) => chosen,
        (None, None | Some((_, "python"))) => default,
        (None, Some((path, name))) => {
            let mut commands = [path, name].map(CommandSpec::new).into_iter();
            match commands.find(|command| command.program().is_ok_and(|path| path.is_file())) {
                Some(found) => found,
                // Python 3 would fail on correct Python 2 code, so a missing Python 2 is an error.
                None if name.contains('2') && !name.contains('3') => CommandSpec::new(name),
                None => {
                    notes.push(format!(
                        "It asks for {name}, which is not installed, so python3 ran it."
                    ));
                    default
                }
            }
        }
    }
}

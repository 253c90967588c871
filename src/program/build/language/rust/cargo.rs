//! Builds the dependencies of the Cargo package that a Rust file belongs to.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::program::build::directory::run_tool;
use crate::program::cancellation::CancellationToken;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;

/// What `rustc` needs to compile a file against a package's dependencies.
#[derive(Default, Hash)]
pub struct CargoDependencies {
    /// The package's directory, which selects its toolchain.
    pub directory: Option<PathBuf>,
    pub edition: Option<String>,
    /// The name of each direct dependency in the source, with one of its library files.
    pub externs: Vec<(String, PathBuf)>,
    /// The library files of all direct and transitive dependencies.
    pub libraries: BTreeSet<PathBuf>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    resolve: Resolve,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    edition: String,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Resolve {
    root: Option<String>,
    nodes: Vec<Node>,
}

#[derive(Deserialize)]
struct Node {
    id: String,
    deps: Vec<Dependency>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    pkg: String,
}

#[derive(Deserialize)]
struct Artifact {
    package_id: String,
    target: Target,
    filenames: Vec<PathBuf>,
}

impl Target {
    fn is_library(&self) -> bool {
        self.kind.iter().any(|kind| matches!(kind.as_str(), "lib" | "rlib" | "proc-macro"))
    }
}

impl CargoDependencies {
    /// Builds the dependencies that `source_text` names, for the package that contains
    /// `source_directory`. Returns `None` if there is no package or no such dependency.
    pub fn build(
        source_directory: &Path,
        source_text: &str,
        cancellation: CancellationToken,
    ) -> Result<Option<Self>, Error> {
        let has_manifest = |directory: &&Path| directory.join("Cargo.toml").is_file();
        let Some(directory) = source_directory.ancestors().find(has_manifest) else {
            return Ok(None);
        };
        let run_cargo = |arguments: &[&str]| {
            // These two settings would make the libraries unusable by a plain `rustc`.
            let cargo = CommandSpec::new("cargo")
                .with_variable("CARGO_PROFILE_RELEASE_LTO", "false")
                .with_variable("CARGO_PROFILE_RELEASE_PANIC", "unwind");
            run_tool(cargo.with(arguments), Some(directory), cancellation).map(|run| run.stdout)
        };
        let metadata =
            run_cargo(&["metadata", "--format-version=1", "--filter-platform=host-tuple"])?;
        let Metadata { packages, resolve } =
            serde_json::from_slice(&metadata).map_err(io::Error::from)?;
        let root = packages.into_iter().find(|package| Some(&package.id) == resolve.root.as_ref());
        let Some(root) = root else { return Ok(None) };

        let own_library = root.targets.iter().find(|target| target.is_library());
        let own_library = own_library
            .map(|target| Dependency { name: target.name.replace('-', "_"), pkg: root.id.clone() });
        let nodes = resolve.nodes.into_iter().filter(|node| node.id == root.id);
        let mut dependencies: Vec<_> =
            nodes.flat_map(|node| node.deps).chain(own_library).collect();
        let identifiers: BTreeSet<_> =
            source_text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
        dependencies.retain(|dependency| identifiers.contains(dependency.name.as_str()));
        if dependencies.is_empty() {
            return Ok(None);
        }

        let mut arguments =
            vec!["build", "--release", "--lib", "--message-format=json-render-diagnostics"];
        // Selecting the package itself enables the features that it asks of its dependencies.
        arguments.extend(["-p", &root.id]);
        arguments.extend(dependencies.iter().flat_map(|dependency| ["-p", &dependency.pkg]));
        let messages = run_cargo(&arguments).map_err(remove_json_messages)?;
        let mut result = Self {
            directory: Some(directory.into()),
            edition: Some(root.edition),
            ..Self::default()
        };
        // Messages of other kinds do not parse as artifacts.
        let artifacts =
            messages.split(|&byte| byte == b'\n').flat_map(serde_json::from_slice::<Artifact>);
        for artifact in artifacts.filter(|artifact| artifact.target.is_library()) {
            for dependency in dependencies.iter().filter(|it| it.pkg == artifact.package_id) {
                let paths = artifact.filenames.iter().cloned();
                result.externs.extend(paths.map(|path| (dependency.name.clone(), path)));
            }
            result.libraries.extend(artifact.filenames);
        }
        // Cargo reports artifacts in the order in which they finish, and this is part of a cache key.
        result.externs.sort();
        Ok(Some(result))
    }
}

fn remove_json_messages(error: Error) -> Error {
    let Error::Compile { status, output } = error else { return error };
    let lines: Vec<_> = output.lines().filter(|line| !line.starts_with("{\"reason\"")).collect();
    Error::Compile { status, output: lines.join("\n") }
}

//! Java and Kotlin.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::{env, fs};

use memchr::memmem;
use walkdir::WalkDir;

use crate::program::build::context::BuildContext;
use crate::program::build::directory::BuildDirectory;
use crate::program::build::job::Job;
use crate::program::error::Error;
use crate::program::exec::CommandSpec;
use crate::program::executable::Build;
use crate::program::executable::Executable;

/// A compiler's run is short, so its JVM is tuned for start-up time.
const COMPILER_JVM_OPTIONS: [&str; 2] = ["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC"];

const JVM_OPTIONS: [&str; 6] = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
];

/// The server's stdout is its channel. It defines the same classes for every run, and spawned runs
/// verify them.
const SERVER_JVM_OPTIONS: [&str; 6] = [
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-PrintWarnings",
    "-Xlog:disable",
    "-XX:-BytecodeVerificationRemote",
];

/// The classes that start a program, and the subdirectory of its build that has them.
const SUPPORT_SOURCES: [(&str, &str); 3] = [
    ("TwinjudgeLauncher.java", include_str!("TwinjudgeLauncher.java")),
    ("TwinjudgeLoader.java", include_str!("TwinjudgeLoader.java")),
    ("TwinjudgeServer.java", include_str!("TwinjudgeServer.java")),
];
const SUPPORT_DIRECTORY: &str = "twinjudge-support";

const KOTLIN_COPY: &str = "Main.kt";
const KOTLIN_JAR: &str = "solution.jar";

pub fn java(job: &Job) -> Result<Executable, Error> {
    let text = job.source.text();
    // A public class must be in the file of its name.
    let class = find_public_class(&text).unwrap_or("Main");
    let copy = format!("{class}.java");
    let javac = create_javac_command().with([&copy]);
    let settings = (&javac, BuildContext::identify_tool(&javac)?, SUPPORT_SOURCES);
    let build = job.build_cached(&copy, text.as_bytes(), settings, |directory| {
        directory.run(javac.clone())?;
        install_support_classes(job.context, directory)
    })?;
    let class_path = build.directory.path().to_owned();
    let main_class = find_main_class(&class_path, class).ok_or(Error::NoMain)?;
    create_executable(job, build, class_path, main_class)
}

pub fn kotlin(job: &Job) -> Result<Executable, Error> {
    let companions = job.list_companions().map(|(name, _)| name);
    let kotlinc = CommandSpec::new("kotlinc")
        .with(COMPILER_JVM_OPTIONS)
        .with([KOTLIN_COPY, "-nowarn", "-include-runtime", "-d", KOTLIN_JAR])
        .with(companions.filter(|name| name.extension() == Some("kt".as_ref())));
    // Kotlin needs only a Java runtime, so `javac` may be absent.
    let javac = BuildContext::identify_tool(&create_javac_command()).ok();
    let settings = (&kotlinc, BuildContext::identify_tool(&kotlinc)?, &javac, SUPPORT_SOURCES);
    let build =
        job.build_cached(KOTLIN_COPY, job.source.text().as_bytes(), settings, |directory| {
            directory.run(kotlinc.clone())?;
            javac.iter().try_for_each(|_| install_support_classes(job.context, directory))
        })?;
    let jar = build.directory.path().join(KOTLIN_JAR);
    if javac.is_some() {
        return create_executable(job, build, jar.clone(), jar.into());
    }
    let launch = create_java_command(job).with(["-jar"]).with([jar]);
    let note = "javac is not installed, so every case starts a new JVM, and an exception is \
        detected only in the main thread.";
    Ok(Executable { notes: vec![note.into()], ..Executable::built(launch, build) })
}

fn create_javac_command() -> CommandSpec {
    let options = ["-encoding", "UTF-8", "-nowarn", "-d", "."];
    CommandSpec::new("javac").with(COMPILER_JVM_OPTIONS).with(options)
}

fn create_java_command(job: &Job) -> CommandSpec {
    let online_judge = job.context.judge.defines_online_judge().then_some("-DONLINE_JUDGE=true");
    CommandSpec::new("java").with(JVM_OPTIONS).with(online_judge)
}

/// Copies the support classes into `target`. They are compiled once for each JDK.
fn install_support_classes(context: &BuildContext, target: &BuildDirectory) -> Result<(), Error> {
    let javac = create_javac_command().with(SUPPORT_SOURCES.map(|(name, _)| name));
    let entry = context.find_or_build(
        (&javac, BuildContext::identify_tool(&javac)?, SUPPORT_SOURCES),
        |it| {
            SUPPORT_SOURCES.iter().try_for_each(|(name, text)| it.write(name, text))?;
            it.run(javac.clone()).map(drop)
        },
    )?;
    list_class_files(entry.path()).try_for_each(|name| {
        target.write(Path::new(SUPPORT_DIRECTORY).join(&name), fs::read(entry.path().join(&name))?)
    })
}

/// `entry_point` is the name of the main class, or the path of a JAR whose manifest names it.
fn create_executable(
    job: &Job,
    build: Build,
    class_path: PathBuf,
    entry_point: OsString,
) -> Result<Executable, Error> {
    let class_path = env::join_paths([build.directory.path().join(SUPPORT_DIRECTORY), class_path]);
    let java =
        create_java_command(job).with(["-cp"]).with([class_path.map_err(std::io::Error::other)?]);
    let server =
        java.clone().with(SERVER_JVM_OPTIONS).with(["TwinjudgeServer"]).with([&entry_point]);
    let launch = java.with(["TwinjudgeLauncher"]).with([entry_point]);
    let server = cfg!(target_os = "linux").then_some(server);
    Ok(Executable { server, ..Executable::built(launch, build) })
}

/// The paths of the class files in and below `directory`, relative to it.
fn list_class_files(directory: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkDir::new(directory).into_iter().flatten();
    entries
        .filter_map(move |entry| Some(entry.path().strip_prefix(directory).ok()?.to_owned()))
        .filter(|path| path.extension() == Some("class".as_ref()))
}

/// The name after `public class` outside all braces, comments and literals.
fn find_public_class(mut source: &str) -> Option<&str> {
    const SKIPPED: [(&str, &str); 4] = [("//", "\n"), ("/*", "*/"), ("\"", "\""), ("'", "'")];
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_' || c == '$';
    let mut depth = 0;
    let mut words = Vec::new();
    while let Some(next) = source.chars().next() {
        let length = if let Some((open, close)) =
            SKIPPED.iter().find(|(open, _)| source.starts_with(open))
        {
            let inside = source[open.len()..]
                .replace("\\\\", "..")
                .replace("\\\"", "..")
                .replace("\\'", "..");
            open.len() + inside.find(close)? + close.len()
        } else if is_in_name(next) {
            let length = source.find(|c| !is_in_name(c))?;
            words.push(&source[..length]);
            length
        } else {
            if let (0, '{', Some(index)) =
                (depth, next, words.iter().position(|&word| word == "class"))
                && words[..index].contains(&"public")
            {
                return words.get(index + 1).copied();
            }
            depth += i32::from(next == '{') - i32::from(next == '}');
            if matches!(next, '{' | '}' | ';') {
                words.clear();
            }
            next.len_utf8()
        };
        source = &source[length..];
    }
    None
}

/// Of the classes that mention `main`, the name of the one most likely to be the entry point.
fn find_main_class(directory: &Path, preferred_name: &str) -> Option<OsString> {
    let paths = list_class_files(directory).filter(|path| !path.starts_with(SUPPORT_DIRECTORY));
    let candidates = paths.filter_map(|path| {
        let class = fs::read(directory.join(&path)).ok()?;
        // A class file encodes a name as the tag 1, a two-byte length, and the characters.
        memmem::find(&class, b"\x01\x00\x04main")?;
        let takes_strings = memmem::find(&class, b"([Ljava/lang/String;)V").is_some();
        let name = path.with_extension("");
        Some((!name.ends_with(preferred_name), !takes_strings, name))
    });
    candidates.min().map(|(.., name)| name.to_string_lossy().replace('/', ".").into())
}

#[test]
fn the_public_class_is_the_outer_one() {
    let source = "// public class A {\nclass B { char c = '}'; String s = \"\\\"}\"; public class C {} }\n\
                  /* public class D { */ public final class E implements Runnable {}";
    assert_eq!(find_public_class(source), Some("E"));
    assert_eq!(find_public_class("void main() { class A {} }"), None);
}

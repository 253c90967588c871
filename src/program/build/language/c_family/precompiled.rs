//! Precompiled headers.
//!
//! Most of the time to build a short C++ program goes to the library headers at its top, its
//! *preamble*. Precompiling them saves that time, but costs as much as two or three builds. So a
//! build does it only for a preamble that earlier runs have compiled.

use std::fs;

use super::compiler::{CompileOptions, Compiler};
use super::headers::{GETS_DECLARATION, PRELUDE, extract_preamble, write_headers};
use super::includes::run_and_track;
use crate::program::build::cache::{CacheEntry, CacheKey};
use crate::program::build::context::BuildContext;
use crate::program::build::job::BuildProfile;
use crate::program::error::Error;

/// When to precompile a preamble that is not in the cache.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PrecompilePolicy {
    Always,
    AfterRepeatedUse,
}

/// Returns a directory in which [`PRELUDE`] holds the preamble of `source_text`, precompiled.
pub fn find_or_precompile(
    compiler: &Compiler,
    source_text: &str,
    options: CompileOptions,
    policy: PrecompilePolicy,
) -> Result<Option<CacheEntry>, Error> {
    let is_applicable = options.standard.lacks_gets() && !compiler.dialect.is_c();
    let Some(preamble) = extract_preamble(source_text).filter(|_| is_applicable) else {
        return Ok(None);
    };
    let context = compiler.job.context;
    let command = compiler.create_command(options.standard, [PRELUDE]);
    let key = compiler.create_key((command, options.subset, &preamble));
    if let Some(entry) = context.find_entry(key) {
        return Ok(Some(entry));
    }
    // Each profile waits for a different run, so that no run pays for more than one.
    let required_run_count = match compiler.job.profile {
        BuildProfile::Release => 1,
        BuildProfile::Sanitized => 2,
        BuildProfile::Coverage => 3,
    };
    if policy == PrecompilePolicy::AfterRepeatedUse
        && !(0..required_run_count).all(|index| is_marked_by_earlier_run(context, key, index))
    {
        return Ok(None);
    }
    let entry = context.build_in_cache(key, |directory| {
        directory.write(PRELUDE, GETS_DECLARATION.to_owned() + &preamble)?;
        let mut arguments =
            write_headers(directory, options.subset, compiler.atcoder_directory.as_deref())?;
        let output = directory.join(format!("{PRELUDE}.gch"));
        arguments.extend([
            "-c".into(),
            "-o".into(),
            output,
            "-xc++-header".into(),
            directory.join(PRELUDE),
        ]);
        let command = compiler.create_command(options.standard, arguments);
        run_and_track(compiler, directory, command).map(drop)
    });
    match entry {
        Ok(entry @ CacheEntry::Cached { .. }) => Ok(Some(entry)),
        // The build proper reports an error in a header, or an unusable cache.
        Ok(_) | Err(Error::Compile { .. } | Error::Directory(_)) => Ok(None),
        Err(error) => Err(error),
    }
}

/// Whether another run created the marker with this `key` and `index`. Creates it if it is missing.
fn is_marked_by_earlier_run(context: &BuildContext, key: CacheKey, index: usize) -> bool {
    let run_id = context.get_run_id();
    let marker = context.build_in_cache((key, index), |directory| directory.write("run", &run_id));
    marker.is_ok_and(|marker| {
        fs::read_to_string(marker.path().join("run")).is_ok_and(|id| id != run_id)
    })
}

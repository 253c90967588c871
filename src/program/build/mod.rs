//! Compiles source files, and caches the results.

pub(super) mod cache;
pub(super) mod context;
mod directory;
pub(super) mod job;
pub(super) mod language;
mod manifest;
#[cfg(test)]
mod manifest_tests;
mod program_sources;
pub(super) mod toolchain;

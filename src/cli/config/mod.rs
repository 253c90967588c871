//! The configuration file: the options of `stress` as TOML, version 1.

mod keys;
mod load;
mod save;

use std::path::{Path, PathBuf};

pub use keys::TRANSIENT_OPTIONS;
pub use load::load_config;
pub use save::save_config;

/// `<stem>.twinjudge.toml`, beside `solution`.
pub fn get_default_path(solution: &Path) -> PathBuf {
    solution.with_extension("twinjudge.toml")
}

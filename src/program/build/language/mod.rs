//! The build function of each language.

pub(super) mod c_family;
pub(super) mod go;
pub(super) mod javascript;
pub(super) mod jvm;
mod pyenv;
pub(super) mod python;
pub(super) mod python_coverage;
mod runtime_objects;
pub(super) mod rust;

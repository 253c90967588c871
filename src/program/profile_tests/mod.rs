//! The build profiles against real compilers and debuggers.

mod builds;
mod coverage;
mod debug;
mod fixture;

//! The two kinds of problem: built in, and custom. Each supplies an input format, a jury and a schedule.

pub mod built_in;
pub mod config;
pub mod custom;
mod custom_schedule;
pub mod interface;

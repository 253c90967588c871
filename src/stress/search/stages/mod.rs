//! The sources of inputs. A new stage is a function here, and a row in `problem/custom_schedule.rs`.

pub mod attack;
pub mod bisect;
pub mod cost;
pub mod descend;
pub mod generate;
pub mod grow;
pub mod max_size;
pub mod mutate;
mod scales;
pub mod spec_stage;
pub mod stored;

//! The engines against each other, against laws, and against answers known by construction.

mod agreement;
mod back_ends;
mod deadline;
mod fast_paths;
mod laws;
mod long_runs;
mod names_and_clicks;
mod programs;
mod rare_places;
mod rejection;
mod support;

//! Unit tests with scripted programs and a scripted clock. They start no process and never sleep.

mod budget;
mod checker;
mod compare;
mod fixture;
mod inconclusive;
mod judge;
mod reference;
mod reference_model;
mod scheduler;
mod script;
mod timeouts;
mod tolerance;
mod triage;

//! Runs the solution on one input, and gives the verdict. The jury's programs live here too.

pub mod builds;
pub mod checker;
pub mod compare;
mod deadlock;
pub mod execution;
pub mod generator;
pub mod interactor;
pub mod jury;
pub mod jury_program;
mod numbers;
pub mod program;
pub mod reference;
pub mod reference_budget;
pub mod self_test;
pub mod solution_judge;
pub mod timeout;
pub mod tracer;
pub mod validator;
pub mod verdict;

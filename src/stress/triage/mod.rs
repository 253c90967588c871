//! Decides whether a candidate failure is the solution's fault, shrinks it, and looks for its cause.
//!
//! The search uses servers, concurrent runs and short timeouts. A reported failure has occurred
//! once more without any of them.

pub mod confirm;
pub mod context;
pub mod diagnose;
mod mask_overflow;
mod reproduce;
pub mod shrink;
mod time_limit;
mod verify;

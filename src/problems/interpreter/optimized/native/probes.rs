//! Instrumentation of the native tiers, compiled only into unit tests.

use std::cell::{Cell, RefCell};

use super::values::Values;
use crate::problems::interpreter::optimized::instruction::Instruction;

thread_local!(static NATIVE_STEPS: Cell<u64> = const { Cell::new(0) });

pub fn count_native_steps(steps: u64) {
    NATIVE_STEPS.set(NATIVE_STEPS.get() + steps);
}

pub fn native_steps_in<T>(work: impl FnOnce() -> T) -> u64 {
    NATIVE_STEPS.set(0);
    work();
    NATIVE_STEPS.get()
}

/// An instruction of a trace, as the compiler saw it.
pub struct CompiledStep {
    pub instruction: Instruction,
    /// What was known of the registers before it.
    pub values: Values,
    /// The recorded value of register `s`: the address of an access, or the condition of a jump.
    pub source_value: u16,
    pub ends_trace: bool,
}

thread_local!(static COMPILED_STEPS: RefCell<Option<Vec<CompiledStep>>> = const { RefCell::new(None) });

pub fn record_step(step: CompiledStep) {
    COMPILED_STEPS.with_borrow_mut(|steps| steps.as_mut().map(|steps| steps.push(step)));
}

/// The steps of all traces that `work` compiles, in order.
pub fn collect_compiled_steps(work: impl FnOnce()) -> Vec<CompiledStep> {
    COMPILED_STEPS.set(Some(Vec::new()));
    work();
    COMPILED_STEPS.take().unwrap_or_default()
}

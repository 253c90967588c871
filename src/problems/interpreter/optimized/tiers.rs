//! The back ends of the optimized engine.

/// When to move from the interpreter to native code.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tiers {
    /// When that pays.
    #[default]
    Adaptive,
    /// Never. This is also what happens wherever native code cannot be run.
    Interpreted,
    /// To stitched code after the first step, so that small cases test it.
    Stitched,
    /// To traces after the first step, likewise.
    Traced,
}

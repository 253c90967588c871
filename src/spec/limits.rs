//! How large a spec and an input may be. `docs/spec.md` states the same figures.

/// Bytes in a spec.
pub const SPEC_BYTES: usize = 64 << 10;
/// Names that a spec declares.
pub const NAMES: usize = 500;
/// Repeats inside one another.
pub const NESTING: usize = 16;
/// Numbers, names and operators in one expression.
pub const EXPRESSION_SIZE: usize = 200;
/// Bytes in one regular expression.
pub const PATTERN_BYTES: usize = 1000;
/// The largest integer is 10 to this power.
pub const DIGITS: usize = 100_000;
/// Digits after a decimal point.
pub const PLACES: u32 = 18;

/// A fuzzer gets lower limits, so that it reaches them in milliseconds.
const FUZZING_DIVISOR: usize = if cfg!(fuzzing) { 1000 } else { 1 };

/// Values of one name, or iterations of one repeat, in an input.
pub const INPUT_VALUES: usize = 50_000_000 / FUZZING_DIVISOR;
/// Bytes in an input.
pub const INPUT_BYTES: usize = (256 << 20) / FUZZING_DIVISOR;

/// Values of one name in a generated input, where nested counts would multiply to more.
pub const GENERATED_VALUES: i128 = 5_000_000 / FUZZING_DIVISOR as i128;
/// The same for the letters of one name.
pub const GENERATED_LETTERS: i128 = 30_000_000 / FUZZING_DIVISOR as i128;

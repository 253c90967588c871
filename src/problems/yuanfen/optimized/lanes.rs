//! How start values are grouped for the vector search.

/// The number of start values before a power of ten from which any letter may carry: 25, rounded up
/// to whole tens.
pub const CARRY_ZONE: usize = 30;

/// The number of start values that are worked on at once.
pub const LANES: usize = 32;

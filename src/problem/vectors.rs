//! The back end of an engine that is written once for every vector width.

use std::fmt;

use fearless_simd::Level;

use super::engines::Backend;

/// A set of vector instructions that this machine has.
///
/// An engine is written once, over [`fearless_simd`]'s types, and dispatches on the
/// [`level`](Self::level). The oracle then runs it at every width.
///
/// ```
/// use twinjudge::problem::fearless_simd::{dispatch, prelude::*, u8x16};
/// use twinjudge::problem::{Backend, Vectors};
///
/// #[inline(always)]
/// fn spaces(simd: impl Simd, bytes: &[u8; 16]) -> u32 {
///     u8x16::from_slice(simd, bytes).simd_eq(b' ').to_bitmask().count_ones()
/// }
///
/// for vectors in Vectors::all() {
///     assert_eq!(dispatch!(vectors.level(), simd => spaces(simd, b"one two and more")), 3);
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Vectors(Level);

impl Vectors {
    /// What [`fearless_simd::dispatch`] takes.
    pub fn level(self) -> Level {
        self.0
    }
}

impl Default for Vectors {
    fn default() -> Self {
        Self(Level::new())
    }
}

impl Backend for Vectors {
    fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            best.as_sse2().map(Level::Sse2),
            best.as_sse4_2().map(Level::Sse4_2),
            best.as_avx2().map(Level::Avx2),
            best.as_avx512().map(Level::Avx512),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(best)];
        [Level::fallback()].into_iter().chain(levels.into_iter().flatten()).map(Self).collect()
    }
}

impl fmt::Debug for Vectors {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let level = format!("{:?}", self.0);
        f.write_str(level.split('(').next().unwrap_or(&level))
    }
}

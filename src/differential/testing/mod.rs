//! What a crate's `cargo test` calls (feature `proptest`).
//!
//! | Item | Job |
//! |---|---|
//! | [`Properties`] | checks that the engines agree, or a law of your own |
//! | [`trials`] | the strategy behind them, for use in `proptest!` |
//! | [`Replay`] | runs a folder of RON cases, each as a test |
//!
//! ```
//! use twinjudge::differential::testing::Properties;
//! use twinjudge::problems::numpuzz::NumPuzz;
//!
//! Properties::<NumPuzz>::new(50).check_all();
//! ```

mod agreement;
mod properties;
mod replay;
mod strategy;
mod watchdog;

pub use properties::{Properties, config, for_all};
pub use replay::Replay;
pub use strategy::trials;

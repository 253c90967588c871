//! Generates inputs. Values are constructed to satisfy the rules, and an iteration that still violates
//! one is retried.
//!
//! A [`Request`] makes attempts, each with a `GenerationProfile`. In an attempt, `walk` traverses the
//! model: `plan` precomputes the runs that have a shape, `choose`, `text` and `select` produce the
//! values, and `arrange` reorders finished runs. The weights of all styles are in `style` and `theme`,
//! and the list of worst cases is in `worst_case`.

mod alternative;
mod arrange;
mod choose;
mod convex;
mod generator;
mod graph;
mod letters;
mod number;
mod order;
mod plan;
mod primes;
mod profile;
mod request;
mod reuse;
mod rng;
mod select;
mod style;
mod text;
mod theme;
mod tuples;
mod walk;
mod worst_case;

pub use self::request::{Request, Target, find_witness, list_longest_targets};
pub use self::rng::Rng;

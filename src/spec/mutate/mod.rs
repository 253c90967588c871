//! Derives valid inputs from other inputs and from a [`Dictionary`], for the search.
//!
//! Each operation edits a template with no regard for the spec. The assembler then restores bounds,
//! counts and shapes, and the reader validates the result. Every result is a pure function of the
//! arguments.

pub(super) mod assemble;
mod context;
mod dictionary;
mod extend;
pub(super) mod graph;
mod grow;
mod letters;
mod mutators;
mod numbers;
mod order;
mod random;
mod resize;
mod seeding;
mod sequence;
mod structure;
mod template;
mod text;
mod variable;

pub use context::MutationOptions;
pub use dictionary::Dictionary;
pub use variable::Variable;

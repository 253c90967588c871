//! The examples of docs/harness.md. With `#[path]`, each finds `mod twins` as a test target would.

#![allow(clippy::duplicate_mod)]

#[path = "agree.rs"]
mod agree;
#[path = "corpus.rs"]
#[expect(dead_code, reason = "it is a `main`, as in tests/corpus.rs")]
mod corpus;
#[path = "laws.rs"]
mod laws;
pub mod library;
mod narrowed;

pub const PAGE: &str = include_str!("../../../docs/harness.md");

#[test]
fn every_example_is_one_of_these_files() {
    let files = [
        include_str!("twins/mod.rs"),
        include_str!("agree.rs"),
        include_str!("corpus.rs"),
        include_str!("narrowed.rs"),
        include_str!("laws.rs"),
    ];
    let blocks = PAGE.split("```rust").skip(1).map(|rest| rest.split("```").next().unwrap().trim());
    // Only `cargo fuzz` can build a fuzz target.
    let blocks: Vec<_> = blocks.filter(|block| !block.contains("fuzz_target!")).collect();
    assert_eq!(blocks.len(), files.len());
    for (block, file) in blocks.into_iter().zip(files) {
        assert!(file.contains(block), "this is not run:\n{block}");
    }
}

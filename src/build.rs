//! What Cargo cannot be told in the manifest.

use std::env;

fn main() {
    // The corpus is built into the crate, so a new case must cause a rebuild.
    println!("cargo::rerun-if-changed=corpus");

    // A binary that can be loaded anywhere has some 9,000 pointers to patch at every start, which
    // is a tenth of the time that solving a sample takes.
    let is_static =
        env::var("CARGO_CFG_TARGET_FEATURE").is_ok_and(|all| all.contains("crt-static"));
    if env::var("TARGET").is_ok_and(|target| target == "x86_64-unknown-linux-gnu") && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
}

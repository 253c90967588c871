//! Any text is a spec or gets a report, and a spec accepts the inputs that it generates.

#![no_main]

use twinjudge::spec::{Scale, Spec};

libfuzzer_sys::fuzz_target!(|text: &str| {
    match Spec::parse(text) {
        Err(error) => assert!(error.render("spec").contains("help")),
        Ok(spec) => {
            for (seed, magnitude) in [(0, 3), (1, 100), (2, u64::MAX)] {
                if let Ok(input) = spec.generate(seed, Scale { length: 4, magnitude }) {
                    assert_eq!(spec.read(input.text()), Ok(input));
                }
            }
        }
    }
});

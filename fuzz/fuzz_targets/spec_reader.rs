//! Any bytes are an input or a mismatch. An input's clean form reads the same, and can be shrunk.
//!
//! The first byte picks the spec.

#![no_main]

use std::sync::LazyLock;

use twinjudge::shrink::Shrinker;
use twinjudge::spec::Spec;

static SPECS: LazyLock<[Spec; 14]> = LazyLock::new(|| {
    [
        "t: 1..9; repeat t { n: 0..99; a[n]: -2^63..2^64-1 }; where sum(n) <= 50",
        r#"n: 1..1e5; repeat n-1 tree { u, v: 1..n }; repeat 1..9 { "1", l: 1..n, r: l..n | "2" }"#,
        r#"h, w: 1..50; repeat h { g: /[.#S]{w}/ }; where count(g, "S") == 1"#,
        r#"repeat 0..9 distinct { a, b: -9.00..9.00 where a <= b }; "0 0""#,
        "n: 0..9; name: /[a-z ]{1,9}/, k: 0..n; s: /(ab|c){k,n} ?x*/; w[n]: /[a-c]+/ sorted",
        "n: 1..1e9, m: 0..9; repeat m simple directed acyclic { u, v: 0..n-1 }",
        "n: 1..9, m: 0..9; repeat m directed connected { u, v: 1..n, w: 0..9 }",
        "n: 1..99; p[n]: 1..n distinct; up[n-1]: 1..i; b[n]: p[i]..max(p) where b != b[i-1]",
        "n: 3..99; repeat n convex { x, y: -2^62..2^62 }",
        r"n: 1..9; s[n]: /[a-z()\[\]{}]{1,99}/ balanced",
        r#"m, q: 1..99; repeat q { "+", x: take 1..m | "-", y: take x | "?", z: choose x | "!", take x }"#,
        "n, m: 1..99; repeat m directed { u, v: 1..n }; where has_path(1, n); s, t: 1..n where has_path(s, t)",
        "p: 0..2^64-1 where is_prime(p); a, b: -2^63..2^63 where gcd(a, b) == p",
        "l, r: -10^30..10^100 where l <= r; a[2]: 10^20..10^21 sorted distinct",
    ]
    .map(|text| Spec::parse(text).unwrap())
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&choice, text)) = bytes.split_first() else { return };
    let spec = &SPECS[usize::from(choice) % SPECS.len()];
    match spec.read(text) {
        Err(mismatch) => assert!(!mismatch.to_string().contains(char::is_control)),
        Ok(input) => {
            assert_eq!(spec.read(input.text()).as_ref(), Ok(&input));
            for pass in spec.passes() {
                spec.edits(&input, &pass).take(2).for_each(|edit| drop(spec.apply(&input, edit)));
            }
        }
    }
});

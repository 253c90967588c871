//! `Spec::enumerate` lists exactly the inputs that the reader accepts.

use crate::{spec, text};

#[test]
fn enumeration_has_the_exact_number_of_inputs() {
    let counts = [
        ("n: 1..1000", 1000),
        ("a, b, c: 1..4", 64),
        ("l: 1..9, r: l..9", 45),
        ("n: 1..3; a[n]: 0..2", 3 + 9 + 27),
        ("p[4]: 1..4 distinct where p != i", 9),
        ("a[3]: 0..1e9; where sum(a) == 4", 15),
        ("a[3]: 1..3 where a[i] < a[i+1]", 1),
        ("n: 0..1; a[n]: 1..5; where min(a) <= n", 2),
        ("repeat 2 tree { u, v: 1..3 }", 3 * 2 * 4),
        ("a[2]: 1..4 sorted", 10),
        ("p[4]: 1..i", 24),
        ("s: /x[ab]{0,3}/", 15),
        ("repeat 3 distinct { x: 1..3 where sum(x) != 2 }", 4),
        ("a[3]: 1..3 distinct; b[3]: 1..3 distinct; where a == b", 6),
        ("x: 0.00..1.00", 101 + 11 + 2),
        ("repeat 2 distinct { x: 0.0..0.1, \"!\" }", 2 * 2),
        ("s: /(a|ab)(b?){2}/", 4),
        ("s: /[ab]+/ where len(s) <= 3", 2 + 4 + 8),
        ("repeat 1..2 { x: 0..2 }; \"0\"", 2 + 4),
        ("repeat 2 { \"a\", x: 1..2 | \"b\" }", 9),
    ];
    for (source, expected_count) in counts {
        let spec = spec(source);
        assert_eq!(
            spec.enumerate(expected_count).map(|it| it.len()),
            Some(expected_count),
            "{source}"
        );
        assert_eq!(spec.enumerate(expected_count - 1), None, "{source}");
    }
}

#[test]
fn enumeration_is_in_order_of_size() {
    let inputs = spec("n: 0..1; a[n]: 9..10").enumerate(10).unwrap();
    assert_eq!(inputs.iter().map(text).collect::<Vec<_>>(), ["0\n\n", "1\n9\n", "1\n10\n"]);
}

#[test]
fn large_specs_are_not_enumerated() {
    let sources = [
        "n: 1..2e5; a[n]: 0..1",
        "n: 1..2e5; p[n]: 1..n distinct",
        "n: 1..2e5; repeat n-1 tree { u, v: 1..n }",
        "s: /[ab]{1,1e5}/",
        "x: 1..1e18",
    ];
    for source in sources {
        assert_eq!(spec(source).enumerate(20_000), None, "{source}");
    }
}

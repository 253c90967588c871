//! `convex`, `balanced`, `choose`, `take`, `has_path`, `is_prime`, `gcd` and big integers are generated
//! at full size, have worst cases, are read with precise errors, and shrink.

use twinjudge::spec::{Input, Scale};

use crate::{generate_inputs, lines, shrink, spec, text};

const POLYGON: &str = "n: 3..2000; repeat n convex { x, y: -1e9..1e9 }";
const BRACKETS: &str = r"s: /[a-z()\[\]]{1,2000}/ balanced";
const MULTISET: &str = r#"q: 1..2000; repeat q { "add", x: 1..1e9 | "del", y: take x }"#;
const QUEUE: &str = r#"m: 1..2000, q: 1..m; repeat q { "pop", take x | "push", x: take 1..m }"#;
const DAG: &str =
    "n: 2..1000, m: 0..2000; repeat m directed acyclic { u, v: 1..n }; where has_path(1, n)";
const PRIMES: &str = "n: 1..500; p[n]: 2..1e18 distinct where is_prime(p)";
const BIG: &str = "l, r: -10^1000..1e1000 where l <= r";

#[test]
fn every_structure_is_valid_at_full_size_and_at_small_sizes() {
    let full_lengths = [
        (POLYGON, 4001),
        ("n: 3..2000; repeat n convex { x: 0..1e12, y: 0..1500, w: 1..9 where w != 5 }", 6001),
        (BRACKETS, 2000),
        ("n: 1..2001; s: /[ab]{n}/; t: /[()]{n}/ balanced", 4001),
        (MULTISET, 2001),
        (QUEUE, 2002),
        (r#"q: 1..900; repeat q { "new", s: /[a-z]{4}/ | "use", t: choose s }"#, 3601),
        ("n, m: 1..1000; a[n]: 1..9; b[m]: take a", 2002),
        ("m, q: 1..1000; repeat q { x, y: take 1..m }", 1002),
        ("t: 1..9; repeat t { n: 1..100; a[n]: 1..1e9; k: choose a }", 919),
        (DAG, 4002),
        ("n: 2..1000, m: 1..300; repeat m { u, v: 1..n where u < v }; where has_path(n, 1)", 602),
        ("n: 3..1000, m: 1..500; repeat m simple { u, v: 1..n }; where not has_path(1, n)", 1002),
        (
            "n, q: 2..500; repeat n directed { u, v: 1..n }; repeat q { s, t: 1..n where has_path(s, t) }",
            2002,
        ),
        (PRIMES, 501),
        ("n: 1..500, g: 1..1e6; repeat n { a, b: 1..1e18 where gcd(a, b) == g }", 1002),
        (BIG, 2002),
    ];
    for (source, full_length) in full_lengths {
        let spec = spec(source);
        assert_eq!(spec.get_full_length(), full_length, "{source}");
        let largest = (0..6).map(|seed| spec.generate_largest(seed).expect(source));
        let largest =
            largest.inspect(|it| assert!(10 * it.get_length() >= full_length, "{source}"));
        for input in largest.chain(generate_inputs(&spec, 60)) {
            assert_eq!(spec.read(input.text()).as_ref(), Ok(&input), "{source}");
        }
    }
}

#[test]
fn a_narrow_box_limits_the_vertices_of_a_polygon() {
    let spec = spec("n: 3..1e4; repeat n convex { x, y: 0..1000 }");
    let vertex_count = lines(&spec.generate_largest(0).unwrap())[0][0];
    // The maximum is about 3.52 * 1000^(2/3).
    assert!((330..360).contains(&vertex_count), "{vertex_count}");
}

#[test]
fn worst_cases_include_the_extreme_structures() {
    let has_case = |source, expected: &str| {
        let spec = spec(source);
        (0..12).any(|seed| spec.generate_maximum(seed).is_ok_and(|it| text(&it) == expected))
    };
    assert!(has_case("s: /[a-z()]{1,6}/ balanced", "((()))\n"));
    assert!(has_case("s: /[a-z()]{1,6}/ balanced", "()()()\n"));
    assert!(has_case(
        r#"repeat 6 { "-", y: take x | "+", x: 1..6 }"#,
        "+ 1\n+ 2\n+ 3\n- 1\n- 2\n- 3\n"
    ));
    assert!(has_case("x: 1..10^30", &format!("1{}\n", "0".repeat(30))));
    assert!(has_case("x: -10^30..5", &format!("-1{}\n", "0".repeat(30))));
    assert!(has_case("p: 1..1e9 where is_prime(p)", "999999937\n"));
    assert!(has_case("repeat 3 directed { u, v: 1..4 }; where has_path(1, 4)", "1 2\n2 3\n3 4\n"));
}

#[test]
fn mismatches_name_the_structure() {
    let left_turn = "expected a vertex at which the polygon turns left (`convex`)";
    let closed = "expected a strictly convex polygon (`convex`), found one that is not convex once";
    let mismatches = [
        (POLYGON, "3/0 0/0 1/1 0", &*format!("4:1: {left_turn}, found a right turn")),
        (POLYGON, "3/0 0/1 1/2 2", &format!("4:1: {left_turn}, found three vertices on one line")),
        (POLYGON, "5/0 0/5 3/-1 3/4 0/2 5", &format!("6:1: {closed}")),
        (BRACKETS, "a(b]", "1:4: expected \")\" (`balanced`), found \"]\""),
        (BRACKETS, "())", "1:3: expected an opening bracket before this (`balanced`), found \")\""),
        (BRACKETS, "[a", "1:3: expected \"]\" (`balanced`), found the end of `s`"),
        (
            MULTISET,
            "3/add 5/del 5/del 5",
            "4:5: expected `y` to be an earlier value of `x` that has not been taken, found \"5\"",
        ),
        (
            QUEUE,
            "3 3/push 1/pop/pop",
            "4:4: expected an earlier value of `x` that has not been taken, found that none is left",
        ),
        (
            QUEUE,
            "3 3/push 1/pop/push 1",
            "4:6: expected `x` to be a number that has not been taken",
        ),
        (
            "t: 2..2; repeat t { a[1]: 1..9; k: choose a }",
            "2/1/1/2/1",
            "5:1: expected `k` to be an earlier value of `a`, found \"1\"",
        ),
        (DAG, "3 2/1 2/3 2", "3:1: expected `has_path(1, n)`, found no path from 1 to 3"),
        ("p: 1..1e4 where is_prime(p)", "561", "1:1: expected `is_prime(p)`, found 561"),
        (
            "a, b: -9..9 where gcd(a, b) == 1",
            "-6 4",
            "1:1: expected `gcd(a, b) == 1`, found 2 against 1",
        ),
        ("x: 1..10^20", "100000000000000000001", "1:1: expected `x` in 1..10^20, found"),
        ("x: 0..10^20", "01", "1:1: expected `x` in 0..10^20, found \"01\""),
        (BIG, "10 9", "1:1: expected `l <= r`"),
        ("a[2]: -10^20..0 sorted", "-9 -10", "1:4: expected no decrease"),
    ];
    for (source, input, expected) in mismatches {
        let mismatch =
            spec(source).read(input.replace('/', "\n").as_bytes()).unwrap_err().to_string();
        assert!(mismatch.starts_with(expected), "{source}: {mismatch}");
    }
}

/// Shrinks the first input of length 300 that `fails`.
fn shrink_first(source: &str, fails: impl Fn(&Input) -> bool) -> Input {
    let (spec, scale) = (spec(source), Scale { length: 300, magnitude: u64::MAX });
    let mut inputs = (0..200).map(|seed| spec.generate(seed, scale).unwrap());
    let start = inputs.find(|input| input.get_length() > 100 && fails(input)).unwrap();
    shrink(&spec, start, fails).0
}

#[test]
fn every_structure_shrinks_to_a_minimal_input() {
    let polygon = lines(&shrink_first(POLYGON, |input| lines(input).len() > 5));
    assert!(polygon.len() == 6 && polygon.concat().iter().all(|it| it.abs() <= 5), "{polygon:?}");
    assert_eq!(text(&shrink_first(BRACKETS, |input| text(input).contains("(["))), "([])\n");
    let has_two = |word| move |input: &Input| text(input).matches(word).count() >= 2;
    assert_eq!(
        text(&shrink_first(MULTISET, has_two("del"))).len(),
        "4\nadd 1\nadd 1\ndel 1\ndel 1\n".len()
    );
    assert_eq!(shrink_first(QUEUE, has_two("pop")).tokens(), 8);
    let lacks_direct_edge =
        |input: &Input| !lines(input)[1..].contains(&vec![1, lines(input)[0][0]]);
    assert_eq!(text(&shrink_first(DAG, lacks_direct_edge)), "3 2\n1 2\n2 3\n");
    assert_eq!(
        text(&shrink_first(PRIMES, |input| lines(input)[1].iter().any(|&it| it > 1000))),
        "1\n1009\n"
    );
    let is_wide = |input: &Input| text(input).trim_end().parse::<u64>().is_err();
    assert_eq!(text(&shrink_first("x: 1..10^1000", is_wide)).len(), 21);
}

#[test]
fn structures_are_enumerated_exactly() {
    let counts = [
        ("repeat 3 convex { x, y: 0..1 }", 4 * 3),
        ("s: /[()]{1,8}/ balanced", 1 + 2 + 5 + 14),
        ("a[2]: 1..3; b[2]: take a", 3 + 6 * 2),
        (r#"repeat 3 { "+", x: take 1..2 | "-", take x }"#, 2 * 2),
        ("repeat 1 directed { u, v: 1..3 }; where has_path(1, 3)", 1),
        ("p: 1..100 where is_prime(p)", 25),
        ("a, b: 1..4 where gcd(a, b) == 2", 3),
    ];
    for (source, expected_count) in counts {
        assert_eq!(
            spec(source).enumerate(expected_count).map(|it| it.len()),
            Some(expected_count),
            "{source}"
        );
    }
}

#[test]
fn a_lone_repeat_of_alternatives_keeps_its_values_between_iterations() {
    let spec = crate::spec(r#"repeat 1..9 { "add", x: 1..2 | "use", take x }"#);
    assert!(spec.read(b"add 1\nuse\n").is_ok());
    assert_eq!(spec.read(b"add 1\nuse\nuse\n").err().map(|mismatch| mismatch.line), Some(3));
}

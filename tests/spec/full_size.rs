//! A worst case reaches the spec's full length, or is an error.

use twinjudge::spec::Scale;

use crate::spec;

#[test]
fn full_length_accounts_for_conditions_and_shapes() {
    let lengths = [
        ("x, y: 1..1e18", 2),
        ("n: 1..1e4; a[n]: 1..9", 10_001),
        ("n, m: 1..1e4 where n*m <= 1e4; repeat n { a[m]: 0..9 }", 10_002),
        ("h, w: 1..100 where h + w <= 100; repeat h { g: /[.#]{w}/ }", 2502),
        ("t: 1..1e3; repeat t { n: 1..1e4; a[n]: 1..9 }; where sum(n) <= 1e4", 11_001),
        ("t: 1..1e4; repeat t { x: 1..1e18 }", 10_001),
        ("k: 1..10; a[2^k]: 0..1", 1025),
        ("s: /[a-z]+/", 101),
        ("n: 1..1e5; a[n]: 1..100 distinct", 101),
        ("n: 1..1e5; repeat n distinct { x, y: 1..10 }", 201),
        ("q: 1..500; repeat q { \"up\" | \"down\" }", 501),
    ];
    for (source, expected_length) in lengths {
        assert_eq!(spec(source).get_full_length(), expected_length, "{source}");
    }
}

#[test]
fn a_value_that_bounds_a_size_is_at_its_maximum() {
    let spec = spec("m: 1..1000, q: 1..m; a[q]: 1..9");
    assert!((0..10).all(|seed| spec.generate_largest(seed).unwrap().get_length() == 1002));
}

#[test]
fn an_obstructed_worst_case_is_an_error_that_names_the_condition() {
    let condition = "a*a % 10007 == 1";
    let sources = [
        format!("n: 1..2e5; a[n]: 1..1e9 distinct where {condition}"),
        format!("t: 1..9; repeat t {{ n: 1..2e5; a[n]: 1..1e9 distinct where {condition} }}"),
    ];
    for source in sources {
        let spec = spec(&source);
        let error = spec.generate_largest(0).unwrap_err();
        let report = error.render("spec");
        assert!(report.contains(&format!("{}\x1b", "^".repeat(condition.len()))), "{report}");
        assert!(error.to_string().starts_with("no full-size input"), "{report}");
        assert!(spec.get_full_length() >= 200_000);
    }
}

#[test]
fn a_counting_condition_is_met_within_the_work_limit() {
    let spec = spec("n: 1..4e5; a[n]: 1..1e9 where sum(a > 5) == 1");
    let input = spec.generate_largest(0).unwrap();
    assert_eq!(input.get_length(), 400_001);
    assert_eq!(crate::lines(&input)[1].iter().filter(|&&value| value > 5).count(), 1);
}

#[test]
fn distinct_tuples_fill_dense_and_sparse_domains() {
    let sources = [
        "h: 1..2, w: 300..310; repeat 300 distinct { y: 1..h, x: 1..w }",
        "repeat 300 distinct { y: 1..15, x: 1..20 }",
        "repeat 300 distinct { x: -2..2, y: 0.0..0.5; z: 11..20 }",
        "repeat 300 sorted distinct { x, y: 1..20 }",
        "repeat 300 distinct { x, y, z: -9e18..9e18 }",
    ];
    for source in sources {
        let spec = spec(source);
        for seed in 0..16 {
            let largest = spec.generate_largest(seed).unwrap();
            assert!(largest.get_length() >= 600, "{source}");
            let random = spec.generate(seed, Scale { length: 200, magnitude: 2 }).unwrap();
            assert!([largest, random].iter().all(|it| spec.read(it.text()).is_ok()), "{source}");
        }
    }
}

#[test]
fn the_worst_cases_of_a_big_integer_include_its_bound_and_all_nines() {
    let spec = spec("x: 1..10^1000");
    let inputs = Vec::from_iter((0..12).map(|seed| spec.generate_largest(seed).unwrap()));
    for expected in [format!("1{}", "0".repeat(1000)), "9".repeat(1000)] {
        assert!(inputs.iter().any(|input| crate::text(input).trim_end() == expected));
    }
}
